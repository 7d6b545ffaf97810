//! What processors and services share: their type, properties and problems.

use std::collections::HashMap;

use indexmap::IndexMap;
use millrace_api::{Definition, Expressions, Problem, PropertySpec, ValueKind};
use millrace_flow::{Component, Entry, Id, Item, ItemKind, Service};

use super::{View, types};
use crate::{
    Result,
    nifi::dto::{
        self, AllowableValueDTO, AllowableValueEntity, BundleDTO, Descriptors, ProblemDTO, PropertyDescriptorDTO,
        PropertyValues, TypeFacts, ValidationEntity, ValidationStatus,
    },
};

/// The services that a group can use, by group and interface.
pub type Offers = HashMap<(Option<Id>, &'static str), Vec<AllowableValueDTO>>;

/// All that a processor's descriptors depend on.
#[derive(PartialEq, Eq, Hash)]
pub struct Form {
    group: Option<Id>,
    class: String,
    names: Vec<String>,
    secrets: Vec<String>,
}

impl<'a> View<'a> {
    pub(super) fn definition(&self, component: &Component) -> Option<&'a Definition> {
        self.control.registry().find(&component.class).map(|definition| &**definition)
    }

    pub(super) fn type_facts(&self, entry: &Entry, component: &Component) -> TypeFacts {
        let definition = self.definition(component);
        let documented = definition.filter(|_| !self.brief);
        let bundle = match component.bundle.clone().filter(|_| definition.is_none()) {
            Some(bundle) => BundleDTO { group: bundle.group, artifact: bundle.artifact, version: bundle.version },
            None => types::bundle(),
        };
        TypeFacts {
            r#type: component.class.clone(),
            bundle,
            description: documented.map_or("", |definition| definition.spec.description),
            dynamic_property: documented.and_then(types::dynamic_property),
            supports_sensitive_dynamic_properties: definition
                .is_some_and(|known| known.spec.properties.dynamic.is_some()),
            restricted: false,
            deprecated: false,
            multiple_versions_available: false,
            extension_missing: definition.is_none(),
            validation_status: self.validation_status(entry),
            validation_errors: self.validation_errors(&entry.id),
            problems: problems(self.problems(&entry.id), component),
        }
    }

    pub(super) fn validation_status(&self, entry: &Entry) -> ValidationStatus {
        if self.problems(&entry.id).is_empty() { ValidationStatus::Valid } else { ValidationStatus::Invalid }
    }

    pub(super) fn property_values(&self, entry: &Entry, component: &Component) -> PropertyValues {
        if self.brief {
            return PropertyValues::default();
        }
        let value = |(name, default): (&str, Option<&str>)| {
            (name.to_owned(), component.shown(name).or(default).map(str::to_owned))
        };
        PropertyValues {
            properties: self.property_names(component).into_iter().map(value).collect(),
            descriptors: self.descriptors(entry, component),
            annotation_data: component.annotation.clone(),
        }
    }

    /// In the order of the form, each with its default. A secret that an import lost is among them.
    fn property_names<'c>(&self, component: &'c Component) -> IndexMap<&'c str, Option<&'static str>> {
        let fixed = self.definition(component).into_iter().flat_map(|definition| &definition.spec.properties.fixed);
        let mut names: IndexMap<&str, _> = fixed.map(|spec| (spec.name, spec.default)).collect();
        for name in component.properties.keys().chain(component.notes.iter().map(|note| &note.property)) {
            names.entry(name).or_default();
        }
        names
    }

    fn descriptors(&self, entry: &Entry, component: &Component) -> Descriptors {
        let names = self.property_names(component);
        let describe = || names.keys().map(|name| self.descriptor(entry, component, name)).collect();
        if entry.item.kind() != ItemKind::Processor {
            // A service is not offered to itself, so no two are alike.
            return describe();
        }
        let form = Form {
            group: entry.parent.clone(),
            class: component.class.clone(),
            names: names.keys().map(|&name| name.into()).collect(),
            secrets: component.sensitive_properties.iter().cloned().collect(),
        };
        self.forms.borrow_mut().entry(form).or_insert_with(describe).clone()
    }

    pub fn descriptor(&self, entry: &Entry, component: &Component, name: &str) -> PropertyDescriptorDTO {
        let properties = self.definition(component).map(|definition| &definition.spec.properties);
        let (fixed, unknown) = (properties.and_then(|list| list.get(name)), PropertySpec::new("", ""));
        let spec = fixed.or(properties.and_then(|list| list.dynamic.as_ref())).unwrap_or(&unknown);
        let interface = if let ValueKind::Service(interface) = spec.kind { Some(interface) } else { None };
        let values =
            interface.map(|interface| self.services_that_fit(entry, interface)).or_else(|| types::choices(spec));
        let allow = |allowable_value| AllowableValueEntity { allowable_value, can_read: true };
        PropertyDescriptorDTO {
            name: name.into(),
            display_name: name.into(),
            description: spec.description,
            default_value: spec.default,
            allowable_values: values.map(|values| values.into_iter().map(allow).collect()),
            required: spec.required && fixed.is_some(),
            sensitive: spec.sensitive || component.sensitive_properties.contains(name),
            dynamic: fixed.is_none(),
            supports_el: spec.expressions != Expressions::None,
            expression_language_scope: match spec.expressions {
                Expressions::None => "Not Supported",
                Expressions::Environment => "Environment variables",
                Expressions::Attributes => "Environment variables and FlowFile Attributes",
            },
            identifies_controller_service: interface,
            identifies_controller_service_bundle: interface.map(|_| types::bundle()),
            dependencies: types::dependencies(spec),
            value_kind: value_kind(spec.kind),
            touches: spec.touches.map(Into::into),
        }
    }

    fn services_that_fit(&self, user: &Entry, interface: &'static str) -> Vec<AllowableValueDTO> {
        let mut offers = self.offers.borrow_mut();
        let offer = offers.entry((user.parent.clone(), interface));
        let offer = offer.or_insert_with(|| self.services_with(interface, user.parent.as_deref()));
        offer.iter().filter(|service| service.value != *user.id).cloned().collect()
    }

    fn services_with(&self, interface: &str, group: Option<&str>) -> Vec<AllowableValueDTO> {
        let in_scope: Vec<(&Entry, &Service)> = match group {
            Some(group) => self.services_in_scope(group).collect(),
            None => self.top_level().filter_map(|entry| Some((entry, entry.get()?))).collect(),
        };
        let fitting = in_scope.into_iter().filter(|(_, service)| {
            self.definition(&service.component).is_some_and(|known| known.interface == Some(interface))
        });
        let describe = |(entry, service): (&Entry, &Service)| AllowableValueDTO {
            display_name: service.component.name.clone(),
            value: entry.id.to_string(),
            description: None,
            unsupported: None,
        };
        fitting.map(describe).collect()
    }

    /// What a processor or service would be as `proposed`.
    pub fn validation(&self, entry: &Entry, proposed: Item) -> Result<ValidationEntity> {
        let report = self.control.validate(&entry.id, proposed.clone())?;
        let component = proposed.component().cloned().unwrap_or_default();
        Ok(ValidationEntity {
            problems: problems(&report.problems, &component),
            relationships: match &proposed {
                Item::Processor(processor) => self.relationships(entry, processor, Some(&report)),
                _ => Vec::new(),
            },
            descriptors: self.descriptors(entry, &component),
        })
    }
}

