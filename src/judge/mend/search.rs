//! Which changes to try next.
//!
//! Every change first meets one failing case, the key, and nearly all end there. One that mends
//! more cases than it breaks is a lead, and the search goes on from it too, for a second fault.

use std::collections::HashSet;

use super::bench::{Bench, Combo};
use super::{Halt, Lead, bank};
use crate::judge::runner::Runner;
use crate::puzzle::Puzzle;
use crate::repair::{Move, Purpose, Trail};

/// Besides those that silence a print.
const MOST_CHANGES: usize = 3;
const KEYS: usize = 3;
/// Moves up to this cost are tried first, on every key and lead.
const CHEAP: u8 = 5;
/// How many changes are tried together, and how many that each need a build of their own.
const CHUNK: usize = 48;
const OWN_BUILDS: usize = 4;
const LEADS_FOR_EACH_JOB: usize = 3;
/// How many further cases, half of them failures, a change meets in each round.
const ROUNDS: [usize; 4] = [2, 6, 16, usize::MAX];

/// Every move of one tier, on top of one base, against one key.
#[derive(Clone)]
struct Job {
    base: Combo,
    key: usize,
    is_dear: bool,
    /// Lower goes first.
    rank: f64,
}

/// What a base does on the bank.
struct Standing {
    /// One of each kind first.
    failing: Vec<usize>,
    passing: Vec<usize>,
    /// The probes that each failing case passes.
    trails: Vec<Trail>,
}

/// A combo, and how it has done so far against its base.
struct Entrant {
    combo: Combo,
    mended: usize,
    broken: usize,
}

pub struct Search {
    quiet: Combo,
    jobs: Vec<Job>,
    rejected: HashSet<Combo>,
    /// Moves that have helped some base, which are the first to try on the others.
    helpful: Vec<usize>,
    /// How many times each case has shown a change to be harmful.
    catches: Vec<usize>,
    /// For each lead, the cases that it passes. A second lead that does the same adds nothing.
    explored: HashSet<Vec<bool>>,
    running: Option<Job>,
}

impl Search {
    pub fn new(quiet: Combo) -> Self {
        let jobs = jobs_for(&quiet, 0.0).collect();
        let (rejected, explored) = (HashSet::new(), HashSet::new());
        Self {
            quiet,
            jobs,
            rejected,
            helpful: Vec::new(),
            catches: Vec::new(),
            explored,
            running: None,
        }
    }

    /// The next combo that passes the whole bank. `best` follows the most helpful one so far.
    pub async fn next_whole(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        best: &mut Option<Lead>,
    ) -> Result<Option<Combo>, Halt> {
        self.catches.resize(bench.cases.len(), 0);
        while let Some(job) = self.running.take().or_else(|| self.next_job()) {
            bench.build_on(runner, &job.base).await?;
            let standing = Standing::of(bench, runner, &job.base).await?;
            if standing.failing.is_empty() && !self.rejected.contains(&job.base) {
                return Ok(Some(self.running.insert(job).base.clone()));
            }
            let mut leads = Vec::new();
            for chunk in self.combos(bench, &job, &standing) {
                for entrant in self.race(bench, runner, chunk, &standing, job.key).await? {
                    self.note(bench, runner, &entrant.combo, best).await?;
                    if entrant.mended == standing.failing.len() && entrant.broken == 0 {
                        self.running = Some(job);
                        return Ok(Some(entrant.combo));
                    }
                    leads.push(entrant);
                }
            }
            self.follow(bench, runner, leads, &job, &standing).await?;
        }
        Ok(None)
    }

    /// `whole` is no fix after all. With the case that shows it, it is a lead like any other.
    pub async fn reject(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        whole: Combo,
        refutation: Option<Puzzle>,
    ) -> Result<(), Halt> {
        if let Some(puzzle) =
            refutation.filter(|it| bench.cases.iter().all(|case| case.puzzle != *it))
        {
            let known = bench.cases.len();
            bench.admit(runner, vec![puzzle]).await?;
            if bench.grade(runner, std::slice::from_ref(&whole), &[known]).await? == [[false]] {
                return Ok(());
            }
        }
        self.rejected.insert(whole);
        Ok(())
    }

