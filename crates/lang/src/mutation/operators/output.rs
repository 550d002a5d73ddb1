//! Mutations that change how an answer is written.

use super::{Misprint, MutationGenerator};
use crate::mutation::{ChangeReason, NodeEdit};
use crate::source::{Grammar, Kind, Node};

/// The most digits after the point that are tried.
const MAX_DIGITS: usize = 3;

impl<'a> MutationGenerator<'a> {
    pub(super) fn change_output(&mut self) {
        for text in self.code.root.all(Kind::Text) {
            self.correct_words(text);
        }
        for inner_loop in self.code.root.all(Kind::Loop) {
            self.end_the_line_after(inner_loop);
        }
        for statement in self.code.statements().filter(|it| it.is(Kind::Statement)) {
            let Some(value) = statement.named_children().next() else { continue };
            if self.code.is_print(statement) {
                self.separate(value);
                self.change_digits(value);
            } else if self.code.dialect.grammar == Grammar::Python
                && statement.has_parent(Kind::Module)
                && statement.siblings().last() == Some(&statement)
                && !value.is(Kind::Assignment)
            {
                let edit = NodeEdit::replace(value, format!("print({})", value.text()));
                self.add_because(ChangeReason::WrongExpression, 3, [edit]);
            }
        }
    }

    /// Puts the expected word into each literal that has the word which was printed in its place.
    pub(super) fn correct_misprints(&mut self) {
        for Misprint { printed, expected } in self.misprints.clone() {
            let [old, new] = [&printed, &expected].map(|it| it.parse::<f64>().ok());
            let (cost, reason) = match old.is_some() && old == new {
                true => (2, ChangeReason::OutputFormat),
                false => (5, ChangeReason::WrongValue),
            };
            let is_digits =
                expected.trim_start_matches('-').starts_with(|it: char| it.is_ascii_digit());
            for node in self.code.root.descendants() {
                let is_word = |it: &str| it.replace("\\n", "").trim() == printed;
                if node.is(Kind::Number) && node.text() == printed && new.is_some() && is_digits {
                    self.replace_because(reason, cost, node, &expected);
                } else if node.is(Kind::Text)
                    && node.quoted().is_some_and(is_word)
                    && !expected.contains(['"', '\'', '\\', '%', '{'])
                {
                    let corrected = node.text().replacen(&printed, &expected, 1);
                    self.replace_because(reason, cost, node, &corrected);
                }
            }
        }
    }

