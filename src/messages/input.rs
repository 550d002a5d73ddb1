//! The wording of errors in the input.

use std::io::ErrorKind;

use unicode_width::UnicodeWidthStr;

use super::{Language, Localize, byte_size, grouped, printable, say};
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
            Self::Unreadable { kind, ref message } => of_kind(kind, language)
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
                say!(
                    language,
                    input::floor_over_memory,
                    needed = byte_size(needed),
                    limit = byte_size(limit)
                )
            }
            Self::TextInsidePuzzle => say!(language, input::text_inside),
            Self::UnknownCharacter { found: found @ ('#' | '*' | 'X' | 'G' | 'g') } => {
                say!(language, input::mixed_letters, found)
            }
            Self::UnknownCharacter { found } if found.is_ascii_graphic() => {
                say!(language, input::unknown_character, found = format!("'{found}'"))
            }
            Self::UnknownCharacter { found } => {
                let found = format!("'{}' (U+{:04X})", printable(&found.to_string()), found as u32);
                say!(language, input::unknown_character, found)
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
                say!(
                    language,
                    input::too_few_tiles,
                    expected = grouped(expected),
                    found = grouped(found)
                )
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

/// The system's own words are in English, so the common ones come from the catalogue.
pub fn system_error(error: &std::io::Error, language: Language) -> String {
    if let Some(protected) = error.get_ref().and_then(|inner| inner.downcast_ref::<Protected>()) {
        return protected.localize(language);
    }
    of_kind(error.kind(), language).unwrap_or_else(|| printable(&error.to_string()))
}

/// Why a file is not replaced, though the system would allow it. It travels inside an I/O error.
#[derive(Clone, Copy, Debug)]
pub enum Protected {
    Input,
    ReadOnly,
    /// There is no record that tiltile wrote it.
    Foreign,
    /// It has changed since tiltile wrote it.
    Edited,
    /// tiltile wrote it for another program, puzzle or command.
    OtherWork,
}

impl Localize for Protected {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Input => say!(language, input::is_an_input),
            Self::ReadOnly => say!(language, input::read_only_file),
            Self::Foreign => say!(language, cli::foreign_file),
            Self::Edited => say!(language, cli::edited_file),
            Self::OtherWork => say!(language, cli::file_of_other_work),
        }
    }
}

fn of_kind(kind: ErrorKind, language: Language) -> Option<String> {
    Some(match kind {
        ErrorKind::NotFound => say!(language, input::not_found),
        ErrorKind::PermissionDenied => say!(language, input::permission_denied),
        ErrorKind::IsADirectory => say!(language, input::is_a_folder),
        ErrorKind::NotADirectory => say!(language, input::not_in_a_folder),
        ErrorKind::StorageFull => say!(language, input::disk_full),
        ErrorKind::ReadOnlyFilesystem => say!(language, input::read_only),
        _ => return None,
    })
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
    pub(crate) fn marked(&self) -> String {
        let letters = || self.excerpt.chars();
        let offset = self.column - self.excerpt_column;
        let before = printable(&letters().take(offset).collect::<String>()).width();
        let marked =
            printable(&letters().skip(offset).take(self.length).collect::<String>()).width();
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
