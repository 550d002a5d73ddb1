use std::io::Write;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::{Exit, Failure, SUBCOMMANDS, usage};
use crate::messages::{Language, say};

pub fn define(command: Command, language: Language) -> Command {
    let shell =
        Arg::new("SHELL").help(say!(language, cli::completions_shell)).hide_possible_values(true);
    command
        .about(say!(language, cli::completions_about))
        .after_help(say!(language, cli::completions_examples))
        .arg(shell.required(true).value_parser(value_parser!(Shell)))
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("SHELL") {
        clap_complete::generate(
            shell,
            &mut usage::command(SUBCOMMANDS, language),
            "tiltile",
            &mut script,
        );
    }
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}
