//! Building new content from fresh bytes and from references to stored ones.

use std::io::{self, Write};

use crate::{BLOCK_PAYLOAD, Content, ContentAccess, ContentCursor, Extent, PackHold, Placement};

/// Fresh content up to this size stays in memory until its commit, which stores a whole batch of it at once.
pub const MAX_INLINE: usize = 32 * 1024;

/// A whole number of blocks, so that consecutive appends to one pack form one extent.
const CHUNK: usize = 64 * BLOCK_PAYLOAD;
/// Content beyond this size goes on in a pack of its own.
const HUGE: u64 = 4 << 20;
/// The literal bytes that a finished chain may keep.
const MAX_LITERALS: usize = 1024;
/// A reference to less than this costs more than a copy.
const MIN_REFERENCE: u64 = 24;
/// Past this many parts, only large ranges are referred to.
const MANY_PARTS: usize = 16 * 1024;

/// A stream that becomes [`Content`]. It is already buffered, and may move to another thread.
pub struct ContentWriter {
    cursor: ContentCursor,
    /// Fresh bytes that are in no pack yet. Literal parts refer to them.
    pending: Vec<u8>,
    /// The start of the pending bytes that no part covers yet.
    uncovered: usize,
    parts: Vec<Extent>,
    /// No part before this one is literal.
    settled_parts: usize,
    /// The latest literal part, which a repeated separator uses again.
    last_literal: Extent,
    len: u64,
    stored: u64,
    expected: u64,
    own_pack: Option<PackHold>,
    holds: Vec<PackHold>,
}

impl ContentWriter {
    pub fn new(access: ContentAccess) -> Self {
        Self {
            cursor: ContentCursor::new(access),
            pending: Vec::new(),
            uncovered: 0,
            parts: Vec::new(),
            settled_parts: 0,
            last_literal: Extent::default(),
            len: 0,
            stored: 0,
            expected: 0,
            own_pack: None,
            holds: Vec::new(),
        }
    }

    /// The bytes written so far.
    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Says about how much will be written, so that huge content gets its own file from the start.
    pub fn expect(&mut self, bytes: u64) {
        self.expected = bytes;
    }

    /// Adds existing content, by reference where that is cheaper than a copy.
    #[inline]
    pub fn append(&mut self, content: &Content) -> io::Result<()> {
        match content {
            Content::Empty => Ok(()),
            Content::Inline(bytes) => self.write_all(bytes),
            Content::Stored(extent) => self.append_extent(*extent),
            Content::Chain(chain) => chain.parts().iter().try_for_each(|&part| match part.pack {
                Extent::LITERAL => self.write_all(part.of(chain.literals())),
                _ => self.append_extent(part),
            }),
        }
    }

    #[inline]
    fn append_extent(&mut self, extent: Extent) -> io::Result<()> {
        let worth_a_part = if self.parts.len() < MANY_PARTS { MIN_REFERENCE } else { CHUNK as u64 };
        if extent.len < worth_a_part {
            let bytes = self.cursor.bytes(&Content::Stored(extent))?;
            return self.write_all(&bytes);
        }
        self.cover_pending();
        push_part(&mut self.parts, extent);
        self.len += extent.len;
        Ok(())
    }

    /// Adds everything that `source` has, reading straight into the buffer.
    pub fn read_from(&mut self, source: &mut impl io::Read) -> io::Result<u64> {
        let before = self.len;
        loop {
            let room = CHUNK - self.pending.len();
            self.pending.reserve(room.min(self.expected as usize + 1));
            let count = io::Read::read_to_end(&mut io::Read::take(&mut *source, room as u64), &mut self.pending)?;
            self.len += count as u64;
            if count < room {
                return Ok(self.len - before);
            }
            self.store_pending()?;
        }
    }

    /// Ends the content, and leaves the writer empty. Small content is given to `inline`. The packs that were written
    /// to are added to `holds`, which must live until the content is committed.
    #[inline]
    pub fn finish(&mut self, holds: &mut Vec<PackHold>, inline: impl FnOnce(&[u8]) -> Content) -> io::Result<Content> {
        let content = if self.parts.is_empty() && self.pending.len() <= MAX_INLINE {
            Ok(inline(&self.pending))
        } else {
            self.finish_parts(holds)
        };
        self.clear();
        content
    }

    fn finish_parts(&mut self, holds: &mut Vec<PackHold>) -> io::Result<Content> {
        if self.pending.len() > MAX_LITERALS || (self.stored > 0 && !self.pending.is_empty()) {
            self.store_pending()?;
        }
        self.cover_pending();
        holds.append(&mut self.holds);
        Ok(Content::from_parts(std::mem::take(&mut self.parts), &self.pending))
    }

    /// Forgets what was written.
    #[inline]
    pub fn clear(&mut self) {
        self.pending.clear();
        self.parts.clear();
        self.holds.clear();
        self.own_pack = None;
        self.last_literal = Extent::default();
        (self.uncovered, self.settled_parts, self.len, self.stored, self.expected) = (0, 0, 0, 0, 0);
    }

    #[inline]
    fn cover_pending(&mut self) {
        let fresh = &self.pending[self.uncovered..];
        if fresh.is_empty() {
            return;
        }
        if fresh == self.last_literal.of(&self.pending) {
            self.pending.truncate(self.uncovered);
        } else {
            self.last_literal =
                Extent { pack: Extent::LITERAL, offset: self.uncovered as u64, len: fresh.len() as u64 };
            self.uncovered = self.pending.len();
        }
        self.parts.push(self.last_literal);
    }

    fn store_pending(&mut self) -> io::Result<()> {
        self.cover_pending();
        let placement = match &self.own_pack {
            Some(own) => Placement::After(own),
            None if self.stored.max(self.expected) >= HUGE => Placement::Alone,
            None => Placement::Shared,
        };
        let (stored, hold) = self.cursor.access().append(&self.pending, placement)?;
        if matches!(placement, Placement::Alone) {
            self.own_pack = Some(hold.clone());
        }
        if self.holds.last().is_none_or(|last| last.pack != hold.pack) {
            self.holds.push(hold);
        }
        for part in self.parts.split_off(self.settled_parts) {
            let literal = part.pack == Extent::LITERAL;
            push_part(&mut self.parts, if literal { stored.slice(part.offset..part.end()) } else { part });
        }
        self.stored += stored.len;
        self.pending.clear();
        (self.uncovered, self.settled_parts, self.last_literal) = (0, self.parts.len(), Extent::default());
        Ok(())
    }
}

#[inline]
fn push_part(parts: &mut Vec<Extent>, part: Extent) {
    match parts.last_mut() {
        Some(last) if last.pack == part.pack && last.end() == part.offset => last.len += part.len,
        _ => parts.push(part),
    }
}

impl Write for ContentWriter {
    #[inline]
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        if self.pending.len() == CHUNK {
            self.store_pending()?;
        }
        let count = data.len().min(CHUNK - self.pending.len());
        self.pending.extend_from_slice(&data[..count]);
        self.len += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
