use std::io;

/// Text that is no puzzle, or could be read as more than one.
///
/// ```
/// use tiltile::Cause;
/// use tiltile::marble::Board;
///
/// let error = "2 3\nR.O\n.XB".parse::<Board>().unwrap_err();
/// assert_eq!(error.cause(), &Cause::UnknownCharacter { found: 'X' });
/// let place = error.place().expect("the error is on a line");
/// assert_eq!((place.line, place.column), (3, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: Cause,
    place: Option<Place>,
    puzzle: u64,
}

impl InputError {
    pub(crate) fn new(cause: Cause, place: Option<Place>) -> Self {
        Self(Box::new(Details { cause, place, puzzle: 1 }))
    }

    pub(crate) fn in_puzzle(mut self, puzzle: u64) -> Self {
        self.0.puzzle = puzzle;
        self
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// Where it is wrong, unless the fault is the whole input's.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Which puzzle of the stream it is, counted from 1.
    pub fn puzzle(&self) -> u64 {
        self.0.puzzle
    }
}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self::new(Cause::Unreadable { kind: error.kind(), message: error.to_string() }, None)
    }
}

/// A stretch of one line of the input. Columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, counted from 1.
    pub line: u64,
    /// The first character of the stretch, counted from 1.
    pub column: usize,
    /// The number of characters in the stretch.
    pub length: usize,
    /// The line's text, or of a long line the part around the stretch.
    pub excerpt: String,
    /// The column at which `excerpt` starts.
    pub excerpt_column: usize,
}

/// What is wrong with some text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Cause {
    /// Reading failed with this `kind` of error and this `message` from the system.
    Unreadable { kind: io::ErrorKind, message: String },
    /// The input holds zero bytes, as a picture does, or bytes that are malformed in its encoding.
    NotText,
    /// A line is far too long to be a row or prose.
    LineTooLong,
    /// The input ended before any puzzle began.
    NoPuzzle,
    /// A second puzzle stands where only one is wanted.
    MoreThanOnePuzzle,
    /// A floor stands where a board is wanted.
    ExpectedBoard,
    /// A board stands where a floor is wanted.
    ExpectedFloor,
    /// A size is not a whole number from 1 up.
    BadSize,
    /// A board has more than `limit` rows or columns.
    BoardTooLarge { limit: usize },
    /// A floor's N is over `limit`.
    FloorTooLarge { limit: usize },
    /// A floor would take `needed` bytes to solve, which is over `limit`.
    FloorOverMemory { needed: u64, limit: u64 },
    /// Prose or a fence stands inside a puzzle.
    TextInsidePuzzle,
    /// The character `found` is no cell of a board.
    UnknownCharacter { found: char },
    /// A row has `found` cells, and the others `expected`.
    RaggedRow { expected: usize, found: usize },
    /// The rows have `found` cells, and the size line says `expected`.
    WrongWidth { expected: usize, found: usize },
    /// The size line says `rows` and `columns`, and the board is the other way round.
    SwappedSize { rows: usize, columns: usize },
    /// The board ends after `found` rows of the `expected`.
    TooFewRows { expected: usize, found: usize },
    /// Rows go on after the `expected` number.
    TooManyRows { expected: usize },
    /// A board with no size line is not the only puzzle.
    UnsizedBoardNotAlone,
    /// The board has no red marble.
    NoRed,
    /// The board has no blue marble, which a judged problem needs.
    NoBlue,
    /// The board has no hole.
    NoHole,
    /// A second `piece` stands on a board for a judged problem, which has one of each.
    ExtraPiece { piece: char },
    /// A floor's pip count is not from 1 to 6.
    BadPips,
    /// A line of a floor holds an odd number of pip counts.
    HalfATile,
    /// The floor ends after `found` tiles of the `expected`.
    TooFewTiles { expected: usize, found: usize },
    /// Tiles go on after the `expected` number.
    TooManyTiles { expected: usize },
    /// A line of two numbers has no rows under it, and no floor's N above it.
    StrayNumbers,
    /// A board would take `needed` bytes to hold, which is over `limit`.
    BoardOverMemory { needed: u64, limit: u64 },
    /// A number above the boards counts `expected` of them, and there are `found`.
    WrongCount { expected: u64, found: u64 },
    /// A word such as `Bob` is made of cells, and stands at the edge of a board with no size line.
    WordOrRow,
}

impl Cause {
    /// Whether the input may be sound, and only passes a limit.
    #[doc(hidden)]
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::BoardTooLarge { .. }
                | Self::FloorTooLarge { .. }
                | Self::FloorOverMemory { .. }
                | Self::BoardOverMemory { .. }
        )
    }
}
