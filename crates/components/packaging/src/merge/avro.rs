//! Joins Avro data files block by block, without decoding a record.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, Read, Seek, Write},
};

use millrace_api::{ContentReader, ContentWriter, prelude::*};
use serde_json::Value as Json;

use super::format::{Packed, Packer};
use crate::input::{read_array, read_bytes};

const MAGIC: [u8; 4] = *b"Obj\x01";
const SCHEMA: &[u8] = b"avro.schema";
const CODEC: &[u8] = b"avro.codec";
const MAX_HEADER: u64 = 16 << 20;

#[derive(Properties)]
pub struct AvroOptions {
    /// What becomes of the entries that users put in the headers of Avro files.
    #[property("Metadata Strategy", default = "Do Not Merge Uncommon Metadata")]
    metadata: MetadataRule,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum MetadataRule {
    /// The first file's are kept, and the others' are dropped.
    #[choice("Use First Metadata")]
    First,
    /// The first file's are kept. A file that has another value for one of them is left out.
    #[choice("Keep Only Common Metadata")]
    Common,
    /// All are dropped.
    #[choice("Ignore Metadata")]
    Ignore,
    /// The first file's are kept. A file with an entry that the first does not have, or not with that value, is left out.
    #[choice("Do Not Merge Uncommon Metadata")]
    Identical,
}

struct Header {
    metadata: BTreeMap<Vec<u8>, Vec<u8>>,
    /// Follows the header and every block.
    marker: [u8; 16],
}

impl Header {
    fn read(input: &mut impl Read) -> Result<Self> {
        if read_array(input).ok() != Some(MAGIC) {
            bail!("the content is not an Avro data file");
        }
        let input = &mut input.take(MAX_HEADER);
        let mut metadata = BTreeMap::from([(CODEC.to_vec(), b"null".to_vec())]);
        loop {
            let count = read_long(input)?;
            if count == 0 {
                break;
            }
            if count < 0 {
                // The size of the entries, for readers that skip them.
                read_long(input)?;
            }
            for _ in 0..count.unsigned_abs() {
                metadata.insert(read_sized(input)?, read_sized(input)?);
            }
        }
        Ok(Self { metadata, marker: read_array(input)? })
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&MAGIC)?;
        write_length(self.metadata.len() as u64, out)?;
        for text in self.metadata.iter().flat_map(|(key, value)| [key, value]) {
            write_length(text.len() as u64, out)?;
            out.write_all(text)?;
        }
        write_length(0, out)?;
        out.write_all(&self.marker)
    }

    fn schema(&self) -> Result<Json> {
        let text = self.metadata.get(SCHEMA).context("the Avro header has no schema")?;
        let mut schema = serde_json::from_slice(text).context("the Avro schema is not JSON")?;
        normalize(&mut schema, "");
        Ok(schema)
    }

    /// Why the blocks of `other` cannot follow this header.
    fn conflict(&self, other: &Self, rule: MetadataRule) -> Result<Option<String>> {
        if self.metadata.get(SCHEMA) != other.metadata.get(SCHEMA) && self.schema()? != other.schema()? {
            return Ok(Some("schema".into()));
        }
        if self.metadata.get(CODEC) != other.metadata.get(CODEC) {
            return Ok(Some("codec".into()));
        }
        let mut entries = other.metadata.iter().filter(|(key, _)| !is_reserved(key));
        let differing = entries.find(|&(key, value)| match (rule, self.metadata.get(key)) {
            (MetadataRule::First | MetadataRule::Ignore, _) | (MetadataRule::Common, None) => false,
            (_, first) => first != Some(value),
        });
        Ok(differing.map(|(key, _)| format!("metadata '{}'", key.escape_ascii())))
    }
}

fn is_reserved(key: &[u8]) -> bool {
    key.starts_with(b"avro.")
}

