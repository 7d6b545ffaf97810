//! The metrics that each kind of thing has a history of, under NiFi's field names where it has them.
//!
//! Values are stored by position, so a list only ever grows at its end.

use millrace_api::Millis;
use millrace_flow::ItemKind;

use self::Unit::{Bytes, Count, Fraction, Time};
use crate::{
    Result,
    monitor::{DiskUse, MachineUse, Observed, RepositoryUse, Status},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    /// Milliseconds.
    Time,
    Bytes,
    /// Millionths.
    Fraction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metric {
    pub field: &'static str,
    pub unit: Unit,
    pub label: &'static str,
    pub description: &'static str,
}

const fn metric(field: &'static str, unit: Unit, label: &'static str, description: &'static str) -> Metric {
    Metric { field, unit, label, description }
}

type Column = (Metric, fn(&Status, Millis) -> u64);

/// Declares each column as `NAME: field, unit, label, description => value`.
macro_rules! columns {
    (|$status:ident, $now:ident| $($name:ident: $($part:expr),+ => $value:expr;)+) => {$(
        const $name: Column = (metric($($part),+), |$status, $now| { let _ = $now; $value });
    )+};
}

columns! { |it, now|
    IN_COUNT: "inputCount", Count, "FlowFiles In (5 mins)", "How many FlowFiles came in." => it.input.count;
    IN_BYTES: "inputBytes", Bytes, "Bytes In (5 mins)", "The size of what came in." => it.input.bytes;
    OUT_COUNT: "outputCount", Count, "FlowFiles Out (5 mins)", "How many FlowFiles went on." => it.output.count;
    OUT_BYTES: "outputBytes", Bytes, "Bytes Out (5 mins)", "The size of what went on." => it.output.bytes;
    READ: "bytesRead", Bytes, "Bytes Read (5 mins)", "Content that was read." => it.read;
    WRITTEN: "bytesWritten", Bytes, "Bytes Written (5 mins)", "Content that was made." => it.written;
    TRANSFERRED: "bytesTransferred", Bytes, "Bytes Transferred (5 mins)", "Content that was read or made."
        => it.read + it.written;
    TASKS: "taskCount", Count, "Tasks (5 mins)", "How many tasks ended. One task handles a whole batch." => it.tasks;
    TASK_MILLIS: "taskMillis", Time, "Total Task Duration (5 mins)", "The time that all tasks took together."
        => it.busy.as_millis() as u64;
    TASK_NANOS: "taskNanos", Count, "Total Task Time (nanos)", "The same time, in nanoseconds."
        => it.busy.as_nanos() as u64;
    MEAN_TASK: "averageTaskNanos", Count, "Average Task Duration (nanoseconds)", "The time that one task took."
        => (it.busy.as_nanos() as u64).checked_div(it.tasks).unwrap_or(0);
    REMOVED: "flowFilesRemoved", Count, "FlowFiles Removed (5 mins)", "How many FlowFiles ended here." => it.removed;
    LINEAGE: "averageLineageDuration", Time, "Average Lineage Duration (5 mins)",
        "How long data had been in the flow when it left here." => it.mean_lineage.as_millis() as u64;
    QUEUED_COUNT: "queuedCount", Count, "Queued Count", "How many FlowFiles were queued." => it.queued.count;
    QUEUED_BYTES: "queuedBytes", Bytes, "Queued Bytes", "The size of what was queued." => it.queued.bytes;
    OLDEST: "oldestAge", Time, "Age of the Oldest FlowFile", "The time since the oldest that was queued was made."
        => it.oldest_age(now).unwrap_or_default().as_millis() as u64;
    SENT_COUNT: "sentCount", Count, "FlowFiles Sent (5 mins)", "How many FlowFiles were delivered outside."
        => it.sent.count;
    SENT_BYTES: "sentBytes", Bytes, "Bytes Sent (5 mins)", "The size of what was delivered outside." => it.sent.bytes;
    RECEIVED_COUNT: "receivedCount", Count, "FlowFiles Received (5 mins)", "How many FlowFiles came from outside."
        => it.received.count;
    RECEIVED_BYTES: "receivedBytes", Bytes, "Bytes Received (5 mins)", "The size of what came from outside."
        => it.received.bytes;
}

#[rustfmt::skip]
pub fn of_kind(kind: ItemKind) -> Option<&'static [Column]> {
    Some(match kind {
        ItemKind::Processor => &[
            IN_COUNT, IN_BYTES, OUT_COUNT, OUT_BYTES, READ, WRITTEN, TRANSFERRED, TASKS, TASK_MILLIS, TASK_NANOS,
            MEAN_TASK, REMOVED, LINEAGE,
        ],
        ItemKind::InputPort | ItemKind::OutputPort => &[IN_COUNT, IN_BYTES, OUT_COUNT, OUT_BYTES],
        ItemKind::Connection => &[QUEUED_COUNT, QUEUED_BYTES, IN_COUNT, IN_BYTES, OUT_COUNT, OUT_BYTES, OLDEST],
        ItemKind::Group => &[
            QUEUED_COUNT, QUEUED_BYTES, IN_COUNT, IN_BYTES, OUT_COUNT, OUT_BYTES, READ, WRITTEN, TRANSFERRED,
            TASK_MILLIS, RECEIVED_COUNT, RECEIVED_BYTES, SENT_COUNT, SENT_BYTES, OLDEST,
        ],
        ItemKind::RemoteGroup => &[SENT_COUNT, SENT_BYTES, RECEIVED_COUNT, RECEIVED_BYTES],
        _ => return None,
    })
}

