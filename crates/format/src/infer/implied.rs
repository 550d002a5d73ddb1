//! Which rules follow from others.

use crate::language::{Comparison, Condition, Expression, Extent, Format, Place, Property, Rule};

/// Drops each rule that follows from another, or from one of the format's.
pub fn without_implied(rules: Vec<Rule>, format: &Format) -> Vec<Rule> {
    let mut kept: Vec<Rule> = Vec::new();
    for (number, rule) in rules.iter().enumerate() {
        let later = rules[number + 1..].iter().filter(|other| !implies(rule, other));
        if !format.rules.iter().chain(&kept).chain(later).any(|other| implies(other, rule)) {
            kept.push(rule.clone());
        }
    }
    kept
}

fn implies(strong: &Rule, weak: &Rule) -> bool {
    use Comparison::{AtLeast, AtMost, Greater, Less, Unequal};
    use Condition::{At, Has, Require};
    use Property::{Acyclic, Connected, Distinct, Permutation, Simple, Tree};
    let is_pair = |left: &Expression, right: &Expression, rule: &Rule| {
        let pair = left.lone_variable().zip(right.lone_variable());
        pair.is_some_and(|(left, right)| rule.subjects == [left, right])
    };
    let is_same = strong.subjects == weak.subjects;
    match (&strong.condition, &weak.condition) {
        (one, other) if one == other => is_same,
        (Require(left, own, right), Require(other_left, other, other_right)) => {
            (left, right) == (other_left, other_right)
                && matches!((own, other), (Less, AtMost | Unequal) | (Greater, AtLeast | Unequal))
        }
        (Condition::Range(least, _), Require(left, AtMost, _)) => is_same && least == left,
        (Condition::Range(_, most), Require(left, AtLeast, _)) => is_same && most == left,
        (Require(left, Less | Greater, right), Condition::Property(Acyclic, _)) => {
            is_pair(left, right, weak)
        }
        (Condition::Property(Simple | Tree | Acyclic, _), Require(left, Unequal, right)) => {
            is_pair(left, right, strong)
        }
        (Condition::Property(own, extent), Condition::Property(other, other_extent)) => {
            match (own, other) {
                (Tree, Simple | Connected | Acyclic | Distinct) | (Simple, Distinct) => is_same,
                (Distinct | Permutation, Distinct) => {
                    (*extent == Extent::Table || extent == other_extent)
                        && strong.subjects.iter().all(|it| weak.subjects.contains(it))
                }
                _ => own == other && is_same && *extent == Extent::Table,
            }
        }
        (Has(least, Some(most), own), Has(_, Some(_), other)) => {
            is_same && own == other && least == most
        }
        (Has(_, Some(_), own) | At(_, own), Has(_, None, other)) => is_same && own == other,
        (At(Place::Border | Place::Diagonal, own), At(Place::First | Place::Last, other)) => {
            is_same && own == other
        }
        _ => false,
    }
}
