//! Puzzles with any pieces, which `generate` designs when it is given no problem.

use clap::{Arg, ArgMatches};
use tiltile_i18n::{Language, say};
use tiltile_puzzles::marble::design::{Designer, Kit, Length, Order, Series, Shortfall};
use tiltile_puzzles::random::Random;

use super::lengths::{Lengths, Miss};
use super::{hardest, number_option, print_each, size_of};
use crate::cli::progress::StatusLine;
use crate::cli::{Exit, Failure, args};

const DEFAULT_SIDE: usize = 8;
const DEFAULT_MARBLES: usize = 2;
/// Annealing moves one piece at a time, and would hardly get anywhere on a larger board.
const MAX_SIDE: usize = 50;

pub fn options(language: Language) -> impl Iterator<Item = Arg> {
    let number = |name, help, min| number_option(name, "N", help, min..=2500, language);
    [
        args::option("preset", "NAME", say!(language, design::preset))
            .value_parser(["tilt"])
            .conflicts_with_all(["size", "holes"]),
        number("red", say!(language, design::red, default = DEFAULT_MARBLES), 1).alias("green"),
        number("blue", say!(language, design::blue, default = DEFAULT_MARBLES), 0),
        number("holes", say!(language, design::holes), 1),
        number("walls", say!(language, design::walls), 0),
        args::flag("unique", say!(language, design::unique)).conflicts_with("unsolvable"),
    ]
    .into_iter()
    .map(|option| option.conflicts_with_all(["problem", "shape"]))
}

pub fn boards(matches: &ArgMatches, language: Language) -> Result<(), Failure> {
    if matches.contains_id("shape") {
        return Err(Failure::usage(say!(language, cli::missing_argument, argument = "-p 5213")));
    }
    let (kit, unique) = (kit(matches, language)?, matches.get_flag("unique"));
    let order = |length| Order { kit: kit.clone(), length, unique };
    if matches.get_flag("hardest") {
        return hardest::print(|| Designer::new(order(Length::Any)), matches, language);
    }
    let mut lengths = Lengths::of(matches);
    if let Some(Lengths { range, .. }) = lengths.as_mut().filter(|_| kit.is_tilt) {
        *range = *range.start()..=Kit::LONGEST_TILT.min(*range.end());
        if range.start() > range.end() {
            let message = say!(language, design::beyond_the_game, longest = Kit::LONGEST_TILT);
            return Err(Failure::new(Exit::GaveUp, message));
        }
    }

    let mut series = Series::default();
    let mut design = |length, random: &mut Random| {
        let status = StatusLine::new();
        let show = |tilts| status.show(|| say!(language, generate::nearest_so_far, tilts));
        let board = series.next(&order(length), random, show);
        board.map_err(|shortfall| miss(shortfall, length, series.count(), language))
    };
    let unmeasured = if matches.get_flag("unsolvable") { Length::Unsolvable } else { Length::Any };
    print_each(matches, |random| match &mut lengths {
        Some(lengths) => {
            lengths.deal(random, |tilts, random| design(Length::Exactly(tilts), random))
        }
        None => design(unmeasured, random).map_err(|miss| miss.failure),
    })
}

fn miss(shortfall: Shortfall, length: Length, made: usize, language: Language) -> Miss {
    let (message, longest) = match (shortfall, length) {
        (Shortfall::OnlyRepeats, _) => (say!(language, design::only_repeats, made), None),
        (Shortfall::NotFound { nearest: Some(nearest) }, Length::Exactly(tilts)) => (
            say!(language, design::not_found, tilts, nearest),
            (nearest < tilts).then_some(nearest),
        ),
        (_, Length::Unsolvable) => (say!(language, design::none_unsolvable), None),
        _ => (say!(language, design::none_solvable), Some(0)),
    };
    Miss { failure: Failure::new(Exit::GaveUp, message), longest }
}

fn number(matches: &ArgMatches, name: &str) -> Option<usize> {
    matches.get_one::<u64>(name).map(|&number| number as usize)
}

fn kit(matches: &ArgMatches, language: Language) -> Result<Kit, Failure> {
    let [red, blue, holes, walls] =
        ["red", "blue", "holes", "walls"].map(|name| number(matches, name));
    let exactly = |count: usize| count..=count;
    if matches.contains_id("preset") {
        let Kit { red: reds, blue: blues, max_walls, .. } = Kit::TILT;
        if red > Some(*reds.end()) || blue > Some(*blues.end()) || walls > Some(max_walls) {
            let (red, blue, walls) = (reds.end(), blues.end(), max_walls);
            let message = say!(language, design::not_in_the_box, red, blue, walls);
            return Err(Failure::usage(message));
        }
        let (red, blue) = (red.map_or(reds, exactly), blue.map_or(blues, exactly));
        return Ok(Kit { red, blue, max_walls: walls.unwrap_or(max_walls), ..Kit::TILT });
    }

    let (rows, columns) = size_of(matches).unwrap_or((DEFAULT_SIDE, DEFAULT_SIDE));
    if rows.min(columns) < 3 || rows.max(columns) > MAX_SIDE {
        return Err(Failure::usage(say!(language, design::size, limit = MAX_SIDE)));
    }
    let kit = Kit {
        rows: rows - 2,
        columns: columns - 2,
        red: exactly(red.unwrap_or(DEFAULT_MARBLES)),
        blue: exactly(blue.unwrap_or(DEFAULT_MARBLES)),
        holes: holes.unwrap_or(1),
        max_walls: walls.unwrap_or(usize::MAX),
        is_tilt: false,
    };
    let (pieces, cells) = (kit.min_cells(), kit.rows * kit.columns);
    if pieces > cells {
        return Err(Failure::new(Exit::GaveUp, say!(language, design::no_room, pieces, cells)));
    }
    Ok(kit)
}
