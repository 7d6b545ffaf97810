//! Settles a flow's references to services and parameter contexts, so that none of them dangles.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::{Catalogue, Component, ExternalService, Flow, Group, ParameterContext, Service};

/// Binds each external service to the one service of its name in scope, if there is exactly one.
/// Any other service that is out of reach becomes external, and a context that is only named becomes an empty one.
pub(crate) fn settle(flow: &mut Flow, catalogue: &Catalogue) {
    flow.for_each_component_mut(|component| catalogue.annotate(component));
    let declared = flow.external_services.drain(..).map(|service| (service.id, service.name)).collect();
    let mut binder = Binder { declared, ..Binder::default() };
    binder.enter(&flow.services);
    flow.services.iter_mut().for_each(|service| binder.bind(&mut service.component));
    flow.reporting_tasks.iter_mut().for_each(|task| binder.bind(&mut task.component));
    flow.parameter_providers.iter_mut().for_each(|provider| binder.bind(provider));
    binder.group(&mut flow.root);
    flow.external_services = binder.unbound.into_iter().map(|(id, name)| ExternalService { id, name }).collect();
    declare_contexts(flow);
}

#[derive(Default)]
struct Binder {
    /// External services' names by id.
    declared: HashMap<String, String>,
    unbound: IndexMap<String, String>,
    in_scope: HashSet<String>,
    ids_by_name: HashMap<String, Vec<String>>,
}

impl Binder {
    fn enter(&mut self, services: &[Service]) {
        for Service { component, .. } in services {
            self.in_scope.insert(component.id.clone());
            self.ids_by_name.entry(component.name.clone()).or_default().push(component.id.clone());
        }
    }

    fn group(&mut self, group: &mut Group) {
        self.enter(&group.services);
        group.services.iter_mut().for_each(|service| self.bind(&mut service.component));
        group.processors.iter_mut().for_each(|processor| self.bind(&mut processor.component));
        group.groups.iter_mut().for_each(|child| self.group(child));
        for Service { component, .. } in &group.services {
            self.in_scope.remove(&component.id);
            self.ids_by_name.get_mut(&component.name).and_then(Vec::pop);
        }
    }

    fn bind(&mut self, component: &mut Component) {
        for (property, id) in &mut component.properties {
            let declared = self.declared.get(id);
            if declared.is_some() || self.in_scope.contains(id) {
                component.service_properties.insert(property.clone());
            }
            if self.in_scope.contains(id) || !component.service_properties.contains(property) {
                continue;
            }
            match declared.and_then(|name| self.ids_by_name.get(name)).map(Vec::as_slice) {
                Some([only]) => id.clone_from(only),
                _ => drop(self.unbound.insert(id.clone(), declared.unwrap_or(id).clone())),
            }
        }
    }
}

fn declare_contexts(flow: &mut Flow) {
    let mut known: HashSet<_> = flow.parameter_contexts.iter().map(|context| &context.name).collect();
    let of_groups = flow.root.descendants().filter_map(|group| group.parameter_context.as_ref());
    let inherited = flow.parameter_contexts.iter().flat_map(|context| &context.inherits);
    let missing: Vec<_> = of_groups.chain(inherited).filter(|name| known.insert(name)).cloned().collect();
    flow.parameter_contexts.extend(missing.into_iter().map(|name| ParameterContext { name, ..Default::default() }));
}
