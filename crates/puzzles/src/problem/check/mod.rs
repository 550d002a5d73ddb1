//! The checker: accepts every right answer, and says what is wrong with any other.

mod claim;
#[cfg(test)]
mod tests;
mod under;

pub use claim::{Claim, quote};
pub use under::{answer_under, answers_under};

use super::{Problem, PuzzleKind, answer};
use crate::domino::{Floor, Path, PathError, Tile};
use crate::marble::{Board, Route, RouteError, Status};
use crate::puzzle::Puzzle;
use crate::search::{GaveUp, Search};

/// Why an output is wrong. Text that is quoted from it is short, but not yet printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    Empty,
    /// A word stands where a whole number belongs.
    NotANumber {
        found: String,
    },
    /// The answer is right, but this stands before or after it.
    ExtraOutput {
        found: String,
    },
    /// The first line is not the answer, and no route shows more.
    WrongNumber {
        expected: i64,
        found: i64,
    },
    /// The first line says `count`, and `listed` tilts or tiles follow. If none does, `count` is right.
    CountMismatch {
        count: i64,
        listed: usize,
    },
    /// The tilts have spaces between them.
    SpacedRoute,
    IllegalTilt(RouteError),
    BlueDrops {
        step: usize,
    },
    /// The route ends with red still on the board.
    RedStays,
    /// The route wins, but with more tilts than the problem allows.
    OverLimit {
        found: usize,
        limit: usize,
    },
    IllegalStep(PathError),
    WrongGoal {
        expected: Tile,
        found: Tile,
    },
    /// The route or path is sound, and longer than it need be.
    NotShortest {
        shortest: usize,
        found: usize,
    },
}

/// Why [`Problem::check`] did not accept an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckError(pub(crate) ErrorKind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    Output(Rejection),
    Puzzle(Problem),
    Search(GaveUp),
}

impl CheckError {
    /// Whether the output is to blame. Otherwise it was not judged: the puzzle is of another kind
    /// than the problem's, or could not be solved in [`Search::DEFAULT_MAX_MEMORY`].
    pub fn is_wrong_answer(&self) -> bool {
        matches!(self.0, ErrorKind::Output(_))
    }
}

impl Problem {
    /// Judges a program's `output` for `puzzle`, which may be larger than the problem allows.
    /// Any shortest route is right, and white space between words does not matter.
    ///
    /// ```
    /// use tiltile::{Problem, Puzzle};
    ///
    /// let puzzle: Puzzle = "R..\n.#.\nB#O".parse()?;
    /// let problem = Problem::from_id(15644).expect("it is one of the five");
    /// assert_eq!(problem.check(&puzzle, "2\nRD\n"), Ok(()));
    /// let error = problem.check(&puzzle, "3\nDRD\n").unwrap_err();
    /// assert!(error.is_wrong_answer(), "{error}");
    /// # Ok::<(), tiltile::InputError>(())
    /// ```
    pub fn check(self, puzzle: &Puzzle, output: impl AsRef<[u8]>) -> Result<(), CheckError> {
        let has_other_pieces = matches!(puzzle, Puzzle::Board(it) if !it.has_judged_pieces());
        if PuzzleKind::of(puzzle) != self.kind() || has_other_pieces {
            return Err(CheckError(ErrorKind::Puzzle(self)));
        }
        let checker = Checker::within(self, puzzle, Search::new()).map_err(ErrorKind::Search);
        checker
            .and_then(|it| it.check(output.as_ref()).map_err(ErrorKind::Output))
            .map_err(CheckError)
    }
}

/// Judges `output` as an answer to `puzzle`. To judge several, keep a [`Checker`].
pub fn check(problem: Problem, puzzle: &Puzzle, output: &[u8]) -> Result<(), Rejection> {
    Checker::new(problem, puzzle).check(output)
}

/// A puzzle with its solution.
pub struct Checker<'a> {
    problem: Problem,
    solved: Solved<'a>,
}

