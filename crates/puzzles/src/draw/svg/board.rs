//! One board: its walls and holes, its marbles, and their trails.

use std::collections::{HashMap, HashSet};

use super::palette::{BLUE, GREEN, INK, MUTED, PALE_YELLOW, RED, RULE, WALL, WHITE};
use super::{Drawing, Point, dashed, filled, outlined, polyline, run_paint, runs, stroked};
use crate::marble::{Board, Cell, Color, Marble, Notation, Square, Stop, Tilt};

/// The wall drawn round every board, since beyond the edge is wall.
const RIM: f64 = 5.0;
/// Walls of a larger board are drawn in blocks of several cells.
const MAX_BLOCKS: usize = 128;
/// With more marbles and holes than this, those of one kind that lie close are drawn as one.
const MAX_PIECES: usize = 400;
const CROWDED_SPOTS: usize = 14;
const SMALLEST_RADIUS: f64 = 5.0;

/// Where a board's cells lie in its drawing. It needs no valid board, so an editor can use it.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// The width of a cell.
    pub side: f64,
    pub notation: Notation,
    /// The width in cells of a spot, in which only one piece of each kind is drawn.
    spot: usize,
    /// Whether it may be printed without colour, so that the marbles to drop are hollow.
    is_for_paper: bool,
}

impl Board {
    /// The board before its first tilt, as an SVG document that needs no font.
    ///
    /// Each marble is a group of class `marble red` or `marble blue`. The look may change between
    /// releases.
    ///
    /// ```
    /// let board: tiltile::marble::Board = "R..\n.#.\nB#O".parse()?;
    /// assert!(board.to_svg().starts_with("<svg"));
    /// # Ok::<(), tiltile::InputError>(())
    /// ```
    pub fn to_svg(&self) -> String {
        Grid::of(self).start(self, &[]).to_svg()
    }
}

impl Grid {
    pub fn new(rows: usize, columns: usize, notation: Notation) -> Self {
        let side = match rows.max(columns) {
            ..=5 => 30.0,
            6..=7 => 24.0,
            8..=16 => 20.0,
            longest @ 17..=128 => (512 / longest).min(16) as f64,
            longest => 512.0 / longest as f64,
        };
        Self { rows, columns, side, notation, spot: 1, is_for_paper: false }
    }

    pub fn of(board: &Board) -> Self {
        let grid = Self::new(board.rows(), board.columns(), board.notation());
        if board.start().marbles().len() + board.count(Square::Hole) <= MAX_PIECES {
            return grid;
        }
        Self { spot: grid.rows.max(grid.columns).div_ceil(CROWDED_SPOTS), ..grid }
    }

    pub fn for_paper(self) -> Self {
        Self { is_for_paper: true, ..self }
    }

    /// The board before its first tilt.
    pub fn start(&self, board: &Board, tinted: &[Cell]) -> Drawing {
        let mut drawing = self.ground(|cell| board.square(cell), tinted);
        self.resting(&mut drawing, board.start().marbles());
        drawing
    }

    pub fn centre(&self, Cell { row, column }: Cell) -> Point {
        (RIM + (column as f64 + 0.5) * self.side, RIM + (row as f64 + 0.5) * self.side)
    }

    fn radius(&self) -> f64 {
        (0.42 * self.side).max(SMALLEST_RADIUS)
    }

    fn spot(&self, cell: Cell) -> (usize, usize) {
        (cell.row / self.spot, cell.column / self.spot)
    }

    fn look(&self, color: Color) -> (&'static str, char) {
        match (color, self.notation) {
            (Color::Red, Notation::Judge) => (RED, 'R'),
            (Color::Red, Notation::Tilt) => (GREEN, 'G'),
            (Color::Blue, _) => (BLUE, 'B'),
        }
    }

