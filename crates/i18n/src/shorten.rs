//! Shortens users' text for a message, and makes it printable.

use crate::{Language, grouped, printable, say};

const LINE_WIDTH: usize = 200;

/// Returns the first few of some names, and a mark if there are more.
pub fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 5;
    let shown = names.iter().take(SHOWN).map(|name| printable(name));
    shown.chain((names.len() > SHOWN).then(|| "…".into())).collect::<Vec<_>>().join(", ")
}

/// Returns the first lines of users' text, and how many more there are.
pub fn excerpt(text: &str, most: usize, language: Language) -> String {
    let mut lines: Vec<_> = text.lines().take(most).map(clipped).collect();
    let count = text.lines().count() - lines.len();
    if count > 0 {
        lines.push(say!(language, judge::more_lines, count = grouped(count)));
    }
    lines.join("\n")
}

/// Returns the first lines of a text that may have been cut before it came here, so the rest are
/// not counted.
pub fn opening(text: &str, most: usize, language: Language) -> String {
    let mut lines: Vec<_> = text.lines().take(most).map(clipped).collect();
    lines.extend(text.lines().nth(most).map(|_| say!(language, judge::lines_left_out)));
    lines.join("\n")
}

/// Whether a line is too long to be shown whole.
pub fn is_clipped(line: &str) -> bool {
    line.chars().nth(LINE_WIDTH).is_some()
}

/// Returns the start of a line that is too long to show.
pub fn clipped(line: &str) -> String {
    match line.char_indices().nth(LINE_WIDTH) {
        Some((at, _)) => printable(&line[..at]) + "…",
        None => printable(line),
    }
}
