//! An edited copy of a source, with a map from its offsets back to the original's.

use std::ops::Range;

use super::{Source, line_starts};

/// Some bytes of the original text, and what takes their place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::new(offset..offset, text)
    }
}

pub struct WorkingCopy {
    pub text: String,
    /// Each edit's bytes in the copy and in the original, in order.
    changes: Vec<(Range<usize>, Range<usize>)>,
}

impl WorkingCopy {
    /// Applies `edits`. Of two that overlap, the one that starts first is made.
    pub fn new(source: &Source, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self::of_text(&source.text, edits)
    }

    pub(super) fn of_text(original: &str, edits: impl IntoIterator<Item = Edit>) -> Self {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let (mut text, mut changes, mut copied) = (String::new(), Vec::new(), 0);
        for edit in edits {
            if edit.range.start < copied {
                continue;
            }
            text += &original[copied..edit.range.start];
            copied = edit.range.end;
            changes.push((text.len()..text.len() + edit.text.len(), edit.range));
            text += &edit.text;
        }
        text += &original[copied..];
        Self { text, changes }
    }

    /// Returns where a byte of the copy came from. All that an edit wrote maps to the edit's start.
    pub fn original_offset(&self, offset: usize) -> usize {
        let begun = self.changes.partition_point(|(written, _)| written.start <= offset);
        match self.changes[..begun].last() {
            None => offset,
            Some((written, replaced)) if offset < written.end => replaced.start,
            Some((written, replaced)) => replaced.end + (offset - written.end),
        }
    }

    /// Returns the original offset of a place as compilers give it: a line, and a byte of it, from
    /// 1.
    pub fn locate(&self, line: usize, column: usize) -> Option<usize> {
        let start = *line_starts(&self.text).get(line.checked_sub(1)?)?;
        let length = self.text[start..].find('\n').unwrap_or(self.text.len() - start);
        Some(self.original_offset(start + column.saturating_sub(1).min(length)))
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn every_byte_that_no_edit_wrote_maps_back_to_itself() {
        let source = Source::new(String::new(), b"abcdefghijklmnopqrstuvwxyz");
        let mut random = Rng::with_seed(1);
        for _ in 0..500 {
            let edits = (0..random.usize(..6)).map(|_| {
                let start = random.usize(..27);
                let end = (start + random.usize(..4)).min(26);
                Edit::new(start..end, "_".repeat(random.usize(..4)))
            });
            let copy = WorkingCopy::new(&source, edits.collect::<Vec<_>>());
            let origins: Vec<_> = (0..copy.text.len()).map(|at| copy.original_offset(at)).collect();
            assert!(origins.is_sorted(), "{}", copy.text);
            for (character, origin) in copy.text.bytes().zip(origins) {
                assert!(character == b'_' || source.text.as_bytes()[origin] == character);
            }
        }
    }

    #[test]
    fn lines_map_back_past_added_lines_and_any_line_end() {
        let source = Source::new(String::new(), b"one\r\ntwo\rthree\nfour");
        let added = Edit::new(5..5, "new\nlines\n");
        let copy = WorkingCopy::new(&source, source.plain_line_ends().chain([added]));
        assert_eq!(copy.text, "one\nnew\nlines\ntwo\nthree\nfour");
        let original = |line| Some(source.line(source.line_at(copy.locate(line, 99)?)));
        let lines: Vec<_> = (0..9).filter_map(original).collect();
        assert_eq!(lines, ["one", "two", "two", "two", "three", "four"]);
    }
}
