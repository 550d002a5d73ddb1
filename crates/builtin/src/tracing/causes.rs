//! Names the mistakes that a reconstructed search shows by itself. Unlike a fit to the answers, this
//! needs no model of the program's other faults.

use std::collections::{BTreeMap, HashMap, HashSet};

use tiltile_puzzles::marble::Direction;
use tiltile_puzzles::marble::mistakes::{Grid, Model, Rule};
use tiltile_puzzles::problem::mistakes::Mistake;

use super::blame::TracedSearch;
use super::game::{Places, cells};

/// A name needs this many different tilts that went as it says, and that no other name covers.
const MIN_TILTS: usize = 5;
/// The mistakes that change where a tilt leaves the marbles.
const OF_TILTS: [Mistake; 4] = [
    Mistake::MarblesOverlap,
    Mistake::WrongMarbleFirst,
    Mistake::StartLettersBlock,
    Mistake::TiltEndsEarly,
];
/// These explain a tilt, but get no name: a right program may play on after a drop that it has noted.
const OF_DROPS: [Mistake; 2] = [Mistake::RollsOverHole, Mistake::BlueDropIgnored];
/// Among fewer positions, it may be chance that no cell comes twice.
const MIN_POSITIONS: usize = 24;

/// A search repeats itself if it goes on from its positions this many times each, on average.
const REPETITION: usize = 2;

/// That a program follows one faulty rule in one case: a direction, with one marble in front.
#[derive(PartialEq, Eq)]
struct Claim {
    rule: usize,
    case: usize,
}

/// One tilt that a program made.
#[derive(Default)]
struct ObservedTilt {
    is_wrong: bool,
    supports: Vec<Claim>,
    refutes: Vec<Claim>,
}

/// How often the positions that a search went on from share cells with earlier ones.
#[derive(Default)]
struct Repeats {
    red: usize,
    blue: usize,
    both: usize,
    all: usize,
}

