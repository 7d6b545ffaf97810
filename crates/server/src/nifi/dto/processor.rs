//! Processors.

use std::collections::{BTreeMap, BTreeSet};

use millrace_flow::Processor;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    BulletinEntity, BulletinLevel, Envelope, NamedDTO, PermissionsDTO, PositionDTO, ProcessorStatusDTO,
    PropertyChanges, PropertyValues, RunStatus, ScheduledState, TypeFacts,
    settings::{settings, words},
};

words!(ExecutionNode, Backoff);

settings! {
    ProcessorSettings, ProcessorSettingsChange for Processor {
        name: String = component.name,
        position: PositionDTO = position,
        /// `background-color` is its colour on the canvas.
        style: BTreeMap<String, String> = style,
    }
}

settings! {
    ProcessorConfigSettings, ProcessorConfigSettingsChange for Processor {
        execution_node: ExecutionNode = execution_node,
        penalty_duration: String = penalty,
        yield_duration: String = yield_duration,
        bulletin_level: BulletinLevel = component.bulletin_level,
        run_duration_millis: u64 = run_duration_millis,
        concurrently_schedulable_task_count: u32 = concurrent_tasks,
        auto_terminated_relationships: BTreeSet<String> = auto_terminated,
        comments: String = component.comments,
        retry_count: u32 = retry_count,
        retried_relationships: BTreeSet<String> = retried,
        backoff_mechanism: Backoff = backoff,
        max_backoff_period: String = max_backoff,
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub position: PositionDTO,
    pub bulletins: Vec<BulletinEntity>,
    pub component: ProcessorDTO,
    pub input_requirement: InputRequirement,
    pub status: ProcessorStatusDTO,
    pub operate_permissions: PermissionsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorDTO {
    pub id: String,
    pub parent_group_id: String,
    #[serde(flatten)]
    pub settings: ProcessorSettings,
    #[serde(flatten)]
    pub facts: TypeFacts,
    pub state: ScheduledState,
    pub relationships: Vec<RelationshipDTO>,
    pub supports_parallel_processing: bool,
    /// Never: batches need no run duration.
    pub supports_batching: bool,
    pub execution_node_restricted: bool,
    pub input_requirement: InputRequirement,
    pub config: ProcessorConfigDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorConfigDTO {
    #[serde(flatten)]
    pub values: PropertyValues,
    pub scheduling_strategy: SchedulingStrategy,
    pub scheduling_period: String,
    #[serde(flatten)]
    pub settings: ProcessorConfigSettings,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RelationshipDTO {
    pub name: String,
    pub description: &'static str,
    pub auto_terminate: bool,
    pub retry: bool,
    /// It need not be connected or auto-terminated.
    pub optional: bool,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum InputRequirement {
    #[serde(rename = "INPUT_REQUIRED")]
    Required,
    #[serde(rename = "INPUT_ALLOWED")]
    Allowed,
    #[serde(rename = "INPUT_FORBIDDEN")]
    Forbidden,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum SchedulingStrategy {
    TimerDriven,
    CronDriven,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunStatusDetailsRequestEntity {
    pub processor_ids: Vec<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorsRunStatusDetailsEntity {
    pub run_status_details: Vec<ProcessorRunStatusDetailsEntity>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorRunStatusDetailsEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub run_status_details: ProcessorRunStatusDetailsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorRunStatusDetailsDTO {
    #[serde(flatten)]
    pub named: NamedDTO,
    pub run_status: RunStatus,
    pub active_thread_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorChange {
    pub id: Option<String>,
    /// Needed to create one: a NiFi class name, with or without its package.
    pub r#type: Option<String>,
    #[serde(flatten)]
    pub settings: ProcessorSettingsChange,
    pub state: Option<ScheduledState>,
    pub config: Option<ProcessorConfigChange>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorConfigChange {
    #[serde(flatten)]
    pub values: PropertyChanges,
    pub scheduling_strategy: Option<SchedulingStrategy>,
    pub scheduling_period: Option<String>,
    #[serde(flatten)]
    pub settings: ProcessorConfigSettingsChange,
}
