//! The component types that a build has.

use std::sync::Arc;

use foldhash::HashMap;
use millrace_api::{Definition, PropertySpec, ValueKind};
use millrace_flow::{Catalogue, PropertyInfo, Schedule, TypeInfo};

#[derive(Clone, Default)]
pub struct Registry {
    definitions: Vec<Arc<Definition>>,
    by_name: HashMap<&'static str, Arc<Definition>>,
}

impl Registry {
    pub fn new(definitions: impl IntoIterator<Item = Definition>) -> Self {
        let mut definitions: Vec<_> = definitions.into_iter().map(Arc::new).collect();
        definitions.sort_by_key(|definition| definition.spec.name);
        let mut by_name = HashMap::default();
        for definition in &definitions {
            let classes = &definition.spec.nifi_types;
            let short_names = classes.iter().map(|class| millrace_flow::short_class(class));
            for name in classes.iter().copied().chain(short_names) {
                by_name.entry(name).or_insert_with(|| definition.clone());
            }
            by_name.insert(definition.spec.name, definition.clone());
        }
        Self { definitions, by_name }
    }

    /// Finds a type by a NiFi class name or a name without a package. Another package's class of the same name is
    /// somebody else's component, and is not found.
    pub fn find(&self, class: &str) -> Option<&Arc<Definition>> {
        self.by_name.get(class)
    }

    /// What reading and writing flow files needs to know of the types.
    pub fn catalogue(&self) -> Catalogue {
        let property = |spec: &PropertySpec| PropertyInfo {
            name: spec.name.into(),
            default: spec.default.map(str::to_owned),
            sensitive: spec.sensitive,
            names_service: matches!(spec.kind, ValueKind::Service(_)),
        };
        let types = self.definitions().flat_map(|Definition { spec, .. }| {
            let classes = if spec.nifi_types.is_empty() { std::slice::from_ref(&spec.name) } else { &spec.nifi_types };
            let properties = move || spec.properties.fixed.iter().map(property).collect();
            let schedule = spec.schedule.map(|period| Schedule::Timer(period.into())).unwrap_or_default();
            classes.iter().map(move |&class| TypeInfo {
                class: class.into(),
                properties: properties(),
                schedule: schedule.clone(),
            })
        });
        types.collect()
    }

    /// In order of name.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().map(|definition| &**definition)
    }
}
