//! Single events: their details, their content, and tests made from them.

use std::io::Cursor;

use axum::{
    extract::{Path, Query, State},
    http::HeaderMap,
    response::Response,
};
use millrace_control::provenance::{Event, Version};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    criteria::event_id,
    event_dto::{ProvenanceEventDTO, ProvenanceEventEntity},
};
use crate::{App, Error, Json, Result, queues::content::download};

const MOST_LATEST: usize = 1000;

/// An event, with its attributes before and after.
#[utoipa::path(get, path = "/provenance-events/{id}", tag = "ProvenanceEvents",
    responses((status = OK, body = ProvenanceEventEntity)))]
pub async fn get_provenance_event(
    State(app): State<App>,
    Path(id): Path<String>,
) -> Result<Json<ProvenanceEventEntity>> {
    app.blocking(move |control| {
        let provenance_event = ProvenanceEventDTO::whole(&control.event(event_id(&id)?)?, control);
        Ok(Json(ProvenanceEventEntity { provenance_event }))
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Latest {
    /// From 1 to 1,000. The default is 10.
    limit: Option<usize>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LatestProvenanceEventsEntity {
    latest_provenance_events: LatestProvenanceEventsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LatestProvenanceEventsDTO {
    component_id: String,
    /// The latest is last.
    provenance_events: Vec<ProvenanceEventDTO>,
}

/// A component's latest events.
#[utoipa::path(get, path = "/provenance-events/latest/{id}", tag = "ProvenanceEvents", params(Latest),
    responses((status = OK, body = LatestProvenanceEventsEntity)))]
pub async fn get_latest_provenance_events(
    State(app): State<App>,
    Path(component_id): Path<String>,
    Query(Latest { limit }): Query<Latest>,
) -> Result<Json<LatestProvenanceEventsEntity>> {
    let limit = Some(limit.unwrap_or(10)).filter(|limit| (1..=MOST_LATEST).contains(limit));
    let limit = limit.ok_or_else(|| Error::bad_request(format_args!("The limit is from 1 to {MOST_LATEST}.")))?;
    app.blocking(move |control| {
        let events = control.latest_events(&component_id, limit)?;
        if events.is_empty() {
            control.snapshot().find(&component_id)?;
        }
        let provenance_events = events.iter().rev().map(|event| ProvenanceEventDTO::whole(event, control)).collect();
        let latest_provenance_events = LatestProvenanceEventsDTO { component_id, provenance_events };
        Ok(Json(LatestProvenanceEventsEntity { latest_provenance_events }))
    })
    .await
}

async fn content(app: App, id: String, request: HeaderMap, side: fn(Event) -> Option<Version>) -> Result<Response> {
    app.blocking(move |control| {
        let version = side(control.event(event_id(&id)?)?);
        let version = version.ok_or_else(|| Error::not_found("The event has no such content."))?;
        let name = version.attribute("filename", control.masking()).unwrap_or_else(|| version.uuid.into());
        download(control.past_content(&version)?, version.content().len(), &name, &request)
    })
    .await
}

/// The content before an event. `Range` may ask for one range of it. If it has given way, the answer is 409.
#[utoipa::path(get, path = "/provenance-events/{id}/content/input", tag = "ProvenanceEvents", responses(
    (status = OK, content_type = "application/octet-stream"),
    (status = PARTIAL_CONTENT, content_type = "application/octet-stream")))]
pub async fn get_input_content(State(app): State<App>, Path(id): Path<String>, request: HeaderMap) -> Result<Response> {
    content(app, id, request, |event| event.before).await
}

/// The content after an event, in the same way.
#[utoipa::path(get, path = "/provenance-events/{id}/content/output", tag = "ProvenanceEvents", responses(
    (status = OK, content_type = "application/octet-stream"),
    (status = PARTIAL_CONTENT, content_type = "application/octet-stream")))]
pub async fn get_output_content(
    State(app): State<App>,
    Path(id): Path<String>,
    request: HeaderMap,
) -> Result<Response> {
    content(app, id, request, |event| event.after).await
}

/// A file for `millrace test`, which expects what the event's processor now makes of the event's input.
#[utoipa::path(get, path = "/provenance-events/{id}/test-case", tag = "ProvenanceEvents",
    responses((status = OK, content_type = "application/octet-stream")))]
pub async fn get_test_case(State(app): State<App>, Path(id): Path<String>) -> Result<Response> {
    app.blocking(move |control| {
        let event = control.event(event_id(&id)?)?;
        let (text, name) = (control.test_case(&event)?, format!("{}-{}.test.yaml", event.component.kind(), event.id));
        let size = text.len() as u64;
        download(Cursor::new(text), size, &name, &HeaderMap::new())
    })
    .await
}
