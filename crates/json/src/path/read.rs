//! The Expression Language's `jsonPath`.

use std::borrow::Cow;

use super::JsonPath;
use crate::error::{Fault, JsonError};
use crate::scan::{Scanner, Trailing};
use crate::trie::Starts;
use crate::value::{Fractions, Value};

impl JsonPath {
    /// What `jsonPath` gives: a list of one stands for its element, and null or a path that fails for empty text.
    /// Fails only when `json` is not JSON, or the result cannot be written as text.
    pub fn read_text<'a>(&self, json: &'a str) -> Result<Cow<'a, str>, JsonError> {
        let selected = Scanner::new(json, usize::MAX).document(Trailing::Ignore, |scanner| {
            let Some(trie) = &self.0.trie else {
                return Ok(self.path().select(&Value::read(scanner, Fractions::Rounded)?).ok());
            };
            let mut starts = Starts::default();
            trie.locate(scanner, &mut starts)?;
            let read = |start| Value::read(&mut Scanner::new(&json[start..], usize::MAX), Fractions::Rounded);
            trie.start_of(0, &starts).map(read).transpose()
        })?;
        let mut value = selected.as_ref().unwrap_or(&Value::Null);
        while let [only] = value.elements() {
            value = only;
        }
        match value {
            Value::Null => Ok("".into()),
            _ => value.to_plain().ok_or(JsonError { offset: 0, fault: Fault::LoneSurrogate }),
        }
    }
}
