//! The names that learning platforms give to what students hand in.

use std::collections::{HashMap, HashSet};

use tiltile_i18n::decode;

use super::intake::{Content, Entry};
use super::names::{is_number, may_be_student, stem};

/// Whose a file or a folder is.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// What tells namesakes apart, if the platform says.
    pub id: String,
}

/// What a platform's name for a file or a folder says.
pub struct Label {
    pub owner: Owner,
    /// The parts of a path that stand for the rest of the name.
    pub path: Vec<String>,
    pub is_late: bool,
}

impl Label {
    fn new(name: &str, id: &str, path: &[&str]) -> Self {
        let path = path.iter().filter(|part| !part.is_empty()).map(|&part| part.to_owned());
        Self {
            owner: Owner { name: name.trim().into(), id: id.into() },
            path: path.collect(),
            is_late: false,
        }
    }
}

/// Parses `NAME_ID_assignsubmission_KIND_`, which is a folder or has the file's own name after it.
pub fn moodle(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((owner, ""));
    Some(Label::new(name, id, &[rest.split_once('_').map_or("", |(_, file)| file)]))
}

/// `TASK_USER_attempt_DATE_FILE`, or `TASK_USER_attempt_DATE.txt` for the receipt.
struct Attempt<'a> {
    task_and_user: &'a str,
    date: &'a str,
    /// Starts with `_` or `.`.
    ending: &'a str,
}

impl<'a> Attempt<'a> {
    fn parse(name: &'a str) -> Option<Self> {
        let (task_and_user, rest) = name.split_once("_attempt_")?;
        let (date, ending) = rest.split_at(rest.find(['_', '.'])?);
        let is_date = date.split('-').count() == 6 && date.split('-').all(is_number);
        (is_date && task_and_user.contains('_')).then_some(Self { task_and_user, date, ending })
    }
}

pub fn is_blackboard_receipt(name: &str) -> bool {
    Attempt::parse(name).is_some_and(|attempt| attempt.ending == ".txt")
}

/// Reads the names of one Blackboard export, in which both the task and the user may contain `_`.
pub struct Blackboard {
    /// How many of the `_`-separated words are the task's.
    task_words: usize,
}

