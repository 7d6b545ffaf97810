//! The open instance, and its life.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use millrace_api::Clock;
use millrace_engine::{Engine, Overrides, Registry};
use millrace_flow::Id;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::watch;

use crate::{Result, Snapshot, monitor::Monitor, storage::Key};

/// Runs the flow of one data folder, and changes it. Its methods block, except [`snapshot`](Self::snapshot).
pub struct Control {
    pub(crate) core: Arc<Core>,
    /// The thread that does the rounds. It ends when the sender is dropped.
    minder: Mutex<Option<(mpsc::Sender<()>, JoinHandle<()>)>>,
}

pub(crate) struct Core {
    pub engine: Engine,
    pub snapshot: watch::Sender<Arc<Snapshot>>,
    /// Whoever changes the flow holds this, and takes it before the database.
    pub writer: Mutex<Writer>,
    pub database: Mutex<rusqlite::Connection>,
    pub key: Key,
    pub registry: Registry,
    pub overrides: Overrides,
    pub folder: PathBuf,
    pub nifi_key: Option<String>,
    pub clock: Clock,
    pub monitor: Monitor,
}

#[derive(Default)]
pub(crate) struct Writer {
    /// What a paused start left stopped. It stays stored as running until somebody starts or stops it.
    pub paused: HashSet<Id>,
    pub closed: bool,
}

impl Control {
    pub(crate) fn start(core: Arc<Core>) -> Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let minded = core.clone();
        let thread = thread::Builder::new().name("minder".into()).spawn(move || {
            while receiver.recv_timeout(minded.monitor.round()) == Err(mpsc::RecvTimeoutError::Timeout) {
                // Whoever moves a fake clock also says when to observe.
                if !minded.clock.is_fake() {
                    minded.observe();
                }
                minded.look_for_files().unwrap_or_else(|error| tracing::error!("Validation failed: {error}"));
            }
        })?;
        Ok(Self { core, minder: Mutex::new(Some((sender, thread))) })
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.core.snapshot()
    }

    /// Tells when there is a new [`snapshot`](Self::snapshot).
    pub fn subscribe(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.core.snapshot.subscribe()
    }

    pub fn engine(&self) -> &Engine {
        &self.core.engine
    }

    pub fn registry(&self) -> &Registry {
        &self.core.registry
    }

    /// The values that the command line gives to parameters.
    pub fn overrides(&self) -> &Overrides {
        &self.core.overrides
    }

    pub fn folder(&self) -> &Path {
        &self.core.folder
    }

    pub(crate) fn database(&self) -> MutexGuard<'_, rusqlite::Connection> {
        self.core.database.lock()
    }

    /// Stops everything and makes it durable. What was running runs again at the next start.
    pub fn shutdown(&self) -> Result<()> {
        if let Some((sender, thread)) = self.minder.lock().take() {
            drop(sender);
            thread.join().ok();
        }
        self.core.writer.lock().closed = true;
        Ok(self.core.engine.shutdown()?)
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        if let Err(error) = self.shutdown() {
            tracing::error!("The data folder was not closed cleanly: {error}");
        }
    }
}

impl Core {
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot.borrow().clone()
    }
}
