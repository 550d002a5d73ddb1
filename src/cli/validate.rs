//! `tiltile validate`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgMatches, Command};
use tiltile_i18n::{Language, Localize, say};
use tiltile_puzzles::problem::validate::{self, ENOUGH_BYTES};

use super::input::Input;
use super::{Exit, Failure, args};

pub fn define(command: Command, language: Language) -> Command {
    command
        .about(say!(language, problem::validate_about))
        .after_help(say!(language, problem::validate_examples))
        .args([
            args::path("FILE", say!(language, problem::validate_file)),
            args::problem(language).required(true),
        ])
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let problem = args::problem_of(matches).expect("it is required");
    let mut input =
        Input::open(matches.get_one::<PathBuf>("FILE").map(PathBuf::as_path), language)?;
    let bytes = input.read_up_to(ENOUGH_BYTES, language)?;
    validate::text(problem, &bytes).map_err(|violation| {
        let marked = violation.place.as_ref().map(|place| format!("\n{}", place.marked()));
        let message = format!(
            "{}: {}{}",
            input.name,
            violation.localize(language),
            marked.unwrap_or_default()
        );
        Failure::bad_input(message)
    })?;
    writeln!(io::stdout(), "{}", say!(language, problem::valid, problem))?;
    Ok(Exit::Done)
}
