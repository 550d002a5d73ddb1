//! Judges real programs for a problem that the judge has never heard of.

mod problem;

use std::ffi::OsString;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use libtest_mimic::{Arguments, Trial};
use problem::LargestSum;
use tiltile_exec::JudgeError;
use tiltile_exec::native::{self, Machine, Overrides, ProgramSpec};
use tiltile_i18n::Language;
use tiltile_judge::paragraph::{Outlet, Part};
use tiltile_judge::problem::{Candidate, SimplerInputs};
use tiltile_judge::report::{Report, Work};
use tiltile_judge::run::Verdict;
use tiltile_judge::{
    Budget, DetectedProblem, LastStage, Observer, ProblemChoice, Settings, wording,
};

const SOLUTION: &str = include_str!("solution.py");
const RIGHT: &str = include_str!("right.py");

fn main() -> io::Result<()> {
    if native::serve_if_asked(&Vec::<OsString>::from_iter(env::args_os().skip(1)))? {
        return Ok(());
    }
    let tests: [(&str, fn()); 5] = [
        ("a_right_program_is_accepted", a_right_program_is_accepted),
        (
            "a_wrong_one_gets_a_small_input_its_line_and_a_fix",
            a_wrong_one_gets_a_small_input_its_line_and_a_fix,
        ),
        ("a_failure_at_random_is_shrunk_too", a_failure_at_random_is_shrunk_too),
        ("refused_candidates_count_against_the_time", refused_candidates_count_against_the_time),
        ("a_broken_oracle_gives_no_verdict", a_broken_oracle_gives_no_verdict),
    ];
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).into()).exit()
}

fn judge(program: &str, solution: &str) -> Result<Report, JudgeError> {
    judge_for(LargestSum::solved_by(solution), program, Budget::default(), LastStage::Repair)
}

fn judge_for(
    problem: LargestSum,
    program: &str,
    mut budget: Budget,
    last_stage: LastStage,
) -> Result<Report, JudgeError> {
    let problem = Rc::new(problem);
    let folder = native::Scratch::new(false)?;
    let path = folder.0.join("mine.py");
    fs::write(&path, program)?;
    let prepared = ProgramSpec::Source(path).prepare(&Overrides::default())?;
    (budget.validation.runs, budget.random_validation.runs, budget.patch_screening.runs) =
        (100, 0, 48);
    let deadline = Some(Duration::from_secs(900));
    let settings =
        Settings { random_cases: Some(100), budget, deadline, last_stage, ..Settings::default() };
    let machine = Machine { threads: 2, is_interrupted: &|| false, warn: &|_| {} };
    machine.execute(&prepared, async |executor| {
        let choice = ProblemChoice::Known(DetectedProblem::asked(problem.clone()));
        let (subject, clock) = (&prepared.subject, Instant::now());
        tiltile_judge::judge(subject, &choice, &settings, executor, &clock, Observer::NONE).await
    })
}

fn a_right_program_is_accepted() {
    let report = judge(RIGHT, SOLUTION).ok().unwrap();
    assert_eq!(report.verdict(), Some(Verdict::Accepted));
    assert_eq!(report.counts().unwrap().total(), 101);
}

fn a_wrong_one_gets_a_small_input_its_line_and_a_fix() {
    let report = judge(&RIGHT.replace("current += number", "current -= number"), SOLUTION);
    let report = report.ok().unwrap();
    assert_eq!(report.verdict(), Some(Verdict::WrongAnswer));
    assert_eq!(report.counterexample().unwrap().input(), "2\n0 1\n");
    assert_eq!(report.lines(), [6]);
    let (fix, source) = report.fix().unwrap();
    assert_eq!(source.file_text(&fix.patch.edits), RIGHT);

    let paragraphs = wording::paragraphs(&report, "mine.py", Outlet::StudentPage, Language::Korean);
    assert!(matches!(&paragraphs[0][1], Part::Text(about) if about.contains("largest-sum")));
}

fn a_failure_at_random_is_shrunk_too() {
    // It passes the sample, and fails only at random.
    let (problem, program) =
        (LargestSum::solved_by(SOLUTION), RIGHT.replace("max(current, 0)", "current"));
    let report = judge_for(problem, &program, Budget::default(), LastStage::Shrink).ok().unwrap();
    let found = report.counterexample().unwrap();
    assert!(found.case.starts_with("random-") && found.is_shrunk);
    assert_eq!(found.input(), "2\n-1 0\n");
}

fn refused_candidates_count_against_the_time() {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    const COUNT: usize = 1000;
    let mut problem = LargestSum::solved_by(SOLUTION);
    problem.simpler = Some(|| {
        let slow = || {
            MADE.fetch_add(1, Ordering::Relaxed);
            thread::sleep(Duration::from_millis(20));
            None
        };
        let cuts = (0..COUNT).map(|_| Box::new(slow) as Candidate).collect();
        SimplerInputs { cuts, ..SimplerInputs::default() }
    });
    let mut budget = Budget::default();
    budget.shrinking.time = Duration::from_millis(10);
    let program = RIGHT.replace("+= number", "-= number");
    let report = judge_for(problem, &program, budget, LastStage::Shrink).ok().unwrap();
    assert_eq!(report.cut_short(), [Work::Shrinking]);
    assert!(MADE.load(Ordering::Relaxed) < COUNT);
}

fn a_broken_oracle_gives_no_verdict() {
    let outcome = judge(RIGHT, &format!("{SOLUTION}assert count < 12\n"));
    assert!(
        matches!(outcome, Err(JudgeError::BrokenProblem { details, .. }) if details.contains("AssertionError"))
    );
}
