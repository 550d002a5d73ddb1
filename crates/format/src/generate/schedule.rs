//! The order of the random inputs: small ones, then the edges, then ever larger ones.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Few values, all near zero.
    Small,
    /// Few values, from the ends of their ranges and of any magnitude.
    Edges,
    /// Up to a few hundred values in each direction.
    Medium,
    /// The largest sizes and values, which show overflow, short arrays and slowness.
    Largest,
}

/// Shares `count` inputs out among the phases. Further ones go through the phases again.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub count: usize,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Small, Self::Edges, Self::Medium, Self::Largest];
}

impl Schedule {
    const MAX_LARGEST: usize = 12;

    /// Returns the phase of an input, and how far into it that is, from 0 to 1.
    pub fn place_of(self, number: u64) -> (Phase, f64) {
        let count = self.count.max(1);
        let (edges, medium, largest) = (count / 6, count / 16, (count / 8).min(Self::MAX_LARGEST));
        let lengths = [count - edges - medium - largest, edges, medium, largest];
        let mut rest = (number % count as u64) as usize;
        for (phase, length) in Phase::ALL.into_iter().zip(lengths) {
            if rest < length {
                return (phase, rest as f64 / length as f64);
            }
            rest -= length;
        }
        unreachable!("the lengths add up to the count")
    }
}
