//! Rewrites a component from an older NiFi's names into today's, and back, by the facts in `table.yaml`.

mod backward;
mod forward;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

use self::table::{History, TABLE, Table};
use crate::{Bundle, Component, Flow, Group, NifiVersion, Note, Properties, Service};

/// One component under today's names.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewritten {
    /// With its package if the type has rewrite rules; else as given.
    pub class: String,
    pub properties: Properties,
    /// In the order given.
    pub relationships: Vec<String>,
    /// Services that replace old properties. `properties` refers to them by id.
    pub services: Vec<Service>,
    pub notes: Vec<Note>,
}

/// Gives today's names for a component as `version` knew it. `class` may lack its package.
pub fn rewrite_component(
    version: NifiVersion,
    class: &str,
    properties: Properties,
    relationships: &[String],
) -> Rewritten {
    let bundle = Some(Bundle { version: version.to_string(), ..Bundle::default() });
    let nifi1 = version.is_nifi1();
    let mut component = Component { class: class.into(), bundle, properties, nifi1, ..Component::default() };
    let outcome = forward::rewrite(&TABLE, &mut component);
    Rewritten {
        class: component.class,
        properties: component.properties,
        relationships: relationships.iter().map(|name| outcome.relationship(name)).collect(),
        services: outcome.services,
        notes: component.notes,
    }
}

/// Brings every component of a listed type to today's names. The others keep their bundle for a later table.
pub(crate) fn to_today(flow: &mut Flow) {
    rewrite_flow(flow, |component| forward::rewrite(&TABLE, component));
}

/// Gives every component that goes by today's names those of `version`, and a bundle. Returns warnings.
pub(crate) fn to_version(flow: &mut Flow, version: NifiVersion) -> Vec<String> {
    let mut warnings = Vec::new();
    rewrite_flow(flow, |component| backward::rewrite(&TABLE, component, version, &mut warnings));
    warnings
}

/// The whole class name of a listed type.
pub(crate) fn full_class(class: &str) -> Option<&'static str> {
    TABLE.find(class).map(|found| found.0)
}

/// What rewriting one component means for its surroundings.
#[derive(Default)]
struct Outcome {
    /// Renames, to be applied in order.
    relationships: Vec<(String, String)>,
    services: Vec<Service>,
}

impl Outcome {
    fn relationship(&self, name: &str) -> String {
        self.relationships.iter().fold(name, |name, (from, to)| if name == from { to } else { name }).into()
    }

    fn rename_all(&self, names: &mut BTreeSet<String>) {
        *names = names.iter().map(|name| self.relationship(name)).collect();
    }
}

fn rewrite_flow(flow: &mut Flow, mut rewrite: impl FnMut(&mut Component) -> Outcome) {
    flow.root.for_each_group_mut(&mut |group| rewrite_group(group, &mut rewrite));
    let services = flow.services.iter_mut().map(|service| &mut service.component);
    let tasks = flow.reporting_tasks.iter_mut().map(|task| &mut task.component);
    let components = services.chain(tasks).chain(&mut flow.parameter_providers);
    let created: Vec<_> = components.flat_map(|component| rewrite(component).services).collect();
    flow.services.extend(created);
}

fn rewrite_group(group: &mut Group, rewrite: &mut impl FnMut(&mut Component) -> Outcome) {
    let mut created: Vec<_> =
        group.services.iter_mut().flat_map(|service| rewrite(&mut service.component).services).collect();
    let mut outcomes = HashMap::new();
    for processor in &mut group.processors {
        let mut outcome = rewrite(&mut processor.component);
        outcome.rename_all(&mut processor.auto_terminated);
        outcome.rename_all(&mut processor.retried);
        created.append(&mut outcome.services);
        outcomes.insert(&processor.component.id, outcome);
    }
    for connection in &mut group.connections {
        if let Some(outcome) = outcomes.get(&connection.source) {
            outcome.rename_all(&mut connection.relationships);
        }
    }
    group.services.extend(created);
}

/// Renames a property wherever the component mentions it, keeping its place.
fn rename_property(component: &mut Component, from: &str, to: &str) {
    if let Some((index, _, value)) = component.properties.shift_remove_full(from) {
        component.properties.shift_remove(to);
        component.properties.shift_insert(index.min(component.properties.len()), to.into(), value);
    }
    for names in [&mut component.sensitive_properties, &mut component.service_properties] {
        if names.remove(from) {
            names.insert(to.into());
        }
    }
    component.notes.iter_mut().filter(|note| note.property == from).for_each(|note| note.property = to.into());
}

fn remove_property(component: &mut Component, name: &str) {
    component.properties.shift_remove(name);
    component.sensitive_properties.remove(name);
    component.service_properties.remove(name);
    component.notes.retain(|note| note.property != name);
}

fn find<'t>(table: &'t Table, component: &Component) -> Option<(&'t str, &'t History)> {
    // Python processors have no package, and may share a short name with a Java class.
    let python = component.bundle.as_ref().is_some_and(|bundle| bundle.artifact == "python-extensions");
    table.find(&component.class).filter(|_| !python)
}
