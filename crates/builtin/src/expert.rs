//! The judge's expert in the two puzzles.

use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{JudgeError, Subject};
use tiltile_i18n::{Language, say};
use tiltile_judge::expert::{
    CaseMaker, Cause, Diagnosis, FailingSource, Shortcut, VALIDATION_SEED, WrongStep,
};
use tiltile_judge::paragraph::Picture;
use tiltile_judge::problem::TestCase;
use tiltile_judge::run::{Cost, Runner, TestResult};
use tiltile_judge::{Expert, Task};
use tiltile_lang::mutation::{Code, Guidance, Span};
use tiltile_lang::source::{Kind, Node};
use tiltile_lang::toolchain::Crash;
use tiltile_puzzles::domino::generate::uniform;
use tiltile_puzzles::marble::generate::{self, Size};
use tiltile_puzzles::problem::check::answer_under;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::problem::{Problem, PuzzleKind, suite};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;

use crate::case::{case_of, measure, puzzle_of};
use crate::diagnose::{self, outgrows_its_limits, turned};
use crate::syntax::{self, BoardNode, LOWERED_LIMIT, Topic, topics};
use crate::wording::{AnswerPicture, Basis, NamedCause, Symptoms};
use crate::{operators, tracing};

/// Answers of this length or more count as one kind.
const LONG_ANSWER: usize = 11;

pub struct PuzzleExpert(pub Problem);

impl Expert for PuzzleExpert {
    fn diagnose<'a>(
        &'a self,
        runner: &'a mut Runner,
        subject: &'a Subject,
        failure: &'a TestResult,
        cutoff: Duration,
    ) -> Task<'a, Diagnosis> {
        Box::pin(async move {
            let diagnose::Diagnosis { causes, symptoms, evidence, is_cut_short } =
                diagnose::diagnose(runner, self.0, subject, failure, cutoff).await?;
            let count = causes.len();
            // The evidence is about all the causes together, so it follows the last.
            let named = causes.into_iter().zip(1..).map(|(cause, number)| {
                let evidence = evidence.filter(|_| number == count);
                let basis = evidence.map(|evidence| Basis::Model { evidence, causes: count });
                NamedCause::shared(cause, basis)
            });
            let symptoms = (!symptoms.is_empty())
                .then(|| Rc::new(Symptoms { list: symptoms, problem: self.0 }) as _);
            Ok(Diagnosis { symptoms, causes: named.collect(), evidence, is_cut_short })
        })
    }

    fn trace<'a>(
        &'a self,
        runner: &'a mut Runner,
        program: FailingSource<'a>,
        diagnosis: &'a mut Diagnosis,
        cutoff: Duration,
    ) -> Task<'a, Option<WrongStep>> {
        Box::pin(trace(self.0, runner, program, diagnosis, cutoff))
    }

    fn cause_of_crash(&self, crash: Crash) -> Option<Cause> {
        crash.is_bad_index.then(|| NamedCause::shared(Mistake::OutOfBounds, None))
    }

    fn cause_of_endless_loop(&self, only_running_loop: Node) -> Option<Cause> {
        let is_roll = self.0.kind() == PuzzleKind::Marble && only_running_loop.is_roll();
        is_roll.then(|| NamedCause::shared(Mistake::EndlessRoll, None))
    }

    fn omissions(&self, code: Code, results: &[Rc<TestResult>]) -> Vec<Cause> {
        let problem = self.0;
        let says_minus_one = |output: &[u8]| answer_under(problem, output).trim_ascii() == b"-1";
        let lacks_failure = problem.kind() == PuzzleKind::Marble
            && problem != Problem::WinsInTen
            && syntax::lacks_failure(code)
            && !results.iter().any(|result| says_minus_one(&result.output));
        let is_ever_right_at = |tilts: usize| {
            let mut right = results.iter().filter(|result| result.is_accepted());
            right.any(|result| steps(&result.case) == Some(tilts))
        };
        let lacks_limit = problem.max_moves().is_some_and(|limit| {
            let searches = code.root.all(Kind::Loop).next().is_some();
            searches
                && syntax::lacks_limit(code)
                && !(is_ever_right_at(limit) && is_ever_right_at(limit + 1))
        });
        let failure = lacks_failure.then_some(Mistake::WrongFailureOutput);
        let made = failure.into_iter().chain(lacks_limit.then_some(Mistake::NoMoveLimit));
        made.map(|mistake| NamedCause::shared(mistake, Some(Basis::Omission))).collect()
    }

    fn spans_about(&self, code: Code, cause: &str) -> Vec<Span> {
        topics_of(&[cause]).into_iter().flat_map(|topic| syntax::spans_about(code, topic)).collect()
    }

    fn guidance<'a>(&self, code: Code<'a>, causes: &[&str]) -> Guidance<'a> {
        operators::guidance(self.0, code, &topics_of(causes))
    }

    /// Lowers the move limit, unless that may be the fault.
    fn shortcut(&self, code: Code, causes: &[&str]) -> Option<Shortcut> {
        let edits = syntax::with_lowered_limit(code);
        let is_safe = self.0.max_moves().is_some() && !topics_of(causes).contains(&Topic::Limit);
        let suits = |case: &TestCase| steps(case) <= Some(LOWERED_LIMIT);
        (is_safe && !edits.is_empty()).then_some(Shortcut { edits, suits })
    }

    fn kind_of_case(&self, case: &TestCase) -> usize {
        steps(case).map_or(0, |steps| steps.min(LONG_ANSWER))
    }

    /// Mixes the old failures turned every way, tiny puzzles, and those on either side of the move
    /// limit.
    fn validation_cases(&self, failures: &[TestCase]) -> Option<CaseMaker> {
        let orientations = |failure: &TestCase| match puzzle_of(failure) {
            Puzzle::Board(board) => (1..8).map(|way| Puzzle::Board(turned(&board, way))).collect(),
            Puzzle::Floor(_) => Vec::new(),
        };
        let (problem, turned) = (self.0, Vec::from_iter(failures.iter().flat_map(orientations)));
        Some(Box::new(move |number| {
            let random = &mut Random::new(VALIDATION_SEED ^ number as u64);
            let puzzle = match (number % 3, turned.get(number / 3), problem.kind()) {
                (0, Some(puzzle), _) => puzzle.clone(),
                (1, _, PuzzleKind::Marble) => {
                    let size = Size::new(random.between(4, 7), random.between(4, 7));
                    Puzzle::Board(generate::random(size.unwrap_or(Size::LARGEST), random))
                }
                (1, _, PuzzleKind::Domino) => {
                    Puzzle::Floor(uniform(random.between(1, 7), &[1, 1, 2], random))
                }
                _ => suite::random(problem, VALIDATION_SEED, number as u64).puzzle(),
            };
            case_of(problem, &puzzle).into()
        }))
    }

    fn picture(&self, case: &TestCase) -> Option<Rc<dyn Picture>> {
        Some(Rc::new(AnswerPicture { puzzle: puzzle_of(case), problem: self.0 }))
    }

    fn size_label(&self, size: &str, language: Language) -> String {
        match self.0.kind() {
            PuzzleKind::Marble => say!(language, judge::cells, size),
            PuzzleKind::Domino => format!("N = {size}"),
        }
    }

    fn cost_advice(&self, growth: &[Cost], language: Language) -> Option<String> {
        let largest = growth.last()?.size;
        Some(match self.0.kind() {
            PuzzleKind::Domino if largest > 30 => say!(language, judge::floor_cost_advice),
            PuzzleKind::Marble if growth.len() > 2 => say!(language, judge::board_cost_advice),
            PuzzleKind::Domino | PuzzleKind::Marble => say!(language, judge::endless_advice),
        })
    }
}

