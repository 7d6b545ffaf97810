//! XML to the tree.
//!
//! An element with only text becomes that text. Any other becomes a map of its attributes and children,
//! with its text, if it has no children, under `value`.

use std::error::Error;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{Entry, MAX_DEPTH, Node, Value};
use crate::problem::Fault;

#[derive(Default)]
struct Element {
    name: String,
    offset: usize,
    entries: Vec<Entry>,
    text: String,
    has_children: bool,
}

/// Gives a map that holds the root element.
pub(crate) fn parse_xml(text: &str) -> Result<Node, Fault> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut parents = Vec::new();
    let mut current = Element::default();
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            // The error itself says only "syntax error" or "ill-formed XML".
            invalid(reader.error_position() as usize, error.source().unwrap_or(&error))
        })?;
        match event {
            Event::Start(_) if parents.len() == MAX_DEPTH => return Err(invalid(offset, "it is nested too deeply")),
            Event::Start(_) if parents.is_empty() && current.has_children => {
                return Err(invalid(offset, "a second document follows the first"));
            }
            Event::Start(tag) => parents.push(std::mem::replace(&mut current, Element::open(&tag, offset)?)),
            Event::End(_) => {
                let child = std::mem::replace(&mut current, parents.pop().unwrap_or_default());
                current.entries.push(child.close());
                current.has_children = true;
            }
            Event::Text(text) => current.text.push_str(&text.xml10_content()),
            Event::CData(text) => current.text.push_str(&text.xml10_content()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                current.text.push_str(&escape::unescape(&reference).map_err(|error| invalid(offset, error))?);
            }
            Event::DocType(_) => return Err(Fault::new(offset, "a flow may not have a DOCTYPE, or define entities")),
            Event::Eof if parents.is_empty() => return Ok(Value::Map(current.entries).into()),
            Event::Eof => {
                let cause = format!("the file ends inside `<{}>`; it may have been cut off", current.name);
                return Err(invalid(offset, cause));
            }
            _ => {}
        }
    }
}

fn invalid(offset: usize, cause: impl std::fmt::Display) -> Fault {
    Fault::new(offset, format_args!("not valid XML: {cause}"))
}

impl Element {
    fn open(tag: &BytesStart<'_>, offset: usize) -> Result<Self, Fault> {
        let mut element = Self { name: tag.name().0.into(), offset, ..Self::default() };
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| invalid(offset, error))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| invalid(offset, error))?;
            element.push(attribute.key.0, value.into());
        }
        Ok(element)
    }

    fn push(&mut self, key: &str, text: String) {
        let offset = self.offset;
        self.entries.push(Entry { key: key.into(), offset, node: Node { offset, value: Value::Text(text) } });
    }

    fn close(mut self) -> Entry {
        let text = std::mem::take(&mut self.text);
        let value = if self.entries.is_empty() {
            Value::Text(text)
        } else {
            if !self.has_children && !text.trim().is_empty() {
                self.push("value", text);
            }
            Value::Map(self.entries)
        };
        Entry { key: self.name, offset: self.offset, node: Node { offset: self.offset, value } }
    }
}
