//! Finds the students in a class's files, so that every file is somebody's or is named as nobody's.

use std::collections::{BTreeMap, BTreeSet};

use super::exports::{self, Label, Owner};
use super::intake::{Content, Entry, extension, without_txt};
use super::programs;

/// What a teacher or a platform leaves beside the students' work.
const COMMON_EXTENSIONS: [&str; 10] =
    ["csv", "tsv", "xls", "xlsx", "md", "json", "xml", "in", "out", "ans"];
const COMMON_NAMES: &str = "readme index manifest input output sample samples example examples test \
    tests testcases problem grades notes lib include 명단 문제 안내 예제";
/// A folder with code under one of these names is a project, and not a class.
const PROJECT_NAMES: [&str; 3] = ["src", "main", "solution"];
/// Fewer entries than this in a folder may well be one student's files.
const SMALL_CLASS: usize = 4;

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
        let Self { students, mut unowned } = Self::by_name(entries.clone());
        let (count, working) = (students.len(), students.iter().filter(|it| it.has_work()).count());
        let mut all = Vec::new();
        for student in students {
            let is_section = is_section(&student.owner.name);
            let may_be_class = student.has_work() && (working == 1 || is_section);
            let is_class = |inner: &Self| {
                is_section
                    || inner.students.len() >= SMALL_CLASS
                    || count == 1 && inner.working().count() > 1
            };
            let inner = may_be_class.then(|| Self::within(&student.owner.name, &entries)).flatten();
            match inner.filter(is_class) {
                Some(mut inner) if is_section => {
                    for Student { owner, .. } in &mut inner.students {
                        owner.id = format!("{} {}", student.owner.name, owner.id).trim_end().into();
                    }
                    all.extend(inner.students);
                    unowned.extend(inner.unowned);
                }
                Some(inner) => {
                    let beside =
                        entries.iter().filter(|it| !is_named(&it.path[0], &student.owner.name));
                    let beside = BTreeSet::from_iter(beside.map(|entry| entry.path[0].clone()));
                    return Self {
                        unowned: inner.unowned.into_iter().chain(beside).collect(),
                        ..inner
                    };
                }
                None => all.push(student),
            }
        }
        Self { students: all, unowned }
    }

    /// The class in the folder or archive called `name`, unless that is one project.
    fn within(name: &str, entries: &[Entry]) -> Option<Self> {
        // A program beside the folder, and of its name, shows that both are one student's.
        if entries.iter().any(|it| {
            it.path.len() == 1 && it.is_source() && without_copy_number(stem(it.name())) == name
        }) {
            return None;
        }
        let inside = entries.iter().filter(|it| it.path.len() > 1 && is_named(&it.path[0], name));
        let inside =
            inside.map(|it| Entry { path: it.path[1..].into(), content: it.content.clone() });
        let inner = Self::of(Some(Vec::from_iter(inside)).filter(|it| !it.is_empty())?);
        let is_project =
            inner.working().any(|it| PROJECT_NAMES.contains(&&*it.owner.name.to_lowercase()));
        (!is_project && inner.working().next().is_some()).then_some(inner)
    }

    fn working(&self) -> impl Iterator<Item = &Student> {
        self.students.iter().filter(|student| student.has_work())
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
                    .entry(if is_file { without_copy_number(stem(&top)) } else { &top }.into())
                    .or_default()
                    .push(entry),
            }
        }
        // `kim_report.pdf` goes with `kim.py`.
        for name in Vec::from_iter(owned.keys().cloned()) {
            let is_document =
                owned[&name].iter().all(|it| is_loose(it) && matches!(it.content, Content::Other));
            let mut starts = name.rmatch_indices(['_', '-', ' ']).map(|(at, _)| &name[..at]);
            if let Some(start) = starts.find(|&start| is_document && owned.contains_key(start)) {
                let files = owned.remove(&name).unwrap_or_default();
                owned.entry(start.into()).or_default().extend(files);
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
            let is_common = COMMON_NAMES.split(' ').any(|common| common == word.to_lowercase());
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

/// A browser calls a second download `kim (1).py`.
fn without_copy_number(stem: &str) -> &str {
    let parts = stem.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    parts
        .filter(|(_, number)| number.len() == 1 && number.parse::<u8>().is_ok())
        .map_or(stem, |it| it.0)
}

fn is_named(folder: &str, name: &str) -> bool {
    folder == name || extension(folder) == "zip" && without_copy_number(stem(folder)) == name
}

/// As `1분반`, `A반` or `Section 2`.
fn is_section(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_mark = |letter: char| letter.is_ascii_digit() || " _-".contains(letter);
    let lettered = name
        .strip_suffix('반')
        .is_some_and(|it| it.ends_with(|it: char| it.is_ascii_alphanumeric()));
    lettered || ["분반", "section"].contains(&name.trim_matches(is_mark))
}
