//! Connections.

use std::collections::BTreeSet;

use millrace_flow::Connection;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    ConnectionStatusDTO, Envelope, PositionDTO, Reference,
    settings::{settings, words},
};

words!(LoadBalanceStrategy, LoadBalanceCompression);

settings! {
    ConnectionSettings, ConnectionSettingsChange for Connection {
        name: String = name,
        label_index: u32 = label_index,
        /// Empty unless the source is a processor.
        selected_relationships: BTreeSet<String> = relationships,
        back_pressure_object_threshold: u64 = limits.max_count,
        back_pressure_data_size_threshold: String = limits.max_size,
        flow_file_expiration: String = limits.expiration,
        load_balance_strategy: LoadBalanceStrategy = load_balance,
        load_balance_partition_attribute: String = partition_attribute,
        load_balance_compression: LoadBalanceCompression = load_balance_compression,
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub component: ConnectionDTO,
    pub status: ConnectionStatusDTO,
    pub bends: Vec<PositionDTO>,
    pub label_index: u32,
    pub source_id: String,
    pub source_group_id: String,
    pub source_type: ConnectableType,
    pub destination_id: String,
    pub destination_group_id: String,
    pub destination_type: ConnectableType,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionDTO {
    pub id: String,
    pub parent_group_id: String,
    pub source: ConnectableDTO,
    pub destination: ConnectableDTO,
    #[serde(flatten)]
    pub settings: ConnectionSettings,
    pub available_relationships: Vec<String>,
    pub prioritizers: Vec<String>,
    pub bends: Vec<PositionDTO>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectableDTO {
    pub id: String,
    pub r#type: ConnectableType,
    /// For a port of an inner or remote group, that group.
    pub group_id: String,
    pub name: String,
    pub running: bool,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ConnectableType {
    Processor,
    InputPort,
    OutputPort,
    Funnel,
    RemoteInputPort,
    RemoteOutputPort,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionChange {
    pub id: Option<String>,
    pub source: Option<Reference>,
    pub destination: Option<Reference>,
    #[serde(flatten)]
    pub settings: ConnectionSettingsChange,
    pub prioritizers: Option<Vec<String>>,
    pub bends: Option<Vec<PositionDTO>>,
}
