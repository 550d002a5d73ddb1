//! A breadth-first search by the plain rule, which keeps its positions so that they can be shown.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::rc::Rc;

use super::scene;
use crate::marble::{Board, Cell, Color, Direction, Position, Route, Status, Tilt};
use crate::messages::explain::board::abridged;
use crate::messages::{Language, grouped, say};
use crate::playground::reply::{Figure, Frame, Tone};

/// Counted over all positions kept. Nobody watches a larger search to its end.
const MOST_MARBLES: usize = 200_000;
const MOST_DRAWN: usize = 100;
const MOST_FIGURES: usize = 8;
/// A larger board cannot be read as a thumbnail.
const LONGEST_SIDE_OF_A_FIGURE: usize = 16;

pub struct ShownLevels {
    nodes: Vec<Node>,
    levels: Vec<Range<usize>>,
    end: End,
}

struct Node {
    position: Rc<Position>,
    parent: Option<(usize, Direction)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    /// The last level holds only the winning position.
    Won,
    Exhausted,
    TooLarge,
}

impl ShownLevels {
    pub fn of(board: &Board) -> Self {
        let start = Rc::new(board.start().clone());
        let most = MOST_MARBLES / start.marbles().len();
        let mut seen = HashSet::from([start.clone()]);
        let mut nodes = vec![Node { position: start, parent: None }];
        let (mut levels, mut level) = (Vec::new(), 0..1);
        let end = 'search: loop {
            levels.push(level.clone());
            for (index, direction) in
                level.clone().flat_map(|at| Direction::ALL.map(|way| (at, way)))
            {
                let tilt = board.tilt(&nodes[index].position, direction);
                let status = tilt.status();
                let node = Node { position: Rc::new(tilt.after), parent: Some((index, direction)) };
                if status == Status::Won {
                    nodes.truncate(level.end);
                    nodes.push(node);
                    levels.push(level.end..nodes.len());
                    break 'search End::Won;
                } else if status == Status::Open && seen.insert(node.position.clone()) {
                    nodes.push(node);
                }
                if nodes.len() > most {
                    break 'search End::TooLarge;
                }
            }
            level = level.end..nodes.len();
            if level.is_empty() {
                break End::Exhausted;
            }
        };
        Self { nodes, levels, end }
    }

    pub fn frame(&self, board: &Board, step: usize, language: Language) -> Frame {
        let last = self.levels.len() - 1;
        let step = step.min(last);
        let level = self.levels[step].clone();
        let tilts: Vec<Tilt> =
            level.clone().take(MOST_DRAWN).filter_map(|at| self.tilt(board, at)).collect();
        let rested =
            self.nodes[..level.end].iter().flat_map(|node| node.position.cells(Color::Red));
        let rested: Vec<Cell> = rested.collect::<BTreeSet<_>>().into_iter().collect();
        let scene = if step == 0 {
            scene::still(board, &rested)
        } else {
            scene::spread(board, &tilts, &rested)
        };

        let (count, total) = (grouped(level.len()), grouped(level.end));
        let caption = match self.end {
            End::Won if step == last => {
                Tone::Good.note(say!(language, playground::level_wins, step))
            }
            _ if step == 0 => Tone::Plain.note(say!(language, playground::level_start)),
            _ => Tone::Plain.note(say!(language, playground::level_board, step, count, total)),
        };
        let mut frame =
            Frame::new(scene, step, last, caption).with_bars(|step| self.levels[step].len());
        frame.notes.extend(match self.end {
            End::Exhausted if step == last => {
                Some(Tone::Bad.note(say!(language, playground::level_exhausted)))
            }
            End::TooLarge => {
                Some(Tone::Plain.note(say!(language, playground::level_too_large, last)))
            }
            _ => None,
        });
        if board.rows().max(board.columns()) <= LONGEST_SIDE_OF_A_FIGURE {
            let figure = |(tilt, index)| Figure {
                scene: scene::traced(board, tilt),
                caption: Tone::Plain.note(abridged(&self.route(index))),
            };
            frame.figures = tilts.iter().zip(level).take(MOST_FIGURES).map(figure).collect();
        }
        frame
    }

    /// The tilt that first reached a node.
    fn tilt(&self, board: &Board, index: usize) -> Option<Tilt> {
        let (parent, direction) = self.nodes[index].parent?;
        Some(board.tilt(&self.nodes[parent].position, direction))
    }

    fn route(&self, index: usize) -> Route {
        let links =
            std::iter::successors(self.nodes[index].parent, |&(at, _)| self.nodes[at].parent);
        links.map(|(_, direction)| direction).collect::<Vec<_>>().into_iter().rev().collect()
    }
}
