//! The search for a fix, on a real source that the mock only pretends to run.
//!
//! The mock knows what a few versions of the source do. Every other version crashes.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use tiltile_lang::source::WorkingCopy;
use tiltile_puzzles::marble::mistakes::Model;

use super::*;

const RIGHT: &str = include_str!("../../../../benches/programs/marble.py");
const UNUSED: &str = "def unused(a):\n    if a > 3:\n        return a + 2\n";

/// A replacement in the right source, and the mistake that the program then makes.
#[derive(Clone, Copy)]
struct Fault(&'static str, &'static str, Mistake);

const LATE_LIMIT: Fault = Fault("count >= 10", "count > 10", Mistake::ExtraTilt);
const WRONG_ORDER: Fault = Fault("> blue_steps", "< blue_steps", Mistake::WrongMarbleFirst);
const DEBUG_PRINT: Fault =
    Fault("while queue:\n", "while queue:\n        print(queue)\n", Mistake::ExtraOutput);
/// No small change takes this one out.
const HASHED_KEY: Fault = Fault("visited.add((r, b))", "remember(r)", Mistake::SeenRedOnly);

fn planted(faults: &[Fault]) -> String {
    faults.iter().fold(format!("{RIGHT}{UNUSED}"), |text, Fault(right, wrong, _)| {
        assert!(text.contains(right), "{right}");
        text.replacen(right, wrong, 1)
    })
}

/// Returns the lines that the user wrote, without the probes and their runtime.
fn own_lines(text: &str) -> Vec<String> {
    let own = text
        .rsplit_once("= tiltile_start(")
        .map_or(text, |(_, rest)| rest.split_once('\n').unwrap().1);
    let is_own = |line: &&str| {
        !line.trim().starts_with("tiltile_probe(") && !matches!(line.trim(), "" | "pass")
    };
    let without_probe = |line: &str| match line.split_once(") or tiltile_probe(") {
        Some((test, rest)) => test.replacen("if (", "if ", 1) + rest.split_once(')').unwrap().1,
        None => line.to_owned(),
    };
    own.lines().filter(is_own).map(without_probe).collect()
}

/// Returns what the probes would write if the run reached all but the unused function.
fn coverage(text: &str) -> String {
    let reached = text.split("def unused").next().unwrap().split("tiltile_probe(").skip(1);
    reached.map(|rest| format!("@tiltile {}\n", rest.split(')').next().unwrap())).collect()
}

/// Returns a program that makes whichever of `faults` are still in its text.
fn interpreter(faults: &[Fault]) -> impl Fn(Call) -> Act + use<> {
    let version = |mask: usize| {
        let left = (0..faults.len()).filter(|at| mask >> at & 1 == 1).map(|at| faults[at]);
        let left = Vec::from_iter(left);
        (own_lines(&planted(&left)), Vec::from_iter(left.iter().map(|fault| fault.2)))
    };
    let versions: HashMap<_, _> = (0..1 << faults.len()).map(version).collect();
    move |call| {
        let Some(mistakes) = versions.get(&own_lines(call.text)) else { return crash() };
        let has = |mistake| mistakes.contains(&mistake);
        let add = |model, mistake: &Mistake| *mistake.on_boards(model).first().unwrap_or(&model);
        let route = mistakes.iter().fold(Model::right(Some(10)), add).solve(board(&call));
        let tilts =
            route.map_or(-1, |route| route.len() as i64 - i64::from(has(Mistake::OffByOne)));
        let noise = if has(Mistake::ExtraOutput) { "deque([])\n" } else { "" };
        let output = format!("{noise}{tilts}\n");
        Act { errors: coverage(call.text), ..Act::prints(output).taking(1) }
    }
}

fn judge_planted(faults: &[Fault], settings: &Settings) -> Judged {
    Mock::new(&interpreter(faults)).judge(&source("a.py", &planted(faults)), settings)
}

fn fixed_text(judged: &Judged) -> Option<String> {
    let (fix, source) = judged.report().fix()?;
    Some(WorkingCopy::new(source, fix.patch.edits.clone()).text)
}

fn sorted_lines(judged: &Judged) -> Vec<usize> {
    let mut lines = judged.report().lines();
    lines.sort_unstable();
    lines
}

/// Settings for the tests that validate a fix but are not about how many cases that takes.
fn brief() -> Settings {
    let mut budget = Budget::default();
    budget.validation.runs = 60;
    budget.random_validation.runs = 60;
    Settings { budget, ..settings() }
}

