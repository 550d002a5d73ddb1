//! Runs candidate patches on the repair tests, and caches the results. None of them is a verdict.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::Limits;
use tiltile_lang::mutation::{InstrumentedSource, Mutation, NodeEdit, Patch, Purpose};
use tiltile_lang::source::Node;

use super::dispatch::MutantRun;
use super::mutant_builder::{MutantBuilder, ProbeSettings};
use super::outcome::{Outcome, coverage};
use super::test_selection::{ProgramCost, RepairTests};
use super::{RepairTarget, SearchEnd, guidance};
use crate::problem::TestCase;
use crate::report::Stuck;
use crate::run::{Runner, TestResult, Verdict};

/// A patch gets this many times the original's fuel, since the fault may have ended the run early.
pub const HEADROOM: u64 = 16;
/// A run that is known to end may use this many times the usual maximum of fuel.
const LONG_RUN: u64 = 32;
/// The fuel of a mutation that is about speed, since the time limit is its test.
const ENDLESS_FUEL: u64 = 1 << 50;
const LIKELY_COST: u8 = 2;
const HEAVY_HEADROOM: u32 = 6;
const HEAVY_MUTATIONS: usize = 250;
/// How many mutations the first schema holds. The others get one only if the search reaches them.
const FIRST_MUTATIONS: usize = 1500;
/// A step of the search gets time for at least this many runs like the failing one.
const MIN_RUNS: u32 = 3;
/// The share of a step's time that may go to retries with more fuel that fail. Each can take seconds.
const RETRY_SHARE: f64 = 0.2;

/// Mutations that do not clash, as indices into the evaluator's list, in the order in which they
/// were added.
pub type CandidatePatch = Vec<usize>;

/// Returns `candidate` with one mutation left out.
pub fn without(candidate: &[usize], mutation: usize) -> CandidatePatch {
    candidate.iter().copied().filter(|&other| other != mutation).collect()
}

pub struct RepairTest {
    pub case: TestCase,
    /// The fuel that a patch gets on it, once a run has shown what is needed.
    pub fuel: Option<u64>,
    /// Whether the unpatched program fails it.
    pub fails: bool,
    /// The unpatched program's run, with coverage.
    pub first_run: Option<Rc<TestResult>>,
}

pub struct PatchEvaluator<'a, 'r> {
    pub runner: &'a mut Runner<'r>,
    pub target: RepairTarget<'a>,
    pub builder: MutantBuilder<'a>,
    pub mutations: Vec<Mutation<'a>>,
    pub tests: Vec<RepairTest>,
    /// By candidate, and then by test.
    pub outcomes: HashMap<CandidatePatch, BTreeMap<usize, Outcome>>,
    /// The code that gives the first wrong word, or the bad index.
    pub wrong_values: Vec<Node<'a>>,
    pub cost: ProgramCost,
    pub is_warm: bool,
    /// Whether the program has an endless loop, so that more fuel would be wasted.
    pub is_endless: bool,
    pub limits: Limits,
    /// From the start of the search to when it ends unless it makes progress.
    pub time: Range<Duration>,
    /// When it ends in any case.
    cutoff: Duration,
    /// How much more of this step's time may go to retries that fail.
    retry_time: Duration,
    /// How many runs it has asked for, and how many it may.
    pub runs: Cell<usize>,
    pub max_runs: usize,
}

