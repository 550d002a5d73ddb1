//! What the page needs to run the programs, or to send their author to the command line.

use serde::Serialize;
use tiltile_folder::PastedFile;
use tiltile_format::Statement;
use tiltile_lang::toolchain::Submission;
use tiltile_puzzles::problem::Problem;

use super::against::PastedProblem;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opening {
    /// A text shows its language better than a menu that was left alone.
    language: &'static str,
    accepted_language: Option<&'static str>,
    command: String,
    /// The files that the command names.
    files: Vec<NamedText>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedText {
    name: String,
    text: String,
}

impl Opening {
    pub fn new(
        submission: &Submission,
        pasted: Option<&PastedProblem>,
        puzzle: Option<Problem>,
    ) -> Self {
        let (name, toolchain) = (&submission.source.name, submission.toolchain);
        // No way of quoting suits every shell, so a name that needs it is replaced.
        let is_plain = |character: char| character.is_alphanumeric() || "._-".contains(character);
        let is_free = pasted.is_none_or(|it| !it.accepted.name.eq_ignore_ascii_case(name));
        let is_safe = name.chars().all(is_plain) && !name.starts_with('-') && is_free;
        let name = if is_safe { name.clone() } else { toolchain.usual_name() };
        let puzzle = puzzle.filter(|_| pasted.is_none()).map(|problem| format!(" -p {problem}"));
        let mut command = format!("tiltile judge{} {name}", puzzle.unwrap_or_default());
        let mut files = vec![NamedText { name, text: submission.source.file_text(&[]) }];
        for (option, PastedFile { name, text }) in pasted.iter().flat_map(|it| options(it)) {
            command += &format!(" {option} {name}");
            files.push(NamedText { name: name.clone(), text: text.clone() });
        }
        Self {
            language: toolchain.id,
            accepted_language: pasted.map(|it| it.toolchain.id),
            command,
            files,
        }
    }
}

fn options(pasted: &PastedProblem) -> impl Iterator<Item = (&'static str, &PastedFile)> {
    // The command line reads a sample that stands alone only from standard input, and asks for it.
    let PastedProblem { accepted, statement, format, .. } = pasted;
    let is_page = Statement::pasted(&statement.text).has_prose()
        || !Statement::read(&statement.text).samples.is_empty();
    let statement = is_page.then_some(("--statement", statement));
    [("--against", accepted)]
        .into_iter()
        .chain(statement)
        .chain(format.iter().map(|it| ("--format", it)))
}
