//! Cuts a stream of puzzles into batches, each worth one thread's turn.

use tiltile_i18n::Language;
use tiltile_puzzles::marble::solver::SmallBoard;
use tiltile_puzzles::puzzle::{Puzzle, Reader};

use super::Settings;
use crate::cli::Failure;
use crate::cli::input::{Input, Stream, skipped_note};

/// About a millisecond of small boards, against which handing a batch over costs little.
const MAX_SMALL_BOARDS: usize = 4096;
const MAX_OTHER_PUZZLES: usize = 256;
/// A puzzle with more cells or tiles than this ends its batch.
const LIGHT: usize = 1024;
/// With this much buffered, the next light puzzle can be read without waiting.
const READ_AHEAD: usize = 4096;

#[derive(Default)]
pub struct Batch {
    pub small_boards: Vec<SmallBoard>,
    /// Everything else, each after the given number of small boards.
    pub others: Vec<(usize, Other)>,
    /// Whether the last puzzle has many cells, tiles or marbles.
    pub ends_heavy: bool,
}

pub enum Other {
    Puzzle { number: u64, puzzle: Puzzle },
    Note(String),
    Failure(Failure),
}

pub struct Batches {
    reader: Reader<Stream>,
    name: String,
    is_file: bool,
    language: Language,
    /// The number of batches handed out.
    pub count: u64,
    pub finished: bool,
}

impl Batches {
    pub fn new(input: Input, settings: &Settings) -> Self {
        let (name, is_file, language) = (input.name.clone(), input.is_file, settings.language);
        let reader = input.puzzles(settings.format.problem, settings.search.max_memory);
        Self { reader, name, is_file, language, count: 0, finished: false }
    }

    /// Reads the next batch. Never waits on a pipe or a person while it holds a puzzle that could
    /// be answered.
    pub fn next(&mut self) -> Batch {
        let mut batch = Batch::default();
        self.count += 1;
        loop {
            self.reader.read_small_boards(&mut batch.small_boards);
            let is_empty = batch.small_boards.is_empty() && batch.others.is_empty();
            let may_wait = !self.is_file && self.reader.buffered() < READ_AHEAD;
            if batch.small_boards.len() >= MAX_SMALL_BOARDS
                || batch.others.len() >= MAX_OTHER_PUZZLES
                || (may_wait && !is_empty)
                || !self.read_any(&mut batch)
            {
                return batch;
            }
        }
    }

    /// Adds one puzzle through the tolerant reader, and says whether the batch may grow further.
    fn read_any(&mut self, batch: &mut Batch) -> bool {
        let puzzle = self.reader.next();
        let after = batch.small_boards.len();
        if let Some(skipped) = self.reader.take_skipped() {
            batch
                .others
                .push((after, Other::Note(skipped_note(&skipped, &self.name, self.language))));
        }
        let puzzle = match puzzle {
            Some(Ok(puzzle)) => puzzle,
            ended => {
                let failure = ended
                    .and_then(Result::err)
                    .map(|error| Failure::input(&error, &self.name, self.language));
                batch.others.extend(failure.map(|failure| (after, Other::Failure(failure))));
                self.finished = true;
                return false;
            }
        };
        let is_light = match &puzzle {
            Puzzle::Board(board) => {
                if let Some(small) = SmallBoard::of(board) {
                    batch.small_boards.push(small);
                    return true;
                }
                board.squares().len() <= LIGHT && board.start().marbles().len() <= 2
            }
            Puzzle::Floor(floor) => floor.dominoes().len() <= LIGHT,
        };
        batch.others.push((after, Other::Puzzle { number: self.reader.puzzles_read(), puzzle }));
        batch.ends_heavy = !is_light;
        // A lone heavy puzzle should not start threads that would find nothing to read.
        self.finished = !is_light && self.is_file && self.reader.is_at_end();
        is_light
    }
}
