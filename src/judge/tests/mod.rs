mod analysis;
mod causes;
mod checks;
mod identify;
mod mock;
#[cfg(feature = "parsers")]
mod repair;
mod scores;
mod several_cases;
mod students;
mod symptoms;
mod verdicts;
mod warm;
mod wording;

use super::*;
use crate::messages::Language;
use crate::messages::judge::{Outlet, Part, paragraphs};
use crate::problem::check::Checker;
use crate::problem::mistakes::Mistake;
use crate::source::Source;
use executor::{Ending, Start};
use mock::{Act, Behaviour, Call, Judged, Mock};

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
    Settings { problem: Some(PROBLEM), random_cases: Some(20), ..Settings::default() }
}

fn judge_for(problem: Problem, program: Behaviour) -> Judged {
    Mock::new(program).judge(&command(), &Settings { problem: Some(problem), ..settings() })
}

fn board<'a>(call: &Call<'a>) -> &'a crate::marble::Board {
    match call.puzzle {
        Puzzle::Board(board) => board,
        Puzzle::Floor(_) => unreachable!(),
    }
}

fn floor<'a>(call: &Call<'a>) -> &'a crate::domino::Floor {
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
        Part::Labelled(label, text) | Part::Listing(label, text) => format!("{label}\n{text}\n"),
        Part::Picture(..) | Part::Step(_) | Part::Excerpt(_) | Part::Diff(_) => String::new(),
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
        Some(self.report().diagnosis()?.causes.first()?.mistake)
    }

    fn diagnosis(&self) -> &diagnose::Diagnosis {
        self.report().diagnosis().unwrap()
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
