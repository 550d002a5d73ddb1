//! Scores each line by what the runs show of it: which of them cover it, what its mutations do to
//! them, and how directly the wrong value is computed from it.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use tiltile_lang::mutation::{Coverage, InstrumentedSource, NodeEdit, Span};
use tiltile_lang::source::{Kind, Node, Source};

use crate::report::{Reason, SuspiciousLine};

/// A line on which so many mutations have changed no wrong output has little to do with it.
const MIN_IDLE_MUTATIONS: usize = 4;
/// A mutation that fixes less has hit a right answer by chance.
const MIN_FIXED_SHARE: f64 = 0.1;

/// The coverage of the repair tests. It is empty where the program has no probes.
#[derive(Default)]
pub struct Spectrum {
    pub failing: Vec<Coverage>,
    pub passing: Vec<Coverage>,
}

/// What one mutation did to the tests that it ran on.
#[derive(Clone, Copy, Default)]
pub struct MutantEffect {
    /// How many failing tests passed with it, and how many it ran on.
    pub fixed: [usize; 2],
    /// How many passing tests failed with it, and how many it ran on.
    pub broken: [usize; 2],
    /// Whether a failing test got another output, without a new crash.
    pub changes_output: bool,
    /// Whether that output stayed right for longer.
    pub gets_further: bool,
}

#[derive(Default)]
struct LineFacts {
    place: Range<usize>,
    /// How many failing and passing runs cover it, or take its more suspicious branch.
    covered: [usize; 2],
    ochiai: f64,
    steps_back: Option<usize>,
    is_suspect: bool,
    mutations: usize,
    changing: usize,
    furthering: usize,
    /// How near its best mutation comes to a fix, from 0 to 1.
    fixed_share: f64,
}

pub struct Suspicion<'s> {
    source: &'s Source,
    lines: BTreeMap<usize, LineFacts>,
    /// How many runs fail, and how many pass.
    totals: [usize; 2],
}

impl Spectrum {
    /// Returns how many failing and passing runs pass a probe. With `None`, that is all of them.
    fn counts(&self, probe: Option<usize>) -> [usize; 2] {
        let covers = |it: &&Coverage| probe.is_none_or(|probe| it.passed.contains(&probe));
        [&self.failing, &self.passing].map(|runs| runs.iter().filter(covers).count())
    }

    fn ochiai(&self, [failing, passing]: [usize; 2]) -> f64 {
        failing as f64 / ((self.failing.len() * (failing + passing)).max(1) as f64).sqrt()
    }
}

impl<'s> Suspicion<'s> {
    /// `wrong_values` is the code that gives the first wrong word or the bad index, and `suspects` is
    /// what a cause may be about.
    pub fn new<'a>(
        source: &'s Source,
        instrumented: &InstrumentedSource<'a>,
        spectrum: &Spectrum,
        wrong_values: &[Node<'a>],
        suspects: &[Span],
    ) -> Self {
        let code = instrumented.code;
        let has_run = |node: Node| spectrum.counts(instrumented.site_of(node))[0] > 0;
        let slice: HashMap<_, _> = code.backward_slice(wrong_values, has_run);
        let mut lines = BTreeMap::new();
        for node in code.statements().chain(code.root.all(Kind::Elif)).filter(|&it| has_run(it)) {
            let outcomes = instrumented.outcomes_of(node).into_iter().flatten().map(Some);
            let counts = outcomes.chain([instrumented.site_of(node)]).map(|it| spectrum.counts(it));
            let covered = counts
                .max_by(|&one, &other| spectrum.ochiai(one).total_cmp(&spectrum.ochiai(other)));
            let covered = covered.unwrap_or_default();
            let facts = LineFacts {
                place: node.head(),
                covered,
                ochiai: spectrum.ochiai(covered),
                steps_back: node.statement().and_then(|it| slice.get(&it)).copied(),
                is_suspect: suspects.iter().any(|it| it.touches(node)),
                ..LineFacts::default()
            };
            let line = source.line_at(node.range().start);
            if lines.get(&line).is_none_or(|known: &LineFacts| known.ochiai < facts.ochiai) {
                lines.insert(line, facts);
            }
        }
        Self { source, lines, totals: spectrum.counts(None) }
    }

    fn line_of(&self, node_edit: &NodeEdit) -> usize {
        let part = node_edit.node.ancestors().find(|it| it.is_statement() || it.is(Kind::Elif));
        self.source.line_at(part.unwrap_or(node_edit.node).range().start)
    }

    /// Takes in what a mutation of that `cost` did.
    pub fn record(&mut self, node_edit: &NodeEdit, cost: u8, effect: MutantEffect) {
        let line = self.line_of(node_edit);
        let Some(facts) = self.lines.get_mut(&line) else { return };
        let share = |[count, of]: [usize; 2]| count as f64 / (of + 1) as f64;
        let fixed_share = share(effect.fixed)
            * (1.0 - share(effect.broken)).powi(2)
            * (1.0 - f64::from(cost) / 20.0);
        facts.mutations += 1;
        facts.changing += usize::from(effect.changes_output);
        facts.furthering += usize::from(effect.gets_further);
        facts.fixed_share = facts.fixed_share.max(fixed_share);
    }

    /// Returns the score of the line that an edit is on. It is 0 for one that no failing run covers.
    pub fn score_at(&self, node_edit: &NodeEdit) -> f64 {
        self.lines.get(&self.line_of(node_edit)).map_or(0.0, LineFacts::score)
    }

    /// Returns the lines for which there is evidence, the likeliest first. A line can feed a wrong
    /// value only if the failure `has_wrong_value`.
    pub fn ranked_lines(&self, has_wrong_value: bool) -> Vec<SuspiciousLine> {
        let mut lines = Vec::from_iter(&self.lines);
        lines.sort_by(|(_, one), (_, other)| other.score().total_cmp(&one.score()));
        let with_reason = |(&line, facts): (&usize, &LineFacts)| {
            let reason = facts.reason(self.totals, has_wrong_value)?;
            Some(SuspiciousLine { line, place: facts.place.clone(), reason })
        };
        lines.into_iter().filter_map(with_reason).collect()
    }
}

impl LineFacts {
    fn is_idle(&self) -> bool {
        self.mutations >= MIN_IDLE_MUTATIONS && self.changing == 0
    }

    fn score(&self) -> f64 {
        let any = |count: usize| f64::from(u8::from(count > 0));
        let nearness = self.steps_back.map_or(0.0, |steps| 1.0 / (steps + 2) as f64);
        let score = 3.0 * self.fixed_share
            + 1.5 * self.ochiai
            + 0.5 * any(self.changing)
            + 0.3 * any(self.furthering)
            + 0.5 * nearness
            + any(self.is_suspect.into());
        if self.is_idle() { score / 2.0 } else { score }
    }

    /// Returns the strongest evidence. That a line looks like what a cause is about is none.
    fn reason(&self, [failures, passes]: [usize; 2], has_wrong_value: bool) -> Option<Reason> {
        let [failing, passing] = self.covered;
        if failing * 2 > failures && passing * 3 < passes && failing >= 3 {
            Some(Reason::Covered { failing: [failing, failures], passing: [passing, passes] })
        } else if self.fixed_share >= MIN_FIXED_SHARE {
            Some(Reason::Decides)
        } else if self.changing > 0 {
            Some(Reason::Affects)
        } else {
            let feeds = has_wrong_value && self.steps_back.is_some();
            (feeds && (self.is_suspect || !self.is_idle())).then_some(Reason::Feeds)
        }
    }
}
