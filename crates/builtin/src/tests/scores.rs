use super::*;

fn scored(
    problem: Problem,
    slots: usize,
    deadline: Option<Duration>,
    program: Behaviour,
) -> Judged {
    let settings = Settings { is_scored: true, deadline, ..settings() };
    let mut mock = Mock::new(program).asked(Some(problem));
    mock.slots = slots;
    mock.judge(&command(), &settings)
}

fn score(problem: Problem, program: Behaviour) -> usize {
    scored(problem, 2, None, program).report().score().unwrap()
}

#[test]
fn a_nearly_right_program_scores_between_a_constant_and_a_right_one() {
    use Mistake::*;
    for (problem, mistakes) in [
        (Problem::WinsInTen, [ExtraTilt, BothDropWins]),
        (Problem::FewestInTen, [SeenRedOnly, OffByOne]),
        (Problem::Totem, [NoFallback, CountsHalves]),
    ] {
        for mistake in mistakes {
            let faulty = |call: Call| Act::prints(mistake.variants(problem)[0].output(call.puzzle));
            let score = score(problem, &faulty);
            assert!((25..=99).contains(&score), "{mistake:?}: {score}");
        }
        for constant in ["-1", "1", "1\n1"] {
            assert_eq!(score(problem, &|_| Act::prints(constant)), 0);
        }
    }
    assert_eq!(score(PROBLEM, &|call| right(&call)), 100);
    let crashes_if_lost = |call: Call| {
        let said = Checker::new(Problem::WinsInTen, call.puzzle).expected();
        if said == "1\n" { Act::prints(said) } else { crash() }
    };
    assert_eq!(score(Problem::WinsInTen, &crashes_if_lost), 70);
}

#[test]
fn a_failure_outside_the_groups_costs_points_in_the_group_of_its_kind() {
    let rare = suite::cases(PROBLEM).iter().find(|it| it.name == "size-10x10").unwrap().puzzle();
    let program = |call: Call| if *call.puzzle == rare { crash() } else { right(&call) };
    let judged = scored(PROBLEM, 2, None, &program);
    // It needs ten tilts, and 16 of the 17 cases of that group are right.
    assert_eq!(judged.report().findings().unwrap().marks, Some(vec![25, 20, 23, 15, 15]));
    assert_eq!(judged.report().score(), Some(98));
}

#[test]
fn two_time_outs_end_the_scoring_alike_on_any_number_of_seats() {
    let program =
        |call: Call| right(&call).taking(if board(&call).squares().len() > 30 { 9000 } else { 1 });
    let marks = [1, 2, 7].map(|slots| {
        let judged = scored(PROBLEM, slots, None, &program);
        assert!(judged.code() == Some("TLE") && judged.took < Duration::from_secs(12));
        judged.report().findings().unwrap().marks.clone().unwrap()
    });
    assert!(marks.iter().all(|it| *it == marks[0] && it[0] > 0 && it[2..] == [0; 3]), "{marks:?}");
}

#[test]
fn a_deadline_gives_the_same_score_or_none() {
    let wrong = |call: Call| making(Mistake::SeenRedOnly, &call).taking(1000);
    let slow = |call: Call| right(&call).taking(1000);
    for (program, seconds) in [(&wrong as Behaviour, [10, 30, 200]), (&slow, [50, 98, 200])] {
        let within = |seconds| scored(PROBLEM, 2, Some(Duration::from_secs(seconds)), program);
        let scores = seconds.map(|seconds| within(seconds).report().score());
        assert_eq!(scores, [None, None, Some(score(PROBLEM, program))]);
    }
}
