//! Writes zip archives in which every entry states its sizes before its data.
//!
//! A library must seek to do that, or else it puts the sizes after the data, where readers that stream cannot find them
//! for a stored entry. Here the data is made first, and the archive refers to it.

use std::io::Write;

use bytes::BufMut;
use flate2::{Crc, write::DeflateEncoder};
use jiff::{Timestamp, tz::TimeZone};
use millrace_api::{Content, ContentWriter, Context, ErrorContext, Result};

use crate::compress::deflate_level;

pub const LOCAL_HEADER: [u8; 4] = *b"PK\x03\x04";
pub const DIRECTORY_HEADER: [u8; 4] = *b"PK\x01\x02";
pub const DIRECTORY_END: [u8; 4] = *b"PK\x05\x06";
pub const ZIP64_DIRECTORY_END: [u8; 4] = *b"PK\x06\x06";
pub const ZIP64_LOCATOR: [u8; 4] = *b"PK\x06\x07";

pub const UTF8_FLAG: u16 = 1 << 11;
pub const STORED: u16 = 0;
const DEFLATED: u16 = 8;
const ZIP64_FIELD: u16 = 1;
const PLAIN_VERSION: u16 = 20;
const ZIP64_VERSION: u16 = 45;
/// A size or offset with this value is in a Zip64 field instead.
const OVERFLOW: u64 = u32::MAX as u64;
/// Made on Unix, as a regular file that all may read. Under other systems `unzip` would not take names as UTF-8.
const MADE_BY: u16 = 3 << 8 | ZIP64_VERSION;
const FILE_ATTRIBUTES: u32 = 0o100_644 << 16;

pub struct Writer<'a> {
    out: &'a mut ContentWriter,
    level: u32,
    deflater: Option<DeflateEncoder<ContentWriter>>,
    zone: TimeZone,
    directory: Vec<u8>,
    entries: u64,
}

impl<'a> Writer<'a> {
    /// Level 0 stores entries as they are.
    pub fn new(level: u32, out: &'a mut ContentWriter) -> Self {
        Self { out, level, deflater: None, zone: TimeZone::system(), directory: Vec::new(), entries: 0 }
    }

    pub fn add(&mut self, name: &str, content: &Content, cx: &mut Context) -> Result<()> {
        let name_length = u16::try_from(name.len()).ok().context("the name is too long for a zip archive")?;
        let (data, checksum) = self.encode(content, cx)?;
        let now = self.zone.to_datetime(Timestamp::from_millisecond(cx.now())?);
        let now = zip::DateTime::try_from(now).unwrap_or_default();
        let offset = self.out.len();
        let wide = offset.max(content.len()).max(data.len()) >= OVERFLOW;
        let narrow = |number: u64| if wide { u32::MAX } else { number as u32 };

        let mut shared = Vec::with_capacity(24);
        shared.put_u16_le(if wide { ZIP64_VERSION } else { PLAIN_VERSION });
        shared.put_u16_le(UTF8_FLAG);
        shared.put_u16_le(if self.level == 0 { STORED } else { DEFLATED });
        shared.put_u16_le(now.timepart());
        shared.put_u16_le(now.datepart());
        shared.put_u32_le(checksum);
        shared.put_u32_le(narrow(data.len()));
        shared.put_u32_le(narrow(content.len()));
        shared.put_u16_le(name_length);

        let extra = zip64_field(wide, &[content.len(), data.len()]);
        for part in [&LOCAL_HEADER, &shared[..], &(extra.len() as u16).to_le_bytes(), name.as_bytes(), &extra] {
            self.out.write_all(part)?;
        }
        self.out.append(&data)?;

        let extra = zip64_field(wide, &[content.len(), data.len(), offset]);
        self.directory.put_slice(&DIRECTORY_HEADER);
        self.directory.put_u16_le(MADE_BY);
        self.directory.put_slice(&shared);
        self.directory.put_u16_le(extra.len() as u16);
        // No comment, the first disk, and no claim that the data is text.
        self.directory.put_bytes(0, 6);
        self.directory.put_u32_le(FILE_ATTRIBUTES);
        self.directory.put_u32_le(narrow(offset));
        self.directory.put_slice(name.as_bytes());
        self.directory.put_slice(&extra);
        self.entries += 1;
        Ok(())
    }

    /// The entry's data, and the checksum of its content.
    fn encode(&mut self, content: &Content, cx: &mut Context) -> Result<(Content, u32)> {
        let mut checksum = Crc::new();
        if self.level > 0 && self.deflater.is_none() {
            self.deflater = Some(DeflateEncoder::new(cx.writer(), deflate_level(self.level)));
        }
        cx.for_each_piece(content, |piece| {
            checksum.update(piece);
            self.deflater.as_mut().map_or(Ok(()), |deflater| deflater.write_all(piece))
        })?;
        let Some(deflater) = &mut self.deflater else { return Ok((content.clone(), checksum.sum())) };
        let mut deflated = deflater.reset(cx.writer())?;
        Ok((cx.finish(&mut deflated)?, checksum.sum()))
    }

    pub fn finish(self) -> Result<()> {
        let Self { out, directory: mut tail, entries, .. } = self;
        let (start, size) = (out.len(), tail.len() as u64);
        if entries >= u16::MAX.into() || start.max(size) >= OVERFLOW {
            tail.put_slice(&ZIP64_DIRECTORY_END);
            tail.put_u64_le(44);
            tail.put_u16_le(MADE_BY);
            tail.put_u16_le(ZIP64_VERSION);
            tail.put_bytes(0, 8);
            [entries, entries, size, start].into_iter().for_each(|number| tail.put_u64_le(number));
            tail.put_slice(&ZIP64_LOCATOR);
            tail.put_u32_le(0);
            tail.put_u64_le(start + size);
            tail.put_u32_le(1);
        }
        tail.put_slice(&DIRECTORY_END);
        tail.put_u32_le(0);
        [entries; 2].into_iter().for_each(|count| tail.put_u16_le(count.try_into().unwrap_or(u16::MAX)));
        [size, start].into_iter().for_each(|number| tail.put_u32_le(number.min(OVERFLOW) as u32));
        tail.put_u16_le(0);
        Ok(out.write_all(&tail)?)
    }
}

fn zip64_field(needed: bool, numbers: &[u64]) -> Vec<u8> {
    let mut field = Vec::new();
    if needed {
        field.put_u16_le(ZIP64_FIELD);
        field.put_u16_le(size_of_val(numbers) as u16);
        numbers.iter().for_each(|&number| field.put_u64_le(number));
    }
    field
}
