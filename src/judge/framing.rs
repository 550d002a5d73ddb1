//! Programs in the form of Samsung's SW Expert Academy, which read a count of cases first and print
//! `#1` before the answer. Such a program gets a count before its input, and is judged by what follows the label.

use std::time::Duration;

use super::executor::{Start, Trouble};
use super::identify;
use super::lab::Stage;
use super::runner::{Runner, Sweep};
use super::trial::Trial;
use crate::problem::Problem;
use crate::puzzle::Puzzle;

pub const COUNT: &str = "1\n";
const LABELS: [&[u8]; 2] = [b"#1", b"#2"];
/// A program that is given the wrong form may well hang, and any other is quick on these puzzles.
const PATIENCE: Duration = Duration::from_millis(1500);
/// With no label to show the form, this many answers must be right.
const PROBES: usize = 3;

/// What an input of two cases holds before the second.
pub fn before_second_case(first: &Puzzle) -> String {
    format!("2\n{first}")
}

pub fn without_label(output: &[u8]) -> Vec<u8> {
    output
        .split_inclusive(|&byte| byte == b'\n')
        .flat_map(|line| after_label(line).unwrap_or(line))
        .copied()
        .collect()
}

fn after_label(line: &[u8]) -> Option<&[u8]> {
    let rest = LABELS.iter().find_map(|&label| line.strip_prefix(label))?;
    let is_whole = rest.first().is_some_and(|&byte| byte.is_ascii_whitespace() || byte == b':');
    is_whole.then(|| rest.trim_ascii_start().strip_prefix(b":").unwrap_or(rest).trim_ascii_start())
}

/// Whether the program answers easy puzzles only when a count comes first.
pub async fn wants_a_count(
    runner: &mut Runner<'_>,
    problem: Option<Problem>,
) -> Result<bool, Trouble> {
    let readings = problem.map_or(vec![Problem::FewestInTen, Problem::Totem], |it| vec![it]);
    for reading in readings {
        runner.problem = reading;
        let puzzles = identify::easy_puzzles(reading.kind());
        let plain = probe(runner, &puzzles[0], false).await?;
        if plain.as_ref().is_some_and(|trial| !trial.fails_every_reading()) {
            return Ok(false);
        }
        // These have different answers, so that no fixed output passes for right.
        let mut problems = Vec::from_iter(reading.kind().problems());
        for puzzle in puzzles.iter().step_by(2).take(PROBES) {
            let Some(trial) = probe(runner, puzzle, true).await? else {
                problems.clear();
                break;
            };
            let bare = Trial { output: without_label(&trial.output), ..trial.clone() };
            let is_labelled = bare.output != trial.output;
            let is_new_form =
                is_only_a_label(&trial) && !plain.as_ref().is_some_and(is_only_a_label);
            if is_new_form || is_labelled && !bare.fails_every_reading() {
                return Ok(true);
            }
            problems.retain(|&problem| trial.is_right_for(problem));
            if problems.is_empty() && !is_labelled {
                break;
            }
        }
        if !problems.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the output is the label and one number, right or wrong.
fn is_only_a_label(trial: &Trial) -> bool {
    let number = trial.answer().and_then(after_label).and_then(|it| str::from_utf8(it).ok());
    number.is_some_and(|number| number.trim().parse::<i64>().is_ok())
}

async fn probe(
    runner: &mut Runner<'_>,
    puzzle: &Puzzle,
    is_counted: bool,
) -> Result<Option<Trial>, Trouble> {
    let puzzle = |_| Some(puzzle.clone());
    let sweep = Sweep {
        is_hit: &|_| true,
        start: Start::Fresh,
        target: Some(runner.judged),
        time_limit: Some(PATIENCE),
        ..runner.plan(Stage::Identifying, 1, &puzzle)
    };
    runner.lab.framing = if is_counted { Framing::Count } else { Framing::Plain };
    let swept = runner.sweep(sweep).await;
    runner.lab.framing = Framing::Plain;
    Ok(swept?.hit.as_deref().cloned())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    Plain,
    /// The input gets the count, and the output stays as it is.
    Count,
    CountAndLabel,
}
