//! `tiltile export`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command, ValueHint};
use tiltile_i18n::{Language, printable_path, say, system_error};
use tiltile_puzzles::problem::check::Checker;
use tiltile_puzzles::problem::suite;

use super::failure::note;
use super::interrupt::InterruptGuard;
use super::output::{OutputFile, Work, check_output};
use super::{Exit, Failure, args};

/// The input or the answer of one case.
struct CaseFile {
    output: OutputFile,
    text: String,
}

pub fn define(command: Command, language: Language) -> Command {
    command
        .about(say!(language, problem::export_about))
        .after_help(say!(language, problem::export_examples))
        .args([
            args::path("FOLDER", say!(language, problem::export_folder))
                .required(true)
                .value_hint(ValueHint::DirPath),
            args::problem(language).required(true),
            args::flag("force", say!(language, problem::export_force)),
        ])
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let problem = args::problem_of(matches).expect("it is required");
    let folder = matches.get_one::<PathBuf>("FOLDER").expect("it is required");
    let name = printable_path(folder);
    let cannot_write = |path: &Path, error: io::Error| {
        let name = printable_path(path);
        let message = system_error(&error, language);
        Failure::bad_input(say!(language, problem::cannot_export, name, message))
    };

    if folder.is_file() {
        return Err(Failure::bad_input(say!(language, problem::not_a_folder, name)));
    }
    let entries = fs::create_dir_all(folder).and_then(|()| folder.read_dir());
    let is_empty = entries.map_err(|error| cannot_write(folder, error))?.next().is_none();
    if !is_empty && !matches.get_flag("force") {
        let failure = Failure::bad_input(say!(language, problem::not_empty, name));
        return Err(failure.with_note(say!(language, problem::use_force)));
    }

    // The work is too short to be worth stopping halfway, which would leave part of a suite.
    let _ignores_interrupts = InterruptGuard::start();
    let cases = suite::cases(problem);
    let work = Work::new(&format!("export {problem}"), [folder]);
    let mut files = Vec::new();
    for (case, number) in cases.iter().zip(1..) {
        let puzzle = case.puzzle();
        let texts = [puzzle.to_string(), Checker::new(problem, &puzzle).expected()];
        for (extension, text) in ["in", "out"].into_iter().zip(texts) {
            let path = folder.join(format!("{number:03}-{}.{extension}", case.name));
            check_output(&path, &[]).map_err(|error| cannot_write(&path, error))?;
            files.push(CaseFile { output: OutputFile::new(&path, Some(work.clone())), text });
        }
    }
    for CaseFile { output, text } in &files {
        output.check(Some(text.as_bytes())).map_err(|error| cannot_write(output.path(), error))?;
    }
    for CaseFile { output, text } in &files {
        output.write(text.as_bytes()).map_err(|error| cannot_write(output.path(), error))?;
    }
    if problem.lists_steps() {
        note(language, say!(language, problem::needs_checker, problem));
    }
    writeln!(io::stdout(), "{}", say!(language, problem::exported, count = cases.len(), name))?;
    Ok(Exit::Done)
}
