//! Everything that depends on the processor, behind safe functions.
//!
//! A plain `cargo install` builds for the oldest x86-64. Hot loops are therefore written once and
//! compiled twice, and the AVX2 copy is chosen at run time.

/// The instructions that hot loops may use. Only [`Cpu::detect`] can vouch for AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    avx2: bool,
}

impl Cpu {
    /// The path that every processor can take.
    #[cfg(any(test, fuzzing))]
    pub const PORTABLE: Self = Self { avx2: false };

    /// The best path that this processor can take.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Self { avx2 }
    }

    /// Runs `work` with these instructions. Only code that is inlined into it gains, so mark the
    /// closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `detect` found each of these features.
            return unsafe { with_avx2(work) };
        }
        work()
    }

    /// Compares each byte with `needle`. Bit `i` of the result says whether `bytes[i] == needle`.
    #[inline(always)]
    pub fn find_byte(self, bytes: &[u8; 128], needle: u8) -> u128 {
        let mut found = 0;
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            use std::arch::x86_64::{
                _mm256_cmpeq_epi8, _mm256_loadu_si256, _mm256_movemask_epi8, _mm256_set1_epi8,
            };
            for (index, lane) in bytes.as_chunks::<32>().0.iter().enumerate() {
                // SAFETY: `detect` found AVX2, and the unaligned load reads the 32 bytes of `lane`.
                let bits = unsafe {
                    let lane = _mm256_loadu_si256(lane.as_ptr().cast());
                    _mm256_movemask_epi8(_mm256_cmpeq_epi8(lane, _mm256_set1_epi8(needle as i8)))
                };
                found |= u128::from(bits as u32) << (32 * index);
            }
            return found;
        }
        for (index, word) in bytes.as_chunks::<8>().0.iter().enumerate() {
            let difference = u64::from_le_bytes(*word) ^ (EACH_BYTE * u64::from(needle));
            let nonzero = ((difference & (EACH_BYTE * 0x7f)) + EACH_BYTE * 0x7f) | difference;
            found |= u128::from(top_bits(!nonzero)) << (8 * index);
        }
        found
    }
}

/// Multiplying a byte by this repeats it eight times.
pub const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Gathers the top bit of each byte: that of byte `i` becomes bit `i`.
#[inline(always)]
pub fn top_bits(word: u64) -> u8 {
    ((word & (EACH_BYTE * 0x80)).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

/// Starts to bring `item` into the cache, and does not wait for it.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that the program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(item).cast(), _MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn both_paths_find_exactly_the_equal_bytes() {
        let mut random = Random::new(1);
        let alphabet = [0, 1, b'"', b'#', 0x7f, 0x80, b'#' | 0x80, 0xff];
        for _ in 0..2000 {
            let bytes = std::array::from_fn(|_| *random.pick(&alphabet));
            let needle = *random.pick(&alphabet);
            let expected = (0..128).filter(|&at| bytes[at] == needle).map(|at| 1 << at).sum();
            for cpu in [Cpu::PORTABLE, Cpu::detect()] {
                assert_eq!(cpu.run(|| cpu.find_byte(&bytes, needle)), expected);
            }
        }
    }
}
