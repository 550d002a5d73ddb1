//! Judges one student's work, in a folder that holds nobody else's.

use std::cell::LazyCell;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use tiltile_exec::JudgeError;
use tiltile_exec::native::{ProgramSpec, Scratch};
use tiltile_i18n::{Language, Localize, decode, printable, say, some_of};
use tiltile_judge::Settings;
use tiltile_judge::problem::{ProblemName, TestGroup};
use tiltile_judge::report::Report;
use tiltile_puzzles::problem::Problem;

use super::attempts::{AttemptChoice, AttemptRules};
use super::intake::{Content, Entry};
use super::manifest::Stage;
use super::names::{file_name, without_txt};
use super::programs;
use super::roster::Student;
use crate::cli::interrupt;
use crate::cli::judge::options::{ChosenProblem, Options};
use crate::cli::judge::session;
use crate::cli::output::digest;
use crate::page::class::{GroupScore, Row};
use crate::page::{student_html, without_verdict};

pub struct Grader {
    pub name: ProblemName,
    pub options: Options,
    attempts: AttemptRules,
    built_in: Option<Problem>,
    /// With every point earned. Listing a built-in problem's takes a while, so it waits for a score.
    groups: LazyCell<Vec<GroupScore>, Box<dyn FnOnce() -> Vec<GroupScore>>>,
    /// Of the problem, and of the options that bear on a result.
    settings_digest: String,
}

pub struct Graded {
    pub stage: Stage,
    pub row: Row,
    pub page: String,
    /// What the teacher must put right.
    pub error: Option<JudgeError>,
}

pub struct Interrupted;

impl Student {
    pub fn row(&self, note: String) -> Row {
        let (student, id) = (self.owner.name.clone(), self.owner.id.clone());
        let files = self.files.iter().map(Entry::shown).collect();
        Row { student, id, files, note, ..Row::default() }
    }

    /// Changes with the names of the student's own files, and with the code in them.
    pub fn files_digest(&self) -> String {
        digest_of(&self.files)
    }

    fn title(&self, program: &Entry) -> String {
        format!("{}: {}", self.owner.name, program.shown())
    }

    /// Each file that could not be read, with the reason.
    fn read_errors(&self, language: Language) -> impl Iterator<Item = String> {
        let refusal = move |entry: &Entry| match &entry.content {
            Content::Refused(why) => {
                Some(format!("{}: {}.", printable(&entry.shown()), why.localize(language)))
            }
            _ => None,
        };
        const MAX_SHOWN: usize = 3;
        self.files.iter().filter_map(refusal).take(MAX_SHOWN)
    }
}

fn digest_of(files: &[Entry]) -> String {
    let names = Vec::from_iter(files.iter().map(Entry::shown));
    let contents = files.iter().map(|entry| entry.bytes().unwrap_or_default());
    digest(names.iter().map(String::as_bytes).chain(contents))
}

/// Returns what two programs share if they differ only in encoding, line ends and blank lines.
fn code_digest(program: &Entry) -> String {
    let text = decode(program.bytes().unwrap_or_default());
    let lines =
        Vec::from_iter(text.split(['\r', '\n']).map(str::trim_end).filter(|line| !line.is_empty()));
    if lines.is_empty() { String::new() } else { digest(lines.into_iter().map(str::as_bytes)) }
}

impl Grader {
    pub fn new(problem: ChosenProblem, options: Options, attempts: AttemptRules) -> Self {
        let (judged, language) = (problem.for_judge(), options.language);
        let folder = match &problem {
            ChosenProblem::Folder(folder) => {
                Some((folder.package().digest(), judged.hidden_tests().len()))
            }
            ChosenProblem::BuiltIn(_) | ChosenProblem::Against(_) => None,
        };
        let Settings { is_hint, random_cases, time_limit, memory_limit, .. } = &options.settings;
        let limits = (random_cases, time_limit, memory_limit, options.overrides.pypy);
        let name = judged.name();
        let settings_digest = format!(
            "{:?}",
            (env!("CARGO_PKG_VERSION"), &name, folder, is_hint, limits, attempts, language)
        );
        let full = move |group: TestGroup| GroupScore {
            name: group.name.localize(language),
            points: group.weight,
            out_of: group.weight,
        };
        let groups: Box<dyn FnOnce() -> _> =
            Box::new(move || judged.groups().into_iter().map(full).collect());
        Self {
            name,
            options,
            attempts,
            built_in: problem.built_in(),
            groups: LazyCell::new(groups),
            settings_digest,
        }
    }

