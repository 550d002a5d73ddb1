//! A folder and a launcher, in which one program runs at a time.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use tiltile_i18n::decode;
use tiltile_lang::source::{INPUT_FILE, OUTPUT_FILE};
use tiltile_lang::toolchain::Invocation;

use super::process::{Cancel, Job, LaunchError, Launcher};
use super::sandbox::Confinement;
use crate::{
    ERROR_FILE, Ending, JudgeError, Limits, Run, RunFile, RunOutput, SandboxFailure, Usage,
};

pub const STREAM_FILES: [&str; 3] = [INPUT_FILE, OUTPUT_FILE, ERROR_FILE];
/// As much of a stream as is kept only to be shown.
const EXCERPT_BYTES: u64 = 64 << 10;

pub struct WorkerSlot {
    pub folder: PathBuf,
    /// The folder that holds all slots.
    root: PathBuf,
    launcher: Launcher,
}

impl WorkerSlot {
    pub fn new(root: &Path, name: &str) -> io::Result<Self> {
        let folder = root.join(name);
        fs::create_dir(&folder)?;
        Ok(Self { folder, root: root.into(), launcher: Launcher::new()? })
    }

    /// Runs a new process. Returns `None` if it was cancelled.
    pub fn run(
        &mut self,
        invocation: &Invocation,
        confinement: &Confinement,
        input: &str,
        limits: Limits,
        cancel: Cancel,
    ) -> Result<Option<Usage>, JudgeError> {
        self.write_input(input)?;
        let files = STREAM_FILES.map(|name| self.folder.join(name).into());
        let job = self.job(invocation, confinement, limits, Some(files));
        self.launcher.run(job, cancel).map_err(|error| match error {
            LaunchError::System(message) => JudgeError::System(message),
            LaunchError::NoSandbox(message) => {
                JudgeError::NoSandbox(SandboxFailure::Unavailable(message))
            }
            LaunchError::CannotStart(message) => JudgeError::CannotStart {
                program: invocation.program.display().to_string(),
                message,
            },
        })
    }

    /// Puts the next run's input in place.
    pub fn write_input(&self, input: &str) -> io::Result<()> {
        [OUTPUT_FILE, ERROR_FILE].into_iter().for_each(|name| self.unlink_first(name));
        self.put(INPUT_FILE, input)
    }

    pub fn put(&self, name: &str, text: &str) -> io::Result<()> {
        self.unlink_first(name);
        fs::write(self.folder.join(name), text)
    }

    /// Deletes a file before it is written again, since some file systems flush one that is emptied
    /// and refilled. Not on Windows, which may refuse a name that was just deleted.
    fn unlink_first(&self, name: &str) {
        if cfg!(unix) {
            drop(fs::remove_file(self.folder.join(name)));
        }
    }

    pub fn job(
        &self,
        invocation: &Invocation,
        confinement: &Confinement,
        limits: Limits,
        files: Option<[OsString; 3]>,
    ) -> Job {
        Job {
            program: invocation.program.clone().into(),
            arguments: invocation.arguments.clone(),
            environment: confinement.environment(invocation, &self.folder),
            folder: invocation.folder.as_ref().unwrap_or(&self.folder).into(),
            files,
            limits,
            sandbox: confinement.policy(&self.root, &self.folder),
        }
    }

    /// Whether the current run has written more than it may.
    pub fn is_over_output_limit(&self, limits: Limits) -> bool {
        let length =
            |name| fs::metadata(self.folder.join(name)).map_or(0, |metadata| metadata.len());
        [OUTPUT_FILE, ERROR_FILE].into_iter().any(|name| length(name) > limits.output)
    }

    /// Reads the output of the last run.
    pub fn collect(&self, usage: Usage, run: &Run) -> io::Result<RunOutput> {
        let max_bytes =
            if usage.ending == Ending::Exited(0) { run.limits.output } else { EXCERPT_BYTES };
        let mut files = Vec::new();
        for &name in run.wanted_files {
            let text = match name {
                ERROR_FILE => self.errors(EXCERPT_BYTES, false)?,
                _ => decode(&self.read(name, EXCERPT_BYTES, false)?),
            };
            files.extend((!text.is_empty()).then(|| RunFile { name: name.into(), text }));
        }
        let (output, errors) = (self.output(max_bytes)?, self.errors(EXCERPT_BYTES, true)?);
        Ok(RunOutput { usage, output, errors, files })
    }

    /// Returns the start of the last run's standard output.
    pub fn output(&self, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.read(OUTPUT_FILE, max_bytes, false)
    }

    /// Returns the start of the last run's standard error, or its end, without our folders in its
    /// paths.
    pub fn errors(&self, max_bytes: u64, from_end: bool) -> io::Result<String> {
        let bytes = self.read(ERROR_FILE, max_bytes, from_end)?;
        let is_cut = from_end && bytes.len() as u64 == max_bytes;
        let first_break = bytes.iter().position(|&byte| byte == b'\n').filter(|_| is_cut);
        let text = decode(&bytes[first_break.map_or(0, |at| at + 1)..]);
        let root = format!("{}{MAIN_SEPARATOR}", self.root.display());
        let mut pieces = text.split(&root);
        Ok(pieces.next().into_iter().chain(pieces.map(without_first_folder)).collect())
    }

    fn read(&self, name: &str, max_bytes: u64, from_end: bool) -> io::Result<Vec<u8>> {
        let mut file = match File::open(self.folder.join(name)) {
            // The program may have deleted it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            opened => opened?,
        };
        if from_end {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(max_bytes)))?;
        }
        let mut bytes = Vec::new();
        file.take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn without_first_folder(path: &str) -> &str {
    let rest = path.trim_start_matches(|character: char| character.is_ascii_alphanumeric());
    rest.strip_prefix(['/', '\\']).unwrap_or(path)
}
