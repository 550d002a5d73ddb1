//! Builds one source any number of times, each in a folder of its own.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

use super::seat::Seat;
use super::subject::{Material, Overrides};
use super::{Halt, stack, tools};
use crate::judge::Trouble;
use crate::judge::executor::{BuildId, Built, Ending, Limits};
use crate::source::{Edit, decode};
use crate::toolchain::checks::{Checks, Instruments, Profile};
use crate::toolchain::{
    EXECUTABLE, Environment, Host, Invocation, Recipe, Site, Submission, Toolchain,
};

const COMPILER_MEMORY: u64 = 3 << 30;
/// A draft with thousands of edits may have hundreds of errors, and each one counts.
const MESSAGE_BYTES: u64 = 1 << 20;
/// What the stand-ins that macOS has for absent tools say.
const NOT_INSTALLED: [&str; 3] = ["xcode-select:", "xcrun: error", "locate a Java Runtime"];

pub struct Workspace {
    material: Material,
    root: PathBuf,
    /// The compiler and the runtime, once they have been found.
    tools: Mutex<Option<(Invocation, PathBuf)>>,
    /// Whether the language's host is in its folder and ready.
    has_host: OnceLock<bool>,
}

/// A program that is ready to run.
pub enum Program {
    Command(Invocation),
    Built { toolchain: &'static Toolchain, site: Site, environment: Environment },
}

impl Program {
    /// How to start it in a new process, with its heap pinned to `memory`.
    pub fn fresh(&self, memory: u64) -> Invocation {
        match self {
            Self::Command(invocation) => invocation.clone(),
            Self::Built { toolchain, site, environment } => {
                Invocation { environment, ..(toolchain.launch)(site, memory) }
            }
        }
    }

    /// How to start the host that keeps it warm.
    pub fn host(&self, memory: u64) -> Option<Invocation> {
        let Self::Built { toolchain, site, .. } = self else { return None };
        Some((toolchain.host.as_ref()?.launch)(site, memory))
    }

    /// Puts a script into the seat where it will run.
    pub fn install(&self, seat: &Seat) -> io::Result<()> {
        match self {
            Self::Built { toolchain, site, .. } if toolchain.is_script => {
                fs::copy(site.folder.join(&site.file_name), seat.folder.join(&site.file_name))?;
                Ok(())
            }
            Self::Built { .. } | Self::Command(_) => Ok(()),
        }
    }
}

/// A seat in which compilers run.
struct Builder<'a> {
    seat: Seat,
    time_limit: Duration,
    stop: &'a Halt,
}

impl Builder<'_> {
    fn run(&mut self, invocation: &Invocation) -> Result<Ending, Trouble> {
        let limits = Limits { time: self.time_limit, memory: COMPILER_MEMORY };
        let usage = self.seat.run(invocation, "", limits, &|| self.stop.is_set())?;
        Ok(usage.ok_or(Trouble::Interrupted)?.ending)
    }

    fn ask(&mut self, invocation: &Invocation) -> Result<Option<String>, Trouble> {
        let has_answered = self.run(invocation)? == Ending::Exited(0);
        Ok(has_answered.then_some(decode(&self.seat.output(MESSAGE_BYTES)?)))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.seat.folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)
    }

    fn compile(&mut self, invocation: &Invocation) -> Result<Built, Trouble> {
        let ending = self.run(invocation)?;
        let messages = match ending {
            Ending::OverTime | Ending::Stalled | Ending::OverMemory => String::new(),
            _ => {
                self.seat.errors(MESSAGE_BYTES, false)? + &decode(&self.seat.output(MESSAGE_BYTES)?)
            }
        };
        Ok(Built { is_refused: ending != Ending::Exited(0), messages, ..Built::default() })
    }
}

impl Workspace {
    pub fn new(material: Material, root: PathBuf) -> Self {
        Self { material, root, tools: Mutex::new(None), has_host: OnceLock::new() }
    }

    /// Builds may run side by side. There is no program if the compiler refuses.
    pub fn build(
        &self,
        id: BuildId,
        profile: Profile,
        edits: &[Edit],
        stop: &Halt,
    ) -> Result<(Built, Option<Program>), Trouble> {
        let (submission, origin, overrides) = match &self.material {
            Material::Source { submission, origin, overrides } => (submission, origin, overrides),
            Material::Command(invocation) => {
                return Ok((Built::default(), Some(Program::Command(invocation.clone()))));
            }
        };
        let toolchain = submission.toolchain;
        let mut builder = self.builder(&format!("build{}", id.0), toolchain, stop)?;
        let (tool, runtime) = self.tools(toolchain, overrides, &mut builder)?;
        let usual_flags = || toolchain.flags.split_whitespace().map(OsString::from).collect();
        let mut flags: Vec<_> = overrides.flags.clone().unwrap_or_else(usual_flags);
        if profile == Profile::Draft {
            flags.extend(toolchain.build.draft.iter().map(OsString::from));
        }
        let site = Site {
            tool,
            flags,
            runtime,
            folder: builder.seat.folder.clone(),
            origin: origin.clone(),
            file_name: submission.file_name.clone(),
            entry: submission.entry.clone(),
            has_own_headers: submission.has_own_headers,
        };
        if let Some(refusal) = write_sources(submission, edits, &builder)? {
            return Ok((refusal, None));
        }
        let (built, environment) = match (profile, &toolchain.checks) {
            (Profile::Checked | Profile::Zeroed, Some(checks)) => {
                let ways = checks.instruments(profile, &site.flags);
                compile_checked(ways, toolchain, &site, &mut builder)?
            }
            _ => (self.compile_judged(toolchain, &site, &mut builder)?, &[][..]),
        };
        if built.is_refused {
            return Ok((built, None));
        }
        stack::enlarge(&site.folder.join(EXECUTABLE))?;
        Ok((built, Some(Program::Built { toolchain, site, environment })))
    }

