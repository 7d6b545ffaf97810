//! Tells NiFi's forms apart, and reads what lies around the root group.

use std::collections::{HashMap, HashSet};

use super::decrypt::Decryptor;
use crate::document::{Node, Object};
use crate::problem::Report;
use crate::settings::Setting;
use crate::{Catalogue, ExternalService, Flow, Format, NifiVersion, OpenOptions, derived_id};

/// The form of a document, and the node that holds the flow.
pub(crate) fn recognise(root: &Node) -> Option<(Format, &Node)> {
    if let Some(node) = root.get("template").filter(|node| node.get("snippet").is_some()) {
        return Some((Format::Template, node));
    }
    if let Some(node) = root.get("flowController").filter(|node| node.get("rootGroup").is_some()) {
        return Some((Format::FlowXml, node));
    }
    if let Some(content) = root.get("content").filter(|_| root.get("header").is_some()) {
        return Some((Format::RegistrySnapshot, content.get("flowSnapshot").unwrap_or(content)));
    }
    // The REST API wraps a snapshot once more.
    let node = root.get("versionedFlowSnapshot").unwrap_or(root);
    match (node.get("rootGroup"), node.get("flowContents"), node.get("snapshotMetadata")) {
        (Some(_), _, _) => Some((Format::FlowJson, node)),
        (_, Some(_), Some(_)) => Some((Format::RegistrySnapshot, node)),
        (_, Some(_), None) => Some((Format::Definition, node)),
        _ => (node.text_at("componentType") == Some("PROCESS_GROUP")).then_some((Format::Definition, node)),
    }
}

pub(crate) fn read_flow(
    node: &Node,
    format: Format,
    options: OpenOptions<'_>,
    warnings: &mut Vec<String>,
) -> (Flow, Report) {
    let OpenOptions { catalogue, key } = options;
    let xml = matches!(format, Format::FlowXml | Format::Template);
    let encoding = node.text_at("encoding-version").and_then(|version| version.parse::<NifiVersion>().ok());
    // Before these encodings there were no parameters, so `#{` was plain text.
    let parameters_since = NifiVersion::new(1, if format == Format::Template { 3 } else { 4 }, 0);
    let mut reader = Reader {
        catalogue,
        format,
        xml,
        nifi1: xml || first_nifi_version(node).is_some_and(NifiVersion::is_nifi1),
        before_parameters: xml && encoding.is_none_or(|encoding| encoding < parameters_since),
        report: Report::default(),
        decryptor: Decryptor::new(key),
        unread_secrets: 0,
        ids: HashSet::new(),
        service_scopes: Vec::new(),
        context_names: HashMap::new(),
        stand_in_contexts: HashMap::new(),
        instance_services: Vec::new(),
        warnings,
    };
    let flow = reader.flow(node);
    if let count @ 1.. = reader.unread_secrets {
        let why = if key.is_some() { "the key given does not fit" } else { "no key was given" };
        reader.warnings.push(format!("{count} encrypted values are left unset, as {why} (nifi.sensitive.props.key)"));
    }
    (flow, reader.report)
}

/// The release of the first of NiFi's own bundles in the document.
fn first_nifi_version(node: &Node) -> Option<NifiVersion> {
    match node.get("bundle") {
        Some(bundle) if bundle.text_at("group") == Some("org.apache.nifi") => bundle.text_at("version")?.parse().ok(),
        _ => node.entries().iter().flat_map(|entry| entry.node.items()).find_map(first_nifi_version),
    }
}

pub(super) struct Reader<'r> {
    pub catalogue: &'r Catalogue,
    pub format: Format,
    pub xml: bool,
    /// For components whose bundle does not tell.
    pub nifi1: bool,
    pub before_parameters: bool,
    pub report: Report,
    pub warnings: &'r mut Vec<String>,
    decryptor: Decryptor<'r>,
    unread_secrets: usize,
    ids: HashSet<String>,
    /// Our id for each of a service's ids in the file, outermost scope first.
    pub service_scopes: Vec<HashMap<String, String>>,
    /// By id, as flow.xml refers to them.
    pub context_names: HashMap<String, String>,
    /// Contexts that our export made from variables, and the context that each one displaced.
    pub stand_in_contexts: HashMap<String, Option<String>>,
    /// Those that our export moved into the root group.
    pub instance_services: Vec<crate::Service>,
}

/// A thing's id in the flow, and those that the file knows it by.
pub(super) struct Identity {
    pub id: String,
    pub aliases: Vec<String>,
}

