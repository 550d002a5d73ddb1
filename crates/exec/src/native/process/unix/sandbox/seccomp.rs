//! Filters for the system calls that could reach outside the sandbox in spite of Landlock.

use std::collections::BTreeMap;
use std::io;

use libc::{c_int, c_long};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, apply_filter, sock_filter,
};

/// `openat2`, and all calls that are newer. A filter cannot see the flags of that one, and the
/// others include new ways to change files. Libraries fall back on older calls.
const FIRST_UNKNOWN_CALL: u32 = 437;

/// The calls that fail whatever their arguments.
const DENIED: &[c_long] = &[
    // The network, and local services such as D-Bus and Docker.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    // It does the work of other calls out of the filter's sight.
    libc::SYS_io_uring_setup,
    // Other processes, and what they share.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_perf_event_open,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    // The user's keys, and the kernel's own interfaces.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_bpf,
    libc::SYS_syslog,
    libc::SYS_unshare,
    libc::SYS_setns,
    // They show the names of files in folders that cannot be listed.
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    // Landlock restricts this only from Linux 6.2 on.
    libc::SYS_truncate,
];

/// The calls that change a file's mode, owner, times or attributes, which Landlock does not
/// restrict. They report success and do nothing, since linkers and file copies expect them to work.
const IGNORED: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];

/// The older forms of the [`IGNORED`] calls, which Arm never had.
#[cfg(target_arch = "x86_64")]
const IGNORED_OLD: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const IGNORED_OLD: &[c_long] = &[];

// These are the same on x86-64 and Arm, and `libc` does not have them for every C library.
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: c_int = 0x8901;
const SIOCSPGRP: c_int = 0x8902;
const FS_IOC_SETFLAGS: c_int = 0x4008_6602;
const FS_IOC_FSSETXATTR: c_int = 0x401c_5820;
const ACCESS_MODE_MASK: u64 = 3;
const SOCKET_TYPE_MASK: u64 = 0xf;

/// For each system call, the cases in which it is filtered. An empty list means all cases.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Filters the calls of this thread, and of every process that it starts.
pub fn restrict_system_calls() -> Result<(), Error> {
    let mut denied = always(DENIED);
    let empties_unwritable =
        |flags| when(flags, MaskedEq(ACCESS_MODE_MASK | libc::O_TRUNC as u64), libc::O_TRUNC);
    // Mode 3 asks for neither reading nor writing, and so Landlock lets it open any file.
    let has_no_access = |flags| when(flags, MaskedEq(ACCESS_MODE_MASK), 3);
    let is_type = |kind| when(1, MaskedEq(SOCKET_TYPE_MASK), kind);
    let is_request = |request| when(1, Eq, request);
    denied.extend([
        // Before Linux 6.2, opening for reading could empty a file.
        (libc::SYS_openat, vec![empties_unwritable(2)?, has_no_access(2)?]),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, vec![empties_unwritable(1)?, has_no_access(1)?]),
        // Runtimes use a pair of sockets as a pipe. Only a datagram can be sent elsewhere.
        (
            libc::SYS_socketpair,
            vec![when(0, Ne, libc::AF_UNIX)?, is_type(libc::SOCK_DGRAM)?, is_type(libc::SOCK_RAW)?],
        ),
        // A limit ends a process as well as a signal does, and a file's owner is sent signals.
        (libc::SYS_prlimit64, vec![when(0, Ne, 0)?]),
        (libc::SYS_fcntl, vec![is_request(libc::F_SETOWN)?, is_request(F_SETOWN_EX)?]),
        (
            libc::SYS_ioctl,
            [FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR]
                .into_iter()
                .map(is_request)
                .collect::<Result<_, _>>()?,
        ),
    ]);
    apply_filter(&compile(denied, libc::EPERM)?)?;
    apply_filter(&compile(always(&[IGNORED, IGNORED_OLD].concat()), 0)?)?;
    apply_filter(&unknown_calls())
}

/// Lets a process signal only itself and its own group.
#[derive(Clone)]
pub struct SignalFilter(BpfProgram);

impl SignalFilter {
    /// Stands for the number of the process, which is not known until it exists.
    const OWN_PROCESS: c_int = 0x7fed_cba9;

    pub fn new() -> Result<Self, Error> {
        let is_another = || condition(0, Ne, Self::OWN_PROCESS);
        let mut denied = always(&[libc::SYS_pidfd_send_signal]);
        denied.insert(
            libc::SYS_kill,
            vec![SeccompRule::new(vec![is_another()?, condition(0, Ne, 0)?])?],
        );
        for call in [
            libc::SYS_tkill,
            libc::SYS_tgkill,
            libc::SYS_rt_sigqueueinfo,
            libc::SYS_rt_tgsigqueueinfo,
        ] {
            denied.insert(call, vec![SeccompRule::new(vec![is_another()?])?]);
        }
        Ok(Self(compile(denied, libc::EPERM)?))
    }

    /// Filters the calling process. It allocates nothing, so it is safe after a fork.
    pub fn apply(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|it| it.k == Self::OWN_PROCESS.cast_unsigned())
        {
            instruction.k = std::process::id();
        }
        apply_filter(&self.0).map_err(|_| io::ErrorKind::PermissionDenied.into())
    }
}

fn always(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn condition(argument: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompCondition, Error> {
    let value = value.cast_unsigned().into();
    Ok(SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?)
}

fn when(argument: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompRule, Error> {
    Ok(SeccompRule::new(vec![condition(argument, test, value)?])?)
}

/// Returns a filter under which the calls that match end with `errno`, and all others run.
fn compile(rules: Rules, errno: c_int) -> Result<BpfProgram, Error> {
    let matched = SeccompAction::Errno(errno.cast_unsigned());
    let processor = std::env::consts::ARCH;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, matched, processor.try_into()?)?;
    Ok(filter.try_into()?)
}

/// Makes every call from [`FIRST_UNKNOWN_CALL`] on look absent, except Landlock's. That covers
/// the x32 forms of the denied calls too. `seccompiler` cannot express a range of calls.
fn unknown_calls() -> BpfProgram {
    let instruction = |code: u32, k| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let is_at_least = |call| instruction(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, call);
    // `jt` and `jf` count the instructions to skip if the test is true or false.
    vec![
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0),
        sock_filter { jf: 3, ..is_at_least(FIRST_UNKNOWN_CALL) },
        sock_filter { jf: 1, ..is_at_least(libc::SYS_landlock_create_ruleset as u32) },
        sock_filter { jf: 1, ..is_at_least(libc::SYS_landlock_restrict_self as u32 + 1) },
        instruction(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS.cast_unsigned()),
        instruction(libc::BPF_RET, libc::SECCOMP_RET_ALLOW),
    ]
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    /// A new kernel never needs this filter, so no other test would run it.
    #[test]
    fn the_signal_filter_leaves_a_process_only_itself() {
        let can_signal = |target: &str| {
            let (mut shell, mut filter) = (Command::new("sh"), SignalFilter::new().unwrap());
            // SAFETY: between fork and exec this makes only system calls, on memory of its own.
            unsafe { shell.pre_exec(move || filter.apply()) };
            shell.args(["-c", &format!("kill -s 0 -- {target}")]).output().unwrap().status.success()
        };
        assert_eq!(["$$", "0", "$PPID", "-1"].map(can_signal), [true, true, false, false]);
    }
}
