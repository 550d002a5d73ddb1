use tiltile_i18n::{Language, Localize};

use super::parsed;
use crate::{Format, Violation};

#[test]
fn each_rule_accepts_and_rejects_what_it_says() {
    let graph = |rule| format!("N M  N M 0..9\nM lines: u v  u v 1..N, {rule}");
    let list = |rule| format!("N  N 1..9\na[N]  {rule}");
    let grid = |rule| format!("N  N 1..9\nN lines: s  s of \"#.R\", s length N, {rule}");
    for (format, legal, illegal) in [
        (
            list("a 1..5"),
            "2\n1 5",
            &["2\n1 6", "2\n1", "2\n1 2 3", "2\n1 x", "2\n01 2", "2\n1.0 2", "1\n1\n1"][..],
        ),
        (list("a 0..N-index"), "3\n2 1 0", &["3\n2 2 0"]),
        (list("a -1..1, a decimals 2"), "2\n-0.25 1", &["2\n0.125 1", "1\n1.01"]),
        (list("a in -1 7"), "2\n7 -1", &["1\n0"]),
        (
            list("a \"1.00\"..\"12.59\""),
            "2\n1.07 12.59",
            &["1\n1.7", "1\n01.07", "1\n13.00", "1\n2.60", "1\n1:07", "1\n1.07.1"],
        ),
        (list("a 1..9, a distinct"), "2\n2 1", &["2\n2 2"]),
        (list("a 1..3, a permutation"), "3\n2 3 1", &["3\n2 2 1", "2\n1 2"]),
        (list("a 1..9, a sorted"), "3\n1 1 2", &["2\n2 1"]),
        (list("a 1..9, a decreasing"), "3\n2 1 1", &["2\n1 2"]),
        (list("a -1..N-1, a parents"), "3\n2 -1 1", &["3\n-1 -1 0", "3\n-1 2 1"]),
        (list("a 1..9, a sum >= 2*N, N % 2 == 0"), "2\n1 3", &["2\n1 2", "1\n5"]),
        (graph("u < v"), "2 1\n1 2", &["2 1\n2 2"]),
        (graph("u v distinct"), "2 2\n1 2\n2 1", &["2 2\n1 2\n1 2"]),
        (graph("u v simple"), "3 1\n1 2", &["2 2\n1 2\n2 1", "2 1\n1 1"]),
        (graph("u v connected"), "2 2\n1 1\n2 1", &["3 2\n1 2\n2 1", "2 0"]),
        (graph("u v tree"), "1 0", &["2 2\n1 2\n2 1"]),
        (graph("u v acyclic"), "3 3\n3 1\n1 2\n3 2", &["3 3\n3 1\n1 2\n2 3", "1 1\n1 1"]),
        (
            grid("s border \"#\", s has 1 of \"R\""),
            "3\n###\n#R#\n###",
            &["3\n###\n#.#\n###", "3\n###\n#R.\n###"],
        ),
        (
            grid("s has N or more of \".\", s first \".\""),
            "2\n..\n#.",
            &["2\n.#\n##", "2\n#.\n..", "2\n..\n.", "1\nx"],
        ),
        (grid("s symmetric, s diagonal \".\""), "2\n.R\nR.", &["2\n.R\n#.", "2\n.R\nR#"]),
        (grid("s distinct in each line"), "2\n.R\n.R", &["2\n.R\nRR"]),
        ("lines until \"0 0\": a b  a b 0..9".into(), "1 2\n0 1\n0 0", &["1 2", "0 0\n1 2"]),
        ("cases until end:\n  k  k 0..2\n  a[k]  a 1..2".into(), "1\n2\n0\n\n0", &["1\n2\n1"]),
        (
            "2 lines: \"pop\" | \"push\" x  x 1..9".into(),
            "push 3\npop",
            &["pop 3\npop", "top\npop"],
        ),
        (
            "a[until \"-1\"] s  a 1..9, s of \"a-c \", s length 1..5".into(),
            "1 2 -1 ab c",
            &["1 2 ab", "-1 d"],
        ),
    ] {
        let parsed = parsed(&format);
        assert_eq!(parsed.validate(legal), Ok(()), "{format}");
        assert_eq!(parsed.validate(&legal.replace('\n', " \r\n")), Ok(()), "{format}");
        for input in illegal {
            assert!(parsed.validate(input).is_err(), "{format} accepts {input:?}");
        }
    }
}

