//! Breadth-first search by the plain rule, which keeps every position and how it was reached.
//!
//! It answers what the solvers cannot: what each level looks like, and what play after a loss does.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::{Board, Direction, Position, Route, Tilt};
use crate::search::{GaveUp, Progress, Search};

const POSITIONS_BETWEEN_REPORTS: usize = 1 << 12;

/// What the search does with a tilt that it does not skip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Follow,
    Goal,
    /// A goal whose level is searched to its end all the same.
    LastLevel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchEnd {
    /// The last level starts with a goal.
    Reached,
    Exhausted,
    TooLarge,
}

/// Positions are numbered from 0, in the order in which they were found.
pub struct PlainSearch {
    nodes: Vec<Node>,
    /// The numbers of the positions at each depth.
    pub levels: Vec<Range<usize>>,
    pub ending: SearchEnd,
}

struct Node {
    position: Rc<Position>,
    parent: Option<(usize, Direction)>,
}

impl PlainSearch {
    /// The bytes that keeping one position of `board` takes.
    pub fn memory_per_position(board: &Board) -> u64 {
        const BOOKKEEPING: u64 = 160;
        BOOKKEEPING + board.start().memory()
    }

    /// Stops once it holds more than `max_positions`. Of `search` it heeds only the observers.
    pub fn run(
        board: &Board,
        max_positions: usize,
        search: &Search,
        mut choose: impl FnMut(&Tilt) -> Option<Next>,
    ) -> Result<Self, GaveUp> {
        let start = Rc::new(board.start().clone());
        let mut seen = HashSet::from([start.clone()]);
        let mut nodes = vec![Node { position: start, parent: None }];
        let (mut levels, mut level, mut goal) = (Vec::new(), 0..1, None);
        while !level.is_empty() {
            levels.push(level.clone());
            for from in level.clone() {
                if from % POSITIONS_BETWEEN_REPORTS == 0 {
                    let positions = nodes.len() as u64;
                    let memory = positions * Self::memory_per_position(board);
                    search.report(Progress { depth: levels.len() - 1, positions, memory })?;
                }
                for direction in Direction::ALL {
                    let tilt = board.tilt(&nodes[from].position, direction);
                    let next = choose(&tilt);
                    let node =
                        Node { position: Rc::new(tilt.after), parent: Some((from, direction)) };
                    if next == Some(Next::Goal) {
                        nodes.truncate(level.end);
                        nodes.push(node);
                        levels.push(level.end..nodes.len());
                        return Ok(Self { nodes, levels, ending: SearchEnd::Reached });
                    } else if next.is_some() && seen.insert(node.position.clone()) {
                        goal = goal.or((next == Some(Next::LastLevel)).then_some(nodes.len()));
                        nodes.push(node);
                    }
                    if nodes.len() > max_positions {
                        return Ok(Self { nodes, levels, ending: SearchEnd::TooLarge });
                    }
                }
            }
            level = level.end..nodes.len();
            if let Some(goal) = goal {
                nodes[level.start..=goal].rotate_right(1);
                levels.push(level);
                return Ok(Self { nodes, levels, ending: SearchEnd::Reached });
            }
        }
        Ok(Self { nodes, levels, ending: SearchEnd::Exhausted })
    }

    pub fn position(&self, number: usize) -> &Position {
        &self.nodes[number].position
    }

    /// The tilts that first reached a position.
    pub fn route(&self, number: usize) -> Route {
        let links =
            std::iter::successors(self.nodes[number].parent, |&(at, _)| self.nodes[at].parent);
        links.map(|(_, direction)| direction).collect::<Vec<_>>().into_iter().rev().collect()
    }

    pub fn route_to_goal(&self) -> Option<Route> {
        let last = self.levels.last().filter(|_| self.ending == SearchEnd::Reached)?;
        Some(self.route(last.start))
    }

    /// The last of the tilts that first reached a position.
    pub fn tilt_into(&self, number: usize, board: &Board) -> Option<Tilt> {
        let (parent, direction) = self.nodes[number].parent?;
        Some(board.tilt(self.position(parent), direction))
    }
}
