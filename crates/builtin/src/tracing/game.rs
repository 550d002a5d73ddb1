//! The right moves on one board, with positions in the form in which programs keep them.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};

use tiltile_puzzles::marble::{Board, Cell, Color, Direction, Marble, Position, Square, Tilt};

/// Red's row and column, and then blue's. A marble that dropped is at the hole.
pub type Places = [i8; 4];

pub struct Game<'a> {
    pub board: &'a Board,
    pub start: Places,
    /// A shortest route to each position that the rule allows.
    pub reachable: HashMap<Places, Vec<Direction>>,
    known: RefCell<HashMap<Places, [Places; 4]>>,
}

pub fn cells(places: Places) -> [Cell; 2] {
    let [row, column, blue_row, blue_column] = places.map(|it| it.cast_unsigned().into());
    [Cell { row, column }, Cell { row: blue_row, column: blue_column }]
}

pub fn position([red, blue]: [Cell; 2]) -> Position {
    let marbles = [(red, Color::Red), (blue, Color::Blue)];
    Position::new(marbles.map(|(cell, color)| Marble { cell, color }).into())
}

fn places(marbles: impl Iterator<Item = (Cell, Color)>) -> Places {
    let mut places = Places::default();
    for (Cell { row, column }, color) in marbles {
        places[2 * color as usize..][..2].copy_from_slice(&[row as i8, column as i8]);
    }
    places
}

impl<'a> Game<'a> {
    pub fn new(board: &'a Board) -> Self {
        let start = places(board.start().marbles().iter().map(|it| (it.cell, it.color)));
        let game = Self { board, start, reachable: HashMap::new(), known: RefCell::default() };
        Self { reachable: game.routes(|_| true).into_iter().collect(), ..game }
    }

    pub fn tilt(&self, from: Places, direction: Direction) -> Tilt {
        self.board.tilt(&position(cells(from)), direction)
    }

    /// Returns where each of the four tilts leaves the marbles.
    pub fn children(&self, from: Places) -> [Places; 4] {
        let after = |way| places(self.tilt(from, way).rolls.iter().map(|it| (it.to, it.color)));
        *self.known.borrow_mut().entry(from).or_insert_with(|| Direction::ALL.map(after))
    }

    /// Whether both marbles are on the board. Programs mark a dropped one with the hole, a corner,
    /// or a place off the board.
    pub fn is_in_play(&self, places: Places) -> bool {
        cells(places).into_iter().all(|cell| {
            cell.row < self.board.rows()
                && cell.column < self.board.columns()
                && (cell.row, cell.column) != (0, 0)
                && self.board.square(cell) != Square::Hole
        })
    }

    pub fn is_won(&self, places: Places) -> bool {
        cells(places).map(|cell| self.board.square(cell) == Square::Hole) == [true, false]
    }

    /// Returns a shortest route to each position that can be reached through `allowed` ones,
    /// nearest first.
    pub fn routes(&self, allowed: impl Fn(Places) -> bool) -> Vec<(Places, Vec<Direction>)> {
        let mut routes: Vec<(Places, Vec<Direction>)> = vec![(self.start, Vec::new())];
        let (mut queue, mut seen) = (VecDeque::from([0]), HashSet::from([self.start]));
        while let Some((from, route)) = queue.pop_front().map(|at| routes[at].clone()) {
            for (child, direction) in self.children(from).into_iter().zip(Direction::ALL) {
                if seen.insert(child) {
                    if self.is_in_play(child) && allowed(child) {
                        queue.push_back(routes.len());
                    }
                    routes.push((child, [&route[..], &[direction]].concat()));
                }
            }
        }
        routes
    }
}
