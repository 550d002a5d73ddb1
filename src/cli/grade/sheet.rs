//! The grade sheet: its rows, and the CSV that Excel reads.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;

use csv::{Terminator, WriterBuilder};
use tiltile_i18n::{Language, Localize, printable, say, some_of};
use tiltile_judge::problem::ProblemName;

use super::manifest::{Grade, Manifest, Record};
use super::names::{is_number, without_copy_number};
use crate::page::class::Row;

/// Scripts read these, so no language changes them.
const COLUMNS: [&str; 13] = [
    "student",
    "id",
    "file",
    "verdict",
    "score",
    "mistakes",
    "groups",
    "note",
    "page",
    "class",
    "files",
    "unassigned",
    "late",
];
/// Excel splits a cell of over 32,767 characters across rows.
const MAX_FILE_LIST: usize = 30_000;
/// Excel shows a longer number with an exponent.
const MAX_PLAIN_NUMBER: usize = 11;
/// The words that Excel reads as part of a number, a date or a time, in English and in Korean.
const NUMBER_WORDS: &str = "e a p am pm t 년 월 일 시 분 초 오전 오후 jan january feb february mar \
    march apr april may jun june jul july aug august sep sept september oct october nov november \
    dec december";

/// The names with several rows that their IDs do not tell apart, and how many rows each has.
pub fn namesakes(manifest: &Manifest) -> BTreeMap<&str, usize> {
    let mut ids = BTreeMap::<_, Vec<&str>>::new();
    for Record { row, .. } in &manifest.records {
        ids.entry(without_copy_number(&row.student)).or_default().push(&row.id);
    }
    ids.retain(|_, ids| {
        let distinct = HashSet::<_>::from_iter(ids.iter().filter(|id| !id.is_empty()));
        ids.len() > 1 && distinct.len() < ids.len()
    });
    ids.into_iter().map(|(name, ids)| (name, ids.len())).collect()
}

/// Each record's row, with notes on its history, its namesakes and identical programs.
pub fn rows(manifest: &Manifest, language: Language) -> Vec<Row> {
    let namesakes = namesakes(manifest);
    let mut unowned = manifest.unowned.clone();
    let mut authors = HashMap::<_, Vec<&Row>>::new();
    for Record { row, .. } in manifest.records.iter().filter(|it| !it.row.code_digest.is_empty()) {
        authors.entry(&row.code_digest).or_default().push(row);
    }
    let row = |record: &Record| {
        let mut notes = Vec::from_iter(Some(record.row.note.clone()).filter(|it| !it.is_empty()));
        notes.extend(history(record, &manifest.problem, language));
        let name = without_copy_number(&record.row.student);
        notes
            .extend(namesakes.get(name).map(|count| say!(language, grade::namesakes, count, name)));
        let authors = authors.get(&record.row.code_digest);
        notes.extend(authors.and_then(|rows| same_code(&record.row, rows, language)));
        let unowned = record.origin.as_ref().and_then(|it| unowned.remove(it)).unwrap_or_default();
        Row { note: notes.join(" "), unowned, ..record.row.clone() }
    };
    manifest.records.iter().map(row).collect()
}

/// Returns the note that names the other students among `authors`, whose programs are the same.
fn same_code(own: &Row, authors: &[&Row], language: Language) -> Option<String> {
    let others = authors.iter().filter(|it| (&it.student, &it.id) != (&own.student, &own.id));
    let count = others.clone().count();
    let names = Vec::from_iter(
        others.take(6).map(|it| format!("{} {}", it.student, it.id).trim_end().to_owned()),
    );
    (count > 0).then(|| say!(language, grade::same_code, count, names = some_of(&names)))
}

fn history(
    record: &Record,
    problem: &ProblemName,
    language: Language,
) -> impl Iterator<Item = String> + use<> {
    let shown = |Grade { problem: graded, verdict, score }: &Grade| match graded == problem {
        true => format!("{verdict} {score}"),
        false => say!(
            language,
            grade::grade_for_problem,
            verdict,
            score,
            problem = graded.localize(language)
        ),
    };
    let now = record.grade(problem);
    let earlier = record.earlier.iter().filter(|&grade| Some(grade) != now.as_ref());
    let grades = Vec::from_iter(earlier.map(shown)).join(", ");
    let notes = [
        (!grades.is_empty()).then(|| say!(language, grade::earlier_grades, grades)),
        record.is_withdrawn.then(|| say!(language, grade::withdrawn, class = record.row.class)),
        (record.origin.is_none() && now.is_some()).then(|| say!(language, grade::older_release)),
    ];
    notes.into_iter().flatten()
}

pub fn writer() -> csv::Writer<Vec<u8>> {
    // Without a byte-order mark, Excel takes the text for the system's old encoding.
    WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from("\u{feff}"))
}

pub fn csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut sheet = writer();
    sheet.write_record(COLUMNS)?;
    for row in rows {
        sheet.write_record([
            name_cell(&row.student),
            name_cell(&row.id),
            name_cell(&row.file),
            text_cell(&row.verdict),
            row.score.map(|score| score.to_string()).unwrap_or_default(),
            text_cell(&row.mistakes.join(" ")),
            Vec::from_iter(row.marks.iter().map(usize::to_string)).join(" + "),
            text_cell(&row.note),
            text_cell(&row.page),
            name_cell(&row.class),
            name_cell(&file_list(&row.files)),
            name_cell(&file_list(&row.unowned)),
            if row.is_late { "yes" } else { "" }.into(),
        ])?;
    }
    sheet.into_inner().map_err(|error| error.into_error())
}

/// Ends with the number of files left out, if they do not fit in a cell.
fn file_list(files: &[String]) -> String {
    let mut length = 0;
    let fits = |file: &&String| {
        length += file.len() + ", ".len();
        length <= MAX_FILE_LIST
    };
    let shown = files.iter().take_while(fits).count();
    let rest = (shown < files.len()).then(|| format!("… (+{})", files.len() - shown));
    Vec::from_iter(files[..shown].iter().cloned().chain(rest)).join(", ")
}

/// Escapes text for a cell. A spreadsheet would run a cell that starts like a formula.
pub fn text_cell(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}

/// Escapes a name so that it stays as it is. A spreadsheet turns `007` into 7 and `3-12` into a
/// date, even in quotes, but keeps `="007"` as text. No name with a quote is written so, and so
/// none can end the string and add a formula.
pub fn name_cell(name: &str) -> String {
    let cell = text_cell(name);
    if would_be_converted(&cell) { format!("=\"{cell}\"") } else { cell }
}

fn would_be_converted(cell: &str) -> bool {
    if is_number(cell) {
        return cell.len() > MAX_PLAIN_NUMBER || cell.len() > 1 && cell.starts_with('0');
    }
    let cell = cell.to_lowercase();
    let is_mark = |character: char| character.is_numeric() || " .,:/-+%$₩€£¥()".contains(character);
    let mut words = cell.split(is_mark).filter(|word| !word.is_empty());
    let is_numeric = words.all(|word| NUMBER_WORDS.split(' ').any(|known| known == word));
    is_numeric && cell.contains(char::is_numeric) || ["true", "false"].contains(&cell.trim())
}
