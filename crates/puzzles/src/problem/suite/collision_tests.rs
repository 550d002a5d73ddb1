//! The suite must reject a search whose visited set gives two positions the same key.

use std::collections::{HashMap, HashSet};

use super::cases;
use crate::marble::{Board, Color, Direction, Status};
use crate::problem::Problem;
use crate::puzzle::Puzzle;

/// What a program makes its key of: two cells, and the board's size.
#[derive(Clone, Copy)]
struct Digits {
    cells: [usize; 4],
    rows: usize,
    columns: usize,
}

struct Key {
    name: String,
    of: Box<dyn Fn(Digits) -> usize>,
}

impl Key {
    fn new(
        name: impl Into<String>,
        of: impl Fn([usize; 4], usize, usize) -> usize + 'static,
    ) -> Self {
        Self { name: name.into(), of: Box::new(move |it| of(it.cells, it.rows, it.columns)) }
    }
}

fn concatenated(first: usize, second: usize) -> usize {
    format!("1{first}{second}").parse().unwrap()
}

/// Keys that lose information by their form. `a` and `b` are one marble's row and column, and `n`
/// and `m` are the board's rows and columns.
fn faulty_formulas() -> Vec<Key> {
    let mut keys = vec![
        Key::new("sum", |[a, b, c, d], _, _| a * 10 + b + c * 10 + d),
        Key::new("xor of cells", |[a, b, c, d], _, _| (a * 10 + b) ^ (c * 10 + d)),
        Key::new("xor of all", |[a, b, c, d], _, _| a ^ b ^ c ^ d),
        Key::new("product of cells", |[a, b, c, d], _, _| (a * 10 + b) * (c * 10 + d)),
        Key::new("row times column", |[a, b, c, d], _, _| a * b * 100 + c * d),
        Key::new("unordered", |[a, b, c, d], _, _| {
            (a * 10 + b).min(c * 10 + d) * 100 + (a * 10 + b).max(c * 10 + d)
        }),
        Key::new("three of four", |[a, b, c, _], _, _| a * 100 + b * 10 + c),
        Key::new("64 cells", |[a, b, c, d], _, _| (a * 10 + b) * 64 + c * 10 + d),
        Key::new("concatenated", |[a, b, c, d], _, _| {
            concatenated((a - 1) * 8 + b - 1, (c - 1) * 8 + d - 1)
        }),
        Key::new("concatenated by m", |[a, b, c, d], _, m| {
            concatenated((a - 1) * (m - 2) + b - 1, (c - 1) * (m - 2) + d - 1)
        }),
        Key::new("n for m", |[a, b, c, d], n, _| (a * n + b) * 100 + c * n + d),
        Key::new("n for m in one cell", |[a, b, c, d], n, m| (a * m + b) * 100 + c * n + d),
        Key::new("radix n", |[a, b, c, d], n, _| ((a * n + b) * n + c) * n + d),
        Key::new("n and m exchanged", |[a, b, c, d], n, m| ((a * n + b) * m + c) * n + d),
        Key::new("m cells", |[a, b, c, d], _, m| (a * m + b) * m + c * m + d),
        Key::new("n + m cells", |[a, b, c, d], n, m| (a * m + b) * (n + m) + c * m + d),
        Key::new("m * m cells", |[a, b, c, d], _, m| (a * m + b) * m * m + c * m + d),
    ];
    for r in 1..=7 {
        keys.extend([
            Key::new(format!("radix {r}"), move |[a, b, c, d], _, _| ((a * r + b) * r + c) * r + d),
            Key::new(format!("first radix {r}"), move |[a, b, c, d], _, _| {
                (a * r + b) * 100 + c * 10 + d
            }),
            Key::new(format!("middle radix {r}"), move |[a, b, c, d], _, _| {
                ((a * 10 + b) * r + c) * 10 + d
            }),
            Key::new(format!("last radix {r}"), move |[a, b, c, d], _, _| {
                a * 1000 + b * 100 + c * r + d
            }),
        ]);
    }
    for bits in 1..=3 {
        let packed =
            move |cells: [usize; 4], _, _| cells.into_iter().fold(0, |key, it| key << bits | it);
        keys.push(Key::new(format!("{bits} bits each"), packed));
    }
    keys
}

/// The key as it is, with rows for columns, with blue for red, and with both.
fn in_every_layout(key: Key) -> [Key; 4] {
    let key = std::rc::Rc::new(key);
    [0, 1, 2, 3].map(|layout| {
        let (name, key) = (format!("{}, layout {layout}", key.name), key.clone());
        let of = move |Digits { cells, rows, columns }| {
            let (rows, columns) = if layout & 1 == 1 { (columns, rows) } else { (rows, columns) };
            (key.of)(Digits { cells: [0, 1, 2, 3].map(|at| cells[at ^ layout]), rows, columns })
        };
        Key { name, of: Box::new(of) }
    })
}

