//! The ways in which a mistake is written, and what each of them prints.

use super::Mistake;
use crate::domino::{Floor, Side, Tile, mistakes as domino};
use crate::marble::mistakes::{self as marble, Descent, Seen};
use crate::marble::{Board, Color, Direction, Route};
use crate::problem::check::{self, Checker, Claim, Rejection};
use crate::problem::{Problem, answer};
use crate::puzzle::Puzzle;

/// One program that makes one mistake and no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub mistake: Mistake,
    pub problem: Problem,
    /// Its solver for boards, which can replay a route as the program sees it.
    pub marble: marble::Model,
    pub domino: domino::Model,
    /// For `wrong-count`: whether the first line names the goal, and does not count steps.
    names_goal: bool,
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
        let spread = |variant: Variant| match variant.marble.depends_on_order() {
            true => variant.in_every_order(),
            false => vec![variant],
        };
        self.forms(problem).into_iter().flat_map(spread).collect()
    }

    /// The variants that try directions in the usual order.
    pub(in crate::problem) fn forms(self, problem: Problem) -> Vec<Variant> {
        let max_moves = match self {
            Self::ExtraTilt => Some(11),
            Self::TiltTooFew => Some(9),
            Self::NoMoveLimit => None,
            Self::StaleMoveLimit => Some(10),
            _ => problem.max_moves(),
        };
        let marble = marble::Model { fault: None, max_moves, order: Direction::ALL };
        let domino = domino::Model::new(None);
        let plain = Variant { mistake: self, problem, marble, domino, names_goal: false };
        let on_floor = |fault| Variant { domino: domino::Model::new(Some(fault)), ..plain };
        let on_board =
            |fault| Variant { marble: marble::Model { fault: Some(fault), ..marble }, ..plain };
        let forms: Vec<_> = match problem {
            _ if !self.applies_to(problem) => return Vec::new(),
            _ if self == Self::WrongCount => vec![plain, Variant { names_goal: true, ..plain }],
            Problem::Totem => self.floor_faults().into_iter().map(on_floor).collect(),
            _ => self.board_faults().into_iter().map(on_board).collect(),
        };
        if forms.is_empty() { vec![plain] } else { forms }
    }

    fn board_faults(self) -> Vec<marble::Fault> {
        use marble::Fault;
        let seen = |by| [true, false].map(|marks_start| Fault::Seen { by, marks_start });
        let descent = |by| [true, false].map(|marks_start| Fault::DepthFirst { by, marks_start });
        let ignored = |both_win| {
            [false, true].map(|rolls_out| Fault::BlueDropIgnored { rolls_out, both_win })
        };
        match self {
            Self::SeenRedOnly => seen(Seen::RedCell).into(),
            Self::SeenSeparately => [Seen::EitherCell, Seen::BothCells].map(seen).concat(),
            Self::BothDropWins => vec![Fault::BothDropWins],
            Self::BlueDropEndsSearch => {
                [false, true].map(|queues_wins| Fault::BlueDropEndsSearch { queues_wins }).into()
            }
            Self::BlueDropIgnored => [false, true].map(ignored).concat(),
            Self::RedRollsFirst => vec![Fault::RollsFirst(Color::Red)],
            Self::BlueRollsFirst => vec![Fault::RollsFirst(Color::Blue)],
            Self::MarblesOverlap => vec![Fault::MarblesOverlap],
            Self::RollsOverHole => vec![Fault::RollsOverHole],
            Self::FirstRouteFound => {
                [Descent::FirstWin, Descent::BestWin, Descent::Stack].map(descent).concat()
            }
            _ => Vec::new(),
        }
    }

    fn floor_faults(self) -> Vec<domino::Fault> {
        use Side::{DownLeft, Left, Right, UpLeft, UpRight};
        use domino::Fault;
        match self {
            Self::CountsHalves => vec![Fault::CountsHalves],
            Self::NoFallback => vec![Fault::NoFallback],
            Self::WrongFallback => {
                [true, false].map(|found_last| Fault::WrongFallback { found_last }).into()
            }
            Self::NeverUpward => {
                vec![Fault::Never(&[UpLeft, UpRight]), Fault::Never(&[UpLeft, UpRight, Left])]
            }
            Self::NeverLeftward => {
                vec![Fault::Never(&[Left]), Fault::Never(&[UpLeft, Left, DownLeft])]
            }
            Self::WrapsRows => {
                vec![Fault::Wraps(&[Left, Right]), Fault::Wraps(&[Right]), Fault::Wraps(&Side::ALL)]
            }
            Self::FirstRouteFound => vec![Fault::DepthFirst],
            _ => Vec::new(),
        }
    }
}