impl<'a, 'r> PatchEvaluator<'a, 'r> {
    pub async fn open(
        runner: &'a mut Runner<'r>,
        target: RepairTarget<'a>,
        RepairTests { cases, cost }: &RepairTests,
        cutoff: Duration,
    ) -> Result<Self, SearchEnd> {
        let is_optimised =
            matches!(cost, ProgramCost::Heavy) && target.submission.toolchain.checks.is_some();
        let mut mutations = target.code.mutations(&guidance::gather(runner, target, cases));
        let is_slow = target.failure.verdict == Verdict::TimeLimit;
        // A script takes seconds on a large input, so only a few mutations can be tried on it.
        if target.failure.is_slow_on_large_input() && !target.code.is_compiled() {
            mutations.retain(|it| it.reason.is_about_speed() || it.purpose == Purpose::Silence);
        }
        mutations.sort_by_cached_key(|it| target.first_cost(it));
        let mut instrumented = InstrumentedSource::new(target.code);
        let mut limits = runner.judged.limits;
        if let ProgramCost::Shortened(shortcut) = cost {
            instrumented = instrumented.with_shortcuts(shortcut.edits.clone());
        }
        // Build an optimised schema with no probes, which would slow it down. A time limit then
        // takes the place of fuel.
        if is_optimised && !target.failure.verdict.is_about_cost() {
            let answered = runner.log.results.iter().filter(|it| it.answer().is_some());
            let slowest = answered.map(|it| it.usage.time).max();
            limits.time = limits.time.min(slowest.unwrap_or(limits.time) * HEAVY_HEADROOM);
            instrumented = instrumented.without_probes();
            mutations.truncate(HEAVY_MUTATIONS);
        }
        let mut builder =
            MutantBuilder::new(instrumented, target.submission, is_optimised, is_slow);
        let time = runner.context.now()..cutoff;
        let first = mutations.iter().filter(|it| !it.needs_build()).take(FIRST_MUTATIONS);
        builder.prepare(runner, &Vec::from_iter(first), &[], cutoff).await?;
        let is_warm = builder.can_run_warm && runner.warm_screening.is_trusted();
        Ok(Self {
            runner,
            target,
            builder,
            mutations,
            tests: Vec::new(),
            outcomes: HashMap::new(),
            wrong_values: Vec::new(),
            cost: cost.clone(),
            is_warm,
            is_endless: false,
            limits,
            time,
            cutoff,
            retry_time: Duration::MAX,
            runs: Cell::new(0),
            max_runs: usize::MAX,
        })
    }

    /// Gives the search the budget for one more step, from now.
    pub fn renew_budget(&mut self) {
        let (budget, context) = (self.runner.budget, self.runner.context);
        let time = (budget.repair_step.time * context.time_factor())
            .max(self.target.failure.usage.time * MIN_RUNS);
        self.time.end = self.cutoff.min(context.now() + time);
        self.retry_time = time.mul_f64(RETRY_SHARE);
        self.max_runs = budget.repair_runs.min(self.runs.get() + budget.repair_step.runs);
    }

    /// Returns the mutations of a candidate, other than those that remove debug output.
    pub fn changes(&self, candidate: &[usize]) -> CandidatePatch {
        candidate.iter().copied().filter(|&it| self.mutations[it].purpose == Purpose::Fix).collect()
    }

    /// Whether that mutation can be added to `base`.
    pub fn fits(&self, base: &[usize], number: usize) -> bool {
        let mutation = &self.mutations[number];
        mutation.purpose == Purpose::Fix
            && base.iter().all(|&it| it != number && !self.mutations[it].clashes(mutation))
    }

    pub fn needs_build(&self, candidate: &[usize]) -> bool {
        candidate.last().is_some_and(|&it| self.mutations[it].needs_build())
    }

