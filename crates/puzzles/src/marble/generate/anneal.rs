//! Simulated annealing towards boards that need many tilts, in whole numbers only.

use crate::marble::Board;
use crate::random::Random;

/// A family of boards to search.
pub trait Design {
    /// A board, or as much of one as is varied.
    type Draft;

    const SCHEDULE: Schedule;
    /// Steps that take some milliseconds, so that a caller can heed a clock between them.
    const STEPS_PER_BATCH: u64 = 500;

    fn fresh(&self, random: &mut Random) -> Self::Draft;

    fn vary(&self, draft: &Self::Draft, random: &mut Random) -> Self::Draft;

    /// At least the tilts that any board made from `draft` needs.
    fn score(&mut self, draft: &Self::Draft) -> usize;

    /// The deepest board of at most `max_tilts` tilts that the draft just scored makes.
    fn finish(
        &mut self,
        draft: &Self::Draft,
        max_tilts: usize,
        random: &mut Random,
    ) -> Option<Found>;
}

/// One cooling, after which the search starts afresh.
///
/// A temperature is the loss that is accepted half of the time, in 256ths of a tilt.
pub struct Schedule {
    pub steps: u64,
    pub hot: u64,
    pub cold: u64,
}

/// A board, and the tilts that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub board: Board,
    pub tilts: usize,
}

/// A search that its caller advances, and may leave at any time.
pub struct Annealer<D: Design> {
    design: D,
    random: Random,
    current: Option<(D::Draft, usize)>,
    steps: u64,
    max_tilts: usize,
    best: Option<Found>,
}

impl<D: Design> Annealer<D> {
    pub fn new(design: D, seed: u64) -> Self {
        let random = Random::new(seed);
        Self { design, random, current: None, steps: 0, max_tilts: usize::MAX, best: None }
    }

    /// Stops at a board of exactly this many tilts.
    pub fn up_to(self, max_tilts: usize) -> Self {
        Self { max_tilts, ..self }
    }

    pub fn design(&self) -> &D {
        &self.design
    }

    pub fn best(&self) -> Option<&Found> {
        self.best.as_ref()
    }

    /// Scores up to `steps` more drafts.
    pub fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            if self.record() == self.max_tilts {
                return;
            }
            self.step();
        }
    }

    /// The tilts that the best board needs, or 0.
    pub fn record(&self) -> usize {
        self.best.as_ref().map_or(0, |found| found.tilts)
    }

    fn step(&mut self) {
        let Schedule { steps, hot, cold } = D::SCHEDULE;
        let age = self.steps % steps;
        self.steps += 1;
        let (draft, to_beat) = match &self.current {
            Some((draft, score)) if age > 0 => (self.design.vary(draft, &mut self.random), *score),
            _ => (self.design.fresh(&mut self.random), 0),
        };
        let score = self.design.score(&draft);
        if score > self.record() {
            let found = self.design.finish(&draft, self.max_tilts, &mut self.random);
            if found.as_ref().is_some_and(|found| found.tilts > self.record()) {
                self.best = found;
            }
        }
        let temperature = hot - (hot - cold) * age / steps;
        let allowance = (temperature * negative_log2(self.random.bits())) >> 16;
        if score + allowance as usize >= to_beat {
            self.current = Some((draft, score));
        }
    }
}

/// About -log2 of `bits` as a fraction of 2^64, in 256ths. Floats would differ by platform.
fn negative_log2(bits: u64) -> u64 {
    let zeros = (bits | 1).leading_zeros();
    256 * u64::from(zeros) + (!(bits << zeros) >> 55 & 255)
}