fn problems(problems: &[Problem], component: &Component) -> Vec<ProblemDTO> {
    let describe = |problem: &Problem| {
        let value = problem.property.as_ref().and_then(|name| component.shown(name));
        ProblemDTO {
            property: problem.property.clone(),
            message: problem.message.clone(),
            offset: problem.offset.and_then(|offset| value?.get(..offset)).map(|before| before.encode_utf16().count()),
            unsupported: problem.unsupported,
        }
    };
    problems.iter().map(describe).collect()
}

fn value_kind(kind: ValueKind) -> dto::ValueKind {
    match kind {
        ValueKind::Text => dto::ValueKind::Text,
        ValueKind::Boolean => dto::ValueKind::Boolean,
        ValueKind::Integer => dto::ValueKind::Integer,
        ValueKind::Duration => dto::ValueKind::Duration,
        ValueKind::DataSize => dto::ValueKind::DataSize,
        ValueKind::Charset => dto::ValueKind::Charset,
        ValueKind::Regex => dto::ValueKind::Regex,
        ValueKind::Path => dto::ValueKind::Path,
        ValueKind::Choice(_) => dto::ValueKind::Choice,
        ValueKind::Service(_) => dto::ValueKind::Service,
        ValueKind::NoEffect => dto::ValueKind::NoEffect,
        ValueKind::Unsupported => dto::ValueKind::Unsupported,
    }
}