    /// Floor, walls and holes, with the `tinted` cells picked out.
    pub fn ground(&self, square: impl Fn(Cell) -> Square, tinted: &[Cell]) -> Drawing {
        let inner = (self.columns as f64 * self.side, self.rows as f64 * self.side);
        let mut ground = Drawing::new(inner.0, inner.1);
        ground.rectangle((0.0, 0.0), inner, 0.0, &filled(WHITE));

        let block = self.rows.max(self.columns).div_ceil(MAX_BLOCKS).max(1);
        let (rows, columns) = (self.rows / block, self.columns / block);
        let (rows, columns, block_side) = (rows.max(1), columns.max(1), self.side * block as f64);
        let mut blocks = HashSet::new();
        // Collecting would make room for every cell, of which there can be a million.
        for cell in tinted {
            blocks.insert((cell.row / block, cell.column / block));
        }
        let tints = runs(rows, columns, |row, column| blocks.contains(&(row, column)));
        ground.path(&tints, &run_paint(PALE_YELLOW, block_side));
        if self.side >= 8.0 {
            let across = (1..rows).map(|row| format!("M0 {}h{}", row as f64 * self.side, inner.0));
            let down = (1..columns).map(|at| format!("M{} 0v{}", at as f64 * self.side, inner.1));
            ground.path(&across.chain(down).collect::<String>(), &stroked(RULE, 0.6));
        }
        if self.side >= 8.0 && self.has_blockers(&square) {
            self.blockers(&mut ground, &square);
        } else {
            let walls = runs(rows, columns, |row, column| {
                let row = (row * block + block / 2).min(self.rows - 1);
                let column = (column * block + block / 2).min(self.columns - 1);
                square(Cell { row, column }) == Square::Wall
            });
            ground.path(&walls, &run_paint(WALL, block_side));
        }

        let mut drawing = Drawing::new(inner.0 + 2.0 * RIM, inner.1 + 2.0 * RIM);
        drawing.rectangle((0.0, 0.0), (drawing.width, drawing.height), 6.0, &filled(WALL));
        drawing.place(&ground, (RIM, RIM));
        // The rim is drawn again over the floor's edge, which would show as a hairline.
        drawing.rectangle((RIM, RIM), inner, 0.0, &stroked(WALL, 1.5));
        let mut spots = HashSet::new();
        for cell in self.cells() {
            if square(cell) == Square::Hole && spots.insert(self.spot(cell)) {
                drawing.circle(self.centre(cell), self.radius() * 1.06, &filled(INK));
            }
        }
        drawing
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| Cell { row, column }))
    }

    /// Whether the walls are pieces that stand on the board, as in Tilt, and not its border.
    fn has_blockers(&self, square: impl Fn(Cell) -> Square) -> bool {
        let edge = self.cells().filter(|Cell { row, column }| {
            [0, self.rows - 1].contains(row) || [0, self.columns - 1].contains(column)
        });
        let walled = edge.clone().filter(|&cell| square(cell) == Square::Wall).count();
        self.notation == Notation::Tilt || 2 * walled < edge.count()
    }

    /// Draws the blockers. Each keeps clear of the rim and of the others, so that they can be
    /// counted.
    fn blockers(&self, ground: &mut Drawing, square: impl Fn(Cell) -> Square) {
        let block = |Cell { row, column }| format!("M{column}.22 {row}.22h.56v.56h-.56z");
        let blocks: String =
            self.cells().filter(|&it| square(it) == Square::Wall).map(block).collect();
        let paint = outlined(MUTED, MUTED, 0.2);
        ground.path(&blocks, &format!(r#"transform="scale({})" {paint}"#, self.side));
    }

    /// A marble in a group of class `marble red` or `marble blue`.
    pub fn marble(&self, drawing: &mut Drawing, color: Color, (x, y): Point, scale: f64) {
        let (paint, letter) = self.look(color);
        let class = if color == Color::Red { "red" } else { "blue" };
        put!(drawing, r#"<g class="marble {class}" transform="translate({x:.1} {y:.1})">"#);
        let radius = self.radius() * scale;
        if self.is_for_paper && color == Color::Red {
            drawing.circle((0.0, 0.0), 0.88 * radius, &outlined(WHITE, paint, 0.2 * radius));
            drawing.label(&letter.to_string(), (0.0, 0.0), 0.9 * radius, INK);
        } else {
            drawing.badge((0.0, 0.0), radius, letter, paint);
        }
        drawing.body += "</g>";
    }

    /// Marbles that share a cell are drawn smaller and side by side, and so is one in a hole.
    fn marbles(&self, drawing: &mut Drawing, marbles: impl Iterator<Item = (Marble, bool)>) {
        let mut seen = HashSet::new();
        let marbles: Vec<_> = marbles
            .filter(|(marble, dropped)| {
                seen.insert((self.spot(marble.cell), marble.color, *dropped))
            })
            .collect();
        let mut sharing = HashMap::new();
        for (marble, _) in &marbles {
            *sharing.entry(marble.cell).or_insert(0) += 1;
        }
        for (Marble { cell, color }, dropped) in marbles {
            let (x, y) = self.centre(cell);
            if sharing[&cell] > 1 {
                let shift = self.radius() * if color == Color::Red { -0.5 } else { 0.5 };
                self.marble(drawing, color, (x + shift, y + shift), 0.76);
            } else {
                self.marble(drawing, color, (x, y), if dropped { 0.76 } else { 1.0 });
            }
        }
    }

    pub fn resting(&self, drawing: &mut Drawing, marbles: &[Marble]) {
        self.marbles(drawing, marbles.iter().map(|&marble| (marble, false)));
    }

    /// Each marble where its roll ended, behind a trail from a ring where it began.
    pub fn rolled(&self, drawing: &mut Drawing, tilt: &Tilt) {
        self.trails(drawing, tilt);
        let ends = tilt.rolls.iter();
        self.marbles(
            drawing,
            ends.map(|roll| (Marble { cell: roll.to, color: roll.color }, roll.stop == Stop::Hole)),
        );
    }

    pub fn trails(&self, drawing: &mut Drawing, tilt: &Tilt) {
        let (mut seen, radius) = (HashSet::new(), self.radius());
        let moved = tilt.rolls.iter().filter(|roll| roll.from != roll.to);
        let moved: Vec<_> =
            moved.filter(|roll| seen.insert((self.spot(roll.from), roll.color))).collect();
        // Trails of both colours on one line run in lanes of their own.
        let is_across = tilt.direction.offset().0 == 0;
        let line = |cell: Cell| if is_across { cell.row } else { cell.column };
        let lines: HashSet<_> = moved.iter().map(|roll| (line(roll.from), roll.color)).collect();
        let mut rings = Drawing::default();
        for roll in moved {
            let (other, side) =
                if roll.color == Color::Red { (Color::Blue, -1.0) } else { (Color::Red, 1.0) };
            let is_shared = lines.contains(&(line(roll.from), other));
            let (lane, ring) = if is_shared { (0.4 * side * radius, 0.3) } else { (0.0, 0.45) };
            let [from, to] = [roll.from, roll.to]
                .map(|cell| self.centre(cell))
                .map(|(x, y)| if is_across { (x, y + lane) } else { (x + lane, y) });
            let color = self.look(roll.color).0;
            let pen = stroked(color, 0.34 * radius);
            let pen = if roll.color == Color::Blue {
                dashed(&pen, 0.3 * radius, 0.55 * radius)
            } else {
                pen
            };
            drawing.path(&polyline([from, to]), &pen);
            rings.circle(from, ring * radius, &outlined(WHITE, color, radius * 0.22));
        }
        drawing.body += &rings.body;
    }
}