enum Solved<'a> {
    Board(&'a Board, Option<Route>),
    Floor(&'a Floor, Path),
}

impl<'a> Checker<'a> {
    /// Solves with no memory limit, which suits a puzzle of the judged size.
    pub fn new(problem: Problem, puzzle: &'a Puzzle) -> Self {
        Self::within(problem, puzzle, Search::new().max_memory(u64::MAX))
            .expect("a search with no limit does not give up")
    }

    pub fn within(problem: Problem, puzzle: &'a Puzzle, search: Search) -> Result<Self, GaveUp> {
        let solved = match puzzle {
            Puzzle::Board(board) => {
                Solved::Board(board, board.solve(&search.max_moves(problem.max_moves()))?.route())
            }
            Puzzle::Floor(floor) => {
                let path = floor.solve(&search.max_moves(None))?.route();
                Solved::Floor(floor, path.expect("a floor always has a path"))
            }
        };
        Ok(Self { problem, solved })
    }

    /// One right answer, as the problem prints it.
    pub fn expected(&self) -> String {
        let mut text = Vec::new();
        match &self.solved {
            Solved::Board(_, route) => {
                answer::for_board(Some(self.problem), route.as_deref(), &mut text)
            }
            Solved::Floor(_, path) => {
                answer::for_floor(Some(path), &mut text).expect("it is in memory")
            }
        }
        String::from_utf8_lossy(&text).into_owned()
    }

    pub fn check(&self, output: &[u8]) -> Result<(), Rejection> {
        let Err(rejection) = self.check_from_start(output) else { return Ok(()) };
        // Debug output mostly comes first, and the answer last.
        let ends_right = |lines| self.check_from_start(claim::last_lines(output, lines)).is_ok();
        let could_be_a_path = match self.problem.kind() {
            PuzzleKind::Marble => false,
            PuzzleKind::Domino => {
                Claim::read(self.problem, output).is_ok_and(|claim| claim.is_whole())
            }
        };
        if !matches!(rejection, Rejection::ExtraOutput { .. })
            && !could_be_a_path
            && (1..=2).any(ends_right)
        {
            return Err(Rejection::ExtraOutput { found: claim::quote(output) });
        }
        Err(rejection)
    }

    /// The slice of `output` that the verdict of [`Self::check`] is about, without the prompts and
    /// debugging around it. `None` if the output holds no answer, or the verdict did not read it.
    pub fn judged_answer<'o>(&self, output: &'o [u8]) -> Option<&'o [u8]> {
        let [first, last] = answers_under(self.problem, output).map(<[u8]>::trim_ascii);
        let answer = match self.check(output) {
            Ok(()) => output,
            Err(Rejection::ExtraOutput { .. }) => {
                let ends = [1, 2].map(|lines| claim::last_lines(output, lines));
                let mut candidates = [first, last].into_iter().chain(ends);
                candidates.find(|it| self.check_from_start(it).is_ok()).unwrap_or(output)
            }
            Err(_) if first.as_ptr() == output.trim_ascii().as_ptr() => first,
            // The verdict names no number, so the only answer under the text does not contradict it.
            Err(Rejection::NotANumber { .. }) if first == last => first,
            Err(_) => return None,
        };
        Some(answer.trim_ascii()).filter(|answer| !answer.is_empty())
    }

    fn check_from_start(&self, output: &[u8]) -> Result<(), Rejection> {
        let claim = Claim::read(self.problem, output)?;
        match &self.solved {
            Solved::Board(board, route) => self.check_board(board, route.as_ref(), &claim)?,
            Solved::Floor(floor, path) => check_floor(floor, path, &claim)?,
        }
        claim.extra.map_or(Ok(()), |found| Err(Rejection::ExtraOutput { found }))
    }

    fn check_board(
        &self,
        board: &Board,
        shortest: Option<&Route>,
        claim: &Claim,
    ) -> Result<(), Rejection> {
        let expected = first_line(self.problem, shortest);
        let (count, listed) = (claim.count, claim.route.len());
        if !self.problem.lists_steps() || count < 0 || (listed == 0 && count != expected) {
            let wrong = Rejection::WrongNumber { expected, found: count };
            return if count == expected { Ok(()) } else { Err(wrong) };
        } else if count != listed as i64 {
            return Err(Rejection::CountMismatch { count, listed });
        }

        match board.play(&claim.route).map(|(_, status)| status).zip(1..).last() {
            None | Some((Status::Open, _)) => return Err(Rejection::RedStays),
            Some((Status::Lost, step)) => return Err(Rejection::BlueDrops { step }),
            Some((Status::Won, step)) if step < listed => {
                return Err(Rejection::IllegalTilt(RouteError::AfterTheEnd { step: step + 1 }));
            }
            Some((Status::Won, _)) => {}
        }
        match shortest.map(|route| route.len()) {
            Some(shortest) if shortest == listed => Ok(()),
            Some(shortest) => Err(Rejection::NotShortest { shortest, found: listed }),
            None => Err(Rejection::OverLimit {
                found: listed,
                limit: self.problem.max_moves().unwrap_or_default(),
            }),
        }
    }
}

/// The number that a marble problem prints first, given the shortest route within its limit.
pub fn first_line(problem: Problem, route: Option<&Route>) -> i64 {
    match problem {
        Problem::WinsInTen => route.is_some().into(),
        Problem::FewestInTen | Problem::RouteInTen | Problem::Fewest | Problem::Totem => {
            route.map_or(-1, |route| route.len() as i64)
        }
    }
}

fn check_floor(floor: &Floor, shortest: &Path, claim: &Claim) -> Result<(), Rejection> {
    let (count, listed) = (claim.count, claim.path.len());
    let expected = shortest.tile_count() as i64;
    if listed == 0 && count != expected {
        return Err(Rejection::WrongNumber { expected, found: count });
    } else if count != listed as i64 {
        return Err(Rejection::CountMismatch { count, listed });
    }
    let found = floor.replay(claim.path.iter().copied()).map_err(Rejection::IllegalStep)?;
    if found != shortest.goal() {
        Err(Rejection::WrongGoal { expected: shortest.goal(), found })
    } else if listed != shortest.tile_count() {
        Err(Rejection::NotShortest { shortest: shortest.tile_count(), found: listed })
    } else {
        Ok(())
    }
}
