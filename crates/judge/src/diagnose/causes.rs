//! The causes that a program for any problem can have. Each is named only if a run shows it.

use std::rc::Rc;

use tiltile_i18n::{decode, grouped, say};
use tiltile_lang::mutation::ChangeReason;

use super::growth::GrowthOrder;
use crate::expert::{Cause, Explanation, Wording};
use crate::paragraph::{Advice, Part};
use crate::report::Change;
use crate::run::{TestResult, Verdict};

const OUTPUT_FORMAT: &str = "output-format";

enum GeneralCause {
    /// A change for that reason has fixed failures.
    Changed(&'static str, ChangeReason),
    OutputFormat,
    SlowGrowth(GrowthOrder),
}

impl GeneralCause {
    fn named(self, name: &'static str) -> Cause {
        Cause { name, family: name, explanation: Rc::new(self) }
    }
}

/// Returns the name of the cause that a change for `reason` fixes, if it has one.
pub fn name_of(reason: ChangeReason) -> Option<&'static str> {
    Some(match reason {
        ChangeReason::Overflow => "overflow",
        ChangeReason::LeftoverState => "leftover-state",
        ChangeReason::OutputFormat => OUTPUT_FORMAT,
        ChangeReason::RecursionDepth => "recursion-depth",
        ChangeReason::SlowInput => "slow-input",
        _ => return None,
    })
}

/// Whether a change for `reason` leaves a program's logic as it is. If it fixes even one input, its
/// cause is certain.
pub fn keeps_the_logic(reason: ChangeReason) -> bool {
    matches!(
        reason,
        ChangeReason::Overflow | ChangeReason::RecursionDepth | ChangeReason::SlowInput
    )
}

/// Returns the cause that a change shows. In a partial fix, most could help by chance.
pub fn shown_by(change: &Change, is_tested: bool) -> Option<Cause> {
    let name = name_of(change.reason).filter(|_| is_tested || keeps_the_logic(change.reason))?;
    Some(GeneralCause::Changed(name, change.reason).named(name))
}

pub fn slow_growth(order: GrowthOrder) -> Cause {
    GeneralCause::SlowGrowth(order).named("slow-growth")
}

/// Returns the cause if every wrong answer is the right one in another form.
pub fn output_format(failure: &TestResult, others: &[Rc<TestResult>]) -> Option<Cause> {
    let is_in_other_form = |result: &TestResult| {
        let (expected, output) = (&*result.case.expected, decode(&result.output));
        // Where the answer is made of the input's text, its case and spaces may be the very task.
        let input = result.case.input.to_lowercase();
        let is_copied =
            |word: &str| word.parse::<f64>().is_err() && input.contains(&word.to_lowercase());
        !expected.split_whitespace().any(is_copied) && content(expected) == content(&output)
    };
    let others = others.iter().map(Rc::as_ref);
    let mut wrong = others.filter(|it| it.verdict == Verdict::WrongAnswer).chain([failure]);
    (failure.verdict == Verdict::WrongAnswer && wrong.all(is_in_other_form))
        .then(|| GeneralCause::OutputFormat.named(OUTPUT_FORMAT))
}

/// Returns the words of an answer without their case, a list's punctuation, and needless zeros.
fn content(answer: &str) -> Vec<String> {
    let words = answer.split(|it: char| it.is_whitespace() || "[],'".contains(it));
    let plain = |word: &str| match word.contains('.') && word.parse::<f64>().is_ok() {
        true => word.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => word.to_lowercase(),
    };
    words.filter(|word| !word.is_empty()).map(plain).collect()
}

impl Explanation for GeneralCause {
    fn paragraphs(&self, Wording { language, advice, .. }: Wording) -> Vec<Vec<Part>> {
        let label = |name| say!(language, judge::mistake, name);
        vec![match *self {
            // The fix gives this reason beside its change.
            Self::Changed(..) if advice == Advice::Given => Vec::new(),
            Self::Changed(name, reason) => {
                vec![Part::Labelled(label(name), reason.sentence([""; 2], language))]
            }
            Self::OutputFormat => {
                vec![Part::Labelled(label(OUTPUT_FORMAT), say!(language, reasons::other_form))]
            }
            Self::SlowGrowth(GrowthOrder { exponent, costs }) => {
                let [small, large] = costs.map(|cost| grouped(cost.size));
                let [short, long] = costs.map(|cost| grouped(cost.time.as_millis()));
                let exponent = format!("{exponent:.1}");
                let sentence =
                    say!(language, reasons::slow_growth, exponent, small, short, large, long);
                let remedy = advice.part(say!(language, reasons::slow_growth_advice));
                [Part::Labelled(label("slow-growth"), sentence)].into_iter().chain(remedy).collect()
            }
        }]
    }
}
