//! The judge, with this test in the place of the page's workers.

use serde_json::{Value, json};

use super::Page;
use crate::problem::Problem;
use crate::problem::check::Checker;

const SCRIPT: &str = "print(solve(input()))\n";

fn start(text: &str, name: &str, language: &str) -> (Page, Value) {
    let mut page = Page { problem: Some(13460), ..Page::with("") };
    let program = json!({ "text": text, "name": name, "language": language });
    let opening = page.ask(json!({ "for": "judge", "program": program, "seats": 2 }));
    (page, opening)
}

/// The report on a program that gives the answers of `solved`, and is stopped after `turns`.
fn report(solved: Problem, turns: usize) -> Value {
    let (mut page, mut happened) = (start(SCRIPT, "", "python").0, Vec::new());
    let obey = |order: &Value| match order["to"].as_str().unwrap() {
        "check" => {
            Some(json!({ "was": "checked", "build": order["build"], "can_run_warm": false }))
        }
        "run" => {
            let puzzle = order["job"]["input"].as_str().unwrap().parse().ok();
            let output = puzzle.map(|it| Checker::new(solved, &it).expected()).unwrap_or_default();
            let result = json!({
                "end": { "exit": 0 }, "milliseconds": 1, "memory": 0, "output": output, "errors": ""
            });
            Some(json!({ "was": "ran", "run": order["run"], "result": result }))
        }
        _ => None,
    };
    for number in 0.. {
        happened.extend((number == turns).then(|| json!({ "was": "stopped" })));
        let turn = page.ask(json!({ "for": "proceed", "happened": happened, "now": number * 10 }));
        happened = turn["orders"].as_array().unwrap().iter().filter_map(obey).collect();
        if turn["is_over"] == true {
            break;
        }
    }
    page.ask(json!({ "for": "report" }))
}

#[test]
fn a_program_gets_its_verdict_and_cause_unless_it_is_stopped_first() {
    let right = report(Problem::FewestInTen, usize::MAX);
    assert_eq!((&right["verdict"], &right["counterexample"]), (&json!("AC"), &Value::Null));
    assert!(right["paragraphs"].to_string().contains("of 16,000 ms. A browser is slower"));

    let wrong = report(Problem::Fewest, usize::MAX);
    assert_eq!([&wrong["verdict"], &wrong["mistakes"][0]["name"]], ["WA", "no-move-limit"]);
    let mut opened = Page::with(wrong["counterexample"].as_str().unwrap());
    assert!(opened.about(json!({ "for": "answer" }))["length"].as_u64().unwrap() > 10);

    assert_eq!(report(Problem::FewestInTen, 5), Value::Null);
}

#[test]
fn the_command_names_the_file_and_stays_one_command() {
    let java = "class Main { public static void main(String[] a) {} }";
    for (text, name, language, file) in [
        (java, "", "java", "main.java"),
        (SCRIPT, "구슬_2.py", "python", "구슬_2.py"),
        (SCRIPT, "a; rm b.py", "python", "main.py"),
        (SCRIPT, "-o.py", "python", "main.py"),
    ] {
        let command = format!("tiltile judge -p 13460 {file}");
        assert_eq!(
            start(text, name, "python").1,
            json!({ "language": language, "command": command })
        );
    }
}

#[test]
fn a_dropped_file_is_read_as_the_command_line_reads_it() {
    let open = |name, bytes: &[u8]| {
        Page::with("").reply(json!({ "for": "open", "name": name, "bytes": bytes }))
    };
    let program = |text, name| json!({ "text": text, "name": name, "language": "python" });
    assert_eq!(open("a.py", b"# \xb1\xb8\xbd\xbd")["ok"], program("# 구슬", "a.py"));
    assert_eq!(open("a.txt", SCRIPT.as_bytes())["ok"], program(SCRIPT, ""));
    let notebook = br#"{"cells": [{"cell_type": "code", "source": ["print(1)"]}]}"#;
    assert_eq!(open("a.ipynb", notebook)["ok"], program("print(1)\n", "a.py"));
    for (name, bytes) in [("a.png", &b"\x89PNG\0"[..]), ("a.py", b"\0\0\0\x01"), ("a.ipynb", b"{")]
    {
        assert!(open(name, bytes)["error"].as_str().unwrap().starts_with(name));
    }
}
