//! Comparing with an accepted program, with this test in the place of the page's workers.

use serde_json::{Value, json};
use tiltile_i18n::{Language, Localize};
use tiltile_judge::run::Verdict;

use super::Page;
use super::judge::{block, carry_out, carry_out_with, ended};

const PAGE: &str =
    "Input\nOne integer N (1 <= N <= 50).\nSample Input 1\n3\nSample Output 1\nsquare 9\n";
const ACCEPTED: &str = "const n = +require('fs').readFileSync(0);\nconsole.log('square', n * n);\n";

fn request(name: &str, accepted: &str, statement: &str, format: &str) -> Value {
    let program = |text| json!({ "text": text, "name": "", "language": "python" });
    let against = json!({ "program": program(accepted), "statement": statement, "format": format });
    json!({ "for": name, "program": program("print(solve(input()))"), "against": against, "input": "9", "slots": 2 })
}

/// The judged program is wrong from 7 on.
fn answer(job: &Value) -> String {
    let (script, number) =
        (&job["script"], job["input"].as_str().unwrap().trim().parse::<i64>().unwrap());
    let is_accepted = script["is_accepted"] == true;
    assert_eq!(script["language"], if is_accepted { "javascript" } else { "python" });
    format!("square {}\n", if is_accepted || number < 7 { number * number } else { 0 })
}

fn judged(statement: &str, format: &str) -> Page {
    let mut page = Page::with("");
    page.ask(request("judge", ACCEPTED, statement, format));
    carry_out(page, answer, usize::MAX)
}

fn read(format: &str) -> Value {
    Page::with("").ask(json!({ "for": "format", "text": format, "statement": PAGE, "seed": 0 }))
}

#[test]
fn a_difference_becomes_a_wrong_answer_once_every_guess_is_confirmed() {
    let findings = judged(PAGE, "").findings();
    let report = &findings["report"];
    assert_eq!([&report["verdict"], &block(report, "input")["whole"]], ["DIFF", "7\n"]);
    assert_eq!(
        block(report, "outputs")["pieces"],
        json!([["square ", "49", ""], ["square ", "0", ""]])
    );
    assert!(!report.to_string().contains("--"), "{report}");

    let mut format = findings["format"].as_str().unwrap().to_owned();
    assert!(format.contains("N 1..50") && format.contains('?'), "{format}");
    while let Some(confirmed) = read(&format)["guesses"][0]["confirmed"].as_str() {
        format = confirmed.into();
    }
    assert_eq!(judged(PAGE, &format).findings()["report"]["verdict"], "WA");
    let same = judged(PAGE, "N    N 1..6").findings()["report"].take();
    assert_eq!([&same["verdict"], &same["tone"]], ["SAME", "plain"]);
}

#[test]
fn a_format_shows_its_guesses_and_inputs_or_else_its_error() {
    let shown = read("N    N 2..4?  # 추측\n");
    assert_eq!(shown["pieces"], json!(["N    ", "N 2..4?", "  # 추측\n"]));
    let inputs = shown["inputs"].as_array().unwrap();
    assert!(
        inputs.len() == 3
            && inputs.iter().all(|it| ["2", "3", "4"].contains(&it.as_str().unwrap()))
    );

    let broken = read("# 수\nN    N 1..M, N 1..2");
    assert_eq!(broken["pieces"], json!(["# 수\nN    N 1..", "M,", " N 1..2"]));
    assert!(broken["error"].as_str().unwrap().contains("line 2"));
    assert!(read("N    N 5..9")["error"].as_str().unwrap().contains("rejects sample 1"));
}

#[test]
fn whatever_is_typed_as_a_format_comes_back_whole() {
    let words = [
        "N",
        "가",
        "  ",
        " ",
        "\n",
        "?",
        "1..9",
        ",",
        "\"",
        "lines:",
        "no other rules",
        "#",
        "\u{200b}",
        "\t",
    ];
    let mut random = tiltile_puzzles::random::Random::new(3);
    for _ in 0..300 {
        let start = ["", "N    N 1..9"][random.between(0, 1)];
        let rest = (0..random.between(0, 6)).map(|_| words[random.between(0, words.len() - 1)]);
        let text = String::from_iter([start].into_iter().chain(rest));
        let shown = read(&text);
        assert_eq!(
            String::from_iter(shown["pieces"].as_array().unwrap().iter().filter_map(Value::as_str)),
            text
        );
    }
}

#[test]
fn no_verdict_is_explained_without_the_command_lines_options() {
    for (statement, format, said) in [
        ("", "", "A sample is needed"),
        (&PAGE.replace("square 9", "square 8")[..], "", "does not give the answer of sample-1"),
        (PAGE, "N    N 1..", "format has an error"),
        (PAGE, "N    N 5..9", "format has an error"),
    ] {
        let findings = judged(statement, format).findings();
        let why = findings["no_verdict"].to_string();
        assert!(findings["report"].is_null() && why.contains(said) && !why.contains("--"), "{why}");
    }
}

#[test]
fn an_input_of_ones_own_runs_on_both_and_leaves_the_report() {
    let mut page = judged("3", "");
    let before = page.findings();
    page.ask(request("try", ACCEPTED, "3", "half edited .."));
    let mut page = carry_out(page, answer, usize::MAX);
    let blocks = page.ask(json!({ "for": "trial" }));
    assert_eq!(blocks[0]["text"], "The outputs differ.");
    assert_eq!(blocks[1]["pieces"], json!([["square ", "81", ""], ["square ", "0", ""]]));
    assert_eq!(page.findings(), before);
}

#[test]
fn a_crash_on_an_input_of_ones_own_is_named_as_the_judge_names_it() {
    for (errors, verdict) in
        [("MemoryError", Verdict::MemoryLimit), ("IndexError", Verdict::RuntimeError)]
    {
        let run = |job: &Value| match job["script"]["is_accepted"] == true {
            true => ended(0, &answer(job), ""),
            false => ended(1, "", errors),
        };
        let mut page = Page::with("");
        page.ask(request("try", ACCEPTED, PAGE, ""));
        let blocks = carry_out_with(page, run, usize::MAX).ask(json!({ "for": "trial" }));
        assert_eq!(blocks[1]["text"], verdict.localize(Language::English), "{blocks}");
    }
}

#[test]
fn another_language_gets_the_whole_command_and_its_files() {
    let cpp = "#include <cstdio>\nint main() {}\n";
    let opening = |statement, format| Page::with("").ask(request("judge", cpp, statement, format));
    let whole = opening(PAGE, "N    N 1..9");
    let command = "tiltile judge main.py --against accepted.cpp";
    assert_eq!(whole["command"], format!("{command} --statement problem.txt --format format.txt"));
    assert_eq!(whole["files"][1], json!({ "name": "accepted.cpp", "text": cpp }));
    assert_eq!([&whole["accepted_language"], &opening("3", "")["command"]], ["cpp", command]);

    let mut page = Page::with("");
    assert_eq!(page.ask(request("judge", "using System;\nclass P {}", PAGE, "")), Value::Null);
    assert!(page.findings()["no_verdict"].to_string().contains("accepted program looks like C#"));
}
