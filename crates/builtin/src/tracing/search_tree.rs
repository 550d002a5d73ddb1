//! Reconstructs a program's search tree from its trace: which position it made from which.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::TracedRun;
use super::game::Places;
use super::trace::{Mark, Variables};
use super::watchpoints::{self, Holder, Watchpoint};

/// Fewer right tilts than this could be chance.
const MIN_RIGHT_TILTS: usize = 8;
/// Up to this score, a reading of mostly wrong positions may still be the better one.
const CONVINCING_SCORE: isize = 100;
/// How many positions of each run are looked for in the queue.
const SAMPLED_POSITIONS: usize = 6;

/// A position that the program has taken up.
#[derive(Clone, Copy)]
pub struct Current {
    pub places: Places,
    pub since: usize,
}

/// An edge of the search tree: a position that the program took up, and where it first made it.
pub struct Edge {
    pub places: Places,
    pub parent: Current,
    /// The snapshot at which it was queued, or passed to a call.
    pub time: usize,
    /// Whether some tilt of its parent gives it.
    pub is_right: bool,
    /// Whether some tilt of any position that was taken up before it does.
    pub is_possible: bool,
}

/// The search in one run.
pub struct SearchTree {
    /// For each snapshot, the position that is being tilted.
    pub current: Rc<[Option<Current>]>,
    /// In order of time. What follows from a wrong position says nothing, and is left out.
    pub edges: Vec<Edge>,
    /// How many positions were taken up without having been queued, if there is a queue.
    unqueued: usize,
    holder: Holder,
    /// When each position was first queued.
    queued: HashMap<Places, usize>,
}

impl SearchTree {
    /// Returns every position that was ever queued, or was in the watchpoint's variables at any line.
    pub fn met(&self, run: &TracedRun) -> HashSet<Places> {
        let held = run.trace.snapshots.iter().filter_map(|snapshot| self.holder.read(snapshot));
        held.chain(self.queued.keys().copied()).collect()
    }
}

/// Returns the search in each run, if there is a reading of the runs that can be trusted.
pub fn reconstruct(runs: &[TracedRun], variables: &Variables) -> Option<Vec<SearchTree>> {
    let mut best: Option<(isize, Vec<SearchTree>)> = None;
    for (estimate, watchpoint) in watchpoints::likeliest(runs, variables) {
        // Asking for the right parent only loses positions, so the rest cannot do much better.
        if best.as_ref().is_some_and(|&(best_score, _)| {
            2 * estimate < best_score && best_score > CONVINCING_SCORE
        }) {
            break;
        }
        let taken: Vec<_> = runs.iter().map(|run| taken_up(run, watchpoint)).collect();
        let queue = queue(runs, &taken, variables, watchpoint.holder.base);
        for queue in queue.map(Some).into_iter().chain([None]) {
            let build_tree =
                |(run, taken): (_, &Rc<_>)| build_tree(run, watchpoint, queue, Rc::clone(taken));
            let trees: Vec<_> = runs.iter().zip(&taken).map(build_tree).collect();
            let score = EdgeCounts::of(&trees).score();
            if best.as_ref().is_none_or(|(best_score, _)| score > *best_score) {
                best = Some((score, trees));
            }
        }
    }
    let (_, trees) = best?;
    let EdgeCounts { right, wrong, misread, has_queue } = EdgeCounts::of(&trees);
    // What was queued and then taken up is surely a position, even if most such are wrong.
    let sure = if has_queue { right + wrong } else { right };
    (sure >= MIN_RIGHT_TILTS && (has_queue || wrong <= right / 2) && misread <= sure / 5)
        .then_some(trees)
}

/// How well one reading of the runs explains the positions that were taken up.
struct EdgeCounts {
    right: usize,
    /// No tilt gives them.
    wrong: usize,
    /// They come from nowhere, or from the wrong parent. Many of these speak against the reading.
    misread: usize,
    has_queue: bool,
}

impl EdgeCounts {
    fn of(trees: &[SearchTree]) -> Self {
        let edges = trees.iter().flat_map(|tree| &tree.edges);
        let right = edges.clone().filter(|edge| edge.is_right).count();
        let wrong = edges.clone().filter(|edge| !edge.is_possible).count();
        let unqueued: usize = trees.iter().map(|tree| tree.unqueued).sum();
        let has_queue = trees.iter().any(|tree| !tree.queued.is_empty());
        Self { right, wrong, misread: edges.count() - right - wrong + unqueued, has_queue }
    }

    fn score(&self) -> isize {
        let queued = if self.has_queue { 2 * self.wrong.cast_signed() } else { 0 };
        watchpoints::score(self.right, self.right + self.wrong + 4 * self.misread) + queued
    }
}

