//! Two outputs side by side, each cut to the lines round their first difference.

use std::ops::Range;

use tiltile_i18n::{Language, clipped, excerpt, grouped, printable, say};

use crate::paragraph::{MarkedOutput, Part};
use crate::problem::Difference;

/// How many lines are shown before the difference and after it, and how many characters of its own line before it.
const CONTEXT_LINES: usize = 6;
const MARGIN: usize = 40;

/// Returns the right answer and the output, under the number of the line at which they first differ.
pub fn side_by_side(
    [right_label, own_label]: [String; 2],
    [expected, output]: [&str; 2],
    difference: Option<&Difference>,
    language: Language,
) -> Vec<Part> {
    let marked = |label: String, text, place: Option<&Range<usize>>| MarkedOutput {
        label: label.trim_end().into(),
        pieces: pieces(text, place, language),
    };
    let outputs = Part::Outputs([
        marked(right_label, expected, difference.map(|it| &it.expected)),
        marked(own_label, output, difference.map(|it| &it.actual)),
    ]);
    let line = difference.map(|it| it.line(output)).filter(|&line| line > 1).map(grouped);
    let heading = line.map(|line| Part::Text(say!(language, judge::first_difference, line)));
    heading.into_iter().chain([outputs]).collect()
}

fn pieces(text: &str, place: Option<&Range<usize>>, language: Language) -> [String; 3] {
    if text.trim().is_empty() {
        return [say!(language, judge::nothing), String::new(), String::new()];
    }
    let Some(place) = place else {
        return [excerpt(text, 2 * CONTEXT_LINES, language), String::new(), String::new()];
    };
    let mut earlier = text[..place.start].rsplit('\n');
    let start = earlier.next().unwrap_or_default();
    let mut before = vec![match start.char_indices().nth_back(MARGIN) {
        Some((at, _)) => format!("…{}", printable(&start[at..])),
        None => printable(start),
    }];
    before
        .extend(earlier.by_ref().take(CONTEXT_LINES).map(|it| clipped(it.trim_end_matches('\r'))));
    before.extend(earlier.next().map(|_| "…".into()));
    before.reverse();
    let marked = match place.is_empty() {
        true => format!("({})", say!(language, judge::ends_here)),
        false => clipped(&text[place.clone()]),
    };
    [before.join("\n"), marked, excerpt(text[place.end..].trim_end(), CONTEXT_LINES + 1, language)]
}

#[test]
fn a_difference_far_into_an_output_is_shown_with_the_lines_round_it() {
    let text = String::from_iter((1..=100).map(|line| format!("가 {line} x\r\n")));
    let at = text.find("50").unwrap();
    let [before, marked, after] = pieces(&text, Some(&(at..at + 2)), Language::English);
    assert_eq!(before, "…\n가 44 x\n가 45 x\n가 46 x\n가 47 x\n가 48 x\n가 49 x\n가 ");
    assert_eq!(marked, "50");
    assert!(after.starts_with(" x\n가 51 x\n") && after.contains("56 x\n…"), "{after}");
    assert_eq!(pieces("1\n", Some(&(1..1)), Language::English), ["1", "(it ends here)", ""]);
}
