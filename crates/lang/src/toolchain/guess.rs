//! Tells the language of a source that comes without a file name.

use std::path::Path;

use super::{ALL, Toolchain, cpp, go, java, javascript, kotlin, python, rust};
use crate::source::{Grammar, Syntax, has_any};

/// Phrases that a program in that language has, and one in another has not. C passes for C++.
const SIGNS: [(&Toolchain, &[&str]); 7] = [
    (&cpp::CPP, &["#include <", "#include", "int main (", "using namespace"]),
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

    /// Returns the unsupported language that `text` is in. Nothing in a comment or a string of this
    /// toolchain's language counts.
    pub fn unsupported_language_in(&self, text: &str) -> Option<&'static str> {
        let syntax = Syntax::new(text, self.nearest_grammar());
        let scores = UNSUPPORTED.map(|(name, _, signs)| (count(signs, &syntax), name));
        scores.into_iter().filter(|&(signs, _)| signs > 0).max().map(|(_, name)| name)
    }

    /// Returns that of the playground's two grammars which has the language's comments and strings.
    fn nearest_grammar(&self) -> Grammar {
        if self.grammar == Grammar::Python { Grammar::Python } else { Grammar::JavaScript }
    }

    pub fn with_id(id: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|toolchain| toolchain.id == id)
    }

    /// Returns what a file in the language is called if it has no name of its own.
    pub fn usual_name(&self) -> String {
        Path::new(self.file_name).with_extension(self.usual_extension()).to_string_lossy().into()
    }

    pub fn usual_extension(&self) -> &'static str {
        self.extensions.first().unwrap_or(&"py")
    }

    /// Returns the language with the most signs in `text`. Among equals, the `chosen` one comes
    /// first. One whose grammar fits comes before all that, since another grammar can take the
    /// inside of a string or a comment for code.
    pub fn of_text(text: &str, chosen: Option<&'static Self>) -> Option<&'static Self> {
        let [python, others] =
            [Grammar::Python, Grammar::JavaScript].map(|it| Syntax::new(text, it));
        let rank = |&(toolchain, signs): &(&'static Self, &[&str])| {
            let syntax = if toolchain.grammar == Grammar::Python { &python } else { &others };
            let (signs, is_chosen) =
                (count(signs, syntax), chosen.is_some_and(|it| it.id == toolchain.id));
            (signs > 0).then(|| ((!syntax.has_errors(), signs, is_chosen), toolchain))
        };
        let best = SIGNS.iter().rev().filter_map(rank).max_by_key(|&(rank, _)| rank);
        best.map(|(_, toolchain)| toolchain).or(chosen)
    }
}

fn count(signs: &[&str], syntax: &Syntax) -> usize {
    signs.iter().filter(|sign| has_any(&syntax.tokens, &[sign])).count()
}

#[test]
fn every_program_of_the_tests_shows_its_language() {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let folders = ["", "faults", "steps", "styles", "verdicts", "warm"];
    let files = folders.iter().flat_map(|it| root.join("tests/programs").join(it).read_dir());
    let mut seen = 0;
    for path in files.flatten().map(|entry| entry.unwrap().path()) {
        let Some(toolchain) = Toolchain::of_source(&path) else { continue };
        let text = tiltile_i18n::decode(&std::fs::read(&path).unwrap());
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

#[test]
fn another_language_in_a_string_or_a_comment_does_not_count() {
    for (text, id) in [
        ("print(\"\"\"\nconst a = require('a');\nconsole.log(a);\n\"\"\")", "python"),
        ("print(1)  # const a = require('a'); console.log(a);", "python"),
        ("console.log(`\nimport sys\ndef f(): print(input())\n`);", "javascript"),
        ("// def f(): print(input())\nconst a = 1;", "javascript"),
    ] {
        for chosen in [None, Some(&python::PYTHON), Some(&javascript::NODE)] {
            assert_eq!(Toolchain::of_text(text, chosen).map(|it| it.id), Some(id), "{text}");
        }
    }
}
