//! Each known mistake's smallest counterexample, as a right and a faulty program see it.

use serde::Serialize;
use tiltile_i18n::{Language, Localize, say};
use tiltile_puzzles::domino::{Floor, Tile};
use tiltile_puzzles::marble::explain::Explanation;
use tiltile_puzzles::marble::mistakes::Story;
use tiltile_puzzles::marble::{Board, Status, Tilt};
use tiltile_puzzles::messages::explain;
use tiltile_puzzles::messages::explain::board::BoardWording;
use tiltile_puzzles::problem::check::Checker;
use tiltile_puzzles::problem::mistakes::example::MistakeExample;
use tiltile_puzzles::problem::mistakes::{Mistake, Play};
use tiltile_puzzles::problem::{Problem, PuzzleKind};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::GaveUp;

use super::reply::{Figure, Note, Tone};
use super::{Context, RequestError, board, floor};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    pub name: &'static str,
    pub problem: u32,
    title: String,
    is_floor: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exhibit {
    advice: String,
    input: String,
    right: Behaviour,
    wrong: Behaviour,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Behaviour {
    output: String,
    remark: String,
    figures: Vec<Figure>,
}

/// Lists the known mistakes. A mistake that either puzzle allows is listed for both.
pub fn list(language: Language) -> Vec<Listed> {
    let on_boards = Mistake::ALL.iter().filter_map(|&mistake| {
        let mut problems = [Problem::FewestInTen, Problem::Fewest].into_iter();
        Some((mistake, problems.find(|&problem| mistake.applies_to(problem))?))
    });
    let on_floors = Mistake::of(Problem::Totem).map(|mistake| (mistake, Problem::Totem));
    let listed = on_boards.chain(on_floors).map(|(mistake, problem)| Listed {
        name: mistake.name(),
        problem: problem.id(),
        title: mistake.localize(language),
        is_floor: problem.kind() == PuzzleKind::Domino,
    });
    listed.collect()
}

pub fn exhibit(
    name: &str,
    problem: u32,
    context: &Context,
) -> Result<Option<Exhibit>, RequestError> {
    let mistake = Mistake::ALL.iter().find(|mistake| mistake.name() == name);
    let case = mistake.zip(Problem::from_id(problem));
    let Some(case) = case.and_then(|(mistake, problem)| mistake.counterexample(problem)) else {
        return Ok(None);
    };
    let (variant, language) = (case.variant, context.language);
    let [right, wrong] = match (&case.puzzle, &case.wrong) {
        (Puzzle::Board(board), _) => on_board(board, &case, context)?,
        (Puzzle::Floor(floor), Play::Path(path)) => on_floor(floor, path, context)?,
        _ => return Ok(None),
    };
    let (checker, output) = (Checker::new(variant.problem, &case.puzzle), case.result());
    let rejection = checker.check(output.as_bytes()).err().map(|why| why.localize(language));
    let remark = match variant.mistake.verdict() {
        Some(_) => Some(say!(language, playground::no_answer)),
        None => wrong.remark.or(rejection.map(|why| say!(language, playground::rejected, why))),
    };
    Ok(Some(Exhibit {
        advice: variant.mistake.advice(language),
        input: case.puzzle.to_string(),
        right: Behaviour {
            output: checker.expected(),
            remark: right.remark.unwrap_or_default(),
            figures: right.figures,
        },
        wrong: Behaviour { output, remark: remark.unwrap_or_default(), figures: wrong.figures },
    }))
}

/// What is shown of the right program, or of the faulty one.
struct Side {
    /// `None` where the checker's words say it best.
    remark: Option<String>,
    figures: Vec<Figure>,
}

fn on_board(board: &Board, case: &MistakeExample, context: &Context) -> Result<[Side; 2], GaveUp> {
    let (language, limit) = (context.language, case.variant.problem.max_moves());
    let Explanation { verdict, mut tilts, .. } = board.explain(&context.search.max_moves(limit))?;
    let end = tilts.iter().position(|tilt| tilt.status() != Status::Open).map(|at| at + 1);
    tilts.truncate(end.into_iter().chain(limit).min().unwrap_or(usize::MAX));
    let right = strip(board, &tilts, language, |step| match tilts[step - 1].status() {
        Status::Open => ("", Tone::Plain),
        Status::Won => (" ✓", Tone::Good),
        Status::Lost => (" ✗", Tone::Bad),
    });

    let Story { tilts, first_fault } =
        case.story().unwrap_or(Story { tilts: vec![], first_fault: None });
    let first_fault = first_fault.or(limit.map(|limit| limit + 1));
    let remark = match &case.wrong {
        wrong if *wrong == case.right || tilts.is_empty() => None,
        Play::Route(Some(route)) => {
            Some(say!(language, playground::believes, count = route.len(), route))
        }
        _ => {
            Some(say!(language, playground::finds_none, step = first_fault.unwrap_or(tilts.len())))
        }
    };
    let mark = |step| if Some(step) == first_fault { (" !", Tone::Bad) } else { ("", Tone::Plain) };
    let wrong = strip(board, &tilts, language, mark);
    let verdict = BoardWording::new(board, language).verdict(&verdict);
    Ok([Side { remark: Some(verdict), figures: right }, Side { remark, figures: wrong }])
}

/// The start, and the board after each tilt with that step's `mark`.
fn strip(
    board: &Board,
    tilts: &[Tilt],
    language: Language,
    mark: impl Fn(usize) -> (&'static str, Tone),
) -> Vec<Figure> {
    let caption = Tone::Plain.note(say!(language, playground::start));
    let start = Figure { scene: board::scene::still(board, &[]), caption };
    let later = tilts.iter().zip(1..).map(|(tilt, step)| {
        let (mark, tone) = mark(step);
        let caption = tone.note(format!("{step} {}{mark}", tilt.direction.arrow()));
        Figure { scene: board::scene::traced(board, tilt), caption }
    });
    [start].into_iter().chain(later).collect()
}

fn on_floor(floor: &Floor, path: &[Tile], context: &Context) -> Result<[Side; 2], GaveUp> {
    let survey = floor.survey(&context.search)?;
    let flagged = survey.review(floor, path.to_vec()).fault.map(|(step, _)| step);
    let figure = |shortest, rival, flagged| {
        let picture =
            floor::scene::Picture { floor, distances: &survey.distances, shortest, rival, flagged };
        vec![Figure {
            scene: floor::scene::overview(&picture, context.language),
            caption: Note::default(),
        }]
    };
    let verdict = explain::floor::verdict(floor, &survey, None, context.language).join("\n");
    let right = Side { remark: Some(verdict), figures: figure(&survey.path, &[], None) };
    Ok([right, Side { remark: None, figures: figure(&[], path, flagged) }])
}
