//! Advice on what to change in a program, which a hint must not give.

use super::report::Part;
use crate::judge::Report;

/// Whether a report gives advice. Every sentence of advice goes through this.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Advice {
    Given,
    Withheld,
}

impl Advice {
    pub(super) fn of(report: &Report) -> Self {
        if report.is_hint { Self::Withheld } else { Self::Given }
    }

    pub(super) fn text(self, advice: String) -> Option<String> {
        (self == Self::Given).then_some(advice)
    }

    pub(super) fn part(self, advice: String) -> Option<Part<'static>> {
        self.text(advice).map(Part::Text)
    }
}
