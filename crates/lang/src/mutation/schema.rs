//! Thousands of edits in one build, each behind a switch, since a build takes a thousand runs' time.
//!
//! ```text
//! if (count > 10) return;     if ((SWITCH(7)==0 ? count > 10 :
//!                                  SWITCH(7)==1 ? (count >= 10) : ...)) return;
//! ```

use std::collections::{HashMap, HashSet};

use super::switch_site::{SwitchSite, alternatives};
use super::{Code, Mutation, NodeEdit};
use crate::source::{Edit, Node, WorkingCopy};
use crate::toolchain::Switching;

/// The size of the switch table in the runtimes.
const MAX_SWITCHES: usize = 1 << 14;
/// Roughly the bytes of code that testing a switch takes.
const TEST_BYTES: usize = 20;
/// Starts the comment that marks where each alternative begins. With no numbers, it marks the end
/// of the last.
const MARKER: &str = "/*@";

struct Switch<'a> {
    place: SwitchSite<'a>,
    /// The code for each setting from 1. It is `None` where the compiler refused it.
    alternatives: Vec<Option<String>>,
}

pub struct MutantSchema<'a> {
    code: Code<'a>,
    pattern: &'static str,
    switches: Vec<Switch<'a>>,
    numbers: HashMap<SwitchSite<'a>, usize>,
    refused: HashSet<(SwitchSite<'a>, String)>,
    /// How many builds the compiler has refused.
    refusals: usize,
}

