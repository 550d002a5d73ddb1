//! Boards of 11 tilts on which a limit test that comes after the win lets the 11th through.
//!
//! Only the first position of a level gets that tilt, so the winning route must be the one that a
//! search tries first at every step:
//!
//! ```text
//! BO.#####      Red climbs by left, up, left, up and so on. A tilt to the right drops blue, so
//! ##..####      it never enters the queue. That serves the three orders that begin with left and
//! ###..###      have up before down, and the eight ways to turn and flip the board serve all 24.
//! ####..##
//! #####..#
//! ######.R
//! ```

use crate::marble::mistakes::{Key, LimitTest, Model, WinTest};
use crate::marble::{Board, Square};
use crate::problem::sketch;
use crate::puzzle::Puzzle;
use crate::random::Random;

const STAIRCASE: &str = "BO.##### ##..#### ###..### ####..## #####..# ######.R";
const TILTS: usize = 11;
/// The changes that a random board tries.
const CHANGES: usize = 16;

/// The late limit test that is hardest to expose.
const LATE: Model = Model {
    key: Key::Nothing,
    skips_still: true,
    win_test: WinTest::WhenTaken,
    limit_test: LimitTest::Late,
    ..Model::right(Some(TILTS - 1))
};

/// The staircase in each orientation, with the two directions in which red climbs it.
pub fn all() -> impl Iterator<Item = (&'static str, Puzzle)> {
    let boards = sketch::orientations(STAIRCASE).map(|board| sketch::puzzle(&board));
    ["lu", "ru", "ld", "rd", "ul", "dl", "ur", "dr"].into_iter().zip(boards)
}

/// A staircase in any orientation, changed at random for as long as it keeps its effect.
pub fn random(random: &mut Random) -> Puzzle {
    let mut rows: Vec<_> = STAIRCASE.split(' ').collect();
    for _ in 0..random.below(3) {
        rows.insert(if random.chance(50) { 0 } else { rows.len() }, "########");
    }
    let (height, width) = (rows.len(), rows[0].len());
    let mut cells = rows.concat().into_bytes();
    for _ in 0..CHANGES {
        let changed = changed(&cells, width, random);
        if changed != cells && exposes(&changed, height, width) {
            cells = changed;
        }
    }
    let rows: Vec<_> = cells.chunks(width).map(String::from_utf8_lossy).collect();
    sketch::puzzle(random.pick(&sketch::orientations(&rows.join(" "))).as_str())
}

/// Exchanges two cells, or opens a short corridor.
fn changed(cells: &[u8], width: usize, random: &mut Random) -> Vec<u8> {
    let (mut cells, at) = (cells.to_vec(), random.below(cells.len()));
    if random.chance(25) {
        let other = random.below(cells.len());
        cells.swap(at, other);
    } else {
        let corridor = cells[at..].iter_mut().step_by(*random.pick(&[1, width]));
        for wall in corridor.take(random.between(1, 4)).filter(|cell| **cell == b'#') {
            *wall = b'.';
        }
    }
    cells
}

fn exposes(cells: &[u8], height: usize, width: usize) -> bool {
    let square = |cell: &u8| match cell {
        b'#' => Square::Wall,
        b'O' => Square::Hole,
        b'R' => Square::Red,
        b'B' => Square::Blue,
        _ => Square::Floor,
    };
    let board = Board::new(height, width, cells.iter().map(square).collect());
    board.ok().and_then(|board| LATE.solve(&board)).is_some_and(|route| route.len() == TILTS)
}
