//! Reads a flow and its groups from our YAML.

use std::collections::{HashMap, HashSet};

use super::FORMAT;
use super::keys::{Kind, Prefix, RESERVED};
use super::layout::{PLACEMENT, Placement, arrange};
use super::read_connection::{End, Ends};
use crate::document::{Node, Object};
use crate::problem::Report;
use crate::settings::{Fields, GROUP, PORT, REMOTE_BATCH, REMOTE_GROUP, REMOTE_PORT, Setting, Spelling};
use crate::{
    Catalogue, ExternalService, Flow, Funnel, Group, Label, Port, Position, RemoteGroup, RemotePort, derived_id,
};

static NOTHING: Node = Node { offset: 0, value: crate::document::Value::Null };

pub(crate) fn read_flow(node: &Node, catalogue: &Catalogue) -> (Flow, Report) {
    let mut reader = Reader {
        catalogue,
        report: Report::default(),
        layout: HashMap::new(),
        ids: HashSet::new(),
        placed: HashSet::new(),
        service_scopes: Vec::new(),
        contexts: HashSet::new(),
        default_context: None,
        nifi1: false,
    };
    (reader.flow(node), reader.report)
}

pub(super) struct Reader<'c> {
    pub catalogue: &'c Catalogue,
    pub report: Report,
    /// By address.
    layout: HashMap<String, Placement>,
    ids: HashSet<String>,
    /// Ids of the things that the layout gives a position.
    placed: HashSet<String>,
    /// Service ids by key, outermost scope first.
    pub service_scopes: Vec<HashMap<String, String>>,
    pub contexts: HashSet<String>,
    pub default_context: Option<String>,
    pub nifi1: bool,
}

/// A thing under its key, with its id and layout looked up.
pub(super) struct Keyed<'d> {
    pub key: &'d str,
    pub offset: usize,
    pub node: &'d Node,
    pub id: String,
    pub placement: Placement,
}

impl Keyed<'_> {
    pub fn position(&self) -> Position {
        self.placement.at.unwrap_or_default()
    }
}

