use super::*;

fn within(seconds: u64) -> Settings {
    Settings { deadline: Some(Duration::from_secs(seconds)), ..settings() }
}

#[test]
fn ac_needs_every_case_whatever_the_deadline() {
    let (whole, last) = (suite::cases(PROBLEM).len() + 20, last_case());
    let slow_and_right = |call: Call| right(&call).taking(1500);
    let wrong_at_last = |call: Call| match *call.puzzle == last {
        true => Act::prints("99").taking(1500),
        false => slow_and_right(call),
    };
    let mut seen = Vec::new();
    for seconds in [1, 30, 100, 130, 140, 150, 400] {
        let judged = Mock::new(&slow_and_right).judge(&command(), &within(seconds));
        let counts = judged.report().counts().unwrap();
        assert_eq!(counts.total() + counts.skipped, whole);
        assert_eq!(judged.code(), (counts.skipped == 0).then_some("AC"));
        assert!(judged.took <= Duration::from_millis(seconds * 1000 + 200));

        let judged = Mock::new(&wrong_at_last).judge(&command(), &within(seconds));
        seen.push(judged.code());
    }
    seen.dedup();
    assert_eq!(seen, [None, Some("WA")]);
}

#[test]
fn a_slow_program_is_judged_to_the_end_with_the_time_left_shown() {
    let judged = Mock::new(&|call| right(&call).taking(1500)).judge(&command(), &settings());
    assert_eq!(judged.code(), Some("AC"));
    let first = judged.progress.iter().find_map(|it| it.left.filter(|_| it.stage == Stage::Suite));
    let suite_time = Duration::from_millis(750) * suite::cases(PROBLEM).len() as u32;
    assert!((suite_time / 2..suite_time * 2).contains(&first.unwrap()));
}

#[test]
fn a_slow_program_gets_its_mistake_or_is_told_that_time_ran_out() {
    let program = |call: Call| making(Mistake::ExtraTilt, &call).taking(1500);
    let unhurried = Mock::new(&program).judge(&command(), &settings());
    assert_eq!(unhurried.mistake(), Some(Mistake::ExtraTilt));
    assert!(unhurried.report().counts().unwrap().built_in < 30);

    let hurried = Mock::new(&program).judge(&command(), &within(22));
    assert_eq!((hurried.code(), hurried.mistake()), (Some("WA"), None));
    assert!(hurried.report().findings().unwrap().cut_short.contains(&Work::Diagnosis));
}

#[test]
fn a_time_out_counts_only_when_it_happens_alone() {
    let in_a_crowd = |call: Call| match call.start != Start::Alone && call.number % 50 == 7 {
        true => right(&call).taking(9000),
        false => right(&call),
    };
    assert_eq!(Mock::new(&in_a_crowd).judge(&command(), &settings()).code(), Some("AC"));

    let endless = |call: Call| right(&call).taking(9000);
    assert_eq!(Mock::new(&endless).judge(&command(), &settings()).code(), Some("TLE"));
    // There is time for the first time-out, and none to confirm it.
    assert_eq!(Mock::new(&endless).judge(&command(), &within(3)).code(), None);
}

#[test]
fn a_hang_on_the_last_random_case_is_not_forgiven() {
    let hangs = suite::random(PROBLEM, 0, 199).puzzle();
    let program = |call: Call| right(&call).taking(if *call.puzzle == hangs { 9000 } else { 10 });
    let random_time = Some(Duration::from_secs(1));
    let settings = Settings { random_cases: None, random_time, ..settings() };
    assert_eq!(Mock::new(&program).judge(&command(), &settings).code(), Some("TLE"));
}

#[test]
fn a_random_case_that_timed_out_once_leaves_no_verdict_if_the_deadline_comes() {
    let hangs = suite::random(PROBLEM, 0, 5).puzzle();
    let program = |call: Call| right(&call).taking(if *call.puzzle == hangs { 9000 } else { 10 });
    assert_eq!(Mock::new(&program).judge(&command(), &within(4)).code(), None);
    assert_eq!(Mock::new(&program).judge(&command(), &within(6)).code(), Some("TLE"));
}

