//! Taking a group or a selection out as a flow of its own. It still has its secrets, which an export leaves out.

use std::collections::HashSet;

use indexmap::IndexMap;
use millrace_flow::{Connection, Entry, ExternalService, Flow, Group, Item};

use crate::{Result, Snapshot, error::refuse};

impl Snapshot {
    /// A group with the parameter contexts that it uses. The services that it uses from outside are only named,
    /// unless `with_outer_services`. The root group comes with all that belongs to the instance.
    pub fn extract(&self, group: &str, with_outer_services: bool) -> Result<Flow> {
        let mut flow =
            if group == &**self.root() { self.to_flow() } else { self.flow_of(group, self.children(group))? };
        self.add_surroundings(&mut flow, with_outer_services);
        Ok(flow)
    }

    /// Some items of one group, with every connection between them, as the contents of a flow's root.
    pub fn copy(&self, ids: &[impl AsRef<str>]) -> Result<Flow> {
        let chosen = ids.iter().map(|id| self.find(id.as_ref())).collect::<Result<Vec<_>>>()?;
        let group = chosen.first().and_then(|entry| entry.parent.as_ref());
        let Some(group) = group.filter(|&group| chosen.iter().all(|entry| entry.parent.as_ref() == Some(group))) else {
            refuse!(Invalid, "Choose one or more things, all from the same group.");
        };
        let chosen: HashSet<_> = chosen.iter().map(|entry| &*entry.id).collect();
        let is_chosen = |end: &str| {
            let owner = self.entry(end).and_then(|end| end.parent.as_ref());
            let owner = owner.or_else(|| Some(&self.remote_port(end)?.0.id));
            chosen.contains(end) || owner.is_some_and(|owner| chosen.contains(&**owner))
        };
        let belongs = |entry: &&Entry| match entry.get::<Connection>() {
            Some(connection) => is_chosen(&connection.source) && is_chosen(&connection.destination),
            None => chosen.contains(&*entry.id),
        };
        let mut flow = self.flow_of(group, self.children(group).filter(belongs))?;
        self.add_surroundings(&mut flow, false);
        Ok(flow)
    }

    /// One processor, with the services and parameters that it can use.
    pub(crate) fn alone(&self, processor: &str) -> Result<Flow> {
        let entry = self.find(processor)?;
        let mut flow = self.flow_of(entry.parent.as_ref().unwrap_or(self.root()), [entry].into_iter())?;
        self.add_surroundings(&mut flow, true);
        Ok(flow)
    }

    fn flow_of<'a>(&self, group: &str, contents: impl Iterator<Item = &'a Entry>) -> Result<Flow> {
        let mut root = self.get::<Group>(group)?.clone();
        for outer in self.ancestors(group).filter_map(Entry::get::<Group>) {
            for (name, value) in &outer.variables {
                root.variables.entry(name.clone()).or_insert_with(|| value.clone());
            }
        }
        self.nest(&mut root, contents);
        Ok(Flow { root, ..Flow::default() })
    }

    fn add_surroundings(&self, flow: &mut Flow, with_outer_services: bool) {
        let mut known: HashSet<_> = flow.components().map(|component| component.id.clone()).collect();
        let named = flow.components().flat_map(|component| component.properties.values());
        let mut pending: Vec<_> = named.filter_map(|id| self.entry(id)).collect();
        flow.external_services.clear();
        while let Some(entry) = pending.pop() {
            match &entry.item {
                _ if !known.insert(entry.id.to_string()) => {}
                Item::Service(service) if with_outer_services => {
                    pending.extend(service.component.properties.values().filter_map(|id| self.entry(id)));
                    flow.root.services.push(service.clone());
                }
                item @ (Item::Service(_) | Item::ExternalService(_)) => {
                    flow.external_services.push(ExternalService { id: entry.id.to_string(), name: item.name().into() });
                }
                _ => {}
            }
        }
        if flow.parameter_contexts.is_empty() {
            let bound = flow.root.descendants().filter_map(|group| group.parameter_context.as_deref());
            let used: IndexMap<_, _> = bound
                .flat_map(|name| self.inherited_contexts(name))
                .map(|(entry, context)| (&entry.id, context))
                .collect();
            flow.parameter_contexts = used.into_values().cloned().collect();
        }
        for id in flow.parameter_contexts.iter().filter_map(|context| context.provider.as_ref()) {
            if known.insert(id.clone()) {
                flow.parameter_providers.extend(self.get(id).ok().cloned());
            }
        }
    }
}