impl Variant {
    /// This program with each of the 24 orders of directions, or the 720 orders of sides.
    pub fn in_every_order(self) -> Vec<Self> {
        let on_board = |order| Self { marble: marble::Model { order, ..self.marble }, ..self };
        let on_floor = |order| Self { domino: domino::Model { order, ..self.domino }, ..self };
        match self.problem {
            Problem::Totem => orders(Side::ALL).into_iter().map(on_floor).collect(),
            _ => orders(Direction::ALL).into_iter().map(on_board).collect(),
        }
    }

    pub fn play(&self, puzzle: &Puzzle) -> Play {
        match puzzle {
            Puzzle::Board(board) => Play::Route(self.marble.solve(board)),
            Puzzle::Floor(floor) => Play::Path(self.as_printed(self.domino.solve(floor))),
        }
    }

    /// What the program prints for a puzzle of the judged size.
    pub fn output(&self, puzzle: &Puzzle) -> String {
        let answer = match self.play(puzzle) {
            Play::Route(route) => {
                let mut text = Vec::new();
                answer::for_board(Some(self.problem), route.as_deref(), &mut text);
                String::from_utf8_lossy(&text).into_owned()
            }
            Play::Path(path) => {
                let tiles: Vec<_> = path.iter().map(Tile::to_string).collect();
                format!("{}\n{}\n", self.count(&path), tiles.join(" "))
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
        match (self.mistake, puzzle) {
            (Mistake::ExtraOutput, _) => {
                matches!(verdict(), Some(Ok(()) | Err(Rejection::ExtraOutput { .. })))
            }
            (Mistake::NoFallback, Puzzle::Floor(floor)) => {
                let reaches_last = self.domino.solve(floor)[0] == Tile::FIRST;
                (verdict() == Some(Ok(()))) == reaches_last
            }
            _ => match (output.map(|output| Claim::read(self.problem, output)), puzzle) {
                (Some(Ok(Claim { extra: Some(_), .. }) | Err(_)) | None, _) => false,
                (Some(Ok(claim)), Puzzle::Board(board)) => self.agrees_on_board(board, &claim),
                (Some(Ok(claim)), Puzzle::Floor(floor)) => self.agrees_on_floor(floor, claim),
            },
        }
    }

    fn agrees_on_board(&self, board: &Board, claim: &Claim) -> bool {
        let route = self.marble.solve(board);
        let is_as_good = |route: &Route| {
            route.len() == claim.route.len() && self.marble.wins_by(board, &claim.route)
        };
        claim.count == check::first_line(self.problem, route.as_ref())
            && (self.problem != Problem::RouteInTen || route.as_ref().is_none_or(is_as_good))
    }

    fn agrees_on_floor(&self, floor: &Floor, claim: Claim) -> bool {
        claim.count == self.count(&claim.path)
            && self.domino.could_walk(floor, &self.as_printed(claim.path))
    }

    fn as_printed(&self, mut path: Vec<Tile>) -> Vec<Tile> {
        if self.mistake == Mistake::ReversedPath {
            path.reverse();
        }
        path
    }

    fn count(&self, path: &[Tile]) -> i64 {
        match self.mistake {
            Mistake::WrongCount if self.names_goal => path.last().map_or(0, |goal| goal.0.into()),
            Mistake::WrongCount => path.len() as i64 - 1,
            _ => path.len() as i64,
        }
    }
}

/// Every order of `items`, starting with their own.
fn orders<T: Copy, const N: usize>(items: [T; N]) -> Vec<[T; N]> {
    (0..N).fold(vec![items], |orders, place| {
        let choose = |order: [T; N]| {
            (place..N).map(move |other| {
                let mut order = order;
                order.swap(place, other);
                order
            })
        };
        orders.into_iter().flat_map(choose).collect()
    })
}
