//! Makes a candidate patch runnable: by rewriting a script, by setting a schema's switches, or by a
//! build of its own.

use std::collections::HashMap;
use std::time::Duration;

use log::debug;
use tiltile_exec::{BuildId, BuildOutput, RunFile};
use tiltile_lang::mutation::{InstrumentedSource, MutantSchema, Mutation, NodeEdit, Patch};
use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::checks::Profile;
use tiltile_lang::toolchain::{SWITCH_FILE, Submission, Switching};

use super::SearchEnd;
use crate::context::Stage;
use crate::run::Runner;

/// How often a schema is rebuilt without the mutations that the compiler refused. It reports errors
/// in several passes.
const MAX_BUILDS: usize = 6;
const MAX_SCHEMAS: usize = 5;

/// The fuel of a run, and whether it records coverage.
#[derive(Clone, Copy)]
pub struct ProbeSettings {
    pub fuel: u64,
    pub records_coverage: bool,
}

/// The build to run, and the file to put beside it.
pub struct RunSetup {
    pub build: BuildId,
    pub file: Option<RunFile>,
}

pub struct MutantBuilder<'a> {
    pub instrumented: InstrumentedSource<'a>,
    submission: &'a Submission,
    /// The build in whose folder a script is rewritten for each run.
    script: Option<BuildId>,
    schema_builds: Vec<SchemaBuild<'a>>,
    schemas_tried: usize,
    /// The builds that hold a single candidate. `None` means that the compiler refused it.
    own: HashMap<Vec<NodeEdit<'a>>, Option<BuildId>>,
    own_profile: Profile,
    /// Whether runs take so long that optimising a schema pays.
    is_optimised: bool,
    pub can_run_warm: bool,
}

struct SchemaBuild<'a> {
    built_in: Vec<NodeEdit<'a>>,
    switches: MutantSchema<'a>,
    build: BuildId,
}

impl<'a> MutantBuilder<'a> {
    pub fn new(
        instrumented: InstrumentedSource<'a>,
        submission: &'a Submission,
        is_optimised: bool,
        is_too_slow: bool,
    ) -> Self {
        Self {
            instrumented,
            submission,
            script: None,
            schema_builds: Vec::new(),
            schemas_tried: 0,
            own: HashMap::new(),
            own_profile: if is_too_slow { Profile::Judged } else { Profile::Instrumented },
            is_optimised,
            can_run_warm: false,
        }
    }

