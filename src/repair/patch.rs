//! Changes as the user sees them: a diff, and a mended file.

use std::ops::Range;

use similar::TextDiff;

use super::step::Finish;
use super::{Code, Step};
use crate::source::{Edit, Source, WorkingCopy};

#[derive(Clone, Debug)]
pub struct Patch {
    /// In order and apart, with the source's own line ends.
    pub edits: Vec<Edit>,
}

/// What a step is about.
#[derive(Clone, Debug)]
pub struct Spot {
    pub place: Range<usize>,
    /// Whether a statement is added beside it.
    pub adds: bool,
}

impl Spot {
    /// A statement that moves is shown where it stands, before where it should.
    pub fn of(steps: &[&Step]) -> Vec<Self> {
        let mut spots: Vec<_> =
            steps.iter().map(|step| Self { place: step.focus(), adds: step.adds() }).collect();
        spots.sort_by_key(|spot| spot.adds);
        spots
    }
}

impl Patch {
    pub fn new(code: Code, source: &Source, steps: &[&Step]) -> Self {
        let mut edits = code.edits(steps, Finish::Tidy);
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut end = 0;
        for edit in &mut edits {
            // A line that goes takes the break before it, which another edit may have reached.
            edit.range = edit.range.start.max(end)..edit.range.end.max(end);
            end = edit.range.end;
            edit.text =
                edit.text.replace("\r\n", "\n").replace('\n', source.line_end_at(edit.range.start));
        }
        Self { edits }
    }

    /// Of the file, in the unified form.
    pub fn diff(&self, source: &Source) -> String {
        let marked = |edits| format!("{}{}", source.byte_order_mark(), source.file_text(edits));
        Self::unified(source, [&marked(&[]), &marked(&self.edits)], 3)
    }

    /// Of the code, with one unchanged line round each change.
    pub fn short_diff(&self, source: &Source) -> String {
        let mended = WorkingCopy::new(source, self.edits.iter().cloned()).text;
        Self::unified(source, [&source.text, &mended], 1)
    }

    fn unified(source: &Source, [old, new]: [&str; 2], context: usize) -> String {
        let [before, after] =
            ["a", "b"].map(|side| format!("{side}/{}", source.name.replace(char::is_control, "?")));
        // A tab ends a name that has spaces in it.
        let end = if source.name.contains(' ') { "\t" } else { "" };
        TextDiff::from_lines(old, new)
            .unified_diff()
            .context_radius(context)
            .header(&(before + end), &(after + end))
            .to_string()
    }
}
