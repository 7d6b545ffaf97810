//! The server's health, and what it uses of its machine.

use std::{thread, time::Duration};

use axum::{extract::State, http::StatusCode};
use jiff::Timestamp;
use serde::Serialize;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
use utoipa::ToSchema;

use crate::{App, Error, Json, Result, nifi::text};

/// Answers 200 while the server can store data, and 503 once its disk has failed.
#[utoipa::path(get, path = "/health", tag = "System", security(()), responses((status = OK, body = String)))]
pub async fn health(State(app): State<App>) -> Result<&'static str> {
    match app.control.engine().store().failure() {
        None => Ok("ok"),
        Some(_) => Err(Error::new(StatusCode::SERVICE_UNAVAILABLE, "The data folder has failed. The log says why.")),
    }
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
    total_threads: Option<usize>,
    uptime: String,
    flow_file_repository_storage_usage: StorageUsageDTO,
    content_repository_storage_usage: Vec<StorageUsageDTO>,
    provenance_repository_storage_usage: Vec<StorageUsageDTO>,
    stats_last_refreshed: String,
    version_info: VersionInfoDTO,
}

/// Of the file system that has the data folder.
#[derive(Clone, Serialize, ToSchema)]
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
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct VersionInfoDTO {
    /// The release of NiFi whose API this is.
    ni_fi_version: String,
    build_tag: &'static str,
    os_name: &'static str,
    os_version: Option<String>,
    os_architecture: &'static str,
}

fn utilization(used: u64, total: u64) -> String {
    format!("{:.1}%", (used as f64 * 100.0 / total.max(1) as f64).round())
}

/// Memory, threads and disk.
#[utoipa::path(get, path = "/system-diagnostics", tag = "System", responses((status = OK, body = SystemDiagnosticsEntity)))]
pub async fn system_diagnostics(State(app): State<App>) -> Result<Json<SystemDiagnosticsEntity>> {
    let aggregate_snapshot = app.blocking(|control| measure(storage(control.folder())?)).await?;
    Ok(Json(SystemDiagnosticsEntity { system_diagnostics: SystemDiagnosticsDTO { aggregate_snapshot } }))
}

fn storage(folder: &std::path::Path) -> Result<StorageUsageDTO> {
    let disk = rustix::fs::statvfs(folder).map_err(Error::internal)?;
    let (total, free) = (disk.f_blocks * disk.f_frsize, disk.f_bavail * disk.f_frsize);
    let used = total.saturating_sub(free);
    Ok(StorageUsageDTO {
        identifier: "default",
        free_space: text::size(free),
        total_space: text::size(total),
        used_space: text::size(used),
        free_space_bytes: free,
        total_space_bytes: total,
        used_space_bytes: used,
        utilization: utilization(used, total),
    })
}

fn measure(storage: StorageUsageDTO) -> Result<SystemDiagnosticsSnapshotDTO> {
    let (mut system, pid) =
        (System::new().map_err(Error::internal)?, sysinfo::get_current_pid().map_err(Error::internal)?);
    system.refresh_memory();
    let wanted = ProcessRefreshKind::nothing().with_memory().with_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    let process = system.process(pid).ok_or_else(|| Error::internal("the system does not describe this process"))?;
    let total = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    let (used, seconds) = (process.memory(), process.run_time());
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
        heap_utilization: utilization(used, total),
        available_processors: thread::available_parallelism().map_or(1, usize::from),
        processor_load_average: System::load_average().ok().map(|load| load.one),
        total_threads: process.tasks().map(|others| others.len() + 1),
        uptime: text::duration(Duration::from_secs(seconds)),
        content_repository_storage_usage: vec![storage.clone()],
        provenance_repository_storage_usage: vec![storage.clone()],
        flow_file_repository_storage_usage: storage,
        stats_last_refreshed: text::time_of_day(Timestamp::now()),
        version_info: VersionInfoDTO {
            ni_fi_version: millrace_flow::NifiVersion::CURRENT.to_string(),
            build_tag: concat!("millrace-", env!("CARGO_PKG_VERSION")),
            os_name: std::env::consts::OS,
            os_version: System::kernel_version().ok(),
            os_architecture: std::env::consts::ARCH,
        },
    })
}
