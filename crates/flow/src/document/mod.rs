//! One tree for JSON, XML and YAML, in which every node knows its place in the file.

mod json;
mod object;
mod xml;
mod yaml;
mod yaml_text;

pub(crate) use json::{parse_json, to_json};
pub(crate) use object::Object;
pub(crate) use xml::parse_xml;
pub(crate) use yaml::parse_yaml;
pub(crate) use yaml_text::{to_yaml, to_yaml_line};

/// The deepest nesting that a document may have, which bounds every recursion over it. JSON's parser has the same.
const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node {
    pub offset: usize,
    pub value: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value {
    #[default]
    Null,
    Text(String),
    /// A number or truth value, as it is spelled.
    Literal(String),
    List(Vec<Node>),
    /// XML may repeat a key.
    Map(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub key: String,
    pub offset: usize,
    pub node: Node,
}

impl Node {
    pub fn literal(value: impl ToString) -> Self {
        Value::Literal(value.to_string()).into()
    }

    pub fn list<N: Into<Node>>(items: impl IntoIterator<Item = N>) -> Self {
        Value::List(items.into_iter().map(Into::into).collect()).into()
    }

    pub fn map<K: Into<String>, N: Into<Node>>(pairs: impl IntoIterator<Item = (K, N)>) -> Self {
        let entry = |(key, node): (K, N)| Entry { key: key.into(), offset: 0, node: node.into() };
        Value::Map(pairs.into_iter().map(entry).collect()).into()
    }

    pub fn empty_map() -> Self {
        Value::Map(Vec::new()).into()
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Literal(text) => Some(text),
            _ => None,
        }
    }

    /// Empty unless this is a map.
    pub fn entries(&self) -> &[Entry] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// A list's items. Anything else counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            Value::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key && !entry.node.is_null()).map(|entry| &entry.node)
    }

    pub fn text_at(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    pub fn is_null(&self) -> bool {
        self.value == Value::Null
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// Null, or a list or map with nothing in it.
    pub fn is_empty(&self) -> bool {
        self.items().is_empty() || self.is_map() && self.entries().is_empty()
    }

    /// Appends to a map.
    pub fn put(&mut self, key: impl Into<String>, node: impl Into<Node>) {
        if let Value::Map(entries) = &mut self.value {
            entries.push(Entry { key: key.into(), offset: 0, node: node.into() });
        }
    }

    /// Appends to a map, unless `node` is empty.
    pub fn put_any(&mut self, key: impl Into<String>, node: impl Into<Node>) {
        let node = node.into();
        if !node.is_empty() {
            self.put(key, node);
        }
    }

    /// Words for a value of the wrong kind.
    pub fn expected(&self, what: &str) -> String {
        match &self.value {
            Value::Null => format!("expected {what}, found nothing"),
            Value::Text(text) | Value::Literal(text) => format!("expected {what}, found `{text:.40}`"),
            Value::List(_) => format!("expected {what}, found a list"),
            Value::Map(_) => format!("expected {what}, found a map"),
        }
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { offset: 0, value }
    }
}

impl From<String> for Node {
    fn from(text: String) -> Self {
        Value::Text(text).into()
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Node {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl<N: Into<Node>> From<Option<N>> for Node {
    fn from(node: Option<N>) -> Self {
        node.map(Into::into).unwrap_or_default()
    }
}
