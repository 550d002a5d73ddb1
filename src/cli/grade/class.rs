//! Takes a class through its scores and then its pages, saving each result as it comes.

use std::collections::HashSet;
use std::time::Duration;

use tiltile_exec::JudgeError;
use tiltile_exec::native::sandbox::SandboxMode;
use tiltile_i18n::{Language, Localize, printable, printable_path, say, some_of};
use unicode_width::UnicodeWidthStr;

use super::manifest::{Arrival, Record, Stage};
use super::marking::{Graded, Grader, Interrupted};
use super::names::file_name;
use super::results::ResultsFolder;
use super::roster::Student;
use super::{gradebook, sheet};
use crate::cli::failure::{note, print_and_go_on as print};
use crate::cli::{Exit, Failure, interrupt, problem_folder};
use crate::page::class::{Row, index, summary};

/// A slower program waits until the others have their scores.
const FIRST_DEADLINE: Duration = Duration::from_secs(45);
pub const DEADLINE: Duration = Duration::from_secs(600);
/// Saving rewrites the whole sheet, so the pages of students with no program are saved in batches.
const PAGES_PER_BATCH: usize = 500;
/// A longer name is not aligned with the others in the terminal.
const MAX_NAME_WIDTH: usize = 24;

/// The folder or archive that is being graded.
pub struct Origin {
    pub path: String,
    /// As the sheet shows it.
    pub name: String,
}

pub struct Class {
    students: Vec<Student>,
    /// The number of each student's record. The other records are from earlier runs.
    record_numbers: Vec<usize>,
    grader: Grader,
    results: ResultsFolder,
    errors: Vec<JudgeError>,
    name_width: usize,
    language: Language,
}

/// The names under which the sheets and the index were written.
struct Published {
    sheet: String,
    gradebook: String,
    index: String,
}

impl Class {
    pub fn new(
        students: Vec<Student>,
        origin: &Origin,
        grader: Grader,
        mut results: ResultsFolder,
    ) -> Self {
        let language = grader.options.language;
        let arrivals = Vec::from_iter(students.iter().map(|student| Arrival {
            row: Row { class: origin.name.clone(), ..student.row(say!(language, grade::waiting)) },
            aliases: student.aliases.clone(),
            files_digest: student.files_digest(),
        }));
        let record_numbers = results.manifest.enrol(&origin.path, &arrivals);
        for ((student, arrival), &number) in students.iter().zip(arrivals).zip(&record_numbers) {
            let (digest, record) = (grader.digest(student), &results.manifest.records[number]);
            let is_up_to_date = record.result_digest == digest
                && record.is_scored()
                && results.is_current(&record.row.page);
            if !is_up_to_date {
                let record = &mut results.manifest.records[number];
                record.reopen(&grader.name, arrival.row);
                record.result_digest = digest;
            }
        }
        let widths = students.iter().map(|student| student.owner.name.width());
        let name_width = widths.max().unwrap_or(0).min(MAX_NAME_WIDTH);
        Self { students, record_numbers, grader, results, errors: Vec::new(), name_width, language }
    }

    pub fn grade(mut self) -> Result<Exit, Failure> {
        let (language, total) = (self.language, self.students.len());
        let others = self.results.manifest.records.len() - total;
        if others > 0 {
            note(language, say!(language, grade::other_rows, count = others));
        }
        let kept = total - self.students_at(Stage::Unfinished).len();
        if kept > 0 {
            note(language, say!(language, grade::unchanged, count = kept));
        }
        let is_unconfined = self.grader.options.overrides.sandbox == SandboxMode::Off;
        if is_unconfined && self.students_at(Stage::Done).len() < total {
            note(language, say!(language, grade::your_rights));
        }
        self.publish()?;
        let deadline = self.grader.options.settings.deadline.unwrap_or(DEADLINE);
        self.score_each(deadline.min(FIRST_DEADLINE), deadline <= FIRST_DEADLINE)?;
        let slow = self.students_at(Stage::Unfinished).len();
        if slow > 0 && deadline > FIRST_DEADLINE {
            let Published { sheet, .. } = self.publish()?;
            let (sheet, seconds) = (self.shown(&sheet), deadline.as_secs());
            note(language, say!(language, grade::slow_ones, sheet, count = slow, seconds));
            self.score_each(deadline, true)?;
        }
        let Published { sheet, gradebook, .. } = self.publish()?;
        let (file, plain) = (self.shown(&gradebook), self.shown(&sheet));
        let ready = say!(language, grade::sheet_ready, file, plain);
        print(&format!("\n{}\n{ready}", summary(&self.rows(), language)))?;
        let namesakes = sheet::namesakes(&self.results.manifest);
        let namesakes = Vec::from_iter(namesakes.into_keys().map(str::to_owned));
        if !namesakes.is_empty() {
            note(language, say!(language, grade::check_namesakes, names = some_of(&namesakes)));
        }
        self.analyse_each()?;
        let Published { sheet, gradebook, index } = self.publish()?;
        print(&say!(language, grade::pages_ready, file = self.shown(&index)))?;
        for (name, usual) in
            [(sheet, "grades.csv"), (gradebook, "gradebook.csv"), (index, "index.html")]
        {
            if name != usual {
                note(language, say!(language, grade::not_replaced, usual, name));
            }
        }
        Ok(self.exit())
    }

    fn record(&self, student: usize) -> &Record {
        &self.results.manifest.records[self.record_numbers[student]]
    }