pub struct NodeUse {
    machine: MachineUse,
    disk: DiskUse,
    repositories: RepositoryUse,
    root: Status,
    cpu_percent: f64,
}

impl NodeUse {
    pub fn measure(Observed { folder, .. }: Observed, root: Status, cpu_percent: f64) -> Result<Self> {
        let (machine, disk, repositories) = (MachineUse::measure()?, DiskUse::of(folder)?, RepositoryUse::of(folder));
        Ok(Self { machine, disk, repositories, root, cpu_percent })
    }
}

type NodeColumn = (Metric, fn(&NodeUse) -> u64);

#[rustfmt::skip]
pub const NODE: &[NodeColumn] = &[
    (metric("cpuPercent", Fraction, "CPU (% of one core)", "The process's use of the CPU since the point before."),
        |it| (it.cpu_percent * 1e6) as u64),
    (metric("usedHeap", Bytes, "Used Memory", "The process's resident memory."),
        |it| it.machine.memory),
    (metric("freeHeap", Bytes, "Free Memory", "The memory of the machine or container, less the process's."),
        |it| it.machine.memory_limit.saturating_sub(it.machine.memory)),
    (metric("heapUtilization", Count, "Memory Utilization (%)", "The process's share of that memory."),
        |it| it.machine.memory_percent().round() as u64),
    (metric("processorLoadAverage", Fraction, "Processor Load Average", "The machine's load over a minute."),
        |it| (it.machine.load_average.unwrap_or_default() * 1e6) as u64),
    (metric("openFileHandles", Count, "Open File Handles", "The process's open files and sockets."),
        |it| it.machine.open_files.unwrap_or_default() as u64),
    (metric("totalThreads", Count, "Threads", "All of the process's threads."),
        |it| it.machine.threads.unwrap_or_default() as u64),
    (metric("timeDrivenThreads", Count, "Active Tasks", "The tasks of components that were under way."),
        |it| it.root.active_tasks as u64),
    (metric("queuedCount", Count, "Queued Count", "How many FlowFiles were in all connections."),
        |it| it.root.queued.count),
    (metric("queuedBytes", Bytes, "Queued Bytes", "The size of what was in all connections."),
        |it| it.root.queued.bytes),
    (metric("contentRepositoryFreeSpace", Bytes, "Free Disk", "Of the file system that has the data folder."),
        |it| it.disk.free),
    (metric("contentRepositoryUsedSpace", Bytes, "Used Disk", "Of that file system, by all programs."),
        |it| it.disk.used()),
    (metric("flowFileRepositorySize", Bytes, "FlowFile Repository Size", "The manifest, and the journal since it."),
        |it| it.repositories.flow_files),
    (metric("contentRepositorySize", Bytes, "Content Repository Size", "Content that is queued, or kept for replay."),
        |it| it.repositories.content),
    (metric("provenanceRepositorySize", Bytes, "Provenance Repository Size", "The older journal, and its index."),
        |it| it.repositories.provenance),
];
