//! The classes and functions that a program in Java or Kotlin takes from other files.

use std::collections::BTreeSet;

use super::{Import, Linking, Modules, Reference, folder_of};
use crate::source::{Scan, Token, top_level};
use crate::toolchain::java::{ascii, declared_class};

pub const JAVA: Modules = Modules {
    imports,
    linking: Some(Linking { defines: classes, is_unique: |_| true, respell: Some(ascii) }),
};

pub const KOTLIN: Modules = Modules {
    imports: |_, _| Vec::new(),
    linking: Some(Linking {
        defines: classes_and_functions,
        is_unique: |name| name == "main" || name.starts_with(char::is_uppercase),
        respell: Some(ascii),
    }),
};

/// Returns the parts of the name after each such `keyword`.
fn dotted<'a>(code: &[Token<'a>], keyword: &str) -> Vec<Vec<&'a str>> {
    let name = |rest: &[Token<'a>]| {
        let rest = &rest[1 + usize::from(rest.get(1).is_some_and(|it| it.is("static")))..];
        let dots = rest.iter().skip(1).step_by(2).take_while(|it| it.is(".")).count();
        rest.iter().step_by(2).take(dots + 1).map(|it| it.text).collect()
    };
    top_level(code).filter(|rest| rest[0].is(keyword)).map(name).collect()
}

fn imports(scan: &Scan, path: &str) -> Vec<Import> {
    let code = scan.code();
    let depth = dotted(&code, "package").first().map_or(0, Vec::len);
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
    let own = dotted(&code, "import").into_iter().filter(|it| it.first() != Some(&"java"));
    own.map(import).collect()
}

fn classes<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    top_level(code).filter_map(declared_class).collect()
}

fn classes_and_functions<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let function = |rest: &[Token<'a>]| Some(rest.get(1).filter(|_| rest[0].is("fun"))?.text);
    top_level(code).filter_map(|rest| declared_class(rest).or_else(|| function(rest))).collect()
}
