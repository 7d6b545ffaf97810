//! The graph of a lineage, in NiFi's shape: each FlowFile is a node, which a chain of its events follows.

use std::collections::HashMap;

use millrace_control::{
    Control,
    provenance::{Event, EventType, Relatives},
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::event_dto::{date_and_time, group_of};

#[derive(Clone, Copy, Default, Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum ProvenanceNodeType {
    #[default]
    FlowFile,
    Event,
}

/// The members from `eventType` on are those of an event.
#[derive(Clone, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceNodeDTO {
    /// An event's id, or a FlowFile's uuid.
    id: String,
    r#type: ProvenanceNodeType,
    flow_file_uuid: String,
    millis: i64,
    timestamp: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event_type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    component_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    component_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    component_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relationship: Option<String>,
    /// Only those whose own events are in this answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_uuids: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    child_uuids: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    child_count: Option<u64>,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceLinkDTO {
    source_id: String,
    target_id: String,
    flow_file_uuid: String,
    millis: i64,
    timestamp: String,
}

pub struct Graph {
    pub nodes: Vec<ProvenanceNodeDTO>,
    pub links: Vec<ProvenanceLinkDTO>,
    files: Vec<Uuid>,
    /// The places of each FlowFile's own node, and of the end of its chain.
    chains: HashMap<Uuid, (usize, usize)>,
}

impl Graph {
    /// For following these FlowFiles.
    pub fn of(files: Vec<Uuid>) -> Self {
        Self { nodes: Vec::new(), links: Vec::new(), files, chains: HashMap::new() }
    }

    /// Events must come in order.
    pub fn add(&mut self, event: &Event, control: &Control) {
        let (parents, children) = (self.followed(&event.parents), self.followed(&event.children));
        let begins = matches!(event.kind, EventType::Create | EventType::Receive) && event.before.is_none();
        let (inputs, outputs) = match event.children.count() {
            0 if begins && !self.chains.contains_key(&event.uuid) => (Vec::new(), vec![event.uuid]),
            0 => (vec![event.uuid], Vec::new()),
            _ => (parents.clone(), children.clone()),
        };
        let place = self.nodes.len();
        self.nodes.push(ProvenanceNodeDTO {
            id: event.id.to_string(),
            r#type: ProvenanceNodeType::Event,
            event_type: Some(event.kind.name()),
            component_id: Some(event.component.id.clone()),
            component_name: Some(event.component.entry.name.clone()),
            component_type: Some(event.component.kind().into()),
            group_id: group_of(&event.component.id, &control.snapshot()),
            relationship: event.relationship.clone(),
            parent_uuids: Some(parents.into_iter().map(String::from).collect()),
            child_uuids: Some(children.into_iter().map(String::from).collect()),
            parent_count: Some(event.parents.count()),
            child_count: Some(event.children.count()),
            ..node(event.uuid, event.time)
        });
        for file in inputs {
            let end = std::mem::replace(&mut self.chain(file, event.time).1, place);
            self.link(end, place, file, event.time);
        }
        for file in outputs {
            let own = self.chain(file, event.time).0;
            self.link(place, own, file, event.time);
        }
        if let Some(version) = event.before.as_ref().or(event.after.as_ref())
            && let Some(&(own, _)) = self.chains.get(&version.uuid)
            && self.nodes[own].filename.is_none()
        {
            self.nodes[own].filename = version.attribute("filename", control.masking());
        }
    }

    fn followed(&self, relatives: &Relatives) -> Vec<Uuid> {
        let candidates = if relatives.count() == 0 { &[] } else { &self.files[..] };
        candidates.iter().copied().filter(|file| relatives.contains(*file)).collect()
    }

    /// A FlowFile whose birth has given way gets its node at its first event that is kept.
    fn chain(&mut self, file: Uuid, millis: i64) -> &mut (usize, usize) {
        self.chains.entry(file).or_insert_with(|| {
            self.nodes.push(node(file, millis));
            (self.nodes.len() - 1, self.nodes.len() - 1)
        })
    }

    fn link(&mut self, source: usize, target: usize, file: Uuid, millis: i64) {
        let [source_id, target_id] = [source, target].map(|place| self.nodes[place].id.clone());
        let timestamp = date_and_time(millis);
        self.links.push(ProvenanceLinkDTO { source_id, target_id, flow_file_uuid: file.into(), millis, timestamp });
    }
}

fn node(file: Uuid, millis: i64) -> ProvenanceNodeDTO {
    let timestamp = date_and_time(millis);
    ProvenanceNodeDTO { id: file.into(), flow_file_uuid: file.into(), millis, timestamp, ..Default::default() }
}
