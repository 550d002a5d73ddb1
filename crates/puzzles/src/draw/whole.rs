//! What to draw for a whole explanation.

use tiltile_i18n::Language;

use super::svg::Drawing;
use super::svg::floor::FloorPicture;
use super::svg::strip::{Owner, Strip, heading};
use crate::domino::Floor;
use crate::domino::explain::{self as domino, Survey};
use crate::marble::Board;
use crate::marble::explain::{Conclusion, Explanation, Obstacle, Review};
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::search::Search;

impl<'a> Strip<'a> {
    pub fn of_explanation(board: &'a Board, explanation: &'a Explanation) -> Self {
        let tinted = match &explanation.verdict {
            Conclusion::Unsolvable(Obstacle::RedNeverDrops { reach }) => &reach[..],
            _ => &[],
        };
        Self { tinted, ..Self::new(board, &explanation.tilts) }
    }

    pub fn of_review(board: &'a Board, review: &'a Review) -> Self {
        Self { flagged: review.fault.map(|(step, _)| step), ..Self::new(board, &review.tilts) }
    }
}

/// The board's answer, above the reviewed route if there is one.
pub fn board_picture(board: &Board, explanation: &Explanation, review: Option<&Review>) -> Drawing {
    let title = match &explanation.verdict {
        Conclusion::Solved(route) => heading(Owner::Shortest, &route.len().to_string()),
        Conclusion::OverLimit { limit, route } => {
            heading(Owner::Nobody, &format!("{} > {limit}", route.len()))
        }
        Conclusion::NoneWithinLimit { limit } => heading(Owner::Nobody, &format!("> {limit}")),
        Conclusion::Unsolvable(_) => heading(Owner::Nobody, "-1"),
    };
    let answer = title.above(&Strip::of_explanation(board, explanation).draw(), 10.0);
    let Some(review) = review else { return answer };
    let title = heading(Owner::Rival, &review.route.len().to_string());
    answer.above(&title, 26.0).above(&Strip::of_review(board, review).draw(), 10.0)
}

pub fn floor_picture<'a>(
    floor: &'a Floor,
    survey: &'a Survey,
    review: Option<&'a domino::Review>,
) -> FloorPicture<'a> {
    FloorPicture {
        floor,
        distances: &survey.distances,
        shortest: &survey.path,
        rival: review.map_or(&[], |review| &review.route),
        flagged: review.and_then(|review| review.fault).map(|(step, _)| step),
    }
}

/// The picture of the right answer to `problem`, as an SVG document.
pub fn answer_svg(puzzle: &Puzzle, problem: Problem, language: Language) -> Option<String> {
    let search = Search::new().max_moves(problem.max_moves());
    let drawing = match puzzle {
        Puzzle::Board(board) => board_picture(board, &board.explain(&search).ok()?, None),
        Puzzle::Floor(floor) => {
            floor_picture(floor, &floor.survey(&search).ok()?, None).draw(language)
        }
    };
    Some(drawing.to_svg())
}
