//! Reads problem numbers and titles in a program's path and comments.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tiltile_exec::Subject;
use tiltile_judge::DetectedBy;
use tiltile_puzzles::problem::Problem;

/// Without their spaces. 13460 was once 째로탈출 2, and CodeTree calls it 2개의 사탕.
const TITLES: [(&str, Problem); 6] = [
    ("구슬탈출2", Problem::FewestInTen),
    ("째로탈출2", Problem::FewestInTen),
    ("2개의사탕", Problem::FewestInTen),
    ("구슬탈출3", Problem::RouteInTen),
    ("구슬탈출4", Problem::Fewest),
    ("과외맨", Problem::Totem),
];
/// The words that people put before a problem's number, in lower case.
const NUMBER_LABELS: [&str; 8] =
    ["boj", "bj", "baekjoon", "acmicpc.net", "problem", "백준", "문제", "번호"];
/// The numbers that the online judge gives its problems.
const PROBLEM_NUMBERS: RangeInclusive<u32> = 1000..=39_999;
const YEARS: RangeInclusive<u32> = 2000..=2039;

#[derive(Clone, Copy, Default)]
pub struct Names {
    /// The most telling one: in the file's name, then in a comment, then in its folders' names.
    pub mention: Option<Mention>,
    /// Whether one of those states the number of a problem that is not built in.
    pub has_other_problem: bool,
}

/// A built-in problem's number or title.
#[derive(Clone, Copy)]
pub struct Mention {
    pub problem: Problem,
    pub detected_by: DetectedBy,
    /// Whether it says that the program is for that problem, and nothing as telling says otherwise.
    /// A bare number in a comment or a folder's name may be there for any reason.
    pub is_statement: bool,
}

impl Names {
    pub fn of(subject: &Subject) -> Self {
        let mut path = subject.names.iter();
        let file = path.next().map(|name| (name, DetectedBy::Path));
        let has_file = file.is_some();
        let comments = subject.submission.iter().map(|it| (&it.comments, DetectedBy::Comment));
        let texts =
            file.into_iter().chain(comments).chain(path.map(|name| (name, DetectedBy::Path)));
        let mut names = Self::default();
        for (place, (text, detected_by)) in texts.enumerate() {
            let is_file_name = has_file && place == 0;
            let stated = numbers(text).filter(|it| it.is_labelled() || is_file_name && it.is_id());
            let stated = Vec::from_iter(stated.map(|number| number.value));
            names.has_other_problem |= stated
                .iter()
                .any(|&it| PROBLEM_NUMBERS.contains(&it) && Problem::from_id(it).is_none());
            let Some(problem) = named_in(text) else { continue };
            let is_stated = stated.contains(&problem.id()) || titled(text).any(|it| it == problem);
            let first =
                names.mention.get_or_insert(Mention { problem, detected_by, is_statement: false });
            first.is_statement |= first.problem == problem && is_stated && !names.has_other_problem;
        }
        names
    }
}

/// Returns the one problem that `text` names by number, or else by a title that leaves no doubt.
pub fn named_in(text: &str) -> Option<Problem> {
    let mut named: BTreeSet<_> =
        numbers(text).filter_map(|it| Problem::from_id(it.value)).collect();
    if named.is_empty() {
        named = titled(text).collect();
    }
    named.pop_first().filter(|_| named.is_empty())
}

/// A run of digits, with the text on either side.
struct Number<'a> {
    value: u32,
    before: &'a str,
    after: &'a str,
}

impl Number<'_> {
    /// Whether a word beside it calls it a problem's number, as in `BOJ 13460` and `13460번`.
    fn is_labelled(&self) -> bool {
        let before = self.before.trim_end_matches(|it: char| !it.is_alphanumeric() && it != '\n');
        let ends_with = |label: &&str| {
            let end = before.len().checked_sub(label.len()).and_then(|start| before.get(start..));
            end.is_some_and(|end| end.eq_ignore_ascii_case(label))
        };
        NUMBER_LABELS.iter().any(ends_with) || self.after.starts_with('번')
    }

    /// Whether in a file's name it is a problem's number, and not a year or part of a random name.
    fn is_id(&self) -> bool {
        let is_letter = |character: char| character.is_ascii_alphabetic();
        let is_inside_a_word =
            self.before.ends_with(is_letter) && self.after.starts_with(is_letter);
        !is_inside_a_word && !YEARS.contains(&self.value)
    }
}

