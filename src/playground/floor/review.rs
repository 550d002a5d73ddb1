//! Checking a learner's answer for a floor.

use crate::domino::explain::Survey;
use crate::domino::{Floor, Tile, tiles};
use crate::messages::{Language, Localize, explain};
use crate::playground::claim::{Checked, count_notes, suspects};
use crate::playground::reply::Tone;
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::text::Spelling;

/// Running every faulty program on a larger floor would hold up the reply.
const LARGEST_DIAGNOSED: usize = 100;

pub fn check(floor: &Floor, survey: &Survey, text: &str, language: Language) -> Checked<Tile> {
    let (count, listed) = split_count(text);
    let route = match tiles::read_typed(listed) {
        Ok(route) => route,
        Err(error) => return Checked::saying(vec![Tone::Bad.note(error.localize(language))]),
    };
    let mut checked = Checked::saying(Vec::new());
    let expected = survey.path.len() as i64;
    if let Some(found) = count {
        checked.notes =
            count_notes(found, expected, Some(route.len()).filter(|&len| len > 0), language);
    }
    if !route.is_empty() {
        let review = survey.review(floor, route);
        let tone = Tone::of(review.fault.is_none() && review.end == Ok(survey.goal()));
        let tones = [tone].into_iter().chain(std::iter::repeat(Tone::Plain));
        let lines = explain::floor::review(floor, survey, &review, language);
        checked.notes.extend(tones.zip(lines).map(|(tone, line)| tone.note(line)));
        checked.flagged = review.fault.map(|(step, _)| step);
        checked.route = review.route;
    }
    if let Some(found) =
        count.filter(|&found| found != expected && floor.size() <= LARGEST_DIAGNOSED)
    {
        checked.notes.extend(suspects(
            Problem::Totem,
            &Puzzle::Floor(floor.clone()),
            found,
            language,
        ));
    }
    checked
}

/// A number alone on the first line is the length, unless it is the 1 that starts a column of tiles.
fn split_count(text: &str) -> (Option<i64>, &str) {
    let text = text.trim();
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match (Spelling::Loose.number(first.trim()), Spelling::Loose.words(rest).next()) {
        (Some(1), Some(next)) if next != "1" => (None, text),
        (None, _) => (None, text),
        (count, _) => (count, rest),
    }
}
