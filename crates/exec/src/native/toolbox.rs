//! Chooses the compiler for one program, and tells a broken one from a broken program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tiltile_lang::source::Source;
use tiltile_lang::toolchain::{
    BuildContext, Compiler, Invocation, NODE_STACK_BYTES, Submission, Toolchain,
};

use super::builder::Builder;
use super::sandbox::{Cache, Confinement, Installation, Isolation};
use super::subject::Overrides;
use super::tools::{self, Found, ToolProbe};
use super::{StopFlag, process};
use crate::{Ending, JudgeError, SandboxFailure};

/// What the stand-ins that macOS has for absent tools say.
const NOT_INSTALLED: [&str; 3] = ["xcode-select:", "xcrun: error", "locate a Java Runtime"];
/// Zig builds its libraries when it is first used.
const FIRST_USE_TIME: Duration = Duration::from_secs(900);
const ZIG_CACHE: &str = "ZIG_GLOBAL_CACHE_DIR";
const EMPTY_PROGRAM_HEAP: u64 = 256 << 20;

#[derive(Clone)]
pub struct InstalledToolchain {
    /// Its number among the candidates, which are tried in order.
    candidate: usize,
    tool: Invocation,
    runtime: PathBuf,
    compiler: Compiler,
    flags: Vec<OsString>,
    /// What its builds may reach. What it has built gets the same, without the cache.
    pub confinement: Arc<Confinement>,
}

impl InstalledToolchain {
    pub fn build_context(&self, submission: &Submission, folder: &Path) -> BuildContext {
        let units = submission.extra_files.iter().filter(|it| it.is_unit);
        let extra_flags = submission.extra_flags.iter().map(OsString::from);
        BuildContext {
            tool: self.tool.clone(),
            compiler: self.compiler,
            flags: self.flags.iter().cloned().chain(extra_flags).collect(),
            runtime: self.runtime.clone(),
            folder: folder.into(),
            file_name: submission.file_name.clone(),
            units: units.map(|unit| unit.file_name.clone()).collect(),
            entry: submission.entry.clone(),
            has_prelude: !submission.prelude.is_empty(),
            has_large_header: submission.has_large_header,
            has_deep_stack: process::deepest_stack() > NODE_STACK_BYTES,
        }
    }
}

/// What became of the language's empty program. A failure holds what the tool said.
enum EmptyProgram {
    Works,
    NotBuilt(String),
    NotRun(String),
}

pub struct Toolbox {
    toolchain: &'static Toolchain,
    overrides: Overrides,
    isolation: Isolation,
    source_folder: PathBuf,
    /// The folder that holds all slots.
    root: PathBuf,
    installed: Option<InstalledToolchain>,
    /// The first candidate that has not been found broken.
    next_candidate: usize,
    /// Whether the current compiler has built something.
    is_known_to_work: bool,
    /// The first compiler that could not build an empty program, and its message.
    first_broken: Option<(PathBuf, String)>,
    /// How many slots it has made.
    slots: usize,
}

impl Toolbox {
    pub fn new(
        toolchain: &'static Toolchain,
        overrides: Overrides,
        isolation: Isolation,
        source_folder: PathBuf,
        root: PathBuf,
    ) -> Self {
        Self {
            toolchain,
            overrides,
            isolation,
            source_folder,
            root,
            installed: None,
            next_candidate: 0,
            is_known_to_work: false,
            first_broken: None,
            slots: 0,
        }
    }

    /// Returns the best compiler that is not known to be broken.
    pub fn installed(&mut self, stop: &StopFlag) -> Result<InstalledToolchain, JudgeError> {
        loop {
            if let Some(installed) = &self.installed {
                return Ok(installed.clone());
            }
            let installed = self.find(stop)?.ok_or_else(|| self.no_tool_error())?;
            self.installed = Some(installed.clone());
            if installed.compiler == Compiler::Zig {
                self.check_compiler(&installed, stop)?;
            }
        }
    }

    /// Records that the current compiler has built something.
    pub fn note_success(&mut self) {
        self.is_known_to_work = true;
    }

    /// Returns whether `installed` works, so that a compile error is the program's fault. If it
    /// does not, the next candidate takes its place.
    pub fn check_compiler(
        &mut self,
        installed: &InstalledToolchain,
        stop: &StopFlag,
    ) -> Result<bool, JudgeError> {
        if installed.candidate < self.next_candidate || self.is_known_to_work {
            return Ok(installed.candidate >= self.next_candidate);
        }
        match self.try_confined(installed, stop)? {
            EmptyProgram::Works | EmptyProgram::NotRun(_) => self.is_known_to_work = true,
            EmptyProgram::NotBuilt(messages) => {
                let is_absent = NOT_INSTALLED.iter().any(|phrase| messages.contains(phrase));
                let broken = (!is_absent).then(|| (installed.tool.program.clone(), messages));
                (self.installed, self.next_candidate) = (None, installed.candidate + 1);
                self.first_broken = self.first_broken.take().or(broken);
            }
        }
        Ok(self.is_known_to_work)
    }

