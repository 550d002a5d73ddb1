//! What a tracer recorded of one run.
//!
//! The record follows `@tiltile` in the run's output. Each line is `DEPTH LINE MARK NAME=VALUE ...`: the depth of the call, the line of the source that
//! has just run, and the small integers of that call that may have changed. `NAME=` means that one is gone.
//! The mark is `>` when the call begins, `+` when the line put an item into a collection, and
//! otherwise `.`. The numbers of such an item have names that start with `+`. The last line is `end`
//! if the program was followed to its end.

use std::collections::HashMap;
use std::rc::Rc;

const MAX_VARIABLES: usize = 600;
const MAX_SNAPSHOTS: usize = 40_000;

/// The number of a name, which is the same in all traces of one program.
pub type Variable = usize;

#[derive(Default)]
pub struct Variables {
    numbers: HashMap<String, Variable>,
    /// For each, the name of the list, object or grid that it is part of. A plain variable has none.
    owners: Vec<Option<String>>,
    /// Those that belong to an item that was put into a collection.
    pub stored: Vec<Variable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Entered,
    Executed,
    Stored,
}

/// The variables of one call, just after a line has run.
pub struct Snapshot {
    pub depth: usize,
    pub line: usize,
    pub mark: Mark,
    values: Rc<Vec<Option<i8>>>,
}

pub struct Trace {
    pub snapshots: Vec<Snapshot>,
    pub is_whole: bool,
}

impl Snapshot {
    pub fn value(&self, variable: Variable) -> Option<i8> {
        *self.values.get(variable)?
    }

    pub fn variables(&self) -> std::ops::Range<Variable> {
        0..self.values.len()
    }
}

impl Variables {
    pub fn have_same_owner(&self, one: Variable, other: Variable) -> bool {
        self.owners[one] == self.owners[other]
    }

    /// Returns the number of a name. A new name gets one only if it `has_value`.
    fn number(&mut self, name: &str, has_value: bool) -> Option<Variable> {
        let next = self.numbers.len();
        if has_value && next < MAX_VARIABLES && !self.numbers.contains_key(name) {
            self.numbers.insert(name.into(), next);
            self.owners.push(name.rsplit_once(['.', ':']).map(|(owner, _)| owner.into()));
            self.stored.extend(name.starts_with('+').then_some(next));
        }
        self.numbers.get(name).copied()
    }
}

impl Trace {
    /// Parses a trace, up to the first line that makes no sense.
    pub fn read(text: &str, variables: &mut Variables) -> Self {
        let text = text.rsplit_once("@tiltile").map_or("", |(_, record)| record.trim_start());
        let mut calls = Vec::new();
        let snapshots = text.lines().map_while(|line| snapshot(line, &mut calls, variables));
        let snapshots: Vec<_> = snapshots.take(MAX_SNAPSHOTS).collect();
        Self { is_whole: text.lines().nth(snapshots.len()) == Some("end"), snapshots }
    }

    /// Returns the snapshots of the same call before snapshot `time`, the latest first.
    pub fn earlier_in_call(&self, time: usize) -> impl Iterator<Item = usize> {
        let previous = |&time: &usize| {
            let Snapshot { depth, mark, .. } = self.snapshots[time];
            let before = &self.snapshots[..if mark == Mark::Entered { 0 } else { time }];
            before.iter().rposition(|snapshot| snapshot.depth == depth)
        };
        std::iter::successors(previous(&time), previous)
    }
}

fn snapshot(
    text: &str,
    calls: &mut Vec<Rc<Vec<Option<i8>>>>,
    variables: &mut Variables,
) -> Option<Snapshot> {
    let mut words = text.split(' ');
    let (depth, line): (usize, usize) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let mark = match words.next()? {
        ">" => Mark::Entered,
        "+" => Mark::Stored,
        _ => Mark::Executed,
    };
    if mark == Mark::Entered {
        calls.truncate(depth);
        calls.push(Rc::default());
    }
    let values = calls.get_mut(depth)?;
    for (name, value) in words.filter_map(|word| word.split_once('=')) {
        let value = value.parse().ok();
        let Some(variable) = variables.number(name, value.is_some()) else { continue };
        if values.get(variable).copied().flatten() != value {
            let values = Rc::make_mut(values);
            values.resize(values.len().max(variable + 1), None);
            values[variable] = value;
        }
    }
    Some(Snapshot { depth, line, mark, values: values.clone() })
}
