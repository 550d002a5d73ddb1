//! Mutations that say of one marble what the program says of the other.

use tiltile_lang::mutation::{MutationGenerator, NodeEdit, is_flag, terms};
use tiltile_lang::source::{Kind, Node};

use crate::syntax::BoardNode;

/// The parts of names that tell red from blue.
const COLOUR_TWINS: [[&str; 2]; 3] = [["r", "b"], ["red", "blue"], ["1", "2"]];

/// Adds a test of the other marble's drop wherever one marble's is tested: at one place, and at
/// all its copies.
pub fn test_both_marbles(generator: &mut MutationGenerator) {
    let pairs = COLOUR_TWINS.iter().flat_map(|&[red, blue]| [[red, blue], [blue, red]]);
    for pair in pairs {
        let mut copies: Vec<(Vec<Kind>, usize, NodeEdit)> = Vec::new();
        for branch in generator.code.branches() {
            for test in
                terms(branch).into_iter().filter(|it| is_flag(*it) || it.mentions_square("O"))
            {
                let Some(twin) = generator.twin_text(test, pair) else { continue };
                let opposite = generator.opposite(test, &twin);
                let guards = generator.guards(branch, &twin).into_iter();
                let node_edits = [generator.also(test, &opposite), generator.also(test, &twin)]
                    .into_iter()
                    .chain(guards);
                let form: Vec<_> = test
                    .parent()
                    .into_iter()
                    .flat_map(Node::named_children)
                    .map(Node::kind)
                    .collect();
                copies.extend(
                    node_edits.enumerate().map(|(way, node_edit)| (form.clone(), way, node_edit)),
                );
            }
        }
        for (form, way, node_edit) in &copies {
            let alike = copies.iter().filter(|(other, how, _)| other == form && how == way);
            let mut node_edits: Vec<_> = alike.map(|(.., node_edit)| node_edit.clone()).collect();
            node_edits.dedup_by(|one, other| one.node == other.node);
            generator.add(3, [node_edit.clone()]);
            generator.add(3, node_edits);
        }
    }
}

/// Returns the text of `phrase` with red's variables replaced by blue's.
pub fn said_of_blue<'a>(generator: &MutationGenerator<'a>, phrase: Node<'a>) -> Option<String> {
    COLOUR_TWINS.iter().find_map(|&pair| generator.twin_text(phrase, pair))
}
