//! An instance in a temporary folder. Things are found by name, and connections as `source -> destination`.

use std::{
    ops::Deref,
    sync::Arc,
    time::{Duration, Instant},
};

use millrace_api::Clock;
use millrace_control::{Author, Command, Control, Error, Options, Result, RunState, Snapshot, Transaction};
use millrace_engine::Sample;
use millrace_flow::{Connection, Entry, Flow, Id, Item, OpenOptions, Opened};
use tempfile::TempDir;

use crate::components::registry;

const PATIENCE: Duration = Duration::from_secs(120);

/// One step that adds `a`, between two funnels' queues.
pub const SINGLE: &str = "
processors: {step: {type: Step, properties: {word: a}}}
funnels: [in, out]
connections: [in -> step, step -> out]";

pub struct Rig {
    pub control: Arc<Control>,
    pub folder: TempDir,
}

pub fn opened(yaml: &str) -> Opened {
    let catalogue = &registry().catalogue();
    millrace_flow::open_bytes("test", yaml.as_bytes(), OpenOptions { catalogue, key: None }).unwrap()
}

pub fn flow(yaml: &str) -> Flow {
    opened(yaml).flow
}

pub fn options(folder: &TempDir) -> Options {
    let mut options = Options::new(folder.path().join("data"), registry());
    options.engine.clock = Clock::fake(1_800_000_000_000);
    options.store.reserve_bytes = 1 << 20;
    options
}

pub fn ada() -> Author {
    Author::new("ada")
}

pub fn connection(source: &str, destination: &str, relationships: &[&str]) -> Item {
    let relationships = relationships.iter().map(|name| name.to_string()).collect();
    Item::Connection(Connection {
        source: source.into(),
        destination: destination.into(),
        relationships,
        ..Default::default()
    })
}

/// Every entry, in an order that does not depend on hashing.
pub fn entries(snapshot: &Snapshot) -> Vec<Entry> {
    let mut entries: Vec<_> = snapshot.entries().cloned().collect();
    entries.sort_by_key(|entry| entry.order);
    entries
}

pub fn await_that(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never came about");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, kind: fn(String) -> Error, words: &str) {
    let error = result.err().expect("it is refused");
    assert_eq!(error, kind(error.to_string()));
    assert!(error.to_string().contains(words), "{error}");
}

impl Deref for Rig {
    type Target = Control;

    fn deref(&self) -> &Control {
        &self.control
    }
}

impl Rig {
    pub fn open(folder: TempDir, adjust: impl FnOnce(&mut Options)) -> Self {
        let mut options = options(&folder);
        adjust(&mut options);
        let rig = Self { control: Control::open(options).unwrap().into(), folder };
        rig.settle();
        rig
    }

    pub fn empty() -> Self {
        Self::open(TempDir::new().unwrap(), |_| {})
    }

    pub fn running(yaml: &str) -> Self {
        Self::open(TempDir::new().unwrap(), |options| options.seed = Some(opened(yaml)))
    }

    pub fn stopped(yaml: &str) -> Self {
        Self::open(TempDir::new().unwrap(), |options| (options.seed, options.paused) = (Some(opened(yaml)), true))
    }

    pub fn close(self) -> TempDir {
        self.control.shutdown().unwrap();
        self.folder
    }

    pub fn restart(self) -> Self {
        Self::open(self.close(), |_| {})
    }

    pub fn settle(&self) {
        assert!(self.engine().settle_within(PATIENCE));
    }

    pub fn root(&self) -> Id {
        self.snapshot().root().clone()
    }

    #[track_caller]
    pub fn id(&self, name: &str) -> Id {
        let snapshot = self.snapshot();
        let name_of = |id: &str| snapshot.entry(id).map_or("", |end| end.item.name());
        let is_it = |entry: &&Entry| match entry.get::<Connection>() {
            Some(link) => name == format!("{} -> {}", name_of(&link.source), name_of(&link.destination)),
            None => name == entry.item.name(),
        };
        let found: Vec<_> = snapshot.entries().filter(is_it).collect();
        assert_eq!(found.len(), 1, "things called {name}");
        found[0].id.clone()
    }

    pub fn try_change<T>(&self, change: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<T> {
        self.edit(&ada(), "Change", change).inspect(|_| self.settle())
    }

    #[track_caller]
    pub fn change<T>(&self, change: impl FnOnce(&mut Transaction) -> Result<T>) -> T {
        self.try_change(change).unwrap()
    }

    pub fn set(&self, name: &str, property: &str, value: Option<&str>) {
        let id = self.id(name);
        self.change(|edit| {
            let mut item = edit.find(&id)?.item.clone();
            item.component_mut().unwrap().set(property, value.map(str::to_owned));
            edit.put(&id, item)
        });
    }

    pub fn command(&self, name: &str, command: Command) -> Result<()> {
        self.try_change(|edit| edit.schedule(&self.id(name), command))
    }

    pub fn feed(&self, connection: &str, text: &str) {
        self.engine().enqueue(&self.id(connection), [Sample { content: text.into(), ..Sample::default() }]).unwrap();
        self.settle();
    }

    pub fn drain(&self, connection: &str) -> Vec<String> {
        let samples = self.engine().drain(&self.id(connection)).unwrap();
        self.settle();
        samples.into_iter().map(|sample| String::from_utf8(sample.content).unwrap()).collect()
    }

    /// What comes out of a [`Step`](crate::components) that stands between two funnels, for empty content.
    pub fn says(&self, step: &str) -> Vec<String> {
        self.feed(&format!("funnel -> {step}"), "");
        self.drain(&format!("{step} -> funnel"))
    }

    pub fn queued(&self, connection: &str) -> u64 {
        let id = self.id(connection);
        self.status(&id).unwrap().get(&id).queued.count
    }

    /// How often a step has started since the instance did.
    pub fn starts(&self, name: &str) -> usize {
        self.engine().bulletins().iter().filter(|it| it.component_name == name && it.message == "started").count()
    }

    /// As the snapshot has it, which the engine must agree with.
    #[track_caller]
    pub fn run_state(&self, name: &str) -> RunState {
        let id = self.id(name);
        let state = self.snapshot().run_state(&id);
        let live = self.engine().status().components.into_iter().find(|component| *component.id == *id);
        assert!(live.as_ref().is_none_or(|live| live.state == state), "{state:?}, but {live:?}");
        state
    }
}
