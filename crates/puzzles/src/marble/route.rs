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
    /// A character that stands for no direction.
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
    #[doc(hidden)]
    pub fn play<'a>(&'a self, route: &'a [Direction]) -> Replay<'a> {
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
    #[doc(hidden)]
    pub fn read(text: &str, spelling: Spelling) -> Result<Self, RouteError> {
        // Mixed with these, W and S are more likely a keyboard's than a compass's.
        let has_letters = text.chars().any(|letter| Direction::from_letter(letter).is_some());
        let direction = |(found, step): (char, usize)| {
            let direction = match spelling {
                Spelling::Exact => Direction::from_letter(found).filter(|_| found.is_uppercase()),
                Spelling::Loose if has_letters && found.is_ascii() => Direction::from_letter(found),
                Spelling::Loose => by_other_sign(found),
            };
            direction.ok_or(RouteError::NotADirection { step, found })
        };
        let text =
            if spelling == Spelling::Loose { as_signs(text).into() } else { Cow::from(text) };
        text.chars().filter(|&letter| !spelling.skips(letter)).zip(1..).map(direction).collect()
    }
}

fn by_other_sign(sign: char) -> Option<Direction> {
    let signs = ["←⬅◀Ww좌서", "→➡▶Ee우동", "↑⬆▲Nn상북", "↓⬇▼Ss하남"];
    signs.iter().position(|signs| signs.contains(sign)).map(|at| Direction::ALL[at])
}

/// Words become one sign each. Among letters, as in `L → D`, an arrow only parts the tilts.
fn as_signs(text: &str) -> String {
    let words = [
        ("왼쪽", "좌"),
        ("오른쪽", "우"),
        ("위", "상"),
        ("아래", "하"),
        ("\u{fe0f}", ""),
        ("->", " "),
    ];
    let text = words.iter().fold(text.to_owned(), |text, (word, sign)| text.replace(word, sign));
    let is_letter =
        |step: &str| matches!(Vec::from_iter(step.trim().chars())[..], [it] if it.is_alphabetic());
    if text.split('→').all(is_letter) { text.replace('→', " ") } else { text }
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

    /// Reads `L R U D` in either case, arrows, `상하좌우`, or `N S E W` with north at the top. Spaces
    /// and commas between them are skipped.
    fn from_str(text: &str) -> Result<Self, RouteError> {
        Self::read(text, Spelling::Loose)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.iter().map(|direction| direction.letter()).collect::<String>())
    }
}

#[test]
fn people_may_spell_a_route_in_other_signs_and_programs_may_not() {
    let signs = [
        "←↑→↓",
        "⬅️⬆️➡️⬇️",
        "좌상우하",
        "w n e s",
        "왼쪽, 위, 오른쪽, 아래",
        "L → U → R → D",
        "l->u->r->d",
    ];
    for text in signs {
        assert_eq!(text.parse::<Route>().unwrap().to_string(), "LURD");
        assert!(Route::read(text, Spelling::Exact).is_err());
    }
    assert!("WD".parse::<Route>().is_err());
}
