//! Hypotheses about a program for boards.

use std::collections::{BTreeMap, HashSet};

use tiltile_puzzles::marble::Direction;
use tiltile_puzzles::marble::mistakes::{
    BothDrop, Grid, LimitTest, Marking, Model, Outcome, Rule, Turns, WinTest,
};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::mistakes::{Mistake, orders};
use tiltile_puzzles::puzzle::Puzzle;

use super::{Fault, Hypothesis, board_faults};
use crate::diagnose::observation::{BoardAnswer, Observation};

/// As masks for [`Rule::blend`]: all directions, each alone, each axis, and those that share a sign.
const SOME_DIRECTIONS: [u8; 9] = [0xff, 0x03, 0x0c, 0x30, 0xc0, 0x0f, 0xf0, 0x33, 0xcc];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardHypothesis {
    pub(super) problem: Problem,
    pub(super) model: Model,
    /// Whether a win on the last tilt that the model allows may be missed. That covers every late
    /// limit test, whose effect depends on all the details of a queue.
    pub(super) is_limit_loose: bool,
    /// What is added to the count.
    pub(super) offset: isize,
    /// A count that is printed for a failure, and which failures it is printed for.
    pub(super) failure: Option<(Count, Failures)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    Fixed(usize),
    /// How deep the search got, give or take one.
    Depth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Failures {
    All,
    AtTheLimit,
    BelowTheLimit,
}

pub struct BoardRun {
    grid: Grid,
    said: BoardAnswer,
    is_winnable: bool,
}

impl BoardHypothesis {
    /// Returns the count that is printed for a search that failed at `depth`, if one is.
    fn count_for_failure(&self, depth: usize) -> Option<Count> {
        let (count, failures) = self.failure?;
        let is_at_limit = self.model.max_moves.is_some_and(|limit| depth >= limit);
        let applies =
            failures == Failures::All || is_at_limit == (failures == Failures::AtTheLimit);
        applies.then_some(count)
    }

    fn answer_for(&self, outcome: Outcome) -> BoardAnswer {
        match outcome {
            Outcome::Won { .. } if self.problem == Problem::WinsInTen => BoardAnswer::Win,
            Outcome::Won { tilts } => BoardAnswer::Tilts(tilts.saturating_add_signed(self.offset)),
            Outcome::Failed { depth } => match self.count_for_failure(depth) {
                Some(Count::Fixed(count)) => BoardAnswer::Tilts(count),
                Some(Count::Depth) => BoardAnswer::Tilts(depth),
                None => BoardAnswer::Failure,
            },
        }
    }

    /// Returns the models with one more mistake, in all directions or in some, or with another
    /// order of search.
    fn other_models(&self) -> Vec<Model> {
        use Mistake::{ExtraTilt, HoleNeverSeen, NoMoveLimit, StaleMoveLimit, TiltTooFew};
        let base = self.model;
        let is_searched = |it: &Mistake| {
            !matches!(it, ExtraTilt | TiltTooFew | NoMoveLimit | StaleMoveLimit | HoleNeverSeen)
        };
        let mut models = Vec::new();
        let forms = Mistake::of(self.problem).filter(is_searched).flat_map(|it| it.on_boards(base));
        let rarer = [BothDrop::RollOut, BothDrop::StopShort]
            .map(|how| Model { rule: Rule { both_drop: [how; 8], ..base.rule }, ..base });
        for model in forms.chain(rarer) {
            match model.depends_on_order() && !base.depends_on_order() {
                true => models.extend(orders(Direction::ALL).map(|order| Model { order, ..model })),
                false => models.push(model),
            }
            // One that needs an order of its own is narrowed down once it has that.
            if base.depends_on_order() || !model.depends_on_order() {
                models.extend(blends(base.rule, model.rule).map(|rule| Model { rule, ..base }));
            }
        }
        models.extend(blends(base.rule, Rule::RIGHT).map(|rule| Model { rule, ..base }));
        let win_tests = [WinTest::OnTilt, WinTest::WhenTaken];
        // Many faults lose some of the longest routes, so here a late test must fit exactly.
        if base.max_moves == Some(9) {
            for win_test in win_tests {
                let late = Model { limit_test: LimitTest::Late, win_test, ..base };
                models.extend(orders(Direction::ALL).map(|order| Model { order, ..late }));
            }
        }
        if base.depends_on_order() {
            use Marking::{OnArrival, OnArrivalButNotStart, WhenTaken};
            models.extend(orders(Direction::ALL).map(|order| Model { order, ..base }));
            let markings = [OnArrival, OnArrivalButNotStart, WhenTaken];
            models.extend(markings.map(|marking| Model { marking, ..base }));
            let turns = [Turns::Any, Turns::NoRepeat, Turns::OtherAxis];
            models.extend(turns.map(|turns| Model { turns, ..base }));
            models.extend(win_tests.map(|win_test| Model { win_test, ..base }));
            models.push(Model { skips_still: !base.skips_still, ..base });
        }
        // Programs leave a direction out whichever marble is in front.
        let mut once = HashSet::new();
        models.retain(|it| {
            it.rule.is_tried.chunks(2).all(|pair| pair[0] == pair[1]) && once.insert(*it)
        });
        models
    }
}

impl Hypothesis for BoardHypothesis {
    type Run = BoardRun;

    fn right(problem: Problem) -> Self {
        let model = Model::right(problem.max_moves());
        Self { problem, model, is_limit_loose: false, offset: 0, failure: None }
    }

    fn read(problem: Problem, observation: &Observation) -> Option<BoardRun> {
        let Puzzle::Board(board) = &observation.puzzle else { return None };
        let (said, is_winnable) = (observation.said(problem)?, observation.is_winnable);
        Some(BoardRun { grid: Grid::new(board), said, is_winnable })
    }

    fn predict(&self, puzzle: &Puzzle) -> Option<BoardRun> {
        let Puzzle::Board(board) = puzzle else { return None };
        let grid = Grid::new(board);
        let outcome = self.model.outcome(&grid);
        let is_winnable = matches!(outcome, Outcome::Won { .. });
        Some(BoardRun { said: self.answer_for(outcome), grid, is_winnable })
    }

    fn explains(&self, run: &BoardRun) -> bool {
        let outcome = self.model.outcome(&run.grid);
        let is_failure = run.said == BoardAnswer::Failure || run.said.is_odd();
        match (outcome, run.said) {
            (_, said) if said == self.answer_for(outcome) => true,
            (Outcome::Won { tilts }, _) => {
                is_failure && self.is_limit_loose && Some(tilts) == self.model.max_moves
            }
            (Outcome::Failed { depth }, said) => match (self.count_for_failure(depth), said) {
                (Some(Count::Depth), BoardAnswer::Tilts(count)) => count.abs_diff(depth) <= 1,
                (count, _) => count.is_none() && is_failure,
            },
        }
    }

    fn neighbours(&self, runs: &[BoardRun]) -> Vec<Self> {
        let mut hypotheses: Vec<_> =
            self.other_models().into_iter().map(|model| Self { model, ..*self }).collect();
        let limits = match self.problem.max_moves() {
            Some(_) => &[
                (Some(11), false),
                (Some(11), true),
                (Some(9), false),
                (Some(12), false),
                (None, false),
            ][..],
            None => &[(Some(10), false), (Some(11), false), (Some(11), true)],
        };
        hypotheses.extend(limits.iter().map(|&(max_moves, is_limit_loose)| Self {
            model: Model { max_moves, ..self.model },
            is_limit_loose,
            ..*self
        }));
        if self.problem != Problem::WinsInTen {
            hypotheses.extend([-1, 1].map(|offset| Self { offset, ..*self }));
            let usual = usual_count_for_failure(runs).map(Count::Fixed);
            for count in usual.into_iter().chain([Count::Depth]) {
                for failures in [Failures::All, Failures::AtTheLimit, Failures::BelowTheLimit] {
                    hypotheses.push(Self { failure: Some((count, failures)), ..*self });
                }
            }
        }
        hypotheses
    }

    fn faults(&self) -> Vec<Fault<Self>> {
        board_faults::of(*self)
    }
}

/// Returns the rules that are like `other` in some cases only, and otherwise like `base`.
fn blends(base: Rule, other: Rule) -> impl Iterator<Item = Rule> {
    let masks =
        [0xff, Rule::LEADS[0], Rule::LEADS[1]].map(|led| SOME_DIRECTIONS.map(|ways| ways & led));
    let rules = masks.into_iter().flatten().map(move |mask| base.blend(other, mask));
    rules.filter(move |&rule| rule != base)
}

fn usual_count_for_failure(runs: &[BoardRun]) -> Option<usize> {
    let mut counts = BTreeMap::new();
    for run in runs.iter().filter(|run| !run.is_winnable) {
        if let BoardAnswer::Tilts(count @ 1..) = run.said {
            *counts.entry(count).or_insert(0) += 1;
        }
    }
    counts.into_iter().max_by_key(|&(_, times)| times).map(|(count, _)| count)
}
