//! Every position that a small board can reach, with the length of the puzzle that starts there.
//!
//! One search thus scores thousands of puzzles, which is what makes designing them quick.

use super::seen::hash;
use super::space::{self, Axes, OnSpace, Pruning, Space, Step};
use crate::marble::{Board, Direction, Route};

const NONE: u32 = u32::MAX;

/// A position from which the board can be won.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    node: u32,
    pub tilts: usize,
    pub has_one_shortest_route: bool,
    pub has_all_marbles: bool,
}

#[derive(Clone, Copy)]
struct Node {
    /// The tilt by which the search first came here, as 4 * node + direction.
    found_by: u32,
    depth: u32,
    has_all_marbles: bool,
    /// The first of the tilts that lead here, which `next_into` chains together.
    first_into: u32,
    /// The fewest tilts that win from here, and the routes that do, counted up to 2.
    tilts: u32,
    routes: u8,
}

/// Working memory that serves any number of boards.
pub struct Graph {
    most_nodes: usize,
    nodes: Vec<Node>,
    keys: Vec<u64>,
    /// Nodes by the hash of their keys, and the slots that are in use.
    slots: Vec<u32>,
    used_slots: Vec<u32>,
    next_into: Vec<u32>,
    /// The nodes that can win, nearest first.
    winners: Vec<u32>,
    /// Every node nearer than this to the board's start has been tilted.
    explored_depth: u32,
}

impl Graph {
    /// A graph that stops growing at about `most_nodes` positions.
    pub fn new(most_nodes: usize) -> Self {
        Self {
            most_nodes,
            nodes: Vec::new(),
            keys: Vec::new(),
            slots: vec![NONE; (2 * most_nodes + 8).next_power_of_two()],
            used_slots: Vec::new(),
            next_into: Vec::new(),
            winners: Vec::new(),
            explored_depth: 0,
        }
    }

    pub fn explore(&mut self, board: &Board) {
        space::with_space(board, Pruning::None, &mut *self);
        self.measure_backwards();
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn proves_unsolvable(&self) -> bool {
        self.explored_depth == NONE && self.winners.is_empty()
    }

    /// The starts whose figures are certain, which in a graph that was cut short are not all.
    pub fn starts(&self) -> impl Iterator<Item = Start> + '_ {
        self.winners.iter().filter_map(|&node| {
            let Node { depth, tilts, routes, has_all_marbles, .. } = self.nodes[node as usize];
            let start = Start {
                node,
                tilts: tilts as usize,
                has_one_shortest_route: routes == 1,
                has_all_marbles,
            };
            (depth + tilts <= self.explored_depth).then_some(start)
        })
    }

    /// The explored `board` with its marbles at `start`.
    pub fn board_at(&self, board: &Board, start: Start) -> Board {
        let found_by =
            |node: u32| Some(self.nodes[node as usize].found_by).filter(|&tilt| tilt != NONE);
        let tilts: Vec<u32> =
            std::iter::successors(found_by(start.node), |tilt| found_by(tilt / 4)).collect();
        let route: Route =
            tilts.iter().rev().map(|tilt| Direction::ALL[*tilt as usize % 4]).collect();
        let last = board.play(&route).last();
        board.starting_from(last.as_ref().map_or(board.start(), |(tilt, _)| &tilt.after))
    }

    /// The node of `key`, which is added as `new` if it has none.
    #[inline(always)]
    fn node_of(&mut self, key: &[u64], new: Node) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = hash(key) as usize & mask;
        while self.slots[slot] != NONE {
            let node = self.slots[slot] as usize;
            if self.keys[node * key.len()..][..key.len()].iter().eq(key) {
                return node;
            }
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = self.nodes.len() as u32;
        self.used_slots.push(slot as u32);
        self.keys.extend_from_slice(key);
        self.nodes.push(new);
        self.nodes.len() - 1
    }

    fn measure_backwards(&mut self) {
        let mut next = 0;
        while let Some(&winner) = self.winners.get(next) {
            next += 1;
            let Node { first_into: mut tilt, tilts, routes, .. } = self.nodes[winner as usize];
            while tilt != NONE {
                let earlier = &mut self.nodes[tilt as usize / 4];
                if earlier.tilts == NONE {
                    earlier.tilts = tilts + 1;
                    self.winners.push(tilt / 4);
                }
                if earlier.tilts == tilts + 1 {
                    earlier.routes = (earlier.routes + routes).min(2);
                }
                tilt = self.next_into[tilt as usize];
            }
        }
    }
}

impl OnSpace for &mut Graph {
    type Output = ();

    fn run(self, space: &impl Space) {
        for slot in self.used_slots.drain(..) {
            self.slots[slot as usize] = NONE;
        }
        self.nodes.clear();
        self.keys.clear();
        self.next_into.clear();
        self.winners.clear();
        let root = Node {
            found_by: NONE,
            depth: 0,
            has_all_marbles: true,
            first_into: NONE,
            tilts: NONE,
            routes: 0,
        };
        let (mut key, mut scratch, words) = (space.start(), space.scratch(), space.words());
        self.node_of(&key, root);

        let mut index = 0;
        while index < self.nodes.len() && self.nodes.len() < self.most_nodes {
            key[..words].copy_from_slice(&self.keys[index * words..][..words]);
            self.next_into.extend([NONE; 4]);
            let Node { depth, has_all_marbles, .. } = self.nodes[index];
            space.expand(&key[..words], Axes::BOTH, &mut scratch, |direction, step, child| {
                let tilt = 4 * index as u32 + direction as u32;
                if step == Step::Won {
                    let node = &mut self.nodes[index];
                    if node.routes == 0 {
                        self.winners.push(index as u32);
                    }
                    (node.tilts, node.routes) = (1, (node.routes + 1).min(2));
                } else if matches!(step, Step::Moved | Step::DroppedRed) {
                    let has_all_marbles = has_all_marbles && step == Step::Moved;
                    let child = self.node_of(
                        child,
                        Node { found_by: tilt, depth: depth + 1, has_all_marbles, ..root },
                    );
                    self.next_into[tilt as usize] =
                        std::mem::replace(&mut self.nodes[child].first_into, tilt);
                }
            });
            index += 1;
        }
        self.explored_depth = self.nodes.get(index).map_or(NONE, |node| node.depth);
    }
}
