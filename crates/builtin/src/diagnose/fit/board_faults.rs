//! Names the mistakes that a hypothesis about boards makes.

use tiltile_puzzles::marble::Direction;
use tiltile_puzzles::marble::mistakes::{
    BlueDrop, BothDrop, Collision, Hole, Key, LimitTest, Rule,
};
use tiltile_puzzles::problem::mistakes::Mistake;

use super::{BoardHypothesis, Cause, Fault, Hypothesis};

/// Returns one fault for each mistake.
pub fn of(hypothesis: BoardHypothesis) -> Vec<Fault<BoardHypothesis>> {
    let mistakes = Mistake::of(hypothesis.problem).filter_map(|mistake| {
        let without = corrected(hypothesis, mistake);
        (without != hypothesis).then(|| {
            let is_loose = hypothesis.is_limit_loose && !without.is_limit_loose;
            let is_late_limit = is_loose && mistake == Mistake::ExtraTilt;
            let directions = directions(hypothesis.model.rule, without.model.rule);
            let is_broad = is_loose || hypothesis.failure != without.failure;
            let cause = Cause { directions, is_late_limit, ..mistake.into() };
            Fault { cause, without, is_broad }
        })
    });
    mistakes.collect()
}

/// Returns the hypothesis without `mistake`. It is unchanged if it does not make it.
fn corrected(mut hypothesis: BoardHypothesis, mistake: Mistake) -> BoardHypothesis {
    let right = BoardHypothesis::right(hypothesis.problem).model;
    // A count that starts from the wrong number also moves the limit that it is compared with.
    let is_limit_shifted = hypothesis.offset != 0
        && hypothesis.model.max_moves.map(|limit| limit.saturating_add_signed(hypothesis.offset))
            == right.max_moves
        && !hypothesis.is_limit_loose;
    let about_limit = match (hypothesis.model.max_moves, right.max_moves) {
        _ if is_limit_shifted => Mistake::OffByOne,
        (_, None) => Mistake::StaleMoveLimit,
        (None, _) => Mistake::NoMoveLimit,
        (own, limit) if own > limit => Mistake::ExtraTilt,
        _ => Mistake::TiltTooFew,
    };
    if mistake == about_limit {
        (hypothesis.model.max_moves, hypothesis.is_limit_loose) = (right.max_moves, false);
        if hypothesis.model.limit_test == LimitTest::Late {
            hypothesis.model.limit_test = right.limit_test;
        }
    }
    let model = &mut hypothesis.model;
    match (mistake, model.key) {
        (Mistake::OffByOne, _) => hypothesis.offset = 0,
        (Mistake::WrongFailureOutput, _) => hypothesis.failure = None,
        (Mistake::SeenRedOnly, Key::RedCell)
        | (Mistake::SeenSeparately, Key::EitherCell | Key::BothCells) => model.key = right.key,
        (Mistake::FirstRouteFound, _) => {
            model.traversal = right.traversal;
            if model.limit_test == LimitTest::EndsSearch {
                model.limit_test = right.limit_test;
            }
        }
        (Mistake::SeenEndsLoop, _) => model.breaks_on_seen = false,
        (Mistake::TiltNotUndone, _) => model.undoes_tilts = true,
        _ => model.rule = corrected_rule(model.rule, mistake),
    }
    hypothesis
}

fn corrected_rule(mut rule: Rule, mistake: Mistake) -> Rule {
    let right = Rule::RIGHT;
    let rear_first = Rule { collisions: [Collision::RearRollsFirst; 8], ..right };
    let about_order =
        match Rule::LEADS.map(|led| right.blend(rear_first, led).collisions == rule.collisions) {
            [true, _] => Mistake::BlueRollsFirst,
            [_, true] => Mistake::RedRollsFirst,
            _ => Mistake::WrongMarbleFirst,
        };
    match mistake {
        Mistake::MissingDirection => rule.is_tried = right.is_tried,
        Mistake::StartLettersBlock => rule.start_blocks = right.start_blocks,
        Mistake::TiltDiscarded => rule.must_move = right.must_move,
        Mistake::TiltEndsEarly => rule.ending = right.ending,
        _ => {}
    }
    correct_choices(&mut rule.collisions, right.collisions, mistake, |it| match it {
        Collision::Overlap => Mistake::MarblesOverlap,
        _ => about_order,
    });
    correct_choices(&mut rule.both_drop, right.both_drop, mistake, |it| match it {
        BothDrop::EndsSearch => Mistake::BlueDropEndsSearch,
        BothDrop::RollOut | BothDrop::StopShort => Mistake::BlueDropIgnored,
        _ => Mistake::BothDropWins,
    });
    correct_choices(&mut rule.blue_drop, right.blue_drop, mistake, |it| match it {
        BlueDrop::Ignored { .. } => Mistake::BlueDropIgnored,
        _ => Mistake::BlueDropEndsSearch,
    });
    correct_choices(&mut rule.holes, right.holes, mistake, |it| match it {
        Hole::TakesOnlyRed => Mistake::BlueDropIgnored,
        _ => Mistake::RollsOverHole,
    });
    rule
}

/// Corrects each of `choices` that `name` calls `mistake`.
fn correct_choices<T: Copy>(
    choices: &mut [T; 8],
    right: [T; 8],
    mistake: Mistake,
    name: impl Fn(T) -> Mistake,
) {
    for (choice, right) in choices.iter_mut().zip(right).filter(|(it, _)| name(**it) == mistake) {
        *choice = right;
    }
}

/// Returns the directions in which two rules differ, unless that is all of them.
fn directions(one: Rule, other: Rule) -> Vec<Direction> {
    let differing =
        Direction::ALL.into_iter().filter(|&it| one.blend(other, Rule::cases_of(it)) != one);
    Some(differing.collect::<Vec<_>>()).filter(|it| it.len() < 4).unwrap_or_default()
}
