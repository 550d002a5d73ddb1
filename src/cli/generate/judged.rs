//! Inputs for the five judged problems.

use clap::ArgMatches;
use clap::parser::ValueSource;
use tiltile_i18n::{Language, say};
use tiltile_puzzles::domino::Floor;
use tiltile_puzzles::domino::generate::Shape;
use tiltile_puzzles::marble::Board;
use tiltile_puzzles::marble::generate::{self, Annealer, Design, Size, TwoMarbles};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::random::Random;
use tiltile_puzzles::search::Search;

use super::lengths::{Lengths, Miss};
use super::{hardest, print_each, size_of};
use crate::cli::progress::StatusLine;
use crate::cli::{Exit, Failure};

/// The layouts that are tried for `--moves` before giving up: some seconds' work.
const MAX_LAYOUTS: u64 = 500_000;

pub fn boards(problem: Problem, matches: &ArgMatches, language: Language) -> Result<(), Failure> {
    refuse(&["shape"], problem, matches, language)?;
    let size = match size_of(matches) {
        None => Size::LARGEST,
        Some((rows @ 3..=10, columns @ 3..=10)) => Size::new(rows, columns).ok_or_else(|| {
            let nearest = if rows > columns { "5x3" } else { "3x5" };
            Failure::new(Exit::GaveUp, say!(language, generate::no_room, rows, columns, nearest))
        })?,
        Some(_) => {
            return Err(Failure::usage(say!(language, generate::board_size, problem)));
        }
    };
    if matches.get_flag("hardest") {
        return hardest::print(|| TwoMarbles::new(size), matches, language);
    }
    let mut lengths = Lengths::of(matches);
    print_each(matches, |random| match &mut lengths {
        None if matches.get_flag("unsolvable") => Ok(generate::unsolvable(size, random)),
        None => Ok(generate::random(size, random)),
        Some(lengths) => {
            lengths.deal(random, |tilts, random| needing(size, tilts, random, language))
        }
    })
}

fn needing(
    size: Size,
    tilts: usize,
    random: &mut Random,
    language: Language,
) -> Result<Board, Miss> {
    let status = StatusLine::new();
    let mut annealer = Annealer::new(TwoMarbles::new(size), random.bits()).up_to(tilts);
    for _ in 0..MAX_LAYOUTS / TwoMarbles::STEPS_PER_BATCH {
        annealer.advance(TwoMarbles::STEPS_PER_BATCH);
        if let Some(found) = annealer.best().filter(|found| found.tilts == tilts) {
            return Ok(found.board.clone());
        }
        status.show(|| say!(language, generate::nearest_so_far, tilts = annealer.record()));
    }
    let nearest = annealer.record();
    let failure =
        Failure::new(Exit::GaveUp, say!(language, generate::not_found, size, tilts, nearest));
    let failure = failure.with_note(say!(language, generate::get_nearest, nearest));
    Err(Miss { failure, longest: Some(nearest) })
}

pub fn floors(problem: Problem, matches: &ArgMatches, language: Language) -> Result<(), Failure> {
    refuse(&["moves", "unsolvable"], problem, matches, language)?;
    let limit = Problem::MAX_FLOOR_SIZE;
    let size = match size_of(matches) {
        None => limit,
        Some((rows, columns)) if rows == columns && (1..=limit).contains(&rows) => rows,
        Some(_) => {
            return Err(Failure::usage(say!(language, generate::floor_size, limit)));
        }
    };
    // No path is longer than one through every tile, so the hardest floor needs no search.
    let unnamed = if matches.get_flag("hardest") { Shape::Winding } else { Shape::Random };
    let shape = matches.get_one("shape").copied().unwrap_or(unnamed);
    if size < shape.min_size() {
        let (shape, nearest) = (shape.name(), shape.min_size());
        let message = say!(language, generate::too_small, shape, size, nearest);
        return Err(Failure::new(Exit::GaveUp, message));
    }
    print_each(matches, |random| Ok(floor_with_a_path(shape, size, random)))
}

/// A floor whose answer has at least `size` tiles. Random pips often shut the first tile in, above
/// all on a small floor, and that makes neither a puzzle nor a telling test.
fn floor_with_a_path(shape: Shape, size: usize, random: &mut Random) -> Floor {
    loop {
        let floor = shape.floor(size, random);
        let path = floor.solve(&Search::new()).ok().and_then(|answer| answer.route());
        if path.expect("a floor of a judged size is always solved").tile_count() >= size {
            return floor;
        }
    }
}

/// Fails if any of the other puzzle's `options` was given.
fn refuse(
    options: &[&str],
    problem: Problem,
    matches: &ArgMatches,
    language: Language,
) -> Result<(), Failure> {
    match options.iter().find(|name| matches.value_source(name) == Some(ValueSource::CommandLine)) {
        Some(option) => {
            Err(Failure::usage(say!(language, generate::other_puzzle, option, problem)))
        }
        None => Ok(()),
    }
}
