//! A Kattis or ICPC problem package, in the legacy format, the drafts of 2023, or that of 2025-09.

mod programs;
mod scoring;
mod test_settings;

use serde_json::Value;
use test_settings::TestSettings;

use super::{MEGABYTES, SECONDS, TestReader, megabytes, seconds};
use crate::fault::{Fault, FolderError};
use crate::files::{Settings, Tree, scalar};
use crate::package::{Package, StatedLimits, Test, number_in};
use crate::program::Role;

pub const SETTINGS: &str = "problem.yaml";
const SAMPLE: &str = "data/sample/";
const SECRET: &str = "data/secret/";

/// Reads the package, without its own programs in the `replaced` roles.
pub fn read(mut tree: Tree, replaced: &[Role]) -> Result<Package, FolderError> {
    let settings = tree.settings(SETTINGS)?;
    refuse_other_types(&settings)?;
    tree.constants = constants(&settings);
    let mut package = Package { limits: limits(&tree, &settings)?, ..Package::default() };
    programs::read(&tree, &settings, replaced, &mut package)?;

    let rules = TestSettings::of_folder(&tree, SECRET)?.rules(&settings, &package)?;
    package.rules.push(rules);
    let (mut reader, mut folders) = (TestReader::default(), Vec::new());
    let files_in = |top| tree.under(top).map(move |(path, inside)| (top, path, inside));
    for (top, path, inside) in [SAMPLE, SECRET].into_iter().flat_map(files_in) {
        if inside.to_lowercase().contains(".files/") {
            return Err(Fault::Unsupported { file: path.into(), what: ".files".into() }.into());
        }
        let Some((stem, _)) =
            path.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("in"))
        else {
            continue;
        };
        let own = TestSettings::of_test(&tree, stem)?;
        own.refuse_arguments()?;
        let rules = own.rules(&settings, &package)?;
        let folder = match inside.split_once('/') {
            Some((group, _)) if top == SECRET => format!("{top}{group}/"),
            _ => top.into(),
        };
        let answer = tree.find(&format!("{stem}.ans"));
        package.tests.push(Test {
            name: path.into(),
            input: reader.input(&tree, path)?,
            answer: answer.map(|path| reader.text(&tree, path)).transpose()?,
            is_public: top == SAMPLE || own.has_full_feedback()?,
            group: number_in(&mut folders, folder),
            rules: number_in(&mut package.rules, rules),
        });
    }
    scoring::read(&tree, &settings, &folders, &mut package)?;
    Ok(package)
}

/// Returns the words of `type`, whether it is a text or a list.
fn types(settings: &Settings) -> Vec<String> {
    settings.words("type").join(" ").split_whitespace().map(Into::into).collect()
}

fn is_legacy(settings: &Settings) -> bool {
    settings.words("problem_format_version").iter().all(|version| version.starts_with("legacy"))
}

fn refuse_other_types(settings: &Settings) -> Result<(), Fault> {
    let file = settings.file.clone();
    let words = [types(settings), settings.words("validation")].concat();
    if words.iter().any(|word| word == "interactive")
        || settings.flag("validation/interactive")? == Some(true)
    {
        return Err(Fault::Interactive { file });
    }
    let other =
        words.into_iter().find(|word| ["multi-pass", "submit-answer"].contains(&word.as_str()));
    other.map_or(Ok(()), |what| Err(Fault::Unsupported { file, what }))
}

/// Returns each `{{name}}` and `{{name.variant}}` with its value.
fn constants(settings: &Settings) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, value) in settings.get("constants").and_then(Value::as_object).into_iter().flatten()
    {
        let plain = value.get("value").unwrap_or(value);
        let variants = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(variant, value)| (format!("{name}.{variant}"), value));
        for (key, value) in
            variants.chain([(name.clone(), plain), (format!("{name}.value"), plain)])
        {
            constants.push((format!("{{{{{key}}}}}"), scalar(value)));
        }
    }
    constants
}

fn limits(tree: &Tree, settings: &Settings) -> Result<StatedLimits, Fault> {
    let mut time = settings.number("limits/time_limit", SECONDS)?;
    // The legacy format has no key for it, so contests ship the limit in one of these.
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let Some(file) = tree.find(name).filter(|_| time.is_none()) else { continue };
        let text = tree.text(file)?;
        if let Some(value) = text.lines().find_map(|line| line.trim().strip_prefix(key)) {
            let number = value.trim_matches([' ', '=', '\'', '"']).parse().ok();
            let bad = || Fault::BadSetting { file: file.into(), key: "timelimit".into() };
            time = Some(number.filter(|it| SECONDS.contains(it)).ok_or_else(bad)?);
        }
    }
    let (key, usual) = match is_legacy(settings) {
        true => ("limits/time_multiplier", 5.0),
        false => ("limits/time_multipliers/ac_to_time_limit", 2.0),
    };
    Ok(StatedLimits {
        time: time.map(seconds),
        memory: settings.number("limits/memory", MEGABYTES)?.map(megabytes),
        output: settings.number("limits/output", MEGABYTES)?.map(megabytes),
        is_time_exact: true,
        is_memory_exact: true,
        usual_memory: Some(megabytes(2048.0)),
        time_factor: Some(settings.number(key, 1.0..=1000.0)?.unwrap_or(usual)),
    })
}
