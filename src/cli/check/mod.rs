//! `tiltile check`, with the arguments and exit codes of a testlib checker.

mod folder;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use clap::{ArgMatches, Command};
use same_file::Handle;
use tiltile_folder::Role;
use tiltile_i18n::{Language, Localize, byte_size, decode, printable_path, say};
use tiltile_puzzles::problem::check::Checker;
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::Search;

use super::failure::print_with_exit;
use super::input::Input;
use super::output::{check_output, write_whole};
use super::problem_folder::{self, ProblemFolder};
use super::{Exit, Failure, args};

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
            args::path("REPORT", say!(language, problem::check_report)),
            args::any_problem(language).required(true),
        ])
        .args(problem_folder::options(&[Role::Validator, Role::Checker], language))
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let report = args::path_of(matches, "REPORT");
    let cannot_save = |path, error| Failure::cannot_save(path, &error, language);
    if let Some(path) = report {
        let inputs = Vec::from_iter(paths(matches).into_iter().flatten());
        check_output(path, &inputs).map_err(|error| cannot_save(path, error))?;
        if !is_free_for_a_report(path) {
            let file = printable_path(path);
            return Err(Failure::usage(say!(language, problem::not_a_report, file)));
        }
    }
    let (exit, verdict) = verdict(matches, language)?;
    let line = verdict + "\n";
    if let Some(path) = report {
        write_whole(path, line.as_bytes()).map_err(|error| cannot_save(path, error))?;
    }
    // Systems that call a checker as testlib's read standard error. A person would see it twice.
    let is_elsewhere =
        !io::stderr().is_terminal() && Handle::stderr().ok() != Handle::stdout().ok();
    if matches.contains_id("ANSWER") && is_elsewhere {
        drop(io::stderr().write_all(line.as_bytes()));
    }
    print_with_exit(exit, &line)
}

/// Whether a report may be written to `path`. A fourth argument may be a slip, as in `check *.txt`,
/// so only an earlier report is replaced.
fn is_free_for_a_report(path: &Path) -> bool {
    let mut start = Vec::new();
    if path.is_file() {
        drop(File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)));
    }
    let verdicts =
        |language| [say!(language, problem::right), say!(language, problem::wrong, reason = "")];
    let mut verdicts = [Language::English, Language::Korean].into_iter().flat_map(verdicts);
    start.is_empty() || verdicts.any(|verdict| start.starts_with(verdict.as_bytes()))
}

fn paths(matches: &ArgMatches) -> [Option<&Path>; 3] {
    ["INPUT", "OUTPUT", "ANSWER"].map(|name| args::path_of(matches, name))
}

fn verdict(matches: &ArgMatches, language: Language) -> Result<(Exit, String), Failure> {
    let paths = paths(matches);
    if paths.iter().filter(|path| **path == Some(Path::new("-"))).count() > 1 {
        return Err(Failure::usage(say!(language, problem::one_standard_input)));
    }
    if let Some(folder) = ProblemFolder::of(matches, language)? {
        return Ok(worded(folder::fault(&folder, paths, language)?, language));
    }
    let problem = args::problem_of(matches).expect("it is required");
    let [input, output, answer] = paths;
    let input = Input::open(input, language)?;
    let puzzle = input.read_one(Some(problem), Search::DEFAULT_MAX_MEMORY, language)?;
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
        // PowerShell's `>` and some editors save an output in another encoding than it was printed.
        Ok(checker
            .check(decode(&bytes).as_bytes())
            .err()
            .map(|rejection| rejection.localize(language)))
    };

    if let Some(path) = answer
        && let Some(reason) = fault_in(answer)?
    {
        let name = printable_path(path);
        return Err(Failure::bad_input(say!(language, problem::wrong_answer_file, name, reason)));
    }
    Ok(worded(fault_in(output)?, language))
}

fn worded(fault: Option<String>, language: Language) -> (Exit, String) {
    match fault {
        None => (Exit::Done, say!(language, problem::right)),
        Some(reason) => (Exit::Wrong, say!(language, problem::wrong, reason)),
    }
}
