//! Sheets to print: puzzles on numbered cards, and then their answers. Lengths are in points.

mod card;
#[cfg(test)]
mod tests;

pub use card::{Card, Unfit};
use tiltile_i18n::{Language, say};

use super::svg::palette::{INK, MUTED};
use super::svg::{Drawing, Point, stroked};
use crate::marble::Notation;

/// Office printers cannot reach the edge.
const MARGIN: f64 = 40.0;
const GAP: f64 = 10.0;
const FOOTER: f64 = 14.0;
/// A card takes some of these across the page.
const COLUMNS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    pub fn size(self) -> Point {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// Whole pages.
pub struct Sheets {
    pub puzzles: Vec<Drawing>,
    pub answers: Vec<Drawing>,
}

/// The area on a page between its heading and its number.
#[derive(Clone, Copy)]
struct PageArea {
    width: f64,
    height: f64,
}

impl PageArea {
    fn width_of(self, columns: usize) -> f64 {
        (self.width + GAP) * columns as f64 / COLUMNS as f64 - GAP
    }
}

/// Lays the cards out on pages. The cards are numbered from the shortest solution to the longest.
pub fn draw(mut cards: Vec<Card>, paper: Paper, language: Language) -> Sheets {
    // A board that cannot be won goes among the middling ones, where its stars do not give it away.
    let mut lengths =
        Vec::from_iter(cards.iter().filter(|it| it.is_board()).filter_map(Card::length));
    lengths.sort_unstable();
    let median = lengths.get(lengths.len() / 2).copied().unwrap_or(card::DEFAULT_LENGTH);
    let length = |card: &Card| card.length().unwrap_or(median);
    cards.sort_by_key(|card| (!card.is_board(), length(card)));

    let width = paper.size().0 - 2.0 * MARGIN;
    let mut heading = head(&say!(language, picture::puzzles), &rules(&cards, language), width);
    let end = heading.words_from(&say!(language, picture::name), (width - 190.0, 10.0), 8.0, INK);
    heading.path(&format!("M{:.1} 16H{width:.1}", end + 6.0), &stroked(MUTED, 0.6));
    let numbered = || cards.iter().zip(1..);
    let puzzles = pages(&heading, paper, |area| {
        Vec::from_iter(
            numbered().map(|(card, number)| card.front(number, length(card), area, language)),
        )
    });
    let heading =
        head(&say!(language, picture::answers), &[say!(language, picture::key_note)], width);
    let answers = pages(&heading, paper, |area| {
        Vec::from_iter(numbered().map(|(card, number)| card.key(number, area, language)))
    });
    Sheets { puzzles, answers }
}

/// A paragraph for each kind of puzzle. They head every page, since each may be handed out alone.
fn rules(cards: &[Card], language: Language) -> Vec<String> {
    let uses = |notation| cards.iter().any(|card| card.notation() == Some(notation));
    let goal = match (uses(Notation::Judge), uses(Notation::Tilt)) {
        (true, true) => Some(say!(language, picture::either_goal)),
        (true, false) => Some("R".into()),
        (false, true) => Some("G".into()),
        (false, false) => None,
    };
    let mut rules = Vec::from_iter(goal.map(|goal| {
        let limit = cards.iter().find_map(Card::limit);
        let is_doubtful = cards.iter().any(|card| !card.can_be_won());
        let mut sentences = vec![say!(language, picture::board_rule, goal)];
        sentences.extend(limit.map(|limit| say!(language, picture::move_limit, limit)));
        sentences.extend(is_doubtful.then(|| say!(language, picture::may_be_unsolvable)));
        sentences.join(" ")
    }));
    rules.extend(
        cards.iter().any(|card| !card.is_board()).then(|| say!(language, picture::floor_rule)),
    );
    if let Some(last) = rules.last_mut() {
        *last += &format!(" {}", say!(language, picture::stars));
    }
    rules
}

fn head(title: &str, paragraphs: &[String], width: f64) -> Drawing {
    let mut heading = Drawing::new(width, 22.0);
    heading.words_from(title, (0.0, 8.0), 14.0, INK);
    let paragraphs = paragraphs.iter().map(|text| Drawing::paragraph(text, width, 7.0, INK));
    paragraphs.fold(heading, |heading, paragraph| heading.above(&paragraph, 2.0))
}

/// Sets the cards out in rows, in their order.
fn pages(
    heading: &Drawing,
    paper: Paper,
    cards: impl FnOnce(PageArea) -> Vec<Drawing>,
) -> Vec<Drawing> {
    let ((width, height), top) = (paper.size(), MARGIN + heading.height + GAP);
    let area = PageArea { width: width - 2.0 * MARGIN, height: height - top - MARGIN - FOOTER };
    let mut rows: Vec<Drawing> = Vec::new();
    for card in cards(area) {
        match rows.last_mut() {
            Some(row) if row.width + GAP + card.width < area.width + 1.0 => {
                row.place(&card, (row.width + GAP, 0.0));
            }
            _ => rows.push(card),
        }
    }
    let mut bodies: Vec<Drawing> = Vec::new();
    for row in rows {
        match bodies.last_mut() {
            Some(body) if body.height + GAP + row.height <= area.height => {
                body.place(&row, (0.0, body.height + GAP));
            }
            _ => bodies.push(row),
        }
    }
    let page = |(body, number): (&Drawing, usize)| {
        let mut page = Drawing::new(width, height);
        page.place(heading, (MARGIN, MARGIN));
        page.place(body, (MARGIN, top));
        let footer = format!("{number} / {}", bodies.len());
        page.label(&footer, (width / 2.0, height - MARGIN), 6.0, MUTED);
        page
    };
    bodies.iter().zip(1..).map(page).collect()
}
