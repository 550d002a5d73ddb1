//! The numbers that shortest paths are counted in.
//!
//! An open floor with N = 5000 has 12 million tiles on its shortest paths, and their counts run to
//! 2,000 digits. A sentence shows four of those, so it need not add them all.

use std::ops::AddAssign;

use num_bigint::BigUint;

pub trait Count: Clone + From<u8> + Into<BigUint> + for<'a> AddAssign<&'a Self> {
    /// The bytes that it holds outside itself.
    fn heap_bytes(&self) -> usize;
}

impl Count for BigUint {
    fn heap_bytes(&self) -> usize {
        self.bits() as usize / 8
    }
}

/// `mantissa` times 2 to the `exponent`. It is exact below 2^127, which has 39 digits, and each
/// addition beyond that rounds down by less than one part in 2^125.
#[derive(Clone, Copy)]
pub struct RoundedCount {
    /// Below 2^127, so that two can be added.
    mantissa: u128,
    exponent: u32,
}

impl Count for RoundedCount {
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl From<u8> for RoundedCount {
    fn from(count: u8) -> Self {
        Self { mantissa: count.into(), exponent: 0 }
    }
}

impl From<RoundedCount> for BigUint {
    fn from(count: RoundedCount) -> Self {
        Self::from(count.mantissa) << count.exponent
    }
}

impl AddAssign<&Self> for RoundedCount {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        let exponent = self.exponent.max(other.exponent);
        let scaled = |it: &Self| it.mantissa.checked_shr(exponent - it.exponent).unwrap_or(0);
        let sum = scaled(self) + scaled(other);
        let carry = (sum >> 127) as u32;
        *self = Self { mantissa: sum >> carry, exponent: exponent + carry };
    }
}
