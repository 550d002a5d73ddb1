use std::fmt::{self, Write};

use super::Direction;

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub column: usize,
}

/// Whether a marble must drop or must not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// Must drop. These are green in ThinkFun's Tilt.
    Red,
    /// Must stay on the board.
    Blue,
}

/// A marble at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marble {
    /// Where it lies.
    pub cell: Cell,
    /// Its colour.
    pub color: Color,
}

/// What a cell holds before the first tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Square {
    /// `#`
    Wall,
    /// `.`
    Floor,
    /// `O`
    Hole,
    /// `R`: floor with a red marble on it.
    Red,
    /// `B`: floor with a blue marble on it.
    Blue,
}

/// The letters that a board was written in, which its text and pictures keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// `#` and `R`, under a line `N M`.
    Judge,
    /// `*` and a green `G`, with spaces between cells, under a line `N`.
    Tilt,
}

impl Square {
    pub(crate) fn letter(self, notation: Notation) -> char {
        match (self, notation) {
            (Self::Wall, Notation::Judge) => '#',
            (Self::Wall, Notation::Tilt) => '*',
            (Self::Red, Notation::Judge) => 'R',
            (Self::Red, Notation::Tilt) => 'G',
            (Self::Floor, _) => '.',
            (Self::Hole, _) => 'O',
            (Self::Blue, _) => 'B',
        }
    }

    fn color(self) -> Option<Color> {
        match self {
            Self::Red => Some(Color::Red),
            Self::Blue => Some(Color::Blue),
            Self::Wall | Self::Floor | Self::Hole => None,
        }
    }
}

/// Where the marbles lie. Marbles of one colour are interchangeable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    marbles: Vec<Marble>,
}

impl Position {
    #[doc(hidden)]
    pub fn new(mut marbles: Vec<Marble>) -> Self {
        marbles.sort_unstable();
        Self { marbles }
    }

    /// The marbles still on the board, in reading order.
    pub fn marbles(&self) -> &[Marble] {
        &self.marbles
    }

    #[doc(hidden)]
    pub fn memory(&self) -> u64 {
        size_of_val(self.marbles()) as u64
    }

    /// The cells of the marbles of one colour, in reading order.
    pub fn cells(&self, color: Color) -> impl Iterator<Item = Cell> + '_ {
        self.marbles.iter().filter(move |marble| marble.color == color).map(|marble| marble.cell)
    }
}

impl FromIterator<Marble> for Position {
    fn from_iter<I: IntoIterator<Item = Marble>>(marbles: I) -> Self {
        Self::new(marbles.into_iter().collect())
    }
}

/// Walls, holes and the marbles' starting position. Beyond the edge is wall.
///
/// A board has at least one red marble and one hole, and any number of blue marbles. Its text, from
/// [`Display`](fmt::Display), reads back as the same board.
///
/// ```
/// use tiltile::marble::Board;
/// use tiltile::marble::Square::{Blue, Floor, Hole, Red};
///
/// let board = Board::new(2, 2, vec![Red, Hole, Blue, Floor])?;
/// assert_eq!(board.to_string(), "2 2\nRO\nB.\n");
/// assert_eq!(board, "r o\nb .".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    columns: usize,
    squares: Vec<Square>,
    start: Position,
    notation: Notation,
}

/// Why some squares make no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is longer than [`Board::MAX_SIDE`].
    TooLarge,
    /// The number of squares is not rows times columns.
    WrongSquareCount,
    /// There is no red marble.
    NoRed,
    /// There is no hole.
    NoHole,
    /// A marble lies on this cell, which is not floor or holds another.
    MisplacedMarble(Cell),
}

impl Board {
    /// The most rows or columns that a board may have.
    pub const MAX_SIDE: usize = 1000;

    /// Makes a board from its squares, row by row.
    pub fn new(rows: usize, columns: usize, squares: Vec<Square>) -> Result<Self, BoardError> {
        if rows > Self::MAX_SIDE || columns > Self::MAX_SIDE {
            return Err(BoardError::TooLarge);
        } else if squares.len() != rows * columns {
            return Err(BoardError::WrongSquareCount);
        } else if !squares.contains(&Square::Red) {
            return Err(BoardError::NoRed);
        } else if !squares.contains(&Square::Hole) {
            return Err(BoardError::NoHole);
        }
        let marbles = squares.iter().enumerate().filter_map(|(index, square)| {
            let color = square.color()?;
            Some(Marble { cell: Cell { row: index / columns, column: index % columns }, color })
        });
        let start = Position::new(marbles.collect());
        Ok(Self { rows, columns, squares, start, notation: Notation::Judge })
    }

