//! Finds the answer in output that also holds prompts or debugging.

use super::Claim;
use crate::problem::{Problem, PuzzleKind};

/// What runtimes print for values that are no number, in lower case.
const VALUES: [&str; 9] =
    ["none", "null", "undefined", "true", "false", "inf", "infinity", "nan", "nil"];

/// The bytes of the answer, right or wrong, without the text round it. They are empty if a board's
/// output holds nothing like an answer, and the whole output if a floor's does not.
///
/// Of several answers this is the last, since debugging mostly comes first.
pub fn answer_under(problem: Problem, output: &[u8]) -> &[u8] {
    answers_under(problem, output)[1]
}

/// The first thing that could be the answer, and the last.
pub fn answers_under(problem: Problem, output: &[u8]) -> [&[u8]; 2] {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        if !line.trim_ascii().is_empty() {
            lines.push(Line { start, text: line.trim_ascii_end() });
        }
        start += line.len();
    }
    let is_one_word =
        output.trim_ascii().iter().all(|byte| byte.is_ascii_graphic() && !b":=".contains(byte));
    // A failure that is printed after something else, with no line end between.
    if let Some(head) = output.trim_ascii().strip_suffix(b"-1").filter(|_| is_one_word) {
        let failure = &output.trim_ascii()[head.len()..];
        return [if is_value(head) { head } else { failure }, failure];
    }
    let (is_plain, otherwise) = match problem.kind() {
        PuzzleKind::Marble => (is_one_word, &output[..0]),
        PuzzleKind::Domino => {
            let is_whole = Claim::read(problem, output).is_ok_and(|claim| claim.is_whole());
            (is_whole || lines.iter().all(|line| is_value(line.text.trim_ascii())), output)
        }
    };
    if is_plain {
        return [output; 2];
    }
    let answer = |at: usize, has_prompt: bool| {
        let (line, next) = (&lines[at], lines.get(at + 1));
        let start =
            line.value_start().filter(|&start| line.has_text_before(start) == has_prompt)?;
        let last = match problem {
            Problem::Totem => next.filter(|next| next.is_path())?,
            Problem::RouteInTen => next.filter(|next| next.is_route()).unwrap_or(line),
            Problem::WinsInTen | Problem::FewestInTen | Problem::Fewest => line,
        };
        Some(&output[line.start + start..last.start + last.text.len()])
    };
    // A prompt has no line end, so the answer can share its line.
    let ends = lines.len().saturating_sub(1 + usize::from(problem.lists_steps()))..lines.len();
    let prompted = || ends.clone().rev().find_map(|at| answer(at, true));
    let mut bare = (0..lines.len()).filter_map(|at| answer(at, false));
    let first = bare.next();
    let last = bare.next_back().or(first);
    [first.or_else(prompted), last.or_else(prompted)].map(|found| found.unwrap_or(otherwise))
}

struct Line<'a> {
    start: usize,
    text: &'a [u8],
}

impl Line<'_> {
    /// Where its last word starts, if that is a value and no other number stands just before it.
    fn value_start(&self) -> Option<usize> {
        let is_gap = |byte: &u8| !byte.is_ascii_alphanumeric() && *byte != b'-';
        let start = self.text.iter().rposition(is_gap).map_or(0, |gap| gap + 1);
        let before = self.text[..start].trim_ascii();
        let is_listed = before.last().is_some_and(|byte| byte.is_ascii_digit() || *byte == b',');
        let is_case_number = before.starts_with(b"#") && is_value(&before[1..]);
        (is_value(&self.text[start..]) && (!is_listed || is_case_number)).then_some(start)
    }

    fn has_text_before(&self, start: usize) -> bool {
        !self.text[..start].trim_ascii().is_empty()
    }

    fn is_route(&self) -> bool {
        self.text.iter().all(|byte| b"LRUD ".contains(&byte.to_ascii_uppercase()))
    }

    fn is_path(&self) -> bool {
        self.text.iter().all(|byte| byte.is_ascii_digit() || *byte == b' ')
    }
}

fn is_value(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        || VALUES.iter().any(|value| value.as_bytes().eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_found_under_prompts_and_debugging() {
        use Problem::{FewestInTen, RouteInTen, Totem, WinsInTen};
        for (problem, output, answer) in [
            (FewestInTen, "3\n", "3"),
            (FewestInTen, "3.0\n", "3.0"),
            (FewestInTen, "N M: 3\n", "3"),
            (FewestInTen, "가로 세로 :-1", "-1"),
            (FewestInTen, "??-1", "-1"),
            (FewestInTen, "#1 7\n", "7"),
            (FewestInTen, "1 2 3 4\n1213\n2\r\n", "2"),
            (FewestInTen, "5\ntime: 12\n", "5"),
            (FewestInTen, "queue [1, 2]\nNone\n", "None"),
            (FewestInTen, "['#', '.']\n1 2\n", ""),
            (WinsInTen, "size? True\n", "True"),
            (RouteInTen, "N M: 2\nLU\n", "2\nLU"),
            (RouteInTen, "1 1\n2\nL U\ndone\n", "2\nL U"),
            (RouteInTen, "LUR\n-1\n", "-1"),
            (Totem, "2\n1\n2\n", "2\n1\n2"),
            (Totem, "N: 2\n1 2\n", "2\n1 2"),
            (Totem, "0 1\n1 2\n9\n1 2\n[]\n", "9\n1 2"),
            (Totem, "2\n[1, 2]\n", "2\n[1, 2]"),
        ] {
            let found = answer_under(problem, output.as_bytes());
            assert_eq!(String::from_utf8_lossy(found).trim_end(), answer, "{output:?}");
        }
        assert_eq!(answers_under(FewestInTen, b"2\n4\n-1\n"), [&b"2"[..], b"-1"]);
    }
}
