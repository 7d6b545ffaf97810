//! Opening a data folder: resuming the flow that it holds, or giving it a first one.

use std::{path::PathBuf, sync::Arc};

use millrace_engine::{Engine, Overrides, Plan, Registry, Replanner};
use millrace_flow::{Entry, Flow, FlowIndex, Format, Group, Id, Item, Opened, ScheduledState};
use millrace_store::{RealDisk, Store};
use parking_lot::{Mutex, RwLock};
use tokio::sync::broadcast;

use crate::{
    Control, Result, Snapshot, assets,
    control::{Core, Writer},
    database, fresh_id,
    storage::{Key, items},
};

const KEY_FILE: &str = "secrets.key";
/// A subscriber that falls further behind is told that it has lagged.
const CHANGES_KEPT: usize = 64;

pub struct Options {
    pub folder: PathBuf,
    pub registry: Registry,
    /// The flow for a folder that holds none. It starts if all of it can; an installation's flow starts as it was saved.
    pub seed: Option<Opened>,
    /// Starts nothing. The next start that is not paused resumes what nobody has started or stopped since.
    pub paused: bool,
    pub overrides: Overrides,
    /// The key to the stored secrets, which is made if there are none yet. The default is in the folder.
    pub key_file: Option<PathBuf>,
    /// NiFi's key, for the secrets of imported files.
    pub nifi_key: Option<String>,
    pub store: millrace_store::Options,
    pub engine: millrace_engine::Options,
}

impl Options {
    pub fn new(folder: impl Into<PathBuf>, registry: Registry) -> Self {
        let (seed, paused, overrides, key_file, nifi_key, store, engine) = Default::default();
        Self { folder: folder.into(), registry, seed, paused, overrides, key_file, nifi_key, store, engine }
    }
}

impl Control {
    pub fn open(options: Options) -> Result<Self> {
        let Options { folder, registry, seed, paused, overrides, key_file, nifi_key, store, engine } = options;
        let folder = std::path::absolute(folder)?;
        // The disk comes first, since it holds the lock on the folder.
        let disk = Arc::new(RealDisk::open(&folder)?);
        let mut database = database::open(&folder)?;
        let key = Key::open(&key_file.unwrap_or_else(|| folder.join(KEY_FILE)), &database)?;
        let (planner, mut writer) = (Replanner::new(&registry, &overrides), Writer::default());

        let transaction = database::begin(&mut database)?;
        let (mut snapshot, mut plan) = match items::load(&transaction, &key, &planner)? {
            Some((mut snapshot, last_folder)) => {
                if seed.is_some() {
                    tracing::info!("The data folder already holds a flow, which is used in place of the file.");
                }
                let moved = assets::follow_folder(&mut snapshot.flow, &last_folder, &folder);
                items::save(&transaction, &key, &snapshot, &moved, &writer)?;
                if paused {
                    writer.paused.extend(change_states(
                        &mut snapshot.flow,
                        ScheduledState::Running,
                        ScheduledState::Stopped,
                    ));
                }
                let plan = snapshot.planner.plan_whole(&snapshot.flow);
                (snapshot, plan)
            }
            None => {
                let (snapshot, plan) = first_flow(seed, paused, planner);
                let ids: Vec<_> = snapshot.entries().map(|entry| entry.id.clone()).collect();
                items::save(&transaction, &key, &snapshot, &ids, &writer)?;
                (snapshot, plan)
            }
        };
        items::save_folder(&transaction, &folder)?;
        transaction.commit()?;
        snapshot.take_reports(&mut plan);

        let clock = engine.clock.clone();
        let engine = Engine::new(Store::open(disk, store)?, engine)?;
        engine.revise(&plan, || Result::<()>::Ok(()))?;
        Self::start(Core {
            engine,
            snapshot: RwLock::new(Arc::new(snapshot)),
            writer: Mutex::new(writer),
            database: Mutex::new(database),
            key,
            changes: broadcast::Sender::new(CHANGES_KEPT),
            registry,
            overrides,
            folder,
            nifi_key,
            clock,
        })
    }
}

fn first_flow(seed: Option<Opened>, paused: bool, planner: Replanner) -> (Snapshot, Plan) {
    let records_states = seed.as_ref().is_some_and(|seed| matches!(seed.format, Format::FlowJson | Format::FlowXml));
    let root = || Group { id: fresh_id().to_string(), name: "Millrace".into(), ..Group::default() };
    let flow = seed.map_or_else(|| Flow { root: root(), ..Flow::default() }, |seed| seed.flow);
    let mut snapshot = Snapshot::new(flow.into(), planner);
    if paused {
        change_states(&mut snapshot.flow, ScheduledState::Running, ScheduledState::Stopped);
    } else if !records_states {
        change_states(&mut snapshot.flow, ScheduledState::Stopped, ScheduledState::Running);
    }
    let mut plan = snapshot.planner.plan_whole(&snapshot.flow);
    if !plan.can_start() && !paused {
        tracing::warn!("The flow lacks something, so none of it is started. The canvas shows what.");
        change_states(&mut snapshot.flow, ScheduledState::Running, ScheduledState::Stopped);
        plan = snapshot.planner.plan_whole(&snapshot.flow);
    }
    (snapshot, plan)
}

/// Returns the ids of the processors and ports that were in the state `from`.
fn change_states(flow: &mut FlowIndex, from: ScheduledState, to: ScheduledState) -> Vec<Id> {
    let applies = |item: &Item| item.is_node() && item.state() == Some(from);
    let entries: Vec<Entry> = flow.entries().filter(|entry| applies(&entry.item)).cloned().collect();
    let change = |mut entry: Entry| {
        let id = entry.id.clone();
        entry.item.set_state(to);
        flow.insert(entry);
        id
    };
    entries.into_iter().map(change).collect()
}
