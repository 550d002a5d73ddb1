//! The sheet that a teacher reads: headings in their language, and a column for each group.

use std::io;

use tiltile_i18n::{Language, say};

use super::sheet::{name_cell, text_cell, writer};
use crate::page::class::{Row, verdict_in_words};

pub fn csv(rows: &[Row], language: Language) -> io::Result<Vec<u8>> {
    // Rows from an earlier run may have been scored by other groups.
    let mut groups = Vec::new();
    for group in rows.iter().flat_map(|row| &row.groups) {
        if !groups.contains(&(&group.name, group.out_of)) {
            groups.push((&group.name, group.out_of));
        }
    }
    let first = [
        say!(language, grade::column_student),
        say!(language, grade::column_id),
        say!(language, grade::column_total),
        say!(language, grade::column_result),
        say!(language, grade::column_late),
    ];
    let of_groups = groups
        .iter()
        .map(|(name, points)| text_cell(&say!(language, grade::column_group, name, points)));
    let last = [
        say!(language, grade::column_counted_file),
        say!(language, grade::column_mistakes),
        say!(language, grade::column_note),
        say!(language, grade::column_page),
    ];
    let mut sheet = writer();
    sheet.write_record(first.into_iter().chain(of_groups).chain(last))?;
    for row in rows {
        let first = [
            name_cell(&row.student),
            name_cell(&row.id),
            row.score.map(|score| score.to_string()).unwrap_or_default(),
            text_cell(&verdict_in_words(&row.verdict, language)),
            if row.is_late { say!(language, grade::late) } else { String::new() },
        ];
        let points = groups.iter().map(|key| {
            let own = row.groups.iter().find(|it| (&it.name, it.out_of) == *key);
            own.map(|it| it.points.to_string()).unwrap_or_default()
        });
        let last = [
            name_cell(&row.file),
            text_cell(&row.mistakes.join(" ")),
            text_cell(&row.note),
            text_cell(&row.page),
        ];
        sheet.write_record(first.into_iter().chain(points).chain(last))?;
    }
    sheet.into_inner().map_err(|error| error.into_error())
}
