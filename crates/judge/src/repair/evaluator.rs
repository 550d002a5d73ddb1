//! Runs candidate patches on the repair tests, and caches the results. None of them is a verdict.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::Limits;
use tiltile_lang::mutation::{
    ChangedSpan, Coverage, InstrumentedSource, Mutation, NodeEdit, Patch, Purpose,
};

use super::dispatch::MutantRun;
use super::mutant_builder::{MutantBuilder, ProbeSettings};
use super::test_selection::ProgramCost;
use super::{RepairTarget, SearchEnd};
use crate::problem::TestCase;
use crate::report::Stuck;
use crate::run::{Runner, TestResult, Verdict};

/// A patch gets this many times the original's fuel, since the fault may have ended the run early.
const HEADROOM: u64 = 16;
const HEAVY_HEADROOM: u32 = 6;
const HEAVY_MUTATIONS: usize = 250;

/// Mutations that do not clash, as indices into the evaluator's list, in the order in which they
/// were added.
pub type CandidatePatch = Vec<usize>;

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
    pub passes: HashMap<(CandidatePatch, usize), bool>,
    pub cost: ProgramCost,
    pub is_warm: bool,
    /// Whether the program has an endless loop, so that more fuel would be wasted.
    pub is_endless: bool,
    pub limits: Limits,
    /// From the start of the search to when it must end.
    pub time: Range<Duration>,
    /// How many runs it has asked for.
    pub runs: Cell<usize>,
}

impl<'a, 'r> PatchEvaluator<'a, 'r> {
    pub async fn open(
        runner: &'a mut Runner<'r>,
        target: RepairTarget<'a>,
        cost: ProgramCost,
        cutoff: Duration,
    ) -> Result<Self, SearchEnd> {
        let is_optimised =
            matches!(cost, ProgramCost::Heavy) && target.submission.toolchain.checks.is_some();
        let mut guidance = target.expert.guidance(target.code, target.causes);
        guidance.suspects.extend_from_slice(target.suspects);
        let mut mutations = target.code.mutations(&guidance);
        let mut instrumented = InstrumentedSource::new(target.code);
        let mut limits = runner.judged.limits;
        if let ProgramCost::Shortened(shortcut) = &cost {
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
        let mut builder = MutantBuilder::new(instrumented, target.submission, is_optimised);
        let time = runner.context.now()..cutoff;
        builder.prepare(runner, &Vec::from_iter(&mutations), &[], cutoff).await?;
        let is_warm = builder.can_run_warm && runner.screen.is_trusted();
        Ok(Self {
            runner,
            target,
            builder,
            mutations,
            tests: Vec::new(),
            passes: HashMap::new(),
            cost,
            is_warm,
            is_endless: false,
            limits,
            time,
            runs: Cell::new(0),
        })
    }

    pub fn node_edits(&self, candidate: &[usize]) -> Vec<&NodeEdit<'a>> {
        node_edits(&self.mutations, candidate)
    }

    pub fn patch(&self, candidate: &[usize]) -> Patch {
        Patch::new(self.target.code, &self.target.submission.source, &self.node_edits(candidate))
    }

    /// Returns the spans that a candidate changes, other than the prints that it removes.
    pub fn spans(&self, candidate: &[usize]) -> Vec<ChangedSpan> {
        let changes =
            candidate.iter().filter(|&&number| self.mutations[number].purpose == Purpose::Fix);
        ChangedSpan::of(&self.node_edits(&Vec::from_iter(changes.copied())))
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
        self.builder
            .prepare(self.runner, &left_out, &node_edits(&self.mutations, base), self.time.end)
            .await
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
        Ok(instrumented.stuck_in(&coverage).map(|node| Stuck { place: node.head(), cause }))
    }

    /// Runs `candidate` with coverage on, and records how much fuel each test needs.
    pub async fn observe(
        &mut self,
        candidate: &[usize],
        cases: Range<usize>,
    ) -> Result<Vec<Option<Rc<TestResult>>>, SearchEnd> {
        let known = self.tests[cases.clone()].iter().map(|case| case.first_run.clone().map(Some));
        if let Some(results) = known.collect::<Option<_>>().filter(|_| candidate.is_empty()) {
            return Ok(results);
        }
        self.build(&[candidate]).await?;
        let runs: Vec<_> =
            cases.clone().map(|case| self.mutant_run(candidate, case, true)).collect();
        let results = self.run(&runs).await?;
        for (case, result) in cases.zip(&results) {
            let Range { start: least, end: most } = self.fuel_range(&self.tests[case].case);
            let coverage = result.as_deref().map(coverage).filter(|it| !it.is_out_of_fuel);
            let needed = coverage.map_or(least * 2, |it| it.fuel() * HEADROOM).clamp(least, most);
            self.tests[case].fuel = self.tests[case].fuel.max(Some(needed));
            self.passes.insert((candidate.into(), case), is_pass(result));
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
            .map(|case| self.mutant_run(candidate, case, false))
            .collect();
        self.run(&runs).await
    }

    /// Returns, for each candidate, whether it passes each of `cases`. A known result is not run
    /// again.
    pub async fn evaluate(
        &mut self,
        candidates: &[CandidatePatch],
        cases: &[usize],
    ) -> Result<Vec<Vec<bool>>, SearchEnd> {
        let pairs = candidates
            .iter()
            .flat_map(|candidate| cases.iter().map(|&case| (candidate.clone(), case)));
        let unknown: Vec<_> = pairs.filter(|pair| !self.passes.contains_key(pair)).collect();
        self.build(&Vec::from_iter(candidates.iter().map(Vec::as_slice))).await?;
        let runs: Vec<_> = unknown
            .iter()
            .map(|(candidate, case)| self.mutant_run(candidate, *case, false))
            .collect();
        let results = self.run(&runs).await?;
        self.passes.extend(unknown.into_iter().zip(results.iter().map(is_pass)));
        let row = |candidate: &CandidatePatch| {
            cases.iter().map(|&case| self.passes[&(candidate.clone(), case)]).collect()
        };
        Ok(candidates.iter().map(row).collect())
    }

    async fn build(&mut self, candidates: &[&[usize]]) -> Result<(), SearchEnd> {
        let sets: Vec<_> =
            candidates.iter().map(|candidate| node_edits(&self.mutations, candidate)).collect();
        self.builder.build_each(self.runner, &sets, self.time.end).await
    }

    fn mutant_run<'o>(
        &'o self,
        candidate: &'o [usize],
        case: usize,
        records_coverage: bool,
    ) -> MutantRun<'o> {
        let RepairTest { case, fuel, .. } = &self.tests[case];
        let Range { start: least, end: most } = self.fuel_range(case);
        let fuel = fuel.unwrap_or(if self.is_endless { least * 4 } else { most });
        MutantRun { candidate, case, probes: ProbeSettings { fuel, records_coverage } }
    }
}

fn node_edits<'m, 'a>(mutations: &'m [Mutation<'a>], candidate: &[usize]) -> Vec<&'m NodeEdit<'a>> {
    candidate.iter().flat_map(|&number| &mutations[number].node_edits).collect()
}

/// Reads a run's coverage. A time-out counts as running out of fuel, since probes make a program
/// slow.
pub fn coverage(result: &TestResult) -> Coverage {
    let mut coverage = Coverage::read(&result.errors);
    coverage.is_out_of_fuel |= result.verdict == Verdict::TimeLimit;
    coverage
}

pub fn is_pass(result: &Option<Rc<TestResult>>) -> bool {
    result.as_ref().is_some_and(|result| result.is_accepted())
}
