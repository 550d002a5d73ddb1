//! The wording of what is found in a source.

use tiltile_i18n::{Language, Localize, clipped, printable, say, some_of};

use crate::source::PortabilityWarning;
use crate::toolchain::OutsideEffect;
use crate::toolchain::checks::{Defect, DefectKind, Witness};

impl Localize for PortabilityWarning {
    fn localize(&self, language: Language) -> String {
        clipped(&match self {
            Self::ClassNotMain(name) => say!(language, judge::class_not_main, name),
            Self::Package(name) => say!(language, judge::package, name),
            Self::FixedInput(name) => say!(language, judge::fixed_input, name),
            Self::FixedOutput(name) => say!(language, judge::fixed_output, name),
            Self::VisualStudio(names) => {
                say!(language, forms::visual_studio, names = some_of(names))
            }
            Self::OddSpaces { line } => say!(language, forms::odd_spaces, line),
            Self::SeveralFiles(names) => {
                say!(language, forms::several_files, names = some_of(names))
            }
            Self::Notebook => say!(language, forms::notebook),
            Self::CaseCount => say!(language, forms::case_count),
        })
    }
}

impl Localize for Defect {
    fn localize(&self, language: Language) -> String {
        let is_foreseen = self.witness == Witness::Compiler;
        let what = match (self.kind, self.name.as_deref().map(clipped)) {
            (DefectKind::OutOfBounds, _) if is_foreseen => say!(language, judge::may_overrun),
            (DefectKind::OutOfBounds, _) => say!(language, judge::out_of_bounds),
            (DefectKind::FreedMemory, _) => say!(language, judge::freed_memory),
            (DefectKind::BadAddress, _) => say!(language, judge::bad_address),
            (DefectKind::MissingReturn, name) => {
                let function = name.map_or(say!(language, judge::a_function), |it| it + "()");
                match is_foreseen {
                    true => say!(language, judge::may_lack_return, function),
                    false => say!(language, judge::missing_return, function),
                }
            }
            (DefectKind::UnsetVariable, Some(name)) if is_foreseen => {
                say!(language, judge::may_be_unset, name)
            }
            (DefectKind::UnsetVariable, Some(name)) => say!(language, judge::unset_variable, name),
            (DefectKind::UnsetVariable, None) => say!(language, judge::some_unset_variable),
        };
        match self.line {
            Some(line) => say!(language, judge::on_line, what, line),
            None => format!("{what}."),
        }
    }
}

impl Localize for OutsideEffect {
    fn localize(&self, language: Language) -> String {
        let file =
            self.file.as_deref().map_or_else(|| say!(language, sandbox::the_source), printable);
        match &self.name {
            Some(name) => say!(language, sandbox::not_edited, name = clipped(name), file),
            None => say!(language, sandbox::not_parsed, file),
        }
    }
}