impl Blackboard {
    /// Finds where the task ends in the names. The task is what all names start with, short of the
    /// user that a receipt states.
    pub fn of(entries: &[Entry]) -> Self {
        let parts = entries.iter().flat_map(|entry| &entry.path);
        let names = Vec::from_iter(parts.filter_map(|it| Some(Attempt::parse(it)?.task_and_user)));
        let shared = names.iter().map(|name| {
            let same = name.split('_').zip(names[0].split('_')).take_while(|(a, b)| a == b);
            same.count().min(name.matches('_').count())
        });
        let stated = entries.iter().filter_map(|entry| {
            let Content::Receipt(bytes) = &entry.content else { return None };
            // The first line is `Name: Kim Minsu (USER)`.
            let text = decode(bytes);
            let (_, user) = text.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(')?;
            let task = Attempt::parse(entry.name())?.task_and_user.strip_suffix(user)?;
            task.ends_with('_').then(|| task.matches('_').count())
        });
        Self { task_words: shared.chain(stated).min().unwrap_or(0) }
    }

    pub fn label(&self, name: &str) -> Option<Label> {
        let Attempt { task_and_user, date, ending } = Attempt::parse(name)?;
        let user = task_and_user.splitn(self.task_words + 1, '_').last()?;
        Some(match ending.strip_prefix('_') {
            Some(file) => Label::new(user, "", &[date, file]),
            None => Label::new(user, "", &[&format!("{date}{ending}")]),
        })
    }
}

/// Parses a name from Canvas: `NAME_ID_NUMBER_FILE`, or `NAME_ID_text.html` or `NAME_ID_link.html`
/// for an entry that is no file. `LATE` stands before the ID if the work was. With anonymous
/// grading there is no name, and the ID is `anon_` and five letters or digits.
pub fn canvas(name: &str) -> Option<Label> {
    // Schools write a year, a form and a seat so, as in `1_3_15_kim.py`.
    let is_id = |text: &str| is_number(text) && text.len() >= 3;
    let file_in = |rest: &[&str]| match rest {
        [entry @ ("text.html" | "link.html")] => Some((*entry).to_owned()),
        [number, file @ ..] if is_id(number) && !file.is_empty() => Some(file.join("_")),
        _ => None,
    };
    let words = Vec::from_iter(name.split('_'));
    if let ["anon", id, rest @ ..] | ["LATE", "anon", id, rest @ ..] = &words[..]
        && id.len() == 5
        && let Some(file) = file_in(rest)
    {
        return Some(Label {
            is_late: words[0] == "LATE",
            ..Label::new(&format!("anon_{id}"), "", &[&file])
        });
    }
    let at = (1..words.len()).find(|&at| is_id(words[at]))?;
    let (name, is_late) = match &words[..at] {
        [name @ .., "LATE" | "late"] if !name.is_empty() => (name.join("_"), true),
        name => (name.join("_"), false),
    };
    let is_year = is_number(&name) && name.len() <= 4;
    file_in(&words[at + 1..])
        .filter(|_| !is_year)
        .map(|it| Label { is_late, ..Label::new(&name, words[at], &[&it]) })
}

/// How many of the names in one folder are of each kind.
pub struct CanvasCount {
    pub students: usize,
    pub labelled: usize,
    pub unlabelled: usize,
}

/// Counts the names in one folder that may be from Canvas, or returns `None` if none is. Other
/// names can have that form, as `hw_2024_1001_kim.py` has, but then their names and IDs do not pair
/// up.
pub fn count_canvas<'a>(names: impl Iterator<Item = &'a str>) -> Option<CanvasCount> {
    let (labels, others): (Vec<_>, Vec<_>) = names.map(canvas).partition(Option::is_some);
    let owners = Vec::from_iter(labels.into_iter().flatten().map(|label| label.owner));
    let (mut name_of, mut names) = (HashMap::new(), HashSet::new());
    for Owner { name, id } in &owners {
        names.insert(name);
        if *name_of.entry(if id.is_empty() { name } else { id }).or_insert(name) != name {
            return None;
        }
    }
    let has_people = names.iter().any(|name| may_be_student(name, ""));
    (has_people && 2 * names.len() >= name_of.len()).then_some(CanvasCount {
        students: name_of.len(),
        labelled: owners.len(),
        unlabelled: others.len(),
    })
}

/// Canvas stores a second upload of `helper.py` as `helper-1.py`, which the program cannot import.
/// This gives one student's sources their names back, unless the name is taken or the code uses
/// the longer one.
pub fn restore_canvas_names(files: &mut [Entry]) {
    let original = |entry: &Entry| {
        let (name, stem) = (entry.name(), stem(entry.name()));
        let (start, number) = stem.rsplit_once('-')?;
        let is_numbered = !start.is_empty() && is_number(number) && number.len() <= 2;
        (is_numbered && entry.path.len() == 1 && entry.bytes().is_some())
            .then(|| format!("{start}{}", &name[stem.len()..]))
    };
    let wanted = Vec::from_iter(files.iter().map(|it| original(it).unwrap_or_else(|| it.shown())));
    let code = String::from_iter(files.iter().filter_map(|entry| entry.bytes().map(decode)));
    for (entry, name) in files.iter_mut().zip(&wanted).filter(|(it, _)| original(it).is_some()) {
        let own = [entry.name(), stem(entry.name())];
        let is_used = own.iter().any(|own| {
            ["\"", "'", "/"].iter().any(|before| code.contains(&format!("{before}{own}")))
        });
        if !is_used && wanted.iter().filter(|other| *other == name).count() == 1 {
            entry.path = vec![name.clone()];
        }
    }
}
