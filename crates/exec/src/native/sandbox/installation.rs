//! Finds the folders that a toolchain is installed in, so that the sandbox can allow just those.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The folders of a prefix that hold tools. Where the prefix holds the user's own files too, such
/// as the home folder or `~/.local`, only these are allowed.
const TOOL_PARTS: [&str; 7] =
    ["bin", "Scripts", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];
/// Prefixes that many programs share, and that may hold anyone's work.
const SHARED_PREFIXES: [&str; 3] = ["/usr", "/usr/local", "/opt"];

#[derive(Clone, Default)]
pub struct Installation {
    /// The files and folders that belong to it.
    pub readable: Vec<PathBuf>,
    /// `PATH`, and the other variables that lead to them.
    pub variables: Vec<(OsString, OsString)>,
}

impl Installation {
    /// Returns the installation of some `programs`, which said that they use the `reported` paths.
    /// `source_folder` holds the user's program, and so is no toolchain's.
    pub fn new(programs: &[&Path], reported: &[PathBuf], source_folder: &Path) -> Self {
        let personal = personal_folders(source_folder);
        // A virtual environment's Python is a link, and needs both its own prefix and the real one.
        let paths = programs.iter().copied().chain(reported.iter().map(PathBuf::as_path));
        let paths = paths.flat_map(|path| [real_folder_of(path), path.canonicalize().ok()]);
        let mut readable =
            Vec::from_iter(paths.flatten().flat_map(|path| allowed_for(&path, &personal)));
        readable.sort();
        readable.dedup_by(|later, earlier| later.starts_with(earlier));

        let mut installation = Self { readable, variables: Vec::new() };
        let beside_programs = programs.iter().filter_map(|it| Some(it.parent()?.to_owned()));
        let commands = beside_programs.chain(installation.own_part_of("PATH"));
        installation.set_list("PATH", commands.chain(system_commands()).collect());
        installation.set_list("LD_LIBRARY_PATH", installation.own_part_of("LD_LIBRARY_PATH"));
        installation
    }

    /// Allows the paths that the user's own `--compiler` or `--flags` name, as in `-I/home/me/lib`.
    pub fn allow_paths_in<'a>(&mut self, words: impl IntoIterator<Item = &'a OsString>) {
        for word in words.into_iter().filter_map(|word| word.to_str()) {
            let mut endings = word.char_indices().map(|(at, _)| Path::new(&word[at..]));
            let path = endings.find(|ending| ending.is_absolute());
            self.readable.extend(path.filter(|it| it.parent().is_some()).map(Path::to_owned));
        }
    }

    /// Returns the folders in one of the user's search paths that lie in this installation.
    fn own_part_of(&self, variable: &str) -> Vec<PathBuf> {
        let is_own = |folder: &PathBuf| {
            let real = folder.canonicalize().unwrap_or_default();
            folder.is_absolute() && self.readable.iter().any(|own| real.starts_with(own))
        };
        env::split_paths(&env::var_os(variable).unwrap_or_default()).filter(is_own).collect()
    }

    fn set_list(&mut self, variable: &str, folders: Vec<PathBuf>) {
        let is_new = |&(at, folder): &(usize, &PathBuf)| !folders[..at].contains(folder);
        let list = env::join_paths(folders.iter().enumerate().filter(is_new).map(|it| it.1));
        self.variables
            .extend(list.ok().filter(|it| !it.is_empty()).map(|it| (variable.into(), it)));
    }
}

fn system_commands() -> Vec<PathBuf> {
    match env::var_os("SystemRoot").filter(|_| cfg!(windows)) {
        Some(windows) => vec![Path::new(&windows).join("System32")],
        None => ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from).into(),
    }
}

/// Returns the folders that hold more than tools. Neither they nor their ancestors are allowed as a
/// whole.
fn personal_folders(source_folder: &Path) -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let in_home = [".local", ".cargo", "Desktop", "Documents", "Downloads"].map(|it| home.join(it));
    let in_use =
        [home, env::current_dir().unwrap_or_default(), env::temp_dir(), source_folder.into()];
    let all = in_home.into_iter().chain(in_use).chain(SHARED_PREFIXES.map(PathBuf::from));
    all.filter_map(|folder| folder.canonicalize().ok()).collect()
}

/// Returns a path with every link resolved but its last part.
fn real_folder_of(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)).filter(|it| it.exists())
}

/// Returns what must be readable for the tool that `path` is a part of.
fn allowed_for(path: &Path, personal: &[PathBuf]) -> Vec<PathBuf> {
    let is_tool_part = |part: &&Path| TOOL_PARTS.iter().any(|name| part.ends_with(name));
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    // Python on Windows and Zig keep their program beside `lib`, and not in `bin`.
    let prefix = match folder.join("lib").is_dir() {
        true => folder,
        false => folder.ancestors().find(is_tool_part).and_then(Path::parent).unwrap_or(folder),
    };
    let is_personal = personal.iter().any(|folder| folder.starts_with(prefix));
    if prefix.join("lib").is_dir() && !is_personal {
        return vec![prefix.into()];
    }
    let parts = TOOL_PARTS.iter().map(|part| prefix.join(part)).filter(|part| part.exists());
    let is_apart = |part: &PathBuf| !personal.iter().any(|folder| folder.starts_with(part));
    parts.filter(is_apart).chain(path.is_file().then(|| path.into())).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_tool_brings_its_own_prefix_and_nothing_of_the_users() {
        let root = tempfile::tempdir().unwrap();
        let home = root.path().canonicalize().unwrap();
        let files = ".pyenv/3.13/bin/python .pyenv/3.13/lib/os.py zig/zig zig/lib/c.h bin/node \
            lib/libnode.so gcc/lib/gcc/13/crt.o class/a.c class/cc lib/class/a.c .ssh/key";
        for file in files.split(' ').map(|file| home.join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let allowed = |tool: &str, personal: &str| {
            let paths = allowed_for(&home.join(tool), &[home.join(personal)]);
            let names = paths.iter().map(|it| it.strip_prefix(&home).unwrap().to_str().unwrap());
            Vec::from_iter(names).join(" ").replace('\\', "/")
        };
        assert_eq!(allowed(".pyenv/3.13/bin/python", "class"), ".pyenv/3.13");
        assert_eq!(allowed("zig/zig", "class"), "zig");
        assert_eq!(allowed("gcc/lib/gcc/13", "class"), "gcc");
        assert_eq!(allowed("bin/node", "class"), "bin lib bin/node");
        assert_eq!(allowed("bin/node", "lib/class"), "bin bin/node");
        assert_eq!(allowed("class/cc", "class"), "class/cc");
    }
}
