//! Shares the time out among the kinds of generated input, and counts what became of them.
//!
//! A clock may end a kind early here, since SAME says what was tried and promises nothing more.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use tiltile_format::Phase;
use tiltile_i18n::{Message, say};
use tiltile_judge::problem::TriedInputs;

use super::vetting::Objection;
use crate::package::Digest;

/// The kind of an input. It is `None` for one from a generator.
type InputKind = Option<Phase>;

#[derive(Default)]
pub struct Tally {
    /// The user's seed. Only its inputs are counted.
    seed: u64,
    current: Option<Round>,
    /// The first number that has given each input of a seed.
    numbers: HashMap<(u64, Digest), u64>,
    kinds: BTreeMap<InputKind, KindTally>,
}

/// The seed and the kind that are being tried.
struct Round {
    seed: u64,
    kind: InputKind,
    started: Duration,
}

#[derive(Default)]
struct KindTally {
    inputs: HashSet<Digest>,
    is_cut_short: bool,
}

fn time_for(kind: InputKind) -> Duration {
    Duration::from_secs(match kind {
        Some(Phase::Small) => 8,
        Some(Phase::Edges | Phase::Medium) => 4,
        Some(Phase::Largest) => 12,
        None => 30,
    })
}

impl Tally {
    pub fn new(seed: u64, kinds: impl IntoIterator<Item = InputKind>) -> Self {
        let kinds = kinds.into_iter().map(|kind| (kind, KindTally::default())).collect();
        Self { seed, kinds, ..Self::default() }
    }

    /// Whether there is time for another input of that kind. Number 0 starts a new round.
    pub fn has_time(&mut self, seed: u64, number: u64, kind: InputKind, now: Duration) -> bool {
        if number == 0 && seed == self.seed {
            *self = Self::new(seed, Vec::from_iter(self.kinds.keys().copied()));
        }
        self.current.take_if(|round| (round.seed, round.kind) != (seed, kind) || number == 0);
        let round = self.current.get_or_insert(Round { seed, kind, started: now });
        let has_time = now.saturating_sub(round.started) < time_for(kind);
        if seed == self.seed {
            self.kinds.entry(kind).or_default().is_cut_short |= !has_time;
        }
        has_time
    }

    /// Whether no earlier number has given this input.
    pub fn is_new(&mut self, seed: u64, number: u64, input: Digest) -> bool {
        *self.numbers.entry((seed, input)).or_insert(number) == number
    }

    pub fn record(&mut self, seed: u64, kind: InputKind, input: Digest) {
        if seed == self.seed {
            self.kinds.entry(kind).or_default().inputs.insert(input);
        }
    }

    pub fn by_kind(&self, objection_to: impl Fn(&Digest) -> Option<Objection>) -> Vec<TriedInputs> {
        let tried = |(&kind, KindTally { inputs, is_cut_short }): (&InputKind, &KindTally)| {
            let count =
                |wanted| inputs.iter().filter(|input| objection_to(input) == wanted).count();
            let (code, name) = match kind {
                Some(Phase::Small) => ("small", Message::new(|it| say!(it, against::small))),
                Some(Phase::Edges) => ("edges", Message::new(|it| say!(it, against::edges))),
                Some(Phase::Medium) => ("medium", Message::new(|it| say!(it, against::medium))),
                Some(Phase::Largest) => ("largest", Message::new(|it| say!(it, against::largest))),
                None => ("generator", Message::new(|it| say!(it, against::generated))),
            };
            let [compared, dropped, disputed] =
                [None, Some(Objection::Fails), Some(Objection::Disputed)].map(count);
            TriedInputs { code, name, compared, dropped, disputed, is_cut_short: *is_cut_short }
        };
        self.kinds.iter().map(tried).collect()
    }
}
