//! Compares an output with the expected answer, for a problem that has no checker.

use std::ops::Range;

use tiltile_i18n::{Message, decode, say};

use super::TestCase;

/// The class of an output that holds the right answer and more. It is also that mistake's name.
pub const EXTRA_OUTPUT: &str = "extra-output";
/// In a word that is longer, in bytes, the difference starts at the first character that differs.
const MAX_WHOLE_WORD: usize = 24;

/// Why an output is wrong.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// The kind of failure. Shrinking keeps it, so that one fault does not turn into another.
    pub class: &'static str,
    /// `None` if the two answers say it all.
    pub reason: Option<Message>,
    /// `None` if other answers may be right too.
    pub difference: Option<Difference>,
}

/// The first place at which the expected answer and the decoded output differ. A range is empty
/// where that text has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: Range<usize>,
    pub actual: Range<usize>,
}

impl Difference {
    /// Returns the number, from 1, of the output's line.
    pub fn line(&self, output: &str) -> usize {
        output[..self.actual.start].matches('\n').count() + 1
    }

    /// Returns what the answer and the output have there.
    pub fn texts<'t>(&self, expected: &'t str, output: &'t str) -> [&'t str; 2] {
        [&expected[self.expected.clone()], &output[self.actual.clone()]]
    }
}

/// What may differ between a right output and the answer. By default only white space may.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub ignores_case: bool,
    pub is_space_sensitive: bool,
    pub tolerance: Option<Tolerance>,
}

/// A number is right if it is within either error of the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    pub words: ToleratedWords,
}

/// The pairs of numbers that a tolerance applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToleratedWords {
    /// As `Reals`, in an answer that has a real number. So `3.0` is wrong for a lone `3`.
    RealAnswers,
    /// Either is written as a real number. Two integers must still be equal.
    Reals,
    AllNumbers,
}

impl Comparison {
    /// Returns why `output` is wrong, or `None` if it is right.
    pub fn check(&self, case: &TestCase, output: &[u8]) -> Option<Rejection> {
        if let Some(tolerance) = self.tolerance.filter(|it| it.words == ToleratedWords::RealAnswers)
            && output != case.expected.as_bytes()
            && has_real_number(&case.expected)
        {
            let tolerance = Some(Tolerance { words: ToleratedWords::Reals, ..tolerance });
            return Self { tolerance, ..*self }.check(case, output);
        }
        let text = decode(output);
        let difference = self.first_difference(&case.expected, &text)?;
        let is_right = |part: &[u8]| {
            let lenient = Self { is_space_sensitive: false, ..*self };
            part != output.trim_ascii()
                && lenient.first_difference(&case.expected, &decode(part)).is_none()
        };
        let class = match output.trim_ascii() {
            b"" => "empty",
            _ if first_and_last_lines(case, output).into_iter().any(is_right) => EXTRA_OUTPUT,
            _ => "different",
        };
        let words = difference.texts(&case.expected, &text);
        let tolerance = self.tolerance.filter(|it| it.numbers(words[0], words[1]).is_some());
        let reason = match tolerance {
            Some(Tolerance { absolute, relative, .. }) => Some(Message::new(move |language| {
                let [absolute, relative] =
                    [absolute, relative].map(|it| format!("{it:e}").replace("0e0", "0"));
                say!(language, judge::beyond_tolerance, absolute, relative)
            })),
            None if self.is_space_sensitive && words.iter().all(|word| word.trim().is_empty()) => {
                Some(Message::new(|language| say!(language, judge::spaces_differ)))
            }
            None => None,
        };
        Some(Rejection { class, reason, difference: Some(difference) })
    }

    fn first_difference(&self, expected: &str, actual: &str) -> Option<Difference> {
        let (mut wanted, mut found) = (self.pieces(expected), self.pieces(actual));
        let end = |text: &str| text.trim_end().len()..text.trim_end().len();
        loop {
            let (one, other) = match (wanted.next(), found.next()) {
                (None, None) => return None,
                (one, other) => {
                    (one.unwrap_or_else(|| end(expected)), other.unwrap_or_else(|| end(actual)))
                }
            };
            let (answer, word) = (&expected[one.clone()], &actual[other.clone()]);
            if !self.is_match(answer, word) {
                let same = answer.chars().zip(word.chars()).take_while(|(a, b)| a == b);
                let shared: usize = same.map(|(character, _)| character.len_utf8()).sum();
                let is_long = answer.len().max(word.len()) > MAX_WHOLE_WORD;
                let skipped =
                    if is_long && shared < answer.len().min(word.len()) { shared } else { 0 };
                let [expected, actual] = [one, other].map(|it| it.start + skipped..it.end);
                return Some(Difference { expected, actual });
            }
        }
    }

    /// Returns the places of the words, and of the white space between them if that counts.
    fn pieces<'t>(&self, text: &'t str) -> impl Iterator<Item = Range<usize>> + use<'t> {
        let (keeps_space, mut start) = (self.is_space_sensitive, 0);
        let runs = text.as_bytes().chunk_by(|a, b| is_space(a) == is_space(b));
        runs.filter_map(move |run| {
            start += run.len();
            (keeps_space || !is_space(&run[0])).then_some(start - run.len()..start)
        })
    }

    fn is_match(&self, expected: &str, actual: &str) -> bool {
        expected == actual
            || self.ignores_case && expected.eq_ignore_ascii_case(actual)
            // On Windows a program writes a carriage return before each line feed.
            || self.is_space_sensitive && expected == actual.replace("\r\n", "\n")
            || self.tolerance.is_some_and(|tolerance| tolerance.allows(expected, actual))
    }
}

