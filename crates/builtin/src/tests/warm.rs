use super::*;

/// What came of it, and how many runs were warm and how many were not.
fn warm(program: Behaviour, settings: &Settings) -> (Judged, [usize; 2]) {
    let mut mock = Mock::new(program);
    mock.can_run_warm = true;
    let judged = mock.judge(&command(), settings);
    let warm = mock.history.iter().filter(|(_, start)| *start == Start::Warm).count();
    (judged, [warm, mock.history.len() - warm])
}

#[test]
fn most_cases_are_screened_and_the_stated_cost_is_a_new_processs() {
    let heavy = last_case();
    let program = |call: Call| match (call.start, *call.puzzle == heavy) {
        (Start::Warm, true) => right(&call).taking(400),
        (Start::Warm, false) => right(&call).taking(1),
        (_, true) => right(&call).taking(300),
        (_, false) => right(&call).taking(80),
    };
    let (judged, [screened, fresh]) =
        warm(&program, &Settings { random_cases: None, ..settings() });
    let findings = judged.report().findings().unwrap();
    assert_eq!((judged.code(), findings.counts.random), (Some("AC"), RANDOM_CASES));
    assert!(screened > RANDOM_CASES && fresh < 30, "{screened} {fresh}");
    assert_eq!((findings.worst.time.as_millis(), findings.worst.memory), (300, 1 << 20));

    assert_eq!(warm(&program, &Settings { is_fresh: true, ..settings() }).1[0], 0);
}

#[test]
fn a_program_that_fails_only_when_warm_is_accepted_and_soon_runs_fresh() {
    for when_warm in [Act::prints("99"), Act::prints("").taking(9000)] {
        let program = |call: Call| match call.start {
            Start::Warm => when_warm.clone(),
            Start::Fresh | Start::Alone => right(&call),
        };
        let (judged, [screened, _]) = warm(&program, &settings());
        assert!(judged.code() == Some("AC") && screened < 10, "{screened}");
    }
}

#[test]
fn screening_gives_a_flaky_program_one_second_chance_at_most() {
    let program =
        |call: Call| if call.number % 100 == 30 { Act::prints("99") } else { right(&call) };
    let (judged, [screened, _]) = warm(&program, &settings());
    assert_eq!((judged.code(), judged.warnings()), (Some("WA"), vec!["unsteady"]));
    assert!(screened > 20);
}

#[test]
fn a_program_that_is_right_only_when_warm_is_not_accepted() {
    let program =
        |call: Call| if call.start == Start::Warm { right(&call) } else { Act::prints("") };
    assert_eq!(warm(&program, &settings()).0.code(), Some("WA"));

    let heavy = last_case();
    let slow_when_cold = |call: Call| match (call.start, *call.puzzle == heavy) {
        (Start::Warm, true) => right(&call).taking(400),
        (_, true) => right(&call).taking(2500),
        (_, false) => right(&call),
    };
    assert_eq!(warm(&slow_when_cold, &settings()).0.code(), Some("TLE"));
}

#[test]
fn the_failure_that_is_shown_is_a_new_processs() {
    let program = |call: Call| {
        let errors = if call.start == Start::Warm { "warm" } else { "fresh" };
        Act { errors: errors.into(), ..making(Mistake::SeenRedOnly, &call) }
    };
    let (judged, [screened, _]) = warm(&program, &settings());
    assert_eq!(judged.report().counterexample().unwrap().result.errors, "fresh");
    assert!(judged.mistake() == Some(Mistake::SeenRedOnly) && screened > 20);
}

#[test]
fn a_survey_repeats_few_of_its_warm_failures() {
    let (judged, [_, fresh]) = warm(&|call| making(Mistake::MarblesOverlap, &call), &settings());
    let failures = judged.diagnosis().evidence.unwrap().failures;
    assert!(failures > 100 && fresh < failures / 2, "{failures} {fresh}");
}

#[test]
fn warm_failures_that_a_new_process_does_not_repeat_name_nothing() {
    let program = |call: Call| match (call.start, right(&call).output.as_str()) {
        (Start::Warm, "-1\n") if call.number > 30 => Act::prints("0"),
        _ => making(Mistake::BothDropWins, &call),
    };
    assert_eq!(warm(&program, &settings()).0.mistakes(), ["both-drop-wins"]);
}
