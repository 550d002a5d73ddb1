//! Proposes simpler inputs that a format still accepts.
//!
//! Each candidate changes a few values, such as a count, and then `refit`s the rest to them.

mod refit;

use std::ops::Range;
use std::rc::Rc;

use refit::{Removal, refit};

use crate::instance::{Part, values_mut};
use crate::language::{Condition, Format, Number, Value, Variable};

/// A run is cut into at most this many pieces. A long one comes within that as it shrinks.
const MAX_PIECES: usize = 32;
/// How many sizes, texts and open runs are cut, and how many values are changed one by one.
const MAX_CUT: usize = 24;
const MAX_CHANGED: usize = 150;
/// How many numbers are bisected. One is enough to bring a sum down to the least that overflows.
const MAX_BISECTED: usize = 4;

/// Makes an input on demand, since it can be large.
pub type Candidate = Box<dyn Fn() -> Option<String>>;

#[derive(Default)]
pub struct Candidates {
    /// Smaller inputs, the smallest first.
    pub cuts: Vec<Candidate>,
    /// Inputs as large, with simpler values.
    pub simplifications: Vec<Candidate>,
}

/// A value of the input, with its number among all of them.
struct Slot {
    number: usize,
    variable: Variable,
    value: Value,
}

#[derive(Clone)]
enum Change {
    Set(usize, Value),
    /// Changes every value of a variable.
    Map(Variable, fn(&Value) -> Value),
}

#[derive(Clone, Default)]
struct Edit {
    changes: Vec<Change>,
    removal: Removal,
}

/// Returns the candidates for `input`. Each is shorter than it, or as long and earlier in order, so
/// shrinking ends. `is_allowed` may refuse some.
pub fn candidates(
    format: &Rc<Format>,
    input: &str,
    is_allowed: impl Fn(&[Part]) -> bool + 'static,
) -> Candidates {
    let Ok(mut parts) = format.read(input) else { return Candidates::default() };
    let values = values_mut(&format.items, &mut parts).into_iter().enumerate();
    let is_size = Vec::from_iter((0..format.names.len()).map(|variable| format.is_size(variable)));
    let (mut sizes, mut others) = (Vec::new(), Vec::new());
    for (number, (variable, value)) in values {
        let (slots, most) =
            if is_size[variable] { (&mut sizes, MAX_CUT) } else { (&mut others, MAX_CHANGED) };
        if slots.len() < most {
            slots.push(Slot { number, variable, value: value.clone() });
        }
    }
    let mut cuts = size_cuts(format, &sizes);
    cuts.extend(open_cuts(&refit::open_lengths(format, &parts)));
    cuts.extend(text_cuts(&others));
    cuts.sort_by(|one, other| other.0.total_cmp(&one.0));
    let simplifications = simplifications(format, &is_size, &others);

    let shared = Rc::new((format.clone(), parts, input.to_owned(), is_allowed));
    let candidate = |edit: Edit| -> Candidate {
        let shared = shared.clone();
        Box::new(move || {
            let (format, parts, input, is_allowed) = &*shared;
            let text = format.render(&edit.applied(format, parts)?);
            let parts =
                ((text.len(), &text) < (input.len(), input)).then(|| format.read(&text).ok())??;
            (format.broken(&format.rules, &parts).is_empty() && is_allowed(&parts)).then_some(text)
        })
    };
    Candidates {
        cuts: cuts.into_iter().map(|(_, edit)| candidate(edit)).collect(),
        simplifications: simplifications.into_iter().map(candidate).collect(),
    }
}

impl Edit {
    fn of(change: Change) -> Self {
        Self { changes: vec![change], ..Self::default() }
    }

    fn applied(&self, format: &Format, parts: &[Part]) -> Option<Vec<Part>> {
        let mut parts = parts.to_vec();
        let mut values = values_mut(&format.items, &mut parts);
        for change in &self.changes {
            match change {
                Change::Set(number, value) => *values[*number].1 = value.clone(),
                Change::Map(variable, map) => {
                    for (_, value) in values.iter_mut().filter(|(own, _)| own == variable) {
                        **value = map(value);
                    }
                }
            }
        }
        refit(format, &mut parts, &self.removal).map(|()| parts)
    }
}

