//! Localise: chooses the lines to suspect. In this fault localisation, evidence from runs ranks
//! above guesses from the code's look.

use std::collections::BTreeMap;
use std::ops::Range;

use tiltile_lang::mutation::{Code, Span};
use tiltile_lang::source::Source;
use tiltile_lang::toolchain::Crash;
use tiltile_lang::toolchain::checks::{Defect, DefectKind};

use crate::expert::Expert;
use crate::report::{Counterexample, MAX_LINES, PartialFix, Reason, RepairResult, SuspiciousLine};

/// What is known of the source, apart from the counterexample.
#[derive(Clone, Copy)]
pub struct LineEvidence<'a> {
    pub expert: &'a dyn Expert,
    pub source: &'a Source,
    pub code: Option<Code<'a>>,
    pub crash: Option<Crash>,
    /// The defects that are not known to cause the failure.
    pub warnings: &'a [Defect],
}

type Place = (Range<usize>, Reason);

impl LineEvidence<'_> {
    /// Returns the code that the search for a fix should mutate first.
    pub fn suspects(self, found: &Counterexample) -> Vec<Span> {
        let defects = self.defects(found.causes.iter().chain(self.warnings));
        let places = defects.into_iter().chain(self.crashed()).chain(self.named(found));
        places.map(|(place, _)| Span(place)).collect()
    }

    /// Returns the lines to show, the likeliest first.
    pub fn suspicious_lines(
        self,
        found: &Counterexample,
        repaired: &RepairResult,
    ) -> Vec<SuspiciousLine> {
        let mut prints = repaired.prints.iter().map(|place| (place.clone(), Reason::Prints));
        let mut places = Vec::new();
        if let Some(fix) = &repaired.fix {
            let changes =
                fix.spans.iter().map(|span| (span.place.clone(), Reason::Fix { adds: span.adds }));
            places.extend(changes.chain(prints));
            // An added statement has no line yet, so also show the code that the mistake is about.
            places.extend(
                self.named(found).into_iter().take(usize::from(fix.spans.iter().any(|it| it.adds))),
            );
        } else {
            places.extend(self.defects(&found.causes).into_iter().chain(self.crashed()));
            places.extend(repaired.stuck.iter().map(|stuck| (stuck.place.clone(), Reason::Stuck)));
            if let Some(PartialFix { spans, fixed, failures }) = repaired.partial_fix.clone() {
                places.extend(
                    spans
                        .into_iter()
                        .map(|span| (span.place, Reason::Helps { fixed, failures }))
                        .take(2),
                );
            }
            let step = found.wrong_step.as_ref().and_then(|step| step.line);
            let mut named = self.named(found).into_iter();
            places.extend(named.next().into_iter().chain(prints.next()));
            places.extend(step.map(|line| (self.source.stretch(line), Reason::WrongStep)));
            places.extend(named.chain(prints));
        }
        let mut lines: Vec<SuspiciousLine> = Vec::new();
        for (place, reason) in places {
            let line = self.source.line_at(place.start);
            if lines.len() < MAX_LINES && lines.iter().all(|known| known.line != line) {
                lines.push(SuspiciousLine { line, place, reason });
            }
        }
        lines
    }

    /// Returns each defect's line, and for an overrun also the array's declaration.
    fn defects<'d>(self, defects: impl IntoIterator<Item = &'d Defect>) -> Vec<Place> {
        let places = |defect: &Defect| {
            let is_overrun = defect.kind.is_like(DefectKind::OutOfBounds);
            Some(self.with_arrays(defect.line?, Reason::Defect, is_overrun))
        };
        defects.into_iter().filter_map(places).flatten().collect()
    }

    fn crashed(self) -> Vec<Place> {
        self.crash
            .map(|it| self.with_arrays(it.line, Reason::Crash, it.is_bad_index))
            .unwrap_or_default()
    }

    fn with_arrays(self, line: usize, reason: Reason, is_overrun: bool) -> Vec<Place> {
        let stretch = self.source.stretch(line);
        let arrays = self.code.filter(|_| is_overrun).map(|code| code.arrays_in(&stretch));
        let arrays = arrays.into_iter().flatten().take(1).map(|array| (array.0, Reason::Array));
        [(stretch, reason)].into_iter().chain(arrays).collect()
    }

    /// Returns the likeliest span for each named mistake, then the second for each, and so on.
    fn named(self, found: &Counterexample) -> Vec<Place> {
        let Some(code) = self.code else { return Vec::new() };
        let places = found.mistakes().into_iter().enumerate().flat_map(|(number, cause)| {
            let spans = self.expert.spans_about(code, cause).into_iter();
            spans.map(move |(span, look)| (number, (span.0, Reason::About(look))))
        });
        one_of_each(places).collect()
    }
}

/// Returns the first item of each kind, then the second of each, and so on.
pub fn one_of_each<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> impl Iterator<Item = T> {
    let mut counts = BTreeMap::new();
    let rank =
        |(kind, item)| (*counts.entry(kind).and_modify(|count| *count += 1).or_insert(0), item);
    let mut ranked: Vec<(usize, T)> = items.map(rank).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, item)| item)
}
