//! Where somebody's route first goes wrong, and what to play next.
//!
//! The tilts played plus the fewest still needed never fall along a route, so the first step at
//! which they rise is found by bisection, in a few searches.

use super::memory_of;
use crate::marble::{Board, Direction, Route, Status, Tilt};
use crate::search::{GaveUp, Progress, Search};

/// What is wrong with a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadTilt {
    /// A blue marble drops.
    Loses,
    /// The game was already over.
    AfterTheEnd,
    /// The board could be won before it, and cannot after it.
    DeadEnd { better: Direction },
    /// It lies on no shortest route: at best the whole route now takes `total` tilts.
    Detour { better: Direction, total: usize },
}

/// How the game stands after the last tilt that could be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won,
    Lost,
    /// It can still be won, in `remaining` tilts that start with `next`.
    Open {
        next: Direction,
        remaining: usize,
    },
    /// It could no longer be won after `since` tilts: 0 if it never could.
    Stuck {
        since: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub route: Route,
    /// The route's tilts, up to the one that ends the game.
    pub tilts: Vec<Tilt>,
    /// The first fault, and its tilt counted from 1.
    pub fault: Option<(usize, BadTilt)>,
    pub end: End,
}

impl Review {
    /// The bytes that it holds.
    pub fn memory(&self) -> u64 {
        memory_of(&self.tilts)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The tilts that could be played.
    pub played: usize,
    pub end: End,
    /// The move limit, if the quickest win from here breaks it.
    pub over_limit: Option<usize>,
}

/// A route being played, and searches from the positions along it.
struct Game<'a> {
    board: &'a Board,
    tilts: Vec<Tilt>,
    search: Search<'a>,
}

impl<'a> Game<'a> {
    fn new(board: &'a Board, route: &Route, search: &Search<'a>) -> Result<Self, GaveUp> {
        let tilts = board.record(board.play(route), search)?;
        Ok(Self { board, search: search.holding(memory_of(&tilts)), tilts })
    }

    /// A shortest win after `steps` tilts, in at most `limit` more.
    fn best_after(&self, steps: usize, limit: Option<usize>) -> Result<Option<Route>, GaveUp> {
        let search = self.search.max_moves(limit);
        let Some(last) = self.tilts[..steps].last() else {
            return Ok(self.board.solve(&search)?.route());
        };
        Ok(match last.status() {
            Status::Won => Some(Route::default()),
            Status::Lost => None,
            Status::Open => {
                let search = search.holding(self.board.memory());
                search.afford(self.board.memory(), Progress::default())?;
                self.board.starting_from(&last.after).solve(&search)?.route()
            }
        })
    }

    /// The fewest steps after which no win fits in `total` tilts in all, or one more than were played.
    fn first_without_win(&self, total: Option<usize>) -> Result<usize, GaveUp> {
        let (mut low, mut high) = (0, self.tilts.len() + 1);
        while low < high {
            let steps = low.midpoint(high);
            let wins = total.is_none_or(|total| steps <= total)
                && self.best_after(steps, total.map(|total| total - steps))?.is_some();
            (low, high) = if wins { (steps + 1, high) } else { (low, steps) };
        }
        Ok(low)
    }

    fn end(&self) -> Result<End, GaveUp> {
        if self.tilts.last().is_some_and(|last| last.status() == Status::Lost) {
            return Ok(End::Lost);
        }
        Ok(match self.best_after(self.tilts.len(), None)?.as_deref() {
            Some([]) => End::Won,
            Some(rest) => End::Open { next: rest[0], remaining: rest.len() },
            None if self.tilts.is_empty() => End::Stuck { since: 0 },
            None => End::Stuck { since: self.first_without_win(None)? },
        })
    }

    /// The first tilt that is on no route of `fewest` tilts.
    fn first_wrong_tilt(&self, fewest: usize) -> Result<Option<(usize, BadTilt)>, GaveUp> {
        let step = self.first_without_win(Some(fewest))?;
        let Some(tilt) = self.tilts.get(step - 1) else { return Ok(None) };
        if tilt.status() == Status::Lost {
            return Ok(Some((step, BadTilt::Loses)));
        }
        let better = self.best_after(step - 1, None)?.and_then(|rest| rest.first().copied());
        let total = self.best_after(step, None)?.map(|rest| step + rest.len());
        Ok(better.map(|better| match total {
            Some(total) => (step, BadTilt::Detour { better, total }),
            None => (step, BadTilt::DeadEnd { better }),
        }))
    }
}

impl Board {
    /// Compares `route` with the shortest, which takes `fewest` tilts if the board can be won.
    #[doc(hidden)]
    pub fn review(
        &self,
        route: Route,
        fewest: Option<usize>,
        search: &Search,
    ) -> Result<Review, GaveUp> {
        let game = Game::new(self, &route, search)?;
        let (end, played) = (game.end()?, game.tilts.len());
        let wrong_tilt = fewest.map(|fewest| game.first_wrong_tilt(fewest)).transpose()?.flatten();
        let fault = wrong_tilt
            .or((end == End::Lost).then_some((played, BadTilt::Loses)))
            .or((played < route.len()).then_some((played + 1, BadTilt::AfterTheEnd)));
        Ok(Review { route, tilts: game.tilts, fault, end })
    }

    /// What to play after `route`.
    #[doc(hidden)]
    pub fn hint_after(&self, route: &Route, search: &Search) -> Result<Hint, GaveUp> {
        let game = Game::new(self, route, search)?;
        let (end, played) = (game.end()?, game.tilts.len());
        let total = played + if let End::Open { remaining, .. } = end { remaining } else { 0 };
        let can_win = matches!(end, End::Open { .. } | End::Won);
        Ok(Hint {
            played,
            end,
            over_limit: search.max_moves.filter(|&limit| can_win && total > limit),
        })
    }
}
