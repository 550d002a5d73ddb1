//! One of a problem's own programs: how it is read, built and run.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tiltile_exec::{
    BuildId, BuildOutput, Ending, JudgeError, Limits, Run, RunFile, RunOutput, Start,
};
use tiltile_judge::JudgeContext;
use tiltile_lang::source::Source;
use tiltile_lang::toolchain::checks::{Profile, in_sanitizer_reports};
use tiltile_lang::toolchain::{
    Crash, Folder, IncludedFiles, Submission, Toolchain, Wants, chief_place, missed_names,
};

use crate::fault::{Failure, Fault, FolderError};
use crate::files::{TESTLIB, Tree, split_path};

/// The longest input, in bytes, that runs warm. Beyond it, starting the runtime is the smaller cost.
const MAX_WARM_INPUT: usize = 40_000;
const WARM_TIME: Duration = Duration::from_secs(2);
/// After this many declined warm runs, every run gets a new process.
const MAX_DECLINES: usize = 3;
/// How many of the sources beside a program are kept for it to import.
const MAX_NEIGHBOURS: usize = 200;
/// Goes before testlib. On Windows its validators would otherwise want a carriage return on each line.
const TESTLIB_HEADING: &str = "#ifndef FOR_WINDOWS\n#define FOR_LINUX\n#endif\n#line 1\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Solution,
    /// A program that an online judge has accepted.
    Accepted,
    Generator,
    Validator,
    Checker,
}

/// How a validator or a checker is called, and gives its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
}

pub struct Program {
    /// The path of its file, or of its folder if it has several.
    pub name: String,
    pub protocol: Protocol,
    pub toolchain: &'static Toolchain,
    sources: Sources,
    /// As it is built first, with the newest standard, which both online judges' folders assume.
    newest: Arc<Submission>,
    /// As it is built if that is refused: with the usual standard, and what the compiler has missed.
    revised: OnceCell<Arc<Submission>>,
    declines: Cell<usize>,
    /// The time of its runs so far.
    pub spent: Cell<Duration>,
}

struct Sources {
    main: String,
    /// The code in its folder and under that, by the paths from there.
    files: BTreeMap<String, String>,
    testlib: Option<String>,
    included: IncludedFiles,
}

/// What one run is given.
#[derive(Clone, Default)]
pub struct Request<'a> {
    pub input: &'a str,
    pub arguments: Vec<String>,
    pub files: Vec<RunFile>,
    pub wanted_files: &'static [&'static str],
    /// The exit codes that count from a warm runtime. With none, it gets a new process at once.
    pub warm_codes: &'static [i32],
}

impl Program {
    /// Reads the program whose main file is at `path`. As a validator or a checker, it follows testlib.
    pub fn read(tree: &Tree, path: &str) -> Result<Self, Fault> {
        Self::read_with(tree, path, Protocol::Testlib, &IncludedFiles::default())
    }

    /// As [`Self::read`], for a layout that has its own protocol and may add files to a program.
    pub fn read_with(
        tree: &Tree,
        path: &str,
        protocol: Protocol,
        included: &IncludedFiles,
    ) -> Result<Self, Fault> {
        let toolchain =
            Toolchain::of_source(path.as_ref()).filter(|_| !Toolchain::is_notebook(path.as_ref()));
        let toolchain = toolchain.ok_or_else(|| Fault::UnknownLanguage { program: path.into() })?;
        let (folder, main) = split_path(path);
        let mut neighbours = Vec::from_iter(tree.under(folder).filter(|(_, name)| {
            Toolchain::is_code(name.as_ref()) && !name.to_lowercase().ends_with(TESTLIB)
        }));
        neighbours.sort_by_key(|(_, name)| name.matches('/').count());
        let readable = |(path, name): (&str, &str)| Some((name.to_owned(), tree.text(path).ok()?));
        let mut files =
            BTreeMap::from_iter(neighbours.into_iter().take(MAX_NEIGHBOURS).filter_map(readable));
        files.insert(main.into(), tree.text(path)?);

        let testlib = files
            .values()
            .any(|text| text.contains(TESTLIB))
            .then(|| tree.testlib_for(path))
            .flatten();
        let sources = Sources { main: main.into(), files, testlib, included: included.clone() };
        let usual = || sources.submission(toolchain, "");
        let newest = Arc::new(usual().in_newest_standard().unwrap_or_else(usual));
        let (revised, declines, spent) = Default::default();
        Ok(Self {
            name: path.into(),
            protocol,
            toolchain,
            sources,
            newest,
            revised,
            declines,
            spent,
        })
    }

