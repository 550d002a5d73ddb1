//! Which of a student's attempts are late, which came last, and which count.

use super::intake::Entry;
use super::names::{is_number, says_late, stem, without_copy_number, words};

/// The words that mark a later attempt, and those that mark the last.
const RESUBMISSION_WORDS: [&str; 10] = [
    "재제출",
    "수정본",
    "수정",
    "resubmit",
    "resubmitted",
    "resubmission",
    "revised",
    "fixed",
    "retry",
    "new",
];
const FINAL_WORDS: [&str; 3] = ["최종본", "최종", "final"];
/// The words that stand before an attempt's number, and the one that stands after it.
const NUMBER_WORDS: [&str; 5] = ["v", "ver", "version", "attempt", "try"];
const ORDINAL: &str = "차";

/// The value of `--attempt`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AttemptChoice {
    #[default]
    Best,
    First,
    Last,
    /// The best of those that are not late.
    OnTime,
}

/// A year, month, day, hour, minute and second, on the clock that the platform has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment([u32; 6]);

#[derive(Clone, Copy, Debug, Default)]
pub struct AttemptRules {
    pub choice: AttemptChoice,
    pub due: Option<Moment>,
}

/// Sorts attempts from the first to the last, as far as their names tell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AttemptOrder {
    date: Option<Moment>,
    is_late: bool,
    is_final: bool,
    is_again: bool,
    number: u32,
}

impl AttemptChoice {
    pub const NAMED: [(&str, Self); 4] = [
        ("best", Self::Best),
        ("first", Self::First),
        ("last", Self::Last),
        ("on-time", Self::OnTime),
    ];
}

impl Moment {
    /// Reads `2026-03-15`, `2026-03-15 23:59` or the like. What is left out is as late as it can be.
    pub fn parse(text: &str) -> Option<Self> {
        const RANGES: [std::ops::RangeInclusive<u32>; 6] =
            [1970..=9999, 1..=12, 1..=31, 0..=23, 0..=59, 0..=59];
        let parts = Vec::from_iter(text.trim().split(['-', '.', '/', ' ', 'T', ':']));
        let mut moment = RANGES.map(|range| *range.end());
        for ((part, range), field) in parts.iter().zip(RANGES).zip(&mut moment) {
            *field = part.parse().ok().filter(|number| range.contains(number))?;
        }
        [3, 5, 6].contains(&parts.len()).then_some(Self(moment))
    }
}

/// Returns when Blackboard took a file in. That is the first part of its path.
pub fn date_of(entry: &Entry) -> Option<Moment> {
    let first = entry.path.first()?.split('.').next()?;
    Moment::parse(first).filter(|_| first.matches('-').count() == 5)
}

impl AttemptRules {
    pub fn is_late(&self, entry: &Entry) -> bool {
        let is_overdue = self.due.zip(date_of(entry)).is_some_and(|(due, date)| date > due);
        entry.is_late || is_overdue || entry.path.iter().any(|part| says_late(part))
    }

    /// Keeps those of a student's programs that may count. The best of them does.
    pub fn select(&self, programs: &mut Vec<&Entry>) {
        let orders = programs.iter().map(|program| self.order_of(program));
        let wanted = match self.choice {
            AttemptChoice::Best => return,
            AttemptChoice::OnTime => return programs.retain(|program| !self.is_late(program)),
            AttemptChoice::First => orders.min(),
            AttemptChoice::Last => orders.max(),
        };
        programs.retain(|program| Some(self.order_of(program)) == wanted);
    }

    fn order_of(&self, program: &Entry) -> AttemptOrder {
        let words = words(&program.shown());
        let has =
            |marks: &[&str]| words.iter().any(|word| marks.iter().any(|mark| is_mark(word, mark)));
        let is_counter = |word: &str| NUMBER_WORDS.contains(&word) || without_marks(word) != word;
        let stated =
            words.windows(2).filter_map(|pair| match (pair[0].as_str(), pair[1].as_str()) {
                (word, number) if is_counter(word) && is_number(number) && number.len() <= 2 => {
                    number.parse().ok()
                }
                (number, word) if word.starts_with(ORDINAL) => number.parse().ok(),
                _ => None,
            });
        // A browser numbers a second download as `kim (1)`.
        let copies = program.path.iter().map(|part| stem(part)).filter_map(|stem| {
            stem[without_copy_number(stem).len()..].trim_matches([' ', '(', ')']).parse().ok()
        });
        AttemptOrder {
            date: date_of(program),
            is_late: self.is_late(program),
            is_final: has(&FINAL_WORDS),
            is_again: has(&RESUBMISSION_WORDS),
            number: stated.chain(copies).max().unwrap_or(0),
        }
    }
}

/// Whether a word is the mark. `재제출` may also end a word, since it is often joined to a name.
/// `수정` may not, since it is also a given name.
fn is_mark(word: &str, mark: &str) -> bool {
    word.eq_ignore_ascii_case(mark) || mark == RESUBMISSION_WORDS[0] && word.ends_with(mark)
}

/// Returns a word without what marks an attempt, which may be all of it.
pub fn without_marks(word: &str) -> &str {
    let is_whole = RESUBMISSION_WORDS
        .iter()
        .chain(&FINAL_WORDS)
        .chain(&[ORDINAL, "late", "지각", "지각제출"])
        .any(|mark| word.eq_ignore_ascii_case(mark));
    match is_whole {
        true => "",
        false => [RESUBMISSION_WORDS[0], "지각제출", "지각"]
            .iter()
            .fold(word, |word, mark| word.strip_suffix(mark).unwrap_or(word)),
    }
}
