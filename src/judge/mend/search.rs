//! Which changes to try next.
//!
//! First come those that might mend everything. Then one that mends more cases than it breaks is
//! taken as a base, and the search goes on from there too, for a second fault.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::slice;

use super::bench::{Bench, Combo};
use super::race::{Entrant, Standing, Track};
use super::{Halt, Lead};
use crate::judge::runner::Runner;
use crate::puzzle::Puzzle;
use crate::repair::{Move, Purpose, Trail};

/// Besides those that silence a print.
const MOST_CHANGES: usize = 3;
/// The first tier is this many of the cheapest moves, and the second the rest up to this cost.
const LIKELIEST: usize = 160;
const CHEAP: u8 = 5;
/// How many combos are tried together, and how many a job may give a build of their own.
const CHUNK: usize = 32;
const OWN_BUILDS: usize = 4;
/// With fewer cases that pass, it says little of a change that it breaks none.
const LEAST_GUARDS: usize = 4;
/// How far the jobs after a refutation stand before all others.
const RETHINKING: f64 = 0.2;
const BASES_FOR_EACH_JOB: usize = 3;
/// The jobs of a base: the key that a partial fix must mend, the tier of the moves, and how far the
/// job stands behind the first.
const JOBS: [(Option<usize>, usize, f64); 12] = [
    (None, 0, 0.0),
    (None, 1, 0.1),
    (Some(0), 0, 0.2),
    (Some(1), 0, 0.2),
    (Some(2), 0, 0.2),
    (None, 2, 0.6),
    (Some(0), 1, 0.7),
    (Some(1), 1, 1.2),
    (Some(0), 2, 1.8),
    (Some(2), 1, 2.2),
    (Some(1), 2, 3.0),
    (Some(2), 2, 4.0),
];

/// Every move of one tier, on top of one base.
struct Job {
    base: Combo,
    /// With none, only a whole fix is wanted.
    key: Option<usize>,
    tier: usize,
    /// Lower goes first.
    rank: f64,
    base_rank: f64,
}

pub struct Search {
    quiet: Combo,
    jobs: Vec<Job>,
    track: Track,
    /// Of the bank as it is now.
    standings: HashMap<Combo, Rc<Standing>>,
    rejected: HashSet<Combo>,
    /// Moves that have helped some base, which are the first to try on the others.
    helpful: Vec<usize>,
    /// For each base, the cases that it passes. A second that does the same adds nothing.
    explored: HashSet<Vec<bool>>,
    /// The bases and tiers whose moves have been given a build.
    built_for: HashSet<(Combo, usize)>,
}

impl Search {
    pub fn new(quiet: Combo) -> Self {
        Self {
            jobs: jobs_for(&quiet, 0.0).collect(),
            quiet,
            track: Track::default(),
            standings: HashMap::new(),
            rejected: HashSet::new(),
            helpful: Vec::new(),
            explored: HashSet::new(),
            built_for: HashSet::new(),
        }
    }

    /// The next combo that passes the whole bank. `best` follows the most helpful one so far.
    pub async fn next_whole(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        best: &mut Option<Lead>,
    ) -> Result<Option<Combo>, Halt> {
        self.track.follow(bench);
        while let Some(job) = self.next_job() {
            if let Some(whole) = self.work(bench, runner, &job, best).await? {
                self.note(bench, runner, &whole, best).await?;
                // Should it be refuted, the job starts again, and skips the runs that it has made.
                self.jobs.push(job);
                return Ok(Some(whole));
            }
        }
        Ok(None)
    }

    /// `whole` is no fix after all. With the case that shows it, it is a partial one like any other.
    pub async fn reject(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        whole: Combo,
        refutation: Option<Puzzle>,
    ) -> Result<(), Halt> {
        let known = bench.cases.len();
        let is_new = |puzzle: &Puzzle| bench.cases.iter().all(|case| case.puzzle != *puzzle);
        bench.admit(runner, Vec::from_iter(refutation.filter(is_new))).await?;
        let added = Vec::from_iter(known..bench.cases.len());
        if bench.grade(runner, slice::from_ref(&whole), &added).await? == [[false]] {
            self.standings.clear();
            self.rethink(bench, &whole);
        } else {
            self.rejected.insert(whole);
        }
        Ok(())
    }

