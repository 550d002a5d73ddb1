//! Traces a program's own search on boards that it gets wrong, for its first wrong step and for the
//! mistakes that its steps show.
//!
//! A tracer only records. `slots` and `lineage` reconstruct a search from that, and `blame` and
//! `causes` compare it with the rule. Each gives up rather than guess.

mod blame;
mod causes;
mod game;
mod lineage;
mod slots;
#[cfg(test)]
mod tests;
mod trace;
#[cfg(all(test, unix, feature = "parsers"))]
mod tracer_tests;

use std::cell::RefCell;
use std::time::Duration;

use super::context::Stage;
use super::executor::{JudgeError, Start};
use super::runner::{Batch, Runner, Target};
use super::test_result::TestResult;
use crate::marble::{Board, Cell, Color, Direction, Roll, Route, Stop, Tilt};
use crate::problem::Problem;
use crate::problem::mistakes::Mistake;
use crate::puzzle::Puzzle;
use crate::source::Edit;
use crate::toolchain::checks::Profile;
use game::Game;
use trace::{Trace, Variables};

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
pub struct Seen {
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
struct Watched<'a> {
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
pub async fn watch(
    runner: &mut Runner<'_>,
    tracing: &[Edit],
    failure: &TestResult,
    cutoff: Duration,
) -> Result<Seen, JudgeError> {
    let Puzzle::Board(counterexample) = &failure.puzzle else { return Ok(Seen::default()) };
    let cutoff = Some(cutoff.min(runner.context.now() + runner.budget.tracing_time));
    let build = runner.context.build(Profile::Instrumented, tracing);
    if runner.context.built(build, Stage::Tracing, cutoff).await?.is_none_or(|it| it.is_refused) {
        return Ok(Seen::default());
    }

    let calibration: Vec<Board> = CALIBRATION.iter().flat_map(|text| text.parse()).collect();
    let results = runner.log.results.clone();
    let mut boards = vec![(counterexample, Some(&failure.output[..]))];
    boards.extend(calibration.iter().map(|board| (board, None)));
    boards.extend(other_failures(results.iter().map(|result| &**result), counterexample));

    let texts = RefCell::new(vec![String::new(); boards.len()]);
    let puzzle = |number: usize| Some(Puzzle::Board(boards[number].0.clone()));
    let keep = |result: &TestResult| {
        let number = (0..boards.len()).find(|&it| puzzle(it).as_ref() == Some(&result.puzzle));
        if let Some((number, text)) = number.zip(result.answer()) {
            texts.borrow_mut()[number] = String::from_utf8_lossy(text).into();
        }
        false
    };
    let (plan, target) =
        (runner.plan(Stage::Tracing, boards.len(), &puzzle), Target { build, ..runner.judged });
    let (start, target) = (Start::Fresh, Some(target));
    runner.run_batch(Batch { stop_when: &keep, start, target, cutoff, ..plan }).await?;

    let recording = |(&(board, wrong_output), text)| Recording { board, wrong_output, text };
    let recordings: Vec<_> = boards.iter().zip(texts.take()).map(recording).collect();
    Ok(infer(&recordings, runner.problem))
}

/// Returns the smallest failing board, and a few more up to the middle in size: the smallest are
/// often all alike.
fn other_failures<'a>(
    results: impl Iterator<Item = &'a TestResult>,
    counterexample: &Board,
) -> Vec<(&'a Board, Option<&'a [u8]>)> {
    let failures = results.filter_map(|result| match &result.puzzle {
        Puzzle::Board(board) if !result.is_accepted() && board != counterexample => {
            Some((board, Some(&result.output[..])))
        }
        Puzzle::Board(_) | Puzzle::Floor(_) => None,
    });
    let mut failures: Vec<_> = failures.collect();
    failures.sort_by_key(|(board, _)| (board.squares().len(), board.squares()));
    failures.dedup_by_key(|(board, _)| *board);
    let stride = (failures.len() / (OTHER_FAILURES + 1)).max(1);
    failures.into_iter().step_by(stride).take(OTHER_FAILURES).collect()
}

/// Analyses the recordings. The first is of the counterexample.
fn infer(recordings: &[Recording], problem: Problem) -> Seen {
    let mut variables = Variables::default();
    let runs = recordings.iter().map(|&Recording { board, wrong_output, ref text }| Watched {
        game: Game::new(board),
        trace: Trace::read(text, &mut variables),
        wrong_output,
    });
    let runs: Vec<_> = runs.collect();
    let Some(lineages) = lineage::reconstruct(&runs, &variables) else { return Seen::default() };
    let evidence = blame::Evidence::new(&runs, variables, lineages);
    let most_tilts = problem.max_moves().unwrap_or(usize::MAX);
    let mut failures = (0..runs.len()).filter(|&index| runs[index].wrong_output.is_some());
    let step = failures.find_map(|index| {
        let step = evidence.misplaced(index).or_else(|| evidence.dropped(index, most_tilts))?;
        Some(WrongStep { is_counterexample: index == 0, ..step })
    });
    Seen { step, causes: evidence.causes(), repetitions: evidence.repetitions() }
}

impl WrongStep {
    /// Returns the board as it stands before the tilt.
    pub fn before(&self) -> Board {
        self.board.starting_from(&game::position(self.from))
    }

    pub fn right_tilt(&self) -> Tilt {
        self.board.tilt(&game::position(self.from), self.direction)
    }

    /// Returns the program's tilt, as far as a picture needs it. A marble that left its line is
    /// drawn with no trail.
    pub fn wrong_tilt(&self) -> Option<Tilt> {
        let (actual, is_across) = (self.actual?, self.direction.offset().0 == 0);
        let rolls = [Color::Red, Color::Blue].map(|color| {
            let (from, to) = (self.from[color as usize], actual[color as usize]);
            let is_in_line = if is_across { from.row == to.row } else { from.column == to.column };
            Roll { color, from: if is_in_line { from } else { to }, to, stop: Stop::Wall }
        });
        Some(Tilt { direction: self.direction, rolls: rolls.into(), after: game::position(actual) })
    }
}
