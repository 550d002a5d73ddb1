//! Finds what a source plainly lacks. When in doubt, each check says that nothing is missing.

use tiltile_lang::mutation::Code;
use tiltile_lang::source::{Kind, Node, Slot};

/// Whether a number could stand for ten tilts: a count of them, of two bits each, or of their
/// sequences.
fn may_be_limit(number: i64) -> bool {
    let is_power = |base: i64| (8..=22).any(|power| base.pow(power).abs_diff(number) <= 1);
    (5..=22).contains(&number.unsigned_abs()) || is_power(2) || is_power(3)
}

/// Whether no number in it could be a limit of ten tilts.
pub fn lacks_limit(code: Code) -> bool {
    let is_harmless = |number: Node| {
        let value = number.integer().or(number.text().parse::<f64>().ok().map(|it| it as i64));
        value.is_some_and(|it| !may_be_limit(it)) || sizes_a_grid(number)
    };
    is_understood(code) && code.root.all(Kind::Number).all(is_harmless)
}

/// Whether nothing in it could give an answer of -1.
pub fn lacks_failure(code: Code) -> bool {
    let printed = code.printed_values();
    let is_step = |it: Node| {
        let is_table = |list: Node| {
            let is_small = |it: Node| matches!(it.integer(), Some(-1..=1));
            list.is(Kind::List)
                && list.named_children().count() > 1
                && list.named_children().all(is_small)
                && !list.has_parent(Kind::Return)
        };
        it.parent().is_some_and(|it| is_table(it) || it.is_comparison())
            || it.ancestors().any(|outer| outer.is(Kind::Index))
    };
    let is_about_answer = |it: Node| {
        let is_printed = |it: Node| printed.iter().any(|value| value.text() == it.text());
        let mut outer = it.ancestors().take_while(|outer| !outer.is(Kind::Block));
        outer.any(|it| it.is(Kind::Return) || is_printed(it) || it.named_children().any(is_printed))
    };
    let may_give_it = |it: Node| match it.kind() {
        Kind::Number => it.text().starts_with('-') && !is_step(it),
        Kind::Text => it.text().contains('-'),
        Kind::Unary => matches!(it.operator(), "-" | "~"),
        Kind::Binary | Kind::Assignment | Kind::Update => {
            it.operator().starts_with('-') && !is_step(it) && is_about_answer(it)
        }
        _ => false,
    };
    is_understood(code) && !printed.is_empty() && !code.root.descendants().any(may_give_it)
}

/// Whether every digit in it is part of a name, a text or a number that the parser has read.
/// A macro, a template text or a header of the user's own, may hide anything.
fn is_understood(code: Code) -> bool {
    let hides = |it: Node| {
        let is_leaf = it.is(Kind::Other) && it.children().next().is_none();
        let is_import =
            ["import", "from", "global", "#include"].iter().any(|word| it.text().starts_with(word));
        let is_template = it.is(Kind::Text) && it.text().contains('{');
        (is_leaf || is_template)
            && if is_import { it.text().contains('"') } else { has_bare_digit(it) }
    };
    !code.root.descendants().any(hides)
}

fn has_bare_digit(node: Node) -> bool {
    let mut words = node.text().split(|it: char| !it.is_alphanumeric() && it != '_');
    words.any(|word| word.starts_with(|it: char| it.is_ascii_digit()))
}

/// Whether it is one of the sizes of an array that has several.
fn sizes_a_grid(node: Node) -> bool {
    let size = node.ancestors().take(2).find(|it| it.slot() == Slot::Size);
    let (before, after) = node.margins();
    size.is_some() && (before.trim_end().ends_with("][") || after.trim_start().starts_with("]["))
}
