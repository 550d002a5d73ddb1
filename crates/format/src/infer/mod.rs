//! Infers a format from samples, a statement, and what accepted programs read.
//!
//! `structure` searches one grammar for the cheapest shapes that read every sample. Each is then
//! scored by how well the statement's `names` and the program's `reads` fit it. The best get
//! `domains` for their variables, and the `invariants` that the samples and the statement agree on.

mod alphabets;
mod candidates;
mod chance;
mod domains;
mod implied;
mod invariants;
mod names;
mod observed;
mod reads;
mod shapes;
mod structure;

pub(crate) use invariants::{SoftRule, soft_rules};
use observed::Observed;
pub use reads::ProgramReads;

use crate::language::Format;
use crate::statement::{Cue, Facts, Statement};

/// How many formats are returned.
const MAX_FORMATS: usize = 4;

/// What the statement gives to every step.
struct Evidence<'a> {
    statement: &'a Statement,
    facts: Facts,
    /// The description of the input, and the story, in lower case.
    input: String,
    story: String,
}

impl Evidence<'_> {
    fn says(&self, cue: Cue) -> bool {
        cue.is_in(&self.input)
    }

    fn says_anywhere(&self, cue: Cue) -> bool {
        self.says(cue) || cue.is_in(&self.story)
    }
}

/// Returns formats that accept every sample, the likeliest first. There may be none.
pub fn infer(samples: &[&str], statement: &Statement, programs: &[ProgramReads]) -> Vec<Format> {
    let [input, story] = [&statement.input, &statement.story].map(|text| text.to_lowercase());
    let evidence = Evidence { statement, facts: Facts::of(statement), input, story };
    let mut scored = Vec::new();
    for shape in structure::search(samples, &evidence) {
        let Some(observed) = Observed::new(shape.format, shape.kinds, samples, &evidence) else {
            continue;
        };
        let naming = names::align(&observed, &evidence, programs);
        let distance = programs.iter().map(|it| it.distance(&observed.format)).reduce(f64::min);
        scored.push((shape.cost - naming.score + distance.unwrap_or(0.0), observed, naming));
    }
    scored.sort_by(|one, other| one.0.total_cmp(&other.0));
    let completed = scored.into_iter().map(|(_, mut observed, naming)| {
        observed.format.names.clone_from(&naming.names);
        domains::add(&mut observed, &naming, &evidence);
        invariants::add(&mut observed, &naming, &evidence);
        Format { may_lack_rules: true, ..observed.format }
    });
    let accepts_all = |format: &Format| samples.iter().all(|it| format.validate(it).is_ok());
    completed.take(2 * MAX_FORMATS).filter(accepts_all).take(MAX_FORMATS).collect()
}
