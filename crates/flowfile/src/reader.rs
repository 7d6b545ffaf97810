//! Reading content, through a window that neighbouring FlowFiles share.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use bytes::Bytes;

use crate::{BLOCK_PAYLOAD, Content, ContentAccess, Extent, Window};

/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
const MAX_WINDOW: usize = 64 * BLOCK_PAYLOAD;

/// Reads one FlowFile's content after another. Siblings lie side by side, so most reads need no system call.
#[derive(Clone)]
pub struct ContentCursor {
    access: ContentAccess,
    window: Window,
}

impl ContentCursor {
    pub fn new(access: ContentAccess) -> Self {
        Self { access, window: Window::default() }
    }

    pub fn access(&self) -> &ContentAccess {
        &self.access
    }

    /// Frees the window.
    pub fn release(&mut self) {
        self.window = Window::default();
    }

    /// The whole content, in memory.
    #[inline]
    pub fn bytes(&mut self, content: &Content) -> io::Result<Bytes> {
        match content {
            Content::Empty => Ok(Bytes::new()),
            Content::Inline(bytes) => Ok(bytes.clone()),
            Content::Stored(extent) => {
                let start = self.cover(*extent, extent.len)?;
                Ok(self.window.bytes.slice(start..start + extent.len as usize))
            }
            Content::Chain(_) => {
                let mut bytes = Vec::with_capacity(content.len() as usize);
                self.for_each_piece(content, |piece| {
                    bytes.extend_from_slice(piece);
                    Ok(())
                })?;
                Ok(bytes.into())
            }
        }
    }

    /// Streams the content to `visit`, without copying it.
    #[inline]
    pub fn for_each_piece(
        &mut self,
        content: &Content,
        mut visit: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut position, mut part) = (0, 0);
        while position < content.len() {
            let piece = self.piece(content, position, &mut part)?;
            position += piece.len() as u64;
            visit(piece)?;
        }
        Ok(())
    }

    pub fn reader(&mut self, content: &Content) -> ContentReader {
        // Moving the window here lets the next small sibling find it. If that fails, so does the reader, and says why.
        if let Content::Stored(extent) = content {
            self.cover(*extent, 1).ok();
        }
        ContentReader { cursor: self.clone(), content: content.clone(), position: 0, part: 0 }
    }

    /// Some bytes from `position` on, which is before the end. `part` remembers the place in a chain.
    #[inline]
    fn piece<'a>(&'a mut self, content: &'a Content, position: u64, part: &mut usize) -> io::Result<&'a [u8]> {
        let rest = match content {
            Content::Empty => return Ok(&[]),
            Content::Inline(bytes) => return Ok(&bytes[position as usize..]),
            Content::Stored(extent) => extent.slice(position..extent.len),
            Content::Chain(chain) => {
                *part = chain.locate(position, *part);
                let rest = chain.overlap(*part, &(position..u64::MAX));
                if rest.pack == Extent::LITERAL {
                    return Ok(rest.of(chain.literals()));
                }
                rest
            }
        };
        let start = self.cover(rest, 1)?;
        let held = &self.window.bytes[start..];
        Ok(&held[..rest.len.min(held.len() as u64) as usize])
    }

    /// Makes the window hold the first `needed` bytes of `extent`, and returns where they start in it.
    #[inline]
    fn cover(&mut self, extent: Extent, needed: u64) -> io::Result<usize> {
        let Window { pack, offset, ref bytes } = self.window;
        if pack != extent.pack || extent.offset < offset || extent.offset + needed > offset + bytes.len() as u64 {
            self.slide(extent, needed)?;
        }
        Ok((extent.offset - self.window.offset) as usize)
    }

    #[inline(never)]
    fn slide(&mut self, extent: Extent, needed: u64) -> io::Result<()> {
        let Window { pack, offset, bytes } = std::mem::take(&mut self.window);
        let size = bytes.len();
        drop(bytes);
        let in_order = pack == extent.pack && (offset..offset + 2 * size as u64 + 8192).contains(&extent.offset);
        let wanted = needed.max(extent.len.min(MAX_WINDOW as u64));
        let ahead = if in_order { (4 * size).min(MAX_WINDOW).saturating_sub(wanted as usize) } else { 0 };
        self.window = self.access.read(extent.slice(0..wanted), ahead)?;
        Ok(())
    }
}

/// A stream over content. It is already buffered, and may move to another thread.
#[derive(Clone)]
pub struct ContentReader {
    cursor: ContentCursor,
    content: Content,
    position: u64,
    part: usize,
}

impl ContentReader {
    /// The number of bytes before the next one to be read.
    pub fn position(&self) -> u64 {
        self.position
    }
}

impl BufRead for ContentReader {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position >= self.content.len() {
            return Ok(&[]);
        }
        self.cursor.piece(&self.content, self.position, &mut self.part)
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.position += amount as u64;
    }
}

impl Read for ContentReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() && self.position < self.content.len() {
            let count = self.fill_buf()?.read(&mut buffer[filled..])?;
            self.consume(count);
            filled += count;
        }
        Ok(filled)
    }
}

impl Seek for ContentReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(distance) => self.content.len().checked_add_signed(distance),
            SeekFrom::Current(distance) => self.position.checked_add_signed(distance),
        };
        self.position = position.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "seek before the start"))?;
        Ok(self.position)
    }
}
