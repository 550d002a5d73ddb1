//! What the inputs on which a program fails have in common.

use serde::{Serialize, Serializer};
use tiltile_puzzles::marble::Direction;
use tiltile_puzzles::marble::mistakes::{Model, Rule};
use tiltile_puzzles::problem::{Problem, PuzzleKind};
use tiltile_puzzles::puzzle::Puzzle;

use crate::diagnose::observation::Observation;
use crate::diagnose::sample::Sample;
use crate::diagnose::{MIN_FAILURES, puzzles};

const MAX_TRAITS: usize = 2;
/// A trait is stated if so many failures would all have it by chance less often than this.
const CHANCE: f64 = 1e-3;
/// One that more of all inputs have is no help.
const COMMON: f64 = 0.7;
/// A bound is stated only if so many inputs just past it were tried that, with no threshold there,
/// this many of them would have failed.
const EXPECTED_FAILURES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind")]
pub enum Trait {
    /// The fewest tilts, with no limit, lie in this range.
    #[serde(rename = "only-tilts")]
    Tilts { least: usize, most: usize },
    #[serde(rename = "only-tilts")]
    ManyTilts { least: usize },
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
            Self::ManyTilts { least } => it.steps >= Some(least),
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

    /// Returns, for each of its bounds, the trait with that bound moved out by one.
    fn widened(self) -> Vec<Self> {
        match self {
            Self::Tilts { least, most } => {
                let lower = (least > 1).then(|| Self::Tilts { least: least - 1, most });
                lower.into_iter().chain([Self::Tilts { least, most: most + 1 }]).collect()
            }
            Self::ManyTilts { least } => vec![Self::ManyTilts { least: least.saturating_sub(1) }],
            Self::Large { least } => vec![Self::Large { least: least.saturating_sub(1) }],
            Self::LongPath { least } => vec![Self::LongPath { least: least.saturating_sub(1) }],
            Self::Small { most } => vec![Self::Small { most: most + 1 }],
            Self::ShortPath { most } => vec![Self::ShortPath { most: most + 1 }],
            Self::Unwinnable
            | Self::Winnable
            | Self::Needs { .. }
            | Self::Wide
            | Self::Tall
            | Self::NonSquare
            | Self::Even
            | Self::Odd => Vec::new(),
        }
    }

    /// Whether the runs show that the `failures` end at its bounds. The least N that was seen to
    /// fail is no threshold if the sizes below it were hardly tried.
    fn has_tested_bounds(self, failures: usize, all: &[&Observation]) -> bool {
        let inside = all.iter().filter(|it| self.holds(it)).count();
        self.widened().into_iter().all(|wider| {
            let just_past = all.iter().filter(|it| wider.holds(it) && !self.holds(it));
            just_past.count() * failures >= EXPECTED_FAILURES * inside
        })
    }
}

/// Returns the rarest traits that every one of `members` has. Each narrows down the one before it.
pub fn shared(problem: Problem, members: &[&Observation], sample: &Sample) -> Vec<Trait> {
    let mut candidates = candidates(problem, members);
    candidates.retain(|shared| members.iter().all(|it| shared.holds(it)));
    let is_independent = |it: &&&Observation| {
        sample.independent.contains(&it.puzzle) || !puzzles::is_small(&it.puzzle)
    };
    let weight = members.iter().filter(is_independent).count() as f64;
    // The limit is suspect beforehand, so it needs no proof that it is no coincidence.
    let past_limit = problem.max_moves().map(|it| Trait::Tilts { least: it + 1, most: it + 1 });
    if let Some(shared) =
        past_limit.filter(|it| candidates.contains(it) && members.len() >= MIN_FAILURES)
    {
        return vec![shared];
    }
    let (mut pool, mut chosen): (Vec<_>, Vec<_>) =
        (sample.observations.iter().collect(), Vec::new());
    // Without its upper bound, a range of tilts is a candidate too.
    candidates.retain(|it| {
        !matches!(it, Trait::Tilts { .. }) || it.has_tested_bounds(members.len(), &pool)
    });
    for round in 0..MAX_TRAITS {
        let having = |shared: &Trait| pool.iter().filter(|it| shared.holds(it)).count();
        let Some((count, rarest)) =
            candidates.iter().map(|it| (having(it), *it)).min_by_key(|it| it.0)
        else {
            break;
        };
        let share = count as f64 / pool.len() as f64;
        // A later trait must leave few inputs that pass, or it only describes the sample.
        let is_sharp = round == 0 || members.len() * 2 >= count;
        let most = if rarest == Trait::NonSquare { 1.0 } else { COMMON };
        if share >= most || share.powf(weight) > CHANCE || !is_sharp {
            break;
        }
        // A trait that cannot be stated still narrows the pool, or one that merely goes along with
        // it would take its place.
        chosen.extend(rarest.has_tested_bounds(members.len(), &pool).then_some(rarest));
        pool.retain(|it| rarest.holds(it));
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
            traits.extend((least > 2).then_some(Trait::ManyTilts { least }));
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
    match &it.puzzle {
        Puzzle::Board(board) => (board.rows(), board.columns()),
        Puzzle::Floor(floor) => (floor.size(), floor.size()),
    }
}

fn needs(it: &Observation, direction: Direction) -> bool {
    let Puzzle::Board(board) = &it.puzzle else { return false };
    let rule = Rule::RIGHT.without(direction);
    it.is_winnable && Model { rule, ..Model::right(it.steps) }.solve(board).is_none()
}
