//! Which problem a program is judged for, and how that is known.

use std::rc::Rc;

use tiltile_exec::JudgeError;
use tiltile_i18n::Language;

use crate::context::Task;
use crate::expert::{Expert, NoExpert};
use crate::paragraph::Outlet;
use crate::problem::Problem;
use crate::run::Runner;

pub enum ProblemChoice {
    Known(DetectedProblem),
    /// Only the program's answers can tell.
    Open(Box<dyn ProblemDetector>),
}

/// Tells from a program's answers which of several problems it is for.
pub trait ProblemDetector {
    /// Returns one problem for each form of input, and at least one.
    fn candidates(&self) -> Vec<Rc<dyn Problem>>;

    /// Returns `None` if the deadline comes first, and an error if the program is for none of them.
    fn detect<'a>(&'a self, runner: &'a mut Runner) -> Task<'a, Option<DetectedProblem>>;
}

#[derive(Clone)]
pub struct DetectedProblem {
    pub problem: Rc<dyn Problem>,
    pub expert: Option<Rc<dyn Expert>>,
    pub detected_by: DetectedBy,
    /// Inputs that the program got wrong on the way there.
    pub failed: Vec<String>,
    pub caveat: Option<Caveat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DetectedBy {
    Asked,
    Path,
    Comment,
    Answers,
    /// Its answers fit this problem less badly than any of its variants.
    Guess,
}

/// A warning to show beside AC, since the program may have been meant for another problem.
#[derive(Clone, Copy)]
pub struct Caveat {
    pub name: &'static str,
    pub words: fn(Outlet, Language) -> String,
}

impl ProblemChoice {
    pub(crate) fn known(&self) -> Option<&DetectedProblem> {
        match self {
            Self::Known(known) => Some(known),
            Self::Open(_) => None,
        }
    }

    pub(crate) fn candidates(&self) -> Vec<Rc<dyn Problem>> {
        match self {
            Self::Known(known) => vec![known.problem.clone()],
            Self::Open(detector) => detector.candidates(),
        }
    }

    /// Settles the problem, and gives it to the runner. Returns `None` if the deadline comes first.
    pub(crate) async fn settle(
        &self,
        runner: &mut Runner<'_>,
    ) -> Result<Option<DetectedProblem>, JudgeError> {
        let detected = match self {
            Self::Known(known) => Some(known.clone()),
            Self::Open(detector) => detector.detect(runner).await?,
        };
        Ok(detected.inspect(|detected| runner.set_problem(detected.problem.clone())))
    }
}

impl DetectedProblem {
    /// Returns a problem that the user has named, with no expert.
    pub fn asked(problem: Rc<dyn Problem>) -> Self {
        Self {
            problem,
            expert: None,
            detected_by: DetectedBy::Asked,
            failed: Vec::new(),
            caveat: None,
        }
    }

    pub fn expert(&self) -> &dyn Expert {
        self.expert.as_deref().unwrap_or(&NoExpert)
    }
}
