//! Applies frames to a manifest, and builds the queues that result.

use std::{collections::BTreeMap, io, sync::Arc};

use foldhash::HashMap;
use millrace_flowfile::{Extent, Millis, Page, QueueId, Record};

use crate::{
    HOLDING, Queue,
    codec::{
        damaged,
        frame::{CommitFrame, Frame, Source},
    },
    id_runs::IdRuns,
    manifest::Manifest,
    page::{self, Pager},
};

pub struct Replay {
    /// Kept up to date, but for its queues.
    pub manifest: Manifest,
    /// The records that replayed frames left queued, by id.
    records: HashMap<u64, Arrival<Record>>,
    pages: Vec<Arrival<Page>>,
    /// The ids that were consumed out of each queue's pages.
    gone: BTreeMap<QueueId, IdRuns>,
    arrivals: u64,
}

struct Arrival<T> {
    queue: QueueId,
    order: u64,
    item: T,
}

impl Replay {
    pub fn new(manifest: Manifest) -> Self {
        Self { manifest, records: HashMap::default(), pages: Vec::new(), gone: BTreeMap::new(), arrivals: 0 }
    }

    /// The ranges of packs that this recovery, or another from the same files, can lead to.
    pub fn ranges(&self) -> Vec<Extent> {
        let pages = self.manifest.pages().chain(self.pages.iter().map(|page| &page.item));
        let records = self.records.values().flat_map(|record| record.item.content.extents());
        pages.flat_map(page::extents).chain(records).collect()
    }

    pub fn frame(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.manifest.position += 1;
        match Frame::decode(bytes)? {
            Frame::Catalog(catalog) => self.manifest.catalog = catalog,
            Frame::Amendment(amendment) => amendment.apply(&mut self.manifest.catalog),
            Frame::Commit(commit) => self.commit(*commit)?,
        }
        Ok(())
    }

    fn commit(&mut self, commit: CommitFrame<'_>) -> io::Result<()> {
        let CommitFrame { component, state, counters, pages, mut steps, .. } = commit;
        if !state.is_empty() || !counters.is_empty() {
            self.manifest.memories.entry(component).or_default().apply(&state, &counters);
        }
        let (mut pages, mut done) = (pages.into_iter().peekable(), 0);
        loop {
            while let Some((_, path, item)) = pages.next_if(|(after_steps, ..)| *after_steps <= done) {
                self.arrivals += 1;
                self.pages.extend(path.destination.map(|queue| Arrival { queue, order: self.arrivals, item }));
            }
            if !steps.advance()? {
                return Ok(());
            }
            done += 1;
            let mut record = steps.record()?;
            if let Source::Queue(queue) = steps.path.source {
                match self.records.remove(&steps.id) {
                    Some(known) => record = Some(known.item),
                    None => self.gone.entry(queue).or_default().add(steps.id..steps.id + 1),
                }
            }
            let mut item = record.ok_or_else(|| damaged("a step names a FlowFile that no earlier step has"))?;
            if let Some(queue) = steps.path.destination {
                steps.apply(&mut item)?;
                self.arrivals += 1;
                self.records.insert(item.id, Arrival { queue, order: self.arrivals, item });
            }
        }
    }

    pub fn build_queues(&mut self, pager: &Pager) -> io::Result<BTreeMap<QueueId, Arc<Queue>>> {
        let queues: BTreeMap<_, _> =
            self.manifest.catalog.queue_ids().map(|id| (id, Arc::new(Queue::new(id, pager.clone())))).collect();
        let checkpointed = std::mem::take(&mut self.manifest.queues).into_iter();
        let mut pages: Vec<_> = checkpointed
            .flat_map(|(queue, pages)| pages.into_iter().map(move |item| Arrival { queue, order: 0, item }))
            .chain(self.pages.drain(..))
            .collect();
        pages.sort_by_key(|page| (page.queue, page.order));
        let mut records: Vec<_> = std::mem::take(&mut self.records).into_values().collect();
        records.sort_unstable_by_key(|record| (record.queue, record.order));

        // Penalties are looked at when the records are read back from the first checkpoint's pages.
        let push = |id, records| queues.get(&id).unwrap_or(&queues[&HOLDING]).push(records, 0, Millis::MAX);
        let mut records = records.into_iter().peekable();
        let mut push_records_before = |limit: (QueueId, u64)| {
            while let Some(queue) =
                records.peek().filter(|next| (next.queue, next.order) < limit).map(|next| next.queue)
            {
                let run =
                    std::iter::from_fn(|| records.next_if(|next| next.queue == queue && (queue, next.order) < limit));
                push(queue, run.take(1024).map(|record| record.item).collect());
            }
        };
        self.gone.values_mut().for_each(IdRuns::sort);
        let (mut found, mut all_readable) = (0, true);
        for Arrival { queue, order, item: page } in pages {
            push_records_before((queue, order));
            let gone = self.gone.entry(queue).or_default();
            let (least, greatest) = (page.ids.0.wrapping_add(page.id_shift), page.ids.1.wrapping_add(page.id_shift));
            match (gone.at_or_after(least).filter(|run| run.start <= greatest), queues.get(&queue)) {
                (None, Some(queue)) => queue.push_page(page, 0),
                (Some(run), _) if run.start <= least && greatest < run.end => found += page.count,
                _ => match pager.read(&page) {
                    Ok(mut records) => {
                        records.retain(|record| gone.at_or_after(record.id).is_none_or(|run| run.start > record.id));
                        found += page.count - records.len() as u64;
                        push(queue, records);
                    }
                    Err(error) => {
                        pager.damaged.set_aside(queue, &page, error)?;
                        all_readable = false;
                    }
                },
            }
        }
        push_records_before((QueueId(u32::MAX), u64::MAX));
        if all_readable && found != self.gone.values().map(IdRuns::count).sum() {
            return Err(damaged("the journal consumes FlowFiles that no queue had"));
        }
        Ok(queues)
    }
}
