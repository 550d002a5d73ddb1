//! A patch as the user sees it: text edits and a diff.

use std::ops::Range;

use similar::TextDiff;

use super::node_edit::Formatting;
use super::{Code, Mutation, NodeEdit};
use crate::source::{Edit, Source, WorkingCopy};

#[derive(Clone, Debug)]
pub struct Patch {
    /// Sorted and not overlapping, with the source's own line ends.
    pub edits: Vec<Edit>,
}

/// The span of the source that an edit changes.
#[derive(Clone, Debug)]
pub struct ChangedSpan {
    pub place: Range<usize>,
    /// Whether a statement is added beside it.
    pub adds: bool,
}

impl ChangedSpan {
    /// Returns the spans of a mutation. A moved statement is shown at its old place first.
    pub fn of(mutation: &Mutation) -> Vec<Self> {
        let span = |node_edit: &NodeEdit| Self { place: node_edit.focus(), adds: node_edit.adds() };
        let mut spans = Vec::from_iter(mutation.node_edits.iter().map(span));
        spans.sort_by_key(|span| span.adds);
        // What is added beside the replacement of slow code only serves it, and is not where the fault is.
        if mutation.reason.is_about_speed() && !spans[0].adds {
            spans.retain(|span| !span.adds);
        }
        spans
    }
}

impl Patch {
    pub fn new(code: Code, source: &Source, node_edits: &[&NodeEdit]) -> Self {
        let mut edits = code.edits(node_edits, Formatting::Tidy);
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut end = 0;
        for edit in &mut edits {
            // Clip overlaps: a removed line takes the line break before it, which another edit may
            // touch.
            edit.range = edit.range.start.max(end)..edit.range.end.max(end);
            end = edit.range.end;
            edit.text =
                edit.text.replace("\r\n", "\n").replace('\n', source.line_end_at(edit.range.start));
        }
        Self { edits }
    }

    /// Returns the unified diff of the file.
    pub fn diff(&self, source: &Source) -> String {
        let marked = |edits| format!("{}{}", source.byte_order_mark(), source.file_text(edits));
        Self::unified(source, [&marked(&[]), &marked(&self.edits)], 3)
    }

    /// Returns the diff of the code, with one unchanged line round each change.
    pub fn short_diff(&self, source: &Source) -> String {
        let patched = WorkingCopy::new(source, self.edits.iter().cloned()).text;
        Self::unified(source, [&source.text, &patched], 1)
    }

    fn unified(source: &Source, [old, new]: [&str; 2], context: usize) -> String {
        let [before, after] =
            ["a", "b"].map(|side| format!("{side}/{}", source.name.replace(char::is_control, "?")));
        // End a name that has spaces with a tab, as `patch` expects.
        let end = if source.name.contains(' ') { "\t" } else { "" };
        TextDiff::from_lines(old, new)
            .unified_diff()
            .context_radius(context)
            .header(&(before + end), &(after + end))
            .to_string()
    }
}
