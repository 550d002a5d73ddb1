//! The arguments of `tiltile judge`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use tiltile_builtin::BuiltIn;
use tiltile_exec::JudgeError;
use tiltile_exec::native::Overrides;
use tiltile_exec::native::sandbox::SandboxMode;
use tiltile_folder::{AgainstProblem, FolderProblem, Package, Preparation, Role};
use tiltile_i18n::{Language, Localize, grouped, say};
use tiltile_judge::{LastStage, NamedInput, RANDOM_CASES, Settings};
use tiltile_lang::toolchain::Wants;
use tiltile_puzzles::problem::Problem;

use super::tests_folder;
use crate::cli::failure::note;
use crate::cli::output::is_same_file;
use crate::cli::problem_folder::{self, ProblemFolder};
use crate::cli::{Failure, args};

const MAX_SECONDS: f64 = 86_400.0;
const STAGES: [(&str, LastStage); 3] = [
    ("verdict", LastStage::Verdict),
    ("shrink", LastStage::Shrink),
    ("diagnose", LastStage::Diagnose),
];

#[derive(Clone)]
pub enum ChosenProblem {
    BuiltIn(Problem),
    Folder(Rc<FolderProblem>),
    Against(Rc<AgainstProblem>),
}

impl ChosenProblem {
    pub fn built_in(&self) -> Option<Problem> {
        match self {
            Self::BuiltIn(problem) => Some(*problem),
            Self::Folder(_) | Self::Against(_) => None,
        }
    }

    fn package(&self) -> Option<&Package> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Folder(problem) => Some(problem.package()),
            Self::Against(problem) => Some(problem.package()),
        }
    }

    pub fn for_judge(&self) -> Rc<dyn tiltile_judge::Problem> {
        match self {
            Self::BuiltIn(problem) => BuiltIn::shared(*problem),
            Self::Folder(problem) => problem.clone(),
            Self::Against(problem) => problem.clone(),
        }
    }
}

#[derive(Clone)]
pub struct Options {
    /// `None` leaves it to be detected.
    pub problem: Option<ChosenProblem>,
    pub settings: Settings,
    pub overrides: Overrides,
    pub threads: usize,
    pub is_json: bool,
    pub language: Language,
}

pub fn define(command: Command, language: Language) -> Command {
    let split = move |text: &str| words(text).ok_or_else(|| say!(language, judge::want_words));
    let named = move |text: &str| {
        // A path with spaces needs no second layer of quotes.
        let whole = Path::new(text).is_file().then(|| vec![text.into()]);
        let words = whole.or_else(|| words(text)).filter(|words| !words.is_empty());
        words.ok_or_else(|| say!(language, judge::want_words))
    };
    command
        .about(say!(language, judge::about))
        .after_help(say!(language, judge::examples))
        .args([
            args::path("SOURCE", say!(language, judge::sources)).action(ArgAction::Append),
            Arg::new("COMMAND")
                .help(say!(language, judge::command))
                .value_parser(value_parser!(OsString))
                .action(ArgAction::Append)
                .last(true)
                .conflicts_with_all(["SOURCE", "pypy", "compiler", "flags"]),
            args::any_problem(language),
        ])
        .args(problem_folder::against_options(language))
        .args([
            args::file_option("save-format", "FILE", say!(language, against::save_format_help))
                .requires("against"),
            args::file_option("save", "FILE", say!(language, judge::save)),
            args::file_option("fixed", "FILE", say!(language, repair::fixed_help))
                .conflicts_with("stop-after"),
            args::flag("hint", say!(language, repair::hint_help)).conflicts_with("fixed"),
            args::file_option("report", "PAGE.html", say!(language, repair::report_help)),
            args::file_option("tests", "FOLDER", say!(language, judge::tests))
                .value_hint(ValueHint::DirPath),
            args::option("stop-after", "STAGE", say!(language, judge::stop_after))
                .value_parser(args::one_of(STAGES)),
            args::flag("watch", say!(language, watch::help)),
            args::json(language),
            args::option("compiler", "COMMAND", say!(language, judge::compiler))
                .value_parser(named),
            args::option("flags", "FLAGS", say!(language, judge::flags))
                .allow_hyphen_values(true)
                .value_parser(split),
            args::option("seed", "S", say!(language, judge::seed))
                .value_parser(args::count(0..=u64::MAX, language)),
            time("seconds", say!(language, judge::seconds), 0.0, language),
            args::flag("fresh", say!(language, judge::fresh)),
            args::flag("no-sandbox", say!(language, sandbox::judge_help)),
        ])
        .args(limits(say!(language, judge::deadline), language))
}

/// Returns the options that `grade` has too. [`Options::limited`] reads them.
pub fn limits(deadline: String, language: Language) -> Vec<Arg> {
    let cases = say!(language, judge::cases, usual = grouped(RANDOM_CASES));
    let own = [
        args::option("cases", "N", cases).value_parser(args::count(0..=1_000_000, language)),
        time("deadline", deadline, 1.0, language),
        time("time-limit", say!(language, judge::time_limit), 0.1, language),
        args::option("memory-limit", "SIZE", say!(language, judge::memory_limit))
            .value_parser(args::byte_size(language)),
        args::flag("pypy", say!(language, judge::pypy)),
        args::threads(language),
    ];
    let roles = [Role::Generator, Role::Validator, Role::Checker];
    problem_folder::options(&roles, language).into_iter().chain(own).collect()
}

