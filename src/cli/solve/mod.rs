//! `tiltile solve`.

mod batch;
mod format;
mod ordered;
mod pipeline;

use std::path::PathBuf;
use std::sync::LazyLock;

use clap::{ArgAction, ArgMatches, Command};
use format::Format;
use tiltile_i18n::{Language, say};
use tiltile_puzzles::search::Search;

use super::input::Input;
use super::{Exit, Failure, args};

pub fn define(command: Command, language: Language) -> Command {
    command.about(say!(language, solve::about)).after_help(say!(language, solve::examples)).args([
        args::path("FILE", say!(language, solve::files)).action(ArgAction::Append),
        args::problem(language),
        args::json(language),
        args::max_moves(language),
        args::max_memory(language),
        args::threads(language),
    ])
}

struct Settings<'a> {
    format: Format,
    search: Search<'static>,
    threads: &'a (dyn Fn() -> usize + Sync),
    language: Language,
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let problem = args::problem_of(matches);
    let max_moves = args::max_moves_of(matches, problem);
    let threads = LazyLock::new(|| args::threads_of(matches));
    let settings = Settings {
        format: Format { problem, max_moves, json: matches.get_flag("json") },
        search: Search::new().max_moves(max_moves).max_memory(args::max_memory_of(matches)),
        threads: &|| *threads,
        language,
    };
    for file in &args::paths_of(matches, "FILE").unwrap_or(vec![PathBuf::from("-")]) {
        pipeline::solve_all(Input::open(Some(file), language)?, &settings);
    }
    Ok(Exit::Done)
}
