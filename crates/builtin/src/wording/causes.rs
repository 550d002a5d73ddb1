//! The paragraph about a named mistake.

use std::rc::Rc;

use tiltile_i18n::{Language, Localize, grouped, say};
use tiltile_judge::expert::{self, Evidence, Explanation, Wording};
use tiltile_judge::paragraph::{Advice, Part};
use tiltile_puzzles::domino::Side;
use tiltile_puzzles::marble::Direction;
use tiltile_puzzles::problem::mistakes::Mistake;

use crate::diagnose::Cause;

pub struct NamedCause {
    pub cause: Cause,
    /// `None` if the report shows its evidence elsewhere.
    pub basis: Option<Basis>,
}

/// The evidence for a mistake.
#[derive(Clone, Copy)]
pub enum Basis {
    /// A model of this and the causes before it, so many in all, gives the program's answers.
    Model { evidence: Evidence, causes: usize },
    /// That many tilts of the program's own search.
    Tilts(usize),
    /// It runs out of time, and its own search went over a position again that many times.
    Repetitions(usize),
    /// Something is missing from the source.
    Omission,
}

impl NamedCause {
    pub fn shared(cause: impl Into<Cause>, basis: Option<Basis>) -> expert::Cause {
        let cause = cause.into();
        let (name, family) = (cause.mistake.name(), cause.mistake.family().name());
        expert::Cause { name, family, explanation: Rc::new(Self { cause, basis }) }
    }
}

impl Explanation for NamedCause {
    fn paragraphs(&self, Wording { language, advice, .. }: Wording) -> Vec<Vec<Part>> {
        let mut parts = cause(&self.cause, advice, language);
        parts.extend(self.basis.map(|basis| {
            Part::Text(match basis {
                Basis::Model { evidence, causes } => agreement(evidence, causes, language),
                Basis::Tilts(tilts) => say!(language, symptoms::seen_in_tilts, tilts),
                Basis::Repetitions(count) => say!(language, symptoms::searched_again, count),
                Basis::Omission => say!(language, symptoms::read_in_source),
            })
        }));
        vec![parts]
    }
}

fn cause(cause: &Cause, advice: Advice, language: Language) -> Vec<Part> {
    let mistake = cause.mistake;
    let ways = cause.directions.iter().map(|&it| direction(it, language));
    let ways: Vec<_> = ways.chain(cause.sides.iter().map(|&it| side(it, language))).collect();
    let (sentence, directions) = (mistake.localize(language), ways.join(", "));
    let sentence = match mistake {
        _ if ways.is_empty() => sentence,
        Mistake::MissingDirection => say!(language, symptoms::never_goes, directions),
        _ => say!(language, symptoms::in_directions, sentence, directions),
    };
    let remedy = match cause.is_late_limit {
        true => say!(language, mistakes::late_limit_advice),
        false => mistake.advice(language),
    };
    let label = say!(language, judge::mistake, name = mistake.name());
    [Part::Labelled(label, sentence)].into_iter().chain(advice.part(remedy)).collect()
}

fn agreement(evidence: Evidence, causes: usize, language: Language) -> String {
    let [compared, agreed, failures] =
        [evidence.compared, evidence.agreed, evidence.failures].map(grouped);
    match evidence.agreed == evidence.compared {
        true => say!(language, symptoms::agreed_on_all, causes, agreed, failures),
        false => say!(language, symptoms::agreed_on_most, causes, agreed, compared, failures),
    }
}

pub(super) fn direction(direction: Direction, language: Language) -> String {
    match direction {
        Direction::Left => say!(language, symptoms::left),
        Direction::Right => say!(language, symptoms::right),
        Direction::Up => say!(language, symptoms::up),
        Direction::Down => say!(language, symptoms::down),
    }
}

fn side(side: Side, language: Language) -> String {
    match side {
        Side::UpLeft => say!(language, symptoms::up_left),
        Side::UpRight => say!(language, symptoms::up_right),
        Side::Left => direction(Direction::Left, language),
        Side::Right => direction(Direction::Right, language),
        Side::DownLeft => say!(language, symptoms::down_left),
        Side::DownRight => say!(language, symptoms::down_right),
    }
}
