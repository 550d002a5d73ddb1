//! Editing a floor.

use tiltile_i18n::{Language, Localize, say};
use tiltile_puzzles::domino::{Domino, Floor, Tile};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::random::Random;

use crate::RequestError;
use crate::request::{Place, PuzzleEdit, Tool, joined};

pub fn apply(floor: &Floor, edit: &PuzzleEdit, language: Language) -> Result<Floor, RequestError> {
    let limit = Problem::MAX_FLOOR_SIZE.max(floor.size());
    let (size, dominoes) = match *edit {
        PuzzleEdit::Stroke { tool, ref places } => (floor.size(), stroked(floor, tool, places)),
        PuzzleEdit::Resize { rows, .. } if (1..=limit).contains(&rows) => {
            (rows, resized(floor, rows))
        }
        PuzzleEdit::Resize { .. } => {
            return Err(RequestError::Message(say!(language, playground::floor_size, limit)));
        }
    };
    Floor::new(size, dominoes).map_err(|error| RequestError::Message(error.localize(language)))
}

/// Returns the dominoes after a stroke. The hand adds a pip to the half that it is pressed on, and
/// drags that count onto others.
fn stroked(floor: &Floor, tool: Tool, places: &[Place]) -> Vec<Domino> {
    let mut dominoes = floor.dominoes().to_vec();
    let line = joined(places, (floor.size(), 2 * floor.size()));
    let pressed = line.first().and_then(|&(row, column)| floor.half(row, column));
    let pips = match (tool, pressed) {
        (Tool::Pips(pips), _) => pips,
        (Tool::Hand, Some((_, pips))) if line.len() == 1 => pips % 6 + 1,
        (Tool::Hand, Some((_, pips))) => pips,
        _ => return dominoes,
    };
    for (row, column) in line {
        let Some((tile, _)) = floor.half(row, column) else { continue };
        let old = dominoes[tile.index()];
        let is_left = floor.place(tile).1 == column;
        let new =
            if is_left { Domino::new(pips, old.right()) } else { Domino::new(old.left(), pips) };
        dominoes[tile.index()] = new.unwrap_or(old);
    }
    dominoes
}

/// Tiles keep their places. New ones copy old ones, so that the floor keeps its mix of pips.
fn resized(floor: &Floor, size: usize) -> Vec<Domino> {
    let mut random = Random::new(size as u64);
    let places =
        (0..size).flat_map(|row| (row % 2..2 * size - 1).step_by(2).map(move |at| (row, at)));
    let kept =
        |(row, column)| floor.half(row, column).and_then(|(tile, _): (Tile, _)| floor.domino(tile));
    places.map(|place| kept(place).unwrap_or_else(|| *random.pick(floor.dominoes()))).collect()
}
