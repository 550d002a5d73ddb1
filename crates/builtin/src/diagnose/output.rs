//! Causes that show in the output itself, whatever the search behind it does.

use std::ops::RangeInclusive;

use tiltile_exec::Subject;
use tiltile_lang::source::{Lexeme, Token};
use tiltile_puzzles::domino::Tile;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::problem::{Problem, PuzzleKind};

use super::MIN_FAILURES;
use super::observation::{BoardAnswer, Observation};

/// Fewer answers that are all the same may be chance.
const MIN_CONSTANT: usize = 12;

/// Returns one of the runs that answered, if all of them gave the same answer.
pub fn constant(problem: Problem, observations: &[Observation]) -> Option<&Observation> {
    let answered: Vec<_> = observations.iter().filter(|it| it.answer.is_some()).collect();
    let first = *answered.first()?;
    let is_varied = problem.kind() == PuzzleKind::Domino
        || answered.iter().filter(|it| it.is_winnable).count() >= MIN_FAILURES;
    let is_constant = answered.iter().all(|it| it.answer == first.answer);
    (is_constant && is_varied && answered.len() >= MIN_CONSTANT).then_some(first)
}

/// Whether enough answers claim a route that is more than one tilt.
pub fn counts_routes(problem: Problem, observations: &[Observation]) -> bool {
    let answers = observations.iter().filter_map(|it| it.said(problem));
    answers.filter(|it| matches!(it, BoardAnswer::Win | BoardAnswer::Tilts(2..))).count()
        >= MIN_FAILURES
}

/// Returns the mistake that gives every input the answer of `run`. An answer that many faults give
/// needs the source to agree.
pub fn of_constant(problem: Problem, run: &Observation, subject: &Subject) -> Option<Mistake> {
    let tokens = subject.submission.as_ref().map(|submission| submission.syntax().tokens);
    let is_whole = subject.submission.as_ref().is_none_or(|submission| submission.is_whole());
    let tokens = tokens.as_deref();
    if problem.kind() == PuzzleKind::Domino {
        let has_steps = run.claim(problem).is_some_and(|it| it.is_whole() && it.path.len() > 2);
        return has_steps.then_some(Mistake::IgnoresInput);
    }
    match run.said(problem)? {
        said if !said.is_odd() && tokens.is_some_and(holds_a_board) => Some(Mistake::IgnoresInput),
        BoardAnswer::Tilts(2..=9) => Some(Mistake::IgnoresInput),
        _ if !is_whole => None,
        // A source that does spell the hole loses its wins in some other way.
        BoardAnswer::Failure if !tokens.is_some_and(spells_the_hole) => {
            Some(Mistake::HoleNeverSeen)
        }
        _ => None,
    }
}

/// Whether the source tests for `0` and never for `O`, and the program wins no more than by chance.
pub fn misspells_the_hole(observations: &[Observation], subject: &Subject) -> bool {
    let Some(submission) = subject.submission.as_ref().filter(|it| it.is_whole()) else {
        return false;
    };
    let tokens = submission.syntax().tokens;
    let writes_zero = tokens.array_windows().any(|[sign, value]| {
        let is_setting = sign.is_any(&["=", "+=", ",", ":"]);
        is_setting && value.lexeme == Lexeme::Literal && ["0", "o"].contains(&value.text)
    });
    let wins = observations.iter().filter(|it| it.is_winnable && it.steps > Some(1));
    let is_chance = wins.clone().filter(|it| it.is_right()).count() * 8 <= wins.count();
    compares_with_zero(&tokens) && !spells_the_hole(&tokens) && !writes_zero && is_chance
}

/// Whether the text `0` or `o` is compared with something.
fn compares_with_zero(tokens: &[Token]) -> bool {
    tokens.array_windows().any(|[first, second, value]| {
        let is_test = second.is_any(&["==", "!=", "===", "!==", "case"]) || first.is("equals");
        is_test && value.lexeme == Lexeme::Literal && ["0", "o"].contains(&value.text)
    })
}

fn holds_a_board(tokens: &[Token]) -> bool {
    let literals = tokens.iter().filter(|token| token.lexeme == Lexeme::Literal);
    let rows: String = literals.map(|token| token.text).filter(|text| text.contains('#')).collect();
    rows.matches('#').count() >= 12 && rows.contains('R')
}

fn spells_the_hole(tokens: &[Token]) -> bool {
    let is_roundabout = |it: &Token| it.is_any(&["79", "lower", "tolower", "toLowerCase"]);
    tokens
        .iter()
        .any(|it| it.lexeme == Lexeme::Literal && it.text.contains('O') || is_roundabout(it))
}

