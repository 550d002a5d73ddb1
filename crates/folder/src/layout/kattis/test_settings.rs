//! The settings of a test or a group, which inherits from the folders round it.

use serde_json::Value;
use tiltile_judge::problem::{Comparison, Tolerance, ToleratedWords};

use crate::fault::{Fault, FolderError};
use crate::files::{Settings, Tree, scalar, split_path, words_of};
use crate::package::{Package, Rules};
use crate::program::Program;

/// The settings files that apply, the nearest first.
pub struct TestSettings(Vec<Settings>);

impl TestSettings {
    /// Reads the settings of a folder, whose path ends with `/`.
    pub fn of_folder(tree: &Tree, folder: &str) -> Result<Self, FolderError> {
        let folders = folder.rmatch_indices('/').map(|(at, _)| &folder[..=at]);
        folders.map(|folder| own_settings(tree, folder)).collect::<Result<_, _>>().map(Self)
    }

    /// Reads the settings of the test whose path, without its extension, is `stem`.
    pub fn of_test(tree: &Tree, stem: &str) -> Result<Self, FolderError> {
        let mut settings = Self::of_folder(tree, split_path(stem).0)?;
        settings.0.insert(0, tree.settings(&format!("{stem}.yaml"))?);
        Ok(settings)
    }

    /// Returns the nearest file that has `key`.
    pub fn with(&self, key: &str) -> Option<&Settings> {
        self.0.iter().find(|settings| settings.get(key).is_some())
    }

    /// Returns the nearest value of either key. The formats name many settings differently.
    fn either(&self, keys: [&str; 2]) -> Option<&Value> {
        self.0.iter().find_map(|settings| keys.iter().find_map(|key| settings.get(key)))
    }

    pub fn refuse_arguments(&self) -> Result<(), Fault> {
        match self.with("args").filter(|settings| !settings.words("args").is_empty()) {
            Some(settings) => {
                Err(Fault::Unsupported { file: settings.file.clone(), what: "args".into() })
            }
            None => Ok(()),
        }
    }

    pub fn has_full_feedback(&self) -> Result<bool, Fault> {
        let flag = self.with("full_feedback").map(|settings| settings.flag("full_feedback"));
        Ok(flag.transpose()?.flatten() == Some(true))
    }

    pub fn rules(&self, problem: &Settings, package: &Package) -> Result<Rules, Fault> {
        let for_inputs = self.either(["input_validator_args", "input_validator_flags"]);
        let for_outputs = self.either(["output_validator_args", "output_validator_flags"]);
        let own = for_outputs.map(|value| words_of(value.get("flags").unwrap_or(value)));
        let checker_arguments =
            [problem.words("validator_flags"), own.unwrap_or_default()].concat();
        let comparison = match package.checkers.is_empty() {
            true => comparison(&checker_arguments).ok_or_else(|| {
                let key = ["output_validator_args", "output_validator_flags"]
                    .into_iter()
                    .find_map(|key| Some(self.with(key)?.bad(key)));
                key.unwrap_or_else(|| problem.bad("validator_flags"))
            })?,
            false => Comparison::default(),
        };
        let arguments =
            |validator| for_inputs.map(|value| arguments_for(validator, value)).unwrap_or_default();
        let validator_arguments = package.validators.iter().map(arguments).collect();
        Ok(Rules { validator_arguments, checker_arguments, comparison })
    }
}

/// Reads a folder's own settings, under either of their names.
pub fn own_settings(tree: &Tree, folder: &str) -> Result<Settings, FolderError> {
    let new = format!("{folder}test_group.yaml");
    tree.settings(&if tree.find(&new).is_some() { new } else { format!("{folder}testdata.yaml") })
}

/// Returns a validator's arguments from a setting for all validators, or for some by their names.
fn arguments_for(validator: &Program, setting: &Value) -> Vec<String> {
    let name = split_path(&validator.name).1;
    let is_meant =
        |other: &str| other == name || Some(other) == name.rsplit_once('.').map(|it| it.0);
    let Some(map) = setting.as_object() else { return words_of(setting) };
    let own = match (map.get("name"), map.get("flags")) {
        (Some(name), Some(flags)) => is_meant(&scalar(name)).then_some(flags),
        _ => map.iter().find(|(name, _)| is_meant(name)).map(|it| it.1),
    };
    own.map(words_of).unwrap_or_default()
}

/// Reads the arguments of the default output validator. Returns `None` for one that it does not have.
fn comparison(arguments: &[String]) -> Option<Comparison> {
    let mut comparison = Comparison { ignores_case: true, ..Comparison::default() };
    let mut words = arguments.iter().map(String::as_str);
    while let Some(word) = words.next() {
        match word {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.is_space_sensitive = true,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let error = words.next()?.parse().ok().filter(|error: &f64| *error >= 0.0)?;
                let exact =
                    Tolerance { absolute: 0.0, relative: 0.0, words: ToleratedWords::AllNumbers };
                let tolerance = comparison.tolerance.get_or_insert(exact);
                if word != "float_relative_tolerance" {
                    tolerance.absolute = error;
                }
                if word != "float_absolute_tolerance" {
                    tolerance.relative = error;
                }
            }
            _ => return None,
        }
    }
    Some(comparison)
}
