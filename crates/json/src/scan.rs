//! The JSON grammar: a cursor that validates tokens and hands out slices of the input.
//!
//! Forced inlining makes a pass about a quarter faster. It is off in debug builds, where it would swell the frames of
//! the recursive readers until the deepest document overflowed the stack.

use std::borrow::Cow;

use crate::MAX_DEPTH;
use crate::error::{Fault, JsonError};
use crate::string;

pub(crate) const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub(crate) type Scan<T> = Result<T, Fault>;

/// Views a document's bytes as text.
pub fn document_text(bytes: &[u8]) -> Result<&str, JsonError> {
    simdutf8::compat::from_utf8(bytes)
        .map_err(|error| JsonError { offset: error.valid_up_to() as u64, fault: Fault::Encoding })
}

/// What to do about text after the first document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trailing {
    /// For readers that leave the input as it is.
    Ignore,
    /// For readers whose result replaces the input.
    Refuse,
}

/// Where a string's characters lie, without its quotes.
#[derive(Clone, Copy)]
pub(crate) struct Quoted {
    pub start: usize,
    pub end: usize,
    pub has_escapes: bool,
}

/// The start of a value. Scalars have been consumed whole, containers up to their opening bracket.
pub(crate) enum Token {
    Null,
    Bool(bool),
    Number { start: usize, whole: bool },
    Text(Quoted),
    Array,
    Object,
}

