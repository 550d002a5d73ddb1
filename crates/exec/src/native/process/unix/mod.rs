//! On Unix each launcher keeps a supervisor: a second, small copy of tiltile that starts the
//! programs. It has three uses. A child's peak memory starts from its parent's, and the
//! supervisor's is about a megabyte. On Linux it adopts orphans, so it knows whose they are even
//! after `setsid`. And however tiltile ends, it sees its pipe close and ends the program.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "sandbox/linux.rs"]
mod sandbox;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "sandbox/seatbelt.rs"]
mod sandbox;
mod session;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
mod system;

use std::fs::{DirBuilder, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use sandbox::Sandbox;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use session::Session;

use super::limits::{Streams, TICK, supervise};
use super::{Cancel, Channel, Job, Reply};

/// The hidden flag of `tiltile judge` that makes it a supervisor.
pub const SUPERVISOR_FLAG: &str = "--internal-supervisor";

#[derive(Serialize, Deserialize)]
enum Order {
    Run(Box<Job>),
    Cancel,
}

/// Runs one job at a time.
pub struct Launcher {
    supervisor: Child,
    replies: Receiver<Reply>,
}

impl Launcher {
    pub fn new() -> io::Result<Self> {
        Self::with_spare_stream(Stdio::inherit())
    }

    /// Starts a launcher whose program talks over a channel. The supervisor's unused standard error
    /// carries it.
    pub fn with_channel() -> io::Result<(Self, Channel)> {
        let (ours, theirs) = UnixStream::pair()?;
        let channel = Channel { orders: Box::new(ours.try_clone()?), replies: Box::new(ours) };
        Ok((Self::with_spare_stream(OwnedFd::from(theirs).into())?, channel))
    }

    fn with_spare_stream(stderr: Stdio) -> io::Result<Self> {
        // Give it a process group of its own, so that it survives Ctrl-C and can clean up.
        let mut supervisor = Command::new(std::env::current_exe()?)
            .arg(SUPERVISOR_FLAG)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(stderr)
            .process_group(0)
            .spawn()?;
        let replies = receive(supervisor.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?)?;
        Ok(Self { supervisor, replies })
    }

    pub fn run(&mut self, job: Job, cancel: Cancel) -> Reply {
        let orders = self.supervisor.stdin.as_mut().ok_or_else(supervisor_gone)?;
        send(orders, &Order::Run(job.into()))?;
        loop {
            match self.replies.recv_timeout(TICK) {
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Timeout) if cancel() => send(orders, &Order::Cancel)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(supervisor_gone().into()),
            }
        }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // `wait` closes its input first, which tells it to exit.
        let _ = self.supervisor.wait();
    }
}

fn supervisor_gone() -> io::Error {
    io::ErrorKind::BrokenPipe.into()
}

/// Takes orders on standard input until that closes, and replies on `replies`.
pub fn serve_as_supervisor(mut replies: impl Write) -> io::Result<()> {
    let signals = session::become_supervisor()?;
    let orders = receive(io::stdin())?;
    let mut sandbox = Sandbox::default();
    while let Ok(order) = orders.recv() {
        // A cancellation that comes between jobs was too late for the last one.
        let Order::Run(job) = order else { continue };
        let cancel = || !matches!(orders.try_recv(), Err(mpsc::TryRecvError::Empty));
        let end = || io::stderr().as_fd().try_clone_to_owned().map(File::from);
        let start = |[stdin, stdout, stderr]: Streams| {
            let mut command = match &job.sandbox {
                Some(policy) => sandbox.command(&job.program, policy)?,
                None => Command::new(&job.program),
            };
            command.args(&job.arguments).current_dir(&job.folder);
            command.env_clear().envs(job.environment.iter().map(|(name, value)| (name, value)));
            command.stdin(stdin).stdout(stdout).stderr(stderr);
            Session::start(command, job.limits, &signals)
        };
        send(&mut replies, &supervise(&job, || Ok([end()?, end()?]), start, &cancel))?;
    }
    Ok(())
}

fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)?;
    pipe.flush()
}

fn receive<T: DeserializeOwned + Send + 'static>(
    pipe: impl Read + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let lines = BufReader::new(pipe).lines();
        let mut messages = lines.map_while(|line| serde_json::from_str(&line.ok()?).ok());
        messages.try_for_each(|message| sender.send(message).ok())
    })?;
    Ok(receiver)
}

pub fn installed_memory() -> Option<u64> {
    // SAFETY: `sysconf` only reads constants of the system.
    let constant = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
    Some(constant(libc::_SC_PHYS_PAGES)? * constant(libc::_SC_PAGESIZE)?)
}

/// Returns the most bytes of stack that a program's main thread can be given.
pub fn deepest_stack() -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the struct is the one that the call fills. If it fails, the zeros stay.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    limit.rlim_max as _
}

/// Whether this process may send a signal to another. None is sent.
pub fn can_signal(process: u32) -> bool {
    // SAFETY: no memory is involved, and signal 0 only checks the permission.
    unsafe { libc::kill(process.cast_signed(), 0) == 0 }
}

/// Creates a folder that other users cannot open.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

/// Returns `None`: only tools for Windows need an ASCII path.
pub fn ascii_alias(_: &Path) -> Option<PathBuf> {
    None
}

/// Returns `false`: a terminal outlives the programs that run in it.
pub fn has_own_window() -> bool {
    false
}
