//! The ways in which people write each mistake, as choices of a model. The most usual come first.

use super::Mistake;
use crate::domino::Side;
use crate::domino::mistakes::{self as domino, Fallback, FirstLine, Sides, Unit};
use crate::marble::Color::{self, Blue, Red};
use crate::marble::Direction;
use crate::marble::mistakes::{
    self as marble, BlueDrop, BothDrop, Collision, Ending, Hole, Key, LimitTest, Marking, MustMove,
    Rule, Traversal, Turns, WinTest,
};

impl Mistake {
    /// The programs for boards that are like `base`, but make this mistake too.
    pub fn on_boards(self, base: marble::Model) -> Vec<marble::Model> {
        use marble::Model;
        let either_start = |model| {
            [Marking::OnArrival, Marking::OnArrivalButNotStart]
                .map(|marking| Model { marking, ..model })
        };
        let either_win_test = |model| [model, Model { win_test: WinTest::WhenTaken, ..model }];
        let limited = |max_moves| Model { max_moves, ..base };
        let keyed = |key| either_start(Model { key, ..base });
        let ruled = |rule| Model { rule, ..base };
        let colliding = |how| ruled(Rule { collisions: [how; 8], ..base.rule });
        let dropping_both = |how| ruled(Rule { both_drop: [how; 8], ..base.rule });
        let dropping_blue = |how| ruled(Rule { blue_drop: [how; 8], ..base.rule });
        let holed = |how| ruled(Rule { holes: [how; 8], ..base.rule });
        let led_by = |leader: Color, model: Model| {
            ruled(base.rule.blend(model.rule, Rule::LEADS[leader as usize]))
        };
        match self {
            Self::ExtraTilt => [vec![limited(Some(11))], late_limit_tests(base)].concat(),
            Self::TiltTooFew => vec![limited(Some(9))],
            Self::NoMoveLimit => vec![limited(None)],
            Self::StaleMoveLimit => vec![limited(Some(10))],
            Self::SeenRedOnly => keyed(Key::RedCell).into(),
            Self::SeenSeparately => [Key::EitherCell, Key::BothCells].map(keyed).concat(),
            Self::BothDropWins => {
                let model = dropping_both(BothDrop::Wins);
                vec![model, led_by(Red, model), led_by(Blue, model)]
            }
            Self::BlueDropEndsSearch => {
                let [search, both] =
                    [dropping_blue(BlueDrop::EndsSearch), dropping_both(BothDrop::EndsSearch)];
                [&either_win_test(search)[..], &[dropping_blue(BlueDrop::EndsPosition), both]]
                    .concat()
            }
            Self::BlueDropIgnored => {
                let ignoring = |rolls_out| dropping_blue(BlueDrop::Ignored { rolls_out });
                vec![ignoring(false), ignoring(true), holed(Hole::TakesOnlyRed)]
            }
            Self::RedRollsFirst => vec![led_by(Blue, colliding(Collision::RearRollsFirst))],
            Self::BlueRollsFirst => vec![led_by(Red, colliding(Collision::RearRollsFirst))],
            Self::WrongMarbleFirst => {
                use Collision::{FrontStepsBack, RearPasses, RearRollsFirst};
                [FrontStepsBack, RearRollsFirst, RearPasses].map(colliding).into()
            }
            Self::MarblesOverlap => vec![colliding(Collision::Overlap)],
            Self::RollsOverHole => vec![holed(Hole::TakesOnlyStopped)],
            Self::HoleNeverSeen => vec![holed(Hole::NeverSeen)],
            Self::StartLettersBlock => [[true, true], [true, false], [false, true]]
                .map(|start_blocks| ruled(Rule { start_blocks, ..base.rule }))
                .into(),
            Self::MissingDirection => {
                use Direction::{Down, Left, Right, Up};
                [Right, Left, Up, Down].map(|missing| ruled(base.rule.without(missing))).into()
            }
            Self::TiltDiscarded => {
                [MustMove::One(Red), MustMove::RedIfAlone, MustMove::Both, MustMove::One(Blue)]
                    .map(|must_move| ruled(Rule { must_move, ..base.rule }))
                    .into()
            }
            Self::TiltEndsEarly => [Ending::RedStops, Ending::EitherStops]
                .map(|ending| ruled(Rule { ending, ..base.rule }))
                .into(),
            Self::SeenEndsLoop => [true, false]
                .map(|skips_still| Model { breaks_on_seen: true, skips_still, ..base })
                .into(),
            Self::TiltNotUndone => vec![Model { undoes_tilts: false, ..base }],
            Self::FirstRouteFound => {
                let stack = Model { traversal: Traversal::Stack, ..base };
                [Traversal::FirstWin, Traversal::BestWin, Traversal::Stack]
                    .map(|traversal| either_start(Model { traversal, ..base }))
                    .into_iter()
                    .flatten()
                    .chain([Model { limit_test: LimitTest::EndsSearch, ..stack }])
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Returns the programs for floors that are like `base`, but make this mistake too.
    pub fn on_floors(self, base: domino::Model) -> Vec<domino::Model> {
        use Side::{DownLeft, DownRight, Left, Right, UpLeft, UpRight};
        use domino::Model;
        let skipping = |sides: &[Side]| Model { skipped: base.skipped.with(sides), ..base };
        let wrapping = |sides| Model { wrapping: Sides::of(sides), ..base };
        let falling_back = |fallback| Model { fallback, ..base };
        let counting = |first_line| Model { first_line, ..base };
        match self {
            Self::CountsHalves => vec![Model { unit: Unit::Half, ..base }],
            Self::NoFallback => vec![falling_back(Fallback::LastTile)],
            Self::WrongFallback => {
                [Fallback::FoundLast, Fallback::Farthest].map(falling_back).into()
            }
            Self::NeverUpward => {
                vec![skipping(&[UpLeft, UpRight]), skipping(&[UpLeft, UpRight, Left])]
            }
            Self::NeverLeftward => vec![skipping(&[Left]), skipping(&[UpLeft, Left, DownLeft])],
            Self::MissingDirection => {
                [DownLeft, DownRight, Right, UpLeft, UpRight].map(|side| skipping(&[side])).into()
            }
            Self::WrapsRows => {
                vec![wrapping(&[Left, Right]), wrapping(&[Right]), wrapping(&Side::ALL)]
            }
            Self::WrongCount => [FirstLine::Steps, FirstLine::Goal].map(counting).into(),
            Self::ReversedPath => vec![Model { prints_backwards: true, ..base }],
            Self::FirstRouteFound => {
                vec![Model { traversal: domino::Traversal::DepthFirst, ..base }]
            }
            _ => Vec::new(),
        }
    }
}

/// The usual programs that test the limit late, one for each set of answers.
///
/// Marking on arrival discards all that skipping would. With no visited set and no skipping, the
/// first position of a level has stood still since its fourth tilt, so the program is never wrong.
fn late_limit_tests(right: marble::Model) -> Vec<marble::Model> {
    use marble::Model;
    let late = Model { limit_test: LimitTest::Late, ..right };
    let unvisited = |skips_still, turns| Model { key: Key::Nothing, skips_still, turns, ..late };
    let searches = [
        late,
        Model { marking: Marking::WhenTaken, ..late },
        unvisited(true, Turns::Any),
        unvisited(false, Turns::NoRepeat),
        unvisited(false, Turns::OtherAxis),
        unvisited(true, Turns::OtherAxis),
    ];
    searches.map(|model| [model, Model { win_test: WinTest::WhenTaken, ..model }]).concat()
}
