//! The other files of a program. They lie among unrelated exercises, so only those are taken that the
//! program imports, or that define what its compiler has missed.

pub mod c;
pub mod jvm;
pub mod others;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::{Submission, Toolchain};
use crate::source::{Edit, PortabilityWarning, Source, Syntax, Token, words_in};

const MAX_FILES: usize = 64;
const MAIN_NAMES: [&str; 3] = ["main", "_tmain", "wmain"];

/// The folder of the user's file. Paths start there, with `/` between their parts.
pub trait Folder {
    /// Returns a file's bytes, or `None` if it is no file or too large for a source.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// Returns the names of the files in a folder, in order.
    fn list(&self, path: &str) -> Vec<String>;
}

/// How the files of one language refer to one another.
#[derive(Clone, Copy)]
pub struct Modules {
    /// Returns what a file imports, given its syntax and its path.
    pub imports: fn(&Syntax, &str) -> Vec<Import>,
    /// For a language in which one file sees what another defines, without naming that file.
    pub linking: Option<Linking>,
}

#[derive(Clone, Copy)]
pub struct Linking {
    pub defines: for<'a> fn(&Syntax<'a>) -> Vec<&'a str>,
    /// Whether a file that defines this name again belongs to another program.
    pub is_unique: fn(&str) -> bool,
    /// How the copies spell a defined name that is not ASCII, if they must.
    pub to_ascii: Option<fn(&str) -> String>,
}

pub struct Import {
    /// Where the file may be, the likeliest first.
    pub paths: Vec<String>,
    pub by: Reference,
    /// Whether the online judge would skip it, as under `#ifdef LOCAL`.
    pub is_inactive: bool,
}

impl Import {
    fn new(paths: impl Into<Vec<String>>, by: Reference) -> Self {
        Self { paths: paths.into(), by, is_inactive: false }
    }
}

/// What is looked for in the files beside a program.
#[derive(Clone, Default)]
pub struct Wants {
    /// The names that its compiler has missed.
    pub names: BTreeSet<String>,
    /// Whether another program's file is off limits, since it may be another student's.
    pub is_in_a_class: bool,
    /// Whether a header may supply `main`, as the libraries of some validators do.
    pub allows_borrowed_main: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Reference {
    /// A path in the source, which is changed to the copy's.
    Literal(Range<usize>),
    /// A module's name, so the copy keeps its path.
    Name,
    /// The compiler must be given the file.
    Command,
}

pub struct ExtraSourceFile {
    /// From the folder of the user's file.
    pub path: String,
    pub file_name: String,
    pub text: String,
    /// Whether the compiler is given it beside the main file.
    pub is_unit: bool,
    pub is_inactive: bool,
}

/// One file of the program. The first part is the user's own file.
struct Part {
    path: String,
    submission: Submission,
    by: Reference,
    is_inactive: bool,
}

struct FileCollector<'a> {
    folder: &'a dyn Folder,
    toolchain: &'static Toolchain,
    wants: &'a Wants,
    parts: Vec<Part>,
    /// What each file that has been considered defines.
    definitions: HashMap<String, Vec<String>>,
}

impl Submission {
    pub fn with_extra_files(self, folder: &dyn Folder, wants: &Wants) -> Self {
        let toolchain = self.toolchain;
        let own = Part {
            path: self.source.name.clone(),
            submission: self,
            by: Reference::Command,
            is_inactive: false,
        };
        let mut collector = FileCollector {
            folder,
            toolchain,
            wants,
            parts: vec![own],
            definitions: HashMap::new(),
        };
        collector.collect();
        collector.rename_to_ascii();
        let mut parts = collector.parts.into_iter();
        let mut whole = parts.next().expect("the user's file is one").submission;
        for Part { path, submission, by, is_inactive } in parts {
            let redirected = submission.files.iter().filter(|file| file.role.is_likely());
            let edits: Vec<_> = redirected.clone().flat_map(|file| file.edits.clone()).collect();
            let of_files = redirected.flat_map(|file| &file.portability_warning);
            let warnings = submission.portability_warnings.iter().chain(of_files);
            let is_only_for_main = |it: &PortabilityWarning| {
                matches!(it, PortabilityWarning::ClassNotMain(_) | PortabilityWarning::Package(_))
            };
            let warnings = warnings.filter(|it| !is_only_for_main(it) && !is_inactive);
            whole.portability_warnings.extend(warnings.cloned());
            let (text, is_unit) = (submission.copy(&edits).text, by == Reference::Command);
            whole.stand_ins.extend(submission.stand_ins);
            whole.add_to_prelude(submission.prelude);
            whole.extra_files.push(ExtraSourceFile {
                path,
                file_name: submission.file_name,
                text,
                is_unit,
                is_inactive,
            });
        }
        if whole.extra_files.iter().any(|it| it.file_name.eq_ignore_ascii_case(&whole.file_name)) {
            whole.file_name.insert_str(0, "judged_");
        }
        let needed = whole.extra_files.iter().filter(|it| !it.is_inactive);
        let paths = Vec::from_iter(needed.map(|it| it.path.clone()));
        if !paths.is_empty() {
            whole.portability_warnings.push(PortabilityWarning::SeveralFiles(paths));
        }
        whole
    }
}

