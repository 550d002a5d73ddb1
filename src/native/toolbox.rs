//! Chooses the compiler for one program, and tells a broken one from a broken program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::builder::Builder;
use super::subject::Overrides;
use super::{process, tools};
use crate::judge::Trouble;
use crate::source::Source;
use crate::toolchain::{Compiler, Invocation, NODE_STACK_BYTES, Site, Submission, Toolchain};

/// What the stand-ins that macOS has for absent tools say.
const NOT_INSTALLED: [&str; 3] = ["xcode-select:", "xcrun: error", "locate a Java Runtime"];
/// Zig builds its libraries when it is first used.
const FIRST_USE_TIME: Duration = Duration::from_secs(900);

#[derive(Clone)]
pub struct Kit {
    /// Which of the ways to find a compiler gave it.
    way: usize,
    tool: Invocation,
    runtime: PathBuf,
    compiler: Compiler,
    flags: Vec<OsString>,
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

pub struct Toolbox {
    toolchain: &'static Toolchain,
    overrides: Overrides,
    kit: Option<Kit>,
    /// The first way that has not been found broken.
    next_way: usize,
    /// Whether the kit has built something.
    is_sound: bool,
    /// The first compiler that could not, and what it said.
    breakage: Option<(PathBuf, String)>,
}

impl Toolbox {
    pub fn new(toolchain: &'static Toolchain, overrides: Overrides) -> Self {
        Self { toolchain, overrides, kit: None, next_way: 0, is_sound: false, breakage: None }
    }

    /// The best compiler that is not known to be broken.
    pub fn kit(&mut self, builder: &mut Builder) -> Result<Kit, Trouble> {
        loop {
            if let Some(kit) = &self.kit {
                return Ok(kit.clone());
            }
            let kit = self.find(builder)?.ok_or_else(|| self.lack())?;
            self.kit = Some(kit.clone());
            if kit.compiler == Compiler::Zig {
                self.vouches_for(&kit, builder)?;
            }
        }
    }

    pub fn trust(&mut self) {
        self.is_sound = true;
    }

    /// Whether a refusal by `kit` is the program's fault. If not, the next compiler takes its place.
    pub fn vouches_for(&mut self, kit: &Kit, builder: &Builder) -> Result<bool, Trouble> {
        if kit.way < self.next_way || self.is_sound {
            return Ok(kit.way >= self.next_way);
        }
        let Toolchain { empty_program, build, .. } = self.toolchain;
        let source = Source::new("empty".into(), empty_program.as_bytes());
        let empty = Submission::new(source, self.toolchain);
        let time = if kit.compiler == Compiler::Zig { FIRST_USE_TIME } else { build.time_limit };
        let name = format!("trial{}", kit.way);
        let mut trial = Builder::new(builder.seat.root(), &name, time, builder.stop)?;
        trial.write_sources(&empty, &[])?;
        let built = trial.compile(&(build.command)(&kit.site(&empty, &trial.seat.folder)))?;
        self.is_sound = !built.is_refused;
        if built.is_refused {
            let is_absent = NOT_INSTALLED.iter().any(|phrase| built.messages.contains(phrase));
            let breakage = (!is_absent).then(|| (kit.tool.program.clone(), built.messages));
            (self.kit, self.next_way) = (None, kit.way + 1);
            self.breakage = self.breakage.take().or(breakage);
        }
        Ok(self.is_sound)
    }

    fn find(&self, builder: &mut Builder) -> Result<Option<Kit>, Trouble> {
        let (toolchain, ask) = (self.toolchain, &mut |it: &Invocation| builder.ask(it));
        let found = match &self.overrides.compiler {
            Some(_) if self.next_way > 0 => None,
            Some((program, words)) => Some((0, tools::chosen(program)?.with(words))),
            None => tools::usual(toolchain, self.next_way, ask)?,
        };
        let Some((way, tool)) = found else { return Ok(None) };
        let compiler = match Compiler::by_name(&tool.program) {
            _ if toolchain.tools.zig.is_none() => Compiler::default(),
            Some(compiler) => compiler,
            None => {
                Compiler::by_version(&ask(&tool.clone().with(["--version"]))?.unwrap_or_default())
            }
        };
        let usual_flags = || toolchain.flags.split_whitespace().map(OsString::from).collect();
        let flags = self.overrides.flags.clone().unwrap_or_else(usual_flags);
        let runtime = tools::runtime(&tool.program, toolchain)?;
        Ok(Some(Kit { way, tool, runtime, compiler, flags }))
    }

    fn lack(&self) -> Trouble {
        let Self { toolchain, breakage, .. } = self;
        match breakage.clone() {
            Some((program, message)) => Trouble::BrokenTool { program, message, toolchain },
            None => Trouble::MissingTool { tool: toolchain.tools.commands[0], toolchain },
        }
    }
}
