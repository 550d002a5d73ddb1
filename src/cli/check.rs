//! `tiltile check`, with the arguments and exit codes of a testlib checker.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command};
use encoding_rs::Encoding;

use super::failure::print_keeping;
use super::input::Input;
use super::{Exit, Failure, args};
use crate::messages::{Language, Localize, byte_size, printable_path, say};
use crate::problem::check::Checker;
use crate::puzzle::Puzzle;
use crate::search::Search;

/// No more is read of an output, beyond what a path over every tile could take.
const OUTPUT_LIMIT: u64 = 16 << 20;
const BYTES_PER_TILE: u64 = 24;

pub fn define(command: Command, language: Language) -> Command {
    command
        .about(say!(language, problem::check_about))
        .after_help(say!(language, problem::check_examples))
        .args([
            args::path("INPUT", say!(language, problem::check_input)).required(true),
            args::path("OUTPUT", say!(language, problem::check_output)).required(true),
            args::path("ANSWER", say!(language, problem::check_answer)),
            args::problem(language).required(true),
        ])
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let problem = args::problem_of(matches).expect("it is required");
    let paths = ["INPUT", "OUTPUT", "ANSWER"]
        .map(|name| matches.get_one::<PathBuf>(name).map(PathBuf::as_path));
    if paths.iter().filter(|path| **path == Some(Path::new("-"))).count() > 1 {
        return Err(Failure::new(Exit::Usage, say!(language, problem::one_standard_input)));
    }
    let [input, output, answer] = paths;
    let puzzle = Input::open(input, language)?.read_one(
        Some(problem),
        Search::DEFAULT_MAX_MEMORY,
        language,
    )?;
    let checker = Checker::within(problem, &puzzle, Search::new())
        .map_err(|gave_up| Failure::new(Exit::GaveUp, gave_up.localize(language)))?;
    let limit = match &puzzle {
        Puzzle::Board(_) => OUTPUT_LIMIT,
        Puzzle::Floor(floor) => OUTPUT_LIMIT.max(BYTES_PER_TILE * floor.dominoes().len() as u64),
    };
    let fault_in = |path| -> Result<Option<String>, Failure> {
        let bytes = Input::open(path, language)?.read_up_to(limit + 1, language)?;
        if bytes.len() as u64 > limit {
            return Ok(Some(say!(language, problem::too_long, limit = byte_size(limit))));
        }
        Ok(checker.check(&decoded(bytes)).err().map(|rejection| rejection.localize(language)))
    };

    if let Some(path) = answer
        && let Some(reason) = fault_in(answer)?
    {
        let name = printable_path(path);
        return Err(Failure::new(
            Exit::BadInput,
            say!(language, problem::wrong_answer_file, name, reason),
        ));
    }
    let (exit, verdict) = match fault_in(output)? {
        None => (Exit::Done, say!(language, problem::right)),
        Some(reason) => (Exit::Wrong, say!(language, problem::wrong, reason)),
    };
    print_keeping(exit, &(verdict + "\n"))
}

/// PowerShell's `>` and some editors add a byte-order mark that the program never printed.
fn decoded(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    }
}
