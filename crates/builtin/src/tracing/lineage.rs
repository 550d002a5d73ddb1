//! Reconstructs a program's search tree from its trace: which position it made from which.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::Watched;
use super::game::Places;
use super::slots::{self, Holder, Slot};
use super::trace::{Mark, Variables};

/// Fewer right tilts than this could be chance.
const FEWEST_RIGHT: usize = 8;
/// Up to this score, a reading of mostly wrong positions may still be the better one.
const SURE: isize = 100;
/// How many positions of each run are looked for in the queue.
const VOTERS: usize = 6;

/// A position that the program has taken up.
#[derive(Clone, Copy)]
pub struct Current {
    pub places: Places,
    pub since: usize,
}

/// The first time that the program made a position which it later took up.
pub struct Birth {
    pub places: Places,
    pub parent: Current,
    /// The moment at which it was queued, or passed to a call.
    pub time: usize,
    /// Whether some tilt of its parent gives it.
    pub is_right: bool,
    /// Whether some tilt of any position that was taken up before it does.
    pub is_possible: bool,
}

/// The search in one run.
pub struct Lineage {
    /// For each moment, the position that is being tilted.
    pub current: Rc<[Option<Current>]>,
    /// In order of time. What follows from a wrong position says nothing, and is left out.
    pub births: Vec<Birth>,
    /// How many positions were taken up without having been queued, if there is a queue.
    strays: usize,
    holder: Holder,
    /// When each position was first queued.
    queued: HashMap<Places, usize>,
}

impl Lineage {
    /// Returns every position that was ever queued, or was in the slot's variables at any line.
    pub fn met(&self, run: &Watched) -> HashSet<Places> {
        let held = run.trace.moments.iter().filter_map(|moment| self.holder.read(moment));
        held.chain(self.queued.keys().copied()).collect()
    }
}

/// Returns the search in each run, if there is a reading of the runs that can be trusted.
pub fn reconstruct(runs: &[Watched], variables: &Variables) -> Option<Vec<Lineage>> {
    let mut best: Option<(isize, Vec<Lineage>)> = None;
    for (promise, slot) in slots::likeliest(runs, variables) {
        // Asking for the right parent only loses positions, so the rest cannot do much better.
        if best.as_ref().is_some_and(|&(most, _)| 2 * promise < most && most > SURE) {
            break;
        }
        let taken: Vec<_> = runs.iter().map(|run| taken_up(run, slot)).collect();
        let queue = queue(runs, &taken, variables, slot.holder.base);
        for queue in queue.map(Some).into_iter().chain([None]) {
            let follow = |(run, taken): (_, &Rc<_>)| follow(run, slot, queue, Rc::clone(taken));
            let lineages: Vec<_> = runs.iter().zip(&taken).map(follow).collect();
            let score = Tally::of(&lineages).score();
            if best.as_ref().is_none_or(|(most, _)| score > *most) {
                best = Some((score, lineages));
            }
        }
    }
    let (_, lineages) = best?;
    let Tally { right, wrong, misread, has_queue } = Tally::of(&lineages);
    // What was queued and then taken up is surely a position, even if most such are wrong.
    let sure = if has_queue { right + wrong } else { right };
    (sure >= FEWEST_RIGHT && (has_queue || wrong <= right / 2) && misread <= sure / 5)
        .then_some(lineages)
}

/// How well one reading of the runs explains the positions that were taken up.
struct Tally {
    right: usize,
    /// No tilt gives them.
    wrong: usize,
    /// They come from nowhere, or from the wrong parent. Many of these speak against the reading.
    misread: usize,
    has_queue: bool,
}

impl Tally {
    fn of(lineages: &[Lineage]) -> Self {
        let births = lineages.iter().flat_map(|lineage| &lineage.births);
        let right = births.clone().filter(|birth| birth.is_right).count();
        let wrong = births.clone().filter(|birth| !birth.is_possible).count();
        let strays: usize = lineages.iter().map(|lineage| lineage.strays).sum();
        let has_queue = lineages.iter().any(|lineage| !lineage.queued.is_empty());
        Self { right, wrong, misread: births.count() - right - wrong + strays, has_queue }
    }

    fn score(&self) -> isize {
        let queued = if self.has_queue { 2 * self.wrong.cast_signed() } else { 0 };
        slots::score(self.right, self.right + self.wrong + 4 * self.misread) + queued
    }
}

