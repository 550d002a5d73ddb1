//! Mutations that call the language's library in another way.

use super::MutationGenerator;
use crate::mutation::ChangeReason::{self, *};
use crate::source::{Grammar, Kind, Node, Slot};

/// The text of a call, what may be meant, the cost and the reason. `#` stands for the same text in
/// both.
struct Rewrite(&'static str, &'static str, u8, ChangeReason);

const PYTHON: &[Rewrite] = &[
    Rewrite("#.pop()", "#.popleft()", 2, WrongExpression),
    Rewrite("#.pop()", "#.pop(0)", 2, WrongExpression),
    Rewrite("#.popleft()", "#.pop()", 4, WrongExpression),
    Rewrite("#.pop(0)", "#.pop()", 4, WrongExpression),
    Rewrite("max(#)", "max(#, default=0)", 3, EmptyCollection),
    Rewrite("min(#)", "min(#, default=0)", 3, EmptyCollection),
    Rewrite("max(#)", "max(#, default=-1)", 4, EmptyCollection),
    Rewrite("min(#)", "min(#, default=-1)", 4, EmptyCollection),
    Rewrite("input()", "int(input())", 4, TextForNumber),
    Rewrite("#.split()", "list(map(int, #.split()))", 4, TextForNumber),
    Rewrite("map(str,#)", "map(int,#)", 3, TextForNumber),
    Rewrite("#.sort()", "#.sort(key=int)", 4, TextForNumber),
    Rewrite("sorted(#)", "sorted(#, key=int)", 5, TextForNumber),
    Rewrite("#readline()", "#readline().rstrip()", 3, StrayLineEnd),
    Rewrite("input()", "input().rstrip()", 4, StrayLineEnd),
    Rewrite("#.rstrip()", "#.rstrip('\\n')", 4, WrongExpression),
    Rewrite("#.strip()", "#.rstrip('\\n')", 4, WrongExpression),
    Rewrite("#.split(' ')", "#.split()", 2, StrayLineEnd),
    Rewrite("#.split(\" \")", "#.split()", 2, StrayLineEnd),
    Rewrite("#.sort()", "#.sort(reverse=True)", 3, SortOrder),
    Rewrite("#.sort(reverse=True)", "#.sort()", 3, SortOrder),
    Rewrite("sorted(#)", "sorted(#, reverse=True)", 4, SortOrder),
    Rewrite("sorted(#, reverse=True)", "sorted(#)", 3, SortOrder),
    Rewrite("set(#)", "sorted(set(#))", 4, SortOrder),
    Rewrite("list(#)", "sorted(#)", 4, SortOrder),
    Rewrite("sorted(#)", "sorted(set(#))", 5, WrongExpression),
    Rewrite("set(#)", "sorted(#)", 5, WrongExpression),
    Rewrite("range(#)", "reversed(range(#))", 5, WrongExpression),
    Rewrite("range(#)", "range(1, # + 1)", 5, OffByOne),
    Rewrite("range(#)", "range(1, #)", 5, OffByOne),
    Rewrite("range(1, #)", "range(# - 1)", 6, OffByOne),
    Rewrite("round(#)", "int(# + 0.5)", 4, WrongExpression),
    Rewrite("int(#)", "round(#)", 5, Precision),
    Rewrite("int(#)", "float(#)", 5, WrongExpression),
    Rewrite("#.upper()", "#.lower()", 5, WrongExpression),
    Rewrite("#.lower()", "#.upper()", 5, WrongExpression),
];

const CPP: &[Rewrite] = &[
    Rewrite("#.back()", "#.front()", 2, WrongExpression),
    Rewrite("#.top()", "#.front()", 2, WrongExpression),
    Rewrite("#.pop_back()", "#.pop_front()", 2, WrongExpression),
    Rewrite("#.front()", "#.back()", 5, WrongExpression),
    Rewrite("sort(#)", "stable_sort(#)", 4, SortOrder),
    Rewrite("sort(#)", "sort(#, greater<>())", 4, SortOrder),
    Rewrite("pow(#)", "llround(pow(#))", 5, Precision),
];

const JAVA: &[Rewrite] = &[
    Rewrite("#.pollLast()", "#.pollFirst()", 2, WrongExpression),
    Rewrite("#.removeLast()", "#.removeFirst()", 2, WrongExpression),
    Rewrite("#.peek()", "#.poll()", 2, WrongExpression),
    Rewrite("#.split(\" \")", "#.trim().split(\" +\")", 4, StrayLineEnd),
    Rewrite("#.next()", "#.nextLine()", 4, WrongExpression),
];

const JAVASCRIPT: &[Rewrite] = &[
    Rewrite("#.pop()", "#.shift()", 2, WrongExpression),
    Rewrite("#.sort()", "#.sort((a, b) => a - b)", 2, TextForNumber),
    Rewrite("#.split(' ')", "#.split(' ').map(Number)", 4, TextForNumber),
    Rewrite("#.split(\" \")", "#.split(\" \").map(Number)", 4, TextForNumber),
    Rewrite("#.toString()", "#.toString().trim()", 3, StrayLineEnd),
];

/// Functions that are called alike, and are easily taken for one another.
const CONFUSED: [[&str; 2]; 11] = [
    ["min", "max"],
    ["min_element", "max_element"],
    ["lower_bound", "upper_bound"],
    ["bisect_left", "bisect_right"],
    ["floor", "ceil"],
    ["any", "all"],
    ["find", "rfind"],
    ["indexOf", "lastIndexOf"],
    ["permutations", "combinations"],
    ["startswith", "endswith"],
    ["append", "extend"],
];

