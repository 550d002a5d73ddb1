use tiltile_lang::source::Source;

use super::*;

const SOURCE: &str = "int main() {\n  int a, b;\n  int c[4];\n  int d;\n}\n";
const OVERRUN: &str = "main.cpp:3:7: runtime error: index 4 out of bounds for type 'int [4]'\n";

/// The verdict, and each defect's kind, line and whether it is a cause.
type Summary = (Option<&'static str>, Vec<(&'static str, Option<usize>, bool)>);

fn inspect(program: Behaviour) -> Summary {
    let toolchain = Toolchain::of_source("a.cpp".as_ref());
    let source = Source::new("a.cpp".into(), SOURCE.as_bytes());
    let submission = Some(Submission::new(source, toolchain.unwrap()).into());
    let judged =
        Mock::new(program).judge(&Subject { submission, toolchain, ..command() }, &settings());
    let defects =
        judged.report().defects().map(|(it, is_cause)| (it.kind.name(), it.line, is_cause));
    (judged.code(), defects.collect())
}

fn overrunning(act: Act, call: &Call) -> Act {
    Act { errors: if call.profile == Profile::Judged { "" } else { OVERRUN }.into(), ..act }
}

#[test]
fn a_checked_build_never_changes_the_verdict() {
    let only_judged_works = |call: Call| match call.profile {
        Profile::Judged | Profile::Instrumented => right(&call),
        Profile::Checked | Profile::Zeroed => Act { ending: Ending::Exited(1), ..Act::prints("") },
    };
    assert_eq!(inspect(&only_judged_works), (Some("AC"), vec![]));
    let harmless = |call: Call| overrunning(right(&call), &call);
    assert_eq!(inspect(&harmless), (Some("AC"), vec![("out-of-bounds", Some(3), false)]));
}

#[test]
fn an_overrun_is_the_cause_only_if_it_changes_the_answer() {
    let beside = |call: Call| overrunning(Act::prints("99"), &call);
    assert_eq!(inspect(&beside), (Some("WA"), vec![("out-of-bounds", Some(3), false)]));
    let behind = |call: Call| match call.profile {
        Profile::Judged | Profile::Instrumented => Act::prints("99"),
        Profile::Checked | Profile::Zeroed => overrunning(right(&call), &call),
    };
    assert_eq!(inspect(&behind), (Some("WA"), vec![("out-of-bounds", Some(3), true)]));
}

#[test]
fn an_unset_variable_is_placed_by_setting_it() {
    for (declaration, line) in [("a,", Some(2)), ("c[4];", Some(3)), ("d;", Some(4)), ("}", None)] {
        let at = SOURCE.find(&format!(" {declaration}")).unwrap_or(SOURCE.len());
        let program = |call: Call| {
            let is_set = call.edits.iter().any(|edit| edit.range.start > at);
            match call.profile {
                // The fill pattern also causes a bad index, which is no defect of its own.
                Profile::Checked if !is_set => overrunning(Act::prints("99"), &call),
                _ => right(&call),
            }
        };
        assert_eq!(inspect(&program), (Some("AC"), vec![("unset-variable", line, false)]));
    }
}

#[test]
fn answers_by_chance_are_not_blamed_on_an_unset_variable() {
    for period in [3, 5, 7] {
        let program = |call: Call| match call.profile != Profile::Judged
            && call.number.is_multiple_of(period)
        {
            true => Act::prints("99"),
            false => right(&call),
        };
        assert_eq!(inspect(&program), (Some("AC"), vec![]));
    }
}
