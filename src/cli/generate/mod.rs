//! `tiltile generate`.

mod designed;
mod from_folder;
mod hardest;
mod judged;
mod lengths;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use clap::{Arg, ArgMatches, Command};
use tiltile_folder::Role;
use tiltile_i18n::{Language, say};
use tiltile_puzzles::domino::generate::Shape;
use tiltile_puzzles::problem::PuzzleKind;
use tiltile_puzzles::random::Random;

use super::problem_folder::{self, ProblemFolder};
use super::{Exit, Failure, args};

pub fn define(command: Command, language: Language) -> Command {
    let size =
        move |text: &str| parse_size(text).ok_or_else(|| say!(language, generate::want_size));
    let number = |name, value, help, range| number_option(name, value, help, range, language);
    command
        .about(say!(language, generate::about))
        .after_help(say!(language, generate::examples))
        .args([
            args::any_problem(language),
            args::option("size", "SIZE", say!(language, generate::size)).value_parser(size),
            lengths::option(language),
            args::flag("unsolvable", say!(language, generate::unsolvable)).conflicts_with("moves"),
            args::option("shape", "SHAPE", say!(language, generate::shape))
                .value_parser(args::one_of(Shape::ALL.map(|shape| (shape.name(), shape)))),
            args::flag("hardest", say!(language, generate::hardest)).conflicts_with_all([
                "moves",
                "unsolvable",
                "shape",
                "count",
            ]),
            hardest::seconds(language),
            number("count", "C", say!(language, generate::count), 1..=u32::MAX.into()),
            number("seed", "S", say!(language, generate::seed), 0..=u64::MAX),
            args::threads(language),
        ])
        .args(problem_folder::options(&[Role::Generator, Role::Validator], language))
        .args(designed::options(language))
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    if let Some(folder) = ProblemFolder::or_format(matches, language)? {
        return from_folder::print(&folder, matches, language);
    }
    if matches.contains_id("seconds") && !matches.get_flag("hardest") {
        return Err(Failure::usage(say!(language, generate::seconds_alone)));
    }
    match args::problem_of(matches) {
        None => designed::boards(matches, language)?,
        Some(problem) => match problem.kind() {
            PuzzleKind::Marble => judged::boards(problem, matches, language)?,
            PuzzleKind::Domino => judged::floors(problem, matches, language)?,
        },
    }
    Ok(Exit::Done)
}

/// Defines an option that takes a count. A negative value gets the range as its advice, and is not
/// taken for an unknown flag.
fn number_option(
    name: &'static str,
    value: &'static str,
    help: String,
    range: RangeInclusive<u64>,
    language: Language,
) -> Arg {
    args::option(name, value, help)
        .allow_negative_numbers(true)
        .value_parser(args::count(range, language))
}

/// Rows and columns, from `8x10`, or from `10` for a square.
fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}

fn size_of(matches: &ArgMatches) -> Option<(usize, usize)> {
    matches.get_one("size").copied()
}

fn random_of(matches: &ArgMatches) -> Random {
    Random::new(matches.get_one("seed").copied().unwrap_or(0))
}

/// Prints `--count` puzzles. Each has a seed of its own, so a larger count only adds to the end.
fn print_each<T: Display>(
    matches: &ArgMatches,
    mut make: impl FnMut(&mut Random) -> Result<T, Failure>,
) -> Result<(), Failure> {
    let (mut seeds, mut out) = (random_of(matches), BufWriter::new(io::stdout().lock()));
    for _ in 0..matches.get_one::<u64>("count").copied().unwrap_or(1) {
        write!(out, "{}", make(&mut Random::new(seeds.bits()))?)?;
        out.flush()?;
    }
    Ok(())
}