    /// The numbers of the students at `stage`.
    fn students_at(&self, stage: Stage) -> Vec<usize> {
        (0..self.students.len()).filter(|&student| self.record(student).stage == stage).collect()
    }

    fn rows(&self) -> Vec<Row> {
        sheet::rows(&self.results.manifest, self.language)
    }

    fn shown(&self, name: &str) -> String {
        printable_path(&self.results.path_of(name))
    }

    fn score_each(&mut self, deadline: Duration, is_last_try: bool) -> Result<(), Failure> {
        let waiting = self.students_at(Stage::Unfinished);
        for (&number, count) in waiting.iter().zip(1..) {
            let place = place(count, waiting.len());
            let graded = self.grader.score(&self.students[number], &place, deadline);
            let Graded { stage, mut row, page, error } = graded.map_err(|it| self.stopped(it))?;
            if stage == Stage::Unfinished && !is_last_try {
                row.note = say!(self.language, grade::later);
            }
            self.errors.extend(error);
            self.store(number, stage, row, Some(page))?;
            self.print_row(&place, number)?;
            if interrupt::is_requested() {
                return Err(self.stopped(Interrupted));
            }
        }
        Ok(())
    }

    fn analyse_each(&mut self) -> Result<(), Failure> {
        let waiting = self.students_at(Stage::Scored);
        if !waiting.is_empty() {
            print(&format!("\n{}", say!(self.language, grade::studying, count = waiting.len())))?;
        }
        for (&number, count) in waiting.iter().zip(1..) {
            let (place, mut row) = (place(count, waiting.len()), self.record(number).row.clone());
            let graded = self.grader.analyse(&self.students[number], &row, &place);
            let graded = graded.map_err(|it| self.stopped(it))?;
            if let Some(Graded { error: Some(error), .. }) = graded {
                self.errors.push(error);
                continue;
            } else if let Some(graded) = &graded {
                row.mistakes.clone_from(&graded.row.mistakes);
            }
            self.store(number, Stage::Done, row, graded.map(|it| it.page))?;
            self.print_row(&place, number)?;
        }
        Ok(())
    }

    fn store(
        &mut self,
        number: usize,
        stage: Stage,
        mut row: Row,
        page: Option<String>,
    ) -> Result<(), Failure> {
        if let Some(page) = page {
            let name = if row.id.is_empty() {
                row.student.clone()
            } else {
                format!("{}_{}", row.student, row.id)
            };
            let key = self.record(number).key.clone();
            let stem = format!("pages/{}", file_name(&name));
            row.page = self.results.put(&key, &stem, "html", page.into());
        }
        let was_judged = !row.verdict.is_empty();
        let record = &mut self.results.manifest.records[self.record_numbers[number]];
        (record.stage, record.row) = (stage, Row { class: record.row.class.clone(), ..row });
        if was_judged || self.results.pending_count() >= PAGES_PER_BATCH {
            self.publish()?;
        }
        Ok(())
    }

    /// Saves the results so far, with the sheet and the index.
    fn publish(&mut self) -> Result<Published, Failure> {
        let rows = self.rows();
        let sheet = self.results.put("", "grades", "csv", sheet::csv(&rows)?);
        let gradebook =
            self.results.put("", "gradebook", "csv", gradebook::csv(&rows, self.language)?);
        let records = &self.results.manifest.records;
        let waiting = records.iter().filter(|record| record.stage != Stage::Done).count();
        let page = index(&rows, &self.grader.name, [&gradebook, &sheet], waiting, self.language);
        let index = self.results.put("", "index", "html", page.into());
        self.results.commit()?;
        Ok(Published { sheet, gradebook, index })
    }

    fn print_row(&self, place: &str, number: usize) -> Result<(), Failure> {
        let Row { student, verdict, score, mistakes, note, .. } = &self.record(number).row;
        let gap = self.name_width.saturating_sub(student.width());
        let (student, score) = (printable(student), score.map_or("-".into(), |it| it.to_string()));
        let verdict = if verdict.is_empty() { "-" } else { verdict };
        let remarks = [mistakes.join(", "), printable(note)].join("  ");
        print(
            format!("{place} {student}{:gap$}  {verdict:3}  {score:>3}  {}", "", remarks.trim())
                .trim_end(),
        )
    }

    /// Saves what is finished, and returns the failure that ends the run.
    fn stopped(&mut self, _: Interrupted) -> Failure {
        if let Err(failure) = self.publish() {
            return failure;
        }
        Failure::new(Exit::Interrupted, JudgeError::Interrupted.localize(self.language))
            .with_note(say!(self.language, grade::run_again))
    }

    fn exit(&self) -> Exit {
        let (language, mut told, mut exit) = (self.language, HashSet::new(), Exit::Done);
        let name = printable(&self.grader.name.to_string());
        for error in self.errors.iter().filter(|it| told.insert(it.localize(language))) {
            let failure = match error {
                JudgeError::BrokenProblem { .. } => problem_folder::failure(&name, error, language),
                _ => failure_for(error, language),
            };
            exit = failure.report(language);
        }
        match self.students_at(Stage::Unfinished).len() {
            0 => exit,
            count => Failure::new(Exit::GaveUp, say!(language, grade::unfinished, count))
                .report(language),
        }
    }
}

/// An error about the tools or the sandbox, with what the teacher can do about it.
pub fn failure_for(error: &JudgeError, language: Language) -> Failure {
    Failure::bad_input(error.localize(language)).with_remedies(error, language)
}

fn place(count: usize, total: usize) -> String {
    format!("[{count:>0$}/{total}]", total.to_string().len())
}