/// A right key, reduced to the size of a hash table that ignores collisions.
fn remainders() -> impl Iterator<Item = Key> {
    let is_prime = |size: usize| (2..=size.isqrt()).all(|factor| !size.is_multiple_of(factor));
    let sizes = (100..6100)
        .filter(move |&it| is_prime(it) || it.is_power_of_two() || it.is_multiple_of(1000));
    sizes.map(|size| {
        Key::new(format!("modulo {size}"), move |[a, b, c, d], _, _| {
            (a * 1000 + b * 100 + c * 10 + d) % size
        })
    })
}

#[derive(Clone, Copy)]
enum Next {
    Position(usize),
    Won,
    Lost,
}

/// A board's positions and tilts, so that thousands of searches need not roll a marble.
struct Graph {
    digits: Vec<Digits>,
    tilts: Vec<[Next; 4]>,
}

impl Graph {
    fn new(board: &Board) -> Self {
        let mut positions = vec![board.start().clone()];
        let mut numbers = HashMap::from([(board.start().clone(), 0)]);
        let mut tilts = Vec::new();
        while let Some(position) = positions.get(tilts.len()).cloned() {
            let next = |direction| {
                let tilt = board.tilt(&position, direction);
                match tilt.status() {
                    Status::Won => Next::Won,
                    Status::Lost => Next::Lost,
                    Status::Open => {
                        Next::Position(*numbers.entry(tilt.after).or_insert_with_key(|new| {
                            positions.push(new.clone());
                            positions.len() - 1
                        }))
                    }
                }
            };
            tilts.push(Direction::ALL.map(next));
        }
        let digits = positions.iter().map(|position| {
            let [red, blue] =
                [Color::Red, Color::Blue].map(|it| position.cells(it).next().unwrap());
            let cells = [red.row, red.column, blue.row, blue.column];
            Digits { cells, rows: board.rows(), columns: board.columns() }
        });
        Self { digits: digits.collect(), tilts }
    }

    /// For each position, the first that has the same key.
    fn classes(&self, key: &Key) -> Vec<usize> {
        let mut first = HashMap::new();
        let numbered = self.digits.iter().enumerate();
        numbered.map(|(number, &it)| *first.entry((key.of)(it)).or_insert(number)).collect()
    }

    /// Whether a breadth-first search that visits one position of each class wins in ten tilts.
    fn wins(&self, classes: &[usize], order: [usize; 4]) -> bool {
        let (mut is_seen, mut level) = (vec![false; classes.len()], vec![0]);
        is_seen[0] = true;
        for _ in 0..10 {
            for from in std::mem::take(&mut level) {
                for direction in order {
                    match self.tilts[from][direction] {
                        Next::Won => return true,
                        Next::Position(to) if !is_seen[classes[to]] => {
                            is_seen[classes[to]] = true;
                            level.push(to);
                        }
                        Next::Position(_) | Next::Lost => {}
                    }
                }
            }
        }
        false
    }
}

/// A lost win is a wrong answer to all four problems, even the one that asks only yes or no.
#[test]
fn every_colliding_key_loses_a_win_in_every_order_of_directions() {
    let mut cases = cases(Problem::WinsInTen);
    cases.sort_by_key(|case| !case.name.starts_with("colliding-keys"));
    let boards = cases.iter().map(|case| match case.puzzle() {
        Puzzle::Board(board) => Graph::new(&board),
        Puzzle::Floor(_) => unreachable!(),
    });
    let can_be_won =
        |graph: &Graph| graph.wins(&Vec::from_iter(0..graph.digits.len()), [0, 1, 2, 3]);
    let graphs = Vec::from_iter(boards.filter(can_be_won));
    let orders = (0..256).map(|code: usize| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let orders = Vec::from_iter(orders.filter(|order| HashSet::from(*order).len() == 4));
    let keys =
        Vec::from_iter(faulty_formulas().into_iter().flat_map(in_every_layout).chain(remainders()));
    assert_eq!((orders.len(), keys.len()), (24, 974));

    let survives = |key: &&Key| {
        let mut orders = orders.clone();
        graphs.iter().all(|graph| {
            let classes = graph.classes(key);
            orders.retain(|&order| graph.wins(&classes, order));
            !orders.is_empty()
        })
    };
    assert_eq!(Vec::from_iter(keys.iter().filter(survives).map(|key| &key.name[..])), [""; 0]);
}
