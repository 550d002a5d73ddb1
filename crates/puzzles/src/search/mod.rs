//! What searches share: limits, progress, cancellation, and the kinds of result.

#[doc(hidden)]
pub mod parallel;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

/// The limits and observers of a search.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use tiltile::marble::Board;
/// use tiltile::{Outcome, Reason, Search};
///
/// let board: Board = "R..\n.#.\nB#O".parse()?;
/// assert_eq!(board.solve(&Search::new().max_moves(Some(1)))?, Outcome::NoneWithinLimit);
///
/// let stop = AtomicBool::new(true);
/// let gave_up = board.solve(&Search::new().cancel_on(&stop)).unwrap_err();
/// assert_eq!(gave_up.reason, Reason::Cancelled);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Search<'a> {
    pub(crate) max_moves: Option<usize>,
    #[doc(hidden)]
    pub max_memory: u64,
    pub(crate) threads: usize,
    /// The bytes of `max_memory` that are already in use.
    held: u64,
    observer: Option<&'a (dyn Fn(Progress) + Sync)>,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Search<'a> {
    /// The memory that a search may use unless told otherwise: 2 GiB.
    pub const DEFAULT_MAX_MEMORY: u64 = 2 << 30;

    /// A search on one thread, with no move limit and [`Self::DEFAULT_MAX_MEMORY`].
    pub const fn new() -> Self {
        Self {
            max_moves: None,
            max_memory: Self::DEFAULT_MAX_MEMORY,
            threads: 1,
            held: 0,
            observer: None,
            cancel: None,
        }
    }

    /// Accepts only routes of at most this many tilts or steps. `None` lifts the limit.
    pub const fn max_moves(mut self, moves: Option<usize>) -> Self {
        self.max_moves = moves;
        self
    }

    /// Gives up rather than hold more than this many bytes, the puzzle's own included.
    ///
    /// Half of it, at most 6 MiB, is left for the allocator and the rest of the program. Two
    /// marbles on a board of up to 10 x 10 need only a fixed 32 KiB, which is not counted.
    pub const fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Lets a large board use this many threads. The result does not depend on the number.
    pub const fn threads(mut self, threads: usize) -> Self {
        self.threads = if threads == 0 { 1 } else { threads };
        self
    }

    /// Calls `observer` now and then during a long search, on the thread that started it.
    pub const fn on_progress(mut self, observer: &'a (dyn Fn(Progress) + Sync)) -> Self {
        self.observer = Some(observer);
        self
    }

    /// Gives up soon after `flag` becomes true.
    pub const fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Tells the observer how far the search is, and says whether it may go on.
    pub(crate) fn report(&self, progress: Progress) -> Result<(), GaveUp> {
        if let Some(observer) = self.observer {
            observer(progress);
        }
        self.check_cancelled(progress)
    }

    pub(crate) fn check_cancelled(&self, progress: Progress) -> Result<(), GaveUp> {
        if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(GaveUp { reason: Reason::Cancelled, progress });
        }
        Ok(())
    }

    /// The same search, for work during which `bytes` more stay allocated.
    #[doc(hidden)]
    pub const fn holding(mut self, bytes: u64) -> Self {
        self.held += bytes;
        self
    }

    /// The bytes that the search may hold in all.
    #[doc(hidden)]
    pub fn room(&self) -> u64 {
        let overhead = (self.max_memory / 2).min(6 << 20);
        self.max_memory.saturating_sub(overhead + self.held)
    }

    /// Says whether the search may hold `bytes` in all. Ask before allocating.
    pub(crate) fn afford(&self, bytes: u64, progress: Progress) -> Result<(), GaveUp> {
        if bytes > self.room() {
            return Err(GaveUp { reason: Reason::Memory { limit: self.max_memory }, progress });
        }
        Ok(())
    }

    pub(crate) fn allows(&self, moves: usize) -> bool {
        self.max_moves.is_none_or(|limit| moves <= limit)
    }
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Search")
            .field("max_moves", &self.max_moves)
            .field("max_memory", &self.max_memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// What a finished search found. Having no route is an answer, not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<Route> {
    /// A shortest route.
    Solved(Route),
    /// No route of any length exists.
    Unsolvable,
    /// No route fits [`Search::max_moves`]. A longer one may exist.
    NoneWithinLimit,
}

impl<Route> Outcome<Route> {
    /// The route, if there is one.
    pub fn route(self) -> Option<Route> {
        match self {
            Self::Solved(route) => Some(route),
            Self::Unsolvable | Self::NoneWithinLimit => None,
        }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn map<T>(self, change: impl FnOnce(Route) -> T) -> Outcome<T> {
        match self {
            Self::Solved(route) => Outcome::Solved(change(route)),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::NoneWithinLimit => Outcome::NoneWithinLimit,
        }
    }

    #[doc(hidden)]
    pub fn as_ref(&self) -> Outcome<&Route> {
        match self {
            Self::Solved(route) => Outcome::Solved(route),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::NoneWithinLimit => Outcome::NoneWithinLimit,
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Every route of this many moves or fewer has been tried.
    pub depth: usize,
    /// The positions, or tiles, reached so far.
    pub positions: u64,
    /// The bytes that the search holds.
    pub memory: u64,
}

/// A search that stopped before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GaveUp {
    /// Why it stopped.
    pub reason: Reason,
    /// How far it came. A board has no solution of `progress.depth` tilts or fewer.
    pub progress: Progress,
}

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Going on would pass [`Search::max_memory`].
    Memory {
        /// That limit, in bytes.
        limit: u64,
    },
    /// The flag given to [`Search::cancel_on`] was set.
    Cancelled,
}
