//! The wording of symptoms.

use serde_json::{Value, json};
use tiltile_i18n::{Language, clipped, excerpt, grouped, printable, say};
use tiltile_judge::expert::{Explanation, Wording};
use tiltile_judge::paragraph::Part;
use tiltile_lang::source::Source;
use tiltile_puzzles::problem::{Problem, PuzzleKind};

use super::causes::direction;
use crate::diagnose::{Group, Symptom, Trait};

const INPUT_LINES: usize = 60;

pub struct Symptoms {
    pub list: Vec<Symptom>,
    pub problem: Problem,
}

impl Explanation for Symptoms {
    /// Returns a list of the symptoms, and a paragraph for an input that one of them shows.
    fn paragraphs(&self, Wording { language, advice, .. }: Wording) -> Vec<Vec<Part>> {
        let (mut list, mut shown) = (Vec::new(), Vec::new());
        for symptom in &self.list {
            let sentence = sentence(symptom, self.problem, language);
            let Symptom::WrongUnderText { input, expected, actual } = symptom else {
                let remedy = remedy(symptom, language).and_then(|it| advice.text(it));
                let remedy = remedy.map(|it| format!(" {it}")).unwrap_or_default();
                list.push(Part::Text(format!("- {sentence}{remedy}")));
                continue;
            };
            let one_line = |text: &str| match text.trim() {
                "" => say!(language, judge::nothing),
                text => clipped(&text.lines().collect::<Vec<_>>().join(" / ")),
            };
            shown = vec![
                Part::Listing(sentence, excerpt(input, INPUT_LINES, language)),
                Part::Labelled(say!(language, judge::expected), one_line(expected)),
                Part::Labelled(say!(language, judge::actual), one_line(actual)),
            ];
        }
        if !list.is_empty() {
            list.insert(0, Part::Text(say!(language, symptoms::heading)));
        }
        [list, shown].into_iter().filter(|parts| !parts.is_empty()).collect()
    }

    fn json(&self, _: Option<&Source>) -> Value {
        json!(self.list)
    }
}

fn sentence(symptom: &Symptom, problem: Problem, language: Language) -> String {
    let failure = if problem == Problem::WinsInTen { "0" } else { "-1" };
    let quoted = |text: &str| match text {
        "" => say!(language, judge::nothing),
        text => format!("`{}`", printable(text)),
    };
    match *symptom {
        Symptom::WrongAnswers { count, of } => say!(language, symptoms::wrong_answers, count, of),
        Symptom::Crashes { count, of } if count == of => {
            say!(language, symptoms::always_crashes, count)
        }
        Symptom::Hangs { count, of, time_ms } if count == of => {
            say!(language, symptoms::always_hangs, count, time = grouped(time_ms))
        }
        Symptom::Crashes { count, of } => say!(language, symptoms::crashes, count, of),
        Symptom::Hangs { count, of, time_ms } => {
            say!(language, symptoms::hangs, count, of, time = grouped(time_ms))
        }
        Symptom::Overflows { count, of } => say!(language, symptoms::overflows, count, of),
        Symptom::ExtraText { count, of } => say!(language, symptoms::extra_text, count, of),
        Symptom::WrongUnderText { .. } => say!(language, symptoms::wrong_under_text),
        Symptom::SameOutput { ref text } if text.is_empty() => {
            say!(language, symptoms::never_answers)
        }
        Symptom::SameOutput { ref text }
            if text == failure && problem.kind() == PuzzleKind::Marble =>
        {
            say!(language, symptoms::never_wins, failure)
        }
        Symptom::SameOutput { ref text } => {
            say!(language, symptoms::same_output, text = quoted(text))
        }
        Symptom::TrueOrFalse => say!(language, symptoms::true_or_false),
        Symptom::OtherProblem { problem } => say!(language, symptoms::other_problem, problem),
        Symptom::OtherFailureOutput { ref text, count } => {
            say!(language, symptoms::other_failure_output, count, failure, text = quoted(text))
        }
        Symptom::Unreadable { ref text, count } => {
            say!(language, symptoms::unreadable, count, text = quoted(text))
        }
        Symptom::Offset { by: by @ 0.. } => say!(language, symptoms::offset_high, by),
        Symptom::Offset { by } => say!(language, symptoms::offset_low, by = -by),
        Symptom::TooHigh { longer: 0, .. } => say!(language, symptoms::misses_wins, failure),
        Symptom::TooHigh { longer, missed } => say!(language, symptoms::too_high, longer, missed),
        Symptom::TooLow { shorter: 0, .. } => say!(language, symptoms::imagines_wins, failure),
        Symptom::TooLow { shorter, imagined } => {
            say!(language, symptoms::too_low, shorter, imagined)
        }
        Symptom::WrongRoute { count, backwards } if backwards == count => {
            say!(language, symptoms::route_backwards, count)
        }
        Symptom::WrongRoute { count, .. } => say!(language, symptoms::wrong_route, count),
        Symptom::CountMismatch { count } => say!(language, symptoms::count_mismatch, count),
        Symptom::IllegalStep { count } => say!(language, symptoms::illegal_step, count),
        Symptom::WrongGoal { count, lower } if lower == count => {
            say!(language, symptoms::goal_too_low, count)
        }
        Symptom::WrongGoal { count, .. } => say!(language, symptoms::wrong_goal, count),
        Symptom::LongerPath { count } => say!(language, symptoms::longer_path, count),
        Symptom::StaysLeft => say!(language, symptoms::stays_left),
        Symptom::OneAxis { is_horizontal: true } => say!(language, symptoms::only_horizontal),
        Symptom::OneAxis { is_horizontal: false } => say!(language, symptoms::only_vertical),
        Symptom::Orientation { right, of } => say!(language, symptoms::orientation, right, of),
        Symptom::Only { shared, among } => {
            let inputs = inputs(shared, problem.kind(), language);
            match among {
                Group::WrongAnswers => say!(language, symptoms::wrong_only_on, inputs),
                Group::Crashes => say!(language, symptoms::crashes_only_on, inputs),
                Group::Hangs | Group::Overflows => {
                    say!(language, symptoms::stopped_only_on, inputs)
                }
            }
        }
    }
}