    /// Changes whenever the student's row or page might.
    pub fn digest(&self, student: &Student) -> String {
        let read_errors = String::from_iter(student.read_errors(self.options.language));
        let lateness =
            String::from_iter(student.files.iter().map(|it| if it.is_late { 'y' } else { 'n' }));
        let parts = [
            self.settings_digest.clone(),
            read_errors,
            lateness,
            student.files_digest(),
            digest_of(&student.shared),
        ];
        digest(parts.iter().map(String::as_bytes))
    }

    /// The best score of the student's programs, each of which may take until `deadline`.
    pub fn score(
        &self,
        student: &Student,
        place: &str,
        deadline: Duration,
    ) -> Result<Graded, Interrupted> {
        let language = self.options.language;
        let programs = programs::ranked(&student.files, self.built_in, self.attempts);
        let mut options = self.options.clone();
        options.settings.is_scored = true;
        options.settings.deadline = Some(deadline);

        let mut tried = Vec::new();
        for &program in &programs {
            let outcome = self.judge(student, program, place, &options)?;
            let graded = self.graded(student, program, outcome, None);
            if graded.row.is_accepted() {
                tried.clear();
            }
            tried.push(graded);
            if tried[0].row.is_accepted() {
                break;
            }
        }
        // While any of them may yet be the best, there is no score.
        let rank =
            |it: &Graded| (matches!(it.stage, Stage::Failed | Stage::Unfinished), it.row.score);
        let Some(mut best) = tried.into_iter().rev().max_by_key(rank) else {
            return Ok(self.without_program(student));
        };
        let mut notes = Vec::from_iter(Some(best.row.note.clone()).filter(|note| !note.is_empty()));
        let names = Vec::from_iter(programs.iter().map(|it| it.shown()));
        let (count, names) = (names.len(), some_of(&names));
        if count > 1 {
            notes.push(say!(language, grade::best_of, count, names));
        }
        let all = self.all_programs(student).len();
        if all > programs.len() {
            notes.push(say!(language, grade::not_counted, count = all - programs.len()));
        }
        notes.extend(student.read_errors(language));
        best.row.note = notes.join(" ");
        Ok(best)
    }

    /// Judges the scored program again, for its whole report. Returns `None` if a flaky program now
    /// gets another verdict.
    pub fn analyse(
        &self,
        student: &Student,
        row: &Row,
        place: &str,
    ) -> Result<Option<Graded>, Interrupted> {
        let Some(program) = student.files.iter().find(|it| it.shown() == row.file) else {
            return Ok(None);
        };
        let mut options = self.options.clone();
        options.settings.deadline = None;
        let outcome = self.judge(student, program, place, &options)?;
        let graded = self.graded(student, program, outcome, Some(row));
        Ok(Some(graded).filter(|it| it.row.verdict == row.verdict || it.error.is_some()))
    }

