//! Searches for the shapes that read every sample: the cheapest first, one item after another.
//!
//! A shape costs about as much as it takes to describe. So a count that explains a run of lines wins
//! over a run of fixed length, and one list over many single values.

use std::collections::HashMap;
use std::slice;

use super::Evidence;
use super::shapes::{LineShape, count_candidates, line_shapes};
use crate::instance::{Part, values_mut};
use crate::language::{Count, Expression, Field, Format, Item, Kind, Table, Variable};
use crate::read::{Cursor, lines_of};
use crate::statement::Cue;

/// How many shapes go on from each place in the samples, and how many are returned.
const BEAM_WIDTH: usize = 6;
const MAX_SHAPES: usize = 30;
/// Other evidence cannot make up for more than this difference in cost.
const COST_MARGIN: f64 = 7.5;
const MAX_ITEMS: usize = 14;
const MAX_ITEMS_IN_CASE: usize = 7;
/// The search ends once it has read this many bytes, so that a huge sample cannot hold it up.
const FUEL: usize = 4 << 20;

const ITEM_COST: f64 = 2.0;
const REPEAT_COST: f64 = 0.5;
const CASES_COST: f64 = 1.5;
const FIXED_COUNT_COST: f64 = 4.0;
/// For a fixed count that the statement has too.
const STATED_COUNT_COST: f64 = -0.5;
const UNTIL_COST: f64 = 1.5;
const UNTIL_END_COST: f64 = 6.0;
/// For a variable that is a number in some places and a word in others.
const MIXED_COST: f64 = 6.5;

/// A format with no rules and no names yet.
pub struct Shape {
    pub format: Format,
    pub kinds: Vec<Kind>,
    pub cost: f64,
}

/// The first items of a block, and how far they have read in each sample.
#[derive(Clone)]
pub struct Prefix<'s> {
    pub items: Vec<Item>,
    pub kinds: Vec<Kind>,
    /// The variables that a count may use, and those that one has used.
    pub scalars: Vec<Variable>,
    pub counts: Vec<Variable>,
    pub cursors: Vec<Cursor<'s>>,
    cost: f64,
}

struct Search<'e> {
    evidence: &'e Evidence<'e>,
    fuel: usize,
    /// The least cost of a whole shape so far.
    best: f64,
    allows_cases: bool,
}

pub fn search(samples: &[&str], evidence: &Evidence) -> Vec<Shape> {
    let lines = Vec::from_iter(samples.iter().map(|sample| lines_of(sample)));
    let cursors = lines.iter().map(|lines| Cursor::new(lines)).collect();
    let (items, kinds, scalars, counts) = Default::default();
    let start = Prefix { items, kinds, scalars, counts, cursors, cost: 0.0 };
    // The cheap search without cases comes first, and bounds the one with them.
    let mut search = Search { evidence, fuel: FUEL, best: f64::INFINITY, allows_cases: false };
    let mut whole = search.blocks(start.clone(), false);
    (search.fuel, search.allows_cases) = (FUEL, true);
    let has_cases = |it: &Prefix| it.items.iter().any(|item| matches!(item, Item::Cases(..)));
    whole.extend(search.blocks(start, false).into_iter().filter(has_cases));
    whole.retain(|shape| shape.cost <= search.best + COST_MARGIN);
    whole.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    let shape = |Prefix { items, kinds, cost, .. }| {
        let names = vec![String::new(); Vec::len(&kinds)];
        Shape { format: Format { names, items, ..Format::default() }, kinds, cost }
    };
    whole.into_iter().take(MAX_SHAPES).map(shape).collect()
}

