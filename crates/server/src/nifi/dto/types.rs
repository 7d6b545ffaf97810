//! Component types and their definitions.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    AllowableValueDTO, BundleDTO, DynamicProperty, ExpressionLanguageScope, InputRequirement, PropertyDependencyDTO,
    RelationshipDTO,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DocumentedTypeDTO {
    pub r#type: &'static str,
    pub bundle: BundleDTO,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub controller_service_apis: Option<Vec<ControllerServiceApiDTO>>,
    pub description: &'static str,
    pub restricted: bool,
    pub tags: Vec<&'static str>,
    /// For a processor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_requirement: Option<InputRequirement>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceApiDTO {
    pub r#type: &'static str,
    pub bundle: BundleDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorTypesEntity {
    pub processor_types: Vec<DocumentedTypeDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControllerServiceTypesEntity {
    pub controller_service_types: Vec<DocumentedTypeDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportingTaskTypesEntity {
    pub reporting_task_types: Vec<DocumentedTypeDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PrioritizerTypesEntity {
    pub prioritizer_types: Vec<DocumentedTypeDTO>,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct TypesQuery {
    /// Only the type with this class name.
    #[serde(alias = "typeFilter")]
    pub r#type: Option<String>,
    /// Only services that a property with this `identifiesControllerService` accepts.
    pub service_type: Option<String>,
}

/// A type's documentation.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ComponentDefinition {
    #[serde(flatten)]
    pub bundle: BundleDTO,
    pub r#type: &'static str,
    pub type_description: &'static str,
    pub tags: Vec<&'static str>,
    #[schema(value_type = BTreeMap<String, PropertyDescriptor>)]
    pub property_descriptors: IndexMap<&'static str, PropertyDescriptor>,
    pub supports_dynamic_properties: bool,
    pub dynamic_properties: Vec<DynamicProperty>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessorDefinition {
    #[serde(flatten)]
    pub component: ComponentDefinition,
    pub input_requirement: InputRequirement,
    pub supported_relationships: Vec<RelationshipDTO>,
    pub supports_dynamic_relationships: bool,
    pub trigger_serially: bool,
    pub side_effect_free: bool,
    pub writes_attributes: Vec<Attribute>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Attribute {
    pub name: &'static str,
    pub description: &'static str,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PropertyDescriptor {
    pub name: &'static str,
    pub display_name: &'static str,
    pub description: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowable_values: Option<Vec<AllowableValueDTO>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_value: Option<&'static str>,
    pub required: bool,
    pub sensitive: bool,
    pub dynamic: bool,
    pub expression_language_scope: ExpressionLanguageScope,
    pub dependencies: Vec<PropertyDependencyDTO>,
}
