//! Proves how long a puzzle of ThinkFun's Tilt can be: `cargo run --release --example longest_tilt`.
//!
//! For each layout of blockers and each number of blue marbles, one backward search covers the
//! positions that a tilt can leave behind. Any other position is one tilt from those.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::thread;

use tiltile::Search;
use tiltile::marble::{Board, Color, Direction, Square, Status};

/// Two bits a cell, in reading order, each an index into [`SQUARES`]. The hole counts as floor.
type Cells = u64;
const SQUARES: [Square; 4] = [Square::Floor, Square::Wall, Square::Red, Square::Blue];
/// The lower bit of every cell, and the bits of one line.
const LOW: Cells = 0x1_5555_5555_5555;
const LINE: Cells = 0x3ff;

fn main() {
    let (layouts, lines) = (layouts(6), Lines::new());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let (tilts, cells) = thread::scope(|scope| {
        let (layouts, lines) = (&layouts, &lines);
        let share = move |first| lines.longest(layouts.iter().skip(first).step_by(cores), 4);
        let workers = Vec::from_iter((0..cores).map(|first| scope.spawn(move || share(first))));
        workers.into_iter().map(|it| it.join().expect("a search ends")).max().unwrap_or_default()
    });
    let route = board(cells).solve(&Search::new()).ok().and_then(|outcome| outcome.route());
    assert_eq!(route.map(|route| route.len()), Some(tilts), "the library's solver agrees");
    print!(
        "The longest puzzle on {} layouts takes {tilts} tilts:\n{}",
        layouts.len(),
        board(cells)
    );
}

/// Every way to place at most so many blockers, apart from rotations and reflections.
fn layouts(blockers: u32) -> Vec<Cells> {
    let spread = |set: u32| (0..25).map(|at| Cells::from(set >> at & 1) << (2 * at)).sum();
    let flipped = |cells: Cells| (0..5).map(|at| line(cells, at) << (10 * (4 - at))).sum();
    let is_least = |&cells: &Cells| {
        let mut image = cells;
        (0..7).all(|step| {
            image = if step % 2 == 0 { flipped(image) } else { transposed(image) };
            cells <= image
        })
    };
    let sets = (0..1 << 25).filter(|set: &u32| set.count_ones() <= blockers && set >> 12 & 1 == 0);
    sets.map(spread).filter(is_least).collect()
}

fn line(cells: Cells, at: usize) -> Cells {
    cells >> (10 * at) & LINE
}

fn transposed(cells: Cells) -> Cells {
    // The product makes four copies of the first four cells, and the mask keeps one cell of each.
    let stand = |line: Cells| ((line & 0xff) * 0x0101_0101) & 0xc030_0c03 | line >> 8 << 40;
    (0..5).map(|at| stand(line(cells, at)) << (2 * at)).sum()
}

/// How many green marbles there are, and how many blue.
fn marbles(cells: Cells) -> [u32; 2] {
    [cells >> 1 & !cells & LOW, cells >> 1 & cells & LOW].map(Cells::count_ones)
}

fn walls(cells: Cells) -> Cells {
    cells & !(cells >> 1) & LOW
}

fn squares(cells: Cells, count: usize) -> Vec<Square> {
    (0..count).map(|at| SQUARES[(cells >> (2 * at) & 3) as usize]).collect()
}

fn board(cells: Cells) -> Board {
    let mut squares = squares(cells, 25);
    squares[12] = Square::Hole;
    Board::new(5, 5, squares).expect("it has a green marble")
}

/// What a tilt makes of each line, by the library's rule: without the hole and with it, to the left
/// and to the right. There is nothing if a blue marble drops.
struct Lines([[Vec<Option<Cells>>; 2]; 2]);

impl Lines {
    fn new() -> Self {
        let roll = |line: Cells, has_hole: bool, direction| {
            let mut squares = squares(line, 5);
            if has_hole && std::mem::replace(&mut squares[2], Square::Hole) != Square::Floor {
                return None;
            }
            // A board needs a hole and a red marble, which a second row holds apart.
            squares.extend([Square::Red, Square::Wall, Square::Hole, Square::Wall, Square::Wall]);
            let board = Board::new(2, 5, squares).ok()?;
            let tilt = Some(board.tilt(board.start(), direction));
            let after = tilt.filter(|tilt| tilt.status() != Status::Lost)?.after;
            let rolled = after.marbles().iter().filter(|marble| marble.cell.row == 0);
            let code = |color| if color == Color::Red { 2 } else { 3 };
            Some(rolled.fold(walls(line), |line, it| line | code(it.color) << (2 * it.cell.column)))
        };
        let table = |has_hole, way| (0..=LINE).map(|line| roll(line, has_hole, way)).collect();
        Self(
            [false, true]
                .map(|hole| [Direction::Left, Direction::Right].map(|way| table(hole, way))),
        )
    }

    fn tilt(&self, cells: Cells, way: usize) -> Option<Cells> {
        let roll = |at| self.0[usize::from(at == 2)][way][line(cells, at) as usize];
        (0..5).map(|at| Some(roll(at)? << (10 * at))).sum()
    }

