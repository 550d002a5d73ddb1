//! Finds the functions of a C or C++ source, and the variables that they declare without a value.

use std::ops::Range;

use super::{Defect, DefectKind};
use crate::source::{Edit, Syntax, SyntaxNode, outermost_in};
use crate::toolchain::Submission;

/// A declaration with one of these needs no value, or cannot be given one.
const HAS_A_VALUE: [&str; 4] = ["static", "extern", "const", "string"];

pub struct Function<'a> {
    pub name: &'a str,
    /// From its name to its closing brace.
    pub range: Range<usize>,
}

pub struct Local {
    pub name: String,
    pub line: usize,
    /// What sets it to zero.
    pub zeroing: Edit,
}

/// Leaves out definitions inside others, since a macro such as `FOR(i, n) {}` parses as one.
pub fn functions<'a>(syntax: &Syntax<'a>) -> Vec<Function<'a>> {
    let function = |definition: SyntaxNode| {
        let (name, body) = (declared_name(definition)?, definition.child_by_field_name("body")?);
        Some(Function { name: syntax.text_of(name), range: name.start_byte()..body.end_byte() })
    };
    syntax.outermost(&["function_definition"]).into_iter().filter_map(function).collect()
}

/// Returns the name in the first declarator of `declaration`, without its class.
fn declared_name<'t>(declaration: SyntaxNode<'t>) -> Option<SyntaxNode<'t>> {
    let inner = |node: &SyntaxNode<'t>| match node.kind() {
        "reference_declarator" => node.named_child(0),
        "qualified_identifier" => node.child_by_field_name("name"),
        _ => node.child_by_field_name("declarator"),
    };
    let innermost = std::iter::successors(Some(declaration), inner).last();
    innermost.filter(|it| it.kind().ends_with("identifier"))
}

/// Returns the edit that adds a `return` at the end of the function that lacks one.
pub fn added_return(submission: &Submission, defect: &Defect) -> Option<Edit> {
    let checks = submission.toolchain.checks.as_ref();
    let checks = checks.filter(|_| defect.kind == DefectKind::MissingReturn)?;
    let is_meant = |function: &Function| {
        Some(function.name) == defect.name.as_deref()
            && Some(submission.source.line_at(function.range.start)) == defect.line
    };
    let function = functions(&submission.syntax()).into_iter().find(is_meant)?;
    let end = submission.source.text[..function.range.end].strip_suffix('}')?.len();
    Some(Edit::insert(end, checks.return_zero))
}

pub fn unset_locals(submission: &Submission) -> Vec<Local> {
    let Some(checks) = &submission.toolchain.checks else { return Vec::new() };
    let (syntax, mut locals) = (submission.syntax(), Vec::new());
    let functions = syntax.outermost(&["function_definition"]);
    for declaration in functions.into_iter().flat_map(|it| outermost_in(it, &["declaration"])) {
        let parts = Vec::from_iter(declaration.children(&mut declaration.walk()));
        let before = syntax.tokens.partition_point(|it| it.start < declaration.start_byte());
        let follows = |mark| syntax.tokens[..before].last().is_some_and(|it| it.is(mark));
        // In C++ a jump to a later `case` may not pass a variable that is given a value.
        let may_be_unset = !follows(":")
            && syntax.field(declaration, "value").is_none()
            && !parts.iter().any(|&part| HAS_A_VALUE.contains(&syntax.text_of(part)))
            && syntax.field(declaration, "type").is_some_and(|it| !it.contains(['<', ':']));
        for part in parts.into_iter().filter(|_| may_be_unset) {
            let Some(name) = declared_name(part).map(|it| syntax.text_of(it)) else { continue };
            let is_array = syntax.text_of(part).ends_with(']');
            let (after, text) = match part.kind() {
                // An array whose length is a variable cannot be given a value where it stands.
                "array_declarator" | "pointer_declarator" if is_array && !follows("(") => {
                    (declaration.end_byte(), format!("__builtin_memset({name},0,sizeof {name});"))
                }
                "identifier" | "pointer_declarator" if !is_array => {
                    (part.end_byte(), checks.zero.to_owned())
                }
                _ => continue,
            };
            let line = submission.source.line_at(part.start_byte());
            locals.push(Local { name: name.into(), line, zeroing: Edit::insert(after, text) });
        }
    }
    locals
}
