//! What follows a failure: its order, its time, and what Ctrl-C leaves of it.

use super::*;

fn seeing_red_only(call: Call) -> Act {
    making(Mistake::SeenRedOnly, &call)
}

#[test]
fn the_counterexample_is_told_before_its_cause_is_looked_for() {
    let judged = Mock::new(&seeing_red_only).judge(&command(), &settings());
    let [(shown, unnamed), (named, names)] = &judged.told[..] else {
        panic!("{}", judged.told.len())
    };
    assert!(unnamed.mistakes().is_empty() && *shown * 2 < *named, "{shown:?} {named:?}");
    assert_eq!(names.mistakes(), ["seen-red-only"]);
}

#[test]
fn an_interruption_keeps_a_counterexample_that_has_been_shown() {
    let shown = Mock::new(&seeing_red_only).judge(&command(), &settings()).told[0].0;
    let mut mock = Mock::new(&seeing_red_only);
    mock.interrupt_at = Some(shown + Duration::from_millis(100));
    let judged = mock.judge(&command(), &settings());
    assert_eq!((judged.code(), judged.report().cut_short()), (Some("WA"), &[Work::Diagnosis][..]));
    assert!(judged.took < shown + Duration::from_secs(1));
}

#[test]
fn even_a_slow_wrong_program_is_done_with_in_a_minute() {
    let judged =
        Mock::new(&|call| seeing_red_only(call).taking(1900)).judge(&command(), &settings());
    assert_eq!(judged.code(), Some("WA"));
    assert!((30..60).contains(&judged.took.as_secs()), "{:?}", judged.took);
}
