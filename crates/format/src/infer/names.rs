//! Matches a format's variables with the names in the statement, by a beam search.

use super::{Evidence, Observed, ProgramReads};
use crate::language::{Comparison, Expression, Number, Variable, is_free_name};
use crate::statement::{Cue, Facts};

const BEAM_WIDTH: usize = 24;

pub struct Naming {
    /// For each variable, the number of its name in the statement.
    pub stated: Vec<Option<Variable>>,
    /// What each is called in the format.
    pub names: Vec<String>,
    /// The least and the most that the statement allows each of its names, as plain numbers.
    pub limits: Vec<[Option<Number>; 2]>,
    /// How well the statement fits, on the scale of a shape's cost.
    pub score: f64,
}

#[derive(Clone, Default)]
struct Partial {
    stated: Vec<Option<Variable>>,
    /// The number of the first mention that has not been passed.
    next: usize,
    score: f64,
}

impl Naming {
    /// Returns the variable that has a name of the statement.
    pub fn variable(&self, name: Variable) -> Option<Variable> {
        self.stated.iter().position(|it| *it == Some(name))
    }
}

pub fn align(observed: &Observed, evidence: &Evidence, programs: &[ProgramReads]) -> Naming {
    let (facts, format) = (&evidence.facts, &observed.format);
    let limits = limits(facts);
    let in_program = |variable| programs.iter().find_map(|it| it.name_of(format, variable));
    let mut beam = vec![Partial::default()];
    for variable in observed.variables() {
        let line = line_of(observed, variable);
        let fits = Vec::from_iter((0..limits.len()).map(|name| {
            let is_same = in_program(variable)
                .is_some_and(|it| it.eq_ignore_ascii_case(&facts.names.all[name]));
            fit(observed, variable, facts, name, limits[name]) + if is_same { 1.0 } else { 0.0 }
        }));
        let mut longer = Vec::new();
        for Partial { stated, next, score } in beam {
            let with = |name| [&stated[..], &[name]].concat();
            longer.push(Partial { stated: with(None), next, score });
            for name in
                (0..limits.len()).filter(|&name| !stated.contains(&Some(name)) && fits[name] > -3.0)
            {
                let mentions = || facts.mentions.iter().enumerate().filter(|it| it.1.name == name);
                let Some((first, mention)) = mentions().next() else { continue };
                let place = if mention.line == line { 0.5 } else { -0.5 };
                let is_passed_over = |other: &Variable, at: usize| {
                    let first = facts.mentions.iter().position(|it| it.name == *other);
                    limits[*other][1].is_some()
                        && !stated.contains(&Some(*other))
                        && first.is_some_and(|it| (next..at).contains(&it))
                };
                let (next, order) = match mentions().find(|it| it.0 >= next) {
                    Some((at, _)) => {
                        let passed = (0..limits.len())
                            .filter(|other| *other != name && is_passed_over(other, at))
                            .count();
                        let repeat = if at == first { 0.0 } else { -0.4 };
                        (at + 1, repeat - 0.01 * (at - next) as f64 - 0.6 * passed as f64)
                    }
                    None => (next, -2.0),
                };
                longer.push(Partial {
                    stated: with(Some(name)),
                    next,
                    score: score + fits[name] + place + order,
                });
            }
        }
        longer.sort_by(|one, other| other.score.total_cmp(&one.score));
        longer.truncate(BEAM_WIDTH);
        beam = longer;
    }
    let Partial { stated, score, .. } = beam.swap_remove(0);

    let mut names = Vec::from_iter(
        stated.iter().map(|it| it.map_or("", |name| &facts.names.all[name]).to_owned()),
    );
    for variable in observed.variables() {
        let is_taken = |name: &str| {
            !is_free_name(name) || names.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        if !is_free_name(&names[variable]) {
            let usual = match () {
                () if counts_cases(observed, variable, evidence) => "T N M K",
                () if format.is_count(variable) => "N M K Q",
                () if observed.is_text(variable) => "s t",
                () => "a b c d e f g h",
            };
            let own =
                in_program(variable).filter(|it| it.len() <= 8).into_iter().chain(usual.split(' '));
            let numbered = (1..).map(|number| format!("x{number}"));
            names[variable] =
                own.map(str::to_owned).chain(numbered).find(|it| !is_taken(it)).unwrap_or_default();
        }
    }
    Naming { stated, names, limits, score }
}

/// Whether a variable is the number of independent cases.
pub fn counts_cases(observed: &Observed, variable: Variable, evidence: &Evidence) -> bool {
    let format = &observed.format;
    let counts_lines = || format.tables().any(|table| table.has_lines_counted_by(variable));
    format.counts_cases(variable) || variable == 0 && evidence.says(Cue::Cases) && counts_lines()
}

/// Returns the number of the line of the format that has `variable`.
pub fn line_of(observed: &Observed, variable: Variable) -> usize {
    observed.format.tables().position(|table| table.has(variable)).unwrap_or_default()
}

/// Scores one name for one variable.
fn fit(
    observed: &Observed,
    variable: Variable,
    facts: &Facts,
    name: Variable,
    [least, most]: [Option<Number>; 2],
) -> f64 {
    let (format, [low, high]) = (&observed.format, observed.span(variable));
    let bounds = match (least, most) {
        _ if least.is_some_and(|it| low < it) || most.is_some_and(|it| high > it) => -9.0,
        (_, Some(_)) => 2.25,
        (Some(_), None) => 1.2,
        (None, None) => 0.0,
    };
    let is_length =
        |text| observed.is_text(text) && observed.length_of(text, |it| it == variable).is_some();
    let count = match (facts.counts.contains(&name), format.is_count(variable)) {
        (true, true) => 2.0,
        (true, false) if observed.variables().any(is_length) => 1.0,
        (true, false) if format.is_scalar(variable) => -0.7,
        (true, false) => -3.5,
        (false, _) => 0.0,
    };
    let subscript = match (facts.names.indexed.contains(&name), format.is_scalar(variable)) {
        (true, false) => 1.0,
        (true, true) if !observed.is_text(variable) => -1.5,
        (false, false) if format.is_list(variable) => -1.0,
        _ => 0.0,
    };
    // These are subscripts, unless they are the parts of a query.
    let is_subscript = ["i", "j"].contains(&facts.names.all[name].as_str())
        && (format.is_list(variable)
            || format.is_scalar(variable)
            || format.table_of(variable).fields().count() == 1);
    0.55 + bounds + count + subscript - if is_subscript { 3.5 } else { 0.0 }
}

/// Returns the bounds of each name as plain numbers, following chains such as `1 ≤ K ≤ N ≤ 100`.
fn limits(facts: &Facts) -> Vec<[Option<Number>; 2]> {
    let mut limits = vec![[None; 2]; facts.names.all.len()];
    for _ in 0..4 {
        for relation in &facts.relations {
            let (left, right, comparison) = (&relation.left, &relation.right, relation.comparison);
            for (own, comparison, bound) in
                [(left, comparison, right), (right, comparison.mirrored(), left)]
            {
                let Some(name) = own.lone_variable() else { continue };
                let (side, tighter): (_, fn(Number, Number) -> Number) = match comparison {
                    Comparison::AtLeast | Comparison::Greater if !relation.is_of_magnitude => {
                        (0, Ord::max)
                    }
                    Comparison::AtMost | Comparison::Less => (1, Ord::min),
                    _ => continue,
                };
                // Only a lone name is sure to be least at its own least.
                let is_monotonic =
                    side == 1 || bound.lone_variable().is_some() || bound.constant().is_some();
                let bound = bound.substituted(&|it| limits[it][side].map(Expression::Number));
                if let Some(bound) = bound.and_then(|it| it.constant()).filter(|_| is_monotonic) {
                    limits[name][side] =
                        Some(limits[name][side].map_or(bound, |it| tighter(it, bound)));
                }
            }
        }
    }
    limits
}
