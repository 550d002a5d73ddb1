//! Traces a program's own search on boards that it gets wrong, for its first wrong step and for the
//! mistakes that its steps show.
//!
//! A tracer only records. `watchpoints` and `search_tree` reconstruct a search from that, and `blame` and
//! `causes` compare it with the rule. Each gives up rather than guess.

mod blame;
mod causes;
mod game;
mod instrument;
mod search_tree;
#[cfg(test)]
mod tests;
mod trace;
#[cfg(all(test, unix))]
mod tracer_tests;
mod tracers;
mod watchpoints;

use std::rc::Rc;
use std::time::Duration;

use game::Game;
pub use instrument::tracing_edits;
use tiltile_exec::{JudgeError, Start};
use tiltile_judge::Stage;
use tiltile_judge::run::{Batch, Runner, Target, TestResult};
use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::checks::Profile;
use tiltile_puzzles::marble::{Board, Cell, Direction, Route, Tilt};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::puzzle::Puzzle;
use trace::{Trace, Variables};

use crate::case::{case_of, puzzle_of};

/// How many failing boards are traced besides the counterexample.
const OTHER_FAILURES: usize = 4;
/// Boards that tell the variables apart: the four coordinates differ, both marbles move both ways,
/// and the hole is out of the way. They are square, which spares a program that mixes up N and M.
/// On the last six, which no route wins, the marbles soon meet in every direction and order.
const CALIBRATION: [&str; 9] = [
    "#######\n#..R.##\n#.#...#\n#...#.#\n##...B#\n#O##..#\n#######",
    "#######\n#...#O#\n#.#..##\n##..B.#\n#...#.#\n#.R...#\n#######",
    "#######\n#O#...#\n##..#R#\n#..#..#\n#B...##\n#..#..#\n#######",
    "#######\n##....#\n#.#.R.#\n#..#B.#\n#..#..#\n#O.#.##\n#######",
    "#######\n###...#\n#.#...#\n##..B.#\n#O#..R#\n#.#...#\n#######",
    "#######\n#.R...#\n#..#O.#\n#..#..#\n#B....#\n#.....#\n#######",
    "#######\n#..#..#\n#..#.B#\n#..#..#\n##...R#\n#O##..#\n#######",
    "#######\n#O.##.#\n###...#\n#.....#\n#..RB.#\n#.....#\n#######",
    "#######\n##....#\n#.....#\n#...R##\n#..B..#\n#....O#\n#######",
];

#[derive(Default)]
pub struct TraceFindings {
    pub step: Option<WrongStep>,
    /// The mistakes, each with the number of tilts that show it.
    pub causes: Vec<(Mistake, usize)>,
    /// How often it searched a position again. That is a fault only if it then runs out of time.
    pub repetitions: Option<usize>,
}

/// A tilt that the program's search gets wrong. Each pair of cells is red's and then blue's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongStep {
    /// An input on which the program fails.
    pub board: Board,
    pub is_counterexample: bool,
    /// The tilts that lead to `from`.
    pub route: Route,
    pub from: [Cell; 2],
    pub direction: Direction,
    pub expected: [Cell; 2],
    /// `None` if the search never gets to the expected position, which a shortest route needs.
    pub actual: Option<[Cell; 2]>,
    /// Where `actual` first appears.
    pub line: Option<usize>,
}

/// One run under the tracer.
struct TracedRun<'a> {
    game: Game<'a>,
    trace: Trace,
    wrong_output: Option<&'a [u8]>,
}

/// What the tracer wrote on a board, with the program's own output if that is wrong.
struct Recording<'a> {
    board: &'a Board,
    wrong_output: Option<&'a [u8]>,
    text: String,
}

