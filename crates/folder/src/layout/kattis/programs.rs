//! A package's accepted submissions, validators and included files.

use std::collections::BTreeMap;
use std::sync::Arc;

use tiltile_lang::toolchain::{IncludedFiles, Toolchain};

use super::is_legacy;
use crate::fault::Fault;
use crate::files::{Settings, Tree, split_path};
use crate::package::Package;
use crate::program::{Program, Protocol, Role};

/// The paths of one program's files.
struct ProgramFiles<'a> {
    /// The path of its file, or of its folder.
    name: String,
    paths: Vec<&'a str>,
}

pub fn read(
    tree: &Tree,
    settings: &Settings,
    replaced: &[Role],
    package: &mut Package,
) -> Result<(), Fault> {
    package.included = Arc::new(included(tree)?);
    let none = IncludedFiles::default();
    for files in programs_in(tree, "submissions/accepted/") {
        // One in each language is enough to choose from.
        let is_new =
            |new: &Program| package.solutions.iter().all(|it| it.toolchain.id != new.toolchain.id);
        let program = files.read(tree, &package.included)?.filter(is_new);
        package.solutions.extend(program);
    }
    if !replaced.contains(&Role::Validator) {
        for files in ["input_validators/", "input_format_validators/"]
            .iter()
            .flat_map(|it| programs_in(tree, it))
        {
            match files.read(tree, &none)? {
                Some(program) => package.validators.push(program),
                None => package.unusable_validator = Some(files.name),
            }
        }
    }
    let is_custom = settings.words("validation").first().is_some_and(|word| word == "custom");
    if !replaced.contains(&Role::Checker) && (is_custom || !is_legacy(settings)) {
        // That folder is one program, and the other holds several.
        let paths = Vec::from_iter(tree.under("output_validator/").map(|it| it.0));
        let single =
            (!paths.is_empty()).then(|| ProgramFiles { name: "output_validator".into(), paths });
        for files in single.into_iter().chain(programs_in(tree, "output_validators/")) {
            let program = files.read(tree, &none)?;
            package.checkers.push(program.ok_or(Fault::UnknownLanguage { program: files.name })?);
        }
        if is_custom && package.checkers.is_empty() {
            return Err(Fault::NeedsChecker);
        }
    }
    Ok(())
}

/// Returns the programs in a folder, each of which is a file or a folder.
fn programs_in<'a>(tree: &'a Tree, folder: &str) -> Vec<ProgramFiles<'a>> {
    let mut programs = BTreeMap::<_, Vec<_>>::new();
    for (path, inside) in tree.under(folder) {
        programs.entry(inside.split('/').next().unwrap_or_default()).or_default().push(path);
    }
    // Skip the headers and notes beside the programs.
    let is_program = |name: &str| {
        let is_header =
            Toolchain::is_code(name.as_ref()) && Toolchain::of_source(name.as_ref()).is_none();
        !is_header
            && !name.starts_with('.')
            && ![".md", ".txt"].iter().any(|end| name.to_lowercase().ends_with(end))
    };
    let programs = programs.into_iter().filter(|(name, _)| is_program(name));
    programs.map(|(name, paths)| ProgramFiles { name: format!("{folder}{name}"), paths }).collect()
}

impl ProgramFiles<'_> {
    /// Returns `None` for a program that cannot be run here.
    fn read(&self, tree: &Tree, included: &IncludedFiles) -> Result<Option<Program>, Fault> {
        if self.paths.iter().any(|path| ["build", "run"].contains(&split_path(path).1)) {
            return Ok(None);
        }
        let mut best = None;
        for &path in self.paths.iter().filter(|path| Toolchain::of_source(path.as_ref()).is_some())
        {
            let text = tree.text(path)?;
            if text.starts_with("#!")
                && text.lines().next().is_some_and(|line| line.contains("python2"))
            {
                return Ok(None);
            }
            let is_named_main =
                split_path(path).1.to_lowercase().trim_start_matches('_').starts_with("main");
            let rank = (is_named_main, text.contains("main(") || text.contains("__main__"));
            best = best.max(Some((rank, std::cmp::Reverse(path))));
        }
        let read = |(_, path): (_, std::cmp::Reverse<&str>)| {
            Program::read_with(tree, path.0, Protocol::Kattis, included)
        };
        Ok(best.map(read).transpose()?.map(|mut program| {
            program.name.clone_from(&self.name);
            program
        }))
    }
}

fn included(tree: &Tree) -> Result<IncludedFiles, Fault> {
    let mut included = IncludedFiles::default();
    for (path, inside) in tree.under("include/") {
        let Some((language, name)) = inside.split_once('/') else { continue };
        let toolchain = Toolchain::of_source(name.as_ref());
        // Such a file would be started in place of the program, which only a linker does for us.
        let is_driver = toolchain.is_some_and(|it| it.host.is_some())
            && name.to_lowercase().trim_start_matches('_').split(['.', '_']).next() == Some("main");
        if is_driver {
            return Err(Fault::Unsupported {
                file: path.into(),
                what: format!("include/{language}/{name}"),
            });
        }
        let files = match language {
            "default" => &mut included.default,
            "python3" => included.by_language.entry("python".into()).or_default(),
            _ => included.by_language.entry(language.into()).or_default(),
        };
        files.insert(name.into(), tree.text(path)?);
    }
    Ok(included)
}
