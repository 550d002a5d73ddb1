//! Each choice of a model, written as a student would, with nothing to make it quick.

use std::collections::{HashSet, VecDeque};

use super::naive_tilt::{self, Rolled};
use super::*;
use crate::marble::{Cell, Color};

/// Red's cell, and blue's unless it is gone.
type Place = (Cell, Option<Cell>);

/// Why a search was cut off.
#[derive(Debug, PartialEq, Eq)]
pub enum Cutoff {
    /// Deeper than the test's boards have positions, so it goes round in a circle.
    Endless,
    TooMuchWork,
}

const MAX_DEPTH: usize = 400;
const MAX_TILTS: usize = 30_000;

enum Step {
    Skipped,
    /// Skipped, and so are the directions after it.
    Last,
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
            let Some(mut place) = place else { return Ok(Some(route)) };
            let ends_stack = limit_test == LimitTest::EndsSearch && traversal == Traversal::Stack;
            if is_late && win_test == WinTest::WhenTaken && route.len() > limit
                || ends_stack && route.len() == limit
            {
                break;
            } else if !is_late && route.len() == limit {
                continue;
            }
            for direction in order {
                let longer = [&route[..], &[direction]].concat();
                match self.step(&mut place, &route, direction)? {
                    Step::Skipped => {}
                    Step::Last => break,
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
    fn recurse(&mut self, mut place: Place, route: &[Direction]) -> Result<bool, Cutoff> {
        if self.model.marking == Marking::WhenTaken {
            self.mark(place);
        }
        let is_at_limit = self.model.max_moves.is_some_and(|limit| route.len() >= limit);
        if is_at_limit && self.model.limit_test != LimitTest::Late {
            return Ok(false);
        }
        for direction in self.model.order {
            let longer = [route, &[direction]].concat();
            let is_over = match self.step(&mut place, route, direction)? {
                Step::Skipped => false,
                Step::Last => break,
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

    fn step(
        &mut self,
        place: &mut Place,
        route: &[Direction],
        way: Direction,
    ) -> Result<Step, Cutoff> {
        self.tilts += 1;
        if route.len() > MAX_DEPTH {
            return Err(Cutoff::Endless);
        } else if self.tilts > MAX_TILTS {
            return Err(Cutoff::TooMuchWork);
        }
        let is_barred = route.last().is_some_and(|&last| match self.model.turns {
            Turns::Any => false,
            Turns::NoRepeat => last == way,
            Turns::OtherAxis => last as usize / 2 == way as usize / 2,
        });
        let rule = self.model.rule;
        if is_barred {
            return Ok(Step::Skipped);
        }
        let from = *place;
        let Rolled { case, mut red, mut blue, red_drops, blue_drops, overlooked } =
            naive_tilt::tilt(rule, self.board, from, way);
        if !self.model.undoes_tilts {
            *place = (red, blue);
        }
        let is_discarded = match rule.must_move {
            MustMove::Neither => false,
            MustMove::One(Color::Red) => red == from.0,
            MustMove::One(Color::Blue) => blue == from.1,
            MustMove::Both => red == from.0 || blue == from.1,
            MustMove::RedIfAlone => self.board.open_neighbour(from.0, way).is_none(),
        };
        let both_drop = rule.both_drop[case];
        if is_discarded || !rule.is_tried[case] {
            return Ok(Step::Skipped);
        } else if red_drops && (!blue_drops || both_drop == BothDrop::Wins) {
            return Ok(Step::Won);
        } else if red_drops && both_drop == BothDrop::EndsSearch {
            return Ok(Step::Fatal);
        } else if let Some(place) = overlooked.filter(|_| red_drops) {
            (red, blue) = place;
        } else if blue_drops {
            match rule.blue_drop[case] {
                BlueDrop::EndsSearch => return Ok(Step::Fatal),
                BlueDrop::EndsPosition => return Ok(Step::Last),
                BlueDrop::Ignored { rolls_out: true } if !red_drops => {}
                BlueDrop::Ignored { rolls_out: false } if !red_drops => blue = None,
                _ => return Ok(Step::Skipped),
            }
        }
        Ok(match () {
            _ if self.model.skips_still && (red, blue) == from => Step::Skipped,
            _ if self.visit((red, blue)) => Step::To((red, blue)),
            _ if self.model.breaks_on_seen => Step::Last,
            _ => Step::Skipped,
        })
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
