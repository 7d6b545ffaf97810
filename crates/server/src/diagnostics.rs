//! The server's health, and what it uses of its machine.

use axum::{extract::State, http::StatusCode};
use jiff::Timestamp;
use millrace_control::{
    Control, DiskUse, MachineUse,
    monitor::{BUILD_TAG, QueueSize, RepositoryUse, RunningTask},
};
use millrace_flow::{Item, NifiVersion};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{App, Error, Json, Result, nifi::text};

const QUEUES_SHOWN: usize = 20;

/// Liveness: answers 200 while the server can store data, and 503 once its disk has failed, which needs a restart.
#[utoipa::path(get, path = "/health", tag = "System", security(()), responses((status = OK, body = String)))]
pub async fn health(State(app): State<App>) -> Result<&'static str> {
    match app.control.engine().store().failure() {
        None => Ok("ok"),
        Some(_) => Err(Error::new(StatusCode::SERVICE_UNAVAILABLE, "The data folder has failed. The log says why.")),
    }
}

/// Readiness: also answers 503 while the disk is too full to take in data.
#[utoipa::path(get, path = "/health/ready", tag = "System", security(()), responses((status = OK, body = String)))]
pub async fn readiness(State(app): State<App>) -> Result<&'static str> {
    if app.blocking(|control| Ok(control.engine().store().is_crowded())).await? {
        return Err(Error::new(StatusCode::SERVICE_UNAVAILABLE, "The disk is nearly full, so sources are paused."));
    }
    health(State(app)).await
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SystemDiagnosticsEntity {
    system_diagnostics: SystemDiagnosticsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SystemDiagnosticsDTO {
    aggregate_snapshot: SystemDiagnosticsSnapshotDTO,
}

/// There is no JVM: the heap that is used is the process's resident memory, and its limit the machine's or container's.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SystemDiagnosticsSnapshotDTO {
    total_heap: String,
    total_heap_bytes: u64,
    used_heap: String,
    used_heap_bytes: u64,
    free_heap: String,
    free_heap_bytes: u64,
    max_heap: String,
    max_heap_bytes: u64,
    heap_utilization: String,
    available_processors: usize,
    processor_load_average: Option<f64>,
    /// The process's use of one core, over the last few seconds.
    cpu_percent: f64,
    total_threads: Option<usize>,
    open_file_handles: Option<usize>,
    /// Components' tasks that are under way, and the most that can be.
    active_tasks: usize,
    max_tasks: usize,
    uptime: String,
    flow_file_repository_storage_usage: StorageUsageDTO,
    content_repository_storage_usage: Vec<StorageUsageDTO>,
    provenance_repository_storage_usage: Vec<StorageUsageDTO>,
    /// The 20 that hold the most content.
    largest_queues: Vec<LargeQueueDTO>,
    stuck_tasks: Vec<StuckTaskDTO>,
    stats_last_refreshed: String,
    version_info: VersionInfoDTO,
}

/// Of the file system that has the data folder.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StorageUsageDTO {
    identifier: &'static str,
    free_space: String,
    total_space: String,
    used_space: String,
    free_space_bytes: u64,
    total_space_bytes: u64,
    used_space_bytes: u64,
    utilization: String,
    /// What the repository itself takes.
    repository_size: String,
    repository_bytes: u64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LargeQueueDTO {
    /// A connection's, or `holding`.
    id: String,
    /// Absent for the holding queue, and for a connection that is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    group_id: Option<String>,
    name: String,
    flow_files_queued: u64,
    bytes_queued: u64,
}

/// One task that has run for longer than the setting `stuck-after`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StuckTaskDTO {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    group_id: Option<String>,
    name: String,
    r#type: String,
    running_millis: u64,
    /// Its component has been told to stop, and waits for it.
    stopping: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct VersionInfoDTO {
    /// The release of NiFi whose API this is.
    ni_fi_version: String,
    millrace_version: &'static str,
    build_tag: &'static str,
    os_name: &'static str,
    os_version: Option<String>,
    os_architecture: &'static str,
}

fn utilization(percent: f64) -> String {
    format!("{:.1}%", percent.round())
}

