//! Pictures of a board for the page, in which marbles can roll.

use std::collections::BTreeSet;

use tiltile_puzzles::draw::svg::board::Grid;
use tiltile_puzzles::draw::svg::{Drawing, stroked};
use tiltile_puzzles::marble::{Board, Cell, Color, Roll, Stop, Tilt};

use crate::scene::{self, Scene, grouped, rolling};

/// With more marbles than this they jump to their places.
const MAX_ROLLING: usize = 300;
/// A route of more rolls than this is a tangle when drawn at once.
const MAX_PLANNED: usize = 24;
/// Up to this side the walls are ruled too, so that cells can be counted and aimed at.
const MAX_RULED: usize = 64;

fn draw(board: &Board, tinted: &[Cell], pieces: impl FnOnce(&Grid, &mut Drawing)) -> Scene {
    let grid = Grid::of(board);
    let mut drawing = grid.ground(|cell| board.square(cell), tinted);
    let (Grid { rows, columns, side, .. }, (x, y)) =
        (grid, grid.centre(Cell { row: 0, column: 0 }));
    let origin = (x - side / 2.0, y - side / 2.0);
    if grid.rows.max(grid.columns) <= MAX_RULED {
        let (width, height) = (columns as f64 * side, rows as f64 * side);
        let across =
            (0..=rows).map(|row| format!("M{} {}h{width}", origin.0, origin.1 + row as f64 * side));
        let down = (0..=columns)
            .map(|at| format!("M{} {}v{height}", origin.0 + at as f64 * side, origin.1));
        drawing.path(&across.chain(down).collect::<String>(), &stroked("var(--mortar)", 0.6));
    }
    pieces(&grid, &mut drawing);
    Scene::new(&drawing, Some(scene::Grid { origin, side, rows, columns }))
}

pub fn still(board: &Board, tinted: &[Cell]) -> Scene {
    draw(board, tinted, |grid, drawing| grid.resting(drawing, board.start().marbles()))
}

/// The start, over the faint trails of a lone red marble's whole route.
pub fn planned(board: &Board, tilts: impl Iterator<Item = Tilt>) -> Scene {
    draw(board, &[], |grid, drawing| {
        let is_lone = board.start().marbles().len() <= 2;
        let tilts: Vec<Tilt> = tilts.take(if is_lone { MAX_PLANNED + 1 } else { 0 }).collect();
        if tilts.len() <= MAX_PLANNED {
            grouped(drawing, r#"opacity=".4""#, |drawing| {
                for mut tilt in tilts {
                    tilt.rolls.retain(|roll| roll.color == Color::Red);
                    grid.trails(drawing, &tilt);
                }
            });
        }
        grid.resting(drawing, board.start().marbles());
    })
}

/// A tilt as a still picture.
pub fn traced(board: &Board, tilt: &Tilt) -> Scene {
    draw(board, &[], |grid, drawing| grid.rolled(drawing, tilt))
}

pub fn rolled(board: &Board, tilt: &Tilt) -> Scene {
    spread(board, std::slice::from_ref(tilt), &[])
}

/// Several tilts at once, as a level of a search makes them.
pub fn spread(board: &Board, tilts: &[Tilt], tinted: &[Cell]) -> Scene {
    draw(board, tinted, |grid, drawing| {
        if let Some(tilt) = tilts.first().filter(|tilt| tilt.rolls.len() > MAX_ROLLING) {
            return grid.rolled(drawing, tilt);
        }
        let tilts =
            &tilts[..tilts.len().min(MAX_ROLLING / board.start().marbles().len().min(MAX_ROLLING))];
        grouped(drawing, r#"class="trails" opacity=".55""#, |drawing| {
            tilts.iter().for_each(|tilt| grid.trails(drawing, tilt));
        });
        // Several positions at once would hide each other's trails.
        let whole = if tilts.len() > 1 { 0.66 } else { 1.0 };
        let rolls = || tilts.iter().flat_map(|tilt| &tilt.rolls);
        let ends: BTreeSet<_> = rolls().map(|roll| (roll.to, roll.color)).collect();
        for &Roll { color, from, to, stop, .. } in rolls() {
            let is_shared = ends.contains(&(to, Color::Red)) && ends.contains(&(to, Color::Blue));
            let aside = grid.side * if color == Color::Red { -0.18 } else { 0.18 };
            let (shift, scale) = if is_shared { (aside, 0.66) } else { (0.0, whole) };
            let (drops, scale) =
                if stop == Stop::Hole { (" data-drop=\"\"", 0.66) } else { ("", scale) };
            let (x, y) = grid.centre(to);
            let end = (x + shift, y + shift);
            grouped(drawing, &(rolling(grid.centre(from), end) + drops), |drawing| {
                grid.marble(drawing, color, end, scale);
            });
        }
    })
}
