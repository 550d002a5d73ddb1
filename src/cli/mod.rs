//! The `tiltile` program: one file a subcommand, and the only code that prints.

mod args;
mod completions;
mod failure;
mod files;
mod input;
mod interrupt;
mod json;
mod output;
mod problem_folder;
mod progress;
mod shorthand;
mod usage;

mod check;
mod explain;
mod export;
mod fonts;
mod generate;
mod grade;
mod judge;
mod print;
mod solve;
mod validate;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use failure::{Exit, Failure};
use tiltile_exec::native::process::has_own_window;
use tiltile_exec::native::serve_if_asked;
use tiltile_i18n::{Language, say};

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

const SUBCOMMANDS: &[Subcommand] = subcommands![
    solve,
    explain,
    judge,
    grade,
    generate,
    print,
    validate,
    check,
    export,
    completions
];

/// Runs the program on the process's arguments. This is no part of the library's API.
pub fn run() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os());
    match serve_if_asked(arguments.get(1..).unwrap_or_default()) {
        Ok(false) => {}
        Ok(true) => return ExitCode::SUCCESS,
        Err(error) => return ExitCode::from(Failure::from(error).report(Language::English) as u8),
    }
    let mut arguments = shorthand::with_folders_unquoted(arguments);
    let language = args::language(&arguments);
    let is_command =
        |word: &OsString| word == "help" || SUBCOMMANDS.iter().any(|it| word == it.name);
    let implied = shorthand::implied_command(&arguments, is_command);
    let may_be_from_explorer = implied.is_some() || arguments.len() == 1;
    if let Some(command) = implied {
        arguments.insert(1, command.into());
    }
    tiltile_puzzles::memory::return_freed_tables();
    let exit = dispatch(&arguments, language).unwrap_or_else(|failure| failure.report(language));
    if may_be_from_explorer && exit != Exit::Interrupted {
        keep_window_open(language);
    }
    ExitCode::from(exit as u8)
}

/// Waits for Enter if the window is our own. Explorer opens a window for a program that is clicked
/// or has a file dropped on it, and closes it when that ends.
fn keep_window_open(language: Language) {
    if has_own_window() && io::stdin().is_terminal() && io::stdout().is_terminal() {
        failure::note(language, say!(language, cli::press_enter));
        drop(io::stdin().read_line(&mut String::new()));
    }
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