/// Returns what to look for, where the symptom leaves few places in which the fault can be.
fn remedy(symptom: &Symptom, language: Language) -> Option<String> {
    Some(match *symptom {
        Symptom::Crashes { count, of } if count == of => {
            say!(language, symptoms::always_crashes_advice)
        }
        Symptom::SameOutput { ref text } if text.is_empty() => {
            say!(language, symptoms::never_answers_advice)
        }
        Symptom::WrongRoute { count, backwards } if backwards < count => {
            say!(language, symptoms::wrong_route_advice)
        }
        Symptom::StaysLeft => say!(language, symptoms::stays_left_advice),
        _ => return None,
    })
}

fn inputs(shared: Trait, kind: PuzzleKind, language: Language) -> String {
    use PuzzleKind::{Domino, Marble};
    match (shared, kind) {
        (Trait::Tilts { least, most }, _) if least == most => {
            say!(language, symptoms::needing, tilts = least)
        }
        (Trait::Tilts { least, most }, _) => say!(language, symptoms::needing_between, least, most),
        (Trait::ManyTilts { least }, _) => say!(language, symptoms::needing_at_least, least),
        (Trait::Unwinnable, Marble) => say!(language, symptoms::unwinnable),
        (Trait::Unwinnable, Domino) => say!(language, symptoms::unreachable),
        (Trait::Winnable, Marble) => say!(language, symptoms::winnable),
        (Trait::Winnable, Domino) => say!(language, symptoms::reachable),
        (Trait::Needs { direction: way }, _) => {
            say!(language, symptoms::needing_direction, direction = direction(way, language))
        }
        (Trait::Wide, _) => say!(language, symptoms::wide),
        (Trait::Tall, _) => say!(language, symptoms::tall),
        (Trait::NonSquare, _) => say!(language, symptoms::non_square),
        (Trait::Large { least }, Marble) => say!(language, symptoms::large_boards, least),
        (Trait::Large { least }, Domino) => say!(language, symptoms::large_floors, least),
        (Trait::Small { most }, _) => say!(language, symptoms::small_floors, most),
        (Trait::ShortPath { most }, _) => say!(language, symptoms::short_paths, most),
        (Trait::LongPath { least }, _) => {
            say!(language, symptoms::long_paths, least = grouped(least))
        }
        (Trait::Even, _) => say!(language, symptoms::even),
        (Trait::Odd, _) => say!(language, symptoms::odd),
    }
}