    fn builder<'a>(
        &self,
        name: &str,
        toolchain: &Toolchain,
        stop: &'a Halt,
    ) -> io::Result<Builder<'a>> {
        Ok(Builder {
            seat: Seat::new(&self.root, name)?,
            time_limit: toolchain.build.time_limit,
            stop,
        })
    }

    fn tools(
        &self,
        toolchain: &'static Toolchain,
        overrides: &Overrides,
        builder: &mut Builder,
    ) -> Result<(Invocation, PathBuf), Trouble> {
        let mut known = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tools) = &*known {
            return Ok(tools.clone());
        }
        let tool = match &overrides.compiler {
            Some((program, arguments)) => Invocation::new(&tools::named(program)?).with(arguments),
            None => Invocation::new(&tools::usual(toolchain, &mut |it| builder.ask(it))?),
        };
        let runtime = tools::runtime(&tool.program, toolchain)?;
        Ok(known.insert((tool, runtime)).clone())
    }

    /// The host is made ready meanwhile. Without one, every case simply gets a new process.
    fn compile_judged(
        &self,
        toolchain: &'static Toolchain,
        site: &Site,
        builder: &mut Builder,
    ) -> Result<Built, Trouble> {
        let stop = builder.stop;
        let prepare = |host| self.prepare_host(host, toolchain, site, stop).unwrap_or(false);
        let prepare_once =
            || *self.has_host.get_or_init(|| toolchain.host.as_ref().is_some_and(prepare));
        let built = thread::scope(|scope| {
            // If no thread can be had, the work is done below.
            drop(thread::Builder::new().spawn_scoped(scope, prepare_once));
            compile_to_start_quickly(&toolchain.build, site, builder)
        })?;
        let first_line = built.messages.lines().next().unwrap_or_default();
        if built.is_refused && NOT_INSTALLED.iter().any(|phrase| first_line.contains(phrase)) {
            return Err(tools::missing(toolchain));
        }
        Ok(Built { can_run_warm: prepare_once(), ..built })
    }

    fn prepare_host(
        &self,
        host: &Host,
        toolchain: &Toolchain,
        site: &Site,
        stop: &Halt,
    ) -> Result<bool, Trouble> {
        let mut builder = self.builder(Host::FOLDER, toolchain, stop)?;
        builder.write(host.file.0, host.file.1)?;
        let Some(compile) = host.compile else { return Ok(true) };
        Ok(builder.run(&compile(site))? == Ending::Exited(0))
    }
}

/// Returns a refusal if the source's name is to blame: a public class can have one that no file can.
fn write_sources(
    submission: &Submission,
    edits: &[Edit],
    builder: &Builder,
) -> io::Result<Option<Built>> {
    for (name, text) in submission.toolchain.build.files {
        builder.write(name, text)?;
    }
    match builder.write(&submission.file_name, &submission.copy(edits).text) {
        Err(error) if error.kind() == io::ErrorKind::InvalidFilename => {
            Ok(Some(Built { is_refused: true, messages: error.to_string(), ..Built::default() }))
        }
        written => written.map(|()| None),
    }
}

fn compile_to_start_quickly(
    recipe: &Recipe,
    site: &Site,
    builder: &mut Builder,
) -> Result<Built, Trouble> {
    let usual = (recipe.command)(site);
    let built = builder.compile(&usual.clone().with(recipe.quick_start))?;
    let mut places =
        built.messages.split(&site.file_name).skip(1).flat_map(|it| it.strip_prefix(':'));
    let blames_a_line = places.any(|place| place.starts_with(char::is_numeric));
    let may_be_the_flags = built.is_refused && !built.messages.is_empty() && !blames_a_line;
    if may_be_the_flags && !recipe.quick_start.is_empty() {
        builder.compile(&usual)
    } else {
        Ok(built)
    }
}

/// Builds in the first of the `ways` that the compiler accepts.
fn compile_checked(
    ways: Vec<Instruments>,
    toolchain: &Toolchain,
    site: &Site,
    builder: &mut Builder,
) -> Result<(Built, Environment), Trouble> {
    Checks::FILES.iter().try_for_each(|(name, text)| builder.write(name, text))?;
    for Instruments { flags, environment, has_sanitizers } in ways {
        let command = (toolchain.build.command)(&Site { flags, ..site.clone() });
        let built = builder.compile(&Invocation { environment, ..command })?;
        if !built.is_refused {
            return Ok((Built { has_sanitizers, ..built }, environment));
        }
    }
    Ok((Built { is_refused: true, ..Built::default() }, &[]))
}
