//! How the flow and its machine are doing, now and over time. `docs/monitoring.md` is its manual.

mod bottlenecks;
mod history;
mod machine;
pub mod metrics;
mod scrub;
mod status;
mod troubles;

use std::{path::Path, time::Duration};

use millrace_api::Level;
use millrace_engine::Engine;
pub use millrace_engine::{Cause, Forecast, Prediction, PredictionOptions, RunningTask, Strain};
use millrace_flow::{Connection, Entry};
use parking_lot::Mutex;

pub use self::{
    bottlenecks::{Bottlenecks, Limit},
    history::{HistoryOptions, Metric, StatusHistory, Unit},
    machine::{DiskUse, MachineUse, RepositoryUse},
    scrub::Scrubber,
    status::{StateCounts, Status, Statuses},
    troubles::{QueueLevel, QueueSize},
};
use self::{history::Recorder, machine::CpuMeter};
use crate::{Control, Result, Snapshot, control::Core};

pub const BUILD_TAG: &str = concat!("millrace-", env!("CARGO_PKG_VERSION"));
/// How often figures are sampled, unless the history wants them more often.
const ROUND: Duration = Duration::from_secs(5);
/// Edits wait while figures are read.
const READ_AT_A_TIME: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// `None` turns it off.
    pub prediction: Option<PredictionOptions>,
    pub history: HistoryOptions,
    /// A task that has run for this long is stuck.
    pub stuck_after: Duration,
}

impl Default for Options {
    fn default() -> Self {
        let (prediction, history) = Default::default();
        Self { prediction: Some(prediction), history, stuck_after: Duration::from_mins(1) }
    }
}

/// A flow, the engine that runs it, and their data folder.
#[derive(Clone, Copy)]
pub struct Observed<'a> {
    pub engine: &'a Engine,
    pub flow: &'a Snapshot,
    pub folder: &'a Path,
}

/// What monitoring keeps between rounds.
pub(crate) struct Monitor {
    options: Options,
    cpu: Mutex<CpuMeter>,
    recorder: Mutex<Recorder>,
}

impl Monitor {
    pub fn new(options: Options, folder: &Path) -> Self {
        Self { options, cpu: Mutex::default(), recorder: Mutex::new(Recorder::new(options.history, folder)) }
    }

    pub fn round(&self) -> Duration {
        ROUND.min(self.options.history.step)
    }
}

impl Core {
    fn observed<'a>(&'a self, flow: &'a Snapshot) -> Observed<'a> {
        Observed { engine: &self.engine, flow, folder: &self.folder }
    }

    pub(crate) fn observe(&self) {
        self.engine.sample_figures();
        self.monitor.cpu.lock().read();
        self.monitor.recorder.lock().record_if_due(self.observed(&self.snapshot()), self.clock.millis());
    }
}

impl Control {
    pub fn monitor_options(&self) -> &Options {
        &self.core.monitor.options
    }

    pub fn observed<'a>(&'a self, flow: &'a Snapshot) -> Observed<'a> {
        self.core.observed(flow)
    }

    /// Samples the figures, and records them if that is due. On a real clock this happens by itself.
    pub fn observe(&self) {
        self.core.observe();
    }

    /// The status of an item and, for a group, of everything inside it.
    pub fn status(&self, id: &str) -> Result<Statuses> {
        self.observed(&self.snapshot()).status(id)
    }

    /// Of the file system that has the data folder.
    pub fn disk_use(&self) -> Result<DiskUse> {
        DiskUse::of(self.folder())
    }

    /// Of one core, between the last two rounds.
    pub fn cpu_percent(&self) -> f64 {
        self.core.monitor.cpu.lock().percent
    }
}

/// As NiFi spells it.
pub fn level_name(level: Level) -> &'static str {
    match level {
        Level::Trace => "TRACE",
        Level::Debug => "DEBUG",
        Level::Info => "INFO",
        Level::Warn => "WARNING",
        Level::Error => "ERROR",
    }
}

/// One without a name of its own goes by its relationships.
pub fn connection_name(connection: &Connection) -> String {
    match &*connection.name {
        "" => Vec::from_iter(connection.relationships.iter().map(String::as_str)).join(", "),
        name => name.into(),
    }
}

/// Asks the engine about entries, a few at a time.
fn read_in_parts<T>(entries: &[&Entry], read: impl Fn(&mut dyn Iterator<Item = &str>) -> Vec<T>) -> Vec<T> {
    entries.chunks(READ_AT_A_TIME).flat_map(|part| read(&mut part.iter().map(|entry| &*entry.id))).collect()
}
