//! `tiltile judge`.

mod class;
pub(super) mod debug_log;
pub(super) mod files;
mod json;
pub(super) mod options;
mod outputs;
pub(super) mod session;
mod table;
mod terminal;
mod tests_folder;
mod watch;

use std::cell::Cell;

use clap::ArgMatches;
use options::Options;
pub use options::define;
use outputs::{Content, Output};
use terminal::Transcript;
use tiltile_exec::JudgeError;
use tiltile_exec::native::ProgramSpec;
use tiltile_folder::Preparation;
use tiltile_i18n::{Language, Localize, printable, say};
use tiltile_judge::report::{JudgeOutcome, Report};
use tiltile_judge::wording as words;

use super::failure::{note, print_with_exit};
use super::json::json_line;
use super::problem_folder::ProblemFolder;
use super::{Exit, Failure, interrupt};

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    debug_log::start();
    interrupt::install();
    let (programs, is_class) = files::programs(matches, language)?;
    let outputs = outputs::wanted(matches, &programs, is_class, language)?;
    let folder = ProblemFolder::of(matches, language)?;
    let mut options = Options::new(matches, is_class, language)?;
    let preparation =
        Preparation { needs_generator: matches.contains_id("generator"), ..Preparation::default() };
    let sources = Vec::from_iter(programs.iter().filter_map(|spec| match spec {
        ProgramSpec::Source(path) => Some(path.as_path()),
        ProgramSpec::Command(..) => None,
    }));
    if let Some(folder) = &folder
        && let Err(error) = options.use_folder(folder, preparation, Some(&sources))
    {
        for spec in programs.iter().filter(|_| options.is_json && !interrupt::is_requested()) {
            print_error_row(&name(spec), &error)?;
        }
        return Err(folder.failure(&error));
    }
    match (&programs[0], matches.get_flag("watch")) {
        (ProgramSpec::Source(path), true) if !is_class => {
            watch::keep_judging(path, options, &outputs)
        }
        (_, true) => Err(Failure::usage(say!(language, watch::needs_one))),
        _ if is_class => class::judge_each(&programs, &options),
        (spec, false) => judge_alone(spec, &options, &outputs, Round::ONLY),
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
    spec: &ProgramSpec,
    options: &Options,
    outputs: &[Output],
    round: Round,
) -> Result<Exit, Failure> {
    let (name, language) = (name(spec), options.language);
    let is_saved = outputs.iter().any(|output| output.content == Content::Input);
    let (transcript, unprinted) = (Transcript::new(&name, is_saved, language), Cell::new(None));
    // The files are written even if nobody reads the report, and the report outlives a failed write.
    let tell = |report: &Report| {
        let preface = (round.preface)(report);
        if !options.is_json
            && let Err(failure) = print_with_exit(Exit::Wrong, &transcript.news(preface, report))
        {
            unprinted.set(Some(failure));
        }
    };
    let outcome = session::judge(spec, &name, options, round.is_stale, &tell);
    if options.is_json
        && let Err(error @ (JudgeError::UnknownProblem { .. } | JudgeError::BrokenProblem { .. })) =
            &outcome
    {
        print_error_row(&name, error)?;
    }
    let report = outcome.map_err(|error| failure(&error, &name, language))?;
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
    let exit = if interrupt::is_requested() { Exit::Interrupted } else { exit_for(&report) };
    let printed = print_with_exit(exit, &text);
    notes.into_iter().for_each(|text| note(language, text));
    for done in written {
        done?.into_iter().for_each(|text| note(language, text));
    }
    unprinted.take().or_else(|| unfinished(&report, &name, language)).map_or(printed, Err)
}

/// Prints the JSON of a program that has no verdict.
fn print_error_row(name: &str, error: &JudgeError) -> Result<Exit, Failure> {
    print_with_exit(Exit::BadInput, &(json_line(&json::row(name, Err(error))) + "\n"))
}

fn name(spec: &ProgramSpec) -> String {
    match spec {
        ProgramSpec::Source(path) => path.to_string_lossy().into_owned(),
        ProgramSpec::Command(program, arguments) => {
            let words = [program].into_iter().chain(arguments).map(|word| word.to_string_lossy());
            words.collect::<Vec<_>>().join(" ")
        }
    }
}

fn exit_for(report: &Report) -> Exit {
    match report.verdict() {
        Some(verdict) if verdict.is_pass() => Exit::Done,
        Some(_) => Exit::Wrong,
        None => Exit::GaveUp,
    }
}

fn unfinished(report: &Report, name: &str, language: Language) -> Option<Failure> {
    let JudgeOutcome::Unfinished(counts) = &report.outcome else { return None };
    let [message, remedy] = words::unfinished(counts, language);
    Some(Failure::new(Exit::GaveUp, format!("{}: {message}", printable(name))).with_note(remedy))
}

fn failure(error: &JudgeError, name: &str, language: Language) -> Failure {
    let (fault, shown) = (error.localize(language), printable(name));
    let failure = match error {
        JudgeError::Interrupted => Failure::new(Exit::Interrupted, fault),
        JudgeError::BrokenProblem { .. } => {
            Failure::bad_input(say!(language, folder::no_verdict, name = shown, fault))
        }
        JudgeError::UnknownLanguage if name.to_lowercase().ends_with(".zip") => {
            return Failure::bad_file(&shown, fault).with_note(say!(language, grade::use_grade));
        }
        JudgeError::UnknownProblem { .. } if std::path::Path::new(name).is_file() => {
            let name = printable(&shell_word(name));
            Failure::bad_file(&shown, fault).with_note(say!(language, against::suggestion, name))
        }
        _ => Failure::bad_file(&shown, fault),
    };
    failure.with_remedies(error, language)
}

/// Quotes a path for a shell, if it needs that.
fn shell_word(path: &str) -> String {
    let is_plain = path.chars().all(|it| it.is_alphanumeric() || "._-/\\:".contains(it));
    if is_plain { path.into() } else { format!("'{}'", path.replace('\'', "'\\''")) }
}
