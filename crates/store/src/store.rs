//! The open data folder.

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Arc, Once,
        atomic::{AtomicU64, Ordering},
    },
    thread::{self, JoinHandle},
};

use millrace_flowfile::{Packs, Position, QueueId, UuidKey};
use parking_lot::{Mutex, RwLock};

use crate::{
    Catalog, ComponentNumber, DamagedPage, Declaration, LostCommits, Options, Queue,
    checkpoint::Backlog,
    codec::frame,
    collect::Needed,
    disk::{Disk, DiskFile, Folder},
    history::Indexing,
    journal::Journal,
    manifest::Memory,
    page::Pager,
    recovery,
    space::Space,
};

/// Dropping it without [`close`](Self::close) is like a crash: what was not yet durable may be lost.
pub struct Store {
    pub(crate) core: Arc<Core>,
    threads: Mutex<Vec<JoinHandle<()>>>,
}

pub(crate) struct Core {
    pub disk: Arc<dyn Disk>,
    pub options: Options,
    pub key: UuidKey,
    pub next_id: AtomicU64,
    pub pager: Pager,
    pub space: Arc<Space>,
    pub backlog: Arc<Backlog>,
    pub journal: Journal,
    /// Commits share this lock. A checkpoint has it alone, and so sees the queues at exactly one position.
    pub live: RwLock<Live>,
    pub memories: Mutex<BTreeMap<ComponentNumber, Memory>>,
    /// What the latest checkpoint needs. The one under way holds the lock.
    pub checkpointed: Mutex<Needed>,
    pub lost: Option<LostCommits>,
    pub indexing: Indexing,
    /// The content that only history refers to, as the latest checkpoint left it.
    pub replayable_bytes: AtomicU64,
}

pub(crate) struct Live {
    pub catalog: Arc<Catalog>,
    pub queues: BTreeMap<QueueId, Arc<Queue>>,
    pub segment: u64,
    /// Whether the segment has its catalog frame yet. An idle store starts no segment.
    pub segment_begun: Once,
}

impl Store {
    /// Opens a data folder, or starts an empty one, and recovers from whatever ended its last use.
    pub fn open(disk: Arc<dyn Disk>, options: Options) -> io::Result<Self> {
        let core = Arc::new(recovery::recover(disk, options)?);
        core.checkpoint()?;
        let store = Self { core, threads: Mutex::default() };
        if store.core.options.background {
            store.spawn("committer", |core| core.journal.run(core.options.sync_interval))?;
            store.spawn("checkpointer", Core::run_checkpoints)?;
        }
        if store.core.options.index_history {
            store.spawn("indexer", Core::run_indexer)?;
        }
        Ok(store)
    }

    fn spawn(&self, name: &str, job: fn(&Core)) -> io::Result<()> {
        let core = self.core.clone();
        self.threads.lock().push(thread::Builder::new().name(name.into()).spawn(move || job(&core))?);
        Ok(())
    }

    /// Makes everything durable, and leaves nothing for the next start to replay.
    pub fn close(&self) -> io::Result<()> {
        self.stop_threads();
        // This is for when the checkpoint fails. If that succeeds, it has synced too.
        self.sync().and_then(|()| self.core.journal.seal()).ok();
        self.core.checkpoint()
    }

    fn stop_threads(&self) {
        self.core.backlog.close();
        self.core.journal.close();
        self.core.indexing.close();
        for thread in self.threads.lock().drain(..) {
            thread.join().ok();
        }
    }

