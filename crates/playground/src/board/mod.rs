//! A marble board on the page.

mod edit;
mod levels;
mod play;
mod review;
pub mod scene;

pub use edit::bordered;
use levels::ShownLevels;
use tiltile_i18n::{Language, say};
use tiltile_puzzles::draw::board_picture;
use tiltile_puzzles::marble::explain::{Conclusion, Obstacle};
use tiltile_puzzles::marble::{Board, Color, Direction, Notation, Route, Status, Tilt};
use tiltile_puzzles::messages::explain::board::BoardWording;
use tiltile_puzzles::problem::{Problem, PuzzleKind, check};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::GaveUp;

use super::asked::ProblemInput;
use super::reply::{Answer, Canvas, Frame, Game, Hint, Note, Summary, Target, Tone};
use super::request::{Attempt, Kind, Place, PuzzleEdit};
use super::{Cached, Context, PuzzleSession, RequestError, cached, claim, fingerprint};

pub struct BoardSession {
    board: Board,
    shortest: Cached<Option<Route>>,
    verdict: Cached<Conclusion>,
    levels: Cached<ShownLevels>,
    checked: claim::Cache<Direction>,
}

impl BoardSession {
    pub fn new(board: Board) -> Self {
        Self { board, shortest: None, verdict: None, levels: None, checked: None }
    }

    fn shortest(&mut self, context: &Context) -> Result<Option<Route>, GaveUp> {
        cached(&mut self.shortest, || Ok(self.board.solve(&context.search)?.route())).cloned()
    }
}

impl PuzzleSession for BoardSession {
    fn puzzle(&self) -> Puzzle {
        Puzzle::Board(self.board.clone())
    }

    fn summary(&self, language: Language) -> Summary {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let (kind, title) = match self.board.notation() == Notation::Tilt {
            true => (Kind::Tilt, say!(language, playground::tilt_title, rows, columns)),
            false => (Kind::Board, say!(language, playground::board_title, rows, columns)),
        };
        Summary { kind, title, rows, columns, fingerprint: fingerprint(&self.board) }
    }

    fn canvas(&self, _: Place, _: &Context) -> Canvas {
        Canvas { scene: scene::still(&self.board, &[]), partial: false }
    }

    fn edit(&self, edit: &PuzzleEdit, language: Language) -> Result<Puzzle, RequestError> {
        edit::apply(&self.board, edit, language).map(Puzzle::Board)
    }

    fn play(
        &self,
        moves: Vec<u32>,
        attempt: Option<Attempt>,
        target: Option<Target>,
        context: &Context,
    ) -> Game {
        play::game(&self.board, moves, attempt, target, context.language)
    }

    fn answer(&mut self, context: &Context) -> Result<Answer, GaveUp> {
        let (route, language) = (self.shortest(context)?, context.language);
        let best = route.as_ref().map(|route| route.len());
        let asked = ProblemInput::new(self.puzzle(), context.problem);
        let judged = PuzzleKind::Marble.problems().filter(|_| asked.valid().is_some());
        Ok(Answer {
            length: first_line(Problem::Fewest, route.as_ref()),
            unit: match best {
                Some(1) => say!(language, playground::unit_tilt),
                Some(_) => say!(language, playground::unit_tilts),
                None => say!(language, playground::unit_none),
            },
            judged: judged
                .map(|problem| (problem.id(), first_line(problem, route.as_ref())))
                .collect(),
            problem: asked.valid().map(Problem::id),
            remark: remark(&asked, route.as_ref(), language),
            target: Target { best, goal: None },
        })
    }

    fn solution(&mut self, step: usize, context: &Context) -> Result<Frame, GaveUp> {
        let (shortest, board) = (self.shortest(context)?, &self.board);
        let verdict = cached(&mut self.verdict, || match shortest {
            Some(route) => Ok(Conclusion::Solved(route)),
            None => Ok(board.explain(&context.search)?.verdict),
        })?;
        let (route, reach) = match verdict {
            Conclusion::Unsolvable(Obstacle::RedNeverDrops { reach }) => (None, &reach[..]),
            Conclusion::Unsolvable(obstacle) => (obstacle.route(), &[][..]),
            verdict => (verdict.shortest(), &[][..]),
        };
        let mut frame =
            replay(board, route.map_or(&[], |route| route), step, None, context.language);
        let (language, wording) = (context.language, BoardWording::new(board, context.language));
        frame.notes.push(Tone::Plain.note(wording.verdict(verdict)));
        if !reach.is_empty() {
            frame.scene = scene::still(board, reach);
            let red = wording.name(Color::Red);
            frame.notes.push(Tone::Plain.note(say!(language, playground::tint_legend, red)));
        }
        Ok(frame)
    }

