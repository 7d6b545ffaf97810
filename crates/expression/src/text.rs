//! Text that is borrowed where it can be, and Java's ideas of length and white space.

use std::{borrow::Cow, ops::Deref};

use compact_str::CompactString;

use crate::{Dialect, EvaluationError, error::Result};

/// The most bytes that a function may grow a text to.
const MAX_LENGTH: usize = 128 << 20;

/// Like `Cow<str>`, but a short owned text needs no allocation.
#[derive(Clone, Debug)]
// A whole word for the tag, as in `Value`.
#[repr(u64)]
pub(crate) enum Text<'a> {
    Borrowed(&'a str),
    Owned(CompactString),
}

impl<'a> Text<'a> {
    /// Keeps the part that `select` picks.
    pub fn narrow(self, select: impl FnOnce(&str) -> &str) -> Self {
        match self {
            Self::Borrowed(text) => Self::Borrowed(select(text)),
            Self::Owned(text) => Self::Owned(select(&text).into()),
        }
    }

    pub fn into_owned(self) -> CompactString {
        match self {
            Self::Borrowed(text) => text.into(),
            Self::Owned(text) => text,
        }
    }
}

impl Default for Text<'_> {
    fn default() -> Self {
        Self::Borrowed("")
    }
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Owned(text) => text,
        }
    }
}

impl<'a> From<Cow<'a, str>> for Text<'a> {
    #[inline]
    fn from(text: Cow<'a, str>) -> Self {
        match text {
            Cow::Borrowed(text) => Self::Borrowed(text),
            Cow::Owned(text) => Self::Owned(text.into()),
        }
    }
}

impl<'a> From<Text<'a>> for Cow<'a, str> {
    #[inline]
    fn from(text: Text<'a>) -> Self {
        match text {
            Text::Borrowed(text) => Cow::Borrowed(text),
            Text::Owned(text) => Cow::Owned(text.into()),
        }
    }
}

pub(crate) fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_LENGTH {
        return Err(EvaluationError::new(format_args!("the result would be longer than {} MiB", MAX_LENGTH >> 20)));
    }
    Ok(())
}

pub(crate) fn utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}

/// Strips spaces and ASCII control characters, as `String.trim` does.
#[inline]
pub(crate) fn java_trim(text: &str) -> &str {
    let start = text.bytes().take_while(|byte| *byte <= b' ').count();
    let end = text.len() - text[start..].bytes().rev().take_while(|byte| *byte <= b' ').count();
    &text[start..end]
}

/// Whether `isEmpty` holds. In 2.x that is `String.isBlank`, to which a no-break space is no space.
pub(crate) fn is_blank(text: &str, dialect: Dialect) -> bool {
    text.chars().all(|c| match (c, dialect) {
        (_, Dialect::V1) => c <= ' ',
        ('\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}', _) => false,
        _ => c.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&c),
    })
}

pub(crate) fn is_true(text: &str) -> bool {
    java_trim(text).eq_ignore_ascii_case("true")
}
