//! The benchmark that says how often the judge helps.

use std::process::Command;

use crate::support::finish;
use crate::support::judging::{PYTHON, Workdir, edited};

#[test]
#[ignore = "needs Python"]
fn each_report_is_counted_against_its_label() {
    // The second is labelled wrongly on purpose, in its cause and its line.
    let labels = "file\tproblem\tverdict\tbugs\tmistakes\tlines\tfix_lines\n\
        late.py\t13460\twrong\t1\textra-tilt,no-move-limit\t3,20-22\t1\n\
        other.py\t13460\twrong\t2\textra-output\t5\t\n\
        broken.py\t13460\tright\t0\t\t\t\n";
    let earlier = r#"{"source": "other.py", "verdict": "WA", "seconds": 1, "patch": null, "lines": [6], "mistakes": ["extra-output", "off-by-one"]}"#;
    let workdir = Workdir::with(&[
        ("labels.tsv", labels),
        ("reports.jsonl", &format!("{earlier}\n")),
        ("late.py", &edited(PYTHON, &[["count >= 10", "count > 10"]])),
        ("broken.py", "def ("),
    ]);
    let mut command = Command::new("python3");
    command.arg("benches/real_programs.py").arg(&workdir.folder);
    command.args(["--tiltile", env!("CARGO_BIN_EXE_tiltile"), "--reports"]);
    let ran = finish(command.arg(workdir.folder.join("reports.jsonl")), "");

    let counts = ran.stdout.lines().skip(2).filter_map(|row| row.split('|').nth(2)).map(str::trim);
    let expected = ["1 of 2", "1 of 2", "1 of 1", "1 of 1", "1 of 2", "1 of 3"];
    assert_eq!(Vec::from_iter(counts), expected, "{}{}", ran.stdout, ran.stderr);
    assert_eq!(workdir.read("reports.jsonl").lines().count(), 3);
}
