mod causes;
mod checks;
mod mock;
mod scores;
mod study;
mod symptoms;
mod verdicts;
mod warm;

use super::*;
use crate::problem::check::Checker;
use crate::problem::mistakes::Mistake;
use executor::{Ending, Start};
use mock::{Act, Behaviour, Call, Judged, Mock};

const PROBLEM: Problem = Problem::FewestInTen;

fn command() -> Subject {
    Subject { submission: None, toolchain: None, names: Vec::new() }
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

    fn warnings(&self) -> Vec<&'static str> {
        self.report().warnings().into_iter().map(Warning::name).collect()
    }
}
