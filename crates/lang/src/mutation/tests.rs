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

/// Every text that one mutation makes of `text`.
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

/// Returns the reason of the mutation that makes `after` of `before`.
fn reason_of(name: &str, [before, after]: [&str; 2]) -> Option<String> {
    let signs = FailureSigns {
        is_slow: true,
        is_too_deep: before.contains("deep"),
        has_large_values: true,
        may_overrun: true,
        has_spaced_answer: before.contains("spaced"),
    };
    let (numbers, words) = (vec![543, 45678, 100_000], vec!["YES".into(), "0.50".into()]);
    let reason = |submission: &Submission, code: Code| {
        let misprints = vec![Misprint { printed: "0".into(), expected: "0.0".into() }];
        let mutations =
            code.mutations(&Guidance { signs, numbers, words, misprints, ..Guidance::default() });
        let found = mutations.iter().find(|it| patched(submission, code, it) == after)?;
        Some(format!("{:?}", found.reason))
    };
    with_code(name, before, reason).unwrap()
}

#[test]
fn what_students_change_between_submissions_is_a_mutation_with_its_reason() {
    // `[old|new]` is the change.
    for (name, text, reason) in [
        ("a.py", "y = 1\nprint(y - [554|543])", "WrongValue"),
        ("a.py", "n = 1\nif n [<|<=] 3: n = 2", "Boundary"),
        ("a.py", "a = b = 1\nprint(a * [b|(b - 1)])", "OffByOne"),
        ("a.py", "n = 1\nprint([n * n|(n * n) % 45678])", "WrongExpression"),
        ("a.py", "m = [0|-float('inf')]\nfor x in a: m = max(m, x)", "FirstValue"),
        ("a.py", "print(max(a[|, default=0]))", "EmptyCollection"),
        ("a.py", "a.sort(key=lambda p: [p.x|-p.x])", "SortOrder"),
        ("a.py", "print('[Yes|YES]')", "OutputFormat"),
        ("a.py", "s = {}\nfor t in a:\n  [|s = {}\n  ]s.add(t)\n  print(s)", "LeftoverState"),
        (
            "a.py",
            "import os\n[|import sys\nsys.setrecursionlimit(10 ** 6)\n]deep()",
            "RecursionDepth",
        ),
        ("a.py", "a = [list|set](b)\nprint(1 in a)", "RepeatedWork"),
        ("a.py", "n = 0\ndef f():\n  [|global n\n  ]n = 1", "ShadowedGlobal"),
        ("a.py", "def f(v):\n  v.append(1)\n  f(v)[|\n  v.pop()]", "MissingStatement"),
        ("a.py", "[if a:\n  b()\n  c()|b()\nc()]", "NeedlessTest"),
        ("a.py", "print([0|0.0])", "OutputFormat"),
        ("a.py", "[|input()\n]print(input())", "MissingStatement"),
        ("a.py", "p.x = [9|0]", "WrongValue"),
        ("a.c", "int main() { puts(\"[0|0.0]\"); }", "OutputFormat"),
        ("a.cpp", "multiset<int> s; int main() { s.erase([x|s.find(x)]); }", "WrongExpression"),
        ("a.c", "int main() { [short|int] a; scanf(\"%[hd|d]\", &a); }", "Overflow"),
        ("a.c", "int main() { if (y % 100[| == 0]) f(); }", "WrongExpression"),
        ("a.c", "int main() {\n  f();\n[  while (1) {}\n|]}", "NeedlessCode"),
        (
            "a.py",
            "for r in a:\n  for x in r:\n    print(x, end=' ')\n[|  print()\n]",
            "OutputFormat",
        ),
        (
            "a.java",
            "class A { void f(String s) { if ([s != \"0\"|!s.equals(\"0\")]) g(); } }",
            "SameObject",
        ),
        ("a.cpp", "int main() { for (;;) cout << spaced[| << ' ']; }", "OutputFormat"),
        ("a.c", "int main() { for (;;) printf(\"%d[|\\n]\", a); }", "OutputFormat"),
        ("a.js", "a.sort([|(a, b) => a - b]);", "TextForNumber"),
        (
            "a.c",
            "int main() { [int|long long] a; scanf(\"%[d|lld]\", &a); printf(\"%[d|lld]\", a * a); }",
            "Overflow",
        ),
        ("a.c", "int main() { printf(\"%.[1|2]f\", 0.5); }", "OutputFormat"),
        (
            "a.cpp",
            "int main() { int n; [int|long long] s = 0; s += n; cout << max[|<long long>](s, 0); }",
            "Overflow",
        ),
        ("a.cpp", "int m[| = -1]; int main() { int x; if (m < x) m = x; }", "FirstValue"),
        ("a.cpp", "int main() { int a, b; cin >> [a >> b|b >> a]; }", "WrongOrder"),
        (
            "a.cpp",
            "set<int> s; int main() { while (t--) { [|s.clear(); ]s.insert(t); } }",
            "LeftoverState",
        ),
        ("a.cpp", "int main() { cout << 1 << [endl|'\\n']; printf(\"\"); }", "SlowInput"),
        (
            "a.java",
            "class A { void f() { [int|long] a = s.next[Int|Long](); a *= a; } }",
            "Overflow",
        ),
    ] {
        let side = |at: usize| {
            let pieces = text.split('[').map(|piece| match piece.split_once(']') {
                Some((change, rest)) => format!("{}{rest}", change.split('|').nth(at).unwrap()),
                None => piece.to_owned(),
            });
            String::from_iter(pieces)
        };
        assert_eq!(reason_of(name, [&side(0), &side(1)]).as_deref(), Some(reason), "{text}");
    }
    let arrays = ["int a[20001];", "int a[100005];"];
    assert_eq!(reason_of("a.c", arrays).as_deref(), Some("ShortArray"));
}

