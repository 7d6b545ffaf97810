//! NiFi's three formats for FlowFiles with their attributes.
//!
//! Version 1 is a tar archive for each FlowFile, with its attributes as Java's XML properties and then its content.
//! In version 2 a FlowFile is a count of attributes, their names and values, a size of eight bytes and the content.
//! Counts and lengths of text take two bytes, or `FF FF` and four more. Version 3 starts each with a mark.

mod read;

use std::{
    fmt::Write as _,
    io::{self, Write},
};

use millrace_api::{ContentWriter, Millis, prelude::*};
pub use read::Attributes;

use crate::tarball::{self, DEFAULT_MODE};

const MARK: [u8; 7] = *b"NiFiFF3";
const ATTRIBUTES_ENTRY: &str = "flowfile.attributes";
const CONTENT_ENTRY: &str = "flowfile.content";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    One,
    Two,
    Three,
}

impl Version {
    pub fn mime_type(self) -> &'static str {
        match self {
            Self::One => "application/flowfile-v1",
            Self::Two => "application/flowfile-v2",
            Self::Three => "application/flowfile-v3",
        }
    }

    pub fn write(self, file: &FlowFile, now: Millis, out: &mut ContentWriter) -> Result<()> {
        match self {
            Self::One => return write_archive(file, now, out),
            Self::Two => {}
            Self::Three => out.write_all(&MARK)?,
        }
        let attributes = file.attributes();
        write_length(attributes.len(), out)?;
        for text in attributes.iter().flat_map(|(name, value)| [*name, value]) {
            write_length(text.len(), out)?;
            out.write_all(text.as_bytes())?;
        }
        out.write_all(&file.content().len().to_be_bytes())?;
        Ok(out.append(file.content())?)
    }
}

fn write_length(length: usize, out: &mut impl Write) -> io::Result<()> {
    let short = u16::try_from(length).unwrap_or(u16::MAX);
    out.write_all(&short.to_be_bytes())?;
    if short == u16::MAX {
        out.write_all(&u32::try_from(length).map_err(io::Error::other)?.to_be_bytes())?;
    }
    Ok(())
}

fn write_archive(file: &FlowFile, now: Millis, out: &mut ContentWriter) -> Result<()> {
    // Java refuses properties without this document type, and never fetches it.
    let mut xml = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <!DOCTYPE properties SYSTEM \"http://java.sun.com/dtd/properties.dtd\">\n<properties>\n",
    );
    for (name, value) in file.attributes() {
        writeln!(xml, "<entry key=\"{}\">{}</entry>", escape(name)?, escape(&value)?)?;
    }
    xml.push_str("</properties>\n");
    let mut archive = tarball::Writer::new(out);
    archive.add(ATTRIBUTES_ENTRY, DEFAULT_MODE, now, &Content::Inline(xml.into()))?;
    archive.add(CONTENT_ENTRY, DEFAULT_MODE, now, file.content())?;
    archive.finish()
}

/// Control characters are escaped too, as a parser would change line breaks and tabs.
fn escape(text: &str) -> Result<String> {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\0' => bail!("an attribute holds a NUL character, which XML cannot"),
            '<' | '>' | '&' | '"' | '\u{1}'..' ' => write!(escaped, "&#{};", u32::from(character))?,
            _ => escaped.push(character),
        }
    }
    Ok(escaped)
}
