//! Ports, funnels, labels and remote groups.

use std::collections::BTreeMap;

use millrace_flow::{Funnel, Label, Port};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    BulletinEntity, ConnectableType, Envelope, NamedDTO, PermissionsDTO, PortStatusDTO, PositionDTO, ScheduledState,
    settings::settings,
};

settings! {
    PortSettings, PortSettingsChange for Port {
        name: String = name,
        position: PositionDTO = position,
        comments: String = comments,
        concurrently_schedulable_task_count: u32 = concurrent_tasks,
        allow_remote_access: bool = remote_access,
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PortEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub position: PositionDTO,
    pub bulletins: Vec<BulletinEntity>,
    pub component: PortDTO,
    pub status: PortStatusDTO,
    pub port_type: ConnectableType,
    pub operate_permissions: PermissionsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PortDTO {
    pub id: String,
    pub parent_group_id: String,
    #[serde(flatten)]
    pub settings: PortSettings,
    pub state: ScheduledState,
    pub r#type: ConnectableType,
    pub port_function: PortFunction,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
}

#[derive(PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum PortFunction {
    Standard,
    Failure,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PortChange {
    pub id: Option<String>,
    #[serde(flatten)]
    pub settings: PortSettingsChange,
    pub state: Option<ScheduledState>,
    pub port_function: Option<PortFunction>,
}

settings! {
    FunnelSettings, FunnelSettingsChange for Funnel {
        position: PositionDTO = position,
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FunnelEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub position: PositionDTO,
    pub component: FunnelDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FunnelDTO {
    pub id: String,
    pub parent_group_id: String,
    #[serde(flatten)]
    pub settings: FunnelSettings,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FunnelChange {
    pub id: Option<String>,
    #[serde(flatten)]
    pub settings: FunnelSettingsChange,
}

settings! {
    LabelSettings, LabelSettingsChange for Label {
        position: PositionDTO = position,
        label: String = text,
        width: f64 = width,
        height: f64 = height,
        /// `background-color` and `font-size`.
        style: BTreeMap<String, String> = style,
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LabelEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub position: PositionDTO,
    pub dimensions: DimensionsDTO,
    pub component: LabelDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DimensionsDTO {
    pub width: f64,
    pub height: f64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LabelDTO {
    pub id: String,
    pub parent_group_id: String,
    #[serde(flatten)]
    pub settings: LabelSettings,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LabelChange {
    pub id: Option<String>,
    #[serde(flatten)]
    pub settings: LabelSettingsChange,
}

/// An imported flow's remote group. It can be shown, moved and deleted, but does not run.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemoteProcessGroupEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub position: PositionDTO,
    pub component: RemoteProcessGroupDTO,
    pub status: super::RemoteProcessGroupStatusDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemoteProcessGroupDTO {
    pub id: String,
    pub parent_group_id: String,
    pub position: PositionDTO,
    pub name: String,
    pub comments: String,
    pub target_uris: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
    pub contents: RemoteProcessGroupContentsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemoteProcessGroupContentsDTO {
    pub input_ports: Vec<NamedDTO>,
    pub output_ports: Vec<NamedDTO>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemoteProcessGroupChange {
    pub id: Option<String>,
    pub position: Option<PositionDTO>,
}