/// Returns the numbers in `text`, except measurements: a Java program takes some 13,000 to 16,000
/// KB.
fn numbers(text: &str) -> impl Iterator<Item = Number<'_>> {
    let is_digit = |character: char| character.is_ascii_digit();
    let starts =
        text.match_indices(is_digit).filter(move |&(at, _)| !text[..at].ends_with(is_digit));
    starts.filter_map(move |(at, _)| {
        let after = text[at..].trim_start_matches(is_digit);
        let characters = after.strip_prefix(' ').unwrap_or(after).chars();
        let unit: String = characters.take_while(char::is_ascii_alphabetic).take(3).collect();
        let is_measured = ["kb", "ms"].contains(&unit.to_lowercase().as_str());
        let value = text[at..text.len() - after.len()].parse().ok().filter(|_| !is_measured)?;
        Some(Number { value, before: &text[..at], after })
    })
}

fn titled(text: &str) -> impl Iterator<Item = Problem> {
    TITLES.iter().filter(|(title, _)| has_title(text, title)).map(|&(_, problem)| problem)
}

/// Whether `text` has the title. One space or mark may stand between its letters, and its number
/// must end with it.
fn has_title(text: &str, title: &str) -> bool {
    let is_gap = |character: char| !character.is_alphanumeric() && character != '\n';
    let follow = |rest: &'_ str| {
        let after = title.chars().try_fold(rest, |rest, character| {
            rest.strip_prefix(is_gap).unwrap_or(rest).strip_prefix(character)
        });
        let is_numbered = title.ends_with(|character: char| character.is_ascii_digit());
        after.is_some_and(|after| !is_numbered || !after.starts_with(char::is_numeric))
    };
    text.char_indices().any(|(at, _)| follow(&text[at..]))
}

#[cfg(test)]
mod tests {
    use tiltile_lang::source::Source;
    use tiltile_lang::toolchain::{Submission, Toolchain};

    use super::*;

    fn mention(path: &str, comment: &str) -> Option<Mention> {
        let toolchain = Toolchain::of_source("a.c".as_ref());
        let source = Source::new(String::new(), format!("// {comment}").as_bytes());
        let submission = Some(Submission::new(source, toolchain?).into());
        let names = path.rsplit('/').map(str::to_owned).collect();
        Names::of(&Subject { submission, toolchain, names }).mention
    }

    fn id(path: &str, comment: &str) -> Option<u32> {
        Some(mention(path, comment)?.problem.id())
    }

    #[test]
    fn names_give_the_problem_only_when_they_leave_no_doubt() {
        assert_eq!(id("/Gold/13460. 구슬 탈출 2/구슬 탈출 2.java", ""), Some(13460));
        assert_eq!(id("/13460/BOJ_15653_v2.py", "like 13459"), Some(15653));
        assert_eq!(id("/구슬\u{2005}탈출\u{2005}3.cc", ""), Some(15644));
        assert_eq!(id("/13460/a.cpp", "acmicpc.net/problem/5213"), Some(5213));
        assert_eq!(id("/a.cpp", "13459, 13460"), None);
        assert_eq!(id("/15653/Main.java", "메모리 13460 KB"), Some(15653));
        assert_eq!(id("/152130/구슬탈출.cpp", "구슬 탈출 2024"), None);
        assert_eq!(id("/째로탈출2.cpp", ""), Some(13460));
        assert_eq!(id("/a.cpp", "코드트리 2개의 사탕"), Some(13460));
        assert_eq!(id("/구슬_탈출_4.py", ""), Some(15653));
    }

    #[test]
    fn a_number_states_the_problem_only_in_a_files_name_or_with_a_label() {
        for (path, comment, is_statement) in [
            ("/Main5213.java", "", true),
            ("/5213_2024.py", "", true),
            ("/2178/5213.py", "백준 2178", true),
            ("/a.py", "https://www.acmicpc.net/problem/5213", true),
            ("/a.py", "5213번", true),
            ("/BOJ_5213/a.py", "", true),
            ("/5213. 과외맨/a.py", "5213", true),
            ("/tmp/5213/a.py", "", false),
            ("/tmp/run-5213/a.py", "", false),
            ("/tmpx5213k.py", "", false),
            ("/a.py", "the answer is 5213", false),
            ("/BOJ_5213/2178.py", "", false),
            ("/a.py", "백준 2178, 5213번과 비슷", false),
        ] {
            let mention = mention(path, comment).unwrap();
            assert_eq!(mention.problem, Problem::Totem);
            assert_eq!(mention.is_statement, is_statement, "{path} {comment}");
        }
    }
}
