//! Takes a class through its scores and then its pages, saving each result as it comes.

use std::collections::HashSet;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::ledger::{Ledger, Record, Stage, file_name};
use super::marking::{Interrupted, Marked, Marker};
use super::roster::Student;
use super::sheet;
use crate::cli::failure::{note, print_and_go_on as print};
use crate::cli::{Exit, Failure};
use crate::draw::page::class::{Row, index, summary};
use crate::judge::Trouble;
use crate::messages::{Language, Localize, printable, printable_path, say};

/// A slower program waits until the others have their scores.
const FIRST_DEADLINE: Duration = Duration::from_secs(45);
pub const DEADLINE: Duration = Duration::from_secs(600);

pub struct Class {
    students: Vec<Student>,
    /// In the students' order.
    records: Vec<Record>,
    marker: Marker,
    ledger: Ledger,
    troubles: Vec<Trouble>,
    language: Language,
}

impl Class {
    pub fn new(students: Vec<Student>, marker: Marker, ledger: Ledger) -> Self {
        let language = marker.options.language;
        let record = |student: &Student| {
            let digest = marker.digest(student);
            let kept = ledger.recall(&student.key(), &digest).filter(|it| is_scored(it)).cloned();
            let row = student.row(say!(language, grade::waiting));
            kept.unwrap_or(Record { digest, stage: Stage::Unfinished, row })
        };
        let records = students.iter().map(record).collect();
        Self { students, records, marker, ledger, troubles: Vec::new(), language }
    }

    pub fn grade(mut self) -> Result<Exit, Failure> {
        let (language, kept) =
            (self.language, self.records.iter().filter(|it| is_scored(it)).count());
        if kept > 0 {
            note(language, say!(language, grade::unchanged, count = kept));
        }
        if self.records.iter().any(|it| it.stage != Stage::Done) {
            note(language, say!(language, grade::your_rights));
        }
        self.publish()?;
        let deadline = self.marker.options.settings.deadline.unwrap_or(DEADLINE);
        self.score_each(deadline.min(FIRST_DEADLINE), deadline <= FIRST_DEADLINE)?;
        let slow = self.at(Stage::Unfinished).len();
        if slow > 0 && deadline > FIRST_DEADLINE {
            let [sheet, _] = self.publish()?;
            let sheet = self.shown(&sheet);
            note(
                language,
                say!(language, grade::slow_ones, sheet, count = slow, seconds = deadline.as_secs()),
            );
            self.score_each(deadline, true)?;
        }
        let [sheet, _] = self.publish()?;
        let ready = say!(language, grade::sheet_ready, file = self.shown(&sheet));
        print(&format!("\n{}\n{ready}", summary(&self.rows(), language)))?;
        self.study_each()?;
        let [sheet, index] = self.publish()?;
        print(&say!(language, grade::pages_ready, file = self.shown(&index)))?;
        for (name, usual) in [(sheet, "grades.csv"), (index, "index.html")] {
            if name != usual {
                note(language, say!(language, grade::not_replaced, usual, name));
            }
        }
        Ok(self.exit())
    }

    fn at(&self, stage: Stage) -> Vec<usize> {
        (0..self.records.len()).filter(|&number| self.records[number].stage == stage).collect()
    }

    fn rows(&self) -> Vec<Row> {
        self.records.iter().map(|record| record.row.clone()).collect()
    }

    fn shown(&self, name: &str) -> String {
        printable_path(&self.ledger.path_of(name))
    }

    fn score_each(&mut self, deadline: Duration, is_last_try: bool) -> Result<(), Failure> {
        let waiting = self.at(Stage::Unfinished);
        for (&number, count) in waiting.iter().zip(1..) {
            let place = place(count, waiting.len());
            let marked = self.marker.score(&self.students[number], &place, deadline);
            let Marked { stage, mut row, page, trouble } = marked.map_err(|it| self.stopped(it))?;
            if stage == Stage::Unfinished && !is_last_try {
                row.note = say!(self.language, grade::later);
            }
            self.troubles.extend(trouble);
            self.keep(number, stage, row, Some(&page))?;
            self.tell(&place, number)?;
        }
        Ok(())
    }

