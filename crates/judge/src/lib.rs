//! Judges a program for any problem: finds an input that breaks it, the line, and a tested fix.
//!
//! Start at [`judge`], whose `run_stages` shows a program's way through the stages. A [`Problem`]
//! supplies the tests, and an optional [`Expert`] adds what is known of its usual mistakes.
//!
//! This is logic alone. It opens no file, starts no process and reads no clock, but asks an
//! [`Executor`](tiltile_exec::Executor) and a [`Clock`](tiltile_exec::Clock). So it also runs in a
//! web page, and under a mock.

#![forbid(unsafe_code)]

// Each module imports only from those above it, which a test checks.
mod budget;

mod settings;

mod context;

pub mod problem;

pub mod run;

pub mod paragraph;

pub mod expert;

mod detect;

pub mod report;

// The stages, in their order.
mod build;

mod stress;

mod score;

mod confirm;

mod shrink;

mod diagnose;

mod sanitizer;

mod localize;

mod repair;

// The order of the stages, and the report in words.
mod pipeline;

pub mod wording;

pub use budget::Budget;
pub use build::run_once;
pub use context::{JudgeContext, Stage, StageProgress, Task, ready};
pub use detect::{Caveat, DetectedBy, DetectedProblem, ProblemChoice, ProblemDetector};
pub use expert::Expert;
pub use pipeline::{Observer, judge};
pub use problem::Problem;
pub use settings::{LastStage, NamedInput, RANDOM_CASES, Settings};

#[cfg(test)]
mod tests {
    use std::path::Path;

    fn text_of(path: &Path) -> String {
        match path.read_dir() {
            Ok(entries) => entries.map(|entry| text_of(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap_or_default(),
        }
    }

    #[test]
    fn no_module_imports_a_later_one() {
        let declarations = include_str!("lib.rs").lines().filter_map(|line| {
            line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')
        });
        let modules = Vec::from_iter(declarations);
        assert!(modules.len() > 10);
        for (place, module) in modules.iter().enumerate() {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
            let text = text_of(&path) + &text_of(&path.with_extension("rs"));
            for rest in text.split("crate::").skip(1) {
                let group = rest.strip_prefix('{').and_then(|group| group.split('}').next());
                for path in group.map_or(vec![rest], |group| group.split(", ").collect()) {
                    let imported = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                    assert!(modules[..=place].contains(&imported), "{module} imports {imported}");
                }
            }
        }
    }
}
