//! What the inputs on which a program fails have in common.

use serde::{Serialize, Serializer};

use crate::judge::diagnose::observation::Observation;
use crate::judge::diagnose::survey::Survey;
use crate::judge::diagnose::{LEAST_FAILURES, puzzles};
use crate::marble::Direction;
use crate::marble::mistakes::{Model, Rule};
use crate::problem::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;

const MOST_TRAITS: usize = 2;
/// A trait is stated if so many failures would all have it by chance less often than this.
const CHANCE: f64 = 1e-3;
/// One that more of all inputs have is no help.
const COMMON: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind")]
pub enum Trait {
    /// The fewest tilts, with no limit, lie in this range.
    #[serde(rename = "only-tilts")]
    Tilts { least: usize, most: usize },
    /// No route wins within the limit, or the last tile is out of reach.
    #[serde(rename = "only-unwinnable")]
    Unwinnable,
    #[serde(rename = "only-winnable")]
    Winnable,
    /// Every shortest route has a tilt in this direction.
    #[serde(rename = "only-direction")]
    Needs {
        #[serde(serialize_with = "letter")]
        direction: Direction,
    },
    #[serde(rename = "only-wide")]
    Wide,
    #[serde(rename = "only-tall")]
    Tall,
    #[serde(rename = "only-non-square")]
    NonSquare,
    /// A board's longer side, or a floor's N, is at least this.
    #[serde(rename = "only-large")]
    Large { least: usize },
    #[serde(rename = "only-small")]
    Small { most: usize },
    #[serde(rename = "only-short-paths")]
    ShortPath { most: usize },
    #[serde(rename = "only-long-paths")]
    LongPath { least: usize },
    #[serde(rename = "only-even")]
    Even,
    #[serde(rename = "only-odd")]
    Odd,
}

fn letter<S: Serializer>(direction: &Direction, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_char(direction.letter())
}

impl Trait {
    fn holds(self, it: &Observation) -> bool {
        let (rows, columns) = sides(it);
        match self {
            Self::Tilts { least, most } => it.steps.is_some_and(|it| (least..=most).contains(&it)),
            Self::Unwinnable => !it.is_winnable,
            Self::Winnable => it.is_winnable,
            Self::Needs { direction } => needs(it, direction),
            Self::Wide => columns > rows,
            Self::Tall => rows > columns,
            Self::NonSquare => rows != columns,
            Self::Large { least } => rows.max(columns) >= least,
            Self::Small { most } => rows.max(columns) <= most,
            Self::ShortPath { most } => it.steps <= Some(most),
            Self::LongPath { least } => it.steps >= Some(least),
            Self::Even => rows.is_multiple_of(2),
            Self::Odd => !rows.is_multiple_of(2),
        }
    }
}

/// The rarest traits that every one of `members` has. Each narrows down the one before it.
pub fn shared(problem: Problem, members: &[&Observation], survey: &Survey) -> Vec<Trait> {
    let mut candidates = candidates(problem, members);
    candidates.retain(|shared| members.iter().all(|it| shared.holds(it)));
    let is_independent = |it: &&&Observation| {
        survey.independent.contains(&it.trial.puzzle) || !puzzles::is_small(&it.trial.puzzle)
    };
    let weight = members.iter().filter(is_independent).count() as f64;
    // The limit is suspect beforehand, so it needs no proof that it is no coincidence.
    let past_limit = problem.max_moves().map(|it| Trait::Tilts { least: it + 1, most: it + 1 });
    if let Some(shared) =
        past_limit.filter(|it| candidates.contains(it) && members.len() >= LEAST_FAILURES)
    {
        return vec![shared];
    }
    let (mut pool, mut chosen): (Vec<_>, _) = (survey.observations.iter().collect(), Vec::new());
    while chosen.len() < MOST_TRAITS {
        let having = |shared: &Trait| pool.iter().filter(|it| shared.holds(it)).count();
        let Some((count, rarest)) =
            candidates.iter().map(|it| (having(it), *it)).min_by_key(|it| it.0)
        else {
            break;
        };
        let share = count as f64 / pool.len() as f64;
        // A later trait must leave few inputs that pass, or it only describes the survey.
        let is_sharp = chosen.is_empty() || members.len() * 2 >= count;
        let most = if rarest == Trait::NonSquare { 1.0 } else { COMMON };
        if share >= most || share.powf(weight) > CHANCE || !is_sharp {
            break;
        }
        pool.retain(|it| rarest.holds(it));
        chosen.push(rarest);
    }
    chosen
}

fn candidates(problem: Problem, members: &[&Observation]) -> Vec<Trait> {
    let range = |measure: &dyn Fn(&Observation) -> usize| {
        let values = members.iter().map(|it| measure(it));
        (values.clone().min().unwrap_or(0), values.max().unwrap_or(0))
    };
    let (smallest, largest) = range(&|it| sides(it).0.max(sides(it).1));
    let (least, most) = range(&|it| it.steps.unwrap_or(0));
    let mut traits = vec![Trait::Unwinnable, Trait::Winnable, Trait::Large { least: smallest }];
    match problem.kind() {
        PuzzleKind::Marble => {
            // A range of nearly all answers says nothing.
            traits.extend((least > 2 || most < 10).then_some(Trait::Tilts { least, most }));
            traits.extend([Trait::Wide, Trait::Tall, Trait::NonSquare]);
            traits.extend(Direction::ALL.map(|direction| Trait::Needs { direction }));
        }
        PuzzleKind::Domino => {
            traits.extend([Trait::Small { most: largest }, Trait::ShortPath { most }]);
            traits.extend([Trait::LongPath { least }, Trait::Even, Trait::Odd]);
        }
    }
    traits
}

fn sides(it: &Observation) -> (usize, usize) {
    match &it.trial.puzzle {
        Puzzle::Board(board) => (board.rows(), board.columns()),
        Puzzle::Floor(floor) => (floor.size(), floor.size()),
    }
}

fn needs(it: &Observation, direction: Direction) -> bool {
    let Puzzle::Board(board) = &it.trial.puzzle else { return false };
    let rule = Rule::RIGHT.without(direction);
    it.is_winnable && Model { rule, ..Model::right(it.steps) }.solve(board).is_none()
}
