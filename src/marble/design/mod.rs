//! Puzzles with any number of marbles and holes, designed to order by annealing.

mod kit;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use kit::Draft;
pub use kit::Kit;

use super::generate::{Annealer, Design, Found, Schedule};
use super::solver::{Graph, Start};
use super::{Board, Cell, Square};
use crate::random::Random;

/// Puzzles worth playing have far fewer positions, and larger ones would slow the search.
const MOST_POSITIONS: usize = 20_000;
/// Work is counted in positions, so that giving up comes at the same point on every machine.
/// This is some seconds' worth.
const PATIENCE: u64 = 40_000_000;
/// How long a puzzle of no particular length is improved.
const SHORT_WHILE: u64 = 100_000;

/// What a puzzle must be like.
#[derive(Clone, Debug)]
pub struct Order {
    pub kit: Kit,
    pub length: Length,
    /// Whether only one route may be shortest.
    pub unique: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Any,
    Exactly(usize),
    Unsolvable,
}

/// Why an order was not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// The nearest length found, if any puzzle could be won at all.
    NotFound { nearest: Option<usize> },
    /// Only rotations and reflections of earlier puzzles were found.
    OnlyRepeats,
}

/// The annealer's view of an order. A draft scores as the best position that it can reach.
pub struct Designer {
    order: Order,
    graph: Graph,
    work: u64,
    /// The length found that is nearest to the one ordered.
    nearest: Option<usize>,
}

impl Designer {
    pub fn new(order: Order) -> Self {
        Self { order, graph: Graph::new(MOST_POSITIONS), work: 0, nearest: None }
    }

    fn explore(&mut self, draft: &Draft) {
        if let Some(board) = self.order.kit.board(draft) {
            self.graph.explore(&board);
            // Setting a board up costs about as much as a position a cell, and thirty more.
            self.work += (self.graph.node_count() * (1 + board.start().marbles().len() / 8)
                + draft.len()
                + 30) as u64;
        }
    }

    fn starts(&self) -> impl Iterator<Item = Start> + '_ {
        // A start with a red marble gone suits only a kit that lets it be left in the box.
        let needs_all = *self.order.kit.red.start() > 1;
        self.graph.starts().filter(move |start| {
            (start.has_all_marbles || !needs_all)
                && (start.has_one_shortest_route || !self.order.unique)
        })
    }
}

impl Design for Designer {
    type Draft = Draft;

    const SCHEDULE: Schedule = Schedule { steps: 30_000, hot: 1500, cold: 600 };
    const STEPS_BETWEEN_LOOKS: u64 = 16;

    fn fresh(&self, random: &mut Random) -> Draft {
        self.order.kit.random(random)
    }

    fn vary(&self, draft: &Draft, random: &mut Random) -> Draft {
        self.order.kit.varied(draft, random)
    }

    fn score(&mut self, draft: &Draft) -> usize {
        self.explore(draft);
        let lengths = self.starts().map(|start| start.tilts);
        let Length::Exactly(wanted) = self.order.length else { return lengths.max().unwrap_or(0) };
        let nearest = lengths.min_by_key(|tilts| tilts.abs_diff(wanted));
        self.nearest =
            self.nearest.into_iter().chain(nearest).min_by_key(|tilts| tilts.abs_diff(wanted));
        nearest.map_or(0, |tilts| wanted.saturating_sub(tilts.abs_diff(wanted)))
    }

    fn finish(&mut self, draft: &Draft, most: usize, random: &mut Random) -> Option<Found> {
        let tilts = self.starts().map(|start| start.tilts).filter(|&tilts| tilts <= most).max()?;
        let starts: Vec<_> = self.starts().filter(|start| start.tilts == tilts).collect();
        Some(Found {
            board: self.graph.board_at(&self.order.kit.board(draft)?, *random.pick(&starts)),
            tilts,
        })
    }
}

/// Puzzles for one order, no two of them alike under rotation or reflection.
pub struct Series {
    order: Order,
    made: HashSet<Vec<Square>>,
}

impl Series {
    pub fn new(order: Order) -> Self {
        Self { order, made: HashSet::new() }
    }

    /// Calls `observer` often, with the nearest length so far.
    pub fn next(
        &mut self,
        random: &mut Random,
        mut observer: impl FnMut(usize),
    ) -> Result<Board, Shortfall> {
        const MOST_REPEATS: usize = 2000;
        // A board of a few cells has too few layouts to be worth all of it.
        let cells = self.order.kit.rows * self.order.kit.columns;
        let mut patience = PATIENCE.min(20_000 << cells.min(16));
        for repeats in 0..MOST_REPEATS {
            let found = match self.order.length {
                Length::Unsolvable => self.unsolvable(random, &mut patience),
                _ => self.solvable(random, &mut patience, &mut observer),
            };
            match found {
                Ok(board) if self.made.insert(canonical(&board)) => return Ok(board),
                Err(shortfall) if repeats == 0 => return Err(shortfall),
                Err(_) => break,
                Ok(_) => {}
            }
        }
        Err(Shortfall::OnlyRepeats)
    }

    fn solvable(
        &self,
        random: &mut Random,
        patience: &mut u64,
        observer: &mut impl FnMut(usize),
    ) -> Result<Board, Shortfall> {
        let wanted =
            if let Length::Exactly(tilts) = self.order.length { Some(tilts) } else { None };
        let mut annealer = Annealer::new(Designer::new(self.order.clone()), random.bits())
            .up_to(wanted.unwrap_or(usize::MAX));
        while annealer.design().work < *patience {
            annealer.advance(Designer::STEPS_BETWEEN_LOOKS);
            let work = annealer.design().work;
            if let Some(found) = annealer
                .best()
                .filter(|found| wanted.map_or(work > SHORT_WHILE, |tilts| found.tilts == tilts))
            {
                *patience = patience.saturating_sub(work);
                return Ok(found.board.clone());
            }
            observer(annealer.record());
        }
        Err(Shortfall::NotFound { nearest: annealer.design().nearest })
    }

    fn unsolvable(&self, random: &mut Random, patience: &mut u64) -> Result<Board, Shortfall> {
        // A board on which hardly anything can move is unsolvable, but no puzzle.
        const LIVELY: usize = 8;
        let mut designer = Designer::new(self.order.clone());
        while designer.work < *patience {
            let draft = designer.fresh(random);
            designer.explore(&draft);
            if designer.graph.proves_unsolvable()
                && (designer.graph.node_count() >= LIVELY || designer.work > SHORT_WHILE)
                && let Some(board) = self.order.kit.board(&draft)
            {
                *patience = patience.saturating_sub(designer.work);
                return Ok(board);
            }
        }
        Err(Shortfall::NotFound { nearest: None })
    }
}

/// The first in order of the board's rotations and reflections that keep its shape.
fn canonical(board: &Board) -> Vec<Square> {
    let (last_row, last_column) = (board.rows() - 1, board.columns() - 1);
    let image = |symmetry: usize| {
        let source = |Cell { row, column }| {
            let (row, column) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
            Cell {
                row: if symmetry & 1 == 0 { row } else { last_row - row },
                column: if symmetry & 2 == 0 { column } else { last_column - column },
            }
        };
        board.cells().map(|cell| board.square(source(cell))).collect()
    };
    (0..if last_row == last_column { 8 } else { 4 }).map(image).min().unwrap_or_default()
}
