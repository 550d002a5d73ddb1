//! Thousands of edits in one build, each behind a switch, since a build takes a thousand runs' time.
//!
//! ```text
//! if (count > 10) return;     if ((SWITCH(7)==0 ? count > 10 :
//!                                  SWITCH(7)==1 ? (count >= 10) : ...)) return;
//! ```

use std::collections::HashMap;

use super::step::{Action, Finish};
use super::{Code, Move, Step};
use crate::source::{Edit, Kind, Node, Slot, WorkingCopy};
use crate::toolchain::Switching;

/// As many as the runtimes have room for.
const MOST_SWITCHES: usize = 1 << 14;
/// Roughly the code that testing a switch takes.
const TEST_BYTES: usize = 18;
/// Opens the line on which an alternative begins, or with no numbers, on which the last one ended.
const MARKER: &str = "/*@";

/// Where a switch stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place<'a> {
    Value(Node<'a>),
    Statement(Node<'a>),
    Before(Node<'a>),
    After(Node<'a>),
}

struct Switch<'a> {
    place: Place<'a>,
    /// For settings from 1. Those that the compiler refused are gone.
    alternatives: Vec<Option<String>>,
}

pub struct Switchboard<'a> {
    code: Code<'a>,
    pattern: &'static str,
    switches: Vec<Switch<'a>>,
    numbers: HashMap<Place<'a>, usize>,
}

impl<'a> Switchboard<'a> {
    /// With as many of `moves` as fit, but none that would disturb the steps that are `built_in`.
    pub fn new(code: Code<'a>, moves: &[Move<'a>], built_in: &[&Step]) -> Option<Self> {
        let Switching::File { switch: pattern, most_bytes, .. } = code.dialect.switching else {
            return None;
        };
        let mut board = Self { code, pattern, switches: Vec::new(), numbers: HashMap::new() };
        let mut bytes: HashMap<Node, usize> = HashMap::new();
        let is_free = |node: Node| {
            built_in.iter().all(|step| !node.holds(step.node) && !step.node.holds(node))
        };
        for wanted in moves.iter().filter_map(|it| alternatives(code, &Vec::from_iter(&it.steps))) {
            for (place, text) in wanted.into_iter().filter(|(place, _)| is_free(place.node())) {
                let used = bytes.entry(place.node().scope()).or_default();
                if *used < most_bytes
                    && board.switches.len() < MOST_SWITCHES
                    && board.setting(place, &text).is_none()
                {
                    *used += TEST_BYTES + text.len() / 2;
                    board.add(place, text);
                }
            }
        }
        Some(board)
    }

    fn add(&mut self, place: Place<'a>, text: String) {
        let number = *self.numbers.entry(place).or_insert(self.switches.len());
        match self.switches.get_mut(number) {
            Some(switch) => switch.alternatives.push(Some(text)),
            None => self.switches.push(Switch { place, alternatives: vec![Some(text)] }),
        }
    }

    fn setting(&self, place: Place, text: &str) -> Option<[usize; 2]> {
        let number = *self.numbers.get(&place)?;
        let at =
            self.switches[number].alternatives.iter().position(|it| it.as_deref() == Some(text))?;
        Some([number, at + 1])
    }

    /// The switches to set, and to what, if the build can make all of `steps` together.
    pub fn settings(&self, steps: &[&Step<'a>]) -> Option<Vec<[usize; 2]>> {
        alternatives(self.code, steps)?
            .iter()
            .map(|(place, text)| self.setting(*place, text))
            .collect()
    }

    /// What goes before `node` and after it.
    pub(super) fn round(&self, node: Node) -> [Option<Edit>; 2] {
        let (mut before, mut after) = (String::new(), String::new());
        let branch = |test: &str, text: &str| format!("if({test}){{{text}\n}}else");
        if let Some(chain) = self.chain(Place::Before(node), branch) {
            before += &format!("{chain}{{}}");
        }
        if let Some(chain) = self.chain(Place::Statement(node), branch) {
            (before, after) = (format!("{before}{chain}{{"), "}".into());
        }
        if let Some(chain) = self.chain(Place::After(node), branch) {
            after += &format!("{chain}{{}}");
        }
        if let Some(chain) =
            self.chain(Place::Value(node), |test, text| format!("{test}?({text}):"))
        {
            let switch = self.pattern.replace('#', &self.numbers[&Place::Value(node)].to_string());
            (before, after) = (format!("({switch}==0?("), format!("):{chain}({}))", node.text()));
        }
        let at = |offset: usize, text: String| {
            (!text.is_empty()).then(|| Edit::new(offset..offset, text))
        };
        [at(node.range().start, before), at(node.range().end, after)]
    }

    fn chain(&self, place: Place, link: impl Fn(&str, &str) -> String) -> Option<String> {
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

    /// Drops the alternatives that are to blame for errors on those `lines` of the `copy`, and
    /// tells whether there were any.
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
        let mut has_dropped = false;
        for &(number, at) in
            lines.iter().filter_map(|line| owners.get(line.checked_sub(1)?)?.as_ref())
        {
            let alternative =
                self.switches.get_mut(number).and_then(|it| it.alternatives.get_mut(at));
            has_dropped |= alternative.and_then(Option::take).is_some();
        }
        // An error in the user's own words comes of a switch on that line, or in that function.
        let stray = lines
            .iter()
            .filter(|&&line| owners.get(line.wrapping_sub(1)).is_some_and(Option::is_none));
        let stretches: Vec<_> = stray
            .filter_map(|&line| Some(copy.locate(line, 1)?..=copy.locate(line, usize::MAX)?))
            .collect();
        let meets = |node: Node| {
            stretches
                .iter()
                .any(|it| node.range().start <= *it.end() && *it.start() <= node.range().end)
        };
        has_dropped
            || self.drop_where(|place, _| matches!(place, Place::Value(node) if meets(node)))
            || self.drop_where(|place, text| {
                meets(place.node().scope()) && place.may_change_flow(text)
            })
            || self.drop_where(|place, _| meets(place.node().scope()))
    }

    fn drop_where(&mut self, is_suspect: impl Fn(Place, &str) -> bool) -> bool {
        let mut has_dropped = false;
        for Switch { place, alternatives } in &mut self.switches {
            for alternative in alternatives {
                has_dropped |= alternative.take_if(|text| is_suspect(*place, text)).is_some();
            }
        }
        has_dropped
    }
}

impl<'a> Place<'a> {
    /// There is none where the compiler must know the value, or a name is declared.
    fn of(step: &Step<'a>) -> Option<Self> {
        match step.action {
            Action::Before(_) => return Some(Self::Before(step.node)),
            Action::After(_) => return Some(Self::After(step.node)),
            Action::Replace(_) | Action::Remove => {}
        }
        let is_fixed = |node: Node| {
            let is_constant = node.is(Kind::Declaration)
                && node.text().split(' ').take(2).any(|it| it.starts_with("const"));
            let is_label = node.slot() == Slot::Value && node.has_parent(Kind::Case);
            is_constant
                || is_label
                || node.is(Kind::Constant)
                || node.slot() == Slot::Size && node.has_parent(Kind::Declarator)
        };
        if step.node.outwards().any(is_fixed)
            || step.node.is(Kind::Declared)
            || step.node.slot() == Slot::Type
        {
            return None;
        }
        // Another operator may bind otherwise, so it takes the whole chain with it.
        let is_in_chain = |node: Node| {
            step.node.is(Kind::Mark)
                && node.is_logical()
                && node.parent().is_some_and(Node::is_logical)
        };
        let host = step.node.outwards().find(|&it| {
            it.is_statement() || it.is(Kind::Function) || it.is_plain_value() && !is_in_chain(it)
        })?;
        match host.kind() {
            Kind::Declaration | Kind::Loop | Kind::Function => None,
            _ if host.is_statement() => Some(Self::Statement(host)),
            _ => Some(Self::Value(host)),
        }
    }

    fn node(self) -> Node<'a> {
        let (Self::Value(node) | Self::Statement(node) | Self::Before(node) | Self::After(node)) =
            self;
        node
    }

    fn may_change_flow(self, text: &str) -> bool {
        let returns =
            matches!(self, Self::Statement(node) if node.all(Kind::Return).next().is_some());
        returns || text.contains("break")
    }
}

