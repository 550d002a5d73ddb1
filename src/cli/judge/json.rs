//! A report as one JSON object. Every key is always there, and is null where it does not apply.

use std::collections::HashSet;

use serde_json::{Value, json};
use tiltile_exec::{Ending, JudgeError};
use tiltile_i18n::{Language, decode};
use tiltile_judge::DetectedBy;
use tiltile_judge::problem::TriedInputs;
use tiltile_judge::report::{
    Change, Counterexample, JudgeOutcome, PartialFix, Report, TestCounts, Warning, Work,
};
use tiltile_judge::run::{Cost, TestResult};
use tiltile_lang::source::{NotebookError, Source};
use tiltile_lang::toolchain::checks::Defect;

pub fn row(name: &str, outcome: Result<&Report, &JudgeError>) -> Value {
    let report = outcome.ok();
    let findings = report.and_then(Report::findings);
    let found = report.and_then(Report::counterexample);
    let result = found.map(|found| &found.result);
    let diagnosis = report.and_then(Report::diagnosis);
    let problem = report.and_then(|report| report.problem.as_ref());
    let unknowns = report.and_then(Report::unknowns);
    let ending = result.map(|result| result.usage.ending);
    let refusal = report.and_then(|report| match &report.outcome {
        JudgeOutcome::Refused(said) => Some(said),
        JudgeOutcome::Unfinished(_) | JudgeOutcome::Tested(_) => None,
    });
    let mistakes = report.map(Report::mistakes).unwrap_or_default();
    let mut warnings =
        Vec::from_iter(report.into_iter().flat_map(Report::warnings).map(Warning::name));
    let mut known = HashSet::new();
    warnings.retain(|&name| known.insert(name));
    let source = report.and_then(|report| report.submission.as_ref()).map(|it| &it.source);
    let in_file = |line| source.map_or(line, |source| source.file_line(line));
    json!({
        "source": name,
        "verdict": report.and_then(Report::verdict).map(|verdict| verdict.code()),
        "error": error(outcome),
        "problem": report.and_then(Report::problem_name),
        "problem_from": problem.map(|problem| detected_by_name(problem.detected_by)),
        "against": unknowns.map(|it| it.accepted_programs()),
        "language": report.and_then(|report| report.toolchain).map(|toolchain| toolchain.id),
        "mistake": mistakes.first(),
        "mistakes": mistakes,
        "symptoms": diagnosis.and_then(|found| found.symptoms.as_ref()).map_or(json!([]), |symptoms| symptoms.json(source)),
        "evidence": diagnosis.and_then(|it| it.evidence).map(|it| json!({ "agreed": it.agreed, "failures": it.failures })),
        "case": found.map(|found| &found.case),
        "input": found.map(Counterexample::input),
        "expected": found.map(Counterexample::expected),
        "actual": result.map(|result| decode(&result.output)),
        "difference": result.and_then(difference),
        "assumptions": Vec::from_iter(found.into_iter().flat_map(|found| &found.assumptions).map(|it| &it.code)),
        "failure": result.map(|result| result.verdict.code()),
        "format": unknowns.and_then(|it| it.format()).map(|it| it.0),
        "tried": unknowns.filter(|_| findings.is_some() && found.is_none()).map(|it| Vec::from_iter(it.tried().iter().map(tried))),
        "stderr": refusal.or(result.map(|result| &result.errors)),
        "exit_code": if let Some(Ending::Exited(code)) = ending { Some(code) } else { None },
        "signal": if let Some(Ending::Signalled(signal)) = ending { Some(signal) } else { None },
        "cases": report.and_then(Report::counts).map(cases),
        "time_ms": findings.map(|findings| findings.worst.time.as_millis()),
        "memory_bytes": findings.map(|findings| findings.worst.memory),
        "time_limit_ms": findings.map(|findings| findings.limits.time.as_millis()),
        "memory_limit_bytes": findings.map(|findings| findings.limits.memory),
        "growth": Vec::from_iter(found.into_iter().flat_map(|found| &found.growth).map(cost)),
        "warnings": warnings,
        "defects": Vec::from_iter(report.into_iter().flat_map(Report::defects).map(defect)),
        "lines": Vec::from_iter(report.into_iter().flat_map(Report::lines).map(in_file)),
        "patch": report.and_then(Report::fix).map(|(fix, source)| fix.patch.diff(source)),
        "changes": Vec::from_iter(report.into_iter().flat_map(Report::changes).zip(source.into_iter().cycle()).map(change)),
        "partial_fix": found.and_then(|found| found.partial_fix.as_ref()).zip(source).map(partial_fix),
        "wrong_step": found.and_then(|found| found.wrong_step.as_ref()).map(|step| step.explanation.json(source)),
        "cut_short": Vec::from_iter(report.into_iter().flat_map(Report::cut_short).map(work_name)),
    })
}

