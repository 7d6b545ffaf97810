//! The layout of a segment: groups of frames, each written and synced as one.
//!
//! A group starts on a fresh block. Its header is `MRJ`, the format version, a checksum, and the position of its
//! first frame and the length of its frames (eight bytes each). The checksum covers the rest, the segment's number
//! and the group's offset. Each frame has its length in front. A group without frames is a seal.
//!
//! The last group may be followed by filler. Zeros would not do for that, since they are what lost data looks like.

use std::io;

use millrace_flowfile::Position;

use crate::{
    codec::{FORMAT_VERSION, Input, checksum},
    disk::BLOCK,
};

pub const HEADER: usize = 24;
pub const FILLER: u8 = b'.';
const MAGIC: [u8; 4] = [b'M', b'R', b'J', FORMAT_VERSION];

/// Fills in the header, for which the buffer starts with room, and returns how many bytes the group takes on disk.
pub fn finish(buffer: &mut [u8], segment: u64, offset: u64, first: Position) -> u64 {
    let length = (buffer.len() - HEADER) as u64;
    buffer[..4].copy_from_slice(&MAGIC);
    buffer[8..16].copy_from_slice(&first.to_le_bytes());
    buffer[16..HEADER].copy_from_slice(&length.to_le_bytes());
    let sum = checksum(segment, offset, &buffer[8..]);
    buffer[4..8].copy_from_slice(&sum.to_le_bytes());
    buffer.len().next_multiple_of(BLOCK) as u64
}

/// Whether a segment's bytes have nothing from `offset` on, or only filler.
pub fn is_end(bytes: &[u8], offset: usize) -> bool {
    bytes.iter().skip(offset).all(|&byte| byte == FILLER)
}

/// The length of the frames that a header claims, unchecked.
pub fn body_length(bytes: &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(*bytes.get(..HEADER)?.strip_prefix(&MAGIC)?.last_chunk()?))
}

pub struct Group<'a> {
    pub first: Position,
    /// The offset of the next group.
    pub end: usize,
    /// The frames, each with its length in front.
    pub body: &'a [u8],
}

impl<'a> Group<'a> {
    /// The group at `offset` of a segment's bytes, if a whole and good one is there.
    pub fn at(bytes: &'a [u8], segment: u64, offset: usize) -> Option<Self> {
        Self::starting(bytes.get(offset..)?, segment, offset)
    }

    /// The same, from the segment's bytes from `offset` on.
    pub fn starting(bytes: &'a [u8], segment: u64, offset: usize) -> Option<Self> {
        let (sum, covered) = bytes.strip_prefix(&MAGIC)?.split_first_chunk()?;
        let (first, rest) = covered.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let frames = rest.get(..usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
        let good = u32::from_le_bytes(*sum) == checksum(segment, offset as u64, &covered[..16 + frames.len()]);
        let end = (offset + HEADER + frames.len()).next_multiple_of(BLOCK);
        good.then_some(Self { first: u64::from_le_bytes(*first), end, body: frames })
    }

    /// The first good group at or after `offset`.
    pub fn search(bytes: &'a [u8], segment: u64, offset: usize) -> Option<Self> {
        (offset..bytes.len()).step_by(BLOCK).find_map(|offset| Self::at(bytes, segment, offset))
    }

    pub fn frames(&self) -> impl Iterator<Item = io::Result<&'a [u8]>> + use<'a> {
        let mut input = Input(self.body);
        std::iter::from_fn(move || (!input.0.is_empty()).then(|| input.bytes()))
    }
}
