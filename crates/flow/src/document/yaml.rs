//! YAML to the tree. Scalars stay text, so `007`, `1.10` and `no` mean what they say.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use serde_saphyr::granit_parser::{Event, Marker, Parser, Placement, StrInput};

use super::{Entry, MAX_DEPTH, Node, Value};
use crate::problem::Fault;

/// How many bytes anchors and aliases may copy in all.
const COPY_BUDGET: usize = 64 << 20;
/// Text copied from a web page has these. YAML takes one for part of a name or a value.
const NO_BREAK_SPACE: char = '\u{a0}';
pub(super) const NO_BREAK_AFTER_KEY: &str = ":\u{a0}";

pub(crate) fn parse_yaml(text: &str) -> Result<Node, Fault> {
    let mut builder = Builder { text, parser: Parser::new_from_str(text), anchors: HashMap::new(), copied: 0 };
    let root = builder.node(0)?.unwrap_or_default();
    match builder.node(0)? {
        Some(second) if !second.is_null() => Err(Fault::new(second.offset, "a second YAML document follows the first")),
        _ => Ok(root),
    }
}

struct Builder<'t> {
    text: &'t str,
    parser: Parser<'t, StrInput<'t>>,
    anchors: HashMap<usize, Node>,
    copied: usize,
}

impl Builder<'_> {
    /// `None` at the end of a list, a map or the file.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Fault> {
        while let Some(next) = self.parser.next() {
            let (event, span) = next.map_err(|error| explain(self.text, self.offset(error.marker()), error.info()))?;
            let offset = self.offset(&span.start);
            if depth > MAX_DEPTH {
                return Err(too_deep(offset));
            }
            let (value, anchor) = match event {
                Event::Scalar { value, style, anchor_id, .. } => {
                    if style.is_plain() && (value.starts_with(NO_BREAK_SPACE) || value.contains(NO_BREAK_AFTER_KEY)) {
                        return Err(no_break_space(offset));
                    }
                    let null = style.is_plain() && matches!(&*value, "" | "~" | "null");
                    (if null { Value::Null } else { Value::Text(value.into()) }, anchor_id)
                }
                Event::SequenceStart { anchor_id, .. } => (self.list(depth + 1)?, anchor_id),
                Event::MappingStart { anchor_id, .. } => (self.map(depth + 1)?, anchor_id),
                Event::Alias { anchor_id, .. } => {
                    let target = self.anchors.get(&anchor_id);
                    let target = target.ok_or_else(|| Fault::new(offset, "this alias is inside its own anchor"))?;
                    charge(target, depth, &mut self.copied, offset)?;
                    (target.value.clone(), 0)
                }
                Event::Comment { value, placement: Placement::Right, .. } if value.starts_with('{') => {
                    return Err(Fault::new(offset, "YAML reads `#{` as a comment here; put the whole value in quotes"));
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => break,
                _ => continue,
            };
            let node = Node { offset, value };
            if anchor != 0 {
                charge(&node, depth, &mut self.copied, offset)?;
                self.anchors.insert(anchor, node.clone());
            }
            return Ok(Some(node));
        }
        Ok(None)
    }

    fn list(&mut self, depth: usize) -> Result<Value, Fault> {
        std::iter::from_fn(|| self.node(depth).transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn map(&mut self, depth: usize) -> Result<Value, Fault> {
        let mut entries = Vec::new();
        let mut seen = HashSet::new();
        while let Some(name) = self.node(depth)? {
            let offset = name.offset;
            let key = name.text().ok_or_else(|| Fault::new(offset, name.expected("a name as the key")))?.to_owned();
            if !seen.insert(key.clone()) {
                return Err(Fault::new(offset, format_args!("`{key}` appears twice in this map")));
            }
            entries.push(Entry { key, offset, node: self.node(depth)?.unwrap_or_default() });
        }
        Ok(Value::Map(entries))
    }

    fn offset(&self, marker: &Marker) -> usize {
        let from_characters = || self.text.char_indices().nth(marker.index()).map_or(self.text.len(), |found| found.0);
        marker.byte_offset().unwrap_or_else(from_characters)
    }
}

/// Adds the likely cause to the parser's complaint.
fn explain(text: &str, offset: usize, complaint: impl Display) -> Fault {
    let (before, rest) = text.split_at_checked(offset).unwrap_or_default();
    let advice = if rest.starts_with('*') {
        "; put a value that starts with `*` in quotes"
    } else if before.ends_with('$') && rest.starts_with('{') {
        "; between brackets or braces, put a value that holds `${` in quotes"
    } else {
        ""
    };
    Fault::new(offset, format_args!("not valid YAML: {complaint}{advice}"))
}

fn no_break_space(offset: usize) -> Fault {
    Fault::new(offset, "this has a no-break space; type a plain space, or put the text in quotes")
}

fn too_deep(offset: usize) -> Fault {
    Fault::new(offset, "the YAML is nested too deeply")
}

/// Adds the cost of a copy of `node` at `depth` to `copied`.
fn charge(node: &Node, depth: usize, copied: &mut usize, offset: usize) -> Result<(), Fault> {
    *copied += size_of::<Entry>() + node.text().map_or(0, str::len);
    if depth > MAX_DEPTH {
        return Err(too_deep(offset));
    }
    if *copied > COPY_BUDGET {
        return Err(Fault::new(offset, format_args!("aliases expand to more than {} MB", COPY_BUDGET >> 20)));
    }
    if let Value::List(items) = &node.value {
        return items.iter().try_for_each(|item| charge(item, depth + 1, copied, offset));
    }
    node.entries().iter().try_for_each(|entry| {
        *copied += entry.key.len();
        charge(&entry.node, depth + 1, copied, offset)
    })
}
