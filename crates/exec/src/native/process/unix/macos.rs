//! Finds and measures a program's processes through libproc.

use std::mem;
use std::time::Duration;

use libc::{c_int, c_void, pid_t};

use crate::native::process::limits::Sample;

pub const MAXRSS_UNIT: u64 = 1;
/// Orphans go to launchd, so they are followed from one look to the next instead.
pub const LOSES_ORPHANS: bool = true;

pub fn adopt_orphans() {}

pub struct Descendants {
    group: pid_t,
    known: Vec<pid_t>,
}

impl Descendants {
    pub fn of(leader: pid_t) -> Self {
        Self { group: leader, known: vec![leader] }
    }

    /// Returns the living members of the group, those seen before, and the descendants of both.
    pub fn list(&mut self) -> Vec<pid_t> {
        let mut waiting = mem::take(&mut self.known);
        waiting.extend(related(libc::proc_listpgrppids, self.group));
        while let Some(process) = waiting.pop() {
            if !self.known.contains(&process) && task(process).is_some() {
                self.known.push(process);
                waiting.extend(related(libc::proc_listchildpids, process));
            }
        }
        self.known.clone()
    }

    pub fn sample(&mut self) -> Sample {
        let mut sample = Sample::default();
        for task in self.list().into_iter().filter_map(task) {
            sample.cpu += duration(task.pti_total_user + task.pti_total_system);
            sample.memory += task.pti_resident_size;
            sample.is_busy |= task.pti_numrunning > 0;
        }
        sample
    }
}

type Lister = unsafe extern "C" fn(pid_t, *mut c_void, c_int) -> c_int;

fn related(list: Lister, to: pid_t) -> impl Iterator<Item = pid_t> {
    let mut processes: Vec<pid_t> = vec![0; 4096];
    // SAFETY: the size given is the buffer's, in bytes.
    unsafe { list(to, processes.as_mut_ptr().cast(), size_of_val(&processes[..]) as c_int) };
    processes.into_iter().filter(|&process| process > 0)
}

/// Returns a process's use of time and memory, or `None` once it has ended.
fn task(process: pid_t) -> Option<libc::proc_taskinfo> {
    let size = size_of::<libc::proc_taskinfo>() as c_int;
    // SAFETY: the struct is all numbers, and the size given is its own.
    unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let buffer = (&raw mut task).cast();
        (libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, buffer, size) == size)
            .then_some(task)
    }
}

/// Converts the kernel's ticks to a time. The kernel's ticks are nanoseconds on Intel only.
fn duration(ticks: u64) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(numerator_and_denominator: *mut [u32; 2]) -> c_int;
    }
    let mut ratio = [1, 1];
    // SAFETY: the C struct is two 32-bit numbers.
    unsafe { mach_timebase_info(&mut ratio) };
    Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1].max(1)))
}
