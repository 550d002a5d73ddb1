//! A program that is ready to run.

use std::ffi::{OsStr, OsString};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{env, fs, io};

use super::tools;
use crate::judge::Trouble;
use crate::judge::seat::Invocation;
use crate::judge::source::{Source, pattern, restore_names};

pub(super) enum Runtime {
    Native(Invocation),
    /// `java`, and the arguments that say what it is to run.
    Jvm(PathBuf, Vec<String>),
    Python(Invocation),
    Node(Invocation),
}

pub struct Program {
    runtime: Runtime,
    origin: Option<Origin>,
}

struct Origin {
    copy: Source,
    users_name: String,
    root: String,
}

impl Program {
    pub(super) fn new(runtime: Runtime, path: &Path, copy: Source, root: &Path) -> Self {
        let users_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let root = format!("{}{MAIN_SEPARATOR}", root.display());
        Self { runtime, origin: Some(Origin { copy, users_name, root }) }
    }

    pub fn of_command(program: &OsStr, arguments: &[OsString]) -> Result<Self, Trouble> {
        let folder = Some(env::current_dir()?);
        let invocation = Invocation { folder, ..Invocation::new(&tools::named(program)?) };
        Ok(Self { runtime: Runtime::Native(invocation.with(arguments)), origin: None })
    }

    /// Puts a script in the folder where it will run, since it may look for its input beside itself.
    pub fn install(&self, folder: &Path) -> io::Result<()> {
        match (&self.runtime, &self.origin) {
            (Runtime::Python(_) | Runtime::Node(_), Some(Origin { copy, .. })) => {
                fs::write(folder.join(&copy.file_name), &copy.text)
            }
            _ => Ok(()),
        }
    }

    /// Heaps are pinned to the `memory` limit, or else the verdict would depend on the machine.
    pub fn invocation(&self, memory: u64) -> Invocation {
        let megabytes = (memory >> 20).max(16);
        let script = self.origin.iter().map(|origin| &origin.copy.file_name);
        match &self.runtime {
            Runtime::Native(invocation) => invocation.clone(),
            Runtime::Jvm(java, start) => Invocation::new(java)
                .with([format!("-Xms{}m", megabytes.min(64)), format!("-Xmx{megabytes}m")])
                .with(["-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"])
                .with(["-DONLINE_JUDGE=1", "-DBOJ=1"])
                .with(start),
            Runtime::Python(python) => python.clone().with(script),
            Runtime::Node(node) => {
                node.clone().with([format!("--max-old-space-size={megabytes}")]).with(script)
            }
        }
    }

    /// Rewrites a message about our copy so that it speaks of the user's own file.
    pub fn in_users_terms(&self, message: &str) -> String {
        let Some(Origin { copy, users_name, root }) = &self.origin else { return message.into() };
        let [root, file] = [root, &copy.file_name].map(|text| regex_lite::escape(text));
        let mention = pattern(&format!(r"(?:{root}\w+[/\\]|\./|\b){file}"));
        restore_names(&mention.replace_all(message, regex_lite::NoExpand(users_name)))
    }
}
