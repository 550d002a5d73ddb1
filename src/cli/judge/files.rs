//! The sources that `tiltile judge` is given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use tiltile_exec::native::ProgramSpec;
use tiltile_i18n::{Language, printable_path, say};
use tiltile_lang::toolchain::Toolchain;

use crate::cli::failure::note;
use crate::cli::files::{is_never_searched, sorted_entries};
use crate::cli::{Failure, args};

/// Returns what to judge, which is never nothing, and whether to print rows.
pub fn programs(
    matches: &ArgMatches,
    language: Language,
) -> Result<(Vec<ProgramSpec>, bool), Failure> {
    let mut words = matches.get_many::<OsString>("COMMAND").into_iter().flatten().cloned();
    if let Some(program) = words.next() {
        return Ok((vec![ProgramSpec::Command(program, words.collect())], false));
    }
    let Some(paths) = args::paths_of(matches, "SOURCE") else {
        let failure = Failure::usage(say!(language, judge::nothing_to_judge));
        return Err(failure.with_note(say!(language, cli::see_help, command = "tiltile judge")));
    };
    let (mut sources, mut is_class) = (Vec::new(), paths.len() > 1);
    for path in &paths {
        if !path.is_dir() {
            sources.push(path.clone());
            continue;
        }
        is_class = true;
        let (found, skipped): (Vec<_>, Vec<_>) = files_under(path, language)?
            .into_iter()
            .partition(|it| Toolchain::of_source(it).is_some());
        if !skipped.is_empty() {
            note(language, skipped_note(path, &skipped, language));
        }
        if found.is_empty() {
            let folder = printable_path(path);
            return Err(Failure::bad_input(say!(language, judge::no_sources, folder)));
        }
        sources.extend(found);
    }
    Ok((sources.into_iter().map(ProgramSpec::Source).collect(), is_class))
}

fn skipped_note(folder: &Path, skipped: &[PathBuf], language: Language) -> String {
    const MAX_NAMED: usize = 40;
    let names = skipped.iter().map(|it| printable_path(it.strip_prefix(folder).unwrap_or(it)));
    let names = names.take(MAX_NAMED).chain((skipped.len() > MAX_NAMED).then(|| "…".into()));
    let (count, names) = (skipped.len(), Vec::from_iter(names).join(", "));
    say!(language, judge::skipped_in_class, folder = printable_path(folder), count, names)
}

/// Lists a folder's files in order of name, without hidden ones, and without following links to
/// folders.
pub fn files_under(folder: &Path, language: Language) -> Result<Vec<PathBuf>, Failure> {
    let entries = sorted_entries(folder)
        .map_err(|error| Failure::input(&error.into(), &printable_path(folder), language))?;
    let mut files = Vec::new();
    for entry in entries {
        if is_never_searched(&entry.file_name().to_string_lossy()) {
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
