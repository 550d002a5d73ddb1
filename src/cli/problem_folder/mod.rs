//! A problem that `-p` names as a folder, or that options supply part by part: those options, and
//! running its programs.

mod against;
mod files;

use std::path::{Path, PathBuf};
use std::time::Instant;

pub use against::options as against_options;
use clap::{Arg, ArgMatches};
use files::StoredFiles;
use tiltile_exec::native::Machine;
use tiltile_exec::native::sandbox::SandboxMode;
use tiltile_exec::{JudgeError, SandboxFailure};
use tiltile_folder::{
    MAX_FILE_BYTES, Package, ProblemFiles, Role, SETTINGS_FILES, SuppliedFile, SuppliedParts,
    Violation, plain_text,
};
use tiltile_format::Statement;
use tiltile_i18n::{Language, Localize, opening, printable, printable_path, say};
use tiltile_judge::{JudgeContext, StageProgress};

use super::args::given;
use super::failure::note;
use super::grade::intake::ReadError;
use super::grade::names::{decode_name, stem};
use super::input::Input;
use super::interrupt::{self, InterruptGuard};
use super::judge::session::note_no_sandbox;
use super::progress::StatusLine;
use super::{Exit, Failure, args};

const PROGRAM_OPTIONS: [(&str, Role); 3] =
    [("generator", Role::Generator), ("validator", Role::Validator), ("checker", Role::Checker)];
/// How many lines of a validator's message are shown.
const MESSAGE_LINES: usize = 6;

/// Returns the options that supply programs in those roles. A validator brings `--format`, and a
/// checker `--tolerance`.
pub fn options(roles: &[Role], language: Language) -> Vec<Arg> {
    let program = |(name, role): (&'static str, Role)| {
        let help = match role {
            Role::Generator => say!(language, folder::generator_help),
            Role::Validator => say!(language, folder::validator_help),
            Role::Checker | Role::Solution | Role::Accepted => say!(language, folder::checker_help),
        };
        args::file_option(name, "SOURCE", help)
    };
    let error = move |text: &str| {
        let error = text.parse().ok().filter(|error: &f64| (0.0..=1.0).contains(error));
        error.ok_or_else(|| say!(language, folder::want_tolerance))
    };
    let tolerance = args::option("tolerance", "ERROR", say!(language, folder::tolerance_help))
        .value_parser(error);
    let programs =
        PROGRAM_OPTIONS.into_iter().filter(|(_, role)| roles.contains(role)).map(program);
    let format = args::file_option("format", "FILE", say!(language, against::format_help));
    let others = [(Role::Validator, format), (Role::Checker, tolerance)];
    programs.chain(others.into_iter().filter(|it| roles.contains(&it.0)).map(|it| it.1)).collect()
}

/// The folder that the user has named, with the options that go with it.
pub struct ProblemFolder<'a> {
    /// `None` if options supply all of the problem.
    pub path: Option<&'a Path>,
    statement: Option<Statement>,
    matches: &'a ArgMatches,
    /// The folders within it that are no part of the problem.
    pub excluded: Vec<&'a Path>,
    language: Language,
}

/// A folder or an archive that cannot be listed.
struct Unopened {
    /// `None` for the problem's own, which the message names anyway.
    path: Option<PathBuf>,
    why: ReadError,
}

impl Localize for Unopened {
    fn localize(&self, language: Language) -> String {
        let why = match self.why {
            ReadError::Damaged => say!(language, folder::not_a_folder),
            ref other => other.localize(language),
        };
        self.path.as_ref().map_or(why.clone(), |path| format!("{}: {why}", printable_path(path)))
    }
}

impl<'a> ProblemFolder<'a> {
    /// Returns `None` for a built-in problem or none. It then fails if an option needs a folder.
    pub fn of(matches: &'a ArgMatches, language: Language) -> Result<Option<Self>, Failure> {
        Self::from_options(matches, "against", language)
    }

    /// As [`Self::of`], for a command that can work from a format alone.
    pub fn or_format(matches: &'a ArgMatches, language: Language) -> Result<Option<Self>, Failure> {
        Self::from_options(matches, "format", language)
    }

    /// `enough` names the option that makes a problem by itself, with no folder.
    fn from_options(
        matches: &'a ArgMatches,
        enough: &str,
        language: Language,
    ) -> Result<Option<Self>, Failure> {
        let (path, is_built_in) =
            (args::problem_folder_of(matches), args::problem_of(matches).is_some());
        let has = |name| args::is_given(matches, name);
        if is_built_in && has("against") {
            return Err(Failure::usage(say!(language, against::built_in)));
        } else if path.is_some() || has(enough) && !is_built_in {
            let statement = against::statement(matches, language)?;
            return Ok(Some(Self { path, statement, matches, excluded: Vec::new(), language }));
        }
        let mut names = PROGRAM_OPTIONS.iter().map(|it| it.0).chain(["tolerance", "format"]);
        if let Some(option) = names.find(|name| has(name)) {
            return Err(Failure::usage(say!(language, folder::needs_folder, option)));
        }
        // A folder of that name usually holds the user's programs, and only seldom a problem.
        let is_problem = |folder: &Path| SETTINGS_FILES.iter().any(|it| folder.join(it).exists());
        if let Some(problem) =
            args::problem_of(matches).filter(|it| is_problem(it.to_string().as_ref()))
        {
            note(language, say!(language, folder::built_in_wins, problem));
        }
        Ok(None)
    }

