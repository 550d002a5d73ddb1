//! Checks an output for a problem that is a folder.

use std::path::Path;

use tiltile_exec::native::sandbox::SandboxMode;
use tiltile_folder::{Fault, Oracle};
use tiltile_i18n::{Language, Localize, clipped, grouped, say};
use tiltile_judge::problem::{Rejection, TestCase};

use crate::cli::Failure;
use crate::cli::problem_folder::{ProblemFolder, illegal_input, read_text};

/// Returns why the output is wrong, or `None` if it is right. The problem's own answer counts
/// before the one that is given, which must then agree with it.
pub fn fault(
    folder: &ProblemFolder,
    [input, output, answer]: [Option<&Path>; 3],
    language: Language,
) -> Result<Option<String>, Failure> {
    let ((input, input_name), (output, _)) =
        (read_text(input, language)?, read_text(output, language)?);
    let answer = answer.map(|path| read_text(Some(path), language)).transpose()?;
    let outcome = folder.work(SandboxMode::Preferred, async |package, context| {
        let oracle = Oracle::new(package);
        let rules = match oracle.legal_rules(context, &input).await? {
            Ok(rules) => rules,
            Err(violation) => return Ok(Err(illegal_input(&input_name, &violation, language))),
        };
        let own = oracle.own_answer(context, &input).await?;
        let expected = own.as_deref().or(answer.as_ref().map(|it| it.0.as_str()));
        let case =
            TestCase { rules, ..TestCase::new(&input, expected.ok_or(Fault::NeedsSolution)?) };
        let fault_in = async |text: &str| {
            let rejection = oracle.check(context, &case, text.as_bytes()).await;
            rejection.map(|found| found.map(|it| reason(&it, &case, text, language)))
        };
        if let Some((text, name)) = &answer
            && (**text != *case.expected || oracle.answers_are_outputs())
            && let Some(reason) = fault_in(text).await?
        {
            let message = say!(language, problem::wrong_answer_file, name, reason);
            return Ok(Err(Failure::bad_input(message)));
        }
        let fault = fault_in(&output).await?;
        if fault.is_some() && oracle.answers_are_outputs() {
            oracle.require_acceptance(context, &case, Some(&input_name)).await?;
        }
        Ok(Ok(fault))
    });
    outcome.map_err(|error| folder.failure(&error))?
}

fn reason(rejection: &Rejection, case: &TestCase, output: &str, language: Language) -> String {
    let place = rejection.difference.as_ref().map(|difference| {
        let shown = |text: &str| {
            if text.is_empty() { say!(language, judge::nothing) } else { clipped(text) }
        };
        let [expected, actual] = difference.texts(&case.expected, output).map(shown);
        let line = grouped(difference.line(output));
        say!(language, folder::differs_at, line, expected, actual)
    });
    let why = rejection.reason.as_ref().map(|reason| reason.localize(language));
    Vec::from_iter(place.into_iter().chain(why)).join("; ")
}
