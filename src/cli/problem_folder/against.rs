//! The options that compare a program with accepted ones, and the page or sample that they need.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches};
use tiltile_folder::statement_text;
use tiltile_format::Statement;
use tiltile_i18n::{Language, printable_path, say};

use crate::cli::failure::note;
use crate::cli::input::Input;
use crate::cli::{Failure, args};

/// With any of these, inputs can be had without a pasted sample.
const SOURCES_OF_INPUTS: [&str; 4] = ["problem", "tests", "format", "generator"];

pub fn options(language: Language) -> [Arg; 2] {
    [
        args::file_option("against", "SOURCE", say!(language, against::against_help))
            .action(ArgAction::Append),
        args::file_option("statement", "FILE", say!(language, against::statement_help))
            .requires("against"),
    ]
}

/// Reads `--statement`. If there is no sample anywhere, it asks for one on standard input.
pub fn statement(matches: &ArgMatches, language: Language) -> Result<Option<Statement>, Failure> {
    let has = |name: &&str| args::is_given(matches, name);
    let path = args::given::<PathBuf>(matches, "statement");
    let stated =
        path.map(|path| read(Some(path), language)).transpose()?.map(|page| Statement::read(&page));
    let has_samples = stated.as_ref().is_some_and(|it| !it.samples.is_empty());
    if has_samples || !has(&"against") || SOURCES_OF_INPUTS.iter().any(has) {
        return Ok(stated);
    }
    // Better to hear of a mistyped name now than after pasting.
    for path in matches.get_many::<PathBuf>("against").into_iter().flatten() {
        Input::open(Some(path), language)?;
    }
    let request = match path {
        Some(path) => say!(language, against::paste_missing_sample, file = printable_path(path)),
        None => say!(language, against::paste_sample),
    };
    note(language, request);
    let pasted = Statement::pasted(&read(None, language)?);
    Ok(Some(match stated {
        Some(mut statement) => {
            statement.samples = pasted.samples;
            statement
        }
        None => pasted,
    }))
}

fn read(path: Option<&Path>, language: Language) -> Result<String, Failure> {
    let mut input = Input::open(path, language)?;
    statement_text(&input.read_whole(Statement::MAX_BYTES, language)?)
        .ok_or_else(|| Failure::bad_file(&input.name, say!(language, against::not_text)))
}
