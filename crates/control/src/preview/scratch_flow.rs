//! A flow of one processor, with the groups, services and parameters around it, set to run once and at once.

use std::collections::HashSet;

use millrace_flow::{BulletinLevel, Component, Entry, Flow, FlowIndex, Group, Processor, Service};

/// Schedules, retries and connections are left behind, and the services are enabled.
pub fn around(index: &FlowIndex, id: &str, component: Component) -> Flow {
    let used = used_services(index, &component);
    let services = |entries: &mut dyn Iterator<Item = &Entry>| {
        let services = entries.filter(|entry| used.contains(&*entry.id)).filter_map(Entry::get::<Service>);
        services.map(|service| Service { disabled: false, ..service.clone() }).collect()
    };
    // What it logs is then told apart from what the real one does.
    let name = format!("Preview of {}", component.name);
    let component = Component { name, bulletin_level: BulletinLevel::Info, ..component };
    let (mut processor, mut inner) = (Some(Processor { component, ..Processor::default() }), None);
    for group in index.ancestors(id).filter_map(Entry::get::<Group>) {
        inner = Some(Group {
            id: group.id.clone(),
            parameter_context: group.parameter_context.clone(),
            variables: group.variables.clone(),
            services: services(&mut index.children(&group.id)),
            processors: processor.take().into_iter().collect(),
            groups: inner.take().into_iter().collect(),
            ..Group::default()
        });
    }
    Flow {
        root: inner.unwrap_or_default(),
        parameter_contexts: index.contexts().map(|(_, context)| context.clone()).collect(),
        services: services(&mut index.top_level()),
        ..Flow::default()
    }
}

/// The ids of the services that a component names, and of those that they name.
fn used_services<'a>(index: &'a FlowIndex, component: &Component) -> HashSet<&'a str> {
    let (mut used, mut pending) = (HashSet::new(), vec![component]);
    while let Some(user) = pending.pop() {
        let named = user.properties.values().filter_map(|value| index.entry(value)?.get::<Service>());
        pending.extend(named.filter(|service| used.insert(&*service.component.id)).map(|service| &service.component));
    }
    used
}