impl Tolerance {
    fn allows(&self, expected: &str, actual: &str) -> bool {
        self.numbers(expected, actual).is_some_and(|[expected, actual]| {
            let allowed = self.absolute.max(self.relative * expected.abs());
            // Decimals are rounded when they are read, which must not put an error over its bound.
            (actual - expected).abs() <= allowed + expected.abs() * 2.0 * f64::EPSILON
        })
    }

    /// Returns the values of two words, if it applies to them.
    fn numbers(&self, expected: &str, actual: &str) -> Option<[f64; 2]> {
        let applies = match self.words {
            ToleratedWords::RealAnswers => false,
            ToleratedWords::Reals => is_real(expected) || is_real(actual),
            ToleratedWords::AllNumbers => true,
        };
        applies.then(|| Some([number(expected)?, number(actual)?]))?
    }
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether a word is a number with a point or a signed exponent. `1e5` may be hexadecimal.
fn is_real(word: &str) -> bool {
    (word.contains('.') || word.get(1..).is_some_and(|it| it.contains(['-', '+'])))
        && word.ends_with(|last: char| last.is_ascii_digit())
        && number(word).is_some()
}

pub fn has_real_number(text: &str) -> bool {
    text.split_ascii_whitespace().any(is_real)
}

fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\x0b'
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// Returns as many lines as the expected answer has, from each end of `output`.
pub fn first_and_last_lines<'o>(case: &TestCase, output: &'o [u8]) -> [&'o [u8]; 2] {
    let (output, count) = (output.trim_ascii(), case.expected.trim().lines().count());
    let lengths = || output.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::len);
    let first: usize = lengths().take(count).sum();
    let last: usize = lengths().rev().take(count).sum();
    [&output[..first], &output[output.len() - last..]]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(comparison: Comparison, expected: &str, output: &str) -> Option<Rejection> {
        comparison.check(&TestCase::new("", expected), output.as_bytes())
    }

    fn within(error: f64, words: ToleratedWords) -> Comparison {
        let tolerance = Some(Tolerance { absolute: error, relative: error, words });
        Comparison { tolerance, ..Comparison::default() }
    }

    #[test]
    fn white_space_does_not_matter_and_extra_lines_are_told_from_a_wrong_answer() {
        for (output, class) in [
            ("2\r\n1  3", None),
            ("2 1 3\n\n", None),
            (" \n", Some("empty")),
            ("debug\n2\n1 3\n", Some(EXTRA_OUTPUT)),
            ("2\n1 3\ndone", Some(EXTRA_OUTPUT)),
            ("2\n1 3 4\n", Some("different")),
            ("2\n13\n", Some("different")),
        ] {
            let found = check(Comparison::default(), "2\n1 3\n", output).map(|it| it.class);
            assert_eq!(found, class, "{output:?}");
        }
    }

    #[test]
    fn a_tolerance_applies_only_to_its_kind_of_numbers() {
        use ToleratedWords::*;
        for (expected, output, is_right) in [
            ("0.5", "0.5000009", [true; 3]),
            ("0.333333", "0.333334", [true; 3]),
            ("0.5", "0.500002", [false; 3]),
            ("0.0", "-0.000", [true; 3]),
            ("1e-07", "0", [true; 3]),
            ("2000000.0", "2.000001e6", [true; 3]),
            ("3", "3.0", [false, true, true]),
            ("1000000000", "1000000001", [false, false, true]),
            ("1.5", "nan", [false; 3]),
            ("1.5", "inf", [false; 3]),
            ("1.2.3", "1.2.30", [false; 3]),
        ] {
            let found = [RealAnswers, Reals, AllNumbers]
                .map(|words| check(within(1e-6, words), expected, output).is_none());
            assert_eq!(found, is_right, "{expected} {output}");
        }
    }

    #[test]
    fn case_and_spaces_count_as_asked() {
        let exact = Comparison { is_space_sensitive: true, ..Comparison::default() };
        assert!(check(exact, "a b\n", "a b\r\n").is_none());
        assert!(
            ["a  b\n", "a b", "a\nb\n", "A b\n"]
                .iter()
                .all(|it| check(exact, "a b\n", it).is_some())
        );
        assert!(check(Comparison { ignores_case: true, ..exact }, "Yes\n", "YES\n").is_none());
    }

    #[test]
    fn the_first_difference_is_that_of_the_plain_rule() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = || {
            String::from_iter(
                (0..random.usize(..7)).filter_map(|_| random.choice(['1', '가', ' ', '\n'])),
            )
        };
        for _ in 0..5000 {
            let [expected, output] = [text(), text()];
            let [one, other] = [&expected, &output].map(|it| Vec::from_iter(it.split_whitespace()));
            let plain = (0..4)
                .map(|at| [&one, &other].map(|it| it.get(at).copied().unwrap_or("")))
                .find(|[a, b]| a != b);
            let found =
                check(Comparison::default(), &expected, &output).and_then(|it| it.difference);
            assert_eq!(found.map(|it| [&expected[it.expected], &output[it.actual]]), plain);
        }
    }
}
