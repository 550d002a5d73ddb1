//! Localise: chooses the lines to show. Each rests on evidence from runs.

mod suspicion;

use std::collections::BTreeMap;
use std::ops::Range;

pub use suspicion::{MutantEffect, Spectrum, Suspicion};
use tiltile_lang::mutation::{Code, Span};
use tiltile_lang::source::Source;
use tiltile_lang::toolchain::Crash;
use tiltile_lang::toolchain::checks::{Defect, DefectKind};

use crate::expert::{Expert, WrongStep};
use crate::report::{Counterexample, MAX_LINES, Reason, RepairResult, SuspiciousLine};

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
    pub fn suspects(self, found: &Counterexample, step: Option<&WrongStep>) -> Vec<Span> {
        let defects = self.defects(found.causes.iter().chain(self.warnings));
        let step = step.and_then(|step| step.line);
        let places = defects.into_iter().chain(self.crashed()).map(|(place, _)| place);
        let places = places.chain(step.map(|line| self.source.trimmed_line_range(line)));
        places.map(Span).chain(self.about_causes(found)).collect()
    }

    fn about_causes(self, found: &Counterexample) -> Vec<Span> {
        let Some(code) = self.code else { return Vec::new() };
        found.mistakes().into_iter().flat_map(|it| self.expert.spans_about(code, it)).collect()
    }

    /// Returns the lines that the runs point at: those that a named cause may be about, and the others.
    fn split_by_causes(
        self,
        found: &Counterexample,
        repaired: &RepairResult,
    ) -> (Vec<Place>, Vec<Place>) {
        let spans = self.about_causes(found);
        let lines = Vec::from_iter(spans.iter().map(|span| self.source.line_at(span.0.start)));
        let ranked = repaired.ranked_lines.iter().map(|it| (it.place.clone(), it.reason));
        ranked.partition(|(place, _)| lines.contains(&self.source.line_at(place.start)))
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
            let changes = fix.changes.iter().enumerate();
            let spans =
                changes.flat_map(|(number, it)| it.spans.iter().map(move |span| (number, span)));
            let marks =
                one_of_each(spans).map(|it| (it.place.clone(), Reason::Fix { adds: it.adds }));
            places.extend(marks.chain(prints));
            // An added statement has no line yet, so also show where the runs and a cause both point.
            if fix.changes.iter().any(|it| it.spans[0].adds) {
                let (about, _) = self.split_by_causes(found, repaired);
                places.extend(about.into_iter().find(|(_, reason)| *reason == Reason::Decides));
            }
        } else {
            let steps = repaired.partial_fix.iter().flat_map(|it| &it.changes);
            places.extend(steps.map(|it| (it.spans[0].place.clone(), Reason::PartialFix)).take(2));
            places.extend(self.defects(&found.causes).into_iter().chain(self.crashed()));
            places.extend(repaired.stuck.iter().map(|stuck| match &stuck.hot_loop {
                Some(place) => (place.clone(), Reason::HotLoop),
                None => (stuck.place.clone(), Reason::Stuck),
            }));
            places.extend(prints.next());
            // Where one cause tells the whole story, a mark on unrelated code would contradict it.
            let (about, others) = self.split_by_causes(found, repaired);
            let is_whole = !about.is_empty() && found.diagnosis.causes.len() == 1;
            places.extend(about.into_iter().take(MAX_LINES - usize::from(!is_whole)));
            let is_covered = |reason: &Reason| matches!(reason, Reason::Covered { .. });
            places.extend(others.into_iter().filter(|(_, reason)| !is_whole || is_covered(reason)));
            places.extend(prints);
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
        let stretch = self.source.trimmed_line_range(line);
        let arrays = self.code.filter(|_| is_overrun).map(|code| code.arrays_in(&stretch));
        let arrays = arrays.into_iter().flatten().take(1).map(|array| (array.0, Reason::Array));
        [(stretch, reason)].into_iter().chain(arrays).collect()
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
