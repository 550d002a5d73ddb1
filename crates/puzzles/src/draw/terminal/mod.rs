//! Pictures made of ASCII characters, which are one column wide in every console, and ANSI colours.
//! Each stays complete when its colours are stripped.

pub mod board;
pub mod floor;
pub mod levels;
pub mod sections;

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Dim,
    Bold,
    Red,
    Green,
    Blue,
    Shortest,
    Rival,
    Fault,
}

impl Ink {
    pub fn paint(self, text: &str) -> String {
        let code = match self {
            Self::Plain => return text.to_owned(),
            Self::Dim => "2",
            Self::Bold => "1",
            Self::Red => "1;31",
            Self::Green => "1;32",
            Self::Blue => "1;94",
            Self::Shortest => "1;36",
            Self::Rival => "1;33",
            Self::Fault => "1;35",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}

/// Rows of characters that grow as they are written on.
#[derive(Default)]
struct Canvas(Vec<Vec<(char, Ink)>>);

impl Canvas {
    fn write(&mut self, row: usize, column: usize, text: &str, ink: Ink) {
        if self.0.len() <= row {
            self.0.resize(row + 1, Vec::new());
        }
        let line = &mut self.0[row];
        line.resize(line.len().max(column + text.len()), (' ', Ink::Plain));
        for (place, character) in line[column..].iter_mut().zip(text.chars()) {
            *place = (character, ink);
        }
    }

    fn into_text(self) -> String {
        let mut text = String::new();
        for line in self.0 {
            let end = line
                .iter()
                .rposition(|&(character, _)| character != ' ')
                .map_or(0, |last| last + 1);
            for run in line[..end].chunk_by(|a, b| a.1 == b.1) {
                text += &run[0]
                    .1
                    .paint(&run.iter().map(|&(character, _)| character).collect::<String>());
            }
            text.push('\n');
        }
        text
    }
}

/// At most `max_length` of `0..length`, with `focus` as near the middle as the ends allow.
fn window(length: usize, max_length: usize, focus: usize) -> Range<usize> {
    let start = focus.saturating_sub(max_length / 2).min(length.saturating_sub(max_length));
    start..length.min(start + max_length)
}

/// Breaks `text` between words into lines of `width` columns. Later lines are indented under `lead`.
pub fn wrapped(lead: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(lead.width());
    let options = textwrap::Options::new(width)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}
