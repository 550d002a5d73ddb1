//! The sandbox on Windows: an AppContainer. A process in one has no network, cannot open other
//! processes, and uses only the system's files and those that are granted to its capabilities.
//!
//! Each path of a policy becomes a capability of its own, named by a digest of the path and the
//! rights. So a toolchain's folder is granted once, which is slow, and then serves every run.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{io, process, ptr};

use sha2::{Digest, Sha256};
use windows_sys::Win32::Security::Isolation::{
    CreateAppContainerProfile, DeleteAppContainerProfile,
};
use windows_sys::Win32::Security::{FreeSid, PSID, SECURITY_CAPABILITIES, SID_AND_ATTRIBUTES};
use windows_sys::Win32::Storage::FileSystem::{
    DELETE, FILE_GENERIC_EXECUTE, FILE_GENERIC_READ, FILE_GENERIC_WRITE,
};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleW, GetProcAddress};

use super::access::{Sid, grant};
use super::wide;
use crate::native::process::Policy;

const READ: u32 = FILE_GENERIC_READ | FILE_GENERIC_EXECUTE;
const WRITE: u32 = READ | FILE_GENERIC_WRITE | DELETE;
const SE_GROUP_ENABLED: u32 = 4;

/// An AppContainer for one launcher. Its profile is deleted when it is dropped.
pub struct Container {
    pub policy: Policy,
    name: Vec<u16>,
    identity: PSID,
    /// What `capabilities` points to.
    _sids: Vec<Sid>,
    capabilities: Vec<SID_AND_ATTRIBUTES>,
}

// SAFETY: the pointers are to memory that this value owns, and that belongs to no thread.
unsafe impl Send for Container {}

impl Container {
    pub fn new(policy: &Policy) -> io::Result<Self> {
        if !is_supported() {
            return Err(io::Error::other("AppContainer: not supported by this system"));
        }
        let mut sids = Vec::new();
        for path in &policy.readable {
            // This fails under Program Files, which every AppContainer can read already.
            sids.extend(capability(path, READ));
        }
        for path in &policy.writable {
            sids.push(capability(path, WRITE)?);
        }
        let enabled = |sid: &Sid| SID_AND_ATTRIBUTES { Sid: sid.0.0, Attributes: SE_GROUP_ENABLED };
        let capabilities = sids.iter().map(enabled).collect();

        let name = wide(unused_name());
        let mut identity = ptr::null_mut();
        // SAFETY: the name ends with a zero, and a null list goes with a count of 0.
        let result = unsafe {
            let name = name.as_ptr();
            CreateAppContainerProfile(name, name, name, ptr::null(), 0, &mut identity)
        };
        if result < 0 {
            return Err(io::Error::other(format!("AppContainer: error {result:#010x}")));
        }
        Ok(Self { policy: policy.clone(), name, identity, _sids: sids, capabilities })
    }

    /// Returns what a new process is given to run in the container. It points into `self`.
    pub fn capabilities(&self) -> SECURITY_CAPABILITIES {
        SECURITY_CAPABILITIES {
            AppContainerSid: self.identity,
            Capabilities: self.capabilities.as_ptr().cast_mut(),
            CapabilityCount: self.capabilities.len() as u32,
            Reserved: 0,
        }
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        // SAFETY: the name ends with a zero, and the identity came from the call that made the profile.
        unsafe {
            DeleteAppContainerProfile(self.name.as_ptr());
            FreeSid(self.identity);
        }
    }
}

/// Whether the system has AppContainers. Wine lacks the function, and ends a program that calls it.
fn is_supported() -> bool {
    // SAFETY: both names end with a zero. The library is loaded, since this program imports from it.
    unsafe {
        let library = GetModuleHandleW(wide("userenv.dll").as_ptr());
        GetProcAddress(library, c"CreateAppContainerProfile".as_ptr().cast()).is_some()
    }
}

/// Returns a new name. A profile has a folder of its own, so two programs that shared one could share files.
fn unused_name() -> String {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    format!("tiltile.{now}.{}.{}", process::id(), MADE.fetch_add(1, Ordering::Relaxed))
}

/// Grants `rights` on a path to the capability that stands for the two, and returns that.
fn capability(path: &OsStr, rights: u32) -> io::Result<Sid> {
    let digest = Sha256::digest([path.as_encoded_bytes(), &rights.to_le_bytes()].concat());
    let parts = digest.as_chunks().0.iter().map(|&part| u32::from_le_bytes(part).to_string());
    let sid = Sid::parse(&format!("S-1-15-3-1024-{}", Vec::from_iter(parts).join("-")))?;
    grant(Path::new(path), &sid, rights)?;
    Ok(sid)
}
