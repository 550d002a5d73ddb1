//! The code that is taken out of a file which is not plain code, with the way back into the file.

use std::ops::Range;

use tiltile_i18n::plain_form;

use super::Edit;

#[derive(Default)]
pub struct Extract {
    pub text: String,
    /// Where each run starts in `text`, and its bytes in the file. It is a copy of them, or one
    /// character that stands for them.
    runs: Vec<(usize, Range<usize>)>,
    /// Where a space that only looks plain stood, or a character that cannot be seen.
    pub odd_spaces: Vec<usize>,
}

impl Extract {
    /// Adds a character that comes from the bytes `in_file`.
    pub fn push(&mut self, character: char, in_file: Range<usize>) {
        let (start, mut buffer) = (self.text.len(), [0; 4]);
        self.odd_spaces.extend(plain_form(character).map(|_| start));
        let text = plain_form(character).unwrap_or(character.encode_utf8(&mut buffer));
        self.text += text;
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some((from, run))
                if run.end == in_file.start
                    && run.len() == start - *from
                    && text.len() == in_file.len() =>
            {
                run.end = in_file.end;
            }
            _ => self.runs.push((start, in_file)),
        }
    }

    /// Returns where the character at `offset` starts in the file.
    pub fn file_offset(&self, offset: usize) -> usize {
        let begun = self.runs.partition_point(|&(start, _)| start <= offset);
        match self.runs[..begun].last() {
            Some((_, run)) if offset >= self.text.len() => run.end,
            Some((start, run)) => run.start + (offset - start),
            None => 0,
        }
    }

    /// Returns the edits to the file that make `edit`, whose text the file holds as `escaped_text`.
    pub fn in_file(&self, edit: &Edit, escaped_text: String) -> Vec<Edit> {
        let Range { start, end } = edit.range;
        let first = self.runs.partition_point(|&(from, _)| from <= start).saturating_sub(1);
        let mut edits = vec![Edit::insert(self.file_offset(start), escaped_text)];
        for (at, (from, run)) in self.runs.iter().enumerate().skip(first) {
            let to = self.runs.get(at + 1).map_or(self.text.len(), |&(next, _)| next);
            if start.max(*from) >= end.min(to) {
                break;
            }
            let last = if end < to { self.file_offset(end) } else { run.end };
            edits.push(Edit::new(self.file_offset(start.max(*from))..last, ""));
        }
        edits
    }
}
