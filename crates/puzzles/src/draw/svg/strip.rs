//! A route as a strip of boards: the start, then the board after each tilt.

use super::board::Grid;
use super::palette::{BLUE, FAULT, GREEN, INK, MUTED, ORANGE};
use super::{Drawing, Point, stroked};
use crate::draw::shown_steps;
use crate::marble::explain::statuses;
use crate::marble::{Board, Cell, Status, Tilt};

const GAP: f64 = 16.0;
const CAPTION: f64 = 30.0;
const MAX_FRAMES: usize = 100;
const MAX_BYTES: usize = 600_000;
const MAX_AREA: f64 = 7e6;

/// The tilts need not be possible: only their directions and rolls are drawn.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    pub board: &'a Board,
    pub tilts: &'a [Tilt],
    /// The tilt to mark as the first fault, counted from 1.
    pub flagged: Option<usize>,
    /// Cells to pick out on the starting board.
    pub tinted: &'a [Cell],
}

impl<'a> Strip<'a> {
    pub fn new(board: &'a Board, tilts: &'a [Tilt]) -> Self {
        Self { board, tilts, flagged: None, tinted: &[] }
    }

    /// How the game stands after `step` tilts.
    pub fn status(&self, step: usize) -> Status {
        statuses(&self.tilts[..step]).last().unwrap_or(Status::Open)
    }

    pub fn draw(&self) -> Drawing {
        let grid = Grid::of(self.board);
        let start = grid.start(self.board, self.tinted);
        let ground = grid.ground(|cell| self.board.square(cell), &[]);
        let pitch = (start.width.max(90.0) + GAP, start.height + CAPTION + GAP);

        let most = (MAX_BYTES / start.body.len()).min((MAX_AREA / (pitch.0 * pitch.1)) as usize);
        let steps = shown_steps(self.tilts.len(), most.clamp(2, MAX_FRAMES), self.flagged);
        let mut frames = vec![self.captioned(0, &start)];
        for pair in steps.windows(2) {
            if pair[1] > pair[0] + 1 {
                let mut skipped = Drawing::new(ground.width, ground.height + CAPTION);
                skipped.ellipsis((ground.width / 2.0, CAPTION + ground.height / 2.0), (20.0, 0.0));
                frames.push(skipped);
            }
            let mut board = ground.clone();
            grid.rolled(&mut board, &self.tilts[pair[1] - 1]);
            frames.push(self.captioned(pair[1], &board));
        }

        let across = frames_across(frames.len(), pitch);
        let mut strip = Drawing::default();
        for (index, frame) in frames.iter().enumerate() {
            let (row, column) = (index / across, index % across);
            strip.place(frame, (column as f64 * pitch.0, row as f64 * pitch.1));
        }
        strip
    }

    fn captioned(&self, step: usize, board: &Drawing) -> Drawing {
        let mut frame = Drawing::new(board.width.max(90.0), 0.0);
        frame.place(board, (0.0, CAPTION));
        let end = frame.label_from(&step.to_string(), (4.0, 13.0), 14.0, MUTED);
        let Some(tilt) = step.checked_sub(1).map(|index| &self.tilts[index]) else { return frame };
        frame.label(tilt.direction.arrow(), (end + 20.0, 13.0), 15.0, INK);

        let is_flagged = self.flagged == Some(step);
        if is_flagged {
            let size = (board.width + 7.0, board.height + 7.0);
            frame.rectangle((-3.5, CAPTION - 3.5), size, 9.0, &stroked(FAULT, 3.0));
        }
        let mark = match self.status(step) {
            Status::Lost => Some(('✗', FAULT)),
            _ if is_flagged => Some(('!', FAULT)),
            Status::Won => Some(('✓', GREEN)),
            Status::Open => None,
        };
        if let Some((symbol, color)) = mark {
            frame.badge((frame.width - 13.0, 12.0), 11.0, symbol, color);
        }
        frame
    }
}

/// Returns how many frames to put in a row. Few frames fit a blog's column, and many make a poster.
/// Rows come out about equally full.
fn frames_across(frames: usize, (width, height): Point) -> usize {
    let most = (1000.0 / width).max((1.2 * frames as f64 * height / width).sqrt().ceil()) as usize;
    frames.div_ceil(frames.div_ceil(most.max(1)))
}

/// Whose route a heading is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Shortest,
    Rival,
    /// No route wins.
    Nobody,
}

/// A symbol for the owner, then a figure such as `7`, `79 > 10` or `-1`.
pub fn heading(owner: Owner, figure: &str) -> Drawing {
    let (symbol, color) = match owner {
        Owner::Shortest => ('★', BLUE),
        Owner::Rival => ('☺', ORANGE),
        Owner::Nobody => ('✗', FAULT),
    };
    let mut heading = Drawing::new(0.0, 30.0);
    heading.badge((15.0, 15.0), 15.0, symbol, color);
    heading.width = heading.label_from(figure, (40.0, 15.0), 18.0, INK);
    heading
}
