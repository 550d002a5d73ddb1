mod analysis;
mod causes;
mod checks;
mod identify;
mod mock;
mod repair;
mod scores;
mod several_cases;
mod students;
mod symptoms;
mod verdicts;
mod warm;
mod wording;

use std::any::Any;
use std::time::Duration;

use mock::{Act, Behaviour, Call, Judged, Mock};
use tiltile_exec::{Ending, JudgeError, Start, Subject};
use tiltile_i18n::Language;
use tiltile_judge::paragraph::{Outlet, Part};
use tiltile_judge::report::{Reason, Report, SuspiciousLine, Warning, Work};
use tiltile_judge::run::Verdict;
use tiltile_judge::wording::paragraphs;
use tiltile_judge::{Budget, DetectedBy, LastStage, RANDOM_CASES, Settings, Stage};
use tiltile_lang::source::Source;
use tiltile_lang::toolchain::checks::Profile;
use tiltile_lang::toolchain::{Submission, Toolchain};
use tiltile_puzzles::problem::check::Checker;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::problem::{Problem, suite};
use tiltile_puzzles::puzzle::Puzzle;

use crate::case::{measure, puzzle_of};
use crate::diagnose;
use crate::wording::{NamedCause, Symptoms};

const PROBLEM: Problem = Problem::FewestInTen;

fn command() -> Subject {
    Subject { submission: None, toolchain: None, names: Vec::new() }
}

/// A source at `path`, whose extension gives its language.
fn source(path: &str, code: &str) -> Subject {
    let names = Vec::from_iter(path.rsplit('/').map(str::to_owned));
    let toolchain = Toolchain::of_source(path.as_ref());
    let source = Source::new(names[0].clone(), code.as_bytes());
    Subject {
        submission: Some(Submission::new(source, toolchain.unwrap()).into()),
        toolchain,
        names,
    }
}

fn settings() -> Settings {
    Settings { random_cases: Some(20), ..Settings::default() }
}

fn judge_for(problem: Problem, program: Behaviour) -> Judged {
    Mock::new(program).asked(Some(problem)).judge(&command(), &settings())
}

fn board<'a>(call: &Call<'a>) -> &'a tiltile_puzzles::marble::Board {
    match call.puzzle {
        Puzzle::Board(board) => board,
        Puzzle::Floor(_) => unreachable!(),
    }
}

fn floor<'a>(call: &Call<'a>) -> &'a tiltile_puzzles::domino::Floor {
    match call.puzzle {
        Puzzle::Floor(floor) => floor,
        Puzzle::Board(_) => unreachable!(),
    }
}

fn crash() -> Act {
    Act { ending: Ending::Exited(1), ..Act::prints("") }
}

fn answer(problem: Problem, call: &Call) -> Act {
    Act::prints(Checker::new(problem, call.puzzle).expected())
}

fn right(call: &Call) -> Act {
    answer(PROBLEM, call)
}

fn making(mistake: Mistake, call: &Call) -> Act {
    Act::prints(mistake.variants(PROBLEM)[0].output(call.puzzle))
}

/// The input of the suite that the judge meets last.
fn last_case() -> Puzzle {
    suite::most_telling_first(PROBLEM).pop().unwrap().puzzle()
}

const TERMINAL: Outlet = Outlet::CommandLine { is_saved: false };

/// The text of each paragraph of `report`, without its pictures and code.
fn words(report: &Report, outlet: Outlet, language: Language) -> Vec<String> {
    let text = |part| match part {
        Part::Headline(_, text) | Part::Text(text) | Part::Verbatim(text) => text + "\n",
        Part::Labelled(label, text)
        | Part::Listing(label, text)
        | Part::Input { heading: label, shown: text, .. } => format!("{label}\n{text}\n"),
        Part::Outputs(_) | Part::Picture(_) | Part::Excerpt(_) | Part::Diff(_) => String::new(),
    };
    let paragraphs = paragraphs(report, "a", outlet, language).into_iter();
    paragraphs.map(|parts| parts.into_iter().map(text).collect()).collect()
}

impl Judged {
    fn report(&self) -> &Report {
        self.outcome.as_ref().ok().unwrap()
    }

    fn code(&self) -> Option<&'static str> {
        self.report().verdict().map(Verdict::code)
    }

    fn mistake(&self) -> Option<Mistake> {
        Mistake::named(self.report().diagnosis()?.causes.first()?.name)
    }

    /// The diagnosis, in the expert's own types again.
    fn diagnosis(&self) -> diagnose::Diagnosis {
        fn typed<T: Any>(explanation: &dyn Any) -> &T {
            explanation.downcast_ref().unwrap()
        }
        let found = self.report().diagnosis().unwrap();
        let causes = found.causes.iter().map(|cause| typed::<NamedCause>(&*cause.explanation));
        let symptoms = found.symptoms.as_ref().map(|all| typed::<Symptoms>(&**all).list.clone());
        diagnose::Diagnosis {
            causes: causes.map(|named| named.cause.clone()).collect(),
            symptoms: symptoms.unwrap_or_default(),
            evidence: found.evidence,
            is_cut_short: found.is_cut_short,
        }
    }

    /// In the order of their names.
    fn mistakes(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.diagnosis().causes.iter().map(|it| it.mistake.name()));
        names.sort_unstable();
        names
    }

    /// The sentences and listings of the report, one to a line.
    fn words(&self, outlet: Outlet, language: Language) -> String {
        words(self.report(), outlet, language).concat()
    }

    fn warnings(&self) -> Vec<&'static str> {
        self.report().warnings().into_iter().map(Warning::name).collect()
    }
}
