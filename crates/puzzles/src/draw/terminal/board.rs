//! Boards side by side, each row of them above a line for each of its tilts.

use std::ops::Range;

use tiltile_i18n::{Language, grouped, say};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, Ink, window, wrapped};
use crate::draw::shown_steps;
use crate::draw::svg::strip::Strip;
use crate::marble::{Cell, Color, Notation, Square, Status, Stop};
use crate::messages::explain::board::BoardWording;

const GAP: usize = 3;
const NARROWEST_FRAME: usize = 9;
const MAX_ROWS: usize = 32;
const MAX_FRAMES: usize = 100;
const MAX_CHARACTERS: usize = 24_000;

struct Frames<'a> {
    strip: &'a Strip<'a>,
    rows: usize,
    columns: usize,
}

/// Draws the frames of a route. A board too large for `width` is cropped round the marble that
/// matters most in each tilt.
pub fn draw(strip: &Strip, width: usize, language: Language) -> String {
    let Strip { board, tilts, flagged, .. } = *strip;
    let (rows, columns) = (board.rows().min(MAX_ROWS), board.columns().min(width.div_ceil(2)));
    let frames = Frames { strip, rows, columns };
    let pitch = (2 * columns - 1).max(NARROWEST_FRAME) + GAP;
    let max_frames = (MAX_CHARACTERS / (rows * pitch)).clamp(4, MAX_FRAMES);
    let (wording, mut text, mut next) = (BoardWording::new(board, language), String::new(), 0);

    for run in shown_steps(tilts.len(), max_frames, flagged).chunk_by(|a, b| a + 1 == *b) {
        if run[0] > next {
            let count = grouped(run[0] - next);
            text += &wrapped("", &say!(language, explain::tilts_skipped, count), width);
            text.push('\n');
        }
        next = run[run.len() - 1] + 1;
        for steps in run.chunks(((width + GAP) / pitch).max(1)) {
            let (mut canvas, mut lines) = (Canvas::default(), String::new());
            for (index, &step) in steps.iter().enumerate() {
                frames.draw(&mut canvas, index * pitch, step);
                if step > 0 {
                    let lead = format!("{step:>0$}. ", tilts.len().to_string().len());
                    lines +=
                        &wrapped(&lead, &wording.tilt(&tilts[step - 1], strip.status(step)), width);
                }
                if (rows, columns) != (board.rows(), board.columns()) {
                    let (rows, columns) = frames.view(step);
                    let [rows, columns] =
                        [rows, columns].map(|at| format!("{}-{}", at.start + 1, at.end));
                    lines +=
                        &wrapped("", &say!(language, explain::board_cropped, rows, columns), width);
                }
            }
            text += &(canvas.into_text() + &lines + "\n");
        }
    }
    text
}

/// The last frame of each strip, whole and under a title. `&` is two marbles in one cell.
pub fn side_by_side(strips: &[(String, Strip)]) -> String {
    let (mut canvas, mut titles, mut left) = (Canvas::default(), String::new(), 0);
    for (title, strip) in strips {
        let (rows, columns) = (strip.board.rows(), strip.board.columns());
        Frames { strip, rows, columns }.draw(&mut canvas, left, strip.tilts.len());
        if let Some([one, other]) = strip.tilts.last().map(|tilt| tilt.after.marbles())
            && one.cell == other.cell
        {
            canvas.write(1 + one.cell.row, left + 2 * one.cell.column, "&", Ink::Fault);
        }
        let pitch = (2 * columns - 1).max(title.width()) + GAP;
        titles += &(Ink::Bold.paint(title) + &" ".repeat(pitch - title.width()));
        left += pitch;
    }
    // The titles take the place of the frames' numbers.
    canvas.0.iter_mut().take(1).for_each(Vec::clear);
    titles.trim_end().to_owned() + &canvas.into_text()
}

impl Frames<'_> {
    fn view(&self, step: usize) -> (Range<usize>, Range<usize>) {
        let Strip { board, tilts, .. } = *self.strip;
        let rolls = tilts[..step].last().into_iter().flat_map(|tilt| &tilt.rolls);
        let main = rolls.max_by_key(|roll| {
            (roll.stop == Stop::Hole, roll.from != roll.to, roll.color == Color::Red)
        });
        let focus = main.map(|roll| roll.to).or_else(|| board.start().cells(Color::Red).next());
        let Cell { row, column } = focus.unwrap_or(Cell { row: 0, column: 0 });
        (window(board.rows(), self.rows, row), window(board.columns(), self.columns, column))
    }

    fn draw(&self, canvas: &mut Canvas, left: usize, step: usize) {
        let Strip { board, tilts, flagged, tinted } = *self.strip;
        let ((rows, columns), notation) = (self.view(step), board.notation());
        let mut put = |Cell { row, column }, letter: char, ink| {
            if rows.contains(&row) && columns.contains(&column) {
                let (row, column) = (1 + row - rows.start, left + 2 * (column - columns.start));
                canvas.write(row, column, &letter.to_string(), ink);
            }
        };
        let look = |color| match (color, notation) {
            (Color::Red, Notation::Judge) => ('R', Ink::Red),
            (Color::Red, Notation::Tilt) => ('G', Ink::Green),
            (Color::Blue, _) => ('B', Ink::Blue),
        };
        for row in rows.clone() {
            for cell in columns.clone().map(|column| Cell { row, column }) {
                match board.square(cell) {
                    Square::Wall => put(cell, Square::Wall.letter(notation), Ink::Plain),
                    Square::Hole => put(cell, 'O', Ink::Bold),
                    Square::Floor | Square::Red | Square::Blue => put(cell, '.', Ink::Dim),
                }
            }
        }
        let Some(tilt) = tilts[..step].last() else {
            for &cell in tinted.iter().filter(|&&cell| board.square(cell) != Square::Hole) {
                put(cell, '+', look(Color::Red).1);
            }
            for marble in board.start().marbles() {
                put(marble.cell, look(marble.color).0, look(marble.color).1);
            }
            return canvas.write(0, left, "0", Ink::Bold);
        };

        let arrow = ['<', '>', '^', 'v'][tilt.direction as usize];
        for roll in &tilt.rolls {
            let (first, last) = (roll.from.min(roll.to), roll.from.max(roll.to));
            for row in first.row.max(rows.start)..rows.end.min(last.row + 1) {
                for column in first.column.max(columns.start)..columns.end.min(last.column + 1) {
                    put(Cell { row, column }, arrow, look(roll.color).1);
                }
            }
        }
        for roll in &tilt.rolls {
            put(roll.from, look(roll.color).0.to_ascii_lowercase(), look(roll.color).1);
        }
        for roll in &tilt.rolls {
            let (letter, ink) = look(roll.color);
            put(roll.to, if roll.stop == Stop::Hole { '@' } else { letter }, ink);
        }
        let is_faulty = flagged == Some(step) || self.strip.status(step) == Status::Lost;
        let (mark, ink) = if is_faulty { (" !!", Ink::Fault) } else { ("", Ink::Bold) };
        canvas.write(0, left, &format!("{step} {}{mark}", tilt.direction), ink);
    }
}
