//! Checking a learner's answer for a board.

use super::{first_line, is_judged};
use crate::marble::explain::{Conclusion, End};
use crate::marble::generate::Size;
use crate::marble::{Board, Direction, Route};
use crate::messages::Localize;
use crate::messages::explain::board::Voice;
use crate::playground::Context;
use crate::playground::claim::{Checked, Entry, count_notes, suspects};
use crate::playground::reply::Tone;
use crate::problem::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;
use crate::search::GaveUp;
use crate::text::Spelling;

pub fn check(
    board: &Board,
    shortest: Option<&Route>,
    entry: &Entry,
    context: &Context,
) -> Result<Checked<Direction>, GaveUp> {
    let (language, voice) = (context.language, Voice::new(board, context.language));
    let is_asked = |problem: &Problem| Some(problem.id()) == entry.problem;
    let problem = PuzzleKind::Marble.problems().find(is_asked).filter(|_| is_judged(board));
    let problem = problem.unwrap_or(Problem::Fewest);

    let text = entry.text.trim();
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let count = Spelling::Loose.number::<i64>(first);
    let route: Route = match if count.is_some() { rest } else { text }.parse() {
        Ok(route) => route,
        Err(error) => return Ok(Checked::saying(vec![Tone::Bad.note(error.localize(language))])),
    };

    let mut checked = Checked::saying(Vec::new());
    let expected = first_line(problem, shortest);
    if let Some(found) = count {
        let listed = Some(route.len()).filter(|&len| len > 0 && problem != Problem::WinsInTen);
        checked.notes = count_notes(found, expected, listed, language);
    }
    if !route.is_empty() {
        let fewest = shortest.map(|route| route.len());
        let review = board.review(route, fewest, &context.search)?;
        let tone = match (review.fault, review.end) {
            (None, End::Won) => Tone::Good,
            (None, End::Open { .. }) => Tone::Plain,
            _ => Tone::Bad,
        };
        checked.notes.extend(voice.review(&review, fewest).into_iter().map(|line| tone.note(line)));
        checked.route = review.route[..review.tilts.len()].to_vec();
        checked.flagged = review.fault.map(|(step, _)| step);
    }
    if let Some((limit, route)) = problem.max_moves().zip(shortest.cloned())
        && route.len() > limit
        && !checked.notes.is_empty()
    {
        checked
            .notes
            .push(Tone::Plain.note(voice.verdict(&Conclusion::OverLimit { limit, route })));
    }
    let is_small = board.squares().len() <= 2 * Size::LARGEST.area();
    if let Some(found) = count.filter(|&found| found != expected && is_judged(board) && is_small) {
        checked.notes.extend(suspects(problem, &Puzzle::Board(board.clone()), found, language));
    }
    Ok(checked)
}
