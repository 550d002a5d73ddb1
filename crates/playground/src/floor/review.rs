//! Checking a learner's answer for a floor.

use tiltile_i18n::say;
use tiltile_puzzles::domino::explain::Survey;
use tiltile_puzzles::domino::{Floor, Tile, tiles};
use tiltile_puzzles::messages::explain;
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::GaveUp;

use crate::Context;
use crate::asked::ProblemInput;
use crate::claim::{self, Checked};
use crate::reply::Tone;

pub fn check(
    floor: &Floor,
    survey: &Survey,
    entry: &str,
    context: &Context,
) -> Result<Checked<Tile>, GaveUp> {
    let (language, text) = (context.language, claim::cleaned(entry));
    if text.is_empty() {
        return Ok(Checked::with_notes(Vec::new()));
    }
    let asked = ProblemInput::new(Puzzle::Floor(floor.clone()), context.problem);
    let (mut checked, answer) = Checked::judging(&text, &asked, context)?;
    let is_rejected = checked.notes.iter().any(|note| note.tone == Tone::Bad);
    let route = match route_alone(&text).filter(|_| is_rejected) {
        Some(route) => {
            let text = say!(language, playground::route_alone, problem = asked.problem);
            checked.notes = vec![Tone::Plain.note(text)];
            route
        }
        None => claim::split(asked.problem, answer)
            .and_then(|(_, listed)| tiles::read_typed(&listed).ok())
            .unwrap_or_default(),
    };
    if !route.is_empty() {
        let review = survey.review(floor, route);
        let tone = Tone::of(review.fault.is_none() && review.end == Ok(survey.goal()));
        let tones = [tone].into_iter().chain(std::iter::repeat(Tone::Plain));
        for (tone, line) in tones.zip(explain::floor::review(floor, survey, &review, language)) {
            checked.remark(tone, line);
        }
        checked.flagged = review.fault.map(|(step, _)| step);
        checked.route = review.route;
    }
    Ok(checked)
}

/// Reads one line of tiles from the first. An output has their count on a line above them.
fn route_alone(text: &str) -> Option<Vec<Tile>> {
    let route =
        tiles::read_typed(&claim::without_brackets(text)).ok().filter(|_| !text.contains('\n'))?;
    matches!(route[..], [Tile::FIRST, _, ..]).then_some(route)
}
