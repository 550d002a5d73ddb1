//! Decides where each puzzle of a stream begins and ends.

use std::io::Read;
use std::ops::RangeInclusive;

use super::Puzzle;
use super::prose::{self, After, Skipped};
use crate::cpu::Cpu;
use crate::domino::{self, Floor};
use crate::marble::read::{self as board, Pieces, clean};
use crate::marble::solver::SmallBoard;
use crate::text::{Cause, InputError, Kind, Line, Lines};

/// The puzzles that a reader accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    Either,
    Board(Pieces),
    Floor,
}

/// Reads puzzles of either kind one after another, in memory bounded by the largest of them.
///
/// It takes text as people bring it: any line ends and spacing, UTF-8, UTF-16 or CP949, prose or
/// answers between puzzles, and puzzles in strings, lists or comments. Text that could mean two things is an error, after which the
/// reader yields nothing more. So is input with no puzzle in it. The reader does its own buffering.
///
/// ```
/// use tiltile::{Puzzle, Reader};
///
/// let text = "Sample Input\n1 3\nrbo\n\nSample Output\n-1\n\n1\n6,6\n";
/// let puzzles = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert!(matches!(puzzles[..], [Puzzle::Board(_), Puzzle::Floor(_)]));
/// # Ok::<(), tiltile::InputError>(())
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    expect: Expect,
    max_memory: u64,
    cpu: Cpu,
    shape: clean::Shape,
    /// The line above the boards that counts them.
    announced: Option<Line>,
    skipped: Option<Skipped>,
    /// The prose after a board with no size line, which is read with it and reported after it.
    trailing: Option<Skipped>,
    count: u64,
    /// The line on which the latest puzzle starts, whether or not it could be read.
    start: u64,
    previous: Previous,
    finished: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Nothing,
    Board,
    UnsizedBoard,
    Floor,
}

