//! `tiltile judge`.

mod files;
mod json;
mod options;
mod outputs;
mod table;
mod terminal;
mod tests_folder;
mod watch;

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use clap::ArgMatches;

use super::failure::{note, print_keeping};
use super::interrupt::{self, Watch};
use super::json::json_line;
use super::progress::StatusLine;
use super::{Exit, Failure};
use crate::judge::{Headway, Report, Ruling, Stage, Trouble, Verdict};
use crate::messages::judge::{self as words, time_left};
use crate::messages::{Language, Localize, printable, say};
use crate::native::{self, Entrant};
use options::Options;
pub use options::define;
use outputs::{Content, Output};
use table::Table;
use terminal::Transcript;

/// Where no status line can be shown, a longer wait than this gets a note.
const LONG_WAIT: Duration = Duration::from_secs(15);

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    #[cfg(unix)]
    if matches.get_flag(native::process::WARDEN_FLAG) {
        native::process::serve_as_warden(io::stdout())?;
        return Ok(Exit::Done);
    }
    interrupt::install();
    let (entrants, is_class) = files::entrants(matches, language)?;
    let outputs = outputs::wanted(matches, &entrants, is_class, language)?;
    let options = Options::new(matches, is_class, language)?;
    match (&entrants[0], matches.get_flag("watch")) {
        (Entrant::Source(path), true) if !is_class => watch::keep_judging(path, options, &outputs),
        (_, true) => Err(Failure::new(Exit::Usage, say!(language, watch::needs_one))),
        _ if is_class => judge_class(&entrants, &options),
        (entrant, false) => judge_alone(entrant, &options, &outputs, Round::ONLY),
    }
}

/// One of the times that a program is judged.
#[derive(Clone, Copy)]
struct Round<'a> {
    /// Whether the source has changed since, which ends the round without another word.
    is_stale: &'a dyn Fn() -> bool,
    /// The lines to show above a report.
    preface: &'a dyn Fn(&Report) -> Vec<String>,
}

impl Round<'_> {
    const ONLY: Self = Self { is_stale: &|| false, preface: &|_| Vec::new() };
}

fn judge_alone(
    entrant: &Entrant,
    options: &Options,
    outputs: &[Output],
    round: Round,
) -> Result<Exit, Failure> {
    let (name, language) = (name(entrant), options.language);
    let is_saved = outputs.iter().any(|output| output.content == Content::Input);
    let (transcript, unprinted) = (Transcript::new(&name, is_saved, language), Cell::new(None));
    // The files are written even if nobody reads the report, and the report outlives a failed write.
    let tell = |report: &Report| {
        let preface = (round.preface)(report);
        if !options.is_json
            && let Err(failure) = print_keeping(Exit::Wrong, &transcript.news(preface, report))
        {
            unprinted.set(Some(failure));
        }
    };
    let report = judge(entrant, options, round, &tell)
        .map_err(|trouble| failure(&trouble, &name, language))?;
    let preface = (round.preface)(&report);
    if (round.is_stale)() {
        return Ok(Exit::Interrupted);
    }
    let written: Vec<_> =
        outputs.iter().map(|output| output.write(&report, &name, language)).collect();
    let (text, notes) = match options.is_json {
        true => (
            json_line(&json::row(&name, Ok(&report))) + "\n",
            [preface, words::summary_notes(&report, language)].concat(),
        ),
        false => (transcript.news(preface, &report), words::notes(&report, language)),
    };
    let exit = if interrupt::has_come() { Exit::Interrupted } else { exit_for(&report) };
    let printed = print_keeping(exit, &text);
    notes.into_iter().for_each(|text| note(language, text));
    for done in written {
        done?.into_iter().for_each(|text| note(language, text));
    }
    unprinted.take().or_else(|| unfinished(&report, &name, language)).map_or(printed, Err)
}

