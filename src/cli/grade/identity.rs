//! Reads a student's number and name from a name such as `01900321_이름_재제출`, and gathers the
//! attempts that share them.

use std::collections::{BTreeMap, HashMap};

use tiltile_folder::name_words;
use tiltile_puzzles::problem::Problem;

use super::attempts;
use super::exports::Owner;
use super::intake::Entry;
use super::names::{
    STUDENT_NUMBER_DIGITS, is_about_work, is_number, says_late, stem, without_copy_number,
};
use super::roster::Student;

/// Gradescope's folders start so. Their number is the submission's, and no student's.
const SUBMISSION_PREFIX: &str = "submission_";

/// What a file's or a folder's name holds.
struct NameParts {
    /// The numbers that are long enough to be a student's.
    numbers: Vec<String>,
    /// The words and the short numbers that may tell one person from another.
    name: Vec<String>,
}

/// Gives each student whose name holds a student's number that number as their ID, and merges those
/// who then have the same. A number that different names share is a problem's or a date, and no ID.
pub fn by_student_number(students: Vec<Student>) -> Vec<Student> {
    let read = |it: &Student| NameParts::of(if it.is_labelled { "" } else { &it.owner.name });
    let all_parts = Vec::from_iter(students.iter().map(read));
    let mut names = HashMap::<&str, Vec<&[String]>>::new();
    for NameParts { numbers, name } in &all_parts {
        numbers.iter().for_each(|number| names.entry(number).or_default().push(name));
    }
    // `kim` and `kim report` may be one person's, and `lis kim` and `lis lee` are not.
    names.values_mut().for_each(|names| names.sort_by_key(|name| name.len()));
    let extends = |longer: &[String], shorter: &[String]| {
        shorter.iter().all(|word| longer.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    names.retain(|_, names| {
        names
            .windows(2)
            .all(|pair| extends(pair[1], pair[0]) && pair[0].is_empty() == pair[1].is_empty())
    });

    let (mut others, mut numbered) = (Vec::new(), BTreeMap::<Owner, Vec<Student>>::new());
    for (mut student, parts) in students.into_iter().zip(&all_parts) {
        let own_name = student.owner.name.clone();
        student.mark_if_late(&own_name);
        let [number] =
            Vec::from_iter(parts.numbers.iter().filter(|it| names.contains_key(it.as_str())))[..]
        else {
            others.push(student);
            continue;
        };
        let name = Some(names[number.as_str()][0].join(" ")).filter(|name| !name.is_empty());
        // A folder of late work is no section, so it does not set a student apart.
        let sections = student.owner.id.split_whitespace().filter(|folder| !says_late(folder));
        let id = Vec::from_iter(sections.chain([number.as_str()])).join(" ");
        numbered
            .entry(Owner { name: name.unwrap_or_else(|| number.clone()), id })
            .or_default()
            .push(student);
    }
    let merged = numbered.into_iter().filter_map(|(owner, attempts)| merged(owner, attempts));
    merged.chain(others).collect()
}

/// Makes one student of several. Each folder's files keep its name, which tells the attempts apart.
fn merged(owner: Owner, attempts: Vec<Student>) -> Option<Student> {
    let are_several = attempts.len() > 1;
    let named = attempts.into_iter().map(|mut attempt| {
        let name = &attempt.owner.name;
        let is_loose =
            |path: &[String]| matches!(path, [file] if stem(file).starts_with(name.as_str()));
        if are_several && !attempt.files.iter().all(|file| is_loose(&file.path)) {
            attempt.files.iter_mut().for_each(|file| file.path.insert(0, name.clone()));
        }
        attempt.aliases = vec![std::mem::replace(&mut attempt.owner, owner.clone())];
        attempt
    });
    named.reduce(|mut student, attempt| {
        student.add(attempt.files);
        student.files.sort_by_key(Entry::shown);
        student.aliases.extend(attempt.aliases);
        if student.shared.is_empty() {
            student.shared = attempt.shared;
        }
        student
    })
}

impl NameParts {
    fn of(name: &str) -> Self {
        let mut parts = Self { numbers: Vec::new(), name: Vec::new() };
        if name.starts_with(SUBMISSION_PREFIX) {
            return parts;
        }
        let mut rest = without_copy_number(name);
        let mut follows_mark = false;
        while let Some(start) = rest.find(char::is_alphanumeric) {
            let part = first_part(&rest[start..]);
            rest = &rest[start + part.len()..];
            let mut runs = name_words(part);
            match &runs[..] {
                [_, number] if part.contains('-') && is_student_number(number) => {
                    parts.numbers.push(part.into());
                    continue;
                }
                // Some schools put one letter before the number, as in `B123456`.
                [letter, number, ..]
                    if letter.len() == 1 && !is_number(letter) && is_student_number(number) =>
                {
                    parts.numbers.push(runs.drain(..2).collect());
                }
                _ => {}
            }
            parts.numbers.extend(runs.extract_if(.., |run| is_student_number(run)));
            // The number in `hw1`, `2차` or `재제출_2` counts the work, and any other may be a seat.
            let is_personal = |run: &str| {
                let word = attempts::without_marks(run);
                !word.is_empty() && !is_about_work(&word.to_lowercase())
            };
            let counts_work = follows_mark
                || runs.iter().any(|run| {
                    !is_number(run) && (!is_personal(run) || attempts::without_marks(run) != run)
                });
            follows_mark = runs.last().is_some_and(|run| attempts::without_marks(run) != run);
            runs.retain(|run| if is_number(run) { !counts_work } else { is_personal(run) });
            parts.name.extend(runs.iter().map(|run| attempts::without_marks(run).to_owned()));
        }
        parts
    }
}

/// Returns the letters and digits that `text` starts with, or a year and a number such as `2026-12345`.
fn first_part(text: &str) -> &str {
    let word = |text: &'_ str| {
        text.find(|character: char| !character.is_alphanumeric()).unwrap_or(text.len())
    };
    let (first, rest) = text.split_at(word(text));
    let number = rest.strip_prefix('-').map(|rest| &rest[..word(rest)]);
    match number
        .filter(|number| is_number(first) && !is_student_number(first) && is_student_number(number))
    {
        Some(number) => &text[..first.len() + 1 + number.len()],
        None => first,
    }
}

fn is_student_number(run: &str) -> bool {
    is_number(run)
        && run.len() >= STUDENT_NUMBER_DIGITS
        && run.parse().ok().and_then(Problem::from_id).is_none()
}
