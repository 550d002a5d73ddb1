//! The facts of an explanation as JSON. The first fields are those of `solve --json`.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use tiltile_puzzles::domino::explain::{self as domino, Survey, UNREACHED};
use tiltile_puzzles::domino::{Floor, Tile};
use tiltile_puzzles::marble::explain::{
    BadTilt, Conclusion, End, Explanation, Hint, Obstacle, Review, statuses,
};
use tiltile_puzzles::marble::{Cell, Color, Direction, Roll, Route, Status, Stop, Tilt};
use tiltile_puzzles::problem::Problem;

use super::Request;

fn start(request: &Request, puzzle: &str, status: &str, more: Value) -> Value {
    let problem = request.problem.map(Problem::id);
    let start = json!({ "puzzle": puzzle, "problem": problem, "max_moves": request.max_moves, "status": status });
    joined(start, more)
}

fn joined(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}

/// A list that is converted while it is written, since it can have millions of items.
struct Streamed<'a, T, U>(&'a [T], fn(&'a T) -> U);

impl<T, U: Serialize> Serialize for Streamed<'_, T, U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(self.1))
    }
}

#[derive(Serialize)]
struct WithTilts<'a> {
    #[serde(flatten)]
    facts: Value,
    tilts: Vec<TiltFacts<'a>>,
}

#[derive(Serialize)]
pub struct BoardFacts<'a> {
    #[serde(flatten)]
    answer: WithTilts<'a>,
    red_reach: Option<Streamed<'a, Cell, [usize; 2]>>,
    review: Option<WithTilts<'a>>,
}

pub fn board<'a>(
    request: &Request,
    Explanation { verdict, tilts, counts }: &'a Explanation,
    review: Option<&'a Review>,
) -> BoardFacts<'a> {
    let (status, reason) = match verdict {
        Conclusion::Solved(_) => ("solved", None),
        Conclusion::OverLimit { .. } => ("none-within-limit", Some("needs-more-tilts")),
        Conclusion::NoneWithinLimit { .. } => ("none-within-limit", Some("undetermined")),
        Conclusion::Unsolvable(Obstacle::RedDropsWithBlue(_)) => {
            ("unsolvable", Some("red-drops-with-blue"))
        }
        Conclusion::Unsolvable(Obstacle::BlueDropsFirst(_)) => {
            ("unsolvable", Some("blue-drops-first"))
        }
        Conclusion::Unsolvable(Obstacle::RedNeverDrops { .. }) => {
            ("unsolvable", Some("red-never-drops"))
        }
        Conclusion::Unsolvable(Obstacle::Undetermined) => ("unsolvable", Some("undetermined")),
    };
    let route = verdict.shortest().filter(|_| reason.is_none());
    let is_settled = !matches!(verdict, Conclusion::NoneWithinLimit { .. });
    let shown: Route = tilts.iter().map(|tilt| tilt.direction).collect();
    let facts = json!({
        "length": route.map(|route| route.len()),
        "route": route.map(Route::to_string),
        "reason": reason,
        "fewest_tilts": verdict.shortest().map(|route| route.len()),
        "shown_route": shown.to_string(),
        "shortest_routes": counts.as_ref().filter(|_| is_settled).map(|counts| counts.shortest_routes.to_string()),
        "levels": counts.as_ref().map(|counts| &counts.levels),
    });
    BoardFacts {
        answer: WithTilts {
            facts: start(request, "marble", status, facts),
            tilts: tilt_facts(tilts),
        },
        red_reach: match verdict {
            Conclusion::Unsolvable(Obstacle::RedNeverDrops { reach }) => {
                Some(Streamed(reach, cell))
            }
            _ => None,
        },
        review: review.map(board_review),
    }
}

fn cell(cell: &Cell) -> [usize; 2] {
    [cell.row, cell.column]
}

#[derive(Serialize)]
struct TiltFacts<'a> {
    direction: char,
    status: &'static str,
    rolls: Streamed<'a, Roll, Value>,
}

fn roll(roll: &Roll) -> Value {
    let color = |color| if color == Color::Red { "red" } else { "blue" };
    let stop = match roll.stop {
        Stop::Wall => "wall",
        Stop::Hole => "hole",
        Stop::Marble(other) => color(other),
    };
    json!({ "color": color(roll.color), "from": cell(&roll.from), "to": cell(&roll.to), "stop": stop })
}

fn tilt_facts(tilts: &[Tilt]) -> Vec<TiltFacts<'_>> {
    let facts = tilts.iter().zip(statuses(tilts)).map(|(tilt, status)| TiltFacts {
        direction: tilt.direction.letter(),
        status: match status {
            Status::Open => "open",
            Status::Won => "won",
            Status::Lost => "lost",
        },
        rolls: Streamed(&tilt.rolls, roll),
    });
    facts.collect()
}

