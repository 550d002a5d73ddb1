//! What a report may say, and to whom.

use super::*;

const LANGUAGES: [Language; 2] = [Language::English, Language::Korean];

fn segfault() -> Act {
    Act { ending: Ending::Signalled(Ending::SIGSEGV), ..crash() }
}

#[test]
fn a_hint_names_the_mistake_and_gives_no_advice() {
    for (problem, mistake) in
        [(PROBLEM, Mistake::ExtraTilt), (Problem::Totem, Mistake::WrongFallback)]
    {
        let program = |call: Call| Act::prints(mistake.variants(problem)[0].output(call.puzzle));
        // The first page that `grade` writes comes from the score.
        for (is_scored, is_hint) in [(false, false), (false, true), (true, true)] {
            let settings = Settings { is_scored, is_hint, ..settings() };
            let judged = Mock::new(&program).asked(Some(problem)).judge(&command(), &settings);
            for language in LANGUAGES {
                let words = judged.words(TERMINAL, language);
                assert!(words.contains(mistake.name()), "{words}");
                assert_eq!(words.contains(&mistake.advice(language)), !is_hint, "{words}");
            }
        }
    }
}

#[test]
fn a_hint_has_no_advice_on_symptoms_crashes_or_costs() {
    let programs: [Behaviour; 3] =
        [&|_| Act::prints(""), &|_| segfault(), &|_| crash().taking(9000)];
    for (program, advice) in programs.into_iter().zip(["Check that", "Look for", "points to"]) {
        for is_hint in [false, true] {
            let judged = Mock::new(program).judge(&command(), &Settings { is_hint, ..settings() });
            let words = judged.words(TERMINAL, Language::English);
            assert_eq!(words.contains(advice), !is_hint, "{words}");
        }
    }
}

#[test]
fn a_hint_does_not_regret_that_no_fix_was_found_in_time() {
    for is_hint in [false, true] {
        let settings = Settings { is_hint, deadline: Some(Duration::from_secs(8)), ..settings() };
        let judged = Mock::new(&|call| making(Mistake::ExtraTilt, &call)).judge(
            &source("a.py", include_str!("../../../../benches/programs/marble.py")),
            &settings,
        );
        assert_eq!(judged.report().cut_short().contains(&Work::Fix), !is_hint);
    }
}

#[test]
fn a_students_page_names_no_option() {
    let slow = |call: Call| making(Mistake::ExtraTilt, &call).taking(1500);
    let large =
        |call: Call| if floor(&call).size() > 30 { crash() } else { answer(Problem::Totem, &call) };
    let hurried = Settings { deadline: Some(Duration::from_secs(22)), ..settings() };
    for judged in [
        judge_for(PROBLEM, &|call| right(&call)),
        Mock::new(&slow).judge(&command(), &hurried),
        judge_for(Problem::Totem, &large),
    ] {
        for language in LANGUAGES {
            assert!(judged.words(TERMINAL, language).contains("--"));
            let page = judged.words(Outlet::StudentPage, language);
            assert!(!page.contains("--"), "{page}");
        }
    }
}

#[test]
fn a_result_that_changes_when_the_board_is_turned_blames_no_direction() {
    let program = |call: Call| match board(&call).columns() > board(&call).rows() {
        true => Act::prints("-1"),
        false => right(&call),
    };
    let late_limit =
        |call: Call| match call.puzzle.to_string().find('R') < call.puzzle.to_string().find('O') {
            true => making(Mistake::ExtraTilt, &call),
            false => right(&call),
        };
    for (program, fact) in
        [(&program as Behaviour, "as one column do not.\n"), (&late_limit, " ways.\n")]
    {
        let words = judge_for(PROBLEM, program).words(TERMINAL, Language::English);
        assert!(words.contains(fact) && !words.contains("direction"), "{words}");
    }
}

#[test]
fn lines_are_counted_only_in_output_that_was_kept_whole() {
    for (ending, ellipsis) in
        [(Ending::Exited(0), "… 92 more lines"), (Ending::OverOutput, "… more lines")]
    {
        let judged = judge_for(PROBLEM, &|_| Act { ending, ..Act::prints("x\n".repeat(100)) });
        let words = judged.words(TERMINAL, Language::English);
        assert!(words.contains(ellipsis), "{words}");
    }
}

#[test]
fn a_cause_that_is_found_later_changes_no_paragraph_that_was_printed() {
    let program = |call: Call| match call.profile {
        Profile::Judged | Profile::Instrumented => segfault(),
        _ => Act {
            errors:
                "ERROR: AddressSanitizer: SEGV on unknown address\n    #0 0x1 in main main.cpp:1\n"
                    .into(),
            ..crash()
        },
    };
    let judged = Mock::new(&program).judge(&source("a.cpp", "int main() {}"), &settings());
    assert!(!judged.report().counterexample().unwrap().causes.is_empty());
    let last = words(judged.report(), TERMINAL, Language::English);
    for (_, report) in &judged.told {
        for paragraph in words(report, TERMINAL, Language::English) {
            assert!(last.contains(&paragraph), "{paragraph}");
        }
    }
}
