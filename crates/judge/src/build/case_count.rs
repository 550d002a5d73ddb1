//! Detects a program that reads a count of cases first.

use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{JudgeError, Start};

use crate::context::Stage;
use crate::problem::{Problem, TestCase};
use crate::run::{CaseCountHeader, Runner, TestResult, after_label, without_label};

/// The time limit of a probe. A program that gets the wrong form may hang, and any other is quick.
const PROBE_TIME: Duration = Duration::from_millis(1500);
/// How many answers must be right to show the form, when there is no label.
const PROBES: usize = 3;

/// Whether the program answers the easy cases of one of `problems` only when a count comes first.
pub async fn wants_a_count(
    runner: &mut Runner<'_>,
    problems: &[Rc<dyn Problem>],
) -> Result<bool, JudgeError> {
    for problem in problems.iter().filter(|problem| problem.allows_case_count()) {
        runner.set_problem(problem.clone());
        let cases = problem.easy_cases();
        let Some(easiest) = cases.first() else { continue };
        let plain = probe(runner, easiest, false).await?;
        if plain.as_ref().is_some_and(|result| !result.fails_every_variant(&**problem)) {
            return Ok(false);
        }
        let mut is_always_right = true;
        // Use cases with different answers, so that a constant output cannot pass.
        for case in cases.iter().step_by(2).take(PROBES) {
            let Some(result) = probe(runner, case, true).await? else {
                is_always_right = false;
                break;
            };
            let bare = without_label(&result.output);
            let is_labelled = bare != result.output;
            let is_right = result.answer().is_some()
                && (runner.is_right(case, &bare).await? || problem.fits_variant(case, &bare));
            let is_new_form =
                is_only_a_label(&result) && !plain.as_ref().is_some_and(is_only_a_label);
            if is_new_form || is_labelled && is_right {
                return Ok(true);
            }
            is_always_right &= is_right;
            if !is_always_right && !is_labelled {
                break;
            }
        }
        if is_always_right {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the output is the label and one number, right or wrong.
fn is_only_a_label(result: &TestResult) -> bool {
    let number = result.answer().and_then(after_label).and_then(|it| str::from_utf8(it).ok());
    number.is_some_and(|number| number.trim().parse::<i64>().is_ok())
}

async fn probe(
    runner: &mut Runner<'_>,
    case: &TestCase,
    is_counted: bool,
) -> Result<Option<TestResult>, JudgeError> {
    runner.adaptation.case_count_header =
        if is_counted { CaseCountHeader::Count } else { CaseCountHeader::Plain };
    let outcome =
        runner.probe(Stage::Identifying, case, Start::Fresh, PROBE_TIME, runner.deadline).await;
    runner.adaptation.case_count_header = CaseCountHeader::Plain;
    Ok(outcome?.map(Rc::unwrap_or_clone))
}
