//! Runs many combos against the bank, and drops each as soon as it is hopeless. Nearly all end at
//! their first case.

use std::cmp::Reverse;

use super::bench::{Bench, Combo, is_pass, trail};
use super::{Halt, bank};
use crate::judge::runner::Runner;
use crate::repair::Trail;

/// How many failing cases are used as keys: the case that a partial fix must mend first.
const KEYS: usize = 3;
/// How many further cases, half of them failures, a partial fix meets in each of its first rounds.
const HEATS: [usize; 2] = [2, 8];
/// How many of those that come through meet all the others.
const FINALISTS: usize = 8;

/// What a base does on the bank.
pub struct Standing {
    /// One of each kind first.
    pub failing: Vec<usize>,
    pub passing: Vec<usize>,
    /// The probes that each key passes.
    pub trails: Vec<Trail>,
}

/// A combo, and how it has done against its base.
pub struct Entrant {
    pub combo: Combo,
    pub mended: usize,
    pub broken: usize,
}

/// For each case, how many combos it has stopped. Those that have stopped the most run first.
#[derive(Default)]
pub struct Track {
    catches: Vec<usize>,
}

impl Standing {
    pub async fn of(
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        base: &[usize],
    ) -> Result<Self, Halt> {
        let trials = bench.observe(runner, base, 0..bench.cases.len()).await?;
        let passes = |&case: &usize| is_pass(&trials[case]);
        let (passing, failing): (Vec<_>, Vec<_>) = (0..trials.len()).partition(passes);
        let kinds =
            failing.into_iter().map(|case| (trials[case].as_deref().map(bank::failing), case));
        let failing: Vec<_> = bank::one_of_each(kinds).collect();
        let trail = |&case: &usize| trials[case].as_deref().map(trail).unwrap_or_default();
        Ok(Self { trails: failing.iter().take(KEYS).map(trail).collect(), failing, passing })
    }
}

impl Entrant {
    pub fn gain(&self) -> isize {
        self.mended as isize - 2 * self.broken as isize
    }
}

impl Track {
    /// A case that joins the bank late has refuted a would-be fix, so it goes to the front.
    pub fn follow(&mut self, bench: &Bench) {
        let most = self.catches.iter().max().map_or(0, |most| most + 1);
        self.catches.resize(bench.cases.len(), most);
    }

    /// The first of `combos` that passes every case.
    pub async fn first_whole(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        mut combos: Vec<Combo>,
        standing: &Standing,
    ) -> Result<Option<Combo>, Halt> {
        let mut cases = [&standing.failing[..], &standing.passing].concat();
        cases[1..].sort_by_key(|&case| Reverse(self.catches[case]));
        let (mut rest, mut count) = (&cases[..], 1);
        while !rest.is_empty() && !combos.is_empty() {
            let round;
            (round, rest) = rest.split_at(count.min(rest.len()));
            // By now the likeliest is probably right, and its rivals need not run.
            let heat = if count > 4 { 1 } else { combos.len() };
            let waiting = combos.split_off(heat);
            let mut grades = bench.grade(runner, &combos, round).await?.into_iter();
            combos.retain(|_| {
                let failed =
                    grades.next().and_then(|grades| grades.iter().position(|passes| !passes));
                failed.inspect(|&at| self.catches[round[at]] += 1).is_none()
            });
            if combos.is_empty() {
                (rest, count) = (&cases, 1);
            } else {
                count = cases.len() - rest.len();
            }
            combos.extend(waiting);
        }
        Ok(combos.into_iter().next())
    }

    /// Those of `combos` that mend the `key` and, on a few more cases, do more good than harm.
    pub async fn heats(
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
        let mut guards = standing.passing.clone();
        guards.sort_by_key(|&case| Reverse(self.catches[case]));
        let mut guards = guards.into_iter();
        let mut failing = standing.failing.iter().copied().filter(|&it| it != key);
        for count in HEATS {
            let cases = [
                Vec::from_iter(failing.by_ref().take(count / 2)),
                guards.by_ref().take(count / 2).collect(),
            ];
            self.score(bench, runner, &mut entrants, [&cases[0], &cases[1]]).await?;
            entrants.retain(|entrant| entrant.mended > entrant.broken);
        }
        Ok(entrants)
    }

    /// The best of `entrants`, scored on the whole bank, from the most helpful.
    pub async fn finals(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        mut entrants: Vec<Entrant>,
        standing: &Standing,
    ) -> Result<Vec<Entrant>, Halt> {
        entrants.sort_by_key(|entrant| -entrant.gain());
        entrants.truncate(FINALISTS);
        entrants.iter_mut().for_each(|entrant| (entrant.mended, entrant.broken) = (0, 0));
        self.score(bench, runner, &mut entrants, [&standing.failing, &standing.passing]).await?;
        entrants.retain(|entrant| entrant.gain() > 0);
        entrants.sort_by_key(|entrant| -entrant.gain());
        Ok(entrants)
    }

    async fn score(
        &mut self,
        bench: &mut Bench<'_>,
        runner: &mut Runner<'_>,
        entrants: &mut [Entrant],
        [failing, guards]: [&[usize]; 2],
    ) -> Result<(), Halt> {
        let combos: Vec<_> = entrants.iter().map(|entrant| entrant.combo.clone()).collect();
        let grades = bench.grade(runner, &combos, &[failing, guards].concat()).await?;
        for (entrant, grades) in entrants.iter_mut().zip(grades) {
            let (on_failing, on_guards) = grades.split_at(failing.len());
            entrant.mended += on_failing.iter().filter(|&&passes| passes).count();
            for (&guard, _) in guards.iter().zip(on_guards).filter(|(_, passes)| !**passes) {
                entrant.broken += 1;
                self.catches[guard] += 1;
            }
        }
        Ok(())
    }
}
