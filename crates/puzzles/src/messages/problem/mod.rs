//! The wording of violations, rejections and mistakes.

mod mistakes;

use tiltile_i18n::{Language, Localize, grouped, printable, say};

use super::input::quoted;
use crate::problem::check::Rejection;
use crate::problem::validate::{Quantity, Rule, Violation, Wanted};
use crate::text::Place;

impl Localize for Violation {
    fn localize(&self, language: Language) -> String {
        let cause = self.rule.localize(language);
        let Some(Place { line, column, .. }) = self.place else { return cause };
        say!(language, input::at, line, column, cause)
    }
}

impl Localize for Rule {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::Encoding => say!(language, problem::encoding),
            Self::CarriageReturn => say!(language, problem::carriage_return),
            Self::Expected { wanted, found } => {
                let (wanted, found) = (wanted.localize(language), character(found, language));
                say!(language, problem::expected, wanted, found)
            }
            Self::LeadingZero => say!(language, problem::leading_zero),
            Self::OutOfRange { quantity, low, high } => {
                let quantity = quantity.localize(language);
                say!(language, problem::out_of_range, quantity, low, high)
            }
            Self::OpenBorder => say!(language, problem::open_border),
            Self::SecondPiece(piece) => say!(language, problem::second_piece, piece),
            Self::MissingPiece('R') => say!(language, input::no_red),
            Self::MissingPiece('B') => say!(language, input::no_blue),
            Self::MissingPiece(_) => say!(language, input::no_hole),
        }
    }
}

fn character(found: Option<char>, language: Language) -> String {
    match found {
        None => say!(language, problem::input_end),
        Some('\n') => say!(language, problem::line_end),
        Some(' ') => say!(language, problem::space),
        Some('\t') => say!(language, problem::tab),
        Some(char::REPLACEMENT_CHARACTER) => say!(language, problem::not_utf8),
        Some(found) => quoted(found),
    }
}

impl Localize for Wanted {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::Number(quantity) => quantity.localize(language),
            Self::Space => character(Some(' '), language),
            Self::LineEnd => character(Some('\n'), language),
            Self::Cell { rows, columns } => say!(language, problem::cell, rows, columns),
            Self::InputEnd => character(None, language),
        }
    }
}

impl Localize for Quantity {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::N => "N".to_owned(),
            Self::M => "M".to_owned(),
            Self::Pips { tile, of } => {
                say!(language, problem::pips, tile = grouped(tile), of = grouped(of))
            }
        }
    }
}

impl Localize for Rejection {
    fn localize(&self, language: Language) -> String {
        let illegal = |cause: &dyn Localize| {
            say!(language, problem::illegal_step, cause = cause.localize(language))
        };
        match self {
            Self::Empty => say!(language, problem::empty),
            Self::NotANumber { found } => {
                say!(language, problem::not_a_number, found = printable(found))
            }
            Self::ExtraOutput { found } => {
                say!(language, problem::extra_output, found = printable(found))
            }
            Self::WrongNumber { expected, found } => {
                say!(language, problem::wrong_number, expected, found)
            }
            Self::CountMismatch { listed: 0, .. } => say!(language, problem::missing_route),
            Self::CountMismatch { count, listed } => {
                say!(language, problem::count_mismatch, count, listed)
            }
            Self::SpacedRoute => say!(language, problem::spaced_route),
            Self::IllegalTilt(error) => illegal(error),
            Self::BlueDrops { step } => say!(language, problem::blue_drops, step),
            Self::RedStays => say!(language, problem::red_stays),
            Self::OverLimit { found, limit } => say!(language, problem::over_limit, found, limit),
            Self::IllegalStep(error) => illegal(error),
            Self::WrongGoal { expected, found } => {
                say!(language, problem::wrong_goal, expected, found)
            }
            Self::NotShortest { shortest, found } => {
                say!(language, problem::not_shortest, shortest, found)
            }
        }
    }
}