    /// One of several changes may have been only nearly right, so each is searched for anew on top
    /// of the others.
    fn rethink(&mut self, bench: &Bench, whole: &Combo) {
        let changes = whole.iter().filter(|&&it| bench.moves[it].purpose == Purpose::Mend);
        let next = self.jobs.iter().map(|job| job.rank).fold(0.0, f64::min);
        for change in changes.rev().skip(1) {
            let others = Combo::from_iter(whole.iter().copied().filter(|it| it != change));
            let jobs = jobs_for(&others, next - RETHINKING);
            self.jobs.extend(jobs.filter(|job| job.key.is_none() && job.tier < 2));
        }
    }

    fn next_job(&mut self) -> Option<Job> {
        let rank = |&at: &usize| self.jobs[at].rank;
        let at = (0..self.jobs.len()).min_by(|one, other| rank(one).total_cmp(&rank(other)))?;
        Some(self.jobs.remove(at))
    }

    async fn work(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        job: &Job,
        best: &mut Option<Lead>,
    ) -> Result<Option<Combo>, Halt> {
        let standing = self.standing(bench, runner, &job.base).await?;
        if standing.failing.is_empty() {
            let is_new = !job.base.is_empty() && !self.rejected.contains(&job.base);
            return Ok(is_new.then(|| job.base.clone()));
        }
        let numbers = self.moves_of(bench, job);
        if self.built_for.insert((job.base.clone(), job.tier)) {
            bench.build_on(runner, &job.base, &numbers).await?;
        }
        let (combos, mut entrants) = (self.combos(bench, job, &numbers, &standing), Vec::new());
        for chunk in combos {
            match job.key {
                Some(key) => {
                    entrants.extend(self.track.heats(bench, runner, chunk, &standing, key).await?)
                }
                None => {
                    if let Some(whole) =
                        self.track.first_whole(bench, runner, chunk, &standing).await?
                    {
                        return Ok(Some(whole));
                    }
                }
            }
        }
        let leads = self.track.finals(bench, runner, entrants, &standing).await?;
        for lead in &leads {
            self.note(bench, runner, &lead.combo, best).await?;
        }
        self.follow(bench, runner, &leads, job, &standing).await?;
        Ok(None)
    }

    async fn standing(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        base: &Combo,
    ) -> Result<Rc<Standing>, Halt> {
        if !self.standings.contains_key(base) {
            self.standings.insert(base.clone(), Standing::of(bench, runner, base).await?.into());
        }
        Ok(self.standings[base].clone())
    }

    /// The moves that have helped elsewhere, and then those of the job's tier.
    fn moves_of(&self, bench: &Bench, job: &Job) -> Vec<usize> {
        let is_in_tier = |number: &usize| {
            let Move { cost, purpose, .. } = bench.moves[*number];
            let tier = if *number < LIKELIEST { 0 } else { 1 + usize::from(cost > CHEAP) };
            tier == job.tier && purpose == Purpose::Mend && !self.helpful.contains(number)
        };
        let fits = |&number: &usize| {
            job.base
                .iter()
                .all(|&it| it != number && !bench.moves[it].clashes(&bench.moves[number]))
        };
        let tier = (0..bench.moves.len()).filter(is_in_tier);
        self.helpful.iter().copied().chain(tier).filter(fits).collect()
    }

