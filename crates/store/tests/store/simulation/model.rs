//! What the store should hold, kept in the plainest way.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    rc::Rc,
};

use bytes::Bytes;
use millrace_flowfile::{Millis, Position, QueueId, Record};
use millrace_store::{ComponentNumber, Depth, Store};

use crate::rig::{read, up_to};

#[derive(Clone, Default)]
pub struct File {
    pub id: u64,
    pub attributes: BTreeMap<String, String>,
    pub content: Bytes,
    pub entered: Millis,
    pub lineage_start: Millis,
    pub penalized_until: Millis,
    /// Counts every arrival in any queue.
    pub arrival: u64,
}

impl File {
    /// Panics unless the record is this file, and returns any error in reading it.
    pub fn check(&self, store: &Store, record: &Record) -> io::Result<()> {
        let attributes = self.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        assert_eq!(
            (record.id, record.attributes.to_map(), record.entered, record.lineage_start),
            (self.id, attributes, self.entered, self.lineage_start)
        );
        assert!(read(store, &record.content)? == self.content, "FlowFile {} has the wrong content", self.id);
        Ok(())
    }
}

/// The store just after one commit.
#[derive(Clone, Default)]
pub struct Model {
    /// The catalog's.
    pub revision: u64,
    pub queues: BTreeMap<QueueId, BTreeMap<u64, Rc<File>>>,
    pub state: BTreeMap<ComponentNumber, BTreeMap<String, String>>,
    pub counters: BTreeMap<ComponentNumber, BTreeMap<String, i64>>,
}

impl Model {
    pub fn population(&self) -> usize {
        self.queues.values().map(BTreeMap::len).sum()
    }

    pub fn files(&self, queue: QueueId) -> impl Iterator<Item = &Rc<File>> {
        self.queues.get(&queue).into_iter().flat_map(BTreeMap::values)
    }

    /// Checks what can be seen without taking anything.
    pub fn check_totals(&self, store: &Store) {
        let catalog = store.catalog();
        assert!(catalog.revision >= self.revision, "a commit outlived the catalog that it names");
        for id in catalog.queues.values().map(|entry| entry.id).chain(self.queues.keys().copied()) {
            let mut depth = Depth::default();
            self.files(id).for_each(|file| depth.add(file.content.len() as u64));
            assert_eq!(store.queue(id).map(|queue| queue.depth()).unwrap_or_default(), depth, "{id:?}");
        }
        for number in catalog.components.values().map(|entry| entry.number).chain(self.state.keys().copied()) {
            assert_eq!(store.state_entries(number), self.state.get(&number).cloned().unwrap_or_default());
            assert_eq!(store.counters(number), self.counters.get(&number).cloned().unwrap_or_default());
        }
        assert!(store.damaged_pages().is_empty(), "{:?}", store.damaged_pages());
    }

    /// Takes everything from a store that has just opened. All but the `reordered` arrivals must come in order.
    pub fn check_all(&self, store: &Store, reordered: &BTreeSet<u64>) {
        self.check_totals(store);
        for (id, files) in self.queues.iter().filter(|(_, files)| !files.is_empty()) {
            let (queue, mut unseen, mut last) = (store.queue(*id).expect("a queue with data"), files.clone(), 0);
            while let Some(batch) = queue.take(up_to(50), Millis::MAX - 1, 0).expect("a readable queue") {
                for record in &batch.records {
                    let file = unseen.remove(&record.id).expect("a FlowFile that belongs in this queue, once");
                    file.check(store, record).expect("readable content");
                    if !reordered.contains(&file.arrival) {
                        assert!(std::mem::replace(&mut last, file.arrival) < file.arrival, "{id:?} is out of order");
                    }
                }
            }
            assert!(unseen.is_empty(), "{id:?} lost {:?}", unseen.keys());
        }
        self.check_totals(store);
    }
}

/// What history should say of each commit that surely has an event: the FlowFiles as it left them.
pub type Chronicle = BTreeMap<Position, BTreeMap<u64, Rc<File>>>;
