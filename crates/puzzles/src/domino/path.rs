use std::{fmt, io};

use super::{Side, Tile, links};

static TWO_DIGITS: [[u8; 2]; 100] = {
    let (mut table, mut number) = ([[0; 2]; 100], 0);
    while number < 100 {
        table[number as usize] = [b'0' + number / 10, b'0' + number % 10];
        number += 1;
    }
    table
};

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
    #[doc(hidden)]
    pub fn write_to(&self, out: &mut impl io::Write, separator: u8) -> io::Result<()> {
        const CHUNK: usize = 1 << 16;
        const SLOT: usize = 16;
        const NO_HUNDRED: u32 = u32::MAX - 100;
        let mut buffer = vec![0; CHUNK.min(SLOT * self.sides.len()) + 2 * SLOT];
        crate::memory::will_fill(&buffer);
        buffer[0] = b'1';
        let (mut used, mut number) = (1, 1u32);
        // The hundred that `number` lies in, as the separator and its digits, and where they end.
        let (mut hundred, mut text, mut end) = (NO_HUNDRED, [separator; SLOT], 2);
        for &side in &self.sides {
            number = number.wrapping_add_signed(self.offsets[side as usize]);
            let slot = &mut buffer[used..used + SLOT];
            if let Some(digits) = TWO_DIGITS.get(number.wrapping_sub(hundred) as usize) {
                slot.copy_from_slice(&text);
                slot[end - 2..end].copy_from_slice(digits);
            } else {
                end = number.ilog10() as usize + 2;
                let mut rest = number;
                for digit in text[1..end].iter_mut().rev() {
                    (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
                }
                slot.copy_from_slice(&text);
                hundred = if number < 100 { NO_HUNDRED } else { number - number % 100 };
            }
            used += end;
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
