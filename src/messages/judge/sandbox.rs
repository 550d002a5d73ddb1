//! Why there is no sandbox, and what was left undone for that.

use super::report::clipped;
use crate::judge::executor::SandboxFailure;
use crate::messages::{Language, Localize, printable, printable_path, say};
use crate::toolchain::OutsideEffect;

impl Localize for SandboxFailure {
    fn localize(&self, language: Language) -> String {
        let first_line = |text: &str| clipped(text.trim().lines().next().unwrap_or("…"));
        match self {
            Self::Unavailable(message) => {
                say!(language, sandbox::unavailable, message = first_line(message))
            }
            Self::Escaped(escapes) => say!(language, sandbox::escaped, escapes),
            Self::BlocksTool { program, message } => {
                let (program, message) = (printable_path(program), first_line(message));
                say!(language, sandbox::blocks_tool, program, message)
            }
        }
    }
}

impl Localize for OutsideEffect {
    fn localize(&self, language: Language) -> String {
        let file =
            self.file.as_deref().map_or_else(|| say!(language, sandbox::the_source), printable);
        say!(language, sandbox::not_edited, name = clipped(&self.name), file)
    }
}
