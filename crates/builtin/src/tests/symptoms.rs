use diagnose::{Group, Symptom, Trait};

use super::*;

fn symptoms(problem: Problem, program: Behaviour) -> Vec<Symptom> {
    judge_for(problem, program).diagnosis().symptoms
}

fn only(shared: Trait, among: Group) -> Symptom {
    Symptom::Only { shared, among }
}

#[test]
fn the_inputs_that_go_wrong_are_described() {
    let unless = |call: &Call, fails: bool| if fails { crash() } else { right(call) };
    let programs: [(Behaviour, _); 5] = [
        (
            &|call| making(Mistake::ExtraTilt, &call),
            only(Trait::Tilts { least: 11, most: 11 }, Group::WrongAnswers),
        ),
        (
            &|call| unless(&call, right(&call).output == "-1\n"),
            only(Trait::Unwinnable, Group::Crashes),
        ),
        (
            &|call| unless(&call, board(&call).rows() > board(&call).columns()),
            only(Trait::Tall, Group::Crashes),
        ),
        (
            &|call| unless(&call, board(&call).rows() > 8),
            only(Trait::Large { least: 9 }, Group::Crashes),
        ),
        (
            &|call| making(Mistake::MissingDirection, &call),
            only(
                Trait::Needs { direction: tiltile_puzzles::marble::Direction::Right },
                Group::WrongAnswers,
            ),
        ),
    ];
    for (program, symptom) in programs {
        let found = symptoms(PROBLEM, program);
        assert_eq!(found.get(1), Some(&symptom), "{found:?}");
    }
}

#[test]
fn a_threshold_is_stated_only_where_the_inputs_beside_it_were_tried() {
    let bounds = |problem, program: Behaviour| {
        let has_bound = |symptom| match symptom {
            Symptom::Only { shared, .. } => {
                Some(shared).filter(|it| format!("{it:?}").contains(char::is_numeric))
            }
            _ => None,
        };
        Vec::from_iter(symptoms(problem, program).into_iter().filter_map(has_bound))
    };
    let from = |least: usize| {
        move |call: Call| match floor(&call).size() {
            500 => crash(),
            size if size >= least => Act::prints("1\n1"),
            _ => answer(Problem::Totem, &call),
        }
    };
    let wrong_from_251 = bounds(Problem::Totem, &from(251));
    assert!(
        wrong_from_251.iter().all(|it| matches!(it, Trait::Large { least: 251 | 500 })),
        "{wrong_from_251:?}"
    );
    assert_eq!(bounds(Problem::Totem, &from(9))[0], Trait::Large { least: 9 });
    // The deepest board that is tried is no upper bound.
    let crashes_when_deep = |call: Call| match measure(Problem::Fewest, call.puzzle).steps {
        Some(11..) => crash(),
        _ => answer(Problem::Fewest, &call),
    };
    assert_eq!(bounds(Problem::Fewest, &crashes_when_deep), [Trait::ManyTilts { least: 11 }]);
}

#[test]
fn failures_with_nothing_in_common_are_only_counted() {
    let by_chance = |call: Call| match call
        .puzzle
        .to_string()
        .bytes()
        .zip(1..)
        .map(|(byte, at)| at * usize::from(byte))
        .sum::<usize>()
        % 7
    {
        0 => crash(),
        _ => right(&call),
    };
    assert!(matches!(
        symptoms(PROBLEM, &by_chance)[..],
        [Symptom::Crashes { count: 30.., of: 300.. }]
    ));
}

#[test]
fn the_answers_that_are_wrong_are_described() {
    let yes_or_no =
        |call: Call| Act::prints(if right(&call).output == "-1\n" { "False" } else { "True" });
    let programs: [(_, Behaviour, _); 4] = [
        (Problem::WinsInTen, &yes_or_no, Symptom::TrueOrFalse),
        (Problem::WinsInTen, &|call| right(&call), Symptom::OtherProblem { problem: 13460 }),
        (PROBLEM, &|_| Act::prints("-1"), Symptom::SameOutput { text: "-1".into() }),
        (PROBLEM, &|call| making(Mistake::OffByOne, &call), Symptom::Offset { by: 1 }),
    ];
    for (problem, program, symptom) in programs {
        let found = symptoms(problem, program);
        assert!(found.contains(&symptom), "{found:?}");
    }
}

#[test]
fn a_counterexample_of_debugging_alone_is_followed_by_a_real_one() {
    let program =
        |call: Call| Act::prints(format!("here\n{}", making(Mistake::TiltTooFew, &call).output));
    let judged = judge_for(PROBLEM, &program);
    let symptoms = judged.diagnosis().symptoms;
    let Some(Symptom::WrongUnderText { input, expected, actual }) = symptoms.last() else {
        panic!()
    };
    assert_eq!([expected.trim(), actual], ["10", "-1"]);
    for language in [Language::English, Language::Korean] {
        assert!(judged.words(TERMINAL, language).contains(input));
    }
}

#[test]
fn a_symptom_is_one_flat_object() {
    let symptoms = [only(Trait::Large { least: 9 }, Group::Crashes), Symptom::TrueOrFalse];
    assert_eq!(
        serde_json::to_string(&symptoms).unwrap(),
        r#"[{"kind":"only-large","least":9,"among":"crashes"},{"kind":"true-or-false"}]"#
    );
}
