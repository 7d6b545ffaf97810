//! Reading a segment block by block, as its index divides it.

use std::{cell::OnceCell, io, sync::Arc};

use millrace_flowfile::Position;

use super::{
    index::{Block, Index, Key},
    names::Names,
    outline::Layout,
};
use crate::{
    codec::{
        Input, checksum, damaged,
        frame::{CommitFrame, Frame},
        malformed,
    },
    disk::{BLOCK, DiskFile, Folder, numbered},
    journal::group::{HEADER, body_length},
    store::Core,
};

/// It stays readable if it gives way meanwhile.
pub struct Segment<'a> {
    pub core: &'a Core,
    pub number: u64,
    pub index: Arc<Index>,
    file: Arc<dyn DiskFile>,
    names: OnceCell<Names>,
}

/// A commit, and its place in history.
pub struct Placed<'a> {
    pub position: Position,
    pub first_slot: u64,
    pub commit: CommitFrame<'a>,
}

impl<'a> Segment<'a> {
    /// `None` if it has given way. Only the filters for `keys` are read.
    pub fn open(core: &'a Core, number: u64, keys: &[Key]) -> io::Result<Option<Self>> {
        let file = match core.disk.open(Folder::Journal, &numbered(number)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        Ok(Some(Self { core, number, index: core.index(number, &*file, keys)?, file, names: OnceCell::new() }))
    }

    pub fn damage(&self, at: u64) -> io::Error {
        damaged(format_args!("journal/{} is damaged at byte {at}", numbered(self.number)))
    }

    pub fn names(&self) -> io::Result<&Names> {
        if let Some(names) = self.names.get() {
            return Ok(names);
        }
        let (mut names, mut buffer) = (Names::default(), Vec::new());
        for block in self.index.blocks.iter().filter(|block| block.has_names) {
            for (frame, position) in self.frames(block, &mut buffer)?.into_iter().zip(block.first_position..) {
                match frame {
                    Frame::Catalog(catalog) => names.add(position, catalog),
                    Frame::Amendment(amendment) => names.add(position, amendment.changed),
                    Frame::Commit(_) => {}
                }
            }
        }
        Ok(self.names.get_or_init(|| names))
    }

    /// The block's commits, of which only the headers are decoded yet.
    pub fn commits<'b>(&self, block: &Block, buffer: &'b mut Vec<u8>) -> io::Result<Vec<Placed<'b>>> {
        let (mut commits, mut first_slot) = (Vec::new(), block.slots.start);
        for (frame, position) in self.frames(block, buffer)?.into_iter().zip(block.first_position..) {
            let Frame::Commit(commit) = frame else { continue };
            let slots = Layout::of(&commit).slots();
            commits.push(Placed { position, first_slot, commit: *commit });
            first_slot += slots;
        }
        Ok(commits)
    }

    fn frames<'b>(&self, block: &Block, buffer: &'b mut Vec<u8>) -> io::Result<Vec<Frame<'b>>> {
        let (start, size) = (block.bytes.start, (block.bytes.end - block.bytes.start) as usize);
        buffer.resize(size.max(buffer.len()), 0);
        if self.file.read_at(&mut buffer[..size], start)? < size
            || checksum(self.number, start, &buffer[..size]) != block.checksum
        {
            return Err(self.damage(start));
        }
        let (mut input, mut left, mut frames) = (Input(&buffer[..size]), block.left_in_group, Vec::new());
        while !input.0.is_empty() {
            let before = input.0.len();
            if left == 0 {
                let at = start as usize + size - before;
                input.take(at.next_multiple_of(BLOCK) - at)?;
                left = body_length(input.take(HEADER)?).ok_or_else(malformed)?;
            } else {
                frames.push(Frame::decode(input.bytes()?)?);
                left -= (before - input.0.len()) as u64;
            }
        }
        Ok(frames)
    }
}
