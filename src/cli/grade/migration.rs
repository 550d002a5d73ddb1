//! Reads a manifest of version 1, which recorded neither the problem nor where work came from.

use std::collections::BTreeMap;

use serde::Deserialize;
use tiltile_i18n::{Language, say};
use tiltile_judge::problem::ProblemName;

use super::manifest::{Manifest, Record, Stage, Written};
use crate::page::class::Row;

#[derive(Deserialize)]
pub struct Version1 {
    files: BTreeMap<String, Written>,
    students: BTreeMap<String, Student>,
}

#[derive(Deserialize)]
struct Student {
    stage: Stage,
    row: Row,
}

impl Version1 {
    /// Converts it to the current version. The problem is taken from the pages, whose text `read`
    /// returns. If none is left, it is `asked`. No record gets a digest, so a student who is in a
    /// class again is judged again.
    pub fn upgrade(
        self,
        read: impl Fn(&str) -> Option<String>,
        asked: &ProblemName,
        language: Language,
    ) -> Manifest {
        let problem_of = |page: &str| problem_in(&read(page)?).map(ProblemName::Number);
        let indexes = self.files.keys().filter(|name| name.starts_with("index"));
        let pages = self.students.values().map(|student| &student.row.page);
        // `index.html` sorts after `index-2.html`, which is the newer if it exists.
        let known = indexes.chain(pages).find_map(|page| problem_of(page));
        let problem = known.clone().unwrap_or(asked.clone());
        let record = |(key, Student { stage, row }): (String, Student)| {
            let mut record = Record { key, stage, row, ..Record::default() };
            // Version 1 let a second problem be graded into the folder, and kept the first's records.
            if let Some(other) = problem_of(&record.row.page).filter(|it| *it != problem) {
                let Row { student, id, file, page, .. } = record.row.clone();
                record.reopen(&other, Row { student, id, file, page, ..Row::default() });
                record.stage = Stage::Done;
            } else if known.is_none() {
                let unknown = say!(language, grade::problem_unrecorded);
                record.row.note = format!("{} {unknown}", record.row.note).trim_start().into();
            }
            record
        };
        let records = self.students.into_iter().map(record).collect();
        Manifest { files: self.files, records, ..Manifest::new(problem) }
    }
}

/// The problem that version 1 put in an index's title, or at the end of the line below a verdict.
fn problem_in(page: &str) -> Option<u32> {
    let between = |start: &str, end: &str| Some(page.split_once(start)?.1.split_once(end)?.0);
    let text = match page.contains("<h1 class=\"class\">") {
        true => between("<title>", "</title>")?.trim_end_matches(": the class"),
        false => between("</h1>\n<p>", "</p>")?.rsplit_once(", ")?.1,
    };
    let english = text.strip_prefix("Problem ").or_else(|| text.strip_prefix("problem "));
    english.or_else(|| Some(text.split_once("번 문제")?.0))?.parse().ok()
}
