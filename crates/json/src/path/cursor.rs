//! A place in the text of a path, with the limits that keep parsing and evaluation off the end of the stack.

use crate::error::PathError;
use crate::string;

const MAX_STEPS: usize = 256;
const MAX_NESTING: usize = 32;

pub(super) type Parse<T> = Result<T, PathError>;

pub(super) struct Cursor<'a> {
    text: &'a str,
    at: usize,
    /// Where the part being parsed ends.
    end: usize,
    steps: usize,
    nesting: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, end: text.len(), steps: 0, nesting: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|character| !keep(character)).unwrap_or(self.rest().len()))
    }

    pub fn skip_spaces(&mut self) -> &mut Self {
        self.take_while(|character| character == ' ');
        self
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, token: &str) -> Parse<()> {
        if self.skip_spaces().eat(token) { Ok(()) } else { Err(self.error(format!("expected '{token}'"))) }
    }

    /// The text between the delimiter at the cursor and its next unescaped twin.
    pub fn delimited(&mut self) -> Parse<&'a str> {
        let length = delimited_length(self.rest().as_bytes()).ok_or_else(|| self.error("this is never closed"))?;
        Ok(&self.take(length)[1..length - 1])
    }

    /// A string in either kind of quotes, in its normal spelling.
    pub fn quoted(&mut self) -> Parse<String> {
        self.delimited().map(string::normalize)
    }

    /// How far it is to the first byte outside brackets and strings that `stops` accepts, or to the end.
    pub fn distance_to(&self, mut stops: impl FnMut(&[u8], usize) -> bool) -> usize {
        let (bytes, mut at, mut open) = (self.rest().as_bytes(), 0, 0_usize);
        while at < bytes.len() && (open > 0 || !stops(bytes, at)) {
            match bytes[at] {
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                b'"' | b'\'' if open > 0 => at += delimited_length(&bytes[at..]).map_or(0, |length| length - 1),
                _ => {}
            }
            at += 1;
        }
        at
    }

    /// Parses the next `length` bytes as if nothing followed them.
    pub fn within<T>(&mut self, length: usize, parse: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let outer_end = std::mem::replace(&mut self.end, self.at + length);
        let parsed = self.nested(parse)?;
        (self.at, self.end) = (self.end, outer_end);
        Ok(parsed)
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.error(format!("the path nests more than {MAX_NESTING} deep")));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    pub fn count_step(&mut self) -> Parse<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(self.error(format!("the path has over {MAX_STEPS} steps"))) } else { Ok(()) }
    }

    pub fn error(&self, reason: impl Into<String>) -> PathError {
        PathError { position: self.text[..self.at].chars().count(), offset: self.at, reason: reason.into() }
    }
}

fn delimited_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}
