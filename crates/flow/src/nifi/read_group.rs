//! Reads a process group, its ports and its connections from NiFi's forms.

use std::collections::{HashMap, HashSet};

use super::read::{Identity, Reader};
use super::read_component::restore_running;
use crate::document::{Node, Object};
use crate::settings::{CONNECTION, GROUP, PORT, REMOTE_BATCH, REMOTE_GROUP, REMOTE_PORT, Spelling};
use crate::{Connection, Format, Funnel, Group, Label, Port, Position, QueueLimits, RemoteGroup, RemotePort};

/// What a group's connections can name, by the file's ids.
#[derive(Default)]
pub(super) struct Ends {
    /// With whether it is a processor.
    by_id: HashMap<String, (String, bool)>,
    /// Ports of inner groups by group and id, since two copies of one group have the same ports.
    by_group: HashMap<(String, String), String>,
}

/// A group's own ids and those of its ports.
pub(super) struct Outside {
    aliases: Vec<String>,
    ports: Vec<Identity>,
}

impl Ends {
    fn add_group(&mut self, outside: Outside) {
        for port in outside.ports {
            for alias in port.aliases {
                let keys = outside.aliases.iter().map(|group| (group.clone(), alias.clone()));
                self.by_group.extend(keys.map(|key| (key, port.id.clone())));
                self.by_id.entry(alias).or_insert((port.id.clone(), false));
            }
        }
    }

    fn find(&self, group: &str, id: &str) -> Option<(String, bool)> {
        let port = self.by_group.get(&(group.into(), id.into()));
        port.map(|port| (port.clone(), false)).or_else(|| self.by_id.get(id).cloned())
    }
}

