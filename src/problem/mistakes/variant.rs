//! One program that makes a mistake, and what it prints.

use super::Mistake;
use crate::domino::{Side, Tile, mistakes as domino};
use crate::marble::mistakes::{self as marble, LimitTest};
use crate::marble::{Board, Direction, Route};
use crate::problem::check::{self, Checker, Claim, Rejection};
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
    /// The variants that [`Variant::agrees`] can tell apart, the most usual first. There are none
    /// unless the mistake applies to `problem`.
    pub fn variants(self, problem: Problem) -> Vec<Variant> {
        let spread = |variant: Variant| match variant.model {
            Model::Marble(model) if model.depends_on_order() => variant.in_every_order(),
            Model::Marble(_) | Model::Domino(_) => vec![variant],
        };
        self.forms(problem).into_iter().flat_map(spread).collect()
    }

    /// The variants that try directions in the usual order.
    pub(in crate::problem) fn forms(self, problem: Problem) -> Vec<Variant> {
        if !self.applies_to(problem) {
            return Vec::new();
        }
        let variant = |model| Variant { mistake: self, problem, model };
        match problem.kind() {
            PuzzleKind::Marble => {
                let models = self.on_boards(problem.max_moves());
                models.into_iter().map(Model::Marble).map(variant).collect()
            }
            PuzzleKind::Domino => {
                self.on_floors().into_iter().map(Model::Domino).map(variant).collect()
            }
        }
    }
}

impl Variant {
    /// This program with each of the 24 orders of directions, or the 720 orders of sides.
    pub fn in_every_order(self) -> Vec<Self> {
        match self.model {
            Model::Marble(model) => orders(Direction::ALL)
                .map(|order| Self {
                    model: Model::Marble(marble::Model { order, ..model }),
                    ..self
                })
                .collect(),
            Model::Domino(model) => orders(Side::ALL)
                .map(|order| Self {
                    model: Model::Domino(domino::Model { order, ..model }),
                    ..self
                })
                .collect(),
        }
    }

    /// Whether the limit is the right number, but is tested too late.
    pub fn tests_limit_late(&self) -> bool {
        self.board_model().is_some_and(|model| model.limit_test == LimitTest::Late)
    }

    /// Its model, if the problem is about boards.
    pub(in crate::problem) fn board_model(&self) -> Option<marble::Model> {
        match self.model {
            Model::Marble(model) => Some(model),
            Model::Domino(_) => None,
        }
    }

    /// `None` for the other kind of puzzle.
    pub fn play(&self, puzzle: &Puzzle) -> Option<Play> {
        match (&self.model, puzzle) {
            (Model::Marble(model), Puzzle::Board(board)) => Some(Play::Route(model.solve(board))),
            (Model::Domino(model), Puzzle::Floor(floor)) => Some(Play::Path(model.print(floor).1)),
            (Model::Marble(_), Puzzle::Floor(_)) | (Model::Domino(_), Puzzle::Board(_)) => None,
        }
    }

    /// What the program prints for a puzzle of the judged size: nothing for the other kind.
    pub fn output(&self, puzzle: &Puzzle) -> String {
        let answer = match (&self.model, puzzle) {
            (Model::Marble(model), Puzzle::Board(board)) => {
                let mut text = Vec::new();
                answer::for_board(Some(self.problem), model.solve(board).as_deref(), &mut text);
                String::from_utf8_lossy(&text).into_owned()
            }
            (Model::Domino(model), Puzzle::Floor(floor)) => {
                let (count, tiles) = model.print(floor);
                let tiles: Vec<_> = tiles.iter().map(Tile::to_string).collect();
                format!("{count}\n{}\n", tiles.join(" "))
            }
            (Model::Marble(_), Puzzle::Floor(_)) | (Model::Domino(_), Puzzle::Board(_)) => {
                return String::new();
            }
        };
        if self.mistake == Mistake::ExtraOutput { format!("debug\n{answer}") } else { answer }
    }

    /// Whether the program gets the checker's puzzle wrong.
    pub fn fails(&self, puzzle: &Puzzle, checker: &Checker) -> bool {
        checker.check(self.output(puzzle).as_bytes()).is_err()
    }

    /// Whether a program with this mistake could have printed `output`, which is `None` for a crash
    /// or a time-out. Which of several equally good routes it chose does not matter.
    pub fn agrees(&self, puzzle: &Puzzle, output: Option<&[u8]>) -> bool {
        let verdict = || output.map(|output| check::check(self.problem, puzzle, output));
        let claim = || Claim::read(self.problem, output?).ok().filter(|it| it.extra.is_none());
        match (&self.model, puzzle) {
            (Model::Marble(_), Puzzle::Floor(_)) | (Model::Domino(_), Puzzle::Board(_)) => false,
            _ if self.mistake == Mistake::ExtraOutput => {
                matches!(verdict(), Some(Ok(()) | Err(Rejection::ExtraOutput { .. })))
            }
            (Model::Marble(model), Puzzle::Board(board)) => {
                claim().is_some_and(|claim| self.agrees_on_board(model, board, &claim))
            }
            (Model::Domino(model), Puzzle::Floor(floor)) if self.mistake == Mistake::NoFallback => {
                (verdict() == Some(Ok(()))) == model.reaches_last_tile(floor)
            }
            (Model::Domino(model), Puzzle::Floor(floor)) => {
                claim().is_some_and(|claim| model.could_print(floor, claim.count, claim.path))
            }
        }
    }

    fn agrees_on_board(&self, model: &marble::Model, board: &Board, claim: &Claim) -> bool {
        let route = model.solve(board);
        let is_as_good =
            |route: &Route| route.len() == claim.route.len() && model.wins_by(board, &claim.route);
        claim.count == check::first_line(self.problem, route.as_ref())
            && (self.problem != Problem::RouteInTen || route.as_ref().is_none_or(is_as_good))
    }
}

/// Every order of `items`, starting with their own.
fn orders<T: Copy, const N: usize>(items: [T; N]) -> impl Iterator<Item = [T; N]> {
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