impl Search<'_> {
    /// Returns the blocks that read the samples to their ends, or for a case, to any place.
    fn blocks<'s>(&mut self, start: Prefix<'s>, is_case: bool) -> Vec<Prefix<'s>> {
        let (mut open, mut found, mut visits) = (vec![start], Vec::new(), HashMap::new());
        let place = |it: &Prefix| it.cursors.iter().map(|cursor| cursor.at).sum::<usize>();
        let is_whole = |it: &Prefix| {
            !it.items.is_empty() && it.cursors.iter().all(|cursor| cursor.rest().is_empty())
        };
        while let Some(prefix) = open.pop().filter(|it| it.cost <= self.best + COST_MARGIN) {
            let visits = visits.entry(place(&prefix)).and_modify(|count| *count += 1).or_insert(1);
            let (width, most) =
                if is_case { (BEAM_WIDTH / 2, MAX_ITEMS_IN_CASE) } else { (BEAM_WIDTH, MAX_ITEMS) };
            if !is_whole(&prefix) && *visits <= width && self.fuel > 0 && prefix.items.len() < most
            {
                let extensions = self.extensions(&prefix, is_case);
                for longer in extensions.into_iter().filter(|it| place(it) > place(&prefix)) {
                    if is_whole(&longer) && !is_case {
                        self.best = self.best.min(longer.cost);
                    }
                    open.insert(open.partition_point(|it| it.cost > longer.cost), longer);
                }
            }
            if is_whole(&prefix) || is_case && *visits <= width {
                found.push(prefix);
            }
        }
        found
    }

    /// Returns `prefix` with each item that can come next.
    fn extensions<'s>(&mut self, prefix: &Prefix<'s>, is_case: bool) -> Vec<Prefix<'s>> {
        let mut longer = Vec::new();
        let mut repeats = self.repeats(prefix, is_case);
        let counts = repeats.iter().map(|(count, cost)| (Some(count), REPEAT_COST + cost));
        for (count, cost) in [(None, 0.0)].into_iter().chain(counts) {
            for LineShape { choices, kinds, cost: own } in line_shapes(prefix, count, self.evidence)
            {
                let item = Item::Table(Table { count: count.cloned(), choices });
                let kinds = [&prefix.kinds[..], &kinds].concat();
                longer.extend(self.with_item(prefix, item, kinds, cost + own));
            }
        }
        if is_case || !self.allows_cases || prefix.items.len() > 2 {
            return longer;
        }
        // The first case of each sample gives the candidates, and the other cases test them.
        let mut first = Prefix { items: Vec::new(), ..prefix.clone() };
        first.cursors.retain(|cursor| cursor.rest().len() > 1);
        let bodies = if first.cursors.is_empty() { Vec::new() } else { self.blocks(first, true) };
        let is_lone_line = |body: &Prefix| {
            matches!(&body.items[..], [] | [Item::Table(Table { count: None, .. })])
        };
        repeats.retain(|it| !matches!(&it.0, Count::Exactly(it) if it.lone_variable().is_none()));
        if self.evidence.says(Cue::Cases) {
            let stated = self.evidence.facts.value_counts.iter().filter(|&&count| count > 1);
            repeats.extend(stated.map(|&count| (Count::fixed(count), 0.0)));
        }
        for body in bodies.iter().filter(|body| !is_lone_line(body)) {
            for (count, cost) in &repeats {
                let item = Item::Cases(count.clone(), body.items.clone());
                let cost = CASES_COST - ITEM_COST + cost + body.cost - prefix.cost;
                longer.extend(self.with_item(prefix, item, body.kinds.clone(), cost));
            }
        }
        longer
    }

    /// Returns the ways in which the lines from here on may be counted, with their costs.
    fn repeats(&self, prefix: &Prefix, is_case: bool) -> Vec<(Count, f64)> {
        let fits = |count: &Expression| {
            let is_within =
                |it: &Cursor| count.count(&it.scope).is_some_and(|count| count <= it.rest().len());
            prefix.cursors.iter().all(is_within)
        };
        let counted =
            count_candidates(&prefix.scalars, &prefix.counts).into_iter().filter(|it| fits(&it.0));
        let mut repeats =
            Vec::from_iter(counted.map(|(count, cost)| (Count::Exactly(count), cost)));
        // A fixed count takes all the lines that have as many words, or all but the last.
        let alike = |cursor: &Cursor| {
            let widths = cursor.rest().iter().map(|line| line.split_whitespace().count());
            widths.clone().take_while(|&width| Some(width) == widths.clone().next()).count()
        };
        let run = prefix.cursors.iter().map(alike).min().unwrap_or(0);
        let left = prefix.cursors.iter().map(|cursor| cursor.rest().len()).min().unwrap_or(0);
        // Where each line has one value, a count of values is one of lines.
        let facts = &self.evidence.facts;
        let is_column =
            prefix.cursors[0].rest().first().is_some_and(|line| !line.trim().contains(' '));
        let stated =
            [&facts.line_counts[..], if is_column { &facts.value_counts } else { &[] }].concat();
        let mut fixed = vec![run.saturating_sub(1), run, run / 2, left];
        fixed.extend(stated.iter().filter(|&&count| count <= run));
        fixed.sort_unstable();
        fixed.dedup();
        for count in fixed.into_iter().filter(|&count| count > 1) {
            let cost = if count > 3 && stated.contains(&count) {
                STATED_COUNT_COST
            } else {
                FIXED_COUNT_COST + 2.0 * f64::from(u8::from(count <= 3))
            };
            repeats.push((Count::fixed(count), cost));
        }
        let lasts = Vec::from_iter(
            prefix.cursors.iter().map(|it| it.rest().last().map(|line| line.trim())),
        );
        if let Some(last) = lasts[0].filter(|_| lasts.iter().all(|other| *other == lasts[0])) {
            let is_usual = last.split_whitespace().all(|word| {
                ["0", "-1", "0.0", "end"].contains(&word.to_lowercase().as_str())
                    || !word.contains(char::is_alphanumeric)
            });
            let is_stated = self.evidence.facts.quoted.iter().any(|it| it == last);
            let is_possible =
                is_usual || self.evidence.input.contains(&last.to_lowercase()) || lasts.len() > 2;
            let cost = if is_usual || is_stated { UNTIL_COST } else { UNTIL_END_COST };
            let last = Vec::from_iter(last.split_whitespace()).join(" ");
            if is_possible && (is_usual || !is_case) {
                repeats.push((Count::Until(last), cost));
            }
        }
        let is_stated = self.evidence.says(Cue::EndOfFile);
        if !is_case {
            repeats.push((Count::UntilEnd, if is_stated { 3.0 } else { UNTIL_END_COST }));
        }
        repeats
    }

    /// Returns `prefix` with `item`, if that reads every sample from where it is.
    fn with_item<'s>(
        &mut self,
        prefix: &Prefix<'s>,
        item: Item,
        kinds: Vec<Kind>,
        cost: f64,
    ) -> Option<Prefix<'s>> {
        if prefix.cost + ITEM_COST + cost > self.best + COST_MARGIN {
            return None;
        }
        let mut cursors = prefix.cursors.clone();
        let mut parts: Vec<Part> = Vec::new();
        for cursor in &mut cursors {
            let (rest, start) = (cursor.rest(), cursor.at);
            let part = cursor.item(&item, &kinds);
            let read = rest.iter().take(cursor.at - start + 1).map(|line| line.len() + 16);
            self.fuel = self.fuel.saturating_sub(read.sum());
            parts.push(part.ok()?);
        }
        // Whether each variable has been seen as a word, and as a number.
        let mut seen = vec![[false; 2]; kinds.len()];
        for part in &mut parts {
            for (variable, value) in values_mut(slice::from_ref(&item), slice::from_mut(part)) {
                let is_numeric = value.number().is_some()
                    || value.to_string().split(' ').all(|word| word.parse::<f64>().is_ok());
                seen[variable][usize::from(is_numeric)] = true;
            }
        }
        let own = &seen[prefix.kinds.len()..];
        if own.contains(&[false; 2]) {
            return None;
        }
        let mixed = own.iter().filter(|it| **it == [true; 2]).count();
        let mut longer = Prefix { cursors, kinds, ..prefix.clone() };
        longer.cost += ITEM_COST + cost + MIXED_COST * mixed as f64;
        if let Item::Table(table @ Table { count, choices }) = &item {
            longer.counts.extend(prefix.scalars.iter().filter(|&&it| table.is_counted_by(it)));
            let singles = choices[0]
                .iter()
                .filter(|it| matches!(it, Field::Single(_)))
                .filter_map(Field::variable);
            longer.scalars.extend(
                singles.filter(|&it| count.is_none() && choices.len() == 1 && !seen[it][0]),
            );
        }
        longer.items.push(item);
        Some(longer)
    }
}
