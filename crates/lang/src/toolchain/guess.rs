//! Tells the language of a source that comes without a file name.

use std::path::Path;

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

/// Languages with no toolchain: the name, the extension, and phrases that no working program in a
/// supported language has. They share signs such as `print (` with those, so one phrase decides.
const UNSUPPORTED: [(&str, &str, &[&str]); 10] = [
    (
        "Swift",
        "swift",
        &[
            "import Foundation",
            "readLine ( ) ! .",
            "readLine ( ) ! )",
            "readLine ( ) ! \n",
            ". split ( separator :",
            ". components ( separatedBy :",
            "Array ( repeating :",
            "guard let",
        ],
    ),
    ("C#", "cs", &["using System", "Console . ReadLine (", "Console . WriteLine ("]),
    (
        "TypeScript",
        "ts",
        &[": number [ ]", ": string [ ]", ") : number {", ") : boolean {", ") : void {"],
    ),
    (
        "Ruby",
        "rb",
        &["gets . chomp", "gets . to_i", "gets . split . map", ". times do", ". each do"],
    ),
    ("PHP", "php", &["< ? php"]),
    ("Scala", "scala", &["import scala .", "def main ( args : Array ["]),
    ("Dart", "dart", &["stdin . readLineSync ("]),
    ("Lua", "lua", &["local function"]),
    ("Haskell", "hs", &["main = do", "< - getLine"]),
    ("Perl", "pl", &["use strict ;", "< STDIN >"]),
];

impl Toolchain {
    /// Returns the unsupported language that a file's extension names.
    pub fn unsupported_language_of_file(path: &Path) -> Option<&'static str> {
        let extension = path.extension()?;
        UNSUPPORTED.iter().find(|it| extension.eq_ignore_ascii_case(it.1)).map(|it| it.0)
    }

    /// Returns the unsupported language that `text` is in. It is scanned as this toolchain's
    /// language, so that nothing in a comment or a string of that language counts.
    pub fn unsupported_language_in(&self, text: &str) -> Option<&'static str> {
        let tokens = Scan::new(text, self.syntax).tokens;
        let has = |phrase: &&&str| (0..tokens.len()).any(|at| begins_with(&tokens[at..], phrase));
        let scores = UNSUPPORTED.map(|(name, _, signs)| (signs.iter().filter(has).count(), name));
        scores.into_iter().filter(|&(signs, _)| signs > 0).max().map(|(_, name)| name)
    }

    pub fn with_id(id: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|toolchain| toolchain.id == id)
    }

    /// Returns what a file in the language is called if it has no name of its own.
    pub fn usual_name(&self) -> String {
        format!("main.{}", self.extensions.first().unwrap_or(&"py"))
    }

    /// Returns the language with the most signs in `text`. Among equals, the `chosen` one comes
    /// first.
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
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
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
        assert_eq!(toolchain.unsupported_language_in(&text), None, "{path:?}");
        seen += 1;
    }
    assert!(seen > 40);
    assert!(Toolchain::of_text("3 3\nR..", None).is_none());
}
