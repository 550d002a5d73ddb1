//! `tiltile grade`.

mod class;
mod exports;
mod intake;
mod ledger;
mod marking;
mod programs;
mod roster;
mod sheet;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use clap::{ArgMatches, Command, ValueHint, value_parser};

use super::failure::note;
use super::interrupt::{self, Watch};
use super::judge::options::{self, Options};
use super::{Exit, Failure, args};
use crate::messages::{Language, Localize, printable, printable_path, say};
use class::Class;
use ledger::Ledger;
use marking::Marker;
use roster::Roster;

pub fn define(command: Command, language: Language) -> Command {
    let deadline = say!(language, grade::deadline, usual = class::DEADLINE.as_secs());
    command
        .about(say!(language, grade::about))
        .after_help(say!(language, grade::examples))
        .args([
            args::path("CLASS", say!(language, grade::class)).required(true),
            args::problem(language).required(true),
            args::option("output", "FOLDER", say!(language, grade::output))
                .short('o')
                .required(true)
                .value_hint(ValueHint::DirPath)
                .value_parser(value_parser!(PathBuf)),
            args::flag("hint", say!(language, grade::hint)),
        ])
        .args(options::limits(deadline, language))
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let [class, output] =
        ["CLASS", "output"].map(|it| matches.get_one::<PathBuf>(it).expect("it is required"));
    let problem = args::problem_of(matches).expect("it is required");
    if class.is_dir() && same_file::is_same_file(class, output).unwrap_or(false) {
        return Err(Failure::new(Exit::Usage, say!(language, grade::same_folder)));
    }
    interrupt::install();
    let refuse = |why| Failure::new(Exit::BadInput, format!("{}: {why}", printable_path(class)));
    let entries = intake::read(class).map_err(|refusal| refuse(refusal.localize(language)))?;
    let Roster { mut students, unowned } = Roster::of(entries);
    // An output folder that lies in the class has no ledger to know it by on the first run.
    students
        .retain(|it| !same_file::is_same_file(class.join(&it.owner.name), output).unwrap_or(false));
    if !unowned.is_empty() {
        note(language, say!(language, grade::unowned, names = printable(&unowned.join(", "))));
    }
    if students.is_empty() {
        return Err(refuse(say!(language, grade::nobody)));
    }
    let _cleans_up = Watch::start();
    let marker = Marker { problem, options: Options::limited(matches, language) };
    Class::new(students, marker, Ledger::open(output, language)?).grade()
}
