//! A seat in which compilers run.

use std::path::{Component, Path};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use super::Halt;
use super::sandbox::Confinement;
use super::seat::Seat;
use crate::judge::Trouble;
use crate::judge::executor::{Built, Ending, Limits};
use crate::source::{Edit, decode};
use crate::toolchain::{Invocation, Submission};

const COMPILER_MEMORY: u64 = 3 << 30;
/// A draft with thousands of edits may have hundreds of errors, and each one counts.
const MESSAGE_BYTES: u64 = 1 << 20;

pub struct Builder<'a> {
    pub seat: Seat,
    /// It confines nothing until it is set, and must not be weakened afterwards.
    pub confinement: Arc<Confinement>,
    pub time_limit: Duration,
    pub stop: &'a Halt,
}

impl<'a> Builder<'a> {
    pub fn new(root: &Path, name: &str, time_limit: Duration, stop: &'a Halt) -> io::Result<Self> {
        Ok(Self { seat: Seat::new(root, name)?, confinement: Arc::default(), time_limit, stop })
    }

    pub fn run(&mut self, invocation: &Invocation) -> Result<Ending, Trouble> {
        let limits = Limits { time: self.time_limit, memory: COMPILER_MEMORY };
        let usage =
            self.seat.run(invocation, &self.confinement, "", limits, &|| self.stop.is_set())?;
        Ok(usage.ok_or(Trouble::Interrupted)?.ending)
    }

    /// What the last command wrote to standard error and standard output, in that order.
    pub fn messages(&self) -> io::Result<String> {
        Ok(self.seat.errors(MESSAGE_BYTES, false)? + &decode(&self.seat.output(MESSAGE_BYTES)?))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        // A name that came from a source must not lead out of the folder.
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        let path = self.seat.folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)
    }

    /// Returns a refusal if a name is to blame: a public class can have one that no file can.
    pub fn write_sources(
        &self,
        submission: &Submission,
        edits: &[Edit],
    ) -> io::Result<Option<Built>> {
        let recipe = &submission.toolchain.build;
        let (copy, prelude) = (submission.copy(edits).text, submission.prelude.concat());
        let mut files = (recipe.files.iter().copied())
            .chain(recipe.prelude.map(|name| (name, prelude.as_str())))
            .chain(submission.stand_ins.iter().map(|(name, text)| (name.as_str(), text.as_str())))
            .chain(submission.companions.iter().map(|it| (it.file_name.as_str(), it.text.as_str())))
            .chain([(submission.file_name.as_str(), copy.as_str())]);
        match files.try_for_each(|(name, text)| self.write(name, text)) {
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Ok(Some(Built {
                is_refused: true,
                messages: error.to_string(),
                ..Built::default()
            })),
            written => written.map(|()| None),
        }
    }

    pub fn compile(&mut self, invocation: &Invocation) -> Result<Built, Trouble> {
        let ending = self.run(invocation)?;
        let messages = match ending {
            Ending::OverTime | Ending::Stalled | Ending::OverMemory => String::new(),
            _ => self.messages()?,
        };
        // In the sandbox a linker cannot change a file's mode.
        #[cfg(unix)]
        drop(fs::set_permissions(
            self.seat.folder.join(crate::toolchain::EXECUTABLE),
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        ));
        Ok(Built { is_refused: ending != Ending::Exited(0), messages, ..Built::default() })
    }
}
