//! Which steps are open, for every tile at once.
//!
//! Long and short rows alternate, so tile t has the same six neighbours in every row:
//!
//! ```text
//!     [ t-N ][t-N+1]
//! [ t-1 ][  t  ][ t+1 ]
//!     [t+N-1][ t+N ]
//! ```
//!
//! Each link is thus the list of dominoes compared with a shifted copy of itself, which compiles to
//! vector instructions. The few links that would wrap round the end of a row are cut afterwards.

use super::{Domino, Floor, Side};
use crate::cpu::Cpu;

/// How a step through each side changes the tile number, in the order of [`Side::ALL`].
pub fn offsets(size: usize) -> [i32; 6] {
    let size = size as i32;
    [-size, 1 - size, -1, 1, size - 1, size]
}

const fn bit(side: Side) -> u8 {
    1 << side as u8
}

/// Sets bit `side` of `links[tile]` for each step that [`Floor::step`] allows.
pub fn find(floor: &Floor, links: &mut [u8], cpu: Cpu) {
    let (size, dominoes) = (floor.size(), floor.dominoes());
    let (count, offsets) = (dominoes.len(), offsets(size));

    // Tiles of the first and last row lack some of the shifted neighbours.
    let inner = if count > 2 * size { size..count - size } else { 0..0 };
    for index in (0..inner.start).chain(inner.end..count) {
        const BLANK: Domino = Domino(0);
        let neighbour = |offset: i32| {
            dominoes.get(index.wrapping_add_signed(offset as isize)).copied().unwrap_or(BLANK)
        };
        links[index] = matches(dominoes[index], offsets.map(neighbour));
    }
    if !inner.is_empty() {
        let (own, links) = (&dominoes[inner.clone()], &mut links[inner.clone()]);
        let shifted = offsets.map(|offset| &dominoes[size.wrapping_add_signed(offset as isize)..]);
        cpu.run(
            #[inline(always)]
            || compare(own, shifted, links),
        );
    }

    for long_row in (0..count).step_by(2 * size - 1) {
        links[long_row] &= !(bit(Side::UpLeft) | bit(Side::Left) | bit(Side::DownLeft));
        links[long_row + size - 1] &=
            !(bit(Side::UpRight) | bit(Side::Right) | bit(Side::DownRight));
        if long_row + size < count {
            links[long_row + size] &= !bit(Side::Left);
            links[long_row + 2 * size - 2] &= !bit(Side::Right);
        }
    }
}

#[inline(always)]
fn compare(own: &[Domino], [a, b, c, d, e, f]: [&[Domino]; 6], links: &mut [u8]) {
    // Equal lengths spare the loop its bounds checks.
    let count = links.len();
    let (a, b, c, d, e, f) =
        (&a[..count], &b[..count], &c[..count], &d[..count], &e[..count], &f[..count]);
    let own = &own[..count];
    for at in 0..count {
        links[at] = matches(own[at], [a[at], b[at], c[at], d[at], e[at], f[at]]);
    }
}

/// Compares a tile with its neighbours. A left half always meets a neighbour's right half, and a
/// right half a left one.
#[inline(always)]
fn matches(own: Domino, neighbours: [Domino; 6]) -> u8 {
    let mut links = 0;
    for (side, other) in neighbours.into_iter().enumerate() {
        let equal =
            if side % 2 == 0 { own.left() == other.right() } else { own.right() == other.left() };
        links |= u8::from(equal) << side;
    }
    links
}
