//! One variable for another: a single one, or all of a line that was copied and not adapted.

use super::Finder;
use crate::repair::Step;
use crate::repair::step::Finish;
use crate::repair::variables::{COLOUR_TWINS, TWINS};
use crate::source::{Kind, Node, Slot};

impl<'a> Finder<'a> {
    pub(super) fn change_names(&mut self) {
        for variable in self.code.root.inwards().filter(|node| node.is_variable()) {
            if !self.variables.reaches(variable, variable) {
                continue;
            }
            for (unlikeness, other) in self.variables.look_alikes(variable) {
                // Nobody means to list one variable twice.
                let list = variable.parent().filter(|it| it.is(Kind::List));
                let is_listed = list.is_some_and(|it| it.parts().any(|it| it.text() == other));
                self.replace(3 + unlikeness + u8::from(is_listed), variable, other);
            }
        }
        let is_phrase = |node: &Node| {
            matches!(node.kind(), Kind::Statement | Kind::Return | Kind::Arguments | Kind::List)
                || node.is(Kind::Index) && node.slot() != Slot::Object
                || node.slot() == Slot::Condition
        };
        for phrase in self.code.root.inwards().filter(is_phrase) {
            self.change_neighbours(phrase);
            self.change_twins(&[phrase]);
        }
        // What is done to a row is done to its column in the next statement.
        for block in self.code.root.all(Kind::Block) {
            let statements = block.steps();
            let pairs = statements.windows(2);
            for pair in pairs.filter(|pair| pair.iter().all(|it| it.is(Kind::Statement))) {
                self.change_twins(pair);
            }
        }
    }

    /// Puts their twins for all the variables of some phrases: one way, the other, or both.
    fn change_twins(&mut self, phrases: &[Node<'a>]) {
        for [one, other] in TWINS {
            let [forth, back] = [[one, other], [other, one]].map(|pair| {
                Vec::from_iter(phrases.iter().flat_map(|&phrase| self.twinned(phrase, pair)))
            });
            let is_free = |step: &&Step| !forth.iter().any(|taken| taken.clashes(step));
            let both: Vec<_> = forth.iter().chain(back.iter().filter(is_free)).cloned().collect();
            let changes_each = |steps: &Vec<Step>| {
                phrases.iter().all(|phrase| steps.iter().any(|step| phrase.holds(step.node)))
            };
            // The two marbles' cells, in the wrong order.
            let is_exchange = phrases[0].is(Kind::Index) && forth.len() == 2 && both.len() == 4;
            for (cost, steps) in [(4, forth), (4, back), (if is_exchange { 2 } else { 4 }, both)] {
                if steps.len() > 1 && changes_each(&steps) {
                    self.add(cost, steps);
                }
            }
        }
    }

    /// `x, y` for `nx, ny`: two or four variables in a row, all changed in one way.
    fn change_neighbours(&mut self, phrase: Node<'a>) {
        let parts =
            if phrase.is(Kind::Index) { phrase.indexed().1 } else { phrase.parts().collect() };
        let rows = [2, 4].into_iter().flat_map(|length| parts.windows(length));
        for row in rows.filter(|row| row.iter().all(|it| it.is_variable())) {
            for (unlikeness, other) in self.variables.look_alikes(row[0]) {
                let pair = difference(row[0].text(), other);
                let twins =
                    row.iter().map(|&it| Some(Step::replace(it, self.variables.twin(it, pair)?)));
                self.add(3 + unlikeness, twins.collect::<Option<Vec<_>>>().unwrap_or_default());
            }
        }
    }

    /// The steps that put its twin for each variable of `phrase` that has one.
    pub(super) fn twinned(&self, phrase: Node<'a>, pair: [&str; 2]) -> Vec<Step<'a>> {
        let mut steps: Vec<Step> = Vec::new();
        for variable in phrase.inwards().filter(|node| node.is_variable()) {
            if !steps.last().is_some_and(|outer| outer.node.holds(variable)) {
                steps.extend(
                    self.variables.twin(variable, pair).map(|twin| Step::replace(variable, twin)),
                );
            }
        }
        steps
    }

    /// The text of `phrase`, said of the second of `pair` and not of the first.
    pub(super) fn twin_text(&self, phrase: Node<'a>, pair: [&str; 2]) -> Option<String> {
        let steps = self.twinned(phrase, pair);
        let edits = self.code.edits(&Vec::from_iter(&steps), Finish::Rough);
        (!steps.is_empty()).then(|| phrase.edited(edits))
    }

    /// What `phrase`, which speaks of red, would be for blue.
    pub(super) fn said_of_blue(&self, phrase: Node<'a>) -> Option<String> {
        TWINS[..COLOUR_TWINS].iter().find_map(|&pair| self.twin_text(phrase, pair))
    }
}

/// What is left of two names without the start and the end that they share.
fn difference<'t>(mut one: &'t str, mut other: &'t str) -> [&'t str; 2] {
    while let Some(last) = one.chars().last().filter(|&it| other.ends_with(it)) {
        [one, other] = [one, other].map(|name| &name[..name.len() - last.len_utf8()]);
    }
    while let Some(first) = one.chars().next().filter(|&it| other.starts_with(it)) {
        [one, other] = [one, other].map(|name| &name[first.len_utf8()..]);
    }
    [one, other]
}
