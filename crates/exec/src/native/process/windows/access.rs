//! The access control lists of files and folders.

use std::ffi::c_void;
use std::path::Path;
use std::sync::Mutex;
use std::{io, ptr};

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::Security::Authorization::{
    BuildTrusteeWithSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW,
    ConvertStringSidToSidW, EXPLICIT_ACCESS_W, GRANT_ACCESS, GetNamedSecurityInfoW,
    SDDL_REVISION_1, SE_FILE_OBJECT, SetEntriesInAclW, SetNamedSecurityInfoW,
};
use windows_sys::Win32::Security::{
    ACCESS_ALLOWED_ACE, ACL, DACL_SECURITY_INFORMATION, EqualSid, GetAce, SECURITY_ATTRIBUTES,
    SUB_CONTAINERS_AND_OBJECTS_INHERIT,
};
use windows_sys::Win32::Storage::FileSystem::CreateDirectoryW;

use super::{succeeded, wide};

/// Full access for the system, administrators and the owner, and nothing from the parent folder.
const PRIVATE: &str = "D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;FA;;;OW)";
const ACCESS_ALLOWED_ACE_TYPE: u8 = 0;

/// Memory that Windows allocated, and that `LocalFree` releases. It may be null.
pub struct LocalMemory(pub *mut c_void);

impl Drop for LocalMemory {
    fn drop(&mut self) {
        // SAFETY: the pointer is null, or came from a call that asks for this.
        unsafe { LocalFree(self.0) };
    }
}

/// A security identifier.
pub struct Sid(pub LocalMemory);

impl Sid {
    pub fn parse(text: &str) -> io::Result<Self> {
        let mut sid = LocalMemory(ptr::null_mut());
        // SAFETY: the text ends with a zero, and outlives the call.
        succeeded(unsafe { ConvertStringSidToSidW(wide(text).as_ptr(), &mut sid.0) })?;
        Ok(Self(sid))
    }
}

/// Creates a folder that other users cannot open, wherever it is.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut descriptor = LocalMemory(ptr::null_mut());
    // SAFETY: both texts end with a zero, and the descriptor outlives the second call.
    unsafe {
        succeeded(ConvertStringSecurityDescriptorToSecurityDescriptorW(
            wide(PRIVATE).as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor.0,
            ptr::null_mut(),
        ))?;
        let attributes = SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: descriptor.0,
            bInheritHandle: 0,
        };
        succeeded(CreateDirectoryW(wide(path).as_ptr(), &attributes))
    }
}

/// Gives `sid` some rights on a path and all that is under it, unless it has an entry there.
pub fn grant(path: &Path, sid: &Sid, rights: u32) -> io::Result<()> {
    // A list is read, extended and written back, so two threads could lose an entry.
    static EDITING: Mutex<()> = Mutex::new(());
    let _editing = EDITING.lock();
    let path = wide(path);
    let mut descriptor = LocalMemory(ptr::null_mut());
    let mut extended = LocalMemory(ptr::null_mut());
    let mut list = ptr::null_mut();
    let mut entry = EXPLICIT_ACCESS_W {
        grfAccessPermissions: rights,
        grfAccessMode: GRANT_ACCESS,
        grfInheritance: SUB_CONTAINERS_AND_OBJECTS_INHERIT,
        ..Default::default()
    };
    // SAFETY: the path ends with a zero. `list` points into `descriptor`, which outlives its uses.
    unsafe {
        let (kind, part, none) = (SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, ptr::null_mut());
        checked(GetNamedSecurityInfoW(
            path.as_ptr(),
            kind,
            part,
            none,
            none,
            &mut list,
            ptr::null_mut(),
            &mut descriptor.0,
        ))?;
        // With no list everyone has access, and a new list would shut the user out.
        if list.is_null() || has_entry(list, sid) {
            return Ok(());
        }
        BuildTrusteeWithSidW(&mut entry.Trustee, sid.0.0);
        checked(SetEntriesInAclW(1, &entry, list, (&raw mut extended.0).cast()))?;
        let (nobody, list) = (ptr::null_mut(), extended.0.cast());
        checked(SetNamedSecurityInfoW(path.as_ptr(), kind, part, nobody, nobody, list, ptr::null()))
    }
}

/// Whether the list has an entry for `sid`.
///
/// # Safety
///
/// `list` must point to a valid access control list.
unsafe fn has_entry(list: *const ACL, sid: &Sid) -> bool {
    // SAFETY: the caller vouches for the list, and an entry's type is checked before its SID is read.
    unsafe {
        (0..(*list).AceCount).any(|index| {
            let mut entry: *mut ACCESS_ALLOWED_ACE = ptr::null_mut();
            GetAce(list, index.into(), (&raw mut entry).cast()) != 0
                && (*entry).Header.AceType == ACCESS_ALLOWED_ACE_TYPE
                && EqualSid((&raw mut (*entry).SidStart).cast(), sid.0.0) != 0
        })
    }
}

/// The error of a call that returns its error code.
fn checked(code: u32) -> io::Result<()> {
    if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code.cast_signed())) }
}
