//! Checkpoints: when one is due, and taking it.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    sync::{Once, atomic::Ordering},
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::{Options, collect::Needed, manifest::Manifest, packs::Unsettled, page, store::Core};

/// The least time between checkpoints that only look for room, or that follow one that failed.
const PATIENCE: Duration = Duration::from_millis(500);
/// A pause that ends a burst. Freeing the burst's content then keeps that work out of the next one.
const LULL: Duration = Duration::from_millis(500);

/// What has piled up since the last checkpoint.
pub struct Backlog {
    options: Options,
    state: Mutex<Tail>,
    changed: Condvar,
}

#[derive(Default)]
struct Tail {
    journal_bytes: u64,
    /// The memory that a replay would need for the records that are still queued.
    memory: i64,
    content_bytes: u64,
    /// The content of the FlowFiles that were dropped.
    released_bytes: u64,
    /// When the latest drop will be a lull ago, once much has been released.
    end_of_burst: Option<Instant>,
    since: Option<Instant>,
    needs_room: bool,
    /// Checkpoints are being taken, and succeed.
    healthy: bool,
    closing: bool,
}

impl Tail {
    fn replay_cost(&self) -> u64 {
        self.journal_bytes.max(self.memory.max(0) as u64)
    }

    fn is_due(&self, options: &Options) -> bool {
        self.replay_cost() >= options.checkpoint_bytes || self.content_bytes >= options.checkpoint_content_bytes
    }
}

impl Backlog {
    pub fn new(options: Options) -> Self {
        Self { options, state: Mutex::default(), changed: Condvar::new() }
    }

    pub fn add_commit(&self, journal_bytes: u64, memory: i64) {
        self.update(|tail| {
            (tail.journal_bytes, tail.memory) = (tail.journal_bytes + journal_bytes, tail.memory + memory)
        });
    }

    pub fn add_content(&self, bytes: u64) {
        self.update(|tail| tail.content_bytes += bytes);
    }

    pub fn add_released(&self, bytes: u64) {
        self.update(|tail| {
            tail.released_bytes += bytes;
            tail.end_of_burst =
                (tail.released_bytes >= self.options.checkpoint_content_bytes).then(|| Instant::now() + LULL);
        });
    }

    pub fn ask_for_room(&self) {
        self.update(|tail| tail.needs_room = true);
    }

    pub fn close(&self) {
        self.state.lock().closing = true;
        self.changed.notify_all();
    }

    fn update(&self, change: impl FnOnce(&mut Tail)) {
        let mut tail = self.state.lock();
        let reasons = |tail: &Tail| {
            (tail.since.is_some(), tail.is_due(&self.options), tail.needs_room, tail.end_of_burst.is_some())
        };
        let before = reasons(&tail);
        change(&mut tail);
        tail.since.get_or_insert_with(Instant::now);
        if before != reasons(&tail) {
            self.changed.notify_all();
        }
    }

    /// Holds commits back while checkpoints lag, which bounds the time and memory of recovery.
    pub fn await_checkpoint(&self) {
        let mut tail = self.state.lock();
        while tail.healthy && !tail.closing && tail.replay_cost() >= self.options.checkpoint_bytes * 3 / 2 {
            self.changed.wait(&mut tail);
        }
    }

    fn restart(&self) {
        let mut tail = self.state.lock();
        *tail = Tail { healthy: tail.healthy, closing: tail.closing, ..Tail::default() };
        self.changed.notify_all();
    }
}

impl Core {
    /// The checkpointer. It returns when the backlog is closed.
    pub fn run_checkpoints(&self) {
        let backlog = &self.backlog;
        let (mut tail, mut last) = (backlog.state.lock(), Instant::now());
        tail.healthy = true;
        while !tail.closing && self.journal.failure().is_none() {
            let Some(since) = tail.since else {
                backlog.changed.wait(&mut tail);
                continue;
            };
            let due = match tail.is_due(&self.options) {
                true if tail.healthy => last,
                due if due || tail.needs_room || !tail.healthy => last + PATIENCE,
                _ => tail.end_of_burst.into_iter().fold(since + self.options.checkpoint_interval, Instant::min),
            };
            if due > Instant::now() {
                backlog.changed.wait_until(&mut tail, due);
                continue;
            }
            let result = MutexGuard::unlocked(&mut tail, || self.checkpoint());
            if let (Err(error), true) = (&result, tail.healthy) {
                tracing::error!("A checkpoint failed, and will be tried again: {error}");
            }
            (tail.healthy, last) = (result.is_ok(), Instant::now());
            if result.is_err() {
                tail.since.get_or_insert(last);
                backlog.changed.notify_all();
            }
        }
        tail.healthy = false;
        backlog.changed.notify_all();
    }

    pub fn checkpoint(&self) -> io::Result<()> {
        let mut latest = self.checkpointed.lock();
        // A checkpoint needs room too, so on a crowded disk history gives way first.
        if self.space.refresh().is_ok() && self.space.is_crowded() {
            self.collect(&latest);
        }
        let (manifest, unsettled) = self.space.with_reserve(|| self.snapshot())?;
        let page_packs: BTreeSet<_> = manifest.pages().map(|page| page.extent.pack).collect();
        self.journal.sync(page_packs)?;
        self.space.with_reserve(|| manifest.draft(&*self.disk))?;
        Manifest::publish(&*self.disk).map_err(|error| self.journal.fail(error))?;
        if !unsettled.held.is_empty() {
            // What they hold may be dead by the next checkpoint, even if nothing else happens.
            self.backlog.add_content(0);
        }
        // An open file keeps its space when it is removed.
        self.journal.close_segments_before(manifest.segment);
        self.pager.packs.close_abandoned(&unsettled);
        *latest = Needed::new(manifest.segment, manifest.pages().flat_map(page::extents).collect(), unsettled);
        self.collect(&latest);
        self.indexing.note_closed_before(manifest.segment);
        Ok(())
    }

    /// Stops commits just long enough to write what is in memory to pages.
    fn snapshot(&self) -> io::Result<(Manifest, Unsettled)> {
        let mut live = self.live.write();
        // First, because a take may write a page as soon as its queue has been looked at.
        let unsettled = self.pager.packs.settle();
        let mut queues = BTreeMap::new();
        for (id, queue) in live.queues.iter().filter(|(_, queue)| queue.depth().count > 0) {
            queues.insert(*id, queue.snapshot()?);
        }
        live.segment += u64::from(std::mem::replace(&mut live.segment_begun, Once::new()).is_completed());
        self.backlog.restart();
        let manifest = Manifest {
            key: self.key,
            position: self.journal.position(),
            segment: live.segment,
            next_id: self.next_id.load(Ordering::Relaxed),
            next_pack: unsettled.next_number,
            catalog: (*live.catalog).clone(),
            memories: self.memories.lock().clone(),
            queues,
            // Last, because a take may set a page aside until its queue has been looked at.
            damaged: self.pager.damaged.list(),
        };
        Ok((manifest, unsettled))
    }
}
