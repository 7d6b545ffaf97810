//! Reads packages. Each FlowFile's content refers to the package's, without a copy.

use std::io::{BufRead, Read, Seek};

use millrace_api::prelude::*;
use quick_xml::{Reader, escape::unescape, events::Event};

use super::{ATTRIBUTES_ENTRY, CONTENT_ENTRY, MARK, Version};
use crate::{
    input::{read_array, read_bytes, stated_slice},
    tarball,
};

/// The most bytes that one FlowFile's attributes may take in a package.
const MAX_ATTRIBUTES: u64 = 64 << 20;

pub type Attributes = Vec<(String, String)>;

impl Version {
    /// Gives each FlowFile to `emit`. An error may come after some of them.
    pub fn read(
        self,
        content: &Content,
        cx: &mut Context,
        emit: impl FnMut(Attributes, Content, &mut Context),
    ) -> Result<()> {
        match self {
            Self::One => read_archives(content, cx, emit),
            Self::Two | Self::Three => read_stream(self, content, cx, emit),
        }
    }
}

fn read_stream(
    version: Version,
    content: &Content,
    cx: &mut Context,
    mut emit: impl FnMut(Attributes, Content, &mut Context),
) -> Result<()> {
    let mut input = cx.reader(content);
    while !input.fill_buf()?.is_empty() {
        let start = input.position();
        if version == Version::Three && read_array(&mut input)? != MARK {
            bail!("no FlowFile starts at byte {start}");
        }
        let limited = &mut (&mut input).take(MAX_ATTRIBUTES);
        let count = read_length(limited)?;
        if count == 0 {
            bail!("the FlowFile at byte {start} has no attributes");
        }
        let attributes = (0..count).map(|_| Ok((read_text(limited)?, read_text(limited)?))).collect::<Result<_>>();
        if limited.limit() == 0 {
            bail!("the attributes at byte {start} are larger than the limit of {}", DataSize(MAX_ATTRIBUTES));
        }
        let (attributes, size) = (attributes?, u64::from_be_bytes(read_array(&mut input)?));
        emit(attributes, stated_slice(content, input.position(), size)?, cx);
        input.seek_relative(size as i64)?;
    }
    Ok(())
}

fn read_length(input: &mut impl Read) -> Result<u64> {
    Ok(match u16::from_be_bytes(read_array(input)?) {
        u16::MAX => u32::from_be_bytes(read_array(input)?).into(),
        short => short.into(),
    })
}

fn read_text(input: &mut impl Read) -> Result<String> {
    let length = read_length(input)?;
    String::from_utf8(read_bytes(input, length)?).context("an attribute is not UTF-8")
}

fn read_archives(
    content: &Content,
    cx: &mut Context,
    mut emit: impl FnMut(Attributes, Content, &mut Context),
) -> Result<()> {
    let misplaced = || Error::new(format_args!("its entries must be pairs of {ATTRIBUTES_ENTRY} and {CONTENT_ENTRY}"));
    let mut pending = None;
    tarball::walk(content, cx, |member, stored, cx| {
        match (pending.take(), str::from_utf8(&member.path_bytes())) {
            (None, Ok(ATTRIBUTES_ENTRY)) => {
                let xml = cx.bytes(&stored, MAX_ATTRIBUTES).context(ATTRIBUTES_ENTRY)?;
                pending = Some(read_properties(&xml).context(ATTRIBUTES_ENTRY)?);
            }
            (Some(attributes), Ok(CONTENT_ENTRY)) => emit(attributes, stored, cx),
            _ => return Err(misplaced()),
        }
        Ok(())
    })?;
    pending.map_or(Ok(()), |_| Err(misplaced()))
}

/// Reads Java's XML properties.
fn read_properties(xml: &[u8]) -> Result<Attributes> {
    let mut reader = Reader::from_str(str::from_utf8(xml)?);
    reader.config_mut().expand_empty_elements = true;
    let mut attributes = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) if tag.name().as_ref() == "entry" => {
                let name = tag.try_get_attribute("key")?.context("an entry has no key")?;
                let value = reader.read_text(tag.name())?;
                attributes.push((unescape(&name.value)?.into_owned(), unescape(&value)?.into_owned()));
            }
            Event::End(tag) if tag.name().as_ref() == "properties" => return Ok(attributes),
            Event::Eof => bail!("it is not a whole document of properties"),
            _ => {}
        }
    }
}
