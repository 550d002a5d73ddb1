//! Mutations that say of one marble what the program says of the other.

use tiltile_lang::mutation::{MutationGenerator, is_flag, terms};
use tiltile_lang::source::Node;

use crate::syntax::BoardNode;

/// The parts of names that tell red from blue.
const COLOUR_TWINS: [[&str; 2]; 3] = [["r", "b"], ["red", "blue"], ["1", "2"]];

/// Adds a test of the other marble's drop wherever one marble's is tested: at one place, and at
/// all its copies.
pub fn test_both_marbles(generator: &mut MutationGenerator) {
    let pairs = COLOUR_TWINS.iter().flat_map(|&[red, blue]| [[red, blue], [blue, red]]);
    for pair in pairs {
        let mut additions = Vec::new();
        for branch in generator.code.branches() {
            let is_about_drop = |test: &Node| is_flag(*test) || test.mentions_square("O");
            for test in terms(branch).into_iter().filter(is_about_drop) {
                let Some(twin) = generator.twin_text(test, pair) else { continue };
                let opposite = generator.opposite(test, &twin);
                let guards = generator.guards(branch, &twin);
                let extended = [generator.also(test, &opposite), generator.also(test, &twin)];
                let siblings = test.parent().into_iter().flat_map(Node::named_children);
                let kinds = Vec::from_iter(siblings.map(Node::kind));
                // Edits have one form if they add in the same way, among nodes of the same kinds.
                for (way, node_edit) in extended.into_iter().chain(guards).enumerate() {
                    additions.push(((kinds.clone(), way), node_edit));
                }
            }
        }
        for (form, node_edit) in &additions {
            let alike = additions.iter().filter(|(other, _)| other == form);
            let mut node_edits: Vec<_> = alike.map(|(_, node_edit)| node_edit.clone()).collect();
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
