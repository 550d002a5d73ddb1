//! Splits a stream into lines, in bounded memory.

use std::borrow::Cow;
use std::io::Read;

use super::buffer::{Buffer, LONGEST_LOOK};
use super::{Cause, InputError, Kind, Line};

/// The lines of a stream that are not blank.
///
/// A line that was only peeked at stays in the buffer, so that the fast readers of clean text can
/// take over from the tolerant one at any line.
pub struct Lines<R> {
    buffer: Buffer<R>,
    /// The line and column of the first buffered byte.
    number: u64,
    column: usize,
    /// The next line, and the bytes that it spans.
    peeked: Option<(Line, usize)>,
    /// Whether a person is typing, so that waiting for one more line would look like a hang.
    pub interactive: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { buffer: Buffer::new(input), number: 1, column: 1, peeked: None, interactive: false }
    }

    /// The next line that is not blank.
    pub fn peek(&mut self) -> Result<Option<&Line>, InputError> {
        while self.peek_any()?.is_some_and(|line| line.kind == Kind::Blank) {
            self.take();
        }
        self.peek_any()
    }

    /// The next line, blank or not.
    pub fn peek_any(&mut self) -> Result<Option<&Line>, InputError> {
        if self.peeked.is_none() {
            self.peeked = self.scan()?;
        }
        Ok(self.peeked.as_ref().map(|(line, _)| line))
    }

    /// Consumes the next line that is not blank, if it is wanted.
    pub fn next_if(
        &mut self,
        wanted: impl FnOnce(&Line) -> bool,
    ) -> Result<Option<Line>, InputError> {
        Ok(if self.peek()?.is_some_and(wanted) { self.take() } else { None })
    }

    pub fn next(&mut self) -> Result<Option<Line>, InputError> {
        self.next_if(|_| true)
    }

    /// Where a puzzle breaks off early, blames the prose that comes next if the puzzle `resumes`
    /// after it. Otherwise the puzzle is simply short.
    pub fn refuse_interruption(
        &mut self,
        resumes: impl FnOnce(&Line) -> bool,
    ) -> Result<(), InputError> {
        let is_prose = |line: &Line| line.kind == Kind::Prose;
        let Some(prose) = self.next_if(is_prose)? else { return Ok(()) };
        while !self.interactive && self.next_if(is_prose)?.is_some() {}
        if self.interactive || self.peek()?.is_some_and(resumes) {
            return Err(prose.error(Cause::TextInsidePuzzle));
        }
        Ok(())
    }

    /// The number of the line after the last one consumed.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The bytes that can be had without waiting, when they start a line.
    #[inline(always)]
    pub fn buffered(&self) -> &[u8] {
        if self.column == 1 { self.buffer.buffered() } else { &[] }
    }

    /// Consumes whole lines from [`Self::buffered`].
    #[inline(always)]
    pub fn skip(&mut self, bytes: usize, lines: usize) {
        if bytes > 0 {
            self.buffer.consume(bytes);
            self.number += lines as u64;
            self.peeked = None;
        }
    }

    fn take(&mut self) -> Option<Line> {
        let (line, bytes) = self.peeked.take()?;
        self.buffer.consume(bytes);
        if line.continues {
            self.column += line.text.chars().count();
        } else {
            (self.number, self.column) = (self.number + 1, 1);
        }
        Some(line)
    }

    fn scan(&mut self) -> Result<Option<(Line, usize)>, InputError> {
        let (mut searched, mut more) = (0, true);
        let (length, bytes, continues) = loop {
            let buffered = self.buffer.buffered();
            let window = &buffered[..buffered.len().min(LONGEST_LOOK)];
            let end = window[searched..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
            match end.map(|end| (searched + end, &buffered[searched + end..])) {
                Some((end, [b'\r', b'\n', ..])) => break (end, end + 2, false),
                // The other half of a CRLF may be yet to come.
                Some((end, [b'\r'])) if more => searched = end,
                Some((end, _)) => break (end, end + 1, false),
                None if window.len() == LONGEST_LOOK => break (cut(window), cut(window), true),
                None if more => searched = window.len(),
                None if window.is_empty() => return Ok(None),
                None => break (window.len(), window.len(), false),
            }
            more = self.buffer.refill()?;
        };
        let raw = &self.buffer.buffered()[..length];
        if raw.contains(&0) {
            return Err(InputError::new(Cause::NotText, None));
        }
        let line = Line::new(decode(raw).into_owned(), self.number, self.column, continues);
        // Only a floor can fill so long a line.
        if continues && line.kind == Kind::Prose && !line.starts_with_digit() {
            return Err(line.error(Cause::LineTooLong));
        }
        Ok(Some((line, bytes)))
    }
}

/// Where to cut a long line, so that no number and no character is split.
fn cut(window: &[u8]) -> usize {
    let after_separator = window.iter().rposition(|byte| b" \t,;".contains(byte)).map(|at| at + 1);
    let before_character = || window.iter().rposition(|&byte| byte >= 0xc0).filter(|&at| at > 0);
    after_separator.or_else(before_character).unwrap_or(window.len())
}

/// Korean text in CP949 is hardly ever valid UTF-8, and a puzzle's own letters are the same in both.
fn decode(raw: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(raw) {
        return text.into();
    }
    let korean = encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(raw);
    korean.unwrap_or_else(|| encoding_rs::WINDOWS_1252.decode_without_bom_handling(raw).0)
}
