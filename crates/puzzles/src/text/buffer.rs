//! A buffer over a stream, which turns UTF-16 into UTF-8 on the way in.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE};

/// Small enough to stay in the cache while it is parsed.
pub const CAPACITY: usize = 1 << 16;
/// Callers refill only while they hold less than this, which leaves room to read into.
pub const MAX_LOOKAHEAD: usize = CAPACITY / 2;
/// Most input is one small puzzle, which should not pay for a full buffer.
const FIRST_CAPACITY: usize = 1 << 12;

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

enum Encoding {
    Unknown,
    /// UTF-8 or CP949, which are told apart line by line.
    AsciiCompatible,
    Utf16(Box<Decoder>),
}

pub struct Buffer<R> {
    input: R,
    encoding: Encoding,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    finished: bool,
}

impl<R: Read> Buffer<R> {
    pub fn new(input: R) -> Self {
        let bytes = vec![0; FIRST_CAPACITY];
        Self { input, encoding: Encoding::Unknown, bytes, start: 0, end: 0, finished: false }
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
        let held = self.end;
        while self.end == held && !self.finished {
            match self.encoding {
                Encoding::Unknown => self.read_first_bytes()?,
                Encoding::AsciiCompatible => {
                    let count = read(&mut self.input, &mut self.bytes[self.end..])?;
                    self.end += count;
                    self.finished = count == 0;
                }
                Encoding::Utf16(_) => {
                    // UTF-8 is at most half as long again.
                    let mut raw = vec![0; (self.bytes.len() - self.end) / 2];
                    let count = read(&mut self.input, &mut raw)?;
                    self.finished = count == 0;
                    self.decode(&raw[..count]);
                }
            }
        }
        Ok(self.end > held)
    }

    fn read_first_bytes(&mut self) -> io::Result<()> {
        let mut count = 0;
        // Enough for any byte-order mark, and no more, since a person may have typed no more.
        while (count < 2 || self.bytes[..count] == UTF_8_MARK[..2]) && !self.finished {
            let more = read(&mut self.input, &mut self.bytes[count..])?;
            count += more;
            self.finished = more == 0;
        }
        let utf16 = match self.bytes[..count] {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
            _ => {
                self.encoding = Encoding::AsciiCompatible;
                self.start = if self.bytes[..count].starts_with(UTF_8_MARK) { 3 } else { 0 };
                self.end = count;
                return Ok(());
            }
        };
        self.encoding = Encoding::Utf16(Box::new(utf16.new_decoder_with_bom_removal()));
        let raw = std::mem::replace(&mut self.bytes, vec![0; CAPACITY]);
        self.decode(&raw[..count]);
        Ok(())
    }

    fn decode(&mut self, raw: &[u8]) {
        if let Encoding::Utf16(decoder) = &mut self.encoding {
            let (_, read, written, _) =
                decoder.decode_to_utf8(raw, &mut self.bytes[self.end..], self.finished);
            debug_assert_eq!(read, raw.len());
            self.end += written;
        }
    }
}

fn read(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
