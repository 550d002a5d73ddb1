//! A problem's tests, programs and settings, whatever layout they were read from.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest as _, Sha256};
use tiltile_exec::Limits;
use tiltile_format::{Format, Statement};
use tiltile_i18n::{Language, Localize, Message, printable, say};
use tiltile_judge::problem::{Comparison, ToleratedWords, has_real_number};
use tiltile_lang::toolchain::{Allowance, IncludedFiles};

use crate::program::Program;

#[derive(Default)]
pub struct Package {
    pub name: String,
    pub limits: StatedLimits,
    /// What is added to every program that is judged.
    pub included: Arc<IncludedFiles>,
    /// Why its scores cannot be worked out here. Its verdicts still can.
    pub unscorable: Option<Unscorable>,
    /// What the user should know of how it was read.
    pub notes: Vec<Message>,
    pub(crate) tests: Vec<Test>,
    /// The inputs that the user adds with `--tests`.
    pub(crate) own_tests: Vec<Test>,
    pub(crate) groups: Vec<Group>,
    /// The first are those of any input that is no test.
    pub(crate) rules: Vec<Rules>,
    /// In the order of preference. The first whose compiler is installed is used.
    pub(crate) solutions: Vec<Program>,
    /// Programs that an online judge has accepted. They are trusted less than a solution.
    pub(crate) accepted: Vec<Program>,
    pub(crate) statement: Statement,
    pub(crate) format: Option<FormatFile>,
    pub(crate) generators: Vec<Program>,
    pub(crate) validators: Vec<Program>,
    /// A validator that cannot be run here. No changed input is then known to be legal.
    pub(crate) unusable_validator: Option<String>,
    pub(crate) checkers: Vec<Program>,
    /// Whether it says that several answers are right.
    pub(crate) has_several_answers: bool,
    /// Whether the tolerance is only our default, which the answers may yet widen.
    pub(crate) has_default_tolerance: bool,
}

/// A format that somebody has written or saved.
pub(crate) struct FormatFile {
    pub name: String,
    pub format: Format,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StatedLimits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub(crate) output: Option<u64>,
    /// Whether each holds for every language, with no allowance.
    pub(crate) is_time_exact: bool,
    pub(crate) is_memory_exact: bool,
    /// The memory and the factor on its solution's time, where the layout has defaults of its own.
    pub(crate) usual_memory: Option<u64>,
    pub(crate) time_factor: Option<f64>,
}

impl StatedLimits {
    /// The limits of a problem that states none, before the allowance for a language.
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(2);
    const DEFAULT_MEMORY: u64 = 512 << 20;

    /// Returns a language's limits. `default_time` applies if no time is stated.
    pub(crate) fn for_language(self, allowance: Allowance, default_time: Duration) -> Limits {
        let memory = self.memory.or(self.usual_memory).unwrap_or(Self::DEFAULT_MEMORY);
        let allowed =
            Limits::new(self.time.unwrap_or(default_time), memory).with_allowance(allowance);
        Limits {
            time: self.time.filter(|_| self.is_time_exact).unwrap_or(allowed.time),
            memory: if self.is_memory_exact { memory } else { allowed.memory },
            ..allowed
        }
    }
}

pub(crate) struct Test {
    /// The path of its input, or of the program that prints that.
    pub name: String,
    pub input: TestInput,
    pub answer: Option<Rc<str>>,
    /// Whether students may see it.
    pub is_public: bool,
    /// The numbers of its group and of its rules.
    pub group: usize,
    pub rules: usize,
}

impl Test {
    /// Returns a public test in the first group, under the first rules.
    pub fn sample(name: String, input: TestInput, answer: Option<Rc<str>>) -> Self {
        Self { name, input, answer, is_public: true, group: 0, rules: 0 }
    }
}

pub(crate) enum TestInput {
    Text(Rc<str>),
    PrintedBy(Box<Program>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Group {
    /// Empty for the tests that are in no folder.
    pub name: String,
    /// On any scale.
    pub weight: f64,
    pub needs_every_test: bool,
    pub prerequisites: Vec<usize>,
}

/// How the inputs of some tests are validated, and their outputs checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    /// For each validator by its number. One that is left out gets none.
    pub validator_arguments: Vec<Vec<String>>,
    pub checker_arguments: Vec<String>,
    /// For a problem with no checker.
    pub comparison: Comparison,
}

/// A setting for scores that tiltile cannot follow.
#[derive(Clone, Debug)]
pub struct Unscorable {
    pub(crate) file: String,
    pub(crate) setting: String,
}

impl Localize for Unscorable {
    fn localize(&self, language: Language) -> String {
        printable(&say!(language, folder::unscorable, file = self.file, setting = self.setting))
    }
}

impl Package {
    /// Returns the names and the inputs of the user's own tests.
    pub fn own_inputs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.own_tests.iter().filter_map(|test| match &test.input {
            TestInput::Text(input) => Some((test.name.as_str(), &**input)),
            TestInput::PrintedBy(_) => None,
        })
    }