fn time(name: &'static str, help: String, min: f64, language: Language) -> Arg {
    args::option(name, "S", help).value_parser(args::seconds(min..=MAX_SECONDS, language))
}

impl Options {
    pub fn new(matches: &ArgMatches, is_class: bool, language: Language) -> Result<Self, Failure> {
        let Self { problem, settings, overrides, threads, .. } =
            Self::limited(matches, SandboxMode::Preferred, language);
        let words = |name| matches.get_one::<Vec<OsString>>(name);
        let compiler = words("compiler").and_then(|words| words.split_first());
        let overrides = Overrides {
            compiler: compiler.map(|(program, arguments)| (program.clone(), arguments.to_vec())),
            flags: words("flags").cloned(),
            wants: Wants { is_in_a_class: is_class, ..Wants::default() },
            ..overrides
        };
        // A folder reads them itself, as any text.
        let tests = matches.get_one::<PathBuf>("tests").filter(|_| {
            args::problem_folder_of(matches).is_none() && !matches.contains_id("against")
        });
        let hint =
            |failure: Failure| failure.with_note(say!(language, folder::tests_of_other_problem));
        let tests = tests.map(|it| {
            tests_folder::read(it, language)
                .map_err(|it| if problem.is_none() { hint(it) } else { it })
        });
        let is_json = matches.get_flag("json");
        // A table has no room for a fix.
        let usual = if is_class && !is_json { LastStage::Diagnose } else { LastStage::Repair };
        let settings = Settings {
            last_stage: matches.get_one("stop-after").copied().unwrap_or(usual),
            tests: tests.transpose()?.unwrap_or_default(),
            seed: matches.get_one("seed").copied().unwrap_or(0),
            random_time: matches.get_one("seconds").copied(),
            is_fresh: matches.get_flag("fresh"),
            ..settings
        };
        Ok(Self { problem, settings, overrides, threads, is_json, language })
    }

    /// Reads `-p`, `--hint`, `--no-sandbox` and the [`limits`]. `sandbox` applies without that
    /// flag.
    pub fn limited(matches: &ArgMatches, sandbox: SandboxMode, language: Language) -> Self {
        let settings = Settings {
            is_hint: matches.get_flag("hint"),
            random_cases: matches.get_one::<u64>("cases").map(|&cases| cases as usize),
            deadline: matches.get_one("deadline").copied(),
            time_limit: matches.get_one("time-limit").copied(),
            memory_limit: matches.get_one::<u64>("memory-limit").map(|&bytes| bytes.min(1 << 40)),
            ..Settings::default()
        };
        let sandbox = if matches.get_flag("no-sandbox") { SandboxMode::Off } else { sandbox };
        let overrides =
            Overrides { pypy: matches.get_flag("pypy"), sandbox, ..Overrides::default() };
        let (problem, threads) =
            (args::problem_of(matches).map(ChosenProblem::BuiltIn), args::threads_of(matches));
        Self { problem, settings, overrides, threads, is_json: false, language }
    }

    /// Checks the folder's programs, and makes it the problem. A limit that it states stands.
    /// `judged` has the sources to judge. It is `None` for a class, whose scores must rest on no guess.
    pub fn use_folder(
        &mut self,
        folder: &ProblemFolder,
        preparation: Preparation,
        judged: Option<&[&Path]>,
    ) -> Result<(), JudgeError> {
        let Settings { seed, random_cases, .. } = self.settings;
        let preparation = Preparation { seed, random_cases, ..preparation };
        let problem = folder.work(self.overrides.sandbox, async |package, context| {
            if judged.is_some() && package.has_unknowns() {
                let problem = AgainstProblem::prepare(package, context, preparation).await?;
                return Ok(ChosenProblem::Against(problem.into()));
            }
            let is_judged =
                |own: PathBuf| judged.into_iter().flatten().any(|path| is_same_file(path, &own));
            let judges_solution = package
                .solution_paths()
                .filter_map(|own| Some(folder.path?.join(own)))
                .any(is_judged);
            let preparation = Preparation { judges_solution, ..preparation };
            let problem = FolderProblem::prepare(package, context, preparation).await?;
            Ok(ChosenProblem::Folder(problem.into()))
        })?;
        let (package, language) =
            (problem.package().expect("it has just been read"), self.language);
        package.notes.iter().for_each(|text| note(language, text.localize(language)));
        if matches!(&problem, ChosenProblem::Against(it) if !it.can_generate()) {
            note(language, say!(language, against::no_format));
        }
        let note_unused = |option| note(language, say!(language, folder::option_unused, option));
        if package.limits.time.is_some() && self.settings.time_limit.take().is_some() {
            note_unused("time-limit");
        }
        if package.limits.memory.is_some() && self.settings.memory_limit.take().is_some() {
            note_unused("memory-limit");
        }
        let own = package
            .own_inputs()
            .map(|(name, input)| NamedInput { name: name.into(), input: input.into() });
        self.settings.tests = own.collect();
        self.overrides.included = package.included.clone();
        self.overrides.allows_newest_standard = self.overrides.flags.is_none();
        self.problem = Some(problem);
        Ok(())
    }
}

/// Splits as a shell would, except that on Windows a backslash is part of a path.
fn words(text: &str) -> Option<Vec<OsString>> {
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
    Some(shlex::split(&text)?.into_iter().map(OsString::from).collect())
}
