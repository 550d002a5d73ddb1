//! The wording of errors in the input.

use tiltile_i18n::{Language, Localize, byte_size, error_of_kind, grouped, printable, say};
use unicode_width::UnicodeWidthStr;

use crate::puzzle::Skipped;
use crate::text::{Cause, InputError, Place};

impl Localize for InputError {
    fn localize(&self, language: Language) -> String {
        let cause = self.cause().localize(language);
        let Some(Place { line, column, .. }) = self.place() else { return cause };
        match self.puzzle() {
            1 => say!(language, input::at, line, column, cause),
            puzzle => say!(language, input::at_in_puzzle, puzzle, line, column, cause),
        }
    }
}

impl Localize for Cause {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::Unreadable { kind, ref message } => error_of_kind(kind, language)
                .unwrap_or_else(|| say!(language, input::unreadable, message = printable(message))),
            Self::NotText => say!(language, input::not_text),
            Self::LineTooLong => say!(language, input::line_too_long),
            Self::NoPuzzle => say!(language, input::no_puzzle),
            Self::MoreThanOnePuzzle => say!(language, input::more_than_one),
            Self::ExpectedBoard => say!(language, input::expected_board),
            Self::ExpectedFloor => say!(language, input::expected_floor),
            Self::BadSize => say!(language, input::bad_size),
            Self::BoardTooLarge { limit } => say!(language, input::board_too_large, limit),
            Self::FloorTooLarge { limit } => {
                say!(language, input::floor_too_large, limit = grouped(limit))
            }
            Self::BoardOverMemory { needed, limit } => {
                let (needed, limit) = (byte_size(needed), byte_size(limit));
                say!(language, input::board_over_memory, needed, limit)
            }
            Self::FloorOverMemory { needed, limit } => {
                let (needed, limit) = (byte_size(needed), byte_size(limit));
                say!(language, input::floor_over_memory, needed, limit)
            }
            Self::TextInsidePuzzle => say!(language, input::text_inside),
            Self::UnknownCharacter { found: found @ ('#' | '*' | 'X' | 'G' | 'g') } => {
                say!(language, input::mixed_letters, found)
            }
            Self::UnknownCharacter { found } => {
                say!(language, input::unknown_character, found = quoted(found))
            }
            Self::RaggedRow { expected, found } => {
                say!(language, input::ragged_row, expected, found)
            }
            Self::WrongWidth { expected, found } => {
                say!(language, input::wrong_width, expected, found)
            }
            Self::SwappedSize { rows, columns } => {
                say!(language, input::swapped_size, rows, columns)
            }
            Self::TooFewRows { expected, found } => {
                say!(language, input::too_few_rows, expected, found)
            }
            Self::TooManyRows { expected } => say!(language, input::too_many_rows, expected),
            Self::UnsizedBoardNotAlone => say!(language, input::unsized_not_alone),
            Self::NoRed => say!(language, input::no_red),
            Self::NoBlue => say!(language, input::no_blue),
            Self::NoHole => say!(language, input::no_hole),
            Self::ExtraPiece { piece } => say!(language, input::extra_piece, piece),
            Self::BadPips => say!(language, input::bad_pips),
            Self::HalfATile => say!(language, input::half_a_tile),
            Self::TooFewTiles { expected, found } => {
                let (expected, found) = (grouped(expected), grouped(found));
                say!(language, input::too_few_tiles, expected, found)
            }
            Self::TooManyTiles { expected } => {
                say!(language, input::too_many_tiles, expected = grouped(expected))
            }
            Self::StrayNumbers => say!(language, input::stray_numbers),
            Self::WrongCount { expected, found } => {
                say!(language, input::wrong_count, expected, found)
            }
            Self::WordOrRow => say!(language, input::word_or_row),
        }
    }
}

/// Returns a character in quotes, with its code point unless it is visible ASCII.
pub(super) fn quoted(character: char) -> String {
    match character.is_ascii_graphic() {
        true => format!("'{character}'"),
        false => format!("'{}' (U+{:04X})", printable(&character.to_string()), character as u32),
    }
}

impl Localize for Skipped {
    fn localize(&self, language: Language) -> String {
        const SHOWN: usize = 30;
        let start = self.first.text.trim();
        let mut text = printable(&start.chars().take(SHOWN).collect::<String>());
        if start.chars().count() > SHOWN {
            text.push('…');
        }
        match (self.first.number, self.last.number) {
            (line, last) if line == last => say!(language, input::skipped_line, line, text),
            (first, last) => say!(language, input::skipped_lines, first, last, text),
        }
    }
}

impl Place {
    /// The line with its number, and under it a line that marks the place.
    #[doc(hidden)]
    pub fn marked(&self) -> String {
        let characters = || self.excerpt.chars();
        let offset = self.column - self.excerpt_column;
        let before = printable(&characters().take(offset).collect::<String>()).width();
        let marked =
            printable(&characters().skip(offset).take(self.length).collect::<String>()).width();
        let number = self.line.to_string();
        let cut = if self.excerpt_column > 1 { "..." } else { "" };
        format!(
            " {number} | {cut}{}\n {} | {}{}",
            printable(&self.excerpt).trim_end(),
            " ".repeat(number.len()),
            " ".repeat(cut.len() + before),
            "^".repeat(marked.max(1)),
        )
    }
}