#[test]
fn a_violation_names_its_line_or_its_rule() {
    let format = parsed("N  N 1..9\nN lines: u v  u v 1..N, u != v?");
    let shape = "N lines: u v".to_owned();
    assert_eq!(
        format.validate("2\n1 2\n1"),
        Err(Violation::Shape { line: 3, shape: shape.clone() })
    );
    assert_eq!(format.validate("2\n1 2"), Err(Violation::TooShort { shape }));
    assert_eq!(format.validate("1\n1 2\n3"), Err(Violation::TooLong { line: 3 }));
    assert_eq!(format.validate("1\n1 1"), Err(Violation::Rule { rule: "u != v?".into() }));
    assert!(parsed("N  N 0..10^18\nN lines: blank").validate("999999999999").is_err());
}

#[test]
fn a_format_as_people_type_it_is_the_same_as_a_clean_one() {
    let clean = parsed(
        "N K  N 1..1000000000, K -5..N-1, N != K\nT  T 1..9\nT cases:\n  s  s of \"ab\", s length 1..K",
    );
    for typed in [
        "# mine\r\n\r\nN K\tN 1..1_000_000_000,K -5..N - 1, require N ≠ K # why\r\nT    T 1~9\r\nT cases:\r\n\ts\u{a0}\u{a0}s of “ba”,\r\n   s length 1..K\r\nno other rules\r\n",
        "  N K  N 1..1e9, K -5..(N-1), N != K\n  T  T 1..9\n  T cases:\n    s  s of \"a-b\", s length 1..K",
    ] {
        let typed = parsed(typed);
        assert_eq!((&typed, typed.has_guesses()), (&clean, false));
    }
    assert!(
        parsed("N  N 1..9?").has_guesses() && parsed("N  N 1..9\nno other rules?").has_guesses()
    );
}

#[test]
fn an_error_points_at_its_place() {
    for (text, line, column, words) in [
        ("", 1, 1, "no line"),
        ("N N 1..9", 1, 3, "two spaces"),
        ("N  N 1..100,000", 1, 9, "no commas"),
        ("N  N 9..1", 1, 9, "below its start"),
        ("N  N 1..M", 1, 9, "`M`"),
        ("N M  N 1..M, M 1..9", 1, 6, "must come earlier"),
        ("N  N 1..9\na[N]", 2, 1, "say what `a` may be"),
        ("N  N 1..9\na[N  a 1..9", 2, 6, "`]`"),
        ("N  N 1..9\na[N]  a 1..9 a sorted", 2, 14, "comma"),
        ("N  N 1..9\na[N]  a 1..9, a sortd", 2, 17, "`sortd`"),
        ("a[3]  a 1..9\na lines: b  b 1..9", 2, 1, "one value"),
        ("T  T 1..9\nT cases:\nN  N 1..9", 2, 1, "indented"),
        ("N  N 1..9\n  M  M 1..9", 2, 3, "indented"),
        ("s  s of \"ab, s length 1", 1, 9, "not closed"),
        ("s  s of \"ab\", s 1..9", 1, 1, "number and rules for a text"),
        ("s N  s of \"ab\", s length 1, N 1..s", 1, 34, "length(s)"),
        ("3 lines: u v  u v 1..9, u tree", 1, 25, "two variables"),
        ("3 lines: x | \"a\"  x 1..9", 1, 10, "own word"),
        (&format!("N  N 1..{}9", "(".repeat(99)), 1, 26, "too deeply"),
    ] {
        let error = Format::parse(text).unwrap_err();
        let said = error.localize(Language::English);
        assert!(
            (error.line, error.column) == (line, column) && said.contains(words),
            "{text:?}: {said}"
        );
    }
    let text = "N  N 1..9\na[N]  a 1..X";
    assert_eq!(Format::parse(text).unwrap_err().marked(text), "a[N]  a 1..X\n           ^");
}

#[test]
fn each_guess_is_found_in_the_text_and_confirmed_alone() {
    let mut text =
        "# 왜?\r\n수    수 1..9 ?\r\ns    s of \"a?\"?,\r\n     s length 수?\nno other rules?"
            .to_owned();
    for rule in ["수 1..9", "s of \"a?\"", "s length 수", "no other rules"] {
        let (format, guesses) = Format::parse_with_guesses(&text).unwrap();
        assert!(format.has_guesses());
        assert_eq!(guesses[0].rule(&text), rule);
        assert_eq!(guesses[0].is_completeness, rule == "no other rules");
        text = guesses[0].confirmed(&text);
    }
    assert_eq!(
        text,
        "# 왜?\r\n수    수 1..9\r\ns    s of \"a?\",\r\n     s length 수\nno other rules"
    );
    assert!(!Format::parse(&text).unwrap().has_guesses());
}
