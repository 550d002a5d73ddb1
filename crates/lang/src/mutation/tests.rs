use std::collections::HashSet;

use fastrand::Rng;
use tiltile_i18n::decode;

use super::*;
use crate::source::{Source, Tree, WorkingCopy};
use crate::toolchain::{Submission, Toolchain};

const PROGRAMS: [(&str, &str); 5] = [
    ("a.py", include_str!("../../../../benches/programs/marble.py")),
    ("a.java", include_str!("../../../../benches/programs/Main.java")),
    ("a.js", include_str!("../../../../benches/programs/marble.js")),
    ("a.cpp", include_str!("../../../../benches/programs/marble.cpp")),
    ("a.c", include_str!("../../../../tests/programs/both_drop.c")),
];

pub(super) fn with_code<T>(
    name: &str,
    text: &str,
    work: impl FnOnce(&Submission, Code) -> T,
) -> Option<T> {
    let toolchain = Toolchain::of_source(name.as_ref())?;
    let submission = Submission::new(Source::new(name.into(), text.as_bytes()), toolchain);
    let dialect = toolchain.dialect.as_ref()?;
    let tree = Tree::parse(&submission.source.text, dialect.grammar)?;
    Some(work(&submission, Code::new(&tree, dialect)))
}

pub(super) fn patched(submission: &Submission, code: Code, found: &Mutation) -> String {
    let patch = Patch::new(code, &submission.source, &Vec::from_iter(&found.node_edits));
    let text = WorkingCopy::new(&submission.source, patch.edits.clone()).text;
    assert_eq!(decode(&submission.source.edited_bytes(&patch.edits)), text);
    text
}

/// Every text that one move makes of `text`.
fn neighbours(name: &str, text: &str) -> HashSet<String> {
    let all = |submission: &Submission, code: Code| {
        code.mutations(&Guidance::default())
            .iter()
            .map(|found| patched(submission, code, found))
            .collect()
    };
    with_code(name, text, all).unwrap()
}

#[test]
fn statements_come_and_go_as_a_person_would_write_them() {
    for (name, before, after) in [
        ("a.py", "x = 1\r\nprint(x)  # 확인\r\ny = 2\r\n", "x = 1\r\ny = 2\r\n"),
        ("a.py", "if x:\n\tprint(x)\n", "if x:\n\tpass\n"),
        (
            "a.py",
            "for d in e:\r\n  if a:\r\n    f()  # 끝\r\n",
            "for d in e:\r\n  if a:\r\n    f()  # 끝\r\n    break\r\n",
        ),
        ("a.py", "while a:\n  if b:\n    c()\n    d()\n", "while a:\n  if b:\n    c()\n  d()\n"),
        ("a.py", "n = input('N: ')\nprint('답 =', n)", "n = input('N: ')\nprint(n)"),
        (
            "a.c",
            "void f() { while (a) if (b) c(); }",
            "void f() { while (a) if (b) { c(); break; } }",
        ),
        (
            "a.py",
            "rx = ry = bx = by = 0\nif a:\n  rx -= 1\n  ry -= 1\n",
            "rx = ry = bx = by = 0\nif a:\n  bx -= 1\n  by -= 1\n",
        ),
        ("a.js", "a(); console.log(b); c();", "a(); c();"),
    ] {
        assert!(neighbours(name, before).contains(after), "{after}");
    }
}

#[test]
fn nothing_is_added_where_it_cannot_be_reached() {
    for (name, rest, goes_on) in [
        ("a.java", "if (a) return 1; else if (b) { return 2; } else { return 3; }", false),
        ("a.java", "if (a) return 1; else if (b) return 2;", true),
        ("a.cpp", "if (a) { return 1; } else if (b) return 2; else return 3;", false),
        ("a.cpp", "if (a) { return 1; } else { g(); }", true),
        ("a.py", "if a: return 1\nelif b: return 2\nelse: return 3", false),
        ("a.py", "if a: return 1\nelif b: return 2", true),
    ] {
        let text = match name {
            "a.py" => rest.to_owned(),
            "a.cpp" => format!("int f() {{ {rest} }}"),
            _ => format!("class A {{ int f() {{ {rest} }} }}"),
        };
        let first =
            |_: &Submission, code: Code| code.statements().next().map(|it| code.goes_on(it));
        assert_eq!(with_code(name, &text, first), Some(Some(goes_on)), "{rest}");
    }
}

#[test]
fn no_damage_to_a_source_makes_a_move_or_a_draft_panic() {
    let (mut random, mut mutations) = (Rng::with_seed(1), 0);
    for (name, text) in PROGRAMS.iter().cycle().take(25) {
        let mut letters: Vec<_> = text.replace("red", "빨강").chars().collect();
        for _ in 0..3 {
            let at = random.usize(..letters.len());
            let put =
                random.choice(["", "\r\n", "\r", "(", "}", "'", "İ", "\0", "/*"]).unwrap().chars();
            letters.splice(at..(at + random.usize(..30)).min(letters.len()), put);
        }
        with_code(name, &String::from_iter(letters), |submission, code| {
            let found = code.mutations(&Guidance::default());
            let instrumented = InstrumentedSource::new(code);
            let edits = match MutantSchema::new(code, &Vec::from_iter(&found), &[], None) {
                Some(schema) => instrumented.switched(&[], &schema),
                None => instrumented.script(&[], "", true),
            };
            assert!(submission.copy(&edits).text.contains("@tiltile"));
            let tracing = code.tracing(&submission.source).unwrap_or(edits);
            assert!(submission.copy(&tracing).text.contains("@tiltile"));
            mutations += found
                .iter()
                .step_by(7)
                .map(|it| patched(submission, code, it))
                .filter(|it| it != text)
                .count();
        });
    }
    assert!(mutations > 500, "{mutations}");
}

#[test]
fn a_run_is_stuck_in_the_outermost_loop_that_still_turns() {
    let text = "def roll():\n  while a: b()\ndef walk():\n  for d in e: walk()\nwhile q:\n  for d in e: roll()\n";
    let stuck = |live: &[usize]| {
        let probes: String = live.iter().map(|probe| format!("@tiltile {probe}\n")).collect();
        let coverage =
            Coverage::read(&format!("@tiltile 4\n@tiltile lap\n{probes}@tiltile spent\n"));
        let place = |_: &Submission, code: Code| {
            Some(InstrumentedSource::new(code).stuck_in(&coverage)?.head())
        };
        &text[with_code("a.py", text, place).flatten().unwrap()]
    };
    assert_eq!(
        [stuck(&[1]), stuck(&[0, 1, 4, 5]), stuck(&[2, 3])],
        ["while a: b()", "while q:", "def walk():"]
    );
}
