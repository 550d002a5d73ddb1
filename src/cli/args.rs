//! The arguments that several subcommands share, each beside the function that reads it.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use glob::{MatchOptions, glob_with};
use tiltile_i18n::{Language, say};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::search::Search;

/// Reads `--lang`, or else the system's language. Help and usage errors need the language before
/// the arguments have been parsed.
pub fn language(arguments: &[OsString]) -> Language {
    let words: Vec<_> = arguments
        .iter()
        .map(|word| word.to_string_lossy())
        .take_while(|word| word != "--")
        .collect();
    let asked = words.iter().enumerate().rev().find_map(|(index, word)| {
        match word.strip_prefix("--lang")? {
            "" => words.get(index + 1).map(ToString::to_string),
            rest => rest.strip_prefix('=').map(str::to_owned),
        }
    });
    Language::of_locale(&asked.or_else(sys_locale::get_locale).unwrap_or_default())
}

pub fn lang(language: Language) -> Arg {
    option("lang", "LANG", say!(language, cli::lang)).global(true).value_parser(["en", "ko"])
}

/// A `--name VALUE` option. Its help text says what it takes, so clap's English is hidden.
pub fn option(name: &'static str, value: &'static str, help: String) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(value)
        .help(help)
        .hide_possible_values(true)
        .hide_default_value(true)
}

/// An option whose value is the path of a file.
pub fn file_option(name: &'static str, value: &'static str, help: String) -> Arg {
    option(name, value, help).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
}

pub fn flag(name: &'static str, help: String) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

/// A positional path.
pub fn path(name: &'static str, help: String) -> Arg {
    Arg::new(name).help(help).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::AnyPath)
}

/// Returns an argument's value, if this command has that argument and it was given.
pub fn given<'m, T: Clone + Send + Sync + 'static>(
    matches: &'m ArgMatches,
    name: &str,
) -> Option<&'m T> {
    matches.try_get_one(name).ok().flatten()
}

/// Whether this command has that argument, and it was given.
pub fn is_given(matches: &ArgMatches, name: &str) -> bool {
    matches.try_contains_id(name).unwrap_or(false)
}

pub fn path_of<'m>(matches: &'m ArgMatches, name: &str) -> Option<&'m Path> {
    matches.get_one::<PathBuf>(name).map(PathBuf::as_path)
}

/// The paths of an argument that takes several. cmd and PowerShell leave `*` and `?` to the program.
pub fn paths_of(matches: &ArgMatches, name: &str) -> Option<Vec<PathBuf>> {
    let expanded = |path: &PathBuf| {
        let pattern = path.to_str().filter(|it| it.contains(['*', '?']) && !path.exists())?;
        // Brackets are common in the names of folders.
        let options = MatchOptions {
            case_sensitive: !cfg!(windows),
            require_literal_leading_dot: true,
            ..MatchOptions::new()
        };
        let found = glob_with(&pattern.replace('[', "[[]"), options).ok()?;
        Some(Vec::from_iter(found.flatten())).filter(|found| !found.is_empty())
    };
    let paths = matches.get_many::<PathBuf>(name)?;
    Some(paths.flat_map(|path| expanded(path).unwrap_or(vec![path.clone()])).collect())
}

/// Parses one of the names in `choices` into the value beside it.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |chosen| {
        choices.iter().find(|(name, _)| *name == chosen).expect("clap has checked it").1
    })
}

/// Parses a `u64` in `range`.
pub fn count(range: RangeInclusive<u64>, language: Language) -> impl TypedValueParser<Value = u64> {
    move |text: &str| {
        let count = text.parse().ok().filter(|count| range.contains(count));
        count
            .ok_or_else(|| say!(language, cli::want_count, low = range.start(), high = range.end()))
    }
}

/// For [`seconds`]: any time but zero.
pub const ABOVE_ZERO: RangeInclusive<f64> = f64::MIN_POSITIVE..=f64::INFINITY;

/// Parses a time from a number of seconds in `range`, which has two bounds or is [`ABOVE_ZERO`].
pub fn seconds(
    range: RangeInclusive<f64>,
    language: Language,
) -> impl TypedValueParser<Value = Duration> {
    move |text: &str| parse_seconds(text, &range).ok_or_else(|| want_seconds(&range, language))
}

fn parse_seconds(text: &str, range: &RangeInclusive<f64>) -> Option<Duration> {
    let seconds = text.parse().ok().filter(|seconds| range.contains(seconds))?;
    // Less than half a nanosecond rounds to zero.
    Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero() || range.contains(&0.0))
}

fn want_seconds(range: &RangeInclusive<f64>, language: Language) -> String {
    if *range == ABOVE_ZERO {
        return say!(language, cli::want_some_seconds);
    }
    say!(language, cli::want_seconds, low = range.start(), high = range.end())
}

/// The value of `-p`.
#[derive(Clone)]
enum ProblemArgument {
    BuiltIn(Problem),
    Folder(PathBuf),
}

/// `-p`, for a command that knows only the two puzzles.
pub fn problem(language: Language) -> Arg {
    option("problem", "ID", say!(language, cli::problem))
        .short('p')
        .value_parser(ProblemParser { language, takes_folder: false })
}

/// `-p`, which may also name a folder or an archive.
pub fn any_problem(language: Language) -> Arg {
    option("problem", "PROBLEM", say!(language, folder::problem_help))
        .short('p')
        .value_parser(ProblemParser { language, takes_folder: true })
}