impl<'a> MutantSchema<'a> {
    /// Makes a schema with as many of `mutations` as fit. It leaves out those that overlap the
    /// `built_in` edits, or were refused in an `earlier` schema. Returns `None` for a script.
    pub fn new(
        code: Code<'a>,
        mutations: &[&Mutation<'a>],
        built_in: &[&NodeEdit],
        earlier: Option<&Self>,
    ) -> Option<Self> {
        let Switching::File { switch: pattern, max_bytes, .. } = code.dialect.switching else {
            return None;
        };
        let refused = earlier.map(|it| it.refused.clone()).unwrap_or_default();
        let mut schema = Self {
            code,
            pattern,
            switches: Vec::new(),
            numbers: HashMap::new(),
            refused,
            refusals: 0,
        };
        let mut bytes: HashMap<Node, usize> = HashMap::new();
        let is_free = |node: Node| {
            built_in.iter().all(|edit| !node.holds(edit.node) && !edit.node.holds(node))
        };
        let wanted =
            mutations.iter().filter_map(|it| alternatives(code, &Vec::from_iter(&it.node_edits)));
        for (place, text) in wanted.flatten().filter(|(place, _)| is_free(place.node())) {
            let scope = place.node().scope();
            let used = bytes.entry(scope).or_insert(scope.text().len());
            let has_room = *used < max_bytes && schema.switches.len() < MAX_SWITCHES;
            if has_room
                && schema.setting(place, &text).is_none()
                && !schema.refused.contains(&(place, text.clone()))
            {
                let copies = if schema.numbers.contains_key(&place) { 1 } else { 2 };
                *used += copies * (TEST_BYTES + text.len() * 2 / 3);
                schema.add(place, text);
            }
        }
        Some(schema)
    }

    fn add(&mut self, place: SwitchSite<'a>, text: String) {
        let number = *self.numbers.entry(place).or_insert(self.switches.len());
        match self.switches.get_mut(number) {
            Some(switch) => switch.alternatives.push(Some(text)),
            None => self.switches.push(Switch { place, alternatives: vec![Some(text)] }),
        }
    }

    fn setting(&self, place: SwitchSite, text: &str) -> Option<[usize; 2]> {
        let number = *self.numbers.get(&place)?;
        let at =
            self.switches[number].alternatives.iter().position(|it| it.as_deref() == Some(text))?;
        Some([number, at + 1])
    }

    /// Returns the switches and settings that apply `node_edits`, if the schema can apply them all
    /// together.
    pub fn settings(&self, node_edits: &[&NodeEdit<'a>]) -> Option<Vec<[usize; 2]>> {
        alternatives(self.code, node_edits)?
            .iter()
            .map(|(place, text)| self.setting(*place, text))
            .collect()
    }

    /// Returns the edits that go before and after `node`.
    pub(super) fn edits_around(&self, node: Node) -> [Option<Edit>; 2] {
        let (mut before, mut after) = (String::new(), String::new());
        let branch = |test: &str, text: &str| format!("if({test}){{{text}\n}}else");
        if let Some(chain) = self.chain(SwitchSite::Before(node), branch) {
            before += &format!("{chain}{{}}");
        }
        if let Some(chain) = self.chain(SwitchSite::Statement(node), branch) {
            (before, after) = (format!("{before}{chain}{{"), "}".into());
        }
        if let Some(chain) = self.chain(SwitchSite::After(node), branch) {
            after += &format!("{chain}{{}}");
        }
        if let Some(chain) =
            self.chain(SwitchSite::Value(node), |test, text| format!("{test}?({text}):"))
        {
            let switch =
                self.pattern.replace('#', &self.numbers[&SwitchSite::Value(node)].to_string());
            (before, after) = (format!("({switch}==0?("), format!("):{chain}({}))", node.text()));
        }
        let at =
            |offset: usize, text: String| (!text.is_empty()).then(|| Edit::insert(offset, text));
        [at(node.range().start, before), at(node.range().end, after)]
    }

    fn chain(&self, place: SwitchSite, link: impl Fn(&str, &str) -> String) -> Option<String> {
        let number = *self.numbers.get(&place)?;
        let switch = self.pattern.replace('#', &number.to_string());
        let link = |(at, text): (usize, &Option<String>)| {
            Some(format!(
                "\n{MARKER}{number} {at}*/{}",
                link(&format!("{switch}=={}", at + 1), text.as_ref()?)
            ))
        };
        let links: String =
            self.switches[number].alternatives.iter().enumerate().filter_map(link).collect();
        (!links.is_empty()).then(|| format!("{links}\n{MARKER}*/"))
    }

    /// Drops the alternatives that cause the errors on those `lines` of the `copy`. Returns whether
    /// there were any.
    pub fn drop_refused(&mut self, copy: &WorkingCopy, lines: &[usize]) -> bool {
        let owner = |last: &mut Option<(usize, usize)>, line: &str| {
            if let Some((numbers, _)) = line.strip_prefix(MARKER).and_then(|it| it.split_once("*/"))
            {
                *last =
                    numbers.split_once(' ').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
            }
            Some(*last)
        };
        let owners: Vec<_> = copy.text.lines().scan(None, owner).collect();
        let blamed = lines.iter().filter_map(|line| *owners.get(line.checked_sub(1)?)?);
        let blamed = blamed.filter_map(|(number, at)| {
            let switch = self.switches.get(number)?;
            Some((switch.place, switch.alternatives.get(at)?.clone()?))
        });
        let blamed: Vec<_> = blamed.collect();
        // After two refusals, drop similar alternatives too: an error in a template, or unreachable
        // code, is reported only once.
        self.refusals += 1;
        let drops_similar = self.refusals > 2;
        let has_dropped = self.drop_where(|place, text| {
            let is_like = |other: SwitchSite| {
                drops_similar
                    && (other == place || other.call().is_some() && other.call() == place.call())
            };
            blamed.iter().any(|(other, known)| *other == place && known == text || is_like(*other))
        });
        // For an error in the user's own code, blame the switches on that line, or else in that
        // function.
        let in_own_code = lines
            .iter()
            .filter(|&&line| owners.get(line.wrapping_sub(1)).is_some_and(Option::is_none));
        let ranges: Vec<_> = in_own_code
            .filter_map(|&line| Some(copy.locate(line, 1)?..=copy.locate(line, usize::MAX)?))
            .collect();
        let overlaps = |node: Node| {
            ranges
                .iter()
                .any(|it| node.range().start <= *it.end() && *it.start() <= node.range().end)
        };
        self.drop_where(|place, _| matches!(place, SwitchSite::Value(node) if overlaps(node)))
            || has_dropped
            || self.drop_where(|place, text| {
                overlaps(place.node().scope()) && place.may_change_flow(text)
            })
            || self.drop_where(|place, _| overlaps(place.node().scope()))
    }

    fn drop_where(&mut self, is_suspect: impl Fn(SwitchSite, &str) -> bool) -> bool {
        let known = self.refused.len();
        for Switch { place, alternatives } in &mut self.switches {
            let dropped = alternatives
                .iter_mut()
                .filter_map(|it| it.take_if(|text| is_suspect(*place, text)));
            self.refused.extend(dropped.map(|text| (*place, text)));
        }
        self.refused.len() > known
    }
}
