//! A search as programs write it.
//!
//! With no visited set a program makes up to 4^11 nodes. But a node that repeats an earlier one,
//! with the same tilts open to it and as many left, can only repeat what that one led to. Passing
//! over such nodes changes no answer, and leaves a few for each position and depth.

use std::collections::{HashSet, VecDeque};
use std::iter;
use std::ops::ControlFlow::{self, Break, Continue};

use super::visited::Visited;
use super::{
    After, Grid, Key, LimitTest, Marbles, Marking, Model, Outcome, Traversal, Turns, WinTest,
};
use crate::marble::{Direction, Route};

/// What a tilt led to, with the node that it was made from.
#[derive(Clone, Copy)]
struct Node {
    after: After,
    depth: usize,
    parent: Option<(usize, Direction)>,
}

/// A node whose directions are being tried.
struct Call {
    node: usize,
    marbles: Marbles,
    tried: usize,
}

/// One run of a model on a board. Nodes are known by their index, and the start is 0.
pub struct Exploration<'a> {
    model: &'a Model,
    grid: &'a Grid,
    nodes: Vec<Node>,
    visited: Visited<'a>,
    /// What decides the future of each node that was expanded, if the visited set lets repeats in.
    expanded: HashSet<(usize, Option<Direction>, Option<usize>)>,
    best: Option<usize>,
    /// The drop of blue that ended the search.
    fatal: Option<usize>,
}

impl<'a> Exploration<'a> {
    pub fn run(model: &'a Model, grid: &'a Grid) -> Self {
        let start = grid.start;
        let mut this = Self {
            model,
            grid,
            nodes: vec![Node { after: After::Open(start), depth: 0, parent: None }],
            visited: Visited::new(grid, model.key),
            expanded: HashSet::new(),
            best: None,
            fatal: None,
        };
        if model.marking == Marking::OnArrival {
            this.visited.mark(start);
        }
        let _ = match model.traversal {
            Traversal::Queue => this.work_through(VecDeque::pop_front),
            Traversal::Stack => this.work_through(VecDeque::pop_back),
            Traversal::FirstWin | Traversal::BestWin => this.recurse(),
        };
        this
    }

    pub fn best(&self) -> Option<Route> {
        self.best.map(|index| self.route_to(index))
    }

    pub fn outcome(&self) -> Outcome {
        let depths = self.nodes.iter().map(|node| node.depth);
        match self.best {
            Some(index) => Outcome::Won { tilts: self.nodes[index].depth },
            None => Outcome::Failed { depth: depths.max().unwrap_or(0) },
        }
    }

    /// The route at which a drop of blue ended the search.
    pub fn fatal(&self) -> Option<Route> {
        self.fatal.map(|index| self.route_to(index))
    }

    pub fn has_kept(&self, marbles: Marbles) -> bool {
        self.nodes.iter().any(|node| node.after == After::Open(marbles))
    }

    #[cfg(test)]
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn work_through(
        &mut self,
        take: impl Fn(&mut VecDeque<usize>) -> Option<usize>,
    ) -> ControlFlow<()> {
        let Model { traversal, win_test, limit_test, .. } = *self.model;
        let limit = self.model.max_moves.unwrap_or(usize::MAX);
        let mut waiting = VecDeque::from([0]);
        while let Some(index) = take(&mut waiting) {
            let Node { after, depth, .. } = self.nodes[index];
            let After::Open(marbles) = after else { return self.win(index) };
            self.mark_taken(marbles);
            match limit_test {
                LimitTest::EndsSearch if depth >= limit && traversal == Traversal::Stack => break,
                LimitTest::BeforeTilting | LimitTest::EndsSearch if depth >= limit => continue,
                LimitTest::Late if depth > limit => break,
                _ if !self.is_worth_expanding(index, marbles)? => continue,
                _ => {}
            }
            let mut call = Call { node: index, marbles, tried: 0 };
            while let Some(child) = self.next_child(&mut call)? {
                if win_test == WinTest::OnTilt && self.nodes[child].after == After::Won {
                    return self.win(child);
                }
                waiting.push_back(child);
            }
            if win_test == WinTest::OnTilt && depth >= limit {
                break;
            }
        }
        Continue(())
    }