    /// Returns a digest that changes with anything that bears on a verdict or a score.
    pub fn digest(&self) -> Digest {
        let settings =
            (&self.limits, &self.included, &self.groups, &self.rules, self.has_several_answers);
        let mut parts = vec![digest([format!("{settings:?}").as_bytes()])];
        let of_program = |program: &Program| digest(program.texts().map(str::as_bytes));
        for Test { input, answer, is_public, group, rules, .. } in &self.tests {
            let facts = format!("{is_public} {group} {rules} {}", answer.is_some());
            parts
                .push(digest([facts.as_bytes(), answer.as_deref().unwrap_or_default().as_bytes()]));
            parts.push(match input {
                TestInput::Text(text) => digest([text.as_bytes()]),
                TestInput::PrintedBy(program) => of_program(program),
            });
        }
        parts.extend(self.format.iter().map(|it| digest([it.format.to_string().as_bytes()])));
        for programs in [&self.solutions, &self.generators, &self.validators, &self.checkers] {
            let each = Vec::from_iter(programs.iter().map(of_program));
            parts.push(digest(each.iter().map(|it| &it[..])));
        }
        digest(parts.iter().map(|it| &it[..]))
    }

    pub(crate) fn add_note(&mut self, words: impl Fn(Language) -> String + 'static) {
        self.notes.push(Message::new(words));
    }

    /// Gives it a group of each name, in which every test is worth the same.
    pub(crate) fn set_unscored_groups(&mut self, names: impl IntoIterator<Item = String>) {
        let group = |(number, name)| {
            let weight = self.tests.iter().filter(|test| test.group == number).count() as f64;
            Group { name, weight, ..Group::default() }
        };
        self.groups = names.into_iter().enumerate().map(group).collect();
    }

    /// Lets `3.0` stand for `3`, if some of the problem's `answers` are real numbers.
    pub(crate) fn widen_tolerance<'a>(&mut self, mut answers: impl Iterator<Item = &'a str>) {
        if self.has_default_tolerance && answers.any(has_real_number) {
            let tolerances =
                self.rules.iter_mut().filter_map(|rules| rules.comparison.tolerance.as_mut());
            tolerances.for_each(|tolerance| tolerance.words = ToleratedWords::Reals);
        }
    }

    /// Returns the paths of its solutions.
    pub fn solution_paths(&self) -> impl Iterator<Item = &str> {
        self.solutions.iter().map(|solution| solution.name.as_str())
    }

    /// Whether a program can only be compared with others, on inputs that may be illegal.
    pub fn has_unknowns(&self) -> bool {
        let needs_no_guess =
            self.has_validators() || !self.generators.is_empty() || self.solutions.is_empty();
        !self.accepted.is_empty()
            || self.format.as_ref().is_some_and(|it| it.format.has_guesses()) && !needs_no_guess
    }

    /// Whether it has validators, and all of them can be run.
    pub(crate) fn has_validators(&self) -> bool {
        !self.validators.is_empty() && self.unusable_validator.is_none()
    }

    /// Whether several answers are right, and no checker can tell which.
    pub(crate) fn lacks_checker(&self) -> bool {
        self.has_several_answers && self.checkers.is_empty()
    }

    /// Returns its format, if that is free of guesses.
    pub(crate) fn confirmed_format(&self) -> Option<&FormatFile> {
        self.format.as_ref().filter(|it| !it.format.has_guesses())
    }

    pub fn has_tests(&self) -> bool {
        !self.tests.is_empty()
    }

    /// Returns each group's points. They are whole numbers that add up to 100.
    pub(crate) fn points(&self) -> Vec<usize> {
        let total: f64 = self.groups.iter().map(|group| group.weight).sum();
        let exact = Vec::from_iter(self.groups.iter().map(|group| 100.0 * group.weight / total));
        let mut points = Vec::from_iter(exact.iter().map(|&share| share as usize));
        let mut by_remainder = Vec::from_iter(0..exact.len());
        by_remainder.sort_by(|&a, &b| exact[b].fract().total_cmp(&exact[a].fract()));
        let left = 100usize.saturating_sub(points.iter().sum());
        by_remainder.into_iter().take(left).for_each(|group| points[group] += 1);
        // A group that counts at all is worth a point, or else a program could fail it and get 100.
        for small in (0..points.len()).filter(|&group| exact[group] > 0.0) {
            let largest = (0..points.len()).max_by_key(|&group| points[group]).unwrap_or(small);
            if points[small] == 0 && points[largest] > 1 {
                points[largest] -= 1;
                points[small] = 1;
            }
        }
        points
    }
}

pub(crate) type Digest = [u8; 32];

/// Returns the SHA-256 of `parts` and their lengths. Stored files hold these, so it must not change.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Digest {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize().into()
}

/// Returns the number of `item` in `list`, and adds it if it is new.
pub(crate) fn number_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_add_up_to_100_and_follow_the_weights() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let weights = Vec::from_iter(
                (0..random.usize(1..12)).map(|_| random.u32(0..40).into()).chain([1.0]),
            );
            let groups =
                weights.iter().map(|&weight| Group { weight, ..Group::default() }).collect();
            let points = Package { groups, ..Package::default() }.points();
            assert_eq!(points.iter().sum::<usize>(), 100);
            let shares = Vec::from_iter(
                weights.iter().map(|weight| 100.0 * weight / weights.iter().sum::<f64>()),
            );
            let raised = shares.iter().filter(|&&share| share > 0.0 && share < 1.0).count();
            for (&points, &share) in points.iter().zip(&shares) {
                assert!(
                    (points as f64 - share).abs() < 1.0 + raised as f64
                        && (points > 0) == (share > 0.0)
                );
            }
        }
    }
}
