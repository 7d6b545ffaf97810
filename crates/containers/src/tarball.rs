//! Reads and writes tar archives whose entries refer to stored content instead of copying it.

use std::io::{self, Write};

use millrace_api::{Content, ContentReader, ContentWriter, Context, Millis, Result};

use crate::input::{cut_short, stated_slice};

const BLOCK: u64 = 512;
pub const DEFAULT_MODE: u32 = 0o644;

pub type Member<'a> = tar::Entry<'a, ContentReader>;

/// Visits each member with its stored bytes. Archives that were joined end to end are read as one.
pub fn walk(
    content: &Content,
    cx: &mut Context,
    mut visit: impl FnMut(&mut Member<'_>, Content, &mut Context) -> Result<()>,
) -> Result<()> {
    let mut archive = tar::Archive::new(cx.reader(content));
    archive.set_ignore_zeros(true);
    for member in archive.entries_with_seek()? {
        let mut member = member?;
        let sparse = member.header().entry_type().is_gnu_sparse();
        let size = if sparse { member.header().entry_size()? } else { member.size() };
        let stored = stated_slice(content, member.raw_file_position(), size)?;
        if (member.raw_file_position() + size).next_multiple_of(BLOCK) > content.len() {
            return Err(cut_short());
        }
        visit(&mut member, stored, cx)?;
    }
    Ok(())
}

pub struct Writer<'a>(tar::Builder<&'a mut ContentWriter>);

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut ContentWriter) -> Self {
        Self(tar::Builder::new(out))
    }

    pub fn add(&mut self, name: &str, mode: u32, modified: Millis, content: &Content) -> Result<()> {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Regular);
        header.set_size(content.len());
        header.set_mode(mode);
        header.set_mtime(modified.max(0) as u64 / 1000);
        header.set_uid(0);
        header.set_gid(0);
        // Given no data, the builder writes only the headers.
        self.0.append_data(&mut header, name, io::empty())?;
        let out = self.0.get_mut();
        out.append(content)?;
        let padding = content.len().next_multiple_of(BLOCK) - content.len();
        Ok(out.write_all(&[0; BLOCK as usize][..padding as usize])?)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.0.finish()?)
    }
}
