//! Prints a tree as JSON, compact or in NiFi's pretty layout.

use crate::error::JsonError;
use crate::scan::{Scanner, Trailing};
use crate::value::{Fractions, Value};

/// Appends the document in the layout of NiFi's "Pretty Print": a line for each member, arrays kept inline.
pub fn write_pretty(out: &mut String, json: &str) -> Result<(), JsonError> {
    let read = |scanner: &mut _| Value::read(scanner, Fractions::Exact);
    Scanner::new(json, usize::MAX).document(Trailing::Refuse, read).map(|value| write(out, &value, Some(0)))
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