    fn recurse(&mut self) -> ControlFlow<()> {
        let overshoot = usize::from(self.model.limit_test == LimitTest::Late);
        let limit = self.model.max_moves.map_or(usize::MAX, |limit| limit + overshoot);
        let mut calls = Vec::new();
        let mut entered = Some(0);
        loop {
            if let Some(index) = entered {
                let Node { after, depth, .. } = self.nodes[index];
                match after {
                    After::Open(marbles) => {
                        self.mark_taken(marbles);
                        if depth < limit && self.is_worth_expanding(index, marbles)? {
                            calls.push(Call { node: index, marbles, tried: 0 });
                        }
                    }
                    _ => self.win(index)?,
                }
            }
            let Some(call) = calls.last_mut() else { return Continue(()) };
            entered = self.next_child(call)?;
            if entered.is_none() {
                calls.pop();
            }
        }
    }

    /// Tries the call's next directions until one gives a node, open or won, and returns that.
    fn next_child(&mut self, call: &mut Call) -> ControlFlow<(), Option<usize>> {
        let (model, Node { depth, parent, .. }) = (self.model, self.nodes[call.node]);
        while call.tried < model.order.len() {
            let (from, direction) = (call.marbles, model.order[call.tried]);
            call.tried += 1;
            if parent.is_some_and(|(_, last)| !model.turns.allow(last, direction)) {
                continue;
            }
            let after = model.rule.tilt(self.grid, from, direction);
            call.marbles = model.resumes_from(self.grid, from, direction);
            match after {
                After::Open(to) if model.skips_still && to == from => continue,
                After::Open(to) if self.arrive(to) => {}
                After::Open(_) if model.breaks_on_seen => break,
                After::Open(_) | After::Lost => continue,
                After::PositionLost => break,
                After::Won | After::SearchLost => {}
            }
            let child = self.nodes.len();
            self.nodes.push(Node { after, depth: depth + 1, parent: Some((call.node, direction)) });
            if matches!(after, After::SearchLost) {
                (self.best, self.fatal) = (None, Some(child));
                return Break(());
            }
            return Continue(Some(child));
        }
        Continue(None)
    }

    /// Whether the position counts as new.
    fn arrive(&mut self, marbles: Marbles) -> bool {
        let is_new = self.visited.is_new(marbles);
        if is_new && self.model.marking != Marking::WhenTaken {
            self.visited.mark(marbles);
        }
        is_new
    }

    fn mark_taken(&mut self, marbles: Marbles) {
        if self.model.marking == Marking::WhenTaken {
            self.visited.mark(marbles);
        }
    }

    fn win(&mut self, index: usize) -> ControlFlow<()> {
        if self.best.is_none_or(|best| self.nodes[index].depth < self.nodes[best].depth) {
            self.best = Some(index);
        }
        if self.model.traversal == Traversal::BestWin { Continue(()) } else { Break(()) }
    }

    /// Whether the node is no mere repeat. Breaks if the program would descend from it for ever.
    fn is_worth_expanding(&mut self, index: usize, marbles: Marbles) -> ControlFlow<(), bool> {
        let (model, node) = (self.model, self.nodes[index]);
        if model.key != Key::Nothing && model.marking != Marking::WhenTaken {
            return Continue(true);
        }
        let last = |node: &Node| Some(node.parent.filter(|_| model.turns != Turns::Any)?.1);
        let is_queue = model.traversal == Traversal::Queue;
        let is_same = |other: &Node| other.after == node.after && last(other) == last(&node);
        if !is_queue && model.max_moves.is_none() && self.trail(index).skip(1).any(is_same) {
            self.best = None;
            return Break(());
        }
        // A queue meets each position first at its least depth. Later meetings matter only to a
        // late limit test, which asks what stands first in a level.
        let is_late = model.limit_test == LimitTest::Late && model.max_moves.is_some();
        let depth = (!is_queue || is_late).then_some(node.depth);
        Continue(self.expanded.insert((self.grid.number(marbles), last(&node), depth)))
    }

    /// The node, its parent, and so on to the start.
    fn trail(&self, index: usize) -> impl Iterator<Item = &Node> {
        iter::successors(Some(&self.nodes[index]), |node| Some(&self.nodes[node.parent?.0]))
    }

    fn route_to(&self, index: usize) -> Route {
        let mut route: Vec<_> = self.trail(index).filter_map(|node| Some(node.parent?.1)).collect();
        route.reverse();
        route.into()
    }
}
