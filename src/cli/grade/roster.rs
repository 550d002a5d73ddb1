//! Shares files out among students, so that each is somebody's or is named as nobody's.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::exports::{Label, Owner};
use super::intake::{self, Content, Entry};
use super::names::{extension, is_course_material, says_late, stem, without_copy_number};
use super::programs;

pub struct Student {
    pub owner: Owner,
    /// Their paths start inside the student's folder, and all differ.
    pub files: Vec<Entry>,
    /// Code that lay beside their file, and that some program of the class uses.
    pub shared: Vec<Entry>,
    /// The names under which their work came, before an ID was read from those.
    pub aliases: Vec<Owner>,
    /// Whether a platform has named them, so that their name holds no number of the school's.
    pub is_labelled: bool,
}

#[derive(Default)]
pub struct Roster {
    /// Two of them may have one owner: only a teacher can tell a namesake from a second version.
    pub students: Vec<Student>,
    /// The files and folders that are no student's.
    pub unowned: Vec<String>,
}

/// A file, a folder or an archive that lies directly in some folder of the class.
pub struct Item {
    pub name: String,
    pub is_folder: bool,
    /// The file itself, or the folder's contents with paths that start inside it.
    pub entries: Vec<Entry>,
}

impl Item {
    /// Groups entries by their first folder, in order of name.
    pub fn all_in(entries: Vec<Entry>) -> Vec<Self> {
        let (mut items, mut folders) = (Vec::new(), BTreeMap::<String, Vec<Entry>>::new());
        for mut entry in entries {
            if entry.path.len() == 1 && !entry.is_folder() {
                let name = entry.name().into();
                items.push(Self { name, is_folder: false, entries: vec![entry] });
            } else {
                let inside = folders.entry(entry.path.remove(0)).or_default();
                inside.extend((!entry.path.is_empty()).then_some(entry));
            }
        }
        let folder = |(name, entries)| Self { name, is_folder: true, entries };
        items.extend(folders.into_iter().map(folder));
        items.sort_by(|a, b| (a.stem(), &a.name).cmp(&(b.stem(), &b.name)));
        items
    }

    /// The name without its extension. A folder has none, unless it stands for an archive.
    pub fn stem(&self) -> &str {
        let is_file = !self.is_folder || extension(&self.name) == "zip";
        if is_file { stem(&self.name) } else { &self.name }
    }

    pub fn has_work(&self) -> bool {
        self.entries.iter().any(Entry::is_work)
    }

    fn is_skipped(&self) -> bool {
        !self.is_folder && matches!(self.entries[0].content, Content::Skipped)
    }
}

impl Roster {
    /// Makes a student of each item with a program. Documents go with the student whose name they
    /// start with.
    pub fn of_items(items: Vec<Item>) -> Self {
        let loose = items.iter().filter(|item| !item.is_folder).flat_map(|item| &item.entries);
        let shared = programs::supporting(&Vec::from_iter(loose));
        let shared = Vec::from_iter(shared.into_iter().cloned());
        let shared_names = HashSet::<_>::from_iter(shared.iter().map(Entry::name));
        let (working, others): (Vec<_>, Vec<_>) = items
            .into_iter()
            .filter(|item| item.is_folder || !shared_names.contains(item.name.as_str()))
            .partition(Item::has_work);

        let (mut students, mut by_name) = (Vec::new(), HashMap::new());
        let mut unowned = Vec::from_iter(shared.iter().map(Entry::shown));
        for item in working.into_iter().chain(others) {
            let name = item.stem().to_owned();
            let is_document = !item.is_folder && without_copy_number(&name) == name;
            let starts = name.rmatch_indices(['_', '-', ' ']).map(|(at, _)| &name[..at]);
            let owner = [name.as_str()]
                .into_iter()
                .chain(starts.filter(|_| is_document))
                .find_map(|name| by_name.get(name).copied());
            match owner.filter(|_| !item.has_work()) {
                Some(number) => Student::add(&mut students[number], item.entries),
                None if item.is_skipped() || !item.has_work() && is_course_material(&item.name) => {
                    unowned.push(item.name);
                }
                None => {
                    by_name.entry(name.clone()).or_insert(students.len());
                    let mut student = Student::new(Owner { name, id: String::new() }, item.entries);
                    student.shared = if item.is_folder { Vec::new() } else { shared.clone() };
                    students.push(student);
                }
            }
        }
        students.iter_mut().for_each(|it| it.files.sort_by(|a, b| a.path.cmp(&b.path)));
        students.sort_by(|a, b| a.owner.cmp(&b.owner));
        Self { students, unowned }
    }

