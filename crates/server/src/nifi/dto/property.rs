//! What processors and controller services share: a type, properties, problems, state and verification.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use utoipa::{IntoParams, ToSchema};

use super::{BundleDTO, Progress, RelationshipDTO, TouchKind, ValidationStatus, lenient::Text, settings::words};

words!(BulletinLevel);

/// What a component's type and validation say of it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TypeFacts {
    pub r#type: String,
    pub bundle: BundleDTO,
    /// What the type does. Empty under `uiOnly`.
    pub description: &'static str,
    /// What user-named properties mean, if there can be any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dynamic_property: Option<DynamicProperty>,
    pub supports_sensitive_dynamic_properties: bool,
    pub restricted: bool,
    pub deprecated: bool,
    pub multiple_versions_available: bool,
    /// Millrace does not have the type. The component keeps its settings, and cannot run.
    pub extension_missing: bool,
    pub validation_status: ValidationStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_errors: Option<Vec<String>>,
    /// The validation errors, each with its place.
    pub problems: Vec<ProblemDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DynamicProperty {
    pub name: &'static str,
    pub description: &'static str,
    pub expression_language_scope: ExpressionLanguageScope,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ExpressionLanguageScope {
    None,
    Environment,
    FlowfileAttributes,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProblemDTO {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property: Option<String>,
    pub message: String,
    /// Where in the value it goes wrong, in UTF-16 units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<usize>,
    /// NiFi can do this and Millrace cannot.
    pub unsupported: bool,
}

/// Empty under `uiOnly`.
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PropertyValues {
    /// Every property in the order of the form, with its default where it is unset. A secret shows as `********`.
    #[schema(value_type = BTreeMap<String, Option<String>>)]
    pub properties: IndexMap<String, Option<String>>,
    #[schema(value_type = BTreeMap<String, PropertyDescriptorDTO>)]
    pub descriptors: Descriptors,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annotation_data: Option<String>,
}

/// Descriptors by name, already written as JSON: they are most of a large answer, and many components have the same.
#[derive(Clone, Serialize)]
pub struct Descriptors(Box<RawValue>);

impl FromIterator<PropertyDescriptorDTO> for Descriptors {
    fn from_iter<I: IntoIterator<Item = PropertyDescriptorDTO>>(descriptors: I) -> Self {
        let by_name: IndexMap<_, _> = descriptors.into_iter().map(|each| (each.name.clone(), each)).collect();
        Self(to_raw_value(&by_name).unwrap_or_default())
    }
}

impl Default for Descriptors {
    fn default() -> Self {
        Self::from_iter([])
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PropertyChanges {
    /// Only those named change. `null` unsets one, and `********` keeps a secret.
    #[schema(value_type = Option<BTreeMap<String, Option<String>>>)]
    pub properties: Option<IndexMap<String, Option<Text>>>,
    /// Which of the user-named properties in `properties` are secrets.
    pub sensitive_dynamic_property_names: Option<Vec<String>>,
    pub annotation_data: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PropertyDescriptorDTO {
    pub name: String,
    pub display_name: String,
    pub description: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_value: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowable_values: Option<Vec<AllowableValueEntity>>,
    pub required: bool,
    pub sensitive: bool,
    pub dynamic: bool,
    pub supports_el: bool,
    pub expression_language_scope: &'static str,
    /// The `serviceType` that lists the types which fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identifies_controller_service: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identifies_controller_service_bundle: Option<BundleDTO>,
    /// The property applies only if all of these hold.
    pub dependencies: Vec<PropertyDependencyDTO>,
    pub value_kind: ValueKind,
    /// What the value names outside the flow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touches: Option<TouchKind>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ValueKind {
    Text,
    Boolean,
    Integer,
    Duration,
    DataSize,
    Charset,
    Regex,
    Path,
    Choice,
    Service,
    NoEffect,
    Unsupported,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AllowableValueEntity {
    pub allowable_value: AllowableValueDTO,
    pub can_read: bool,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AllowableValueDTO {
    pub display_name: String,
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<&'static str>,
    /// What to do instead, if Millrace lacks this value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsupported: Option<&'static str>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PropertyDependencyDTO {
    pub property_name: &'static str,
    /// Absent if any value will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dependent_values: Option<Vec<&'static str>>,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct DescriptorQuery {
    pub property_name: String,
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub sensitive: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PropertyDescriptorEntity {
    pub property_descriptor: PropertyDescriptorDTO,
}

/// What a component would be with changes that are not saved.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ValidationEntity {
    pub problems: Vec<ProblemDTO>,
    pub relationships: Vec<RelationshipDTO>,
    #[schema(value_type = BTreeMap<String, PropertyDescriptorDTO>)]
    pub descriptors: Descriptors,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ComponentStateEntity {
    pub component_state: ComponentStateDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ComponentStateDTO {
    pub component_id: String,
    pub drop_state_key_supported: bool,
    pub local_state: StateMapDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StateMapDTO {
    pub scope: &'static str,
    pub total_entry_count: usize,
    /// The first 500 entries.
    pub state: Vec<StateEntryDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StateEntryDTO {
    pub key: String,
    pub value: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct VerifyConfigSubmission {
    pub request: PropertyChanges,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct VerifyConfigRequestEntity {
    pub request: VerifyConfigRequestDTO,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct VerifyConfigRequestDTO {
    #[serde(flatten)]
    pub progress: Progress,
    pub component_id: String,
    pub results: Vec<ConfigVerificationResultDTO>,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConfigVerificationResultDTO {
    pub outcome: VerificationOutcome,
    pub verification_step_name: String,
    pub explanation: String,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum VerificationOutcome {
    Successful,
    Failed,
    Skipped,
}
