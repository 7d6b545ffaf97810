//! The figures of every component and of the node, recorded at each step and kept across restarts.

mod archive;
mod series;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use millrace_api::Millis;

pub use self::series::{Metric, Unit};
use self::{
    archive::{Archive, Tier},
    series::NodeUse,
};
use super::{Observed, machine::CpuMeter};
use crate::{Control, Result, error::refuse};

/// A coarse point is the mean of this many steps.
const STEPS_IN_COARSE: u32 = 30;
/// The node's series goes by this in place of an id.
const NODE: &str = "";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HistoryOptions {
    pub step: Duration,
    /// For how long every step is kept.
    pub detail: Duration,
    /// For how long coarse points are kept.
    pub retention: Duration,
}

impl Default for HistoryOptions {
    fn default() -> Self {
        let day = Duration::from_hours(24);
        Self { step: Duration::from_mins(1), detail: day, retention: 30 * day }
    }
}

#[derive(Clone, Debug)]
pub struct StatusHistory {
    pub metrics: Vec<Metric>,
    /// Oldest first, each with a value for each metric. There are none for when the server was down.
    pub points: Vec<(Millis, Vec<u64>)>,
    pub step: Duration,
}

pub(super) struct Recorder {
    options: HistoryOptions,
    folder: PathBuf,
    /// Opened when it is first needed, and again after a failure.
    archive: Option<Archive>,
    /// The number of the last step that was recorded, counted from 1970.
    last_step: Option<i64>,
    is_failing: bool,
    cpu: CpuMeter,
}

fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX).max(1)
}

impl Recorder {
    pub fn new(options: HistoryOptions, folder: &Path) -> Self {
        let (archive, last_step, is_failing, cpu) = Default::default();
        Self { options, folder: folder.into(), archive, last_step, is_failing, cpu }
    }

    /// The flow does not depend on its history, so a failure is only logged.
    pub fn record_if_due(&mut self, observed: Observed, now: Millis) {
        let step = now / millis(self.options.step);
        // The last of a disk is for draining the queues.
        if self.last_step.replace(step) == Some(step) || observed.engine.store().is_crowded() {
            return;
        }
        let recorded = self.record(observed, now);
        if let (Err(error), false) = (&recorded, self.is_failing) {
            tracing::error!("The status history is not being recorded: {error}");
        }
        self.is_failing = recorded.is_err();
    }

    fn record(&mut self, observed: Observed, now: Millis) -> Result<()> {
        let statuses = observed.active_statuses();
        let node = NodeUse::measure(observed, statuses.get(observed.flow.root()), self.cpu.read())?;
        let mut values = Vec::from_iter(statuses.iter().filter_map(|(id, status)| {
            let columns = series::of_kind(observed.flow.entry(id)?.item.kind())?;
            Some((&**id, Vec::from_iter(columns.iter().map(|(_, read)| read(status, now)))))
        }));
        values.push((NODE, series::NODE.iter().map(|(_, read)| read(&node)).collect()));
        let HistoryOptions { step, detail, retention } = self.options;
        let [detail_from, coarse_from] = [detail, retention].map(|kept| now.saturating_sub(millis(kept)));
        let coarse_step = millis(step.saturating_mul(STEPS_IN_COARSE));
        self.with_archive(|archive| archive.record(now, &values, coarse_step, detail_from, coarse_from))
    }

    fn with_archive<T>(&mut self, work: impl Fn(&mut Archive) -> Result<T, archive::Fault>) -> Result<T> {
        let attempt = |open: Option<Archive>| {
            let mut archive = open.map_or_else(|| Archive::open(&self.folder), Ok)?;
            work(&mut archive).map(|result| (archive, result))
        };
        let (archive, result) = match attempt(self.archive.take()) {
            Err(fault) if fault.is_damage() => {
                let kept = Archive::set_aside(&self.folder)?;
                tracing::error!("The status history is damaged ({fault}), and starts anew. It is kept as {kept}.");
                attempt(None)?
            }
            other => other?,
        };
        self.archive = Some(archive);
        Ok(result)
    }
}

impl Control {
    /// Of an item, or with `None` of the node. It is in detail unless `start` is further back than the detail is kept.
    pub fn status_history(
        &self,
        id: Option<&str>,
        start: Option<Millis>,
        end: Option<Millis>,
    ) -> Result<StatusHistory> {
        let metrics = match id {
            None => Vec::from_iter(series::NODE.iter().map(|(metric, _)| *metric)),
            Some(id) => match series::of_kind(self.snapshot().find(id)?.item.kind()) {
                Some(columns) => columns.iter().map(|(metric, _)| *metric).collect(),
                None => refuse!(Invalid, "The item '{id}' has no status history."),
            },
        };
        let HistoryOptions { step, detail, .. } = self.monitor_options().history;
        let detail_from = self.core.clock.millis().saturating_sub(millis(detail));
        let times = start.unwrap_or(detail_from)..=end.unwrap_or(Millis::MAX);
        // A client that asks for just the detailed time has worked out its start a moment ago.
        let (tier, step) = match *times.start() >= detail_from.saturating_sub(millis(step)) {
            true => (Tier::Detail, step),
            false => (Tier::Coarse, step.saturating_mul(STEPS_IN_COARSE)),
        };
        let read = |archive: &mut Archive| archive.read(id.unwrap_or(NODE), tier, &times);
        let mut points = self.core.monitor.recorder.lock().with_archive(read)?;
        points.iter_mut().for_each(|(_, values)| values.resize(metrics.len(), 0));
        Ok(StatusHistory { metrics, points, step })
    }
}
