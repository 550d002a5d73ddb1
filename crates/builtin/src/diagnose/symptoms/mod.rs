//! What is true of a program's answers, whether or not a cause is known.

mod answers;
mod traits;

use serde::Serialize;
use tiltile_judge::run::Verdict;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::check::{Checker, Rejection, quote};
use tiltile_puzzles::puzzle::Puzzle;
pub use traits::Trait;

use super::observation::Observation;
use super::sample::Sample;
use super::{output, puzzles};
use crate::case::size;

/// A fact about the program's answers, stated only if every run confirms it. Its name and fields
/// are those of the JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Symptom {
    WrongAnswers {
        count: usize,
        of: usize,
    },
    Crashes {
        count: usize,
        of: usize,
    },
    /// It had not ended after `time_ms`, which may be less than the real limit.
    Hangs {
        count: usize,
        of: usize,
        time_ms: u128,
    },
    /// Over the limit on memory or on output.
    Overflows {
        count: usize,
        of: usize,
    },
    ExtraText {
        count: usize,
        of: usize,
    },
    /// The smallest input seen on which the answer under the extra text is wrong too.
    WrongUnderText {
        input: String,
        expected: String,
        actual: String,
    },
    SameOutput {
        text: String,
    },
    TrueOrFalse,
    OtherProblem {
        problem: u32,
    },
    OtherFailureOutput {
        text: String,
        count: usize,
    },
    /// Output that is no answer at all, for boards that can be won or for floors.
    Unreadable {
        text: String,
        count: usize,
    },
    Offset {
        by: i64,
    },
    /// It finds a longer route than the shortest, or none.
    TooHigh {
        longer: usize,
        missed: usize,
    },
    /// It finds a shorter route than there is, or one where there is none.
    TooLow {
        shorter: usize,
        imagined: usize,
    },
    WrongRoute {
        count: usize,
        backwards: usize,
    },
    CountMismatch {
        count: usize,
    },
    IllegalStep {
        count: usize,
    },
    WrongGoal {
        count: usize,
        lower: usize,
    },
    LongerPath {
        count: usize,
    },
    StaysLeft,
    /// Boards of one row go wrong and the same as one column do not, or the reverse.
    OneAxis {
        is_horizontal: bool,
    },
    /// The counterexample is answered rightly in `right` of its other orientations.
    Orientation {
        right: usize,
        of: usize,
    },
    /// What all the inputs of a group have in common.
    #[serde(untagged)]
    Only {
        #[serde(flatten)]
        shared: Trait,
        among: Group,
    },
}

/// The runs that went wrong in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Group {
    WrongAnswers,
    Crashes,
    Hangs,
    Overflows,
}

impl Group {
    fn holds(self, it: &Observation) -> bool {
        let is_late = it.result.verdict == Verdict::TimeLimit;
        match self {
            Self::WrongAnswers => it.is_wrong(),
            Self::Crashes => it.has_crashed(),
            Self::Hangs => is_late,
            Self::Overflows => it.is_over_a_limit() && !is_late,
        }
    }
}

pub fn of(problem: Problem, sample: &Sample, failure: &Puzzle) -> Vec<Symptom> {
    let (all, of) = (&sample.observations[..], sample.observations.len());
    let mut symptoms = Vec::new();
    let count = all.iter().filter(|it| it.has_extra).count();
    symptoms.extend((count > 0).then_some(Symptom::ExtraText { count, of }));
    for among in [Group::WrongAnswers, Group::Crashes, Group::Hangs, Group::Overflows] {
        let members: Vec<_> = all.iter().filter(|it| among.holds(it)).collect();
        let Some(time) = members.iter().map(|it| it.result.usage.time).min() else { continue };
        let (count, time_ms) = (members.len(), time.min(sample.time_limit).as_millis());
        symptoms.push(match among {
            Group::WrongAnswers => Symptom::WrongAnswers { count, of },
            Group::Crashes => Symptom::Crashes { count, of },
            Group::Hangs => Symptom::Hangs { count, of, time_ms },
            Group::Overflows => Symptom::Overflows { count, of },
        });
        let is_wrong = among == Group::WrongAnswers;
        if let Some(run) = output::constant(problem, all).filter(|_| is_wrong) {
            let answer = String::from_utf8_lossy(run.answer.as_deref().unwrap_or_default());
            let text = quote(answer.replace(['\r', '\n'], " ").as_bytes());
            symptoms.push(Symptom::SameOutput { text });
        } else if let Some(common_to_all) =
            answers::common_to_all(problem, all).filter(|_| is_wrong)
        {
            symptoms.push(common_to_all);
        } else {
            let shared = traits::shared(problem, &members, sample);
            symptoms.extend(shared.into_iter().map(|shared| Symptom::Only { shared, among }));
            if is_wrong {
                symptoms.extend(answers::patterns(problem, &members, all));
                symptoms.extend(one_axis(all).or_else(|| orientation(all, failure)));
            }
        }
    }
    symptoms.extend(wrong_under_text(problem, all, failure));
    symptoms
}

fn wrong_under_text(problem: Problem, all: &[Observation], failure: &Puzzle) -> Option<Symptom> {
    let shown = all.iter().find(|it| it.puzzle == *failure)?;
    let shows_only_text = shown.has_extra && shown.is_right()
        || matches!(shown.rejection, Some(Rejection::ExtraOutput { .. }));
    let wrong =
        all.iter().filter(|it| shows_only_text && it.is_wrong() && puzzles::is_small(&it.puzzle));
    let smallest = wrong.min_by_key(|it| (size(&it.puzzle), it.steps))?;
    Some(Symptom::WrongUnderText {
        input: smallest.puzzle.to_string(),
        expected: Checker::new(problem, &smallest.puzzle).expected(),
        actual: String::from_utf8_lossy(smallest.answer.as_ref()?).into_owned(),
    })
}

/// Compares boards of one row with the same boards as one column. The sample has both.
fn one_axis(all: &[Observation]) -> Option<Symptom> {
    const MIN_WRONG: usize = 3;
    let mut wrong = [0; 2];
    for row in all.iter().filter(|it| it.answer.is_some()) {
        let Puzzle::Board(board) = &row.puzzle else { return None };
        let turned = (board.rows() == 3).then(|| Puzzle::Board(puzzles::turned(board, 4)));
        if let Some(column) = all.iter().find(|it| Some(&it.puzzle) == turned.as_ref()) {
            wrong[0] += usize::from(row.is_wrong());
            wrong[1] += usize::from(!column.is_right());
        }
    }
    let is_one_sided = wrong.contains(&0) && wrong[0] + wrong[1] >= MIN_WRONG;
    is_one_sided.then_some(Symptom::OneAxis { is_horizontal: wrong[0] > 0 })
}

fn orientation(all: &[Observation], failure: &Puzzle) -> Option<Symptom> {
    let Puzzle::Board(board) = failure else { return None };
    all.iter().find(|it| it.puzzle == *failure).filter(|it| it.is_wrong())?;
    let turned: Vec<_> = (1..8).map(|way| Puzzle::Board(puzzles::turned(board, way))).collect();
    let others = all.iter().filter(|it| it.puzzle != *failure && turned.contains(&it.puzzle));
    let (right, of) = (others.clone().filter(|it| it.is_right()).count(), others.count());
    (right > 0).then_some(Symptom::Orientation { right, of })
}
