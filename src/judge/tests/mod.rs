mod checks;
mod mock;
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
        self.report().diagnosis().map(|diagnosis| diagnosis.variant.mistake)
    }

    fn warnings(&self) -> Vec<&'static str> {
        self.report().warnings().into_iter().map(Warning::name).collect()
    }
}