    /// Returns the texts that decide what it does.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let others = self.newest.extra_files.iter().map(|file| file.text.as_str());
        [self.newest.source.text.as_str()].into_iter().chain(others)
    }

    /// Builds it, unless that has been done in this context.
    pub async fn build(
        &self,
        context: &JudgeContext<'_>,
    ) -> Result<(BuildId, BuildOutput), JudgeError> {
        let mut first_messages = String::new();
        if self.revised.get().is_none() {
            let (build, built) = context.build_added(&self.newest, Profile::Judged).await?;
            if !built.is_refused {
                return Ok((build, built));
            }
            first_messages = built.messages;
        }
        let revised = self
            .revised
            .get_or_init(|| self.sources.submission(self.toolchain, &first_messages).into());
        let (build, built) = context.build_added(revised, Profile::Judged).await?;
        if !built.is_refused {
            return Ok((build, built));
        }
        let program = self.name.clone();
        if self.sources.testlib.is_none()
            && built.messages.contains(TESTLIB)
            && revised.includes(TESTLIB)
        {
            return Err(Fault::NoTestlib { program }.into());
        }
        // An old compiler refuses the newest standard itself, and then names no line.
        let names_a_line = chief_place(&first_messages, &self.newest.file_name).is_some();
        let messages = if names_a_line { first_messages } else { built.messages };
        Err(Fault::NotBuilt { program }.with(self.in_users_terms(&messages)).into())
    }

    /// Runs it, and returns whether that was in a warm runtime too.
    pub async fn run(
        &self,
        context: &JudgeContext<'_>,
        request: Request<'_>,
        limits: Limits,
    ) -> Result<(RunOutput, Start), JudgeError> {
        let (build, built) = self.build(context).await?;
        let Request { input, arguments, files, wanted_files, warm_codes } = request;
        let run = |limits, start| {
            let (arguments, files) = (arguments.clone(), files.clone());
            context.run(Run {
                arguments,
                files,
                wanted_files,
                ..Run::new(build, input.into(), limits, start)
            })
        };
        let spend = |ran: &RunOutput| self.spent.update(|spent| spent + ran.usage.time);
        let is_short =
            input.len() + files.iter().map(|file| file.text.len()).sum::<usize>() <= MAX_WARM_INPUT;
        if built.can_run_warm
            && is_short
            && !warm_codes.is_empty()
            && self.declines.get() < MAX_DECLINES
        {
            match run(Limits { time: WARM_TIME, ..limits }, Start::Warm).await? {
                Some(ran)
                    if warm_codes.iter().any(|&code| ran.usage.ending == Ending::Exited(code)) =>
                {
                    spend(&ran);
                    return Ok((ran, Start::Warm));
                }
                Some(_) => {}
                None => self.declines.update(|count| count + 1),
            }
        }
        let ran = run(limits, Start::Fresh).await?.ok_or(JudgeError::Interrupted)?;
        spend(&ran);
        Ok((ran, Start::Fresh))
    }

    /// Runs a build with the sanitizers on, and returns the run and whether they report anything. It
    /// is `None` in a language that has none.
    pub async fn run_checked(
        &self,
        context: &JudgeContext<'_>,
        input: &str,
        limits: Limits,
    ) -> Result<Option<(RunOutput, bool)>, JudgeError> {
        let source = self.revised.get().unwrap_or(&self.newest);
        if self.toolchain.checks.is_none() {
            return Ok(None);
        }
        let (build, built) = context.build_added(source, Profile::Checked).await?;
        if built.is_refused {
            return Ok(None);
        }
        let ran = context.run(Run::new(build, input.into(), limits, Start::Fresh)).await?;
        Ok(ran.map(|ran| {
            let has_reports = !in_sanitizer_reports(&ran.errors, source).is_empty();
            (ran, has_reports)
        }))
    }

    pub fn source(&self) -> &str {
        &self.newest.source.text
    }

    /// Puts its own name and lines into a message of its compiler or its runtime.
    pub fn in_users_terms(&self, message: &str) -> String {
        self.newest.in_users_terms(message)
    }

    pub fn stop_running_warm(&self) {
        self.declines.set(MAX_DECLINES);
    }

    /// Whether a run ended with an uncaught exception, whose exit code says nothing.
    pub fn has_crashed(&self, ran: &RunOutput) -> bool {
        const MARKS: [&str; 4] =
            ["Traceback (most recent", "Exception in thread", "\nNode.js v", "goroutine 1 ["];
        MARKS.iter().any(|mark| ran.errors.contains(mark))
            && Crash::read(&ran.errors, &self.newest).is_some()
    }

    /// Returns what a run has written to standard error, or else to standard output.
    pub fn message(&self, ran: &RunOutput) -> String {
        match ran.errors.trim() {
            "" => tiltile_i18n::decode(&ran.output[..ran.output.len().min(4096)]).trim().into(),
            errors => self.in_users_terms(errors),
        }
    }

    /// Returns the error for a run that did not end as it should have.
    pub fn failure(&self, ran: &RunOutput, case: Option<&str>, limits: Limits) -> FolderError {
        let how = match ran.usage.ending {
            Ending::Exited(code) if code >= 0 && !self.has_crashed(ran) => Failure::Exited(code),
            Ending::Exited(_) | Ending::Signalled(_) => Failure::Crashed,
            Ending::OverTime | Ending::Stalled => {
                Failure::OverTime { seconds: limits.time.as_secs() }
            }
            Ending::OverMemory => Failure::OverMemory(limits.memory),
            Ending::OverOutput => Failure::OverOutput(limits.output),
        };
        let fault = Fault::Failed { program: self.name.clone(), case: case.map(Into::into), how };
        fault.with(self.in_users_terms(&ran.errors))
    }
}

impl Sources {
    /// Puts the program together, in the light of what its compiler has said, if anything.
    fn submission(&self, toolchain: &'static Toolchain, messages: &str) -> Submission {
        let source = Source::new(self.main.clone(), self.files[&self.main].as_bytes());
        let wants = Wants {
            names: missed_names(messages).collect(),
            allows_borrowed_main: true,
            ..Wants::default()
        };
        let submission = Submission::new(source, toolchain)
            .with_extra_files(self, &wants)
            .with_judges_library(messages)
            .with_included(&self.included);
        match &self.testlib {
            Some(text) => submission.with_header(TESTLIB, format!("{TESTLIB_HEADING}{text}")),
            None => submission,
        }
    }
}

impl Folder for Sources {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files.get(path).map(|text| text.clone().into_bytes())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let places = self.files.keys().map(|path| split_path(path));
        places.filter(|(own, _)| *own == folder).map(|(_, name)| name.into()).collect()
    }
}
