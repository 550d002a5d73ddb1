//! The page's text: its puzzles up to its first error.

use std::ops::Range;

use serde::Serialize;
use tiltile_i18n::{Language, Localize, printable};
use tiltile_puzzles::puzzle::{Puzzle, Reader, Skipped};
use tiltile_puzzles::text::{Cause, InputError, Place};

use super::reply::Summary;
use super::rewrite::replace_puzzle;
use super::{MAX_MEMORY, PuzzleSession, RequestError, session_of};

const MAX_NOTES: usize = 3;

#[derive(Default)]
pub struct PageText {
    text: Vec<u8>,
    /// What reading found, and the index that it was read for.
    found: Option<(usize, Found)>,
}

/// Only the chosen puzzle is kept, since a text may hold a million.
#[derive(Default)]
struct Found {
    /// `None` if the error is in the chosen puzzle.
    session: Option<Box<dyn PuzzleSession>>,
    /// From its first line up to whatever follows it.
    lines: Range<u64>,
    /// The puzzle with the error is the last.
    count: usize,
    skipped: Vec<Skipped>,
    error: Option<InputError>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    puzzle: Option<Summary>,
    index: usize,
    count: usize,
    /// Where the chosen puzzle starts.
    line: u64,
    notes: Vec<String>,
    error: Option<String>,
    mark: Option<Mark>,
}

/// Where an error is, counted in characters from 1, and its line cut round it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mark {
    line: u64,
    column: usize,
    length: usize,
    excerpt: [String; 3],
}

impl PageText {
    pub fn new(text: Vec<u8>) -> Self {
        Self { text, found: None }
    }

    /// Reads one puzzle of the text. An `index` past the end means the last puzzle.
    pub fn reading(&mut self, index: usize, language: Language) -> Reading {
        let Found { session, lines, count, skipped, error, .. } = self.find(index);
        Reading {
            puzzle: session.as_ref().map(|session| session.summary(language)),
            index: index.min(*count - 1),
            count: *count,
            line: lines.start,
            notes: skipped.iter().map(|lines| lines.localize(language)).collect(),
            error: error.as_ref().map(|error| error.localize(language)),
            mark: error.as_ref().and_then(InputError::place).map(Mark::new),
        }
    }

    pub fn session(
        &mut self,
        index: usize,
        language: Language,
    ) -> Result<&mut dyn PuzzleSession, RequestError> {
        match self.find(index) {
            Found { session: Some(session), .. } => Ok(session.as_mut()),
            Found { error, .. } => {
                Err(RequestError::Message(error.iter().map(|it| it.localize(language)).collect()))
            }
        }
    }

    /// The text with `puzzle` in the place of one, and all else as it was. `None` if the new text
    /// would not read as the same puzzles with that one change.
    pub fn replacing(&mut self, index: usize, puzzle: &Puzzle) -> Option<String> {
        let found = self.find(index);
        let (old, lines) = (found.session.as_ref()?.puzzle(), found.lines.clone());
        let (index, text) = (index.min(found.count - 1), String::from_utf8_lossy(&self.text));
        if old == *puzzle {
            return Some(text.into());
        }
        let text = replace_puzzle(&text, lines, &old, puzzle)?;
        let puzzles = reader(&self.text).map_while(Result::ok).enumerate();
        let expected = puzzles.map(|(at, old)| if at == index { puzzle.clone() } else { old });
        reader(text.as_bytes()).map_while(Result::ok).eq(expected).then_some(text)
    }

    fn find(&mut self, index: usize) -> &mut Found {
        self.found.take_if(|(other, _)| *other != index);
        &mut self.found.get_or_insert_with(|| (index, read(&self.text, index))).1
    }
}

fn reader(text: &[u8]) -> Reader<&[u8]> {
    Reader::new(text).max_memory(MAX_MEMORY)
}

fn read(text: &[u8], index: usize) -> Found {
    let (mut reader, mut found) = (reader(text), Found::default());
    let (mut chosen, mut last_start) = (None, 0);
    loop {
        let next = reader.next();
        if let Some(prose) = reader.take_skipped() {
            found.lines.end = found.lines.end.min(prose.first.number);
            found.skipped.extend((found.skipped.len() < MAX_NOTES).then_some(prose));
        }
        let (puzzle, start) = match next {
            None => break,
            Some(Ok(puzzle)) => (Some(puzzle), reader.latest_start()),
            Some(Err(error)) => {
                let starts = [reader.latest_start(), error.place().map_or(0, |place| place.line)];
                let start = starts.into_iter().find(|&line| line > last_start);
                let is_in_none = matches!(error.cause(), Cause::WrongCount { .. });
                found.error = Some(error);
                if is_in_none && found.count > 0 {
                    break;
                }
                (None, start.unwrap_or(1))
            }
        };
        if found.count <= index {
            (chosen, found.lines) = (puzzle, start..u64::MAX);
        } else {
            found.lines.end = found.lines.end.min(start);
        }
        (found.count, last_start) = (found.count + 1, start);
    }
    found.session = chosen.map(session_of);
    found
}

impl Mark {
    fn new(&Place { line, column, length, ref excerpt, excerpt_column, .. }: &Place) -> Self {
        let mut characters = excerpt.trim_end().chars();
        let excerpt = [column - excerpt_column, length, usize::MAX]
            .map(|count| printable(&characters.by_ref().take(count).collect::<String>()));
        Self { line, column, length, excerpt }
    }
}
