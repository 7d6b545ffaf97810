//! Rebuilds the queues and state from the manifest and the segments after it.
//!
//! | Found | Means | So |
//! |---|---|---|
//! | No manifest, no segments | A new folder | Start empty |
//! | No manifest, but segments | Damage | Refuse |
//! | A bad group, and no good one after it | A write was torn | Keep its bytes in `salvage/`, cut it, say so |
//! | A bad group before a good one, or a gap in positions | Damage to synced data | Refuse, and change nothing |

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    sync::Arc,
};

use foldhash::HashMap;
use millrace_flowfile::{Millis, Page, QueueId, Record, UuidKey};
use parking_lot::{Mutex, RwLock};

use crate::{
    Options, Queue,
    checkpoint::Backlog,
    codec::{
        damaged,
        frame::{CommitFrame, Frame, Source},
    },
    disk::{Disk, Folder, list_numbered, numbered, write_synced},
    journal::{Journal, group::Group},
    manifest::Manifest,
    packs::PackFiles,
    page::Pager,
    space::Space,
    store::{Core, Live},
};

/// Far more ids than can be handed out between two checkpoints. Skipping them keeps undone FlowFiles' ids unique.
const IDS_SKIPPED: u64 = 1 << 36;

pub fn recover(disk: Arc<dyn Disk>, options: Options) -> io::Result<Core> {
    let segments = list_numbered(&*disk, Folder::Journal)?;
    let manifest = match Manifest::read(&*disk)? {
        Some(manifest) => manifest,
        None if segments.is_empty() => Manifest {
            key: UuidKey(uuid::Uuid::new_v4().as_u64_pair().0),
            segment: 1,
            next_pack: 1,
            ..Manifest::default()
        },
        None => return Err(damaged("it has a journal but no manifest")),
    };
    // A process that was killed may have left names that the disk does not have yet.
    [Folder::Root, Folder::Journal].into_iter().try_for_each(|folder| disk.sync_folder(folder))?;
    let backlog = Arc::new(Backlog::new(options.clone()));
    let space = Arc::new(Space::new(disk.clone(), backlog.clone(), options.reserve_bytes));

    let tail: Vec<_> =
        segments.iter().map(|(segment, _)| *segment).filter(|segment| *segment >= manifest.segment).collect();
    let mut replay =
        Replay { manifest, records: HashMap::default(), pages: Vec::new(), gone: BTreeMap::new(), arrivals: 0 };
    for (index, &segment) in tail.iter().enumerate() {
        replay.segment(&*disk, &space, segment, &tail[index + 1..])?;
    }

    let last_pack = list_numbered(&*disk, Folder::Content)?.last().map_or(0, |(pack, _)| *pack);
    let next_pack = replay.manifest.next_pack.max(last_pack + 1);
    let packs = Arc::new(PackFiles::new(disk.clone(), space.clone(), backlog.clone(), next_pack));
    let pager = Pager { packs: packs.clone(), page_memory: options.page_memory, queue_memory: options.queue_memory };
    let queues = replay.build_queues(&pager)?;
    let manifest = replay.manifest;
    let segment = tail.last().map_or(manifest.segment, |last| last + 1);
    Ok(Core {
        journal: Journal::new(disk.clone(), packs, space.clone(), manifest.position),
        disk,
        options,
        key: manifest.key,
        next_id: (manifest.next_id + IDS_SKIPPED).into(),
        pager,
        space,
        backlog,
        live: RwLock::new(Live { catalog: Arc::new(manifest.catalog), queues, segment, segment_begun: false.into() }),
        memories: Mutex::new(manifest.memories),
        checkpointed: Mutex::default(),
    })
}

struct Replay {
    /// Kept up to date, but for its queues.
    manifest: Manifest,
    /// The records that replayed frames left queued, by id.
    records: HashMap<u64, Arrival<Record>>,
    pages: Vec<Arrival<Page>>,
    /// The ids that were consumed out of each queue's pages.
    gone: BTreeMap<QueueId, BTreeSet<u64>>,
    arrivals: u64,
}

struct Arrival<T> {
    queue: QueueId,
    order: u64,
    item: T,
}

