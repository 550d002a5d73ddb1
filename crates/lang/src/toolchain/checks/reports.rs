//! Reads the warnings of GCC and Clang, and the reports of their sanitizers.

use super::functions::functions;
use super::{Defect, DefectKind, Witness};
use crate::source::WorkingCopy;
use crate::toolchain::{Submission, places};

/// Returns the defects that the compiler has warned of. With `has_sanitizers`, a `return` that is
/// only perhaps missing is left for a run to show.
pub fn in_compiler_messages(
    messages: &str,
    submission: &Submission,
    has_sanitizers: bool,
) -> Vec<Defect> {
    let checks = submission.toolchain.checks.as_ref();
    let runs_will_tell = has_sanitizers && checks.is_some_and(|checks| checks.watches_returns);
    let mut found = DefectList::new(submission);
    for line in messages.lines().filter(|line| line.contains(": warning: ")) {
        let is_possible = ["control reaches end", "in all control paths"];
        let is_certain = !is_possible.iter().any(|phrase| line.contains(phrase));
        let kind = match line.rsplit_once("[-W").map(|(_, flag)| flag.trim_end_matches([']', '=']))
        {
            Some("return-type") if is_certain || !runs_will_tell => DefectKind::MissingReturn,
            Some("uninitialized") => DefectKind::UnsetVariable,
            Some("array-bounds") => DefectKind::OutOfBounds,
            _ => continue,
        };
        // In C this flag also covers `main()` and `return;` in a function of any type.
        let is_about_the_end = line.contains("non-void")
            && !line.contains("no value")
            && !line.contains("should return");
        let is_meant = kind != DefectKind::MissingReturn || is_about_the_end;
        if let Some(offset) = found.place_in(line).filter(|_| is_meant) {
            let variable = line.split(['\'', '‘', '’']).nth(1);
            let name = variable.filter(|_| kind == DefectKind::UnsetVariable);
            found.add(kind, Some(offset), name, Witness::Compiler);
        }
    }
    found.defects
}

/// Returns the defects in a checked run's standard error, in the order in which they happened.
pub fn in_sanitizer_reports(errors: &str, submission: &Submission) -> Vec<Defect> {
    let mut found = DefectList::new(submission);
    let lines: Vec<_> = errors.lines().collect();
    for (at, line) in lines.iter().enumerate() {
        let Some((kind, witness)) = heading(line) else { continue };
        let is_frame = |line: &&&str| line.trim_start().starts_with('#');
        let stack = lines[at + 1..].iter().take(MAX_STACK_LINES).skip_while(|line| !is_frame(line));
        let offset = match line.contains(": runtime error: ") {
            true => found.place_in(line),
            false => stack.take_while(is_frame).find_map(|frame| found.place_in(frame)),
        };
        // A sanitizer that cannot start dies of a bad address too, though not in the user's code.
        if offset.is_some() || kind != DefectKind::BadAddress {
            found.add(kind, offset, None, witness);
        }
    }
    found.defects
}

/// The lines after a report's heading that hold the top of its stack.
const MAX_STACK_LINES: usize = 40;

fn heading(line: &str) -> Option<(DefectKind, Witness)> {
    if let Some((_, said)) = line.split_once(": runtime error: ") {
        return match said {
            _ if said.contains("out of bounds") => Some((DefectKind::OutOfBounds, Witness::Run)),
            _ if said.contains("without returning a value") => {
                Some((DefectKind::MissingReturn, Witness::Run))
            }
            _ => None,
        };
    }
    // The library's own test of an index, or of an empty container.
    if line.contains("/c++/") && line.contains("Assertion '") {
        return Some((DefectKind::OutOfBounds, Witness::Assertion));
    }
    match line.split_once("ERROR: AddressSanitizer: ")?.1.split([' ', ':']).next()? {
        "SEGV" | "BUS" => Some((DefectKind::BadAddress, Witness::Crash)),
        error if error.contains("-buffer-") => Some((DefectKind::OutOfBounds, Witness::Run)),
        error if error.contains("-use-after-") => Some((DefectKind::FreedMemory, Witness::Run)),
        _ => None,
    }
}

/// Turns places in the copy into lines of the original, and keeps one defect for each.
struct DefectList<'a> {
    submission: &'a Submission,
    copy: WorkingCopy,
    defects: Vec<Defect>,
}

impl<'a> DefectList<'a> {
    /// More than this would only bury the first.
    const MAX_DEFECTS: usize = 16;

    fn new(submission: &'a Submission) -> Self {
        Self { submission, copy: submission.copy(&[]), defects: Vec::new() }
    }

    /// Returns the original offset of the `main.cpp:LINE:COLUMN` in a message, whose column may be
    /// absent.
    fn place_in(&self, message: &str) -> Option<usize> {
        let place = places(message, &self.submission.file_name).next();
        let place = place.filter(|_| self.defects.len() < Self::MAX_DEFECTS)?;
        self.copy.locate(place.line, place.column.unwrap_or(1))
    }

    fn add(
        &mut self,
        kind: DefectKind,
        offset: Option<usize>,
        name: Option<&str>,
        witness: Witness,
    ) {
        let (mut offset, mut name) = (offset, name.map(str::to_owned));
        if let (DefectKind::MissingReturn, Some(inside)) = (kind, offset) {
            let functions = functions(&self.submission.syntax());
            if let Some(function) = functions.iter().find(|it| it.range.contains(&inside)) {
                (offset, name) = (Some(function.range.start), Some(function.name.into()));
            }
        }
        let line = offset.map(|offset| self.submission.source.line_at(offset));
        let is_same = |known: &&mut Defect| known.line == line && known.kind.is_like(kind);
        match self.defects.iter_mut().find(is_same) {
            Some(known) if witness != Witness::Run => known.witness = witness,
            Some(_) => {}
            None => self.defects.push(Defect { kind, line, name, witness }),
        }
    }
}
