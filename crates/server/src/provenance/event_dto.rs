//! An event in NiFi's shape.

use std::collections::BTreeMap;

use jiff::Timestamp;
use millrace_control::{
    Control, Snapshot,
    provenance::{Event, EventType, Obstacle, Relatives, Version},
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::nifi::text;

/// An event lists this many of its parents, and of its children. A lineage pages through the rest.
const RELATIVES: usize = 1000;

fn timestamp(millis: i64) -> Timestamp {
    Timestamp::from_millisecond(millis).unwrap_or_default()
}

pub fn date_and_time(millis: i64) -> String {
    text::date_and_time(timestamp(millis))
}

pub fn group_of(component: &str, flow: &Snapshot) -> Option<String> {
    flow.entry(component)?.parent.as_ref().map(ToString::to_string)
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceEventEntity {
    pub provenance_event: ProvenanceEventDTO,
}

/// In a summary, the members from `lineageDuration` on are absent.
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceEventDTO {
    /// `eventId` as text, since that can be too large for JavaScript's numbers.
    id: String,
    event_id: u64,
    event_time: String,
    event_timestamp: String,
    event_millis: i64,
    event_type: &'static str,
    flow_file_uuid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<String>,
    file_size: String,
    file_size_bytes: u64,
    /// Absent once the component has left the flow.
    #[serde(skip_serializing_if = "Option::is_none")]
    group_id: Option<String>,
    component_id: String,
    component_type: String,
    component_name: String,
    /// Where the component sent the FlowFile.
    #[serde(skip_serializing_if = "Option::is_none")]
    relationship: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transit_uri: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source_connection_identifier: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    destination_connection_identifier: Option<String>,

    #[serde(skip_serializing_if = "Option::is_none")]
    lineage_duration: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attributes: Option<Vec<AttributeDTO>>,
    /// The first 1,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_uuids: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    child_uuids: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    child_count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    content_equal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_content_available: Option<bool>,
    /// The data folder's `content` or `journal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    input_content_claim_container: Option<&'static str>,
    /// The pack in which the content starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    input_content_claim_identifier: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_content_claim_offset: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_content_claim_file_size: Option<String>,
    /// Absent if there was no input.
    #[serde(skip_serializing_if = "Option::is_none")]
    input_content_claim_file_size_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_content_available: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_content_claim_container: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_content_claim_identifier: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_content_claim_offset: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_content_claim_file_size: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_content_claim_file_size_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay_available: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay_explanation: Option<String>,
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AttributeDTO {
    name: String,
    /// Absent if the event removed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
    /// Absent if the event added it.
    #[serde(skip_serializing_if = "Option::is_none")]
    previous_value: Option<String>,
    /// Something of it is hidden.
    masked: bool,
}

impl ProvenanceEventDTO {
    pub fn summary(event: &Event, control: &Control) -> Self {
        let size = event.after.as_ref().map_or(0, |after| after.content().len());
        Self {
            id: event.id.to_string(),
            event_id: event.id.0,
            event_time: date_and_time(event.time),
            event_timestamp: timestamp(event.time).to_string(),
            event_millis: event.time,
            event_type: event.kind.name(),
            flow_file_uuid: event.uuid.to_string(),
            filename: event.after.as_ref().and_then(|after| after.attribute("filename", control.masking())),
            file_size: text::size(size),
            file_size_bytes: size,
            group_id: group_of(&event.component.id, &control.snapshot()),
            component_id: event.component.id.clone(),
            component_type: event.component.kind().into(),
            component_name: event.component.entry.name.clone(),
            relationship: event.relationship.clone(),
            transit_uri: event.transit_uri.clone(),
            details: details(event),
            source_connection_identifier: event.source_queue.as_deref().map(str::to_owned),
            destination_connection_identifier: event.destination_queue.as_deref().map(str::to_owned),
            ..Self::default()
        }
    }

    /// It reads from the disk, to say whether the content is still there.
    pub fn whole(event: &Event, control: &Control) -> Self {
        let (before, after) = (event.before.as_ref(), event.after.as_ref());
        let is_same = before.zip(after).is_some_and(|(before, after)| before.shares_content(after));
        let has_input = before.is_some_and(|before| control.has_content(before));
        let has_output = if is_same { has_input } else { after.is_some_and(|after| control.has_content(after)) };
        let obstacle = control.replayable(event).err().or((!has_input).then_some(Obstacle::ContentGone));
        let container = |version: &Version| if version.place().is_some() { "content" } else { "journal" };
        let [input, output] = [before, after].map(|version| version.and_then(Version::place).unzip());
        let [input_size, output_size] = [before, after].map(|version| version.map(|it| it.content().len()));
        let uuids = |relatives: &Relatives| Some(relatives.uuids().take(RELATIVES).map(String::from).collect());
        Self {
            lineage_duration: after.map(|after| (event.time - after.lineage_start()).max(0)),
            attributes: Some(attributes(before, after, control)),
            parent_uuids: uuids(&event.parents),
            child_uuids: uuids(&event.children),
            parent_count: Some(event.parents.count()),
            child_count: Some(event.children.count()),
            content_equal: Some(is_same),
            input_content_available: Some(has_input),
            input_content_claim_container: before.map(container),
            input_content_claim_identifier: input.0,
            input_content_claim_offset: input.1,
            input_content_claim_file_size: input_size.map(text::size),
            input_content_claim_file_size_bytes: input_size,
            output_content_available: Some(has_output),
            output_content_claim_container: after.map(container),
            output_content_claim_identifier: output.0,
            output_content_claim_offset: output.1,
            output_content_claim_file_size: output_size.map(text::size),
            output_content_claim_file_size_bytes: output_size,
            replay_available: Some(obstacle.is_none()),
            replay_explanation: obstacle.map(|obstacle| obstacle.to_string()),
            ..Self::summary(event, control)
        }
    }
}

fn details(event: &Event) -> Option<String> {
    match (event.kind, &event.relationship) {
        (EventType::Drop, Some(relationship)) => Some(format!("The relationship '{relationship}' is auto-terminated.")),
        (EventType::Route, None) => Some("It went to the holding queue.".into()),
        _ => event.replayed_by.as_ref().map(|user| format!("{user} asked for the replay.")),
    }
}

fn attributes(before: Option<&Version>, after: Option<&Version>, control: &Control) -> Vec<AttributeDTO> {
    let mut all = BTreeMap::<_, AttributeDTO>::new();
    for (version, is_before) in [(before, true), (after, false)] {
        let (values, masked) = version.map(|version| version.attributes(control.masking())).unwrap_or_default();
        for (name, value) in values {
            let attribute = all.entry(name.clone()).or_default();
            *if is_before { &mut attribute.previous_value } else { &mut attribute.value } = Some(value);
            attribute.masked |= masked.contains(&name);
            attribute.name = name;
        }
    }
    all.into_values().collect()
}