impl TracedSearch<'_> {
    /// Returns the mistakes, each with the number of tilts that show it.
    pub fn causes(&self) -> Vec<(Mistake, usize)> {
        self.of_tilts().into_iter().chain(self.of_visits()).collect()
    }

    /// Returns how often the search went on from a position again, if that was most of its work.
    pub fn repetitions(&self) -> Option<usize> {
        let (mut visits, mut positions) = (0, HashSet::new());
        for (index, (run, tree)) in self.runs.iter().zip(&self.trees).enumerate() {
            let mut lines: HashMap<_, HashSet<usize>> = HashMap::new();
            for (snapshot, current) in run.trace.snapshots.iter().zip(&*tree.current) {
                if let Some(it) = current.filter(|it| run.game.is_in_play(it.places)) {
                    lines.entry((it.places, it.since)).or_default().insert(snapshot.line);
                }
            }
            // A position that is taken up only to be found known is no visit.
            for (&(places, _), _) in lines.iter().filter(|(_, it)| self.is_usual_work(it.len())) {
                visits += 1;
                positions.insert((index, places));
            }
        }
        (positions.len() >= MIN_POSITIONS && visits >= REPETITION * positions.len())
            .then_some(visits - positions.len())
    }

    fn of_tilts(&self) -> Vec<(Mistake, usize)> {
        let forms = |mistake: Mistake| {
            mistake.on_boards(Model::right(None)).into_iter().map(move |it| (mistake, it.rule))
        };
        let rules: Vec<(Mistake, Rule)> =
            OF_TILTS.into_iter().chain(OF_DROPS).flat_map(forms).collect();
        let tilts = self.tilts(&rules);
        let count = |claim: &Claim, of: fn(&ObservedTilt) -> &[Claim]| {
            tilts.iter().filter(|tilt| of(tilt).contains(claim)).count()
        };
        // Another fault may get in its way now and then.
        let stands =
            |claim: &&Claim| count(claim, |it| &it.refutes) * 4 <= count(claim, |it| &it.supports);
        let (mut supports, mut unexplained) = (BTreeMap::new(), 0);
        for tilt in tilts.iter().filter(|tilt| tilt.is_wrong) {
            let standing = tilt.supports.iter().filter(stands);
            let mut mistakes: Vec<_> = standing.map(|claim| rules[claim.rule].0).collect();
            mistakes.sort_unstable();
            mistakes.dedup();
            match mistakes[..] {
                [] => unexplained += usize::from(tilt.supports.is_empty()),
                [only] if OF_TILTS.contains(&only) => *supports.entry(only).or_insert(0) += 1,
                _ => {}
            }
        }
        // Among many positions that nothing explains, a few fit something by chance.
        let is_sure = |&(_, tilts): &(Mistake, usize)| tilts >= MIN_TILTS.max(2 * unexplained);
        supports.into_iter().filter(is_sure).collect()
    }

    /// Compares every new position that the program went on from with the `rules`.
    fn tilts(&self, rules: &[(Mistake, Rule)]) -> Vec<ObservedTilt> {
        let mut tilts = Vec::new();
        for (index, (run, tree)) in self.runs.iter().zip(&self.trees).enumerate() {
            let (grid, met) = (Grid::new(run.game.board), tree.met(run));
            for edge in tree.edges.iter().filter(|it| self.goes_on_from(index, it.places)) {
                let (from, to) = (edge.parent.places, cells(edge.places));
                let right = |way: Direction| run.game.children(from)[way as usize];
                let roll = |rule: &Rule, way| rule.roll(&grid, cells(from), way);
                let is_possible = |&way: &Direction| match edge.is_right {
                    true => right(way) == edge.places,
                    false => rules.iter().any(|(_, rule)| roll(rule, way).1 == to),
                };
                let ways: Vec<_> = Direction::ALL.into_iter().filter(is_possible).collect();
                // A position that is put right later was only a stage of the tilt.
                let is_stage = |&way: &Direction| {
                    let is_held = run.game.is_in_play(right(way)) && met.contains(&right(way));
                    !edge.is_right && is_held && !self.goes_on_from(index, right(way))
                };
                if ways.iter().any(is_stage) || ways.is_empty() && edge.is_possible {
                    continue;
                }
                let mut tilt = ObservedTilt { is_wrong: !edge.is_right, ..ObservedTilt::default() };
                for &way in &ways {
                    for (rule, (_, faulty)) in rules.iter().enumerate() {
                        let (case, claimed) = roll(faulty, way);
                        if claimed == cells(right(way)) {
                            continue;
                        } else if claimed == to {
                            tilt.supports.push(Claim { rule, case });
                        } else if ways.len() == 1 {
                            tilt.refutes.push(Claim { rule, case });
                        }
                    }
                }
                tilts.push(tilt);
            }
        }
        tilts
    }

    /// Returns the mistake of a visited set with the wrong key, which shows in the cells that never
    /// come twice.
    fn of_visits(&self) -> Option<(Mistake, usize)> {
        // A faulty tilt loses positions too.
        let edges = self.trees.iter().flat_map(|tree| &tree.edges);
        if edges.clone().filter(|edge| !edge.is_right).count() * 16 > edges.count() {
            return None;
        }
        let (mut kept, mut lost) = (Repeats::default(), Repeats::default());
        for (index, (run, tree)) in self.runs.iter().zip(&self.trees).enumerate() {
            let (game, mut known) = (&run.game, HashSet::from([run.game.start]));
            let taken = tree.current.iter().flatten().map(|it| it.places);
            let mut positions: Vec<_> =
                taken.filter(|&it| game.is_in_play(it) && known.insert(it)).collect();
            positions.retain(|&it| self.goes_on_from(index, it));
            // The start is left out, since many do not mark it.
            (0..positions.len()).for_each(|at| kept.count(positions[at], &positions[..at]));
            // A search that wins, or is cut short, leaves positions for no fault of its own.
            if run.trace.is_whole && !game.reachable.keys().any(|&it| game.is_won(it)) {
                positions.push(game.start);
                // Some programs throw a tilt away, or end it, if one marble stays still.
                let moving_both = |&from: &Places| {
                    let children = game.children(from).into_iter();
                    children.filter(move |&to| (0..2).all(|it| cells(from)[it] != cells(to)[it]))
                };
                let children = positions.iter().flat_map(moving_both);
                let children =
                    children.filter(|it| game.is_in_play(*it) && !positions.contains(it));
                HashSet::<_>::from_iter(children).iter().for_each(|&it| lost.count(it, &positions));
            }
        }
        let is_usual = |count: usize| count >= MIN_TILTS && count * 8 >= lost.all * 7;
        match kept {
            Repeats { all: ..MIN_POSITIONS, .. } => None,
            Repeats { red: 0, blue: MIN_TILTS.., .. } if is_usual(lost.red) => {
                Some((Mistake::SeenRedOnly, lost.red))
            }
            Repeats { red: 0, blue: 0, .. } if is_usual(lost.red + lost.blue - lost.both) => {
                Some((Mistake::SeenSeparately, lost.red + lost.blue - lost.both))
            }
            Repeats { both: 0, red: MIN_TILTS.., blue: MIN_TILTS.., .. } if is_usual(lost.both) => {
                Some((Mistake::SeenSeparately, lost.both))
            }
            _ => None,
        }
    }
}

impl Repeats {
    fn count(&mut self, places: Places, earlier: &[Places]) {
        let [red, blue] = [0, 1]
            .map(|marble| earlier.iter().any(|&it| cells(it)[marble] == cells(places)[marble]));
        self.red += usize::from(red);
        self.blue += usize::from(blue);
        self.both += usize::from(red && blue);
        self.all += 1;
    }
}
