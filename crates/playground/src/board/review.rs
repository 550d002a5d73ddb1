//! Checking a learner's answer for a board.

use tiltile_i18n::{Localize, say};
use tiltile_puzzles::marble::explain::End;
use tiltile_puzzles::marble::{Board, Direction, Route, Status};
use tiltile_puzzles::messages::explain::board::BoardWording;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::check::{Rejection, check as check_output};
use tiltile_puzzles::problem::mistakes::ReportedVerdict;
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::GaveUp;

use crate::Context;
use crate::asked::ProblemInput;
use crate::claim::{self, Checked};
use crate::reply::{Note, Tone};

pub fn check(
    board: &Board,
    shortest: Option<&Route>,
    entry: &str,
    context: &Context,
) -> Result<Checked<Direction>, GaveUp> {
    let (language, text) = (context.language, claim::cleaned(entry));
    let asked = ProblemInput::new(Puzzle::Board(board.clone()), context.problem);
    let reviewed = |checked, route| with_review(checked, board, route, shortest, context);
    let (checked, route) = match claim::without_brackets(&text).parse::<Route>() {
        _ if text.is_empty() => return Ok(Checked::with_notes(Vec::new())),
        Ok(route) if !route.is_empty() => {
            (Checked::with_notes(route_alone(&route, &asked, context)), route)
        }
        // Capitals alone are a route with a slip. Any other word is a program's output.
        Err(error) if is_mistyped_route(&text) => {
            return Ok(Checked::with_notes(vec![Tone::Bad.note(error.localize(language))]));
        }
        _ => {
            let (output, replayed) = match count_and_route(&text) {
                // With no problem there is no format, and a winning route may follow its length.
                Some((count, route)) if asked.valid().is_none() && !route.is_empty() => {
                    if !wins_in(board, &route, count) {
                        let wrong = say!(language, playground::no_win_in, count);
                        return reviewed(Checked::with_notes(vec![Tone::Bad.note(wrong)]), route);
                    }
                    (count.to_string(), Some(route))
                }
                _ => (text, None),
            };
            let (checked, answer) = Checked::judging(&output, &asked, context)?;
            (checked, replayed.or_else(|| count_and_route(answer).unzip().1).unwrap_or_default())
        }
    };
    reviewed(checked, route)
}

fn with_review(
    mut checked: Checked<Direction>,
    board: &Board,
    route: Route,
    shortest: Option<&Route>,
    context: &Context,
) -> Result<Checked<Direction>, GaveUp> {
    if !route.is_empty() {
        let fewest = shortest.map(|route| route.len());
        let review = board.review(route, fewest, &context.search)?;
        let tone = match (review.fault, review.end) {
            (None, End::Won) => Tone::Good,
            (None, End::Open { .. }) => Tone::Plain,
            _ => Tone::Bad,
        };
        for line in BoardWording::new(board, context.language).review(&review, fewest) {
            checked.remark(tone, line);
        }
        checked.route = review.route[..review.tilts.len()].to_vec();
        checked.flagged = review.fault.map(|(step, _)| step);
    }
    Ok(checked)
}

fn count_and_route(output: &str) -> Option<(i64, Route)> {
    let (count, rest) = claim::split(Problem::RouteInTen, output)?;
    Some((count, rest.parse().ok()?))
}

fn is_mistyped_route(text: &str) -> bool {
    text.starts_with(['L', 'R', 'U', 'D'])
        && text.chars().all(|character| character.is_ascii_uppercase() || character == ' ')
        && ReportedVerdict::read(text).is_none()
}

fn wins_in(board: &Board, route: &Route, count: i64) -> bool {
    let end = board.play(route).map(|(_, status)| status).zip(1..).last();
    end == Some((Status::Won, count)) && route.len() as i64 == count
}

/// Returns the notes on a bare route: that it is no output, and what the checker says if it wins
/// too late.
fn route_alone(route: &Route, asked: &ProblemInput, context: &Context) -> Vec<Note> {
    let (Some(problem), language) = (asked.valid(), context.language) else { return Vec::new() };
    let mut notes = vec![Tone::Plain.note(say!(language, playground::route_alone, problem))];
    let output = format!("{}\n{route}", route.len());
    if problem.max_moves().is_some()
        && let Err(Rejection::OverLimit { found, limit }) =
            check_output(Problem::RouteInTen, &asked.puzzle, output.as_bytes())
    {
        let over = say!(language, playground::over_limit, problem, found, limit);
        notes.insert(0, Tone::Bad.note(over));
    }
    notes
}
