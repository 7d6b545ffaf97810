//! Runs the scanner over a stream, holding only the part being read.

use std::io::BufRead;

use crate::MAX_HELD_BYTES;
use crate::error::{Fault, JsonError};
use crate::scan::{Scan, Scanner, Token};
use crate::split::SplitError;

const READ_SIZE: usize = 128 * 1024;

pub(crate) struct Window<R> {
    reader: R,
    text: String,
    /// Bytes that were read but end in the middle of a character.
    undecoded: Vec<u8>,
    /// How much of the stream lies before `text`.
    offset: u64,
    at: usize,
    depth: usize,
    finished: bool,
    max_string_length: usize,
}

impl<R: BufRead> Window<R> {
    pub fn new(reader: R, max_string_length: usize) -> Self {
        let (text, undecoded) = (String::new(), Vec::new());
        Self { reader, text, undecoded, offset: 0, at: 0, depth: 0, finished: false, max_string_length }
    }

    /// The place in the stream at which the text of the latest scan began.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Runs `step` from the current place, and again with more text whenever it runs out.
    #[inline]
    pub fn scan<T>(&mut self, mut step: impl FnMut(&mut Scanner) -> Scan<T>) -> Result<T, SplitError> {
        loop {
            let mut scanner = Scanner::new(&self.text, self.max_string_length);
            (scanner.at, scanner.depth) = (self.at, self.depth);
            match step(&mut scanner) {
                // A number that reaches the end of the window may go on beyond it.
                Ok(value) if self.finished || scanner.at < self.text.len() => {
                    (self.at, self.depth) = (scanner.at, scanner.depth);
                    return Ok(value);
                }
                Err(fault) if self.finished || fault != Fault::End => return Err(self.error(scanner.at, fault)),
                _ => self.refill()?,
            }
        }
    }

    /// Calls `item` at each item of the container just opened.
    pub fn items(
        &mut self,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<(), SplitError>,
    ) -> Result<(), SplitError> {
        let mut more = self.scan(|scanner| scanner.first_item(close))?;
        while more {
            item(self)?;
            more = self.scan(|scanner| scanner.next_item(close))?;
        }
        Ok(())
    }

    /// Passes over a value of any size.
    pub fn skip_value(&mut self) -> Result<(), SplitError> {
        let token = self.scan(|scanner| scanner.token())?;
        self.skip_rest(&token)
    }

    pub fn skip_rest(&mut self, token: &Token) -> Result<(), SplitError> {
        match token {
            Token::Array => self.items(b']', Self::skip_value),
            Token::Object => self.items(b'}', |window| {
                window.scan(|scanner| scanner.name())?;
                window.skip_value()
            }),
            _ => Ok(()),
        }
    }

    pub fn expect_end(&mut self) -> Result<(), SplitError> {
        self.scan(|scanner| if scanner.peek().is_ok() { Err(Fault::Trailing) } else { Ok(()) })
    }

    /// At least doubles what is held, so that rescanning a long value takes linear time in all.
    fn refill(&mut self) -> Result<(), SplitError> {
        self.text.drain(..self.at);
        self.offset += self.at as u64;
        self.at = 0;
        if self.text.len() >= MAX_HELD_BYTES {
            return Err(SplitError::ElementTooLarge);
        }
        let wanted = self.text.len().max(READ_SIZE);
        while self.undecoded.len() < wanted && !self.finished {
            let available = self.reader.fill_buf()?;
            let count = available.len().min(wanted - self.undecoded.len());
            self.undecoded.extend_from_slice(&available[..count]);
            self.reader.consume(count);
            self.finished = count == 0;
        }
        let decoded = match simdutf8::compat::from_utf8(&self.undecoded) {
            Ok(text) => text,
            Err(error) if error.error_len().is_none() && !self.finished => {
                self.undecoded.utf8_chunks().next().map_or("", |chunk| chunk.valid())
            }
            Err(error) => return Err(self.error(self.text.len() + error.valid_up_to(), Fault::Encoding)),
        };
        self.text.push_str(decoded);
        self.undecoded.drain(..decoded.len());
        Ok(())
    }

    fn error(&self, at: usize, fault: Fault) -> SplitError {
        JsonError { offset: self.offset + at as u64, fault }.into()
    }
}