pub(crate) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    pub depth: usize,
    max_string_length: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, max_string_length: usize) -> Self {
        Self { text, at: 0, depth: 0, max_string_length }
    }

    /// Reads a whole document, whose one value `read` consumes.
    #[inline]
    pub fn document<T>(mut self, trailing: Trailing, read: impl FnOnce(&mut Self) -> Scan<T>) -> Result<T, JsonError> {
        let outcome = self.start_of_document().and_then(|first| {
            let value = read(&mut self)?;
            // Nothing but a space ends a bare word: `12abc` is no number with text after it.
            let bare = !matches!(first, b'{' | b'[' | b'"');
            if bare && self.byte().is_ok_and(|next| !is_space(next)) {
                return Err(Fault::ExpectedValue);
            }
            if trailing == Trailing::Refuse && self.peek().is_ok() {
                return Err(Fault::Trailing);
            }
            Ok(value)
        });
        outcome.map_err(|fault| JsonError { offset: self.at as u64, fault })
    }

    #[inline]
    pub fn start_of_document(&mut self) -> Scan<u8> {
        match self.peek()? {
            b'n' if self.text[self.at..].starts_with("null") => Err(Fault::NullDocument),
            0xEF if self.text.starts_with(BYTE_ORDER_MARK) => Err(Fault::ByteOrderMark),
            first => Ok(first),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn byte(&self) -> Scan<u8> {
        self.text.as_bytes().get(self.at).copied().ok_or(Fault::End)
    }

    /// Moves past whitespace and shows the next byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn peek(&mut self) -> Scan<u8> {
        // Most gaps are empty or one space, and an inlined loop would take the registers of every caller.
        match self.text.as_bytes().get(self.at..) {
            Some(&[byte, ..]) if byte > b' ' => Ok(byte),
            Some(&[b' ', byte, ..]) if byte > b' ' => {
                self.at += 1;
                Ok(byte)
            }
            _ => self.peek_past_gap(),
        }
    }

    #[inline(never)]
    fn peek_past_gap(&mut self) -> Scan<u8> {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| is_space(byte)).count();
        self.byte()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn token(&mut self) -> Scan<Token> {
        match self.peek()? {
            b'"' => {
                let quoted = self.string()?;
                if quoted.end - quoted.start > self.max_string_length {
                    self.check_length(quoted)?;
                }
                Ok(Token::Text(quoted))
            }
            b'-' | b'0'..=b'9' => {
                let start = self.at;
                self.number().map(|whole| Token::Number { start, whole })
            }
            b'{' => self.open(Token::Object),
            b'[' => self.open(Token::Array),
            b't' => self.word("true").map(|()| Token::Bool(true)),
            b'f' => self.word("false").map(|()| Token::Bool(false)),
            b'n' => self.word("null").map(|()| Token::Null),
            _ => Err(Fault::ExpectedValue),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, container: Token) -> Scan<Token> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::Deep);
        }
        self.depth += 1;
        self.at += 1;
        Ok(container)
    }

    /// Whether the container just opened has an item. If not, it is closed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn first_item(&mut self, close: u8) -> Scan<bool> {
        if self.peek()? != close {
            return Ok(true);
        }
        self.at += 1;
        self.depth -= 1;
        Ok(false)
    }

    /// Whether another item follows. If not, the container is closed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_item(&mut self, close: u8) -> Scan<bool> {
        if self.peek()? == b',' {
            self.at += 1;
            return Ok(true);
        }
        if self.first_item(close)? { Err(Fault::ExpectedComma) } else { Ok(false) }
    }

    /// Calls `item` at each item of the container just opened.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn items(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Scan<()>) -> Scan<()> {
        let mut more = self.first_item(close)?;
        while more {
            item(self)?;
            more = self.next_item(close)?;
        }
        Ok(())
    }

    /// A member's name and its colon.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn name(&mut self) -> Scan<Quoted> {
        if self.peek()? != b'"' {
            return Err(Fault::ExpectedName);
        }
        let name = self.string()?;
        if self.peek()? != b':' {
            return Err(Fault::ExpectedColon);
        }
        self.at += 1;
        Ok(name)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip_value(&mut self) -> Scan<()> {
        match self.token()? {
            Token::Array => self.skip_elements(),
            Token::Object => self.skip_members(),
            _ => Ok(()),
        }
    }

    pub fn skip_elements(&mut self) -> Scan<()> {
        self.items(b']', Self::skip_value)
    }

    pub fn skip_members(&mut self) -> Scan<()> {
        self.items(b'}', |scanner| scanner.name().and_then(|_| scanner.skip_value()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn raw(&self, quoted: Quoted) -> &'a [u8] {
        &self.text.as_bytes()[quoted.start..quoted.end]
    }

    /// A string's characters in their one normal spelling: see [`string::normalize`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn normalized(&self, quoted: Quoted) -> Cow<'a, str> {
        let raw = &self.text[quoted.start..quoted.end];
        if quoted.has_escapes { Cow::Owned(string::normalize(raw)) } else { Cow::Borrowed(raw) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self) -> Scan<Quoted> {
        let start = self.at + 1;
        let end = string::next_special(self.text.as_bytes(), start);
        if self.text.as_bytes().get(end) == Some(&b'"') {
            self.at = end + 1;
            return Ok(Quoted { start, end, has_escapes: false });
        }
        self.at = end;
        self.escaped_string().map(|end| Quoted { start, end, has_escapes: true })
    }

    #[cold]
    fn escaped_string(&mut self) -> Scan<usize> {
        loop {
            match self.byte()? {
                b'"' => {
                    self.at += 1;
                    return Ok(self.at - 1);
                }
                b'\\' => self.escape()?,
                _ => return Err(Fault::Control),
            }
            self.at = string::next_special(self.text.as_bytes(), self.at);
        }
    }

    fn escape(&mut self) -> Scan<()> {
        self.at += 1;
        let hex_digits = match self.byte()? {
            b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' => 0,
            b'u' => 4,
            _ => return Err(Fault::Escape),
        };
        self.at += 1;
        for _ in 0..hex_digits {
            if !self.byte()?.is_ascii_hexdigit() {
                return Err(Fault::Escape);
            }
            self.at += 1;
        }
        Ok(())
    }

    #[cold]
    fn check_length(&mut self, quoted: Quoted) -> Scan<()> {
        if string::utf16_length(&self.text[quoted.start..quoted.end]) <= self.max_string_length {
            return Ok(());
        }
        self.at = quoted.start;
        Err(Fault::LongString)
    }

    /// Gives whether the number has neither fraction nor exponent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self) -> Scan<bool> {
        self.at += usize::from(self.byte()? == b'-');
        let start = self.at;
        self.digits()?;
        if self.text.as_bytes()[start] == b'0' && self.at > start + 1 {
            return Err(Fault::Number);
        }
        let whole_end = self.at;
        if self.byte() == Ok(b'.') {
            self.at += 1;
            self.digits()?;
        }
        if matches!(self.byte(), Ok(b'e' | b'E')) {
            self.at += 1;
            self.at += usize::from(matches!(self.byte()?, b'+' | b'-'));
            self.digits()?;
        }
        Ok(self.at == whole_end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn digits(&mut self) -> Scan<()> {
        if !self.byte()?.is_ascii_digit() {
            return Err(Fault::Number);
        }
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, word: &str) -> Scan<()> {
        let rest = &self.text.as_bytes()[self.at..];
        if rest.starts_with(word.as_bytes()) {
            self.at += word.len();
            return Ok(());
        }
        Err(if word.as_bytes().starts_with(rest) { Fault::End } else { Fault::ExpectedValue })
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}
