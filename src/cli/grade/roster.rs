//! Finds the students in a class's files, so that every file is somebody's or is named as nobody's.

use std::collections::{BTreeMap, BTreeSet};

use super::exports::{self, Label, Owner};
use super::intake::{Content, Entry, extension, without_txt};
use super::programs;

/// What a teacher or a platform leaves beside the students' work.
const COMMON_EXTENSIONS: [&str; 10] =
    ["csv", "tsv", "xls", "xlsx", "md", "json", "xml", "in", "out", "ans"];
const COMMON_NAMES: [&str; 19] = [
    "readme",
    "index",
    "manifest",
    "input",
    "output",
    "sample",
    "samples",
    "example",
    "examples",
    "test",
    "tests",
    "testcases",
    "problem",
    "grades",
    "notes",
    "명단",
    "문제",
    "안내",
    "예제",
];
/// A folder with one of these in it is a project, and not a class.
const PROJECT_FOLDERS: [&str; 3] = ["src", "include", "lib"];

pub struct Student {
    pub owner: Owner,
    /// Their paths start inside the student's folder.
    pub files: Vec<Entry>,
    /// Code that lay beside their file, and that some program of the class uses.
    pub shared: Vec<Entry>,
}

pub struct Roster {
    pub students: Vec<Student>,
    /// The files and folders that are no student's.
    pub unowned: Vec<String>,
}

impl Roster {
    pub fn of(entries: Vec<Entry>) -> Self {
        let is_marked =
            |entry: &Entry| entry.path.iter().any(|part| exports::marked(part).is_some());
        if entries.iter().any(is_marked) {
            return Self::exported(entries, |_, part| exports::marked(part));
        }
        let tops = BTreeSet::from_iter(entries.iter().map(|entry| entry.path[0].as_str()));
        if exports::is_from_canvas(tops.into_iter()) {
            return Self::exported(entries, |depth, part| {
                exports::canvas(part).filter(|_| depth == 0)
            });
        }
        let roster = Self::by_name(entries);
        roster.unwrapped().unwrap_or(roster)
    }

    /// A folder that has been zipped has itself as its only student.
    fn unwrapped(&self) -> Option<Self> {
        let [only] = &self.students[..] else { return None };
        let is_in_a_project =
            |it: &Entry| it.path.len() > 1 && PROJECT_FOLDERS.contains(&&*it.path[0]);
        let inner = Some(&only.files)
            .filter(|files| files.len() > 1 && !files.iter().any(is_in_a_project))?;
        // Several loose files of one name would be their own contents for ever.
        inner.iter().find(|it| stem(&it.path[0]) != only.owner.name || it.path.len() > 1)?;
        let mut inner = Self::of(inner.clone());
        inner.unowned.extend(self.unowned.iter().cloned());
        (inner.students.iter().filter(|it| it.files.iter().any(Entry::is_source)).count() > 1)
            .then_some(inner)
    }

    /// A program that has no label, such as one that was sent by mail, is a student's too.
    fn exported(entries: Vec<Entry>, label: impl Fn(usize, &str) -> Option<Label>) -> Self {
        let labelled = |entry: &Entry| {
            entry
                .path
                .iter()
                .enumerate()
                .find_map(|(depth, part)| Some((depth, label(depth, part)?)))
        };
        // The folders above labels are sections, or the export itself.
        let above =
            entries.iter().filter_map(|entry| Some(entry.path[..labelled(entry)?.0].to_vec()));
        let above = BTreeSet::from_iter(above);
        let (mut owned, mut rest) = (BTreeMap::<Owner, Vec<Entry>>::new(), Vec::new());
        for entry in entries {
            if let Some((depth, (owner, own))) = labelled(&entry) {
                let path = [&own, &entry.path[depth + 1..]].concat();
                owned.entry(owner).or_default().push(Entry { path, ..entry });
            } else {
                let shared = |folder: &Vec<String>| {
                    folder.iter().zip(&entry.path).take_while(|(a, b)| a == b).count()
                };
                let path = entry.path[above.iter().map(shared).max().unwrap_or(0)..].to_vec();
                rest.extend((!path.is_empty()).then_some(Entry { path, ..entry }));
            }
        }
        let Self { students, mut unowned } = Self::by_name(rest);
        let (mut students, others): (Vec<_>, Vec<_>) =
            students.into_iter().partition(Student::has_work);
        unowned.extend(others.iter().flat_map(|other| other.files.iter().map(Entry::shown)));
        // A label with no number gives only a name, which a loose file may have too.
        for student in &mut students {
            student.files.extend(
                owned.remove(&student.owner).into_iter().flatten().filter(|it| !it.is_folder()),
            );
        }
        students
            .extend(owned.into_iter().map(|(owner, files)| Student::new(owner, files, Vec::new())));
        students.sort_by(|a, b| a.owner.cmp(&b.owner));
        Self { students, unowned }
    }

    /// Each folder is a student, and so are loose files that share a stem.
    fn by_name(entries: Vec<Entry>) -> Self {
        let is_loose = |entry: &Entry| entry.path.len() == 1 && !entry.is_folder();
        let loose = Vec::from_iter(entries.iter().filter(|entry| is_loose(entry)));
        let shared = Vec::from_iter(programs::supporting(&loose).into_iter().cloned());
        let mut owned = BTreeMap::<String, Vec<Entry>>::new();
        let mut unowned = Vec::from_iter(shared.iter().map(Entry::shown));
        for entry in
            entries.into_iter().filter(|entry| shared.iter().all(|it| it.path != entry.path))
        {
            let top = entry.path[0].clone();
            let is_file = is_loose(&entry) || extension(&top) == "zip";
            let is_common =
                is_loose(&entry) && COMMON_EXTENSIONS.contains(&extension(&top).as_str());
            match is_common {
                true => unowned.push(top),
                false => owned
                    .entry(if is_file { stem(&top) } else { &top }.into())
                    .or_default()
                    .push(entry),
            }
        }
        let mut students = Vec::new();
        for (name, mut files) in owned {
            let tops = BTreeSet::from_iter(files.iter().map(|entry| entry.path[0].clone()));
            let shared = if files.iter().any(is_loose) { shared.clone() } else { Vec::new() };
            for entry in files.iter_mut().filter(|entry| !is_loose(entry) && tops.len() == 1) {
                entry.path.remove(0);
            }
            let word = name.trim_end_matches(|it: char| it.is_ascii_digit() || " _-".contains(it));
            let is_common = COMMON_NAMES.contains(&word.to_lowercase().as_str());
            match Student::new(Owner { name, id: String::new() }, files, shared) {
                student if is_common && !student.has_work() => unowned.extend(tops),
                student => students.push(student),
            }
        }
        Self { students, unowned }
    }
}

impl Student {
    fn new(owner: Owner, mut files: Vec<Entry>, shared: Vec<Entry>) -> Self {
        files.retain(|entry| !entry.is_folder());
        // A file's name may have been all label.
        files
            .iter_mut()
            .filter(|it| it.path.is_empty())
            .for_each(|it| it.path.push(owner.name.clone()));
        Self { owner, files, shared }
    }

    fn has_work(&self) -> bool {
        self.files.iter().any(|it| matches!(it.content, Content::Source(_) | Content::Refused(_)))
    }

    /// What stays the same from run to run, and is no other student's.
    pub fn key(&self) -> String {
        format!("{}/{}", self.owner.name, self.owner.id)
    }
}

pub fn stem(name: &str) -> &str {
    let name = without_txt(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
