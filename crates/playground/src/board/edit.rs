//! Editing a board. Every edit gives a board again, so the last red marble and the last hole stay.

use tiltile_i18n::{Language, Localize, say};
use tiltile_puzzles::marble::{Board, BoardError, Cell, Notation, Square};
use tiltile_puzzles::puzzle::Puzzle;

use crate::RequestError;
use crate::request::{Place, PuzzleEdit, Tool, joined};

pub fn apply(board: &Board, edit: &PuzzleEdit, language: Language) -> Result<Board, RequestError> {
    let edited = match *edit {
        PuzzleEdit::Stroke { tool, ref places } => stroked(board, tool, places),
        PuzzleEdit::Resize { rows, columns } if rows.max(columns) > Board::MAX_SIDE => {
            Err(BoardError::TooLarge)
        }
        PuzzleEdit::Resize { rows, columns } => {
            resized(board, rows, columns).ok_or(BoardError::WrongSquareCount)
        }
    };
    edited.map(|edited| edited.with_notation(board.notation())).map_err(|error| {
        RequestError::Message(match error {
            BoardError::NoRed | BoardError::NoHole => say!(language, playground::last_piece),
            BoardError::WrongSquareCount => say!(language, playground::no_room),
            _ => error.localize(language),
        })
    })
}

/// A board with the border that the judged problems' boards have, if it lacks that.
pub fn bordered(puzzle: &Puzzle) -> Option<Puzzle> {
    let Puzzle::Board(board) = puzzle else { return None };
    if board.notation() == Notation::Tilt || has_border(board) {
        return None;
    }
    let (rows, columns) = (board.rows() + 2, board.columns() + 2);
    let inside = |at: usize| Cell {
        row: (at / columns).wrapping_sub(1),
        column: (at % columns).wrapping_sub(1),
    };
    let squares = (0..rows * columns).map(|at| board.square(inside(at))).collect();
    Board::new(rows, columns, squares).ok().map(Puzzle::Board)
}

fn is_piece(square: Square) -> bool {
    !matches!(square, Square::Wall | Square::Floor)
}

fn is_on_edge(Cell { row, column }: Cell, (rows, columns): Place) -> bool {
    row == 0 || column == 0 || row + 1 == rows || column + 1 == columns
}

fn has_border(board: &Board) -> bool {
    let mut edge = board.cells().filter(|&cell| is_on_edge(cell, (board.rows(), board.columns())));
    edge.all(|cell| board.square(cell) == Square::Wall)
}

fn stroked(board: &Board, tool: Tool, places: &[Place]) -> Result<Board, BoardError> {
    let (rows, columns) = (board.rows(), board.columns());
    let line = joined(places, (rows, columns));
    let line: Vec<usize> = line.iter().map(|(row, column)| row * columns + column).collect();
    let mut squares = board.squares().to_vec();
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return Ok(board.clone()) };
    match (tool, squares[first]) {
        (Tool::Hand, pressed) if is_piece(pressed) => {
            let rest = line.iter().rfind(|&&at| at == first || squares[at] == Square::Floor);
            squares.swap(first, *rest.unwrap_or(&first));
        }
        (Tool::Hand | Tool::Wall, pressed) => {
            let rubs_out = tool == Tool::Hand && pressed == Square::Wall;
            for &at in line.iter().filter(|&&at| !is_piece(board.squares()[at])) {
                squares[at] = if rubs_out { Square::Floor } else { Square::Wall };
            }
        }
        (Tool::Floor, _) => line.iter().for_each(|&at| squares[at] = Square::Floor),
        (Tool::Hole, _) => squares[last] = Square::Hole,
        (Tool::Red, _) => squares[last] = Square::Red,
        (Tool::Blue, _) => squares[last] = Square::Blue,
        (Tool::Pips(_), _) => {}
    }
    Board::new(rows, columns, squares)
}

/// Grows or shrinks at the bottom right. A border moves with the edge, and pieces that would be cut
/// off take the last free cells. `None` if there are too few of those.
fn resized(board: &Board, rows: usize, columns: usize) -> Option<Board> {
    let border = usize::from(has_border(board));
    let is_kept = |Cell { row, column }| {
        row + border < rows.min(board.rows()) && column + border < columns.min(board.columns())
    };
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| Cell { row, column }));
    let square = |cell| match cell {
        _ if is_kept(cell) => board.square(cell),
        _ if border == 1 && is_on_edge(cell, (rows, columns)) => Square::Wall,
        _ => Square::Floor,
    };
    let mut squares: Vec<Square> = cells.map(square).collect();
    let mut free = squares.iter_mut().rev().filter(|square| **square == Square::Floor);
    for cell in board.cells().filter(|&cell| !is_kept(cell) && is_piece(board.square(cell))) {
        *free.next()? = board.square(cell);
    }
    Board::new(rows, columns, squares).ok()
}
