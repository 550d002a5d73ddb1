//! The page's text: its puzzles, or its first error.

use serde::Serialize;

use super::board::BoardStudy;
use super::floor::FloorStudy;
use super::reply::Summary;
use super::{MAX_MEMORY, Refusal, Study};
use crate::messages::{Language, Localize, printable};
use crate::puzzle::{Puzzle, Reader, Skipped};
use crate::text::{Cause, InputError, Place};

const MOST_NOTES: usize = 3;

#[derive(Default)]
pub struct PageText {
    text: Vec<u8>,
    /// What reading found, and the index that it was read for.
    found: Option<(usize, Result<Found, InputError>)>,
}

/// Only the chosen puzzle is kept, since a text may hold a million.
struct Found {
    study: Box<dyn Study>,
    count: usize,
    skipped: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "found", rename_all = "kebab-case")]
pub enum Reading {
    Puzzle { puzzle: Summary, index: usize, count: usize, notes: Vec<String> },
    Error { message: String, mark: Option<Mark> },
}

/// Where an error is, counted in characters from 1, and its line cut round it.
#[derive(Debug, Serialize)]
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

    /// An `index` past the end means the last puzzle.
    pub fn reading(&mut self, index: usize, language: Language) -> Reading {
        match self.find(index) {
            Ok(Found { study, count, skipped }) => Reading::Puzzle {
                puzzle: study.summary(language),
                index: index.min(*count - 1),
                count: *count,
                notes: skipped.iter().map(|lines| lines.localize(language)).collect(),
            },
            Err(error) => Reading::Error {
                message: error.localize(language),
                mark: error.place().map(Mark::new),
            },
        }
    }

    pub fn study(&mut self, index: usize, language: Language) -> Result<&mut dyn Study, Refusal> {
        match self.find(index) {
            Ok(found) => Ok(found.study.as_mut()),
            Err(error) => Err(Refusal::Said(error.localize(language))),
        }
    }

    /// The text's puzzles written cleanly, with `puzzle` in the place of one.
    pub fn replacing(&self, index: usize, puzzle: &Puzzle) -> String {
        let puzzles = reader(&self.text).map_while(Result::ok).enumerate();
        puzzles.map(|(at, old)| if at == index { puzzle } else { &old }.to_string()).collect()
    }

    fn find(&mut self, index: usize) -> &mut Result<Found, InputError> {
        self.found.take_if(|(other, _)| *other != index);
        &mut self.found.get_or_insert_with(|| (index, read(&self.text, index))).1
    }
}

fn reader(text: &[u8]) -> Reader<&[u8]> {
    Reader::new(text).max_memory(MAX_MEMORY)
}

fn read(text: &[u8], index: usize) -> Result<Found, InputError> {
    let (mut reader, mut chosen, mut count, mut skipped) = (reader(text), None, 0, Vec::new());
    loop {
        let puzzle = reader.next().transpose()?;
        skipped.extend(reader.take_skipped().filter(|_| skipped.len() < MOST_NOTES));
        let Some(puzzle) = puzzle else { break };
        if count <= index {
            chosen = Some(puzzle);
        }
        count += 1;
    }
    let study: Box<dyn Study> = match chosen.ok_or(InputError::new(Cause::NoPuzzle, None))? {
        Puzzle::Board(board) => Box::new(BoardStudy::new(board)),
        Puzzle::Floor(floor) => Box::new(FloorStudy::new(floor)),
    };
    Ok(Found { study, count, skipped })
}

impl Mark {
    fn new(&Place { line, column, length, ref excerpt, excerpt_column }: &Place) -> Self {
        let mut letters = excerpt.trim_end().chars();
        let excerpt = [column - excerpt_column, length, usize::MAX]
            .map(|count| printable(&letters.by_ref().take(count).collect::<String>()));
        Self { line, column, length, excerpt }
    }
}
