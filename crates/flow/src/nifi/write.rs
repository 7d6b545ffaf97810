//! Writes a flow and its groups as a NiFi 2 flow definition.

use std::collections::HashMap;

use super::EXTRAS;
use super::variables::{Conversion, to_parameters};
use super::write_component::{flag, stopped};
use crate::document::{Node, to_json};
use crate::settings::{
    CONNECTION, CONTEXT, GROUP, PARAMETER, PORT, REMOTE_BATCH, REMOTE_GROUP, REMOTE_PORT, Setting, Spelling,
};
use crate::{
    Catalogue, Connection, Export, Flow, Group, Label, NifiVersion, ParameterContext, Port, Position, RemoteGroup,
    RemotePort, rewrite, without_secrets,
};

#[derive(Debug, thiserror::Error)]
#[error("flow definitions can be written for NiFi 2.0.0 to {newest}, not for {0}", newest = NifiVersion::CURRENT)]
pub struct UnsupportedVersion(NifiVersion);

/// Writes a flow definition under the names of `version`, without the flow's secrets.
pub fn write_definition(
    flow: &Flow,
    catalogue: &Catalogue,
    version: NifiVersion,
) -> Result<Export, UnsupportedVersion> {
    if version.is_nifi1() || (NifiVersion { patch: 0, ..version }) > NifiVersion::CURRENT {
        return Err(UnsupportedVersion(version));
    }
    let (mut flow, secrets_left_out) = without_secrets(flow, catalogue);
    let mut warnings = rewrite::to_version(&mut flow, version);
    let conversion = to_parameters(&mut flow, &mut warnings);
    let text = to_json(&Writer { conversion, warnings: &mut warnings }.flow(&flow));
    Ok(Export { text, secrets_left_out, warnings })
}

pub(super) struct Writer<'w> {
    pub conversion: Conversion,
    pub warnings: &'w mut Vec<String>,
}

impl Writer<'_> {
    fn flow(&mut self, flow: &Flow) -> Node {
        // A definition cannot hold services of the instance, but those of its root group are seen as widely.
        let services = flow.services.iter().map(|service| self.service(service, &flow.root.id, true)).collect();
        let root = self.group(&flow.root, None, services);
        let external = flow.external_services.iter();
        let external =
            external.map(|service| (&service.id, Node::map([("identifier", &service.id), ("name", &service.name)])));
        let contexts = flow.parameter_contexts.iter().map(|context| (&context.name, self.context(context)));
        let mut top = Node::map([
            ("flowContents", root),
            ("externalControllerServices", Node::map(external)),
            ("parameterContexts", Node::map(contexts)),
            ("flowEncodingVersion", "1.0".into()),
        ]);
        let providers = flow.parameter_providers.iter().map(|provider| (&provider.id, self.provider(provider)));
        top.put("parameterProviders", Node::map(providers));
        top.put_any("reportingTasks", Node::list(flow.reporting_tasks.iter().map(|task| self.task(task))));
        top.put_any("maxTimerDrivenThreadCount", flow.max_threads.map(Node::literal));
        if !flow.reporting_tasks.is_empty() || flow.max_threads.is_some() {
            self.warnings.push("NiFi reads neither reporting tasks nor a thread limit from a flow definition".into());
        }
        top
    }

    fn context(&self, context: &ParameterContext) -> Node {
        let mut map = Node::map([("name", context.name.as_str()), ("componentType", "PARAMETER_CONTEXT")]);
        CONTEXT.write_nifi(context, &mut map);
        let parameters = context.parameters.iter().map(|parameter| {
            let mut map = Node::map([("name", &parameter.name)]);
            PARAMETER.write_nifi(parameter, &mut map);
            map.put_any("provided", context.provider.as_ref().map(|_| Node::literal(true)));
            map.put_any("value", parameter.value.as_ref());
            map
        });
        map.put("parameters", Node::list(parameters));
        map.put_any(EXTRAS, Node::map(flag("variables", self.conversion.contexts.contains(&context.name))));
        map
    }

    fn group(&mut self, group: &Group, parent: Option<&str>, mut services: Vec<Node>) -> Node {
        let id = group.id.as_str();
        let mut map = placed("PROCESS_GROUP", id, parent, group.position);
        map.put("name", &group.name);
        GROUP.write_nifi(group, &mut map);
        map.put_any("versionedFlowCoordinates", Node::map(&group.held_in_registry));
        map.put_any("variables", Node::map(&group.variables));
        services.extend(group.services.iter().map(|service| self.service(service, id, false)));
        map.put("controllerServices", Node::list(services));
        map.put("processors", Node::list(group.processors.iter().map(|processor| self.processor(processor, id))));
        map.put("inputPorts", Node::list(group.input_ports.iter().map(|each| port(each, "INPUT_PORT", id))));
        map.put("outputPorts", Node::list(group.output_ports.iter().map(|each| port(each, "OUTPUT_PORT", id))));
        let funnels = group.funnels.iter().map(|funnel| placed("FUNNEL", &funnel.id, Some(id), funnel.position));
        map.put("funnels", Node::list(funnels));
        map.put("labels", Node::list(group.labels.iter().map(|each| label(each, id))));
        map.put("remoteProcessGroups", Node::list(group.remote_groups.iter().map(|each| remote_group(each, id))));
        let ends = ends(group);
        map.put("connections", Node::list(group.connections.iter().map(|each| connection(each, id, &ends))));
        map.put("processGroups", Node::list(group.groups.iter().map(|child| self.group(child, Some(id), Vec::new()))));
        map
    }
}

