//! A buffer over a stream, which turns UTF-16 into UTF-8 on the way in.

use std::io::{self, Chain, Empty, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytes;
use tiltile_i18n::decoding_reader;

/// Small enough to stay in the cache while it is parsed.
pub const CAPACITY: usize = 1 << 16;
/// Callers refill only while they hold less than this, which leaves room to read into.
pub const MAX_LOOKAHEAD: usize = CAPACITY / 2;
/// Most input is one small puzzle, which should not pay for a full buffer.
const FIRST_CAPACITY: usize = 1 << 12;

pub struct Buffer<R> {
    input: DecodeReaderBytes<Chain<R, Empty>, Vec<u8>>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
}

impl<R: Read> Buffer<R> {
    pub fn new(input: R) -> Self {
        // A chain never reads `input` again after its end, which at a terminal would wait.
        let input = decoding_reader(input.chain(io::empty()));
        Self { input, bytes: vec![0; FIRST_CAPACITY], start: 0, end: 0 }
    }

    #[inline(always)]
    pub fn buffered(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline(always)]
    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Waits for more bytes. Returns false at the end of the input.
    pub fn refill(&mut self) -> io::Result<bool> {
        if self.end > FIRST_CAPACITY / 2 && self.bytes.len() < CAPACITY {
            self.bytes.reserve_exact(CAPACITY - self.bytes.len());
            crate::memory::will_fill(self.bytes.spare_capacity_mut());
            self.bytes.resize(CAPACITY, 0);
        }
        self.bytes.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let count = loop {
            match self.input.read(&mut self.bytes[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        Ok(count > 0)
    }
}
