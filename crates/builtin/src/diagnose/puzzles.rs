//! Makes the inputs of a diagnosis: a balanced mix, and others that resemble a given one.

use tiltile_puzzles::domino::generate::{self as floors, Shape};
use tiltile_puzzles::domino::{Domino, Floor};
use tiltile_puzzles::marble::generate::{self as boards, Size};
use tiltile_puzzles::marble::{Board, Cell, Square};
use tiltile_puzzles::problem::{Problem, PuzzleKind, suite, validate};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;

use crate::case::measure;
use crate::fixed_puzzles::{Key, cached};

/// The models are plain solvers, and slow on floors of a larger N.
const MAX_FLOOR_SIZE: usize = 20;
/// How many layouts are tried to find a board that needs a given number of tilts.
const MAX_LAYOUTS: u64 = 80;

pub fn is_small(puzzle: &Puzzle) -> bool {
    !matches!(puzzle, Puzzle::Floor(floor) if floor.size() > MAX_FLOOR_SIZE)
}

pub fn mix_size(problem: Problem) -> usize {
    match problem.kind() {
        PuzzleKind::Marble => 360,
        PuzzleKind::Domino => 240,
    }
}

/// Returns the puzzle of that number in the mix. Any dozen in a row are balanced, so a sample that
/// is cut short still is.
pub fn of_mix(problem: Problem, number: usize) -> Puzzle {
    let random = &mut Random::new(number as u64);
    cached(problem, Key::Mix(number), || match problem.kind() {
        PuzzleKind::Marble => board(problem, number, random),
        PuzzleKind::Domino => Puzzle::Floor(floor(number, random)),
    })
}

/// Returns the numbers of the mix that take few steps, and so are quick for any program.
pub fn easy_numbers(problem: Problem) -> Vec<usize> {
    (0..mix_size(problem)).filter(|number| matches!(number % 12, 0 | 1 | 6 | 7 | 9)).collect()
}

fn board(problem: Problem, number: usize, random: &mut Random) -> Puzzle {
    let mut size = |least, most| {
        Size::new(random.between(least, most), random.between(least, most)).unwrap_or(Size::LARGEST)
    };
    let (size, tilts) = match number % 12 {
        0 | 6 => (size(4, 6), 1 + number / 6 % 3),
        1 | 7 => (size(5, 8), 3 + number / 6 % 4),
        2 | 8 => (size(6, 10), 6 + number / 6 % 4),
        3 => (size(7, 10), 10),
        4 => (size(7, 10), 11),
        5 => return Puzzle::Board(boards::unsolvable(size(4, 9), random)),
        9 => {
            // One row, and next time the same as one column.
            let random = &mut Random::new(number as u64 / 24);
            let size = Size::new(3, random.between(5, 8)).unwrap_or(Size::LARGEST);
            let row = boards::random(size, random);
            return Puzzle::Board(if number % 24 == 9 { row } else { turned(&row, 4) });
        }
        10 if number % 24 == 10 => (size(8, 10), 12 + number / 24 % 8),
        10 => return Puzzle::Board(boards::random(size(4, 10), random)),
        _ => return suite::random(problem, u64::MAX, number as u64).puzzle(),
    };
    Puzzle::Board(boards::needing(size, tilts, MAX_LAYOUTS, random).board)
}

fn floor(number: usize, random: &mut Random) -> Floor {
    let (size, roomy) = (random.between(2, 8), random.between(8, 14));
    match number % 12 {
        0 | 6 => Shape::Random.floor(size, random),
        1 | 7 => Shape::Fallback.floor(size, random),
        2 | 8 => Shape::Maze.floor(size, random),
        3 => floors::uniform(roomy, &[1, 1, 2], random),
        4 => floors::uniform(1 + number / 12 % 3, &[1, 2, 3, 4, 5, 6], random),
        5 => Shape::Random.floor(roomy, random),
        9 => floors::uniform(size, &[1, 1, 1, 2], random),
        10 => floors::uniform(size.min(4), &[1, 2, 3], random),
        _ => random.pick(&Shape::ALL).floor(size, random),
    }
}

/// Returns the board in one of its eight orientations. Bit 0 mirrors it, bit 1 turns it upside
/// down, and bit 2 exchanges rows and columns.
pub fn turned(board: &Board, orientation: usize) -> Board {
    let is_set = |bit: usize| orientation >> bit & 1 == 1;
    let (rows, columns) = (board.rows(), board.columns());
    let (height, width) = if is_set(2) { (columns, rows) } else { (rows, columns) };
    let square = |index: usize| {
        let (down, across) = (index / width, index % width);
        let (row, column) = if is_set(2) { (across, down) } else { (down, across) };
        board.square(Cell {
            row: if is_set(1) { rows - 1 - row } else { row },
            column: if is_set(0) { columns - 1 - column } else { column },
        })
    };
    Board::new(height, width, (0..rows * columns).map(square).collect())
        .expect("it has the same pieces")
}

/// Returns up to `count` puzzles that differ a little from `puzzle`, and have an answer as long. A
/// rare failure is common among them.
pub fn look_alikes(problem: Problem, puzzle: &Puzzle, count: usize) -> Vec<Puzzle> {
    let (random, facts) = (&mut Random::new(0), measure(problem, puzzle));
    let mut found = vec![puzzle.clone()];
    for _ in 0..count * 20 {
        let other = varied(problem, random.pick(&found), random);
        if found.len() <= count && !found.contains(&other) && measure(problem, &other) == facts {
            found.push(other);
        }
    }
    found.split_off(1)
}

/// Returns a valid puzzle one small change away, or the same one.
pub fn varied(problem: Problem, puzzle: &Puzzle, random: &mut Random) -> Puzzle {
    let other = match puzzle {
        Puzzle::Board(board) => varied_board(board, random).map(Puzzle::Board),
        Puzzle::Floor(floor) => varied_floor(floor, random).map(Puzzle::Floor),
    };
    other.filter(|it| validate::puzzle(problem, it).is_ok()).unwrap_or_else(|| puzzle.clone())
}

fn varied_board(board: &Board, random: &mut Random) -> Option<Board> {
    let (rows, columns, mut squares) = (board.rows(), board.columns(), board.squares().to_vec());
    let mut inside = || random.between(1, rows - 2) * columns + random.between(1, columns - 2);
    let (one, other) = (inside(), inside());
    match (random.below(6), squares[one]) {
        (0, _) => {
            let at = *random.pick(&[0, squares.len()]);
            squares.splice(at..at, vec![Square::Wall; columns]);
            return Board::new(rows + 1, columns, squares).ok();
        }
        (1, _) => {
            let wider = squares.chunks(columns).flat_map(|row| [row, &[Square::Wall]].concat());
            return Board::new(rows, columns + 1, wider.collect()).ok();
        }
        (2..=4, Square::Wall) => squares[one] = Square::Floor,
        (2..=4, Square::Floor) => squares[one] = Square::Wall,
        _ => squares.swap(one, other),
    }
    Board::new(rows, columns, squares).ok()
}

fn varied_floor(floor: &Floor, random: &mut Random) -> Option<Floor> {
    let mut dominoes = floor.dominoes().to_vec();
    let at = random.below(dominoes.len());
    let pips = match random.chance(70) {
        true => random.pick(&dominoes).left(),
        false => random.between(1, 6) as u8,
    };
    dominoes[at] = match random.chance(50) {
        true => Domino::new(pips, dominoes[at].right())?,
        false => Domino::new(dominoes[at].left(), pips)?,
    };
    Floor::new(floor.size(), dominoes).ok()
}
