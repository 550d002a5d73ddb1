//! One puzzle's card, and its entry in the answer key.

use tiltile_i18n::{Language, say};

use super::{COLUMNS, PageArea};
use crate::domino::{Floor, Tile};
use crate::draw::svg::board::Grid;
use crate::draw::svg::floor::{FloorPicture, MAX_ROWS};
use crate::draw::svg::palette::{INK, MUTED, WALL, WHITE};
use crate::draw::svg::{Drawing, outlined, stroked};
use crate::marble::{Board, Notation, Route};
use crate::puzzle::Puzzle;
use crate::search::{GaveUp, Search};

/// The longest solutions that get one, two, three and four stars. A step at 10 would show which
/// boards are over the move limit.
const TILTS_FOR_STARS: [usize; 4] = [3, 6, 12, 20];
const TILES_FOR_STARS: [usize; 4] = [5, 10, 20, 40];
pub const DEFAULT_LENGTH: usize = TILTS_FOR_STARS[2];
/// The cells of a larger board would be under 3 mm wide.
const MAX_SIDE: usize = 50;

/// A floor with a larger N is turned on its side, for its numbers to be read.
const WIDEST_UPRIGHT: usize = 11;
const MAX_SCALE: f64 = 1.2;

const PADDING: f64 = 9.0;
const TITLE: f64 = 27.0;
const ANSWER_LINE: f64 = 28.0;
const THUMBNAIL: f64 = 72.0;
const ARROW: f64 = 13.0;

pub enum Card {
    /// The route ignores the limit.
    Board {
        board: Board,
        route: Option<Route>,
        limit: Option<usize>,
    },
    Floor {
        floor: Floor,
        path: Vec<Tile>,
    },
}

/// Why a puzzle gets no card.
#[derive(Debug, PartialEq, Eq)]
pub enum Unfit {
    /// A board's side or a floor's N is over this, and it could not be read on one page.
    TooLarge(usize),
    GaveUp(GaveUp),
}

impl Card {
    pub fn new(puzzle: Puzzle, limit: Option<usize>, search: &Search) -> Result<Self, Unfit> {
        Ok(match puzzle {
            Puzzle::Board(board) if board.rows().max(board.columns()) > MAX_SIDE => {
                return Err(Unfit::TooLarge(MAX_SIDE));
            }
            Puzzle::Floor(floor) if floor.size() > MAX_ROWS => {
                return Err(Unfit::TooLarge(MAX_ROWS));
            }
            Puzzle::Board(board) => Self::Board {
                route: board.solve(search).map_err(Unfit::GaveUp)?.route(),
                board,
                limit,
            },
            Puzzle::Floor(floor) => {
                Self::Floor { path: floor.survey(search).map_err(Unfit::GaveUp)?.path, floor }
            }
        })
    }

    pub(super) fn notation(&self) -> Option<Notation> {
        match self {
            Self::Board { board, .. } => Some(board.notation()),
            Self::Floor { .. } => None,
        }
    }

    pub(super) fn is_board(&self) -> bool {
        self.notation().is_some()
    }