/// Returns the fewest tilts with no limit, or the tiles of the right path.
fn steps(case: &TestCase) -> Option<usize> {
    measure(Problem::Fewest, &puzzle_of(case)).steps
}

fn topics_of(causes: &[&str]) -> Vec<Topic> {
    causes.iter().filter_map(|name| Mistake::named(name)).flat_map(topics).copied().collect()
}

async fn trace(
    problem: Problem,
    runner: &mut Runner<'_>,
    FailingSource { submission, code, failure }: FailingSource<'_>,
    diagnosis: &mut Diagnosis,
    cutoff: Duration,
) -> Result<Option<WrongStep>, JudgeError> {
    let edits = || tracing::tracing_edits(submission, code);
    let Some(edits) = is_worth_tracing(problem, diagnosis).then(edits).flatten() else {
        return Ok(None);
    };
    let traced = tracing::trace(runner, problem, &edits, failure, cutoff).await?;
    for (mistake, tilts) in traced.causes {
        diagnosis.add(NamedCause::shared(mistake, Some(Basis::Tilts(tilts))));
    }
    if let Some(count) = traced.repetitions
        && diagnosis.causes.iter().all(|cause| cause.name != Mistake::NoVisitedSet.name())
        && outgrows_its_limits(runner, problem, failure, cutoff).await?
    {
        diagnosis.add(NamedCause::shared(Mistake::NoVisitedSet, Some(Basis::Repetitions(count))));
    }
    Ok(traced.step.map(|step| WrongStep { line: step.line, explanation: Rc::new(step) }))
}

/// Whether tracing could add anything: only for a board, and not if mistakes outside the search
/// explain the answers.
fn is_worth_tracing(problem: Problem, diagnosis: &Diagnosis) -> bool {
    let is_outside = |cause: &Cause| match topics_of(&[cause.name])[..] {
        [first, ..] => matches!(first, Topic::Limit | Topic::Answer | Topic::Failure),
        [] => cause.name == Mistake::ExtraOutput.name(),
    };
    problem.kind() == PuzzleKind::Marble
        && !(diagnosis.evidence.is_some() && diagnosis.causes.iter().all(is_outside))
}
