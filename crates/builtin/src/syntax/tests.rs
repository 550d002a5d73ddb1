use tiltile_lang::mutation::Code;
use tiltile_lang::source::{Source, Tree};
use tiltile_lang::toolchain::{Submission, Toolchain};

use super::*;

pub const PROGRAMS: [(&str, &str); 5] = [
    ("a.py", include_str!("../../../../benches/programs/marble.py")),
    ("a.java", include_str!("../../../../benches/programs/Main.java")),
    ("a.js", include_str!("../../../../benches/programs/marble.js")),
    ("a.cpp", include_str!("../../../../benches/programs/marble.cpp")),
    ("a.c", include_str!("../../../../tests/programs/both_drop.c")),
];

pub fn with_code<T>(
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

#[test]
fn only_the_limit_of_the_search_is_lowered() {
    let text =
        "def f(n):\n  if n >= 11: return\n  for i in range(10): f(n + 1)\nif best == 11: g()\n";
    let lowered =
        |submission: &Submission, code: Code| submission.copy(&with_lowered_limit(code)).text;
    assert_eq!(with_code("a.py", text, lowered), Some(text.replace(">= 11", ">= 6")));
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
        let place = with_code(name, text, |_, code| spans_about(code, topic).remove(0).0).unwrap();
        assert_eq!(&text[place], expected);
    }
}

#[test]
fn only_what_is_used_as_a_set_looks_like_the_visited_set() {
    let lines = |name, text: &str| {
        let places = with_code(name, text, |_, code| spans_about(code, Topic::Visited)).unwrap();
        let mut lines =
            Vec::from_iter(places.iter().map(|it| text[..it.0.start].split('\n').count()));
        lines.dedup();
        lines
    };
    assert_eq!(
        lines("a.js", include_str!("../../../../tests/programs/faults/red-only.js"))[..3],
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
        assert_eq!(with_code(name, text, |_, code| lacks_limit(code)), Some(lacks), "{text}");
    }
    assert!(
        PROGRAMS.iter().all(|it| with_code(it.0, it.1, |_, it| lacks_limit(it)) == Some(false))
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
        assert_eq!(with_code("a.py", text, |_, code| lacks_failure(code)), Some(lacks), "{text}");
    }
}