    fn next_job(&mut self) -> Option<Job> {
        let at = (0..self.jobs.len())
            .min_by(|&a, &b| self.jobs[a].rank.total_cmp(&self.jobs[b].rank))?;
        Some(self.jobs.remove(at))
    }

    /// The job's combos, in the groups in which they are tried.
    fn combos(&self, bench: &Bench, job: &Job, standing: &Standing) -> Vec<Vec<Combo>> {
        let Some(trail) = standing.trails.get(job.key) else { return Vec::new() };
        let is_reached = |found: &Move| {
            let mut sites = found.steps.iter().map(|step| bench.rig.draft.site_of(step.node));
            trail.passed.is_empty()
                || sites.any(|site| site.is_none_or(|site| trail.passed.contains(&site)))
        };
        let is_in_tier = |&number: &usize| {
            let found = &bench.moves[number];
            (found.cost > CHEAP) == job.is_dear
                && found.purpose == Purpose::Mend
                && !self.helpful.contains(&number)
        };
        let fits = |&number: &usize| {
            let found = &bench.moves[number];
            is_reached(found)
                && job.base.iter().all(|&it| it != number && !bench.moves[it].clashes(found))
        };
        let numbers = self.helpful.iter().copied().chain((0..bench.moves.len()).filter(is_in_tier));
        let combos = numbers.filter(fits).map(|number| [&job.base[..], &[number]].concat());
        let (shared, own): (Vec<_>, Vec<_>) =
            combos.filter(|it| !self.rejected.contains(it)).partition(|it| bench.is_shared(it));
        // With no draft to try them on, builds of their own are all that there is.
        let builds = match job.key + usize::from(job.is_dear) {
            0 if shared.is_empty() => 3 * OWN_BUILDS,
            0 | 1 if job.base == self.quiet => OWN_BUILDS,
            _ => 0,
        };
        let is_unswitchable = |combo: &&Combo| {
            shared.is_empty() || combo.last().is_some_and(|&it| bench.moves[it].needs_build())
        };
        let own: Vec<_> = own.iter().filter(is_unswitchable).take(builds).cloned().collect();
        shared.chunks(CHUNK).chain(own.chunks(2)).map(<[Combo]>::to_vec).collect()
    }

