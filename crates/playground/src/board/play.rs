//! Playing a board.

use tiltile_i18n::{Language, say};
use tiltile_puzzles::marble::explain::End;
use tiltile_puzzles::marble::{Board, Color, Direction, Route, Status};
use tiltile_puzzles::messages::explain::board::BoardWording;
use tiltile_puzzles::search::GaveUp;

use super::{describe, scene};
use crate::Context;
use crate::reply::{Game, Hint, Target, Tone};
use crate::request::{Attempt, Way};

/// In the order of [`Direction::ALL`].
const WAYS: [Way; 4] = [Way::Left, Way::Right, Way::Up, Way::Down];

fn route(moves: &[u32]) -> Route {
    moves.iter().filter_map(|&number| Direction::ALL.get(number as usize).copied()).collect()
}

/// Plays `moves`, and then `attempt`. A tilt that moves nothing is not counted, and none is made
/// once the game is over.
pub fn game(
    board: &Board,
    mut moves: Vec<u32>,
    attempt: Option<Attempt>,
    target: Option<Target>,
    language: Language,
) -> Game {
    let mut last = board.play(&route(&moves)).past_the_end().last();
    let mut idle = None;
    if let Some(Attempt::Towards(way)) = attempt
        && let Some(number) = WAYS.iter().position(|&other| other == way)
        && last.as_ref().is_none_or(|(_, status)| *status == Status::Open)
    {
        let position = last.as_ref().map_or(board.start(), |(tilt, _)| &tilt.after);
        let tilt = board.tilt(position, Direction::ALL[number]);
        let status = tilt.status();
        if tilt.after == *position {
            idle = Some(describe(board, &tilt, status, language));
        } else {
            moves.push(number as u32);
            last = Some((tilt, status));
        }
    }
    let count = moves.len();
    let caption = match (&last, target.and_then(|target| target.best)) {
        (None, _) => Tone::Plain.note(say!(
            language,
            playground::play_board,
            red = BoardWording::new(board, language).name(Color::Red)
        )),
        (Some((_, Status::Won)), Some(best)) if count == best => {
            Tone::Good.note(say!(language, playground::won_best, count))
        }
        (Some((_, Status::Won)), Some(best)) => {
            Tone::Good.note(say!(language, playground::won, count, best))
        }
        (Some((tilt, status)), _) => describe(board, tilt, *status, language),
    };
    Game {
        scene: last
            .as_ref()
            .map_or_else(|| scene::still(board, &[]), |(tilt, _)| scene::rolled(board, tilt)),
        over: last.is_some_and(|(_, status)| status != Status::Open),
        caption: idle.unwrap_or(caption),
        count,
        moves,
    }
}

pub fn hint(board: &Board, moves: &[u32], context: &Context) -> Result<Hint, GaveUp> {
    let hint = board.hint_after(&route(moves), &context.search)?;
    let way = if let End::Open { next, .. } = hint.end { Some(WAYS[next as usize]) } else { None };
    Ok(Hint { text: BoardWording::new(board, context.language).hint(hint), way })
}