impl FileCollector<'_> {
    /// Collects the files that the program needs. Translation units come last, since an included
    /// file is none.
    fn collect(&mut self) {
        let (mut followed, mut units) = (0, Vec::new());
        while self.parts.len() <= MAX_FILES {
            if let Some(Part { path, submission, .. }) = self.parts.get(followed) {
                let imports = (self.toolchain.modules.imports)(&submission.syntax(), path);
                for mut import in imports {
                    import.is_inactive |= self.parts[followed].is_inactive;
                    match import.by {
                        Reference::Command if import.is_inactive => {}
                        Reference::Command => units.extend(import.paths),
                        _ => self.import(followed, import),
                    }
                }
                followed += 1;
            } else if let Some(path) = units.pop().map(|it| normalized(&it)) {
                if self.may_join(&path) {
                    self.add(&path, Reference::Command);
                }
            } else if self
                .defining_file()
                .and_then(|it| self.add(&it, Reference::Command))
                .is_none()
            {
                break;
            }
        }
    }

    fn import(&mut self, importer: usize, Import { paths, by, is_inactive }: Import) {
        let known = self.parts.len();
        let Some(number) = paths.iter().find_map(|path| self.add(&normalized(path), by.clone()))
        else {
            return;
        };
        self.parts[number].is_inactive =
            is_inactive && (number == known || self.parts[number].is_inactive);
        if let Reference::Literal(range) = by {
            let edit = Edit::new(range, format!("./{}", self.parts[number].submission.file_name));
            self.parts[importer].submission.edits.push(edit);
        }
    }

    /// Returns the file's number, if it exists.
    fn add(&mut self, path: &str, by: Reference) -> Option<usize> {
        if let Some(known) = self.parts.iter().position(|part| part.path == path) {
            return Some(known);
        }
        if self.would_supply_main(path) {
            return None;
        }
        let (number, mut submission) = (self.parts.len(), self.read(path)?);
        let extension = |name: &str| name.rsplit('.').next().unwrap_or_default().to_owned();
        submission.file_name = match by {
            Reference::Name => path.to_owned(),
            // Java asks that a public class names its file.
            _ if submission.entry.is_some() && submission.file_name != self.toolchain.file_name => {
                submission.file_name
            }
            _ if submission.entry.is_some() && path == self.toolchain.file_name => {
                submission.file_name
            }
            Reference::Command if extension(path) == "c" => format!("tiltile-part{number}.c"),
            _ => format!("tiltile-part{number}.{}", extension(&submission.file_name)),
        };
        self.parts.push(Part { path: path.into(), submission, by, is_inactive: false });
        Some(number)
    }

    fn read(&self, path: &str) -> Option<Submission> {
        let bytes = self.folder.read(path).filter(|_| self.parts.len() <= MAX_FILES)?;
        Some(Submission::new(Source::new(path.into(), &bytes), self.toolchain))
    }

    /// Gives a class that is renamed in one file the same name in the others.
    fn rename_to_ascii(&mut self) {
        let Some(to_ascii) = self.toolchain.modules.linking.and_then(|it| it.to_ascii) else {
            return;
        };
        let names = BTreeSet::from_iter(self.defined().into_iter().filter(|name| !name.is_ascii()));
        for Part { submission, .. } in self.parts.iter_mut().filter(|_| !names.is_empty()) {
            let tokens = submission.syntax().tokens;
            let words = tokens.iter().filter(|it| it.is_word() && names.contains(it.text));
            let edits =
                Vec::from_iter(words.map(|word| Edit::new(word.range(), to_ascii(word.text))));
            submission.edits.extend(edits);
        }
    }

    fn defined(&mut self) -> Vec<String> {
        let paths = Vec::from_iter(self.parts.iter().map(|part| part.path.clone()));
        paths.iter().flat_map(|path| self.defined_in(path)).collect()
    }

    /// Returns a file beside the program's that defines a name which is still wanted.
    fn defining_file(&mut self) -> Option<String> {
        if self.wants.names.is_empty() {
            return None;
        }
        let (defined, mut missing) = (self.defined(), self.wants.names.clone());
        missing.retain(|name| !defined.contains(name));
        let folders = BTreeSet::from_iter(self.parts.iter().map(|part| folder_of(&part.path)));
        let mut paths = Vec::new();
        for folder in folders {
            let names = self.folder.list(folder).into_iter();
            let sources = names.filter(|name| self.toolchain.is_language_of(name));
            paths.extend(sources.map(|name| format!("{folder}{name}")));
        }
        paths.sort_by_key(|path| !missing.contains(stem_of(path)));
        paths.into_iter().find(|path| {
            self.may_join(path) && self.defined_in(path).iter().any(|it| missing.contains(it))
        })
    }

    fn may_join(&mut self, path: &str) -> bool {
        let Some(Linking { is_unique, .. }) = self.toolchain.modules.linking else { return false };
        let (own, others) = (self.defined_in(path), self.defined());
        !self.would_supply_main(path)
            && self.parts.iter().all(|part| part.path != path)
            && !own.iter().any(|name| is_unique(name) && others.contains(name))
    }

    /// Whether the file at `path` has a `main` that could run in place of the user's own: because
    /// the user's file has none, or because in a class it may be another student's. Scripts start
    /// at their top, and not at a `main`.
    fn would_supply_main(&self, path: &str) -> bool {
        let is_program = || self.read(path).is_some_and(|it| defines_main(&it.syntax().tokens));
        let may_delegate =
            || !self.wants.is_in_a_class && defines_main(&self.parts[0].submission.syntax().tokens);
        let is_allowed =
            self.wants.allows_borrowed_main && Toolchain::of_source(path.as_ref()).is_none();
        !self.toolchain.is_script && !is_allowed && is_program() && !may_delegate()
    }

    fn defined_in(&mut self, path: &str) -> Vec<String> {
        let (folder, toolchain) = (self.folder, self.toolchain);
        let read = || {
            let text = Source::new(String::new(), &folder.read(path)?).text;
            let names = (toolchain.modules.linking?.defines)(&toolchain.parse(&text));
            Some(names.into_iter().map(str::to_owned).collect())
        };
        self.definitions.entry(path.into()).or_insert_with(|| read().unwrap_or_default()).clone()
    }
}

