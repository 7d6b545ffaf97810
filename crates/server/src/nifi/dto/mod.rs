//! The JSON of the routes, under NiFi's names.

use millrace_control::RunState;
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PermissionsDTO {
    can_read: bool,
    can_write: bool,
}

impl PermissionsDTO {
    pub const ALL: Self = Self { can_read: true, can_write: true };
}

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
