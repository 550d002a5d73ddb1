//! The programming languages: how each is recognised, and what the online judge allows it.

use std::path::Path;
use std::time::Duration;

use super::process::Limits;
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    C,
    Cpp,
    Java,
    Kotlin,
    Python,
    PyPy,
    Node,
    Rust,
    Go,
}

impl Toolchain {
    pub fn of_source(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "kt" => Self::Kotlin,
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::Node,
            "rs" => Self::Rust,
            "go" => Self::Go,
            _ => return None,
        })
    }

    /// The runtime that a command such as `python3.12` or `java.exe` starts.
    pub fn of_command(program: &Path) -> Option<Self> {
        let name = program.file_stem()?.to_str()?.to_ascii_lowercase();
        Some(match name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.') {
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            "python" | "py" => Self::Python,
            "pypy" => Self::PyPy,
            "node" | "nodejs" => Self::Node,
            _ => return None,
        })
    }

    /// The name for people, and the name in JSON.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::C => ("C", "c"),
            Self::Cpp => ("C++", "cpp"),
            Self::Java => ("Java", "java"),
            Self::Kotlin => ("Kotlin", "kotlin"),
            Self::Python => ("Python", "python"),
            Self::PyPy => ("PyPy", "pypy"),
            Self::Node => ("JavaScript", "javascript"),
            Self::Rust => ("Rust", "rust"),
            Self::Go => ("Go", "go"),
        }
    }

    pub fn is_python(self) -> bool {
        matches!(self, Self::Python | Self::PyPy)
    }

    /// The problem's limits with the language's allowance. An unknown language gets none.
    pub fn limits(toolchain: Option<Self>, problem: Problem) -> Limits {
        let ((time_factor, seconds), (memory_factor, megabytes)) = match toolchain {
            None | Some(Self::C | Self::Cpp) => ((1, 0), (1, 0)),
            Some(Self::Java | Self::Kotlin) => ((2, 1), (2, 16)),
            Some(Self::Python) => ((3, 2), (2, 32)),
            Some(Self::PyPy) => ((3, 2), (2, 128)),
            Some(Self::Node) => ((3, 2), (2, 0)),
            Some(Self::Rust) => ((1, 0), (1, 16)),
            Some(Self::Go) => ((1, 2), (1, 512)),
        };
        Limits {
            time: problem.time_limit() * time_factor + Duration::from_secs(seconds),
            memory: problem.memory_limit() * memory_factor + (megabytes << 20),
        }
    }

    /// The default time for random cases, and for a whole verdict. A runtime that takes long to
    /// start gets more of both.
    pub fn budgets(toolchain: Option<Self>) -> (Duration, Duration) {
        let is_quick =
            matches!(toolchain, None | Some(Self::C | Self::Cpp | Self::Rust | Self::Go));
        let [random, deadline] = if is_quick { [3, 27] } else { [10, 56] }.map(Duration::from_secs);
        (random, deadline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_get_their_runtimes_allowance() {
        let limits = |command: &str| {
            let limits = Toolchain::limits(Toolchain::of_command(command.as_ref()), Problem::Totem);
            (limits.time.as_secs(), limits.memory >> 20)
        };
        assert_eq!(limits("./a.out"), (1, 256));
        assert_eq!(limits("/usr/bin/python3.12"), (5, 544));
        assert_eq!(limits("pypy3"), (5, 640));
        assert_eq!(limits("Java.exe"), (3, 528));
    }
}
