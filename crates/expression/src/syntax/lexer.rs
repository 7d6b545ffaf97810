//! Splits one expression into tokens. Where two kinds of token could start, the longer one wins.

use crate::{SyntaxError, parameters::unquote};

const NOT_IN_NAMES: [char; 17] =
    ['$', '{', '}', '(', ')', '[', ']', ',', ':', ';', '/', '*', '\'', ' ', '\t', '\r', '\n'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// One character, such as a bracket or a colon.
    Symbol,
    /// The name of an attribute or a function, or `true`, `false` or `null`.
    Word,
    Whole,
    Decimal,
    /// With its quotes.
    String,
    /// A whole `#{name}`.
    Parameter,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub offset: usize,
}

impl<'s> Token<'s> {
    pub fn is(&self, symbol: &str) -> bool {
        self.kind == Kind::Symbol && self.text == symbol
    }

    pub fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.offset, message)
    }

    pub fn unexpected(&self, expected: &str) -> SyntaxError {
        match self.kind {
            Kind::End => self.error(format!("expected {expected}, but the expression ends")),
            Kind::String => self.error(format!("expected {expected}, not a string")),
            _ => self.error(format!("expected {expected}, not {}", crate::error::excerpt(self.text))),
        }
    }

    pub fn parameter_name(&self) -> &'s str {
        let name = &self.text[2..self.text.len() - 1];
        unquote(name, if name.starts_with('"') { '"' } else { '\'' })
    }
}

pub(super) struct Lexer<'s> {
    text: &'s str,
    offset: usize,
}

impl<'s> Lexer<'s> {
    pub fn new(text: &'s str) -> Self {
        Self { text, offset: 0 }
    }

    pub fn next(&mut self) -> Result<Token<'s>, SyntaxError> {
        let (token, end) = self.scan()?;
        self.offset = end;
        Ok(token)
    }

    pub fn peek(&self) -> Result<Token<'s>, SyntaxError> {
        Ok(self.scan()?.0)
    }

    pub fn eat(&mut self, symbol: &str) -> Result<bool, SyntaxError> {
        Ok(self.peek()?.is(symbol) && self.next().is_ok())
    }

    pub fn expect(&mut self, symbol: &str, expected: &str) -> Result<Token<'s>, SyntaxError> {
        let token = self.next()?;
        if token.is(symbol) { Ok(token) } else { Err(token.unexpected(expected)) }
    }

    fn scan(&self) -> Result<(Token<'s>, usize), SyntaxError> {
        let rest = skip_blanks_and_comments(&self.text[self.offset..]);
        let offset = self.text.len() - rest.len();
        let word = match rest.starts_with(|c: char| c.is_ascii_digit()) {
            true => 0,
            false => rest.find(NOT_IN_NAMES).unwrap_or(rest.len()),
        };
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'#', b'{', ..] => match rest.find('}') {
                Some(close @ 3..) => (Kind::Parameter, close + 1),
                _ => return Err(SyntaxError::new(offset, "expected the name of a parameter and '}' after '#{'")),
            },
            [b'#', ..] => return Err(SyntaxError::new(offset, "a comment must end with a line break")),
            [b'\'' | b'"', ..] => match string_length(rest) {
                Ok(length) if length < word => (Kind::Word, word),
                Ok(length) => (Kind::String, length),
                Err(error) => return Err(SyntaxError::new(offset + error.offset, error.message)),
            },
            _ => match number(rest) {
                Some((kind, length)) if length >= word => (kind, length),
                _ if word == 0 || &rest[..word] == "." => (Kind::Symbol, 1),
                _ => (Kind::Word, word),
            },
        };
        Ok((Token { kind, text: &rest[..length], offset }, offset + length))
    }
}

/// A comment runs from `#` to the end of a line.
fn skip_blanks_and_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches([' ', '\t', '\r', '\n']);
        let after_first = text.strip_prefix('#').and_then(|comment| comment.strip_prefix(|c| c != '{'));
        match after_first.and_then(|comment| comment.split_once('\n')) {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}

fn string_length(text: &str) -> Result<usize, SyntaxError> {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'\n' | b'\r' | b'\t' => {
                return Err(SyntaxError::new(at, r"a string cannot hold a line break or a tab; write \n, \r or \t"));
            }
            _ if byte == text.as_bytes()[0] => return Ok(at + 1),
            _ => {}
        }
    }
    Err(SyntaxError::new(0, "the string is not closed"))
}

fn number(text: &str) -> Option<(Kind, usize)> {
    fn after_digits(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_ascii_digit())
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let after_integer = after_digits(unsigned);
    let mut rest = after_integer.strip_prefix('.').map_or(after_integer, after_digits);
    if matches!(&unsigned[..unsigned.len() - rest.len()], "" | ".") {
        return None;
    }
    let exponent = rest.strip_prefix(['e', 'E']).map(|exponent| exponent.strip_prefix(['+', '-']).unwrap_or(exponent));
    if let Some(exponent) = exponent.filter(|exponent| exponent.starts_with(|c: char| c.is_ascii_digit())) {
        rest = after_digits(exponent);
    }
    Some((if rest.len() == after_integer.len() { Kind::Whole } else { Kind::Decimal }, text.len() - rest.len()))
}
