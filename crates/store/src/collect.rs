//! Frees disk space. What is needed follows from a durable manifest alone, so nothing counts references.
//!
//! Every FlowFile after a checkpoint derives from one in the manifest or from content written later. So a block that
//! no page refers to, in a pack that nobody was writing, is dead. The newest dead data is kept, within its budget.

use std::{collections::BTreeMap, io, sync::atomic::Ordering};

use millrace_flowfile::Extent;

use crate::{
    disk::{BLOCK, Folder, list_numbered, numbered},
    packs::{Unsettled, list_packs},
    page::merge_ranges,
    store::Core,
};

/// What recovery from one manifest would read.
pub struct Needed {
    first_segment: u64,
    /// Sorted.
    ranges: Vec<Extent>,
    unsettled: Unsettled,
}

impl Needed {
    pub fn new(first_segment: u64, mut ranges: Vec<Extent>, unsettled: Unsettled) -> Self {
        merge_ranges(&mut ranges);
        Self { first_segment, ranges, unsettled }
    }

    fn ranges_in(&self, pack: u64) -> &[Extent] {
        &self.ranges[self.ranges.partition_point(|range| range.pack < pack)
            ..self.ranges.partition_point(|range| range.pack <= pack)]
    }
}

impl Core {
    pub fn collect(&self, needed: &Needed) {
        let collected = self.collect_content(needed).and_then(|()| self.collect_history(needed));
        if let Err(error) = collected.and_then(|()| self.space.restore_reserve()) {
            tracing::warn!("Some disk space could not be freed or reserved: {error}");
        }
    }

    /// How many bytes must go, of `kept` bytes that have this budget.
    fn excess(&self, kept: u64, budget: u64) -> io::Result<u64> {
        Ok(kept.saturating_sub(budget).max(self.space.comfortable().saturating_sub(self.space.refresh()?)))
    }

    fn collect_content(&self, needed: &Needed) -> io::Result<()> {
        let mut candidates = Vec::new();
        for (pack, size) in list_packs(&*self.disk)? {
            let live = needed.ranges_in(pack);
            // A range can touch a block at each end that it hardly uses.
            let dead = size.saturating_sub(live.iter().map(|range| range.len + 2 * BLOCK as u64).sum());
            if !needed.unsettled.contains(pack) && (live.is_empty() || dead > size / 8) {
                candidates.push((pack, live, dead));
            }
        }
        let mut kept = candidates.iter().map(|(.., dead)| dead).sum();
        let mut excess = self.excess(kept, self.options.replay_bytes)?;
        for (pack, live, dead) in candidates {
            if excess == 0 {
                break;
            }
            match if live.is_empty() { self.pager.packs.remove(pack) } else { self.pager.packs.trim(pack, live) } {
                Ok(()) => (excess, kept) = (excess.saturating_sub(dead), kept - dead),
                Err(error) if error.kind() == io::ErrorKind::Unsupported => {}
                Err(error) => return Err(error),
            }
        }
        self.replayable_bytes.store(kept, Ordering::Relaxed);
        Ok(())
    }

    fn collect_history(&self, needed: &Needed) -> io::Result<()> {
        let mut segments = list_numbered(&*self.disk, Folder::Journal)?;
        segments.retain(|(segment, _)| *segment < needed.first_segment);
        let mut indexes = BTreeMap::from_iter(list_numbered(&*self.disk, Folder::Index)?);
        segments.iter_mut().for_each(|(segment, size)| *size += indexes.get(segment).unwrap_or(&0));
        let mut excess = self.excess(segments.iter().map(|(_, size)| size).sum(), self.options.history_bytes)?;
        for (segment, size) in segments {
            if excess == 0 {
                indexes.remove(&segment);
                continue;
            }
            self.disk.remove(Folder::Journal, &numbered(segment))?;
            excess = excess.saturating_sub(size);
        }
        // These indexes have no segment any more.
        indexes.keys().try_for_each(|segment| self.disk.remove(Folder::Index, &numbered(*segment)))
    }
}
