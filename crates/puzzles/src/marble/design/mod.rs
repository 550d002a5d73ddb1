//! Puzzles with any number of marbles and holes, designed to order by annealing.

mod kit;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use kit::Draft;
pub use kit::Kit;

use super::generate::{Annealer, Design, Found, Schedule};
use super::solver::{Graph, Start};
use super::{Board, Cell, Square};
use crate::random::Random;

/// Puzzles worth playing have far fewer positions, and larger ones would slow the search.
const MAX_POSITIONS: usize = 20_000;
/// Work is counted in positions, so that giving up comes at the same point on every machine.
/// This is some seconds' worth.
const MAX_WORK: u64 = 40_000_000;
/// How long a puzzle of no particular length is improved.
const IMPROVING_WORK: u64 = 100_000;
/// After so long without a draft that can be won, one is made that can.
const STALLED_WORK: u64 = 300_000;
/// Where wins are rare, a draft that has one scores so much more that it is never given up.
const WINNABLE_BONUS: usize = 1000;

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
    /// The boards that are not wanted again, and whether one of them would have met the order.
    made: Made,
    has_met_a_repeat: bool,
    /// The length of the last board that it finished.
    record: usize,
    /// The work done when a draft could last be won.
    last_win: u64,
    /// Whether wins have proved so rare that the search must keep to those that it has.
    is_sparse: bool,
}

/// Boards in their [`canonical`] form.
type Made = Arc<HashSet<Vec<Square>>>;

impl Designer {
    pub fn new(order: Order) -> Self {
        Self {
            order,
            graph: Graph::new(MAX_POSITIONS),
            work: 0,
            nearest: None,
            made: Made::default(),
            has_met_a_repeat: false,
            record: 0,
            last_win: 0,
            is_sparse: false,
        }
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

    fn is_stalled(&self) -> bool {
        self.work - self.last_win > STALLED_WORK
    }

    fn is_new(&mut self, board: &Board) -> bool {
        self.work += board.squares().len() as u64;
        let is_repeat = self.made.contains(&canonical(board));
        self.has_met_a_repeat |= is_repeat;
        !is_repeat
    }

    fn shortfall(&self) -> Shortfall {
        match self.has_met_a_repeat {
            true => Shortfall::OnlyRepeats,
            false => Shortfall::NotFound { nearest: self.nearest },
        }
    }
}

impl Design for Designer {
    type Draft = Draft;

    const SCHEDULE: Schedule = Schedule { steps: 30_000, hot: 1500, cold: 600 };
    const STEPS_PER_BATCH: u64 = 16;

    fn fresh(&self, random: &mut Random) -> Draft {
        self.order.kit.random(random)
    }

    fn vary(&self, draft: &Draft, random: &mut Random) -> Draft {
        match self.is_stalled() {
            true => self.order.kit.gathered(random),
            false => self.order.kit.varied(draft, self.is_sparse, random),
        }
    }

    fn score(&mut self, draft: &Draft) -> usize {
        self.explore(draft);
        let lengths = self.starts().map(|start| start.tilts);
        let score = match self.order.length {
            Length::Exactly(wanted) => {
                let nearest = lengths.min_by_key(|tilts| tilts.abs_diff(wanted));
                let so_far = self.nearest.into_iter().chain(nearest);
                self.nearest = so_far.min_by_key(|tilts| tilts.abs_diff(wanted));
                nearest.map(|tilts| wanted.saturating_sub(tilts.abs_diff(wanted)))
            }
            Length::Any | Length::Unsolvable => lengths.max(),
        };
        self.is_sparse |= self.is_stalled();
        let Some(score) = score else { return 0 };
        self.last_win = self.work;
        score + if self.is_sparse { WINNABLE_BONUS } else { 0 }
    }

    fn finish(&mut self, draft: &Draft, max_tilts: usize, random: &mut Random) -> Option<Found> {
        let min_tilts =
            if let Length::Exactly(wanted) = self.order.length { wanted } else { self.record + 1 };
        let mut starts =
            Vec::from_iter(self.starts().filter(|it| (min_tilts..=max_tilts).contains(&it.tilts)));
        random.shuffle(&mut starts);
        starts.sort_by_key(|start| start.tilts);
        let explored = starts.first().and_then(|_| self.order.kit.board(draft))?;
        starts.into_iter().rev().find_map(|start| {
            let board = self.graph.board_at(&explored, start);
            self.is_new(&board).then(|| {
                self.record = start.tilts;
                Found { board, tilts: start.tilts }
            })
        })
    }
}

/// Puzzles from one kit, no two of them alike under rotation or reflection.
#[derive(Default)]
pub struct Series {
    made: Made,
}

impl Series {
    pub fn count(&self) -> usize {
        self.made.len()
    }

    /// Calls `observer` often, with the nearest length so far.
    pub fn next(
        &mut self,
        order: &Order,
        random: &mut Random,
        observer: impl FnMut(usize),
    ) -> Result<Board, Shortfall> {
        // A board of a few cells has too few layouts to be worth all of it.
        let max_work = MAX_WORK.min(20_000 << (order.kit.rows * order.kit.columns).min(16));
        let designer = Designer { made: self.made.clone(), ..Designer::new(order.clone()) };
        let board = match order.length {
            Length::Unsolvable => unsolvable(designer, max_work, random),
            Length::Any | Length::Exactly(_) => solvable(designer, max_work, random, observer),
        }?;
        Arc::make_mut(&mut self.made).insert(canonical(&board));
        Ok(board)
    }
}

fn solvable(
    designer: Designer,
    max_work: u64,
    random: &mut Random,
    mut observer: impl FnMut(usize),
) -> Result<Board, Shortfall> {
    let wanted =
        if let Length::Exactly(tilts) = designer.order.length { Some(tilts) } else { None };
    let mut annealer = Annealer::new(designer, random.bits()).up_to(wanted.unwrap_or(usize::MAX));
    while annealer.design().work < max_work {
        annealer.advance(Designer::STEPS_PER_BATCH);
        let designer = annealer.design();
        let enough = if designer.is_sparse { 10 * STALLED_WORK } else { IMPROVING_WORK };
        if annealer.best().is_some() && (wanted.is_some() || designer.work > enough) {
            break;
        }
        observer(designer.nearest.unwrap_or(designer.record));
    }
    annealer.best().map(|found| found.board.clone()).ok_or_else(|| annealer.design().shortfall())
}

fn unsolvable(
    mut designer: Designer,
    max_work: u64,
    random: &mut Random,
) -> Result<Board, Shortfall> {
    // A board on which hardly anything can move is unsolvable, but no puzzle.
    const MIN_POSITIONS: usize = 8;
    while designer.work < max_work {
        let draft = designer.fresh(random);
        designer.explore(&draft);
        if designer.graph.proves_unsolvable()
            && (designer.graph.node_count() >= MIN_POSITIONS || designer.work > IMPROVING_WORK)
            && let Some(board) = designer.order.kit.board(&draft)
            && designer.is_new(&board)
        {
            return Ok(board);
        }
    }
    Err(designer.shortfall())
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
