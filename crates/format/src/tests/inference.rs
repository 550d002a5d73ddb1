use tiltile_lang::source::Grammar;

use super::inferred;
use crate::ProgramReads;

/// Returns the shapes of a format, without its rules.
fn shapes(description: &str, samples: &[&str], programs: &[ProgramReads]) -> String {
    let statement = crate::Statement::read(&format!("Input\n{description}"));
    let text = crate::infer(samples, &statement, programs)[0].to_string();
    let shapes = text
        .lines()
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.trim().split("   ").next());
    Vec::from_iter(shapes.filter(|line| !line.ends_with('?'))).join(" / ")
}

#[test]
fn the_samples_alone_give_the_usual_shapes() {
    for (samples, wanted) in [
        (&["3\n7 1 9\n"][..], "N / a[N]"),
        (&["4 3\n1 2 9\n2 4 7\n1 3 8\n"], "a N / N lines: b c d"),
        (&["5\n1 2\n1 3\n3 4\n3 5\n"], "N / N-1 lines: a b"),
        (&["2 4\n0110\n1000\n"], "N a / N lines: s"),
        (&["2\n3\n8 9 7\n4\n5 6 7 9\n"], "T / T cases: / N / a[N]"),
        (&["3\n7\n1 9\n8\n2 9\n9\n5 7\n"], "T / T cases: / a / b c"),
        (&["7 9\n8 3\n9 4\n0 0\n"], "lines until \"0 0\": a b"),
        (&["2\n7 8\n3\n9 9 8\n0\n"], "cases until \"0\": / N / a[N]"),
        (&["3\n2 7 8\n1 9\n3 9 9 8\n"], "N / N lines: M a[M]"),
        (&["4\npush 7\npop\npush 9\ntop\n"], "N / N lines: \"pop\" | \"push\" a | \"top\""),
        (&["3\n7\n8 9\n7 7 9\n"], "N / N lines: a[index]"),
        (&["to be or not\n", "so\n"], "s"),
    ] {
        assert_eq!(shapes("", samples, &[]), wanted, "{samples:?}");
    }
}

#[test]
fn the_statement_or_the_program_settles_what_the_samples_leave_open() {
    let sample = ["2 2\n7 9\n8 5\n"];
    assert_eq!(
        shapes("N과 M이 주어진다. 다음 M개의 줄에 x와 y가 주어진다.", &sample, &[]),
        "N M / M lines: x y"
    );
    assert_eq!(
        shapes("The first line has N and K. Each of the next N lines has x and y.", &sample, &[]),
        "N K / N lines: x y"
    );
    for (source, grammar, wanted) in [
        (
            "n, m = map(int, input().split())\nfor _ in range(m):\n    u, v = map(int, input().split())\n",
            Grammar::Python,
            "n m / m lines: u v",
        ),
        (
            "int main() { cin >> n >> k; for (int i = 0; i < n; i++) scanf(\"%d %d\", &w[i], &v[i]); }",
            Grammar::Cpp,
            "n k / n lines: w v",
        ),
        (
            "class Main { static void main() { int r = in.nextInt(), c = in.nextInt(); for (int i = 0; i < r; i++) for (int j = 0; j < c; j++) g[i][j] = in.nextInt(); } }",
            Grammar::Java,
            "r c / r lines: g[c]",
        ),
    ] {
        assert_eq!(
            shapes("", &sample, &[ProgramReads::of(source, grammar).unwrap()]),
            wanted,
            "{source}"
        );
    }
    let dice = ["4\n3 3 1 3\n3 3 6 3\n2 2 6 6\n6 2 1 5\n"];
    assert_eq!(
        shapes("N이 주어지고, 다음 N개의 줄에 4개의 수가 주어진다.", &dice, &[]),
        "N / N lines: a[4]"
    );
}

#[test]
fn an_invariant_is_a_rule_only_with_a_cue_or_against_all_odds() {
    let (list, bounds) = (
        ["5\n2 3 5 8 9\n"],
        "첫째 줄에 N이, 둘째 줄에 N개의 수 A_i가 주어진다. (1 ≤ N ≤ 9, 1 ≤ A_i ≤ 99)",
    );
    assert_eq!(inferred(bounds, &list, &[]), "N N 1..9 / A[N] A 1..99");
    let cued = format!("{bounds} 수는 서로 다르고 오름차순이다.");
    assert_eq!(inferred(&cued, &list, &[]), "N N 1..9 / A[N] A 1..99, A distinct?, A sorted?");
    assert_eq!(inferred(&cued, &["5\n2 3 3 9 8\n"], &[]), "N N 1..9 / A[N] A 1..99");
    assert!(inferred("", &["5\n1 2\n3 1\n3 4\n5 3\n"], &[]).ends_with("a b 1..N?, a b tree?"));
    let board =
        inferred("", &["4 5\n#####\n#R.O#\n#.#.#\n#####\n", "3 6\n######\n#O..R#\n######\n"], &[]);
    assert!(board.contains("s border \"#\"?"), "{board}");
}

#[test]
fn what_the_statement_does_not_name_is_a_guess() {
    let edges = "첫째 줄에 정점의 수 N(2 ≤ N ≤ 500)과 M(1 ≤ M ≤ 900)이 주어진다. 다음 M개의 줄에 두 정점과 비용이 주어진다. 비용은 1,000 이하의 자연수이다.";
    let format = inferred(edges, &["4 3\n1 2 70\n4 2 5\n3 1 9\n"], &[]);
    assert_eq!(format, "N M N 2..500, M 1..900 / M lines: a b c a b 1..N?, c 1..1000?");
    assert_eq!(
        inferred("현재 시각이 주어진다.", &["13:05:30\n"], &[]),
        "s s \"01:00:00\"..\"13:59:59\"?"
    );
    assert_eq!(
        inferred("N이 주어진다. N은 2의 제곱수이고 1 ≤ N ≤ 40이다.", &["8\n"], &[]),
        "N N in 2 4 8 16 32?"
    );
    let word = inferred("One line has a word of at most 50 lowercase letters.", &["banana\n"], &[]);
    assert_eq!(word, "s s of \"a-z\"?, s length 1..50?");
}

#[test]
fn a_comparison_in_the_story_or_on_a_subscript_bounds_nothing() {
    let page = "문제\nif (n < 2) return n;\n입력\nn이 주어진다. (0 ≤ n ≤ 50)";
    let format = crate::infer(&["3\n"], &crate::Statement::read(page), &[])[0].to_string();
    assert!(format.starts_with("n   n 0..50\n"), "{format}");
    let sample = ["1\n3\n2\n3\n3\n"];
    assert_eq!(
        inferred("다섯 줄에 수가 주어진다. (1 ≤ i ≤ 5)", &sample, &[]),
        "5 lines: a a 1..3?"
    );
    let cases = ["2\n7\n8\n1\n9\n3\n6\n6\n7\n"];
    assert_eq!(
        shapes("3개의 테스트가 주어진다. 첫째 줄에 N, 다음 N개의 줄에 수가 주어진다.", &cases, &[]),
        "3 cases: / N / N lines: a"
    );
}