    /// The job's combos, in the groups in which they are tried. A move cannot mend a run that never
    /// gets to it.
    fn combos(
        &self,
        bench: &Bench,
        job: &Job,
        numbers: &[usize],
        standing: &Standing,
    ) -> Vec<Vec<Combo>> {
        let trails =
            job.key.map_or(Some(&standing.trails[..]), |key| standing.trails.get(key..=key));
        let Some(trails) = trails else { return Vec::new() };
        let reaches = |trail: &Trail, found: &Move| {
            let mut sites = found.steps.iter().map(|step| bench.rig.draft.site_of(step.node));
            trail.passed.is_empty()
                || sites.any(|site| site.is_none_or(|site| trail.passed.contains(&site)))
        };
        let reached = numbers
            .iter()
            .filter(|&&it| trails.iter().all(|trail| reaches(trail, &bench.moves[it])));
        let combos = reached.map(|&number| [&job.base[..], &[number]].concat());
        let (shared, own): (Vec<_>, Vec<_>) =
            combos.filter(|it| !self.rejected.contains(it)).partition(|it| bench.is_shared(it));
        // With no draft to try them on, builds of their own are all that there is.
        let has_drafts = bench.is_shared(&[]);
        let builds = match job.key {
            _ if job.tier > 1 => 0,
            None if !has_drafts => 4 * OWN_BUILDS,
            None => OWN_BUILDS,
            Some(0) if job.tier == 0 => OWN_BUILDS,
            Some(_) => 0,
        };
        let is_unswitchable = |combo: &Combo| {
            !has_drafts || combo.last().is_some_and(|&it| bench.moves[it].needs_build())
        };
        let own: Vec<_> = own.into_iter().filter(is_unswitchable).take(builds).collect();
        shared.chunks(CHUNK).chain(own.chunks(2)).map(<[Combo]>::to_vec).collect()
    }

    /// Keeps `combo` as the best so far, if it mends most failures and breaks nothing.
    async fn note(
        &self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        combo: &Combo,
        best: &mut Option<Lead>,
    ) -> Result<(), Halt> {
        let all = Vec::from_iter(0..bench.cases.len());
        let grades = bench.grade(runner, &[self.quiet.clone(), combo.clone()], &all).await?;
        let count = |before, after| {
            grades[0].iter().zip(&grades[1]).filter(|&(&a, &b)| (a, b) == (before, after)).count()
        };
        let (mended, failures) = (count(false, true), count(false, true) + count(false, false));
        let is_best = best.as_ref().is_none_or(|best| mended > best.mended);
        if count(true, false) == 0
            && count(true, true) >= LEAST_GUARDS
            && mended * 2 > failures
            && is_best
        {
            *best = Some(Lead { spots: bench.spots(combo), mended, failures });
        }
        Ok(())
    }

    /// Adds the jobs that go on from the best of `leads`. The more one mends, the sooner they run.
    async fn follow(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        leads: &[Entrant],
        job: &Job,
        standing: &Standing,
    ) -> Result<(), Halt> {
        let (all, mut followed) = (Vec::from_iter(0..bench.cases.len()), 0);
        for lead in leads {
            self.helpful.extend(lead.combo.last().filter(|it| !self.helpful.contains(it)).copied());
            let passes = bench.grade(runner, slice::from_ref(&lead.combo), &all).await?.remove(0);
            let has_room = lead.combo.len() - self.quiet.len() < MOST_CHANGES;
            if has_room && followed < BASES_FOR_EACH_JOB && self.explored.insert(passes) {
                let share = lead.gain() as f64 / standing.failing.len() as f64;
                let rank = job.base_rank + 1.4 - 2.0 * share + 0.8 * followed as f64;
                self.jobs.extend(jobs_for(&lead.combo, rank));
                followed += 1;
            }
        }
        Ok(())
    }
}

fn jobs_for(base: &Combo, base_rank: f64) -> impl Iterator<Item = Job> {
    let job = move |(key, tier, behind)| Job {
        base: base.clone(),
        key,
        tier,
        rank: base_rank + behind,
        base_rank,
    };
    JOBS.into_iter().map(job)
}
