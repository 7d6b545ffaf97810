//! Builds the tree of our YAML for a flow and its groups.

use std::collections::{HashMap, HashSet};

use super::keys::{ConnectionKeys, Kind, Prefix, choose};
use super::layout::{PLACEMENT, Placement};
use super::read_connection::DEFAULT_RELATIONSHIP;
use super::{FORMAT, Layout};
use crate::document::Node;
use crate::settings::{CONNECTION, CONTEXT, GROUP, PARAMETER, PORT, REMOTE_BATCH, REMOTE_GROUP, REMOTE_PORT};
use crate::{
    Catalogue, Connection, Flow, Group, Parameter, ParameterContext, Port, RemoteGroup, RemotePort, derived_id,
};

/// `flow` must have its references settled. `nifi1` is stated once, and then only by components that differ.
pub(crate) fn flow_tree(flow: &Flow, catalogue: &Catalogue, layout: Layout, nifi1: bool) -> Node {
    let mut writer = Writer {
        catalogue,
        nifi1,
        keys: HashMap::new(),
        service_keys: HashMap::new(),
        taken_service_keys: HashSet::new(),
        layout: Node::empty_map(),
    };
    let mut top = Node::map([("format", Node::literal(FORMAT)), ("name", Node::from(&flow.root.name))]);
    top.put_any("nifi1", nifi1.then(|| Node::literal(true)));
    writer.place("/", &flow.root.id, Placement::at(flow.root.position));
    let external_services = writer.external_services(flow);
    let instance = writer.instance(flow);
    let contexts = flow.parameter_contexts.iter().map(|context| (&context.name, writer.context(context)));
    top.put_any("parameter-contexts", Node::map(contexts));
    top.put_any("external-services", external_services);
    top.put_any("instance", instance);
    writer.group(&flow.root, &Prefix::root(), &mut top);
    if layout == Layout::Keep {
        top.put_any("layout", writer.layout);
    }
    top
}

pub(super) struct Writer<'f> {
    pub catalogue: &'f Catalogue,
    pub nifi1: bool,
    /// By id, for all but services.
    keys: HashMap<&'f str, String>,
    /// By id, for the services in scope, innermost last.
    pub service_keys: HashMap<&'f str, Vec<String>>,
    pub taken_service_keys: HashSet<String>,
    layout: Node,
}

impl<'f> Writer<'f> {
    fn external_services(&mut self, flow: &'f Flow) -> Node {
        let prefix = Prefix::root().of(Kind::ExternalService);
        self.open_scope(&prefix, flow.external_services.iter().map(|service| (&service.id, service.name.as_str())));
        section(flow.external_services.iter().map(|service| {
            let key = self.service_key(&service.id).unwrap_or(&service.id).clone();
            self.begin_as(key, &prefix, &service.id, &service.name, Placement::default())
        }))
    }

    fn instance(&mut self, flow: &'f Flow) -> Node {
        let root = Prefix::root();
        let mut map = Node::empty_map();
        map.put_any("max-threads", flow.max_threads.map(Node::literal));
        map.put_any("services", self.enter_services(&flow.services, &root.of(Kind::InstanceService)));

        let prefix = root.of(Kind::ReportingTask);
        self.choose_keys(&prefix, flow.reporting_tasks.iter().map(|task| task.component.id_and_name()));
        map.put_any("reporting-tasks", section(flow.reporting_tasks.iter().map(|task| self.task(task, &prefix))));

        let prefix = root.of(Kind::ParameterProvider);
        self.choose_keys(&prefix, flow.parameter_providers.iter().map(|provider| provider.id_and_name()));
        let providers = flow.parameter_providers.iter().map(|provider| {
            let (key, mut map) = self.begin(&prefix, &provider.id, &provider.name, Placement::default());
            self.component(provider, &mut map);
            (key, map)
        });
        map.put_any("parameter-providers", section(providers));
        map
    }

