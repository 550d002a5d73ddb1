//! Puzzles to start from: the examples, and new ones of a chosen difficulty.

use serde::Serialize;
use tiltile_i18n::{Language, say};
use tiltile_puzzles::domino::generate::Shape;
use tiltile_puzzles::marble::design::{Kit, Length, Order, Series};
use tiltile_puzzles::marble::generate::{self, Size};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;

use super::RequestError;
use super::request::{Difficulty, Kind};

/// The layouts that are tried before the nearest one will do.
const MAX_LAYOUTS: u64 = 400_000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Example {
    pub name: &'static str,
    title: String,
}

pub fn examples(language: Language) -> Vec<Example> {
    let examples = [
        ("board", say!(language, playground::example_board)),
        ("unsolvable", say!(language, playground::example_unsolvable)),
        ("deep", say!(language, playground::example_deep)),
        ("tilt", say!(language, playground::example_tilt)),
        ("floor", say!(language, playground::example_floor)),
        ("large-floor", say!(language, playground::example_large_floor)),
    ];
    examples.map(|(name, title)| Example { name, title }).into()
}

pub fn example(name: &str) -> String {
    match name {
        "unsolvable" => include_str!("../../../examples/puzzles/unsolvable.txt").into(),
        "deep" => include_str!("../../../examples/puzzles/deep-79.txt").into(),
        "tilt" => include_str!("../../../examples/puzzles/tilt.txt").into(),
        "floor" => include_str!("../../../examples/puzzles/floor.txt").into(),
        "large-floor" => Shape::Random.floor(500, &mut Random::new(1)).to_string(),
        _ => include_str!("../../../examples/puzzles/board.txt").into(),
    }
}

/// Returns a puzzle with as little on it as the editor allows.
pub fn blank(kind: Kind) -> String {
    match kind {
        Kind::Board => {
            "7 7\n#######\n#R....#\n#B....#\n#.....#\n#.....#\n#....O#\n#######\n".into()
        }
        Kind::Tilt => "5\nG . . . .\n. . . . .\n. . O . .\n. . . . .\n. . . . .\n".into(),
        Kind::Floor => format!("4\n{}", "1 1\n".repeat(14)),
    }
}

pub fn puzzle(
    kind: Kind,
    difficulty: Difficulty,
    seed: u64,
    language: Language,
) -> Result<Puzzle, RequestError> {
    let (random, level) = (&mut Random::new(seed), difficulty as usize);
    let (min_tilts, max_tilts) = [(3, 4), (6, 8), (11, 15), (20, 25)][level];
    let tilts = random.between(min_tilts, max_tilts);
    let puzzle = match kind {
        Kind::Board => {
            let side = [6, 7, 9, 10][level];
            let size = Size::new(side, side).unwrap_or(Size::LARGEST);
            Puzzle::Board(generate::needing(size, tilts, MAX_LAYOUTS, random).board)
        }
        Kind::Tilt => {
            let order = Order { kit: Kit::TILT, length: Length::Exactly(tilts), unique: false };
            let board = Series::default().next(&order, random, drop);
            let none_made = |_| RequestError::Message(say!(language, playground::none_made));
            Puzzle::Board(board.map_err(none_made)?)
        }
        Kind::Floor => Puzzle::Floor(Shape::Maze.floor([4, 6, 8, 10][level], random)),
    };
    Ok(puzzle)
}
