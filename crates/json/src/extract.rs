//! Evaluates a fixed set of paths against one document after another.

use std::borrow::Cow;
use std::ops::Range;

use crate::compact::{Compactor, Printed};
use crate::error::{JsonError, SelectError};
use crate::path::JsonPath;
use crate::scan::{Scanner, Trailing};
use crate::trie::{Starts, Trie};
use crate::value::{Fractions, Value};

/// Paths made only of names and indexes share one pass that allocates nothing. Any other path needs a tree.
#[derive(Debug, Clone)]
pub struct Extractor {
    paths: Vec<JsonPath>,
    trie: Option<Trie>,
    starts: Starts,
    compactor: Compactor,
    max_string_length: usize,
    trailing: Trailing,
}

/// A valid document, ready to give each path's result.
pub struct Extraction<'e, 'a> {
    extractor: &'e mut Extractor,
    json: &'a str,
    tree: Option<Value<'a>>,
}

/// What a path selected.
#[derive(Debug, PartialEq, Eq)]
pub enum Selected {
    Null,
    /// A string's bare text, a number or a boolean.
    Scalar(Text),
    /// An object, an array, or the list that an indefinite path gives; as compact JSON.
    Container(Text),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Text {
    /// These bytes of the document.
    Source(Range<usize>),
    Rewritten(String),
}

impl Text {
    pub fn as_str<'a>(&'a self, document: &'a str) -> &'a str {
        match self {
            Self::Source(range) => &document[range.clone()],
            Self::Rewritten(text) => text,
        }
    }
}

impl Extractor {
    /// `max_string_length` counts UTF-16 units.
    pub fn new(paths: Vec<JsonPath>, max_string_length: usize, trailing: Trailing) -> Self {
        let trie = Trie::new(paths.iter().map(JsonPath::path));
        Self { paths, trie, starts: Starts::default(), compactor: Compactor::default(), max_string_length, trailing }
    }

    pub fn read<'e, 'a>(&'e mut self, json: &'a str) -> Result<Extraction<'e, 'a>, JsonError> {
        let tree = Scanner::new(json, self.max_string_length).document(self.trailing, |scanner| match &self.trie {
            Some(trie) => trie.locate(scanner, &mut self.starts).map(|()| None),
            None => Value::read(scanner, Fractions::Exact).map(Some),
        })?;
        Ok(Extraction { extractor: self, json, tree })
    }
}

impl Extraction<'_, '_> {
    /// The result of the path that had this place in the extractor's list.
    #[inline]
    pub fn select(&mut self, path: usize) -> Result<Selected, SelectError> {
        let Extractor { paths, trie, starts, compactor, .. } = self.extractor;
        if let Some(tree) = &self.tree {
            return select_in_tree(&paths[path], tree);
        }
        let mut scanner = Scanner::new(self.json, usize::MAX);
        scanner.at = trie.as_ref().and_then(|trie| trie.start_of(path, starts)).ok_or(SelectError::NotFound)?;
        let container = matches!(scanner.peek(), Ok(b'{' | b'['));
        let mut rewritten = Vec::new();
        // The document was valid, which leaves one way for printing to fail.
        let text = match compactor.print(&mut scanner, &mut rewritten).map_err(|_| SelectError::LoneSurrogate)? {
            Printed::Null => return Ok(Selected::Null),
            Printed::Source(range) => Text::Source(range),
            Printed::Written => Text::Rewritten(String::from_utf8(rewritten).map_err(|_| SelectError::LoneSurrogate)?),
        };
        Ok(if container { Selected::Container(text) } else { Selected::Scalar(text) })
    }
}

fn select_in_tree(path: &JsonPath, tree: &Value) -> Result<Selected, SelectError> {
    let value = path.path().select(tree)?;
    let text = || value.to_plain().map(Cow::into_owned).map(Text::Rewritten).ok_or(SelectError::LoneSurrogate);
    match value {
        Value::Null => Ok(Selected::Null),
        Value::Array(_) | Value::Object(_) => text().map(Selected::Container),
        _ => text().map(Selected::Scalar),
    }
}
