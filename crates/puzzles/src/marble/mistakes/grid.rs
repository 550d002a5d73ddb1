//! A board laid out for the many searches that fitting a model takes.

use crate::marble::{Board, Cell, Color, Direction, Square};

/// A cell's number in a [`Grid`].
pub type Spot = usize;

/// Where a program believes the marbles to be. A faulty one may lose blue, or put it anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marbles {
    pub red: Spot,
    pub blue: Option<Spot>,
}

/// A board's squares in a frame of wall, so that a step is one addition.
pub struct Grid {
    squares: Vec<Square>,
    /// Each spot's row and column, which spares a division in every tilt.
    places: Vec<(u16, u16)>,
    /// For each spot and direction, where a lone marble stops. It is 0 if the marble meets a hole.
    stops: Vec<[u32; 4]>,
    width: usize,
    pub(super) start: Marbles,
}

impl Grid {
    /// Converts a board. Only the first marble of each colour plays.
    pub fn new(board: &Board) -> Self {
        let width = board.columns() + 2;
        let spot = |cell| spot_in(width, cell);
        let mut squares = vec![Square::Wall; width * (board.rows() + 2)];
        board.cells().for_each(|cell| squares[spot(cell)] = board.square(cell));
        let first = |color| board.start().cells(color).next().map(spot);
        let red = first(Color::Red).expect("every board has a red marble");
        let places =
            (0..squares.len()).map(|at| ((at / width) as u16, (at % width) as u16)).collect();
        let stops = vec![[0; 4]; squares.len()];
        let start = Marbles { red, blue: first(Color::Blue) };
        let mut grid = Self { squares, places, stops, width, start };
        Direction::ALL.into_iter().for_each(|direction| grid.find_stops(direction));
        grid
    }

    fn find_stops(&mut self, direction: Direction) {
        let (stride, count) = (self.stride(direction), self.spots());
        // Start at the far end, so that the next spot's stop is known.
        for at in (0..count).map(|at| if stride < 0 { at } else { count - 1 - at }) {
            if !matches!(self.squares[at], Square::Wall | Square::Hole) {
                let next = at.wrapping_add_signed(stride);
                self.stops[at][direction as usize] = match self.squares[next] {
                    Square::Wall => at as u32,
                    _ => self.stops[next][direction as usize],
                };
            }
        }
    }

    /// Returns where a lone marble stops at a wall, or `None` if it meets a hole first.
    pub(super) fn stop(&self, spot: Spot, direction: Direction) -> Option<Spot> {
        Some(self.stops[spot][direction as usize] as Spot).filter(|&stop| stop != 0)
    }

    pub(super) fn spots(&self) -> usize {
        self.squares.len()
    }

    pub(super) fn square(&self, spot: Spot) -> Square {
        self.squares[spot]
    }

    pub(super) fn is_hole(&self, spot: Spot) -> bool {
        matches!(self.squares[spot], Square::Hole)
    }

    /// What one step in `direction` adds to a spot.
    pub(super) fn stride(&self, direction: Direction) -> isize {
        let (down, right) = direction.offset();
        down * self.width as isize + right
    }

    /// Whether red is at least as far in `direction` as blue.
    pub(super) fn is_red_ahead(
        &self,
        Marbles { red, blue }: Marbles,
        direction: Direction,
    ) -> bool {
        let Some(blue) = blue else { return true };
        let ((red_row, red_column), (row, column)) = (self.places[red], self.places[blue]);
        match direction {
            Direction::Left => red_column <= column,
            Direction::Right => red_column >= column,
            Direction::Up => red_row <= row,
            Direction::Down => red_row >= row,
        }
    }

    pub(super) fn spot(&self, cell: Cell) -> Spot {
        spot_in(self.width, cell)
    }

    pub(super) fn cell(&self, spot: Spot) -> Cell {
        Cell { row: spot / self.width - 1, column: spot % self.width - 1 }
    }

    /// A number that no other position has, below the square of [`Self::spots`].
    pub(super) fn number(&self, Marbles { red, blue }: Marbles) -> usize {
        // No marble can lie on spot 0, which is in the frame.
        red * self.spots() + blue.unwrap_or(0)
    }
}

fn spot_in(width: usize, cell: Cell) -> Spot {
    (cell.row + 1) * width + cell.column + 1
}
