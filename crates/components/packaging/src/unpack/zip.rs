//! Reads zip archives from front to back, so that memory does not grow with the number of entries.

use std::io::{self, BufRead, Seek, SeekFrom};

use bytes::Buf;
use jiff::{Timestamp, civil::DateTime};
use millrace_api::{ContentReader, prelude::*};
use zip::{ExtraField, ZipReadOptions, read::ZipFile};

use super::entries::{Entries, Entry};
use crate::{
    input::{cut_short, read_array, read_bytes, skip, stated_slice},
    zipfile::{DIRECTORY_END, DIRECTORY_HEADER, LOCAL_HEADER, STORED, UTF8_FLAG, ZIP64_DIRECTORY_END, ZIP64_LOCATOR},
};

const DESCRIPTOR: [u8; 4] = *b"PK\x07\x08";
/// With [`DESCRIPTOR`], it may start an archive that was allowed to span several files.
const UNSPLIT: [u8; 4] = *b"PK00";
const DIRECTORY_SIGNATURE: [u8; 4] = *b"PK\x05\x05";
const ENCRYPTED_FLAG: u16 = 1;
const DESCRIPTOR_FLAG: u16 = 1 << 3;
const AES: u16 = 99;
/// Windows counts tenths of a microsecond from this long before 1970.
const WINDOWS_EPOCH_SECONDS: i64 = 11_644_473_600;

#[derive(Properties)]
pub struct ZipOptions {
    /// The encoding of the names in a zip that does not mark them as UTF-8. Windows often uses `IBM437`.
    #[property("Filename Character Set", default = "UTF-8")]
    charset: Charset,

    /// Decrypts the entries of a zip, under AES or the old ZipCrypto.
    #[property("Password", non_empty)]
    password: Option<Secret>,

    /// Whether a zip may have uncompressed entries whose size is stated only after their data. With a password it may.
    #[property("Allow Stored Entries With Data Descriptor", default = "false")]
    allow_stored_descriptors: bool,
}

/// What it takes to find an entry's data and its end.
struct Layout {
    flags: u16,
    method: u16,
    data_start: u64,
    descriptor: Option<Descriptor>,
}

/// An entry's checksum and sizes, where they follow its data.
#[derive(Clone, Copy)]
struct Descriptor {
    checksum: u32,
    stored_size: u64,
    size: u64,
    length: u64,
}

impl ZipOptions {
    pub fn unpack(&self, content: &Content, entries: &mut Entries<'_>, cx: &mut Context) -> Result<()> {
        let input = &mut cx.reader(content);
        // An archive that ends before its directory has lost no data. One that ends inside it may have.
        let mut in_directory = false;
        while in_directory || !input.fill_buf()?.is_empty() {
            let start = input.position();
            let signature = read_array(input)?;
            let rest = match signature {
                LOCAL_HEADER if !in_directory => {
                    self.read_entry(content, input, entries, cx)?;
                    continue;
                }
                DESCRIPTOR | UNSPLIT if start == 0 => continue,
                DIRECTORY_HEADER => {
                    let mut lengths = &read_array::<42>(input)?[24..];
                    (0..3).map(|_| u64::from(lengths.get_u16_le())).sum()
                }
                DIRECTORY_SIGNATURE => u16::from_le_bytes(read_array(input)?).into(),
                ZIP64_DIRECTORY_END => u64::from_le_bytes(read_array(input)?),
                ZIP64_LOCATOR => 16,
                DIRECTORY_END => (&read_array::<18>(input)?[16..]).get_u16_le().into(),
                _ => bail!("no entry starts at byte {start}"),
            };
            skip(input, rest)?;
            in_directory = signature != DIRECTORY_END;
            // Padding may follow the end, and so may another archive.
            if !in_directory && read_array(&mut input.clone()).ok() != Some(LOCAL_HEADER) {
                break;
            }
        }
        Ok(())
    }

    /// The input is just past the entry's signature, and is left at the entry's end.
    fn read_entry(
        &self,
        content: &Content,
        input: &mut ContentReader,
        entries: &mut Entries<'_>,
        cx: &mut Context,
    ) -> Result<()> {
        let start = input.position() - LOCAL_HEADER.len() as u64;
        let layout = Layout::read(input)?;
        let mut options = ZipReadOptions::new().password(self.password.as_ref().map(|word| word.expose().as_bytes()));
        if let Some(Descriptor { checksum, stored_size, size, .. }) = layout.descriptor {
            options =
                options.override_crc(checksum).override_compressed_size(stored_size).override_uncompressed_size(size);
        }
        input.seek(SeekFrom::Start(start))?;
        let opened = zip::read::read_zipfile_from_stream_with_options(input, options);
        let mut member = opened.with_context(|| format!("the entry at byte {start}"))?.ok_or_else(cut_short)?;
        let stored = stated_slice(content, layout.data_start, member.compressed_size())?;
        let end = layout.data_start + stored.len() + layout.descriptor.map_or(0, |descriptor| descriptor.length);

        let name = self.name(&member, layout.flags)?;
        if entries.wants(&name)? {
            let content =
                self.extract(&mut member, &layout, stored, cx).with_context(|| format!("the entry '{name}'"))?;
            // Without a password NiFi reads with a library that learns neither a late size nor the permissions.
            let plain = self.password.is_none();
            let size = if plain && layout.descriptor.is_some() { -1 } else { content.len() as i64 };
            let mut entry = Entry { name: &name, size, mode: plain.then_some(0), ..Entry::default() };
            read_times(&member, &mut entry, entries);
            entries.emit(&entry, content, cx)?.set("file.encryptionMethod", layout.encryption());
        }
        drop(member);
        input.seek(SeekFrom::Start(end))?;
        Ok(())
    }

