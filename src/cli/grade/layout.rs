//! Decides which files and folders of a class are students, or reports that this is unclear.

use std::fmt;

use super::exports::{self, Blackboard};
use super::intake::Entry;
use super::names::{is_course_material, is_group, is_section, may_be_student};
use super::roster::{Item, Roster, Student};
use super::{identity, programs};

/// So many differently named programs in the class's only folder make that folder the class.
const MIN_CLASS_SIZE: usize = 3;
/// One student seldom hands in so many programs.
const MANY_PROGRAMS: usize = 4;

/// The value of `--layout`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each file or folder that lies within so many folders is a student.
    Depth(usize),
    Canvas,
}

impl Layout {
    /// Reads `canvas`, `student`, `folder/student`, `folder/folder/student` and so on.
    pub fn parse(text: &str) -> Option<Self> {
        match &Vec::from_iter(text.split(['/', '\\']))[..] {
            ["canvas"] => Some(Self::Canvas),
            [folders @ .., "student"] if folders.iter().all(|it| *it == "folder") => {
                Some(Self::Depth(folders.len()))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Depth(depth) => write!(formatter, "{}student", "folder/".repeat(*depth)),
            Self::Canvas => formatter.write_str("canvas"),
        }
    }
}

/// A class that can be read in two ways.
#[derive(Debug)]
pub struct Ambiguity {
    /// The path of a file or folder that shows it.
    pub path: String,
    pub choices: [Layout; 2],
}

/// The students of the class called `name`. Without a `layout`, it is inferred from the names.
pub fn students(
    entries: Vec<Entry>,
    name: &str,
    layout: Option<Layout>,
) -> Result<Roster, Ambiguity> {
    // Moodle and Blackboard put words of their own in a name, so no layout changes their meaning.
    let blackboard = Blackboard::of(&entries);
    let (mut labelled, rest) =
        Roster::of_labels(entries, |part| exports::moodle(part).or_else(|| blackboard.label(part)));
    let mut rest = match layout {
        Some(Layout::Depth(depth)) => at_depth(rest, depth),
        Some(Layout::Canvas) => from_canvas(rest),
        None => match infer(rest, name) {
            Inferred { ambiguity: Some(ambiguity), .. } => return Err(ambiguity),
            Inferred { roster, .. } => roster,
        },
    };
    rest.students = identity::by_student_number(rest.students);
    match labelled.students.is_empty() {
        true => labelled = rest,
        false => labelled.add_unlabelled(rest),
    }
    labelled.mark_if_late(name);
    Ok(labelled)
}

fn from_canvas(entries: Vec<Entry>) -> Roster {
    let (mut roster, rest) = Roster::of_labels(entries, exports::canvas);
    roster.students.iter_mut().for_each(|it| exports::restore_canvas_names(&mut it.files));
    roster.add_unlabelled(at_depth(rest, 0));
    roster
}

fn at_depth(entries: Vec<Entry>, depth: usize) -> Roster {
    let is_group = |item: &Item| depth > 0 && item.is_folder && !item.entries.is_empty();
    let (groups, others): (Vec<_>, _) = Item::all_in(entries).into_iter().partition(is_group);
    let groups = groups
        .into_iter()
        .map(|item| Group { name: item.stem().into(), roster: at_depth(item.entries, depth - 1) });
    combine(groups.collect(), others)
}

/// A folder that holds students.
struct Group {
    name: String,
    roster: Roster,
}

/// The students of one folder: those in its `groups`, and its `others`.
fn combine(mut groups: Vec<Group>, others: Vec<Item>) -> Roster {
    // A single folder round the whole class gives no ID, and what lies beside it is the teacher's.
    if let [_] = groups[..]
        && !is_section(&groups[0].name)
        && !others.iter().any(Item::has_work)
    {
        let Group { name, mut roster } = groups.remove(0);
        roster.mark_if_late(&name);
        roster.unowned.extend(others.into_iter().map(|item| item.name));
        return roster;
    }
    let mut roster = Roster::default();
    groups.into_iter().for_each(|group| roster.add_group(&group.name, group.roster));
    let direct = Roster::of_items(others);
    roster.students.extend(direct.students);
    roster.unowned.extend(direct.unowned);
    roster
}

/// The students of one folder. Where that is ambiguous, `roster` is the reading with more of them.
struct Inferred {
    roster: Roster,
    /// Within how many further folders the deepest student lies.
    depth: usize,
    is_export: bool,
    ambiguity: Option<Ambiguity>,
}

/// What a folder with programs in it stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Student,
    Group,
    Unclear,
    /// A student, unless half of the items beside it are like it.
    LikelyStudent,
}

/// A folder with programs in it.
struct Candidate {
    item: Item,
    inside: Inferred,
    role: Role,
}

