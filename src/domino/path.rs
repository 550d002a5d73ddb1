use std::{fmt, io};

use super::{Side, Tile, links};

/// A walk from tile 1, held in one byte a step.
///
/// It is written as its tile numbers with spaces between them.
///
/// ```
/// use tiltile::Search;
/// use tiltile::domino::{Floor, Tile};
///
/// let floor: Floor = "2\n1 2\n2 5\n6 2".parse()?;
/// let path = floor.solve(&Search::new())?.route().expect("there is no move limit");
/// assert_eq!(path.tile_count(), 3);
/// assert!(path.tiles().eq([1, 2, 3].map(Tile)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    offsets: [i32; 6],
    sides: Vec<Side>,
}

impl Path {
    pub(super) fn new(floor_size: usize, sides: Vec<Side>) -> Self {
        Self { offsets: links::offsets(floor_size), sides }
    }

    /// The number of tiles, with both ends: the length that the judged problem asks for.
    pub fn tile_count(&self) -> usize {
        self.sides.len() + 1
    }

    /// The tiles in order, from tile 1 to the goal.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        let later = self.sides.iter().scan(Tile::FIRST, |tile, &side| {
            *tile = Tile(tile.0.wrapping_add_signed(self.offsets[side as usize]));
            Some(*tile)
        });
        std::iter::once(Tile::FIRST).chain(later)
    }

    /// The tile on which the path ends. Takes time linear in its length.
    pub fn goal(&self) -> Tile {
        self.tiles().last().unwrap_or(Tile::FIRST)
    }

    /// Streams the tile numbers, which for a large winding floor are hundreds of megabytes.
    ///
    /// Steps along a row seldom change more than the last two digits, so the others are kept.
    pub(crate) fn write_to(&self, out: &mut impl io::Write, separator: u8) -> io::Result<()> {
        const CHUNK: usize = 1 << 16;
        const SLOT: usize = 16;
        let mut buffer = vec![0; CHUNK.min(SLOT * self.sides.len()) + 2 * SLOT];
        buffer[0] = b'1';
        let mut used = 1;
        let (mut hundreds, mut prefix, mut prefix_length) = (0, [separator; SLOT], 1);
        for Tile(number) in self.tiles().skip(1) {
            if number / 100 != hundreds {
                hundreds = number / 100;
                let digits = hundreds.checked_ilog10().map_or(0, |log| log as usize + 1);
                let mut rest = hundreds;
                for digit in prefix[1..=digits].iter_mut().rev() {
                    *digit = b'0' + (rest % 10) as u8;
                    rest /= 10;
                }
                prefix_length = 1 + digits;
            }
            let slot = &mut buffer[used..used + SLOT];
            slot.copy_from_slice(&prefix);
            let (tens, ones) = ((number % 100 / 10) as u8, (number % 10) as u8);
            let ones_at = prefix_length + usize::from(number >= 10);
            slot[prefix_length] = b'0' + tens;
            slot[ones_at] = b'0' + ones;
            used += ones_at + 1;
            if used >= CHUNK {
                out.write_all(&buffer[..used])?;
                used = 0;
            }
        }
        out.write_all(&buffer[..used])
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", Tile::FIRST)?;
        self.tiles().skip(1).try_for_each(|tile| write!(out, " {tile}"))
    }
}
