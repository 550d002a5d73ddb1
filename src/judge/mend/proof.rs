//! A change is a fix only if the whole judge accepts the program with it, and it then passes
//! thousands of cases that are aimed at where such changes go wrong.

use std::time::Duration;

use crate::domino::generate::uniform;
use crate::judge::Settings;
use crate::judge::diagnose::turned;
use crate::judge::executor::Trouble;
use crate::judge::hunt::{self, RANDOM_CASES, Tally};
use crate::judge::inspect::Inspector;
use crate::judge::lab::Stage;
use crate::judge::log::Log;
use crate::judge::runner::{Runner, Target};
use crate::judge::screen::Screen;
use crate::marble::generate::{self, Size};
use crate::problem::{Problem, PuzzleKind, suite};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::repair::Patch;
use crate::toolchain::checks::Profile;

const FURTHER: usize = 2000;
/// The random cases come last, and a slow program would otherwise lose its fix to them.
const RANDOM_TIME: Duration = Duration::from_secs(6);
/// No `--seed` that people type gives these cases.
const SEED: u64 = 0x7072_6f6f_6600_0001;

/// What a fix is held to, besides the problem.
pub struct Standard<'s, 'i> {
    pub settings: &'s Settings,
    pub inspector: Option<&'s mut Inspector<'i>>,
}

pub enum Proof {
    Holds {
        cases: usize,
    },
    /// With the input that shows it, if there is one.
    Fails(Option<Puzzle>),
    Unfinished,
}

/// `failures` are inputs that the program got wrong before the change.
pub async fn prove(
    runner: &mut Runner<'_>,
    patch: &Patch,
    standard: &mut Standard<'_, '_>,
    failures: &[Puzzle],
    cutoff: Duration,
) -> Result<Proof, Trouble> {
    let (settings, mut lab) =
        (standard.settings, runner.lab.for_copy(&patch.edits, Stage::Proving));
    let build = lab.build(Profile::Judged, &[]);
    let checked = standard.inspector.is_some().then(|| lab.build(Profile::Checked, &[]));
    let screen = match lab.built(build, Stage::Proving, Some(cutoff)).await? {
        None => return Ok(Proof::Unfinished),
        Some(built) if built.is_refused => return Ok(Proof::Fails(None)),
        Some(built) => Screen::new(built.can_run_warm && !settings.is_fresh),
    };
    let runner = &mut Runner {
        lab,
        judged: Target { build, ..runner.judged },
        problem: runner.problem,
        began: runner.began,
        deadline: Some(cutoff),
        has_open_suspect: false,
        screen,
        log: Log::default(),
    };

    let (suite, mut tally, mut aimed) =
        (suite::most_telling_first(runner.problem), Tally::default(), 0);
    let mut catch = hunt::required_cases(runner, &suite, settings, failures, &mut tally).await?;
    if let (None, Some(inspector), Some(checked)) = (&catch, &mut standard.inspector, checked)
        && inspector.is_made_worse(runner, checked, &suite).await?
    {
        return Ok(if runner.lab.is_past(runner.deadline) {
            Proof::Unfinished
        } else {
            Proof::Fails(None)
        });
    }
    if catch.is_none() {
        catch =
            hunt::further_cases(runner, FURTHER, &further(runner.problem, failures), &mut aimed)
                .await?;
    }
    if catch.is_none() {
        catch = hunt::measure(runner, &[usize::MAX]).await?;
    }
    let is_whole =
        aimed == FURTHER && !runner.has_open_suspect && !runner.lab.is_past(runner.deadline);
    if catch.is_none() && is_whole {
        // However few the user asked for, a fix gets the usual number, as far as time allows.
        let usual = Settings {
            seed: settings.seed,
            random_cases: Some(RANDOM_CASES),
            random_time: Some(RANDOM_TIME),
            ..Settings::default()
        };
        catch = hunt::random_cases(runner, &usual, &mut tally).await?;
    }
    Ok(match catch {
        Some(catch) => Proof::Fails(Some(catch.trial.puzzle.clone())),
        None if is_whole && !runner.has_open_suspect => {
            Proof::Holds { cases: tally.total() + aimed }
        }
        None => Proof::Unfinished,
    })
}

/// The cases that a change is likeliest to get wrong: the old failures turned every way, tiny
/// puzzles where everything meets an edge, and those on either side of the limit.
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
