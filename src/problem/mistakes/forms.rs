//! The ways in which people write each mistake, as choices of a model. The most usual come first.

use super::Mistake;
use crate::domino::Side;
use crate::domino::mistakes::{self as domino, Fallback, FirstLine, Sides, Unit};
use crate::marble::Color;
use crate::marble::mistakes::{
    self as marble, BlueDrop, Collision, Hole, Key, LimitTest, Marking, Rule, Traversal, Turns,
    WinTest,
};

impl Mistake {
    /// The programs for boards that make this mistake, where `max_moves` is the right limit.
    pub(super) fn on_boards(self, max_moves: Option<usize>) -> Vec<marble::Model> {
        use marble::Model;
        let right = Model::right(max_moves);
        let either_start = |model| {
            [Marking::OnArrival, Marking::OnArrivalButNotStart]
                .map(|marking| Model { marking, ..model })
        };
        let keyed = |key| either_start(Model { key, ..right });
        let ruled = |rule| Model { rule, ..right };
        let colliding = |how| vec![ruled(Rule { collisions: [how; 4], ..Rule::RIGHT })];
        match self {
            Self::ExtraTilt => [vec![Model::right(Some(11))], late_limit_tests(right)].concat(),
            Self::TiltTooFew => vec![Model::right(Some(9))],
            Self::NoMoveLimit => vec![Model::right(None)],
            Self::StaleMoveLimit => vec![Model::right(Some(10))],
            Self::SeenRedOnly => keyed(Key::RedCell).into(),
            Self::SeenSeparately => [Key::EitherCell, Key::BothCells].map(keyed).concat(),
            Self::BothDropWins => vec![ruled(Rule { both_drop_wins: [true; 4], ..Rule::RIGHT })],
            Self::BlueDropEndsSearch => {
                let model = ruled(Rule { blue_drop: BlueDrop::EndsSearch, ..Rule::RIGHT });
                vec![model, Model { win_test: WinTest::WhenTaken, ..model }]
            }
            Self::BlueDropIgnored => {
                let ignoring = |(both_win, rolls_out)| {
                    let blue_drop = BlueDrop::Ignored { rolls_out };
                    ruled(Rule { blue_drop, both_drop_wins: [both_win; 4], ..Rule::RIGHT })
                };
                [(false, false), (false, true), (true, false), (true, true)].map(ignoring).into()
            }
            Self::RedRollsFirst => colliding(Collision::RollsFirst(Color::Red)),
            Self::BlueRollsFirst => colliding(Collision::RollsFirst(Color::Blue)),
            Self::MarblesOverlap => colliding(Collision::Overlap),
            Self::RollsOverHole => {
                vec![ruled(Rule { hole: Hole::TakesOnlyStopped, ..Rule::RIGHT })]
            }
            Self::FirstRouteFound => [Traversal::FirstWin, Traversal::BestWin, Traversal::Stack]
                .map(|traversal| either_start(Model { traversal, ..right }))
                .concat(),
            Self::ExtraOutput => vec![right],
            _ => Vec::new(),
        }
    }

    /// The programs for floors that make this mistake.
    pub(super) fn on_floors(self) -> Vec<domino::Model> {
        use Side::{DownLeft, Left, Right, UpLeft, UpRight};
        use domino::Model;
        let right = Model::RIGHT;
        let skipping = |sides| Model { skipped: Sides::of(sides), ..right };
        let wrapping = |sides| Model { wrapping: Sides::of(sides), ..right };
        let falling_back = |fallback| Model { fallback, ..right };
        let counting = |first_line| Model { first_line, ..right };
        match self {
            Self::CountsHalves => vec![Model { unit: Unit::Half, ..right }],
            Self::NoFallback => vec![falling_back(Fallback::LastTile)],
            Self::WrongFallback => {
                [Fallback::FoundLast, Fallback::Farthest].map(falling_back).into()
            }
            Self::NeverUpward => {
                vec![skipping(&[UpLeft, UpRight]), skipping(&[UpLeft, UpRight, Left])]
            }
            Self::NeverLeftward => vec![skipping(&[Left]), skipping(&[UpLeft, Left, DownLeft])],
            Self::WrapsRows => {
                vec![wrapping(&[Left, Right]), wrapping(&[Right]), wrapping(&Side::ALL)]
            }
            Self::WrongCount => [FirstLine::Steps, FirstLine::Goal].map(counting).into(),
            Self::ReversedPath => vec![Model { prints_backwards: true, ..right }],
            Self::FirstRouteFound => {
                vec![Model { traversal: domino::Traversal::DepthFirst, ..right }]
            }
            Self::ExtraOutput => vec![right],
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
