//! Reads a problem from any of the layouts. docs/folders.md describes them.

mod kattis;
mod pasted;
mod plain;
mod statement;
mod test_files;
#[cfg(test)]
mod tests;

use std::time::Duration;

use tiltile_format::{Format, Statement};
use tiltile_i18n::say;
use tiltile_judge::problem::{Tolerance, ToleratedWords};

pub use pasted::PastedFile;

use crate::fault::{Fault, FolderError};
use crate::files::{ProblemFiles, Tree, split_path};
use crate::package::{FormatFile, Package, TestInput};
use crate::program::{Program, Role};

/// The files that mark a folder as a problem's.
pub const SETTINGS_FILES: [&str; 2] = [kattis::SETTINGS, plain::SETTINGS];
/// The most that all inputs and answers may hold, since they are kept in memory.
const MAX_TEST_BYTES: u64 = 2 << 30;
const FORMAT: &str = "format.txt";
const SECONDS: std::ops::RangeInclusive<f64> = 0.001..=86_400.0;
const MEGABYTES: std::ops::RangeInclusive<f64> = 1.0..=1_048_576.0;
/// The languages of solutions, the quickest first.
const BY_SPEED: [&str; 8] = ["cpp", "c", "rust", "java", "go", "kotlin", "javascript", "python"];

/// A file that an option names, with the folder round it.
pub struct SuppliedFile<'a> {
    pub folder: &'a dyn ProblemFiles,
    pub name: String,
}

/// What the user's options add to a folder.
#[derive(Default)]
pub struct SuppliedParts<'a> {
    /// Each replaces all of the folder's own in that role.
    pub programs: Vec<(Role, SuppliedFile<'a>)>,
    /// A folder of further tests.
    pub tests: Option<&'a dyn ProblemFiles>,
    pub tolerance: Option<f64>,
    /// It replaces the folder's own.
    pub format: Option<SuppliedFile<'a>>,
    pub statement: Option<&'a Statement>,
}

impl Package {
    pub fn read(
        name: String,
        files: &dyn ProblemFiles,
        supplied: &SuppliedParts,
    ) -> Result<Self, FolderError> {
        let tree = Tree::new(files).unwrapped(test_files::has_meaning);
        let replaced = Vec::from_iter(supplied.programs.iter().map(|(role, _)| *role));
        let format = match &supplied.format {
            Some(SuppliedFile { folder, name }) => Some(read_format(&Tree::new(*folder), name)?),
            None => tree.find(FORMAT).map(|path| read_format(&tree, path)).transpose()?,
        };
        let mut package = match tree.find(kattis::SETTINGS) {
            Some(_) => kattis::read(tree, &replaced)?,
            None => {
                refuse_several_problems(&tree)?;
                plain::read(&tree, supplied)?
            }
        };
        (package.name, package.format) = (name, format);
        if let Some(page) = supplied.statement {
            statement::add(page, &mut package)?;
        }
        package.solutions.sort_by_key(|it| BY_SPEED.iter().position(|&id| id == it.toolchain.id));

        for (role, SuppliedFile { folder, name }) in &supplied.programs {
            package.programs_mut(*role).push(Program::read(&Tree::new(*folder), name)?);
        }
        if let Some(files) = supplied.tests {
            package.own_tests =
                plain::tests(&Tree::new(files), &mut Vec::new(), &mut package.notes)?;
            if package.own_tests.is_empty() {
                return Err(Fault::NoTests.into());
            }
        }
        let answers = Vec::from_iter(package.tests.iter().filter_map(|test| test.answer.clone()));
        package.widen_tolerance(answers.iter().map(|answer| &**answer));
        if let Some(error) = supplied.tolerance {
            package.set_tolerance(error);
        }
        if let Some(program) = package.unusable_validator.clone() {
            package.add_note(move |language| say!(language, folder::unusable_validator, program));
        }
        Ok(package)
    }

    fn programs_mut(&mut self, role: Role) -> &mut Vec<Program> {
        match role {
            Role::Solution => &mut self.solutions,
            Role::Accepted => &mut self.accepted,
            Role::Generator => &mut self.generators,
            Role::Validator => &mut self.validators,
            Role::Checker => &mut self.checkers,
        }
    }

    /// Sets the user's tolerance, for the tests for which the folder sets none.
    fn set_tolerance(&mut self, error: f64) {
        let tolerance =
            Tolerance { absolute: error, relative: error, words: ToleratedWords::Reals };
        let mut is_used = false;
        for comparison in self.rules.iter_mut().map(|rules| &mut rules.comparison) {
            if self.has_default_tolerance || comparison.tolerance.is_none() {
                (comparison.tolerance, is_used) = ((error > 0.0).then_some(tolerance), true);
            }
        }
        // The user has said how the answers may differ.
        (self.has_default_tolerance, self.has_several_answers) = (false, false);
        if !is_used || !self.checkers.is_empty() {
            self.add_note(|language| say!(language, folder::option_unused, option = "tolerance"));
        }
    }
}

fn read_format(tree: &Tree, path: &str) -> Result<FormatFile, FolderError> {
    let text = tree.text(path)?;
    match Format::parse(&text) {
        Ok(format) => Ok(FormatFile { name: path.into(), format }),
        Err(error) => {
            let marked = format!("{path}:{}\n{}", error.line, error.marked(&text));
            Err(Fault::BadFormat { file: path.into(), error }.with(marked))
        }
    }
}

/// Fails for a folder of several problems, whose tests would otherwise be taken for one's.
fn refuse_several_problems(tree: &Tree) -> Result<(), Fault> {
    let is_inner_settings = |path: &&String| {
        let (folder, name) = split_path(path);
        !folder.is_empty() && SETTINGS_FILES.iter().any(|it| name.eq_ignore_ascii_case(it))
    };
    tree.paths
        .iter()
        .find(is_inner_settings)
        .map_or(Ok(()), |file| Err(Fault::SeveralProblems { file: file.clone() }))
}

/// Reads tests, and fails once they hold too much.
#[derive(Default)]
struct TestReader {
    bytes: u64,
}

impl TestReader {
    fn input(&mut self, tree: &Tree, path: &str) -> Result<TestInput, Fault> {
        self.text(tree, path).map(TestInput::Text)
    }

    fn text(&mut self, tree: &Tree, path: &str) -> Result<std::rc::Rc<str>, Fault> {
        let text = tree.data(path)?;
        self.bytes += text.len() as u64;
        match self.bytes {
            ..=MAX_TEST_BYTES => Ok(text),
            _ => Err(Fault::TooLarge { file: path.into(), limit: MAX_TEST_BYTES }),
        }
    }
}

fn seconds(count: f64) -> Duration {
    Duration::from_secs_f64(count)
}

fn megabytes(count: f64) -> u64 {
    (count * f64::from(1 << 20)) as u64
}
