//! One plain solver for a red and a blue marble, in which a fault can be switched on.

mod story;
#[cfg(test)]
mod tests;
mod tilt;

use std::collections::VecDeque;

use super::{Board, Color, Direction, Route};
pub use story::Story;
use tilt::{After, Marbles};

/// What a faulty program gets wrong about the rule or the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// Positions are told apart by less than both cells.
    Seen {
        by: Seen,
        marks_start: bool,
    },
    BothDropWins,
    /// A program that queues its wins, and sees them only when it takes them out, can be stopped
    /// by a drop of blue even after a win.
    BlueDropEndsSearch {
        queues_wins: bool,
    },
    /// Blue stays in the hole or `rolls_out` again. Dropping together wins only if `both_win`.
    BlueDropIgnored {
        rolls_out: bool,
        both_win: bool,
    },
    RollsFirst(Color),
    MarblesOverlap,
    RollsOverHole,
    /// The search goes depth first, with one visited set.
    DepthFirst {
        by: Descent,
        marks_start: bool,
    },
}

/// What makes a position new.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seen {
    RedCell,
    EitherCell,
    BothCells,
}

/// How a depth-first search is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Descent {
    /// Recursion that returns at the first win.
    FirstWin,
    /// Recursion that keeps the shortest of the wins that it meets.
    BestWin,
    /// Breadth-first code that takes from the wrong end of its queue.
    Stack,
}

/// A program, as far as its answers go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    pub fault: Option<Fault>,
    pub max_moves: Option<usize>,
    /// The order in which it tries the directions.
    pub order: [Direction; 4],
}

/// A position that the search has reached, with the node and the tilt that led to it.
struct Node {
    marbles: Marbles,
    depth: usize,
    parent: Option<(usize, Direction)>,
}

struct Searched {
    nodes: Vec<Node>,
    best: Option<Route>,
    /// The route at which a drop of blue ended the search.
    fatal: Option<Route>,
}

impl Model {
    /// Whether the order can change the length of the route, and not only the choice among equals.
    pub fn depends_on_order(&self) -> bool {
        use Fault::{BlueDropEndsSearch, DepthFirst, Seen};
        matches!(self.fault, Some(Seen { .. } | BlueDropEndsSearch { .. } | DepthFirst { .. }))
    }

    /// The route that the program takes for the shortest, on a board with the judged pieces.
    pub fn solve(&self, board: &Board) -> Option<Route> {
        self.search(board)?.best
    }

    fn search(&self, board: &Board) -> Option<Searched> {
        let descent = match self.fault {
            Some(Fault::DepthFirst { by, .. }) => Some(by),
            _ => None,
        };
        let queues_wins = self.fault == Some(Fault::BlueDropEndsSearch { queues_wins: true });
        let start = Marbles::start(board)?;
        let mut visited = Visited::new(board, start, self.fault);
        let mut nodes = vec![Node { marbles: start, depth: 0, parent: None }];
        // The tilts still to try. Recursion is a stack of them, on which a child's come first.
        let mut pending = VecDeque::from(self.order.map(|direction| (0, direction)));
        let mut best: Option<Route> = None;
        let (mut stacked, mut fatal) = (Vec::new(), None);

        while let Some((index, direction)) = pending.pop_front() {
            let depth = nodes[index].depth + 1;
            let allowed = self.max_moves.is_none_or(|limit| depth <= limit);
            match allowed.then(|| nodes[index].marbles.tilt(board, direction, self.fault)) {
                Some(After::Won) => {
                    if best.as_ref().is_none_or(|best| depth < best.len()) {
                        best = Some(route_to(&nodes, index, direction));
                    }
                    if descent != Some(Descent::BestWin) && !queues_wins {
                        break;
                    }
                }
                Some(After::Lost)
                    if matches!(self.fault, Some(Fault::BlueDropEndsSearch { .. })) =>
                {
                    (best, fatal) = (None, Some(route_to(&nodes, index, direction)));
                    break;
                }
                // What is queued behind a win is never taken out.
                Some(After::Open(_)) if queues_wins && best.is_some() => {}
                Some(After::Open(marbles)) if visited.insert(marbles) => {
                    let tilts = self.order.map(|next| (nodes.len(), next));
                    nodes.push(Node { marbles, depth, parent: Some((index, direction)) });
                    match descent {
                        None => pending.extend(tilts),
                        Some(Descent::Stack) => stacked.push(tilts),
                        Some(_) => {
                            tilts.into_iter().rev().for_each(|tilt| pending.push_front(tilt))
                        }
                    }
                }
                _ => {}
            }
            if pending.is_empty() {
                pending.extend(stacked.pop().into_iter().flatten());
            }
        }
        Some(Searched { nodes, best, fatal })
    }

    /// Whether the program believes that `route` wins with its last tilt.
    pub fn wins_by(&self, board: &Board, route: &[Direction]) -> bool {
        let play = |after, &direction| match after {
            After::Open(marbles) => Marbles::tilt(marbles, board, direction, self.fault),
            After::Won | After::Lost => After::Lost,
        };
        Marbles::start(board)
            .is_some_and(|start| route.iter().fold(After::Open(start), play) == After::Won)
    }
}

fn route_to(nodes: &[Node], index: usize, last: Direction) -> Route {
    let links = std::iter::successors(Some((index, last)), |&(index, _)| nodes[index].parent);
    let mut route: Vec<_> = links.map(|(_, direction)| direction).collect();
    route.reverse();
    route.into()
}

struct Visited {
    by: Option<Seen>,
    columns: usize,
    /// One more than the board has, for a blue marble that is gone.
    cells: usize,
    marks: Vec<bool>,
}

impl Visited {
    fn new(board: &Board, start: Marbles, fault: Option<Fault>) -> Self {
        let (by, marks_start) = match fault {
            Some(Fault::Seen { by, marks_start }) => (Some(by), marks_start),
            Some(Fault::DepthFirst { marks_start, .. }) => (None, marks_start),
            _ => (None, true),
        };
        let cells = board.squares().len() + 1;
        let marks = vec![false; cells * if by.is_some() { 2 } else { cells }];
        let mut visited = Self { by, columns: board.columns(), cells, marks };
        if marks_start {
            visited.insert(start);
        }
        visited
    }

    /// Marks the position if it counts as new, and says whether it did.
    fn insert(&mut self, Marbles { red, blue }: Marbles) -> bool {
        let number = |cell: super::Cell| cell.row * self.columns + cell.column;
        let (red, blue) = (number(red), blue.map_or(self.cells - 1, number));
        let [first, second] = match self.by {
            None => [red * self.cells + blue; 2],
            Some(Seen::RedCell) => [red; 2],
            Some(Seen::EitherCell | Seen::BothCells) => [red, self.cells + blue],
        };
        let is_new = match self.by {
            Some(Seen::BothCells) => !self.marks[first] && !self.marks[second],
            _ => !self.marks[first] || !self.marks[second],
        };
        if is_new {
            (self.marks[first], self.marks[second]) = (true, true);
        }
        is_new
    }
}
