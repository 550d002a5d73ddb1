//! The first wrong step of a Python program, however it keeps its position.
//!
//! Each program of `tests/programs/steps` is right until a test plants a fault in a copy of it.

use std::fs;

use crate::support::judging::{NO_FIX, judge, last_object};
use crate::support::{Ran, finish};
use serde_json::{Value, json};

const STYLES: [&str; 4] = ["integers", "pairs", "objects", "grid"];
const OVERLAP: (&str, &str) = ("if (nrx, nry) == (nbx, nby):", "if False:");

fn source(style: &str) -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    fs::read_to_string(format!("{folder}/tests/programs/steps/{style}.py")).unwrap()
}

fn planted(style: &str, (right, wrong): (&str, &str)) -> String {
    assert!(source(style).contains(right), "{style} lacks {right}");
    source(style).replace(right, wrong)
}

fn judged(text: &str, arguments: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.py");
    fs::write(&path, text).unwrap();
    finish(judge(&["-p", "13460", "--time-limit", "1"]).args(NO_FIX).args(arguments).arg(path), "")
}

fn step(text: &str, arguments: &[&str]) -> Value {
    let report = last_object(&judged(text, &[arguments, &["--json"]].concat()));
    assert_ne!(report["verdict"], "AC");
    report["wrong_step"].clone()
}

fn line<'a>(text: &'a str, step: &Value) -> &'a str {
    text.lines().nth(step["line"].as_u64().expect("it has a line") as usize - 1).unwrap().trim()
}

fn assert_swapped(step: &Value) {
    let expected = &step["expected"];
    assert_eq!(
        step["actual"],
        json!({ "red": expected["blue"], "blue": expected["red"] }),
        "{step}"
    );
}

#[test]
#[ignore = "needs Python"]
fn the_marble_that_wrongly_steps_back_is_found_at_its_line() {
    let fault = ("red_steps > blue_steps", "(red_steps > blue_steps) != (dx == 1)");
    let text = planted("integers", fault);
    // Every line keeps its number, whatever ends it.
    for (end, arguments) in [("\n", &[][..]), ("\r\n", &["--pypy"])] {
        let step = step(&text.replace('\n', end), arguments);
        assert_swapped(&step);
        assert_eq!(step["tilt"], "D");
        assert!(line(&text, &step).contains(" - dx"), "{step}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_marble_that_stops_short_is_found_in_pairs_and_in_a_grid() {
    let faults = [
        ("pairs", ("if lead > 0:", "if lead > 0 and way != (-1, 0):"), "L", "slide("),
        ("grid", ("-cell[0] * down", "-cell[0] * abs(down)"), "U", "tilt(copy"),
    ];
    for (style, fault, tilt, code) in faults {
        let text = planted(style, fault);
        let step = step(&text, &[]);
        assert_eq!(step["tilt"], tilt, "{style}: {step}");
        assert!(line(&text, &step).contains(code), "{style}: {step}");
    }
}

#[test]
#[ignore = "needs Python"]
fn overlap_is_found_in_objects_with_a_queue_for_each_marble() {
    let step = step(&planted("objects", ("ahead == other and", "False and")), &[]);
    assert!(
        step["actual"].is_object() && step["actual"]["red"] == step["actual"]["blue"],
        "{step}"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_direction_that_is_never_tried_is_a_dropped_position() {
    let step = step(&planted("integers", (", (-1, 0):", ":")), &[]);
    assert_eq!((&step["tilt"], &step["actual"]), (&json!("U"), &Value::Null), "{step}");
}

#[test]
#[ignore = "needs Python"]
fn a_step_before_a_crash_or_a_hang_is_found() {
    for ending in ["1 / 0", "while n:\n    m = 0"] {
        let planted = planted("integers", OVERLAP).replace("print(search())", "search()");
        let step = step(&format!("{planted}{ending}\n"), &["--deadline", "30"]);
        assert!(step["actual"].is_object(), "{ending}: {step}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_right_search_with_a_wrong_answer_has_no_wrong_step() {
    for style in STYLES {
        let text = source(style).replace("print(", "(lambda _: print(-1))(");
        assert_eq!(step(&text, &[]), Value::Null, "{style}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_step_is_drawn_and_put_into_words() {
    let text = planted("integers", OVERLAP);
    for (language, words) in [("en", "The marbles share one cell."), ("ko", "한 칸에 겹쳐")] {
        let report = judged(&text, &["--lang", language]).stdout;
        assert!(report.contains(words) && report.contains(" & "), "{report}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_tilt_that_is_thrown_away_for_a_collision_is_not_said_to_leave_the_marbles_together() {
    let (test, _) = OVERLAP;
    let at_once = planted("integers", (test, &format!("{test} continue\n            if False:")));
    let when_taken = planted("integers", OVERLAP).replace(
        "queue.popleft()\n",
        "queue.popleft()\n        if (rx, ry) == (bx, by): continue\n",
    );
    assert!(when_taken.contains("(bx, by): continue"));
    for text in [at_once, when_taken] {
        let report = judged(&text, &[]).stdout;
        let named = Vec::from_iter(report.lines().filter(|line| line.starts_with("Mistake:")));
        assert!(
            matches!(named[..], [only] if only.ends_with("or the tilt is thrown away.")),
            "{report}"
        );
    }
}
