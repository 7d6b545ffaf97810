//! The index of one segment: its frames in blocks of about 64 KB, and for each block what it can hold.
//!
//! The file is `MRIX`, the format (1 byte), the length of the header (4), its checksum (4), the header, and the filters'
//! shards. It is never synced, and one that fails a checksum is made again.

mod builder;
mod filter;
mod keeping;

use std::{io, ops::Range};

use millrace_flowfile::{Millis, Position};

use self::filter::{Filters, SHARDS};
pub use self::{filter::Key, keeping::Indexing};
use crate::{
    codec::{FORMAT_VERSION, Input, Put, checksum, malformed},
    disk::DiskFile,
    id_runs::IdRuns,
};

const MAGIC: [u8; 5] = [b'M', b'R', b'I', b'X', FORMAT_VERSION];
const PREFACE: usize = MAGIC.len() + 8;

#[derive(Clone, Default)]
pub struct Block {
    /// From the first frame to the end of the last, with the headers and padding of groups between them.
    pub bytes: Range<u64>,
    /// How much of the first frame's group is left from there.
    pub left_in_group: u64,
    /// Of those bytes, so that the block can be checked without its groups.
    pub checksum: u32,
    pub first_position: Position,
    pub slots: Range<u64>,
    /// The earliest and latest time of its commits.
    pub times: (Millis, Millis),
    pub has_names: bool,
    /// Events show records that are in pages, whose attributes the filter lacks.
    pub has_paged_events: bool,
    /// They cover every FlowFile that it mentions.
    pub ids: IdRuns,
    words: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Index {
    pub blocks: Vec<Block>,
    /// The byte at which the segment is damaged. Nothing after it can be understood.
    pub damaged_at: Option<u64>,
    filters: Filters,
}

impl Index {
    pub fn may_have(&self, block: &Block, key: Key) -> bool {
        self.filters.may_have(&block.words, key)
    }

    pub fn next_slot(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.slots.end)
    }

    fn encode(&self, segment: u64) -> Vec<u8> {
        let shards =
            self.filters.0.each_ref().map(|shard| Vec::from_iter(shard.iter().flat_map(|word| word.to_le_bytes())));
        let (mut header, mut previous) = (Vec::new(), [0; 5]);
        header.list(self.damaged_at, |out, at| out.number(at));
        header.list(&self.blocks, |out, block| block.put(out, &mut previous));
        header.list(shards.iter().enumerate(), |out, (place, shard)| {
            out.number(checksum(segment, place as u64 + 1, shard).into());
        });
        let numbers = [header.len() as u32, checksum(segment, 0, &header)].map(u32::to_le_bytes);
        [&MAGIC, numbers.as_flattened(), &header, &shards.concat()].concat()
    }

    /// Reads only the shards of these keys.
    fn decode(file: &dyn DiskFile, segment: u64, keys: &[Key]) -> io::Result<Self> {
        let size = file.size()?;
        let read = |at: usize, length: usize, place: usize, sum: u32| {
            let mut bytes = vec![0; length.min(size as usize)];
            let is_good =
                file.read_at(&mut bytes, at as u64)? == length && checksum(segment, place as u64, &bytes) == sum;
            if is_good { Ok(bytes) } else { Err(malformed()) }
        };
        let mut preface = [0; PREFACE];
        file.read_at(&mut preface, 0)?;
        let numbers = preface.strip_prefix(&MAGIC).ok_or_else(malformed)?.as_chunks().0;
        let header = read(PREFACE, u32::from_le_bytes(numbers[0]) as usize, 0, u32::from_le_bytes(numbers[1]))?;

        let (input, mut previous, mut words) = (&mut Input(&header), [0; 5], 0);
        let damaged_at = input.list::<_, Vec<_>>(Input::number)?.pop();
        let blocks = input.list(|input| Block::get(input, &mut previous, &mut words))?;
        let sums: [u32; SHARDS] = input.list::<_, Vec<_>>(Input::small)?.try_into().map_err(|_| malformed())?;
        let mut filters = Filters::default();
        for shard in (0..SHARDS).filter(|shard| keys.iter().any(|key| key.shard() == *shard)) {
            let bytes = read(PREFACE + header.len() + shard * words * 8, words * 8, shard + 1, sums[shard])?;
            filters.0[shard] = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        }
        Ok(Self { blocks, damaged_at, filters })
    }
}

impl Block {
    fn put(&self, out: &mut Vec<u8>, [byte, position, slot, time, id]: &mut [u64; 5]) {
        let put_range = |out: &mut Vec<u8>, previous: &mut u64, range: &Range<u64>| {
            out.delta(previous, range.start);
            out.delta(previous, range.end);
        };
        put_range(out, byte, &self.bytes);
        out.number(self.left_in_group);
        out.number(self.checksum.into());
        out.delta(position, self.first_position);
        put_range(out, slot, &self.slots);
        put_range(out, time, &(self.times.0 as u64..self.times.1 as u64));
        out.extend([self.has_names, self.has_paged_events].map(u8::from));
        out.list(self.ids.runs(), |out, run| put_range(out, id, run));
        out.number(self.words.len() as u64);
    }

    fn get(
        input: &mut Input<'_>,
        [byte, position, slot, time, id]: &mut [u64; 5],
        words: &mut usize,
    ) -> io::Result<Self> {
        let range =
            |input: &mut Input<'_>, previous: &mut u64| io::Result::Ok(input.delta(previous)?..input.delta(previous)?);
        Ok(Self {
            bytes: range(input, byte)?,
            left_in_group: input.number()?,
            checksum: input.small()?,
            first_position: input.delta(position)?,
            slots: range(input, slot)?,
            times: range(input, time).map(|times| (times.start as Millis, times.end as Millis))?,
            has_names: input.byte()? != 0,
            has_paged_events: input.byte()? != 0,
            ids: input.list(|input| range(input, id))?,
            words: input.small::<usize>().map(|count| std::mem::replace(words, *words + count)..*words)?,
        })
    }
}