    /// The students whom a platform has labelled, and the entries with no label. The paths of those
    /// start below the folders that hold labels, which are sections or the export itself.
    pub fn of_labels(
        entries: Vec<Entry>,
        label: impl Fn(&str) -> Option<Label>,
    ) -> (Self, Vec<Entry>) {
        let (mut owned, mut rest) = (BTreeMap::<Owner, Vec<Entry>>::new(), Vec::new());
        let mut holders = BTreeSet::new();
        for entry in entries {
            let mut parts = entry.path.iter().enumerate();
            match parts.find_map(|(depth, part)| Some((depth, label(part)?))) {
                Some((depth, Label { owner, path, is_late })) => {
                    holders.extend((1..=depth).map(|end| entry.path[..end].to_vec()));
                    let path = [&path, &entry.path[depth + 1..]].concat();
                    owned.entry(owner).or_default().push(Entry {
                        path,
                        is_late: is_late || entry.path[..depth].iter().any(|it| says_late(it)),
                        ..entry
                    });
                }
                None => rest.push(entry),
            }
        }
        for Entry { path, .. } in &mut rest {
            let depth = (1..=path.len()).take_while(|&end| holders.contains(&path[..end])).count();
            path.drain(..depth);
        }
        rest.retain(|entry| !entry.path.is_empty());
        let students = owned
            .into_iter()
            .map(|(owner, files)| Student { is_labelled: true, ..Student::new(owner, files) })
            .collect();
        (Self { students, unowned: Vec::new() }, rest)
    }

    /// Adds what lay beside an export. A program there, such as one sent by mail, is a student's.
    pub fn add_unlabelled(&mut self, rest: Self) {
        self.unowned.extend(rest.unowned);
        for student in rest.students {
            match student.has_work() {
                true => self.students.push(student),
                false => self.unowned.extend(student.files.iter().map(Entry::shown)),
            }
        }
        self.students.sort_by(|a, b| a.owner.cmp(&b.owner));
    }

    /// Marks all the work as late, if it came in a folder or an archive whose `name` says so.
    pub fn mark_if_late(&mut self, name: &str) {
        self.students.iter_mut().for_each(|student| student.mark_if_late(name));
    }

    /// Adds the students of the folder called `name`, which becomes part of their IDs.
    pub fn add_group(&mut self, name: &str, mut group: Self) {
        group.mark_if_late(name);
        for Student { owner, .. } in &mut group.students {
            owner.id = format!("{name} {}", owner.id).trim_end().into();
        }
        self.students.extend(group.students);
        self.unowned.extend(group.unowned.iter().map(|it| format!("{name}/{it}")));
    }
}

impl Student {
    fn new(owner: Owner, files: Vec<Entry>) -> Self {
        let mut student = Self {
            owner,
            files: Vec::new(),
            shared: Vec::new(),
            aliases: Vec::new(),
            is_labelled: false,
        };
        student.add(files);
        student
    }

    pub fn mark_if_late(&mut self, name: &str) {
        if says_late(name) {
            self.files.iter_mut().for_each(|file| file.is_late = true);
        }
    }

    pub fn add(&mut self, files: Vec<Entry>) {
        let mut taken = HashSet::from_iter(self.files.iter().map(|entry| entry.path.clone()));
        for mut entry in files.into_iter().filter(|entry| !entry.is_folder()) {
            // A file's name may have been all label.
            if entry.path.is_empty() {
                entry.path.push(self.owner.name.clone());
            }
            intake::make_unique(&mut entry.path, &mut taken);
            self.files.push(entry);
        }
    }

    pub fn has_work(&self) -> bool {
        self.files.iter().any(Entry::is_work)
    }
}
