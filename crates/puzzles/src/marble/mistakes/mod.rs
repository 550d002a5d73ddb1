//! A program for a red and a blue marble, as a set of independent choices.
//!
//! [`Model::right`] makes every choice well. Any of them can be changed, alone or together:
//!
//! ```text
//! Model { key: Key::RedCell, limit_test: LimitTest::Late, ..Model::right(Some(10)) }
//! ```

mod grid;
#[cfg(test)]
mod naive;
#[cfg(test)]
mod naive_tilt;
mod rule;
mod search;
mod story;
#[cfg(test)]
mod tests;
mod tilt;
mod tree;
mod visited;

pub use grid::Grid;
use grid::Marbles;
pub use rule::{BlueDrop, BothDrop, Collision, Ending, Hole, MustMove, Rule};
use search::Exploration;
pub use story::Story;
use tilt::After;
pub use visited::{Key, Marking};

use super::{Board, Direction, Route};

/// A program, as far as its answers go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    pub rule: Rule,
    pub traversal: Traversal,
    /// The order in which it tries the directions.
    pub order: [Direction; 4],
    pub turns: Turns,
    /// Whether it discards a tilt that moves neither marble.
    pub skips_still: bool,
    /// Whether each direction starts from the position, and not from where the last one ended.
    pub undoes_tilts: bool,
    /// Whether a tilt to a visited position also gives up the directions that are left.
    pub breaks_on_seen: bool,
    pub key: Key,
    pub marking: Marking,
    pub win_test: WinTest,
    pub max_moves: Option<usize>,
    pub limit_test: LimitTest,
}

/// What a search comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won {
        tilts: usize,
    },
    /// `depth` is that of the deepest position that it kept.
    Failed {
        depth: usize,
    },
}

/// The kind of search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Traversal {
    Queue,
    /// Breadth-first code that takes from the wrong end of its queue.
    Stack,
    /// Recursion that returns at the first win.
    FirstWin,
    /// Recursion that keeps the shortest of the wins that it meets.
    BestWin,
}

/// The directions that are tried after a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turns {
    Any,
    NoRepeat,
    /// Neither the same direction nor its reverse.
    OtherAxis,
}

/// When a win is noticed. To recursion the two are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WinTest {
    OnTilt,
    /// The win waits in the queue or on the stack, like any position.
    WhenTaken,
}

/// Where the move limit is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LimitTest {
    /// No tilt past the limit is made.
    BeforeTilting,
    /// The same, but the first position at the limit that a stack gives ends the search.
    EndsSearch,
    /// After the test for a win, and it ends the search. So one position gets a tilt too many: the
    /// first at the limit for [`WinTest::OnTilt`], the first past it for [`WinTest::WhenTaken`].
    /// In recursion it ends only the call, and every position gets that tilt.
    Late,
}

impl Model {
    pub const fn right(max_moves: Option<usize>) -> Self {
        Self {
            rule: Rule::RIGHT,
            traversal: Traversal::Queue,
            order: Direction::ALL,
            turns: Turns::Any,
            skips_still: false,
            undoes_tilts: true,
            breaks_on_seen: false,
            key: Key::Position,
            marking: Marking::OnArrival,
            win_test: WinTest::OnTilt,
            max_moves,
            limit_test: LimitTest::BeforeTilting,
        }
    }

    /// Whether the order can change the length of the route, and not only the choice among equals.
    pub fn depends_on_order(&self) -> bool {
        let loses_positions = match self.key {
            Key::Nothing => false,
            // The first arrival at a position decides which tilts are tried from it.
            Key::Position => self.turns != Turns::Any,
            Key::RedCell | Key::EitherCell | Key::BothCells => true,
        };
        loses_positions
            || self.traversal != Traversal::Queue
            || self.limit_test == LimitTest::Late
            || self.rule.blue_drop.contains(&BlueDrop::EndsSearch)
            || self.rule.blue_drop.contains(&BlueDrop::EndsPosition)
            || self.rule.both_drop.contains(&BothDrop::EndsSearch)
            || self.breaks_on_seen
            || !self.undoes_tilts
    }

    /// The route that the program takes for the shortest, on a board with the judged pieces. A
    /// program that would never end finds none.
    pub fn solve(&self, board: &Board) -> Option<Route> {
        Exploration::run(self, &Grid::new(board)).best()
    }

    pub fn outcome(&self, grid: &Grid) -> Outcome {
        Exploration::run(self, grid).outcome()
    }

    /// The position that the next direction is tried from, once `tried` has been.
    fn resumes_from(&self, grid: &Grid, from: Marbles, tried: Direction) -> Marbles {
        match self.undoes_tilts {
            true => from,
            false => self.rule.tilting(grid, from, tried).roll(),
        }
    }
}

impl Turns {
    fn allow(self, last: Direction, next: Direction) -> bool {
        let is_horizontal = |direction| matches!(direction, Direction::Left | Direction::Right);
        match self {
            Self::Any => true,
            Self::NoRepeat => next != last,
            Self::OtherAxis => is_horizontal(next) != is_horizontal(last),
        }
    }
}