fn infer(entries: Vec<Entry>, parent: &str) -> Inferred {
    let items = Item::all_in(entries.clone());
    if let Some(export) = infer_canvas(&items, entries) {
        return export;
    }
    let working = items.iter().filter(|item| item.has_work()).count();
    let (folders, mut others): (Vec<_>, Vec<_>) =
        items.into_iter().partition(|item| item.is_folder && item.has_work());
    let candidates = Vec::from_iter(folders.into_iter().map(|item| {
        let inside = infer(item.entries.clone(), item.stem());
        let role = match working {
            1 => role_of_only_folder(item.stem(), parent, &inside),
            _ => role_among_others(item.stem(), &inside),
        };
        Candidate { item, inside, role }
    }));
    let likely = candidates.iter().filter(|it| it.role == Role::LikelyStudent).count();

    let (mut groups, mut depth, mut ambiguity) = (Vec::new(), 0, None);
    for Candidate { item, inside, role } in candidates {
        let found = match role {
            Role::Group => inside.ambiguity.map(|it| it.within(&item.name)),
            Role::Unclear | Role::LikelyStudent
                if role == Role::Unclear || 2 * likely >= working =>
            {
                let choices = [Layout::Depth(0), Layout::Depth(inside.depth + 1)];
                Some(Ambiguity { path: item.name.clone(), choices })
            }
            _ => {
                others.push(item);
                continue;
            }
        };
        (depth, ambiguity) = (depth.max(inside.depth + 1), ambiguity.or(found));
        groups.push(Group { name: item.stem().into(), roster: inside.roster });
    }
    Inferred { roster: combine(groups, others), depth, is_export: false, ambiguity }
}

/// Reads the folder with these `items` and `entries` as a Canvas export. Returns `None` if it
/// cannot be one.
fn infer_canvas(items: &[Item], entries: Vec<Entry>) -> Option<Inferred> {
    let handed_in = items.iter().filter(|item| item.has_work() || !is_course_material(&item.name));
    let count = exports::count_canvas(handed_in.map(|item| item.name.as_str()))?;
    let is_minority = count.labelled <= count.unlabelled;
    if is_minority && count.labelled == count.students {
        // Each file has a row of its own either way.
        return None;
    }
    let roster = from_canvas(entries);
    // `algo_2026_101_kim.py` and `algo_2026_102_lee.py` have the form of one student's files.
    let is_doubtful =
        is_minority || count.students == 1 && roster.students.iter().any(has_several_authors);
    let example = items.iter().find(|item| exports::canvas(&item.name).is_some())?;
    let choices = [Layout::Canvas, Layout::Depth(0)];
    let ambiguity = is_doubtful.then(|| Ambiguity { path: example.name.clone(), choices });
    Some(Inferred { roster, depth: 0, is_export: true, ambiguity })
}

fn has_several_authors(student: &Student) -> bool {
    let programs = Roster::of_items(Item::all_in(student.files.clone()));
    AuthorCount::of(&programs, &student.owner.name).personal > 1
}

/// Counts the would-be students in a folder who have a program that can start.
struct AuthorCount {
    /// Those whose name may be a person's.
    personal: usize,
    /// Those with a name such as `main` or `old`.
    impersonal: usize,
}

impl AuthorCount {
    fn of(roster: &Roster, folder: &str) -> Self {
        let authors = roster.students.iter().filter(|it| programs::has_program(&it.files));
        let (personal, impersonal): (Vec<_>, Vec<_>) =
            authors.partition(|it| may_be_student(&it.owner.name, folder));
        Self { personal: personal.len(), impersonal: impersonal.len() }
    }
}

/// Decides whether the only folder with programs is the whole class, or the only student.
fn role_of_only_folder(name: &str, parent: &str, inside: &Inferred) -> Role {
    let AuthorCount { personal, impersonal } = AuthorCount::of(&inside.roster, name);
    let (programs, rows) = (personal + impersonal, inside.roster.students.len());
    if inside.is_export || is_section(name) || personal >= MIN_CLASS_SIZE && personal > impersonal {
        Role::Group
    } else if name == parent || !may_be_student(name, "") {
        if personal > 0 || programs > 1 { Role::Group } else { Role::Student }
    } else if personal == 0 && programs < MANY_PROGRAMS || programs == 1 && rows < MANY_PROGRAMS {
        Role::Student
    } else {
        Role::Unclear
    }
}

fn role_among_others(name: &str, inside: &Inferred) -> Role {
    let AuthorCount { personal, impersonal } = AuthorCount::of(&inside.roster, name);
    if is_section(name)
        || is_group(name) && personal > impersonal
        || inside.is_export && personal > 1
    {
        Role::Group
    } else if personal >= MANY_PROGRAMS {
        Role::Unclear
    } else if personal > 1 || personal + impersonal >= MANY_PROGRAMS {
        Role::LikelyStudent
    } else {
        Role::Student
    }
}

impl Ambiguity {
    fn within(self, folder: &str) -> Self {
        let deeper = |layout| match layout {
            Layout::Depth(depth) => Layout::Depth(depth + 1),
            Layout::Canvas => Layout::Canvas,
        };
        Self { path: format!("{folder}/{}", self.path), choices: self.choices.map(deeper) }
    }
}
