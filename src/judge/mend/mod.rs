//! Searches for a few small changes with which the program is accepted.
//!
//! ```text
//! draft → silence the extra prints → try changes on a bank of cases → trim → prove
//!                                              └──── the case that refutes it ────┘
//! ```

mod admission;
mod bank;
mod bench;
mod proof;
mod race;
mod rig;
mod runs;
mod search;
mod silence;
mod trim;

use std::ops::Range;
use std::time::Duration;

use super::executor::Trouble;
use super::runner::Runner;
use super::trial::Trial;
use crate::repair::{Code, Patch, Spot, Suspects};
use crate::toolchain::Submission;
pub use bank::one_of_each;
use bench::Bench;
use proof::Proof;
pub use proof::Standard;
use search::Search;

/// The search ends this long before the cutoff, or a quarter of its time before, for the proof.
const PROOF_TIME: Duration = Duration::from_secs(9);
/// Where a failure comes and goes, any change could pass by luck unless it is this common.
const LEAST_UNSTEADY_FAILURES: usize = 5;

/// What the search has found. It is filled in step by step, so that Ctrl-C loses none of it.
#[derive(Clone, Default)]
pub struct Mending {
    pub fix: Option<Fix>,
    /// The best change that is not proved.
    pub lead: Option<Lead>,
    /// The statements that print more than the answer.
    pub prints: Vec<Range<usize>>,
    pub stuck: Option<Stuck>,
}

#[derive(Clone)]
pub struct Fix {
    pub patch: Patch,
    /// How many cases the mended program passed.
    pub cases: usize,
    /// What its changes are about, other than those that silence a print.
    pub spots: Vec<Spot>,
}

#[derive(Clone)]
pub struct Lead {
    pub spots: Vec<Spot>,
    /// Of the `failures` that it was tried on. It breaks no case that passed.
    pub mended: usize,
    pub failures: usize,
}

/// The loop or function that a program which ran out of time or room did not get out of.
#[derive(Clone)]
pub struct Stuck {
    pub place: Range<usize>,
    /// Whether it is the loop that rolls a marble, and went round more often than any board allows.
    pub is_roll: bool,
}

/// What the search starts from.
#[derive(Clone, Copy)]
pub struct Patient<'a> {
    pub submission: &'a Submission,
    pub code: Code<'a>,
    pub failure: &'a Trial,
    pub is_unsteady: bool,
    pub suspects: &'a Suspects,
    /// Is told what is known before any change is tried.
    pub on_admission: &'a dyn Fn(&Mending),
}

/// Why work on the bench ends early.
enum Halt {
    OutOfTime,
    Trouble(Trouble),
}

impl From<Trouble> for Halt {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}

/// Tells whether it came to a fix, or to the end of what it would try, before the `cutoff`.
pub async fn mend(
    runner: &mut Runner<'_>,
    patient: Patient<'_>,
    standard: &mut Standard<'_, '_>,
    cutoff: Duration,
    found: &mut Mending,
) -> Result<bool, Trouble> {
    match look_for_fix(runner, patient, standard, cutoff, found).await {
        Ok(()) => Ok(true),
        Err(Halt::OutOfTime) => Ok(false),
        Err(Halt::Trouble(trouble)) => Err(trouble),
    }
}

async fn look_for_fix(
    runner: &mut Runner<'_>,
    patient: Patient<'_>,
    standard: &mut Standard<'_, '_>,
    cutoff: Duration,
    found: &mut Mending,
) -> Result<(), Halt> {
    let last_try = cutoff - PROOF_TIME.min(cutoff.saturating_sub(runner.lab.now()) / 4);
    let bank = bank::choose(runner, patient);
    let mut bench = Bench::open(runner, patient, bank.pace, last_try).await?;
    found.stuck = bench.where_stuck(runner).await?;
    (patient.on_admission)(found);
    bench.admit(runner, bank.puzzles).await?;
    if patient.is_unsteady && bench.failing_puzzles().len() < LEAST_UNSTEADY_FAILURES {
        return Ok(());
    }
    let quiet = silence::silence(&mut bench, runner).await?;
    found.prints = bench.steps(&quiet).iter().map(|step| step.focus()).collect();

    let mut search = Search::new(quiet);
    while let Some(whole) = search.next_whole(&mut bench, runner, &mut found.lead).await? {
        let failures = bench.failing_puzzles();
        let mut refutation =
            bench.screen(runner, &whole, proof::further(runner.problem, &failures)).await?;
        if refutation.is_none() {
            for trimmed in trim::shortest_first(&mut bench, runner, &whole).await? {
                let patch = bench.patch(&trimmed);
                match proof::prove(runner, &patch, standard, &failures, cutoff).await? {
                    Proof::Holds { cases } => {
                        found.fix = Some(Fix { patch, cases, spots: bench.spots(&trimmed) });
                        return Ok(());
                    }
                    Proof::Unfinished => return Err(Halt::OutOfTime),
                    Proof::Fails(puzzle) => refutation = puzzle,
                }
            }
        }
        found.lead = None;
        search.reject(&mut bench, runner, whole, refutation).await?;
    }
    Ok(())
}
