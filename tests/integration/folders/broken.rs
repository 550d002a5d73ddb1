//! A broken part of a problem is named, and gives no verdict.

use super::*;
use crate::support::check_together;

#[test]
#[ignore = "needs Python"]
fn each_broken_part_is_the_folders_fault() {
    let late_crash = format!("{GENERATOR}assert int(sys.argv[1]) < 40\n");
    let flaky = "import random\ninput()\na = list(map(int, input().split()))\nprint(max(a) + random.randrange(10 ** 9) * (len(a) > 3))\n";
    let narrow = "import sys\nn, out, ans = (int((open(it).read().split() or ['0'])[0]) for it in sys.argv[1:])\nsys.exit(n > 3 or out != ans)\n";
    // It is right, and its output is not the solution's byte for byte, so the checker is asked.
    let right = format!("{SOLUTION}print()\n");
    let parts = [
        ("p/solution.py", "print(", "solution.py does not compile"),
        ("p/solution.py", "1 / 0", "solution.py crashed, on 2.in"),
        ("p/solution.py", "print(5)", "solution.py does not give the answer to 2.in"),
        (
            "p/solution.py",
            "import time\ntime.sleep(99)",
            "solution.py was still running after 10 s",
        ),
        ("p/solution.py", flaky, "solution.py gives different answers"),
        ("p/generator.py", "", "generator.py printed nothing"),
        ("p/generator.py", &late_crash, "generator.py crashed, on seed 4"),
        (
            "p/generator.py",
            "print(2)\nprint(10, 10)",
            "validator.py rejects what generator.py prints for the seed 0",
        ),
        ("p/validator.py", "import nothing", "validator.py rejects the test 2.in"),
        ("p/checker.py", "import sys\nsys.exit(1)", "checker.py rejects the right answer to 2.in"),
        ("p/checker.py", "import sys\nsys.exit(3)", "checker.py ended with exit code 3"),
        ("p/checker.py", "open('nothing')", "checker.py crashed"),
        ("p/checker.py", "print('WA')", "checker.py accepts both an empty output and nonsense"),
        ("p/checker.py", "{}['x' * 100000]", "checker.py crashed"),
        ("p/checker.py", narrow, "rejects the solution's own answer"),
        ("p/metadata.yaml", "timeLimitMs: [", "metadata.yaml"),
    ];
    check_together(parts, |(name, text, phrase)| {
        let workdir = workdir(&[&TESTS, &PROGRAMS, &[(name, text), ("right.py", &right)]]);
        let ran = judge(&workdir, &["right.py", "--json", "--cases", "100"]);
        assert!(ran.code == 3 && ran.stderr.contains(phrase), "{phrase}: {}", ran.stderr);
        let row = last_object(&ran);
        assert!(row["verdict"].is_null() && row["error"] == "broken-problem", "{row}");
    });
}

#[test]
#[ignore = "needs Python"]
fn a_checker_that_crashes_on_one_output_gives_no_verdict_and_ends_no_search() {
    let checker =
        "import sys\nsys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))\n";
    let smallest = SOLUTION.replace("max", "min");
    let workdir = workdir(&[
        &TESTS,
        &[("p/checker.py", checker), ("a.py", "print('five')"), ("b.py", &smallest)],
    ]);
    let ran = judge(&workdir, &["a.py"]);
    assert!(
        ran.code == 3 && ran.stdout.is_empty() && ran.stderr.contains("checker.py crashed"),
        "{}",
        ran.stderr
    );
    assert!(report(&workdir, &["b.py"])["patch"].as_str().unwrap().contains("+print(max("));
}

#[test]
#[ignore = "needs Python"]
fn a_solution_is_checked_even_if_no_answer_is_missing_unless_it_is_the_judged_program() {
    let files = [
        ("p/solution.py", "print(1 // int(input()) + 5)"),
        ("a.py", SOLUTION),
        ("more/zero.in", "0\n"),
    ];
    let workdir = workdir(&[&TESTS, &files]);
    assert!(
        judge(&workdir, &["a.py"]).stderr.contains("solution.py does not give the answer to 2.in")
    );
    assert_eq!(report(&workdir, &["p/solution.py", "--stop-after", "verdict"])["verdict"], "WA");
    std::fs::write(workdir.folder.join("p/2.out"), "5").unwrap();
    assert!(
        judge(&workdir, &["a.py", "--tests", "more"])
            .stderr
            .contains("solution.py crashed, on zero.in")
    );
}

#[test]
fn a_folder_that_cannot_be_used_says_why() {
    let unusable: [(&[(&str, &str)], &str); 5] = [
        (&[], "problem p: no such file"),
        (&[("p", "text")], "neither a folder nor a zip archive"),
        (&[("p/notes.md", "")], "it has no tests"),
        (&[("p/1.in", "1")], "1.in has no answer file"),
        (&[("p/problem.yaml", "type: interactive")], "does not judge interactive problems"),
    ];
    for (files, phrase) in unusable {
        let ran = judge(&workdir(&[files, &[("a.c", "")]]), &["a.c"]);
        assert!(ran.code == 3 && ran.stderr.contains(phrase), "{phrase}: {}", ran.stderr);
    }
    assert_eq!(Workdir::new().run(&["judge", "-p", "13460", "a.c", "--checker", "c.c"]).code, 2);
}
