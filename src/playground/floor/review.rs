//! Checking a learner's answer for a floor.

use crate::domino::explain::Survey;
use crate::domino::{Floor, Tile};
use crate::messages::{Language, explain, printable, say};
use crate::playground::claim::{Checked, count_notes, suspects};
use crate::playground::reply::Tone;
use crate::problem::Problem;
use crate::puzzle::Puzzle;

/// Running every faulty program on a larger floor would hold up the reply.
const LARGEST_DIAGNOSED: usize = 100;

pub fn check(floor: &Floor, survey: &Survey, text: &str, language: Language) -> Checked<Tile> {
    let (count, route) = match read(text, language) {
        Ok(claim) => claim,
        Err(why) => return Checked::saying(vec![Tone::Bad.note(why)]),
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
fn read(text: &str, language: Language) -> Result<(Option<i64>, Vec<Tile>), String> {
    let text = text.trim();
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let starts_path =
        |count: &i64| *count == 1 && words(rest).next().is_some_and(|word| word != "1");
    let count = first.trim().parse().ok().filter(|count| !starts_path(count));
    let tiles = words(if count.is_some() { rest } else { text }).zip(1..).map(|(word, step)| {
        word.parse().map(Tile).map_err(|_| {
            let found = printable(&word.chars().take(30).collect::<String>());
            say!(language, explain::not_a_tile, step, found)
        })
    });
    Ok((count, tiles.collect::<Result<_, _>>()?))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|word| !word.is_empty())
}
