//! Programs in the form of Samsung's SW Expert Academy, which read a count of cases first and print
//! `#1` before the answer. Such a program gets a count of one, and is judged by what follows the label.

use std::time::Duration;

use super::executor::{Start, Trouble};
use super::identify;
use super::lab::Stage;
use super::runner::{Runner, Sweep};
use super::trial::Trial;
use crate::problem::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;

pub const COUNT: &str = "1\n";
const LABEL: &[u8] = b"#1";
/// A program that is given the wrong form may well hang, and any other is quick on these puzzles.
const PATIENCE: Duration = Duration::from_millis(1500);
/// With no label to show the form, this many answers must be right.
const PROBES: usize = 3;

pub fn without_label(output: &[u8]) -> Vec<u8> {
    output
        .split_inclusive(|&byte| byte == b'\n')
        .flat_map(|line| after_label(line).unwrap_or(line))
        .copied()
        .collect()
}

fn after_label(line: &[u8]) -> Option<&[u8]> {
    let rest = line.strip_prefix(LABEL)?;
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
        let is_right = |trial: &Trial| !trial.fails_every_reading();
        let plain = probe(runner, &puzzles[0], false).await?;
        if plain.as_ref().is_some_and(is_right) {
            return Ok(false);
        }
        let mut right = 0;
        for puzzle in &puzzles[..PROBES] {
            let Some(trial) = probe(runner, puzzle, true).await? else { break };
            if is_labelled(&trial) && !plain.as_ref().is_some_and(has_only_the_label) {
                return Ok(true);
            } else if !is_right(&trial) {
                break;
            }
            right += 1;
        }
        if right == PROBES {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether it has the form of an answer, once a label is taken off.
fn is_labelled(trial: &Trial) -> bool {
    let bare = Trial { output: without_label(&trial.output), ..trial.clone() };
    let is_number = |word: &[u8]| str::from_utf8(word).is_ok_and(|it| it.parse::<i64>().is_ok());
    let has_number = bare.output.split(u8::is_ascii_whitespace).any(is_number);
    bare.output != trial.output && trial.answer().is_some() && has_number
}

/// A program that reads no count and prints `#1` all the same has only printed too much.
fn has_only_the_label(trial: &Trial) -> bool {
    let bare = Trial { output: without_label(&trial.output), ..trial.clone() };
    PuzzleKind::of(&trial.puzzle).problems().any(|problem| bare.is_right_for(problem))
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
