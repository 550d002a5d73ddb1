//! The supervisor's side: starts a program in a session of its own, and ends all its processes.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{mem, thread};

use libc::pid_t;

use super::system::{self, Descendants};
use crate::native::process::LaunchError;
use crate::native::process::limits::{ProcessTree, Sample, TICK};
use crate::{Ending, Limits};

/// Keeps a program that writes a file of its own for ever from filling the disk.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Wakes the supervisor when one of its children ends. A thread that waits for each program would
/// add a tenth to the cost of a small case.
pub struct ChildSignals(UnixStream);

/// Makes this process adopt orphans, and outlive the signals that end tiltile.
pub fn become_supervisor() -> io::Result<ChildSignals> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_read_timeout(Some(TICK))?;
    // Use handlers: unlike an ignored signal, a handler is not inherited by the programs.
    for signal in [libc::SIGCHLD, libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    system::adopt_orphans();
    Ok(ChildSignals(reader))
}

pub struct Session<'a> {
    leader: pid_t,
    signals: &'a ChildSignals,
    descendants: Descendants,
}

impl<'a> Session<'a> {
    pub fn start(
        mut command: Command,
        limits: Limits,
        signals: &'a ChildSignals,
    ) -> Result<Self, LaunchError> {
        let wanted = [
            (libc::RLIMIT_STACK, limits.memory.next_multiple_of(1 << 20)),
            (libc::RLIMIT_FSIZE, MAX_FILE_BYTES),
            (libc::RLIMIT_CORE, 0),
        ];
        // SAFETY: between fork and exec this makes only system calls, on memory of its own.
        unsafe {
            command.pre_exec(move || {
                libc::setsid();
                for (resource, amount) in wanted {
                    let mut limit: libc::rlimit = mem::zeroed();
                    if libc::getrlimit(resource, &mut limit) == 0 {
                        limit.rlim_cur = limit.rlim_max.min(amount as libc::rlim_t);
                        libc::setrlimit(resource, &limit);
                    }
                }
                Ok(())
            });
        }
        let child = command.spawn().map_err(|error| LaunchError::CannotStart(error.to_string()))?;
        let leader = child.id() as pid_t;
        Ok(Self { leader, signals, descendants: Descendants::of(leader) })
    }
}

impl ProcessTree for Session<'_> {
    fn wait(&mut self) -> bool {
        let began = Instant::now();
        while !has_ended(self.leader) {
            if began.elapsed() >= TICK / 2 {
                return false;
            }
            // The read ends at a signal or after a tick, and either is a reason to look again.
            drop((&self.signals.0).read(&mut [0; 64]));
        }
        true
    }

    fn sample(&mut self) -> Sample {
        self.descendants.sample()
    }

    fn finish(mut self) -> io::Result<(Ending, Sample)> {
        // Kill the group before reaping its leader, so that its number cannot have been reused.
        kill(-self.leader);
        let (status, usage) = reap(self.leader)?;
        while has_children() || system::LOSES_ORPHANS {
            let left = self.descendants.list();
            let killed = left.into_iter().filter(|&process| kill(process)).count();
            if killed == 0 {
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }

        let duration = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        let total = Sample {
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            memory: usage.ru_maxrss as u64 * system::MAXRSS_UNIT,
            is_busy: false,
        };
        let ending = status.signal().map(Ending::Signalled);
        Ok((ending.unwrap_or(Ending::Exited(status.code().unwrap_or(1))), total))
    }
}

/// Tells whether there was such a process, or such a group for a negative number.
fn kill(process: pid_t) -> bool {
    // SAFETY: no memory is involved.
    unsafe { libc::kill(process, libc::SIGKILL) == 0 }
}

fn retrying(mut call: impl FnMut() -> libc::c_int) -> io::Result<libc::c_int> {
    loop {
        let result = call();
        if result >= 0 {
            return Ok(result);
        }
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

/// Whether a child has ended. It is not reaped.
fn has_ended(child: pid_t) -> bool {
    let options = libc::WEXITED | libc::WNOWAIT | libc::WNOHANG;
    // SAFETY: all zeros is a valid `siginfo_t`, which outlives the call.
    unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        libc::waitid(libc::P_PID, child as libc::id_t, &mut info, options) == 0
            && info.si_signo != 0
    }
}

fn reap(child: pid_t) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: all zeros is a valid `rusage`.
    let (mut status, mut usage) = (0, unsafe { mem::zeroed() });
    // SAFETY: both pointers are to live values of the right types.
    retrying(|| unsafe { libc::wait4(child, &mut status, 0, &mut usage) })?;
    Ok((ExitStatus::from_raw(status), usage))
}

/// Reaps the children that have ended, and tells whether any other is left.
fn has_children() -> bool {
    loop {
        // SAFETY: a null status pointer is allowed.
        match retrying(|| unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) }) {
            Ok(0) => return true,
            Ok(_) => {}
            Err(_) => return false,
        }
    }
}