impl<R: Read> Reader<R> {
    /// A reader for a file or a pipe. It looks one line past each puzzle, for rows or tiles left over.
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            expect: Expect::Either,
            max_memory: u64::MAX,
            cpu: Cpu::detect(),
            shape: clean::Shape::default(),
            announced: None,
            skipped: None,
            trailing: None,
            count: 0,
            start: 0,
            previous: Previous::Nothing,
            finished: false,
        }
    }

    /// With `true`, reads what a person types: each puzzle is yielded as soon as it is complete,
    /// and a blank line ends a board that has no size line.
    #[must_use]
    pub fn interactive(mut self, interactive: bool) -> Self {
        self.lines.interactive = interactive;
        self
    }

    /// The lines of prose that the last call of `next` skipped, counted from 1.
    pub fn skipped_lines(&self) -> Option<RangeInclusive<u64>> {
        self.skipped.as_ref().map(|run| run.first.number..=run.last.number)
    }

    #[doc(hidden)]
    pub fn expecting(self, expect: Expect) -> Self {
        Self { expect, ..self }
    }

    /// Refuses a puzzle that could not be solved in this many bytes, before it takes them.
    #[doc(hidden)]
    pub fn max_memory(self, max_memory: u64) -> Self {
        Self { max_memory, ..self }
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn on(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    #[doc(hidden)]
    pub fn take_skipped(&mut self) -> Option<Skipped> {
        self.skipped.take()
    }

    #[doc(hidden)]
    pub fn latest_start(&self) -> u64 {
        self.start
    }

    /// The number of puzzles read so far.
    #[doc(hidden)]
    pub fn puzzles_read(&self) -> u64 {
        self.count
    }

    /// The bytes that can be read without waiting.
    #[doc(hidden)]
    pub fn buffered(&self) -> usize {
        self.lines.buffered().len()
    }

    /// Whether only blank lines are left. Waits until that is known.
    #[doc(hidden)]
    pub fn is_at_end(&mut self) -> bool {
        self.announced.is_none() && self.trailing.is_none() && matches!(self.lines.peek(), Ok(None))
    }

    /// Reads input that must hold exactly one puzzle, and tells `note` of the prose round it.
    #[doc(hidden)]
    pub fn only(mut self, mut note: impl FnMut(Skipped)) -> Result<Puzzle, InputError> {
        let puzzle = self.next().unwrap_or_else(|| Err(InputError::new(Cause::NoPuzzle, None)));
        self.take_skipped().map(&mut note);
        let puzzle = puzzle?;
        if !self.lines.interactive {
            self.skipped = self.trailing.take();
            if let Some(line) = self.first_line()? {
                return Err(line.error(Cause::MoreThanOnePuzzle).in_puzzle(2));
            }
            self.check_count()?;
            self.take_skipped().map(note);
        }
        Ok(puzzle)
    }

    /// Reads the clean judged boards that come next and are already buffered, far faster than
    /// `next` would. Never waits.
    #[doc(hidden)]
    pub fn read_small_boards(&mut self, boards: &mut Vec<SmallBoard>) {
        if self.finished || self.previous == Previous::UnsizedBoard || self.expect == Expect::Floor
        {
            return;
        }
        let (text, cpu, before) = (self.lines.buffered(), self.cpu, boards.len());
        let (bytes, lines) = cpu.run(
            #[inline(always)]
            || {
                let (mut bytes, mut lines) = (0, 0);
                while let Some(scanned) = clean::scan(&text[bytes..], &mut self.shape, cpu) {
                    boards.push(scanned.board);
                    (bytes, lines) = (bytes + scanned.bytes, lines + scanned.lines);
                }
                (bytes, lines)
            },
        );
        if bytes > 0 {
            self.lines.skip(bytes, lines);
            self.count += (boards.len() - before) as u64;
            self.previous = Previous::Board;
        }
    }

    /// Skips prose, and consumes the line on which the next puzzle starts.
    fn first_line(&mut self) -> Result<Option<Line>, InputError> {
        let after = match self.previous {
            Previous::Board | Previous::UnsizedBoard => After::Board,
            Previous::Nothing if self.expect != Expect::Floor => After::Nothing,
            Previous::Nothing | Previous::Floor => After::Floor,
        };
        let count = prose::skip(&mut self.lines, after, &mut self.skipped)?;
        self.announced = self.announced.take().or(count);
        self.lines.next_line()
    }

    /// Fails at the end of the input unless the boards are as many as the line above them says.
    fn check_count(&self) -> Result<(), InputError> {
        let Some(line) = &self.announced else { return Ok(()) };
        let (expected, found) = (line.lone_number().unwrap_or(0) as u64, self.count);
        if expected == found {
            Ok(())
        } else {
            Err(line.error(Cause::WrongCount { expected, found }))
        }
    }

    fn read(&mut self) -> Result<Option<Puzzle>, InputError> {
        let Some(first) = self.first_line()? else {
            return if self.count == 0 {
                Err(InputError::new(Cause::NoPuzzle, None))
            } else {
                self.check_count().map(|()| None)
            };
        };
        self.start = first.number;
        let starts_with_holes = self.count == 0 && first.is_holes(first.cells().count());
        if self.previous == Previous::UnsizedBoard || (first.kind == Kind::Row && self.count > 0) {
            return Err(first.error(Cause::UnsizedBoardNotAlone));
        } else if first.kind == Kind::Row
            || starts_with_holes && self.rows_follow(&first, first.cells().count())?
        {
            return self.read_unsized_board(first).map(Some);
        }

        let numbers: Vec<_> = first.numbers().take(3).collect();
        let size = |index: usize| {
            let number = numbers[index];
            number
                .value
                .filter(|&size| size > 0)
                .ok_or_else(|| first.error_at_number(number, Cause::BadSize))
        };
        if numbers.len() <= 2 && !first.continues {
            self.lines.look_inside(numbers.last().and_then(|number| number.value))?;
        }
        let puzzle = match numbers.len() {
            1 | 2 if first.continues => self.read_floor(&first, size(0)?),
            1 if self.rows_follow(&first, size(0)?)? => self.read_board(&first, size(0)?, size(0)?),
            2 => self.read_board(&first, size(0)?, size(1)?),
            _ => self.read_floor(&first, size(0)?),
        };
        puzzle.map(Some)
    }

    /// Whether a lone size is a square board's, and not a floor's.
    fn rows_follow(&mut self, size_line: &Line, size: usize) -> Result<bool, InputError> {
        if size > Floor::MAX_SIZE && self.lines.interactive {
            return Err(size_line.error(Cause::FloorTooLarge { limit: Floor::MAX_SIZE }));
        }
        Ok(self.lines.peek()?.is_some_and(|line| line.is_row_for(size)))
    }

    fn allowed(&self, first: &Line) -> Result<board::Allowed, InputError> {
        let pieces = match self.expect {
            Expect::Either => Pieces::Any,
            Expect::Board(pieces) => pieces,
            Expect::Floor => return Err(first.error(Cause::ExpectedFloor)),
        };
        Ok(board::Allowed { pieces, max_memory: self.max_memory })
    }

    fn read_board(
        &mut self,
        size_line: &Line,
        rows: usize,
        columns: usize,
    ) -> Result<Puzzle, InputError> {
        let within_limit = rows.max(columns) <= crate::marble::Board::MAX_SIDE;
        if within_limit && self.lines.peek()?.is_some_and(is_tile) {
            return Err(size_line.error(Cause::StrayNumbers));
        }
        let allowed = self.allowed(size_line)?;
        self.previous = Previous::Board;
        board::sized(&mut self.lines, size_line, (rows, columns), allowed).map(Puzzle::Board)
    }

    fn read_unsized_board(&mut self, first: Line) -> Result<Puzzle, InputError> {
        let allowed = self.allowed(&first)?;
        let above = self.skipped.as_ref().map(|run| &run.last);
        let board = board::without_size(&mut self.lines, first, above, allowed);
        self.previous = Previous::UnsizedBoard;
        if self.lines.interactive || board.as_ref().is_err_and(|error| !is_missing_piece(error)) {
            return board.map(Puzzle::Board);
        }
        // Only the end of the input shows that these rows were the whole board.
        prose::skip(&mut self.lines, After::Board, &mut self.trailing)?;
        match self.lines.next_line()? {
            Some(line) => Err(line.error(Cause::UnsizedBoardNotAlone)),
            None => board.map(Puzzle::Board),
        }
    }

    fn read_floor(&mut self, size_line: &Line, size: usize) -> Result<Puzzle, InputError> {
        let is_above_rows = size_line.numbers().nth(2).is_some()
            && !self.lines.interactive
            && !size_line.continues
            && self.lines.peek()?.is_some_and(|line| line.kind == Kind::Row);
        if is_above_rows {
            return Err(size_line.error(Cause::BadSize));
        } else if let Some(count) = &self.announced {
            let expected = Floor::tiles_for(count.lone_number().unwrap_or(0));
            return Err(count.error(Cause::TooFewTiles { expected, found: 0 }));
        } else if matches!(self.expect, Expect::Board(_)) {
            return Err(size_line.error(Cause::ExpectedBoard));
        } else if size > Floor::MAX_SIZE {
            return Err(size_line.error(Cause::FloorTooLarge { limit: Floor::MAX_SIZE }));
        }
        let (needed, limit) = (Floor::least_memory(size), self.max_memory);
        if needed > limit {
            return Err(size_line.error(Cause::FloorOverMemory { needed, limit }));
        }
        let floor = domino::read::tiles(&mut self.lines, size_line, size, self.cpu)?;
        self.previous = Previous::Floor;
        if !self.lines.interactive {
            self.refuse_leftovers(&floor, size_line)?;
        }
        Ok(Puzzle::Floor(floor))
    }

    fn refuse_leftovers(&mut self, floor: &Floor, size_line: &Line) -> Result<(), InputError> {
        let too_many =
            |line: Line| Err(line.error(Cause::TooManyTiles { expected: floor.dominoes().len() }));
        let (under, has_tile_lines) = (self.lines.number(), size_line.numbers().count() == 1);
        // Right under lines of tiles, `1 x` is no remark and `1 2 3` no floor of its own.
        let is_mistyped_tile = |line: &Line| {
            let starts_with_pips =
                matches!(line.numbers().next().and_then(|first| first.value), Some(1..=6));
            (line.number == under && has_tile_lines && starts_with_pips)
                && (line.kind == Kind::Prose || line.numbers().count() == 3)
        };
        let is_pairs = |line: &Line| {
            line.kind == Kind::Numbers
                && line.numbers().count().is_multiple_of(2)
                && !line.continues
        };
        if let Some(line) = self.lines.next_if(is_mistyped_tile)? {
            return too_many(line);
        } else if let Some(line) = self.lines.next_if(is_pairs)? {
            let width = line.numbers().nth(1).and_then(|number| number.value).unwrap_or(0);
            if !self.rows_follow(&line, width)? {
                return too_many(line);
            }
            self.lines.put_back(line);
        } else if let Some(row) = self.lines.next_if(|line| line.kind == Kind::Row)? {
            return Err(row.error(Cause::UnsizedBoardNotAlone));
        }
        Ok(())
    }
}

fn is_tile(line: &Line) -> bool {
    line.kind == Kind::Numbers && line.numbers().all(|number| number.value != Some(0))
}

fn is_missing_piece(error: &InputError) -> bool {
    matches!(error.cause(), Cause::NoRed | Cause::NoBlue | Cause::NoHole)
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skipped = self.trailing.take();
        if self.finished {
            return None;
        }
        let puzzle = self.read().transpose().map(|read| {
            read.map_err(|error| match error.cause() {
                Cause::WrongCount { .. } => error,
                _ => error.in_puzzle(self.count + 1),
            })
        });
        match puzzle {
            Some(Ok(_)) => self.count += 1,
            Some(Err(_)) | None => self.finished = true,
        }
        puzzle
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Reader").field("puzzles_read", &self.count).finish_non_exhaustive()
    }
}
