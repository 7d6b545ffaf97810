//! JSON to and from the tree.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Entry, Node, Value};
use crate::problem::Fault;

/// A value is placed at its key, and a map at its first key.
pub(crate) fn parse_json(text: &str) -> Result<Node, Fault> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let node = Seed { text, offset: 0 }.deserialize(&mut parser);
    node.and_then(|node| parser.end().map(|()| node)).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = error.to_string();
        let cause = match message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0) {
            _ if error.is_eof() => "the file ends too soon; it may have been cut off",
            "recursion limit exceeded" => "it is nested too deeply",
            cause => cause,
        };
        Fault::new(line_start + error.column().saturating_sub(1), format_args!("not valid JSON: {cause}"))
    })
}

pub(crate) fn to_json(node: &Node) -> String {
    format!("{:#}\n", json_value(node))
}

fn json_value(node: &Node) -> serde_json::Value {
    match &node.value {
        Value::Null => serde_json::Value::Null,
        Value::Text(text) => text.as_str().into(),
        Value::Literal(text) => text.parse().unwrap_or_default(),
        Value::List(items) => items.iter().map(json_value).collect(),
        Value::Map(entries) => entries.iter().map(|entry| (entry.key.as_str(), json_value(&entry.node))).collect(),
    }
}

#[derive(Clone, Copy)]
struct Seed<'t> {
    text: &'t str,
    offset: usize,
}

impl Seed<'_> {
    fn node<E>(self, value: Value) -> Result<Node, E> {
        Ok(Node { offset: self.offset, value })
    }
}

impl<'t> DeserializeSeed<'t> for Seed<'t> {
    type Value = Node;

    fn deserialize<D: Deserializer<'t>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'t> Visitor<'t> for Seed<'t> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        self.node(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        self.node(Value::Literal(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        self.node(Value::Literal(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        self.node(Value::Literal(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        self.node(Value::Literal(format!("{value:?}")))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        self.node(Value::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut list: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        self.node(Value::List(items))
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        // A raw key is a slice of the text, which gives its place.
        while let Some(raw) = map.next_key::<&RawValue>()? {
            let offset = raw.get().as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
            let key = String::deserialize(raw).map_err(A::Error::custom)?;
            entries.push(Entry { key, offset, node: map.next_value_seed(Seed { offset, ..self })? });
        }
        Ok(Node { offset: entries.first().map_or(self.offset, |first| first.offset), value: Value::Map(entries) })
    }
}