/// Returns a Java program with `body` in its `main`, after the mutation that is about speed.
fn buffered(body: &str) -> Option<String> {
    let text = format!(
        "import java.util.Scanner;\nclass A {{\n  public static void main(String[] a) {{\n    \
         Scanner in = new Scanner(System.in);\n    {body}\n  }}\n}}\n"
    );
    let signs = FailureSigns { is_slow: true, ..FailureSigns::default() };
    let buffered = |submission: &Submission, code: Code| {
        let mutations = code.mutations(&Guidance { signs, ..Guidance::default() });
        let found = mutations.iter().find(|it| it.reason.is_about_speed())?;
        Some(patched(submission, code, found))
    };
    with_code("a.java", &text, buffered).unwrap()
}

#[test]
#[ignore = "needs a JDK"]
fn buffered_java_prints_everything_however_it_ends() {
    let body = "for (int n = in.nextInt(); n > 0; n--) {\n\
        System.out.println(in.nextLong() + in.next() + in.nextDouble());\n\
        if (n == 9) return; else if (n == 8) System.exit(0);\n} in.close();";
    let folder = tempfile::tempdir().unwrap();
    let [source, input] = ["A.java", "input"].map(|name| folder.path().join(name));
    std::fs::write(&source, buffered(body).unwrap()).unwrap();
    for (count, expected) in
        [(2, "5000000000a0.5 -1b2.0"), (9, "5000000000a0.5"), (8, "5000000000a0.5")]
    {
        std::fs::write(&input, format!("{count}\r\n\n 5000000000 a\t.5\n-1 b 2")).unwrap();
        let mut java = std::process::Command::new("java");
        let ran = java.arg(&source).stdin(std::fs::File::open(&input).unwrap()).output().unwrap();
        let printed = Vec::from_iter(decode(&ran.stdout).lines().map(String::from)).join(" ");
        assert_eq!(printed, expected, "{}", decode(&ran.stderr));
    }
}

#[test]
fn java_gets_a_buffer_for_each_stream_that_it_uses_often() {
    let reader = buffered("while (in.nextInt() > 0) n++;").unwrap();
    assert!(
        reader.starts_with("import java.io.*;\nimport java.util.*;\nimport java.util.Scanner;")
    );
    assert!(reader.contains("\n    int nextInt() {") && !reader.contains("nextLong"), "{reader}");
    assert!(reader.contains("FastScanner in = new FastScanner(") && !reader.contains("flush"));

    let writer = buffered("while (a) { System.out.println(); if (b) return; }").unwrap();
    let end = "{ out.println(); if (b) { out.flush(); return; } }\n    out.flush();\n";
    assert!(writer.contains(end) && !writer.contains("FastScanner"), "{writer}");
    let renamed = buffered("for (int out = 0; out < 9; out++) System.out.print(out);").unwrap();
    assert!(renamed.contains("writer.print(out);"), "{renamed}");

    // Lines are read in another way, and one word is read quickly.
    assert_eq!(buffered("while (in.nextInt() > 0) in.nextLine();"), None);
    assert_eq!(buffered("System.out.println(in.nextInt());"), None);
}

