//! The names of the choices that a theory of boards makes badly.

use super::{BoardTheory, Cause, Fault, Theory};
use crate::marble::Direction;
use crate::marble::mistakes::{BlueDrop, BothDrop, Collision, Hole, Key, LimitTest, Rule};
use crate::problem::mistakes::Mistake;

/// One fault for each mistake.
pub fn of(theory: BoardTheory) -> Vec<Fault<BoardTheory>> {
    let mistakes = Mistake::of(theory.problem).filter_map(|mistake| {
        let without = mended(theory, mistake);
        (without != theory).then(|| {
            let is_loose = theory.is_limit_loose && !without.is_limit_loose;
            let is_late_limit = is_loose && mistake == Mistake::ExtraTilt;
            let directions = directions(theory.model.rule, without.model.rule);
            let is_broad = is_loose || theory.failure != without.failure;
            Fault {
                cause: Cause { directions, is_late_limit, ..mistake.into() },
                without,
                is_broad,
            }
        })
    });
    mistakes.collect()
}

/// The theory without `mistake`, which is the same if it does not make it.
fn mended(mut theory: BoardTheory, mistake: Mistake) -> BoardTheory {
    let right = BoardTheory::right(theory.problem).model;
    // A count that starts from the wrong number also moves the limit that it is compared with.
    let is_limit_shifted = theory.offset != 0
        && theory.model.max_moves.map(|limit| limit.saturating_add_signed(theory.offset))
            == right.max_moves
        && !theory.is_limit_loose;
    let about_limit = match (theory.model.max_moves, right.max_moves) {
        _ if is_limit_shifted => Mistake::OffByOne,
        (_, None) => Mistake::StaleMoveLimit,
        (None, _) => Mistake::NoMoveLimit,
        (own, limit) if own > limit => Mistake::ExtraTilt,
        _ => Mistake::TiltTooFew,
    };
    if mistake == about_limit {
        (theory.model.max_moves, theory.is_limit_loose) = (right.max_moves, false);
        if theory.model.limit_test == LimitTest::Late {
            theory.model.limit_test = right.limit_test;
        }
    }
    let model = &mut theory.model;
    match (mistake, model.key) {
        (Mistake::OffByOne, _) => theory.offset = 0,
        (Mistake::WrongFailureOutput, _) => theory.failure = None,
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
        _ => model.rule = mended_rule(model.rule, mistake),
    }
    theory
}

fn mended_rule(mut rule: Rule, mistake: Mistake) -> Rule {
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
    mend(&mut rule.collisions, right.collisions, mistake, |it| match it {
        Collision::Overlap => Mistake::MarblesOverlap,
        _ => about_order,
    });
    mend(&mut rule.both_drop, right.both_drop, mistake, |it| match it {
        BothDrop::EndsSearch => Mistake::BlueDropEndsSearch,
        BothDrop::RollOut | BothDrop::StopShort => Mistake::BlueDropIgnored,
        _ => Mistake::BothDropWins,
    });
    mend(&mut rule.blue_drop, right.blue_drop, mistake, |it| match it {
        BlueDrop::Ignored { .. } => Mistake::BlueDropIgnored,
        _ => Mistake::BlueDropEndsSearch,
    });
    mend(&mut rule.holes, right.holes, mistake, |it| match it {
        Hole::TakesOnlyRed => Mistake::BlueDropIgnored,
        _ => Mistake::RollsOverHole,
    });
    rule
}

/// Puts right each of `choices` that `name` calls `mistake`.
fn mend<T: Copy>(
    choices: &mut [T; 8],
    right: [T; 8],
    mistake: Mistake,
    name: impl Fn(T) -> Mistake,
) {
    for (choice, right) in choices.iter_mut().zip(right).filter(|(it, _)| name(**it) == mistake) {
        *choice = right;
    }
}

/// The directions in which two rules differ, unless that is all of them.
fn directions(one: Rule, other: Rule) -> Vec<Direction> {
    let differing =
        Direction::ALL.into_iter().filter(|&it| one.blend(other, Rule::cases_of(it)) != one);
    Some(differing.collect::<Vec<_>>()).filter(|it| it.len() < 4).unwrap_or_default()
}
