//! Fault localisation: chooses the lines to show. Evidence from runs ranks above guesses from the
//! code's look.

use std::ops::Range;

use super::repair::{PartialFix, RepairResult, one_of_each};
use super::report::{Counterexample, MAX_LINES};
use crate::mutation::{Code, Span, Suspects, Topic};
use crate::problem::mistakes::Mistake;
use crate::source::Source;
use crate::toolchain::Crash;
use crate::toolchain::checks::{Defect, DefectKind};

/// A span on one line of the user's file, and the reason to suspect it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuspiciousLine {
    pub line: usize,
    pub place: Range<usize>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The tested fix changes it, or adds a statement beside it.
    Fix {
        adds: bool,
    },
    /// A change there fixes that many of the failures that it was tried on.
    Helps {
        fixed: usize,
        failures: usize,
    },
    Prints,
    Crash,
    Stuck,
    /// The compiler's checks found a defect there, which has a paragraph of its own.
    Defect,
    /// It declares an array that is overrun.
    Array,
    WrongStep,
    /// It looks like the code that a named mistake is about.
    About(Topic),
}

/// What is known of the source, apart from the counterexample.
#[derive(Clone, Copy)]
pub struct LineEvidence<'a> {
    pub source: &'a Source,
    pub code: Option<Code<'a>>,
    pub crash: Option<Crash>,
    /// The defects that are not known to cause the failure.
    pub warnings: &'a [Defect],
}

type Place = (Range<usize>, Reason);

impl LineEvidence<'_> {
    /// Returns the code that the search for a fix should mutate first.
    pub fn suspects(self, found: &Counterexample, omissions: &[Mistake]) -> Suspects {
        let defects = self.defects(found.causes.iter().chain(self.warnings));
        let places = defects.into_iter().chain(self.crashed()).chain(self.named(found));
        let mistakes = found.mistakes().into_iter().chain(omissions.iter().copied());
        Suspects {
            places: places.map(|(place, _)| Span(place)).collect(),
            topics: mistakes.flat_map(topics).copied().collect(),
        }
    }

    pub fn suspicious_lines(
        self,
        found: &Counterexample,
        repair_result: &RepairResult,
    ) -> Vec<SuspiciousLine> {
        let mut prints = repair_result.prints.iter().map(|place| (place.clone(), Reason::Prints));
        let mut places = Vec::new();
        if let Some(fix) = &repair_result.fix {
            let changes =
                fix.spans.iter().map(|span| (span.place.clone(), Reason::Fix { adds: span.adds }));
            places.extend(changes.chain(prints));
            // An added statement has no line yet, so also show the code that the mistake is about.
            places.extend(
                self.named(found).into_iter().take(usize::from(fix.spans.iter().any(|it| it.adds))),
            );
        } else {
            places.extend(self.defects(&found.causes).into_iter().chain(self.crashed()));
            places.extend(
                repair_result.stuck.iter().map(|stuck| (stuck.place.clone(), Reason::Stuck)),
            );
            if let Some(PartialFix { spans, fixed, failures }) = repair_result.partial_fix.clone() {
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
        let mut suspicious_lines: Vec<SuspiciousLine> = Vec::new();
        for (place, reason) in places {
            let line = self.source.line_at(place.start);
            if suspicious_lines.len() < MAX_LINES
                && suspicious_lines.iter().all(|known| known.line != line)
            {
                suspicious_lines.push(SuspiciousLine { line, place, reason });
            }
        }
        suspicious_lines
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
        let topics = found.mistakes().into_iter().enumerate().flat_map(|(number, mistake)| {
            topics(mistake).iter().map(move |&topic| (number, topic))
        });
        let places = topics.flat_map(|(number, topic)| {
            code.spans_about(topic)
                .into_iter()
                .map(move |it| (number, (it.0, Reason::About(topic))))
        });
        one_of_each(places).collect()
    }
}

/// Returns the parts of a program that a mistake is about.
pub fn topics(mistake: Mistake) -> &'static [Topic] {
    use Mistake::*;
    match mistake {
        ExtraTilt | TiltTooFew | StaleMoveLimit => &[Topic::Limit],
        NoMoveLimit => &[Topic::Limit, Topic::Taking],
        SeenRedOnly | SeenSeparately | SeenEndsLoop => &[Topic::Visited],
        FirstRouteFound | NoVisitedSet => &[Topic::Taking, Topic::Visited],
        BothDropWins | HoleNeverSeen => &[Topic::Hole],
        BlueDropEndsSearch | BlueDropIgnored => &[Topic::BlueDrop],
        RedRollsFirst | BlueRollsFirst | WrongMarbleFirst | MarblesOverlap => &[Topic::Collision],
        RollsOverHole | EndlessRoll | TiltEndsEarly => &[Topic::Roll],
        StartLettersBlock => &[Topic::Floor],
        MissingDirection | NeverUpward | NeverLeftward | WrapsRows => &[Topic::Directions],
        WrongFailureOutput => &[Topic::Failure],
        OffByOne | WrongCount | ReversedPath | ShortPath => &[Topic::Answer],
        CopiesPaths => &[Topic::PathCopy],
        IgnoresInput => &[Topic::Input],
        TiltDiscarded | TiltNotUndone | CountsHalves | NoFallback | WrongFallback | OutOfBounds
        | ExtraOutput => &[],
    }
}