impl Replay {
    fn segment(&mut self, disk: &dyn Disk, space: &Space, segment: u64, later: &[u64]) -> io::Result<()> {
        let name = numbered(segment);
        let file = disk.open(Folder::Journal, &name)?;
        let (bytes, mut offset) = (file.read_all()?, 0);
        while let Some(group) = Group::at(&bytes, segment, offset) {
            if group.first != self.manifest.position + 1 {
                return Err(self.damage(&name, offset, &group));
            }
            for frame in group.frames() {
                self.frame(frame?)
                    .map_err(|error| damaged(format_args!("journal/{name}, at byte {offset}: {error}")))?;
            }
            offset = group.end;
        }
        if offset < bytes.len() {
            if let Some(good) = Group::search(&bytes, segment, offset) {
                return Err(self.damage(&name, offset, &good));
            }
            for &next in later {
                if let Some(good) = Group::search(&disk.open(Folder::Journal, &numbered(next))?.read_all()?, next, 0) {
                    return Err(self.damage(&name, offset, &good));
                }
            }
            let kept = format!("torn-{name}-{offset}");
            space.with_reserve(|| write_synced(disk, Folder::Salvage, &kept, &bytes[offset..]))?;
            disk.sync_folder(Folder::Salvage)?;
            file.truncate(offset as u64)?;
            tracing::warn!(
                "The last write to the journal was cut short, before anything in it was acknowledged. Its {} bytes are kept in salvage/{kept}.",
                bytes.len() - offset
            );
        }
        // After a kill, what was just read may be in the page cache only.
        file.sync()
    }

    fn damage(&self, name: &str, offset: usize, next_good: &Group<'_>) -> io::Error {
        let (first, last) = (self.manifest.position + 1, next_good.first.saturating_sub(1));
        damaged(format_args!(
            "journal/{name} is damaged at byte {offset}: commits {first} to {last} cannot be read. Nothing was changed"
        ))
    }

    fn frame(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.manifest.position += 1;
        match Frame::decode(bytes)? {
            Frame::Catalog(catalog) => self.manifest.catalog = catalog,
            Frame::Commit(commit) => self.commit(*commit)?,
        }
        Ok(())
    }

    fn commit(&mut self, commit: CommitFrame<'_>) -> io::Result<()> {
        let CommitFrame { component, time, state, counters, pages, mut steps, .. } = commit;
        if !state.is_empty() || !counters.is_empty() {
            self.manifest.memories.entry(component).or_default().apply(&state, &counters);
        }
        let (mut pages, mut done) = (pages.into_iter().peekable(), 0);
        loop {
            while let Some((_, path, item)) = pages.next_if(|(after_steps, ..)| *after_steps <= done) {
                self.arrivals += 1;
                self.pages.extend(path.destination.map(|queue| Arrival { queue, order: self.arrivals, item }));
            }
            let Some(mut step) = steps.next_step()? else { return Ok(()) };
            done += 1;
            let mut record = step.record.take();
            if let Source::Queue(queue) = step.path.source {
                match self.records.remove(&step.id) {
                    Some(known) => record = Some(known.item),
                    None => drop(self.gone.entry(queue).or_default().insert(step.id)),
                }
            }
            let mut item = record.ok_or_else(|| damaged("a step names a FlowFile that no earlier step has"))?;
            if let Some(queue) = step.path.destination {
                step.apply(&mut item, time);
                self.arrivals += 1;
                self.records.insert(item.id, Arrival { queue, order: self.arrivals, item });
            }
        }
    }

    fn build_queues(&mut self, pager: &Pager) -> io::Result<BTreeMap<QueueId, Arc<Queue>>> {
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

        let push = |id: QueueId, records: Vec<Record>| match queues.get(&id) {
            _ if records.is_empty() => Ok(()),
            // Penalties are looked at when the records are read back from the first checkpoint's pages.
            Some(queue) => {
                queue.push(records, 0, Millis::MAX);
                Ok(())
            }
            None => Err(damaged("FlowFiles are in a queue that the catalog lacks")),
        };
        let mut records = records.into_iter().peekable();
        let mut push_records_before = |limit: (QueueId, u64)| {
            while let Some(queue) =
                records.peek().filter(|next| (next.queue, next.order) < limit).map(|next| next.queue)
            {
                let run =
                    std::iter::from_fn(|| records.next_if(|next| next.queue == queue && (queue, next.order) < limit));
                push(queue, run.take(1024).map(|record| record.item).collect())?;
            }
            io::Result::Ok(())
        };
        for Arrival { queue, order, item: page } in pages {
            push_records_before((queue, order))?;
            let gone = self.gone.entry(queue).or_default();
            let ids = page.ids.0.wrapping_add(page.id_shift)..=page.ids.1.wrapping_add(page.id_shift);
            match queues.get(&queue) {
                Some(queue) if gone.range(ids).next().is_none() => queue.push_page(page, 0),
                _ => push(queue, pager.read(&page)?.into_iter().filter(|record| !gone.remove(&record.id)).collect())?,
            }
        }
        push_records_before((QueueId(u32::MAX), u64::MAX))?;
        if self.gone.values().any(|gone| !gone.is_empty()) {
            return Err(damaged("the journal consumes FlowFiles that no queue had"));
        }
        Ok(queues)
    }
}
