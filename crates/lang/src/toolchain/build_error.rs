//! The common reasons why a program does not build or start, read from what its tools say.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildErrorKind {
    MissingModule,
    NoMain,
    MissingBody,
    NameClash,
    UnknownName,
    VariableArray,
    StrayCharacter,
    Brackets,
    Semicolon,
    Colon,
    Indentation,
    OldPrint,
    CheckedException,
    UnsetLocal,
    MissingReturn,
}

/// Visual Studio speaks the user's language, so its errors are known by their numbers.
const PHRASES: [(BuildErrorKind, &[&str]); 15] = {
    use BuildErrorKind::*;
    [
        (
            MissingModule,
            &[
                "No module named",
                "Cannot find module",
                "Cannot find package",
                "does not exist",
                "No such file",
                "file not found",
                "C1083",
                "is not in GOROOT",
                "is not in std",
                "no required module",
                "unresolved import",
                "can't find crate",
            ],
        ),
        (
            NoMain,
            &[
                "to 'main'",
                "WinMain",
                "symbol: main",
                "LNK1561",
                "Main method not found",
                "load main class",
                "'main' function not found",
            ],
        ),
        (MissingBody, &["undefined reference", "undefined symbol", "Undefined symbols", "LNK2019"]),
        (NameClash, &["' is ambiguous", "as different kind", "C2872", "C2365"]),
        (
            UnknownName,
            &[
                "not declared",
                "undeclared",
                "does not name a type",
                "no template named",
                "not a member of 'std'",
                "cannot find symbol",
                "C2065",
                "C3861",
                "undefined: ",
                "nresolved reference",
            ],
        ),
        (VariableArray, &["variable-sized object", "C2131", "C2057"]),
        (
            StrayCharacter,
            &[
                "stray '",
                "invalid character",
                "illegal character",
                "extended character",
                "unexpected character",
                "C3873",
            ],
        ),
        (
            Brackets,
            &[
                "expected '}'",
                "before '}' token at",
                "declaration before '}'",
                "extraneous closing brace",
                "end of file while parsing",
                "class, interface, ",
                "never closed",
                "unmatched '",
                "does not match opening",
                "Unexpected end of input",
                "C1075",
            ],
        ),
        (Semicolon, &["expected ';'", "or ';' before", "';' expected"]),
        (Colon, &["SyntaxError: expected ':'"]),
        (Indentation, &["IndentationError", "TabError"]),
        (OldPrint, &["Missing parentheses in call to 'print'"]),
        (CheckedException, &["unreported exception"]),
        (UnsetLocal, &["might not have been initialized"]),
        (MissingReturn, &["missing return statement"]),
    ]
};
const ERROR_MARKS: [&str; 8] = [
    "error: ",
    "error[",
    "error C",
    "error LNK",
    "Error: ",
    "Error [",
    "undefined reference",
    "Undefined symbols",
];

/// Returns the line with the first error. Go marks none, and starts with the package's name.
fn first_error(messages: &str) -> Option<&str> {
    // Excerpts of the source are indented, and may hold any word.
    let mut lines = messages.lines().filter(|line| !line.starts_with([' ', '\t', '#']));
    let marked = lines.clone().find(|line| ERROR_MARKS.iter().any(|mark| line.contains(mark)));
    marked.or_else(|| lines.next())
}

impl BuildErrorKind {
    /// Classifies a compiler's messages. Later errors often follow from the first, so only that
    /// counts.
    pub fn in_build(messages: &str) -> Option<Self> {
        let error = first_error(messages)?.replace(['‘', '’', '`'], "'");
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| error.contains(phrase));
        PHRASES.iter().find(|(_, phrases)| says(phrases)).map(|&(build_error, _)| build_error)
    }

    /// Returns what ends a run whatever its input is.
    pub fn in_run(errors: &str) -> Option<Self> {
        let starts = [
            (Self::MissingModule, "ModuleNotFoundError: "),
            (Self::MissingModule, "Error: Cannot find module "),
            (Self::MissingModule, "Error [ERR_MODULE_NOT_FOUND]"),
            (Self::NoMain, "Error: Main method "),
            (Self::NoMain, "Error: Could not find or load main class"),
        ];
        let says = |start: &str| errors.lines().any(|line| line.starts_with(start));
        starts.into_iter().find(|(_, start)| says(start)).map(|(build_error, _)| build_error)
    }
}