    /// The number of rows, with any border.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns, with any border.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// What `cell` holds at the start. Outside the board that is [`Square::Wall`].
    pub fn square(&self, cell: Cell) -> Square {
        if cell.row < self.rows && cell.column < self.columns {
            self.squares[cell.row * self.columns + cell.column]
        } else {
            Square::Wall
        }
    }

    /// Where the marbles lie before the first tilt.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The same walls and holes with the marbles at `position`, to solve or draw a game in progress.
    ///
    /// ```
    /// use tiltile::Search;
    /// use tiltile::marble::{Board, Direction};
    ///
    /// let board: Board = "R..\n.#.\nB#O".parse()?;
    /// let game = board.starting_at(&board.tilt(board.start(), Direction::Right).after)?;
    /// assert_eq!(game.to_string(), "3 3\n..R\n.#.\nB#O\n");
    /// assert_eq!(game.hint(&Search::new())?, Some(Direction::Down));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn starting_at(&self, position: &Position) -> Result<Self, BoardError> {
        let mut previous = None;
        for &Marble { cell, .. } in position.marbles() {
            let is_shared = previous.replace(cell) == Some(cell);
            if is_shared || matches!(self.square(cell), Square::Wall | Square::Hole) {
                return Err(BoardError::MisplacedMarble(cell));
            }
        }
        position.cells(Color::Red).next().ok_or(BoardError::NoRed)?;
        Ok(self.starting_from(position))
    }

    #[doc(hidden)]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The bytes that it holds.
    #[doc(hidden)]
    pub fn memory(&self) -> u64 {
        size_of_val(self.squares()) as u64 + self.start.memory()
    }

    /// The bytes that a board of these squares would hold.
    pub(crate) fn memory_for(squares: &[Square]) -> u64 {
        let marbles = squares.iter().filter(|square| square.color().is_some()).count();
        (size_of_val(squares) + marbles * size_of::<Marble>()) as u64
    }

    /// Every cell, in reading order.
    #[doc(hidden)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    #[doc(hidden)]
    pub fn count(&self, square: Square) -> usize {
        self.squares.iter().filter(|&&other| other == square).count()
    }

    /// Whether the pieces are those of the judged problems: one red, one blue and one hole.
    pub(crate) fn has_judged_pieces(&self) -> bool {
        [Square::Red, Square::Blue, Square::Hole].into_iter().all(|piece| self.count(piece) == 1)
    }

    /// The next cell in `direction`, unless that is a wall.
    pub(crate) fn open_neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (down, right) = direction.offset();
        let next = Cell {
            row: cell.row.checked_add_signed(down)?,
            column: cell.column.checked_add_signed(right)?,
        };
        (self.square(next) != Square::Wall).then_some(next)
    }

    /// [`Board::starting_at`] a position that is known to be sound.
    #[doc(hidden)]
    pub fn starting_from(&self, position: &Position) -> Self {
        let emptied =
            |square: &Square| if square.color().is_some() { Square::Floor } else { *square };
        let mut squares: Vec<Square> = self.squares.iter().map(emptied).collect();
        for Marble { cell, color } in position.marbles() {
            squares[cell.row * self.columns + cell.column] =
                if *color == Color::Red { Square::Red } else { Square::Blue };
        }
        Self { squares, start: position.clone(), ..*self }
    }

    #[doc(hidden)]
    pub fn notation(&self) -> Notation {
        self.notation
    }

    #[doc(hidden)]
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spaced = self.notation == Notation::Tilt;
        if spaced && self.rows == self.columns {
            writeln!(out, "{}", self.rows)?;
        } else {
            writeln!(out, "{} {}", self.rows, self.columns)?;
        }
        for row in self.squares.chunks(self.columns) {
            for (column, square) in row.iter().enumerate() {
                if spaced && column > 0 {
                    out.write_char(' ')?;
                }
                out.write_char(square.letter(self.notation))?;
            }
            out.write_char('\n')?;
        }
        Ok(())
    }
}