    /// Records the flow's components and connections, durably, and gives them their numbers and queues.
    pub fn declare(&self, declaration: Declaration) -> io::Result<Arc<Catalog>> {
        let core = &self.core;
        let mut live = core.live.write();
        let catalog = live.catalog.revise(
            declaration,
            |queue| live.queues[&queue].depth().count > 0,
            |component| core.memories.lock().get(&component).is_some_and(|memory| *memory != Memory::default()),
        );
        if catalog.revision != live.catalog.revision {
            core.append_catalog(live.segment, &catalog)?;
            live.segment_begun.call_once(|| {});
            let queue =
                |id| live.queues.get(&id).cloned().unwrap_or_else(|| Arc::new(Queue::new(id, core.pager.clone())));
            live.queues = catalog.queue_ids().map(|id| (id, queue(id))).collect();
            live.catalog = Arc::new(catalog);
        }
        let catalog = live.catalog.clone();
        drop(live);
        self.sync()?;
        Ok(catalog)
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.core.live.read().catalog.clone()
    }

    pub fn queue(&self, id: QueueId) -> Option<Arc<Queue>> {
        self.core.live.read().queues.get(&id).cloned()
    }

    /// Runs `look` while no commit is under way, so that it sees each FlowFile in exactly one queue.
    pub fn between_commits<T>(&self, look: impl FnOnce() -> T) -> T {
        let _alone = self.core.live.write();
        look()
    }

    /// A file in the data folder for notes that may be lost. It is created if it is not there.
    pub fn scratch_file(&self, name: &str) -> io::Result<Arc<dyn DiskFile>> {
        match self.core.disk.open(Folder::Root, name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => self.core.disk.create(Folder::Root, name),
            file => file,
        }
    }

    pub fn packs(&self) -> Arc<dyn Packs> {
        self.core.pager.packs.clone()
    }

    pub fn uuid_key(&self) -> UuidKey {
        self.core.key
    }

    /// The first of `count` ids that no FlowFile of this folder has had, even one that a crash undid.
    pub fn reserve_ids(&self, count: u64) -> u64 {
        self.core.next_id.fetch_add(count, Ordering::Relaxed)
    }

    pub fn state(&self, component: ComponentNumber, key: &str) -> Option<String> {
        self.core.memories.lock().get(&component)?.state.get(key).cloned()
    }

    pub fn state_entries(&self, component: ComponentNumber) -> BTreeMap<String, String> {
        self.core.memories.lock().get(&component).map(|memory| memory.state.clone()).unwrap_or_default()
    }

    pub fn counters(&self, component: ComponentNumber) -> BTreeMap<String, i64> {
        self.core.memories.lock().get(&component).map(|memory| memory.counters.clone()).unwrap_or_default()
    }

    /// The latest commit that is known to be durable.
    pub fn durable(&self) -> Position {
        self.core.journal.durable()
    }

    /// Asks for a sync at once, and calls back with whether the commit became durable. The call must be quick.
    pub fn when_durable(&self, position: Position, acknowledge: Box<dyn FnOnce(bool) + Send>) {
        self.core.journal.when_durable(position, acknowledge);
    }

    /// Makes every commit so far durable.
    pub fn sync(&self) -> io::Result<()> {
        self.core.journal.sync([])
    }

    /// Writes the manifest, starts a new segment and frees what is not needed any more.
    pub fn checkpoint(&self) -> io::Result<()> {
        self.core.checkpoint()
    }

    /// Whether the disk is so full that sources should wait.
    pub fn is_crowded(&self) -> bool {
        self.core.space.is_crowded()
    }

    /// The pages that were ever found damaged. Their FlowFiles are in no queue.
    pub fn damaged_pages(&self) -> Vec<DamagedPage> {
        self.core.pager.damaged.list()
    }

    /// What this start gave up in order to open a damaged journal.
    pub fn lost_commits(&self) -> Option<&LostCommits> {
        self.core.lost.as_ref()
    }

    /// Why the store refuses all writes, if it does.
    pub fn failure(&self) -> Option<String> {
        self.core.journal.failure()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.stop_threads();
    }
}

impl Core {
    pub fn append_catalog(&self, segment: u64, catalog: &Catalog) -> io::Result<()> {
        let mut out = Vec::new();
        frame::put_catalog(&mut out, catalog);
        self.backlog.add_commit(out.len() as u64, 0);
        self.journal.append(segment, &out, []).map(drop)
    }
}