fn status_of(end: End) -> &'static str {
    match end {
        End::Won => "won",
        End::Lost => "lost",
        End::Open { .. } => "open",
        End::Stuck { .. } => "unwinnable",
    }
}

/// Returns the tilt after which the game could no longer be won.
fn unwinnable_since(end: End) -> Option<usize> {
    if let End::Stuck { since } = end { Some(since) } else { None }
}

fn board_review(review: &Review) -> WithTilts<'_> {
    let fault = review.fault.map(|(step, fault)| {
        let (kind, better, total) = match fault {
            BadTilt::Loses => ("loses", None, None),
            BadTilt::AfterTheEnd => ("after-the-end", None, None),
            BadTilt::DeadEnd { better } => ("dead-end", Some(better), None),
            BadTilt::Detour { better, total } => ("detour", Some(better), Some(total)),
        };
        json!({ "step": step, "kind": kind, "better": better.map(Direction::letter), "best_total": total })
    });
    let remaining = match review.end {
        End::Won => Some(0),
        End::Open { remaining, .. } => Some(remaining),
        End::Lost | End::Stuck { .. } => None,
    };
    let facts = json!({
        "route": review.route.to_string(),
        "length": review.route.len(),
        "is_shortest": review.end == End::Won && fault.is_none(),
        "fault": fault,
        "status": status_of(review.end),
        "remaining": remaining,
        "unwinnable_since": unwinnable_since(review.end),
    });
    WithTilts { facts, tilts: tilt_facts(&review.tilts) }
}

pub fn hint(request: &Request, Hint { played, end, over_limit }: Hint) -> Value {
    let next = if let End::Open { next, .. } = end { Some(next.letter()) } else { None };
    let (since, over_limit) = (unwinnable_since(end), over_limit.is_some());
    let facts = json!({ "played": played, "hint": next, "unwinnable_since": since, "over_limit": over_limit });
    start(request, "marble", status_of(end), facts)
}

#[derive(Serialize)]
pub struct FloorFacts<'a> {
    #[serde(flatten)]
    facts: Value,
    route: Streamed<'a, Tile, u32>,
    levels: &'a [u32],
    #[serde(serialize_with = "unreached_runs")]
    unreachable: &'a [u32],
    review: Option<Value>,
}

/// The first and last tile of each run of tiles that no path reaches.
fn unreached_runs<S: Serializer>(distances: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    let mut last = 0;
    let runs = distances.chunk_by(|a, b| (*a == UNREACHED) == (*b == UNREACHED));
    serializer.collect_seq(runs.filter_map(|run| {
        last += run.len();
        (run[0] == UNREACHED).then_some([last + 1 - run.len(), last])
    }))
}

pub fn floor<'a>(
    request: &Request,
    floor: &Floor,
    survey: &'a Survey,
    review: Option<&domino::Review>,
) -> FloorFacts<'a> {
    let fits = request.max_moves.is_none_or(|limit| survey.path.len() - 1 <= limit);
    let facts = json!({
        "length": survey.path.len(),
        "halves": floor.length_in_halves(&survey.path),
        "goal": survey.goal().0,
        "fallback": survey.is_fallback(),
        "tiles": survey.distances.len(),
        "reachable": survey.reachable(),
        "shortest_routes": survey.shortest_routes.to_string(),
    });
    FloorFacts {
        facts: start(request, "domino", if fits { "solved" } else { "none-within-limit" }, facts),
        route: Streamed(&survey.path, |tile| tile.0),
        levels: &survey.levels,
        unreachable: &survey.distances,
        review: review.map(|review| floor_review(floor, survey, review)),
    }
}

fn floor_review(floor: &Floor, survey: &Survey, review: &domino::Review) -> Value {
    let fault = review.fault.map(|(step, fault)| {
        let (kind, better) = match fault {
            domino::BadStep::Illegal(error) => (error.name(), None),
            domino::BadStep::Detour { better, .. } => ("detour", Some(better.0)),
            domino::BadStep::PastTheGoal => ("after-the-end", None),
        };
        json!({ "step": step, "kind": kind, "better": better })
    });
    let status = match review.end {
        Ok(end) if end == survey.goal() => "at-goal",
        Ok(_) => "elsewhere",
        Err(_) => "illegal",
    };
    json!({
        "route": Value::from_iter(review.route.iter().map(|tile| tile.0)),
        "length": review.route.len(),
        "halves": floor.length_in_halves(&review.route),
        "is_shortest": review.end == Ok(survey.goal()) && fault.is_none(),
        "fault": fault,
        "status": status,
    })
}
