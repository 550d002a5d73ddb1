//! The `tiltile` program: one file a subcommand, and the only code that prints.

mod args;
mod completions;
mod failure;
mod input;
mod interrupt;
mod json;
mod output;
mod progress;
mod usage;

mod check;
mod explain;
mod export;
mod generate;
mod judge;
mod solve;
mod validate;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use crate::messages::Language;
use failure::{Exit, Failure};

struct Subcommand {
    name: &'static str,
    /// Adds the help texts and arguments.
    define: fn(Command, Language) -> Command,
    run: fn(&ArgMatches, Language) -> Result<Exit, Failure>,
}

macro_rules! subcommands {
    ($($name:ident),*) => {
        &[$(Subcommand { name: stringify!($name), define: $name::define, run: $name::run }),*]
    };
}

const SUBCOMMANDS: &[Subcommand] =
    subcommands![solve, explain, judge, generate, validate, check, export, completions];

/// Runs the program on the process's arguments. This is no part of the library's API.
pub fn run() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let language = args::language(&arguments);
    crate::memory::return_freed_tables();
    let exit = dispatch(&arguments, language).unwrap_or_else(|failure| failure.report(language));
    ExitCode::from(exit as u8)
}

fn dispatch(arguments: &[OsString], language: Language) -> Result<Exit, Failure> {
    // Defining only the subcommand that is named keeps the start quick.
    let named =
        SUBCOMMANDS.iter().find(|named| arguments.get(1).is_some_and(|first| first == named.name));
    let mut command = usage::command(named.map_or(SUBCOMMANDS, std::slice::from_ref), language);
    let matches = match command.try_get_matches_from_mut(arguments) {
        Ok(matches) => matches,
        Err(error) => {
            return usage::help_or_failure(&error, named.map(|named| named.name), language);
        }
    };
    let chosen = matches.subcommand().and_then(|(name, matches)| {
        SUBCOMMANDS.iter().find(|subcommand| subcommand.name == name).map(|found| (found, matches))
    });
    match chosen {
        Some((subcommand, matches)) => (subcommand.run)(matches, language),
        None => usage::show_help(command, &matches),
    }
}
