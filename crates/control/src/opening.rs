//! Opening a data folder: resuming the flow that it holds, or giving it a first one.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use millrace_engine::{Engine, Overrides, Plan, Registry, Replanner};
use millrace_flow::{Entry, Flow, FlowIndex, Format, Group, Id, Item, Opened, ScheduledState};
use millrace_store::{RealDisk, Store};
use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::watch;

use crate::{
    Control, Result, Snapshot, assets,
    control::{Core, Writer},
    database,
    error::refuse,
    fresh_id,
    monitor::{self, Monitor},
    reporting,
    storage::{Key, edits, former_secrets, hide_secrets, items},
};

const KEY_FILE: &str = "secrets.key";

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
    /// Unsets the secrets that the key does not open, where the start would be refused. It ends what can be undone.
    pub forget_secrets: bool,
    /// NiFi's key, for the secrets of imported files.
    pub nifi_key: Option<String>,
    pub store: millrace_store::Options,
    pub engine: millrace_engine::Options,
    pub monitor: monitor::Options,
}

impl Options {
    pub fn new(folder: impl Into<PathBuf>, registry: Registry) -> Self {
        let (seed, paused, overrides, key_file, forget_secrets, nifi_key, store, engine, monitor) = Default::default();
        let folder = folder.into();
        Self { folder, registry, seed, paused, overrides, key_file, forget_secrets, nifi_key, store, engine, monitor }
    }
}

impl Control {
    /// Whether a folder's queues belong to a flow that is stored in it.
    pub fn holds_flow(folder: &Path) -> Result<bool> {
        Ok(folder.join(database::FILE).exists() && items::has_flow(&database::open(folder)?)?)
    }

    pub fn open(mut options: Options) -> Result<Self> {
        options.folder = std::path::absolute(&options.folder)?;
        // The disk comes first, since it holds the lock on the folder.
        let disk = Arc::new(RealDisk::open(&options.folder)?);
        let mut database = database::open(&options.folder)?;
        let key_file = options.key_file.take().unwrap_or_else(|| options.folder.join(KEY_FILE));
        let key = Key::open(&key_file, &database, options.forget_secrets)?;

        let (transaction, mut writer) = (database::begin(&mut database)?, Writer::default());
        let is_new = !items::has_flow(&transaction)?;
        let (mut snapshot, mut plan) = prepare_flow(&transaction, &key, &mut options, is_new, &mut writer)?;
        let Options { folder, registry, overrides, nifi_key, store, engine, monitor, .. } = options;
        let store = Store::open(disk, millrace_store::Options { index_history: true, ..store })?;
        if is_new {
            check_queues(&store, &snapshot)?;
        }
        items::save_folder(&transaction, &folder)?;
        transaction.commit()?;
        snapshot.take_reports(&mut plan);

        let (clock, engine) = (engine.clock.clone(), Engine::new(store, engine)?);
        engine.predict(monitor.prediction);
        let monitor = Monitor::new(monitor, &folder);
        hide_secrets(&engine, snapshot.entries());
        former_secrets::hide(&database, &key, &engine)?;
        let (snapshot, writer, database) =
            (watch::Sender::new(Arc::new(snapshot)), Mutex::new(writer), Mutex::new(database));
        let core = Arc::new(Core {
            engine,
            snapshot,
            writer,
            database,
            key,
            registry,
            overrides,
            folder,
            nifi_key,
            clock,
            monitor,
        });
        reporting::monitor_served(&core);
        core.engine.revise(&plan, || Result::<()>::Ok(()))?;
        Self::start(core)
    }
}

