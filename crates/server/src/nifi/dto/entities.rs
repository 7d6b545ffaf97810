//! Wrappers that differ only in what they hold.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    ConnectionChange, ConnectionEntity, ControllerServiceChange, FunnelChange, FunnelEntity, LabelChange, LabelEntity,
    ParameterContextChange, PortChange, PortEntity, ProcessGroupChange, ProcessGroupEntity, ProcessorChange,
    ProcessorEntity, RemoteProcessGroupChange, RemoteProcessGroupEntity, ReportingTaskChange, RevisionDTO,
};

/// The bodies that create or change a component.
macro_rules! change_entities {
    ($($entity:ident($change:ident))+) => {$(
        #[derive(Deserialize, ToSchema)]
        pub struct $entity {
            /// Version 0 creates.
            revision: RevisionDTO,
            component: $change,
        }

        impl $entity {
            pub fn parts(self) -> (RevisionDTO, $change) {
                (self.revision, self.component)
            }
        }
    )+};
}

change_entities! {
    ProcessorChangeEntity(ProcessorChange)
    ControllerServiceChangeEntity(ControllerServiceChange)
    ReportingTaskChangeEntity(ReportingTaskChange)
    PortChangeEntity(PortChange)
    FunnelChangeEntity(FunnelChange)
    LabelChangeEntity(LabelChange)
    ConnectionChangeEntity(ConnectionChange)
    RemoteProcessGroupChangeEntity(RemoteProcessGroupChange)
    ParameterContextChangeEntity(ParameterContextChange)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupChangeEntity {
    revision: RevisionDTO,
    component: ProcessGroupChange,
    /// Whether a new parameter context goes to the groups inside too.
    process_group_update_strategy: Option<UpdateStrategy>,
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum UpdateStrategy {
    CurrentGroup,
    CurrentGroupWithChildren,
}

impl ProcessGroupChangeEntity {
    pub fn parts(self) -> (RevisionDTO, ProcessGroupChange) {
        let with_children = self.process_group_update_strategy == Some(UpdateStrategy::CurrentGroupWithChildren);
        (self.revision, ProcessGroupChange { with_children, ..self.component })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UnsavedProcessor {
    pub component: ProcessorChange,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UnsavedControllerService {
    pub component: ControllerServiceChange,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UnsavedReportingTask {
    pub component: ReportingTaskChange,
}

/// The answers that list a group's components of one kind.
macro_rules! list_entities {
    ($($entity:ident { $member:ident: $each:ident })+) => {$(
        #[derive(Serialize, ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $entity {
            $member: Vec<$each>,
        }

        impl From<Vec<$each>> for $entity {
            fn from($member: Vec<$each>) -> Self {
                Self { $member }
            }
        }
    )+};
}

list_entities! {
    ProcessorsEntity { processors: ProcessorEntity }
    InputPortsEntity { input_ports: PortEntity }
    OutputPortsEntity { output_ports: PortEntity }
    FunnelsEntity { funnels: FunnelEntity }
    LabelsEntity { labels: LabelEntity }
    ConnectionsEntity { connections: ConnectionEntity }
    ProcessGroupsEntity { process_groups: ProcessGroupEntity }
    RemoteProcessGroupsEntity { remote_process_groups: RemoteProcessGroupEntity }
}

/// The entity as it was, without its `revision`, `status` and `bulletins`.
#[derive(Serialize, ToSchema)]
#[schema(value_type = BTreeMap<String, Value>)]
pub struct DeletedEntity(Value);

impl From<Value> for DeletedEntity {
    fn from(mut entity: Value) -> Self {
        if let Some(members) = entity.as_object_mut() {
            members.retain(|name, _| !matches!(name.as_str(), "revision" | "status" | "bulletins"));
        }
        Self(entity)
    }
}
