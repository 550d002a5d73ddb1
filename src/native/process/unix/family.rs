//! The warden's side: starting a program in a session of its own, and ending all of it.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, mem, thread};

use libc::pid_t;

use super::system::{self, Descendants};
use crate::judge::executor::{Ending, Limits};
use crate::native::process::LaunchError;
use crate::native::process::watch::{Family, Sample, TICK};

/// Keeps a program that writes a file of its own for ever from filling the disk.
const LARGEST_FILE: u64 = 1 << 30;

pub fn become_warden() {
    // Unlike ignoring a signal, a handler is not passed on to the programs.
    extern "C" fn carry_on(_: libc::c_int) {}
    // SAFETY: the handler does nothing, and the default action is always valid.
    unsafe {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            libc::signal(signal, carry_on as extern "C" fn(_) as libc::sighandler_t);
        }
        // If whoever started tiltile ignored this signal, there would be no child to wait for.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
    }
    system::adopt_orphans();
}

pub struct Session {
    leader: pid_t,
    /// Closes when the leader has ended.
    ended: Receiver<()>,
    descendants: Descendants,
}

impl Session {
    pub fn start(mut command: Command, limits: Limits) -> Result<Self, LaunchError> {
        let wanted = [
            (libc::RLIMIT_STACK, limits.memory.next_multiple_of(1 << 20)),
            (libc::RLIMIT_FSIZE, LARGEST_FILE),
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
        let (alive, ended) = mpsc::channel();
        let session = Self { leader, ended, descendants: Descendants::of(leader) };
        let waiter = thread::Builder::new().spawn(move || {
            await_end(leader);
            drop(alive);
        });
        if let Err(error) = waiter {
            session.finish()?;
            return Err(error.into());
        }
        Ok(session)
    }
}

impl Family for Session {
    fn wait(&mut self) -> bool {
        self.ended.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout)
    }

    fn sample(&mut self) -> Sample {
        self.descendants.sample()
    }

    fn finish(mut self) -> io::Result<(Ending, Sample)> {
        // The leader is not yet reaped, so its number cannot have passed to a stranger.
        kill(-self.leader);
        let _ = self.ended.recv();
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

/// Waits without reaping.
fn await_end(child: pid_t) {
    // SAFETY: all zeros is a valid `siginfo_t`, which outlives the call.
    let _ = retrying(|| unsafe {
        let mut about: libc::siginfo_t = mem::zeroed();
        libc::waitid(libc::P_PID, child as libc::id_t, &mut about, libc::WEXITED | libc::WNOWAIT)
    });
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
