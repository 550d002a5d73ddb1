//! Builds one source any number of times, each in a folder of its own.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{fs, io, thread};

use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::checks::{CheckedBuild, Checks, Profile};
use tiltile_lang::toolchain::{
    BuildContext, Compiler, EXECUTABLE, Environment, Host, Invocation, Recipe, Submission,
    Toolchain, places,
};

use super::build_cache::BuildCache;
use super::builder::Builder;
use super::sandbox::{Confinement, Isolation};
use super::slot::WorkerSlot;
use super::subject::ProgramSource;
use super::toolbox::{InstalledToolchain, Toolbox};
use super::{StopFlag, stack};
use crate::{BuildId, BuildOutput, JudgeError};

pub struct Workspace {
    source: ProgramSource,
    /// The folder that holds all slots.
    pub root: PathBuf,
    /// A command has none.
    toolbox: Option<Mutex<Toolbox>>,
    /// Whether programs are known to start under their confinement.
    is_confinement_checked: AtomicBool,
    /// Whether the language's host is in its folder and ready.
    has_host: OnceLock<bool>,
    /// Only a problem's own programs have one.
    cache: Option<BuildCache>,
}

/// A program that is ready to run.
pub struct Program {
    kind: ProgramKind,
    pub confinement: Confinement,
}

enum ProgramKind {
    Command(Invocation),
    Built { submission: Arc<Submission>, context: Box<BuildContext>, environment: Environment },
}

impl Program {
    /// Returns the command that starts it in a new process, with its heap pinned to `memory`.
    pub fn fresh(&self, memory: u64) -> Invocation {
        match &self.kind {
            ProgramKind::Command(invocation) => invocation.clone(),
            ProgramKind::Built { submission, context, environment } => {
                Invocation { environment, ..(submission.toolchain.launch)(context, memory) }
            }
        }
    }

    /// Returns the command that starts the host that keeps it warm.
    pub fn host(&self, memory: u64) -> Option<Invocation> {
        let ProgramKind::Built { submission, context, .. } = &self.kind else { return None };
        Some((submission.toolchain.host.as_ref()?.launch)(context, memory))
    }

    /// Copies a script with its modules, and any program's data, into the slot where it will run.
    pub fn install(&self, slot: &WorkerSlot) -> io::Result<()> {
        let ProgramKind::Built { submission, context, .. } = &self.kind else { return Ok(()) };
        let names =
            submission.extra_files.iter().map(|it| &it.file_name).chain([&context.file_name]);
        let is_needed = |name: &&String| submission.toolchain.is_script || is_data(name);
        for name in names.filter(is_needed) {
            let path = slot.folder.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(context.folder.join(name), path)?;
        }
        Ok(())
    }
}

impl Workspace {
    pub fn new(
        source: ProgramSource,
        isolation: Isolation,
        root: PathBuf,
        cache: Option<BuildCache>,
    ) -> Self {
        let toolbox = match &source {
            ProgramSource::Source { submission, overrides, folder } => {
                let (toolchain, overrides) = (submission.toolchain, overrides.clone());
                Some(Toolbox::new(toolchain, overrides, isolation, folder.clone(), root.clone()))
            }
            ProgramSource::Command(_) => None,
        };
        Self {
            source,
            root,
            toolbox: toolbox.map(Mutex::new),
            is_confinement_checked: AtomicBool::new(isolation == Isolation::None),
            has_host: OnceLock::new(),
            cache,
        }
    }

    /// Records that a run has ended well, which shows that the confinement lets programs work.
    pub fn note_success(&self) {
        self.is_confinement_checked.store(true, Ordering::SeqCst);
    }

    /// Fails with [`JudgeError::NoSandbox`] if a failure is due to the confinement, and not to the
    /// program. It costs a build, so it is done only once, and not at all after a success.
    pub fn check_confinement(&self, stop: &StopFlag) -> Result<(), JudgeError> {
        let Some(toolbox) = &self.toolbox else { return Ok(()) };
        let mut toolbox = toolbox.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.is_confinement_checked.load(Ordering::SeqCst) {
            toolbox.check_confinement(stop)?;
            self.note_success();
        }
        Ok(())
    }

    /// Builds the source with `edits`, and returns the program unless the compiler refuses. Builds
    /// may run in parallel.
    pub fn build(
        &self,
        id: BuildId,
        profile: Profile,
        edits: &[Edit],
        stop: &StopFlag,
    ) -> Result<(BuildOutput, Option<Program>), JudgeError> {
        let submission = match &self.source {
            ProgramSource::Source { submission, .. } => submission,
            ProgramSource::Command(invocation) => {
                let kind = ProgramKind::Command(invocation.clone());
                let program = Program { kind, confinement: Confinement::default() };
                return Ok((BuildOutput::default(), Some(program)));
            }
        };
        let toolchain = submission.toolchain;
        let toolbox = self.toolbox.as_ref().expect("a source has one");
        let toolbox = || toolbox.lock().unwrap_or_else(PoisonError::into_inner);
        let name = format!("build{}", id.0);
        let mut builder = Builder::new(&self.root, &name, toolchain.build.time_limit, stop)?;
        if let Some(refusal) = builder.write_sources(submission, edits)? {
            return Ok((refusal, None));
        }
        loop {
            let installed = toolbox().installed(stop)?;
            builder.confinement = installed.confinement.clone();
            let outcome = self.build_with(&installed, submission, profile, &mut builder);
            if let Err(JudgeError::CannotStart { .. }) = outcome {
                self.check_confinement(stop)?;
            }
            let (built, program) = outcome?;
            if program.is_some() {
                toolbox().note_success();
            }
            if program.is_some() || toolbox().check_compiler(&installed, stop)? {
                return Ok((built, program));
            }
        }
    }

