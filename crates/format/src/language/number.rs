//! The values in an input: exact decimal numbers, and text.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// A number is `units` / 10<sup>`decimals`</sup>. Arithmetic saturates at about 10<sup>36</sup>.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    units: i128,
    decimals: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Number(Number),
    Text(String),
}

impl Number {
    pub const MAX_DECIMALS: u32 = 18;
    /// The width of any range then fits in an `i128`, with room to spare.
    const MAX_UNITS: i128 = 10i128.pow(36);

    pub fn new(units: i128, decimals: u32) -> Self {
        Self { units: units.clamp(-Self::MAX_UNITS, Self::MAX_UNITS), decimals }
    }

    /// Reads a number that is written plainly, so that printing it gives the same text.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let is_plain = (whole == "0" || !whole.is_empty() && !whole.starts_with('0'))
            && !digits.ends_with('.')
            && fraction.len() <= Self::MAX_DECIMALS as usize;
        let units = whole.chars().chain(fraction.chars()).try_fold(0, |units: i128, digit| {
            Some(units * 10 + i128::from(digit.to_digit(10)?)).filter(|it| *it <= Self::MAX_UNITS)
        })?;
        let sign = if digits == text { 1 } else { -1 };
        (is_plain && (units > 0 || sign > 0))
            .then(|| Self::new(sign * units, fraction.len() as u32))
    }

    pub fn decimals(self) -> u32 {
        self.decimals
    }

    /// Returns it in units of 10<sup>-`decimals`</sup>, rounded down.
    pub fn floor(self, decimals: u32) -> i128 {
        match decimals.checked_sub(self.decimals) {
            Some(0) => self.units,
            Some(more) => Self::new(self.units.saturating_mul(10i128.pow(more)), 0).units,
            None => self.units.div_euclid(10i128.pow(self.decimals - decimals)),
        }
    }

    pub fn ceiling(self, decimals: u32) -> i128 {
        -self.negated().floor(decimals)
    }

    pub fn negated(self) -> Self {
        Self { units: -self.units, ..self }
    }

    pub fn integer(self) -> Option<i128> {
        (self.decimals == 0).then_some(self.units)
    }

    /// Applies `operation` to both numbers, in the finer of their units.
    pub fn combined(self, other: Self, operation: fn(i128, i128) -> Option<i128>) -> Option<Self> {
        let decimals = self.decimals.max(other.decimals);
        Some(Self::new(operation(self.floor(decimals), other.floor(decimals))?, decimals))
    }

    pub fn times(self, other: Self) -> Option<Self> {
        let decimals = self.decimals + other.decimals;
        (decimals <= Self::MAX_DECIMALS)
            .then(|| Self::new(self.units.saturating_mul(other.units), decimals))
    }

    /// Returns the whole part, and the rest in the finest units.
    fn parts(self) -> (i128, i128) {
        let one = 10i128.pow(self.decimals);
        let rest = self.units.rem_euclid(one) * 10i128.pow(Self::MAX_DECIMALS - self.decimals);
        (self.units.div_euclid(one), rest)
    }
}

impl From<i128> for Number {
    fn from(units: i128) -> Self {
        Self::new(units, 0)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.decimals == other.decimals {
            true => self.units.cmp(&other.units),
            false => self.parts().cmp(&other.parts()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts().hash(state);
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.decimals == 0 {
            return self.units.fmt(formatter);
        }
        let (one, units) = (10i128.pow(self.decimals), self.units.abs());
        let (sign, width) = (if self.units < 0 { "-" } else { "" }, self.decimals as usize);
        write!(formatter, "{sign}{}.{:0width$}", units / one, units % one)
    }
}

impl Value {
    /// Reads a word as a number, if it is one.
    pub fn parse(word: &str) -> Self {
        Number::parse(word).map_or_else(|| Self::Text(word.into()), Self::Number)
    }

    pub fn number(&self) -> Option<Number> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Text(_) => None,
        }
    }

    pub fn integer(&self) -> Option<i128> {
        self.number()?.integer()
    }

    /// Returns the characters that it is written with.
    pub fn characters(&self) -> Vec<char> {
        self.to_string().chars().collect()
    }

    /// Returns a number itself, and a text's length.
    pub fn measure(&self) -> Number {
        match self {
            Self::Number(number) => *number,
            Self::Text(text) => (text.chars().count() as i128).into(),
        }
    }
}

impl From<i128> for Value {
    fn from(units: i128) -> Self {
        Self::Number(units.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}