/// Returns the mistakes that the output shows. `is_explained` says that a model accounts for the
/// answers, if odd ones are read as failures.
pub fn causes(problem: Problem, observations: &[Observation], is_explained: bool) -> Vec<Mistake> {
    let found: Vec<_> = match problem.kind() {
        PuzzleKind::Marble => {
            let misprints = misprints_failure(problem, observations, is_explained);
            let limits = past_the_limit(problem, observations)
                .map(|(it, is_found)| (it, is_found && !is_explained));
            limits.into_iter().chain([(Mistake::WrongFailureOutput, misprints)]).collect()
        }
        PuzzleKind::Domino => on_floors(observations).into(),
    };
    let with_extra = || observations.iter().filter(|it| it.has_extra);
    let has_extra = with_extra().any(Observation::is_right) || with_extra().count() >= MIN_FAILURES;
    let found = found.into_iter().chain([(Mistake::ExtraOutput, has_extra)]);
    found.filter(|&(_, is_found)| is_found).map(|(mistake, _)| mistake).collect()
}

/// Looks for counts above the move limit that are exactly what their boards need, which is no
/// accident.
fn past_the_limit(problem: Problem, observations: &[Observation]) -> [(Mistake, bool); 2] {
    let limit = problem.max_moves().unwrap_or(usize::MAX - 2);
    let counts = observations.iter().filter_map(|it| match it.said(problem)? {
        BoardAnswer::Tilts(count) => Some((count, it.steps == Some(count))),
        _ => None,
    });
    let is_met = |range: RangeInclusive<usize>| {
        let (exact, others): (Vec<_>, Vec<_>) =
            counts.clone().filter(|it| range.contains(&it.0)).partition(|it| it.1);
        exact.len() >= MIN_FAILURES && exact.len() >= others.len()
    };
    let goes_further = counts.clone().any(|(count, _)| count > limit + 1);
    // One that loses most long routes may have no limit, and yet never be seen to go further.
    let at_limit = observations.iter().filter(|it| it.steps == Some(limit) && it.answer.is_some());
    let finds_long = at_limit.clone().filter(|it| it.is_right()).count() * 2 >= at_limit.count();
    let has_extra_tilt = !goes_further && finds_long && is_met(limit + 1..=limit + 1);
    let goes_far = counts.clone().any(|(count, is_exact)| count > limit + 2 && is_exact);
    let has_no_limit = goes_far && is_met(limit + 2..=usize::MAX);
    [(Mistake::ExtraTilt, has_extra_tilt), (Mistake::NoMoveLimit, has_no_limit)]
}

fn misprints_failure(problem: Problem, observations: &[Observation], is_explained: bool) -> bool {
    let saying = |is_winnable: bool, test: fn(BoardAnswer) -> bool| {
        let answers = observations.iter().filter(|it| it.is_winnable == is_winnable);
        answers.filter_map(|it| it.said(problem)).filter(|&said| test(said)).count()
    };
    let [odd, odd_for_a_win] =
        [false, true].map(|is_winnable| saying(is_winnable, BoardAnswer::is_odd));
    let [failures, wins] = [false, true].map(|is_winnable| saying(is_winnable, |_| true));
    let right_wins = observations.iter().filter(|it| it.is_winnable && it.is_right()).count();
    // Without a model, the odd answers must keep to the boards that have no route.
    let keeps_to_failures = odd * 3 >= failures && odd_for_a_win * failures * 3 <= odd * wins * 2;
    odd >= MIN_FAILURES && (is_explained || keeps_to_failures && right_wins >= MIN_FAILURES)
}

fn on_floors(observations: &[Observation]) -> [(Mistake, bool); 2] {
    let claims = observations.iter().filter_map(|it| Some((it.claim(Problem::Totem)?, it.steps?)));
    let claims: Vec<_> = claims.filter(|(claim, _)| claim.path.len() > 2).collect();
    let is_usual = |count: usize| count >= MIN_FAILURES && count * 10 >= claims.len() * 9;
    // A count that is right above a list that is not is no wrong count.
    let miscounted = claims
        .iter()
        .filter(|(it, tiles)| ![it.path.len(), *tiles].map(|it| it as i64).contains(&it.count));
    let is_backwards = |path: &[Tile]| path[0] != Tile::FIRST && path.ends_with(&[Tile::FIRST]);
    let backwards = claims.iter().filter(|(claim, _)| is_backwards(&claim.path));
    [
        (Mistake::WrongCount, is_usual(miscounted.count())),
        (Mistake::ReversedPath, is_usual(backwards.count())),
    ]
}
