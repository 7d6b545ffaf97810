//! AttributesToJSON.

use millrace_api::prelude::*;
use millrace_json::{Layout, escape_supplementary, write_document, write_string};

const CORE_ATTRIBUTES: [&str; 8] =
    ["absolute.path", "alternate.identifier", "discard.reason", "filename", "mime.type", "path", "priority", "uuid"];

/// Writes a FlowFile's attributes as one JSON object, into an attribute or as the new content.
///
/// With neither a list nor a regular expression, every attribute is written.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.AttributesToJSON",
    tags("json", "attributes"),
    writes(
        "JSONAttributes" = "The object, when the destination is an attribute.",
        "mime.type" = "`application/json`, when the destination is the content."
    )
)]
pub struct AttributesToJSON {
    /// Names to write, separated by commas. They come out in the order that NiFi gives them, which is fixed for a list
    /// but is not the list's own.
    #[property("Attributes List", non_empty)]
    list: Option<NameList>,

    /// Attributes whose whole name matches are written too, sorted by name after those of the list.
    #[property("Attributes Regular Expression", non_empty)]
    pattern: Option<Env<Regex>>,

    /// Where the object goes.
    #[property("Destination", default = "flowfile-attribute")]
    destination: Destination,

    /// When every attribute is written, whether that includes `filename`, `path`, `absolute.path`, `uuid`, `mime.type`,
    /// `priority`, `discard.reason` and `alternate.identifier`.
    #[property("Include Core Attributes", default = "true")]
    include_core: bool,

    /// Write a listed attribute that is missing as `null`, not as an empty string.
    #[property("Null Value", default = "false")]
    missing_is_null: bool,

    /// How to write a value that is itself JSON.
    #[property("JSON Handling Strategy", default = "ESCAPED")]
    handling: Handling,

    /// Indent the object, with a line for each member.
    #[property("Pretty Print", default = "false", when("Destination", "flowfile-content"))]
    pretty: bool,

    #[state]
    json: String,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Destination {
    /// The attribute `JSONAttributes`.
    #[choice("flowfile-attribute")]
    Attribute,
    /// The content, which it replaces.
    #[choice("flowfile-content")]
    Content,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Handling {
    /// As a string, like any other.
    #[choice("ESCAPED")]
    Escaped,
    /// A value between `{` and `}`, or `[` and `]`, is written as an object or array, and must be valid JSON.
    #[choice("NESTED")]
    Nested,
}

#[derive(Routes)]
pub enum Route {
    /// The object was written.
    Success,
    /// A value that was to be nested is not JSON.
    #[route(failure)]
    Failure,
}

impl Transform for AttributesToJSON {
    type Route = Route;

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        self.write_object(file)?;
        if self.destination == Destination::Attribute {
            file.set("JSONAttributes", &self.json);
            return Ok(Route::Success);
        }
        if self.pretty {
            let compact = std::mem::take(&mut self.json);
            write_document(&mut self.json, &compact, Layout::Pretty)?;
        }
        // NiFi escapes emoji in content, though not in an attribute.
        if !self.json.is_ascii() && self.json.chars().any(|character| character.len_utf16() > 1) {
            self.json = escape_supplementary(&self.json);
        }
        file.set_content(cx.content(&self.json)?);
        file.set("mime.type", "application/json");
        Ok(Route::Success)
    }
}

impl AttributesToJSON {
    fn write_object(&mut self, file: &FlowFile) -> Result<()> {
        let list = self.list.as_ref().and_then(|list| list.0.as_deref());
        let listed = list.unwrap_or_default();
        let json = &mut self.json;
        json.clear();
        json.push('{');
        for Listed { name, label } in listed {
            json.push_str(label);
            match file.get(name) {
                Some(value) => self.handling.write(json, name, &value)?,
                None => json.push_str(if self.missing_is_null { "null" } else { "\"\"" }),
            }
            json.push(',');
        }
        if list.is_none() || self.pattern.is_some() {
            for (name, value) in file.attributes() {
                let wanted = match &self.pattern {
                    Some(pattern) => pattern.get().matches(name)? && listed.iter().all(|listed| listed.name != name),
                    None => self.include_core || !CORE_ATTRIBUTES.contains(&name),
                };
                if wanted {
                    write_label(json, name);
                    self.handling.write(json, name, &value)?;
                    json.push(',');
                }
            }
        }
        json.truncate(json.trim_end_matches(',').len());
        json.push('}');
        Ok(())
    }
}

impl Handling {
    #[inline]
    fn write(self, json: &mut String, name: &str, value: &str) -> Result<()> {
        if self == Self::Nested
            && let trimmed = trim(value)
            && let [b'{', .., b'}'] | [b'[', .., b']'] = trimmed.as_bytes()
        {
            return write_document(json, trimmed, Layout::Compact).with_context(|| format!("the attribute '{name}'"));
        }
        write_string(json, value);
        Ok(())
    }
}

fn write_label(json: &mut String, name: &str) {
    write_string(json, name);
    json.push(':');
}

fn trim(text: &str) -> &str {
    text.trim_matches(|character| character <= ' ')
}

/// `None` if the text is blank, which counts as having no list.
#[derive(Clone)]
struct NameList(Option<Vec<Listed>>);

#[derive(Clone)]
struct Listed {
    name: String,
    /// The name as JSON, with its colon.
    label: String,
}

impl Value for NameList {
    fn parse(text: &str) -> Result<Self, Problem> {
        if trim(text).is_empty() {
            return Ok(Self(None));
        }
        let written: Vec<_> = text.split(',').filter(|name| !name.is_empty()).map(trim).collect();
        let mut seen = std::collections::HashSet::new();
        let mut names: Vec<_> = written.iter().filter(|name| seen.insert(**name)).collect();
        // Later steps can depend on the order of members, as the columns of a CSV file do. NiFi's is that of a Java
        // `HashSet` with room for the names as written.
        let mut buckets = written.len().next_power_of_two();
        if names.len() > buckets * 3 / 4 {
            buckets *= 2;
        }
        names.sort_by_key(|name| {
            let hash = name.encode_utf16().fold(0_u32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
            (hash ^ (hash >> 16)) as usize % buckets
        });
        let listed = names.into_iter().map(|name| {
            let mut label = String::new();
            write_label(&mut label, name);
            Listed { name: (*name).to_owned(), label }
        });
        Ok(Self(Some(listed.collect())))
    }
}
