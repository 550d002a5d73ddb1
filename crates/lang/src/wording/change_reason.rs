//! One sentence for each reason to change a piece of code.

use tiltile_i18n::{Language, say};

use crate::mutation::ChangeReason;

impl ChangeReason {
    /// Words it for a change from `old` to `new`. Both must be printable.
    pub fn sentence(self, [old, new]: [&str; 2], language: Language) -> String {
        match self {
            Self::Boundary => say!(language, reasons::boundary, old),
            Self::OffByOne => say!(language, reasons::off_by_one, old),
            Self::WrongOperator => say!(language, reasons::wrong_operator, old, new),
            Self::WrongValue => say!(language, reasons::wrong_value, old, new),
            Self::WrongVariable => say!(language, reasons::wrong_variable, old, new),
            Self::WrongExpression => say!(language, reasons::wrong_expression, old, new),
            Self::WrongOrder => say!(language, reasons::wrong_order, old, new),
            Self::WrongExit => say!(language, reasons::wrong_exit, old, new),
            Self::WrongBranch => say!(language, reasons::wrong_branch),
            Self::WrongPlace => say!(language, reasons::wrong_place),
            Self::FirstValue => say!(language, reasons::first_value),
            Self::MissingExit => say!(language, reasons::missing_exit),
            Self::MissingTest => say!(language, reasons::missing_test),
            Self::MissingStatement => say!(language, reasons::missing_statement, new),
            Self::MissingReturn => say!(language, reasons::missing_return),
            Self::NeedlessTest => say!(language, reasons::needless_test),
            Self::NeedlessCode => say!(language, reasons::needless_code),
            Self::SharedGrid => say!(language, reasons::shared_grid),
            Self::ShadowedGlobal => say!(language, reasons::shadowed_global),
            Self::ShortArray => say!(language, reasons::short_array),
            Self::EmptyCollection => say!(language, reasons::empty_collection),
            Self::TextForNumber => say!(language, reasons::text_for_number),
            Self::SameObject => say!(language, reasons::same_object),
            Self::StrayLineEnd => say!(language, reasons::stray_line_end),
            Self::SortOrder => say!(language, reasons::sort_order),
            Self::Precision => say!(language, reasons::precision),
            Self::Overflow => say!(language, reasons::overflow),
            Self::LeftoverState => say!(language, reasons::leftover_state),
            Self::OutputFormat => say!(language, reasons::output_format),
            Self::RecursionDepth => say!(language, reasons::recursion_depth),
            Self::SlowInput => say!(language, reasons::slow_input),
            Self::RepeatedWork => say!(language, reasons::repeated_work),
            Self::Particular(sentence) => sentence(language),
        }
    }
}
