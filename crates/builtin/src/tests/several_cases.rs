//! Programs that read a count of cases.

use super::*;

fn judge_counted(program: Behaviour) -> Judged {
    let mut mock = Mock::new(program);
    mock.reads_count = true;
    mock.judge(&command(), &settings())
}

fn labelled(call: &Call, puzzle: &Puzzle) -> Act {
    Act::prints(format!("#{} {}", call.earlier.len() + 1, Checker::new(PROBLEM, puzzle).expected()))
}

#[test]
fn one_that_solves_each_case_or_only_ever_the_first_is_accepted() {
    let only_first =
        |call: Call| if call.earlier.is_empty() { right(&call) } else { Act::prints("") };
    for program in [
        &(|call: Call| labelled(&call, call.puzzle)) as Behaviour,
        &|call| right(&call),
        &only_first,
    ] {
        let judged = judge_counted(program);
        assert_eq!((judged.code(), judged.warnings()), (Some("AC"), vec!["case-count"]));
    }
}

#[test]
fn one_that_keeps_state_between_cases_fails_on_an_input_of_two() {
    let tilts = |puzzle: &Puzzle| measure(PROBLEM, puzzle).steps.unwrap_or(usize::MAX);
    let keeps_best = |call: Call| {
        labelled(
            &call,
            call.earlier.iter().chain([call.puzzle]).min_by_key(|it| tilts(it)).unwrap(),
        )
    };
    let keeps_visited =
        |call: Call| match call.earlier.contains(call.puzzle) && tilts(call.puzzle) > 1 {
            true => Act::prints("-1\n"),
            false => right(&call),
        };
    let exits_on_a_win = |call: Call| match call.earlier.iter().any(|it| tilts(it) <= 10) {
        true => Act::prints(""),
        false => right(&call),
    };
    let crashes = |call: Call| if call.earlier.is_empty() { right(&call) } else { crash() };
    for (program, code) in [
        (&keeps_best as Behaviour, "WA"),
        (&keeps_visited, "WA"),
        (&exits_on_a_win, "WA"),
        (&crashes, "RE"),
    ] {
        let judged = judge_counted(program);
        assert_eq!((judged.code(), judged.report().mistakes()), (Some(code), vec![]));
        let found = judged.report().counterexample().unwrap();
        let (input, expected) = (found.input(), found.expected());
        assert!(input.starts_with("2\n") && input.matches('R').count() == 2, "{input}");
        assert!(expected.lines().count() == 2 && expected.as_bytes() != found.result.output);
        let words = judged.words(TERMINAL, Language::English);
        assert!(words.contains(&input) && words.contains("leaves behind"), "{words}");
    }
}