    fn successors(&self, cells: Cells) -> impl Iterator<Item = Cells> {
        let columns = transposed(cells);
        let tilts =
            [0, 1].map(|way| [self.tilt(cells, way), self.tilt(columns, way).map(transposed)]);
        tilts.into_iter().flatten().flatten().filter(move |&after| after != cells)
    }

    /// The positions on a layout with one or two green marbles and so many blue ones: all of them,
    /// or those that a tilt one `way` along the rows would not change.
    fn positions(&self, layout: Cells, blues: u32, way: Option<usize>) -> Vec<Cells> {
        let mut positions = vec![(0, 0, 0)];
        for at in 0..5 {
            let tilts = &self.0[usize::from(at == 2)];
            let may_be = |&it: &Cells| {
                walls(it) == line(layout, at)
                    && way.map_or(at != 2 || it & 0x30 == 0, |way| {
                        tilts[way][it as usize] == Some(it)
                    })
            };
            let mut longer = Vec::new();
            for (line, [green, blue]) in (0..=LINE).filter(may_be).map(|it| (it, marbles(it))) {
                let fits = positions.iter().filter(|it| it.1 + green <= 2 && it.2 + blue <= blues);
                longer.extend(fits.map(|it| (it.0 | line << (10 * at), it.1 + green, it.2 + blue)));
            }
            positions = longer;
        }
        positions.into_iter().filter(|it| it.1 > 0 && it.2 == blues).map(|it| it.0).collect()
    }

    /// The most tilts that a puzzle on these layouts needs, and such a puzzle.
    fn longest<'a>(&self, layouts: impl Iterator<Item = &'a Cells>, blues: u32) -> (usize, Cells) {
        let mut longest = (0, 0);
        for (layout, blues) in layouts.flat_map(|&it| (0..=blues).map(move |blues| (it, blues))) {
            let rows = [0, 1].map(|way| self.positions(layout, blues, Some(way)));
            let columns = [0, 1].map(|way| self.positions(transposed(layout), blues, Some(way)));
            let columns = columns.into_iter().flatten().map(transposed);
            let left = Vec::from_iter(rows.into_iter().flatten().chain(columns));
            let (numbers, needs) = self.search_backwards(&left);
            if needs.iter().flatten().max().map_or(1, |most| most + 1) <= longest.0 {
                continue;
            }
            let need = |cells| numbers.get(&cells).map_or(Some(0), |&number| needs[number]);
            for start in self.positions(layout, blues, None) {
                let fewest = self.successors(start).filter_map(need).min();
                longest = longest.max(fewest.map_or((0, 0), |fewest| (fewest + 1, start)));
            }
        }
        longest
    }

    /// Numbers the positions, and gives the tilts that each needs. One that is left out is won.
    fn search_backwards(&self, positions: &[Cells]) -> (Numbers, Vec<Option<usize>>) {
        let numbers = Numbers::from_iter(positions.iter().copied().zip(0..));
        let (mut needs, mut queue) = (vec![None; positions.len()], Vec::new());
        // The tilts into each position, as lists that share one vector.
        let (mut first, mut tilts) = (vec![usize::MAX; positions.len()], Vec::new());
        for (&cells, &from) in &numbers {
            for after in self.successors(cells) {
                if let Some(&to) = numbers.get(&after) {
                    tilts.push((from, std::mem::replace(&mut first[to], tilts.len())));
                } else if needs[from].replace(1).is_none() {
                    queue.push((from, 1));
                }
            }
        }
        for next in 0.. {
            let Some(&(to, need)) = queue.get(next) else { break };
            for &(from, _) in std::iter::successors(tilts.get(first[to]), |it| tilts.get(it.1)) {
                if needs[from].is_none() {
                    needs[from] = Some(need + 1);
                    queue.push((from, need + 1));
                }
            }
        }
        (numbers, needs)
    }
}

type Numbers = HashMap<Cells, usize, BuildHasherDefault<Multiplier>>;

/// The standard hasher would take most of the time.
#[derive(Default)]
struct Multiplier(u64);

impl Hasher for Multiplier {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[test]
fn the_census_agrees_with_solving_every_puzzle_of_a_smaller_box() {
    let (layouts, lines) = (layouts(6), Lines::new());
    assert_eq!(layouts.len(), 24_191);
    let compare = |layout: &Cells| {
        let free = Vec::from_iter((0..25).filter(|&at| at != 12 && layout >> (2 * at) & 1 == 0));
        let mut puzzles = vec![*layout];
        for code in [2, 2, 3, 3] {
            let with = |cells: Cells| {
                free.iter()
                    .filter(move |&at| cells >> (2 * at) & 3 == 0)
                    .map(move |at| cells | code << (2 * at))
            };
            puzzles = puzzles.iter().flat_map(|&cells| with(cells).chain([cells])).collect();
            puzzles.sort_unstable();
            puzzles.dedup();
        }
        let solved =
            puzzles.into_iter().filter(|&cells| marbles(cells)[0] > 0).filter_map(|cells| {
                assert_eq!(transposed(transposed(cells)), cells);
                Some((board(cells).solve(&Search::new()).unwrap().route()?.len(), cells))
            });
        assert_eq!(lines.longest([layout].into_iter(), 2).0, solved.max().unwrap_or_default().0);
    };
    std::thread::scope(|scope| {
        for layout in layouts.iter().step_by(2500) {
            scope.spawn(|| compare(layout));
        }
    });
}
