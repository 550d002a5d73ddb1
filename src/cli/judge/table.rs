//! One row for each of several programs. Widths are fixed first, so each row appears when it is ready.

use tiltile_i18n::{Language, byte_size, printable, say};
use tiltile_judge::report::Report;
use tiltile_judge::wording::milliseconds;
use tiltile_puzzles::problem::mistakes::Mistake;
use unicode_width::UnicodeWidthStr;

use super::terminal::{bold, coloured};

pub struct Table {
    headings: [String; 6],
    widths: [usize; 6],
    language: Language,
}

impl Table {
    pub fn new(names: impl Iterator<Item = String>, language: Language) -> Self {
        let headings = [
            say!(language, judge::column_source),
            say!(language, judge::column_problem),
            say!(language, judge::column_verdict),
            say!(language, judge::column_mistake),
            say!(language, judge::column_time),
            say!(language, judge::column_memory),
        ];
        let name = names.map(|name| printable(&name).width()).max().unwrap_or(0);
        let mistake = Mistake::ALL.iter().map(|mistake| mistake.name().len()).max().unwrap_or(0);
        let min_widths = [name, 5, 4, mistake, 8, 10];
        let widths = std::array::from_fn(|column| min_widths[column].max(headings[column].width()));
        Self { headings, widths, language }
    }

    pub fn heading(&self) -> String {
        bold(&self.pad(self.headings.clone()).join("  "))
    }

    /// Returns a program's row. `report` is `None` if it could not be judged.
    pub fn row(&self, name: &str, report: Option<&Report>) -> String {
        let worst = report.and_then(Report::findings).map(|findings| findings.worst);
        let verdict = report.and_then(Report::verdict);
        let cells = [
            Some(printable(name)),
            report.and_then(Report::problem_name).map(|name| printable(&name.to_string())),
            Some(verdict.map_or(say!(self.language, cli::error), |verdict| verdict.code().into())),
            report.and_then(|report| Some(report.mistakes().first()?.to_string())),
            worst.map(|worst| milliseconds(worst.time)),
            worst.map(|worst| byte_size(worst.memory)),
        ];
        let mut cells = self.pad(cells.map(|cell| cell.unwrap_or("-".into())));
        if let Some(verdict) = verdict {
            cells[2] = coloured(verdict, &cells[2]);
        }
        cells.join("  ")
    }

    fn pad(&self, cells: [String; 6]) -> [String; 6] {
        const FIRST_NUMBER: usize = 4;
        std::array::from_fn(|column| {
            let cell = &cells[column];
            let gap = " ".repeat(self.widths[column].saturating_sub(cell.width()));
            if column < FIRST_NUMBER { format!("{cell}{gap}") } else { gap + cell }
        })
    }
}
