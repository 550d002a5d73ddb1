//! Each choice of a model, written as a student would, with nothing to make it quick.

use std::collections::{HashSet, VecDeque};

use super::*;
use crate::marble::{Cell, Color, Square};

/// Red's cell, and blue's unless it is gone.
type Place = (Cell, Option<Cell>);

/// Why a search was cut off.
#[derive(Debug, PartialEq, Eq)]
pub enum Cutoff {
    /// Deeper than the test's boards have positions, so it goes round in a circle.
    Endless,
    TooMuchWork,
}

const DEEPEST: usize = 400;
const MOST_TILTS: usize = 30_000;

enum Step {
    Skipped,
    To(Place),
    Won,
    Fatal,
}

struct Program<'a> {
    model: Model,
    board: &'a Board,
    places: HashSet<Place>,
    reds: HashSet<Cell>,
    blues: HashSet<Option<Cell>>,
    tilts: usize,
    best: Option<Vec<Direction>>,
}

pub fn solve(model: Model, board: &Board) -> Result<Option<Route>, Cutoff> {
    let (places, reds, blues) = Default::default();
    let mut program = Program { model, board, places, reds, blues, tilts: 0, best: None };
    let cell = |color| board.start().cells(color).next();
    let start = (cell(Color::Red).unwrap(), cell(Color::Blue));
    if model.marking == Marking::OnArrival {
        program.mark(start);
    }
    let route = match model.traversal {
        Traversal::Queue | Traversal::Stack => program.iterate(start)?,
        Traversal::FirstWin | Traversal::BestWin => {
            program.recurse(start, &[])?;
            program.best
        }
    };
    Ok(route.map(Route::from))
}

