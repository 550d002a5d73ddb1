//! The text of a format as the page shows it: with its guesses or its error marked, and a few inputs.

use std::ops::Range;

use serde::Serialize;
use tiltile_folder::plain_text;
use tiltile_format::{Assumption, Format, FormatError, Guess, InputModel, Schedule, Statement};
use tiltile_i18n::{Language, Localize, excerpt, printable, say};

/// The inputs that are shown are these of a schedule so long: ever less like the samples, and all small.
const SCHEDULE: Schedule = Schedule { count: 100 };
const NUMBERS: [u64; 3] = [5, 40, 70];
const INPUT_LINES: usize = 12;
const MAX_BYTES: usize = 64 << 10;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownFormat {
    /// The whole text. Every second piece is marked: each guess, or else the place of the error.
    pieces: Vec<String>,
    error: Option<String>,
    guesses: Vec<ShownGuess>,
    inputs: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownGuess {
    words: String,
    /// The whole text, with this guess confirmed.
    confirmed: String,
}

impl ShownFormat {
    pub fn new(text: &str, statement: &str, seed: u32, language: Language) -> Self {
        let plain = Self { pieces: vec![text.into()], ..Self::default() };
        if text.trim().is_empty() {
            return plain;
        } else if text.len() > MAX_BYTES {
            return Self { error: Some(say!(language, format::too_large)), ..plain };
        }
        let (format, guesses) = match Format::parse_with_guesses(text) {
            Ok(parsed) => parsed,
            Err(error) => {
                let pieces = pieces(text, [word_at(text, &error)]);
                return Self { pieces, error: Some(error.localize(language)), ..plain };
            }
        };
        let statement = Statement::pasted(&plain_text(statement.as_bytes()));
        let samples = Vec::from_iter(statement.samples.iter().map(|it| it.input.as_str()));
        let rejection = samples.iter().zip(1..).find_map(|(sample, number)| {
            let why = format.validate(sample).err()?.localize(language);
            Some(say!(language, playground::format_rejects, number, why))
        });
        if rejection.is_some() {
            return Self { error: rejection, ..plain };
        }
        let model = InputModel::new(format, &samples);
        let inputs =
            NUMBERS.iter().filter_map(|&number| model.generate(SCHEDULE, seed.into(), number));
        let inputs = Vec::from_iter(inputs.map(|input| excerpt(&input, INPUT_LINES, language)));
        Self {
            pieces: pieces(text, guesses.iter().map(|guess| guess.place.clone())),
            error: inputs.is_empty().then(|| say!(language, browser::no_inputs)),
            guesses: guesses.iter().map(|guess| ShownGuess::new(guess, text, language)).collect(),
            inputs,
        }
    }
}

impl ShownGuess {
    fn new(guess: &Guess, text: &str, language: Language) -> Self {
        let words = match guess.is_completeness {
            true => Assumption::NoOtherRules.localize(language),
            false => format!("`{}`", printable(guess.rule(text))),
        };
        Self { words, confirmed: guess.confirmed(text) }
    }
}

fn word_at(text: &str, error: &FormatError) -> Range<usize> {
    let start = error.offset(text);
    start..text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length)
}

/// Splits `text` at both ends of each of the `marks`, which are in order.
fn pieces(text: &str, marks: impl IntoIterator<Item = Range<usize>>) -> Vec<String> {
    let cuts = marks.into_iter().flat_map(|it| [it.start, it.end]);
    let cuts = Vec::from_iter([0].into_iter().chain(cuts).chain([text.len()]));
    cuts.windows(2).map(|pair| text[pair[0]..pair[1]].into()).collect()
}
