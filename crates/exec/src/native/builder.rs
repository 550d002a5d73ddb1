//! Runs compilers, in a slot of their own.

use std::path::{Component, Path};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use tiltile_i18n::decode;
use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::{Invocation, Submission};

use super::StopFlag;
use super::sandbox::Confinement;
use super::slot::WorkerSlot;
use crate::{BuildOutput, Ending, JudgeError, Limits};

const COMPILER_MEMORY: u64 = 3 << 30;
/// How much of a compiler's output is read. A schema may have hundreds of errors, and each one
/// counts.
const MESSAGE_BYTES: u64 = 1 << 20;

pub struct Builder<'a> {
    pub slot: WorkerSlot,
    /// It confines nothing until it is set, and must not be weakened afterwards.
    pub confinement: Arc<Confinement>,
    pub time_limit: Duration,
    pub stop: &'a StopFlag,
}

impl<'a> Builder<'a> {
    pub fn new(
        root: &Path,
        name: &str,
        time_limit: Duration,
        stop: &'a StopFlag,
    ) -> io::Result<Self> {
        Ok(Self {
            slot: WorkerSlot::new(root, name)?,
            confinement: Arc::default(),
            time_limit,
            stop,
        })
    }

    pub fn run(&mut self, invocation: &Invocation) -> Result<Ending, JudgeError> {
        let limits = Limits::new(self.time_limit, COMPILER_MEMORY);
        let usage =
            self.slot.run(invocation, &self.confinement, "", limits, &|| self.stop.is_set())?;
        Ok(usage.ok_or(JudgeError::Interrupted)?.ending)
    }

    /// Returns what the last command wrote to standard error and standard output, in that order.
    pub fn messages(&self) -> io::Result<String> {
        Ok(self.slot.errors(MESSAGE_BYTES, false)? + &decode(&self.slot.output(MESSAGE_BYTES)?))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        // A name that came from a source must not lead out of the folder.
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        let path = self.slot.folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)
    }

    /// Writes the sources. Returns a compile error if a name cannot be a file's, as a public
    /// class's may not be.
    pub fn write_sources(
        &self,
        submission: &Submission,
        edits: &[Edit],
    ) -> io::Result<Option<BuildOutput>> {
        let recipe = &submission.toolchain.build;
        let (copy, prelude) = (submission.copy(edits).text, submission.prelude.concat());
        let extra_files = submission.extra_files.iter();
        let mut files = (recipe.files.iter().copied())
            .chain(recipe.prelude.map(|name| (name, prelude.as_str())))
            .chain(submission.stand_ins.iter().map(|(name, text)| (name.as_str(), text.as_str())))
            .chain(extra_files.map(|it| (it.file_name.as_str(), it.text.as_str())))
            .chain([(submission.file_name.as_str(), copy.as_str())]);
        match files.try_for_each(|(name, text)| self.write(name, text)) {
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Ok(Some(BuildOutput {
                is_refused: true,
                messages: error.to_string(),
                ..BuildOutput::default()
            })),
            written => written.map(|()| None),
        }
    }

    pub fn compile(&mut self, invocation: &Invocation) -> Result<BuildOutput, JudgeError> {
        let ending = self.run(invocation)?;
        let messages = match ending {
            Ending::OverTime | Ending::Stalled | Ending::OverMemory => String::new(),
            _ => self.messages()?,
        };
        // In the sandbox a linker cannot change a file's mode.
        #[cfg(unix)]
        drop(fs::set_permissions(
            self.slot.folder.join(tiltile_lang::toolchain::EXECUTABLE),
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        ));
        Ok(BuildOutput {
            is_refused: ending != Ending::Exited(0),
            messages,
            ..BuildOutput::default()
        })
    }
}
