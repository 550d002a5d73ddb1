//! The wording of explanations.

pub mod board;
pub mod floor;

use num_bigint::BigUint;
use tiltile_i18n::{Language, grouped, say};

/// How many shortest routes there are. A count too long to read is given by its first digits.
pub fn route_count(count: &BigUint, language: Language) -> String {
    let digits = count.to_string();
    if digits == "1" {
        return say!(language, explain::only_route);
    }
    if digits.len() <= 30 {
        return say!(language, explain::route_count, count = grouped(digits));
    }
    let count = format!("{}.{} x 10^{}", &digits[..1], &digits[1..4], digits.len() - 1);
    say!(language, explain::route_count_roughly, count)
}
