//! The verdict and the report do not depend on the version of a compiler or runtime. `.ci/run`
//! runs these with the newest tools too.

use crate::support::finish;
use crate::support::judging::{NO_FIX, ONLY_VERDICT, Workdir, edited, last_object, outcome};
use serde_json::json;

fn fault(name: &str, changes: &[[&str; 2]]) -> String {
    edited(&format!("tests/programs/faults/{name}"), changes)
}

#[test]
#[ignore = "needs Python"]
fn a_traceback_has_no_colours_and_gives_the_line() {
    let workdir = Workdir::with(&[("a.py", &fault("crash.py", &[])), ("b.py", "import lost")]);
    let run = |arguments: &[&str]| {
        let mut command =
            workdir.command(&[&["judge", "-p", "13460"][..], &NO_FIX, arguments].concat());
        finish(command.env("FORCE_COLOR", "1").env("PYTHON_COLORS", "1"), "")
    };
    let report = last_object(&run(&["a.py", "--json"]));
    assert_eq!(
        json!([report["mistakes"], report["lines"]]),
        json!([["out-of-bounds"], [22]]),
        "{report}"
    );
    for report in [report, last_object(&run(&["--json", "--", "python3", "a.py"]))] {
        assert!(!report["stderr"].as_str().unwrap().contains('\x1b'), "{report}");
    }
    let ran = run(&["b.py"]);
    assert!(ran.stdout.contains("It needs a module"), "{}", ran.stdout);
}

#[test]
#[ignore = "needs g++"]
fn what_the_online_judges_gcc_accepts_is_accepted() {
    let with_member = [
        ["#include <queue>", "#include <queue>\n#include <set>"],
        ["struct P", "int count = set<int>().count(0), y1;\nstruct P"],
    ];
    let mut programs =
        vec![fault("visit.cpp", &[]), fault("visit.cpp", &with_member), fault("uint8.cpp", &[])];
    // Other processors have no such pragma.
    programs.extend(cfg!(target_arch = "x86_64").then(|| fault("pragma.cpp", &[])));
    for text in programs {
        let report = Workdir::with(&[("a.cpp", &text)]).judge("a.cpp", &[]);
        assert_eq!(outcome(&report), json!(["AC", []]), "{text}{report}");
    }
}

#[test]
#[ignore = "needs g++"]
fn what_the_online_judges_gcc_refuses_is_refused() {
    let text = fault("visit.cpp", &[["<queue>", "<bits/stdc++.h>"]]);
    let report = Workdir::with(&[("a.cpp", &text)]).judge("a.cpp", &[]);
    let said = report["stderr"].as_str().unwrap();
    assert!(report["verdict"] == "CE" && said.contains("ambiguous"), "{report}");
}

#[test]
#[ignore = "needs g++"]
fn an_array_named_like_the_librarys_function_gets_its_fix() {
    let workdir = Workdir::with(&[("a.cpp", &fault("visit.cpp", &[["p.d >= 10", "p.d > 10"]]))]);
    let report = workdir.judge("a.cpp", &["--fixed", "b.cpp"]);
    assert_eq!(workdir.read("b.cpp"), fault("visit.cpp", &[]), "{report}");
}

#[test]
#[ignore = "needs gcc"]
fn a_file_without_main_does_not_get_its_neighbours_verdict() {
    let right = edited("tests/programs/forms/old-c.c", &[]);
    for text in ["", "int mian() { return 0; }", "#include \"other.c\"\n"] {
        let report = Workdir::with(&[("mine.c", text), ("other.c", &right)]).judge("mine.c", &[]);
        assert_eq!(report["verdict"], "CE", "{report}");
    }
}

#[test]
#[ignore = "needs JDK 25"]
fn newest_java_runs_warm_with_io_and_an_instance_main() {
    // Warm runs are counted in the program's folder. A new process that finds a hundred says so.
    let counts_runs = "java.nio.file.Path log = java.nio.file.Path.of(\"warm\" + 1);
        if (Main.class.getClassLoader() != ClassLoader.getSystemClassLoader()) {
            try (var out = new java.io.FileOutputStream(log.toFile(), true)) { out.write(0); }
        } else if (log.toFile().length() >= 100) System.exit(42);
        IO.println";
    for main in ["public static void main(String[] a)", "void main()"] {
        let main = format!("{main} throws Exception");
        let changes = [["IO.println", counts_runs], ["public static void main(String[] a)", &main]];
        let workdir = Workdir::with(&[("Main.java", &fault("Io.java", &changes))]);
        let report = workdir.judge("Main.java", &[["--threads", "1"], ONLY_VERDICT].concat());
        assert_eq!(report["exit_code"], 42, "{main}: {report}");
    }
}