    fn context(&self, context: &ParameterContext) -> Node {
        let provider = context.provider.as_ref().and_then(|id| self.keys.get(id.as_str())).cloned();
        let mut map = Node::empty_map();
        CONTEXT.write_changed(&ParameterContext { provider, ..context.clone() }, &Default::default(), &mut map);
        let parameters = context.parameters.iter().map(|parameter| {
            let mut map = Node::empty_map();
            PARAMETER.write_changed(parameter, &Parameter::default(), &mut map);
            if map.is_empty() {
                return (&parameter.name, parameter.value.as_ref().into());
            }
            map.put_any("value", parameter.value.as_ref());
            (&parameter.name, map)
        });
        map.put_any("parameters", Node::map(parameters));
        map
    }

    fn group(&mut self, group: &'f Group, prefix: &Prefix, map: &mut Node) {
        let mut things: Vec<_> = group.processors.iter().map(|processor| processor.component.id_and_name()).collect();
        things.extend(group.input_ports.iter().chain(&group.output_ports).map(|port| (&port.id, port.name.as_str())));
        things.extend(group.funnels.iter().map(|funnel| (&funnel.id, "funnel")));
        things.extend(group.groups.iter().map(|child| (&child.id, child.name.as_str())));
        things.extend(group.remote_groups.iter().map(|remote| (&remote.id, remote.name.as_str())));
        self.choose_keys(prefix, things);

        GROUP.write_changed(group, &Group::default(), map);
        map.put_any("variables", Node::map(&group.variables));
        map.put_any("services", self.enter_services(&group.services, &prefix.of(Kind::Service)));
        map.put_any("inputs", section(group.input_ports.iter().map(|port| self.port(port, prefix))));
        map.put_any("processors", section(group.processors.iter().map(|processor| self.processor(processor, prefix))));
        let funnels = group
            .funnels
            .iter()
            .map(|funnel| (self.begin(prefix, &funnel.id, "", Placement::at(funnel.position)).0, Node::empty_map()));
        map.put_any("funnels", section(funnels));
        map.put_any("outputs", section(group.output_ports.iter().map(|port| self.port(port, prefix))));
        let children = group.groups.iter().map(|child| {
            let (key, mut map) = self.begin(prefix, &child.id, &child.name, Placement::at(child.position));
            self.group(child, &prefix.inside(&key), &mut map);
            (key, map)
        });
        map.put_any("groups", section(children));
        map.put_any("remote-groups", section(group.remote_groups.iter().map(|remote| self.remote(remote, prefix))));
        map.put_any("connections", self.connections(group, prefix));
        map.put_any("labels", self.labels(group, &prefix.of(Kind::Label)));
        self.leave_services(&group.services);
    }

    fn port(&mut self, port: &Port, prefix: &Prefix) -> (String, Node) {
        let (key, mut map) = self.begin(prefix, &port.id, &port.name, Placement::at(port.position));
        PORT.write_changed(port, &Port::default(), &mut map);
        (key, map)
    }

    fn remote(&mut self, remote: &'f RemoteGroup, prefix: &Prefix) -> (String, Node) {
        let (key, mut map) = self.begin(prefix, &remote.id, &remote.name, Placement::at(remote.position));
        REMOTE_GROUP.write_changed(remote, &RemoteGroup::default(), &mut map);
        let inside = prefix.inside(&key);
        let ports = remote.input_ports.iter().chain(&remote.output_ports);
        self.choose_keys(&inside, ports.map(|port| (&port.id, port.name.as_str())));
        for (name, ports) in [("inputs", &remote.input_ports), ("outputs", &remote.output_ports)] {
            let ports = ports.iter().map(|port| {
                let (key, mut map) = self.begin(&inside, &port.id, &port.name, Placement::default());
                REMOTE_PORT.write_changed(port, &RemotePort::default(), &mut map);
                REMOTE_BATCH.write_changed(port, &RemotePort::default(), &mut map);
                (key, map)
            });
            map.put_any(name, section(ports));
        }
        (key, map)
    }

