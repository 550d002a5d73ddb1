//! The levels of a breadth-first search, as frames to step through.

use std::collections::BTreeSet;

use tiltile_i18n::{grouped, say};
use tiltile_puzzles::marble::plain_search::{Next, PlainSearch, SearchEnd};
use tiltile_puzzles::marble::{Board, Cell, Color, Status, Tilt};
use tiltile_puzzles::messages::explain::board::abridged;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::search::{GaveUp, Search};

use super::{first_line, scene, why_answer_differs};
use crate::Context;
use crate::reply::{Figure, Frame, Tone};

/// Counted over all positions kept. Nobody watches a larger search to its end.
const MAX_MARBLES: usize = 200_000;
const MAX_DRAWN: usize = 100;
const MAX_FIGURES: usize = 8;
/// A larger board cannot be read as a thumbnail.
const MAX_SIDE_OF_A_FIGURE: usize = 16;

pub struct ShownLevels(PlainSearch);

impl ShownLevels {
    pub fn of(board: &Board) -> Result<Self, GaveUp> {
        let max_positions = MAX_MARBLES / board.start().marbles().len();
        let choose = |tilt: &Tilt| match tilt.status() {
            Status::Open => Some(Next::Follow),
            Status::Won => Some(Next::LastLevel),
            Status::Lost => None,
        };
        PlainSearch::run(board, max_positions, &Search::new(), choose).map(Self)
    }

    /// The sentence that ends a finished search, with the answer to `problem`.
    fn conclusion(&self, problem: Problem, context: &Context) -> String {
        let (route, language) = (self.0.route_to_goal(), context.language);
        let answer = first_line(Problem::Fewest, route.as_ref());
        match why_answer_differs(problem, route.as_ref(), language) {
            None => say!(language, playground::so_the_answer_is, answer),
            Some(why) if context.problem == Some(problem) => why,
            // Nobody chose the problem, so the reader may be solving one with no limit.
            Some(why) => say!(language, playground::answer_with_no_limit, answer, why),
        }
    }

    pub fn frame(&self, board: &Board, step: usize, problem: Problem, context: &Context) -> Frame {
        let (Self(search), language) = (self, context.language);
        let last = search.levels.len() - 1;
        let step = step.min(last);
        let level = search.levels[step].clone();
        let tilts: Vec<Tilt> =
            level.clone().take(MAX_DRAWN).filter_map(|at| search.tilt_into(at, board)).collect();
        let rested = (0..level.end).flat_map(|at| search.position(at).cells(Color::Red));
        let rested: Vec<Cell> = rested.collect::<BTreeSet<_>>().into_iter().collect();
        let scene = if step == 0 {
            scene::still(board, &rested)
        } else {
            scene::spread(board, &tilts, &rested)
        };

        // A win leaves no position to go on from.
        let is_open = |&at: &usize| search.position(at).cells(Color::Red).next().is_some();
        let size = |step: usize| search.levels[step].clone().filter(is_open).count();
        let (count, total) = (grouped(size(step)), grouped(level.end));
        let caption = match search.ending {
            SearchEnd::Reached if step == last => {
                let is_in_time = problem.max_moves().is_none_or(|limit| step <= limit);
                let tone = if is_in_time { Tone::Good } else { Tone::Plain };
                let conclusion = self.conclusion(problem, context);
                tone.note(say!(language, playground::level_wins, step, count, conclusion))
            }
            _ if step == 0 => Tone::Plain.note(say!(language, playground::level_start)),
            _ => Tone::Plain.note(say!(language, playground::level_board, step, count, total)),
        };
        let mut frame = Frame::new(scene, step, last, caption).with_bars(size);
        frame.notes.extend(match search.ending {
            SearchEnd::Exhausted if step == last => {
                let conclusion = self.conclusion(problem, context);
                Some(Tone::Bad.note(say!(language, playground::level_exhausted, conclusion)))
            }
            SearchEnd::TooLarge => {
                Some(Tone::Plain.note(say!(language, playground::level_too_large, last)))
            }
            _ => None,
        });
        if board.rows().max(board.columns()) <= MAX_SIDE_OF_A_FIGURE {
            let figure = |(tilt, index)| Figure {
                scene: scene::traced(board, tilt),
                caption: Tone::Plain.note(abridged(&search.route(index))),
            };
            let count = level.len().saturating_sub(MAX_FIGURES);
            frame.more =
                (count > 0).then(|| say!(language, playground::more, count = grouped(count)));
            frame.figures = tilts.iter().zip(level).take(MAX_FIGURES).map(figure).collect();
        }
        frame
    }
}
