//! Runs the accepted programs on an input, and looks for signs that it is illegal.

use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{Ending, JudgeError, Limits};
use tiltile_format::Statement;
use tiltile_judge::JudgeContext;
use tiltile_judge::problem::TestCase;

use super::AgainstProblem;
use crate::files::plain_text;
use crate::package::StatedLimits;
use crate::program::{Program, Request};

/// A program that takes longer on a small input is taken to hang.
const SMALL_INPUT_TIME: Duration = Duration::from_millis(1500);
/// What programs print where they have found no answer, besides the large numbers in their sources.
const SENTINELS: [&str; 15] = [
    "-1",
    "inf",
    "-inf",
    "Infinity",
    "nan",
    "-nan",
    "NaN",
    "None",
    "null",
    "undefined",
    "1061109567",
    "2147483647",
    "-2147483648",
    "9223372036854775807",
    "-9223372036854775808",
];
const MIN_INFINITY: f64 = 99_999.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// An accepted program crashes, hangs, has undefined behaviour, is flaky, or finds no answer.
    Fails,
    /// Two of them disagree.
    Disputed,
}

/// Rejects answers that suggest an illegal input: nothing at all, or a sentinel such as `inf`.
#[derive(Default)]
pub struct AnswerFilter {
    is_never_empty: bool,
    sentinels: HashSet<String>,
}

impl AnswerFilter {
    pub fn new(answers: &[&str], statement: &Statement, source: &str) -> Self {
        let words = source.split(|it: char| !it.is_ascii_alphanumeric() && it != '.');
        let literals =
            words.filter_map(|word| word.trim_end_matches(['L', 'l']).parse::<f64>().ok());
        let infinities = literals
            .filter(|&it| it >= MIN_INFINITY)
            .flat_map(|it| [it, -it].map(|it| format!("{it:.0}")));
        let mut sentinels =
            HashSet::from_iter(SENTINELS.map(String::from).into_iter().chain(infinities));
        let has_negatives = answers.iter().any(|answer| answer.contains('-'));
        sentinels.retain(|word| {
            let is_usual = word == "-1" && (has_negatives || !statement.has_prose());
            !is_usual
                && !statement.describes_output(word)
                && !answers.iter().any(|it| has_word(it, word))
        });
        Self {
            is_never_empty: !answers.is_empty() && answers.iter().all(|it| !it.trim().is_empty()),
            sentinels,
        }
    }

    fn allow(&self, input: &str, answer: &str) -> bool {
        let is_sentinel =
            |word: &str| if word == "-1" { !input.contains('-') } else { !has_word(input, word) };
        let words = HashSet::<_>::from_iter(
            answer.split_ascii_whitespace().filter(|it| self.sentinels.contains(*it)),
        );
        !(self.is_never_empty && answer.trim().is_empty() || words.into_iter().any(is_sentinel))
    }
}

fn has_word(text: &str, word: &str) -> bool {
    text.split_ascii_whitespace().any(|own| own == word)
}

impl AgainstProblem {
    /// Returns a program's output, unless it fails within the limits of its own language.
    async fn output_of(
        &self,
        context: &JudgeContext<'_>,
        program: &Program,
        input: &str,
        warm_codes: &'static [i32],
    ) -> Result<Option<String>, JudgeError> {
        let stated = StatedLimits { is_time_exact: false, ..self.package().limits };
        let mut limits =
            stated.for_language(program.toolchain.allowance, StatedLimits::DEFAULT_TIME);
        if TestCase::new(input, "").is_small() && !self.oracle.can_validate() {
            limits.time = limits.time.min(SMALL_INPUT_TIME);
        }
        limits.time *= context.time_factor();
        let (ran, _) = program
            .run(context, Request { input, warm_codes, ..Request::default() }, limits)
            .await?;
        Ok((ran.usage.ending == Ending::Exited(0)).then(|| plain_text(&ran.output)))
    }

