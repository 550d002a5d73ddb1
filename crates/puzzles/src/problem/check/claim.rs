//! A program's output, read as words with any white space between them.

use super::Rejection;
use crate::domino::Tile;
use crate::marble::Route;
use crate::problem::{Problem, PuzzleKind};
use crate::text::Spelling;

/// What an output says, whether or not it is true.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// The number that comes first.
    pub count: i64,
    /// The tilts, where the problem asks for them.
    pub route: Route,
    /// The tiles, where the problem asks for them.
    pub path: Vec<Tile>,
    /// The start of whatever follows.
    pub extra: Option<String>,
}

impl Claim {
    pub fn read(problem: Problem, output: &[u8]) -> Result<Self, Rejection> {
        let (first, rest) = word(output).ok_or(Rejection::Empty)?;
        let count = Spelling::Exact.number(&String::from_utf8_lossy(first));
        let count = count.ok_or_else(|| Rejection::NotANumber { found: quote(output) })?;
        let mut claim = Self { count, ..Self::default() };
        let rest = match problem.kind() {
            PuzzleKind::Marble if problem.lists_steps() => claim.read_route(rest)?,
            PuzzleKind::Marble => rest,
            PuzzleKind::Domino => claim.read_path(rest)?,
        };
        claim.extra = word(rest).map(|_| quote(rest));
        Ok(claim)
    }

    /// Returns what follows the route.
    fn read_route<'a>(&mut self, text: &'a [u8]) -> Result<&'a [u8], Rejection> {
        let Some((letters, rest)) = word(text).filter(|_| self.count >= 0) else { return Ok(text) };
        self.route = route(letters)?;
        let goes_on = word(rest).is_some_and(|(next, _)| route(next).is_ok());
        if letters.len() == 1 && self.count > 1 && goes_on {
            return Err(Rejection::SpacedRoute);
        }
        Ok(rest)
    }

    /// Returns what follows the path.
    fn read_path<'a>(&mut self, mut rest: &'a [u8]) -> Result<&'a [u8], Rejection> {
        while let Some((digits, after)) = word(rest) {
            let is_complete = self.count > 0 && self.path.len() as i64 >= self.count;
            let gap = &rest[..rest.len() - after.len()];
            match Tile::read(&String::from_utf8_lossy(digits), Spelling::Exact) {
                _ if is_complete && gap.iter().any(is_line_end) => break,
                Some(tile) => self.path.push(tile),
                None if is_complete => break,
                None => return Err(Rejection::NotANumber { found: quote(digits) }),
            }
            rest = after;
        }
        Ok(rest)
    }

    /// Whether this is a count and as many tiles, with nothing after them.
    pub fn is_whole(&self) -> bool {
        self.extra.is_none() && self.count == self.path.len() as i64
    }
}

/// The first word, and all that follows it.
fn word(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.trim_ascii_start();
    let length = text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len());
    (length > 0).then(|| text.split_at(length))
}

fn route(letters: &[u8]) -> Result<Route, Rejection> {
    Route::read(&String::from_utf8_lossy(letters), Spelling::Exact).map_err(Rejection::IllegalTilt)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The last `count` lines that are not blank.
pub fn last_lines(text: &[u8], count: usize) -> &[u8] {
    let start = (0..count).fold(text.len(), |end, _| {
        text[..end].trim_ascii_end().iter().rposition(is_line_end).unwrap_or(0)
    });
    &text[start..]
}

/// The start of the first line that is not blank.
pub fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 30;
    let line =
        text.trim_ascii_start().split(is_line_end).next().unwrap_or_default().trim_ascii_end();
    let line = String::from_utf8_lossy(&line[..line.len().min(4 * SHOWN + 4)]);
    line.chars().take(SHOWN).chain(line.chars().nth(SHOWN).map(|_| '…')).collect()
}