    /// Builds a schema with as many of `mutations` on top of `base` as the compiler accepts. A
    /// script needs only one build.
    pub async fn prepare(
        &mut self,
        runner: &Runner<'_>,
        mutations: &[&Mutation<'a>],
        base: &[&NodeEdit<'a>],
        cutoff: Duration,
    ) -> Result<(), SearchEnd> {
        if self.script.is_some() || self.schemas_tried >= MAX_SCHEMAS {
            return Ok(());
        }
        self.schemas_tried += 1;
        let profile = if self.is_optimised { Profile::Judged } else { Profile::Instrumented };
        let earlier = self.schema_builds.last().map(|schema| &schema.switches);
        let Some(mut switches) =
            MutantSchema::new(self.instrumented.code, mutations, base, earlier)
        else {
            let build = runner.build(Profile::Instrumented, &[]);
            self.script =
                (!self.await_build(runner, build, cutoff).await?.is_refused).then_some(build);
            return Ok(());
        };
        for _ in 0..MAX_BUILDS {
            let edits = self.instrumented.switched(base, &switches);
            let build = runner.build(profile, &edits);
            let built = self.await_build(runner, build, cutoff).await?;
            if !built.is_refused {
                let built_in = base.iter().copied().cloned().collect();
                self.schema_builds.push(SchemaBuild { built_in, switches, build });
                return Ok(());
            }
            let copy = self.submission.copy(&[&runner.adaptation.edits[..], &edits].concat());
            if !switches.drop_refused(&copy, &self.submission.lines_with_errors(&built.messages)) {
                break;
            }
        }
        debug!("the compiler refuses the mutant schema, so each candidate needs its own build");
        // Give up on schemata: another would be refused too.
        self.schemas_tried = MAX_SCHEMAS;
        Ok(())
    }

    /// Gives every later candidate a real build, because the instrumented program does not fail.
    pub fn stop_instrumenting(&mut self) {
        (self.schemas_tried, self.own_profile, self.script) = (MAX_SCHEMAS, Profile::Judged, None);
        self.schema_builds.clear();
        self.own.clear();
    }

    /// Whether `node_edits` can be tried without a build of their own.
    pub fn is_shared(&self, node_edits: &[&NodeEdit<'a>]) -> bool {
        self.script.is_some()
            || self.schema_builds.iter().any(|schema| schema.settings(node_edits).is_some())
    }

    /// Builds, in parallel, the candidates that need a build of their own.
    pub async fn build_each(
        &mut self,
        runner: &Runner<'_>,
        sets: &[Vec<&NodeEdit<'a>>],
        cutoff: Duration,
    ) -> Result<(), SearchEnd> {
        let mut started = Vec::new();
        for node_edits in sets {
            let key: Vec<_> = node_edits.iter().copied().cloned().collect();
            if !self.is_shared(node_edits) && !self.own.contains_key(&key) {
                let edits =
                    Patch::new(self.instrumented.code, &self.submission.source, node_edits).edits;
                self.own.insert(key.clone(), None);
                started.push((key, runner.build(self.own_profile, &edits)));
            }
        }
        for (key, build) in started {
            let is_refused = self.await_build(runner, build, cutoff).await?.is_refused;
            self.own.insert(key, (!is_refused).then_some(build));
        }
        Ok(())
    }

    /// Returns the build and the file for a run of `node_edits`, or `None` if no build holds them.
    pub fn setup(
        &self,
        node_edits: &[&NodeEdit<'a>],
        probes: ProbeSettings,
        redirections: &[Edit],
    ) -> Option<RunSetup> {
        let (fuel, coverage) = (probes.fuel, u8::from(probes.records_coverage));
        if let (Some(build), Switching::Rewrite { start }) =
            (self.script, &self.instrumented.code.dialect.switching)
        {
            let start = start.replace('#', &format!("{fuel}, {coverage}"));
            let edits = self.instrumented.script(node_edits, &start, probes.records_coverage);
            let text = self.submission.copy(&[redirections, &edits].concat()).text;
            let name = self.submission.file_name.clone();
            return Some(RunSetup { build, file: Some(RunFile { name, text }) });
        }
        let Some((build, settings)) =
            self.schema_builds.iter().find_map(|it| Some((it.build, it.settings(node_edits)?)))
        else {
            let build = (*self.own.get(&Vec::from_iter(node_edits.iter().copied().cloned()))?)?;
            return Some(RunSetup { build, file: None });
        };
        let pairs: String =
            settings.iter().map(|[switch, setting]| format!(" {switch} {setting}")).collect();
        let text = format!("{fuel} {coverage}{pairs}\n");
        Some(RunSetup { build, file: Some(RunFile { name: SWITCH_FILE.into(), text }) })
    }

    async fn await_build(
        &mut self,
        runner: &Runner<'_>,
        build: BuildId,
        cutoff: Duration,
    ) -> Result<BuildOutput, SearchEnd> {
        let Some(built) = runner.built(build, Stage::Repairing, Some(cutoff)).await? else {
            debug!("no fix: time ran out during a build");
            return Err(SearchEnd::OutOfBudget);
        };
        self.can_run_warm |= built.can_run_warm;
        Ok(built)
    }
}

impl<'a> SchemaBuild<'a> {
    fn settings(&self, node_edits: &[&NodeEdit<'a>]) -> Option<Vec<[usize; 2]>> {
        let switched: Vec<_> =
            node_edits.iter().copied().filter(|edit| !self.built_in.contains(edit)).collect();
        self.switches
            .settings(&switched)
            .filter(|_| switched.len() + self.built_in.len() == node_edits.len())
    }
}
