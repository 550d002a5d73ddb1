//! Checks an output, with the problem's checker or by comparing it with the answer.

use tiltile_exec::{ERROR_FILE, Ending, JudgeError, RunFile, RunOutput};
use tiltile_i18n::{Language, Localize, Message, clipped, decode, say};
use tiltile_judge::JudgeContext;
use tiltile_judge::problem::{Rejection, TestCase};

use super::{KATTIS_ACCEPTED, Oracle};
use crate::fault::Fault;
use crate::program::{Program, Protocol, Request};

/// The files that a checker is given.
const INPUT: &str = "tiltile-case.in";
const OUTPUT: &str = "tiltile-case.out";
const ANSWER: &str = "tiltile-case.ans";
/// What a Kattis checker may write. The first two are messages, the student's own first.
const FEEDBACK: [&str; 5] =
    ["teammessage.txt", "judgemessage.txt", "score.txt", "score_multiplier.txt", ERROR_FILE];
const KATTIS_REJECTED: i32 = 43;

/// testlib's exit codes for a wrong answer, for the three kinds of wrong format, and for points.
const WRONG_ANSWER: i32 = 1;
const WRONG_FORMAT: [i32; 3] = [2, 4, 8];
const POINTS: i32 = 7;

impl Oracle {
    /// Returns why `output` is wrong, or `None` if it is right.
    pub async fn check(
        &self,
        context: &JudgeContext<'_>,
        case: &TestCase,
        output: &[u8],
    ) -> Result<Option<Rejection>, JudgeError> {
        let rules = &self.package.rules[case.rules];
        if self.package.checkers.is_empty() {
            let rejection = rules.comparison.check(case, output);
            // A comparison with accepted programs reports the difference, and says that it may be right.
            let may_be_right = self.package.has_several_answers
                && !self.package.has_unknowns()
                && !output.trim_ascii().is_empty();
            return if rejection.is_some() && may_be_right {
                Err(Fault::NeedsChecker.into())
            } else {
                Ok(rejection)
            };
        }
        let output = decode(output).replace("\r\n", "\n");
        for checker in &self.package.checkers {
            let request = request(checker.protocol, case, &output, &rules.checker_arguments);
            let (mut ran, _) = checker.run(context, request, self.limits()).await?;
            // Take the start of standard error: its end may be the middle of one long exception.
            if let Some(start) = ran.files.pop_if(|file| file.name == ERROR_FILE) {
                ran.errors = start.text;
            }
            if let Some(class) = self.class_of(checker, &ran)? {
                let class = if output.trim().is_empty() { "empty" } else { class };
                return Ok(Some(Rejection {
                    class,
                    reason: Some(reason(checker, &ran)),
                    difference: None,
                }));
            }
        }
        Ok(None)
    }

    /// Whether an answer file is a right output. For a Kattis checker it may hold only hints.
    pub fn answers_are_outputs(&self) -> bool {
        self.package.checkers.iter().all(|checker| checker.protocol == Protocol::Testlib)
    }

    /// Fails if the checker rejects the case's own answer. `name` is the case's, if it has one.
    pub async fn require_acceptance(
        &self,
        context: &JudgeContext<'_>,
        case: &TestCase,
        name: Option<&str>,
    ) -> Result<(), JudgeError> {
        let Some(checker) = self.package.checkers.first() else { return Ok(()) };
        match self.check(context, case, case.expected.as_bytes()).await? {
            Some(rejection) => Err(Fault::RejectsAnswer {
                checker: checker.name.clone(),
                test: name.map(Into::into),
            }
            .with(checker_message(&rejection))
            .into()),
            None => Ok(()),
        }
    }