    pub(super) fn limit(&self) -> Option<usize> {
        match self {
            Self::Board { limit, .. } => *limit,
            Self::Floor { .. } => None,
        }
    }

    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::Board { route, .. } => route.as_ref().map(|route| route.len()),
            Self::Floor { path, .. } => Some(path.len()),
        }
    }

    pub(super) fn can_be_won(&self) -> bool {
        self.length().is_some_and(|length| self.limit().is_none_or(|limit| length <= limit))
    }

    /// The puzzle unsolved, with the stars for `length` and a line to write on.
    pub(super) fn front(
        &self,
        number: usize,
        length: usize,
        area: PageArea,
        language: Language,
    ) -> Drawing {
        let (picture, columns, steps) = match self {
            Self::Board { board, .. } => {
                let columns = match board.rows().max(board.columns()) {
                    ..=10 => 2,
                    11..=18 => 3,
                    _ => COLUMNS,
                };
                (board_at_start(board), columns, TILTS_FOR_STARS)
            }
            Self::Floor { floor, .. } if floor.size() > WIDEST_UPRIGHT => {
                (floor_with(floor, &[]).sideways(), COLUMNS, TILES_FOR_STARS)
            }
            Self::Floor { floor, .. } => {
                let columns = if floor.size() <= 4 { 3 } else { COLUMNS };
                (floor_with(floor, &[]), columns, TILES_FOR_STARS)
            }
        };
        let width = area.width_of(columns);
        let inner = width - 2.0 * PADDING;
        let mut picture = fitted(&picture, inner, area.height - TITLE - ANSWER_LINE - PADDING);
        // Cards of small boards are all of one size, to be cut out.
        if columns == 2 {
            let mut square = Drawing::new(inner, inner);
            square.place(&picture, ((inner - picture.width) / 2.0, (inner - picture.height) / 2.0));
            picture = square;
        }
        let mut card = framed(number, width, TITLE + picture.height + ANSWER_LINE);
        card.place(&picture, ((width - picture.width) / 2.0, TITLE));
        let stars = 1 + steps.iter().filter(|&&most| length > most).count();
        for star in 0..=steps.len() {
            let centre = (width - PADDING - 4.0 - 11.0 * (steps.len() - star) as f64, TITLE / 2.0);
            let paint = if star < stars { outlined(INK, INK, 0.6) } else { stroked(WALL, 0.6) };
            card.star(centre, 8.0, &paint);
        }
        let line = card.height - PADDING;
        let end =
            card.words_from(&say!(language, picture::answer), (PADDING, line - 3.5), 7.0, MUTED);
        let blank = format!("M{:.1} {line:.1}H{:.1}", end + 4.0, width - PADDING);
        card.path(&blank, &stroked(MUTED, 0.5));
        card
    }

    pub(super) fn key(&self, number: usize, area: PageArea, language: Language) -> Drawing {
        let is_short = match self {
            Self::Board { route, .. } => route.as_ref().is_none_or(|route| route.len() <= 72),
            Self::Floor { floor, .. } => floor.size() <= 6,
        };
        let width = area.width_of(if is_short { 3 } else { COLUMNS });
        let inner = width - 2.0 * PADDING;
        let (verdict, body) = match self {
            Self::Board { board, route, limit } => {
                let verdict = match (self.length(), limit.filter(|_| !self.can_be_won())) {
                    (None, _) => say!(language, picture::no_solution),
                    (Some(count), Some(limit)) => say!(language, picture::over_limit, limit, count),
                    (Some(count), None) => say!(language, picture::tilts, count),
                };
                let arrows = route.as_ref().map(|it| arrows(it, inner - THUMBNAIL - PADDING));
                let board = fitted(&board_at_start(board), THUMBNAIL, THUMBNAIL);
                let board = Drawing { width: THUMBNAIL, height: THUMBNAIL, ..board };
                (verdict, board.beside(&arrows.unwrap_or_default(), PADDING))
            }
            Self::Floor { floor, path } => {
                let tiles = Vec::from_iter(path.iter().map(Tile::to_string)).join(", ");
                let picture = floor_with(floor, path);
                let picture = picture.scaled((inner / picture.width).min(0.45));
                let list = Drawing::paragraph(&tiles, inner, 6.5, INK);
                (say!(language, picture::tiles, count = path.len()), picture.above(&list, 4.0))
            }
        };
        let body = body.scaled(((area.height - TITLE - PADDING) / body.height).min(1.0));
        let mut card = framed(number, width, TITLE + body.height + PADDING);
        let left = PADDING + Drawing::label_width(&number.to_string(), 11.0) + 12.0;
        card.words_from(&verdict, (left, TITLE / 2.0), 7.5, INK);
        card.place(&body, (PADDING, TITLE));
        card
    }
}

fn board_at_start(board: &Board) -> Drawing {
    Grid::of(board).for_paper().start(board, &[])
}

/// Returns the floor's picture with no distances, which would show the tiles that are out of reach.
fn floor_with(floor: &Floor, shortest: &[Tile]) -> Drawing {
    let picture = FloorPicture { floor, distances: &[], shortest, rival: &[], flagged: None };
    picture.window(0..floor.size(), 0..2 * floor.size())
}

fn fitted(picture: &Drawing, width: f64, height: f64) -> Drawing {
    picture.scaled((width / picture.width).min(height / picture.height).min(MAX_SCALE))
}

fn framed(number: usize, width: f64, height: f64) -> Drawing {
    let mut card = Drawing::new(width, height);
    card.rectangle((0.0, 0.0), (width, height), 6.0, &outlined(WHITE, MUTED, 0.7));
    card.label_from(&number.to_string(), (PADDING, TITLE / 2.0), 11.0, INK);
    card
}

/// Draws a route's arrows in groups of five, so that the eye keeps its place.
fn arrows(route: &Route, width: f64) -> Drawing {
    const GROUP: f64 = 5.0 * ARROW + 8.0;
    let across = ((width / GROUP) as usize).max(1);
    let mut arrows = Drawing::new(width, (route.len().div_ceil(5 * across)) as f64 * (ARROW + 4.0));
    for (step, direction) in route.iter().enumerate() {
        let (row, group) = (step / 5 / across, step / 5 % across);
        let x = group as f64 * GROUP + ((step % 5) as f64 + 0.5) * ARROW;
        arrows.label(direction.arrow(), (x, (row as f64 + 0.5) * (ARROW + 4.0)), 7.5, INK);
    }
    arrows
}
