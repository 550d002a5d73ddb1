//! A user's source file, kept as it was, and the edited copies of it that are built.

mod conditionals;
mod copy;
mod encoding;
mod extract;
mod files;
mod grammar;
mod imports;
mod notebook;
mod parse;
mod syntax;
#[cfg(test)]
mod tests;
mod token;
mod tree;

use std::ops::Range;

pub use copy::{Edit, WorkingCopy};
use extract::Extract;
pub use files::{
    INPUT_FILE, NamedFile, OUTPUT_FILE, Role, Streams, absent_devices, has_word_like, named_files,
};
pub use grammar::Grammar;
pub use notebook::{CellLine, NotebookError};
pub use syntax::{Syntax, SyntaxNode, outermost_in};
use tiltile_i18n::{decode, plain_form};
pub use token::{Lexeme, Token, begins_with, has_any, words_in};
pub use tree::{Kind, Node, Slot, Tree};

/// The code in a file, with its own line ends and with plain spaces. Every offset and line refers to this.
pub struct Source {
    /// The file's name, without its folders.
    pub name: String,
    pub text: String,
    bytes: Vec<u8>,
    line_starts: Vec<usize>,
    /// `None` if the code is the file as it stands.
    extract: Option<Extract>,
    /// Where each line of a notebook starts.
    cell_lines: Vec<(usize, CellLine)>,
}

/// Something that works here, but that the online judge would refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PortabilityWarning {
    ClassNotMain(String),
    Package(String),
    FixedInput(String),
    FixedOutput(String),
    /// The names, headers and forms that only Visual Studio has.
    VisualStudio(Vec<String>),
    OddSpaces {
        line: usize,
    },
    SeveralFiles(Vec<String>),
    Notebook,
    CaseCount,
}

impl Source {
    pub fn new(name: String, bytes: &[u8]) -> Self {
        let text = decode(bytes);
        if text.is_ascii() || text.chars().all(|character| plain_form(character).is_none()) {
            let (line_starts, bytes) = (line_starts(&text), bytes.into());
            return Self { name, text, bytes, line_starts, extract: None, cell_lines: Vec::new() };
        }
        let mut code = Extract::default();
        for (at, character) in text.char_indices() {
            code.push(character, at..at + character.len_utf8());
        }
        Self::extracted(name, bytes, code, Vec::new())
    }

    pub fn of_notebook(name: String, bytes: &[u8]) -> Result<Self, NotebookError> {
        let (code, cell_lines) = notebook::read(&decode(bytes))?;
        Ok(Self::extracted(name, bytes, code, cell_lines))
    }

    fn extracted(
        name: String,
        bytes: &[u8],
        code: Extract,
        cell_lines: Vec<(usize, CellLine)>,
    ) -> Self {
        let (text, line_starts) = (code.text.clone(), line_starts(&code.text));
        Self { name, text, bytes: bytes.into(), line_starts, extract: Some(code), cell_lines }
    }

    /// Returns the file as it stands, with the `edits` to its code if there are any.
    pub fn file_text(&self, edits: &[Edit]) -> String {
        decode(&self.edited_bytes(edits))
    }

    /// Returns the number of the file's line that holds that line of the code.
    pub fn file_line(&self, number: usize) -> usize {
        let Some(code) = self.extract.as_ref().filter(|_| !self.cell_lines.is_empty()) else {
            return number;
        };
        let offset = code.file_offset(self.line_start(number));
        line_starts(&decode(&self.bytes)).partition_point(|&start| start <= offset)
    }

    /// Returns where a notebook shows that line of the code.
    pub fn in_cell(&self, number: usize) -> Option<CellLine> {
        let begun = self.cell_lines.partition_point(|it| it.0 <= self.line_start(number));
        self.cell_lines[..begun].last().map(|it| it.1)
    }

    /// Returns where the file has a space that only looks plain, or a character that cannot be
    /// seen.
    pub fn odd_spaces(&self) -> &[usize] {
        self.extract.as_ref().map_or(&[], |code| &code.odd_spaces)
    }

    /// Returns the file with `edits`, which are in order and apart, in its own encoding.
    pub fn edited_bytes(&self, edits: &[Edit]) -> Vec<u8> {
        let Some(code) = &self.extract else {
            return encoding::splice(&self.bytes, edits);
        };
        let in_file = |edit: &Edit| match self.cell_lines.is_empty() {
            true => code.in_file(edit, edit.text.clone()),
            false => code.in_file(edit, notebook::escaped_text(&edit.text)),
        };
        encoding::splice(&self.bytes, &Vec::from_iter(edits.iter().flat_map(in_file)))
    }

    /// Returns the mark that opens a file in UTF-8, if it has one. It is no part of `text`.
    pub fn byte_order_mark(&self) -> &'static str {
        if self.bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" }
    }

    /// Returns how the line that holds `offset` ends, or else the line before it.
    pub fn line_end_at(&self, offset: usize) -> &'static str {
        let line = self.line_at(offset);
        let ended = &self.text[..self.line_start((line + 1).min(self.line_starts.len()))];
        ["\r\n", "\r"].into_iter().find(|end| ended.ends_with(end)).unwrap_or("\n")
    }

    /// Returns the number, from 1, of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Returns the offset of the line of that number, or of the text's end if there is none.
    pub fn line_start(&self, number: usize) -> usize {
        let start = number.checked_sub(1).and_then(|index| self.line_starts.get(index));
        start.copied().unwrap_or(self.text.len())
    }

    /// Returns the line of that number, without its end.
    pub fn line(&self, number: usize) -> &str {
        self.text[self.line_start(number)..].split(['\r', '\n']).next().unwrap_or_default()
    }

    /// Returns the line of that number, without the white space round it.
    pub fn trimmed_line_range(&self, number: usize) -> Range<usize> {
        let (line, start) = (self.line(number), self.line_start(number));
        let first = start + line.len() - line.trim_start().len();
        first..first + line.trim().len()
    }

    /// Returns the edits that end every line with a line feed alone.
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
