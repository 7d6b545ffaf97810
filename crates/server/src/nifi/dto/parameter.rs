//! Parameter contexts and their assets.

use millrace_flow::Entry;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    BulletinEntity, Envelope, NamedDTO, PermissionsDTO, ProcessGroupEntity, Progress, Reference, RevisionDTO,
    TypeFacts, UserFacts,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterContextsEntity {
    pub parameter_contexts: Vec<ParameterContextEntity>,
    pub current_time: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterContextEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub component: ParameterContextDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterContextDTO {
    pub id: String,
    pub name: String,
    pub description: String,
    pub parameters: Vec<ParameterEntity>,
    pub bound_process_groups: Vec<ProcessGroupEntity>,
    pub inherited_parameter_contexts: Vec<ParameterContextReferenceEntity>,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterContextReferenceEntity {
    pub id: String,
    pub permissions: PermissionsDTO,
    pub component: NamedDTO,
}

impl From<&Entry> for ParameterContextReferenceEntity {
    fn from(context: &Entry) -> Self {
        Self { id: context.id.to_string(), permissions: PermissionsDTO::ALL, component: context.into() }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterEntity {
    pub can_write: bool,
    pub parameter: ParameterDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterDTO {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub sensitive: bool,
    /// Absent if it is unset. A secret shows as `********`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    pub provided: bool,
    pub referenced_assets: Vec<NamedDTO>,
    pub referencing_components: Vec<AffectedComponentEntity>,
    /// The context that defines it.
    pub parameter_context: ParameterContextReferenceEntity,
    pub inherited: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AffectedComponentEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub bulletins: Vec<BulletinEntity>,
    pub component: AffectedComponentDTO,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process_group: Option<NamedDTO>,
    pub reference_type: AffectedType,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AffectedComponentDTO {
    #[serde(flatten)]
    pub facts: UserFacts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process_group_id: Option<String>,
    pub reference_type: AffectedType,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum AffectedType {
    Processor,
    ControllerService,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct InheritedQuery {
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub include_inherited_parameters: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterContextChange {
    pub id: Option<String>,
    pub name: Option<String>,
    pub description: Option<String>,
    /// Only those named change. One that has nothing but its name is deleted.
    pub parameters: Option<Vec<ParameterChangeEntity>>,
    /// The whole list, in order of precedence.
    pub inherited_parameter_contexts: Option<Vec<Reference>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterChangeEntity {
    pub parameter: ParameterChange,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterChange {
    pub name: String,
    pub description: Option<String>,
    pub sensitive: Option<bool>,
    /// `********` keeps a secret.
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub value: Option<String>,
    /// Unsets the value and keeps the parameter.
    pub value_removed: Option<bool>,
    /// The value becomes the paths of these assets, separated by commas.
    pub referenced_assets: Option<Vec<Reference>>,
    /// It belongs to another context, and is left alone.
    pub inherited: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterContextUpdateRequestEntity {
    pub parameter_context_revision: RevisionDTO,
    pub request: ParameterContextUpdateRequestDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterContextUpdateRequestDTO {
    #[serde(flatten)]
    pub progress: Progress,
    pub parameter_context: ParameterContextDTO,
    /// The components that the change affected.
    pub referencing_components: Vec<AffectedComponentEntity>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterProvidersEntity {
    pub parameter_providers: Vec<ParameterProviderEntity>,
}

/// An imported flow's provider. It is kept, but fetches nothing.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterProviderEntity {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub component: ParameterProviderDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParameterProviderDTO {
    #[serde(flatten)]
    pub named: NamedDTO,
    #[serde(flatten)]
    pub facts: TypeFacts,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AssetsEntity {
    pub assets: Vec<AssetEntity>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AssetEntity {
    pub asset: AssetDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AssetDTO {
    pub id: String,
    pub name: String,
    /// The SHA-256 of its content, in hexadecimal.
    pub digest: String,
    pub missing_content: bool,
    /// Where it is on the server.
    pub path: String,
}
