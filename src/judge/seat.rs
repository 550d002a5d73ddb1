//! A folder and a launcher, in which one program runs at a time.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::process::{Cancel, Job, LaunchError, Launcher, Limits, Usage};
use super::source::{INPUT_FILE, OUTPUT_FILE, decode};
use super::{Monitor, Trouble};

const ERROR_FILE: &str = "errors.txt";

/// A program and its arguments.
#[derive(Clone, Debug)]
pub struct Invocation {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// Where it runs, if not in the seat's folder.
    pub folder: Option<PathBuf>,
}

impl Invocation {
    pub fn new(program: &Path) -> Self {
        Self { program: program.into(), arguments: Vec::new(), folder: None }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }
}

pub struct Seat {
    pub folder: PathBuf,
    launcher: Launcher,
}

impl Seat {
    pub fn new(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir(&folder)?;
        Ok(Self { folder, launcher: Launcher::new()? })
    }

    pub fn run(
        &mut self,
        invocation: &Invocation,
        input: &[u8],
        limits: Limits,
        monitor: Monitor,
        cancel: Cancel,
    ) -> Result<Usage, Trouble> {
        let streams = [INPUT_FILE, OUTPUT_FILE, ERROR_FILE].map(|name| self.folder.join(name));
        // Some file systems write a file to disk when it is emptied and refilled. Windows may
        // refuse a new file under a name that was just deleted.
        if cfg!(unix) {
            streams.iter().for_each(|path| drop(fs::remove_file(path)));
        }
        fs::write(&streams[0], input)?;

        // Whatever a killed compiler or runtime leaves behind goes away with our folder.
        let temporary = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder.as_os_str()));
        let plain = [("FORCE_COLOR", "0"), ("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1")];
        let environment =
            plain.map(|(name, value)| (name, value.as_ref())).into_iter().chain(temporary);
        let [stdin, stdout, stderr] = streams.map(OsString::from);
        let job = Job {
            program: invocation.program.clone().into(),
            arguments: invocation.arguments.clone(),
            environment: environment.map(|(name, value)| (name.into(), value.into())).collect(),
            folder: invocation.folder.as_ref().unwrap_or(&self.folder).into(),
            stdin,
            stdout,
            stderr,
            limits,
        };
        let usage = self.launcher.run(job, &|| monitor.is_interrupted() || cancel());
        match usage {
            _ if monitor.is_interrupted() => Err(Trouble::Interrupted),
            Ok(usage) => Ok(usage),
            Err(LaunchError::System(message)) => Err(Trouble::System(message)),
            Err(LaunchError::CannotStart(message)) => Err(Trouble::CannotStart {
                program: invocation.program.display().to_string(),
                message,
            }),
        }
    }

    /// The start of the last run's standard output.
    pub fn output(&self, most: u64) -> io::Result<Vec<u8>> {
        self.read(OUTPUT_FILE, most, false)
    }

    /// The start of the last run's standard error, or its end.
    pub fn errors(&self, most: u64, from_end: bool) -> io::Result<String> {
        let bytes = self.read(ERROR_FILE, most, from_end)?;
        let is_cut = from_end && bytes.len() as u64 == most;
        let first_break = bytes.iter().position(|&byte| byte == b'\n').filter(|_| is_cut);
        Ok(decode(&bytes[first_break.map_or(0, |at| at + 1)..]))
    }

    fn read(&self, name: &str, most: u64, from_end: bool) -> io::Result<Vec<u8>> {
        let mut file = match File::open(self.folder.join(name)) {
            // The program may have deleted it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            opened => opened?,
        };
        if from_end {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
        }
        let mut bytes = Vec::new();
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
