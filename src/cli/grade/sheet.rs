//! The grade sheet, as Excel reads it.

use std::io;

use csv::{Terminator, WriterBuilder};

use crate::draw::page::class::Row;
use crate::messages::printable;

/// Scripts read these, so no language changes them.
const COLUMNS: [&str; 9] =
    ["student", "id", "file", "verdict", "score", "mistakes", "groups", "note", "page"];

pub fn csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    // Without a byte-order mark, Excel takes the text for the system's old encoding.
    let mut sheet =
        WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    sheet.write_record(COLUMNS)?;
    for Row { student, id, file, verdict, score, marks, mistakes, note, page } in rows {
        let score = score.map(|score| score.to_string()).unwrap_or_default();
        let marks = Vec::from_iter(marks.iter().map(usize::to_string)).join(" + ");
        let cells = [student, id, file, verdict, &score, &mistakes.join(" "), &marks, note, page];
        sheet.write_record(cells.map(|cell| as_text(cell)))?;
    }
    sheet.into_inner().map_err(|error| error.into_error())
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let cell = printable(cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell }
}
