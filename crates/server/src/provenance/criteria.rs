//! What a client searches for, in NiFi's words, and the query that it amounts to.

use std::collections::BTreeMap;

use jiff::{Timestamp, tz::TimeZone};
use millrace_api::{
    DataSize, Value,
    expression::{Dialect, date::DatePattern},
};
use millrace_control::provenance::{EventId, Field, Query, Term};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Error, Result, nifi::dto::lenient};

const MOST_TERMS: usize = 50;
const LONGEST_VALUE: usize = 4096;

/// Each field's key in `searchTerms`, NiFi's other name for it, and its label.
pub fn fields() -> [(&'static str, &'static str, &'static str, Field); 9] {
    [
        ("EventType", "eventType", "Event Type", Field::Type),
        ("FlowFileUUID", "uuid", "FlowFile UUID", Field::Uuid),
        ("Filename", "filename", "Filename", Field::Attribute("filename".into())),
        ("ProcessorID", "processorId", "Component ID", Field::ComponentId),
        ("ComponentName", "componentName", "Component Name", Field::ComponentName),
        ("ComponentType", "componentType", "Component Type", Field::ComponentType),
        ("Relationship", "relationship", "Relationship", Field::Relationship),
        ("TransitURI", "transitUri", "Transit URI", Field::TransitUri),
        ("SourceQueueIdentifier", "sourceQueueIdentifier", "Source Queue Identifier", Field::SourceQueue),
    ]
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
pub struct ProvenanceSearchValueDTO {
    /// `*` stands for any text. `?` stands for one character, but not in an attribute other than `filename`.
    #[serde(deserialize_with = "lenient::deserialize")]
    value: String,
    #[serde(default, deserialize_with = "lenient::deserialize", skip_serializing_if = "Option::is_none")]
    inverse: Option<bool>,
}

#[derive(Clone, Default, Deserialize, Serialize, ToSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ProvenanceRequestDTO {
    /// By the id of a searchable field, or the name of any attribute. `attribute:NAME` is always an attribute.
    #[serde(skip_serializing_if = "Option::is_none")]
    search_terms: Option<BTreeMap<String, ProvenanceSearchValueDTO>>,
    /// Such as `2027-01-31T06:00:00Z` or `01/31/2027 06:00:00 UTC`.
    #[serde(skip_serializing_if = "Option::is_none")]
    start_date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_date: Option<String>,
    /// Such as `10 KB`.
    #[serde(skip_serializing_if = "Option::is_none")]
    minimum_file_size: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maximum_file_size: Option<String>,
    /// From 1 to 10,000. The default is 1,000.
    #[serde(deserialize_with = "lenient::deserialize", skip_serializing_if = "Option::is_none")]
    pub max_results: Option<usize>,
    /// Leaves out attributes, relatives and content.
    #[serde(deserialize_with = "lenient::deserialize", skip_serializing_if = "Option::is_none")]
    pub summarize: Option<bool>,
    /// If false, there are no events until the search has finished.
    #[serde(deserialize_with = "lenient::deserialize", skip_serializing_if = "Option::is_none")]
    pub incremental_results: Option<bool>,
    /// For the next page, the last id of this one.
    #[serde(deserialize_with = "lenient::deserialize", skip_serializing_if = "Option::is_none")]
    before_event_id: Option<String>,
}

impl ProvenanceRequestDTO {
    pub fn query(&self) -> Result<Query> {
        let terms =
            self.search_terms.iter().flatten().map(|(key, value)| term(key, value)).collect::<Result<Vec<_>>>()?;
        if terms.len() > MOST_TERMS {
            return Err(Error::bad_request(format_args!("A search has at most {MOST_TERMS} terms.")));
        }
        let times = given(&self.start_date, time, i64::MIN)?..=given(&self.end_date, time, i64::MAX)?;
        let sizes = given(&self.minimum_file_size, size, 0)?..=given(&self.maximum_file_size, size, u64::MAX)?;
        if times.is_empty() || sizes.is_empty() {
            return Err(Error::bad_request("The start is after the end, or the least size is above the greatest."));
        }
        let ids = EventId(0)..given(&self.before_event_id, event_id, EventId(u64::MAX))?;
        Ok(Query { terms, times, sizes, ids, ..Query::default() })
    }
}

fn given<T>(text: &Option<String>, parse: fn(&str) -> Result<T>, default: T) -> Result<T> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map_or(Ok(default), parse)
}

fn term(key: &str, ProvenanceSearchValueDTO { value, inverse }: &ProvenanceSearchValueDTO) -> Result<Term> {
    let name = key.strip_prefix("attribute:").unwrap_or(key);
    let field = match fields().into_iter().find(|(id, ..)| *id == key) {
        Some((.., field)) => field,
        None if name == "uuid" => Field::Uuid,
        None => Field::Attribute(name.into()),
    };
    if value.len() > LONGEST_VALUE {
        return Err(Error::bad_request(format_args!("A value to search for has at most {LONGEST_VALUE} bytes.")));
    }
    Ok(Term::new(field, value, inverse.unwrap_or(false)))
}

pub fn event_id(text: &str) -> Result<EventId> {
    text.parse().map_err(|_| Error::bad_request(format_args!("'{text}' is not the id of an event, which is a number.")))
}

fn size(text: &str) -> Result<u64> {
    Ok(DataSize::parse(text).map_err(|problem| Error::bad_request(format_args!("{problem}.")))?.0)
}

fn time(text: &str) -> Result<i64> {
    let as_nifi = || {
        let pattern = DatePattern::compile("MM/dd/yyyy HH:mm:ss z", Dialect::V2).ok()?;
        Some(pattern.parse_exact(text, &TimeZone::UTC.into()).ok()?.millis())
    };
    text.parse().ok().map(Timestamp::as_millisecond).or_else(as_nifi).ok_or_else(|| {
        Error::bad_request(format_args!(
            "'{text}' is not a time such as 2027-01-31T06:00:00Z or 01/31/2027 06:00:00 UTC."
        ))
    })
}
