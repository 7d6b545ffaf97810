//! Process groups and their contents.

use std::collections::BTreeMap;

use millrace_flow::Group;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    BulletinEntity, ConnectionEntity, Envelope, FunnelEntity, LabelEntity, NamedDTO, ParameterContextReferenceEntity,
    PermissionsDTO, PortEntity, PositionDTO, ProcessGroupStatusDTO, ProcessorEntity, Reference,
    RemoteProcessGroupEntity, RequestedState, RevisionDTO, StateCounts,
    settings::{settings, words},
};

words!(FlowFileConcurrency, OutboundPolicy, ExecutionEngine);

settings! {
    ProcessGroupSettings, ProcessGroupSettingsChange for Group {
        name: String = name,
        position: PositionDTO = position,
        comments: String = comments,
        flowfile_concurrency: FlowFileConcurrency = concurrency,
        flowfile_outbound_policy: OutboundPolicy = outbound_policy,
        default_flow_file_expiration: String = default_limits.expiration,
        default_back_pressure_object_threshold: u64 = default_limits.max_count,
        default_back_pressure_data_size_threshold: String = default_limits.max_size,
        log_file_suffix: String = log_file_suffix,
        execution_engine: ExecutionEngine = execution_engine,
        max_concurrent_tasks: u32 = stateless_concurrent_tasks,
        stateless_flow_timeout: String = stateless_timeout,
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub position: PositionDTO,
    /// Those of everything inside it.
    pub bulletins: Vec<BulletinEntity>,
    pub component: ProcessGroupDTO,
    pub status: ProcessGroupStatusDTO,
    #[serde(flatten)]
    pub summary: ProcessGroupSummary,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupDTO {
    pub id: String,
    /// Absent for the root group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_group_id: Option<String>,
    #[serde(flatten)]
    pub settings: ProcessGroupSettings,
    #[serde(flatten)]
    pub summary: ProcessGroupSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupSummary {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameter_context: Option<ParameterContextReferenceEntity>,
    #[serde(flatten)]
    pub counts: StateCounts,
    pub input_port_count: usize,
    pub output_port_count: usize,
    pub local_input_port_count: usize,
    pub local_output_port_count: usize,
    pub public_input_port_count: usize,
    pub public_output_port_count: usize,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupChange {
    pub id: Option<String>,
    #[serde(flatten)]
    pub settings: ProcessGroupSettingsChange,
    /// One without an id takes the context away.
    pub parameter_context: Option<Reference>,
    /// The context goes to all groups inside too.
    #[serde(skip)]
    pub with_children: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupFlowEntity {
    pub revision: RevisionDTO,
    pub permissions: PermissionsDTO,
    pub process_group_flow: ProcessGroupFlowDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupFlowDTO {
    pub id: String,
    pub uri: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_group_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameter_context: Option<ParameterContextReferenceEntity>,
    pub breadcrumb: FlowBreadcrumbEntity,
    pub flow: FlowDTO,
    pub last_refreshed: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowBreadcrumbEntity {
    pub id: String,
    pub permissions: PermissionsDTO,
    pub breadcrumb: NamedDTO,
    #[schema(no_recursion)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_breadcrumb: Option<Box<FlowBreadcrumbEntity>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowDTO {
    pub process_groups: Vec<ProcessGroupEntity>,
    pub remote_process_groups: Vec<RemoteProcessGroupEntity>,
    pub processors: Vec<ProcessorEntity>,
    pub input_ports: Vec<PortEntity>,
    pub output_ports: Vec<PortEntity>,
    pub connections: Vec<ConnectionEntity>,
    pub labels: Vec<LabelEntity>,
    pub funnels: Vec<FunnelEntity>,
}

/// What a request added.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowEntity {
    pub flow: FlowDTO,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct FlowQuery {
    /// Leaves out properties, their descriptors and descriptions, which are most of the answer.
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub ui_only: bool,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct DescendantsQuery {
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub include_descendant_groups: bool,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct RecursiveQuery {
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub recursive: bool,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScheduleComponentsEntity {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub state: RequestedState,
    /// The components to change, each with its revision. Without it, all in the group that can be changed are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub components: Option<BTreeMap<String, RevisionDTO>>,
}
