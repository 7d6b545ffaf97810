//! Everything that determines a component's instances. If a recipe is unchanged, an edit leaves them running.

use std::{collections::BTreeMap, sync::Arc};

use millrace_api::{
    Definition, ServiceSlot, SharedValues,
    expression::{Dialect, Environment, parameters},
    host::{Loaded, Settings},
};
use millrace_flow::Component;

pub struct Recipe {
    pub component: Component,
    pub definition: Arc<Definition>,
    environment: Environment,
    /// The services that it names, by id.
    pub services: BTreeMap<String, Arc<Recipe>>,
    /// The values of its sensitive properties.
    pub secrets: Vec<String>,
}

impl Recipe {
    pub fn new(component: &Component, definition: Arc<Definition>, group: &Environment) -> Self {
        let texts = || component.properties.values().chain(&component.annotation);
        // Keeping only what it refers to means that a change to another parameter does not restart it.
        let names = texts()
            .flat_map(|text| [true, false].map(|expressions| parameters::references(text, expressions)))
            .flatten();
        let environment = Environment {
            dialect: if component.nifi1 { Dialect::V1 } else { Dialect::V2 },
            parameters: if component.annotation.is_some() {
                group.parameters.clone()
            } else {
                names.filter_map(|name| Some((name.clone(), group.parameters.get(&name)?.clone()))).collect()
            },
            variables: group.variables.clone(),
            zone: group.zone.clone(),
        };
        let component =
            Component { comments: String::new(), original_class: String::new(), bundle: None, ..component.clone() };
        Self { component, definition, environment, services: BTreeMap::new(), secrets: Vec::new() }
    }

    /// Whether an expression may call `nextInt`, whose numbers must rise in the order of the FlowFiles.
    pub fn may_count(&self) -> bool {
        let parameters = self.environment.parameters.values().filter_map(|parameter| parameter.value.as_ref());
        let own = self.component.properties.values().chain(&self.component.annotation);
        own.chain(parameters).any(|text| text.contains("nextInt"))
    }

    pub fn load(&self, services: &dyn Fn(&str) -> Result<Arc<ServiceSlot>, String>, shared: &SharedValues) -> Loaded {
        let component = &self.component;
        self.definition.load(&Settings {
            properties: component.properties.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect(),
            sensitive: &component.sensitive_properties,
            annotation: component.annotation.as_deref(),
            environment: &self.environment,
            services,
            shared,
        })
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.component == other.component
            && self.environment.parameters == other.environment.parameters
            && self.environment.variables == other.environment.variables
            && self.services == other.services
    }
}
