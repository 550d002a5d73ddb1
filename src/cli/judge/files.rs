//! The files that `tiltile judge` is given: sources, tests, and where to save.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clap::ArgMatches;

use crate::cli::input::Input;
use crate::cli::output::{folder_of, write_whole};
use crate::cli::{Exit, Failure};
use crate::judge::{Subject, Toolchain};
use crate::messages::{Language, printable_path, say, system_error};
use crate::puzzle::{Puzzle, Reader};

/// Folders of libraries and build products, which hold nobody's solution.
const NOT_SEARCHED: [&str; 4] = ["node_modules", "__pycache__", "venv", "CMakeFiles"];

/// What to judge, which is never nothing, and whether to print rows.
pub fn subjects(matches: &ArgMatches, language: Language) -> Result<(Vec<Subject>, bool), Failure> {
    let mut words = matches.get_many::<OsString>("COMMAND").into_iter().flatten().cloned();
    if let Some(program) = words.next() {
        return Ok((vec![Subject::Command(program, words.collect())], false));
    }
    let Some(paths) = matches.get_many::<PathBuf>("SOURCE") else {
        let failure = Failure::new(Exit::Usage, say!(language, judge::nothing_to_judge));
        return Err(failure.with_note(say!(language, cli::see_help, command = "tiltile judge")));
    };
    let (mut sources, mut is_class) = (Vec::new(), paths.len() > 1);
    for path in paths {
        if !path.is_dir() {
            sources.push(path.clone());
            continue;
        }
        is_class = true;
        let mut found = files_under(path, language)?;
        found.retain(|path| Toolchain::of_source(path).is_some());
        if found.is_empty() {
            return Err(Failure::new(
                Exit::BadInput,
                say!(language, judge::no_sources, folder = printable_path(path)),
            ));
        }
        sources.extend(found);
    }
    Ok((sources.into_iter().map(Subject::Source).collect(), is_class))
}

/// The puzzles of a folder's `.in` files or, if it has none, of its `.txt` files.
pub fn tests(folder: &Path, language: Language) -> Result<Vec<(String, Puzzle)>, Failure> {
    let mut files = files_under(folder, language)?;
    let has =
        |path: &PathBuf, wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let wanted = if files.iter().any(|path| has(path, "in")) { "in" } else { "txt" };
    let is_answer = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        wanted == "txt" && ["output", "answer"].iter().any(|word| name.contains(word))
    };
    files.retain(|path| has(path, wanted) && !is_answer(path));

    let mut tests = Vec::new();
    for path in files {
        let Input { name, stream, .. } = Input::open(Some(&path), language)?;
        for (puzzle, number) in Reader::new(stream).zip(1..) {
            let puzzle = puzzle.map_err(|error| Failure::input(&error, &name, language))?;
            tests.push((
                if number == 1 { name.clone() } else { format!("{name}#{number}") },
                puzzle,
            ));
        }
    }
    if tests.is_empty() {
        return Err(Failure::new(
            Exit::BadInput,
            say!(language, judge::no_tests, folder = printable_path(folder)),
        ));
    }
    Ok(tests)
}

/// In order of name, without hidden files, and without following links to folders.
fn files_under(folder: &Path, language: Language) -> Result<Vec<PathBuf>, Failure> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries
        .map_err(|error| Failure::input(&error.into(), &printable_path(folder), language))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || NOT_SEARCHED.contains(&name.as_str()) {
            continue;
        }
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.push(entry.path());
            continue;
        }
        match files_under(&entry.path(), language) {
            Ok(found) => files.extend(found),
            // One student's locked folder does not stop the class.
            Err(failure) => drop(failure.report(language)),
        }
    }
    Ok(files)
}

/// Refuses before the wait, not after it.
pub fn check_save(
    path: &Path,
    subjects: &[Subject],
    is_class: bool,
    language: Language,
) -> Result<(), Failure> {
    let is_same = |other: &Path| {
        fs::canonicalize(path).is_ok_and(|own| fs::canonicalize(other).is_ok_and(|it| it == own))
    };
    let is_judged = |subject: &Subject| match subject {
        Subject::Source(source) => is_same(source),
        Subject::Command(program, arguments) => {
            arguments.iter().chain([program]).any(|word| is_same(word.as_ref()))
        }
    };
    if is_class {
        Err(Failure::new(Exit::Usage, say!(language, judge::save_needs_one)))
    } else if Toolchain::of_source(path).is_some() || subjects.iter().any(is_judged) {
        Err(Failure::new(
            Exit::Usage,
            say!(language, judge::save_over_source, file = printable_path(path)),
        ))
    } else {
        let folder = if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            folder_of(path).metadata()
        };
        folder.map(drop).map_err(|error| cannot_save(path, &error, language))
    }
}

/// Returns the note that says so.
pub fn save(path: &Path, input: &str, language: Language) -> Result<String, Failure> {
    write_whole(path, input.as_bytes()).map_err(|error| cannot_save(path, &error, language))?;
    Ok(say!(language, judge::saved, file = printable_path(path)))
}

fn cannot_save(path: &Path, error: &io::Error, language: Language) -> Failure {
    let message = system_error(error, language);
    Failure::new(
        Exit::BadInput,
        say!(language, judge::cannot_save, file = printable_path(path), message),
    )
}
