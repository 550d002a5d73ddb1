//! The judge's access to the outside: the executor, the clock, and the callbacks for progress and
//! reports.

use std::cell::RefCell;
use std::collections::HashMap;
use std::future::poll_fn;
use std::rc::Rc;
use std::time::Duration;

use super::case_count::{self, CaseCountHeader};
use super::executor::{
    BuildId, BuildOutput, Clock, Event, Executor, JudgeError, Run, RunId, RunOutput,
};
use super::report::Report;
use crate::puzzle::Puzzle;
use crate::source::Edit;
use crate::toolchain::OutsideEffect;
use crate::toolchain::checks::Profile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Building,
    Identifying,
    Suite,
    Measuring,
    Checking,
    Random,
    Confirming,
    Scoring,
    Diagnosing,
    Shrinking,
    Repairing,
    Validating,
    Tracing,
}

#[derive(Clone, Copy, Debug)]
pub struct StageProgress {
    pub stage: Stage,
    /// How much of the stage is done, from 0 to 1.
    pub done: f64,
    /// How long the rest of the stage may take, once that can be told.
    pub left: Option<Duration>,
}

pub struct JudgeContext<'a> {
    pub executor: &'a mut dyn Executor,
    clock: &'a dyn Clock,
    show: &'a dyn Fn(StageProgress),
    /// Gets a wrong program's report whenever it has grown.
    pub tell: &'a dyn Fn(&Report),
    /// Gets the report as it stands before the long search for a fix. Its lines may yet change.
    pub preview: &'a dyn Fn(&Report),
    /// The stage that progress is shown as, when other stages run as a part of it.
    heading: Option<Stage>,
    /// The edits that point the program's files at the case and its answer.
    pub redirections: Vec<Edit>,
    pub case_count_header: CaseCountHeader,
    /// Set where there is no sandbox, and an edited copy of the source could do harm.
    pub outside_effect: Option<OutsideEffect>,
    /// A case to put before each input, for a program that reads a count of cases.
    pub first_case: Option<Puzzle>,
    builds: Rc<RefCell<HashMap<BuildId, BuildOutput>>>,
}

impl<'a> JudgeContext<'a> {
    pub fn new(
        executor: &'a mut dyn Executor,
        clock: &'a dyn Clock,
        show: &'a dyn Fn(StageProgress),
        tell: &'a dyn Fn(&Report),
    ) -> Self {
        Self {
            executor,
            clock,
            show,
            tell,
            preview: &|_| {},
            heading: None,
            redirections: Vec::new(),
            case_count_header: CaseCountHeader::Plain,
            outside_effect: None,
            first_case: None,
            builds: Rc::default(),
        }
    }

    /// Returns a context that builds the program with `edits`, and shows all its work as `stage`.
    pub fn for_copy(&mut self, edits: &[Edit], stage: Stage) -> JudgeContext<'_> {
        JudgeContext {
            redirections: [&self.redirections, edits].concat(),
            heading: Some(stage),
            case_count_header: self.case_count_header,
            builds: self.builds.clone(),
            ..JudgeContext::new(self.executor, self.clock, self.show, self.tell)
        }
    }

    /// Starts a build with the redirections and further `edits`. It is refused if the source must
    /// not be edited.
    pub fn build(&mut self, profile: Profile, edits: &[Edit]) -> BuildId {
        if self.outside_effect.is_some() && !edits.is_empty() {
            let (id, refused) =
                (BuildId(usize::MAX), BuildOutput { is_refused: true, ..BuildOutput::default() });
            self.builds.borrow_mut().insert(id, refused);
            return id;
        }
        self.executor.build(profile, &[&self.redirections, edits].concat())
    }

    pub fn run(&mut self, mut run: Run) -> RunId {
        if let Some(first) = &self.first_case {
            run.input.insert_str(0, &case_count::before_second_case(first));
        } else if self.case_count_header != CaseCountHeader::Plain {
            run.input.insert_str(0, case_count::COUNT);
        }
        self.executor.run(run)
    }

    pub fn show(&self, progress: StageProgress) {
        (self.show)(StageProgress { stage: self.heading.unwrap_or(progress.stage), ..progress });
    }

    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    pub fn is_past(&self, time: Option<Duration>) -> bool {
        time.is_some_and(|time| self.now() >= time)
    }

    /// Waits for an event, and returns it if it is the end of a run.
    pub async fn next_run(&mut self) -> Result<Option<(RunId, Option<RunOutput>)>, JudgeError> {
        match poll_fn(|context| self.executor.poll(context)).await? {
            Event::Ran(run, Some(ran))
                if self.case_count_header == CaseCountHeader::CountAndLabel =>
            {
                let output = case_count::without_label(&ran.output);
                return Ok(Some((run, Some(RunOutput { output, ..ran }))));
            }
            Event::Ran(run, ran) => return Ok(Some((run, ran))),
            Event::Built(build, built) => drop(self.builds.borrow_mut().insert(build, built)),
            Event::Tick => {}
        }
        Ok(None)
    }

    /// Waits for a build. Returns `None` if `cutoff` comes first. Call it only while no run is
    /// going on.
    pub async fn built(
        &mut self,
        build: BuildId,
        stage: Stage,
        cutoff: Option<Duration>,
    ) -> Result<Option<BuildOutput>, JudgeError> {
        while !self.builds.borrow().contains_key(&build) && !self.is_past(cutoff) {
            self.show(StageProgress { stage, done: 0.0, left: None });
            self.next_run().await?;
        }
        Ok(self.builds.borrow().get(&build).cloned())
    }
}
