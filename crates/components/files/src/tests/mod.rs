//! What cases cannot say: crashes, times, permissions and odd files. One processor runs on the real engine, in a real
//! folder, with a store whose power can be cut.

mod fetch;
mod get;
mod list;
mod put;

use std::{
    fs::{self, File},
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    sync::Arc,
    time::{Duration, SystemTime},
};

use millrace_api::Clock;
use millrace_engine::{Engine, Mode, Options, Overrides, Plan, Registry, Sample};
use millrace_flow::{Catalogue, Flow, OpenOptions};
use millrace_store::{SimulatedDisk, Store};
use serde_json::{Value, json};
use tempfile::TempDir;

struct Rig {
    engine: Engine,
    disk: SimulatedDisk,
    flow: Flow,
    clock: Clock,
    sandbox: TempDir,
}

impl Rig {
    /// In a property, `~` stands for the sandbox, which has a folder `in`.
    fn new(kind: &str, properties: Value) -> Self {
        let sandbox = tempfile::tempdir().unwrap();
        fs::create_dir(sandbox.path().join("in")).unwrap();
        let routes: &[&str] = match kind {
            "FetchFile" => &["success", "failure", "not.found", "permission.denied"],
            "PutFile" => &["success", "failure"],
            _ => &["success"],
        };
        let mut connections: Vec<_> = routes.iter().map(|route| format!("it [{route}] -> {route}-end")).collect();
        let mut funnels: Vec<_> = routes.iter().map(|route| format!("{route}-end")).collect();
        if routes.len() > 1 {
            connections.push("start -> it".into());
            funnels.push("start".into());
        }
        let processors = json!({"it": {"type": kind, "properties": properties}});
        let yaml = format!("processors: {processors}\nfunnels: {funnels:?}\nconnections: {connections:?}");
        let yaml = yaml.replace('~', sandbox.path().to_str().unwrap());
        let options = OpenOptions { catalogue: &Catalogue::default(), key: None };
        let flow = millrace_flow::open_bytes("flow.yaml", yaml.as_bytes(), options).unwrap().flow;
        let (disk, clock) = (SimulatedDisk::default(), Clock::fake(Clock::default().millis()));
        Self { engine: start(&flow, &disk, &clock), disk, flow, clock, sandbox }
    }

    /// Loses every commit that nobody waited for, and starts again.
    fn cut_power(&mut self) {
        self.disk = self.disk.power_cut(1);
        self.engine = start(&self.flow, &self.disk, &self.clock);
    }

    fn trigger(&self) {
        self.engine.trigger(&self.flow.root.processors[0].component.id).unwrap();
    }

    fn queue(&self, attributes: &[(&str, &str)], content: &[u8]) {
        let attributes = attributes.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let input = &self.flow.root.connections.last().unwrap().id;
        self.engine.enqueue(input, [Sample { attributes, content: content.into() }]).unwrap();
    }

    fn drain(&self, route: &str) -> Vec<Sample> {
        let mut connections = self.flow.root.connections.iter();
        let connection = connections.find(|connection| connection.relationships.iter().any(|name| name == route));
        self.engine.drain(&connection.unwrap().id).unwrap()
    }

    /// Triggers it, and returns the `filename`s that came out.
    fn poll(&self) -> Vec<String> {
        self.trigger();
        self.drain("success").into_iter().map(|file| file.attributes["filename"].clone()).collect()
    }

    fn bulletins(&self) -> Vec<String> {
        self.engine.bulletins().into_iter().map(|bulletin| bulletin.message).collect()
    }

    fn stored_files(&self) -> usize {
        let store = self.engine.store();
        let number = store.catalog().components[&self.flow.root.processors[0].component.id].number;
        store.state_entries(number).values().map(|value| value.split(' ').count()).sum()
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.sandbox.path().join(relative)
    }

    /// Writes a file that was last changed this many seconds after 1970.
    fn write(&self, relative: &str, content: impl AsRef<[u8]>, modified: u64) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        File::open(path).unwrap().set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(modified)).unwrap();
    }

    fn chmod(&self, relative: &str, mode: u32) {
        fs::set_permissions(self.path(relative), PermissionsExt::from_mode(mode)).unwrap();
    }

    fn names(&self, relative: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(relative)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }
}

fn start(flow: &Flow, disk: &SimulatedDisk, clock: &Clock) -> Engine {
    let options = millrace_store::Options { sync_interval: Duration::from_secs(3600), ..Default::default() };
    let store = Store::open(Arc::new(disk.clone()), millrace_store::Options { reserve_bytes: 1 << 16, ..options });
    let options = Options { mode: Mode::Manual, clock: clock.clone(), ..Options::default() };
    let engine = Engine::new(store.unwrap(), options).unwrap();
    let plan = Plan::in_zone(flow, &Registry::new(crate::definitions()), &Overrides::new(), jiff::tz::TimeZone::UTC);
    assert_eq!(plan.reports.iter().flat_map(|report| &report.problems).next(), None);
    engine.apply(&plan).unwrap();
    assert!(engine.start_all().is_empty());
    engine
}

/// Root may read anything, so this thread and those that it starts become somebody else.
#[cfg(target_os = "linux")]
fn give_up_root() {
    if rustix::process::geteuid().is_root() {
        rustix::thread::set_thread_uid(rustix::process::Uid::from_raw(65534)).unwrap();
    }
}

fn large_content() -> Vec<u8> {
    (0..300_000u32).flat_map(u32::to_le_bytes).collect()
}
