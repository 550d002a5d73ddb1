//! Starts a process. The standard library's `Command` cannot start one in an AppContainer.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::Path;
use std::time::Duration;
use std::{env, io, iter, ptr, thread};

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, CREATE_UNICODE_ENVIRONMENT, CreateProcessW,
    DeleteProcThreadAttributeList, EXTENDED_STARTUPINFO_PRESENT, InitializeProcThreadAttributeList,
    PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES,
    PROCESS_INFORMATION, STARTF_USESTDHANDLES, STARTUPINFOEXW, UpdateProcThreadAttribute,
};

use super::container::Container;
use super::{owned, succeeded, wide};
use crate::native::process::Job;
use crate::native::process::limits::Streams;

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

/// A process that has not begun to run, and its first thread.
pub struct Suspended {
    pub process: OwnedHandle,
    pub thread: OwnedHandle,
}

/// Starts a job's program, suspended. It tries a few times: a virus scanner may hold a new program
/// for a moment, and Wine fails a start now and then.
pub fn spawn(job: &Job, streams: &Streams, container: Option<&Container>) -> io::Result<Suspended> {
    for pause in [10, 100, 500].map(Duration::from_millis) {
        match spawn_once(job, streams, container) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => thread::sleep(pause),
            started => return started,
        }
    }
    spawn_once(job, streams, container)
}

fn spawn_once(
    job: &Job,
    streams: &Streams,
    container: Option<&Container>,
) -> io::Result<Suspended> {
    let handles = streams.each_ref().map(AsRawHandle::as_raw_handle);
    for handle in handles {
        // SAFETY: the handle is open.
        succeeded(unsafe {
            SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
        })?;
    }
    let capabilities = container.map(Container::capabilities);
    let mut attributes = AttributeList::new(1 + u32::from(capabilities.is_some()))?;
    // SAFETY: each value has its attribute's type, and is dropped after the list.
    unsafe {
        // Without this list it would also inherit the streams of the runs beside it.
        attributes.set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &handles)?;
        if let Some(capabilities) = &capabilities {
            attributes.set(PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES, capabilities)?;
        }
    }

    let mut startup =
        STARTUPINFOEXW { lpAttributeList: attributes.0.as_mut_ptr().cast(), ..Default::default() };
    let basic = &mut startup.StartupInfo;
    basic.cb = size_of::<STARTUPINFOEXW>() as u32;
    basic.dwFlags = STARTF_USESTDHANDLES;
    [basic.hStdInput, basic.hStdOutput, basic.hStdError] = handles;

    let CommandLine { application, mut text } = CommandLine::new(&job.program, &job.arguments);
    let environment = environment_block(&job.environment);
    let folder = wide(&job.folder);
    // Start it in a new process group, so that it does not get Ctrl-C.
    let flags = CREATE_SUSPENDED
        | CREATE_NEW_PROCESS_GROUP
        | CREATE_UNICODE_ENVIRONMENT
        | EXTENDED_STARTUPINFO_PRESENT;
    let mut started = PROCESS_INFORMATION::default();
    // SAFETY: every text ends with a zero and outlives the call. The handles that come back are new.
    unsafe {
        succeeded(CreateProcessW(
            application.as_ptr(),
            text.as_mut_ptr(),
            ptr::null(),
            ptr::null(),
            1,
            flags,
            environment.as_ptr().cast(),
            folder.as_ptr(),
            (&raw const startup).cast(),
            &mut started,
        ))?;
        Ok(Suspended { process: owned(started.hProcess)?, thread: owned(started.hThread)? })
    }
}

/// A `PROC_THREAD_ATTRIBUTE_LIST`, in memory that is aligned for it.
struct AttributeList(Vec<usize>);

impl AttributeList {
    fn new(count: u32) -> io::Result<Self> {
        let mut size = 0;
        // SAFETY: the first call only gives the size, and the second gets a buffer of that size.
        unsafe {
            InitializeProcThreadAttributeList(ptr::null_mut(), count, 0, &mut size);
            let mut list = vec![0_usize; size.div_ceil(size_of::<usize>())];
            let start = list.as_mut_ptr().cast();
            succeeded(InitializeProcThreadAttributeList(start, count, 0, &mut size))?;
            Ok(Self(list))
        }
    }

    /// Sets one attribute of the process to come.
    ///
    /// # Safety
    ///
    /// `value` must be of the type that `attribute` takes, and outlive the list.
    unsafe fn set<T>(&mut self, attribute: u32, value: &T) -> io::Result<()> {
        // SAFETY: the list is initialised, and the caller vouches for the value.
        succeeded(unsafe {
            UpdateProcThreadAttribute(
                self.0.as_mut_ptr().cast(),
                0,
                attribute as usize,
                ptr::from_ref(value).cast(),
                size_of::<T>(),
                ptr::null_mut(),
                ptr::null(),
            )
        })
    }
}

impl Drop for AttributeList {
    fn drop(&mut self) {
        // SAFETY: the list was initialised.
        unsafe { DeleteProcThreadAttributeList(self.0.as_mut_ptr().cast()) };
    }
}

struct CommandLine {
    application: Vec<u16>,
    text: Vec<u16>,
}

impl CommandLine {
    /// Makes the command line. A batch file, such as Kotlin's compiler or a version manager's shim,
    /// is given to `cmd`.
    fn new(program: &OsStr, arguments: &[OsString]) -> Self {
        let extension = Path::new(program).extension().unwrap_or_default();
        let is_batch = ["bat", "cmd"].iter().any(|it| extension.eq_ignore_ascii_case(it));
        let words = iter::once(program).chain(arguments.iter().map(OsString::as_os_str));
        let words = Vec::from_iter(words.map(|word| quoted(word, is_batch))).join(&u16::from(b' '));
        if !is_batch {
            return Self { application: wide(program), text: [words, vec![0]].concat() };
        }
        let windows = env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into());
        let text = "cmd.exe /d /v:off /s /c \"".encode_utf16().chain(words).chain([QUOTE, 0]);
        Self {
            application: wide(Path::new(&windows).join(r"System32\cmd.exe")),
            text: text.collect(),
        }
    }
}

/// Quotes an argument, unless it is plain, so that the C runtime reads it back as it is.
fn quoted(word: &OsStr, is_for_cmd: bool) -> Vec<u16> {
    let special = if is_for_cmd { " \t\"&|<>^(),;=" } else { " \t\"" };
    if !word.is_empty() && !word.to_string_lossy().contains(|it| special.contains(it)) {
        return word.encode_wide().collect();
    }
    let mut text = vec![QUOTE];
    let mut backslashes = 0;
    for unit in word.encode_wide() {
        if unit == QUOTE {
            // Backslashes are doubled only before a quotation mark. `cmd` knows no `\"`.
            text.extend(iter::repeat_n(BACKSLASH, backslashes));
            text.push(if is_for_cmd { QUOTE } else { BACKSLASH });
        }
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        text.push(unit);
    }
    text.extend(iter::repeat_n(BACKSLASH, backslashes).chain([QUOTE]));
    text
}

/// Returns the variables as Windows takes them: sorted by name, in which case does not matter.
fn environment_block(variables: &[(OsString, OsString)]) -> Vec<u16> {
    let by_name = BTreeMap::from_iter(variables.iter().map(|it| (it.0.to_ascii_uppercase(), it)));
    let entries = by_name
        .into_values()
        .flat_map(|(name, value)| name.encode_wide().chain([u16::from(b'=')]).chain(wide(value)));
    entries.chain([0, 0]).collect()
}
