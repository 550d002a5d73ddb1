//! Decides which faults of the best fit are beyond doubt.

use super::beam::Fit;
use super::{Cause, Evidence, Fault, Theory};
use crate::judge::diagnose::LEAST_FAILURES;
use crate::judge::diagnose::observation::Observation;
use crate::problem::mistakes::Mistake;

/// A fit accounts for a program if it misses one run at most for this many that go wrong. Fits
/// with a false fault have explained two thirds.
const WRONG_PER_MISS: usize = 8;
/// Where it does not, a fault must foretell this many telling answers.
const LEAST_FORETOLD: usize = 12;

/// How a fault fares on the runs where it makes a difference.
#[derive(Default)]
struct Record {
    /// Runs that only the theory with it explains, and the telling ones among them.
    support: usize,
    foretold: usize,
    /// Runs that only the theory without it explains.
    against: usize,
    /// Runs that neither explains, and for which it foretells something of its own.
    astray: usize,
}

/// `observed` are the observations that `runs` were read from.
pub fn name<T: Theory>(
    right: T,
    fits: &[Fit<T>],
    runs: &[T::Run],
    observed: &[&Observation],
) -> (Vec<Cause>, Option<Evidence>) {
    let best = &fits[0];
    let is_answer = |&at: &usize| observed[at].answer.is_some();
    let wrong = (0..runs.len()).filter(is_answer).filter(|&at| !right.explains(&runs[at])).count();
    let missed_answers = best.missed.iter().copied().filter(is_answer).count();
    let is_close = missed_answers * WRONG_PER_MISS <= wrong;

    if std::env::var_os("TILTILE_FIT").is_some() {
        eprintln!("FIT");
    }
    let faults = best.theory.faults();
    let records: Vec<_> = faults.iter().map(|fault| record(best, fault, runs, observed)).collect();
    let missed = best.missed.len();
    let is_sure = |fault: &Fault<T>, &Record { support, against, astray, .. }: &Record| {
        let is_borne_out = against * WRONG_PER_MISS <= support;
        support >= LEAST_FAILURES
            && match fault.is_broad {
                // It may spare some of the inputs that it is about, if nothing else is amiss.
                true if missed == against && faults.len() == 1 => against * 2 <= support,
                true => is_borne_out && missed * WRONG_PER_MISS <= support,
                // A fault that explains less than is left unexplained may only mimic the rest.
                false => {
                    is_borne_out && is_close && astray * 2 <= support && missed_answers < support
                }
            }
    };
    // A broad fault that is in doubt hides what would speak against the others.
    let is_excused = |(fault, record): (&Fault<T>, &Record)| {
        fault.is_broad
            && !fault.cause.is_late_limit
            && !is_sure(fault, record)
            && record.support * 4 > wrong
    };
    let is_sound = !faults.iter().zip(&records).any(is_excused);
    let mut named = Vec::new();
    for (fault, record @ &Record { support, foretold, against, astray }) in
        faults.iter().zip(&records)
    {
        let stands_alone =
            foretold >= LEAST_FORETOLD && (against + astray) * WRONG_PER_MISS <= foretold;
        if std::env::var_os("TILTILE_FIT").is_some() {
            eprintln!(
                "  {:?} {:?} broad {} support {support} foretold {foretold} against {against} astray {astray} | missed {} wrong {wrong} of {} fits {}",
                fault.cause.mistake,
                fault.cause.directions,
                fault.is_broad,
                best.missed.len(),
                runs.len(),
                fits.len()
            );
        }
        if is_sound && (is_sure(fault, record) || stands_alone) {
            named.extend(in_every_fit(&fault.cause, fits).map(|cause| (support, cause)));
        }
    }
    let agreed = (0..runs.len()).filter(|at| !best.missed.contains(at));
    let evidence = (is_close && named.len() == faults.len()).then(|| Evidence {
        compared: runs.len(),
        agreed: runs.len() - best.missed.len(),
        failures: agreed.filter(|&at| !observed[at].trial.is_accepted()).count(),
    });
    named.sort_by_key(|&(support, _)| std::cmp::Reverse(support));
    (named.into_iter().map(|(_, cause)| cause).collect(), evidence)
}

fn record<T: Theory>(
    best: &Fit<T>,
    fault: &Fault<T>,
    runs: &[T::Run],
    observed: &[&Observation],
) -> Record {
    let mut record = Record::default();
    for (at, run) in runs.iter().enumerate() {
        match (!best.missed.contains(&at), fault.without.explains(run)) {
            (true, true) => {}
            (true, false) => {
                record.support += 1;
                record.foretold += usize::from(
                    T::is_telling(run) && (!fault.is_broad || fault.cause.is_late_limit),
                );
            }
            (false, true) => record.against += 1,
            (false, false) => {
                let imagined = best.theory.imagine(&observed[at].trial.puzzle);
                let is_own = imagined.is_some_and(|run| !fault.without.explains(&run));
                record.astray += usize::from(is_own && observed[at].answer.is_some());
            }
        }
    }
    record
}

/// As much of `cause` as all the good fits share.
fn in_every_fit<T>(cause: &Cause, fits: &[Fit<T>]) -> Option<Cause> {
    let family = |mistake| match mistake {
        Mistake::RedRollsFirst | Mistake::BlueRollsFirst => Mistake::WrongMarbleFirst,
        other => other,
    };
    fits.iter().try_fold(cause.clone(), |mut shared, fit| {
        let other = fit.causes.iter().find(|it| family(it.mistake) == family(cause.mistake))?;
        if other.mistake != shared.mistake {
            shared.mistake = family(shared.mistake);
        }
        if (&other.directions, &other.sides) != (&shared.directions, &shared.sides) {
            (shared.directions, shared.sides) = Default::default();
        }
        Some(shared)
    })
}
