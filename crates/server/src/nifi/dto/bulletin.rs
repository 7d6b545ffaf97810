//! Bulletins and counters.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulletinOrigin {
    pub id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_id: Option<String>,
    pub source_id: String,
    pub timestamp: String,
    pub timestamp_iso: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulletinEntity {
    #[serde(flatten)]
    pub origin: BulletinOrigin,
    pub can_read: bool,
    pub bulletin: BulletinDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulletinDTO {
    #[serde(flatten)]
    pub origin: BulletinOrigin,
    pub category: &'static str,
    pub source_name: String,
    pub source_type: &'static str,
    pub level: &'static str,
    pub message: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulletinBoardEntity {
    pub bulletin_board: BulletinBoardDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulletinBoardDTO {
    /// Oldest first.
    pub bulletins: Vec<BulletinEntity>,
    pub generated: String,
}

/// Each filter is a regular expression that must occur in the member of that name.
#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct BulletinQuery {
    /// Only bulletins with a greater id.
    pub after: Option<u64>,
    pub source_name: Option<String>,
    pub message: Option<String>,
    pub source_id: Option<String>,
    pub group_id: Option<String>,
    /// Only the newest so many.
    pub limit: Option<usize>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerBulletinsEntity {
    pub bulletins: Vec<BulletinEntity>,
    pub controller_service_bulletins: Vec<BulletinEntity>,
    pub reporting_task_bulletins: Vec<BulletinEntity>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClearBulletinsRequestEntity {
    /// In ISO 8601. Later bulletins stay.
    pub from_timestamp: String,
    /// For a group: the ids of the only components meant.
    pub components: Option<std::collections::HashSet<String>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClearBulletinsResultEntity {
    pub bulletins_cleared: usize,
    pub component_id: String,
    /// Those that are left.
    pub bulletins: Vec<BulletinEntity>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CountersEntity {
    pub counters: CountersDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CountersDTO {
    pub aggregate_snapshot: CountersSnapshotDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CountersSnapshotDTO {
    pub generated: String,
    pub counters: Vec<CounterDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CounterEntity {
    pub counter: CounterDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CounterDTO {
    pub id: String,
    /// The processor that counts, or all of its type.
    pub context: String,
    pub name: String,
    pub value_count: i64,
    pub value: String,
}
