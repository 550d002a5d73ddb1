//! `tiltile validate`.

use std::io::{self, Write};
use std::path::Path;

use clap::{ArgMatches, Command};
use tiltile_exec::native::sandbox::SandboxMode;
use tiltile_folder::{Oracle, Role};
use tiltile_i18n::{Language, Localize, printable, say};
use tiltile_puzzles::problem::validate::{self, ENOUGH_BYTES};

use super::input::Input;
use super::problem_folder::{self, ProblemFolder};
use super::{Exit, Failure, args};

pub fn define(command: Command, language: Language) -> Command {
    command
        .about(say!(language, problem::validate_about))
        .after_help(say!(language, problem::validate_examples))
        .args([
            args::path("FILE", say!(language, problem::validate_file)),
            args::any_problem(language).required_unless_present("format"),
        ])
        .args(problem_folder::options(&[Role::Validator], language))
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let path = args::path_of(matches, "FILE");
    if let Some(folder) = ProblemFolder::or_format(matches, language)? {
        return with_validator(&folder, path, language);
    }
    let problem = args::problem_of(matches).expect("it is required");
    let mut input = Input::open(path, language)?;
    let bytes = input.read_up_to(ENOUGH_BYTES, language)?;
    validate::text(problem, &bytes).map_err(|violation| {
        let marked = violation.place.as_ref().map(|place| format!("\n{}", place.marked()));
        Failure::bad_file(&input.name, violation.localize(language) + &marked.unwrap_or_default())
    })?;
    writeln!(io::stdout(), "{}", say!(language, problem::valid, problem))?;
    Ok(Exit::Done)
}

fn with_validator(
    folder: &ProblemFolder,
    path: Option<&Path>,
    language: Language,
) -> Result<Exit, Failure> {
    let (input, name) = problem_folder::read_text(path, language)?;
    let outcome = folder.work(SandboxMode::Preferred, async |package, context| {
        let oracle = Oracle::new(package);
        oracle.require_validator()?;
        oracle.legal_rules(context, &input).await
    });
    let legality = outcome.map_err(|error| folder.failure(&error))?;
    legality.map_err(|violation| problem_folder::illegal_input(&name, &violation, language))?;
    let valid = match folder.path {
        Some(_) => say!(language, folder::valid, problem = printable(&folder.name())),
        None => say!(language, against::fits_format),
    };
    writeln!(io::stdout(), "{valid}")?;
    Ok(Exit::Done)
}