    pub fn node_edits(&self, candidate: &[usize]) -> Vec<&NodeEdit<'a>> {
        node_edits(&self.mutations, candidate)
    }

    pub fn patch(&self, candidate: &[usize]) -> Patch {
        Patch::new(self.target.code, &self.target.submission.source, &self.node_edits(candidate))
    }

    /// Describes a candidate for the debug log, by the operator and the line of each mutation.
    pub fn describe(&self, candidate: &[usize]) -> String {
        let describe = |&number: &usize| {
            let Mutation { node_edits, operator, .. } = &self.mutations[number];
            let NodeEdit { node, action } = &node_edits[0];
            let line = self.target.submission.source.line_at(node.range().start);
            let more = if node_edits.len() > 1 { " and more" } else { "" };
            format!("{operator} at line {line}, {action:?}{more}")
        };
        match candidate {
            [] => "the program as it is".into(),
            _ => Vec::from_iter(candidate.iter().map(describe)).join("; "),
        }
    }

    pub fn failing_cases(&self) -> Vec<TestCase> {
        self.tests.iter().filter(|test| test.fails).map(|test| test.case.clone()).collect()
    }

    pub fn is_shared(&self, candidate: &[usize]) -> bool {
        self.builder.is_shared(&self.node_edits(candidate))
    }

    /// Builds a schema that holds the mutations of those `numbers` on top of `base`, unless most of
    /// them are in one already.
    pub async fn build_on(&mut self, base: &[usize], numbers: &[usize]) -> Result<(), SearchEnd> {
        let is_left_out = |&&number: &&usize| {
            !self.mutations[number].needs_build() && !self.is_shared(&[base, &[number]].concat())
        };
        let left_out: Vec<_> =
            numbers.iter().filter(is_left_out).map(|&it| &self.mutations[it]).collect();
        if left_out.len() * 4 <= numbers.len() {
            return Ok(());
        }
        let (began, base) = (self.runner.context.now(), node_edits(&self.mutations, base));
        self.builder.prepare(self.runner, &left_out, &base, self.time.end).await?;
        self.allow_for_build(began);
        Ok(())
    }

    /// Gives back half the time of a build, since a compiler can take as long as a whole step may.
    fn allow_for_build(&mut self, began: Duration) {
        let later = self.time.end + (self.runner.context.now() - began) / 2;
        self.time.end = self.time.end.max(later.min(self.cutoff));
    }

    /// Returns the loop or function that the failing run was in, if it was stopped at a limit.
    pub async fn where_stuck(&mut self) -> Result<Option<Stuck>, SearchEnd> {
        let TestResult { case, verdict, .. } = self.target.failure;
        if !verdict.is_stopped() || !self.is_shared(&[]) {
            return Ok(None);
        }
        let probes = ProbeSettings { fuel: self.fuel_range(case).end, records_coverage: true };
        // Use a fresh process: killing a warm runtime loses the coverage output.
        let is_warm = std::mem::take(&mut self.is_warm);
        let results = self.run(&[MutantRun { candidate: &[], case, probes }]).await?;
        self.is_warm = is_warm;
        let coverage = results[0].as_deref().map(coverage).unwrap_or_default();
        let instrumented = &self.builder.instrumented;
        let only_loop = instrumented.only_running_loop(&coverage);
        let cause = only_loop.and_then(|node| self.target.expert.cause_of_endless_loop(node));
        self.is_endless = cause.is_some();
        let is_slow = self.target.failure.is_slow_on_large_input();
        let hot_loop = instrumented.hot_loop(&coverage).filter(|_| is_slow).map(Node::head);
        let stuck_in = instrumented.stuck_in(&coverage);
        Ok(stuck_in.map(|node| Stuck { place: node.head(), hot_loop, cause }))
    }

    /// Runs `candidate` with coverage on, and records how much fuel each test needs.
    pub async fn observe(
        &mut self,
        candidate: &[usize],
        tests: Range<usize>,
    ) -> Result<Vec<Option<Rc<TestResult>>>, SearchEnd> {
        let known = self.tests[tests.clone()].iter().map(|test| test.first_run.clone().map(Some));
        if let Some(results) = known.collect::<Option<_>>().filter(|_| candidate.is_empty()) {
            return Ok(results);
        }
        self.build(&[candidate]).await?;
        let runs: Vec<_> =
            tests.clone().map(|test| self.mutant_run(candidate, test, true)).collect();
        let results = self.run(&runs).await?;
        for (test, result) in tests.zip(&results) {
            let Range { start: min_fuel, end: max_fuel } = self.fuel_range(&self.tests[test].case);
            let coverage = result.as_deref().map(coverage).filter(|it| !it.is_out_of_fuel);
            let used = coverage.filter(|_| !self.is_about_speed(candidate)).map(|it| it.fuel());
            let needed = used
                .map_or(min_fuel * 2, |it| (it * HEADROOM).clamp(min_fuel, max_fuel.max(it * 2)));
            self.tests[test].fuel = self.tests[test].fuel.max(Some(needed));
            self.record(candidate, test, Outcome::of(result));
        }
        Ok(results)
    }

    /// Runs `candidate` on the first `count` tests, with coverage off, for its output.
    pub async fn outputs(
        &mut self,
        candidate: &[usize],
        count: usize,
    ) -> Result<Vec<Option<Rc<TestResult>>>, SearchEnd> {
        self.build(&[candidate]).await?;
        let runs: Vec<_> = (0..count.min(self.tests.len()))
            .map(|test| self.mutant_run(candidate, test, false))
            .collect();
        self.run(&runs).await
    }

    /// Returns, for each candidate, whether it passes each of `tests`. A known result is not run
    /// again.
    pub async fn evaluate(
        &mut self,
        candidates: &[CandidatePatch],
        tests: &[usize],
    ) -> Result<Vec<Vec<bool>>, SearchEnd> {
        let mut unknown = Vec::new();
        for candidate in candidates {
            let new = tests.iter().filter(|&&test| self.passes(candidate, test).is_none());
            unknown.extend(new.map(|&test| (candidate.as_slice(), test)));
        }
        self.build(&Vec::from_iter(unknown.iter().map(|&(candidate, _)| candidate))).await?;
        let runs = unknown.iter().map(|&(candidate, test)| self.mutant_run(candidate, test, false));
        let results = self.run(&Vec::from_iter(runs)).await?;
        for ((candidate, test), result) in unknown.into_iter().zip(&results) {
            self.record(candidate, test, Outcome::of(result));
        }
        for candidate in candidates {
            self.retry_with_more_fuel(candidate).await?;
        }
        let row = |candidate: &CandidatePatch| {
            tests.iter().map(|&test| self.passes(candidate, test) == Some(true)).collect()
        };
        Ok(candidates.iter().map(row).collect())
    }

    /// Repeats the runs of a candidate that fails only for lack of fuel, since the fault may have spared
    /// the program most of its work. It must fix a test, or be likely in a program that can work long.
    async fn retry_with_more_fuel(&mut self, candidate: &[usize]) -> Result<(), SearchEnd> {
        if self.outcomes.get(candidate).is_none_or(|all| all.values().all(|it| !it.lacked_fuel)) {
            return Ok(());
        }
        let is_likely = candidate
            .last()
            .is_some_and(|&it| self.target.first_cost(&self.mutations[it]) <= LIKELY_COST)
            && self.tests.iter().any(|test| {
                test.case.is_small() && test.fuel >= Some(self.fuel_range(&test.case).end)
            });
        while let Some(outcomes) = self.outcomes.get(candidate)
            && !self.retry_time.is_zero()
            && outcomes.values().all(|it| it.passes || it.lacked_fuel)
            && (is_likely || outcomes.iter().any(|(&test, it)| it.passes && self.tests[test].fails))
            && let Some((&test, _)) = outcomes.iter().find(|(_, it)| it.lacked_fuel)
        {
            let mut outcome = outcomes[&test];
            let run = self.with_full_fuel(candidate, &self.tests[test].case);
            let (fuel, began) = (Some(run.probes.fuel), self.runner.context.now());
            if fuel > self.tests[test].fuel {
                outcome = Outcome::of(&self.run(&[run]).await?.remove(0));
            }
            if outcome.passes {
                self.tests[test].fuel = fuel;
            } else {
                self.retry_time = self.retry_time.saturating_sub(self.runner.context.now() - began);
            }
            self.record(candidate, test, Outcome { lacked_fuel: false, ..outcome });
        }
        Ok(())
    }

    fn record(&mut self, candidate: &[usize], test: usize, outcome: Outcome) {
        self.outcomes.entry(candidate.into()).or_default().insert(test, outcome);
    }

    /// Returns whether `candidate` passes each of the tests.
    pub async fn evaluate_fully(&mut self, candidate: &[usize]) -> Result<Vec<bool>, SearchEnd> {
        let tests = Vec::from_iter(0..self.tests.len());
        Ok(self.evaluate(&[candidate.into()], &tests).await?.remove(0))
    }

    /// Returns `None` if that run has not been made.
    pub fn passes(&self, candidate: &[usize], test: usize) -> Option<bool> {
        Some(self.outcomes.get(candidate)?.get(&test)?.passes)
    }

    pub fn is_about_speed(&self, candidate: &[usize]) -> bool {
        candidate.iter().any(|&it| self.mutations[it].reason.is_about_speed())
    }

    async fn build(&mut self, candidates: &[&[usize]]) -> Result<(), SearchEnd> {
        let sets: Vec<_> =
            candidates.iter().map(|candidate| node_edits(&self.mutations, candidate)).collect();
        let began = self.runner.context.now();
        self.builder.build_each(self.runner, &sets, self.time.end).await?;
        self.allow_for_build(began);
        Ok(())
    }

    /// Returns the judged build's run on a case, if it has been made.
    pub fn real_run(&self, case: &TestCase) -> Option<&TestResult> {
        let mut known = self.runner.log.results.iter().map(|it| &**it).chain([self.target.failure]);
        known.find(|real| real.case == *case)
    }

    fn mutant_run<'o>(
        &'o self,
        candidate: &'o [usize],
        test: usize,
        records_coverage: bool,
    ) -> MutantRun<'o> {
        let RepairTest { case, fuel, .. } = &self.tests[test];
        let Range { start: min_fuel, end: max_fuel } = self.fuel_range(case);
        let ends = || self.real_run(case).is_some_and(|real| !real.verdict.is_stopped());
        let fuel = match *fuel {
            _ if self.is_about_speed(candidate) => ENDLESS_FUEL,
            Some(fuel) => fuel,
            None if self.is_endless => min_fuel * 4,
            None if ends() => max_fuel * LONG_RUN,
            None => max_fuel,
        };
        MutantRun { candidate, case, probes: ProbeSettings { fuel, records_coverage } }
    }
}

fn node_edits<'m, 'a>(mutations: &'m [Mutation<'a>], candidate: &[usize]) -> Vec<&'m NodeEdit<'a>> {
    candidate.iter().flat_map(|&number| &mutations[number].node_edits).collect()
}