pub(super) fn identified(kind: &str, id: &str, group: Option<&str>) -> Node {
    let mut map = Node::map([("identifier", id), ("componentType", kind)]);
    map.put_any("groupIdentifier", group);
    map
}

pub(super) fn placed(kind: &str, id: &str, group: Option<&str>, position: Position) -> Node {
    let mut map = identified(kind, id, group);
    map.put("position", position.write(Spelling::Nifi));
    map
}

fn port(port: &Port, kind: &str, group: &str) -> Node {
    let mut map = placed(kind, &port.id, Some(group), port.position);
    map.put("name", &port.name);
    map.put("type", kind);
    map.put("portFunction", if port.failure { "FAILURE" } else { "STANDARD" });
    let (state, extras) = stopped(port.state);
    PORT.write_nifi(&Port { state, ..port.clone() }, &mut map);
    map.put_any(EXTRAS, extras);
    map
}

fn label(label: &Label, group: &str) -> Node {
    let mut map = placed("LABEL", &label.id, Some(group), label.position);
    map.put("label", &label.text);
    map.put("width", Node::literal(label.width));
    map.put("height", Node::literal(label.height));
    map.put("style", Node::map(&label.style));
    map.put("zIndex", Node::literal(0));
    map
}

fn remote_group(remote: &RemoteGroup, group: &str) -> Node {
    let mut map = placed("REMOTE_PROCESS_GROUP", &remote.id, Some(group), remote.position);
    map.put("name", &remote.name);
    REMOTE_GROUP.write_nifi(remote, &mut map);
    for (key, kind, ports) in [
        ("inputPorts", "REMOTE_INPUT_PORT", &remote.input_ports),
        ("outputPorts", "REMOTE_OUTPUT_PORT", &remote.output_ports),
    ] {
        map.put(key, Node::list(ports.iter().map(|port| remote_port(port, kind, &remote.id))));
    }
    map
}

fn remote_port(port: &RemotePort, kind: &str, remote: &str) -> Node {
    let mut map = identified(kind, &port.id, Some(remote));
    map.put("name", &port.name);
    map.put("remoteGroupId", remote);
    let (state, extras) = stopped(port.state);
    REMOTE_PORT.write_nifi(&RemotePort { state, ..port.clone() }, &mut map);
    let mut batch = Node::empty_map();
    REMOTE_BATCH.write_nifi(port, &mut batch);
    map.put("batchSize", batch);
    map.put_any(EXTRAS, extras);
    map
}

/// How a connection in `group` describes each thing that it could join, by id.
fn ends(group: &Group) -> HashMap<&str, Node> {
    let mut ends: Vec<(&str, &str, &str, &str)> = Vec::new();
    let processors = group.processors.iter().map(|processor| &processor.component);
    ends.extend(processors.map(|component| (&*component.id, "PROCESSOR", &*group.id, &*component.name)));
    ends.extend(group.funnels.iter().map(|funnel| (&*funnel.id, "FUNNEL", &*group.id, "Funnel")));
    for owner in group.groups.iter().chain([group]) {
        for (kind, ports) in [("INPUT_PORT", &owner.input_ports), ("OUTPUT_PORT", &owner.output_ports)] {
            ends.extend(ports.iter().map(|port| (&*port.id, kind, &*owner.id, &*port.name)));
        }
    }
    for owner in &group.remote_groups {
        for (kind, ports) in [("REMOTE_INPUT_PORT", &owner.input_ports), ("REMOTE_OUTPUT_PORT", &owner.output_ports)] {
            ends.extend(ports.iter().map(|port| (&*port.id, kind, &*owner.id, &*port.name)));
        }
    }
    let describe =
        |(id, kind, owner, name)| (id, Node::map([("id", id), ("type", kind), ("groupId", owner), ("name", name)]));
    ends.into_iter().map(describe).collect()
}

fn connection(connection: &Connection, group: &str, ends: &HashMap<&str, Node>) -> Node {
    let mut map = identified("CONNECTION", &connection.id, Some(group));
    let end = |id: &str| ends.get(id).cloned().unwrap_or_else(|| Node::map([("id", id)]));
    let source = end(&connection.source);
    // Ports and funnels have one relationship, with an empty name.
    let from_processor = source.text_at("type") == Some("PROCESSOR");
    map.put("source", source);
    map.put("destination", end(&connection.destination));
    map.put(
        "selectedRelationships",
        if from_processor { Node::list(&connection.relationships) } else { Node::list([""]) },
    );
    CONNECTION.write_nifi(connection, &mut map);
    map.put("bends", connection.bends.write(Spelling::Nifi));
    map.put("labelIndex", Node::literal(connection.label_index));
    map.put("zIndex", Node::literal(0));
    map
}
