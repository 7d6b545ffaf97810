//! A document as a tree that borrows from its text, for the paths that one pass cannot answer.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::error::JsonError;
use crate::names::NameLog;
use crate::scan::{Scan, Scanner, Token, Trailing};
use crate::{number, string};

pub(crate) type Member<'a> = (Cow<'a, str>, Value<'a>);

/// Cheap to clone. Numbers, strings and names are held as they print, strings still escaped.
#[derive(Debug, Clone)]
pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    Array(Arc<[Value<'a>]>),
    Object(Arc<[Member<'a>]>),
}

/// What becomes of a fraction with more digits than a double holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fractions {
    Exact,
    Rounded,
}

impl<'a> Value<'a> {
    /// Reads a document that is to be written out again, and so must lose nothing.
    pub fn parse(json: &'a str, max_string_length: usize) -> Result<Self, JsonError> {
        Scanner::new(json, max_string_length)
            .document(Trailing::Refuse, |scanner| Self::read(scanner, Fractions::Exact))
    }

    pub fn read(scanner: &mut Scanner<'a>, fractions: Fractions) -> Scan<Self> {
        Builder { fractions, elements: Vec::new(), members: Vec::new(), names: NameLog::default() }.value(scanner)
    }

    pub fn text(plain: &str) -> Self {
        Self::Text(string::escape(plain).into())
    }

    pub fn whole(number: impl itoa::Integer) -> Self {
        Self::Number(itoa::Buffer::new().format(number).to_owned().into())
    }

    /// JSON has no infinity, so NiFi prints one as a string.
    pub fn double(number: f64) -> Self {
        let printed = number::java_double(number).into_string().into();
        if number.is_finite() { Self::Number(printed) } else { Self::Text(printed) }
    }

    /// Where a name repeats, its last value takes its first place.
    pub fn object(members: impl IntoIterator<Item = Member<'a>>) -> Self {
        Self::Object(members.into_iter().collect::<IndexMap<_, _>>().into_iter().collect())
    }

    pub fn member(&self, name: &str) -> Option<&Self> {
        self.members().iter().find(|(candidate, _)| candidate == name).map(|(_, value)| value)
    }

    pub fn members(&self) -> &[Member<'a>] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    pub fn elements(&self) -> &[Self] {
        if let Self::Array(elements) = self { elements } else { &[] }
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        self.elements().iter().chain(self.members().iter().map(|(_, value)| value))
    }

    pub fn is_container(&self) -> bool {
        matches!(self, Self::Array(_) | Self::Object(_))
    }

    pub fn as_double(&self) -> Option<f64> {
        if let Self::Number(text) = self { text.parse().ok() } else { None }
    }

    /// A string's text, or anything else as JSON; `None` for a string with half a surrogate pair.
    pub fn to_plain(&self) -> Option<Cow<'a, str>> {
        match self {
            Self::Text(Cow::Borrowed(raw)) => string::unescape(raw),
            Self::Text(raw) => string::unescape(raw).map(|text| text.into_owned().into()),
            Self::Number(text) => Some(text.clone()),
            _ => Some(self.to_json().into()),
        }
    }
}

/// Items wait on shared stacks, so that each container is allocated once, at its final size.
struct Builder<'a> {
    fractions: Fractions,
    elements: Vec<Value<'a>>,
    members: Vec<Member<'a>>,
    names: NameLog,
}

impl<'a> Builder<'a> {
    fn value(&mut self, scanner: &mut Scanner<'a>) -> Scan<Value<'a>> {
        match scanner.token()? {
            Token::Null => Ok(Value::Null),
            Token::Bool(value) => Ok(Value::Bool(value)),
            Token::Number { start, whole } => Ok(self.number(&scanner.text[start..scanner.at], whole)),
            Token::Text(quoted) => Ok(Value::Text(scanner.normalized(quoted))),
            Token::Array => self.array(scanner),
            Token::Object => self.object(scanner),
        }
    }

    fn number(&self, text: &'a str, whole: bool) -> Value<'a> {
        if !whole
            && self.fractions == Fractions::Rounded
            && let Ok(double) = text.parse()
        {
            return Value::double(double);
        }
        Value::Number(number::normalize(text, whole))
    }

    fn array(&mut self, scanner: &mut Scanner<'a>) -> Scan<Value<'a>> {
        let first = self.elements.len();
        scanner.items(b']', |scanner| self.value(scanner).map(|element| self.elements.push(element)))?;
        Ok(Value::Array(self.elements.drain(first..).collect()))
    }

    fn object(&mut self, scanner: &mut Scanner<'a>) -> Scan<Value<'a>> {
        let (first, first_name) = (self.members.len(), self.names.open());
        scanner.items(b'}', |scanner| {
            let name = scanner.name().map(|quoted| scanner.normalized(quoted))?;
            self.names.push(name.as_bytes());
            self.value(scanner).map(|value| self.members.push((name, value)))
        })?;
        let members = self.members.drain(first..);
        Ok(if self.names.close(first_name) { Value::object(members) } else { Value::Object(members.collect()) })
    }
}
