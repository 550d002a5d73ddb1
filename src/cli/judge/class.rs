//! Several programs at once.

use std::collections::BTreeSet;

use tiltile_exec::JudgeError;
use tiltile_exec::native::ProgramSpec;
use tiltile_i18n::{printable, say};
use tiltile_judge::wording as words;

use super::options::{ChosenProblem, Options};
use super::table::Table;
use super::{exit_for, failure, json, name, session, unfinished};
use crate::cli::failure::{note, print_and_go_on};
use crate::cli::json::json_line;
use crate::cli::{Exit, Failure, interrupt};

/// Judges the programs in turn, so that they cannot slow one another down, and prints a row for
/// each.
pub fn judge_each(programs: &[ProgramSpec], options: &Options) -> Result<Exit, Failure> {
    let Options { language, is_json, .. } = *options;
    // The exit code speaks for every program, so all are judged even if nobody reads on.
    let print = |line: String| print_and_go_on(&line);
    let table = Table::new(programs.iter().map(name), language);
    if !is_json {
        print(table.heading())?;
    }
    // Errors and notes wait until the end, where they do not break up the table.
    let (mut failures, mut notes, mut exits) = (Vec::new(), Vec::new(), Vec::new());
    let mut problems = BTreeSet::new();
    for spec in programs {
        let name = name(spec);
        let outcome = session::judge(spec, &name, options, &|| false, &|_| {});
        match &outcome {
            _ if interrupt::is_requested() => {
                return Err(failure(&JudgeError::Interrupted, &name, language));
            }
            Err(error) => failures.push(failure(error, &name, language)),
            Ok(report) => {
                let named = |text| format!("{}: {text}", printable(&name));
                notes.extend(words::summary_notes(report, language).into_iter().map(named));
                failures.extend(unfinished(report, &name, language));
                exits.push(exit_for(report));
                problems.extend(report.problem_name());
            }
        }
        print(match is_json {
            true => json_line(&json::row(&name, outcome.as_ref())),
            false => table.row(&name, outcome.as_ref().ok()),
        })?;
    }
    if !is_json {
        let accepted = exits.iter().filter(|&&exit| exit == Exit::Done).count();
        let total = programs.len();
        let summary = match options.problem {
            Some(ChosenProblem::Against(_)) => {
                say!(language, against::class_summary, same = accepted, total)
            }
            _ => say!(language, judge::class_summary, accepted, total),
        };
        print(format!("\n{summary}"))?;
    }
    if problems.len() > 1 {
        let problems = Vec::from_iter(problems.iter().map(ToString::to_string)).join(", ");
        notes.push(say!(language, judge::mixed_problems, problems));
    }
    notes.into_iter().for_each(|text| note(language, text));
    exits.extend(failures.into_iter().map(|failure| failure.report(language)));
    Ok(exits.into_iter().max_by_key(|&exit| exit as u8).unwrap_or(Exit::Done))
}
