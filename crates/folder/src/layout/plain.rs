//! Plain inputs and answers, with the programs and the settings that testcase.ac adds to them.

use tiltile_i18n::{Message, say, some_of};
use tiltile_judge::problem::{Comparison, Tolerance, ToleratedWords};
use tiltile_lang::toolchain::Toolchain;

use super::test_files::{self, Pairing, TestFiles};
use super::{MEGABYTES, SECONDS, SuppliedParts, TestReader, megabytes, seconds};
use crate::fault::{Fault, FolderError};
use crate::files::{TESTLIB, Tree, split_path};
use crate::package::{Package, Rules, StatedLimits, Test, TestInput, number_in};
use crate::program::{Program, Role};

pub const SETTINGS: &str = "metadata.yaml";
const DEFAULT_TOLERANCE: Tolerance =
    Tolerance { absolute: 1e-6, relative: 1e-6, words: ToleratedWords::RealAnswers };
/// Names that people give to a problem's programs, and that this layout does not know.
const NEAR_MISSES: [&str; 9] =
    ["gen", "generate", "check", "chk", "val", "validate", "sol", "answer", "brute"];
/// The extensions of files that may share a program's name without being its source.
const NOT_SOURCE_EXTENSIONS: [&str; 14] =
    ["", "exe", "o", "obj", "class", "pyc", "h", "hpp", "md", "txt", "pdf", "in", "out", "ans"];

/// A file at the top of the folder.
struct TopFile<'a> {
    path: &'a str,
    /// In small letters.
    stem: String,
    is_source: bool,
    /// Whether it may be a program in a language that tiltile does not have.
    is_foreign: bool,
}

/// Reads the folder, without its own programs in the roles that are `supplied`.
pub fn read(tree: &Tree, supplied: &SuppliedParts) -> Result<Package, FolderError> {
    let settings = tree.settings(SETTINGS)?;
    let milliseconds = SECONDS.start() * 1e3..=SECONDS.end() * 1e3;
    let limits = StatedLimits {
        time: settings.number("timeLimitMs", milliseconds)?.map(|it| seconds(it / 1e3)),
        memory: settings.number("memoryLimitMb", MEGABYTES)?.map(megabytes),
        ..StatedLimits::default()
    };
    let mut package = Package { limits, ..empty_package(settings.flag("isSpecialJudge")?) };
    let files = top_files(tree);
    read_programs(tree, &files, supplied, &mut package)?;

    let mut names = Vec::new();
    package.tests = tests(tree, &mut names, &mut package.notes)?;
    let mut add = |name: &str, input, answer| {
        let group = number_in(&mut names, String::new());
        let name = name.into();
        package.tests.push(Test { name, input, answer, is_public: false, group, rules: 0 });
    };
    for file in files
        .iter()
        .filter(|file| file.stem.starts_with("singlegen") && (file.is_source || file.is_foreign))
    {
        let program = Program::read(tree, file.path)?;
        let answer =
            tree.find(&format!("{}.out", file.path)).map(|path| tree.data(path)).transpose()?;
        add(file.path, TestInput::PrintedBy(program.into()), answer);
    }
    if settings.flag("outputOnly")? == Some(true) {
        add(&settings.file, TestInput::Text("".into()), None);
    }
    package.set_unscored_groups(without_shared_folders(names));
    Ok(package)
}

/// Returns a package with no tests or programs. `is_special` tells whether it has a special judge, if that is known.
pub fn empty_package(is_special: Option<bool>) -> Package {
    // The online judge compares text, unless the problem has a special judge.
    let tolerance = Some(DEFAULT_TOLERANCE).filter(|_| is_special != Some(false));
    Package {
        rules: vec![Rules {
            comparison: Comparison { tolerance, ..Comparison::default() },
            ..Rules::default()
        }],
        has_several_answers: is_special == Some(true),
        has_default_tolerance: tolerance.is_some(),
        ..Package::default()
    }
}

