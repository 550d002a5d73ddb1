//! The paragraphs of a diagnosis.

use super::report::Part;
use super::{Advice, symptoms};
use crate::domino::Side;
use crate::judge::Sign;
use crate::judge::diagnose::{Cause, Diagnosis, Evidence};
use crate::marble::Direction;
use crate::messages::{Language, Localize, grouped, say};
use crate::problem::Problem;
use crate::problem::mistakes::Mistake;

/// Returns the symptoms, and then one paragraph for each cause. The last ends with the evidence.
pub fn paragraphs(
    diagnosis: &Diagnosis,
    problem: Problem,
    advice: Advice,
    language: Language,
) -> Vec<Vec<Part<'static>>> {
    let mut paragraphs = symptoms::paragraphs(&diagnosis.symptoms, problem, advice, language);
    paragraphs.extend(diagnosis.causes.iter().map(|it| cause(it, advice, language)));
    if let Some((last, found)) = paragraphs.last_mut().zip(diagnosis.evidence) {
        last.push(Part::Text(evidence(found, diagnosis.causes.len(), language)));
    }
    paragraphs
}

fn cause(cause: &Cause, advice: Advice, language: Language) -> Vec<Part<'static>> {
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

pub fn shown(
    mistake: Mistake,
    sign: Sign,
    advice: Advice,
    language: Language,
) -> Vec<Part<'static>> {
    let evidence = match sign {
        Sign::Ending => None,
        Sign::Tilts(tilts) => Some(say!(language, symptoms::seen_in_tilts, tilts)),
        Sign::Repetitions(count) => Some(say!(language, symptoms::searched_again, count)),
        Sign::Omission => Some(say!(language, symptoms::read_in_source)),
    };
    cause(&mistake.into(), advice, language).into_iter().chain(evidence.map(Part::Text)).collect()
}

fn evidence(evidence: Evidence, causes: usize, language: Language) -> String {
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