    fn labels(&mut self, group: &Group, prefix: &Prefix) -> Node {
        for (index, label) in group.labels.iter().enumerate() {
            let (width, height, style) = (Some(label.width), Some(label.height), label.style.clone());
            let placement = Placement { width, height, style, ..Placement::at(label.position) };
            self.place(&prefix.address(&(index + 1).to_string()), &label.id, placement);
        }
        Node::list(group.labels.iter().map(|label| &label.text))
    }

    fn connections(&mut self, group: &Group, prefix: &Prefix) -> Node {
        let owners = group.port_owners();
        let processors: HashSet<_> = group.processors.iter().map(|processor| &processor.component.id).collect();
        let default = Connection { limits: group.default_limits.clone(), ..Connection::default() };
        let mut keys = ConnectionKeys::default();
        Node::list(group.connections.iter().map(|connection| {
            let [source, destination] = [&connection.source, &connection.destination].map(|id| match owners.get(id) {
                Some(owner) => format!("{}/{}", self.key(owner), self.key(id)),
                None => self.key(id),
            });
            let (bends, label_index) = (connection.bends.clone(), connection.label_index);
            let placement = Placement { bends, label_index, ..Placement::default() };
            self.place(&prefix.address(&keys.next(&source, &destination)), &connection.id, placement);

            let mut options = Node::empty_map();
            let names: Vec<_> = connection.relationships.iter().map(String::as_str).collect();
            let list = if !processors.contains(&connection.source) || names == [DEFAULT_RELATIONSHIP] {
                String::new()
            } else if names.iter().all(|name| fits_in_line(name)) {
                format!(" [{}]", names.join(", "))
            } else {
                options.put("relationships", Node::list(names));
                String::new()
            };
            CONNECTION.write_changed(connection, &default, &mut options);
            let line = format!("{source}{list} -> {destination}");
            if options.is_empty() { line.into() } else { Node::map([(line, options)]) }
        }))
    }

    fn choose_keys(&mut self, prefix: &Prefix, things: impl IntoIterator<Item = (&'f String, &'f str)>) {
        self.keys.extend(choose(prefix, things, &mut HashSet::new()));
    }

    fn key(&self, id: &str) -> String {
        self.keys.get(id).map_or(id, String::as_str).into()
    }

    /// Records a thing's layout, and gives its key and the start of its settings.
    pub fn begin(&mut self, prefix: &Prefix, id: &str, name: &str, placement: Placement) -> (String, Node) {
        self.begin_as(self.key(id), prefix, id, name, placement)
    }

    pub fn begin_as(&mut self, key: String, prefix: &Prefix, id: &str, name: &str, at: Placement) -> (String, Node) {
        self.place(&prefix.address(&key), id, at);
        let map = Node::map((name != key).then_some(("name", name)));
        (key, map)
    }

    fn place(&mut self, address: &str, id: &str, placement: Placement) {
        let id = (id != derived_id(address)).then(|| id.into());
        let mut map = Node::empty_map();
        PLACEMENT.write_changed(&Placement { id, ..placement }, &Placement::default(), &mut map);
        self.layout.put_any(address, map);
    }
}

/// A map from keys to settings, or a list of the keys if none has any.
pub(super) fn section(things: impl Iterator<Item = (String, Node)>) -> Node {
    let things: Vec<_> = things.collect();
    if things.iter().all(|(_, settings)| settings.is_empty()) {
        return Node::list(things.into_iter().map(|(key, _)| key));
    }
    Node::map(things)
}

fn fits_in_line(relationship: &str) -> bool {
    !relationship.is_empty()
        && relationship == relationship.trim()
        && !relationship.contains([',', '[', ']'])
        && !relationship.contains("->")
}
