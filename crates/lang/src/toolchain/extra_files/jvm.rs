//! The classes and functions that a program in Java or Kotlin takes from other files.

use std::collections::BTreeSet;

use super::{Import, Linking, Modules, Reference, folder_of};
use crate::source::{Syntax, Token, outermost_in};
use crate::toolchain::java::{ascii, declared_class};

pub const JAVA: Modules = Modules {
    imports,
    linking: Some(Linking { defines: classes, is_unique: |_| true, to_ascii: Some(ascii) }),
};

pub const KOTLIN: Modules = Modules {
    imports: |_, _| Vec::new(),
    linking: Some(Linking {
        defines: classes_and_functions,
        is_unique: |name| name == "main" || name.starts_with(char::is_uppercase),
        to_ascii: Some(ascii),
    }),
};

/// Returns the parts of the name in each declaration of that `kind`.
fn dotted<'a>(syntax: &Syntax<'a>, kind: &str) -> Vec<Vec<&'a str>> {
    let parts = |node| outermost_in(node, &["identifier", "asterisk"]).into_iter();
    let declarations = syntax.outermost(&[kind]).into_iter();
    declarations.map(|node| parts(node).map(|part| syntax.text_of(part)).collect()).collect()
}

fn imports(syntax: &Syntax, path: &str) -> Vec<Import> {
    let code = &syntax.tokens;
    let depth = dotted(syntax, "package_declaration").first().map_or(0, Vec::len);
    let root = format!("{}{}", folder_of(path), "../".repeat(depth));
    let created =
        code.array_windows().filter(|[before, _]| before.is("new")).map(|[_, it]| it.text);
    let called = code.array_windows().filter(|[_, after]| after.is(".")).map(|[it, _]| it.text);
    let classes = BTreeSet::from_iter(created.chain(called));
    let import = |mut parts: Vec<&str>| {
        let names = match parts.pop() {
            Some("*") => Vec::from_iter(classes.iter().copied()),
            last => Vec::from_iter(last),
        };
        // The last part may be a member of the class before it.
        let paths =
            names.into_iter().map(|name| [&parts[..], &[name]].concat()).chain([parts.clone()]);
        Import::new(
            Vec::from_iter(paths.map(|it| format!("{root}{}.java", it.join("/")))),
            Reference::Command,
        )
    };
    let own =
        dotted(syntax, "import_declaration").into_iter().filter(|it| it.first() != Some(&"java"));
    own.map(import).collect()
}

fn classes<'a>(syntax: &Syntax<'a>) -> Vec<&'a str> {
    top_level(&syntax.tokens).filter_map(declared_class).collect()
}

fn classes_and_functions<'a>(syntax: &Syntax<'a>) -> Vec<&'a str> {
    let function = |rest: &[Token<'a>]| Some(rest.get(1).filter(|_| rest[0].is("fun"))?.text);
    top_level(&syntax.tokens)
        .filter_map(|rest| declared_class(rest).or_else(|| function(rest)))
        .collect()
}

/// Returns the tokens that stand outside all braces, each with those that follow it. Kotlin has no
/// nodes to ask.
fn top_level<'s, 'a>(code: &'s [Token<'a>]) -> impl Iterator<Item = &'s [Token<'a>]> {
    let mut depth = 0usize;
    (0..code.len()).map(|at| &code[at..]).filter(move |rest| {
        depth = (depth + usize::from(rest[0].is("{"))).saturating_sub(rest[0].is("}").into());
        depth == 0
    })
}