#[test]
fn one_fault_is_taken_out_and_the_fix_is_tested_on_thousands_of_cases() {
    let judged = judge_planted(&[LATE_LIMIT], &settings());
    assert_eq!(fixed_text(&judged), Some(planted(&[])));
    assert_eq!((sorted_lines(&judged), judged.report().cut_short()), (vec![21], &[][..]));
    assert_eq!(judged.report().fix().unwrap().0.cases, suite::cases(PROBLEM).len() + 5000);
}

#[test]
fn two_faults_under_debug_output_are_all_taken_out() {
    let judged = judge_planted(&[LATE_LIMIT, WRONG_ORDER, DEBUG_PRINT], &brief());
    assert_eq!(fixed_text(&judged), Some(planted(&[])));
    assert_eq!(sorted_lines(&judged), [20, 22, 31]);

    // Each change has an input on which its fault alone shows.
    for change in judged.report().changes() {
        let fault = if change.texts[0].contains("count") { LATE_LIMIT } else { WRONG_ORDER };
        let case = change.example.as_ref().unwrap();
        let puzzle = puzzle_of(case);
        let wrong = fault.2.variants(PROBLEM).into_iter().map(|it| it.output(&puzzle));
        assert!(Vec::from_iter(wrong).iter().any(|it| **it != *case.expected), "{}", case.input);
    }
    assert_eq!(judged.report().changes().len(), 2);
}

#[test]
fn a_patch_that_fails_one_late_case_gives_way_to_the_next() {
    let (known, late_case) = (interpreter(&[LATE_LIMIT]), suite::random(PROBLEM, 0, 59).puzzle());
    let other_fix = planted(&[LATE_LIMIT]).replace("count > 10", "count > 9");
    let program = |call: Call| match own_lines(call.text) {
        lines if lines == own_lines(&other_fix) => right(&call),
        lines if lines == own_lines(&planted(&[])) && *call.puzzle == late_case => crash(),
        _ => known(call),
    };
    let judged = Mock::new(&program).judge(&source("a.py", &planted(&[LATE_LIMIT])), &brief());
    assert_eq!(fixed_text(&judged), Some(other_fix));
}

#[test]
fn mutants_that_burn_all_their_fuel_leave_time_for_the_fix() {
    let (known, original) = (interpreter(&[WRONG_ORDER]), planted(&[WRONG_ORDER]));
    let versions = [&original, &planted(&[])].map(|text| own_lines(text));
    let fuel_of = |text: &str| {
        let (_, start) = text.rsplit_once("= tiltile_start(").unwrap();
        start.split(',').next().unwrap().parse::<u64>().unwrap()
    };
    let subject = source("a.py", &original);
    let max_fuel = subject.toolchain.unwrap().dialect.as_ref().unwrap().fuel.end;
    // Every other version passes the first test that it gets, and on the rest never ends.
    let seen = RefCell::new(HashSet::new());
    let program = |call: Call| {
        if versions.contains(&own_lines(call.text)) || !call.text.contains("= tiltile_start(") {
            known(call)
        } else if seen.borrow_mut().insert(own_lines(call.text)) {
            right(&call).taking(1)
        } else {
            let time = if fuel_of(call.text) >= max_fuel { 2500 } else { 1 };
            Act { errors: "\n@tiltile spent\n".into(), ..crash().taking(time) }
        }
    };
    let judged = Mock::new(&program).judge(&subject, &brief());
    assert_eq!(fixed_text(&judged), Some(planted(&[])));
}

#[test]
fn a_step_is_a_partial_fix_with_an_input_that_still_fails() {
    let unfixable = Fault("count >= 10", "is_late(count)", Mistake::ExtraTilt);
    let off_by_one = Fault("return count + 1", "return count", Mistake::OffByOne);
    let settings =
        Settings { budget: Budget { repair_runs: 4000, ..Budget::default() }, ..settings() };
    let judged = judge_planted(&[off_by_one, unfixable], &settings);
    let first = &judged.report().counterexample().unwrap().suspicious_lines[0];
    assert!(
        matches!(first, SuspiciousLine { line: 29, reason: Reason::PartialFix, .. }),
        "{first:?}"
    );
    assert_eq!(fixed_text(&judged), None);
    let partial = judged.report().counterexample().unwrap().partial_fix.as_ref().unwrap();
    let source = &judged.report().submission.as_ref().unwrap().source;
    assert_eq!(source.file_text(&partial.patch.edits), planted(&[unfixable]));
    let remaining = &partial.remaining.as_ref().unwrap().result;
    assert_eq!((&*remaining.case.expected, &remaining.output[..]), ("-1\n", &b"11\n"[..]));
    let words = judged.words(TERMINAL, Language::English);
    assert!(words.contains("`count` is off by one") && words.contains("still fails on"), "{words}");
}