/// Removes what is only spelling or documentation, so that equal schemas are equal JSON. The parser bounds the depth.
fn normalize(schema: &mut Json, namespace: &str) {
    const UNNAMED: [&str; 8] = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"];
    let qualify = |name: &str, namespace: &str| match name.contains('.') || namespace.is_empty() {
        true => name.to_owned(),
        false => format!("{namespace}.{name}"),
    };
    match schema {
        Json::String(name) if !UNNAMED.contains(&name.as_str()) => *name = qualify(name, namespace),
        Json::Array(branches) => branches.iter_mut().for_each(|branch| normalize(branch, namespace)),
        Json::Object(object) => {
            if object.len() == 1
                && let Some(only) = object.remove("type")
            {
                *schema = only;
                return normalize(schema, namespace);
            }
            let stated = object.remove("namespace");
            let mut inner = stated.as_ref().and_then(Json::as_str).unwrap_or(namespace).to_owned();
            if let Some(Json::String(name)) = object.get_mut("name") {
                *name = qualify(name, &inner);
                inner = name.rsplit_once('.').map_or("", |(space, _)| space).to_owned();
            }
            object.retain(|key, _| key != "doc" && key != "aliases");
            for (key, value) in object {
                match (key.as_str(), value) {
                    ("items" | "values", element) => normalize(element, &inner),
                    ("fields", Json::Array(fields)) => {
                        for field in fields.iter_mut().filter_map(Json::as_object_mut) {
                            field.retain(|key, _| key != "doc" && key != "aliases");
                            field.get_mut("type").into_iter().for_each(|kind| normalize(kind, &inner));
                        }
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

pub struct AvroPacker<'a> {
    rule: MetadataRule,
    out: &'a mut ContentWriter,
    header: Option<Header>,
}

impl<'a> AvroPacker<'a> {
    pub fn new(options: &AvroOptions, out: &'a mut ContentWriter) -> Self {
        Self { rule: options.metadata, out, header: None }
    }

    fn copy_blocks(
        &mut self,
        content: &Content,
        input: &mut ContentReader,
        from: [u8; 16],
        to: [u8; 16],
    ) -> Result<()> {
        while !input.fill_buf()?.is_empty() {
            let start = input.position();
            let (_records, size) = (read_length(input)?, read_length(input)?);
            input.seek_relative(size.min(content.len()) as i64)?;
            let end = input.position();
            if read_array(input)? != from {
                bail!("the Avro block at byte {start} does not end with the file's marker");
            }
            self.out.append(&content.slice(start..end))?;
            self.out.write_all(&to)?;
        }
        Ok(())
    }
}

impl Packer for AvroPacker<'_> {
    fn add(&mut self, file: &FlowFile, cx: &mut Context) -> Result<Packed> {
        let mut input = cx.reader(file.content());
        let mut header = Header::read(&mut input)?;
        let own_marker = header.marker;
        let marker = if let Some(first) = &self.header {
            if let Some(part) = first.conflict(&header, self.rule)? {
                return Ok(Packed::LeftOut(Error::new(format_args!("its Avro {part} differs from the first file's"))));
            }
            first.marker
        } else {
            header.schema()?;
            header.metadata.retain(|key, _| is_reserved(key) || self.rule != MetadataRule::Ignore);
            header.write(self.out)?;
            self.header.insert(header).marker
        };
        self.copy_blocks(file.content(), &mut input, own_marker, marker)?;
        Ok(Packed::Yes)
    }
}

fn read_long(input: &mut impl Read) -> Result<i64> {
    let mut zigzag = 0;
    for shift in (0..64).step_by(7) {
        let [byte] = read_array(input)?;
        zigzag |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64));
        }
    }
    bail!("a number in the Avro file is too long");
}

fn read_length(input: &mut impl Read) -> Result<u64> {
    u64::try_from(read_long(input)?).ok().context("a length in the Avro file is negative")
}

fn read_sized(input: &mut impl Read) -> Result<Vec<u8>> {
    let length = read_length(input)?;
    read_bytes(input, length)
}

fn write_length(length: u64, out: &mut impl Write) -> io::Result<()> {
    let mut zigzag = length << 1;
    while zigzag >= 0x80 {
        out.write_all(&[zigzag as u8 | 0x80])?;
        zigzag >>= 7;
    }
    out.write_all(&[zigzag as u8])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn normal(mut schema: Json) -> Json {
        normalize(&mut schema, "");
        schema
    }

    #[test]
    fn schemas_are_compared_by_meaning() {
        let record = |name: &str, value: Json, next: &str| {
            let fields = json!([{"name": "value", "type": value}, {"name": "next", "type": ["null", next]}]);
            json!({"type": "record", "name": name, "fields": fields})
        };
        let plain = record("a.Node", json!("int"), "a.Node");
        let mut spelled = record("Node", json!({"type": "int"}), "Node");
        (spelled["namespace"], spelled["doc"], spelled["fields"][0]["doc"]) = (json!("a"), json!("x"), json!("y"));
        assert_eq!(normal(plain.clone()), normal(spelled));
        let dated = record("a.Node", json!({"type": "int", "logicalType": "date"}), "a.Node");
        assert_ne!(normal(plain.clone()), normal(dated));
        assert_ne!(normal(plain), normal(record("b.Node", json!("int"), "Node")));
    }
}
