//! Hypotheses about a program for floors.

use tiltile_puzzles::domino::mistakes::{Fallback, Model, Sides, Traversal};
use tiltile_puzzles::domino::{Floor, Side, Tile};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::puzzle::Puzzle;

use super::{Cause, Fault, Hypothesis};
use crate::case::measure;
use crate::diagnose::observation::Observation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloorHypothesis {
    model: Model,
    /// Whether the first line is wrong, in any way.
    miscounts: bool,
    /// Whether it goes wrong, in any way, whenever the last tile is out of reach.
    lacks_fallback: bool,
    /// The same for each kind of short path: of N = 1, of a shut-in start, and of two tiles.
    fails_when_short: [bool; 3],
}

pub struct FloorRun {
    floor: Floor,
    /// The count and the tiles, unless the program gave no answer that can be read.
    claim: Option<(i64, Vec<Tile>)>,
    /// Which kind of short path the right one is.
    shortness: Option<usize>,
}

fn shortness(floor: &Floor, tiles: Option<usize>) -> Option<usize> {
    match tiles? {
        1 => Some(usize::from(floor.size() > 1)),
        2 => Some(2),
        _ => None,
    }
}

impl FloorHypothesis {
    fn must_fail(&self, floor: &Floor, shortness: Option<usize>) -> bool {
        shortness.is_some_and(|kind| self.fails_when_short[kind])
            || self.lacks_fallback && !Model::RIGHT.reaches_last_tile(floor)
    }

    /// Returns the hypothesis without `mistake`. It is unchanged if it does not make it.
    fn corrected(mut self, mistake: Mistake) -> Self {
        use Side::{DownLeft, Left, UpLeft, UpRight};
        let (right, skipped) = (Model::RIGHT, self.model.skipped);
        let skips = |sides: &[Side]| sides.iter().all(|&side| skipped.contains(side));
        let about_side = |side| match side {
            UpLeft | UpRight if skips(&[UpLeft, UpRight]) => Mistake::NeverUpward,
            Left => Mistake::NeverLeftward,
            UpLeft | DownLeft if skips(&[UpLeft, Left, DownLeft]) => Mistake::NeverLeftward,
            _ => Mistake::MissingDirection,
        };
        let still_skipped =
            Side::ALL.into_iter().filter(|&it| skips(&[it]) && about_side(it) != mistake);
        let model = &mut self.model;
        model.skipped = Sides::of(&still_skipped.collect::<Vec<_>>());
        match mistake {
            Mistake::CountsHalves => model.unit = right.unit,
            Mistake::WrapsRows => model.wrapping = right.wrapping,
            Mistake::FirstRouteFound => model.traversal = right.traversal,
            Mistake::ReversedPath => model.prints_backwards = false,
            Mistake::WrongCount => (model.first_line, self.miscounts) = (right.first_line, false),
            Mistake::ShortPath => self.fails_when_short = [false; 3],
            Mistake::WrongFallback if model.fallback != Fallback::LastTile => {
                model.fallback = right.fallback
            }
            Mistake::NoFallback if model.fallback == Fallback::LastTile => {
                (model.fallback, self.lacks_fallback) = (right.fallback, false)
            }
            Mistake::NoFallback => self.lacks_fallback = false,
            _ => {}
        }
        self
    }
}

impl Hypothesis for FloorHypothesis {
    type Run = FloorRun;

    fn right(_: Problem) -> Self {
        Self {
            model: Model::RIGHT,
            miscounts: false,
            lacks_fallback: false,
            fails_when_short: [false; 3],
        }
    }

    fn read(problem: Problem, observation: &Observation) -> Option<FloorRun> {
        let Puzzle::Floor(floor) = &observation.puzzle else { return None };
        let claim = observation.claim(problem).filter(|claim| claim.extra.is_none());
        let claim = claim.map(|it| (it.count, it.path));
        let shortness = shortness(floor, observation.steps);
        Some(FloorRun { floor: floor.clone(), claim, shortness })
    }

    fn predict(&self, puzzle: &Puzzle) -> Option<FloorRun> {
        let Puzzle::Floor(floor) = puzzle else { return None };
        let shortness = shortness(floor, measure(Problem::Totem, puzzle).steps);
        let (count, tiles) = self.model.print(floor);
        let claim = (count + i64::from(self.miscounts), tiles);
        let claim = (!self.must_fail(floor, shortness)).then_some(claim);
        Some(FloorRun { floor: floor.clone(), claim, shortness })
    }

    fn explains(&self, FloorRun { floor, claim, shortness }: &FloorRun) -> bool {
        let could_print = |model: Model, miscounts: bool| {
            claim.as_ref().is_some_and(|(count, tiles)| {
                let own = model.first_line_above(tiles);
                // Any count may be right for the shortest of paths.
                let fits =
                    if miscounts { own != *count || tiles.len() <= 2 } else { own == *count };
                fits && model.could_print(floor, own, tiles.clone())
            })
        };
        match self.must_fail(floor, *shortness) {
            true => !could_print(Model::RIGHT, false),
            false => could_print(self.model, self.miscounts),
        }
    }

    fn neighbours(&self, _: &[FloorRun]) -> Vec<Self> {
        let models = Mistake::of(Problem::Totem).flat_map(|mistake| mistake.on_floors(self.model));
        let wrapping = Side::ALL
            .map(|side| Model { wrapping: self.model.wrapping.with(&[side]), ..self.model });
        let models =
            models.chain(wrapping).chain([Model { fallback: Fallback::AnyReached, ..self.model }]);
        let short = (1..8).map(|kinds: u8| std::array::from_fn(|kind| kinds >> kind & 1 == 1));
        (models.map(|model| Self { model, ..*self }))
            .chain(short.map(|fails_when_short| Self { fails_when_short, ..*self }))
            .chain([Self { miscounts: true, ..*self }, Self { lacks_fallback: true, ..*self }])
            // Do not combine these with a free choice of goal, which would hide the missing steps.
            .filter(|it| {
                it.model.fallback != Fallback::AnyReached || it.model.skipped == Sides::NONE
            })
            .collect()
    }

    fn faults(&self) -> Vec<Fault<Self>> {
        let fault = |mistake| {
            let without = Some(self.corrected(mistake)).filter(|without| without != self)?;
            let is_restored = |&side: &Side| {
                self.model.skipped.contains(side) && !without.model.skipped.contains(side)
            };
            let sides = Side::ALL.into_iter().filter(|_| mistake == Mistake::MissingDirection);
            let is_broad = match mistake {
                Mistake::FirstRouteFound => self.model.traversal == Traversal::DepthFirst,
                Mistake::WrongFallback => self.model.fallback == Fallback::AnyReached,
                Mistake::WrongCount => self.miscounts,
                Mistake::NoFallback => self.lacks_fallback,
                _ => mistake == Mistake::ShortPath,
            };
            let cause = Cause { sides: sides.filter(is_restored).collect(), ..mistake.into() };
            Some(Fault { cause, without, is_broad })
        };
        Mistake::of(Problem::Totem).filter_map(fault).collect()
    }
}
