//! `tiltile judge`.

mod files;
mod json;
mod options;
mod report;
mod table;
mod words;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ArgMatches;

use super::failure::note;
use super::interrupt::Watch;
use super::progress::StatusLine;
use super::{Exit, Failure};
use crate::judge::{self, Monitor, Report, Settings, Subject, Trouble, Verdict};
use crate::messages::{Language, printable, say};
pub use options::define;
use table::Table;

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    #[cfg(unix)]
    if matches.get_flag(judge::process::WARDEN_FLAG) {
        judge::process::serve_as_warden(io::stdout())?;
        return Ok(Exit::Done);
    }
    let (subjects, is_class) = files::subjects(matches, language)?;
    let save = matches.get_one::<PathBuf>("save");
    if let Some(path) = save {
        files::check_save(path, &subjects, is_class, language)?;
    }
    let settings = options::settings(matches, language)?;
    let is_json = matches.get_flag("json");
    if is_class {
        return judge_class(&subjects, &settings, is_json, language);
    }

    let name = name(&subjects[0]);
    let report = judge_one(&subjects[0], &settings, language);
    let report = report.map_err(|trouble| words::failure(&trouble, &name, language))?;
    words::notes(&report, language).into_iter().for_each(|text| note(language, text));
    let failing = report.counterexample().map(|found| found.trial.puzzle.to_string());
    // The input is saved even if nobody reads the report, and the report outlives a failed save.
    let saved = save.zip(failing).map(|(path, input)| files::save(path, &input, language));
    if is_json {
        writeln!(io::stdout(), "{}", json::row(&name, Ok(&report)))?;
    } else {
        write!(anstream::stdout(), "{}", report::text(&report, &name, save.is_some(), language))?;
    }
    if let Some(done) = saved.transpose()? {
        note(language, done);
    }
    Ok(exit_for(&report))
}

/// One row for each program. Their runs take turns, so that they cannot slow one another down.
fn judge_class(
    subjects: &[Subject],
    settings: &Settings,
    is_json: bool,
    language: Language,
) -> Result<Exit, Failure> {
    let table = Table::new(subjects.iter().map(name), language);
    if !is_json {
        writeln!(anstream::stdout(), "{}", table.heading())?;
    }
    // Errors and notes wait until the end, where they do not break up the table.
    let (mut failures, mut notes, mut exits) = (Vec::new(), Vec::new(), Vec::new());
    for subject in subjects {
        let (name, outcome) = (name(subject), judge_one(subject, settings, language));
        match &outcome {
            Err(trouble @ Trouble::Interrupted) => {
                return Err(words::failure(trouble, &name, language));
            }
            Err(trouble) => failures.push(words::failure(trouble, &name, language)),
            Ok(report) => {
                let named = |text| format!("{}: {text}", printable(&name));
                notes.extend(words::notes(report, language).into_iter().map(named));
                exits.push(exit_for(report));
            }
        }
        if is_json {
            writeln!(io::stdout(), "{}", json::row(&name, outcome.as_ref()))?;
        } else {
            writeln!(anstream::stdout(), "{}", table.row(&name, outcome.as_ref().ok()))?;
        }
    }
    if !is_json {
        let accepted = exits.iter().filter(|&&exit| exit == Exit::Done).count();
        let summary = say!(language, judge::class_summary, accepted, total = subjects.len());
        writeln!(io::stdout(), "\n{summary}")?;
    }
    notes.into_iter().for_each(|text| note(language, text));
    exits.extend(failures.into_iter().map(|failure| failure.report(language)));
    Ok(exits.into_iter().max_by_key(|&exit| exit as u8).unwrap_or(Exit::Done))
}

fn judge_one(
    subject: &Subject,
    settings: &Settings,
    language: Language,
) -> Result<Report, Trouble> {
    const BAR: usize = 20;
    let (watch, status, name) = (Watch::start(), StatusLine::new(), printable(&name(subject)));
    let show = |stage, done: f64| {
        status.show(|| {
            let filled = "#".repeat((done * BAR as f64) as usize);
            format!("[{filled:-<BAR$}] {}  {name}", words::stage(stage, language))
        });
    };
    let monitor = Monitor { interrupted: watch.flag(), show: &show };
    let outcome = judge::judge(subject, settings, monitor);
    // Ctrl-C may have come after the last run, or have made something else fail first.
    if monitor.is_interrupted() { Err(Trouble::Interrupted) } else { outcome }
}

fn name(subject: &Subject) -> String {
    match subject {
        Subject::Source(path) => path.to_string_lossy().into_owned(),
        Subject::Command(program, arguments) => {
            let words = [program].into_iter().chain(arguments).map(|word| word.to_string_lossy());
            words.collect::<Vec<_>>().join(" ")
        }
    }
}

fn exit_for(report: &Report) -> Exit {
    if report.verdict() == Verdict::Accepted { Exit::Done } else { Exit::Wrong }
}
