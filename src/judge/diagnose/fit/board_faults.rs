//! The names of the choices that a theory of boards makes badly.

use super::{BoardTheory, Cause, Fault, Theory};
use crate::marble::mistakes::{BlueDrop, BothDrop, Collision, Hole, Key, Model, Rule};
use crate::marble::{Color, Direction};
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
    }
    let model = &mut theory.model;
    match (mistake, model.key) {
        (Mistake::OffByOne, _) => theory.offset = 0,
        (Mistake::WrongFailureOutput, _) => theory.failure = None,
        (Mistake::SeenRedOnly, Key::RedCell)
        | (Mistake::SeenSeparately, Key::EitherCell | Key::BothCells) => model.key = right.key,
        (Mistake::FirstRouteFound, _) => {
            *model = Model { traversal: right.traversal, limit_test: right.limit_test, ..*model }
        }
        (Mistake::SeenEndsLoop, _) => model.breaks_on_seen = false,
        (Mistake::TiltNotUndone, _) => model.undoes_tilts = true,
        _ => model.rule = mended_rule(model.rule, mistake),
    }
    theory
}

fn mended_rule(mut rule: Rule, mistake: Mistake) -> Rule {
    let (right, collisions) = (Rule::RIGHT, rule.collisions);
    match (mistake, rule.blue_drop) {
        (Mistake::MissingDirection, _) => rule.is_tried = right.is_tried,
        (Mistake::StartLettersBlock, _) => rule.start_blocks = right.start_blocks,
        (Mistake::TiltDiscarded, _) => rule.must_move = right.must_move,
        (Mistake::BlueDropEndsSearch, BlueDrop::EndsSearch | BlueDrop::EndsPosition)
        | (Mistake::BlueDropIgnored, BlueDrop::Ignored { .. }) => rule.blue_drop = right.blue_drop,
        _ => {}
    }
    for way in 0..4 {
        let about_collision = match collisions[way] {
            Collision::Overlap => Mistake::MarblesOverlap,
            Collision::RollsFirst(color) if collisions == [collisions[way]; 4] => match color {
                Color::Red => Mistake::RedRollsFirst,
                Color::Blue => Mistake::BlueRollsFirst,
            },
            _ => Mistake::WrongMarbleFirst,
        };
        if mistake == about_collision {
            rule.collisions[way] = right.collisions[way];
        }
        match (mistake, rule.both_drop[way], rule.holes[way]) {
            (Mistake::BothDropWins, BothDrop::Wins | BothDrop::WinsIfRedLeads, _)
            | (Mistake::BlueDropEndsSearch, BothDrop::EndsSearch, _) => {
                rule.both_drop[way] = right.both_drop[way]
            }
            (Mistake::RollsOverHole, _, Hole::TakesOnlyStopped)
            | (Mistake::BlueDropIgnored, _, Hole::TakesOnlyRed) => {
                rule.holes[way] = right.holes[way]
            }
            _ => {}
        }
    }
    rule
}

/// The directions in which two rules differ, unless that is all of them.
fn directions(one: Rule, other: Rule) -> Vec<Direction> {
    let of = |rule: Rule, way: usize| {
        let common = (rule.blue_drop, rule.must_move);
        (common, rule.is_tried[way], rule.collisions[way], rule.both_drop[way], rule.holes[way])
    };
    let differing =
        Direction::ALL.into_iter().filter(|&it| of(one, it as usize) != of(other, it as usize));
    Some(differing.collect::<Vec<_>>()).filter(|it| it.len() < 4).unwrap_or_default()
}
