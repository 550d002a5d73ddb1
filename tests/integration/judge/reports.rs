//! Whole reports of `tiltile judge`, word for word. `INSTA_UPDATE=always` rewrites them.

use crate::support::judging::{LONG_DEADLINE, compiled, judge};
use crate::support::{check_together, finish};

/// Measurements, and counts that follow the size of the suite.
const VARYING: [(&str, &str); 11] = [
    (r"/\S*/program\b", "PROGRAM"),
    (r"(?i)(worst time|최대 시간) [\d,]+ ms", "$1 [time]"),
    (r"(worst memory|최대 메모리) [\d.]+ MiB", "$1 [memory]"),
    (r" +[\d,]+ ms +[\d.]+ MiB", " [time] [memory]"),
    (r"for [\d.]+ s;|[\d.]+초 동안", "[seconds]"),
    (r"on \d+ of \d+ inputs|\(\d+ tried\)", "[counts]"),
    (r"\d+개 중 \d+개", "[count]개 중 [count]개"),
    (r"\b(on|In) \d+\b", "$1 [count]"),
    (r"\d+개에서", "[count]개에서"),
    (r"(Passed|cases:|케이스|기본|all|입력|compared,|그중) [\d,]+", "$1 [count]"),
    (r#""(time_ms|memory_bytes|built_in|agreed|failures|count|of)":\d+"#, r#""$1":"[number]""#),
];

fn pin(name: &str, arguments: &[&str], fault: &str) {
    let ran = finish(
        judge(&[&["--cases", "5"], &LONG_DEADLINE, arguments].concat()).env("FAULT", fault),
        "",
    );
    let report = format!("exit {}\n{}--- standard error\n{}", ran.code, ran.stdout, ran.stderr);
    insta::with_settings!({ filters => VARYING, omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, report);
    });
}

#[test]
fn on_boards() {
    let program = compiled("marble.rs");
    for (name, options, fault) in [
        ("accepted", &["-p", "13460"][..], ""),
        ("accepted-korean", &["--lang", "ko"], ""),
        ("accepted-json", &["--json"], ""),
        ("named", &[], "seen-red-only"),
        ("named-korean", &["-p", "13460", "--lang", "ko"], "both-drop-wins"),
        ("named-json", &["-p", "13460", "--json"], "blue-rolls-first"),
        ("extra-output", &["-p", "13460"], "extra-output"),
        ("unnamed", &["-p", "13460"], "gives-up-when-wide"),
        ("several", &["-p", "13460"], "extra-output,misorders-left,extra-tilt"),
        ("several-korean", &["-p", "13460", "--lang", "ko"], "extra-output,never-up,extra-tilt"),
        ("unknown", &[], "gives-up"),
        ("hint", &["-p", "13460", "--hint"], "extra-tilt"),
        ("unlimited", &[], "no-move-limit"),
        ("unlimited-korean", &["--lang", "ko"], "no-move-limit"),
    ] {
        pin(name, &[options, &["--", program]].concat(), fault);
    }
}

#[test]
fn on_floors() {
    let program = compiled("domino.rs");
    pin("floor", &["--", program], "reversed-path");
    pin("floor-json", &["--json", "-p", "5213", "--", program], "wrong-count");
}

#[test]
fn of_programs_that_give_no_answer() {
    let program = compiled("unruly.rs");
    check_together([("exit", "10"), ("abort", "10"), ("sleep", "0.2")], |(how, seconds)| {
        pin(how, &["-p", "13460", "--time-limit", seconds, "--", program, how], "");
    });
}

#[test]
fn of_several_sources() {
    pin("table", &["tests/programs/recursive.rs", "absent.rs", "Cargo.toml"], "");
}