    /// Replaces a word of a literal by a similar one from the right answers.
    fn correct_words(&mut self, text: Node<'a>) {
        let Some(inside) = text.quoted().filter(|it| !it.is_empty()) else { return };
        if self.code.dialect.grammar == Grammar::Python && inside.contains('{') {
            self.replace(2, text, format!("f{}", text.text()));
        }
        let is_printed = text.statement().is_some_and(|it| self.code.is_print(it));
        if self.code.is_compiled() && text.text().starts_with('\'') {
            return;
        }
        let plain = inside.replace("\\n", " ");
        for word in plain.split_whitespace().filter(|it| !it.contains(['%', '{', '\\'])) {
            let is_right = self.words.iter().any(|it| it == word);
            for other in self.words.clone().iter().filter(|it| !it.contains(['"', '\'', '\\', '%']))
            {
                let distance = strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase());
                let is_typo = !is_right
                    && (distance * 3 <= other.len() || distance <= 2 && other.starts_with(word));
                let corrected = text.text().replacen(word, other, 1);
                if is_typo {
                    self.replace(2, text, corrected);
                } else if is_printed && plain.trim() == word && self.words.len() <= 8 {
                    self.replace_because(ChangeReason::WrongValue, 5, text, &corrected);
                }
            }
        }
    }

    /// Ends the line after an inner loop that prints without ending it.
    fn end_the_line_after(&mut self, inner_loop: Node<'a>) {
        let Some(print) =
            self.code.statements().find(|&it| inner_loop.holds(it) && self.code.is_print(it))
        else {
            return;
        };
        let line_end = match (self.code.dialect.grammar, print.callee()) {
            _ if ["\\n", "endl"].iter().any(|it| print.text().contains(it)) => return,
            (Grammar::Python, "print") if print.text().contains("end") => "print()",
            (Grammar::Java, "print") => "System.out.println();",
            (_, "cout") => "cout << '\\n';",
            (Grammar::C | Grammar::Cpp, "printf" | "putchar") => "printf(\"\\n\");",
            _ => return,
        };
        if inner_loop.parent().and_then(|it| it.enclosing(Kind::Loop)).is_some() {
            self.add(2, [NodeEdit::after(inner_loop, line_end)]);
        }
    }

    /// Adds or removes what stands between two printed values.
    fn separate(&mut self, print: Node<'a>) {
        let (text, first) = (print.text(), print.each_argument().next());
        let ends_line = ["\\n\"", "\\n'", "endl"].iter().any(|it| text.ends_with(it));
        // The judge takes any white space alike, but an online judge may not.
        let has_a_space = print.all(Kind::Text).any(|it| it.text().contains(' '));
        let is_spaced = self.signs.has_spaced_answer && !has_a_space;
        let gap = if is_spaced { " " } else { "\\n" };
        match (print.callee(), first) {
            ("cout", _) if !ends_line => self.replace(2, print, format!("{text} << '{gap}'")),
            ("printf" | "write", Some(format))
                if format.quoted().is_some_and(|it| !it.ends_with("\\n")) =>
            {
                let (start, quote) = format.text().split_at(format.text().len() - 1);
                self.replace(2, format, format!("{start}{gap}{quote}"));
            }
            ("print", Some(value)) if self.code.dialect.grammar == Grammar::Java && is_spaced => {
                self.replace(2, value, format!("{} + \" \"", value.text()))
            }
            ("print", _) if self.code.dialect.grammar == Grammar::Java => {
                self.replace(2, print, text.replacen("print", "println", 1))
            }
            ("print", Some(first)) => {
                let count = print.each_argument().count();
                let start = text.strip_suffix(')').unwrap_or(text);
                if let Some((start, _)) =
                    start.rsplit_once(',').filter(|(_, last)| last.contains('='))
                {
                    self.replace(3, print, format!("{start})"));
                } else if count > 1 || first.text().starts_with('*') {
                    self.replace(3, print, format!("{start}, sep='')"));
                } else if first.is(Kind::Name) && !self.variables.is_integer(first) {
                    self.replace(3, first, format!("*{}", first.text()));
                }
            }
            _ => {}
        }
    }

    /// Prints a real number with as many digits as the right answers have, or a whole one with none.
    fn change_digits(&mut self, print: Node<'a>) {
        let fraction = |word: &String| {
            Some(word.split_once('.').filter(|_| word.parse::<f64>().is_ok())?.1.len())
        };
        let mut digits = Vec::from_iter(self.words.iter().filter_map(fraction));
        digits.sort_unstable_by(|one, other| other.cmp(one));
        digits.dedup();
        digits.truncate(MAX_DIGITS);
        let value = self.code.lone_values().into_iter().find(|it| print.holds(*it));
        let is_python = self.code.dialect.grammar == Grammar::Python;
        if let Some(value) =
            value.filter(|it| is_python && digits.is_empty() && it.text().contains('/'))
        {
            let truncated = format!("int({})", value.text());
            self.replace_because(ChangeReason::WrongExpression, 4, value, &truncated);
        }
        for count in digits {
            let format =
                print.all(Kind::Text).find_map(|it| Some((it, with_digits(it.text(), count)?)));
            match (format, value) {
                (Some((format, changed)), _) => self.replace(2, format, changed),
                (None, Some(value)) if is_python => {
                    self.replace(3, value, format!("'%.{count}f' % ({})", value.text()))
                }
                (None, Some(value)) if print.callee() == "cout" => {
                    let settings = format!("cout << fixed; cout.precision({count});");
                    let node_edit = value.statement().map(|it| NodeEdit::before(it, settings));
                    self.add(3, Vec::from_iter(node_edit));
                }
                _ => {}
            }
        }
    }
}

/// Returns a format with `count` in place of the 2 of its `.2f`, or added to its `%f`.
fn with_digits(format: &str, count: usize) -> Option<String> {
    let plain = ["%f", "%lf"].iter().find(|it| format.contains(*it));
    if let Some(plain) = plain {
        return Some(format.replacen(plain, &format!("%.{count}{}", &plain[1..]), 1));
    }
    let (start, rest) = format.split_once('.')?;
    let end = rest.trim_start_matches(|it: char| it.is_ascii_digit());
    (end.len() < rest.len() && end.starts_with(['f', 'l'])).then(|| format!("{start}.{count}{end}"))
}
