//! Reads the tile numbers of somebody's path.

use super::Tile;
use crate::text::Spelling;

/// A word that is no tile number. Its text is short, but not yet printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotATile {
    /// Its place in the path, counted from 1.
    pub step: usize,
    pub found: String,
}

impl Tile {
    pub(crate) fn read(word: &str, spelling: Spelling) -> Option<Self> {
        spelling.number(word).map(Self)
    }
}

/// The tiles of a path that a person typed.
pub fn read_typed(text: &str) -> Result<Vec<Tile>, NotATile> {
    const SHOWN: usize = 30;
    let tile = |(word, step): (&str, usize)| {
        Tile::read(word, Spelling::Loose)
            .ok_or_else(|| NotATile { step, found: word.chars().take(SHOWN).collect() })
    };
    Spelling::Loose.words(text).zip(1..).map(tile).collect()
}
