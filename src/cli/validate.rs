//! `tiltile validate`.

use clap::{ArgMatches, Command};

use super::{Exit, Failure};
use crate::messages::{Language, say};

pub fn define(command: Command, _: Language) -> Command {
    command.hide(true)
}

pub fn run(_: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    Err(Failure::new(Exit::Usage, say!(language, cli::unknown_command, command = "validate")))
}