/// Returns, for each moment, the slot's latest position in a call that is still open, or else in
/// any.
fn taken_up(run: &Watched, slot: Slot) -> Rc<[Option<Current>]> {
    let (mut open, mut latest) = (Vec::<(usize, Current)>::new(), None);
    let moments = run.trace.moments.iter().enumerate().map(|(since, moment)| {
        let open_depths = moment.depth + usize::from(moment.mark != Mark::Entered);
        while open.pop_if(|(depth, _)| *depth >= open_depths).is_some() {}
        if (moment.line, moment.mark) == slot.site
            && let Some(places) = slot.holder.read(moment)
            && open.last().is_none_or(|(depth, it)| (*depth, it.places) != (moment.depth, places))
        {
            latest = Some(Current { places, since });
            open.push((moment.depth, Current { places, since }));
        }
        open.last().map(|&(_, current)| current).or(latest)
    });
    moments.collect()
}

/// Returns the moments at which a queued item is whole. Each marble may have a queue of its own.
fn stores<'a>(run: &'a Watched) -> impl Iterator<Item = usize> + 'a {
    let moments = &run.trace.moments;
    (0..moments.len()).filter(|&time| moments[time].mark == Mark::Stored).filter(move |&time| {
        let next = moments.get(time + 2).filter(|next| next.mark == Mark::Stored);
        next.is_none_or(|next| next.line <= moments[time].line)
    })
}

/// Returns the numbers of queued items that most often are a position that is taken up later.
fn queue(
    runs: &[Watched],
    taken: &[Rc<[Option<Current>]>],
    variables: &Variables,
    base: i8,
) -> Option<Holder> {
    let mut votes: BTreeMap<Holder, usize> = BTreeMap::new();
    for (run, taken) in runs.iter().zip(taken) {
        let mut known = HashSet::from([run.game.start]);
        let news = taken.iter().flatten().filter(|it| known.insert(it.places));
        for &Current { places, since } in news.take(VOTERS) {
            let mut holders = BTreeSet::new();
            for time in stores(run).take_while(|&time| time < since) {
                let moment = &run.trace.moments[time];
                let holding = |value: i8| {
                    let stored = variables.stored.iter().copied();
                    stored.filter(|&it| moment.value(it) == value.checked_add(base)).collect()
                };
                holders.extend(Holder::combinations(places.map(holding), base));
            }
            holders.into_iter().for_each(|holder| *votes.entry(holder).or_default() += 1);
        }
    }
    let (holder, votes) = votes.into_iter().min_by_key(|&(_, votes)| Reverse(votes))?;
    (votes >= FEWEST_RIGHT).then_some(holder)
}

fn follow(
    run: &Watched,
    slot: Slot,
    queue: Option<Holder>,
    current: Rc<[Option<Current>]>,
) -> Lineage {
    let (game, moments) = (&run.game, &run.trace.moments);
    let mut queued = HashMap::new();
    for time in stores(run) {
        if let Some(places) = queue.and_then(|queue| queue.read(&moments[time])) {
            queued.entry(places).or_insert(time);
        }
    }
    let (mut seen, mut possible) = (HashSet::from([game.start]), HashSet::new());
    let (mut births, mut strays) = (Vec::new(), 0);
    for (now, taken) in current.iter().enumerate() {
        let Some(Current { places, .. }) = taken.filter(|it| it.since == now) else { continue };
        if !game.is_in_play(places) || (!seen.insert(places) && !possible.is_empty()) {
            continue;
        }
        let queued = queued.get(&places).copied().filter(|&time| time < now);
        let time = queued.unwrap_or(now.saturating_sub(1));
        if queue.is_some() && queued.is_none() {
            strays += usize::from(places != game.start);
        } else if let Some(parent) = current[time].filter(|it| game.is_in_play(it.places))
            && game.reachable.contains_key(&parent.places)
            && places != game.start
        {
            // If it was passed to a call, it was made in the caller.
            let is_outside = |&time: &usize| moments[time].depth <= moments[parent.since].depth;
            let time = (0..=queued.unwrap_or(now)).rfind(is_outside).unwrap_or(now);
            let (children, [a, b, c, d]) = (game.children(parent.places), places);
            let is_right = children.contains(&places);
            // Marbles that have changed places are soon where a tilt of an earlier slip leaves them.
            let is_possible =
                is_right || possible.contains(&places) && !children.contains(&[c, d, a, b]);
            births.push(Birth { places, parent, time, is_right, is_possible });
        }
        possible.extend(game.children(places));
    }
    births.sort_by_key(|birth| birth.time);
    Lineage { current, births, strays, holder: slot.holder, queued }
}
