//! Mutations of the characters that stand for squares, and of the code that tests or clears them.

use tiltile_lang::mutation::{MutationGenerator, NodeEdit};
use tiltile_lang::source::{Kind, Node, Slot};

use crate::syntax::{BoardNode, square_literal};

/// Replaces the digit `0` by the letter `O` wherever a square is compared with it.
pub fn spell_the_hole(generator: &mut MutationGenerator) {
    let tests: Vec<_> = generator.code.comparisons().filter_map(Node::sides).collect();
    let is_board = |cell: Node| {
        let is_same = |other: &Node| other.indexed().0.text() == cell.indexed().0.text();
        tests.iter().any(|[other, square]| is_same(other) && square.square().is_some())
    };
    let is_zero = |node: Node| node.text() == "0" || node.mentions_square("0o");
    let zeros = tests.iter().filter(|&&[cell, value]| is_board(cell) && is_zero(value));
    let hole = square_literal(generator.code, 'O');
    generator.add(1, Vec::from_iter(zeros.map(|&[_, zero]| NodeEdit::replace(zero, &hole))));
}

pub fn clear_start_letters<'a>(generator: &mut MutationGenerator<'a>) {
    let code = generator.code;
    let clearing = |branch: Node<'a>| {
        let [cell, letter] = branch.condition().filter(|it| it.is_comparison())?.sides()?;
        let last = branch.child(Slot::Body)?.statements().pop().filter(|&it| !code.is_jump(it))?;
        let cleared = code.ended(&format!("{} = {}", cell.text(), square_literal(code, '.')));
        letter.mentions_square("RB").then(|| (branch.scope(), NodeEdit::after(last, cleared)))
    };
    let node_edits: Vec<_> = code.root.descendants().filter_map(clearing).collect();
    for (at, (scope, node_edit)) in node_edits.iter().enumerate() {
        generator.add(2, [node_edit.clone()]);
        if let Some((_, next)) = node_edits.get(at + 1).filter(|(other, _)| other == scope) {
            generator.add(2, [node_edit.clone(), next.clone()]);
        }
    }
}

/// Replaces a square's letter by one that is easily meant instead.
pub fn change_letters(generator: &mut MutationGenerator) {
    for node in generator.code.root.all(Kind::Text) {
        let (cost, others) = match node.quoted() {
            Some("0" | "o") => (1, "O"),
            Some("r" | "b") => (2, "RB"),
            Some("#" | "." | "O" | "R" | "B") => (4, "#.ORB"),
            _ => continue,
        };
        let quote = &node.text()[..1];
        for other in others.chars() {
            generator.replace(cost, node, format!("{quote}{other}{quote}"));
        }
    }
}

/// Tests for a wall in place of the floor: a free cell may hold the letter R or B.
pub fn test_for_walls(generator: &mut MutationGenerator) {
    let (code, layout) = (generator.code, &generator.code.dialect.layout);
    for test in code.comparisons() {
        let (Some([cell, floor]), Some(operator)) = (test.sides(), test.token()) else { continue };
        let (opposite, joint) = match operator.text() {
            _ if floor.square() != Some('.') => continue,
            equal @ ("==" | "===") => (equal.replacen('=', "!", 1), layout.and),
            unequal @ ("!=" | "!==") => (unequal.replacen('!', "=", 1), layout.or),
            _ => continue,
        };
        let [wall, hole] = ['#', 'O'].map(|square| square_literal(code, square));
        generator.add(2, [NodeEdit::replace(operator, &opposite), NodeEdit::replace(floor, &wall)]);
        let cell = cell.text();
        let both = format!("{cell} {opposite} {wall} {joint} {cell} {opposite} {hole}");
        let both = if test.has_parent(Kind::Binary) { format!("({both})") } else { both };
        generator.replace(3, test, both);
    }
}
