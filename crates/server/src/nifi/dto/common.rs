//! Shapes that many routes share.

use millrace_flow::{Entry, Position};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// What every entity has around its component.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    pub revision: RevisionDTO,
    pub id: String,
    pub uri: String,
    pub permissions: PermissionsDTO,
}

/// A change is accepted if it names the current version, or comes from the client that made the last change.
#[derive(Clone, Default, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RevisionDTO {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_id: Option<String>,
    #[serde(deserialize_with = "super::lenient::deserialize")]
    pub version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_modifier: Option<String>,
}

/// The revision of a request that has no body.
#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct RevisionQuery {
    pub version: u64,
    pub client_id: Option<String>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PermissionsDTO {
    can_read: bool,
    can_write: bool,
}

impl PermissionsDTO {
    /// Whoever is logged in may do everything.
    pub const ALL: Self = Self { can_read: true, can_write: true };
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PositionDTO {
    #[serde(deserialize_with = "super::lenient::deserialize")]
    pub x: f64,
    #[serde(deserialize_with = "super::lenient::deserialize")]
    pub y: f64,
}

impl From<Position> for PositionDTO {
    fn from(Position { x, y }: Position) -> Self {
        Self { x, y }
    }
}

impl From<PositionDTO> for Position {
    fn from(PositionDTO { x, y }: PositionDTO) -> Self {
        Self { x, y }
    }
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BundleDTO {
    pub group: String,
    pub artifact: String,
    pub version: String,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NamedDTO {
    pub id: String,
    pub name: String,
}

impl From<&Entry> for NamedDTO {
    fn from(entry: &Entry) -> Self {
        Self { id: entry.id.to_string(), name: entry.item.name().into() }
    }
}

/// What is told of a component that uses a service or a parameter.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UserFacts {
    pub id: String,
    pub name: String,
    pub state: &'static str,
    pub active_thread_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
}

/// Names something by its id.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Reference {
    pub id: Option<String>,
}

/// What NiFi tells of work that it does in the background. Here the work is over before the first answer.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub request_id: String,
    pub uri: String,
    pub last_updated: String,
    pub complete: bool,
    pub percent_completed: u8,
    pub state: &'static str,
    pub update_steps: [UpdateStepDTO; 1],
}

#[derive(Clone, Serialize, ToSchema)]
pub struct UpdateStepDTO {
    pub description: &'static str,
    pub complete: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ScheduledState {
    Running,
    Stopped,
    Disabled,
}

impl From<millrace_flow::ScheduledState> for ScheduledState {
    fn from(state: millrace_flow::ScheduledState) -> Self {
        match state {
            millrace_flow::ScheduledState::Running => Self::Running,
            millrace_flow::ScheduledState::Stopped => Self::Stopped,
            millrace_flow::ScheduledState::Disabled => Self::Disabled,
        }
    }
}

impl From<ScheduledState> for RequestedState {
    fn from(state: ScheduledState) -> Self {
        match state {
            ScheduledState::Running => Self::Running,
            ScheduledState::Stopped => Self::Stopped,
            ScheduledState::Disabled => Self::Disabled,
        }
    }
}

/// `ENABLED` turns a disabled component into a stopped one.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum RequestedState {
    Running,
    Stopped,
    Enabled,
    Disabled,
    RunOnce,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunStatusEntity {
    pub revision: RevisionDTO,
    pub state: RequestedState,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ValidationStatus {
    Valid,
    Invalid,
}