#[test]
fn code_that_no_failure_reaches_is_not_mutated() {
    let (known, original) = (interpreter(&[HASHED_KEY]), planted(&[HASHED_KEY]));
    let split = |text: &str| {
        let mut reached = own_lines(text);
        let unused =
            reached.split_off(reached.iter().position(|it| it.contains("def unused")).unwrap());
        [reached, unused]
    };
    let (before, changes) = (split(&original), RefCell::new(Vec::new()));
    let program = |call: Call| {
        let after = split(call.text);
        changes.borrow_mut().push([0, 1].map(|part| after[part] != before[part]));
        known(call)
    };
    let mut budget = Budget::default();
    (budget.repair_step.runs, budget.repair_step.time) =
        (budget.repair_runs, Duration::from_secs(50));
    let judged =
        Mock::new(&program).judge(&source("a.py", &original), &Settings { budget, ..settings() });
    let count = |change| changes.borrow().iter().filter(|&&it| it == change).count();
    assert!(count([true, false]) > 500 && judged.report().cut_short().is_empty());
    assert_eq!(count([false, true]), 0);
}

#[test]
fn the_search_ends_after_the_same_runs_on_a_slow_machine() {
    let settings =
        Settings { budget: Budget { repair_runs: 300, ..Budget::default() }, ..settings() };
    let known = interpreter(&[HASHED_KEY]);
    let tried = [(1, 4), (8, 1)].map(|(milliseconds, slots)| {
        let texts = RefCell::new(Vec::new());
        let program = |call: Call| {
            texts
                .borrow_mut()
                .extend(call.text.contains("tiltile_probe").then(|| call.text.to_owned()));
            known(call).taking(milliseconds)
        };
        let mut mock = Mock::new(&program);
        mock.slots = slots;
        let judged = mock.judge(&source("a.py", &planted(&[HASHED_KEY])), &settings);
        assert_eq!(judged.report().cut_short(), [Work::Fix]);
        texts.take()
    });
    assert!((300..400).contains(&tried[0].len()) && tried[0] == tried[1], "{}", tried[0].len());
}

#[test]
fn a_hint_has_the_line_of_the_fix_and_not_the_fix() {
    let judged = judge_planted(&[WRONG_ORDER], &Settings { is_hint: true, ..brief() });
    let suspicious_lines = &judged.report().counterexample().unwrap().suspicious_lines;
    assert!(matches!(
        suspicious_lines[..],
        [SuspiciousLine { line: 30, reason: Reason::Fix { .. }, .. }]
    ));
    assert_eq!(fixed_text(&judged), None);
}

#[test]
fn each_last_stage_adds_its_own_finding_and_no_later_one() {
    use LastStage::*;
    let noisy = [WRONG_ORDER, DEBUG_PRINT];
    // The first cases of the suite are as small as can be already.
    let large = suite::cases(PROBLEM).iter().find(|it| it.name == "size-10x10").unwrap().puzzle();
    let found = [Verdict, Shrink, Diagnose, Repair].map(|last_stage| {
        let judged = judge_planted(
            &noisy,
            &Settings { last_stage, retried: vec![large.to_string()], ..brief() },
        );
        let (report, found) = (judged.report(), judged.report().counterexample().unwrap());
        assert_eq!((judged.code(), report.cut_short()), (Some("WA"), &[][..]));
        [
            found.is_shrunk,
            !report.mistakes().is_empty(),
            !report.lines().is_empty(),
            found.fix.is_some(),
        ]
    });
    assert_eq!(
        found,
        [[false; 4], [true, false, false, false], [true, true, false, false], [true; 4]]
    );
}

#[test]
fn slow_input_is_named_only_if_reading_faster_saves_much_of_the_time() {
    for (milliseconds, is_named) in [(1000, true), (4900, false)] {
        // The limit is 5 s, and the largest floors are too slow however they are read.
        let program = |call: Call| {
            let time = match floor(&call).size() {
                ..15 => 1,
                15..500 if call.text.contains("readline") => milliseconds,
                15..500 => 5100,
                _ => 60_000,
            };
            answer(Problem::Totem, &call).taking(time)
        };
        let settings = Settings { deadline: Some(Duration::from_secs(900)), ..brief() };
        let subject = source("a.py", "n = int(input())\nprint(solve(n))\n");
        let judged = Mock::new(&program).asked(Some(Problem::Totem)).judge(&subject, &settings);
        let found = judged.report().counterexample().unwrap();
        assert_eq!(found.mistakes().contains(&"slow-input"), is_named, "{:?}", found.mistakes());
        assert_eq!(found.partial_fix.is_some(), is_named);
        assert_eq!(judged.report().lines().contains(&1), is_named);
    }
}
