//! Tells inputs from answers by their paths, and pairs them.

use std::collections::HashMap;

use tiltile_lang::toolchain::Toolchain;

use crate::fault::Fault;
use crate::files::{name_words, split_path};

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "입력"];
/// Of two answers to one input, that with the earlier word counts: `1.out` beside `1.ans` is often
/// what a program has printed.
const ANSWER_WORDS: [&str; 9] =
    ["ans", "answer", "answers", "expected", "정답", "out", "output", "outputs", "출력"];
const SAMPLE_WORDS: [&str; 6] = ["sample", "samples", "example", "examples", "public", "예제"];
const NEUTRAL_WORDS: [&str; 8] = ["test", "tests", "case", "cases", "data", "txt", "dat", "테스트"];
const SECRET_WORDS: [&str; 4] = ["hidden", "secret", "private", "비공개"];
/// How the name of an input starts on testcase.ac, if it has no `.in`.
const TESTCASE: &str = "testcase";

/// The paths of one test's files.
pub struct TestFiles<'a> {
    pub input: &'a str,
    pub answer: Option<&'a str>,
    /// Its folders, without those that only tell inputs from answers.
    pub group: String,
}

pub struct Pairing<'a> {
    pub tests: Vec<TestFiles<'a>>,
    /// The files that look like a test's, and are of none.
    pub unused: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Input,
    /// With the number of its word.
    Answer(usize),
}

/// A file whose name suggests an input or an answer.
struct Candidate<'a> {
    path: &'a str,
    kind: Kind,
    /// Whether only a word of its name says so, as in `input1.txt`.
    is_weak: bool,
    group: String,
    /// Its name without the extension that gives its kind.
    stem: String,
}

/// Whether a folder's name says something of the tests in it.
pub fn has_meaning(folder: &str) -> bool {
    kind_of(&folder.to_lowercase()).is_some() || is_sample(folder)
}

/// Whether a folder's or the file's name in a path only says that it is a sample, as `sample_1.in`
/// does and `counter_example.in` does not. Students may see such a test.
pub fn is_sample(path: &str) -> bool {
    let path = path.to_lowercase();
    let says_so = |part: &str| {
        let mut words = name_words(part);
        words.retain(|word| {
            !word.starts_with(|it: char| it.is_ascii_digit())
                && kind_of(word).is_none()
                && !NEUTRAL_WORDS.contains(&word.as_str())
        });
        matches!(&words[..], [word] if SAMPLE_WORDS.contains(&word.as_str()))
    };
    path.split('/').any(says_so)
        && !name_words(&path).iter().any(|word| SECRET_WORDS.contains(&word.as_str()))
}

pub fn pair(paths: &[String]) -> Result<Pairing<'_>, Fault> {
    let (mut inputs, mut answers): (Vec<_>, Vec<_>) =
        paths.iter().filter_map(|path| Candidate::of(path)).partition(|it| it.kind == Kind::Input);
    answers.sort_by_key(|answer| (answer.is_weak, answer.kind));
    let mut found: Vec<Option<&str>> = vec![None; inputs.len()];
    // Pair by the whole name first, so that `in_order.in` and `out_order.in` stay apart.
    for key in [Candidate::whole_key, Candidate::loose_key] {
        let mut open = HashMap::<_, Vec<usize>>::new();
        for (number, input) in
            inputs.iter().enumerate().filter(|(number, _)| found[*number].is_none())
        {
            open.entry(key(input)).or_default().push(number);
        }
        for answer in &answers {
            match open.get(&key(answer)).map(Vec::as_slice) {
                Some(&[number]) => found[number] = found[number].or(Some(answer.path)),
                Some(&[one, other, ..]) => {
                    let [one, other] = [one, other].map(|number| inputs[number].path.into());
                    return Err(Fault::SameTestTwice { one, other });
                }
                _ => {}
            }
        }
        answers.retain(|answer| !open.contains_key(&key(answer)));
    }

    // Beside real tests, an `input.txt` with no answer is somebody's scratch file.
    let has_others =
        inputs.iter().zip(&found).any(|(input, answer)| !input.is_weak || answer.is_some());
    let mut pairing =
        Pairing { tests: Vec::new(), unused: answers.iter().map(|it| it.path).collect() };
    for (Candidate { path, is_weak, group, stem, .. }, answer) in inputs.drain(..).zip(found) {
        match is_weak && answer.is_none() && has_others && kind_of(&stem).is_some() {
            true => pairing.unused.push(path),
            false => pairing.tests.push(TestFiles { input: path, answer, group }),
        }
    }
    // That is what compilers call a program.
    pairing.unused.retain(|path| split_path(path).1 != "a.out");
    Ok(pairing)
}

impl<'a> Candidate<'a> {
    fn of(path: &'a str) -> Option<Self> {
        let (folder, name) = split_path(path);
        if Toolchain::is_code(name.as_ref()) {
            return None;
        }
        let folders = Vec::from_iter(
            folder.split_terminator('/').map(|it| (it, kind_of(&it.to_lowercase()))),
        );
        let group =
            Vec::from_iter(folders.iter().filter(|it| it.1.is_none()).map(|it| it.0)).join("/");
        let candidate = |kind, is_weak, parts: &[&str]| {
            Some(Self { path, kind, is_weak, group: group.clone(), stem: parts.join(".") })
        };

        let name = name.to_lowercase();
        let mut parts = Vec::from_iter(name.split('.'));
        // Notepad saves `1.in` as `1.in.txt`.
        let is_text =
            parts.len() == 1 || parts.pop_if(|last| ["txt", "dat"].contains(last)).is_some();
        // Some contests number their files as `totem.in.1a`.
        let is_numbered =
            parts.len() > 2 && parts[parts.len() - 1].starts_with(|it: char| it.is_ascii_digit());
        let places = [parts.len() - 1].into_iter().chain(is_numbered.then(|| parts.len() - 2));
        if let Some((at, kind)) =
            places.filter(|&at| at > 0).find_map(|at| Some((at, kind_of(parts[at])?)))
        {
            parts.remove(at);
            return candidate(kind, false, &parts);
        } else if !is_text {
            return None;
        }
        let by_word = name_words(&name).iter().find_map(|word| kind_of(word));
        match (folders.iter().rev().find_map(|it| it.1), by_word) {
            (Some(kind), _) if !name.starts_with("readme") => candidate(kind, false, &parts),
            (None, Some(kind)) => {
                candidate(kind, kind != Kind::Input || !name.starts_with(TESTCASE), &parts)
            }
            (None, None) if name.starts_with(TESTCASE) => candidate(Kind::Input, false, &parts),
            _ => None,
        }
    }

    fn whole_key(&self) -> (String, Vec<String>) {
        (self.group.to_lowercase(), vec![self.stem.clone()])
    }

    /// Returns a key that `input01` and `output01` share.
    fn loose_key(&self) -> (String, Vec<String>) {
        let mut words = name_words(&self.stem);
        words.retain(|word| kind_of(word).is_none());
        (self.group.to_lowercase(), words)
    }
}

fn kind_of(word: &str) -> Option<Kind> {
    let answer = ANSWER_WORDS.iter().position(|known| *known == word).map(Kind::Answer);
    answer.or(INPUT_WORDS.contains(&word).then_some(Kind::Input))
}