    fn build_with(
        &self,
        installed: &InstalledToolchain,
        submission: &Arc<Submission>,
        profile: Profile,
        builder: &mut Builder,
    ) -> Result<(BuildOutput, Option<Program>), JudgeError> {
        let toolchain = submission.toolchain;
        let mut context = installed.build_context(submission, &builder.slot.folder);
        if profile == Profile::Instrumented {
            context.flags.extend(toolchain.build.instrumented_flags.iter().map(OsString::from));
        }
        let (built, environment) = match (profile, &toolchain.checks) {
            (Profile::Checked | Profile::Zeroed, Some(checks)) => {
                let variants = checks.variants(profile, context.compiler, &context.flags);
                compile_checked(variants, toolchain, &context, builder)?
            }
            _ => (self.compile_judged(toolchain, &context, builder)?, &[][..]),
        };
        if built.is_refused {
            return Ok((built, None));
        }
        if toolchain.build.needs_deep_stack {
            stack::enlarge(&context.folder.join(EXECUTABLE))?;
        }
        let (submission, context) = (submission.clone(), context.into());
        let kind = ProgramKind::Built { submission, context, environment };
        let confinement = Confinement { cache: None, ..(*installed.confinement).clone() };
        Ok((built, Some(Program { kind, confinement })))
    }

    /// Builds as the online judge does, and prepares the host meanwhile. With no host, every case
    /// gets a new process.
    fn compile_judged(
        &self,
        toolchain: &'static Toolchain,
        context: &BuildContext,
        builder: &mut Builder,
    ) -> Result<BuildOutput, JudgeError> {
        let (stop, confinement) = (builder.stop, builder.confinement.clone());
        let prepare =
            |host| self.prepare_host(host, toolchain, context, &confinement, stop).unwrap_or(false);
        let prepare_once =
            || *self.has_host.get_or_init(|| toolchain.host.as_ref().is_some_and(prepare));
        let built = thread::scope(|scope| {
            // If no thread can be had, the work is done below.
            drop(thread::Builder::new().spawn_scoped(scope, prepare_once));
            let command = (toolchain.build.command)(context);
            self.cached(&command, builder, |builder| {
                compile_to_start_quickly(&toolchain.build, context, builder)
            })
        })?;
        Ok(BuildOutput { can_run_warm: prepare_once(), ..built })
    }

    fn prepare_host(
        &self,
        host: &Host,
        toolchain: &Toolchain,
        context: &BuildContext,
        confinement: &Arc<Confinement>,
        stop: &StopFlag,
    ) -> Result<bool, JudgeError> {
        let mut builder = Builder::new(&self.root, Host::FOLDER, toolchain.build.time_limit, stop)?;
        builder.confinement = confinement.clone();
        builder.write(host.file.0, host.file.1)?;
        let Some(compile) = host.compile else { return Ok(true) };
        let command = compile(context);
        Ok(!self.cached(&command, &mut builder, |builder| builder.compile(&command))?.is_refused)
    }

    /// Has `compile` run `command` on the builder's files, unless the cache has the result.
    fn cached(
        &self,
        command: &Invocation,
        builder: &mut Builder,
        compile: impl FnOnce(&mut Builder) -> Result<BuildOutput, JudgeError>,
    ) -> Result<BuildOutput, JudgeError> {
        let Some(cache) = &self.cache else { return compile(builder) };
        let folder = builder.slot.folder.clone();
        let entry = cache.entry(command, &folder)?;
        if entry.restore(&folder)? {
            return Ok(BuildOutput::default());
        }
        let built = compile(builder)?;
        if !built.is_refused {
            // Without the entry, the program is only built again next time.
            drop(entry.store(&folder));
        }
        Ok(built)
    }
}

fn is_data(name: &str) -> bool {
    !Toolchain::is_code(name.as_ref())
}

fn compile_to_start_quickly(
    recipe: &Recipe,
    context: &BuildContext,
    builder: &mut Builder,
) -> Result<BuildOutput, JudgeError> {
    let usual = (recipe.command)(context);
    if recipe.quick_start.is_empty() || !matches!(context.compiler, Compiler::Gcc | Compiler::Clang)
    {
        return builder.compile(&usual);
    }
    let built = builder.compile(&usual.clone().with(recipe.quick_start))?;
    let blames_a_line = places(&built.messages, &context.file_name).next().is_some();
    let may_be_the_flags = built.is_refused && !built.messages.is_empty() && !blames_a_line;
    if may_be_the_flags { builder.compile(&usual) } else { Ok(built) }
}

/// Builds in the first of the `variants` that the compiler accepts.
fn compile_checked(
    variants: Vec<CheckedBuild>,
    toolchain: &Toolchain,
    context: &BuildContext,
    builder: &mut Builder,
) -> Result<(BuildOutput, Environment), JudgeError> {
    Checks::FILES.iter().try_for_each(|(name, text)| builder.write(name, text))?;
    for CheckedBuild { flags, environment, has_sanitizers } in variants {
        let command = (toolchain.build.command)(&BuildContext { flags, ..context.clone() });
        let built = builder.compile(&Invocation { environment, ..command })?;
        if !built.is_refused {
            return Ok((BuildOutput { has_sanitizers, ..built }, environment));
        }
    }
    Ok((BuildOutput { is_refused: true, ..BuildOutput::default() }, &[]))
}
