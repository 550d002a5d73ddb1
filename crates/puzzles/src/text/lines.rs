//! Splits a stream into lines, in bounded memory.

use std::collections::VecDeque;
use std::io::Read;

use tiltile_i18n::encoding_of;

use super::buffer::{Buffer, MAX_LOOKAHEAD};
use super::wrapper::{Wrapper, inside_block};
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
    /// Lines that have left the buffer and come first: those put back, and those from a wrapper.
    ahead: VecDeque<Line>,
    /// What the lines stand in, up to the first one that does not.
    wrapper: Option<Wrapper>,
    /// Whether a person is typing, so that waiting for one more line would look like a hang.
    pub interactive: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            buffer: Buffer::new(input),
            number: 1,
            column: 1,
            peeked: None,
            ahead: VecDeque::new(),
            wrapper: None,
            interactive: false,
        }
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
        if self.ahead.is_empty() && self.peeked.is_none() {
            self.peeked = self.scan()?;
            self.unwrap_peeked();
        }
        Ok(self.ahead.front().or(self.peeked.as_ref().map(|(line, _)| line)))
    }

    fn unwrap_peeked(&mut self) {
        let Some((wrapper, (line, _))) = self.wrapper.as_ref().zip(self.peeked.as_ref()) else {
            return;
        };
        match wrapper.open(line) {
            Some(inside) => {
                self.take_peeked();
                self.ahead.extend(inside);
            }
            None if line.kind == Kind::Blank => {}
            None => self.wrapper = None,
        }
    }

    /// If the next lines are a puzzle inside code or a post, gives what is inside them from now on.
    /// `stated` is the last number of its size line, if that has been read.
    pub fn look_inside(&mut self, stated: Option<usize>) -> Result<(), InputError> {
        let found = self.peek()?.and_then(Wrapper::of);
        let is_unread = self.ahead.is_empty();
        let Some((wrapper, inside)) = found.filter(|_| is_unread) else { return Ok(()) };
        let Some(whole) = self.take() else { return Ok(()) };
        let second = match inside.get(1) {
            Some(second) => Some(second.clone()),
            None => self.peek()?.and_then(|next| wrapper.open(next)?.into_iter().next()),
        };
        if second.is_some_and(|second| wrapper.holds_a_puzzle([&inside[0], &second], stated)) {
            self.ahead.extend(inside);
            self.wrapper = Some(wrapper);
            self.unwrap_peeked();
        } else {
            self.put_back(whole);
        }
        Ok(())
    }

    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// Consumes the next line that is not blank, if it is wanted.
    pub fn next_if(
        &mut self,
        wanted: impl FnOnce(&Line) -> bool,
    ) -> Result<Option<Line>, InputError> {
        Ok(if self.peek()?.is_some_and(wanted) { self.take() } else { None })
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, InputError> {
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
        self.ahead.front().map_or(self.number, |line| line.number)
    }

    /// The bytes that can be had without waiting, when they start a line.
    #[inline(always)]
    pub fn buffered(&self) -> &[u8] {
        let is_next = self.column == 1 && self.ahead.is_empty() && self.wrapper.is_none();
        if is_next { self.buffer.buffered() } else { &[] }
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
        self.ahead.pop_front().or_else(|| self.take_peeked())
    }

    fn take_peeked(&mut self) -> Option<Line> {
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
            let window = &buffered[..buffered.len().min(MAX_LOOKAHEAD)];
            let end = window[searched..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
            match end.map(|end| (searched + end, &buffered[searched + end..])) {
                Some((end, [b'\r', b'\n', ..])) => break (end, end + 2, false),
                // The other half of a CRLF may be yet to come.
                Some((end, [b'\r'])) if more => searched = end,
                Some((end, _)) => break (end, end + 1, false),
                None if window.len() == MAX_LOOKAHEAD => break (cut(window), cut(window), true),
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
        // Each line has an encoding of its own, since a stream cannot be read ahead.
        let (text, is_malformed) = encoding_of(raw).decode_without_bom_handling(raw);
        let line = Line::new(text.into_owned(), self.number, self.column, continues);
        // Only a floor can fill so long a line.
        if continues && line.kind == Kind::Prose && !line.starts_with_digit() {
            return Err(line.error(Cause::LineTooLong));
        }
        if is_malformed {
            return Err(line.error(Cause::NotText));
        }
        let has_mark = raw.iter().any(|byte| b"\"'`/".contains(byte));
        Ok(Some((has_mark.then(|| inside_block(&line)).flatten().unwrap_or(line), bytes)))
    }
}

/// Where to cut a long line, so that no number and no character is split.
fn cut(window: &[u8]) -> usize {
    let after_separator = window.iter().rposition(|byte| b" \t,;".contains(byte)).map(|at| at + 1);
    let before_character = || window.iter().rposition(|&byte| byte >= 0xc0).filter(|&at| at > 0);
    after_separator.or_else(before_character).unwrap_or(window.len())
}
