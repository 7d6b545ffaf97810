//! Adopted packs: large files that became content through a hard link, so that their bytes are not written again.
//!
//! `adopted/N` is the file, untouched. `content/N` has its length (eight bytes) and then a checksum for each block.

use std::{fs::File, io, sync::Arc};

use bytes::Bytes;
use millrace_flowfile::{Extent, Window};

use crate::{
    codec::{checksum, damaged},
    disk::{BLOCK, DiskFile, numbered},
};

const HEADER: u64 = 8;
const SUM: usize = 4;
/// Small enough to stay in the processor's cache.
const READ_SIZE: usize = 64 * BLOCK;

pub struct Adopted {
    pub data: Arc<dyn DiskFile>,
    sums: Arc<dyn DiskFile>,
    len: u64,
}

/// What `content/N` must hold for the first `len` bytes of a file, or `None` if they cannot all be read.
pub fn checksum_table(pack: u64, file: &File, len: u64) -> Option<Vec<u8>> {
    let (mut table, mut buffer) = (len.to_le_bytes().to_vec(), vec![0; READ_SIZE]);
    for offset in (0..len).step_by(READ_SIZE) {
        let chunk = &mut buffer[..(len - offset).min(READ_SIZE as u64) as usize];
        file.read_at(chunk, offset).ok().filter(|&count| count == chunk.len())?;
        let blocks = chunk.chunks(BLOCK).zip(offset / BLOCK as u64..);
        table.extend(blocks.flat_map(|(bytes, block)| checksum(pack, block, bytes).to_le_bytes()));
    }
    Some(table)
}

impl Adopted {
    pub fn open(data: Arc<dyn DiskFile>, sums: Arc<dyn DiskFile>) -> io::Result<Self> {
        let mut len = [0; HEADER as usize];
        sums.read_at(&mut len, 0)?;
        Ok(Self { data, sums, len: u64::from_le_bytes(len) })
    }

    pub fn read(&self, extent: Extent, ahead: usize) -> io::Result<Window> {
        let first = extent.offset / BLOCK as u64;
        let offset = first * BLOCK as u64;
        let end = (extent.end() + ahead as u64).next_multiple_of(BLOCK as u64).min(self.len);
        let mut buffer = vec![0; end.saturating_sub(offset) as usize];
        let mut sums = vec![0; buffer.len().div_ceil(BLOCK) * SUM];
        self.data.read_at(&mut buffer, offset)?;
        self.sums.read_at(&mut sums, HEADER + first * SUM as u64)?;
        let blocks = buffer.chunks(BLOCK).zip(sums.chunks(SUM)).zip(first..);
        let good =
            blocks.take_while(|((bytes, sum), block)| *sum == checksum(extent.pack, *block, bytes).to_le_bytes());
        buffer.truncate(good.count() * BLOCK);
        let good_end = offset + buffer.len() as u64;
        if good_end < extent.end() {
            let name = numbered(extent.pack);
            return Err(damaged(format_args!("adopted/{name} is damaged, or was changed, at byte {good_end}")));
        }
        Ok(Window { pack: extent.pack, offset, bytes: Bytes::from(buffer) })
    }
}