/// CPU, memory, threads and disk, the queues that hold it, and tasks that are stuck.
#[utoipa::path(get, path = "/system-diagnostics", tag = "System", responses((status = OK, body = SystemDiagnosticsEntity)))]
pub async fn system_diagnostics(State(app): State<App>) -> Result<Json<SystemDiagnosticsEntity>> {
    let aggregate_snapshot = app.blocking(|control| measure(control)).await?;
    Ok(Json(SystemDiagnosticsEntity { system_diagnostics: SystemDiagnosticsDTO { aggregate_snapshot } }))
}

fn storage(disk: DiskUse, repository_bytes: u64) -> StorageUsageDTO {
    StorageUsageDTO {
        identifier: "default",
        free_space: text::size(disk.free),
        total_space: text::size(disk.total),
        used_space: text::size(disk.used()),
        free_space_bytes: disk.free,
        total_space_bytes: disk.total,
        used_space_bytes: disk.used(),
        utilization: utilization(disk.percent()),
        repository_size: text::size(repository_bytes),
        repository_bytes,
    }
}

fn largest_queues(control: &Control) -> Vec<LargeQueueDTO> {
    let flow = control.snapshot();
    let describe = |QueueSize { id, label, queued }| LargeQueueDTO {
        group_id: flow.entry(&id).and_then(|entry| Some(entry.parent.as_ref()?.to_string())),
        id,
        name: label,
        flow_files_queued: queued.count,
        bytes_queued: queued.bytes,
    };
    control.largest_queues(QUEUES_SHOWN).into_iter().map(describe).collect()
}

fn stuck_tasks(control: &Control) -> Vec<StuckTaskDTO> {
    let flow = control.snapshot();
    let describe = |RunningTask { component, running_for, stopping }| {
        let entry = flow.entry(&component)?;
        Some(StuckTaskDTO {
            id: component,
            group_id: entry.parent.as_deref().map(str::to_owned),
            name: entry.item.name().into(),
            r#type: match &entry.item {
                Item::Processor(processor) => processor.component.short_class().into(),
                other => other.kind().to_string(),
            },
            running_millis: running_for.as_millis() as u64,
            stopping,
        })
    };
    control.stuck_tasks().into_iter().filter_map(describe).collect()
}

pub fn measure(control: &Control) -> Result<SystemDiagnosticsSnapshotDTO> {
    let (machine, disk, own) = (MachineUse::measure()?, control.disk_use()?, RepositoryUse::of(control.folder()));
    let (used, total) = (machine.memory, machine.memory_limit);
    let free = total.saturating_sub(used);
    Ok(SystemDiagnosticsSnapshotDTO {
        total_heap: text::size(total),
        total_heap_bytes: total,
        used_heap: text::size(used),
        used_heap_bytes: used,
        free_heap: text::size(free),
        free_heap_bytes: free,
        max_heap: text::size(total),
        max_heap_bytes: total,
        heap_utilization: utilization(machine.memory_percent()),
        available_processors: machine.cores,
        processor_load_average: machine.load_average,
        cpu_percent: control.cpu_percent(),
        total_threads: machine.threads,
        open_file_handles: machine.open_files,
        active_tasks: control.engine().running_tasks().len(),
        max_tasks: control.engine().task_limit(),
        uptime: text::duration(machine.uptime),
        flow_file_repository_storage_usage: storage(disk, own.flow_files),
        content_repository_storage_usage: vec![storage(disk, own.content)],
        provenance_repository_storage_usage: vec![storage(disk, own.provenance)],
        largest_queues: largest_queues(control),
        stuck_tasks: stuck_tasks(control),
        stats_last_refreshed: text::time_of_day(Timestamp::now()),
        version_info: VersionInfoDTO {
            ni_fi_version: NifiVersion::CURRENT.to_string(),
            millrace_version: env!("CARGO_PKG_VERSION"),
            build_tag: BUILD_TAG,
            os_name: std::env::consts::OS,
            os_version: machine.kernel,
            os_architecture: std::env::consts::ARCH,
        },
    })
}
