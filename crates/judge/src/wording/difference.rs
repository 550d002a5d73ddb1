//! Marks the first difference between a long output and its answer.

use std::ops::Range;

use tiltile_i18n::{Language, decode, grouped, printable, say};
use unicode_width::UnicodeWidthStr;

use crate::paragraph::Part;
use crate::run::TestResult;

/// How many characters are shown of the difference, and on either side of it.
const MARGIN: usize = 24;

/// Returns both lines with the difference marked, unless it is evident from the two answers.
pub fn marked(result: &TestResult, labels: [String; 2], language: Language) -> Option<Part> {
    let difference = result.rejection.as_ref()?.difference.as_ref()?;
    let (expected, output) = (&*result.case.expected, decode(&result.output));
    let is_short =
        |text: &str| text.trim().len() <= MARGIN && !text.trim().contains(char::is_whitespace);
    if output.trim().is_empty() || is_short(expected) && is_short(&output) {
        return None;
    }
    let line = grouped(difference.line(&output));
    let rows = [
        row(&labels[0], expected, &difference.expected, language),
        row(&labels[1], &output, &difference.actual, language),
    ];
    Some(Part::Listing(say!(language, judge::first_difference, line), rows.join("\n")))
}

/// Returns the text round `place`, within its line, and under it a line that marks the place.
fn row(label: &str, text: &str, place: &Range<usize>, language: Language) -> String {
    let before = text[..place.start].rsplit('\n').next().unwrap_or_default();
    let before = match before.char_indices().nth_back(MARGIN) {
        Some((at, _)) => format!("…{}", &before[at..]),
        None => before.into(),
    };
    let start = |text: &str| {
        let line = text.lines().next().unwrap_or_default();
        line.char_indices().nth(MARGIN).map_or(line.into(), |(at, _)| format!("{}…", &line[..at]))
    };
    let (before, word) =
        (printable(&format!("{label} {before}")), printable(&start(&text[place.clone()])));
    let after =
        if word.ends_with('…') { String::new() } else { printable(&start(&text[place.end..])) };
    let mark = match place.is_empty() {
        true => format!(" ^ {}", say!(language, judge::ends_here)),
        false => "^".repeat(word.width().max(1)),
    };
    format!("{}\n{}{mark}", format!("{before}{word}{after}").trim_end(), " ".repeat(before.width()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Comparison, TestCase};

    fn rows(expected: &str, output: &str) -> [String; 2] {
        let rejection =
            Comparison::default().check(&TestCase::new("", expected), output.as_bytes());
        let found = rejection.unwrap().difference.unwrap();
        [
            row("E", expected, &found.expected, Language::English),
            row("A", output, &found.actual, Language::English),
        ]
    }

    #[test]
    fn the_mark_stands_under_the_difference() {
        assert_eq!(
            rows("1\n가 2 3\n", "1\r\n가 55 3\r\n"),
            ["E 가 2 3\n     ^", "A 가 55 3\n     ^^"]
        );
        assert_eq!(rows("1 2\n", "1\n"), ["E 1 2\n    ^", "A 1\n    ^ it ends here"]);
        let digits = "7".repeat(500);
        let [_, actual] = rows(&format!("{digits}1{digits}"), &format!("{digits}2{digits}"));
        let (line, mark) = actual.split_once('\n').unwrap();
        assert_eq!(line.chars().position(|it| it == '2'), mark.find('^'));
        assert!(line.len() < 80, "{line}");
    }
}