    /// Returns the name of the folder, or that of the archive without its extension.
    pub fn name(&self) -> String {
        let Some(path) = self.path else { return String::new() };
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let name = decode_name(path.file_name().unwrap_or(path.as_os_str()));
        if path.is_file() { stem(&name).into() } else { name }
    }

    fn read(&self) -> Result<Package, JudgeError> {
        let unopened = |path: Option<&PathBuf>, why| JudgeError::BrokenProblem {
            fault: Box::new(Unopened { path: path.cloned(), why }),
            details: String::new(),
        };
        let files = self.path.map(|path| StoredFiles::open(path, &self.excluded)).transpose();
        let files = files.map_err(|it| unopened(None, it))?.unwrap_or_default();
        let beside =
            |path: &PathBuf| StoredFiles::beside(path).map_err(|it| unopened(Some(path), it));
        let mut programs = Vec::new();
        for (option, role) in PROGRAM_OPTIONS.into_iter().chain([("against", Role::Accepted)]) {
            for path in
                self.matches.try_get_many::<PathBuf>(option).ok().flatten().into_iter().flatten()
            {
                programs.push((role, beside(path)?));
            }
        }
        let format = given::<PathBuf>(self.matches, "format").map(beside).transpose()?;
        let open =
            |path: &PathBuf| StoredFiles::open(path, &[]).map_err(|it| unopened(Some(path), it));
        let tests = given::<PathBuf>(self.matches, "tests").map(open).transpose()?;
        let supplied = SuppliedParts {
            programs: Vec::from_iter(programs.iter().map(|(role, (folder, name))| {
                (*role, SuppliedFile { folder, name: name.clone() })
            })),
            tests: tests.as_ref().map(|it| it as &dyn ProblemFiles),
            tolerance: given(self.matches, "tolerance").copied(),
            format: format
                .as_ref()
                .map(|(folder, name)| SuppliedFile { folder, name: name.clone() }),
            statement: self.statement.as_ref(),
        };
        Ok(Package::read(self.name(), &files, &supplied)?)
    }

    /// Reads the problem and does `work` with its programs, showing progress on standard error.
    pub fn work<T>(
        &self,
        sandbox: SandboxMode,
        work: impl AsyncFn(Package, &JudgeContext) -> Result<T, JudgeError>,
    ) -> Result<T, JudgeError> {
        let (language, name) = (self.language, printable(&self.name()));
        let (_guard, status) = (InterruptGuard::start(), StatusLine::new());
        let show = |progress: StageProgress| status.show_stage(progress, &name, language);
        let warn = |failure: &SandboxFailure| status.suspend(|| note_no_sandbox(failure, language));
        let threads = args::threads_of(self.matches);
        let machine = Machine { threads, is_interrupted: &interrupt::is_requested, warn: &warn };
        machine.execute_added(sandbox, async |executor| {
            let clock = Instant::now();
            let context = JudgeContext::new(executor, &clock, &show);
            context.drive(work(self.read()?, &context)).await
        })
    }

    /// Returns the failure for an error in reading the problem or in running its programs.
    pub fn failure(&self, error: &JudgeError) -> Failure {
        failure(&self.path.map(printable_path).unwrap_or_default(), error, self.language)
    }
}

/// Returns the failure for an error of the problem called `name`.
pub fn failure(name: &str, error: &JudgeError, language: Language) -> Failure {
    let fault = error.localize(language);
    let failure = match error {
        JudgeError::Interrupted => Failure::new(Exit::Interrupted, fault),
        _ if name.is_empty() => Failure::bad_input(fault),
        _ => Failure::bad_input(say!(language, folder::broken, name, fault)),
    };
    failure.with_remedies(error, language)
}

/// Reads an input or an answer as the folder's own are read, and returns its name too.
pub fn read_text(path: Option<&Path>, language: Language) -> Result<(String, String), Failure> {
    let mut input = Input::open(path, language)?;
    Ok((plain_text(&input.read_whole(MAX_FILE_BYTES, language)?), input.name))
}

/// Returns the failure for the input called `name`, which a validator rejects.
pub fn illegal_input(
    name: &str,
    Violation { validator, message }: &Violation,
    language: Language,
) -> Failure {
    let rejected = say!(language, folder::rejected_input, validator = printable(validator));
    let said = opening(&message.localize(language), MESSAGE_LINES, language);
    Failure::bad_input(format!("{name}: {rejected}\n{said}").trim_end().into())
}
