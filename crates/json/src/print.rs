//! Prints a tree as JSON, compact or in NiFi's pretty layout.

use crate::error::JsonError;
use crate::value::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Compact,
    /// A line for each member, with arrays kept inline.
    Pretty,
}

/// Checks a document and appends it, with its numbers and escapes spelled as NiFi spells them.
pub fn write_document(out: &mut String, json: &str, layout: Layout) -> Result<(), JsonError> {
    let value = Value::parse(json, usize::MAX)?;
    write(out, &value, (layout == Layout::Pretty).then_some(0));
    Ok(())
}

impl Value<'_> {
    pub fn to_json(&self) -> String {
        let mut out = String::new();
        write(&mut out, self, None);
        out
    }
}

/// `indent` is `None` for the compact layout.
fn write(out: &mut String, value: &Value, indent: Option<usize>) {
    let space = if indent.is_some() { " " } else { "" };
    match value {
        Value::Null => out.push_str("null"),
        Value::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
        Value::Number(text) => out.push_str(text),
        Value::Text(text) => out.extend(["\"", text, "\""]),
        Value::Array(elements) => {
            out.push('[');
            for (index, element) in elements.iter().enumerate() {
                out.extend([if index > 0 { "," } else { "" }, space]);
                write(out, element, indent);
            }
            out.extend([space, "]"]);
        }
        Value::Object(members) if members.is_empty() => out.extend(["{", space, "}"]),
        Value::Object(members) => {
            let inner = indent.map(|levels| levels + 1);
            for (index, (name, value)) in members.iter().enumerate() {
                out.push(if index > 0 { ',' } else { '{' });
                new_line(out, inner);
                out.extend(["\"", name, "\"", space, ":", space]);
                write(out, value, inner);
            }
            new_line(out, indent);
            out.push('}');
        }
    }
}

fn new_line(out: &mut String, indent: Option<usize>) {
    if let Some(levels) = indent {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", levels));
    }
}
