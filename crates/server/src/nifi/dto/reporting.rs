//! Reporting tasks.

use millrace_flow::ReportingTask;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    BulletinEntity, BulletinLevel, Envelope, PermissionsDTO, PropertyChanges, PropertyValues, ScheduledState,
    SchedulingStrategy, TypeFacts, ValidationStatus, settings::settings,
};

settings! {
    ReportingTaskSettings, ReportingTaskSettingsChange for ReportingTask {
        name: String = component.name,
        comments: String = component.comments,
        bulletin_level: BulletinLevel = component.bulletin_level,
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportingTaskEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub bulletins: Vec<BulletinEntity>,
    pub component: ReportingTaskDTO,
    pub status: ReportingTaskStatusDTO,
    pub operate_permissions: PermissionsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportingTaskDTO {
    pub id: String,
    #[serde(flatten)]
    pub settings: ReportingTaskSettings,
    #[serde(flatten)]
    pub facts: TypeFacts,
    pub state: ScheduledState,
    pub scheduling_strategy: SchedulingStrategy,
    pub scheduling_period: String,
    #[serde(flatten)]
    pub values: PropertyValues,
    pub active_thread_count: usize,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportingTaskStatusDTO {
    /// `RUNNING`, `STOPPED` or `DISABLED`.
    pub run_status: &'static str,
    pub validation_status: ValidationStatus,
    pub active_thread_count: usize,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportingTaskChange {
    pub id: Option<String>,
    /// Needed to create one: a NiFi class name, with or without its package.
    pub r#type: Option<String>,
    #[serde(flatten)]
    pub settings: ReportingTaskSettingsChange,
    pub state: Option<ScheduledState>,
    pub scheduling_strategy: Option<SchedulingStrategy>,
    pub scheduling_period: Option<String>,
    #[serde(flatten)]
    pub values: PropertyChanges,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportingTasksEntity {
    pub current_time: String,
    pub reporting_tasks: Vec<ReportingTaskEntity>,
}
