//! Tells the language of a source that comes without a file name.

use super::{ALL, Toolchain, cpp, go, java, javascript, kotlin, python, rust};
use crate::source::{Scan, begins_with};

/// Phrases that a program in that language has, and one in another has not. C passes for C++.
const SIGNS: [(&Toolchain, &[&str]); 7] = [
    (&cpp::CPP, &["# include <", "# include", "int main (", "using namespace"]),
    (&java::JAVA, &["static void main", "import java . io", "System . out ."]),
    (&kotlin::KOTLIN, &["fun main"]),
    (&rust::RUST, &["fn main"]),
    (&go::GO, &["func main", "package main"]),
    (
        &javascript::NODE,
        &[
            "console . log",
            "require (",
            "process . stdout",
            "readFileSync",
            "createInterface",
            "const",
        ],
    ),
    (&python::PYTHON, &["def", "elif", "import sys", "input ( )", "in range (", "print ("]),
];

impl Toolchain {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|toolchain| toolchain.id == id)
    }

    /// What a file in the language is called if it has no name of its own.
    pub fn usual_name(&self) -> String {
        format!("main.{}", self.extensions.first().unwrap_or(&"py"))
    }

    /// The language with the most signs in `text`. Among equals, the `chosen` one comes first.
    pub fn of_text(text: &str, chosen: Option<&'static Self>) -> Option<&'static Self> {
        let score = |&(toolchain, phrases): &(&'static Self, &[&str])| {
            let code = Scan::new(text, toolchain.syntax).code();
            let has = |phrase: &&&str| (0..code.len()).any(|at| begins_with(&code[at..], phrase));
            (phrases.iter().filter(has).count(), toolchain)
        };
        let is_chosen = |toolchain: &Self| chosen.is_some_and(|it| it.id == toolchain.id);
        let scores = SIGNS.iter().rev().map(score).filter(|&(signs, _)| signs > 0);
        scores.max_by_key(|&(signs, it)| (signs, is_chosen(it))).map(|(_, it)| it).or(chosen)
    }
}

#[test]
fn every_program_of_the_tests_shows_its_language() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "faults", "steps", "styles", "verdicts", "warm"];
    let files = folders.iter().flat_map(|it| root.join("tests/programs").join(it).read_dir());
    let mut seen = 0;
    for path in files.flatten().map(|entry| entry.unwrap().path()) {
        let Some(toolchain) = Toolchain::of_source(&path) else { continue };
        let text = crate::source::decode(&std::fs::read(&path).unwrap());
        let id = if toolchain.id == "c" { cpp::CPP.id } else { toolchain.id };
        for chosen in [None, Some(&python::PYTHON), Some(&javascript::NODE)] {
            assert_eq!(Toolchain::of_text(&text, chosen).map(|it| it.id), Some(id), "{path:?}");
        }
        seen += 1;
    }
    assert!(seen > 40);
    assert!(Toolchain::of_text("3 3\nR..", None).is_none());
}
