//! The fast readers agree with the tolerant one on any bytes, and none of them panics.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiltile::assert_readers_agree(bytes));
