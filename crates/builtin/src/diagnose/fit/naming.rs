//! Decides which faults of the best fit are beyond doubt.

use tiltile_puzzles::problem::mistakes::Mistake;

use super::beam::Fit;
use super::{Cause, Evidence, Fault, Hypothesis};
use crate::diagnose::MIN_FAILURES;
use crate::diagnose::observation::Observation;

/// A fit accounts for a program if it misses one run at most for this many that go wrong. Fits
/// with a false fault have explained two thirds.
const WRONG_PER_MISS: usize = 8;
/// With fewer runs so many choices fit nearly anything, and a fit must miss none.
const MIN_RUNS: usize = 100;

/// The evidence for and against a fault, from the runs where it makes a difference.
#[derive(Default)]
struct FaultEvidence {
    /// Runs that only the hypothesis with it explains.
    support: usize,
    /// Runs that only the hypothesis without it explains.
    against: usize,
    /// Runs that neither explains, and for which it predicts something of its own.
    mispredicted: usize,
}

/// How well the best fit explains all the runs.
struct OverallFit {
    /// The answers that a right program would not give.
    wrong: usize,
    missed: usize,
    /// Those of the missed that are no crash or time-out.
    missed_answers: usize,
    faults: usize,
    runs: usize,
}

impl OverallFit {
    fn is_close(&self) -> bool {
        self.missed_answers * WRONG_PER_MISS <= if self.runs < MIN_RUNS { 0 } else { self.wrong }
    }

    fn confirms(
        &self,
        &FaultEvidence { support, against, mispredicted, .. }: &FaultEvidence,
        is_broad: bool,
    ) -> bool {
        support >= MIN_FAILURES
            && match is_broad {
                // It may spare some of the inputs that it is about, if nothing else is amiss.
                true if self.missed == against && self.faults == 1 => against <= support,
                true => self.missed * 2 * WRONG_PER_MISS <= support,
                // A fault that explains less than is left unexplained may only mimic the rest.
                false => {
                    self.is_close()
                        && self.missed_answers < support
                        && against * WRONG_PER_MISS <= support
                        && mispredicted * 2 <= support
                }
            }
    }
}

/// Returns the causes to name. `observed` are the observations that `runs` were read from.
pub fn name<T: Hypothesis>(
    right: T,
    fits: &[Fit<T>],
    runs: &[T::Run],
    observed: &[&Observation],
) -> (Vec<Cause>, Option<Evidence>) {
    let best = &fits[0];
    let is_answer = |&at: &usize| observed[at].answer.is_some();
    let faults = best.hypothesis.faults();
    let overall = OverallFit {
        wrong: (0..runs.len()).filter(is_answer).filter(|&at| !right.explains(&runs[at])).count(),
        missed: best.missed.len(),
        missed_answers: best.missed.iter().copied().filter(is_answer).count(),
        faults: faults.len(),
        runs: runs.len(),
    };
    let records: Vec<_> = faults.iter().map(|it| (it, record(best, it, runs, observed))).collect();
    // A broad fault that is in doubt hides what would speak against the others.
    let hides_others = |(fault, record): &(&Fault<T>, FaultEvidence)| {
        fault.is_broad
            && !fault.cause.is_late_limit
            && !overall.confirms(record, true)
            && record.support * 4 > overall.wrong
    };
    if records.iter().any(hides_others) {
        return (Vec::new(), None);
    }
    let sure = records.iter().filter(|(fault, record)| overall.confirms(record, fault.is_broad));
    let is_exact = overall.faults == 1 || overall.missed_answers == 0;
    let shared = sure
        .filter(|(fault, _)| is_exact || !only_loses_positions(fault.cause.mistake))
        .filter_map(|(fault, record)| Some((record.support, in_every_fit(&fault.cause, fits)?)));
    let mut named: Vec<_> = shared.collect();
    let agreed = (0..runs.len()).filter(|at| !best.missed.contains(at));
    let evidence = (overall.is_close() && named.len() == faults.len()).then(|| Evidence {
        compared: runs.len(),
        agreed: runs.len() - best.missed.len(),
        failures: agreed.filter(|&at| !observed[at].result.is_accepted()).count(),
    });
    named.sort_by_key(|&(support, _)| std::cmp::Reverse(support));
    (named.into_iter().map(|(_, cause)| cause).collect(), evidence)
}

/// Whether a mistake only loses positions. These look alike, so beside other faults only an exact
/// fit tells them apart.
fn only_loses_positions(mistake: Mistake) -> bool {
    use Mistake::{BlueDropEndsSearch, SeenEndsLoop, SeenRedOnly, SeenSeparately, TiltDiscarded};
    matches!(
        mistake,
        SeenRedOnly | SeenSeparately | SeenEndsLoop | TiltDiscarded | BlueDropEndsSearch
    )
}

fn record<T: Hypothesis>(
    best: &Fit<T>,
    fault: &Fault<T>,
    runs: &[T::Run],
    observed: &[&Observation],
) -> FaultEvidence {
    let mut record = FaultEvidence::default();
    for (at, run) in runs.iter().enumerate() {
        match (!best.missed.contains(&at), fault.without.explains(run)) {
            (true, true) => {}
            (true, false) => record.support += 1,
            (false, true) => record.against += 1,
            (false, false) => {
                let predicted = best.hypothesis.predict(&observed[at].puzzle);
                let is_own = predicted.is_some_and(|run| !fault.without.explains(&run));
                record.mispredicted += usize::from(is_own && observed[at].answer.is_some());
            }
        }
    }
    record
}

/// Returns as much of `cause` as all the good fits share.
fn in_every_fit<T>(cause: &Cause, fits: &[Fit<T>]) -> Option<Cause> {
    fits.iter().try_fold(cause.clone(), |mut shared, fit| {
        let other = fit.causes.iter().find(|it| it.mistake.family() == cause.mistake.family())?;
        if other.mistake != shared.mistake {
            shared.mistake = shared.mistake.family();
        }
        if (&other.directions, &other.sides) != (&shared.directions, &shared.sides) {
            (shared.directions, shared.sides) = Default::default();
        }
        Some(shared)
    })
}
