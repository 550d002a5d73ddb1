use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use tiltile_i18n::{Language, Localize};
use tiltile_judge::problem::ToleratedWords;

use crate::package::{Package, TestInput};
use crate::{ProblemFiles, SuppliedParts};

struct InMemory(BTreeMap<String, Vec<u8>>);

impl ProblemFiles for InMemory {
    fn paths(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn testlib_outside(&self) -> Option<Vec<u8>> {
        None
    }
}

/// Each file is `PATH=TEXT`, or a path that is its own text.
fn stored(files: &[&str]) -> InMemory {
    let files = files.iter().map(|file| file.split_once('=').unwrap_or((file, file)));
    InMemory(files.map(|(path, text)| (path.into(), text.into())).collect())
}

fn try_read(files: &InMemory) -> Result<Package, String> {
    Package::read("p".into(), files, &SuppliedParts::default())
        .map_err(|it| it.fault.localize(Language::English))
}

fn read(files: &[&str]) -> Package {
    try_read(&stored(files)).unwrap()
}

/// Each test as `GROUP: INPUT ANSWER`, with a star if students may see it.
fn tests_of(package: &Package) -> Vec<String> {
    let line = |test: &crate::package::Test| {
        let input = match &test.input {
            TestInput::Text(text) => text.trim(),
            TestInput::PrintedBy(program) => &program.name,
        };
        let (group, answer) =
            (&package.groups[test.group].name, test.answer.as_deref().unwrap_or("-").trim());
        format!("{group}: {input} {answer}{}", if test.is_public { " *" } else { "" })
    };
    package.tests.iter().map(line).collect()
}

fn notes_of(package: &Package) -> String {
    package.notes.iter().map(|note| note.localize(Language::English)).collect()
}

#[test]
fn inputs_are_paired_with_their_answers_however_they_are_named() {
    let layouts: [(&[&str], &[&str]); 14] = [
        (
            &["10.in", "10.out", "2.IN", "2.Ans", "3.in"],
            &[": 2.IN 2.Ans", ": 3.in -", ": 10.in 10.out"],
        ),
        (&["1.in", "1.out", "1.ans", "a.out", "README.txt"], &[": 1.in 1.ans"]),
        (
            &["1.in.txt", "1.out.txt", "totem.in.1a", "totem.out.1a"],
            &[": 1.in.txt 1.out.txt", ": totem.in.1a totem.out.1a"],
        ),
        (
            &["input/input00.txt", "output/output00.txt"],
            &[": input/input00.txt output/output00.txt"],
        ),
        (&["hw/Input/1.txt", "hw/Output/1.txt"], &[": hw/Input/1.txt hw/Output/1.txt"]),
        (
            &["입력1.txt", "출력1.txt", "input2.in", "output2.out"],
            &[": input2.in output2.out", ": 입력1.txt 출력1.txt"],
        ),
        (
            &["in_order.in", "in_order.out", "out_order.in", "out_order.out"],
            &[": in_order.in in_order.out", ": out_order.in out_order.out"],
        ),
        (
            &["solution.py", "t/a/1.in", "t/a/1.out", "t/b/1.in", "t/b/1.out"],
            &["a: t/a/1.in t/a/1.out", "b: t/b/1.in t/b/1.out"],
        ),
        (&["sample/1.in", "sample/1.out"], &[": sample/1.in sample/1.out *"]),
        (
            &[
                "sample_1.in",
                "sample_1.out",
                "testcase_1.txt",
                "singlegen_1.py",
                "singlegen_1.py.out",
            ],
            &[
                ": sample_1.in sample_1.out *",
                ": testcase_1.txt -",
                ": singlegen_1.py singlegen_1.py.out",
            ],
        ),
        (
            &["public/1.in", "non-public/1.in", "counter_example.in"],
            &[": counter_example.in -", "non-public: non-public/1.in -", "public: public/1.in - *"],
        ),
        (
            &["public_bus/a/1.in", "public_bus/hidden/sample1.in"],
            &["a: public_bus/a/1.in -", "hidden: public_bus/hidden/sample1.in -"],
        ),
        (
            &["input1.txt", "output1.txt", "input2.txt"],
            &[": input1.txt output1.txt", ": input2.txt -"],
        ),
        (&["metadata.yaml=outputOnly: true", "correct.py"], &[":  -"]),
    ];
    for (files, expected) in layouts {
        let package = read(files);
        assert_eq!(tests_of(&package), expected);
        assert_eq!(notes_of(&package), "");
    }
}

#[test]
fn a_checker_is_found_where_people_keep_it() {
    for checker in [
        "example_hw/checker.py",
        "example_hw/checker/checker.py",
        "example_hw/check.cpp=#include <testlib.h>",
    ] {
        assert_eq!(read(&["example_hw/1.in", checker]).checkers.len(), 1, "{checker}");
    }
}

#[test]
fn what_is_left_out_is_named() {
    let notes =
        notes_of(&read(&["1.in", "1.out", "2.out", "input.txt", "check.cpp", "validator.ctd"]));
    assert!(
        ["2.out", "input.txt", "check.cpp", "validator.ctd"].iter().all(|it| notes.contains(it)),
        "{notes}"
    );
}

#[test]
fn a_folder_as_people_save_it_is_the_same_problem() {
    let clean = [
        ("1.in", "1 2\n가\n"),
        ("1.out", "3\n"),
        ("metadata.yaml", "timeLimitMs: 500\n"),
        ("validator.py", "a = 1\nb = 2\n"),
    ];
    let savers: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let digests = (0..40).map(|_| {
        let folder = ["", "hw/", "hw/hw/"][random.usize(..3)];
        let files = clean.map(|(name, text)| {
            let name = if random.bool() { name.to_uppercase() } else { name.into() };
            (format!("{folder}{name}"), savers[random.usize(..savers.len())](text))
        });
        try_read(&InMemory(files.into())).unwrap().digest()
    });
    let [same, other] = ["3", "4"].map(|answer| {
        let mut files =
            BTreeMap::from(clean.map(|(name, text)| (name.to_owned(), Vec::from(text))));
        files.insert("1.out".into(), answer.into());
        try_read(&InMemory(files)).unwrap().digest()
    });
    assert!(Vec::from_iter(digests).iter().all(|digest| *digest == same && *digest != other));
}

#[test]
fn a_folder_that_cannot_be_judged_rightly_is_refused_with_the_file() {
    let refused: [(&[&str], &str); 13] = [
        (&["problem.yaml=type: [scoring, interactive]"], "interactive, as problem.yaml"),
        (&["problem.yaml=validation: custom interactive"], "interactive, as problem.yaml"),
        (&["1.in", "interactor.cpp"], "interactive, as interactor.cpp"),
        (&["problem.yaml=type: pass-fail multi-pass"], "multi-pass"),
        (&["problem.yaml=validation: custom"], "no checker"),
        (&["problem.yaml=validator_flags: float_tolerance", "data/secret/1.in"], "validator_flags"),
        (
            &["problem.yaml=", "data/secret/1.in", "data/secret/1.yaml=args: [x]"],
            "1.yaml asks for args",
        ),
        (
            &[
                "problem.yaml=",
                "output_validator/run",
                "problem.yaml=problem_format_version: 2025-09",
            ],
            "output_validator cannot be run",
        ),
        (&["1.in", "checker.pas"], "checker.pas cannot be run"),
        (&["metadata.yaml=timeLimitMs: soon"], "timeLimitMs"),
        (&["metadata.yaml=a: [", "1.in"], "metadata.yaml cannot be read"),
        (&["a/problem.yaml=", "b/problem.yaml="], "several problems"),
        (&["1.in", "1.in.txt", "1.out"], "1.in and 1.in.txt"),
    ];
    for (files, phrase) in refused {
        let message = try_read(&stored(files)).err().unwrap_or_default();
        assert!(message.contains(phrase), "{files:?}: {message}");
    }
}

#[test]
fn testcase_ac_gives_limits_and_compares_text_unless_it_has_a_special_judge() {
    let package = read(&[
        "metadata.yaml=timeLimitMs: 500\nmemoryLimitMb: 64\nisSpecialJudge: false",
        "correct_a.py",
        "correct_b.cpp",
        "rejected_c.cpp",
        "generator_a.cpp",
        "generator_b.py",
    ]);
    assert_eq!(
        (package.limits.time, package.limits.memory),
        (Some(Duration::from_millis(500)), Some(64 << 20))
    );
    assert_eq!(
        Vec::from_iter(package.solutions.iter().map(|it| &it.name)),
        ["correct_b.cpp", "correct_a.py"]
    );
    assert!(package.generators.len() == 2 && package.rules[0].comparison.tolerance.is_none());
    let words = |answer| read(&["1.in", answer]).rules[0].comparison.tolerance.unwrap().words;
    assert_eq!(
        [words("1.out=3"), words("1.out=3.5")],
        [ToleratedWords::RealAnswers, ToleratedWords::Reals]
    );
}

#[test]
fn a_kattis_test_inherits_its_arguments_and_constants_are_filled_in() {
    let package = read(&[
        "problem.yaml=problem_format_version: 2025-09\nlimits: {time_limit: 1.5}\nconstants: {n: {value: 5}}",
        "data/sample/1.in=a",
        "data/sample/1.ans=b",
        "data/secret/test_group.yaml=output_validator_args: [float_absolute_tolerance, 0.1]",
        "data/secret/g/test_group.yaml=input_validator_args: {v: ['{{n}}']}",
        "data/secret/g/1.in=c",
        "data/secret/g/1.ans=d",
        "data/secret/g/1.yaml=full_feedback: true",
        "data/secret/h/1.in={{n}}",
        "data/invalid_input/1.in",
        "input_validators/v.py",
        "input_validators/w/main.py={{n.value}}",
        "submissions/accepted/a.py=#!/usr/bin/python2",
        "submissions/accepted/b.rb",
        "submissions/accepted/c.js",
    ]);
    assert_eq!(tests_of(&package), ["sample: a b *", "g: c d *", "h: {{n}} -"]);
    let rules = |test: usize| &package.rules[package.tests[test].rules];
    assert_eq!(rules(1).validator_arguments, [vec!["5"], vec![]]);
    assert_eq!(
        [0, 1, 2].map(|test| rules(test).comparison.tolerance.map(|it| it.absolute)),
        [None, Some(0.1), Some(0.1)]
    );
    assert_eq!(package.validators[1].texts().next(), Some("5\n"));
    assert_eq!(
        Vec::from_iter(package.solutions.iter().map(|it| &it.name)),
        ["submissions/accepted/c.js"]
    );
    assert_eq!(package.limits.time, Some(Duration::from_millis(1500)));
}

#[test]
fn each_kattis_format_gives_its_groups_their_points() {
    let tests =
        ["data/sample/1.in", "data/secret/a/1.in", "data/secret/b/1.in", "data/secret/b/2.in"];
    let scored = |settings: &[&str]| {
        let package = read(&[&tests, settings].concat());
        let groups = package.groups.iter().zip(package.points());
        let groups = groups.map(|(it, points)| {
            format!("{points}{}{:?}", if it.needs_every_test { "!" } else { "" }, it.prerequisites)
        });
        package
            .unscorable
            .as_ref()
            .map_or(Vec::from_iter(groups).join(" "), |why| why.setting.clone())
    };
    let new = "problem.yaml=problem_format_version: 2025-09\ntype: scoring";
    let old = "problem.yaml=type: scoring";
    let cases: [(&[&str], &str); 7] = [
        (&["problem.yaml="], "25[] 25[] 50[]"),
        (
            &[
                new,
                "data/secret/a/test_group.yaml=max_score: 30",
                "data/secret/b/test_group.yaml=max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a",
            ],
            "0[] 30![] 70[1]",
        ),
        (
            &[
                new,
                "data/secret/a/testdata.yaml=scoring: {score: 1, aggregation: min}",
                "data/secret/b/testdata.yaml=scoring: {score: 4}",
            ],
            "0[] 20![] 80![]",
        ),
        (
            &[
                old,
                "data/secret/a/testdata.yaml=accept_score: 60\ngrader_flags: min",
                "data/secret/b/testdata.yaml=accept_score: 20\non_reject: continue\ngrader_flags: always_accept",
            ],
            "0[] 60![] 40[]",
        ),
        (&[old, "data/secret/testdata.yaml=grading: custom"], "grading"),
        (&[new, "data/secret/a/test_group.yaml=max_score: unbounded"], "max_score"),
        (&[new, "data/secret/test_group.yaml=score_aggregation: min"], "aggregation"),
    ];
    for (settings, expected) in cases {
        assert_eq!(scored(settings), expected);
    }
}