    fn study_each(&mut self) -> Result<(), Failure> {
        let waiting = self.at(Stage::Scored);
        if !waiting.is_empty() {
            print(&format!("\n{}", say!(self.language, grade::studying, count = waiting.len())))?;
        }
        for (&number, count) in waiting.iter().zip(1..) {
            let (place, mut row) = (place(count, waiting.len()), self.records[number].row.clone());
            let marked = self.marker.study(&self.students[number], &row, &place);
            let marked = marked.map_err(|it| self.stopped(it))?;
            if let Some(Marked { trouble: Some(trouble), .. }) = marked {
                self.troubles.push(trouble);
                continue;
            } else if let Some(marked) = &marked {
                row.mistakes.clone_from(&marked.row.mistakes);
            }
            self.keep(number, Stage::Done, row, marked.as_ref().map(|it| it.page.as_str()))?;
            self.tell(&place, number)?;
        }
        Ok(())
    }

    fn keep(
        &mut self,
        number: usize,
        stage: Stage,
        mut row: Row,
        page: Option<&str>,
    ) -> Result<(), Failure> {
        let key = self.students[number].key();
        if let Some(page) = page {
            let name = if row.id.is_empty() {
                row.student.clone()
            } else {
                format!("{}_{}", row.student, row.id)
            };
            row.page = self.ledger.put(
                &key,
                &format!("pages/{}", file_name(&name)),
                "html",
                page.as_bytes(),
            )?;
        }
        let record = &mut self.records[number];
        (record.stage, record.row) = (stage, row);
        self.ledger.remember(key, record.clone())?;
        self.publish().map(drop)
    }

    /// Writes the sheet and the index as things stand, and returns their names.
    fn publish(&mut self) -> Result<[String; 2], Failure> {
        let rows = self.rows();
        let sheet = self.ledger.put("", "grades", "csv", &sheet::csv(&rows)?)?;
        let waiting = self.records.len() - self.at(Stage::Done).len();
        let page = index(&rows, self.marker.problem, &sheet, waiting, self.language);
        Ok([sheet, self.ledger.put("", "index", "html", page.as_bytes())?])
    }

    fn tell(&self, place: &str, number: usize) -> Result<(), Failure> {
        const WIDEST: usize = 24;
        let Row { student, verdict, score, mistakes, note, .. } = &self.records[number].row;
        let widths = self.students.iter().map(|student| student.owner.name.width());
        let gap = widths.max().unwrap_or(0).min(WIDEST).saturating_sub(student.width());
        let (student, score) = (printable(student), score.map_or("-".into(), |it| it.to_string()));
        let verdict = if verdict.is_empty() { "-" } else { verdict };
        let remarks = [mistakes.join(", "), printable(note)].join("  ");
        print(
            format!("{place} {student}{:gap$}  {verdict:3}  {score:>3}  {}", "", remarks.trim())
                .trim_end(),
        )
    }

    fn stopped(&self, _: Interrupted) -> Failure {
        Failure::new(Exit::Interrupted, Trouble::Interrupted.localize(self.language))
            .with_note(say!(self.language, grade::run_again))
    }

    fn exit(&self) -> Exit {
        let (language, mut told, mut exit) = (self.language, HashSet::new(), Exit::Done);
        for trouble in self.troubles.iter().filter(|it| told.insert(it.localize(language))) {
            let failure = Failure::new(Exit::BadInput, trouble.localize(language));
            exit = trouble
                .remedies(language)
                .into_iter()
                .fold(failure, Failure::with_note)
                .report(language);
        }
        match self.at(Stage::Unfinished).len() {
            0 => exit,
            count => Failure::new(Exit::GaveUp, say!(language, grade::unfinished, count))
                .report(language),
        }
    }
}

fn is_scored(record: &Record) -> bool {
    matches!(record.stage, Stage::Scored | Stage::Done)
}

fn place(count: usize, total: usize) -> String {
    format!("[{count:>0$}/{total}]", total.to_string().len())
}
