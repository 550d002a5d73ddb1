//! Finds the functions of a C or C++ source, and the variables that they declare without a value.
//!
//! This goes by the look of the tokens. A variable is blamed only once setting it has been tried.

use super::{Defect, DefectKind};
use crate::source::{Edit, Token};
use crate::toolchain::Submission;

/// Words that begin a statement which looks like a declaration and is none, or needs no value.
const NO_DECLARATION: [&str; 13] = [
    "return", "goto", "delete", "else", "do", "case", "throw", "using", "typedef", "static",
    "extern", "const", "string",
];

pub struct Function<'s, 'a> {
    pub name: Token<'a>,
    /// From brace to brace.
    body: &'s [Token<'a>],
}

impl Function<'_, '_> {
    pub fn holds(&self, offset: usize) -> bool {
        self.body.last().is_some_and(|end| (self.name.start..=end.start).contains(&offset))
    }
}

pub struct Local {
    pub name: String,
    pub line: usize,
    /// What sets it to zero.
    pub zeroing: Edit,
}

pub fn functions<'s, 'a>(code: &'s [Token<'a>]) -> Vec<Function<'s, 'a>> {
    let (mut found, mut at) = (Vec::new(), 1);
    while at < code.len() {
        if !code[at].is("(") {
            at += 1;
            continue;
        }
        let name = code[at - 1];
        at += enclosed(&code[at..], ["(", ")"]).len();
        at += usize::from(code.get(at).is_some_and(|token| token.is("const")));
        if code.get(at).is_some_and(|token| token.is("{")) {
            let body = enclosed(&code[at..], ["{", "}"]);
            found.extend(name.is_word().then_some(Function { name, body }));
            at += body.len();
        }
    }
    found
}

/// The tokens up to the bracket that closes the first.
fn enclosed<'s, 'a>(code: &'s [Token<'a>], [open, close]: [&str; 2]) -> &'s [Token<'a>] {
    let mut depth = 0;
    let end = code.iter().position(|token| {
        depth += isize::from(token.is(open)) - isize::from(token.is(close));
        depth <= 0
    });
    end.map_or(code, |end| &code[..=end])
}

/// Returns the edit that adds a `return` at the end of the function that lacks one.
pub fn added_return(submission: &Submission, defect: &Defect) -> Option<Edit> {
    let checks = submission.toolchain.checks.as_ref();
    let checks = checks.filter(|_| defect.kind == DefectKind::MissingReturn)?;
    let is_meant = |function: &Function| {
        Some(function.name.text) == defect.name.as_deref()
            && Some(submission.source.line_at(function.name.start)) == defect.line
    };
    let end = functions(&submission.scan().code()).into_iter().find(is_meant)?.body.last()?.start;
    Some(Edit::new(end..end, checks.return_zero))
}

pub fn unset_locals(submission: &Submission) -> Vec<Local> {
    let Some(checks) = &submission.toolchain.checks else { return Vec::new() };
    let code = submission.scan().code();
    let mut locals = Vec::new();
    let bodies = functions(&code).into_iter().map(|function| function.body);
    for statement in bodies.flat_map(|body| body.split_inclusive(|it| it.is_any(&[";", "{", "}"])))
    {
        let [statement @ .., end] = statement else { continue };
        let in_loop = matches!(statement, [first, ..] if first.is("for"));
        let statement = statement.get(if in_loop { 2 } else { 0 }..).unwrap_or_default();
        for declarator in declarators(statement).filter(|_| end.is(";")) {
            let name = declarator[0];
            let (after, text) = match declarator {
                [_] => (name.range().end, checks.zero.to_owned()),
                // An array whose length is a variable cannot be given a value where it stands.
                [_, open, .., close] if open.is("[") && close.is("]") && !in_loop => {
                    (end.range().end, format!("__builtin_memset({0},0,sizeof {0});", name.text))
                }
                _ => continue,
            };
            let line = submission.source.line_at(name.start);
            let zeroing = Edit::new(after..after, text);
            locals.push(Local { name: name.text.into(), line, zeroing });
        }
    }
    locals
}

/// Returns each name of a declaration with what follows it, such as `a`, `b[4]` and `c = 1`.
fn declarators<'s, 'a>(statement: &'s [Token<'a>]) -> impl Iterator<Item = &'s [Token<'a>]> {
    let is_in_type = |token: &&Token| token.is_word() || token.is("*");
    let first_name = statement.iter().take_while(is_in_type).count().saturating_sub(1);
    let is_declaration = first_name > 0
        && statement[0].is_word()
        && !statement[..first_name].iter().any(|word| word.is_any(&NO_DECLARATION));
    let list = if is_declaration { &statement[first_name..] } else { &[] };
    let mut depth = 0;
    let items = list.split(move |token| {
        depth += isize::from(token.is_any(&["(", "["])) - isize::from(token.is_any(&[")", "]"]));
        depth == 0 && token.is(",")
    });
    let from_name = |item: &'s [Token<'a>]| Some(&item[item.iter().position(|it| !it.is("*"))?..]);
    let is_name = |token: Token| token.is_word() && !token.text.starts_with(char::is_numeric);
    let has_no_value = move |item: &&[Token]| is_name(item[0]) && !item.iter().any(|it| it.is("="));
    items.filter_map(from_name).filter(has_no_value)
}
