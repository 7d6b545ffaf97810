//! Editing as NiFi cannot: several changes at once, undo, and what an imported group lacks.

use millrace_api::Touch;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    ConnectionChange, FunnelChange, LabelChange, PortChange, ProblemDTO, ProcessGroupChange, ProcessorChange,
    RemoteProcessGroupChange,
};

/// Changes that succeed or fail together, and that one undo takes back. The parts apply in the order below.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BatchEdit {
    /// What undo will call it, such as "Align 3 components".
    pub label: String,
    /// An `id`, if given, is a new uuid, so that other parts can name what is created.
    pub create: Option<ComponentChanges>,
    pub update: Option<ComponentChanges>,
    pub r#move: Option<MoveRequest>,
    /// Ids. Their connections go with them, and what runs is stopped.
    pub delete: Option<Vec<String>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ComponentChanges {
    #[serde(default)]
    pub process_groups: Vec<ProcessGroupChange>,
    #[serde(default)]
    pub remote_process_groups: Vec<RemoteProcessGroupChange>,
    #[serde(default)]
    pub processors: Vec<ProcessorChange>,
    #[serde(default)]
    pub input_ports: Vec<PortChange>,
    #[serde(default)]
    pub output_ports: Vec<PortChange>,
    #[serde(default)]
    pub funnels: Vec<FunnelChange>,
    #[serde(default)]
    pub labels: Vec<LabelChange>,
    #[serde(default)]
    pub connections: Vec<ConnectionChange>,
}

/// Moves components to another group. A connection that then crosses the border of an inner group gets a port.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct MoveRequest {
    pub ids: Vec<String>,
    pub group_id: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UndoHistoryEntity {
    /// What an undo would take back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undo: Option<EditDTO>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redo: Option<EditDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EditDTO {
    pub label: String,
    /// Where it was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_id: Option<String>,
}

/// What a group, with all inside it, lacks before it can run, and what it would touch.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NeedsEntity {
    pub problems: Vec<NeedDTO>,
    /// Those that are used but unset.
    pub parameters: Vec<UnsetParameterDTO>,
    pub touches: Vec<TouchDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NeedyComponent {
    pub component_id: String,
    pub component_kind: ComponentKind,
    pub component_name: String,
    pub component_type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ComponentKind {
    Processor,
    Service,
    Other,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NeedDTO {
    #[serde(flatten)]
    pub component: NeedyComponent,
    #[serde(flatten)]
    pub problem: ProblemDTO,
    pub need: Need,
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Need {
    Secret,
    Parameter,
    File,
    Service,
    Other,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UnsetParameterDTO {
    /// Absent if the group that uses it has no context.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context_name: Option<String>,
    pub name: String,
    pub sensitive: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TouchDTO {
    #[serde(flatten)]
    pub component: NeedyComponent,
    pub kind: TouchKind,
    pub value: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum TouchKind {
    Path,
    Host,
    Command,
    Listener,
}

impl From<Touch> for TouchKind {
    fn from(touch: Touch) -> Self {
        match touch {
            Touch::Path => Self::Path,
            Touch::Host => Self::Host,
            Touch::Command => Self::Command,
            Touch::Listener => Self::Listener,
        }
    }
}

/// Replaces text in the properties of a group, and in the parameters and variables that it has. Secrets are left alone.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReplaceTextRequest {
    pub find: String,
    pub replace: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReplaceTextResult {
    /// How many values changed.
    pub changed: usize,
}
