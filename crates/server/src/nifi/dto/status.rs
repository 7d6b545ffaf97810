//! What components have done in the last five minutes, and what waits where.

use millrace_control::RunState;
use serde::Serialize;
use utoipa::ToSchema;

use super::{ConnectionStatusPredictionsSnapshotDTO, ExecutionNode};

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
pub enum RunStatus {
    Running,
    Stopped,
    Disabled,
    Invalid,
}

impl From<RunState> for RunStatus {
    fn from(state: RunState) -> Self {
        match state {
            RunState::Running => Self::Running,
            RunState::Stopped => Self::Stopped,
            RunState::Disabled => Self::Disabled,
            RunState::Invalid => Self::Invalid,
        }
    }
}

/// What went in and out.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Traffic {
    pub flow_files_in: u64,
    pub bytes_in: u64,
    pub input: String,
    pub flow_files_out: u64,
    pub bytes_out: u64,
    pub output: String,
}

/// Content read and written.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ContentTraffic {
    pub bytes_read: u64,
    pub read: String,
    pub bytes_written: u64,
    pub written: String,
}

/// What came from outside the flow, and what was delivered there.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OutsideTraffic {
    pub flow_files_received: u64,
    pub bytes_received: u64,
    pub received: String,
    pub flow_files_sent: u64,
    pub bytes_sent: u64,
    pub sent: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Queued {
    pub flow_files_queued: u64,
    pub bytes_queued: u64,
    pub queued: String,
    pub queued_count: String,
    pub queued_size: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Threads {
    pub active_thread_count: usize,
    /// A terminated task can do nothing more, and is not counted.
    pub terminated_thread_count: usize,
}

/// Processors and ports by state, inner groups included.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StateCounts {
    pub running_count: u32,
    pub stopped_count: u32,
    pub invalid_count: u32,
    pub disabled_count: u32,
    pub inactive_remote_port_count: u32,
    #[serde(flatten)]
    pub absent: AbsentCounts,
}

/// Always zero: no remote port transmits, and no group is under version control.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AbsentCounts {
    active_remote_port_count: u32,
    up_to_date_count: u32,
    locally_modified_count: u32,
    stale_count: u32,
    locally_modified_and_stale_count: u32,
    sync_failure_count: u32,
}