impl Reader<'_> {
    fn flow(&mut self, node: &Node) -> Flow {
        let mut top = self.object(node);
        if self.format == Format::FlowXml {
            let lists = ["parameterContexts", "controllerServices", "reportingTasks", "parameterProviders"];
            top = lists.into_iter().fold(top, Object::flatten);
        }
        let mut flow = Flow { max_threads: self.value(&mut top, &["maxTimerDrivenThreadCount"]), ..Flow::default() };
        for (id, service) in self.members(&mut top, &["externalControllerServices"]) {
            let id = service.text_at("identifier").or(id).unwrap_or_default().to_owned();
            flow.external_services.push(ExternalService { name: service.text_at("name").unwrap_or(&id).into(), id });
        }
        let root = ["flowContents", "rootGroup", "snippet"].into_iter().find_map(|key| node.get(key));
        let services = root.map(|_| top.items(&["controllerServices", "controllerService"])).unwrap_or_default();
        flow.services = self.enter_services(services);
        for task in top.items(&["reportingTasks", "reportingTask"]) {
            flow.reporting_tasks.push(self.reporting_task(task));
        }
        for (_, provider) in self.members(&mut top, &["parameterProviders", "parameterProvider"]) {
            let mut object = self.object(provider);
            let identity = self.identity(&mut object);
            flow.parameter_providers.push(self.component(&mut object, identity.id));
        }
        flow.parameter_contexts = self.parameter_contexts(&mut top, &flow.parameter_providers);
        flow.root = self.group(root.unwrap_or(node), 0).0;
        flow.services.append(&mut self.instance_services);
        if self.format == Format::Template {
            flow.root.name = self.value(&mut top, &["name"]);
            flow.root.comments = self.value(&mut top, &["description"]);
        }
        self.warn_of_unread(&mut top, "templates", "stored templates");
        self.warn_of_unread(&mut top, "flowAnalysisRules", "flow analysis rules");
        self.warn_of_unread(&mut top, "connectors", "connectors");
        flow
    }

    pub fn warn_of_unread(&mut self, object: &mut Object<'_>, key: &'static str, what: &str) {
        if let count @ 1.. = object.items(&[key]).len() {
            self.warnings.push(format!("{count} {what} are not part of the flow, and are left out"));
        }
    }

    pub fn object<'d>(&mut self, node: &'d Node) -> Object<'d> {
        Object::new(node, &mut self.report)
    }

    pub fn value<T: Setting + Default>(&mut self, object: &mut Object<'_>, keys: &[&'static str]) -> T {
        object.value(keys, &mut self.report)
    }

    /// Things that some forms list and others keep in a map, each with its key if it has one.
    pub fn members<'d>(&self, object: &mut Object<'d>, keys: &[&'static str]) -> Vec<(Option<&'d str>, &'d Node)> {
        let mut members = Vec::new();
        for entry in object.all(keys) {
            if entry.node.is_map() && !self.xml {
                members.extend(entry.node.entries().iter().map(|entry| (Some(entry.key.as_str()), &entry.node)));
            } else {
                members.extend(entry.node.items().iter().filter(|item| item.is_map()).map(|item| (None, item)));
            }
        }
        members
    }

    /// Names and values: a JSON map, a template's `entry` elements, or flow.xml's repeated elements.
    pub fn pairs<'d>(&mut self, object: &mut Object<'d>, keys: &[&'static str]) -> Vec<(&'d str, &'d Node)> {
        let mut pairs = Vec::new();
        for entry in object.all(keys) {
            let entries = Object::entries_of(&entry.node, &mut self.report);
            let elements = match self.format {
                Format::Template => entries.iter().map(|entry| &entry.node).collect(),
                Format::FlowXml => vec![&entry.node],
                _ => {
                    pairs.extend(entries.iter().map(|entry| (entry.key.as_str(), &entry.node)));
                    continue;
                }
            };
            let pair = |node: &'d Node| Some((node.text_at("key").or(node.text_at("name"))?, node.get("value")?));
            pairs.extend(elements.into_iter().filter_map(pair));
        }
        pairs.retain(|(_, value)| !value.is_null());
        pairs
    }

    /// [`Self::pairs`] whose values must be text.
    pub fn texts(&mut self, object: &mut Object<'_>, keys: &[&'static str]) -> Vec<(String, String)> {
        let pairs = self.pairs(object, keys);
        let text = |(name, node): (&str, &Node)| {
            if node.text().is_none() {
                self.report.add(node.offset, format_args!("`{name}`: {}", node.expected("text")));
            }
            Some((name.to_owned(), node.text()?.to_owned()))
        };
        pairs.into_iter().filter_map(text).collect()
    }

    /// Copies of one versioned group share their ids, so a later copy gets new ones.
    pub fn identity(&mut self, object: &mut Object<'_>) -> Identity {
        let mut aliases: Vec<String> = self.value(object, &["identifier", "id"]);
        let instance_id: Option<String> = self.value(object, &["instanceIdentifier"]);
        // An installation's state and history go by the instance id.
        let preferred = instance_id.clone().filter(|_| self.format == Format::FlowJson);
        aliases.extend(instance_id);
        let mut id = preferred.or(aliases.first().cloned()).unwrap_or_else(|| derived_id(""));
        while !self.ids.insert(id.clone()) {
            id = derived_id(&format!("{id} {}", self.ids.len()));
        }
        Identity { id, aliases }
    }

    /// `None` if the value is not encrypted; `Some(None)` if it cannot be read.
    pub fn decrypt(&mut self, value: &str) -> Option<Option<String>> {
        let encrypts = matches!(self.format, Format::FlowJson | Format::FlowXml);
        let payload = value.strip_prefix("enc{")?.strip_suffix('}').filter(|_| encrypts)?;
        let plain = self.decryptor.decrypt(&hex::decode(payload).ok()?);
        self.unread_secrets += usize::from(plain.is_none());
        Some(plain)
    }
}
