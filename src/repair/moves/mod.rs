//! The small changes that are worth a try, each with a cost: how far it is from what a teacher
//! would look for first.

mod answers;
mod conditions;
mod names;
mod prints;
mod sizes;
mod squares;
mod statements;
mod tokens;
mod visited;

use std::collections::{HashMap, HashSet};

use super::step::Action;
use super::variables::Variables;
use super::{Code, Landmark, Step, Topic};
use crate::problem::{Problem, PuzzleKind};
use crate::source::{Kind, Node};

/// More than these could never be tried in time.
const MOST_MOVES: usize = 6000;
/// The same change in more places than this is no longer one slip.
const MOST_PLACES: usize = 16;
/// What a change is spared for standing in the code that a known cause is about.
const GUIDANCE: u8 = 2;
/// The most that a move for a known cause costs. A change to a comparison there still comes first.
const REMEDY: u8 = 3;

/// Steps that a person would call one change.
#[derive(Clone)]
pub struct Move<'a> {
    pub steps: Vec<Step<'a>>,
    pub cost: u8,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It takes out text that is no part of the answer.
    Silence,
    Mend,
}

/// What the known causes are about.
#[derive(Default)]
pub struct Suspects {
    pub places: Vec<Landmark>,
    pub topics: Vec<Topic>,
}

/// The moves found so far, with what finding more needs.
struct Finder<'a> {
    code: Code<'a>,
    problem: Problem,
    variables: Variables<'a>,
    /// The moves that are made for what a known cause is about.
    remedies: Vec<Move<'a>>,
    moves: Vec<Move<'a>>,
}

impl<'a> Code<'a> {
    /// The cheapest first. Those that are made for one of `suspects`, or touch one, are cheaper.
    pub fn moves(self, problem: Problem, suspects: &Suspects) -> Vec<Move<'a>> {
        let (variables, remedies, moves) = (Variables::new(self), Vec::new(), Vec::new());
        let mut finder = Finder { code: self, problem, variables, remedies, moves };
        finder.change_tokens();
        finder.change_names();
        finder.change_statements();
        finder.repeat_at_look_alikes();
        finder.add_conditions();
        finder.copy_grids();
        finder.remedy(suspects, Topic::Visited, Finder::mend_visited);
        if finder.is_about_boards() {
            finder.remedy(suspects, Topic::Failure, Finder::report_failure);
            finder.remedy(suspects, Topic::Limit, Finder::guard_the_limit);
            finder.remedy(suspects, Topic::Hole, Finder::spell_the_hole);
            finder.remedy(suspects, Topic::Floor, Finder::clear_start_letters);
        }
        finder.enlarge_arrays();
        finder.silence_prints();

        let mut moves = finder.moves;
        for found in &mut moves {
            let is_suspect = |step: &Step| suspects.places.iter().any(|it| it.touches(step.node));
            if !found.steps.iter().any(is_suspect) && found.purpose == Purpose::Mend {
                found.cost += GUIDANCE;
            }
        }
        moves.extend(finder.remedies);
        moves.sort_by_key(|found| (found.cost, found.steps.len()));
        let mut seen = HashSet::new();
        moves.retain(|found| seen.insert(found.steps.clone()));
        moves.truncate(MOST_MOVES);
        moves
    }
}

impl<'a> Move<'a> {
    /// Whether it changes what a compiler must know, so that no switch can stand for it.
    pub fn needs_build(&self) -> bool {
        self.steps.iter().any(|step| !step.can_be_switched())
    }

    pub fn clashes(&self, other: &Self) -> bool {
        self.steps.iter().any(|step| other.steps.iter().any(|other| step.clashes(other)))
    }
}

impl<'a> Finder<'a> {
    fn add(&mut self, cost: u8, steps: impl Into<Vec<Step<'a>>>) {
        let steps = steps.into();
        let is_unreachable =
            |step: &Step| matches!(step.action, Action::After(_)) && !self.code.goes_on(step.node);
        if !steps.is_empty() && !steps.iter().any(is_unreachable) {
            self.moves.push(Move { steps, cost, purpose: Purpose::Mend });
        }
    }

    /// Lets `find` add its moves, which are all about `topic`.
    fn remedy(&mut self, suspects: &Suspects, topic: Topic, find: fn(&mut Self)) {
        let known = self.moves.len();
        find(self);
        if suspects.topics.contains(&topic) {
            let cheaper = |found: Move<'a>| Move { cost: found.cost.min(REMEDY), ..found };
            self.remedies.extend(self.moves.drain(known..).map(cheaper));
        }
    }

    fn replace(&mut self, cost: u8, node: Node<'a>, text: impl Into<String>) {
        let text = text.into();
        if text != node.text() {
            self.add(cost, [Step::replace(node, text)]);
        }
    }

    fn swap(&mut self, cost: u8, one: Node<'a>, other: Node<'a>) {
        if one.text() != other.text() {
            self.add(cost, [Step::replace(one, other.text()), Step::replace(other, one.text())]);
        }
    }

    fn is_about_boards(&self) -> bool {
        self.problem.kind() == PuzzleKind::Marble
    }

    /// Copied code repeats its slip: in the same words, in the same form, or all over a function.
    fn repeat_at_look_alikes(&mut self) {
        let (mut groups, mut numbers) = (Vec::<(Move, usize)>::new(), HashMap::new());
        for found @ Move { steps, .. } in &self.moves {
            let step = &steps[0];
            let is_one_change =
                steps.len() == 1 || step.action == Action::Remove && step.node.parts().count() == 0;
            for likeness in likenesses(step, steps.len() > 1).into_iter().filter(|_| is_one_change)
            {
                let actions: Vec<_> = steps.iter().map(|step| &step.action).collect();
                let key = (actions, if step.adds() { "" } else { step.node.text() }, likeness);
                let number = *numbers.entry(key).or_insert(groups.len());
                match groups.get_mut(number) {
                    Some((group, _)) if group.clashes(found) => {}
                    Some((group, places)) => {
                        group.steps.extend(steps.iter().cloned());
                        *places += 1;
                    }
                    None => groups.push((found.clone(), 1)),
                }
            }
        }
        let repeated = groups.into_iter().filter(|(_, places)| (2..=MOST_PLACES).contains(places));
        self.moves.extend(repeated.map(|(group, _)| group));
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Likeness<'a> {
    Words(&'a str),
    Form(Vec<Kind>),
    Scope(Node<'a>),
    Any,
}

fn likenesses<'a>(step: &Step<'a>, is_moved: bool) -> Vec<Likeness<'a>> {
    let node = step.node;
    // A statement is known by the test that leads to it.
    let test = node.outwards().skip(1).find_map(Node::condition).filter(|_| node.is_statement());
    let Some(setting) = test.or(node.parent()) else { return Vec::new() };
    let form = || Likeness::Form(setting.inwards().map(Node::kind).collect());
    match node.kind() {
        Kind::Text => vec![Likeness::Any],
        Kind::Number if node.integer() > Some(2) => vec![Likeness::Any],
        Kind::Name => vec![Likeness::Words(setting.text()), Likeness::Scope(node.scope())],
        Kind::Number | Kind::Member => vec![Likeness::Words(setting.text())],
        _ if step.action == Action::Remove && !is_moved => Vec::new(),
        _ => vec![Likeness::Words(setting.text()), form()],
    }
}
