//! A wrong step: the position, what the program made of a tilt, and what the tilt does.

use tiltile_i18n::{Language, say};
use tiltile_judge::paragraph::Picture;
use tiltile_puzzles::draw::svg::Drawing;
use tiltile_puzzles::draw::svg::board::Grid;
use tiltile_puzzles::draw::svg::palette::{FAULT, GREEN, INK};
use tiltile_puzzles::draw::svg::strip::Strip;
use tiltile_puzzles::draw::terminal;

use crate::tracing::WrongStep;

impl Picture for WrongStep {
    fn text(&self, _: usize, language: Language) -> String {
        let (board, wrong, right) = (self.before(), self.wrong_tilt(), [self.right_tilt()]);
        let mut frames = vec![(say!(language, step::before), Strip::new(&board, &[]))];
        if wrong.is_some() {
            frames.push((say!(language, step::yours), Strip::new(&board, wrong.as_slice())));
        }
        let title = match wrong {
            Some(_) => say!(language, step::correct),
            None => say!(language, step::never_reached),
        };
        frames.push((title, Strip::new(&board, &right)));
        terminal::board::side_by_side(&frames)
    }

    /// Draws the wrong step. The program's tilt has a cross, and the right one a tick.
    fn svg(&self, _: Language) -> Option<String> {
        let (board, grid) = (self.before(), Grid::of(&self.board));
        let ground = grid.ground(|cell| board.square(cell), &[]);
        let mut before = ground.clone();
        grid.resting(&mut before, board.start().marbles());
        let mut picture = Drawing::new(0.0, 24.0).above(&before, 6.0);
        let tilts = [(self.wrong_tilt(), '✗', FAULT), (Some(self.right_tilt()), '✓', GREEN)];
        for (tilt, symbol, color) in tilts {
            let Some(tilt) = tilt else { continue };
            let (mut caption, mut after) = (Drawing::new(0.0, 24.0), ground.clone());
            caption.label(tilt.direction.arrow(), (12.0, 12.0), 15.0, INK);
            caption.badge((ground.width - 13.0, 12.0), 11.0, symbol, color);
            grid.rolled(&mut after, &tilt);
            picture = picture.beside(&caption.above(&after, 6.0), 16.0);
        }
        Some(picture.to_svg())
    }
}
