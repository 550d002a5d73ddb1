//! The user's own tests, in the folder that `--tests` names.

use std::path::{Path, PathBuf};

use tiltile_i18n::{Language, decode, printable_path, say, some_of};
use tiltile_judge::NamedInput;
use tiltile_lang::source::has_word_like;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::check::Claim;
use tiltile_puzzles::puzzle::{Puzzle, Reader};
use tiltile_puzzles::text::{Cause, InputError};

use super::files::files_under;
use crate::cli::Failure;
use crate::cli::failure::note;
use crate::cli::input::Input;

/// Prefixes of the words that mark a file's name as an answer's.
const ANSWER_NAMES: [&str; 7] = ["out", "ans", "expect", "result", "출력", "정답", "답"];
/// Room for the longest path of a judged floor.
const MAX_ANSWER_BYTES: u64 = 4 << 20;

/// The puzzles of a folder's `.in` files or, if it has none, of its `.txt` files. A note names the
/// files that are left out.
pub fn read(folder: &Path, language: Language) -> Result<Vec<NamedInput>, Failure> {
    let files = files_under(folder, language)?;
    let has =
        |path: &PathBuf, wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let wanted = if files.iter().any(|path| has(path, "in")) { "in" } else { "txt" };

    let (mut tests, mut skipped) = (Vec::new(), Vec::new());
    for path in &files {
        let name = printable_path(path);
        // Reading a pipe could wait for ever.
        if !has(path, wanted) || !path.is_file() {
            skipped.push(name);
            continue;
        }
        match Reader::new(Input::open(Some(path), language)?.stream).collect::<Result<Vec<_>, _>>()
        {
            Ok(puzzles) if puzzles.is_empty() => skipped.push(name),
            Ok(puzzles) => tests.extend(numbered(&name, puzzles)),
            Err(error) if wanted == "txt" && is_no_input(path, &error, language)? => {
                skipped.push(name);
            }
            Err(error) => return Err(Failure::input(&error, &name, language)),
        }
    }
    if !skipped.is_empty() {
        let (count, names) = (skipped.len(), some_of(&skipped));
        note(language, say!(language, judge::skipped_files, count, wanted, names));
    }
    if tests.is_empty() {
        let message = say!(language, judge::no_tests, folder = printable_path(folder));
        return Err(Failure::bad_input(message));
    }
    Ok(tests)
}

fn numbered(name: &str, puzzles: Vec<Puzzle>) -> impl Iterator<Item = NamedInput> {
    puzzles.into_iter().zip(1..).map(move |(puzzle, number)| NamedInput {
        name: if number == 1 { name.to_owned() } else { format!("{name}#{number}") },
        input: puzzle.to_string(),
    })
}

/// Whether a file that cannot be read as puzzles is an answer or prose, and no mistyped input.
fn is_no_input(path: &Path, error: &InputError, language: Language) -> Result<bool, Failure> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if matches!(error.cause(), Cause::NoPuzzle) || has_word_like(&stem, &ANSWER_NAMES) {
        return Ok(true);
    }
    let text = decode(&Input::open(Some(path), language)?.read_up_to(MAX_ANSWER_BYTES, language)?);
    let is_answer = |&problem: &Problem| {
        Claim::read(problem, text.as_bytes())
            .is_ok_and(|claim| claim.extra.is_none() && (claim.path.is_empty() || claim.is_whole()))
    };
    Ok(Problem::ALL.iter().any(is_answer))
}
