//! What Windows can tell of this machine and this process.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Console::GetConsoleProcessList;
use windows_sys::Win32::System::ProcessStatus::{K32GetPerformanceInfo, PERFORMANCE_INFORMATION};

pub fn installed_memory() -> Option<u64> {
    let size = size_of::<PERFORMANCE_INFORMATION>() as u32;
    let mut info = PERFORMANCE_INFORMATION { cb: size, ..Default::default() };
    // SAFETY: the size given is the struct's own.
    let is_known = unsafe { K32GetPerformanceInfo(&mut info, size) } != 0;
    is_known.then(|| info.PhysicalTotal as u64 * info.PageSize as u64)
}

/// Returns the stack that a runtime's main thread is sure to have, which is the system's default.
pub fn deepest_stack() -> u64 {
    1 << 20
}

/// Another way to a file whose path is not ASCII, if the disk keeps a short name that is. The file's
/// own name stays, since a program may go by it.
pub fn ascii_alias(path: &Path) -> Option<PathBuf> {
    let part =
        path.ancestors().find(|part| part.file_name().is_some_and(|name| !name.is_ascii()))?;
    let long = super::wide(part);
    let mut short = [0; 1024];
    // SAFETY: `long` ends with a zero, and the length given is the buffer's own.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let short = PathBuf::from(OsString::from_wide(short.get(..length as usize)?));
    let alias: PathBuf = short.iter().chain(path.strip_prefix(part).ok()?).collect();
    (length > 0 && alias.as_os_str().is_ascii()).then_some(alias)
}

/// Whether the console was opened for this process alone, and so closes when it ends.
pub fn has_own_window() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the length given is the buffer's own.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 }
}
