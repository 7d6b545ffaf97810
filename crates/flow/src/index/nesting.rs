//! Between a flow's nested groups and its index.

use std::mem::take;

use super::{Entry, FlowIndex, Id, Item};
use crate::{Flow, Group, derived_id};

impl From<Flow> for FlowIndex {
    fn from(flow: Flow) -> Self {
        let mut root = flow.root;
        if root.id.is_empty() {
            root.id = derived_id("root");
        }
        let mut index = Self::empty(root.id.as_str().into());
        index.add_group(root, None);
        for context in flow.parameter_contexts {
            let id = derived_id(&format!("parameter context {}", context.name));
            index.put(id.into(), None, Item::ParameterContext(context));
        }
        index.add_all(None, flow.services, Item::Service);
        index.add_all(None, flow.reporting_tasks, Item::ReportingTask);
        index.add_all(None, flow.parameter_providers, Item::ParameterProvider);
        // A service that is out of one component's reach is listed as external though the flow has it.
        let mut external = flow.external_services;
        external.retain(|service| index.entry(&service.id).is_none());
        index.add_all(None, external, Item::ExternalService);
        index
    }
}

impl FlowIndex {
    fn add_group(&mut self, mut group: Group, parent: Option<&Id>) {
        let id = Id::from(group.id.as_str());
        let inside = Some(&id);
        self.add_all(inside, take(&mut group.processors), Item::Processor);
        self.add_all(inside, take(&mut group.input_ports), Item::InputPort);
        self.add_all(inside, take(&mut group.output_ports), Item::OutputPort);
        self.add_all(inside, take(&mut group.funnels), Item::Funnel);
        self.add_all(inside, take(&mut group.labels), Item::Label);
        self.add_all(inside, take(&mut group.remote_groups), Item::RemoteGroup);
        self.add_all(inside, take(&mut group.connections), Item::Connection);
        self.add_all(inside, take(&mut group.services), Item::Service);
        take(&mut group.groups).into_iter().for_each(|inner| self.add_group(inner, inside));
        self.put(id, parent.cloned(), Item::Group(group));
    }

    fn add_all<T>(&mut self, parent: Option<&Id>, parts: Vec<T>, wrap: fn(T) -> Item) {
        for mut item in parts.into_iter().map(wrap) {
            let id = item.id_mut().map_or("", |id| id.as_str()).into();
            self.put(id, parent.cloned(), item);
        }
    }

    /// Adds copies of entries to a group, each with all that is inside it.
    pub fn nest<'a>(&self, group: &mut Group, entries: impl IntoIterator<Item = &'a Entry>) {
        for entry in entries {
            match entry.item.clone() {
                Item::Group(mut inner) => {
                    self.nest(&mut inner, self.children(&entry.id));
                    group.groups.push(inner);
                }
                Item::Processor(processor) => group.processors.push(processor),
                Item::InputPort(port) => group.input_ports.push(port),
                Item::OutputPort(port) => group.output_ports.push(port),
                Item::Funnel(funnel) => group.funnels.push(funnel),
                Item::Label(label) => group.labels.push(label),
                Item::RemoteGroup(remote) => group.remote_groups.push(remote),
                Item::Connection(connection) => group.connections.push(connection),
                Item::Service(service) => group.services.push(service),
                Item::ReportingTask(_)
                | Item::ParameterProvider(_)
                | Item::ParameterContext(_)
                | Item::ExternalService(_) => {}
            }
        }
    }

    pub fn to_flow(&self) -> Flow {
        let mut flow = Flow::default();
        for entry in self.top_level() {
            match entry.item.clone() {
                Item::Group(root) => flow.root = root,
                Item::Service(service) => flow.services.push(service),
                Item::ReportingTask(task) => flow.reporting_tasks.push(task),
                Item::ParameterProvider(provider) => flow.parameter_providers.push(provider),
                Item::ParameterContext(context) => flow.parameter_contexts.push(context),
                Item::ExternalService(service) => flow.external_services.push(service),
                _ => {}
            }
        }
        self.nest(&mut flow.root, self.children(&self.root));
        flow
    }
}
