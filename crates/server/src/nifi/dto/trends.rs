//! Figures over time: their history, predictions, and bottlenecks.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// Each is -1 if it is not known. A time is also -1 if the queue is not filling, and 0 once it is full.
#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Predicted {
    pub predicted_millis_until_count_backpressure: i64,
    pub predicted_millis_until_bytes_backpressure: i64,
    pub predicted_count_at_next_interval: i64,
    pub predicted_bytes_at_next_interval: i64,
    pub predicted_percent_count: i64,
    pub predicted_percent_bytes: i64,
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionStatusPredictionsSnapshotDTO {
    #[serde(flatten)]
    pub predicted: Predicted,
    pub prediction_interval_seconds: u64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionStatisticsEntity {
    pub can_read: bool,
    pub connection_statistics: ConnectionStatisticsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionStatisticsDTO {
    pub id: String,
    pub stats_last_refreshed: String,
    pub aggregate_snapshot: ConnectionStatisticsSnapshotDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionStatisticsSnapshotDTO {
    pub id: String,
    #[serde(flatten)]
    pub predicted: Predicted,
    pub prediction_interval_millis: u64,
}

/// In milliseconds since 1970.
#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct StatusHistoryQuery {
    /// By default, as far back as every step is kept. An earlier start gives coarse points.
    pub start: Option<i64>,
    pub end: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatusHistoryEntity {
    pub can_read: bool,
    pub status_history: StatusHistoryDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatusHistoryDTO {
    pub generated: String,
    pub component_details: BTreeMap<String, String>,
    pub field_descriptors: Vec<StatusDescriptorDTO>,
    /// Oldest first. There are none for when the server was down.
    pub aggregate_snapshots: Vec<StatusSnapshotDTO>,
    pub step_millis: u64,
}

#[derive(Serialize, ToSchema)]
pub struct StatusDescriptorDTO {
    pub field: &'static str,
    pub label: &'static str,
    pub description: &'static str,
    pub formatter: StatusFormatter,
}

/// A duration is in milliseconds, and a fraction in millionths.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum StatusFormatter {
    Count,
    Duration,
    DataSize,
    Fraction,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatusSnapshotDTO {
    pub timestamp: i64,
    #[schema(value_type = BTreeMap<String, u64>)]
    pub status_metrics: BTreeMap<&'static str, u64>,
}

#[derive(Serialize, ToSchema)]
pub struct BottlenecksEntity {
    /// What is directly in the group, by id.
    pub components: HashMap<String, StrainDTO>,
    /// The steps that limit the flow, at any depth: the worst 50, worst first.
    pub limits: Vec<LimitDTO>,
}

/// Over five minutes. A group has the sum of the time inside it, and the highest of the rest.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StrainDTO {
    pub busy_millis: u64,
    /// Of what its concurrent tasks could do.
    pub busy_percent: u8,
    /// The mean stay of a FlowFile in the connection, or in the component's slowest input.
    pub wait_millis: u64,
    /// For how much of the time the connection, or an output of the component, was at least 90% full.
    pub blocked_percent: u8,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LimitDTO {
    pub id: String,
    pub group_id: String,
    pub name: String,
    pub kind: super::ConnectableType,
    /// What is directly in the group that was asked about, and is or holds it.
    pub member_id: String,
    pub reason: LimitReason,
    pub explanation: String,
    pub flow_files_waiting: u64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum LimitReason {
    Busy,
    Stopped,
    Disabled,
    Invalid,
    Schedule,
    Failing,
    Binning,
    GroupConcurrency,
    Threads,
}
