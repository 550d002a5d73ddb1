use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use super::{Board, Direction, Position, Status, Tilt};
use crate::text::Spelling;

/// A sequence of tilts, written as letters with no spaces.
///
/// ```
/// use tiltile::marble::{Direction, Route};
///
/// let route: Route = "l, d r".parse()?;
/// assert_eq!(route[1], Direction::Down);
/// assert_eq!(route.to_string(), "LDR");
/// # Ok::<(), tiltile::marble::RouteError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route(Vec<Direction>);

/// Why a route cannot be read or played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteError {
    /// A character that is not `L`, `R`, `U` or `D`.
    NotADirection {
        /// The tilt that it stands for, counted from 1.
        step: usize,
        /// The character.
        found: char,
    },
    /// The route goes on after the game was won or lost.
    AfterTheEnd {
        /// The first tilt too many, counted from 1.
        step: usize,
    },
}

impl Board {
    /// Plays `route` from the start by the plain rule, and returns what each tilt did.
    ///
    /// ```
    /// use tiltile::marble::{Board, Direction::*, RouteError, Status};
    ///
    /// let board: Board = "R..\n.#.\nB#O".parse()?;
    /// assert_eq!(board.replay(&[Right, Down])?[1].status(), Status::Won);
    /// assert_eq!(board.replay(&[Right, Down, Up]), Err(RouteError::AfterTheEnd { step: 3 }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, route: &[Direction]) -> Result<Vec<Tilt>, RouteError> {
        let tilts: Vec<Tilt> = self.play(route).map(|(tilt, _)| tilt).collect();
        if tilts.len() < route.len() {
            return Err(RouteError::AfterTheEnd { step: tilts.len() + 1 });
        }
        Ok(tilts)
    }

    /// Each tilt of `route` and how the game then stands, up to the tilt that ends the game.
    pub(crate) fn play<'a>(&'a self, route: &'a [Direction]) -> Replay<'a> {
        let position = Cow::Borrowed(self.start());
        Replay { board: self, route, position, status: Status::Open, stops_at_the_end: true }
    }
}

/// A route being played by the plain rule, one tilt at a time, since a tilt may be large.
pub struct Replay<'a> {
    board: &'a Board,
    route: &'a [Direction],
    position: Cow<'a, Position>,
    status: Status,
    stops_at_the_end: bool,
}

impl Replay<'_> {
    /// Plays the whole route, even after the game is won or lost.
    pub fn past_the_end(self) -> Self {
        Self { stops_at_the_end: false, ..self }
    }

    pub fn is_over(&self) -> bool {
        self.route.is_empty() || (self.stops_at_the_end && self.status != Status::Open)
    }
}

impl Iterator for Replay<'_> {
    type Item = (Tilt, Status);

    fn next(&mut self) -> Option<(Tilt, Status)> {
        let (&direction, rest) = self.route.split_first().filter(|_| !self.is_over())?;
        let tilt = self.board.tilt(&self.position, direction);
        (self.route, self.status) = (rest, self.status.after(&tilt));
        if !self.is_over() {
            self.position = Cow::Owned(tilt.after.clone());
        }
        Some((tilt, self.status))
    }
}

impl Route {
    pub(crate) fn read(text: &str, spelling: Spelling) -> Result<Self, RouteError> {
        let direction = |(found, step): (char, usize)| {
            let is_spelt_right = spelling == Spelling::Loose || found.is_ascii_uppercase();
            let direction = Direction::from_letter(found).filter(|_| is_spelt_right);
            direction.ok_or(RouteError::NotADirection { step, found })
        };
        text.chars().filter(|&letter| !spelling.skips(letter)).zip(1..).map(direction).collect()
    }
}

impl Deref for Route {
    type Target = [Direction];

    fn deref(&self) -> &[Direction] {
        &self.0
    }
}

impl From<Vec<Direction>> for Route {
    fn from(directions: Vec<Direction>) -> Self {
        Self(directions)
    }
}

impl FromIterator<Direction> for Route {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().collect())
    }
}

impl FromStr for Route {
    type Err = RouteError;

    /// Reads letters of either case. Spaces and commas between them are skipped.
    fn from_str(text: &str) -> Result<Self, RouteError> {
        Self::read(text, Spelling::Loose)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.iter().map(|direction| direction.letter()).collect::<String>())
    }
}
