//! `tiltile grade`.

pub(super) mod archive;
mod attempts;
mod class;
mod exports;
mod gradebook;
mod identity;
pub(super) mod intake;
mod layout;
mod manifest;
mod marking;
mod migration;
pub(super) mod names;
mod programs;
mod results;
mod roster;
mod sheet;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use attempts::{AttemptChoice, AttemptRules, Moment};
use clap::{ArgMatches, Command, ValueHint};
use class::{Class, Origin};
use intake::Entry;
use layout::{Ambiguity, Layout};
use marking::Grader;
use results::ResultsFolder;
use roster::{Roster, Student};
use tiltile_exec::native::sandbox::{self, SandboxMode};
use tiltile_folder::Preparation;
use tiltile_i18n::{Language, Localize, printable, printable_path, say, some_of};

use super::failure::note;
use super::files::is_one_of;
use super::interrupt::{self, InterruptGuard};
use super::judge::debug_log;
use super::judge::options::{self, ChosenProblem, Options};
use super::problem_folder::ProblemFolder;
use super::{Exit, Failure, args};

pub fn define(command: Command, language: Language) -> Command {
    let deadline = say!(language, grade::deadline, usual = class::DEADLINE.as_secs());
    let layout =
        move |text: &str| Layout::parse(text).ok_or_else(|| say!(language, grade::want_layout));
    let moment =
        move |text: &str| Moment::parse(text).ok_or_else(|| say!(language, grade::want_date));
    command
        .about(say!(language, grade::about))
        .after_help(say!(language, grade::examples))
        .args([
            args::path("CLASS", say!(language, grade::class)).required(true),
            args::any_problem(language).required(true),
            args::file_option("output", "FOLDER", say!(language, grade::output))
                .short('o')
                .required(true)
                .value_hint(ValueHint::DirPath),
            args::option("layout", "LAYOUT", say!(language, grade::layout)).value_parser(layout),
            args::option("attempt", "WHICH", say!(language, grade::attempt))
                .value_parser(args::one_of(AttemptChoice::NAMED)),
            args::option("due", "DATE", say!(language, grade::due)).value_parser(moment),
            args::flag("hint", say!(language, grade::hint)),
            args::flag("show-tests", say!(language, grade::show_tests)),
            args::flag("no-sandbox", say!(language, sandbox::grade_help)),
        ])
        .args(options::limits(deadline, language))
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let [class, output] =
        ["CLASS", "output"].map(|it| matches.get_one::<PathBuf>(it).expect("it is required"));
    let mut folder = ProblemFolder::of(matches, language)?;
    let problem = folder.as_ref().and_then(|it| it.path);
    let skipped = Vec::from_iter(problem.into_iter().chain([&**output]));
    if problem.is_some_and(|problem| is_one_of(problem, &[class])) {
        return Err(Failure::usage(say!(language, grade::problem_is_class)));
    }
    if holds_submissions(output, class) {
        return Err(Failure::usage(say!(language, grade::same_folder)));
    }
    debug_log::start();
    interrupt::install();
    let refuse = |why| Failure::bad_file(&printable_path(class), why);
    let entries = intake::read(class, &skipped).map_err(|why| refuse(why.localize(language)))?;
    let (origin, layout) = (origin_of(class), matches.get_one::<Layout>("layout").copied());
    let name = if class.is_dir() { &origin.name } else { names::stem(&origin.name) };
    let Roster { students, unowned } = layout::students(entries.clone(), name, layout)
        .map_err(|ambiguity| ask_for_layout(&ambiguity, &entries, name, language))?;
    if !unowned.is_empty() {
        note(language, say!(language, grade::unowned, names = printable(&unowned.join(", "))));
    }
    if students.is_empty() {
        return Err(refuse(say!(language, grade::nobody)));
    }
    let attempts = AttemptRules {
        choice: matches.get_one("attempt").copied().unwrap_or_default(),
        due: matches.get_one("due").copied(),
    };
    let is_dated =
        |student: &Student| student.files.iter().any(|it| attempts::date_of(it).is_some());
    if attempts.due.is_some() && !students.iter().any(is_dated) {
        return Err(Failure::usage(say!(language, grade::no_dates)));
    }
    let _cleans_up = InterruptGuard::start();
    let mut options = Options::limited(matches, SandboxMode::Required, language);
    if options.overrides.sandbox == SandboxMode::Required {
        sandbox::verify().map_err(|error| class::failure_for(&error, language))?;
    }
    if let Some(folder) = &mut folder {
        folder.excluded = vec![class, output];
        use_folder(folder, matches, &mut options)?;
    }
    let grader = Grader::new(options.problem.clone().expect("it is required"), options, attempts);
    let mut results = ResultsFolder::open(output, &grader.name, language)?;
    results.manifest.unowned.insert(origin.path.clone(), unowned);
    Class::new(students, &origin, grader, results).grade()
}

/// Makes the folder the problem, and fails if it cannot give scores.
fn use_folder(
    folder: &ProblemFolder,
    matches: &ArgMatches,
    options: &mut Options,
) -> Result<(), Failure> {
    let (hides_tests, needs_generator) =
        (!matches.get_flag("show-tests"), matches.contains_id("generator"));
    let preparation = Preparation { hides_tests, needs_generator, ..Preparation::default() };
    options.use_folder(folder, preparation, None).map_err(|error| folder.failure(&error))?;
    let (Some(ChosenProblem::Folder(problem)), language) = (&options.problem, options.language)
    else {
        return Ok(());
    };
    let fault = match &problem.package().unscorable {
        Some(why) => why.localize(language),
        None if !problem.package().has_tests() => say!(language, folder::no_scored_tests),
        None => return Ok(()),
    };
    let name = folder.path.map(printable_path).unwrap_or_default();
    Err(Failure::bad_input(say!(language, folder::broken, name, fault)))
}

/// Whether `output` is the class, or a folder in it with other things than results. Skipping such a
/// folder would leave a student out.
fn holds_submissions(output: &Path, class: &Path) -> bool {
    let (Ok(output), Ok(class)) = (output.canonicalize(), class.canonicalize()) else {
        return false;
    };
    let has_files = output.read_dir().is_ok_and(|mut files| files.next().is_some());
    let is_foreign = has_files && !output.join(manifest::NAME).exists();
    class.is_dir() && (output == class || output.starts_with(class) && is_foreign)
}

fn origin_of(class: &Path) -> Origin {
    let path = class.canonicalize().unwrap_or_else(|_| class.into());
    let name = names::decode_name(path.file_name().unwrap_or_default());
    Origin { path: path.to_string_lossy().into(), name }
}

/// Shows the students that each choice would give.
fn ask_for_layout(
    ambiguity: &Ambiguity,
    entries: &[Entry],
    class_name: &str,
    language: Language,
) -> Failure {
    let choice = |&layout: &Layout| {
        let roster = layout::students(entries.into(), class_name, Some(layout)).unwrap_or_default();
        let names = Vec::from_iter(roster.students.into_iter().map(|student| student.owner.name));
        say!(language, grade::layout_choice, layout, count = names.len(), names = some_of(&names))
    };
    let message = say!(language, grade::unclear_layout, path = printable(&ambiguity.path));
    ambiguity.choices.iter().map(choice).fold(Failure::usage(message), Failure::with_note)
}