#[test]
fn the_counterexample_is_the_same_on_any_number_of_seats() {
    let program =
        |call: Call| making(Mistake::SeenRedOnly, &call).taking(call.number as u64 % 7 + 1);
    let found = [1, 2, 9].map(|slots| {
        let mut mock = Mock::new(&program);
        mock.slots = slots;
        let judged = mock.judge(&command(), &settings());
        let found = judged.report().counterexample().unwrap();
        (found.case.clone(), found.result.case.clone(), judged.diagnosis())
    });
    assert!(found[0].2.evidence.is_some() && found.iter().all(|other| *other == found[0]));
}

#[test]
fn what_is_shown_was_run_again() {
    let mut mock = Mock::new(&|call| making(Mistake::BothDropWins, &call));
    let judged = mock.judge(&command(), &settings());
    let shown = &puzzle_of(&judged.report().counterexample().unwrap().result.case);
    assert!(mock.history.iter().filter(|(puzzle, _)| puzzle == shown).count() >= 2);
    assert_eq!(judged.warnings(), [""; 0]);
}

#[test]
fn answers_that_change_are_flaky_and_get_no_mistake() {
    let by_chance =
        |call: Call| if call.number % 7 == 3 { Act::prints("99") } else { right(&call) };
    let always_wrong = |call: Call| Act::prints((call.number + 20).to_string());
    for program in [&by_chance as Behaviour, &always_wrong] {
        let judged = Mock::new(program).judge(&command(), &settings());
        assert_eq!((judged.code(), judged.mistake()), (Some("WA"), None));
        assert_eq!(judged.warnings(), ["unsteady"]);
    }
    let timed = |call: Call| Act::prints(format!("{} ms\n{}", call.number, right(&call).output));
    let judged = Mock::new(&timed).judge(&command(), &settings());
    assert_eq!((judged.mistake(), judged.warnings()), (Some(Mistake::ExtraOutput), vec![]));
}

#[test]
fn only_a_program_taken_for_15653_by_its_answers_is_told_of_13460() {
    let unlimited = |call: Call| answer(Problem::Fewest, &call);
    let warnings = |problem| {
        let judged = Mock::new(&unlimited).asked(problem).judge(&command(), &settings());
        assert_eq!(judged.code(), Some("AC"));
        judged.warnings()
    };
    assert_eq!((warnings(None), warnings(Some(Problem::Fewest))), (vec!["fails-13460"], vec![]));
}

#[test]
fn judging_and_scoring_run_the_same_random_cases_however_slowly_they_go() {
    let puzzles =
        Vec::from_iter((0..RANDOM_CASES as u64).map(|it| suite::random(PROBLEM, 0, it).puzzle()));
    // A tiny board may come twice.
    let number = (0..RANDOM_CASES).rfind(|&it| !puzzles[..it].contains(&puzzles[it])).unwrap();
    let last = puzzles[number].clone();
    assert!(number + 10 > RANDOM_CASES);
    for (is_scored, milliseconds) in [(false, 1), (false, 400), (true, 400)] {
        let program = |call: Call| {
            if *call.puzzle == last { crash() } else { right(&call) }.taking(milliseconds)
        };
        let judged = Mock::new(&program)
            .judge(&command(), &Settings { is_scored, random_cases: None, ..settings() });
        assert_eq!(
            (judged.code(), judged.report().counts().unwrap().random),
            (Some("RE"), number + 1)
        );
    }
}

#[test]
fn an_interruption_ends_it_at_once() {
    let mut mock = Mock::new(&|call| right(&call).taking(1500));
    mock.interrupt_at = Some(Duration::from_secs(5));
    let judged = mock.judge(&command(), &settings());
    assert!(matches!(judged.outcome, Err(JudgeError::Interrupted)) && judged.took.as_secs() == 5);
}
