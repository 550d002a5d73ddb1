//! Sentences about a floor.

use tiltile_i18n::{Language, Localize, grouped, say};

use crate::domino::explain::{BadStep, Review, Survey};
use crate::domino::{Floor, Tile};

/// The answer, and why the goal is not the last tile if it is not.
pub fn verdict(
    floor: &Floor,
    survey: &Survey,
    limit: Option<usize>,
    language: Language,
) -> Vec<String> {
    let (goal, last, steps) = (survey.goal(), floor.last_tile(), survey.path.len() - 1);
    let (count, route) = (grouped(survey.path.len()), abridged(&survey.path));
    let mut lines = vec![say!(language, explain::path, count, goal, route)];
    if survey.is_fallback() {
        lines.push(say!(language, explain::fallback, last, goal));
    }
    if let Some(limit) = limit.filter(|&limit| steps > limit) {
        lines.push(say!(language, explain::path_over_limit, steps, limit));
    }
    lines
}

/// The first fault, how the route ends, and both routes' lengths.
pub fn review(floor: &Floor, survey: &Survey, review: &Review, language: Language) -> Vec<String> {
    let goal = survey.goal();
    let mut lines = Vec::from_iter(review.fault.map(|(step, fault)| match fault {
        BadStep::Illegal(error) => {
            say!(language, explain::step_illegal, step, why = error.localize(language))
        }
        BadStep::Detour { from, to, better } => {
            say!(language, explain::step_detour, step, from, to, better)
        }
        BadStep::PastTheGoal => say!(language, explain::step_past_goal, step, goal),
    }));
    lines.extend(match (review.end, review.fault) {
        (Ok(end), _) if end != goal => Some(say!(language, explain::ends_elsewhere, end, goal)),
        (Ok(_), None) => Some(say!(language, explain::route_is_shortest)),
        (Ok(_), Some(_)) | (Err(_), Some((_, BadStep::Illegal(_)))) => None,
        (Err(error), _) => {
            Some(say!(language, explain::later_illegal, why = error.localize(language)))
        }
    });

    let [own, best] =
        [&review.route, &survey.path].map(|route| (route.len(), floor.length_in_halves(route)));
    let [yours, shortest] = [own, best].map(|(tiles, halves)| match halves {
        Some(halves) => {
            let (tiles, halves) = (grouped(tiles), grouped(halves));
            say!(language, explain::tiles_and_halves, tiles, halves)
        }
        None => say!(language, explain::tiles_only, tiles = grouped(tiles)),
    });
    lines.push(say!(language, explain::lengths, yours, shortest));
    if review.end == Ok(goal) && own.0 > best.0 && own.1 <= best.1 {
        lines.push(say!(language, explain::halves_mislead));
    }
    lines
}

/// A path's tile numbers, without the middle of a very long one.
pub fn abridged(path: &[Tile]) -> String {
    const END: usize = 15;
    let numbers = |tiles: &[Tile]| tiles.iter().map(Tile::to_string).collect::<Vec<_>>().join(" ");
    if path.len() <= 3 * END {
        return numbers(path);
    }
    format!("{} ... {}", numbers(&path[..END]), numbers(&path[path.len() - END..]))
}
