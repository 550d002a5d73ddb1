//! On Windows a job object holds the program and everything that it starts. The system ends them
//! all when the job's handle closes, even if tiltile itself is killed.

mod access;
mod container;
mod spawn;
mod system;

use std::ffi::OsStr;
use std::fs::File;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::time::{Duration, Instant};
use std::{io, mem, ptr, thread};

pub use access::create_private_folder;
use container::Container;
use spawn::{Suspended, spawn};
pub use system::{ascii_alias, deepest_stack, has_own_window, installed_memory};
use windows_sys::Win32::Foundation::{HANDLE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, INFINITE, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_TERMINATE, PROCESS_VM_READ, ResumeThread, TerminateProcess, WaitForSingleObject,
};

use super::limits::{ProcessTree, Sample, Streams, TICK, supervise};
use super::{Cancel, Channel, Job, LaunchError, Reply};
use crate::{Ending, Limits};

/// Windows does not say cheaply whether a thread is ready, so a program counts as asleep once it
/// has had no processor time for this long.
const QUIET: Duration = Duration::from_secs(1);
/// Memory is judged by what is resident. Committed memory is capped well above that, in case the
/// system pages a runaway out as fast as it grows.
const COMMIT_HEADROOM: u64 = 2 << 30;

/// Runs one job at a time.
pub struct Launcher {
    /// The program's ends of the channel, until a job takes them.
    channel: Option<[File; 2]>,
    /// That of the last job in the sandbox. A launcher has the same one for thousands of cases.
    container: Option<Container>,
}

impl Launcher {
    pub fn new() -> io::Result<Self> {
        // SAFETY: no memory is involved. Children inherit the mode, so a crash opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(Self { channel: None, container: None })
    }

    pub fn with_channel() -> io::Result<(Self, Channel)> {
        let ((stdin, orders), (replies, stdout)) = (io::pipe()?, io::pipe()?);
        let mut launcher = Self::new()?;
        launcher.channel = Some([OwnedHandle::from(stdin), stdout.into()].map(File::from));
        Ok((launcher, Channel { orders: Box::new(orders), replies: Box::new(replies) }))
    }

    pub fn run(&mut self, job: Job, cancel: Cancel) -> Reply {
        let channel = || self.channel.take().ok_or(io::ErrorKind::NotConnected.into());
        let container = match (&job.sandbox, &mut self.container) {
            (None, _) => None,
            (Some(policy), Some(known)) if known.policy == *policy => Some(&*known),
            (Some(policy), outdated) => {
                Some(&*outdated.insert(Container::new(policy).map_err(LaunchError::no_sandbox)?))
            }
        };
        supervise(&job, channel, |streams| JobObject::start(&job, &streams, container), cancel)
    }
}

struct JobObject {
    handle: OwnedHandle,
    first: OwnedHandle,
    cpu: Duration,
    last_progress: Instant,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct Members {
    _assigned: u32,
    listed: u32,
    ids: [usize; 1024],
}

impl JobObject {
    fn start(
        job: &Job,
        streams: &Streams,
        container: Option<&Container>,
    ) -> Result<Self, LaunchError> {
        let handle = create_job(job.limits)?;
        // Start it suspended, so that it can start nothing before it is in the job.
        let Suspended { process: first, thread } = spawn(job, streams, container)
            .map_err(|error| LaunchError::CannotStart(error.to_string()))?;
        // SAFETY: all three handles are open.
        unsafe {
            if AssignProcessToJobObject(handle.as_raw_handle(), first.as_raw_handle()) == 0
                || ResumeThread(thread.as_raw_handle()) == u32::MAX
            {
                let error = io::Error::last_os_error();
                TerminateProcess(first.as_raw_handle(), 1);
                return Err(error.into());
            }
        }
        Ok(Self { handle, first, cpu: Duration::ZERO, last_progress: Instant::now() })
    }

