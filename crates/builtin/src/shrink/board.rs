//! Makes smaller and simpler boards from a failing one.

use tiltile_puzzles::marble::{Board, Cell, Square};
use tiltile_puzzles::puzzle::Puzzle;

use super::Change;

pub fn cuts(board: &Board) -> Vec<Change<Board>> {
    let mut cuts: Vec<Change<Board>> = Vec::new();
    for toward in [-1, 1] {
        for (is_row, lines) in [(true, board.rows()), (false, board.columns())] {
            for line in 1..lines - 1 {
                cuts.push(Box::new(move |board| without_line(board, is_row, line, toward)));
            }
        }
    }
    cuts
}

/// Takes out a row or column. Its pieces step `toward` the next one, if there is room.
fn without_line(board: &Board, is_row: bool, line: usize, toward: isize) -> Option<Puzzle> {
    let is_cut = |cell: &Cell| line == if is_row { cell.row } else { cell.column };
    let is_piece = |square| !matches!(square, Square::Wall | Square::Floor);
    let index = |cell: Cell| cell.row * board.columns() + cell.column;
    let pieces: Vec<_> =
        board.cells().filter(|cell| is_cut(cell) && is_piece(board.square(*cell))).collect();
    // With no piece to move, both directions give the same board.
    if pieces.is_empty() && toward > 0 {
        return None;
    }
    let mut squares = board.squares().to_vec();
    for piece in pieces {
        let next = line.checked_add_signed(toward)?;
        let target =
            if is_row { Cell { row: next, ..piece } } else { Cell { column: next, ..piece } };
        if !is_inside(board, target) || is_piece(board.square(target)) {
            return None;
        }
        squares[index(target)] = board.square(piece);
    }
    let kept =
        board.cells().filter(|cell| !is_cut(cell)).map(|cell| squares[index(cell)]).collect();
    let rows = board.rows() - usize::from(is_row);
    let columns = board.columns() - usize::from(!is_row);
    Board::new(rows, columns, kept).ok().map(Puzzle::Board)
}

pub fn simplifications(board: &Board) -> Vec<Change<Board>> {
    let without_wall = |index: usize| -> Change<Board> {
        Box::new(move |board| {
            let mut squares = board.squares().to_vec();
            *squares.get_mut(index).filter(|square| **square == Square::Wall)? = Square::Floor;
            Board::new(board.rows(), board.columns(), squares).ok().map(Puzzle::Board)
        })
    };
    let inside = board.cells().enumerate().filter(|&(_, cell)| is_inside(board, cell));
    inside.map(|(index, _)| without_wall(index)).collect()
}

fn is_inside(board: &Board, cell: Cell) -> bool {
    (1..board.rows() - 1).contains(&cell.row) && (1..board.columns() - 1).contains(&cell.column)
}
