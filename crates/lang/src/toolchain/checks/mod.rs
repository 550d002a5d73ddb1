//! The compiler's warnings and sanitizers, for C and C++: how to ask for them, and what they say.

mod functions;
mod reports;
#[cfg(test)]
mod tests;

use std::ffi::OsString;

pub use functions::{added_return, functions, unset_locals};
pub use reports::{in_compiler_messages, in_sanitizer_reports};

use super::{Compiler, Environment};
use crate::source::Edit;

pub struct Checks {
    /// What sets a variable to zero when it follows the name.
    pub zero: &'static str,
    /// A statement that returns such a zero.
    pub return_zero: &'static str,
    pub extra_flags: &'static str,
    /// Whether the sanitizer stops a function that ends without its `return`.
    pub watches_returns: bool,
}

/// How a source is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As the online judge builds it. Every verdict is this build's.
    Judged,
    /// With warnings and sanitizers, and with a fill pattern in every variable that is not set.
    Checked,
    /// The same, with zero in those variables.
    Zeroed,
    /// Unoptimised and quick to build, for an instrumented source.
    Instrumented,
}

/// One way to build a checked profile.
pub struct CheckedBuild {
    pub flags: Vec<OsString>,
    pub environment: Environment,
    pub has_sanitizers: bool,
}

/// A use of the language whose result is undefined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defect {
    pub kind: DefectKind,
    /// In the user's own file.
    pub line: Option<usize>,
    /// The function that lacks a `return`, or the variable that is not set.
    pub name: Option<String>,
    pub witness: Witness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefectKind {
    OutOfBounds,
    FreedMemory,
    BadAddress,
    MissingReturn,
    UnsetVariable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witness {
    Compiler,
    Run,
    /// A run that one of the library's assertions stopped there.
    Assertion,
    /// A run that died there.
    Crash,
}

impl DefectKind {
    /// Whether the two may be one defect. An index far enough outside its array is a bad address
    /// too.
    pub fn is_like(self, other: Self) -> bool {
        let is_bad_access = |kind| matches!(kind, Self::OutOfBounds | Self::BadAddress);
        self == other || is_bad_access(self) && is_bad_access(other)
    }

    /// Returns the name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::OutOfBounds => "out-of-bounds",
            Self::FreedMemory => "freed-memory",
            Self::BadAddress => "bad-address",
            Self::MissingReturn => "missing-return",
            Self::UnsetVariable => "unset-variable",
        }
    }
}

/// Unoptimised, a program builds sooner, every report has its own line, and GCC fills every variable.
const WARNINGS: &str = "-O0 -Wreturn-type -Wuninitialized -Warray-bounds -fdiagnostics-color=never";
/// All of them; those that our own few lines can serve; and none.
const SANITIZERS: [&str; 3] = [
    "-g1 -fsanitize=address,bounds,return -fsanitize-recover=address",
    "-fsanitize=bounds,return -include checks/handlers.h -Lchecks -Bchecks/",
    "",
];

macro_rules! environment {
    ($heap_fill:literal) => {
        &[
            ("LC_ALL", "C"),
            ("UBSAN_OPTIONS", "color=never"),
            (
                "ASAN_OPTIONS",
                concat!(
                    "halt_on_error=0:handle_abort=1:abort_on_error=0:color=never:print_legend=0:",
                    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:",
                    "detect_stack_use_after_return=0:allow_addr2line=1:malloc_fill_byte=",
                    $heap_fill
                ),
            ),
        ]
    };
}

impl Checks {
    /// What a checked build may need in its folder. GCC insists on a library and on the rules for
    /// linking it, though both may be empty.
    pub const FILES: [(&str, &str); 3] = [
        ("checks/handlers.h", include_str!("handlers.h")),
        ("checks/libubsan.a", "!<arch>\n"),
        ("checks/libsanitizer.spec", "*link_libubsan:\n\n\n"),
    ];

    /// Returns the ways to build `profile` over the usual `flags`, the best first. Old compilers
    /// cannot fill variables, and MinGW lacks the sanitizers' libraries. Visual Studio has none of
    /// these flags.
    pub fn variants(
        &self,
        profile: Profile,
        compiler: Compiler,
        flags: &[OsString],
    ) -> Vec<CheckedBuild> {
        let (fills, environment): (&[_], &[_]) = match profile {
            _ if compiler == Compiler::VisualStudio => return Vec::new(),
            Profile::Judged | Profile::Instrumented => return Vec::new(),
            Profile::Checked => (&["-ftrivial-auto-var-init=pattern", ""], environment!("190")),
            Profile::Zeroed => (&["-ftrivial-auto-var-init=zero"], environment!("0")),
        };
        let variant = |fill: &str, sanitizers: &str| {
            // Clang's `bounds` has a part that stops the program without a word.
            let is_silent = compiler != Compiler::Gcc && !sanitizers.is_empty();
            let excepted = if is_silent { "-fno-sanitize=local-bounds" } else { "" };
            let added = [WARNINGS, self.extra_flags, fill, sanitizers, excepted].join(" ");
            let usual = flags.iter().filter(|&flag| flag != "-w").cloned();
            CheckedBuild {
                flags: usual.chain(added.split_whitespace().map(OsString::from)).collect(),
                environment,
                has_sanitizers: !sanitizers.is_empty(),
            }
        };
        fills.iter().flat_map(|fill| SANITIZERS.map(|it| variant(fill, it))).collect()
    }
}

/// Makes a checked build go on where the library would stop it. Every line keeps its number.
pub fn without_assertions() -> Edit {
    // From GCC 15 on, an unoptimised build has them unless it is told not to.
    Edit::insert(0, "#undef _GLIBCXX_ASSERTIONS\n#define _GLIBCXX_NO_ASSERTIONS\n#line 1\n")
}