    fn level(&mut self, step: usize, context: &Context) -> Result<Frame, GaveUp> {
        let problem = ProblemInput::new(self.puzzle(), context.problem).rules();
        let levels = cached(&mut self.levels, || ShownLevels::of(&self.board))?;
        Ok(levels.frame(&self.board, step, problem, context))
    }

    fn review(
        &mut self,
        entry: &str,
        step: Option<usize>,
        context: &Context,
    ) -> Result<Frame, GaveUp> {
        let shortest = self.shortest(context)?;
        let key = (entry.into(), context.problem, context.language);
        let check = || review::check(&self.board, shortest.as_ref(), entry, context);
        let checked = claim::cached(&mut self.checked, key, check)?;
        let step = step.or(checked.flagged).unwrap_or(checked.route.len());
        let mut frame =
            replay(&self.board, &checked.route, step, checked.flagged, context.language);
        (frame.notes, frame.suspects) = (checked.notes.clone(), checked.suspects.clone());
        Ok(frame)
    }

    fn hint(&mut self, moves: &[u32], context: &Context) -> Result<Hint, GaveUp> {
        play::hint(&self.board, moves, context)
    }

    fn picture(&mut self, context: &Context) -> Result<String, GaveUp> {
        Ok(board_picture(&self.board, &self.board.explain(&context.search)?, None).to_svg())
    }
}

/// Why the problem's answer is not the length of the `shortest` route, or why it has none.
fn remark(asked: &ProblemInput, shortest: Option<&Route>, language: Language) -> Option<String> {
    let Some(problem) = asked.valid() else {
        return asked.objection(language).filter(|_| !asked.is_tilt());
    };
    why_answer_differs(problem, shortest, language)
        .or_else(|| asked.lacks_border.then(|| say!(language, playground::lacks_border, problem)))
}

/// The problem's answer and its reason, if that is not the length of the `shortest` route or -1.
fn why_answer_differs(
    problem: Problem,
    shortest: Option<&Route>,
    language: Language,
) -> Option<String> {
    let (answer, limit) = (first_line(problem, shortest), problem.max_moves()?);
    if shortest.is_some_and(|route| route.len() > limit) {
        return Some(say!(language, playground::answer_over_limit, problem, limit, answer));
    }
    (answer != first_line(Problem::Fewest, shortest))
        .then(|| say!(language, playground::answer_is_whether, problem, limit, answer))
}

/// What `problem` prints first, given the shortest route under no limit.
fn first_line(problem: Problem, shortest: Option<&Route>) -> i64 {
    let fits = |route: &&Route| problem.max_moves().is_none_or(|limit| route.len() <= limit);
    check::first_line(problem, shortest.filter(fits))
}

fn describe(board: &Board, tilt: &Tilt, status: Status, language: Language) -> Note {
    let tone = if status == Status::Open { Tone::Plain } else { Tone::of(status == Status::Won) };
    tone.note(BoardWording::new(board, language).tilt(tilt, status))
}

/// The board after `step` tilts of `route`.
fn replay(
    board: &Board,
    route: &[Direction],
    step: usize,
    flagged: Option<usize>,
    language: Language,
) -> Frame {
    let step = step.min(route.len());
    let (scene, caption) = match board.play(&route[..step]).past_the_end().last() {
        Some((tilt, status)) => {
            (scene::rolled(board, &tilt), describe(board, &tilt, status, language))
        }
        None => {
            let scene =
                scene::planned(board, board.play(route).past_the_end().map(|(tilt, _)| tilt));
            (scene, Tone::Plain.note(say!(language, playground::start)))
        }
    };
    Frame::new(scene, step, route.len(), caption)
        .with_chips(|step| route[step - 1].arrow().into(), flagged)
}