impl Reader<'_> {
    pub fn group(&mut self, node: &Node, depth: usize) -> (Group, Outside) {
        let mut object = self.object(node).flatten("contents");
        let Identity { id, aliases } = self.identity(&mut object);
        let mut group = Group { id, ..Group::default() };
        let mut outside = Outside { aliases, ports: Vec::new() };
        if self.report.is_too_deep(node.offset, depth) {
            return (group, outside);
        }
        self.group_settings(&mut group, &mut object);
        group.services = self.enter_services(object.items(&["controllerServices", "controllerService"]));

        let mut ends = Ends::default();
        for node in object.items(&["processors", "processor"]) {
            let mut object = self.object(node).flatten("config");
            let identity = self.connectable(&mut object, &mut ends, true);
            group.processors.push(self.processor(&mut object, identity.id));
        }
        for (keys, ports) in [
            (["inputPorts", "inputPort"], &mut group.input_ports),
            (["outputPorts", "outputPort"], &mut group.output_ports),
        ] {
            for node in object.items(&keys) {
                let mut object = self.object(node);
                let identity = self.connectable(&mut object, &mut ends, false);
                ports.push(self.port(&mut object, identity.id.clone()));
                outside.ports.push(identity);
            }
        }
        for node in object.items(&["funnels", "funnel"]) {
            let mut object = self.object(node);
            let id = self.connectable(&mut object, &mut ends, false).id;
            group.funnels.push(Funnel { id, position: self.position(&mut object) });
        }
        let connections = object.items(&["connections", "connection"]);
        for node in object.items(&["processGroups", "processGroup"]) {
            let (mut child, mut outside) = self.group(node, depth + 1);
            if !child.held_in_registry.is_empty() && outside.ports.is_empty() {
                self.infer_ports(&mut child, &mut outside, &connections);
            }
            ends.add_group(outside);
            group.groups.push(child);
        }
        for node in object.items(&["remoteProcessGroups", "remoteProcessGroup"]) {
            let (remote, outside) = self.remote_group(node);
            ends.add_group(outside);
            group.remote_groups.push(remote);
        }
        group.labels = object.items(&["labels", "label"]).into_iter().map(|node| self.label(node)).collect();
        for node in connections {
            group.connections.push(self.connection(node, &ends, &group.default_limits));
        }
        let hollow = group.processors.is_empty() && group.groups.is_empty() && group.connections.is_empty();
        if let Some(link) = object.get("versionedFlowCoordinates").filter(|_| hollow) {
            let parts = link.entries().iter().filter_map(|entry| Some((entry.key.clone(), entry.node.text()?.into())));
            group.held_in_registry = parts.collect();
            self.warnings.push(format!("the group `{}` is empty here, as a Registry holds its contents", group.name));
        }
        self.service_scopes.pop();
        (group, outside)
    }

    fn group_settings(&mut self, group: &mut Group, object: &mut Object<'_>) {
        group.name = self.value(object, &["name"]);
        group.position = self.position(object);
        group.variables = self.texts(object, &["variables", "variable"]).into_iter().collect();
        GROUP.read(group, object, Spelling::Nifi, &mut self.report);
        let by_id = object.get("parameterContextId").and_then(Node::text).and_then(|id| self.context_names.get(id));
        // A template names its context in a reference.
        let referred = object.get("parameterContext").and_then(|context| context.get("component")?.text_at("name"));
        let name = group.parameter_context.take().or(by_id.cloned()).or(referred.map(Into::into));
        group.parameter_context =
            name.and_then(|name| self.stand_in_contexts.get(&name).cloned().unwrap_or(Some(name)));
        self.warn_of_unread(object, "template", "stored templates");
    }

    /// Gives a group whose contents are elsewhere the ports that its parent's connections describe.
    fn infer_ports(&mut self, group: &mut Group, outside: &mut Outside, connections: &[&Node]) {
        for (side, ports) in [("destination", &mut group.input_ports), ("source", &mut group.output_ports)] {
            let ends = connections.iter().filter_map(|connection| connection.get(side));
            let mut seen = HashSet::new();
            for end in ends.filter(|end| outside.aliases.iter().any(|id| end.text_at("groupId") == Some(id))) {
                if seen.insert(end.text_at("id")) {
                    let mut object = self.object(end);
                    let identity = self.identity(&mut object);
                    ports.push(self.port(&mut object, identity.id.clone()));
                    outside.ports.push(identity);
                }
            }
        }
    }

    pub fn position(&mut self, object: &mut Object<'_>) -> Position {
        self.value(object, &["position"])
    }

    fn connectable(&mut self, object: &mut Object<'_>, ends: &mut Ends, is_processor: bool) -> Identity {
        let identity = self.identity(object);
        for alias in &identity.aliases {
            let earlier = ends.by_id.insert(alias.clone(), (identity.id.clone(), is_processor));
            if earlier.is_some_and(|(id, _)| id != identity.id) {
                self.report.add(object.offset, format_args!("two things in this group have the id `{alias}`"));
            }
        }
        identity
    }

    fn port(&mut self, object: &mut Object<'_>, id: String) -> Port {
        let mut port =
            Port { id, name: self.value(object, &["name"]), position: self.position(object), ..Port::default() };
        PORT.read(&mut port, object, Spelling::Nifi, &mut self.report);
        port.failure = self.value::<String>(object, &["portFunction"]) == "FAILURE";
        restore_running(object, &mut port.state);
        port
    }

    fn label(&mut self, node: &Node) -> Label {
        let mut object = self.object(node).flatten("size").flatten("styles");
        let mut label = Label {
            id: self.identity(&mut object).id,
            text: self.value(&mut object, &["label", "value"]),
            style: self.texts(&mut object, &["style"]).into_iter().collect(),
            position: self.position(&mut object),
            ..Label::default()
        };
        object.read(&["width"], &mut label.width, &mut self.report);
        object.read(&["height"], &mut label.height, &mut self.report);
        label
    }

    fn remote_group(&mut self, node: &Node) -> (RemoteGroup, Outside) {
        let mut object = self.object(node).flatten("contents");
        let Identity { id, aliases } = self.identity(&mut object);
        let mut outside = Outside { aliases, ports: Vec::new() };
        let mut remote = RemoteGroup {
            id,
            name: self.value(&mut object, &["name"]),
            urls: self.value(&mut object, &["targetUri", "url"]),
            position: self.position(&mut object),
            ..RemoteGroup::default()
        };
        REMOTE_GROUP.read(&mut remote, &mut object, Spelling::Nifi, &mut self.report);
        remote.proxy_password = remote.proxy_password.and_then(|value| self.decrypt(&value).unwrap_or(Some(value)));
        for (keys, ports) in [
            (["inputPorts", "inputPort"], &mut remote.input_ports),
            (["outputPorts", "outputPort"], &mut remote.output_ports),
        ] {
            for node in object.items(&keys) {
                let mut object = self.object(node).flatten("batchSize").flatten("batchSettings");
                let identity = self.identity(&mut object);
                let name = self.value(&mut object, &["name"]);
                // Early releases gave a port the id that it has on the other instance.
                let target_id = identity.aliases.first().filter(|_| self.xml).cloned();
                let port =
                    ports.push_mut(RemotePort { id: identity.id.clone(), name, target_id, ..Default::default() });
                REMOTE_PORT.read(port, &mut object, Spelling::Nifi, &mut self.report);
                REMOTE_BATCH.read(port, &mut object, Spelling::Nifi, &mut self.report);
                restore_running(&mut object, &mut port.state);
                outside.ports.push(identity);
            }
        }
        (remote, outside)
    }

    fn connection(&mut self, node: &Node, ends: &Ends, limits: &QueueLimits) -> Connection {
        let mut object = self.object(node).flatten("bendPoints");
        let (source, from_processor) = self.end(node, "source", ends);
        let mut connection = Connection {
            id: self.identity(&mut object).id,
            source,
            destination: self.end(node, "destination", ends).0,
            limits: limits.clone(),
            bends: self.value(&mut object, &["bends", "bendPoint"]),
            // NiFi's canvas sometimes stores -1.
            label_index: node.text_at("labelIndex").and_then(|index| index.parse().ok()).unwrap_or(0),
            ..Connection::default()
        };
        if from_processor {
            connection.relationships = self.value(&mut object, &["selectedRelationships", "relationship"]);
        }
        CONNECTION.read(&mut connection, &mut object, Spelling::Nifi, &mut self.report);
        connection
    }

    /// The id of a connection's `source` or `destination`, and whether that is a processor.
    fn end(&mut self, connection: &Node, side: &str, ends: &Ends) -> (String, bool) {
        let (id, group) = match connection.get(side) {
            Some(end) => (end.get("id"), end.text_at("groupId")),
            None if self.format == Format::FlowXml => {
                (connection.get(&format!("{side}Id")), connection.text_at(&format!("{side}GroupId")))
            }
            None => (None, None),
        };
        let Some((offset, id)) = id.and_then(|node| Some((node.offset, node.text()?))) else {
            self.report.add(connection.offset, format_args!("this connection has no {side}"));
            return Default::default();
        };
        ends.find(group.unwrap_or_default(), id).unwrap_or_else(|| {
            self.report.add(offset, format_args!("the {side} of this connection, `{id}`, is not in its group"));
            Default::default()
        })
    }
}
