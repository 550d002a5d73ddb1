//! A report as one JSON object. Every key is always there, and is null where it does not apply.

use serde_json::{Value, json};

use crate::judge::process::Ending;
use crate::judge::{Clue, Cost, Report, Trouble, Warning, decode};
use crate::problem::check::Checker;

pub fn row(name: &str, outcome: Result<&Report, &Trouble>) -> Value {
    let nothing = Report::default();
    let report = outcome.unwrap_or(&nothing);
    let (findings, found) = (report.findings.as_ref(), report.counterexample());
    let trial = found.map(|found| &found.trial);
    let problem = report.problem.map(|(problem, _)| problem);
    let ending = trial.map(|trial| trial.usage.ending);
    let step = |cost: &Cost| json!({ "size": cost.size, "time_ms": cost.time.as_millis(), "memory_bytes": cost.memory });
    json!({
        "source": name,
        "verdict": outcome.ok().map(|report| report.verdict().code()),
        "error": outcome.err().map(error),
        "problem": problem.map(|problem| problem.id()),
        "problem_from": report.problem.map(|(_, clue)| match clue {
            Clue::Asked => "option",
            Clue::Path => "path",
            Clue::Comment => "comment",
            Clue::Answers => "answers",
        }),
        "language": report.toolchain.map(|toolchain| toolchain.names().1),
        "mistake": report.diagnosis().map(|diagnosis| diagnosis.variant.mistake.name()),
        "evidence": report.diagnosis().map(|it| json!({ "agreed": it.agreed, "failures": it.failures })),
        "case": found.map(|found| &found.case),
        "input": trial.map(|trial| trial.puzzle.to_string()),
        "expected": trial.zip(problem).map(|(trial, problem)| Checker::new(problem, &trial.puzzle).expected()),
        "actual": trial.map(|trial| decode(&trial.output)),
        "stderr": report.compile_error.as_ref().or(trial.map(|trial| &trial.errors)),
        "exit_code": if let Some(Ending::Exited(code)) = ending { Some(code) } else { None },
        "signal": if let Some(Ending::Signalled(signal)) = ending { Some(signal) } else { None },
        "cases": findings.map(|findings| json!({
            "built_in": findings.tally.built_in,
            "tests": findings.tally.tests,
            "random": findings.tally.random,
            "skipped": findings.tally.skipped,
        })),
        "time_ms": findings.map(|findings| findings.worst.time.as_millis()),
        "memory_bytes": findings.map(|findings| findings.worst.memory),
        "time_limit_ms": findings.map(|findings| findings.limits.time.as_millis()),
        "memory_limit_bytes": findings.map(|findings| findings.limits.memory),
        "growth": found.into_iter().flat_map(|found| &found.growth).map(step).collect::<Vec<_>>(),
        "warnings": report.warnings.iter().map(warning).collect::<Vec<_>>(),
    })
}

fn warning(warning: &Warning) -> &'static str {
    match warning {
        Warning::ClassNotMain(_) => "class-not-main",
        Warning::Package(_) => "package",
        Warning::FixedInput(_) => "fixed-input",
        Warning::FixedOutput(_) => "fixed-output",
    }
}

fn error(trouble: &Trouble) -> &'static str {
    match trouble {
        Trouble::Unreadable(_) => "unreadable",
        Trouble::UnknownLanguage => "unknown-language",
        Trouble::UnclearProblem => "unclear-problem",
        Trouble::MissingTool { .. } | Trouble::NoSuchCommand(_) => "missing-compiler",
        Trouble::CannotStart { .. } | Trouble::System(_) | Trouble::Interrupted => "cannot-run",
    }
}