    /// Fails with [`JudgeError::NoSandbox`] if the confinement keeps even an empty program from working.
    pub fn check_confinement(&mut self, stop: &StopFlag) -> Result<(), JudgeError> {
        let installed = self.installed(stop)?;
        self.try_confined(&installed, stop).map(drop)
    }

    /// Tries the empty program. If it fails, and works without the confinement, that is an error:
    /// any verdict would blame the user's program for our own restrictions.
    fn try_confined(
        &mut self,
        installed: &InstalledToolchain,
        stop: &StopFlag,
    ) -> Result<EmptyProgram, JudgeError> {
        let confined = self.try_empty_program(installed, installed.confinement.clone(), stop)?;
        if let EmptyProgram::NotBuilt(message) | EmptyProgram::NotRun(message) = &confined
            && self.isolation != Isolation::None
        {
            let unconfined =
                Confinement { isolation: Isolation::None, ..(*installed.confinement).clone() };
            if let EmptyProgram::Works =
                self.try_empty_program(installed, unconfined.into(), stop)?
            {
                let (program, message) = (installed.tool.program.clone(), message.clone());
                return Err(JudgeError::NoSandbox(SandboxFailure::BlocksTool { program, message }));
            }
        }
        Ok(confined)
    }

    fn try_empty_program(
        &mut self,
        installed: &InstalledToolchain,
        confinement: Arc<Confinement>,
        stop: &StopFlag,
    ) -> Result<EmptyProgram, JudgeError> {
        let Toolchain { empty_program, build, launch, .. } = self.toolchain;
        let source = Source::new("empty".into(), empty_program.as_bytes());
        let empty = Submission::new(source, self.toolchain);
        let time =
            if installed.compiler == Compiler::Zig { FIRST_USE_TIME } else { build.time_limit };
        let mut builder = self.builder(time, stop)?;
        builder.confinement = confinement;
        builder.write_sources(&empty, &[])?;
        let context = installed.build_context(&empty, &builder.slot.folder);
        match builder.compile(&(build.command)(&context)) {
            Ok(built) if built.is_refused => return Ok(EmptyProgram::NotBuilt(built.messages)),
            Err(JudgeError::CannotStart { message, .. }) => {
                return Ok(EmptyProgram::NotBuilt(message));
            }
            built => drop(built?),
        }
        Ok(match builder.run(&launch(&context, EMPTY_PROGRAM_HEAP)) {
            Ok(Ending::Exited(0)) => EmptyProgram::Works,
            Ok(_) => EmptyProgram::NotRun(builder.messages()?),
            Err(JudgeError::CannotStart { message, .. }) => EmptyProgram::NotRun(message),
            Err(error) => return Err(error),
        })
    }

    fn builder<'a>(
        &mut self,
        time: Duration,
        stop: &'a StopFlag,
    ) -> Result<Builder<'a>, JudgeError> {
        self.slots += 1;
        Ok(Builder::new(&self.root, &format!("tools{}", self.slots), time, stop)?)
    }

    fn find(&mut self, stop: &StopFlag) -> Result<Option<InstalledToolchain>, JudgeError> {
        let toolchain = self.toolchain;
        // Tools are asked about themselves with the user's rights, since a version manager needs
        // its settings. So they get an empty folder, where they cannot meet the user's program.
        let mut probe = ToolProbe(self.builder(toolchain.build.time_limit, stop)?);
        let found = match &self.overrides.compiler {
            Some(_) if self.next_candidate > 0 => None,
            Some((program, words)) => Some(tools::chosen(program, words, toolchain, &mut probe)?),
            None => tools::usual(toolchain, self.next_candidate, &mut probe)?,
        };
        let Some(Found { candidate, tool, reported }) = found else { return Ok(None) };
        let compiler = match Compiler::by_name(&tool.program) {
            _ if toolchain.tools.zig.is_none() => Compiler::default(),
            Some(compiler) => compiler,
            None => {
                let version = probe.ask(&tool.clone().with(["--version"]))?;
                Compiler::by_version(&version.unwrap_or_default())
            }
        };
        let usual_flags = || toolchain.flags.split_whitespace().map(OsString::from).collect();
        let flags = self.overrides.flags.clone().unwrap_or_else(usual_flags);
        let runtime = tools::runtime(&tool.program, toolchain)?;

        let mut installation =
            Installation::new(&[&tool.program, &runtime], &reported, &self.source_folder);
        installation.allow_paths_in(tool.arguments.iter().chain(&flags));
        let cache = if compiler == Compiler::Zig { Some(ZIG_CACHE) } else { toolchain.tools.cache };
        let cache = cache.and_then(Cache::open);
        let confinement = Confinement { isolation: self.isolation, installation, cache }.into();
        Ok(Some(InstalledToolchain { candidate, tool, runtime, compiler, flags, confinement }))
    }

    fn no_tool_error(&self) -> JudgeError {
        let Self { toolchain, first_broken, .. } = self;
        match first_broken.clone() {
            Some((program, message)) => JudgeError::BrokenTool { program, message, toolchain },
            None => JudgeError::MissingTool { tool: toolchain.tools.commands[0], toolchain },
        }
    }
}