/// Returns, for each snapshot, the watchpoint's latest position in a call that is still open, or else in
/// any.
fn taken_up(run: &TracedRun, watchpoint: Watchpoint) -> Rc<[Option<Current>]> {
    let (mut open, mut latest) = (Vec::<(usize, Current)>::new(), None);
    let snapshots = run.trace.snapshots.iter().enumerate().map(|(since, snapshot)| {
        let open_depths = snapshot.depth + usize::from(snapshot.mark != Mark::Entered);
        while open.pop_if(|(depth, _)| *depth >= open_depths).is_some() {}
        if (snapshot.line, snapshot.mark) == watchpoint.location
            && let Some(places) = watchpoint.holder.read(snapshot)
            && open.last().is_none_or(|(depth, it)| (*depth, it.places) != (snapshot.depth, places))
        {
            latest = Some(Current { places, since });
            open.push((snapshot.depth, Current { places, since }));
        }
        open.last().map(|&(_, current)| current).or(latest)
    });
    snapshots.collect()
}

/// Returns the snapshots at which a queued item is whole. Each marble may have a queue of its own.
fn stores<'a>(run: &'a TracedRun) -> impl Iterator<Item = usize> + 'a {
    let snapshots = &run.trace.snapshots;
    (0..snapshots.len()).filter(|&time| snapshots[time].mark == Mark::Stored).filter(move |&time| {
        let next = snapshots.get(time + 2).filter(|next| next.mark == Mark::Stored);
        next.is_none_or(|next| next.line <= snapshots[time].line)
    })
}

/// Returns the numbers of queued items that most often are a position that is taken up later.
fn queue(
    runs: &[TracedRun],
    taken: &[Rc<[Option<Current>]>],
    variables: &Variables,
    base: i8,
) -> Option<Holder> {
    let mut votes: BTreeMap<Holder, usize> = BTreeMap::new();
    for (run, taken) in runs.iter().zip(taken) {
        let mut known = HashSet::from([run.game.start]);
        let new_positions = taken.iter().flatten().filter(|it| known.insert(it.places));
        for &Current { places, since } in new_positions.take(SAMPLED_POSITIONS) {
            let mut holders = BTreeSet::new();
            for time in stores(run).take_while(|&time| time < since) {
                let snapshot = &run.trace.snapshots[time];
                let holding = |value: i8| {
                    let stored = variables.stored.iter().copied();
                    stored.filter(|&it| snapshot.value(it) == value.checked_add(base)).collect()
                };
                holders.extend(Holder::combinations(places.map(holding), base));
            }
            holders.into_iter().for_each(|holder| *votes.entry(holder).or_default() += 1);
        }
    }
    let (holder, votes) = votes.into_iter().min_by_key(|&(_, votes)| Reverse(votes))?;
    (votes >= MIN_RIGHT_TILTS).then_some(holder)
}

fn build_tree(
    run: &TracedRun,
    watchpoint: Watchpoint,
    queue: Option<Holder>,
    current: Rc<[Option<Current>]>,
) -> SearchTree {
    let (game, snapshots) = (&run.game, &run.trace.snapshots);
    let mut queued = HashMap::new();
    for time in stores(run) {
        if let Some(places) = queue.and_then(|queue| queue.read(&snapshots[time])) {
            queued.entry(places).or_insert(time);
        }
    }
    let (mut seen, mut possible) = (HashSet::from([game.start]), HashSet::new());
    let (mut edges, mut unqueued) = (Vec::new(), 0);
    for (now, taken) in current.iter().enumerate() {
        let Some(Current { places, .. }) = taken.filter(|it| it.since == now) else { continue };
        if !game.is_in_play(places) || (!seen.insert(places) && !possible.is_empty()) {
            continue;
        }
        let queued = queued.get(&places).copied().filter(|&time| time < now);
        let time = queued.unwrap_or(now.saturating_sub(1));
        if queue.is_some() && queued.is_none() {
            unqueued += usize::from(places != game.start);
        } else if let Some(parent) = current[time].filter(|it| game.is_in_play(it.places))
            && game.reachable.contains_key(&parent.places)
            && places != game.start
        {
            // If it was passed to a call, it was made in the caller.
            let is_outside = |&time: &usize| snapshots[time].depth <= snapshots[parent.since].depth;
            let time = (0..=queued.unwrap_or(now)).rfind(is_outside).unwrap_or(now);
            let (children, [a, b, c, d]) = (game.children(parent.places), places);
            let is_right = children.contains(&places);
            // Marbles that have changed places are soon where a tilt of an earlier slip leaves them.
            let is_possible =
                is_right || possible.contains(&places) && !children.contains(&[c, d, a, b]);
            edges.push(Edge { places, parent, time, is_right, is_possible });
        }
        possible.extend(game.children(places));
    }
    edges.sort_by_key(|edge| edge.time);
    SearchTree { current, edges, unqueued, holder: watchpoint.holder, queued }
}
