//! Validates a plausible patch. It is a tested fix only if a real build of it passes the suite, and
//! thousands of cases that are aimed at where such patches go wrong.

use std::time::Duration;

use crate::domino::generate::uniform;
use crate::judge::Settings;
use crate::judge::context::Stage;
use crate::judge::diagnose::turned;
use crate::judge::executor::JudgeError;
use crate::judge::run_log::RunLog;
use crate::judge::runner::{Runner, Target};
use crate::judge::sanitizer::SanitizerRunner;
use crate::judge::stress_test::{self, TestCounts};
use crate::judge::warm_screening::WarmScreening;
use crate::marble::generate::{self, Size};
use crate::mutation::Patch;
use crate::problem::{Problem, PuzzleKind, suite};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::toolchain::checks::Profile;

/// The seed of the aimed cases. No `--seed` that people type gives the same ones.
const SEED: u64 = 0x7072_6f6f_6600_0001;

/// The user's tests and the sanitizers, which a fix must pass too.
pub struct ValidationConfig<'s, 'i> {
    pub settings: &'s Settings,
    pub sanitizer: Option<&'s mut SanitizerRunner<'i>>,
}

pub enum Validation {
    Passed {
        cases: usize,
    },
    /// It failed, on this input if there is one.
    Failed(Option<Puzzle>),
    Unfinished,
}

/// Builds and tests `patch`. `failures` are inputs that the program got wrong before it.
pub async fn validate_patch(
    runner: &mut Runner<'_>,
    patch: &Patch,
    config: &mut ValidationConfig<'_, '_>,
    failures: &[Puzzle],
    cutoff: Duration,
) -> Result<Validation, JudgeError> {
    let settings = config.settings;
    let mut context = runner.context.for_copy(&patch.edits, Stage::Validating);
    let build = context.build(Profile::Judged, &[]);
    let checked = config.sanitizer.is_some().then(|| context.build(Profile::Checked, &[]));
    let screen = match context.built(build, Stage::Validating, Some(cutoff)).await? {
        None => return Ok(Validation::Unfinished),
        Some(built) if built.is_refused => return Ok(Validation::Failed(None)),
        Some(built) => WarmScreening::new(built.can_run_warm && !settings.is_fresh),
    };
    let runner = &mut Runner {
        context,
        judged: Target { build, ..runner.judged },
        problem: runner.problem,
        began: runner.began,
        deadline: Some(cutoff),
        budget: runner.budget,
        has_open_suspect: false,
        screen,
        log: RunLog::default(),
    };

    let (suite, mut counts, mut aimed) =
        (suite::most_telling_first(runner.problem), TestCounts::default(), 0);
    let mut failed_case =
        stress_test::required_cases(runner, &suite, settings, failures, &mut counts).await?;
    if let (None, Some(sanitizer), Some(checked)) = (&failed_case, &mut config.sanitizer, checked)
        && sanitizer.is_made_worse(runner, checked, &suite).await?
    {
        return Ok(if runner.context.is_past(runner.deadline) {
            Validation::Unfinished
        } else {
            Validation::Failed(None)
        });
    }
    let wanted = runner.budget.validation.runs;
    if failed_case.is_none() {
        let further = further(runner.problem, failures);
        failed_case = stress_test::further_cases(runner, wanted, &further, &mut aimed).await?;
    }
    if failed_case.is_none() {
        failed_case = stress_test::measure(runner, &[usize::MAX]).await?;
    }
    let is_whole =
        aimed == wanted && !runner.has_open_suspect && !runner.context.is_past(runner.deadline);
    if failed_case.is_none() && is_whole {
        // Run the budget's random cases even if the user asked for fewer.
        let usual = Settings {
            seed: settings.seed,
            random_cases: Some(runner.budget.random_validation.runs),
            random_time: Some(runner.budget.random_validation.time),
            ..Settings::default()
        };
        failed_case = stress_test::random_cases(runner, &usual, &mut counts).await?;
    }
    Ok(match failed_case {
        Some(failed_case) => Validation::Failed(Some(failed_case.result.puzzle.clone())),
        None if is_whole && !runner.has_open_suspect => {
            Validation::Passed { cases: counts.total() + aimed }
        }
        None => Validation::Unfinished,
    })
}

/// Returns a maker of the cases that a patch is likeliest to get wrong: the old failures turned
/// every way, tiny puzzles, and those on either side of the move limit.
pub fn further(problem: Problem, failures: &[Puzzle]) -> impl Fn(usize) -> Puzzle {
    let orientations = |failure: &Puzzle| match failure {
        Puzzle::Board(board) => (1..8).map(|way| Puzzle::Board(turned(board, way))).collect(),
        Puzzle::Floor(_) => Vec::new(),
    };
    let turned: Vec<_> = failures.iter().flat_map(orientations).collect();
    move |number| {
        let random = &mut Random::new(SEED ^ number as u64);
        match (number % 3, turned.get(number / 3), problem.kind()) {
            (0, Some(puzzle), _) => puzzle.clone(),
            (1, _, PuzzleKind::Marble) => {
                let size = Size::new(random.between(4, 7), random.between(4, 7));
                Puzzle::Board(generate::random(size.unwrap_or(Size::LARGEST), random))
            }
            (1, _, PuzzleKind::Domino) => {
                Puzzle::Floor(uniform(random.between(1, 7), &[1, 1, 2], random))
            }
            _ => suite::random(problem, SEED, number as u64).puzzle(),
        }
    }
}
