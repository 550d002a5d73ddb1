//! Finds and measures a program's processes through `/proc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use libc::pid_t;

use crate::native::process::limits::Sample;

pub const MAXRSS_UNIT: u64 = 1024;
pub const LOSES_ORPHANS: bool = false;

pub fn adopt_orphans() {
    #[cfg(any(target_os = "linux", target_os = "android"))]
    // SAFETY: this option takes a number and touches no memory.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

/// Finds a program's processes among the supervisor's descendants. It runs one program at a time,
/// and adopts its orphans.
pub struct Descendants(());

impl Descendants {
    pub fn of(_leader: pid_t) -> Self {
        Self(())
    }

    pub fn list(&mut self) -> Vec<pid_t> {
        // Some kernels do not list children, and then every process must be asked for its parent.
        let parents = (!Path::new("/proc/thread-self/children").exists()).then(all_parents);
        let mut found = vec![std::process::id() as pid_t];
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            match &parents {
                Some(pairs) => {
                    found.extend(pairs.iter().filter(|pair| pair.1 == parent).map(|pair| pair.0));
                }
                None => found.extend(children(parent)),
            }
            next += 1;
        }
        found.split_off(1)
    }

    pub fn sample(&mut self) -> Sample {
        // SAFETY: `sysconf` only reads constants of the system.
        let [page, ticks] = [libc::_SC_PAGESIZE, libc::_SC_CLK_TCK]
            .map(|name| unsafe { libc::sysconf(name) }.max(1) as u64);
        let mut sample = Sample::default();
        for process in self.list() {
            let Some(stat) = Stat::read(&folder(process)) else { continue };
            sample.cpu += Duration::from_millis(stat.cpu_ticks * 1000 / ticks);
            sample.memory += stat.resident_pages * page;
            sample.is_busy = sample.is_busy
                || stat.is_busy
                || threads(process).any(|thread| Stat::read(&thread).is_some_and(|it| it.is_busy));
        }
        sample
    }
}

fn folder(process: pid_t) -> PathBuf {
    format!("/proc/{process}").into()
}

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn threads(process: pid_t) -> impl Iterator<Item = PathBuf> {
    entries(folder(process).join("task"))
}

fn children(process: pid_t) -> Vec<pid_t> {
    let lists = threads(process).flat_map(|thread| fs::read_to_string(thread.join("children")));
    lists.collect::<Vec<_>>().join(" ").split_whitespace().flat_map(str::parse).collect()
}

fn all_parents() -> Vec<(pid_t, pid_t)> {
    let pair = |path: PathBuf| {
        Some((path.file_name()?.to_str()?.parse().ok()?, Stat::read(&path)?.parent))
    };
    entries("/proc".into()).filter_map(pair).collect()
}

#[derive(Debug, PartialEq)]
struct Stat {
    is_busy: bool,
    parent: pid_t,
    /// With those of the children that it has reaped.
    cpu_ticks: u64,
    resident_pages: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        Self::parse(&String::from_utf8_lossy(&fs::read(folder.join("stat")).ok()?))
    }

    fn parse(text: &str) -> Option<Self> {
        // The name before these fields may hold anything. proc(5) numbers them from 3.
        let fields: Vec<_> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            is_busy: matches!(*fields.first()?, "R" | "D"),
            parent: field(4)? as pid_t,
            cpu_ticks: (14..=17).map(field).sum::<Option<_>>()?,
            resident_pages: field(24)?,
        })
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_shift_the_fields() {
        let text = "7 (a) R 1 (b) S 3 7 7 0 -1 0 0 0 0 0 10 20 30 40 20 0 1 0 99 4096 55 0";
        let stat = Stat { is_busy: false, parent: 3, cpu_ticks: 100, resident_pages: 55 };
        assert_eq!(Stat::parse(text), Some(stat));
    }

    #[test]
    fn the_slow_way_finds_our_parent() {
        let pair = (std::process::id() as pid_t, std::os::unix::process::parent_id() as pid_t);
        assert!(all_parents().contains(&pair));
    }
}