impl Reader<'_> {
    fn flow(&mut self, node: &Node) -> Flow {
        let mut top = Object::new(node, &mut self.report);
        if let Some(format) = top.get("format").filter(|format| format.text() != Some(&FORMAT.to_string())) {
            self.report.add(format.offset, format_args!("this release reads only `format: {FORMAT}`"));
        }
        self.nifi1 = top.value(&["nifi1"], &mut self.report);
        for entry in top.map("layout", &mut self.report) {
            let mut placement = Placement::default();
            self.only_fields(&entry.node, &PLACEMENT, &mut placement);
            self.layout.insert(entry.key.clone(), placement);
        }
        let mut flow = Flow { external_services: self.external_services(&mut top), ..Flow::default() };
        let providers = self.instance(top.get("instance").unwrap_or(&NOTHING), &mut flow);
        flow.parameter_contexts = self.parameter_contexts(&mut top, &providers);

        let (id, placement) = self.identify("/", node.offset);
        let name = top.get("name").map_or_else(|| "Flow".into(), |name| self.text(name));
        flow.root = Group { id, name, position: placement.at.unwrap_or_default(), ..Group::default() };
        self.group(&mut flow.root, top, &Prefix::root());
        flow
    }

    fn external_services(&mut self, top: &mut Object<'_>) -> Vec<ExternalService> {
        let (mut services, mut scope) = (Vec::new(), HashMap::new());
        for thing in self.keyed(top, "external-services", &Prefix::root().of(Kind::ExternalService)) {
            // It may be a service of this flow that is out of scope.
            self.ids.remove(&thing.id);
            let (object, name) = self.named(&thing);
            object.refuse_other_keys(&mut self.report);
            scope.insert(thing.key.into(), thing.id.clone());
            services.push(ExternalService { id: thing.id, name });
        }
        self.service_scopes.push(scope);
        services
    }

    /// Returns the parameter providers' ids by key.
    fn instance(&mut self, node: &Node, flow: &mut Flow) -> HashMap<String, String> {
        let root = Prefix::root();
        let mut object = Object::new(node, &mut self.report);
        flow.max_threads = object.value(&["max-threads"], &mut self.report);
        flow.services = self.enter_services(&mut object, &root.of(Kind::InstanceService));
        for thing in self.keyed(&mut object, "reporting-tasks", &root.of(Kind::ReportingTask)) {
            flow.reporting_tasks.push(self.reporting_task(&thing));
        }
        let providers = self.keyed(&mut object, "parameter-providers", &root.of(Kind::ParameterProvider));
        for thing in &providers {
            let (provider, object) = self.component(thing);
            object.refuse_other_keys(&mut self.report);
            flow.parameter_providers.push(provider);
        }
        object.refuse_other_keys(&mut self.report);
        providers.into_iter().map(|thing| (thing.key.into(), thing.id)).collect()
    }

    /// Returns what can be connected within the group.
    fn group(&mut self, group: &mut Group, mut object: Object<'_>, prefix: &Prefix) -> Ends {
        if self.report.is_too_deep(object.offset, prefix.depth()) {
            return Ends::default();
        }
        group.parameter_context.clone_from(&self.default_context);
        GROUP.read(group, &mut object, Spelling::Ours, &mut self.report);
        self.check_contexts(object.get("parameter-context"));
        for entry in object.map("variables", &mut self.report) {
            group.variables.insert(entry.key.clone(), self.text(&entry.node));
        }
        group.services = self.enter_services(&mut object, &prefix.of(Kind::Service));

        let mut ends = Ends::default();
        for thing in self.keyed(&mut object, "processors", prefix) {
            ends.add(&thing, End::Processor, &mut self.report);
            group.processors.push(self.processor(&thing));
        }
        for (key, end, ports) in
            [("inputs", End::InputPort, &mut group.input_ports), ("outputs", End::OutputPort, &mut group.output_ports)]
        {
            for thing in self.keyed(&mut object, key, prefix) {
                ends.add(&thing, end, &mut self.report);
                ports.push(self.port(&thing));
            }
        }
        for thing in self.keyed(&mut object, "funnels", prefix) {
            ends.add(&thing, End::Funnel, &mut self.report);
            Object::new(thing.node, &mut self.report).refuse_other_keys(&mut self.report);
            group.funnels.push(Funnel { position: thing.position(), id: thing.id });
        }
        for thing in self.keyed(&mut object, "groups", prefix) {
            let (object, name) = self.named(&thing);
            let mut child = Group { id: thing.id.clone(), name, position: thing.position(), ..Group::default() };
            let inner = self.group(&mut child, object, &prefix.inside(thing.key));
            ends.add_group(&thing, inner, &mut self.report);
            group.groups.push(child);
        }
        for thing in self.keyed(&mut object, "remote-groups", prefix) {
            let (remote, inner) = self.remote_group(&thing, &prefix.inside(thing.key));
            ends.add_group(&thing, inner, &mut self.report);
            group.remote_groups.push(remote);
        }
        group.labels = self.labels(&mut object, &prefix.of(Kind::Label));
        group.connections = self.connections(&mut object, &ends, &group.default_limits, prefix);
        object.refuse_other_keys(&mut self.report);
        self.service_scopes.pop();
        arrange(group, &self.placed);
        ends
    }

    fn port(&mut self, thing: &Keyed<'_>) -> Port {
        let (mut object, name) = self.named(thing);
        let mut port = Port { id: thing.id.clone(), name, position: thing.position(), ..Port::default() };
        PORT.read(&mut port, &mut object, Spelling::Ours, &mut self.report);
        object.refuse_other_keys(&mut self.report);
        port
    }

    fn remote_group(&mut self, thing: &Keyed<'_>, inside: &Prefix) -> (RemoteGroup, Ends) {
        let (mut object, name) = self.named(thing);
        let mut remote = RemoteGroup { id: thing.id.clone(), name, position: thing.position(), ..Default::default() };
        REMOTE_GROUP.read(&mut remote, &mut object, Spelling::Ours, &mut self.report);
        let mut ends = Ends::default();
        for (key, end, ports) in [
            ("inputs", End::InputPort, &mut remote.input_ports),
            ("outputs", End::OutputPort, &mut remote.output_ports),
        ] {
            for thing in self.keyed(&mut object, key, inside) {
                ends.add(&thing, end, &mut self.report);
                let (mut object, name) = self.named(&thing);
                let port = ports.push_mut(RemotePort { id: thing.id, name, ..RemotePort::default() });
                REMOTE_PORT.read(port, &mut object, Spelling::Ours, &mut self.report);
                REMOTE_BATCH.read(port, &mut object, Spelling::Ours, &mut self.report);
                object.refuse_other_keys(&mut self.report);
            }
        }
        object.refuse_other_keys(&mut self.report);
        (remote, ends)
    }

    fn labels(&mut self, object: &mut Object<'_>, prefix: &Prefix) -> Vec<Label> {
        let label = |(index, node): (usize, &Node)| {
            let (id, placement) = self.identify(&prefix.address(&(index + 1).to_string()), node.offset);
            let Label { width, height, .. } = Label::default();
            Label {
                id,
                text: self.text(node),
                width: placement.width.unwrap_or(width),
                height: placement.height.unwrap_or(height),
                style: placement.style,
                position: placement.at.unwrap_or_default(),
            }
        };
        object.get("labels").into_iter().flat_map(Node::items).enumerate().map(label).collect()
    }

    /// The things in a section: a map from keys to settings, or a list of bare keys.
    pub fn keyed<'d>(&mut self, object: &mut Object<'d>, section: &'static str, prefix: &Prefix) -> Vec<Keyed<'d>> {
        let node = object.get(section).unwrap_or(&NOTHING);
        let mut found: Vec<_> = node.entries().iter().map(|entry| (&*entry.key, entry.offset, &entry.node)).collect();
        for item in node.items().iter().filter(|_| !node.is_map()) {
            match item.text() {
                Some(key) => found.push((key, item.offset, &NOTHING)),
                None => self.report.add(item.offset, format_args!("write `{section}` as a map from names to settings")),
            }
        }
        let keyed = |(key, offset, node): (&'d str, usize, &'d Node)| {
            if let Some((reserved, _)) = RESERVED.iter().find(|(reserved, _)| key.contains(reserved)) {
                self.report.add(offset, format_args!("a key cannot contain `{reserved}`; a `name` under it can"));
            }
            let (id, placement) = self.identify(&prefix.address(key), offset);
            Keyed { key, offset, node, id, placement }
        };
        found.into_iter().map(keyed).collect()
    }

    /// A thing's settings, and its name, which is its key unless it has another.
    pub fn named<'d>(&mut self, thing: &Keyed<'d>) -> (Object<'d>, String) {
        let mut object = Object::new(thing.node, &mut self.report);
        object.offset = thing.offset;
        let name = object.get("name").map_or_else(|| thing.key.into(), |name| self.text(name));
        (object, name)
    }

    pub fn identify(&mut self, address: &str, offset: usize) -> (String, Placement) {
        let mut placement = self.layout.remove(address).unwrap_or_default();
        let id = placement.id.take().unwrap_or_else(|| derived_id(address));
        if !self.ids.insert(id.clone()) && id != derived_id(address) {
            self.report.add(offset, format_args!("the layout gives `{address}` the id of something else"));
        }
        if placement.at.is_some() {
            self.placed.insert(id.clone());
        }
        (id, placement)
    }

    pub fn text(&mut self, node: &Node) -> String {
        let mut text = String::new();
        if let Err(cause) = text.read(node) {
            self.report.add(node.offset, format_args!("{cause}; if it is meant as text, put it in quotes"));
        }
        text
    }

    fn only_fields<T>(&mut self, node: &Node, fields: &Fields<T>, target: &mut T) {
        let mut object = Object::new(node, &mut self.report);
        fields.read(target, &mut object, Spelling::Ours, &mut self.report);
        object.refuse_other_keys(&mut self.report);
    }
}