pub fn problem_of(matches: &ArgMatches) -> Option<Problem> {
    match matches.get_one("problem")? {
        ProblemArgument::BuiltIn(problem) => Some(*problem),
        ProblemArgument::Folder(_) => None,
    }
}

pub fn problem_folder_of(matches: &ArgMatches) -> Option<&Path> {
    match matches.get_one("problem")? {
        ProblemArgument::BuiltIn(_) => None,
        ProblemArgument::Folder(path) => Some(path),
    }
}

/// A parser of its own, so that shells can complete the numbers.
#[derive(Clone)]
struct ProblemParser {
    language: Language,
    takes_folder: bool,
}

impl TypedValueParser for ProblemParser {
    type Value = ProblemArgument;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &std::ffi::OsStr,
    ) -> Result<ProblemArgument, clap::Error> {
        let Self { language, takes_folder } = *self;
        let parse = move |path: PathBuf| {
            let number = path.to_str().and_then(|text| text.parse::<u32>().ok());
            match number.and_then(Problem::from_id) {
                Some(problem) => Ok(ProblemArgument::BuiltIn(problem)),
                None if !takes_folder => Err(say!(language, cli::want_problem)),
                // Any other word is a path, and gets the error of a file that is not there.
                None if number.is_none() || path.exists() => Ok(ProblemArgument::Folder(path)),
                None => Err(say!(language, folder::want_problem)),
            }
        };
        PathBufValueParser::new().try_map(parse).parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            Problem::ALL.into_iter().map(|problem| PossibleValue::new(problem.to_string())),
        ))
    }
}

pub fn json(language: Language) -> Arg {
    flag("json", say!(language, cli::json))
}

pub fn threads(language: Language) -> Arg {
    option("threads", "N", say!(language, cli::threads)).value_parser(count(1..=1024, language))
}

/// Returns `--threads`, or else the number of cores. Asking the system for its cores reads several
/// files, so call this only when there is work for them.
pub fn threads_of(matches: &ArgMatches) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    given::<u64>(matches, "threads").map_or_else(cores, |&threads| threads as usize)
}

pub fn max_moves(language: Language) -> Arg {
    let parse = move |text: &str| match text {
        "none" => Ok(None),
        _ => text.parse::<usize>().map(Some).map_err(|_| say!(language, cli::want_moves)),
    };
    option("max-moves", "N", say!(language, cli::max_moves))
        .allow_negative_numbers(true)
        .value_parser(parse)
}

/// The limit that was asked for, or else the problem's.
pub fn max_moves_of(matches: &ArgMatches, problem: Option<Problem>) -> Option<usize> {
    matches.get_one("max-moves").copied().unwrap_or(problem.and_then(Problem::max_moves))
}

pub fn max_memory(language: Language) -> Arg {
    option("max-memory", "SIZE", say!(language, cli::max_memory)).value_parser(byte_size(language))
}

pub fn max_memory_of(matches: &ArgMatches) -> u64 {
    matches.get_one("max-memory").copied().unwrap_or(Search::DEFAULT_MAX_MEMORY)
}

/// Parses a `u64` of bytes from `512M`, `1.5G`, `64KiB` and the like.
pub fn byte_size(language: Language) -> impl TypedValueParser<Value = u64> {
    move |text: &str| parse_byte_size(text).ok_or_else(|| say!(language, cli::want_size))
}

fn parse_byte_size(text: &str) -> Option<u64> {
    let text = text.to_ascii_uppercase();
    let (amount, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let unit = unit.trim_start();
    let prefix = unit
        .strip_suffix("IB")
        .filter(|prefix| !prefix.is_empty())
        .or(unit.strip_suffix('B'))
        .unwrap_or(unit);
    let scale = ["", "K", "M", "G", "T"].iter().position(|known| *known == prefix)?;
    let bytes = amount.parse::<f64>().ok()? * (1u64 << (10 * scale)) as f64;
    (bytes >= 1.0).then_some(bytes as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_are_read_within_their_range() {
        let bounded = 0.1..=86_400.0;
        assert_eq!(parse_seconds("0.25", &bounded), Some(Duration::from_millis(250)));
        assert_eq!(parse_seconds("0", &(0.0..=1.0)), Some(Duration::ZERO));
        assert_eq!(parse_seconds("1e-9", &ABOVE_ZERO), Some(Duration::from_nanos(1)));
        assert!(parse_seconds("1e19", &ABOVE_ZERO).is_some());
        for text in ["0", "1e-12", "-1", "1e20", "inf", "nan", "1s", ""] {
            assert_eq!(
                [parse_seconds(text, &ABOVE_ZERO), parse_seconds(text, &bounded)],
                [None; 2]
            );
        }
        assert!(want_seconds(&bounded, Language::English).ends_with("from 0.1 to 86400"));
        assert!(want_seconds(&ABOVE_ZERO, Language::English).ends_with("above 0"));
    }

    #[test]
    fn sizes_are_read_in_binary_units() {
        for (text, bytes) in [
            ("512M", 512 << 20),
            ("2g", 2 << 30),
            ("1.5 KiB", 1536),
            ("64MB", 64 << 20),
            ("100", 100),
        ] {
            assert_eq!(parse_byte_size(text), Some(bytes), "{text}");
        }
        for text in ["", "M", "0", "-1G", "2X", "1e9", "2iB", "1..2M", "기가"] {
            assert_eq!(parse_byte_size(text), None, "{text}");
        }
    }
}
