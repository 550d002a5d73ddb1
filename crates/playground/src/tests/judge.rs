//! The judge, with this test in the place of the page's workers.

use serde_json::{Value, json};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::check::Checker;

use super::Page;

const SCRIPT: &str = "print(solve(input()))\n";

fn start(text: &str, name: &str, language: &str) -> (Page, Value) {
    let mut page = Page { problem: Some(13460), ..Page::with("") };
    let program = json!({ "text": text, "name": name, "language": language });
    let opening = page.ask(json!({ "for": "judge", "program": program, "slots": 2 }));
    (page, opening)
}

/// The report on a program that gives the answers of `solved`, and is stopped after `turns`.
fn report(solved: Problem, turns: usize) -> Value {
    judge(start(SCRIPT, "", "python").0, solved, turns).findings()["report"].take()
}

fn judge(page: Page, solved: Problem, turns: usize) -> Page {
    let answer = |job: &Value| {
        let puzzle = job["input"].as_str().unwrap().parse().ok();
        puzzle.map(|it| Checker::new(solved, &it).expected()).unwrap_or_default()
    };
    carry_out(page, answer, turns)
}

/// Carries out the orders, with `answer` in the place of every program, and stops after `turns`.
pub fn carry_out(page: Page, answer: impl Fn(&Value) -> String, turns: usize) -> Page {
    carry_out_with(page, |job| ended(0, &answer(job), ""), turns)
}

/// Returns a worker's result for a run with that exit code, output and standard error.
pub fn ended(code: i32, output: &str, errors: &str) -> Value {
    json!({ "end": { "exit": code }, "milliseconds": 1, "memory": 0, "output": output, "errors": errors })
}

/// Like [`carry_out`], for programs that may fail: `run` gives a job's whole result.
pub fn carry_out_with(mut page: Page, run: impl Fn(&Value) -> Value, turns: usize) -> Page {
    let mut happened = Vec::new();
    let carry_out = |order: &Value| match order["to"].as_str().unwrap() {
        "check" => {
            Some(json!({ "was": "checked", "build": order["build"], "can_run_warm": false }))
        }
        "run" => Some(json!({ "was": "ran", "run": order["run"], "result": run(&order["job"]) })),
        _ => None,
    };
    for number in 0.. {
        happened.extend((number == turns).then(|| json!({ "was": "stopped" })));
        let turn = page.ask(json!({ "for": "proceed", "happened": happened, "now": number * 10 }));
        happened = turn["orders"].as_array().unwrap().iter().filter_map(carry_out).collect();
        if turn["is_over"] == true {
            break;
        }
    }
    page
}

/// Returns a report's first block of that kind, or null.
pub fn block<'r>(report: &'r Value, kind: &str) -> &'r Value {
    let paragraphs = report["paragraphs"].as_array().unwrap().iter();
    paragraphs
        .flat_map(|it| it.as_array().unwrap())
        .find(|it| it["is"] == kind)
        .unwrap_or(&Value::Null)
}

#[test]
fn a_program_gets_its_verdict_and_cause_unless_it_is_stopped_first() {
    let right = report(Problem::FewestInTen, usize::MAX);
    assert_eq!((&right["verdict"], block(&right, "input")), (&json!("AC"), &Value::Null));
    assert!(right["paragraphs"].to_string().contains("of 16,000 ms. A browser is slower"));

    let wrong = report(Problem::Fewest, usize::MAX);
    assert_eq!([&wrong["verdict"], &wrong["mistakes"][0]["name"]], ["WA", "no-move-limit"]);
    let mut opened = Page::with(block(&wrong, "input")["whole"].as_str().unwrap());
    assert!(opened.about(json!({ "for": "answer" }))["length"].as_u64().unwrap() > 10);

    assert_eq!(report(Problem::FewestInTen, 5), Value::Null);
}