/// Builds the program with the `tracing` edits, runs it on a few boards, and analyses the traces.
pub async fn trace(
    runner: &mut Runner<'_>,
    problem: Problem,
    tracing: &[Edit],
    failure: &TestResult,
    cutoff: Duration,
) -> Result<TraceFindings, JudgeError> {
    let Puzzle::Board(counterexample) = puzzle_of(&failure.case) else {
        return Ok(TraceFindings::default());
    };
    let cutoff = Some(cutoff.min(runner.context.now() + runner.budget.tracing_time));
    let build = runner.build(Profile::Instrumented, tracing);
    if runner.built(build, Stage::Tracing, cutoff).await?.is_none_or(|built| built.is_refused) {
        return Ok(TraceFindings::default());
    }

    let results = runner.log.results.clone();
    let others = other_failures(&results, &counterexample);
    let mut boards = vec![(counterexample, Some(&failure.output[..]))];
    boards.extend(CALIBRATION.iter().flat_map(|text| text.parse()).map(|board| (board, None)));
    boards.extend(others);

    let case =
        |number: usize| Some(case_of(problem, &Puzzle::Board(boards[number].0.clone())).into());
    let batch = Batch {
        stop_when: &|_| false,
        keeps_results: true,
        start: Start::Fresh,
        target: Some(Target { build, ..runner.judged }),
        cutoff,
        ..runner.plan(Stage::Tracing, boards.len(), &case)
    };
    let traced = runner.run_batch(batch).await?.results;
    let recordings = boards.iter().enumerate().map(|(number, &(ref board, wrong_output))| {
        let text = traced.get(&number).and_then(|result| result.answer()).unwrap_or_default();
        Recording { board, wrong_output, text: String::from_utf8_lossy(text).into() }
    });
    Ok(infer(&Vec::from_iter(recordings), problem))
}

/// Returns the smallest failing board, and a few more up to the middle in size: the smallest are
/// often all alike.
fn other_failures<'a>(
    results: &'a [Rc<TestResult>],
    counterexample: &Board,
) -> Vec<(Board, Option<&'a [u8]>)> {
    let failures = results.iter().filter(|result| !result.is_accepted());
    let failures = failures.filter_map(|result| match puzzle_of(&result.case) {
        Puzzle::Board(board) if board != *counterexample => Some((board, Some(&result.output[..]))),
        Puzzle::Board(_) | Puzzle::Floor(_) => None,
    });
    let mut failures: Vec<_> = failures.collect();
    failures.sort_by_cached_key(|(board, _)| (board.squares().len(), board.squares().to_vec()));
    failures.dedup_by(|one, other| one.0 == other.0);
    let stride = (failures.len() / (OTHER_FAILURES + 1)).max(1);
    failures.into_iter().step_by(stride).take(OTHER_FAILURES).collect()
}

/// Analyses the recordings. The first is of the counterexample.
fn infer(recordings: &[Recording], problem: Problem) -> TraceFindings {
    let mut variables = Variables::default();
    let runs = recordings.iter().map(|&Recording { board, wrong_output, ref text }| TracedRun {
        game: Game::new(board),
        trace: Trace::read(text, &mut variables),
        wrong_output,
    });
    let runs: Vec<_> = runs.collect();
    let Some(trees) = search_tree::reconstruct(&runs, &variables) else {
        return TraceFindings::default();
    };
    let search = blame::TracedSearch::new(&runs, variables, trees);
    let max_tilts = problem.max_moves().unwrap_or(usize::MAX);
    let mut failures = (0..runs.len()).filter(|&index| runs[index].wrong_output.is_some());
    let step = failures.find_map(|index| {
        let step = search.misplaced(index).or_else(|| search.dropped(index, max_tilts))?;
        Some(WrongStep { is_counterexample: index == 0, ..step })
    });
    TraceFindings { step, causes: search.causes(), repetitions: search.repetitions() }
}

impl WrongStep {
    /// Returns the board as it stands before the tilt.
    pub fn before(&self) -> Board {
        self.board.starting_from(&game::position(self.from))
    }

    pub fn right_tilt(&self) -> Tilt {
        self.board.tilt(&game::position(self.from), self.direction)
    }

    pub fn wrong_tilt(&self) -> Option<Tilt> {
        let actual = self.actual?;
        Some(Tilt::claimed(self.direction, self.from, actual, game::position(actual)))
    }
}
