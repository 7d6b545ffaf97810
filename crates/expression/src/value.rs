//! The values that pass from function to function, and the casts between them.

use compact_str::{CompactString, ToCompactString};

use crate::{
    date::Instant,
    error::Result,
    number::Number,
    text::{Text, check_length, is_true},
};

/// What an expression gives, known when it is compiled. Any of them may turn out to be null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Text,
    Boolean,
    Number,
    Date,
    Instant,
}

impl Type {
    pub fn description(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Boolean => "a Boolean",
            Self::Number => "a number",
            Self::Date => "a date",
            Self::Instant => "an instant",
        }
    }
}

#[derive(Clone, Debug)]
// A whole word for the tag: packed into a spare byte, it made chains of functions a fifth slower.
#[repr(u64)]
pub(crate) enum Value<'a> {
    Null,
    Text(Text<'a>),
    /// Text in UTF-16 with half of a surrogate pair in it, which Java's indexes can leave. Functions that count, cut
    /// and join keep the halves; to all others a half is `?`.
    Halves(Box<[u16]>),
    Boolean(bool),
    Whole(i64),
    Decimal(f64),
    /// Milliseconds since 1970.
    Date(i64),
    Instant(Instant),
}

pub(crate) type Outcome<'a> = Result<Value<'a>>;

impl<'a> Value<'a> {
    pub const EMPTY: Self = Self::Text(Text::Borrowed(""));

    /// Text that a function has built, unless it is too long.
    #[inline]
    pub fn built(text: impl Into<CompactString>) -> Outcome<'a> {
        let text = text.into();
        check_length(text.len())?;
        Ok(Self::Text(Text::Owned(text)))
    }

    pub fn from_utf16(units: Vec<u16>) -> Outcome<'a> {
        check_length(units.len())?;
        CompactString::from_utf16(&units).map_or_else(|_| Ok(Self::Halves(units.into())), Self::built)
    }

    pub fn into_utf16(self) -> Vec<u16> {
        match self {
            Self::Halves(units) => units.into(),
            other => other.into_text().unwrap_or_default().encode_utf16().collect(),
        }
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// A date gives its milliseconds, which is how `equals` sees it. Where a date is to be shown, the compiler has
    /// put `toString` in, as that needs the time zone.
    #[inline]
    pub fn into_text(self) -> Option<Text<'a>> {
        match self {
            Self::Text(text) => Some(text),
            other => other.render(),
        }
    }

    /// The value as text or null, keeping the halves of surrogate pairs.
    #[inline]
    pub fn into_text_value(self) -> Self {
        match self {
            Self::Text(_) | Self::Halves(_) => self,
            other => other.render().into(),
        }
    }

    fn render(&self) -> Option<Text<'a>> {
        Some(Text::Owned(match self {
            Self::Null => return None,
            Self::Text(text) => return Some(text.clone()),
            Self::Boolean(boolean) => return Some(Text::Borrowed(if *boolean { "true" } else { "false" })),
            Self::Halves(units) => char::decode_utf16(units.iter().copied()).map(|c| c.unwrap_or('?')).collect(),
            Self::Whole(whole) | Self::Date(whole) => itoa::Buffer::new().format(*whole).into(),
            Self::Decimal(decimal) => millrace_json::java_double(*decimal),
            Self::Instant(instant) => instant.to_compact_string(),
        }))
    }

    /// Appends the text of the value. Null adds nothing.
    #[inline]
    pub fn write(&self, out: &mut String) {
        match self {
            Self::Text(text) => out.push_str(text),
            Self::Whole(whole) => out.push_str(itoa::Buffer::new().format(*whole)),
            other => out.push_str(&other.render().unwrap_or_default()),
        }
    }

    #[inline]
    pub fn boolean(&self) -> Option<bool> {
        match self {
            Self::Null => None,
            Self::Boolean(boolean) => Some(*boolean),
            Self::Text(text) => Some(is_true(text)),
            _ => Some(false),
        }
    }

    #[inline]
    pub fn number(&self) -> Result<Option<Number>> {
        Ok(match self {
            Self::Text(text) => Number::parse(text)?,
            Self::Whole(whole) | Self::Date(whole) => Some(Number::Whole(*whole)),
            Self::Decimal(decimal) => Some(Number::Decimal(*decimal)),
            Self::Instant(instant) => Some(Number::Whole(instant.millis())),
            Self::Null | Self::Halves(_) | Self::Boolean(_) => None,
        })
    }

    pub fn whole(&self) -> Result<Option<i64>> {
        Ok(self.number()?.map(Number::whole))
    }

    /// The two as one text, where null counts as empty.
    pub fn concat(self, other: Self) -> Outcome<'a> {
        if matches!(self, Self::Halves(_)) || matches!(other, Self::Halves(_)) {
            return Self::from_utf16([self.into_utf16(), other.into_utf16()].concat());
        }
        let mut text = self.into_text().unwrap_or_default().into_owned();
        text.push_str(&other.into_text().unwrap_or_default());
        Self::built(text)
    }
}

impl<'a> From<Text<'a>> for Value<'a> {
    #[inline]
    fn from(text: Text<'a>) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::Text(Text::Borrowed(text))
    }
}

impl From<bool> for Value<'_> {
    #[inline]
    fn from(boolean: bool) -> Self {
        Self::Boolean(boolean)
    }
}

impl From<Number> for Value<'_> {
    #[inline]
    fn from(number: Number) -> Self {
        match number {
            Number::Whole(whole) => Self::Whole(whole),
            Number::Decimal(decimal) => Self::Decimal(decimal),
        }
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
