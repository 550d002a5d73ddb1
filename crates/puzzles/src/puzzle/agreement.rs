//! What must hold of the readers for any bytes at all. Tests and the fuzzer share it.

use std::io::Read;

use super::{Puzzle, Reader};
use crate::cpu::Cpu;
use crate::marble::solver::SmallBoard;
use crate::text::InputError;

/// Gives a few bytes a call. With one, no fast reader ever sees enough text to start.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

#[derive(Debug, PartialEq)]
enum Item {
    Small(SmallBoard),
    Other(Result<Puzzle, InputError>),
}

fn items(mut reader: Reader<impl Read>, fast: bool) -> Vec<Item> {
    let mut items = Vec::new();
    loop {
        let mut boards = Vec::new();
        if fast {
            reader.read_small_boards(&mut boards);
        }
        items.extend(boards.into_iter().map(Item::Small));
        let Some(next) = reader.next() else { return items };
        let small = if let Ok(Puzzle::Board(board)) = &next { SmallBoard::of(board) } else { None };
        items.push(small.map_or(Item::Other(next), Item::Small));
    }
}

/// Moves a board's cells to the corner, for comparing. The fast reader counts cells from the
/// border, and the tolerant one from the first open cell.
fn in_corner(item: Item) -> Item {
    let Item::Small(board) = item else { return item };
    let open = !board.walls;
    let column = open.to_le_bytes().iter().fold(0, |all, row| all | row).trailing_zeros() as u8;
    let shift = open.trailing_zeros() as u8 / 8 * 8 + column;
    let [red, blue, hole] = [board.red, board.blue, board.hole].map(|cell| cell - shift);
    Item::Small(SmallBoard { walls: !(open >> shift), red, blue, hole })
}

/// Panics unless the fast readers agree with the tolerant one, however the bytes arrive, and every
/// puzzle's own text reads back as that puzzle.
pub fn assert_readers_agree(bytes: &[u8]) {
    let slow = items(Reader::new(Trickle(bytes, 1)), false);
    for (cpu, chunk) in [(Cpu::detect(), usize::MAX), (Cpu::PORTABLE, 301)] {
        let fast = items(Reader::new(Trickle(bytes, chunk)).on(cpu), true);
        assert_eq!(fast.into_iter().map(in_corner).collect::<Vec<_>>(), slow);
    }
    for interactive in [false, true] {
        for puzzle in Reader::new(bytes).interactive(interactive) {
            match puzzle {
                Ok(puzzle) => assert_eq!(puzzle.to_string().parse(), Ok(puzzle)),
                Err(error) => assert!(
                    error
                        .place()
                        .is_none_or(|place| place.line > 0 && place.column >= place.excerpt_column)
                ),
            }
        }
    }
}