/// One row for each program. Their runs take turns, so that they cannot slow one another down.
fn judge_class(entrants: &[Entrant], options: &Options) -> Result<Exit, Failure> {
    let Options { language, is_json, .. } = *options;
    // The exit code speaks for every program, so all are judged even if nobody reads on.
    let print = |line: String| match print_keeping(Exit::Done, &(line + "\n")) {
        Err(failure) if !failure.is_closed_pipe() => Err(failure),
        _ => Ok(()),
    };
    let table = Table::new(entrants.iter().map(name), language);
    if !is_json {
        print(table.heading())?;
    }
    // Errors and notes wait until the end, where they do not break up the table.
    let (mut failures, mut notes, mut exits) = (Vec::new(), Vec::new(), Vec::new());
    for entrant in entrants {
        let (name, outcome) = (name(entrant), judge(entrant, options, Round::ONLY, &|_| {}));
        match &outcome {
            _ if interrupt::has_come() => {
                return Err(failure(&Trouble::Interrupted, &name, language));
            }
            Err(trouble) => failures.push(failure(trouble, &name, language)),
            Ok(report) => {
                let named = |text| format!("{}: {text}", printable(&name));
                notes.extend(words::summary_notes(report, language).into_iter().map(named));
                failures.extend(unfinished(report, &name, language));
                exits.push(exit_for(report));
            }
        }
        print(match is_json {
            true => json_line(&json::row(&name, outcome.as_ref())),
            false => table.row(&name, outcome.as_ref().ok()),
        })?;
    }
    if !is_json {
        let accepted = exits.iter().filter(|&&exit| exit == Exit::Done).count();
        let summary = say!(language, judge::class_summary, accepted, total = entrants.len());
        print(format!("\n{summary}"))?;
    }
    notes.into_iter().for_each(|text| note(language, text));
    exits.extend(failures.into_iter().map(|failure| failure.report(language)));
    Ok(exits.into_iter().max_by_key(|&exit| exit as u8).unwrap_or(Exit::Done))
}

/// `tell` gets each report that comes before the last.
fn judge(
    entrant: &Entrant,
    options: &Options,
    round: Round,
    tell: &dyn Fn(&Report),
) -> Result<Report, Trouble> {
    const BAR: usize = 20;
    let (language, name) = (options.language, printable(&name(entrant)));
    let prepared = entrant.prepare(&options.overrides)?;
    let (_watch, status, began) = (Watch::start(), StatusLine::new(), Instant::now());
    let has_excused_the_build = Cell::new(false);
    let needs_note = Cell::new(!io::stderr().is_terminal());
    let show = |headway: Headway| {
        status.show(|| {
            let filled = "#".repeat((headway.done * BAR as f64) as usize);
            format!("[{filled:-<BAR$}] {}  {name}", headway.localize(language))
        });
        if headway.stage == Stage::Building
            && began.elapsed() > LONG_WAIT
            && !has_excused_the_build.replace(true)
        {
            status.suspend(|| note(language, say!(language, advice::first_build)));
        }
        if let Some(left) = headway.left.filter(|&left| left > LONG_WAIT)
            && headway.stage == Stage::Suite
            && needs_note.take()
        {
            note(language, say!(language, judge::slow, name, left = time_left(left, language)));
        }
    };
    let tell = |report: &Report| status.suspend(|| tell(report));
    let is_over = || interrupt::has_come() || (round.is_stale)();
    let outcome =
        native::judge(&prepared, &options.settings, options.threads, &is_over, &show, &tell);
    // Ctrl-C may have come after the last run, or have made something else fail first.
    let has_failure = outcome.as_ref().is_ok_and(|report| report.counterexample().is_some());
    if interrupt::has_come() && !has_failure { Err(Trouble::Interrupted) } else { outcome }
}

fn name(entrant: &Entrant) -> String {
    match entrant {
        Entrant::Source(path) => path.to_string_lossy().into_owned(),
        Entrant::Command(program, arguments) => {
            let words = [program].into_iter().chain(arguments).map(|word| word.to_string_lossy());
            words.collect::<Vec<_>>().join(" ")
        }
    }
}

fn exit_for(report: &Report) -> Exit {
    match report.verdict() {
        Some(Verdict::Accepted) => Exit::Done,
        Some(_) => Exit::Wrong,
        None => Exit::GaveUp,
    }
}

fn unfinished(report: &Report, name: &str, language: Language) -> Option<Failure> {
    let Ruling::Unfinished(tally) = &report.ruling else { return None };
    let [message, remedy] = words::unfinished(tally, language);
    Some(Failure::new(Exit::GaveUp, format!("{}: {message}", printable(name))).with_note(remedy))
}

fn failure(trouble: &Trouble, name: &str, language: Language) -> Failure {
    let said = trouble.localize(language);
    let failure = match trouble {
        Trouble::Interrupted => Failure::new(Exit::Interrupted, said),
        _ => Failure::new(Exit::BadInput, format!("{}: {said}", printable(name))),
    };
    trouble.remedies(language).into_iter().fold(failure, Failure::with_note)
}