#[test]
fn no_mutation_says_one_thing_twice() {
    let text = "rx = ry = bx = by = 0\nif (ry, rx, by, bx) in seen: rx = bx\nif rx < bx: pass\n";
    let all = neighbours("a.py", text);
    assert!(all.iter().any(|it| it.contains("if ry < bx")));
    let starts = neighbours("a.py", "a[0] = 1\na[1] = 1\n");
    assert!(starts.contains("a[0] = 0\na[1] = 1\n") && !starts.contains("a[1] = 1\na[1] = 1\n"));
    for nonsense in ["(by, bx, by, bx)", "(ry, ry, by, bx)", ": bx = bx", "bx < bx"] {
        assert!(all.iter().all(|it| !it.contains(nonsense)), "{nonsense}");
    }
}

#[test]
fn a_needless_choice_is_dropped_and_not_given_the_same_alternative_twice() {
    for (name, [before, after], [wrong, right]) in [
        ("a.py", ["print(a + b if c else a - b)", "print(a + b)"], ["a - b", "a + b"]),
        ("a.js", ["f(c ? 2 : 1);", "f(1);"], ["2", "1"]),
        ("a.py", ["if c:\n  f(a - b)\nelse:\n  f(a + b)\n", "f(a + b)\n"], ["a - b", "a + b"]),
        ("a.c", ["int f() { if (c) g(1); else g(2); }", "int f() { g(1); }"], ["2", "1"]),
        (
            "a.java",
            [
                "class A { int f() { if (c) { return 1; } else { return 2; } } }",
                "class A { int f() { return 1; } }",
            ],
            ["2", "1"],
        ),
    ] {
        assert_eq!(reason_of(name, [before, after]).as_deref(), Some("NeedlessTest"), "{before}");
        assert!(!neighbours(name, before).contains(&before.replace(wrong, right)), "{before}");
    }
    // In a longer chain, two branches may well do the same.
    let chain = "if c:\n  f(1)\nelif d:\n  f(2)\nelse:\n  f(3)\n";
    assert!(neighbours("a.py", chain).contains(&chain.replace('2', "1")));
}

#[test]
fn a_slice_counts_the_steps_back_and_leaves_out_what_is_unrelated_or_never_ran() {
    let text = "a = 1\nb = a\nc = 2\nif d:\n  e = b\nelse:\n  e = c\nprint(e)\n";
    let steps = |_: &Submission, code: Code| {
        let print = code.statements().last().unwrap();
        let slice = code.backward_slice(&[print], |it| it.text() != "e = c");
        Vec::from_iter(code.statements().map(|it| slice.get(&it).copied()))
    };
    let expected = [Some(3), Some(2), None, Some(2), Some(1), None, Some(0)];
    assert_eq!(with_code("a.py", text, steps).unwrap(), expected);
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
fn no_damage_to_a_source_makes_mutation_or_instrumentation_panic() {
    let (mut random, mut mutations) = (Rng::with_seed(1), 0);
    for (name, text) in PROGRAMS.iter().cycle().take(25) {
        let mut characters: Vec<_> = text.replace("red", "빨강").chars().collect();
        for _ in 0..3 {
            let at = random.usize(..characters.len());
            let put =
                random.choice(["", "\r\n", "\r", "(", "}", "'", "İ", "\0", "/*"]).unwrap().chars();
            characters.splice(at..(at + random.usize(..30)).min(characters.len()), put);
        }
        with_code(name, &String::from_iter(characters), |submission, code| {
            let found = code.mutations(&Guidance::default());
            let instrumented = InstrumentedSource::new(code);
            let edits = match MutantSchema::new(code, &Vec::from_iter(&found), &[], None) {
                Some(schema) => instrumented.switched(&[], &schema),
                None => instrumented.script(&[], "", true),
            };
            assert!(submission.copy(&edits).text.contains("@tiltile"));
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
