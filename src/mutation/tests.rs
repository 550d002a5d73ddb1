use std::collections::HashSet;

use super::*;
use crate::problem::Problem;
use crate::random::Random;
use crate::source::{Source, Tree, WorkingCopy, decode};
use crate::toolchain::{Submission, Toolchain};

const PROGRAMS: [(&str, &str); 5] = [
    ("a.py", include_str!("../../benches/programs/marble.py")),
    ("a.java", include_str!("../../benches/programs/Main.java")),
    ("a.js", include_str!("../../benches/programs/marble.js")),
    ("a.cpp", include_str!("../../benches/programs/marble.cpp")),
    ("a.c", include_str!("../../tests/programs/both_drop.c")),
];
pub(super) const PROBLEM: Problem = Problem::FewestInTen;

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
        code.mutations(PROBLEM, &Suspects::default())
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
        (
            "a.py",
            "seen = [[0] * m] * n\nseen[a][b] = 1\n",
            "seen = [[0 for _ in range(10)] for _ in range(10)]\nseen[a][b] = 1\n",
        ),
        (
            "a.py",
            "def f(a, b):\n  f(b, a)\n",
            "seen = set()\ndef f(a, b):\n  if str([a, b]) in seen: return\n  seen.add(str([a, b]))\n  f(b, a)\n",
        ),
        ("a.js", "a(); console.log(b); c();", "a(); c();"),
        (
            "a.cpp",
            "int rx, ry, bx, by, seen[11][12]; int f() { return seen[rx][ry]; }",
            "int rx, ry, bx, by, seen[11][12][11][12]; int f() { return seen[rx][ry][bx][by]; }",
        ),
        (
            "a.java",
            "class A { int rx, ry, bx, by; int[][] v = new int[n][m]; void f() { v[rx][ry] = 1; } }",
            "class A { int rx, ry, bx, by; int[][][][] v = new int[n][m][n][m]; void f() { v[rx][ry][bx][by] = 1; } }",
        ),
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
fn only_the_limit_of_the_search_is_lowered() {
    let text =
        "def f(n):\n  if n >= 11: return\n  for i in range(10): f(n + 1)\nif best == 11: g()\n";
    let lowered =
        |submission: &Submission, code: Code| submission.copy(&code.with_lowered_limit()).text;
    assert_eq!(with_code("a.py", text, lowered), Some(text.replace(">= 11", ">= 6")));
}

#[test]
fn no_damage_to_a_source_makes_a_move_or_a_draft_panic() {
    let (mut random, mut mutations) = (Random::new(1), 0);
    for (name, text) in PROGRAMS.iter().cycle().take(25) {
        let mut letters: Vec<_> = text.replace("red", "빨강").chars().collect();
        for _ in 0..3 {
            let at = random.below(letters.len());
            let put = random.pick(&["", "\r\n", "\r", "(", "}", "'", "İ", "\0", "/*"]).chars();
            letters.splice(at..(at + random.below(30)).min(letters.len()), put);
        }
        with_code(name, &String::from_iter(letters), |submission, code| {
            let (found, instrumented) =
                (code.mutations(PROBLEM, &Suspects::default()), InstrumentedSource::new(code));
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
fn each_part_of_a_search_is_found_in_every_language() {
    for (name, topic, expected) in [
        ("a.py", Topic::Limit, "count >= 10"),
        ("a.java", Topic::Limit, "count <= 10"),
        ("a.java", Topic::Visited, "visited[red.y][red.x][blue.y][blue.x]"),
        ("a.java", Topic::Directions, "{-1, 1, 0, 0}"),
        ("a.js", Topic::Collision, "redSteps > blueSteps"),
        ("a.js", Topic::BlueDrop, r#"board[by][bx] === "O""#),
        ("a.js", Topic::Taking, "queue.shift()"),
        ("a.c", Topic::Answer, "wins(ry, rx, by, bx, 10, -1)"),
    ] {
        let text = PROGRAMS.iter().find(|(known, _)| *known == name).unwrap().1;
        let place = with_code(name, text, |_, code| code.spans_about(topic).remove(0).0).unwrap();
        assert_eq!(&text[place], expected);
    }
}

#[test]
fn only_what_is_used_as_a_set_looks_like_the_visited_set() {
    let lines = |name, text: &str| {
        let places = with_code(name, text, |_, code| code.spans_about(Topic::Visited)).unwrap();
        let mut lines =
            Vec::from_iter(places.iter().map(|it| text[..it.0.start].split('\n').count()));
        lines.dedup();
        lines
    };
    assert_eq!(
        lines("a.js", include_str!("../../tests/programs/faults/red-only.js"))[..3],
        [32, 33, 20]
    );
    for (name, text, expected) in [
        (
            "a.py",
            "check = 0\nif check: v = 1\nif (r, c) not in seen:\n  seen.add((r, c))",
            &[3, 4][..],
        ),
        ("a.py", "r = roll(a, b)\nif r not in seen:\n  q.append(r)", &[2]),
        ("a.cpp", "void f() {\nif (c[y][x] == '#') g();\nif (v[y][x]) g();\n}", &[3]),
        ("a.cpp", "void f() {\nint k = y * 9 + x;\nif (!seen[k]) seen[k] = 1;\n}", &[2, 3]),
        ("a.java", "class A { void f() { int c = 0; while (c < 4) c++; } }", &[]),
    ] {
        assert_eq!(lines(name, text), expected, "{text}");
    }
}

#[test]
fn only_a_source_with_no_number_like_ten_lacks_the_limit() {
    for (name, text, lacks) in [
        ("a.cpp", "int seen[11][11]; int f() { return n > 3 ? 987654321 : 0; }", true),
        ("a.py", "for d in range(4):  # 10\n  print(d)", true),
        ("a.py", "for d in range(10): f()", false),
        ("a.py", "print(f'{n if n <= 10 else -1}')", false),
        ("a.py", "least = -9223372036854775807", true),
        ("a.py", "for d in range(1 << 20): f()", false),
        ("a.java", "class A { int[] order = new int[10]; }", false),
        ("a.java", "class A { int most = 1048576, other = 0xa; }", false),
        ("a.cpp", "#define FAR(n) (n > 10)\nint f() { return FAR(n); }", false),
        ("a.cpp", "#include \"limit.h\"\nint f() { return n > LIMIT; }", false),
    ] {
        assert_eq!(with_code(name, text, |_, code| code.lacks_limit()), Some(lacks), "{text}");
    }
    assert!(
        PROGRAMS.iter().all(|it| with_code(it.0, it.1, |_, it| it.lacks_limit()) == Some(false))
    );
}

#[test]
fn only_a_source_that_cannot_come_to_minus_one_lacks_the_failure() {
    for (text, lacks) in [
        ("dx = [0, -1]\nbest = 99\nx = a[y - 1]\ny -= 1\nprint(best)", true),
        ("best = -1\nprint(best)", false),
        ("print('-1')\nprint(best)", false),
        ("print(best - 1)", false),
        ("best = 0\nbest -= 1\nprint(best)", false),
        ("def f(): return count - 1\nprint(f())", false),
        ("def f(): return False, -1\nprint(f()[1])", false),
        ("answers = [-1] * 2\nprint(answers[0])", false),
        ("best = 99", false),
    ] {
        assert_eq!(with_code("a.py", text, |_, code| code.lacks_failure()), Some(lacks), "{text}");
    }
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
