//! NiFi's listing of a queue's first 100 FlowFiles. It is finished by the first answer.

use axum::{
    extract::{Path, State},
    http::{StatusCode, header::LOCATION},
    response::IntoResponse,
};
use jiff::Timestamp;
use millrace_control::RunState;
use millrace_flow::Connection;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::flow_files::{FlowFilePage, PageQuery};
use crate::{App, Caller, Json, Result, nifi::text};

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListingRequestEntity {
    listing_request: ListingRequestDTO,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListingRequestDTO {
    id: String,
    uri: String,
    submission_time: String,
    last_updated: String,
    percent_completed: u8,
    finished: bool,
    max_results: u32,
    state: &'static str,
    source_running: bool,
    destination_running: bool,
    #[serde(flatten)]
    page: FlowFilePage,
}

/// Lists the first 100 FlowFiles of a queue.
#[utoipa::path(post, path = "/flowfile-queues/{id}/listing-requests", tag = "FlowFileQueues",
    responses((status = ACCEPTED, body = ListingRequestEntity)))]
pub async fn create_listing_request(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<impl IntoResponse> {
    let (request, now, snapshot) = (Uuid::new_v4().to_string(), Timestamp::now(), app.control.snapshot());
    let uri = caller.uri(format_args!("/flowfile-queues/{id}/listing-requests/{request}"));
    let ends = snapshot.get::<Connection>(&id).map(|connection| [&connection.source, &connection.destination]);
    let [source_running, destination_running] =
        ends.map(|ends| ends.map(|end| snapshot.run_state(end) == RunState::Running)).unwrap_or_default();
    let listing_request = ListingRequestDTO {
        id: request.clone(),
        uri: uri.clone(),
        submission_time: text::date_and_time(now),
        last_updated: text::time_of_day(now),
        percent_completed: 100,
        finished: true,
        max_results: 100,
        state: "Completed successfully",
        source_running,
        destination_running,
        page: FlowFilePage::read(&app, caller, id.clone(), PageQuery::default()).await?,
    };
    let entity = ListingRequestEntity { listing_request };
    app.own.queue_requests.listings.keep(format!("{id}/{request}"), entity.clone());
    Ok((StatusCode::ACCEPTED, [(LOCATION, uri)], Json(entity)))
}

/// A listing that was made earlier.
#[utoipa::path(get, path = "/flowfile-queues/{id}/listing-requests/{request}", tag = "FlowFileQueues",
    responses((status = OK, body = ListingRequestEntity)))]
pub async fn get_listing_request(
    State(app): State<App>,
    Path((id, request)): Path<(String, String)>,
) -> Result<Json<ListingRequestEntity>> {
    app.own.queue_requests.listings.get(&format!("{id}/{request}")).map(Json)
}

/// Forgets a listing.
#[utoipa::path(delete, path = "/flowfile-queues/{id}/listing-requests/{request}", tag = "FlowFileQueues",
    responses((status = OK, body = ListingRequestEntity)))]
pub async fn delete_listing_request(
    State(app): State<App>,
    Path((id, request)): Path<(String, String)>,
) -> Result<Json<ListingRequestEntity>> {
    app.own.queue_requests.listings.take(&format!("{id}/{request}")).map(Json)
}
