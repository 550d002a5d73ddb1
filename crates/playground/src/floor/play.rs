//! Walking a floor.

use tiltile_i18n::{Localize, say};
use tiltile_puzzles::domino::{Floor, Side, Tile};
use tiltile_puzzles::search::GaveUp;

use super::scene::{self, Picture};
use crate::Context;
use crate::reply::{Game, Hint, Target, Tone};
use crate::request::{Attempt, Way};

/// In the order of [`Side::ALL`].
const WAYS: [Way; 6] =
    [Way::UpLeft, Way::UpRight, Way::Left, Way::Right, Way::DownLeft, Way::DownRight];

pub fn game(
    floor: &Floor,
    moves: &[u32],
    attempt: Option<Attempt>,
    target: Option<Target>,
    context: &Context,
) -> Game {
    let language = context.language;
    // Until the search has ended, the goal is taken to be the last tile.
    let goal = target.and_then(|target| target.goal).map_or(floor.last_tile(), Tile);
    let mut path: Vec<Tile> =
        [Tile::FIRST].into_iter().chain(moves.iter().copied().map(Tile)).collect();
    let (from, mut refusal) = (path[moves.len()], None);
    if let Some(to) = attempt.filter(|_| from != goal).and_then(|attempt| aim(floor, from, attempt))
    {
        path.push(to);
        if let Err(error) = floor.replay(path.iter().copied()) {
            let why = error.localize(language);
            refusal = Some(Tone::Bad.note(say!(language, playground::cannot_step, why)));
            path.pop();
        }
    }
    let (count, here) = (path.len(), path[path.len() - 1]);
    let caption = match target.and_then(|target| target.best) {
        _ if here != goal => Tone::Plain.note(say!(language, playground::play_floor, here, goal)),
        Some(best) if count > best => {
            Tone::Good.note(say!(language, playground::arrived, count, best))
        }
        Some(_) => Tone::Good.note(say!(language, playground::arrived_best, count)),
        None => Tone::Good.note(say!(language, playground::arrived_unranked)),
    };
    let open = Side::ALL.into_iter().filter_map(|side| floor.step(here, side));
    let choices: Vec<Tile> = open.filter(|_| here != goal).collect();
    let picture = Picture { shortest: &[goal], rival: &path, ..scene::bare(floor) };
    Game {
        scene: scene::walking(&picture, &path, context.span, &choices),
        moves: path[1..].iter().map(|tile| tile.0).collect(),
        count,
        caption: refusal.unwrap_or(caption),
        over: here == goal,
    }
}

/// The other tile that an attempt points at, whether or not the step is allowed.
fn aim(floor: &Floor, from: Tile, attempt: Attempt) -> Option<Tile> {
    let sides = match attempt {
        Attempt::Onto((row, column)) => {
            return Some(floor.half(row, column)?.0).filter(|&to| to != from);
        }
        Attempt::Towards(Way::Up) => [Side::UpRight, Side::UpLeft],
        Attempt::Towards(Way::Down) => [Side::DownRight, Side::DownLeft],
        Attempt::Towards(way) => [Side::ALL[WAYS.iter().position(|&other| other == way)?]; 2],
    };
    let open = sides.iter().find_map(|&side| floor.step(from, side));
    open.or_else(|| sides.iter().find_map(|&side| Some(floor.contact(from, side)?.neighbour)))
}

/// Searches back from the goal, since the walker may have left every shortest path.
pub fn hint(floor: &Floor, moves: &[u32], goal: Tile, context: &Context) -> Result<Hint, GaveUp> {
    let (here, language) = (moves.last().map_or(Tile::FIRST, |&tile| Tile(tile)), context.language);
    Ok(match floor.step_towards(here, goal, &context.search)? {
        Some((side, tile)) => Hint {
            text: say!(language, playground::next_tile, tile),
            way: Some(WAYS[side as usize]),
        },
        None => Hint { text: say!(language, playground::arrived_unranked), way: None },
    })
}
