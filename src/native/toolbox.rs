//! Chooses the compiler for one program, and tells a broken one from a broken program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::builder::Builder;
use super::sandbox::{Cache, Confinement, Installation, Isolation};
use super::subject::Overrides;
use super::tools::{self, Found, Questioner};
use super::{Halt, process};
use crate::judge::Trouble;
use crate::judge::executor::{Ending, SandboxFailure};
use crate::source::Source;
use crate::toolchain::{Compiler, Invocation, NODE_STACK_BYTES, Site, Submission, Toolchain};

/// What the stand-ins that macOS has for absent tools say.
const NOT_INSTALLED: [&str; 3] = ["xcode-select:", "xcrun: error", "locate a Java Runtime"];
/// Zig builds its libraries when it is first used.
const FIRST_USE_TIME: Duration = Duration::from_secs(900);
const ZIG_CACHE: &str = "ZIG_GLOBAL_CACHE_DIR";
const EMPTY_PROGRAM_HEAP: u64 = 256 << 20;

#[derive(Clone)]
pub struct Kit {
    /// Which of the ways to find a compiler gave it.
    way: usize,
    tool: Invocation,
    runtime: PathBuf,
    compiler: Compiler,
    flags: Vec<OsString>,
    /// What its builds may reach. What it has built gets the same, without the cache.
    pub confinement: Arc<Confinement>,
}

impl Kit {
    pub fn site(&self, submission: &Submission, folder: &Path) -> Site {
        let units = submission.companions.iter().filter(|it| it.is_unit);
        Site {
            tool: self.tool.clone(),
            compiler: self.compiler,
            flags: self.flags.clone(),
            runtime: self.runtime.clone(),
            folder: folder.into(),
            file_name: submission.file_name.clone(),
            units: units.map(|unit| unit.file_name.clone()).collect(),
            entry: submission.entry.clone(),
            has_prelude: !submission.prelude.is_empty(),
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
    /// The folder that holds all seats.
    root: PathBuf,
    kit: Option<Kit>,
    /// The first way that has not been found broken.
    next_way: usize,
    /// Whether the kit has built something.
    is_sound: bool,
    /// The first compiler that could not, and what it said.
    breakage: Option<(PathBuf, String)>,
    /// How many seats it has made.
    seats: usize,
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
            kit: None,
            next_way: 0,
            is_sound: false,
            breakage: None,
            seats: 0,
        }
    }

    /// The best compiler that is not known to be broken.
    pub fn kit(&mut self, stop: &Halt) -> Result<Kit, Trouble> {
        loop {
            if let Some(kit) = &self.kit {
                return Ok(kit.clone());
            }
            let kit = self.find(stop)?.ok_or_else(|| self.lack())?;
            self.kit = Some(kit.clone());
            if kit.compiler == Compiler::Zig {
                self.vouches_for(&kit, stop)?;
            }
        }
    }

    pub fn trust(&mut self) {
        self.is_sound = true;
    }

    /// Whether a refusal by `kit` is the program's fault. If not, the next compiler takes its place.
    pub fn vouches_for(&mut self, kit: &Kit, stop: &Halt) -> Result<bool, Trouble> {
        if kit.way < self.next_way || self.is_sound {
            return Ok(kit.way >= self.next_way);
        }
        match self.try_confined(kit, stop)? {
            EmptyProgram::Works | EmptyProgram::NotRun(_) => self.is_sound = true,
            EmptyProgram::NotBuilt(messages) => {
                let is_absent = NOT_INSTALLED.iter().any(|phrase| messages.contains(phrase));
                let breakage = (!is_absent).then(|| (kit.tool.program.clone(), messages));
                (self.kit, self.next_way) = (None, kit.way + 1);
                self.breakage = self.breakage.take().or(breakage);
            }
        }
        Ok(self.is_sound)
    }

    /// Fails with [`Trouble::NoSandbox`] if the confinement keeps even an empty program from working.
    pub fn check_confinement(&mut self, stop: &Halt) -> Result<(), Trouble> {
        let kit = self.kit(stop)?;
        self.try_confined(&kit, stop).map(drop)
    }

