//! A store with one component and two queues, and short ways to use it.

use std::{
    io,
    ops::ControlFlow,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use millrace_flowfile::{
    AttributeLog, Batch, Changes, Content, ContentAccess, ContentCursor, Millis, Origin, Position, QueueId, Record,
    RouteId, Step, Subject,
};
use millrace_store::history::{Event, Finding, MASK, Masking, Query};
use millrace_store::{
    Commit, ComponentEntry, ComponentNumber, Declaration, Depth, Disk, Folder, Options, Queue, SimulatedDisk, Store,
};

pub const NOW: Millis = 1_700_000_000_000;
pub const FIRST: RouteId = RouteId(0);
pub const SECOND: RouteId = RouteId(1);
/// An auto-terminated relationship.
pub const NOWHERE: RouteId = RouteId(2);

/// Limits so small that a few FlowFiles make pages, packs and garbage.
pub fn tiny() -> Options {
    Options {
        history_bytes: 64 << 10,
        replay_bytes: 0,
        reserve_bytes: 64 << 10,
        queue_memory: 3000,
        page_memory: 1000,
        inline_bytes: 200,
        background: false,
        ..Options::default()
    }
}

/// A number from the environment.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// Waits for the store's threads. The limit only keeps a broken test from hanging.
pub fn eventually(done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(2));
    }
}

pub fn used(disk: &SimulatedDisk, folder: Folder) -> u64 {
    disk.list(folder).expect("a listing").iter().map(|(_, size)| size).sum()
}

pub fn up_to(count: u64) -> Depth {
    Depth { count, bytes: u64::MAX }
}

/// Bytes that differ for each number.
pub fn pattern(number: u64, size: usize) -> Vec<u8> {
    let mut bytes = format!("<{number}>").repeat(size / 3 + 1).into_bytes();
    bytes.truncate(size);
    bytes
}

pub fn step(input: usize, index: usize, route: RouteId) -> Step {
    let subject = Subject::Taken { input: input as u32, index: index as u32 };
    Step { subject, route, penalized_until: 0, edits: 0..0, content: None }
}

pub fn read(store: &Store, content: &Content) -> io::Result<Vec<u8>> {
    Ok(ContentCursor::new(ContentAccess::new(store.packs())).bytes(content)?.into())
}

/// Hides the attribute `token`, and the text `hunter2`.
pub struct Masks;

impl Masking for Masks {
    fn is_masked(&self, name: &str) -> bool {
        name == "token"
    }

    fn redact(&self, text: &str) -> String {
        text.replace("hunter2", MASK)
    }
}

/// All that a search finds, or its first fault.
pub fn search(store: &Store, query: &Query) -> io::Result<Vec<Event>> {
    let mut found = Vec::new();
    store.history().search(query, &Masks, &mut |finding| {
        match finding {
            Finding::Event(event) => found.push(Ok(*event)),
            Finding::Fault(error) => found.push(Err(error)),
            Finding::Progress(_) => {}
        }
        ControlFlow::Continue(())
    })?;
    found.into_iter().collect()
}

pub struct Rig {
    pub store: Store,
    pub first: Arc<Queue>,
    pub second: Arc<Queue>,
    pub component: ComponentNumber,
    destinations: [Option<QueueId>; 3],
}

impl Rig {
    pub fn open(disk: &SimulatedDisk, options: Options) -> io::Result<Self> {
        Self::around(Store::open(Arc::new(disk.clone()), options)?)
    }

    pub fn around(store: Store) -> io::Result<Self> {
        let routes = ["first", "second", "nowhere"].map(String::from).into();
        let entry = ComponentEntry { name: "Worker".into(), kind: "Work".into(), routes, ..ComponentEntry::default() };
        let queues = ["first", "second"].map(|name| (name.to_owned(), format!("to {name}"))).into();
        let catalog = store.declare(Declaration { components: [("worker".into(), entry)].into(), queues })?;
        let [first, second] = ["first", "second"].map(|name| store.queue(catalog.queues[name].id).expect("declared"));
        let destinations = [Some(first.id()), Some(second.id()), None];
        Ok(Self { store, first, second, component: catalog.components["worker"].number, destinations })
    }

    pub fn commit(&self, inputs: &mut [Arc<Batch>], changes: &mut Changes) -> io::Result<Position> {
        let (component, destinations) = (self.component, &self.destinations);
        self.store.commit(Commit { component, time: NOW, inputs, changes, destinations })
    }

    /// A new record, with its number as an attribute and the number's pattern as content.
    pub fn record(&self, number: u64, size: usize) -> Record {
        Record {
            id: self.store.reserve_ids(1),
            entered: NOW,
            lineage_start: NOW,
            attributes: AttributeLog::from_iter([("number", number.to_string().as_str())]).into(),
            content: Content::Inline(pattern(number, size).into()),
            ..Record::default()
        }
    }

    /// Adds numbered FlowFiles to the first queue, in one commit.
    pub fn create(&self, numbers: impl IntoIterator<Item = u64>, size: usize) -> io::Result<Position> {
        let mut changes = Changes::default();
        numbers.into_iter().for_each(|number| changes.add_birth(self.record(number, size), Origin::Created, FIRST, 0));
        self.commit(&mut [], &mut changes)
    }

    /// Sends up to `count` FlowFiles of a queue one way, and returns their numbers. It checks their content.
    pub fn route(&self, from: &Queue, count: u64, route: RouteId) -> io::Result<Vec<u64>> {
        let mut numbers = Vec::new();
        while let Some(batch) = from.take(up_to(count - numbers.len() as u64), NOW, 0)? {
            let steps = (0..batch.records.len()).map(|index| step(0, index, route)).collect();
            let checked: io::Result<Vec<_>> = batch.records.iter().map(|record| self.number_of(record)).collect();
            let (mut inputs, mut changes) = ([batch], Changes { steps, ..Changes::default() });
            let moved = checked.and_then(|checked| self.commit(&mut inputs, &mut changes).map(|_| checked));
            let [batch] = inputs;
            numbers.extend(moved.inspect_err(|_| from.give_back(batch, 0, NOW))?);
        }
        Ok(numbers)
    }

    pub fn drain(&self, queue: &Queue) -> io::Result<Vec<u64>> {
        self.route(queue, u64::MAX, RouteId::REMOVE)
    }

    fn number_of(&self, record: &Record) -> io::Result<u64> {
        let number = record.attributes.get("number").and_then(|text| text.parse().ok()).expect("a number");
        let content = read(&self.store, &record.content)?;
        assert!(content == pattern(number, content.len()), "FlowFile {number} has the wrong content");
        Ok(number)
    }
}