#[test]
fn the_command_names_the_file_and_stays_one_command() {
    let java = "class Main { public static void main(String[] a) {} }";
    for (text, name, language, file) in [
        (java, "", "java", "Main.java"),
        (SCRIPT, "구슬_2.py", "python", "구슬_2.py"),
        (SCRIPT, "a; rm b.py", "python", "main.py"),
        (SCRIPT, "-o.py", "python", "main.py"),
    ] {
        let command = format!("tiltile judge -p 13460 {file}");
        let opening = start(text, name, "python").1;
        assert_eq!([&opening["language"], &opening["command"]], [language, &command]);
        assert_eq!(opening["files"], json!([{ "name": file, "text": text }]));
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

#[test]
fn what_the_online_judge_refuses_stands_beside_the_verdict() {
    let told = |text: &str| {
        let page = start(text, "", "python").0;
        judge(page, Problem::FewestInTen, usize::MAX).findings()["report"].take()
    };
    let clean = told(SCRIPT);
    assert_eq!([&clean["tone"], &clean["refusals"]], [&json!("good"), &json!([])]);
    let spaced = told("x\u{a0}= 1\nprint(solve(input()))\n");
    assert_eq!([&spaced["verdict"], &spaced["tone"]], ["AC", "warning"]);
    assert!(spaced["meaning"].to_string().contains("cannot be submitted"));
    assert!(spaced["refusals"][0].to_string().contains("non-breaking spaces"));
}

#[test]
fn a_program_in_another_language_gets_no_verdict() {
    for (name, text) in [
        ("Swift", "let n = readLine()!.split(separator: \" \").map { Int($0)! }\nprint(n[0])"),
        ("Swift", "// don't\nlet line = readLine()!\nprint(line)"),
        ("C#", "using System;\nclass P { const int N = 4; static void Main() {} }"),
        ("TypeScript", "const a: number[] = [];\nconsole.log(a);"),
        ("Ruby", "def f(n)\n  n\nend\nputs f(gets.to_i)"),
        ("PHP", "<?php\nprint(1);"),
    ] {
        for menu in ["python", "javascript"] {
            let (mut page, opening) = start(text, "", menu);
            assert_eq!(opening, Value::Null, "{text}");
            let why = page.findings()["no_verdict"].to_string();
            assert!(why.contains(&format!("like {name}, which cannot be judged here")), "{why}");
        }
    }
    let file = json!({ "for": "open", "name": "a.swift", "bytes": b"print(1)" });
    assert!(Page::with("").reply(file)["error"].to_string().contains("Swift cannot be judged"));

    for (language, text) in [
        ("python", "# using System\nprint('import Foundation')"),
        ("javascript", "while (readLine() !== '') console.log(1); // guard let"),
        ("kotlin", "fun main() { println(readLine()!!.length) }"),
    ] {
        let (mut page, opening) = start(text, "", "python");
        assert_eq!(opening["language"], language);
        assert_eq!(page.findings()["no_verdict"], json!([]));
    }
}

#[test]
fn a_compile_error_is_a_verdict_only_in_the_programs_own_language() {
    for (text, is_python) in [("print(1", true), ("program a; begin writeln(1) end.", false)] {
        let (mut page, mut happened) = (start(text, "", "python").0, Vec::new());
        loop {
            let turn = page.ask(json!({ "for": "proceed", "happened": happened, "now": 0 }));
            let refuse = |order: &Value| {
                json!({
                    "was": "checked", "build": order["build"], "refusal": "SyntaxError",
                    "can_run_warm": false
                })
            };
            happened = turn["orders"].as_array().unwrap().iter().map(refuse).collect();
            if turn["is_over"] == true {
                break;
            }
        }
        assert_eq!(page.findings()["report"].take()["verdict"] == "CE", is_python);
        let why = page.findings()["no_verdict"].to_string();
        assert_eq!(why.contains("does not look like Python"), !is_python);
    }
}