fn difference(result: &TestResult) -> Option<Value> {
    let difference = result.rejection.as_ref()?.difference.as_ref()?;
    let output = decode(&result.output);
    let [expected, actual] = difference.texts(&result.case.expected, &output);
    Some(json!({ "line": difference.line(&output), "expected": expected, "actual": actual }))
}

fn change((change, source): (&Change, &Source)) -> Value {
    json!({
        "line": source.file_line(source.line_at(change.spans[0].place.start)),
        "reason": change.reason.sentence(change.texts.each_ref().map(String::as_str), Language::English),
        "input": change.example.as_ref().map(|case| &*case.input),
    })
}

fn partial_fix((fix, source): (&PartialFix, &Source)) -> Value {
    let remaining = fix.remaining.as_deref().filter(|found| !found.is_hidden);
    json!({
        "patch": fix.patch.diff(source),
        "fixed": fix.fixed,
        "failures": fix.failures,
        "still_fails": fix.remaining.is_some(),
        "input": remaining.map(Counterexample::input),
    })
}

fn cases(TestCounts { built_in, tests, random, skipped, .. }: &TestCounts) -> Value {
    json!({ "built_in": built_in, "tests": tests, "random": random, "skipped": skipped })
}

fn tried(
    TriedInputs { code, compared, dropped, disputed, is_cut_short, .. }: &TriedInputs,
) -> Value {
    json!({ "kind": code, "compared": compared, "dropped": dropped, "disputed": disputed, "is_cut_short": is_cut_short })
}

fn cost(cost: &Cost) -> Value {
    json!({ "size": cost.size, "time_ms": cost.time.as_millis(), "memory_bytes": cost.memory })
}

fn defect((Defect { kind, line, name, .. }, is_cause): (&Defect, bool)) -> Value {
    json!({ "kind": kind.name(), "line": line, "name": name, "is_cause": is_cause })
}

fn detected_by_name(detected_by: DetectedBy) -> &'static str {
    match detected_by {
        DetectedBy::Asked => "option",
        DetectedBy::Path => "path",
        DetectedBy::Comment => "comment",
        DetectedBy::Answers => "answers",
        DetectedBy::Guess => "guess",
    }
}

fn work_name(work: &Work) -> &'static str {
    match work {
        Work::Checks => "checks",
        Work::Diagnosis => "diagnosis",
        Work::Shrinking => "shrinking",
        Work::Fix => "fix",
    }
}

fn error(outcome: Result<&Report, &JudgeError>) -> Option<&'static str> {
    Some(match outcome {
        Ok(report) => return report.verdict().is_none().then_some("unfinished"),
        Err(JudgeError::UnknownLanguage | JudgeError::Notebook(NotebookError::NotPython)) => {
            "unknown-language"
        }
        Err(JudgeError::UnknownProblem { .. }) => "unknown-problem",
        Err(JudgeError::BrokenProblem { .. }) => "broken-problem",
        Err(JudgeError::Unreadable(_) | JudgeError::Notebook(_)) => "unreadable",
        Err(JudgeError::MissingTool { .. } | JudgeError::NoSuchCommand(_)) => "missing-compiler",
        Err(
            JudgeError::BrokenTool { .. }
            | JudgeError::CannotStart { .. }
            | JudgeError::System(_)
            | JudgeError::NoSandbox(_)
            | JudgeError::Interrupted,
        ) => "cannot-run",
    })
}
