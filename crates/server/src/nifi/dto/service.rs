//! Controller services.

use std::collections::BTreeMap;

use millrace_flow::Service;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    BulletinEntity, BulletinLevel, ControllerServiceApiDTO, Envelope, PermissionsDTO, PropertyChanges, PropertyValues,
    RequestedState, RevisionDTO, TypeFacts, UserFacts, ValidationStatus, settings::settings,
};

settings! {
    ControllerServiceSettings, ControllerServiceSettingsChange for Service {
        name: String = component.name,
        comments: String = component.comments,
        bulletin_level: BulletinLevel = component.bulletin_level,
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub bulletins: Vec<BulletinEntity>,
    /// Absent for a service of the whole instance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_group_id: Option<String>,
    pub component: ControllerServiceDTO,
    pub status: ControllerServiceStatusDTO,
    pub operate_permissions: PermissionsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceDTO {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_group_id: Option<String>,
    #[serde(flatten)]
    pub settings: ControllerServiceSettings,
    #[serde(flatten)]
    pub facts: TypeFacts,
    pub controller_service_apis: Vec<ControllerServiceApiDTO>,
    pub state: ServiceState,
    #[serde(flatten)]
    pub values: PropertyValues,
    pub referencing_components: Vec<ControllerServiceReferencingComponentEntity>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ServiceState {
    Enabled,
    /// Asked for, but its problems keep it from working.
    Enabling,
    Disabled,
    Disabling,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceStatusDTO {
    pub run_status: ServiceState,
    pub validation_status: ValidationStatus,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceChange {
    pub id: Option<String>,
    /// Needed to create one: a NiFi class name, with or without its package.
    pub r#type: Option<String>,
    #[serde(flatten)]
    pub settings: ControllerServiceSettingsChange,
    pub state: Option<ServiceState>,
    #[serde(flatten)]
    pub values: PropertyChanges,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServicesEntity {
    pub current_time: String,
    pub controller_services: Vec<ControllerServiceEntity>,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct ServicesQuery {
    /// Unless it is false, those of the groups around are listed too.
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub include_ancestor_groups: Option<bool>,
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub include_descendant_groups: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceReferencingComponentsEntity {
    pub controller_service_referencing_components: Vec<ControllerServiceReferencingComponentEntity>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceReferencingComponentEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub bulletins: Vec<BulletinEntity>,
    pub component: ControllerServiceReferencingComponentDTO,
    pub operate_permissions: PermissionsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceReferencingComponentDTO {
    #[serde(flatten)]
    pub facts: UserFacts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_id: Option<String>,
    pub r#type: String,
    pub reference_type: ReferenceType,
    /// For a service, what uses it in turn.
    #[schema(no_recursion)]
    pub referencing_components: Vec<ControllerServiceReferencingComponentEntity>,
}

#[derive(Serialize, ToSchema)]
pub enum ReferenceType {
    Processor,
    ControllerService,
    ReportingTask,
    ParameterProvider,
}

/// `RUNNING` and `STOPPED` apply to the processors that use a service, `ENABLED` and `DISABLED` to the services.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UpdateControllerServiceReferenceRequestEntity {
    pub state: RequestedState,
    pub referencing_component_revisions: Option<BTreeMap<String, RevisionDTO>>,
}
