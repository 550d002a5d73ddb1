//! The arguments of `tiltile judge`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use super::files;
use crate::cli::{Failure, args};
use crate::judge::{Overrides, Settings};
use crate::messages::{Language, say};

const LONGEST: f64 = 86_400.0;

pub fn define(command: Command, language: Language) -> Command {
    let path = |name, value, help, hint| {
        args::option(name, value, help).value_parser(value_parser!(PathBuf)).value_hint(hint)
    };
    let time =
        |name, help, least| args::option(name, "S", help).value_parser(seconds(least, language));
    let split = move |text: &str| words(text).ok_or_else(|| say!(language, judge::want_words));
    let named = move |text: &str| {
        // A path with spaces needs no second layer of quotes.
        let whole = Path::new(text).is_file().then(|| vec![text.into()]);
        let words = whole.or_else(|| words(text)).filter(|words| !words.is_empty());
        words.ok_or_else(|| say!(language, judge::want_words))
    };
    #[cfg(unix)]
    let command =
        command.arg(args::flag(crate::judge::process::WARDEN_FLAG, String::new()).hide(true));
    command.about(say!(language, judge::about)).after_help(say!(language, judge::examples)).args([
        args::path("SOURCE", say!(language, judge::sources)).action(ArgAction::Append),
        Arg::new("COMMAND")
            .help(say!(language, judge::command))
            .value_parser(value_parser!(OsString))
            .action(ArgAction::Append)
            .last(true)
            .conflicts_with_all(["SOURCE", "pypy", "compiler", "flags"]),
        args::problem(language),
        path("save", "FILE", say!(language, judge::save), ValueHint::FilePath),
        path("tests", "FOLDER", say!(language, judge::tests), ValueHint::DirPath),
        args::json(language),
        args::flag("pypy", say!(language, judge::pypy)),
        args::option("compiler", "COMMAND", say!(language, judge::compiler)).value_parser(named),
        args::option("flags", "FLAGS", say!(language, judge::flags))
            .allow_hyphen_values(true)
            .value_parser(split),
        args::option("seed", "S", say!(language, judge::seed))
            .value_parser(args::count(0..=u64::MAX, language)),
        args::option("cases", "N", say!(language, judge::cases))
            .value_parser(args::count(0..=1_000_000, language)),
        time("seconds", say!(language, judge::seconds), 0.0),
        time("deadline", say!(language, judge::deadline), 1.0),
        time("time-limit", say!(language, judge::time_limit), 0.1),
        args::option("memory-limit", "SIZE", say!(language, judge::memory_limit))
            .value_parser(args::byte_size(language)),
        args::threads(language),
    ])
}

pub fn settings(matches: &ArgMatches, language: Language) -> Result<Settings, Failure> {
    let words = |name| matches.get_one::<Vec<OsString>>(name);
    let compiler = words("compiler").and_then(|words| words.split_first());
    let tests = matches.get_one::<PathBuf>("tests").map(|folder| files::tests(folder, language));
    Ok(Settings {
        problem: args::problem_of(matches),
        overrides: Overrides {
            pypy: matches.get_flag("pypy"),
            compiler: compiler.map(|(program, arguments)| (program.clone(), arguments.to_vec())),
            flags: words("flags").cloned(),
        },
        tests: tests.transpose()?.unwrap_or_default(),
        seed: matches.get_one("seed").copied().unwrap_or(0),
        random_cases: matches.get_one::<u64>("cases").map(|&cases| cases as usize),
        random_time: matches.get_one("seconds").copied(),
        deadline: matches.get_one("deadline").copied(),
        time_limit: matches.get_one("time-limit").copied(),
        memory_limit: matches.get_one::<u64>("memory-limit").map(|&bytes| bytes.min(1 << 40)),
        threads: args::threads_of(matches),
    })
}

fn seconds(least: f64, language: Language) -> impl TypedValueParser<Value = Duration> {
    move |text: &str| {
        let seconds = text.parse().ok().filter(|seconds| (least..=LONGEST).contains(seconds));
        let wanted = || say!(language, judge::want_seconds, least, most = LONGEST);
        seconds.map(Duration::from_secs_f64).ok_or_else(wanted)
    }
}

/// Splits as a shell would, except that on Windows a backslash is part of a path.
fn words(text: &str) -> Option<Vec<OsString>> {
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
    Some(shlex::split(&text)?.into_iter().map(OsString::from).collect())
}
