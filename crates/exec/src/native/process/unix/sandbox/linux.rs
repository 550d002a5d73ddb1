//! The sandbox on Linux. Landlock restricts files and signals, and seccomp restricts the rest.

mod seccomp;

use std::error::Error;
use std::ffi::OsStr;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccomp::SignalFilter;

use crate::native::process::{LaunchError, Policy};

/// The newest rights that are restricted where the kernel knows them.
const LANDLOCK_VERSION: ABI = ABI::V6;
const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{Execute | ReadFile | ReadDir});
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
});
/// What programs and runtimes read of the system. `/usr` is not here as a whole, since people keep
/// their work in `/usr/src`. Nor is `/proc`, which shows the command lines of other processes.
const SYSTEM_PATHS: &str = "/bin /lib /lib32 /lib64 /etc /usr/bin /usr/lib /usr/lib32 /usr/lib64 \
    /usr/libexec /usr/include /usr/share /usr/local/bin /usr/local/lib /usr/local/lib64 \
    /usr/local/libexec /usr/local/include /usr/local/share /nix/store /gnu/store /snap \
    /home/linuxbrew/.linuxbrew /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo \
    /proc/stat /proc/cgroups /proc/sys/vm /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm";

/// Makes commands that run confined. The first one restricts this process too, for good.
#[derive(Default)]
pub struct Sandbox {
    /// The policy of the last command. A launcher has the same one for thousands of cases.
    opened: Option<OpenedPolicy>,
}

struct OpenedPolicy {
    policy: Policy,
    rules: Vec<(PathFd, BitFlags<AccessFs>)>,
    /// Needed before Linux 6.12, whose Landlock is the first to restrict signals.
    signal_filter: Option<SignalFilter>,
}

impl Sandbox {
    pub fn command(&mut self, program: &OsStr, policy: &Policy) -> Result<Command, LaunchError> {
        if self.opened.is_none() {
            restrict_this_process().map_err(LaunchError::no_sandbox)?;
        }
        let opened = match &mut self.opened {
            Some(opened) if opened.policy == *policy => opened,
            outdated => outdated.insert(OpenedPolicy::new(policy)?),
        };
        let mut ruleset = Some(opened.ruleset().map_err(LaunchError::no_sandbox)?);
        let mut signal_filter = opened.signal_filter.clone();
        let mut command = Command::new(program);
        // SAFETY: between fork and exec this makes only system calls, on memory of its own.
        unsafe {
            command.pre_exec(move || {
                ruleset.take().and_then(enter).ok_or(io::ErrorKind::PermissionDenied)?;
                signal_filter.as_mut().map_or(Ok(()), SignalFilter::apply)
            });
        }
        Ok(command)
    }
}

impl OpenedPolicy {
    fn new(policy: &Policy) -> Result<Self, LaunchError> {
        let system = SYSTEM_PATHS.split(' ').map(Path::new);
        let readable = system.chain(policy.readable.iter().map(Path::new));
        let writable = policy.writable.iter().map(Path::new).chain([Path::new("/dev/null")]);
        let wanted = readable.map(|path| (path, READ)).chain(writable.map(|it| (it, READ | WRITE)));
        let open = |(path, rights): (&Path, BitFlags<AccessFs>)| {
            let for_file = rights & AccessFs::from_file(LANDLOCK_VERSION);
            Some((PathFd::new(path).ok()?, if path.is_dir() { rights } else { for_file }))
        };
        let scopes_signals = required_ruleset().scope(Scope::Signal).is_ok();
        let signal_filter = (!scopes_signals).then(SignalFilter::new).transpose();
        Ok(Self {
            policy: policy.clone(),
            rules: wanted.filter_map(open).collect(),
            signal_filter: signal_filter.map_err(LaunchError::no_sandbox)?,
        })
    }

    fn ruleset(&self) -> Result<RulesetCreated, RulesetError> {
        let empty = Ruleset::default()
            .handle_access(AccessFs::from_all(LANDLOCK_VERSION))?
            .scope(Scope::Signal)?
            .create()?;
        self.rules.iter().try_fold(empty, |ruleset, (path, rights)| {
            ruleset.add_rule(PathBeneath::new(path, *rights))
        })
    }
}

/// Returns a ruleset that gives an error for any feature that the kernel lacks.
fn required_ruleset() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

/// Confines the calling process. Its own folder in `/proc` exists only now, after the fork, and
/// runtimes and sanitizers read their memory map there.
fn enter(mut ruleset: RulesetCreated) -> Option<()> {
    if let Ok(own) = PathFd::new("/proc/self") {
        ruleset = ruleset.add_rule(PathBeneath::new(own, READ)).ok()?;
    }
    ruleset.restrict_self().ok().map(drop)
}

/// Gives up what neither this process nor its children need. Children inherit that, which costs a
/// case nothing, while loading a filter for each would.
fn restrict_this_process() -> Result<(), Box<dyn Error>> {
    if required_ruleset().handle_access(AccessFs::from_all(ABI::V1)).is_err() {
        return Err("Landlock: not supported by this kernel".into());
    }
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    // Files that the user's shell left open would stay within a program's reach.
    // SAFETY: no memory is involved, and the descriptors stay open in this process.
    if unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) } != 0
    {
        return Err(io::Error::last_os_error().into());
    }
    Ok(seccomp::restrict_system_calls()?)
}
