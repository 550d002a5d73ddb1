//! Why no route wins. The question is what would happen if play went on after a blue marble dropped.

use crate::marble::plain_search::{Next, PlainSearch, SearchEnd};
use crate::marble::{Board, Cell, Color, Direction, Roll, Route, Square, Tilt};
use crate::search::{GaveUp, Reason, Search};

/// The answer is known by now, so its reason is not worth more than a second or two.
const MAX_BYTES: u64 = 128 << 20;
/// A tilt being made takes as much memory as this many positions.
const POSITIONS_PER_TILT: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// At best the last red marble drops in the same tilt as a blue one, as on this route.
    RedDropsWithBlue(Route),
    /// Every red marble can drop, but only if a blue one drops in an earlier tilt, as on this route.
    BlueDropsFirst(Route),
    /// Some red marble stays even if blue ones may drop. No red marble ever leaves these cells.
    RedNeverDrops { reach: Vec<Cell> },
    /// One of the others holds, but there are too many positions to learn which.
    Undetermined,
}

impl Obstacle {
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::RedDropsWithBlue(route) | Self::BlueDropsFirst(route) => Some(route),
            Self::RedNeverDrops { .. } | Self::Undetermined => None,
        }
    }
}

/// Finds out why a board cannot be won.
pub fn find(board: &Board, search: &Search) -> Result<Obstacle, GaveUp> {
    match board.route_dropping_blue_too(search) {
        Ok(Some(route)) => Ok(Obstacle::RedDropsWithBlue(route)),
        Ok(None) => play_past_losses(board, search),
        Err(GaveUp { reason: Reason::Memory { .. }, .. }) => Ok(without_search(board)),
        Err(gave_up) => Err(gave_up),
    }
}

/// Looks for a route on which red drops although blue has. The solvers end play when a blue marble
/// drops, so this takes the plain search.
fn play_past_losses(board: &Board, search: &Search) -> Result<Obstacle, GaveUp> {
    let mut trails = Trails::new(board);
    let room = search.holding(board.memory() + trails.memory()).room().min(MAX_BYTES);
    let max_positions =
        (room / PlainSearch::memory_per_position(board)).saturating_sub(POSITIONS_PER_TILT);
    if max_positions == 0 {
        return Ok(without_search(board));
    }
    let choose = |tilt: &Tilt| {
        tilt.rolls.iter().filter(|roll| roll.color == Color::Red).for_each(|roll| trails.add(roll));
        let has_red = tilt.after.cells(Color::Red).next().is_some();
        Some(if has_red { Next::Follow } else { Next::Goal })
    };
    let found = PlainSearch::run(board, max_positions as usize, search, choose)?;
    let (route, ending) = (found.route_to_goal(), found.ending);
    // The cells below may need the memory that the positions took.
    drop(found);
    Ok(match route {
        Some(route) => Obstacle::BlueDropsFirst(route),
        None if ending == SearchEnd::Exhausted => Obstacle::RedNeverDrops { reach: trails.cells() },
        None => without_search(board),
    })
}

/// The cells that some rolls cover, in constant time a roll.
struct Trails<'a> {
    board: &'a Board,
    /// For each cell, the length in cells of the longest trail that runs right from it, and down.
    lengths: Vec<[u16; 2]>,
}

impl<'a> Trails<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, lengths: vec![[0; 2]; board.squares().len()] }
    }

    fn memory(&self) -> u64 {
        size_of_val(&self.lengths[..]) as u64
    }

    fn add(&mut self, roll: &Roll) {
        let (first, last) = (roll.from.min(roll.to), roll.from.max(roll.to));
        let [right, down] = &mut self.lengths[first.row * self.board.columns() + first.column];
        *right = (*right).max((last.column - first.column + 1) as u16);
        *down = (*down).max((last.row - first.row + 1) as u16);
    }

    fn cells(&self) -> Vec<Cell> {
        // For each row, the column before which a trail still runs; and the same for each column.
        let mut in_row = vec![0; self.board.rows()];
        let mut in_column = vec![0; self.board.columns()];
        let mut cells = Vec::new();
        for (cell @ Cell { row, column }, &[right, down]) in self.board.cells().zip(&self.lengths) {
            in_row[row] = in_row[row].max(column + usize::from(right));
            in_column[column] = in_column[column].max(row + usize::from(down));
            cells.extend((column < in_row[row] || row < in_column[column]).then_some(cell));
        }
        cells
    }
}

/// Knows the reason only if walls alone part some red marble from every hole. It takes less
/// memory than solving the board did.
fn without_search(board: &Board) -> Obstacle {
    let flood_fill = |seed: Square| {
        let mut reached: Vec<bool> = board.squares().iter().map(|&square| square == seed).collect();
        let mut waiting: Vec<Cell> =
            board.cells().filter(|&cell| board.square(cell) == seed).collect();
        while let Some(cell) = waiting.pop() {
            for next in Direction::ALL.into_iter().filter_map(|way| board.open_neighbour(cell, way))
            {
                if !std::mem::replace(&mut reached[next.row * board.columns() + next.column], true)
                {
                    waiting.push(next);
                }
            }
        }
        board.cells().zip(reached)
    };
    if flood_fill(Square::Hole).all(|(cell, reached)| reached || board.square(cell) != Square::Red)
    {
        return Obstacle::Undetermined;
    }
    let reach = flood_fill(Square::Red).filter_map(|(cell, reached)| reached.then_some(cell));
    Obstacle::RedNeverDrops { reach: reach.collect() }
}
