//! One sentence of advice for each common reason why a program does not build or start.

use tiltile_i18n::{Language, Localize, say};

use crate::toolchain::BuildErrorKind;

impl Localize for BuildErrorKind {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::MissingModule => say!(language, advice::missing_module),
            Self::NoMain => say!(language, advice::no_main),
            Self::MissingBody => say!(language, advice::missing_body),
            Self::NameClash => say!(language, advice::name_clash),
            Self::UnknownName => say!(language, advice::unknown_name),
            Self::VariableArray => say!(language, advice::variable_array),
            Self::StrayCharacter => say!(language, advice::stray_character),
            Self::Brackets => say!(language, advice::brackets),
            Self::Semicolon => say!(language, advice::semicolon),
            Self::Colon => say!(language, advice::colon),
            Self::Indentation => say!(language, advice::indentation),
            Self::OldPrint => say!(language, advice::old_print),
            Self::CheckedException => say!(language, advice::checked_exception),
            Self::UnsetLocal => say!(language, advice::unset_local),
            Self::MissingReturn => say!(language, advice::missing_return),
        }
    }
}
