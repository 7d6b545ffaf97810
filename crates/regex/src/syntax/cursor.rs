//! Reads a pattern character by character, hiding `\Q...\E` quoting and `(?x)` comments from the grammar.

use super::sets;
use crate::{Flags, PatternError};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    Plain(char),
    Quoted(char),
    End,
}

pub(super) struct Cursor {
    /// Each token with its position in the pattern. The last is `End`.
    tokens: Vec<(Token, usize)>,
    /// The index of the next token. Save and restore it to look further ahead.
    pub index: usize,
    /// The flags in force here.
    pub flags: Flags,
}

impl Cursor {
    pub fn new(pattern: &str, flags: Flags) -> Self {
        let literal = flags.contains(Flags::LITERAL);
        let mut quoting = literal;
        let mut tokens = Vec::with_capacity(pattern.len() + 1);
        let mut characters = pattern.chars().zip(0..).peekable();
        while let Some((character, position)) = characters.next() {
            let toggle = if quoting { 'E' } else { 'Q' };
            if character == '\\' && !literal && characters.next_if(|&(next, _)| next == toggle).is_some() {
                quoting = !quoting;
            } else if quoting {
                tokens.push((Token::Quoted(character), position));
            } else {
                tokens.push((Token::Plain(character), position));
                tokens.extend(characters.next_if(|_| character == '\\').map(|(next, at)| (Token::Plain(next), at)));
            }
        }
        tokens.push((Token::End, pattern.chars().count()));
        Self { tokens, index: 0, flags }
    }

    pub fn has(&self, flag: Flags) -> bool {
        self.flags.contains(flag)
    }

    pub fn peek(&mut self) -> Token {
        let mut in_comment = false;
        loop {
            let token = self.tokens[self.index].0;
            match token {
                Token::End => return token,
                _ if !self.has(Flags::COMMENTS) => return token,
                Token::Plain(c) | Token::Quoted(c) if in_comment => {
                    in_comment = !sets::contains(&sets::line_endings(self.has(Flags::UNIX_LINES)), c);
                }
                Token::Plain('#') => in_comment = true,
                Token::Plain(' ' | '\t'..='\r') => {}
                _ => return token,
            }
            self.index += 1;
        }
    }

    pub fn next(&mut self) -> Token {
        self.peek();
        self.next_verbatim()
    }

    /// The next token, even if it is white space that `(?x)` would skip.
    pub fn next_verbatim(&mut self) -> Token {
        let token = self.tokens[self.index].0;
        self.index += usize::from(token != Token::End);
        token
    }

    /// Takes the next character if `convert` accepts it.
    pub fn take<T>(&mut self, convert: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let Token::Plain(character) = self.peek() else { return None };
        convert(character).inspect(|_| self.index += 1)
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take(|character| wanted(character).then_some(character))).collect()
    }

    /// Takes `expected` if all of it comes next.
    pub fn eat(&mut self, expected: &str) -> bool {
        let start = self.index;
        let found = expected.chars().all(|character| self.next() == Token::Plain(character));
        if !found {
            self.index = start;
        }
        found
    }

    pub fn expect(&mut self, expected: &str) -> Result<(), PatternError> {
        if self.eat(expected) { Ok(()) } else { Err(self.error(format!("expected `{expected}`"))) }
    }

    /// An error at the next token.
    pub fn error(&self, reason: impl Into<String>) -> PatternError {
        self.error_at(self.index, reason)
    }

    pub fn error_at(&self, index: usize, reason: impl Into<String>) -> PatternError {
        PatternError { reason: reason.into(), position: self.tokens[index].1 }
    }
}
