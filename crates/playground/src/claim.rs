//! What a learner enters to be checked: a program's output, or a route alone.
//!
//! The checker gives the verdict. A route is then read loosely, only to be replayed.

use tiltile_i18n::{Language, Localize, plain_form, say};
use tiltile_puzzles::problem::check::{Checker, Rejection, answers_under};
use tiltile_puzzles::problem::mistakes::{Mistake, ReportedVerdict};
use tiltile_puzzles::problem::{Problem, PuzzleKind};
use tiltile_puzzles::search::GaveUp;
use tiltile_puzzles::text::Spelling;

use super::Context;
use super::asked::ProblemInput;
use super::reply::{Note, Suspect, Tone};

/// A checked entry, which is kept while the page steps through its route.
pub struct Checked<Step> {
    pub route: Vec<Step>,
    /// The place in the route of the first fault, counted from 1.
    pub flagged: Option<usize>,
    pub notes: Vec<Note>,
    pub suspects: Vec<Suspect>,
}

/// An entry, the chosen problem and the language.
type CacheKey = (String, Option<Problem>, Language);
/// The entry that was checked last.
pub type Cache<Step> = Option<(CacheKey, Checked<Step>)>;

/// Returns the result for `key`, and runs `check` only if the cache holds another's.
pub fn cached<Step>(
    cache: &mut Cache<Step>,
    key: CacheKey,
    check: impl FnOnce() -> Result<Checked<Step>, GaveUp>,
) -> Result<&Checked<Step>, GaveUp> {
    cache.take_if(|(other, _)| *other != key);
    match cache {
        Some((_, known)) => Ok(known),
        None => Ok(&cache.insert((key, check()?)).1),
    }
}

impl<Step> Checked<Step> {
    pub fn with_notes(notes: Vec<Note>) -> Self {
        Self { route: Vec::new(), flagged: None, notes, suspects: Vec::new() }
    }

    /// The checker's verdict on the whole `text`, and the mistakes that would print it. Also returns
    /// the text from the start of the answer that was judged, where the route to replay stands.
    pub fn judging<'t>(
        text: &'t str,
        asked: &ProblemInput,
        context: &Context,
    ) -> Result<(Self, &'t str), GaveUp> {
        let (language, output) = (context.language, text.as_bytes());
        let suspects = asked.valid().map(|it| Mistake::suspects(it, &asked.puzzle, output));
        let suspects = suspects.unwrap_or_default();
        let checker = Checker::within(asked.rules(), &asked.puzzle, context.search)?;
        let verdict = match (checker.check(output), asked.valid()) {
            _ if ReportedVerdict::read(text).is_some() => (!suspects.is_empty())
                .then(|| Tone::Plain.note(say!(language, playground::verdict_entered))),
            (Ok(()), Some(problem)) => {
                Some(Tone::Good.note(say!(language, playground::right_for, problem)))
            }
            (Ok(()), None) => Some(Tone::Good.note(say!(language, playground::right))),
            (Err(Rejection::CountMismatch { listed: 0, .. }), _) => {
                Some(Tone::Plain.note(match asked.problem.kind() {
                    PuzzleKind::Marble => say!(language, playground::add_the_route),
                    PuzzleKind::Domino => say!(language, playground::add_the_path),
                }))
            }
            (Err(why), problem) => {
                let why = why.localize(language);
                Some(Tone::Bad.note(match problem {
                    Some(problem) => say!(language, playground::wrong_for, problem, why),
                    None => say!(language, playground::wrong, why),
                }))
            }
        };
        let is_unexplained = suspects.is_empty()
            && asked.valid().is_some()
            && verdict.as_ref().is_none_or(|it| it.tone == Tone::Bad);
        let advice =
            is_unexplained.then(|| Tone::Plain.note(say!(language, playground::no_suspect)));
        let suspects = suspects.into_iter().map(|it| Suspect::new(it, language)).collect();
        let answer = checker.judged_answer(output).unwrap_or(output);
        let start = answer.as_ptr().addr() - output.as_ptr().addr();
        Ok((
            Self { suspects, ..Self::with_notes(verdict.into_iter().chain(advice).collect()) },
            &text[start..],
        ))
    }

    /// Adds what is to be said of the route. Under a wrong verdict, nothing is shown as good.
    pub fn remark(&mut self, tone: Tone, text: String) {
        let is_wrong = self.notes.iter().any(|note| note.tone == Tone::Bad);
        self.notes.push(if is_wrong { Tone::Plain } else { tone }.note(text));
    }
}

/// Removes the code fence and the invisible characters that copying from a page adds.
pub fn cleaned(text: &str) -> String {
    let plain = |character: char| plain_form(character).map_or(character.into(), String::from);
    let text: String = text.chars().map(plain).collect();
    let is_fence = |line: &&str| {
        let name = line.trim().strip_prefix("```");
        name.is_some_and(|name| name.chars().all(|character| character.is_ascii_alphabetic()))
    };
    let lines: Vec<_> = text.lines().filter(|line| !is_fence(line)).collect();
    lines.join("\n").trim().trim_matches('`').into()
}

/// Removes the brackets and quotes with which a language prints a list.
pub fn without_brackets(text: &str) -> String {
    text.replace(['[', ']', '(', ')', '{', '}', '\'', '"'], " ")
}

/// The number that starts an output's first answer, and what is listed after it.
pub fn split(problem: Problem, output: &str) -> Option<(i64, String)> {
    let split = |text: &str| {
        let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Some((Spelling::Loose.number(first)?, without_brackets(rest)))
    };
    let answer = String::from_utf8_lossy(answers_under(problem, output.as_bytes())[0]);
    split(answer.trim()).or_else(|| split(output))
}
