//! The tree as YAML text, laid out for people and for line-based diffs.

use super::{Entry, Node, Value};

/// YAML allows a longer key only after `?`. Its limit is 1024.
const LONGEST_IMPLICIT_KEY: usize = 1000;

/// Maps and lists whose entries each take one line.
const ONE_LINE_EACH: [&str; 2] = ["connections", "layout"];

pub(crate) fn to_yaml(root: &Node) -> String {
    let mut out = String::new();
    write_entries(&mut out, root.entries(), 0, false);
    out
}

/// Any node on one line.
pub(crate) fn to_yaml_line(node: &Node) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    let entry = |entry: &Entry| format!("{}: {}", scalar(&entry.key, true), to_yaml_line(&entry.node));
    match &node.value {
        Value::Null => "null".into(),
        Value::Literal(text) => text.clone(),
        Value::Text(text) => scalar(text, true),
        Value::List(items) => format!("[{}]", join(items.iter().map(to_yaml_line).collect())),
        Value::Map(entries) => format!("{{{}}}", join(entries.iter().map(entry).collect())),
    }
}

fn write_entries(out: &mut String, entries: &[Entry], indent: usize, one_line: bool) {
    for entry in entries {
        out.push_str(&" ".repeat(indent));
        write_entry(out, entry, indent, one_line);
    }
}

fn write_entry(out: &mut String, Entry { key, node, .. }: &Entry, indent: usize, one_line: bool) {
    let name = scalar(key, false);
    if name.len() > LONGEST_IMPLICIT_KEY {
        out.push_str(&format!("? {name}\n{}:", " ".repeat(indent)));
    } else {
        out.push_str(&format!("{name}:"));
    }
    let one_line_each = ONE_LINE_EACH.contains(&key.as_str()) && node.get("type").is_none();
    match &node.value {
        Value::Text(text) => write_text(out, text, indent + 2),
        Value::Map(entries) if !one_line && !entries.is_empty() => {
            out.push('\n');
            write_entries(out, entries, indent + 2, one_line_each);
        }
        Value::List(items) if !one_line && (one_line_each || to_yaml_line(node).len() > 80) => {
            out.push('\n');
            items.iter().for_each(|item| write_item(out, item, indent + 2));
        }
        _ => out.push_str(&format!(" {}\n", to_yaml_line(node))),
    }
}

fn write_item(out: &mut String, item: &Node, indent: usize) {
    out.push_str(&format!("{}-", " ".repeat(indent)));
    match (&item.value, item.entries()) {
        (Value::Text(text), _) => write_text(out, text, indent + 2),
        (_, [entry]) => {
            out.push(' ');
            write_entry(out, entry, indent + 2, true);
        }
        _ => out.push_str(&format!(" {}\n", to_yaml_line(item))),
    }
}

/// Text of several lines becomes a block, if a block keeps it exactly.
fn write_text(out: &mut String, text: &str, indent: usize) {
    let body = text.strip_suffix('\n').unwrap_or(text);
    let fits_block = body.contains('\n')
        && !body.trim_start_matches('\n').starts_with([' ', '\t'])
        && body.rsplit('\n').next().is_some_and(|last| !last.trim().is_empty())
        && body.chars().all(|c| is_printable(c) || c == '\n' || c == '\t');
    if !fits_block {
        return out.push_str(&format!(" {}\n", scalar(text, false)));
    }
    out.push_str(if body.len() < text.len() { " |\n" } else { " |-\n" });
    for line in body.split('\n') {
        out.push_str(&format!("{}{line}\n", " ".repeat(if line.is_empty() { 0 } else { indent })));
    }
}

fn scalar(text: &str, in_brackets: bool) -> String {
    if is_plain(text) && !(in_brackets && text.contains([',', '[', ']', '{', '}', ':', '?'])) {
        return text.into();
    }
    if text.chars().all(is_printable) && text.contains(['"', '\\']) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let escape = |c: char| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
        _ if is_printable(c) => c.to_string(),
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Whether the text needs no quotes, both for our reader and for tools that guess types.
fn is_plain(text: &str) -> bool {
    let numeric = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(' ');
    let keyword =
        ["null", "yes", "no", "on", "off", "true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    text.starts_with(|c: char| c.is_alphanumeric() || "/$(_^".contains(c))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(super::yaml::NO_BREAK_AFTER_KEY)
        && !text.contains(" #")
        && text.chars().all(is_printable)
        && (!numeric || text.parse::<u64>().is_ok_and(|number| number.to_string() == text))
        && (!keyword || text == "true" || text == "false")
}

fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