    /// Makes the case of an input, unless the first program fails on it.
    pub(super) async fn answered(
        &self,
        context: &JudgeContext<'_>,
        input: Rc<str>,
    ) -> Result<Option<TestCase>, JudgeError> {
        let answer = self.output_of(context, self.programs()[0], &input, &[0]).await?;
        let is_plausible = |answer: &String| {
            self.is_known_legal(&input) || self.answer_filter.allow(&input, answer)
        };
        Ok(answer.filter(is_plausible).map(|answer| TestCase::new(&input, &answer)))
    }

    /// Runs every program again in a new process, and returns each one's own answer.
    pub(super) async fn rerun(
        &self,
        context: &JudgeContext<'_>,
        case: &TestCase,
    ) -> Result<Result<Vec<TestCase>, Objection>, JudgeError> {
        let may_differ = self.package().lacks_checker();
        let mut answers = Vec::new();
        for (number, program) in self.programs().into_iter().enumerate() {
            let Some(output) = self.output_of(context, program, &case.input, &[]).await? else {
                return Ok(Err(Objection::Fails));
            };
            if !may_differ && !self.is_right(context, case, output.as_bytes()).await? {
                return Ok(Err(if number == 0 { Objection::Fails } else { Objection::Disputed }));
            }
            answers.push(TestCase { expected: output.into(), ..case.clone() });
        }
        Ok(Ok(answers))
    }

    /// Runs every program again, and with its sanitizers too.
    pub(super) async fn vet(
        &self,
        context: &JudgeContext<'_>,
        case: &TestCase,
    ) -> Result<Option<Objection>, JudgeError> {
        let answers = match self.rerun(context, case).await? {
            Ok(answers) => answers,
            Err(objection) => return Ok(Some(objection)),
        };
        for (number, (program, own)) in self.programs().into_iter().zip(&answers).enumerate() {
            if self.misbehaves(context, program, own).await?
                && self.is_clean(context, number).await?
            {
                return Ok(Some(Objection::Fails));
            }
        }
        Ok(None)
    }

    /// Whether an output is right for a case. A checker that fails on it has not accepted it.
    pub(super) async fn is_right(
        &self,
        context: &JudgeContext<'_>,
        case: &TestCase,
        output: &[u8],
    ) -> Result<bool, JudgeError> {
        match self.oracle.check(context, case, output).await {
            Err(JudgeError::BrokenProblem { .. }) => Ok(false),
            outcome => outcome.map(|rejection| rejection.is_none()),
        }
    }

    /// Whether a program's checked build reports undefined behaviour, crashes, or answers otherwise.
    /// One that is only too slow shows nothing.
    async fn misbehaves(
        &self,
        context: &JudgeContext<'_>,
        program: &Program,
        case: &TestCase,
    ) -> Result<bool, JudgeError> {
        let limits = Limits { time: 2 * StatedLimits::DEFAULT_TIME, ..self.oracle.limits() };
        let Some((ran, has_reports)) = program.run_checked(context, &case.input, limits).await?
        else {
            return Ok(false);
        };
        Ok(match ran.usage.ending {
            _ if has_reports => true,
            Ending::Exited(0) => !self.is_right(context, case, &ran.output).await?,
            Ending::Exited(_) | Ending::Signalled(_) => true,
            _ => false,
        })
    }

    /// Whether a program's checked build passes the samples. If not, its reports say nothing of an input.
    async fn is_clean(
        &self,
        context: &JudgeContext<'_>,
        number: usize,
    ) -> Result<bool, JudgeError> {
        if let Some(&known) = self.is_clean.borrow().get(&number) {
            return Ok(known);
        }
        let mut is_clean = true;
        for case in self.samples.iter().map(|it| &it.case).filter(|it| it.is_small()) {
            is_clean = is_clean && !self.misbehaves(context, self.programs()[number], case).await?;
        }
        self.is_clean.borrow_mut().insert(number, is_clean);
        Ok(is_clean)
    }
}
