//! A user's source file, kept as it was, and the edited copies of it that are built.

mod copy;
mod encoding;
mod files;
#[cfg(feature = "parsers")]
mod parse;
mod preprocessor;
mod scan;
mod tree;

use std::ops::Range;

pub use copy::{Edit, WorkingCopy};
pub use encoding::decode;
pub use files::{
    INPUT_FILE, NamedFile, OUTPUT_FILE, Role, Streams, absent_devices, has_word_like, named_files,
};
pub use scan::{Lexeme, Scan, Syntax, Token, begins_with};
pub use tree::{Grammar, Kind, Node, Slot, Tree};

/// The text of a file, with its own line ends. Every offset and line refers to this.
pub struct Source {
    /// The file's name, without its folders.
    pub name: String,
    pub text: String,
    bytes: Vec<u8>,
    line_starts: Vec<usize>,
}

/// Something that works here, but that the online judge would refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Habit {
    ClassNotMain(String),
    Package(String),
    FixedInput(String),
    FixedOutput(String),
}

impl Source {
    pub fn new(name: String, bytes: &[u8]) -> Self {
        let text = decode(bytes);
        Self { name, line_starts: line_starts(&text), text, bytes: bytes.into() }
    }

    /// The file with `edits`, which are in order and apart, in its own encoding.
    pub fn edited_bytes(&self, edits: &[Edit]) -> Vec<u8> {
        encoding::splice(&self.bytes, &self.text, edits)
    }

    /// The mark that opens a file in UTF-8, if it has one. It is no part of `text`.
    pub fn byte_order_mark(&self) -> &'static str {
        if self.bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" }
    }

    /// How the line that holds `offset` ends, or else the line before it.
    pub fn line_end_at(&self, offset: usize) -> &'static str {
        let line = self.line_at(offset);
        let ended = &self.text[..self.line_start((line + 1).min(self.line_starts.len()))];
        ["\r\n", "\r"].into_iter().find(|end| ended.ends_with(end)).unwrap_or("\n")
    }

    /// The number, from 1, of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The offset of the line of that number, or of the text's end if there is none.
    pub fn line_start(&self, number: usize) -> usize {
        let start = number.checked_sub(1).and_then(|index| self.line_starts.get(index));
        start.copied().unwrap_or(self.text.len())
    }

    /// The line of that number, without its end.
    pub fn line(&self, number: usize) -> &str {
        self.text[self.line_start(number)..].split(['\r', '\n']).next().unwrap_or_default()
    }

    /// The line of that number, without the white space round it.
    pub fn stretch(&self, number: usize) -> Range<usize> {
        let (line, start) = (self.line(number), self.line_start(number));
        let first = start + line.len() - line.trim_start().len();
        first..first + line.trim().len()
    }

    /// The edits that end every line with a line feed alone.
    pub fn plain_line_ends(&self) -> impl Iterator<Item = Edit> {
        self.text.match_indices('\r').map(|(at, _)| {
            let is_pair = self.text[at + 1..].starts_with('\n');
            Edit::new(at..at + 1, if is_pair { "" } else { "\n" })
        })
    }
}

fn line_starts(text: &str) -> Vec<usize> {
    let ends = text.match_indices(['\r', '\n']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect()
}
