//! A warm runtime comes to the verdict of a new process, however the program is written.
//!
//! Each program of `tests/programs/warm` is right, and reads and writes in the style that takes the
//! place of `$STYLE`. The styles that spoil it do so on 7 x 9 boards alone, where no spot check
//! looks. Every run adds to the file `$RUNS` whether it was warm, which needs `--no-sandbox`.

use std::fs;

use crate::support::finish;
use crate::support::judging::{ONLY_VERDICT, edited, judge, last_object};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Screened,
    /// Accepted, with new processes for nearly all cases.
    FellBack,
    Rejected(&'static str),
}
use Outcome::*;

fn expect(arguments: &[&str], styles: &[(&str, Outcome)]) {
    let folder = tempfile::tempdir().unwrap();
    for &(style, wanted) in styles {
        let runs = tempfile::NamedTempFile::new().unwrap();
        let copied = |word: &&str| match word.rsplit_once('/') {
            None => word.to_string(),
            Some((_, name)) => {
                let log = runs.path().to_str().unwrap().replace('\\', "/");
                let text = edited(word, &[["$STYLE", style], ["$RUNS", &log]]);
                let path = folder.path().join(name);
                fs::write(&path, text).unwrap();
                path.to_str().unwrap().to_owned()
            }
        };
        let mut command = judge(&["-p", "13460", "--json", "--cases", "20", "--no-sandbox"]);
        command.args(ONLY_VERDICT).args(arguments.iter().map(copied));
        if wanted == Rejected("TLE") {
            command.args(["--time-limit", "1"]);
        }
        let report = last_object(&finish(&mut command, ""));
        let runs = fs::read_to_string(runs.path()).unwrap();
        let [warm, fresh] = ["w", "f"].map(|letter| runs.matches(letter).count());
        let found = match report["verdict"].as_str().unwrap() {
            "AC" if warm > 5 * fresh => Screened,
            "AC" if fresh > 5 * warm => FellBack,
            code if wanted == Rejected(code.to_owned().leak()) && warm > 0 => wanted,
            _ => panic!("{style}: {warm} warm, {fresh} fresh: {report}"),
        };
        assert_eq!(found, wanted, "{style}: {warm} warm, {fresh} fresh");
    }
}

const IN_EVERY_LANGUAGE: [(&str, Outcome); 7] = [
    ("plain", Screened),
    ("exit", Screened),
    ("raw", Screened),
    ("later", Screened),
    ("exit-code", Rejected("RE")),
    ("endless", Rejected("TLE")),
    ("flood", Rejected("OLE")),
];

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let program = ["tests/programs/warm/Main.java"];
    expect(&program, &IN_EVERY_LANGUAGE);
    let styles = [
        ("hook", FellBack),
        ("flush-after-exit", Rejected("WA")),
        ("unflushed-bytes", Rejected("WA")),
        ("daemon", Rejected("WA")),
    ];
    expect(&program, &styles);
}

const IN_PYTHON: [(&str, Outcome); 7] = [
    ("rewrapped", Screened),
    ("detached", Rejected("RE")),
    ("exit-float", Rejected("RE")),
    ("open", Screened),
    ("atexit", Screened),
    ("unflushed", Rejected("WA")),
    ("daemon", Rejected("WA")),
];

#[test]
#[ignore = "needs Python"]
fn python() {
    expect(&["tests/programs/warm/main.py"], &[&IN_EVERY_LANGUAGE[..], &IN_PYTHON].concat());
    expect(&["tests/programs/warm/main.py", "--fresh"], &[("plain", FellBack)]);
}

#[test]
#[ignore = "needs PyPy"]
fn pypy() {
    expect(&["--pypy", "tests/programs/warm/main.py"], &IN_EVERY_LANGUAGE[..4]);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    let program = ["tests/programs/warm/main.js"];
    expect(&program, &IN_EVERY_LANGUAGE);
    let styles = [
        ("readline", Screened),
        ("stream", Screened),
        ("hook", FellBack),
        ("write-after-exit", Rejected("WA")),
        ("rejection", Rejected("RE")),
    ];
    expect(&program, &styles);
}