impl Step<'_> {
    pub(super) fn can_be_switched(&self) -> bool {
        Place::of(self).is_some()
    }
}

impl Node<'_> {
    /// Whether a conditional expression could stand in its place.
    fn is_plain_value(self) -> bool {
        use Kind::{Binary, Call, Index, Member, Name, Number, Ternary, Text, Truth, Unary};
        let is_target = |parent: Node| match parent.kind() {
            Kind::Assignment => self.slot() == Slot::Left,
            Kind::Update | Kind::Statement => true,
            Kind::Unary => parent.operator() == "&",
            Kind::Binary => parent.operator() == ">>",
            _ => false,
        };
        matches!(
            self.kind(),
            Binary | Call | Index | Member | Name | Number | Ternary | Text | Truth | Unary
        ) && !matches!(self.slot(), Slot::Object | Slot::Header)
            && !self.parent().is_some_and(is_target)
    }
}

/// The text that each switch must give for `steps`. A switch inside another that is set would be
/// passed by, so its steps go to the outer one.
fn alternatives<'a>(code: Code<'a>, steps: &[&Step<'a>]) -> Option<Vec<(Place<'a>, String)>> {
    let own: Vec<_> = steps.iter().map(|step| Place::of(step)).collect::<Option<_>>()?;
    let outermost = |&place: &Place<'a>| {
        let hosts = own.iter().filter(|it| matches!(it, Place::Value(_) | Place::Statement(_)));
        let round =
            hosts.filter(|host| host.node() != place.node() && host.node().holds(place.node()));
        round.max_by_key(|host| host.node().text().len()).copied().unwrap_or(place)
    };
    let mut groups: Vec<(Place, Vec<&Step>)> = Vec::new();
    for (place, &step) in own.iter().map(outermost).zip(steps) {
        match groups.iter_mut().find(|(known, _)| *known == place) {
            Some((_, steps)) => steps.push(step),
            None => groups.push((place, vec![step])),
        }
    }
    let text = |(place, steps): (Place<'a>, Vec<&Step>)| match (place, &steps[..]) {
        (Place::Value(node) | Place::Statement(node), _) => {
            Some((place, node.edited(code.edits(&steps, Finish::Rough))))
        }
        (_, [Step { action: Action::Before(text) | Action::After(text), .. }]) => {
            Some((place, text.clone()))
        }
        _ => None,
    };
    groups.into_iter().map(text).collect()
}
