//! What the caller knows about component types. This crate has no components of its own.

use std::collections::HashMap;

use crate::{Component, Schedule, short_class};

/// The types that can be named by their short names, and whose defaults and secrets are known.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    by_short_name: HashMap<String, Vec<TypeInfo>>,
}

#[derive(Clone, Debug, Default)]
pub struct TypeInfo {
    /// Today's NiFi class name, with its package.
    pub class: String,
    pub properties: Vec<PropertyInfo>,
    /// What a processor of this type has, unless its flow says otherwise.
    pub schedule: Schedule,
}

#[derive(Clone, Debug, Default)]
pub struct PropertyInfo {
    pub name: String,
    pub default: Option<String>,
    pub sensitive: bool,
    pub names_service: bool,
}

impl FromIterator<TypeInfo> for Catalogue {
    fn from_iter<I: IntoIterator<Item = TypeInfo>>(types: I) -> Self {
        let mut catalogue = Self::default();
        for info in types {
            catalogue.by_short_name.entry(short_class(&info.class).into()).or_default().push(info);
        }
        catalogue
    }
}

impl Catalogue {
    /// The class that a short name stands for. Where two types share one, the first has it.
    pub(crate) fn class(&self, short_name: &str) -> Option<&str> {
        let own = self.by_short_name.get(short_name).and_then(|types| types.first());
        own.map(|info| info.class.as_str()).or_else(|| crate::rewrite::full_class(short_name))
    }

    pub(crate) fn short_names(&self) -> impl Iterator<Item = &String> {
        self.by_short_name.keys()
    }

    fn find(&self, class: &str) -> Option<&TypeInfo> {
        self.by_short_name.get(short_class(class))?.iter().find(|info| info.class == class)
    }

    pub(crate) fn schedule(&self, class: &str) -> Schedule {
        self.find(class).map(|info| info.schedule.clone()).unwrap_or_default()
    }

    pub(crate) fn properties(&self, class: &str) -> &[PropertyInfo] {
        self.find(class).map_or(&[], |info| &info.properties)
    }

    pub(crate) fn property(&self, class: &str, name: &str) -> Option<&PropertyInfo> {
        self.properties(class).iter().find(|property| property.name == name)
    }

    /// Adds what is known of the type to the component's lists of secrets and service references.
    pub fn annotate(&self, component: &mut Component) {
        for property in self.properties(&component.class) {
            if property.sensitive {
                component.sensitive_properties.insert(property.name.clone());
            }
            if property.names_service {
                component.service_properties.insert(property.name.clone());
            }
        }
        let properties = &component.properties;
        component.service_properties.retain(|name| properties.get(name).is_some_and(|value| is_service_name(value)));
    }
}

/// Whether the value of a service property is itself the reference, rather than blank or a parameter.
pub(crate) fn is_service_name(value: &str) -> bool {
    !value.is_empty() && !value.contains("#{")
}
