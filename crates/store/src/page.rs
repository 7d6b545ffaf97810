//! Pages: whole records in a pack, each page known by a summary that frames and the manifest carry.

use std::{io, sync::Arc};

use millrace_flowfile::{BLOCK_PAYLOAD, Extent, Millis, PackHold, Packs, Page, Record};

use crate::{
    codec::{
        Input, Put,
        records::{ContentCoder, RecordDecoder, RecordEncoder},
    },
    damage::DamagedPages,
    packs::PackFiles,
    space::Need,
};

/// Writes and reads pages.
#[derive(Clone)]
pub struct Pager {
    pub packs: Arc<PackFiles>,
    pub damaged: Arc<DamagedPages>,
    pub page_memory: usize,
    pub queue_memory: usize,
}

/// Adds up the memory that records take, counting what neighbours share once.
#[derive(Default)]
pub struct MemoryMeter {
    pub total: usize,
    layer: usize,
}

impl MemoryMeter {
    #[inline]
    pub fn add(&mut self, record: &Record) {
        self.total += record.memory();
        if let Some(shared) = &record.attributes.shared
            && std::mem::replace(&mut self.layer, Arc::as_ptr(shared).addr()) != self.layer
        {
            self.total += shared.size();
        }
    }
}

impl Pager {
    /// Writes the records, in order, to as many pages as they need.
    pub fn write<'a>(
        &self,
        records: impl IntoIterator<Item = &'a Record>,
        need: Need,
        holds: &mut Vec<PackHold>,
    ) -> io::Result<Vec<Page>> {
        let (mut records, mut pages, mut out) = (records.into_iter().peekable(), Vec::new(), Vec::new());
        while records.peek().is_some() {
            let mut page = Page {
                ids: (u64::MAX, 0),
                oldest_entered: Millis::MAX,
                earliest_release: Millis::MAX,
                ..Page::default()
            };
            let (mut encoder, mut meter, mut id) = (RecordEncoder::default(), MemoryMeter::default(), 0);
            out.clear();
            while let Some(record) = records.next_if(|_| meter.total < self.page_memory) {
                out.delta(&mut id, record.id);
                encoder.put(&mut out, record);
                meter.add(record);
                page.count += 1;
                page.content_bytes += record.content.len();
                page.ids = (page.ids.0.min(id), page.ids.1.max(id));
                page.oldest_entered = page.oldest_entered.min(record.entered);
                page.earliest_release = page.earliest_release.min(record.penalized_until);
                record.content.extents().for_each(|extent| cover(&mut page.content, extent));
            }
            merge_ranges(&mut page.content);
            let (extent, hold) = self.packs.append_shared(&out, need)?;
            holds.push(hold);
            pages.push(Page { extent, memory: meter.total as u64, ..page });
        }
        Ok(pages)
    }

    pub fn read(&self, page: &Page) -> io::Result<Vec<Record>> {
        let window = self.packs.read(page.extent, 0)?;
        let mut input =
            Input(&window.bytes[(page.extent.offset - window.offset) as usize..][..page.extent.len as usize]);
        let (mut decoder, mut id, mut records) = (RecordDecoder::default(), 0, Vec::with_capacity(page.count as usize));
        for _ in 0..page.count {
            let id = input.delta(&mut id)?.wrapping_add(page.id_shift);
            decoder.read(&mut input)?;
            let mut record = decoder.record(id)?;
            if page.shared.is_some() {
                record.attributes.shared.clone_from(&page.shared);
            }
            records.push(record);
        }
        Ok(records)
    }
}

/// The ranges of packs that a page keeps alive.
pub fn extents(page: &Page) -> impl Iterator<Item = Extent> {
    page.content.iter().copied().chain([page.extent])
}

/// Adds a range, as part of the last one if no whole block lies between them.
#[inline]
fn cover(ranges: &mut Vec<Extent>, next: Extent) {
    match ranges.last_mut() {
        Some(last)
            if last.pack == next.pack && (last.offset..last.end() + BLOCK_PAYLOAD as u64).contains(&next.offset) =>
        {
            last.len = last.len.max(next.end() - last.offset);
        }
        _ => ranges.push(next),
    }
}

/// Sorts ranges and joins those that touch.
pub fn merge_ranges(ranges: &mut Vec<Extent>) {
    ranges.sort_unstable_by_key(|range| (range.pack, range.offset));
    std::mem::take(ranges).into_iter().for_each(|range| cover(ranges, range));
}

pub fn put_summary<'a>(out: &mut Vec<u8>, page: &'a Page, layers: &mut RecordEncoder<'a>) {
    let mut extents = ContentCoder::default();
    extents.put_extent(out, page.extent);
    for number in [page.count, page.content_bytes, page.memory, page.ids.0, page.ids.1, page.id_shift] {
        out.number(number);
    }
    out.signed(page.oldest_entered);
    out.signed(page.earliest_release);
    out.list(&page.content, |out, extent| extents.put_extent(out, *extent));
    layers.put_layer(out, page.shared.as_ref());
}

pub fn get_summary<'a>(input: &mut Input<'a>, layers: &mut RecordDecoder<'a>) -> io::Result<Page> {
    let mut extents = ContentCoder::default();
    Ok(Page {
        extent: extents.get_extent(input)?,
        count: input.number()?,
        content_bytes: input.number()?,
        memory: input.number()?,
        ids: (input.number()?, input.number()?),
        id_shift: input.number()?,
        oldest_entered: input.signed()?,
        earliest_release: input.signed()?,
        content: input.list(|input| extents.get_extent(input))?,
        shared: layers.get_layer(input)?,
    })
}
