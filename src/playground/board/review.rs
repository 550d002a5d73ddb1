//! Checking a learner's answer for a board.

use crate::marble::explain::End;
use crate::marble::{Board, Direction, Route};
use crate::messages::explain::board::Voice;
use crate::messages::{Localize, say};
use crate::playground::Context;
use crate::playground::asked::Asked;
use crate::playground::claim::{self, Checked};
use crate::playground::reply::{Note, Tone};
use crate::problem::Problem;
use crate::problem::check::{Rejection, check as check_output};
use crate::puzzle::Puzzle;
use crate::search::GaveUp;

pub fn check(
    board: &Board,
    shortest: Option<&Route>,
    entry: &str,
    context: &Context,
) -> Result<Checked<Direction>, GaveUp> {
    let (language, text) = (context.language, claim::cleaned(entry));
    let asked = Asked::new(Puzzle::Board(board.clone()), context.problem);
    let (mut checked, route) = match claim::unlisted(&text).parse::<Route>() {
        Ok(route) if !route.is_empty() || text.is_empty() => {
            (Checked::saying(Vec::from_iter(over_limit(&route, &asked, context))), route)
        }
        Err(error) if text.starts_with(|it: char| it.to_string().parse::<Route>().is_ok()) => {
            let mut checked = Checked::judging(&text, &asked, context)?;
            if checked.suspects.is_empty() {
                checked.notes = vec![Tone::Bad.note(error.localize(language))];
            }
            return Ok(checked);
        }
        _ => {
            let answer = claim::split(Problem::RouteInTen, &text);
            let answer =
                answer.and_then(|(count, rest)| Some((count, rest.parse::<Route>().ok()?)));
            let output = match &answer {
                // With no problem there is no format, and a route may follow its length.
                Some((count, _)) if asked.valid().is_none() => count.to_string(),
                _ => text,
            };
            (Checked::judging(&output, &asked, context)?, answer.unzip().1.unwrap_or_default())
        }
    };
    if !route.is_empty() {
        let fewest = shortest.map(|route| route.len());
        let review = board.review(route, fewest, &context.search)?;
        let tone = match (review.fault, review.end) {
            (None, End::Won) => Tone::Good,
            (None, End::Open { .. }) => Tone::Plain,
            _ => Tone::Bad,
        };
        for line in Voice::new(board, language).review(&review, fewest) {
            checked.remark(tone, line);
        }
        checked.route = review.route[..review.tilts.len()].to_vec();
        checked.flagged = review.fault.map(|(step, _)| step);
    }
    Ok(checked)
}

/// What the checker says of a route that wins too late for the problem.
fn over_limit(route: &Route, asked: &Asked, context: &Context) -> Option<Note> {
    let problem = asked.valid().filter(|problem| problem.max_moves().is_some())?;
    let output = format!("{}\n{route}", route.len());
    let Err(Rejection::OverLimit { found, limit }) =
        check_output(Problem::RouteInTen, &asked.puzzle, output.as_bytes())
    else {
        return None;
    };
    Some(Tone::Bad.note(say!(context.language, playground::over_limit, problem, found, limit)))
}
