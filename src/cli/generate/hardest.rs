//! `--hardest`: an annealer on every core, until the time is up or Ctrl-C is pressed.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use clap::{Arg, ArgMatches};
use tiltile_i18n::{Language, say};
use tiltile_puzzles::marble::generate::{Annealer, Design};
use tiltile_puzzles::search::parallel;

use super::random_of;
use crate::cli::failure::note;
use crate::cli::interrupt::{self, InterruptGuard};
use crate::cli::progress::StatusLine;
use crate::cli::{Exit, Failure, args};

const DEFAULT_TIME: Duration = Duration::from_secs(30);

pub fn seconds(language: Language) -> Arg {
    args::option(
        "seconds",
        "S",
        say!(language, generate::seconds, default = DEFAULT_TIME.as_secs()),
    )
    .allow_negative_numbers(true)
    .value_parser(args::seconds(args::ABOVE_ZERO, language))
}

/// Searches the boards of `design`, and prints the deepest.
pub fn print<D: Design>(
    design: impl Fn() -> D + Sync,
    matches: &ArgMatches,
    language: Language,
) -> Result<(), Failure> {
    let budget = matches.get_one("seconds").copied().unwrap_or(DEFAULT_TIME);
    let (threads, mut random) = (args::threads_of(matches), random_of(matches));
    let (_guard, status, started) = (InterruptGuard::start(), StatusLine::new(), Instant::now());
    let record = AtomicUsize::new(0);

    let seeds = (0..threads).map(|_| random.bits()).collect();
    let results = parallel::map(threads, seeds, |seed| {
        let mut annealer = Annealer::new(design(), seed);
        loop {
            annealer.advance(D::STEPS_PER_BATCH);
            let tilts =
                record.fetch_max(annealer.record(), Ordering::Relaxed).max(annealer.record());
            let left = budget.saturating_sub(started.elapsed());
            if left.is_zero() || interrupt::is_requested() {
                return annealer.best().cloned();
            }
            status.show(|| say!(language, generate::searching, tilts, seconds = left.as_secs()));
        }
    });
    drop(status);

    let best = results.into_iter().flatten().max_by_key(|found| found.tilts);
    let best =
        best.ok_or_else(|| Failure::new(Exit::GaveUp, say!(language, generate::none_solvable)))?;
    write!(io::stdout(), "{}", best.board)?;
    note(language, say!(language, generate::deepest, tilts = best.tilts));
    Ok(())
}
