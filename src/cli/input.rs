//! Opens a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use tiltile_i18n::{Language, Localize, byte_size, printable_path, say};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::{Puzzle, Reader, Skipped};

use super::Failure;
use super::failure::note;

pub type Stream = Box<dyn Read + Send>;

pub struct Input {
    /// What messages call it.
    pub name: String,
    pub stream: Stream,
    pub is_terminal: bool,
    /// Whether reading it never waits for another program.
    pub is_file: bool,
}

impl Input {
    /// Opens a file. No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>, language: Language) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            let name = say!(language, cli::standard_input);
            let is_terminal = io::stdin().is_terminal();
            if is_terminal {
                let keys = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
                note(language, say!(language, cli::paste_hint, keys));
            }
            return Ok(Self {
                name,
                stream: Box::new(io::stdin()),
                is_terminal,
                is_file: stdin_is_file(),
            });
        };
        let name = printable_path(path);
        // Windows would call a folder "access denied".
        let opened =
            if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
        let file = opened.map_err(|error| Failure::input(&error.into(), &name, language))?;
        let (is_terminal, is_file) = (file.is_terminal(), is_file(&file));
        Ok(Self { name, stream: Box::new(file), is_terminal, is_file })
    }

    /// The first `limit` bytes, as they are.
    pub fn read_up_to(&mut self, limit: u64, language: Language) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        let read = (&mut self.stream).take(limit).read_to_end(&mut bytes);
        read.map_err(|error| Failure::input(&error.into(), &self.name, language))?;
        Ok(bytes)
    }

    /// Reads all of it, and fails if it has more than `limit` bytes.
    pub fn read_whole(&mut self, limit: u64, language: Language) -> Result<Vec<u8>, Failure> {
        let bytes = self.read_up_to(limit + 1, language)?;
        if bytes.len() as u64 > limit {
            let why = say!(language, grade::too_large, limit = byte_size(limit));
            return Err(Failure::bad_file(&self.name, why));
        }
        Ok(bytes)
    }

    /// Returns the reader of its puzzles.
    pub fn puzzles(self, problem: Option<Problem>, max_memory: u64) -> Reader<Stream> {
        Reader::new(self.stream)
            .interactive(self.is_terminal)
            .max_memory(max_memory)
            .expecting(Problem::expects(problem))
    }

    /// Reads the one puzzle that the input must hold, with notes about any prose round it.
    pub fn read_one(
        self,
        problem: Option<Problem>,
        max_memory: u64,
        language: Language,
    ) -> Result<Puzzle, Failure> {
        let name = self.name.clone();
        let reader = self.puzzles(problem, max_memory);
        let puzzle = reader.only(|skipped| note(language, skipped_note(&skipped, &name, language)));
        puzzle.map_err(|error| Failure::input(&error, &name, language))
    }
}

pub fn skipped_note(skipped: &Skipped, name: &str, language: Language) -> String {
    format!("{name}: {}", skipped.localize(language))
}

fn is_file(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

fn stdin_is_file() -> bool {
    #[cfg(unix)]
    let duplicate = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let duplicate = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    duplicate.is_ok_and(|duplicate| is_file(&duplicate.into()))
}