impl<'a> MutationGenerator<'a> {
    pub(super) fn rewrite_calls(&mut self) {
        let rewrites = match self.code.dialect.grammar {
            Grammar::Python => PYTHON,
            Grammar::Java => JAVA,
            Grammar::JavaScript => JAVASCRIPT,
            Grammar::Cpp => CPP,
            _ => &[],
        };
        if self.code.dialect.grammar == Grammar::Java {
            self.compare_strings();
        }
        for call in self.code.root.all(Kind::Call) {
            for &Rewrite(wrong, right, cost, reason) in rewrites {
                if let Some(captured) = capture(wrong, call.text()) {
                    self.replace_because(reason, cost, call, &right.replace('#', captured));
                }
            }
            let pairs = CONFUSED.iter().flat_map(|&[one, other]| [[one, other], [other, one]]);
            let code = self.code;
            for [wrong, right] in
                pairs.filter(|[wrong, right]| call.callee() == *wrong && code.has_function(right))
            {
                if let Some(name) = call.descendants().find(|it| it.text() == wrong) {
                    self.replace_because(WrongExpression, 3, name, right);
                }
            }
            self.drop_the_call(call);
            self.erase_one(call);
            self.change_sort_key(call);
        }
    }

    /// Leaves one argument of `min` or `max`. In a script, also leaves a call's only argument, or what
    /// the method is called on.
    fn drop_the_call(&mut self, call: Node<'a>) {
        let arguments = Vec::from_iter(call.each_argument());
        let object = call.named_children().next().filter(|it| it.is(Kind::Member));
        if matches!(call.callee(), "min" | "max") && arguments.len() == 2 {
            arguments.iter().for_each(|kept| self.replace(5, call, call.enclose(kept.text())));
        }
        let kept = match arguments[..] {
            _ if self.code.is_compiled() || call.has_parent(Kind::Statement) => None,
            [argument] if object.is_none() && !argument.is(Kind::Binary) => Some(argument),
            [] => object.and_then(|it| it.named_children().next()),
            _ => None,
        };
        kept.into_iter().for_each(|kept| self.replace(6, call, kept.text()));
    }

    /// Compares two strings or boxed numbers in Java by their values, where `==` compares references.
    fn compare_strings(&mut self) {
        for test in self.code.comparisons().filter(|it| matches!(it.operator(), "==" | "!=")) {
            let is_object = |side: &Node| {
                let declared =
                    self.variables.declaration(side.text(), test).and_then(Node::written_type);
                side.is(Kind::Call) && matches!(side.callee(), "get" | "peek")
                    || declared.is_some_and(|it| matches!(it.text(), "String" | "Integer" | "Long"))
            };
            let has_literal = test.named_children().any(|it| it.text().starts_with('"'));
            if let Some([one, other]) =
                test.sides().filter(|it| has_literal || it.iter().all(is_object))
            {
                let not = if test.operator() == "!=" { "!" } else { "" };
                let by_value = format!("{not}{}.equals({})", one.text(), other.text());
                self.replace_because(SameObject, 1, test, &by_value);
            }
        }
    }

    /// Erases one element of a multiset, where erasing by value takes all that are equal.
    fn erase_one(&mut self, call: Node<'a>) {
        let erased = call.text().split_once(".erase(").filter(|_| call.callee() == "erase");
        if let Some((set, value)) = erased.filter(|_| self.code.root.text().contains("multiset")) {
            let by_position = format!("{set}.erase({set}.find({value})");
            self.replace_because(WrongExpression, 3, call, &by_position);
        }
    }

    /// Negates a part of a key in Python, makes it a number, or breaks its ties.
    fn change_sort_key(&mut self, call: Node<'a>) {
        let keys = call.each_argument().filter(|it| it.text().starts_with("key"));
        for key in keys.filter_map(|it| it.named_children().last()?.child(Slot::Body)) {
            let parts =
                if key.is(Kind::List) { Vec::from_iter(key.named_children()) } else { vec![key] };
            for part in
                parts.iter().copied().filter(|it| !it.is(Kind::Binary) && !it.is(Kind::Unary))
            {
                self.replace_because(SortOrder, 3, part, &format!("-{}", part.text()));
                self.replace_because(TextForNumber, 3, part, &format!("int({})", part.text()));
            }
            let Some(item) = key.all(Kind::Name).last().map(Node::text) else { continue };
            let known = Vec::from_iter(parts.iter().map(|it| it.text())).join(", ");
            for tie in
                ["#[0]", "#[1]", "-#[0]", "-#[1]", "#[2]", "#"].map(|it| it.replace('#', item))
            {
                if parts
                    .iter()
                    .all(|it| it.text().trim_start_matches('-') != tie.trim_start_matches('-'))
                {
                    self.replace_because(SortOrder, 4, key, &format!("({known}, {tie})"));
                }
            }
        }
    }
}

/// Returns what `#` stands for, if `text` has the form of `pattern`.
fn capture<'t>(pattern: &str, text: &'t str) -> Option<&'t str> {
    let Some((before, after)) = pattern.split_once('#') else {
        return (pattern == text).then_some("");
    };
    let captured = text.strip_prefix(before)?.strip_suffix(after)?;
    // `max(a) + f(b)` and `max(a).f()` are not of the form `max(#)`.
    let step = |depth: i32, character| {
        Some(depth + i32::from(character == '(') - i32::from(character == ')'))
            .filter(|&it| it >= 0)
    };
    captured.chars().try_fold(0, step).map(|_| captured)
}