    /// Tries the empty program. If it fails, and works without the confinement, that is an error:
    /// any verdict would blame the user's program for our own restrictions.
    fn try_confined(&mut self, kit: &Kit, stop: &Halt) -> Result<EmptyProgram, Trouble> {
        let confined = self.try_empty_program(kit, kit.confinement.clone(), stop)?;
        if let EmptyProgram::NotBuilt(message) | EmptyProgram::NotRun(message) = &confined
            && self.isolation != Isolation::None
        {
            let free = Confinement { isolation: Isolation::None, ..(*kit.confinement).clone() };
            if let EmptyProgram::Works = self.try_empty_program(kit, free.into(), stop)? {
                let (program, message) = (kit.tool.program.clone(), message.clone());
                return Err(Trouble::NoSandbox(SandboxFailure::BlocksTool { program, message }));
            }
        }
        Ok(confined)
    }

    fn try_empty_program(
        &mut self,
        kit: &Kit,
        confinement: Arc<Confinement>,
        stop: &Halt,
    ) -> Result<EmptyProgram, Trouble> {
        let Toolchain { empty_program, build, launch, .. } = self.toolchain;
        let source = Source::new("empty".into(), empty_program.as_bytes());
        let empty = Submission::new(source, self.toolchain);
        let time = if kit.compiler == Compiler::Zig { FIRST_USE_TIME } else { build.time_limit };
        let mut builder = self.builder(time, stop)?;
        builder.confinement = confinement;
        builder.write_sources(&empty, &[])?;
        let site = kit.site(&empty, &builder.seat.folder);
        match builder.compile(&(build.command)(&site)) {
            Ok(built) if built.is_refused => return Ok(EmptyProgram::NotBuilt(built.messages)),
            Err(Trouble::CannotStart { message, .. }) => {
                return Ok(EmptyProgram::NotBuilt(message));
            }
            built => drop(built?),
        }
        Ok(match builder.run(&launch(&site, EMPTY_PROGRAM_HEAP)) {
            Ok(Ending::Exited(0)) => EmptyProgram::Works,
            Ok(_) => EmptyProgram::NotRun(builder.messages()?),
            Err(Trouble::CannotStart { message, .. }) => EmptyProgram::NotRun(message),
            Err(trouble) => return Err(trouble),
        })
    }

    fn builder<'a>(&mut self, time: Duration, stop: &'a Halt) -> Result<Builder<'a>, Trouble> {
        self.seats += 1;
        Ok(Builder::new(&self.root, &format!("tools{}", self.seats), time, stop)?)
    }

    fn find(&mut self, stop: &Halt) -> Result<Option<Kit>, Trouble> {
        let toolchain = self.toolchain;
        // Tools are asked about themselves with the user's rights, since a version manager needs
        // its settings. So they get an empty folder, where they cannot meet the user's program.
        let mut questioner = Questioner(self.builder(toolchain.build.time_limit, stop)?);
        let found = match &self.overrides.compiler {
            Some(_) if self.next_way > 0 => None,
            Some((program, words)) => {
                Some(tools::chosen(program, words, toolchain, &mut questioner)?)
            }
            None => tools::usual(toolchain, self.next_way, &mut questioner)?,
        };
        let Some(Found { way, tool, reported }) = found else { return Ok(None) };
        let compiler = match Compiler::by_name(&tool.program) {
            _ if toolchain.tools.zig.is_none() => Compiler::default(),
            Some(compiler) => compiler,
            None => {
                let version = questioner.ask(&tool.clone().with(["--version"]))?;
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
        Ok(Some(Kit { way, tool, runtime, compiler, flags, confinement }))
    }

    fn lack(&self) -> Trouble {
        let Self { toolchain, breakage, .. } = self;
        match breakage.clone() {
            Some((program, message)) => Trouble::BrokenTool { program, message, toolchain },
            None => Trouble::MissingTool { tool: toolchain.tools.commands[0], toolchain },
        }
    }
}