    fn all_programs<'s>(&self, student: &'s Student) -> Vec<&'s Entry> {
        let every_attempt = AttemptRules { choice: AttemptChoice::Best, ..self.attempts };
        programs::ranked(&student.files, self.built_in, every_attempt)
    }

    fn judge(
        &self,
        student: &Student,
        program: &Entry,
        place: &str,
        options: &Options,
    ) -> Result<Result<Report, JudgeError>, Interrupted> {
        let judge = || {
            let folder = Scratch::new(false)?;
            let mut path = PathBuf::new();
            // The program comes last, in case another's name is the same to this system.
            for entry in student.shared.iter().chain(&student.files).chain([program]) {
                let Some(bytes) = entry.bytes() else { continue };
                path.clone_from(&folder.0);
                path.extend(entry.path.iter().map(|part| file_name(without_txt(part))));
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(&path, bytes)?;
            }
            let name = format!("{place} {}", student.owner.name);
            let mut options = options.clone();
            options.overrides.boundary = Some(folder.0.clone());
            session::judge(&ProgramSpec::Source(path), &name, &options, &|| false, &|_| {})
        };
        Some(judge()).filter(|_| !interrupt::is_requested()).ok_or(Interrupted)
    }

    /// Makes the row and the page. The page shows the grade in `scored`, if there is one already.
    fn graded(
        &self,
        student: &Student,
        program: &Entry,
        outcome: Result<Report, JudgeError>,
        scored: Option<&Row>,
    ) -> Graded {
        let (language, title) = (self.options.language, student.title(program));
        let row = |note| Row {
            file: program.shown(),
            is_late: self.attempts.is_late(program),
            code_digest: code_digest(program),
            ..student.row(note)
        };
        let unjudged = |stage, note: String, error| {
            // The problem's fault is for the teacher alone: its words name tests and programs.
            let is_private = matches!(error, Some(JudgeError::BrokenProblem { .. }));
            let reason =
                if is_private { say!(language, grade::problem_at_fault) } else { note.clone() };
            let page = without_verdict(&title, &reason, language);
            Graded { stage, row: row(note), page, error }
        };
        let report = match outcome {
            Ok(report) => report,
            Err(
                error @ (JudgeError::Notebook(_)
                | JudgeError::Unreadable(_)
                | JudgeError::UnknownLanguage),
            ) => {
                return unjudged(Stage::Done, error.localize(language), None);
            }
            Err(error) => {
                return unjudged(Stage::Failed, error.localize(language), Some(error));
            }
        };
        let Some(verdict) = report.verdict() else {
            return unjudged(Stage::Unfinished, say!(language, grade::too_slow), None);
        };
        let is_open = report.counterexample().is_some_and(|found| found.build_error().is_none());
        let (stage, note) = match report.score() {
            None => (Stage::Unfinished, say!(language, grade::too_slow)),
            Some(_) => {
                (if is_open { Stage::Scored } else { Stage::Done }, remarks(&report, language))
            }
        };
        let row = Row {
            groups: self.group_scores(&report),
            verdict: verdict.code().into(),
            score: report.score(),
            marks: report.findings().and_then(|it| it.marks.clone()).unwrap_or_default(),
            mistakes: report.mistakes().into_iter().map(str::to_owned).collect(),
            ..row(note)
        };
        let page = student_html(&report, &title, scored.unwrap_or(&row), language);
        Graded { stage, row, page, error: None }
    }

    fn group_scores(&self, report: &Report) -> Vec<GroupScore> {
        let marks = report.findings().and_then(|findings| findings.marks.as_ref());
        let scored = |(number, full): (usize, &GroupScore)| {
            let points = match (marks, report.score()?) {
                (Some(marks), _) => marks[number],
                (None, score) => full.out_of * score / 100,
            };
            Some(GroupScore { points, ..full.clone() })
        };
        self.groups.iter().enumerate().filter_map(scored).collect()
    }

    fn without_program(&self, student: &Student) -> Graded {
        let language = self.options.language;
        let others =
            student.files.iter().filter(|entry| !matches!(entry.content, Content::Refused(_)));
        let names = some_of(&Vec::from_iter(others.map(Entry::shown)));
        let mut reasons = Vec::from_iter(student.read_errors(language));
        if !self.all_programs(student).is_empty() {
            reasons.push(say!(language, grade::only_late));
        } else if !names.is_empty() {
            reasons.push(say!(language, grade::no_program, names));
        } else if reasons.is_empty() {
            reasons.push(say!(language, grade::no_files));
        }
        let reason = reasons.join(" ");
        let page = without_verdict(&student.owner.name, &reason, language);
        let is_late = student.files.iter().any(|file| self.attempts.is_late(file));
        let row = Row { is_late, ..student.row(reason) };
        Graded { stage: Stage::Done, row, page, error: None }
    }
}

/// The causes that have no name among the mistakes, and the warnings.
fn remarks(report: &Report, language: Language) -> String {
    let causes = report.defects().filter(|&(_, is_cause)| is_cause);
    let mut remarks = Vec::from_iter(causes.map(|(defect, _)| defect.localize(language)));
    let names = Vec::from_iter(report.warnings().into_iter().map(|it| it.name().to_owned()));
    remarks.extend(
        (!names.is_empty()).then(|| say!(language, grade::warnings, names = some_of(&names))),
    );
    remarks.join(" ")
}