    fn name(&self, member: &ZipFile<'_, ContentReader>, flags: u16) -> Result<String> {
        let has_unicode = member.extra_data_fields().any(|field| matches!(field, ExtraField::UnicodePath(_)));
        let charset = if flags & UTF8_FLAG != 0 || has_unicode { Charset::UTF_8 } else { self.charset };
        let raw = member.name_raw();
        let name = charset.decode(raw).ok().with_context(|| {
            format!("the name '{}' is not {charset}; set 'Filename Character Set'", raw.escape_ascii())
        })?;
        // Some Windows programs write their own separator.
        Ok(if name.contains('/') { name.into_owned() } else { name.replace('\\', "/") })
    }

    /// Reading a member to its end verifies its checksum.
    fn extract(
        &self,
        member: &mut ZipFile<'_, ContentReader>,
        layout: &Layout,
        stored: Content,
        cx: &mut Context,
    ) -> Result<Content> {
        let size = member.size();
        let content = if layout.method == STORED && layout.flags & ENCRYPTED_FLAG == 0 {
            if layout.descriptor.is_some() && !self.allow_stored_descriptors && self.password.is_none() {
                bail!("its size follows its data, and 'Allow Stored Entries With Data Descriptor' is false");
            }
            io::copy(member, &mut io::sink())?;
            stored
        } else {
            cx.write(|out| {
                out.expect(size.min(u32::MAX.into()));
                Ok(out.read_from(member).map(drop)?)
            })?
        };
        if content.len() != size {
            bail!("it has {} bytes, and should have {size}", content.len());
        }
        Ok(content)
    }
}

fn read_times(member: &ZipFile<'_, ContentReader>, entry: &mut Entry<'_>, entries: &Entries<'_>) {
    let local = member.last_modified().and_then(|time| DateTime::try_from(time).ok());
    entry.modified = local.and_then(|time| entries.zone.to_timestamp(time).ok());
    for field in member.extra_data_fields() {
        let seconds = match field {
            ExtraField::ExtendedTimestamp(times) => [times.mod_time(), times.ac_time()].map(|time| time.map(i64::from)),
            ExtraField::Ntfs(times) => [times.mtime(), times.atime()]
                .map(|ticks| (ticks > 0).then(|| (ticks / 10_000_000) as i64 - WINDOWS_EPOCH_SECONDS)),
            _ => continue,
        };
        let [modified, accessed] = seconds.map(|seconds| Timestamp::from_second(seconds?).ok());
        (entry.modified, entry.accessed) = (modified.or(entry.modified), accessed.or(entry.accessed));
    }
}

impl Layout {
    fn read(input: &mut ContentReader) -> Result<Self> {
        let header = read_array::<26>(input)?;
        let field = |at: usize| (&header[at..]).get_u16_le();
        let (flags, method) = (field(2), field(4));
        skip(input, u64::from(field(22)) + u64::from(field(24)))?;
        let data_start = input.position();
        let descriptor = (flags & DESCRIPTOR_FLAG != 0).then(|| Descriptor::find(input.clone())).transpose()?;
        Ok(Self { flags, method, data_start, descriptor })
    }

    fn encryption(&self) -> &'static str {
        match (self.flags & ENCRYPTED_FLAG, self.method) {
            (0, _) => "NONE",
            (_, AES) => "AES",
            _ => "ZIP_STANDARD",
        }
    }
}

impl Descriptor {
    /// Looks for the first header, or the end, that follows a descriptor which states the distance covered.
    fn find(mut input: ContentReader) -> Result<Self> {
        let start = input.position();
        loop {
            let piece = input.fill_buf()?;
            let (length, at_end) = (piece.len(), piece.is_empty());
            // A signature may straddle two pieces.
            let last = || (piece.last() == Some(&b'P')).then(|| length - 1);
            let Some(offset) = memchr::memmem::find(piece, b"PK").or_else(last).or(at_end.then_some(0)) else {
                input.consume(length);
                continue;
            };
            input.consume(offset);
            let here = input.position();
            if at_end || matches!(read_array(&mut input), Ok(LOCAL_HEADER | DIRECTORY_HEADER)) {
                let tail = (here - start).min(24);
                input.seek(SeekFrom::Start(here - tail))?;
                if let Some(descriptor) = Self::ending(&read_bytes(&mut input, tail)?, here - start) {
                    return Ok(descriptor);
                }
            }
            if at_end {
                return Err(cut_short());
            }
            input.seek(SeekFrom::Start(here + 1))?;
        }
    }

    /// The descriptor at the end of `tail`, which is `distance` bytes from the start of the data. Its signature is
    /// optional, and its sizes have four bytes or eight.
    fn ending(tail: &[u8], distance: u64) -> Option<Self> {
        let forms = [(&DESCRIPTOR[..], 4), (&DESCRIPTOR[..], 8), (&[][..], 4), (&[][..], 8)];
        forms.into_iter().find_map(|(signature, width)| {
            let length = signature.len() + 4 + 2 * width;
            let mut fields = tail[tail.len().checked_sub(length)?..].strip_prefix(signature)?;
            let (checksum, stored_size, size) =
                (fields.get_u32_le(), fields.get_uint_le(width), fields.get_uint_le(width));
            let length = length as u64;
            (stored_size == distance - length).then_some(Self { checksum, stored_size, size, length })
        })
    }
}
