//! A user's source file, kept as it was, and the edited copies of it that are built.

mod copy;
mod files;
mod preprocessor;
mod scan;

use encoding_rs::{EUC_KR, Encoding};

pub use copy::{Edit, WorkingCopy};
pub use files::{
    INPUT_FILE, NamedFile, OUTPUT_FILE, Role, Streams, absent_devices, has_word_like, named_files,
};
pub use scan::{Lexeme, Scan, Syntax, Token, begins_with};

/// The text of a file, with its own line ends. Every offset and line refers to this.
pub struct Source {
    /// The file's name, without its folders.
    pub name: String,
    pub text: String,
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
        Self { name, line_starts: line_starts(&text), text }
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

/// Reads what a byte-order mark announces, else UTF-8, else CP949.
pub fn decode(bytes: &[u8]) -> String {
    // A stream that was cut short may end inside a character.
    let is_utf8 = str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
    if is_utf8 && Encoding::for_bom(bytes).is_none() {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    match EUC_KR.decode(bytes) {
        (_, encoding, true) if encoding == EUC_KR => String::from_utf8_lossy(bytes).into_owned(),
        (text, ..) => text.into_owned(),
    }
}
