//! A store beside its model, through crashes and restarts.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use fastrand::Rng;
use millrace_flowfile::{Batch, Millis, Position, QueueId};
use millrace_store::{Catalog, Options, SimulatedDisk, Store, history::Query};

use super::{
    model::{Chronicle, Model},
    session::Session,
};
use crate::rig::{Masks, NOW, search, tiny};

pub struct Loan {
    pub batch: Arc<Batch>,
    /// The indexes that no commit has consumed.
    pub open: Vec<usize>,
}

/// What a process knows, and loses when it ends.
pub struct Process {
    pub store: Rc<Store>,
    /// Oldest first.
    pub loans: Vec<Loan>,
    /// Sessions that have written content and not yet committed.
    pub drafts: Vec<Session>,
    pub destinations: [Option<QueueId>; 4],
    pub prioritized: BTreeSet<QueueId>,
}

pub struct World {
    pub random: Rng,
    pub disk: SimulatedDisk,
    pub options: Options,
    pub now: Millis,
    pub model: Model,
    /// Every state that recovery may come back to.
    pub timeline: BTreeMap<Position, Model>,
    pub chronicle: Chronicle,
    pub acknowledged: Arc<AtomicU64>,
    /// The last durable catalog, and then any later ones.
    pub catalogs: Vec<Arc<Catalog>>,
    pub arrivals: u64,
    /// The arrivals that a penalty, a prioritizer or an overtaken loan has freed from first in, first out.
    pub reordered: BTreeSet<u64>,
    /// The penalties that ends of loans gave to arrivals. They are not durable.
    pub loan_penalties: BTreeMap<u64, Millis>,
    pub unused_id: u64,
    pub recoveries: u64,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let options = Options {
            history_bytes: [0, 64 << 10, u64::MAX][random.usize(..3)],
            replay_bytes: [0, 0, 100 << 10, u64::MAX][random.usize(..4)],
            queue_memory: [1500, 3000, 1 << 20][random.usize(..3)],
            inline_bytes: [0, 200, 8000][random.usize(..3)],
            ..tiny()
        };
        Self {
            random,
            disk: SimulatedDisk::default(),
            options,
            now: NOW,
            model: Model::default(),
            timeline: [(0, Model::default())].into(),
            chronicle: Chronicle::new(),
            acknowledged: Arc::default(),
            catalogs: vec![Arc::default()],
            arrivals: 0,
            reordered: BTreeSet::new(),
            loan_penalties: BTreeMap::new(),
            unused_id: 0,
            recoveries: 0,
        }
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.random.u32(..chances) == 0
    }

    pub fn cut_power(&mut self) {
        self.disk = self.disk.power_cut(self.random.u64(..));
    }

    /// Opens the store, and checks that it is the model at one position that is not before any acknowledged one.
    pub fn start(&mut self) -> io::Result<Process> {
        let store = Store::open(Arc::new(self.disk.clone()), self.options.clone())?;
        let (position, catalog) = (store.durable(), store.catalog());
        let acknowledged = self.acknowledged.swap(position, Ordering::SeqCst);
        assert!(position >= acknowledged, "commit {acknowledged} was acknowledged, and recovery ends at {position}");
        assert!(self.catalogs.contains(&catalog), "the catalog is none of those that it could be");
        self.model = self.timeline.range(..=position).next_back().expect("the last start's state").1.clone();
        self.model.check_totals(&store);
        (self.timeline, self.catalogs) = ([(position, self.model.clone())].into(), vec![catalog]);
        self.chronicle.split_off(&(position + 1));
        self.loan_penalties.values_mut().for_each(|until| *until = 0);
        self.recoveries += 1;

        // Looking at everything changes a store, so a copy is looked at. What a start has shown must be durable.
        let copy = self.open_copy();
        assert_eq!(copy.durable(), position);
        self.model.check_all(&copy, &self.reordered);

        let (loans, drafts, destinations, prioritized) = Default::default();
        let mut process = Process { store: Rc::new(store), loans, drafts, destinations, prioritized };
        self.reserve_ids(&process.store, 1);
        process.connect();
        Ok(process)
    }

    fn open_copy(&mut self) -> Store {
        let disk = self.disk.power_cut(self.random.u64(..));
        disk.set_capacity(u64::MAX);
        Store::open(Arc::new(disk), self.options.clone()).expect("a copy of a store that has just started opens")
    }

    pub fn reserve_ids(&mut self, store: &Store, count: u64) -> u64 {
        let first = store.reserve_ids(count);
        assert!(first >= self.unused_id, "id {first} was handed out before");
        self.unused_id = first + count;
        first
    }

    /// Checks that retained history has the attributes of the commits that survived, and all of them if `complete`.
    pub fn check_history(&mut self, complete: bool) {
        let (store, mut untold) = (self.open_copy(), self.chronicle.clone());
        for event in search(&store, &Query::default()).expect("each retained segment reads alone") {
            let id = store.uuid_key().id(event.uuid).expect("a uuid of this store");
            untold.remove(&event.position);
            if let Some(file) = self.chronicle.get(&event.position).and_then(|files| files.get(&id)) {
                let Some(after) = event.after else {
                    let pages_are_kept = complete && self.options.replay_bytes == u64::MAX;
                    assert!(event.source_queue.is_none() && !pages_are_kept, "only a birth in a page can be forgotten");
                    continue;
                };
                let mut attributes = after.attributes(&Masks).0;
                assert_eq!(attributes.remove("uuid"), Some(event.uuid.to_string()));
                assert_eq!((&attributes, after.content().len()), (&file.attributes, file.content.len() as u64));
            }
        }
        assert!(!complete || untold.is_empty(), "history lacks commits {:?}", untold.keys());
    }
}

impl Process {
    /// Points the first three relationships at their connections. One whose connection is gone keeps its old queue.
    pub fn connect(&mut self) {
        let catalog = self.store.catalog();
        for (destination, connection) in self.destinations.iter_mut().zip(super::work::CONNECTIONS) {
            *destination = catalog.queues.get(connection).map(|entry| entry.id).or(*destination);
        }
    }
}
