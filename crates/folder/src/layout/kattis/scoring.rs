//! The points of a package's groups.

use super::test_settings::{TestSettings, own_settings};
use super::{SAMPLE, SECRET, types};
use crate::fault::{Fault, FolderError};
use crate::files::{Settings, Tree, split_path};
use crate::package::{Group, Package, Unscorable};

const POINTS: std::ops::RangeInclusive<f64> = 0.0..=1e9;
const LEGACY_KEYS: [&str; 4] = ["accept_score", "grader_flags", "on_reject", "range"];

/// Why a group's points cannot be read.
enum ScoringError {
    Error(FolderError),
    Unscorable(Unscorable),
}

impl From<FolderError> for ScoringError {
    fn from(error: FolderError) -> Self {
        Self::Error(error)
    }
}

impl From<Fault> for ScoringError {
    fn from(fault: Fault) -> Self {
        Self::Error(fault.into())
    }
}

fn unscorable(settings: &Settings, setting: &str) -> ScoringError {
    ScoringError::Unscorable(Unscorable { file: settings.file.clone(), setting: setting.into() })
}

/// Gives the package a group for each of the `folders`. In a pass-fail problem every test is worth
/// the same, as in a plain folder.
pub fn read(
    tree: &Tree,
    problem: &Settings,
    folders: &[String],
    package: &mut Package,
) -> Result<(), FolderError> {
    let name = |folder: &String| split_path(folder.trim_end_matches('/')).1.to_owned();
    package.set_unscored_groups(folders.iter().map(name));
    if types(problem).iter().any(|it| it == "scoring") {
        match scored_groups(tree, problem, folders, &package.groups) {
            Ok(groups) => package.groups = groups,
            Err(ScoringError::Unscorable(why)) => package.unscorable = Some(why),
            Err(ScoringError::Error(error)) => return Err(error),
        }
    }
    Ok(())
}

/// Returns the `counted` groups, whose weights are their numbers of tests, with their points.
fn scored_groups(
    tree: &Tree,
    problem: &Settings,
    folders: &[String],
    counted: &[Group],
) -> Result<Vec<Group>, ScoringError> {
    if problem.words("grading/objective") == ["min"] {
        return Err(unscorable(problem, "objective: min"));
    }
    let is_deeper = |(path, inside): &(&str, &str)| {
        inside.matches('/').count() > 1 && path.ends_with("/testdata.yaml")
    };
    if let Some((path, _)) = tree.under(SECRET).find(is_deeper) {
        return Err(unscorable(&tree.settings(path)?, "testdata.yaml"));
    }
    let (secret, mut groups) = (own_settings(tree, SECRET)?, Vec::new());
    for (folder, counted) in folders.iter().zip(counted) {
        let (own, inherited) =
            (own_settings(tree, folder)?, TestSettings::of_folder(tree, folder)?);
        let is_legacy = super::is_legacy(problem)
            || LEGACY_KEYS.iter().any(|key| inherited.with(key).is_some());
        let (weight, needs_every_test) = match folder.as_str() {
            SAMPLE => (0.0, false),
            _ if is_legacy => legacy_points(&inherited, counted.weight)?,
            SECRET => (
                own.number("max_score", POINTS)
                    .map_err(|_| unscorable(&own, "max_score"))?
                    .unwrap_or(100.0),
                aggregation(&own).is_some_and(|it| it != "sum"),
            ),
            _ => {
                let points = ["max_score", "scoring/score"]
                    .into_iter()
                    .find_map(|key| own.number(key, POINTS).ok()?);
                // A folder with no settings of its own only sorts the tests of `secret`.
                match points {
                    Some(points) => (points, aggregation(&own).is_none_or(|it| it != "sum")),
                    None if tree.find(&own.file).is_none() => (counted.weight, false),
                    None => return Err(unscorable(&own, "max_score")),
                }
            }
        };
        if folder != SAMPLE && folder != SECRET && !adds_up_its_groups(&secret) {
            return Err(unscorable(&secret, "aggregation"));
        }
        let required = [&own, &secret]
            .into_iter()
            .filter(|_| folder != SAMPLE)
            .flat_map(|it| [it.words("require_pass"), it.words("scoring/require_pass")].concat());
        let earlier = |name: String| {
            let number = folders[..groups.len()]
                .iter()
                .position(|folder| *folder == format!("data/{name}/"));
            number.ok_or_else(|| unscorable(&own, "require_pass"))
        };
        let prerequisites = required.map(earlier).collect::<Result<_, _>>()?;
        groups.push(Group { name: counted.name.clone(), weight, needs_every_test, prerequisites });
    }
    match groups.iter().any(|group| group.weight > 0.0) {
        true => Ok(groups),
        false => Err(unscorable(&secret, "max_score")),
    }
}

fn aggregation(settings: &Settings) -> Option<String> {
    [settings.words("score_aggregation"), settings.words("scoring/aggregation")].concat().pop()
}

fn adds_up_its_groups(secret: &Settings) -> bool {
    let flags = secret.words("grader_flags");
    aggregation(secret).is_none_or(|it| it == "sum")
        && !flags.iter().any(|it| it == "min" || it == "max")
}

/// Returns the points of a group of `count` tests under the default grader, and whether it needs
/// every test.
fn legacy_points(settings: &TestSettings, count: f64) -> Result<(f64, bool), ScoringError> {
    let words = |key| settings.with(key).map(|it| it.words(key)).unwrap_or_default();
    let number = |key| {
        Ok::<_, Fault>(settings.with(key).map(|it| it.number(key, POINTS)).transpose()?.flatten())
    };
    let refuse = |key| settings.with(key).map_or(Ok((0.0, false)), |it| Err(unscorable(it, key)));
    if words("grading") == ["custom"] {
        return refuse("grading");
    } else if number("reject_score")?.is_some_and(|points| points > 0.0) {
        return refuse("reject_score");
    }
    let (flags, points) = (words("grader_flags"), number("accept_score")?.unwrap_or(1.0));
    // A group that is rejected earns nothing, whatever its tests have.
    let may_fail = flags.iter().any(|it| it == "always_accept" || it == "accept_if_any_accepted");
    match flags
        .iter()
        .rev()
        .map(String::as_str)
        .find(|it| ["sum", "avg", "min", "max"].contains(it))
    {
        Some("min") => Ok((points, true)),
        Some("max") if may_fail => refuse("grader_flags"),
        // Judging would stop at the first failure, so the tests' order would decide the points.
        _ if may_fail && words("on_reject") != ["continue"] => refuse("grader_flags"),
        Some("avg" | "max") => Ok((points, !may_fail)),
        _ => Ok((points * count, !may_fail)),
    }
}
