//! Component types.

use millrace_api::{ChoiceSpec, ComponentKind, Definition, Expressions, Input, PropertySpec, RouteSpec, ValueKind};
use millrace_flow::Processor;

use crate::nifi::dto::{
    AllowableValueDTO, Attribute, BundleDTO, ComponentDefinition, ControllerServiceApiDTO, DocumentedTypeDTO,
    DynamicProperty, ExpressionLanguageScope, InputRequirement, ProcessorDefinition, PropertyDependencyDTO,
    PropertyDescriptor, RelationshipDTO,
};

/// All types are built in, so there is one bundle.
pub fn bundle() -> BundleDTO {
    BundleDTO { group: "millrace".into(), artifact: "components".into(), version: env!("CARGO_PKG_VERSION").into() }
}

/// The names that a type is listed under.
pub fn classes(definition: &Definition) -> &[&'static str] {
    match definition.spec.nifi_types.as_slice() {
        [] => std::slice::from_ref(&definition.spec.name),
        classes => classes,
    }
}

pub fn documented(class: &'static str, definition: &Definition) -> DocumentedTypeDTO {
    let is_service = definition.interface.is_some();
    DocumentedTypeDTO {
        controller_service_apis: is_service.then(|| apis(definition)),
        tags: definition.spec.tags.to_vec(),
        input_requirement: (definition.kind == ComponentKind::Processor)
            .then(|| input_requirement(definition.spec.input)),
        ..described(class, definition.spec.description)
    }
}

pub fn described(class: &'static str, description: &'static str) -> DocumentedTypeDTO {
    DocumentedTypeDTO {
        r#type: class,
        bundle: bundle(),
        controller_service_apis: None,
        description,
        restricted: false,
        tags: Vec::new(),
        input_requirement: None,
    }
}

pub fn component_definition(class: &'static str, definition: &Definition) -> ComponentDefinition {
    let spec = &definition.spec;
    let descriptor = |property: &PropertySpec| PropertyDescriptor {
        name: property.name,
        display_name: property.name,
        description: property.description,
        allowable_values: choices(property),
        default_value: property.default,
        required: property.required,
        sensitive: property.sensitive,
        dynamic: false,
        expression_language_scope: scope(property.expressions),
        dependencies: dependencies(property),
    };
    ComponentDefinition {
        bundle: bundle(),
        r#type: class,
        type_description: spec.description,
        tags: spec.tags.to_vec(),
        property_descriptors: spec
            .properties
            .fixed
            .iter()
            .map(|property| (property.name, descriptor(property)))
            .collect(),
        supports_dynamic_properties: spec.properties.dynamic.is_some(),
        dynamic_properties: dynamic_property(definition).into_iter().collect(),
    }
}

pub fn processor_definition(class: &'static str, definition: &Definition) -> ProcessorDefinition {
    let spec = &definition.spec;
    ProcessorDefinition {
        component: component_definition(class, definition),
        input_requirement: input_requirement(spec.input),
        supported_relationships: relationships(&definition.routes, &Processor::default()),
        supports_dynamic_relationships: definition.dynamic_routes.is_some(),
        trigger_serially: spec.serial,
        side_effect_free: !spec.effect,
        writes_attributes: spec.writes.iter().map(|&(name, description)| Attribute { name, description }).collect(),
    }
}

pub fn relationships(routes: &[RouteSpec], processor: &Processor) -> Vec<RelationshipDTO> {
    let describe = |route: &RouteSpec| RelationshipDTO {
        name: route.name.to_string(),
        description: route.description,
        auto_terminate: processor.auto_terminated.contains(&*route.name),
        retry: processor.retried.contains(&*route.name),
        optional: route.added || route.auto_terminated,
    };
    routes.iter().filter(|route| route.is_visible()).map(describe).collect()
}

pub fn apis(definition: &Definition) -> Vec<ControllerServiceApiDTO> {
    definition.interface.into_iter().map(|name| ControllerServiceApiDTO { r#type: name, bundle: bundle() }).collect()
}

pub fn input_requirement(input: Input) -> InputRequirement {
    match input {
        Input::Required => InputRequirement::Required,
        Input::Allowed => InputRequirement::Allowed,
        Input::Forbidden => InputRequirement::Forbidden,
    }
}

pub fn dynamic_property(definition: &Definition) -> Option<DynamicProperty> {
    let PropertySpec { name, description, expressions, .. } = definition.spec.properties.dynamic.as_ref()?;
    Some(DynamicProperty { name, description, expression_language_scope: scope(*expressions) })
}

fn scope(expressions: Expressions) -> ExpressionLanguageScope {
    match expressions {
        Expressions::None => ExpressionLanguageScope::None,
        Expressions::Environment => ExpressionLanguageScope::Environment,
        Expressions::Attributes => ExpressionLanguageScope::FlowfileAttributes,
    }
}

pub fn choices(property: &PropertySpec) -> Option<Vec<AllowableValueDTO>> {
    const BOOLEANS: &[ChoiceSpec] = &[ChoiceSpec::new("true", ""), ChoiceSpec::new("false", "")];
    let choices = match property.kind {
        ValueKind::Choice(choices) => choices,
        ValueKind::Boolean if property.expressions == Expressions::None => BOOLEANS,
        _ => return None,
    };
    let describe = |choice: &ChoiceSpec| AllowableValueDTO {
        display_name: choice.value.into(),
        value: choice.value.into(),
        description: Some(choice.description).filter(|text| !text.is_empty()),
        unsupported: choice.unsupported,
    };
    Some(choices.iter().map(describe).collect())
}

pub fn dependencies(property: &PropertySpec) -> Vec<PropertyDependencyDTO> {
    let conditions = property.conditions.iter().map(|condition| PropertyDependencyDTO {
        property_name: condition.property,
        dependent_values: Some(condition.values.clone()).filter(|values| !values.is_empty()),
    });
    conditions.collect()
}
