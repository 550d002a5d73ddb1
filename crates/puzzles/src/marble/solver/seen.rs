//! A set of keys, by open addressing with nothing stored but the keys themselves.
//!
//! It is here in place of a general hash set because its owner decides when it grows and by how
//! much, which keeps a search within its memory limit, and because a slot can be prefetched.

use crate::{cpu, memory};

/// Every method takes keys of one and the same length, whose first word is not zero.
#[derive(Default)]
pub struct Seen {
    table: Vec<u64>,
    slots: usize,
    count: usize,
}

#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    let fold = |value: u64, factor: u64| {
        let product = u128::from(value) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    let mixed = key
        .iter()
        .fold(0x243f_6a88_85a3_08d3, |hash, word| fold(hash ^ word, 0x9e37_79b9_7f4a_7c15));
    fold(mixed, 0xd6e8_feb8_6659_fd93)
}

impl Seen {
    pub fn memory(&self) -> u64 {
        size_of_val(&self.table[..]) as u64
    }

    /// The fewest slots that would do after `incoming` more keys, if the present ones would not.
    pub fn slots_needed(&self, incoming: usize) -> Option<usize> {
        let keys = self.count + incoming;
        let slots = keys + keys / 4 + 1;
        (incoming > 0 && slots > self.slots).then_some(slots)
    }

    /// Slots follow the order of hashes, so this reads and writes both tables from end to end.
    #[inline(always)]
    pub fn grow(&mut self, slots: usize, words: usize) {
        let old = std::mem::replace(self, Self { table: vec![0; slots * words], slots, count: 0 });
        memory::will_fill(&self.table);
        for key in old.table.chunks_exact(words).filter(|key| key[0] != 0) {
            self.insert(key);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &[u64]) {
        cpu::prefetch(&self.table[self.home(key) * key.len()]);
    }

    /// Says whether the key is new. There must be room: see [`Self::slots_needed`].
    #[inline(always)]
    pub fn insert(&mut self, key: &[u64]) -> bool {
        let mut slot = self.home(key);
        loop {
            let stored = &mut self.table[slot * key.len()..][..key.len()];
            if stored[0] == 0 {
                stored.copy_from_slice(key);
                self.count += 1;
                return true;
            } else if stored.iter().zip(key).fold(0, |difference, (a, b)| difference | a ^ b) == 0 {
                return false;
            }
            slot = if slot + 1 == self.slots { 0 } else { slot + 1 };
        }
    }

    #[inline(always)]
    fn home(&self, key: &[u64]) -> usize {
        ((u128::from(hash(key)) * self.slots as u128) >> 64) as usize
    }
}
