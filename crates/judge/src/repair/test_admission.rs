//! Adds cases to the repair tests, if the instrumented program behaves on them as the real one
//! does.

use log::debug;
use tiltile_lang::mutation::Coverage;

use super::SearchEnd;
use super::dispatch::MutantRun;
use super::evaluator::{PatchEvaluator, RepairTest};
use super::mutant_builder::ProbeSettings;
use super::outcome::is_pass;
use super::test_selection::ProgramCost;
use crate::context::Stage;
use crate::problem::{CaseRequest, TestCase};
use crate::run::{TestResult, Verdict};

const CASES_PER_ROUND: usize = 16;

impl PatchEvaluator<'_, '_> {
    /// Adds as many of `cases` to the tests as the budget allows.
    pub async fn add_tests(&mut self, mut cases: Vec<TestCase>) -> Result<(), SearchEnd> {
        cases.retain(|case| self.cost.suits(case));
        cases.truncate(self.runner.budget.repair_tests.runs);
        let end = self.runner.context.now() + self.runner.budget.repair_tests.time;
        for round in cases.chunks(CASES_PER_ROUND / 2) {
            let first = self.tests.len();
            self.tests.extend(round.iter().map(Self::untried));
            let results = self.observe(&[], first..self.tests.len()).await?;
            for (test, result) in (first..self.tests.len()).zip(results).rev() {
                self.tests[test].fails = !is_pass(&result);
                self.tests[test].first_run.clone_from(&result);
                if let Some(result) = result
                    && !self.is_faithful(&result).await?
                {
                    self.tests.remove(test);
                    self.outcomes.values_mut().for_each(|it| it.retain(|&test, _| test < first));
                }
            }
            if self.runner.context.is_past(Some(end)) {
                break;
            }
        }
        // Fall back to real builds: undefined behaviour may be harmless in the instrumented one.
        if self.tests.iter().all(|test| !test.fails) {
            debug!(
                "the instrumented program passes every test, so each candidate gets a real build"
            );
            self.builder.stop_instrumenting();
            self.outcomes.clear();
            self.tests.truncate(CASES_PER_ROUND);
            self.tests.iter_mut().for_each(|test| test.first_run = None);
            self.tests.insert(0, Self::untried(&self.target.failure.case));
        }
        Ok(())
    }

    fn untried(case: &TestCase) -> RepairTest {
        RepairTest { case: case.clone(), fuel: None, fails: true, first_run: None }
    }

    /// Whether the real build gives the same result as the instrumented one. An overrun may be
    /// harmless in only one of them.
    async fn is_faithful(&mut self, instrumented: &TestResult) -> Result<bool, SearchEnd> {
        let may_differ = self.target.submission.toolchain.checks.is_some()
            || matches!(self.cost, ProgramCost::Shortened(_));
        if !may_differ || Coverage::read(&instrumented.errors).is_out_of_fuel {
            return Ok(true);
        }
        let real = match self.real_run(&instrumented.case) {
            Some(real) => Some(real.clone().into()),
            None => {
                self.runner
                    .run_alone(Stage::Repairing, None, &instrumented.case, Some(self.time.end))
                    .await?
            }
        };
        let real = real.ok_or(SearchEnd::OutOfBudget)?;
        Ok(real.answer() == instrumented.answer() || !real.is_accepted() && real.answer().is_none())
    }

    /// Returns one of `cases` that `candidate` gets wrong. Validation would find it too, but only
    /// after a build.
    pub async fn screen(
        &mut self,
        candidate: &[usize],
        cases: &dyn Fn(usize) -> CaseRequest,
    ) -> Result<Option<TestCase>, SearchEnd> {
        let budget = self.runner.budget.patch_screening;
        let end = self.runner.context.now() + budget.time;
        for first in (0..budget.runs).step_by(CASES_PER_ROUND) {
            let round = self.cases_of_round(cases, first, budget.runs).await?;
            let mutant_run = |case| self.with_full_fuel(candidate, case);
            let results = self.run(&Vec::from_iter(round.iter().map(mutant_run))).await?;
            let wrong =
                results.iter().flatten().find(|result| result.verdict == Verdict::WrongAnswer);
            if let Some(TestResult { case, .. }) = wrong.map(|result| &**result) {
                let unchanged = self.run(&[self.with_full_fuel(&[], case)]).await?.remove(0);
                if let Some(unchanged) = unchanged
                    && self.is_faithful(&unchanged).await?
                    && self.runner.problem.upholds(self.runner.context, case).await?
                {
                    return Ok(Some(case.clone()));
                }
            }
            if self.runner.context.is_past(Some(end)) {
                break;
            }
        }
        Ok(None)
    }

    /// Whether `candidate` fails one of `cases` that `base` passes.
    pub async fn breaks_any(
        &mut self,
        [base, candidate]: [&[usize]; 2],
        cases: &dyn Fn(usize) -> CaseRequest,
    ) -> Result<bool, SearchEnd> {
        let budget = self.runner.budget.partial_fix;
        let end = self.runner.context.now() + budget.time;
        for first in (0..budget.runs).step_by(CASES_PER_ROUND) {
            let mut round = self.cases_of_round(cases, first, budget.runs).await?;
            round.retain(TestCase::is_small);
            let runs = round
                .iter()
                .flat_map(|case| [base, candidate].map(|it| self.with_full_fuel(it, case)));
            let results = self.run(&Vec::from_iter(runs)).await?;
            if results.chunks(2).any(|pair| is_pass(&pair[0]) && !is_pass(&pair[1])) {
                return Ok(true);
            } else if self.runner.context.is_past(Some(end)) {
                break;
            }
        }
        Ok(false)
    }

    /// Makes one round of cases, from number `first` of `count`. Together the rounds sample the
    /// validation's cases evenly, without the last and largest.
    async fn cases_of_round(
        &self,
        cases: &dyn Fn(usize) -> CaseRequest,
        first: usize,
        count: usize,
    ) -> Result<Vec<TestCase>, SearchEnd> {
        let stride = (self.runner.budget.validation.runs * 7 / 8 / count).max(1);
        let requests = (first..first + CASES_PER_ROUND).map(|number| cases(number * stride));
        let mut round = self.runner.cases(Stage::Repairing, requests).await?;
        round.retain(|case| self.cost.suits(case));
        Ok(round)
    }

    pub fn with_full_fuel<'o>(&self, candidate: &'o [usize], case: &'o TestCase) -> MutantRun<'o> {
        let probes = ProbeSettings { fuel: self.fuel_range(case).end, records_coverage: false };
        MutantRun { candidate, case, probes }
    }
}
