//! The names that learning platforms give to what students hand in.

use std::collections::HashSet;

/// Whose a file or a folder is.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// What tells namesakes apart, if the platform says.
    pub id: String,
}

/// The owner, and the parts of a path that stand for the rest of the name.
pub type Label = (Owner, Vec<String>);

fn label(name: &str, id: &str, rest: &[&str]) -> Label {
    let rest = rest.iter().filter(|part| !part.is_empty()).map(|&part| part.to_owned());
    (Owner { name: name.trim().into(), id: id.into() }, rest.collect())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Moodle and Blackboard put words of their own in a name, so theirs are known wherever they stand.
pub fn marked(name: &str) -> Option<Label> {
    moodle(name).or_else(|| blackboard(name))
}

/// `NAME_ID_assignsubmission_KIND_`, which is a folder or has the file's own name after it.
fn moodle(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((owner, ""));
    Some(label(name, id, &[rest.split_once('_').map_or("", |(_, file)| file)]))
}

/// `TASK_USER_attempt_DATE_FILE`, or `TASK_USER_attempt_DATE.txt` for the receipt.
fn blackboard(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_attempt_")?;
    let (date, file) = rest.split_at(rest.find(['_', '.'])?);
    let user = owner.split_once('_')?.1;
    let is_date = date.split('-').count() == 6 && date.split('-').all(is_number);
    let own = file.strip_prefix('_').map_or([rest, ""], |file| [date, file]);
    is_date.then(|| label(user, "", &own))
}

/// `NAME_ID_NUMBER_FILE`, with `LATE` after the name if it was.
pub fn canvas(name: &str) -> Option<Label> {
    let (name, rest) = name.split_once('_')?;
    let rest = ["LATE_", "late_"].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
    let [id, number, file] = Vec::from_iter(rest.splitn(3, '_'))[..] else { return None };
    // Schools write a year, a form and a seat so, as in `1_3_15_kim.py`.
    let is_id = |text: &str| is_number(text) && text.len() >= 3;
    (is_id(id) && is_id(number) && !is_number(name)).then(|| label(name, id, &[file]))
}

/// Other names can have that form, as in `hw_2024_1001_kim.py`, but then too few of them differ.
pub fn is_from_canvas<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let (labels, others): (Vec<_>, Vec<_>) = names.map(canvas).partition(Option::is_some);
    let owners = Vec::from_iter(labels.into_iter().flatten().map(|(owner, _)| owner));
    let [names, ids] = [|it: &Owner| it.name.clone(), |it: &Owner| it.id.clone()]
        .map(|part: fn(&Owner) -> String| HashSet::<_>::from_iter(owners.iter().map(part)).len());
    owners.len() > others.len()
        && 2 * names.min(ids) > names.max(ids)
        && (names > 1 || owners.len() == 1)
}