    /// Queries the job. A failed query leaves zeros.
    ///
    /// # Safety
    ///
    /// `T` must be the struct of plain numbers that `class` fills.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let (job, size) = (self.handle.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the caller vouches for `T`, and the size given is its own.
        unsafe {
            let mut answer: T = mem::zeroed();
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, ptr::null_mut());
            answer
        }
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: this is the struct of that class.
        unsafe { self.query(JobObjectBasicAccountingInformation) }
    }

    fn cpu(&self) -> Duration {
        let accounts = self.accounts();
        Duration::from_nanos((accounts.TotalUserTime + accounts.TotalKernelTime) as u64 * 100)
    }

    /// Launchers such as `py.exe` leave the real work to a child, so all members count.
    fn memory(&self) -> u64 {
        // SAFETY: `Members` has the layout of that class.
        let members: Members = unsafe { self.query(JobObjectBasicProcessIdList) };
        let open = |&id: &usize| {
            let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
            // SAFETY: the result is null, or a new handle that nothing else owns.
            unsafe { owned(OpenProcess(access, 0, id as u32)) }.ok()
        };
        let processes = members.ids.iter().take(members.listed as usize).filter_map(open);
        processes.map(|process| peak_memory(&process)).sum()
    }
}

impl ProcessTree for JobObject {
    fn wait(&mut self) -> bool {
        let milliseconds = TICK.as_millis() as u32;
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.first.as_raw_handle(), milliseconds) != WAIT_TIMEOUT }
    }

    fn sample(&mut self) -> Sample {
        let cpu = self.cpu();
        if cpu > self.cpu {
            (self.cpu, self.last_progress) = (cpu, Instant::now());
        }
        Sample { cpu, memory: self.memory(), is_busy: self.last_progress.elapsed() < QUIET }
    }

    fn finish(self) -> io::Result<(Ending, Sample)> {
        let (first, mut code) = (self.first.as_raw_handle(), 1);
        // SAFETY: both handles are open, and `code` outlives the call that fills it.
        unsafe {
            if TerminateJobObject(self.handle.as_raw_handle(), 1) == 0 {
                TerminateProcess(first, 1);
            }
            WaitForSingleObject(first, INFINITE);
            succeeded(GetExitCodeProcess(first, &mut code))?;
        }
        // Ending takes a moment, and until then their files can be neither reused nor deleted.
        let asked = Instant::now();
        while self.accounts().ActiveProcesses > 0 && asked.elapsed() < Duration::from_secs(5) {
            thread::sleep(Duration::from_millis(1));
        }
        let total = Sample { cpu: self.cpu(), memory: peak_memory(&self.first), is_busy: false };
        Ok((Ending::Exited(code.cast_signed()), total))
    }
}

/// Whether this process may end another. It does not.
pub fn can_signal(process: u32) -> bool {
    // SAFETY: the result is null, or a new handle that nothing else owns.
    unsafe { owned(OpenProcess(PROCESS_TERMINATE, 0, process)) }.is_ok()
}

fn create_job(limits: Limits) -> io::Result<OwnedHandle> {
    // SAFETY: null asks for the defaults, and the result is null or a new handle.
    let job = unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?;
    let mut wanted = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    wanted.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        | JOB_OBJECT_LIMIT_JOB_MEMORY;
    wanted.JobMemoryLimit =
        limits.memory.saturating_add(COMMIT_HEADROOM).try_into().unwrap_or(usize::MAX);
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&wanted) as u32);
    // SAFETY: the handle is open, and the struct and size are those of the class.
    succeeded(unsafe {
        SetInformationJobObject(job.as_raw_handle(), class, (&raw const wanted).cast(), size)
    })?;
    Ok(job)
}

/// The error of a call that returns zero when it fails.
fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Text as Windows takes it: UTF-16, with a zero at the end.
fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// Takes ownership of a handle, or fails if it is null.
///
/// # Safety
///
/// `handle` must be null, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller vouches for it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Returns the peak working set, which can still be read after the process has ended.
fn peak_memory(process: &impl AsRawHandle) -> u64 {
    let size = size_of::<PROCESS_MEMORY_COUNTERS>() as u32;
    let mut counters = PROCESS_MEMORY_COUNTERS { cb: size, ..Default::default() };
    // SAFETY: the handle is open, and the size given is the struct's own.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64
}