/// Whose status it is.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    pub id: String,
    pub group_id: String,
    pub name: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorStatusDTO {
    #[serde(flatten)]
    pub subject: Subject,
    pub run_status: RunStatus,
    pub stats_last_refreshed: String,
    pub aggregate_snapshot: ProcessorStatusSnapshotDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorStatusSnapshotDTO {
    #[serde(flatten)]
    pub subject: Subject,
    pub r#type: String,
    pub run_status: RunStatus,
    /// Why it is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
    pub execution_node: ExecutionNode,
    #[serde(flatten)]
    pub traffic: Traffic,
    #[serde(flatten)]
    pub content: ContentTraffic,
    pub task_count: u64,
    pub tasks: String,
    pub tasks_duration_nanos: u64,
    pub tasks_duration: String,
    #[serde(flatten)]
    pub threads: Threads,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PortStatusDTO {
    #[serde(flatten)]
    pub subject: Subject,
    pub run_status: RunStatus,
    pub stats_last_refreshed: String,
    pub aggregate_snapshot: PortStatusSnapshotDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PortStatusSnapshotDTO {
    #[serde(flatten)]
    pub subject: Subject,
    pub run_status: RunStatus,
    /// Why it is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
    /// Always false, since no port is reached from other instances.
    pub transmitting: bool,
    #[serde(flatten)]
    pub traffic: Traffic,
    #[serde(flatten)]
    pub threads: Threads,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionEnds {
    pub source_id: String,
    pub source_name: String,
    pub destination_id: String,
    pub destination_name: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionStatusDTO {
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(flatten)]
    pub ends: ConnectionEnds,
    pub stats_last_refreshed: String,
    pub aggregate_snapshot: ConnectionStatusSnapshotDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionStatusSnapshotDTO {
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(flatten)]
    pub ends: ConnectionEnds,
    #[serde(flatten)]
    pub traffic: Traffic,
    #[serde(flatten)]
    pub queued: Queued,
    pub percent_use_count: u64,
    pub percent_use_bytes: u64,
    /// Absent if prediction is off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predictions: Option<ConnectionStatusPredictionsSnapshotDTO>,
    pub flow_file_availability: FlowFileAvailability,
    /// When the oldest FlowFile that is queued was made, in milliseconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oldest_created_at: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum FlowFileAvailability {
    ActiveQueueEmpty,
    HeadOfQueuePenalized,
    FlowfileAvailable,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemoteSubject {
    #[serde(flatten)]
    pub subject: Subject,
    pub target_uri: String,
    /// Always `NotTransmitting`, since no remote group runs.
    pub transmission_status: &'static str,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemoteProcessGroupStatusDTO {
    #[serde(flatten)]
    pub subject: RemoteSubject,
    pub stats_last_refreshed: String,
    pub aggregate_snapshot: RemoteProcessGroupStatusSnapshotDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemoteProcessGroupStatusSnapshotDTO {
    #[serde(flatten)]
    pub subject: RemoteSubject,
    #[serde(flatten)]
    pub outside: OutsideTraffic,
    pub active_thread_count: usize,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupStatusDTO {
    pub id: String,
    pub name: String,
    pub stats_last_refreshed: String,
    pub aggregate_snapshot: ProcessGroupStatusSnapshotDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupStatusSnapshotDTO {
    pub id: String,
    pub name: String,
    #[serde(flatten)]
    pub traffic: Traffic,
    #[serde(flatten)]
    pub content: ContentTraffic,
    #[serde(flatten)]
    pub queued: Queued,
    #[serde(flatten)]
    pub threads: Threads,
    #[serde(flatten)]
    pub outside: OutsideTraffic,
    /// What entered its connections, plus what left them.
    pub flow_files_transferred: u64,
    pub bytes_transferred: u64,
    pub transferred: String,
    pub processing_nanos: u64,
    #[serde(flatten)]
    pub members: MemberSnapshots,
}

/// Present where the status of a group itself was asked for.
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct MemberSnapshots {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connection_status_snapshots: Option<Vec<ConnectionStatusSnapshotEntity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub processor_status_snapshots: Option<Vec<ProcessorStatusSnapshotEntity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process_group_status_snapshots: Option<Vec<ProcessGroupStatusSnapshotEntity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_port_status_snapshots: Option<Vec<PortStatusSnapshotEntity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_port_status_snapshots: Option<Vec<PortStatusSnapshotEntity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remote_process_group_status_snapshots: Option<Vec<RemoteProcessGroupStatusSnapshotEntity>>,
}

/// NiFi wraps each status once more, under a name of its own.
macro_rules! wrappers {
    ($($entity:ident { $member:ident: $type:ty })+) => {$(
        #[derive(Serialize, ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $entity {
            id: String,
            can_read: bool,
            #[schema(no_recursion)]
            $member: $type,
        }

        impl $entity {
            pub fn new(id: &str, $member: $type) -> Self {
                Self { id: id.into(), can_read: true, $member }
            }
        }
    )+};
}

wrappers! {
    ProcessorStatusEntity { processor_status: ProcessorStatusDTO }
    ProcessorStatusSnapshotEntity { processor_status_snapshot: ProcessorStatusSnapshotDTO }
    PortStatusEntity { port_status: PortStatusDTO }
    PortStatusSnapshotEntity { port_status_snapshot: PortStatusSnapshotDTO }
    ConnectionStatusEntity { connection_status: ConnectionStatusDTO }
    ConnectionStatusSnapshotEntity { connection_status_snapshot: ConnectionStatusSnapshotDTO }
    RemoteProcessGroupStatusEntity { remote_process_group_status: RemoteProcessGroupStatusDTO }
    RemoteProcessGroupStatusSnapshotEntity { remote_process_group_status_snapshot: RemoteProcessGroupStatusSnapshotDTO }
    ProcessGroupStatusEntity { process_group_status: ProcessGroupStatusDTO }
    ProcessGroupStatusSnapshotEntity { process_group_status_snapshot: ProcessGroupStatusSnapshotDTO }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerStatusEntity {
    pub controller_status: ControllerStatusDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerStatusDTO {
    #[serde(flatten)]
    pub threads: Threads,
    pub queued: String,
    pub flow_files_queued: u64,
    pub bytes_queued: u64,
    #[serde(flatten)]
    pub counts: StateCounts,
}
