//! One program that makes a mistake, and what it prints.

use super::Mistake;
use crate::domino::{Side, Tile, mistakes as domino};
use crate::marble::{Direction, Route, mistakes as marble};
#[cfg(test)]
use crate::problem::check::Checker;
use crate::problem::{Problem, PuzzleKind, answer};
use crate::puzzle::Puzzle;

/// One program that makes one mistake and no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub mistake: Mistake,
    pub problem: Problem,
    model: Model,
}

/// The model for the problem's kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Model {
    Marble(marble::Model),
    Domino(domino::Model),
}

/// What a program takes for the solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Play {
    /// `None` if it finds no route.
    Route(Option<Route>),
    /// In the order in which it is printed.
    Path(Vec<Tile>),
}

impl Mistake {
    /// Its forms, in every order of directions that can change the answer, the most usual first.
    /// There are none unless the mistake applies to `problem`.
    pub fn variants(self, problem: Problem) -> Vec<Variant> {
        let spread = |variant: Variant| match variant.model {
            Model::Marble(model) if model.depends_on_order() => variant.in_every_order(),
            Model::Marble(_) | Model::Domino(_) => vec![variant],
        };
        self.forms(problem).into_iter().flat_map(spread).collect()
    }

    /// The variants that try directions in the usual order.
    pub fn forms(self, problem: Problem) -> Vec<Variant> {
        if !self.applies_to(problem) {
            return Vec::new();
        }
        let mut models: Vec<_> = match problem.kind() {
            PuzzleKind::Marble => {
                let right = marble::Model::right(problem.max_moves());
                self.on_boards(right).into_iter().chain([right]).map(Model::Marble).collect()
            }
            PuzzleKind::Domino => {
                let right = domino::Model::RIGHT;
                self.on_floors(right).into_iter().chain([right]).map(Model::Domino).collect()
            }
        };
        // The right search stays only for a mistake that lies outside the search.
        models.truncate((models.len() - 1).max(1));
        models.into_iter().map(|model| Variant { mistake: self, problem, model }).collect()
    }
}

impl Variant {
    /// This program with each of the 24 orders of directions, or the 720 orders of sides.
    pub fn in_every_order(self) -> Vec<Self> {
        let with = |model| Self { model, ..self };
        match self.model {
            Model::Marble(model) => orders(Direction::ALL)
                .map(|order| with(Model::Marble(marble::Model { order, ..model })))
                .collect(),
            Model::Domino(model) => orders(Side::ALL)
                .map(|order| with(Model::Domino(domino::Model { order, ..model })))
                .collect(),
        }
    }

    /// Its model, if the problem is about boards.
    pub(in crate::problem) fn board_model(&self) -> Option<marble::Model> {
        match self.model {
            Model::Marble(model) => Some(model),
            Model::Domino(_) => None,
        }
    }

    /// Whether the program prints `output`, in some order of directions or sides.
    pub fn could_print(&self, puzzle: &Puzzle, output: &[u8]) -> bool {
        let text = String::from_utf8_lossy(output);
        let prints =
            |variant: &Self| variant.output(puzzle).split_whitespace().eq(text.split_whitespace());
        match (self.model, puzzle) {
            (Model::Marble(model), _) if model.depends_on_order() || self.problem.lists_steps() => {
                self.in_every_order().iter().any(prints)
            }
            (Model::Domino(model), Puzzle::Floor(floor)) if model != domino::Model::RIGHT => {
                let claim = crate::problem::check::Claim::read(self.problem, output).ok();
                let claim = claim.filter(|it| it.extra.is_none());
                claim.is_some_and(|it| model.could_print(floor, it.count, it.path))
            }
            _ => prints(self),
        }
    }

    /// Runs the program on a puzzle. Returns `None` for the other kind of puzzle.
    pub fn play(&self, puzzle: &Puzzle) -> Option<Play> {
        let ignores_input = self.mistake == Mistake::IgnoresInput;
        Some(match (&self.model, puzzle) {
            (Model::Marble(_), Puzzle::Board(_)) if ignores_input => {
                Play::Route(Some(vec![Direction::Right].into()))
            }
            (Model::Marble(model), Puzzle::Board(board)) => Play::Route(model.solve(board)),
            (Model::Domino(_), Puzzle::Floor(_)) if ignores_input => Play::Path(vec![Tile::FIRST]),
            (Model::Domino(model), Puzzle::Floor(floor)) => {
                let mut path = model.print(floor).1;
                // It traces the goal's parents, and then adds the start.
                if self.mistake == Mistake::ShortPath && path.len() == 1 {
                    path.push(Tile::FIRST);
                }
                Play::Path(path)
            }
            (Model::Marble(_), Puzzle::Floor(_)) | (Model::Domino(_), Puzzle::Board(_)) => {
                return None;
            }
        })
    }

    /// What the program prints for a puzzle of the judged size: nothing for the other kind, or if
    /// its mistake leaves no answer.
    pub fn output(&self, puzzle: &Puzzle) -> String {
        let play = self.play(puzzle).filter(|_| self.mistake.verdict().is_none());
        let answer = match (play, self.model) {
            (Some(Play::Route(route)), _) => self.for_route(route),
            (Some(Play::Path(path)), Model::Domino(model)) => {
                let tiles: Vec<_> = path.iter().map(Tile::to_string).collect();
                format!("{}\n{}\n", model.first_line_above(&path), tiles.join(" "))
            }
            _ => return String::new(),
        };
        if self.mistake == Mistake::ExtraOutput { format!("debug\n{answer}") } else { answer }
    }

    fn for_route(&self, route: Option<Route>) -> String {
        let text = answer::board_text(self.problem, route.as_deref());
        match (self.mistake, route) {
            (Mistake::WrongFailureOutput, None) if self.problem == Problem::WinsInTen => {
                "-1\n".into()
            }
            (Mistake::WrongFailureOutput, None) => "0\n".into(),
            (Mistake::OffByOne, Some(route)) => {
                text.replacen(&route.len().to_string(), &(route.len() + 1).to_string(), 1)
            }
            _ => text,
        }
    }

    /// Whether the program gets the checker's puzzle wrong.
    #[cfg(test)]
    pub fn fails(&self, puzzle: &Puzzle, checker: &Checker) -> bool {
        checker.check(self.output(puzzle).as_bytes()).is_err()
    }
}

/// Every order of `items`, starting with their own.
pub fn orders<T: Copy, const N: usize>(items: [T; N]) -> impl Iterator<Item = [T; N]> {
    let orders = (0..N).fold(vec![items], |orders, place| {
        let choose = |order: [T; N]| {
            (place..N).map(move |other| {
                let mut order = order;
                order.swap(place, other);
                order
            })
        };
        orders.into_iter().flat_map(choose).collect()
    });
    orders.into_iter()
}