/// Loads the stored flow, or stores the first, and plans it.
fn prepare_flow(
    database: &Connection,
    key: &Key,
    options: &mut Options,
    is_new: bool,
    writer: &mut Writer,
) -> Result<(Snapshot, Plan)> {
    match options.seed {
        Some(_) if is_new => items::clear(database)?,
        Some(_) => tracing::warn!("The data folder already holds a flow, which is used in place of the file."),
        None => {}
    }
    let planner = Replanner::new(&options.registry, &options.overrides);
    let Some(stored) = items::load(database, key, &planner, options.forget_secrets)? else {
        let (snapshot, plan) = first_flow(options.seed.take(), options.paused, planner);
        let ids: Vec<_> = snapshot.entries().map(|entry| entry.id.clone()).collect();
        items::save(database, key, &snapshot, &ids, writer)?;
        return Ok((snapshot, plan));
    };
    let items::Loaded { mut snapshot, folder, forgetful: mut changed } = stored;
    if options.forget_secrets {
        edits::clear(database)?;
        tracing::warn!("Components and contexts whose secrets were unset: {}. The canvas shows which.", changed.len());
    }
    changed.extend(assets::follow_folder(&mut snapshot.flow, &folder, &options.folder));
    items::save(database, key, &snapshot, &changed, writer)?;
    if options.paused {
        writer.paused.extend(change_states(&mut snapshot, ScheduledState::Running, ScheduledState::Stopped));
    }
    let plan = snapshot.planner.plan_whole(&snapshot.flow);
    Ok((snapshot, plan))
}

/// The data that a flow from a file left in the folder would be out of sight under any other flow.
fn check_queues(store: &Store, flow: &FlowIndex) -> Result<()> {
    for (id, entry) in &store.catalog().queues {
        if flow.entry(id).is_none() && store.queue(entry.id).is_some_and(|queue| queue.depth().count > 0) {
            let advice = "give `serve` the FLOW that ran there, or another --data-dir";
            refuse!(Conflict, "it has data in the queue {}, which this flow lacks; {advice}", entry.label);
        }
    }
    Ok(())
}

fn first_flow(seed: Option<Opened>, paused: bool, planner: Replanner) -> (Snapshot, Plan) {
    let records_states = seed.as_ref().is_some_and(|seed| matches!(seed.format, Format::FlowJson | Format::FlowXml));
    seed.iter().flat_map(|seed| &seed.warnings).for_each(|warning| tracing::warn!("{warning}"));
    let root = || Group { id: fresh_id().to_string(), name: "NiFi Flow".into(), ..Group::default() };
    let flow = seed.map_or_else(|| Flow { root: root(), ..Flow::default() }, |seed| seed.flow);
    let mut snapshot = Snapshot::new(flow.into(), planner);
    if paused {
        change_states(&mut snapshot, ScheduledState::Running, ScheduledState::Stopped);
    } else if !records_states {
        change_states(&mut snapshot, ScheduledState::Stopped, ScheduledState::Running);
    }
    let mut plan = snapshot.planner.plan_whole(&snapshot.flow);
    if !plan.can_start() && !paused {
        tracing::warn!("The flow lacks something, so none of it is started. The canvas shows what.");
        change_states(&mut snapshot, ScheduledState::Running, ScheduledState::Stopped);
        plan = snapshot.planner.plan_whole(&snapshot.flow);
    }
    (snapshot, plan)
}

/// Returns the ids of the processors, ports and reporting tasks that were in the state `from`. A task of a type that
/// is not built is left as it is, since it would keep the flow from starting.
pub(crate) fn change_states(flow: &mut Snapshot, from: ScheduledState, to: ScheduledState) -> Vec<Id> {
    let is_built = |item: &Item| item.component().is_some_and(|task| flow.registry().find(&task.class).is_some());
    let applies = |item: &Item| item.state() == Some(from) && (item.is_node() || is_built(item));
    let entries: Vec<Entry> = flow.entries().filter(|entry| applies(&entry.item)).cloned().collect();
    let change = |mut entry: Entry| {
        let id = entry.id.clone();
        entry.item.set_state(to);
        flow.flow.insert(entry);
        id
    };
    entries.into_iter().map(change).collect()
}
