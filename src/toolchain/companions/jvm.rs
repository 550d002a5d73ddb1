//! The classes and functions that a program in Java or Kotlin takes from other files.

use std::collections::HashSet;

use super::{Import, Linking, Modules, Reference, folder_of, top_level};
use crate::source::{Scan, Token, begins_with};
use crate::toolchain::java::declared_class;

pub const JAVA: Modules = Modules {
    imports,
    linking: Some(Linking { uses: classes_used, defines: classes_defined, is_unique: |_| true }),
};

pub const KOTLIN: Modules = Modules {
    imports: |_, _| Vec::new(),
    linking: Some(Linking {
        uses: names_called,
        defines: names_defined,
        is_unique: |name| name == "main" || name.starts_with(char::is_uppercase),
    }),
};

/// The library's classes after which people name their exercises, with the import that brings them.
const LIBRARY: [(&str, &str); 4] = [
    (
        "",
        "Array ArrayDeque Character Integer List Map Math Object Pair Set String StringBuilder System Triple",
    ),
    (
        "java . util . *",
        "ArrayDeque ArrayList Arrays BitSet Collections Comparator Deque HashMap HashSet \
        LinkedList PriorityQueue Queue Scanner Stack StringTokenizer TreeMap TreeSet Vector",
    ),
    ("java . io . *", "BufferedReader BufferedWriter File InputStreamReader Reader"),
    ("java . awt . *", "Point"),
];

/// The names that `statements` of that keyword end with, each as its parts.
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
    let import = |mut parts: Vec<&str>| {
        let paths = match parts.pop() {
            Some("*") => {
                classes_used(&code).iter().map(|class| [&parts[..], &[class]].concat()).collect()
            }
            last => vec![[&parts[..], last.as_slice()].concat()],
        };
        // The last part may be a member of the class before it.
        let paths =
            paths.into_iter().chain([parts]).map(|it| format!("{root}{}.java", it.join("/")));
        Import { paths: paths.collect(), by: Reference::Command }
    };
    let own = dotted(&code, "import").into_iter().filter(|it| it.first() != Some(&"java"));
    own.map(import).collect()
}

/// Those that the file itself declares at any depth, imports, or has from the library.
fn known<'a>(code: &[Token<'a>], has_kotlins: bool) -> HashSet<&'a str> {
    let says = |phrase: &str| (0..code.len()).any(|at| begins_with(&code[at..], phrase));
    let packages = LIBRARY.iter().filter(|(import, _)| import.is_empty() || says(import));
    let is_kotlins = |name: &&str| ["Array", "ArrayDeque", "Pair", "Triple"].contains(name);
    let library = packages.flat_map(|(import, names)| {
        names.split(' ').filter(move |name| has_kotlins || !import.is_empty() || !is_kotlins(name))
    });
    let imported = dotted(code, "import").into_iter().filter_map(|parts| parts.last().copied());
    let declared = (0..code.len()).filter_map(|at| declared_class(&code[at..]));
    library.chain(imported).chain(declared).collect()
}

fn classes_used<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let is_variable = |[before, _, after]: &&[Token; 3]| {
        (before.is_word() || before.is_any(&["]", ">", ",", "."]))
            && after.is_any(&["=", ";", ",", ")", ":"])
    };
    let mut known = known(code, false);
    known.extend(code.array_windows().filter(is_variable).map(|[_, name, _]| name.text));
    let is_class = |[before, name, after]: &&[Token; 3]| {
        name.text.starts_with(char::is_uppercase)
            && name.is_word()
            && !before.is(".")
            && (before.is_any(&["new", "extends", "implements", "<"])
                || after.is_word()
                || after.is_any(&[".", "<"]))
    };
    let names = code.array_windows().filter(is_class).map(|[_, name, _]| name.text);
    let mut names = Vec::from_iter(names.filter(|name| !known.contains(name)));
    names.sort_unstable();
    names.dedup();
    names
}

fn classes_defined<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    top_level(code).filter_map(declared_class).collect()
}

/// Many exercises have a function of the library's name, so only constructors and objects count,
/// and functions that it lacks.
fn names_called<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    const FUNCTIONS: &str = "abs max maxOf min minOf print println readLine readln repeat with";
    let mut known = known(code, true);
    let declared = code.array_windows().filter(|[before, _]| before.is_any(&["fun", "val", "var"]));
    known.extend(declared.map(|[_, name]| name.text).chain(FUNCTIONS.split(' ')));
    let is_call = |[before, name, after]: &&[Token; 3]| {
        let is_object = after.is(".") && name.text.starts_with(char::is_uppercase);
        name.is_word()
            && !before.is(".")
            && (after.is("(") || is_object)
            && !known.contains(name.text)
    };
    code.array_windows().filter(is_call).map(|[_, name, _]| name.text).collect()
}

fn names_defined<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let function = |rest: &[Token<'a>]| Some(rest.get(1).filter(|_| rest[0].is("fun"))?.text);
    top_level(code).filter_map(|rest| declared_class(rest).or_else(|| function(rest))).collect()
}