/// Returns runs of `0..length` to remove, each with its share of the whole: nearly all, the halves,
/// the quarters and so on.
fn pieces(length: usize) -> Vec<(f64, Range<usize>)> {
    let mut pieces =
        vec![1.min(length)..length, 2.min(length)..length, 0..length.saturating_sub(1)];
    let widths =
        std::iter::successors(Some(length.div_ceil(2)), |&it| (it > 1).then(|| it.div_ceil(2)));
    for width in widths.filter(|&width| width > 0) {
        // From the end, so that a long run at least loses its last values one by one.
        let count = if length / width > MAX_PIECES { 1 } else { MAX_PIECES + 1 };
        let starts = (0..length).step_by(width).rev().take(count);
        pieces.extend(starts.map(|start| start..length.min(start + width)));
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces.into_iter().map(|piece| (piece.len() as f64 / length as f64, piece)).collect()
}

fn size_cuts(format: &Format, sizes: &[Slot]) -> Vec<(f64, Edit)> {
    let lowered = |slot: &Slot, by: usize| {
        Change::Set(slot.number, (slot.value.measure().floor(0) - by as i128).into())
    };
    let mut cuts = Vec::new();
    for slot in sizes {
        let Some(length) = slot.value.integer().and_then(|it| u32::try_from(it).ok()) else {
            continue;
        };
        // A leaf of a graph goes only together with its edge, and a size that bounds another with that.
        let partners = sizes
            .iter()
            .filter(|it| it.number.abs_diff(slot.number) <= 2 && it.number != slot.number);
        let partners = Vec::from_iter(partners.filter(|_| format.is_count(slot.variable)));
        for (share, piece) in pieces(length as usize) {
            let edit = Edit {
                changes: vec![lowered(slot, piece.len())],
                removal: Removal::At(piece.start),
            };
            for partner in partners.iter().filter(|_| piece.len() == 1) {
                let changes = vec![lowered(slot, 1), lowered(partner, 1)];
                cuts.push((0.0, Edit { changes, ..edit.clone() }));
            }
            cuts.push((share, edit));
        }
    }
    cuts
}

fn open_cuts(lengths: &[usize]) -> Vec<(f64, Edit)> {
    let of_run = |(run, &length): (usize, &usize)| {
        let proper = pieces(length).into_iter().filter(move |(_, piece)| piece.len() < length);
        proper.map(move |(share, piece)| {
            (share, Edit { removal: Removal::Open { run, piece }, ..Edit::default() })
        })
    };
    lengths.iter().enumerate().take(MAX_CUT).flat_map(of_run).collect()
}

fn text_cuts(slots: &[Slot]) -> Vec<(f64, Edit)> {
    let mut cuts = Vec::new();
    let texts =
        Vec::from_iter(slots.iter().filter(|slot| slot.value.number().is_none()).take(MAX_CUT));
    for slot in &texts {
        let characters = slot.value.characters();
        for (share, piece) in pieces(characters.len()) {
            let rest =
                String::from_iter(characters[..piece.start].iter().chain(&characters[piece.end..]));
            let rest = Vec::from_iter(rest.split_whitespace()).join(" ");
            let edit = Edit::of(Change::Set(slot.number, Value::Text(rest)));
            cuts.push((share / texts.len() as f64, edit));
        }
    }
    cuts
}

fn simplifications(format: &Format, is_size: &[bool], slots: &[Slot]) -> Vec<Edit> {
    let of_columns: [fn(&Value) -> Value; 3] =
        [|it| scaled(it, 1_000_000), |it| scaled(it, 10), |it| scaled(it, 2)];
    let variables = Vec::from_iter((0..is_size.len()).filter(|&variable| !is_size[variable]));
    let mut edits = Vec::new();
    for map in of_columns {
        let changes = Vec::from_iter(variables.iter().map(|&variable| Change::Map(variable, map)));
        edits.push(Edit { changes: changes.clone(), ..Edit::default() });
        edits.extend(changes.into_iter().map(Edit::of));
    }
    let setting = |slot: &Slot, values: Vec<Value>| {
        Vec::from_iter(values.into_iter().map(|value| Edit::of(Change::Set(slot.number, value))))
    };
    let changed = slots.iter().flat_map(|slot| setting(slot, simpler_values(format, slot)));
    edits.extend(changed.take(8 * MAX_CHANGED));
    let bisections = slots.iter().filter_map(|slot| Some(setting(slot, bisection(&slot.value)?)));
    edits.extend(bisections.take(MAX_BISECTED).flatten());
    edits
}

/// Returns a large number less each power of two in turn. Steps of one would take for ever to reach
/// a threshold.
fn bisection(value: &Value) -> Option<Vec<Value>> {
    let number = value.number()?;
    let units = number.floor(number.decimals());
    let lowered = |power| Number::new(units - (units.signum() << power), number.decimals());
    (units / 8 != 0)
        .then(|| (0..units.unsigned_abs().ilog2()).rev().map(lowered).map(Value::Number).collect())
}

fn scaled(value: &Value, divisor: i128) -> Value {
    let scale =
        |it: Number| Value::Number(Number::new(it.floor(it.decimals()) / divisor, it.decimals()));
    value.number().map_or(value.clone(), scale)
}

fn simpler_values(format: &Format, slot: &Slot) -> Vec<Value> {
    for rule in format.rules_of(slot.variable) {
        match &rule.condition {
            Condition::OneOf(values) => return values.iter().take(4).cloned().collect(),
            Condition::Template(template) => return vec![Value::Text(template.least.clone())],
            Condition::Alphabet(alphabet) => {
                let text = slot.value.to_string();
                let Some(&first) = alphabet.iter().find(|&&it| it != ' ') else { break };
                let others = text.char_indices().filter(|it| it.1 > first).take(MAX_CHANGED);
                let with_first = |(at, old): (usize, char)| {
                    Value::Text(format!("{}{first}{}", &text[..at], &text[at + old.len_utf8()..]))
                };
                return others.map(with_first).collect();
            }
            _ => {}
        }
    }
    let Some(number) = slot.value.number() else { return Vec::new() };
    let (units, one) = (number.floor(number.decimals()), 10i128.pow(number.decimals()));
    let step = if units / 8 == 0 { units.signum() } else { units / 8 };
    let mut simpler = vec![0, one, units / 10, units / 2, units - step, -units];
    simpler.dedup();
    simpler.into_iter().map(|units| Value::Number(Number::new(units, number.decimals()))).collect()
}