/// Reads the tests that are files. It adds the names of their folders to `groups`.
pub fn tests(
    tree: &Tree,
    groups: &mut Vec<String>,
    notes: &mut Vec<Message>,
) -> Result<Vec<Test>, Fault> {
    let Pairing { tests, unused } = test_files::pair(&tree.paths)?;
    let unused = unused.into_iter().filter(|path| !path.to_lowercase().starts_with("singlegen"));
    let unused = Vec::from_iter(unused.map(str::to_owned));
    if !unused.is_empty() {
        notes.push(Message::new(move |language| {
            say!(language, folder::unpaired, names = some_of(&unused))
        }));
    }
    let mut reader = TestReader::default();
    let test = |TestFiles { input, answer, group }| {
        Ok(Test {
            name: input.into(),
            answer: answer.map(|path| reader.text(tree, path)).transpose()?,
            is_public: test_files::is_sample(input),
            input: reader.input(tree, input)?,
            group: number_in(groups, group),
            rules: 0,
        })
    };
    tests.into_iter().map(test).collect()
}

/// Returns the files at the top, and those that lie in a folder of their own name.
fn top_files<'a>(tree: &'a Tree) -> Vec<TopFile<'a>> {
    let file = |path: &'a String| {
        let lowercase = path.to_lowercase();
        let (folder, name) = split_path(&lowercase);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let is_source =
            Toolchain::of_source(path.as_ref()).is_some() && !Toolchain::is_notebook(path.as_ref());
        let is_foreign = !is_source && !NOT_SOURCE_EXTENSIONS.contains(&extension);
        // Polygon calls a checker so. Without testlib, such a file may be any script.
        let is_checker = is_source
            && ["check", "chk"].contains(&stem)
            && tree.text(path).is_ok_and(|it| it.contains(TESTLIB));
        let is_at_top = folder.is_empty() || folder.trim_end_matches('/') == stem;
        is_at_top.then(|| TopFile {
            path,
            stem: if is_checker { "checker" } else { stem }.into(),
            is_source,
            is_foreign,
        })
    };
    tree.paths.iter().filter_map(file).collect()
}

fn role_of(stem: &str) -> Option<Role> {
    match stem {
        "solution" => Some(Role::Solution),
        "validator" => Some(Role::Validator),
        "checker" => Some(Role::Checker),
        _ if stem.starts_with("correct") => Some(Role::Solution),
        _ if stem.starts_with("generator") => Some(Role::Generator),
        _ => None,
    }
}

fn read_programs(
    tree: &Tree,
    files: &[TopFile],
    supplied: &SuppliedParts,
    package: &mut Package,
) -> Result<(), Fault> {
    let has_source =
        |role| files.iter().any(|file| file.is_source && role_of(&file.stem) == Some(role));
    let mut skipped = Vec::new();
    for TopFile { path, stem, is_source, is_foreign } in files {
        let file = (*path).to_owned();
        if stem.starts_with("interactor") {
            return Err(Fault::Interactive { file });
        }
        match role_of(stem) {
            None if *is_source && NEAR_MISSES.contains(&stem.as_str()) => skipped.push(file),
            Some(role) if supplied.programs.iter().any(|it| it.0 == role) => {}
            Some(role) if *is_source => {
                let program = Program::read(tree, path)?;
                if role == Role::Checker
                    && program.texts().any(|text| text.contains("registerInteraction("))
                {
                    return Err(Fault::Interactive { file });
                }
                package.programs_mut(role).push(program);
            }
            // Without its checker, a right answer could be called wrong.
            Some(Role::Checker)
                if !has_source(Role::Checker) && (*is_foreign || is_executable(path)) =>
            {
                return Err(Fault::UnknownLanguage { program: file });
            }
            Some(Role::Validator) if *is_foreign => package.unusable_validator = Some(file),
            Some(role) if *is_foreign && !has_source(role) => skipped.push(file),
            _ => {}
        }
    }
    // An option may name such a file, which then is used after all.
    skipped.retain(|path| supplied.programs.iter().all(|(_, file)| file.name != *path));
    if !skipped.is_empty() {
        package.add_note(move |language| {
            say!(language, folder::programs_unused, names = some_of(&skipped))
        });
    }
    Ok(())
}

fn is_executable(path: &str) -> bool {
    !path.contains('.') || path.to_lowercase().ends_with(".exe")
}

/// Removes the folders that all groups lie in, as `tests` from `tests/small` and `tests/large`.
fn without_shared_folders(mut names: Vec<String>) -> Vec<String> {
    let top = |name: &String| name.split('/').next().unwrap_or_default().to_owned();
    while let Some(first) = names.first().map(top)
        && !first.is_empty()
        && names.iter().all(|name| top(name) == first)
    {
        for name in &mut names {
            *name = name[first.len()..].trim_start_matches('/').into();
        }
    }
    names
}