impl Program<'_> {
    fn iterate(&mut self, start: Place) -> Result<Option<Vec<Direction>>, Cutoff> {
        let Model { traversal, win_test, limit_test, max_moves, order, .. } = self.model;
        let (limit, is_late) = (max_moves.unwrap_or(usize::MAX), limit_test == LimitTest::Late);
        let mut queue = VecDeque::from([(Some(start), Vec::new())]);
        while let Some((place, route)) =
            if traversal == Traversal::Stack { queue.pop_back() } else { queue.pop_front() }
        {
            if let Some(place) = place.filter(|_| self.model.marking == Marking::WhenTaken) {
                self.mark(place);
            }
            if !is_late && route.len() > limit {
                continue;
            }
            let Some(place) = place else { return Ok(Some(route)) };
            if is_late && win_test == WinTest::WhenTaken && route.len() > limit {
                break;
            } else if !is_late && route.len() == limit {
                continue;
            }
            for direction in order {
                let longer = [&route[..], &[direction]].concat();
                match self.step(place, &route, direction)? {
                    Step::Skipped => {}
                    Step::To(next) => queue.push_back((Some(next), longer)),
                    Step::Won if win_test == WinTest::OnTilt => return Ok(Some(longer)),
                    Step::Won => queue.push_back((None, longer)),
                    Step::Fatal => return Ok(None),
                }
            }
            if is_late && win_test == WinTest::OnTilt && route.len() >= limit {
                break;
            }
        }
        Ok(None)
    }

    /// Says whether the whole search is over.
    fn recurse(&mut self, place: Place, route: &[Direction]) -> Result<bool, Cutoff> {
        if self.model.marking == Marking::WhenTaken {
            self.mark(place);
        }
        let is_at_limit = self.model.max_moves.is_some_and(|limit| route.len() >= limit);
        if is_at_limit && self.model.limit_test == LimitTest::BeforeTilting {
            return Ok(false);
        }
        for direction in self.model.order {
            let longer = [route, &[direction]].concat();
            let is_over = match self.step(place, route, direction)? {
                Step::Skipped => false,
                Step::To(next) if is_at_limit => {
                    self.mark(next);
                    false
                }
                Step::To(next) => self.recurse(next, &longer)?,
                Step::Won => {
                    if self.best.as_ref().is_none_or(|best| longer.len() < best.len()) {
                        self.best = Some(longer);
                    }
                    self.model.traversal == Traversal::FirstWin
                }
                Step::Fatal => {
                    self.best = None;
                    true
                }
            };
            if is_over {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn step(&mut self, from: Place, route: &[Direction], way: Direction) -> Result<Step, Cutoff> {
        self.tilts += 1;
        if route.len() > DEEPEST {
            return Err(Cutoff::Endless);
        } else if self.tilts > MOST_TILTS {
            return Err(Cutoff::TooMuchWork);
        }
        let is_barred = route.last().is_some_and(|&last| match self.model.turns {
            Turns::Any => false,
            Turns::NoRepeat => last == way,
            Turns::OtherAxis => last as usize / 2 == way as usize / 2,
        });
        if is_barred {
            return Ok(Step::Skipped);
        }
        let rule = self.model.rule;
        let (red, mut blue) = self.tilt(from, way);
        let (red_drops, blue_drops) = (self.is_hole(red), blue.is_some_and(|it| self.is_hole(it)));
        if red_drops && (!blue_drops || rule.both_drop_wins[way as usize]) {
            return Ok(Step::Won);
        } else if blue_drops {
            match rule.blue_drop {
                BlueDrop::EndsSearch => return Ok(Step::Fatal),
                BlueDrop::Ignored { rolls_out: true } if !red_drops => {}
                BlueDrop::Ignored { rolls_out: false } if !red_drops => blue = None,
                _ => return Ok(Step::Skipped),
            }
        }
        let is_skipped = self.model.skips_still && (red, blue) == from || !self.visit((red, blue));
        Ok(if is_skipped { Step::Skipped } else { Step::To((red, blue)) })
    }

    fn tilt(&self, (red, blue): Place, way: Direction) -> Place {
        let Some(blue) = blue else { return (self.roll(red, None, way), None) };
        let red_first = || {
            let red = self.roll(red, Some(blue), way);
            (red, Some(self.roll(blue, Some(red), way)))
        };
        let blue_first = || {
            let blue = self.roll(blue, Some(red), way);
            (self.roll(red, Some(blue), way), Some(blue))
        };
        let is_red_ahead = match way {
            Direction::Left => red.column < blue.column,
            Direction::Right => red.column > blue.column,
            Direction::Up => red.row < blue.row,
            Direction::Down => red.row > blue.row,
        };
        match self.model.rule.collisions[way as usize] {
            Collision::Overlap => (self.roll(red, None, way), Some(self.roll(blue, None, way))),
            Collision::RollsFirst(Color::Red) => red_first(),
            Collision::FrontRollsFirst if is_red_ahead => red_first(),
            Collision::RollsFirst(Color::Blue) | Collision::FrontRollsFirst => blue_first(),
        }
    }

    fn roll(&self, at: Cell, other: Option<Cell>, way: Direction) -> Cell {
        match self.board.open_neighbour(at, way) {
            Some(next) if self.is_hole(next) && self.model.rule.hole == Hole::TakesRolling => next,
            Some(next) if self.is_hole(next) || Some(next) != other => self.roll(next, other, way),
            _ => at,
        }
    }

    fn is_hole(&self, cell: Cell) -> bool {
        self.board.square(cell) == Square::Hole
    }

    fn visit(&mut self, (red, blue): Place) -> bool {
        let is_new = match self.model.key {
            Key::Nothing => true,
            Key::Position => !self.places.contains(&(red, blue)),
            Key::RedCell => !self.reds.contains(&red),
            Key::EitherCell => !self.reds.contains(&red) || !self.blues.contains(&blue),
            Key::BothCells => !self.reds.contains(&red) && !self.blues.contains(&blue),
        };
        if is_new && self.model.marking != Marking::WhenTaken {
            self.mark((red, blue));
        }
        is_new
    }

    fn mark(&mut self, (red, blue): Place) {
        self.places.insert((red, blue));
        self.reds.insert(red);
        self.blues.insert(blue);
    }
}
