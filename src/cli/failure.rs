//! Exit codes, and how failures and notes reach standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tiltile_exec::JudgeError;
use tiltile_i18n::{Language, Localize, printable_path, say, system_error};
use tiltile_puzzles::search::{GaveUp, Reason};
use tiltile_puzzles::text::{Cause, InputError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Wrong = 1,
    Usage = 2,
    BadInput = 3,
    GaveUp = 4,
    Interrupted = 130,
}

/// Why a subcommand stopped early.
#[derive(Debug)]
pub enum Failure {
    /// A message in the user's language, which may span lines.
    Message { exit: Exit, message: String, notes: Vec<String> },
    /// Standard output cannot be written, when the work so far had earned `exit`. A closed pipe
    /// ends the program quietly with that code.
    Output { error: io::Error, exit: Exit },
}

impl Failure {
    pub fn new(exit: Exit, message: String) -> Self {
        Self::Message { exit, message, notes: Vec::new() }
    }

    pub fn usage(message: String) -> Self {
        Self::new(Exit::Usage, message)
    }

    pub fn bad_input(message: String) -> Self {
        Self::new(Exit::BadInput, message)
    }

    /// What is wrong with the file or folder called `name`.
    pub fn bad_file(name: &str, why: String) -> Self {
        Self::bad_input(format!("{name}: {why}"))
    }

    pub fn cannot_save(path: &Path, error: &io::Error, language: Language) -> Self {
        let (file, message) = (printable_path(path), system_error(error, language));
        Self::bad_input(say!(language, judge::cannot_save, file, message))
    }

    /// An error in the input called `name`, with its line shown and its place marked.
    pub fn input(error: &InputError, name: &str, language: Language) -> Self {
        let mut message = format!("{name}: {}", error.localize(language));
        if let Some(place) = error.place() {
            message = format!("{message}\n{}", place.marked());
        }
        let exit = if error.cause().is_limit() { Exit::GaveUp } else { Exit::BadInput };
        let failure = Self::new(exit, message);
        match error.cause() {
            Cause::FloorOverMemory { .. } | Cause::BoardOverMemory { .. } => {
                failure.with_note(say!(language, cli::raise_memory))
            }
            _ => failure,
        }
    }

    /// A search that gave up. Only a board's search has proved something by then.
    pub fn gave_up(gave_up: &GaveUp, is_board: bool, language: Language) -> Self {
        let is_memory = matches!(gave_up.reason, Reason::Memory { .. });
        let exit = if is_memory { Exit::GaveUp } else { Exit::Interrupted };
        let mut failure = Self::new(exit, gave_up.localize(language));
        if is_board && gave_up.progress.depth > 0 {
            failure =
                failure.with_note(say!(language, cli::proved, depth = gave_up.progress.depth));
        }
        if is_memory { failure.with_note(say!(language, cli::raise_memory)) } else { failure }
    }

    pub fn with_note(mut self, note: String) -> Self {
        if let Self::Message { notes, .. } = &mut self {
            notes.push(note);
        }
        self
    }

    /// Adds what the user can do about `error`.
    pub fn with_remedies(self, error: &JudgeError, language: Language) -> Self {
        error.remedies(language).into_iter().fold(self, Self::with_note)
    }

    pub fn map_message(mut self, change: impl FnOnce(&str) -> String) -> Self {
        if let Self::Message { message, .. } = &mut self {
            *message = change(message);
        }
        self
    }

    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output { error, .. } if error.kind() == ErrorKind::BrokenPipe)
    }

    pub fn report(self, language: Language) -> Exit {
        match self {
            Self::Output { exit, .. } if self.is_closed_pipe() => exit,
            Self::Output { error, exit } => {
                let exit = if exit == Exit::Done { Exit::BadInput } else { exit };
                let message =
                    say!(language, cli::cannot_write, message = system_error(&error, language));
                Self::new(exit, message).report(language)
            }
            Self::Message { exit, message, notes } => {
                print_labelled("\x1b[1;31m", &say!(language, cli::error), message);
                notes.into_iter().for_each(|text| note(language, text));
                exit
            }
        }
    }
}

/// For `?` on writes to standard output while nothing has failed; after that, use [`print_with_exit`].
/// Errors of other files need their own message.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output { error, exit: Exit::Done }
    }
}

/// Prints `text`, in colour where that suits, and returns `exit`. If the pipe is closed, the failure
/// ends the program with `exit` all the same.
pub fn print_with_exit(exit: Exit, text: &str) -> Result<Exit, Failure> {
    let mut out = anstream::stdout().lock();
    let printed = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    printed.map(|()| exit).map_err(|error| Failure::Output { error, exit })
}

/// Prints a line, and ignores a closed pipe. It is for work that must finish even if nobody reads on.
pub fn print_and_go_on(line: &str) -> Result<(), Failure> {
    match print_with_exit(Exit::Done, &format!("{line}\n")) {
        Err(failure) if !failure.is_closed_pipe() => Err(failure),
        _ => Ok(()),
    }
}

pub fn note(language: Language, text: impl Display) {
    print_labelled("\x1b[1m", &say!(language, cli::note), text);
}

fn print_labelled(style: &str, label: &str, text: impl Display) {
    // If standard error is gone too, there is no one left to tell.
    let _ = anstream::stderr().write_all(format!("{style}{label}:\x1b[0m {text}\n").as_bytes());
}