    /// Those of `combos` that mend the key and go on to do more good than harm.
    async fn race(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        combos: Vec<Combo>,
        standing: &Standing,
        key: usize,
    ) -> Result<Vec<Entrant>, Halt> {
        let key = standing.failing[key];
        let grades = bench.grade(runner, &combos, &[key]).await?;
        let through = combos.into_iter().zip(grades).filter(|(_, grades)| grades[0]);
        let mut entrants: Vec<_> =
            through.map(|(combo, _)| Entrant { combo, mended: 1, broken: 0 }).collect();
        let mut passing = standing.passing.clone();
        passing.sort_by_key(|&case| std::cmp::Reverse(self.catches[case]));
        let (mut passing, mut failing) =
            (passing.into_iter(), standing.failing.iter().copied().filter(|&it| it != key));
        for count in ROUNDS {
            let guards: Vec<_> = passing.by_ref().take(count / 2).collect();
            let cases: Vec<_> =
                guards.iter().copied().chain(failing.by_ref().take(count / 2)).collect();
            let combos: Vec<_> = entrants.iter().map(|entrant| entrant.combo.clone()).collect();
            for (entrant, grades) in
                entrants.iter_mut().zip(bench.grade(runner, &combos, &cases).await?)
            {
                entrant.mended += grades[guards.len()..].iter().filter(|&&passes| passes).count();
                for (&guard, _) in guards.iter().zip(grades).filter(|(_, passes)| !passes) {
                    (entrant.broken, self.catches[guard]) =
                        (entrant.broken + 1, self.catches[guard] + 1);
                }
            }
            entrants.retain(|entrant| {
                entrant.gain() > 0 || count == ROUNDS[0] && entrant.mended > entrant.broken
            });
        }
        Ok(entrants)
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
        if count(true, false) == 0
            && mended * 2 > failures
            && best.as_ref().is_none_or(|best| mended > best.mended)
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
        mut leads: Vec<Entrant>,
        job: &Job,
        standing: &Standing,
    ) -> Result<(), Halt> {
        leads.sort_by_key(|lead| -lead.gain());
        let (all, mut followed) = (Vec::from_iter(0..bench.cases.len()), 0);
        let base_rank = job.rank - head_start(job.key, job.is_dear);
        for lead in leads.into_iter().take(4 * LEADS_FOR_EACH_JOB) {
            self.helpful.extend(lead.combo.last().filter(|it| !self.helpful.contains(it)).copied());
            let passes =
                bench.grade(runner, std::slice::from_ref(&lead.combo), &all).await?.remove(0);
            let has_room = lead.combo.len() - self.quiet.len() < MOST_CHANGES;
            if has_room && followed < LEADS_FOR_EACH_JOB && self.explored.insert(passes) {
                let share = lead.gain() as f64 / standing.failing.len() as f64;
                self.jobs
                    .extend(jobs_for(&lead.combo, base_rank + 2.0 - 2.5 * share + followed as f64));
                followed += 1;
            }
        }
        Ok(())
    }
}

fn jobs_for(base: &Combo, rank: f64) -> impl Iterator<Item = Job> {
    let job = move |key, is_dear| Job {
        base: base.clone(),
        key,
        is_dear,
        rank: rank + head_start(key, is_dear),
    };
    (0..KEYS).flat_map(move |key| [job(key, false), job(key, true)])
}

/// How far a job stands behind the first of its base.
fn head_start(key: usize, is_dear: bool) -> f64 {
    if is_dear { 1.2 + 1.5 * key as f64 } else { 0.8 * key as f64 }
}

impl Entrant {
    fn gain(&self) -> isize {
        self.mended as isize - 2 * self.broken as isize
    }
}

impl Standing {
    async fn of(
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        base: &[usize],
    ) -> Result<Self, Halt> {
        let trials = bench.observe(runner, base, 0..bench.cases.len()).await?;
        let (passing, failing): (Vec<_>, Vec<_>) = (0..trials.len())
            .partition(|&case| trials[case].as_ref().is_some_and(|it| it.is_accepted()));
        let kinds =
            failing.into_iter().map(|case| (trials[case].as_deref().map(bank::failing), case));
        let failing: Vec<_> = bank::one_of_each(kinds).collect();
        let trail = |&case: &usize| {
            trials[case].as_ref().map(|it| Trail::read(&it.errors)).unwrap_or_default()
        };
        Ok(Self { trails: failing.iter().take(KEYS).map(trail).collect(), failing, passing })
    }
}

/// Leaves out each change that the bank does not need.
pub async fn trim(
    bench: &mut Bench<'_>,
    runner: &mut Runner<'_>,
    mut combo: Combo,
) -> Result<Combo, Halt> {
    let all = Vec::from_iter(0..bench.cases.len());
    let is_change = |number: &usize| bench.moves[*number].purpose == Purpose::Mend;
    let changes: Vec<_> = combo.iter().copied().filter(is_change).collect();
    for number in changes.iter().copied().filter(|_| changes.len() > 1) {
        let fewer: Combo = combo.iter().copied().filter(|&it| it != number).collect();
        if bench.is_shared(&fewer)
            && bench.grade(runner, std::slice::from_ref(&fewer), &all).await?[0]
                .iter()
                .all(|&it| it)
        {
            combo = fewer;
        }
    }
    Ok(combo)
}