/// Whether `main(…)` stands in `code` with a body after it, and not only in a call or a prototype.
fn defines_main(code: &[Token]) -> bool {
    let mut named =
        code.windows(2).enumerate().filter(|(_, it)| it[0].is_any(&MAIN_NAMES) && it[1].is("("));
    named.any(|(at, _)| {
        let mut after = code[at..].iter().skip_while(|it| !it.is(")")).skip_while(|it| it.is(")"));
        after.next().is_some_and(|next| !next.is_any(&[";", ",", "}"]))
    })
}

/// Returns the folder of a path, with its last `/`.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

fn stem_of(path: &str) -> &str {
    let name = &path[folder_of(path).len()..];
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Resolves `.` and `..` in a path, so that each file has one path and is taken once.
fn normalized(path: &str) -> String {
    let mut parts = Vec::new();
    for (at, part) in path.split(['/', '\\']).enumerate() {
        match part {
            "." => {}
            "" if at > 0 => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Returns the names that a compiler or a linker says it cannot find, among some other words.
pub fn missed_names(messages: &str) -> impl Iterator<Item = String> {
    const BEFORE: [&str; 7] = [
        "  symbol: ",
        "error: package ",
        "undefined reference to",
        "undefined symbol",
        "LNK2019",
        "undefined: ",
        "nresolved reference",
    ];
    let naming = messages.lines().filter_map(|line| {
        let after = BEFORE.iter().find_map(|phrase| line.split_once(phrase)).map(|it| it.1);
        after.or(line.strip_suffix(", referenced from:"))
    });
    let words = naming.flat_map(words_in);
    // On macOS a symbol of C has a mark before it.
    words.flat_map(|word| [word, word.trim_start_matches('_')]).map(str::to_owned)
}