    /// Fails if the checker accepts both nothing and nonsense on each of `cases`, as one does that
    /// prints its verdict and always exits with 0.
    pub(crate) async fn require_rejection(
        &self,
        context: &JudgeContext<'_>,
        cases: &[&TestCase],
    ) -> Result<(), JudgeError> {
        let Some(checker) = self.package.checkers.first().filter(|_| !cases.is_empty()) else {
            return Ok(());
        };
        for (case, output) in
            cases.iter().flat_map(|case| ["", "-987654321 nonsense\n"].map(|it| (case, it)))
        {
            match self.check(context, case, output.as_bytes()).await {
                Ok(None) => {}
                Ok(Some(_)) | Err(JudgeError::BrokenProblem { .. }) => return Ok(()),
                Err(error) => return Err(error),
            }
        }
        Err(Fault::AcceptsAnything { checker: checker.name.clone() }.into())
    }

    /// Returns the kind of failure that a checker's run reports, or `None` if it accepts.
    fn class_of(
        &self,
        checker: &Program,
        ran: &RunOutput,
    ) -> Result<Option<&'static str>, JudgeError> {
        let gives_score = ran.files.iter().any(|file| FEEDBACK[2..4].contains(&file.name.as_str()));
        let partial = || Fault::PartialScore { checker: checker.name.clone() }.into();
        match (checker.protocol, ran.usage.ending) {
            (Protocol::Kattis, _) if gives_score => Err(partial()),
            (Protocol::Kattis, Ending::Exited(KATTIS_ACCEPTED))
            | (Protocol::Testlib, Ending::Exited(0)) => Ok(None),
            (Protocol::Kattis, Ending::Exited(KATTIS_REJECTED)) => Ok(Some("rejected")),
            // An uncaught exception ends with 1 or 2 as well.
            _ if checker.has_crashed(ran) => Err(checker.failure(ran, None, self.limits()).into()),
            (Protocol::Testlib, Ending::Exited(WRONG_ANSWER)) => Ok(Some("rejected")),
            (Protocol::Testlib, Ending::Exited(code)) if WRONG_FORMAT.contains(&code) => {
                Ok(Some("format"))
            }
            (Protocol::Testlib, Ending::Exited(POINTS)) => Err(partial()),
            _ => Err(checker.failure(ran, None, self.limits()).into()),
        }
    }
}

fn request<'a>(
    protocol: Protocol,
    case: &TestCase,
    output: &'a str,
    arguments: &[String],
) -> Request<'a> {
    let file = |name: &str, text: &str| RunFile { name: name.into(), text: text.into() };
    let mut files = vec![file(INPUT, &case.input), file(ANSWER, &case.expected)];
    match protocol {
        Protocol::Testlib => {
            files.push(file(OUTPUT, output));
            let arguments = [INPUT, OUTPUT, ANSWER].map(Into::into).into();
            Request {
                arguments,
                files,
                wanted_files: &[ERROR_FILE],
                warm_codes: &[0],
                ..Request::default()
            }
        }
        Protocol::Kattis => {
            let arguments = [&[INPUT, ANSWER, "./"].map(String::from), arguments].concat();
            Request {
                input: output,
                arguments,
                files,
                wanted_files: &FEEDBACK,
                warm_codes: &[KATTIS_ACCEPTED],
            }
        }
    }
}

/// Returns the first line of what the checker has said.
fn reason(checker: &Program, ran: &RunOutput) -> Message {
    let said = ran.files.first().map_or_else(|| checker.message(ran), |file| file.text.clone());
    let message = clipped(said.trim().lines().next().unwrap_or_default());
    Message::new(move |language| match message.as_str() {
        "" => say!(language, folder::checker_rejects),
        _ => say!(language, folder::checker_says, message),
    })
}

/// Returns a checker's own words in a rejection, for the details of an error.
pub(crate) fn checker_message(rejection: &Rejection) -> String {
    let reason = rejection.reason.as_ref().filter(|_| rejection.difference.is_none());
    let text = reason.map(|reason| reason.localize(Language::English)).unwrap_or_default();
    text.split_once(": ").map_or("", |(_, said)| said).into()
}
