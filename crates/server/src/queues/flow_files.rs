//! Paging through a queue, and looking at, dropping, moving and retrying single FlowFiles.

use std::collections::BTreeMap;

use axum::{
    extract::{Path, Query, State},
    http::StatusCode,
};
use millrace_api::{Clock, ERROR_ATTRIBUTE};
use millrace_control::{
    Snapshot,
    queues::{Amendment, Depth, Filter, HELD_FROM_ATTRIBUTE, Queued},
};
use millrace_flow::Connection;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{App, Caller, Error, Json, Result, extract::GivenContent};

/// Durations are in milliseconds.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowFileSummaryDTO {
    uri: String,
    uuid: String,
    filename: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    mime_type: Option<String>,
    /// From 1.
    position: u64,
    size: u64,
    queued_duration: i64,
    lineage_duration: i64,
    penalty_expires_in: i64,
    penalized: bool,
    /// A processor has it in hand.
    in_process: bool,
    /// In the holding queue, the id of the connection that it was taken from.
    #[serde(skip_serializing_if = "Option::is_none")]
    held_from: Option<String>,
    /// The name of the processor that that connection leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    held_at: Option<String>,
    /// Why it last failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl FlowFileSummaryDTO {
    pub fn new(file: &Queued, queue: &str, caller: &Caller, snapshot: &Snapshot) -> Self {
        let (now, attribute) = (Clock::default().millis(), |name| file.attributes.get(name).cloned());
        let held_from = attribute(HELD_FROM_ATTRIBUTE);
        let origin = held_from.as_deref().and_then(|id| snapshot.get::<Connection>(id).ok());
        Self {
            uri: caller.uri(format_args!("/flowfile-queues/{queue}/flowfiles/{}", file.uuid)),
            uuid: file.uuid.clone(),
            filename: attribute("filename").unwrap_or_default(),
            mime_type: attribute("mime.type"),
            position: file.place + 1,
            size: file.size,
            queued_duration: (now - file.queued.max(file.entered)).max(0),
            lineage_duration: (now - file.lineage_start).max(0),
            penalty_expires_in: (file.penalized_until - now).max(0),
            penalized: file.penalized_until > now,
            in_process: file.in_hand,
            held_at: origin.and_then(|origin| snapshot.entry(&origin.destination)).map(|end| end.item.name().into()),
            held_from,
            error: attribute(ERROR_ATTRIBUTE),
        }
    }
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueSizeDTO {
    object_count: u64,
    byte_count: u64,
}

impl From<Depth> for QueueSizeDTO {
    fn from(Depth { count, bytes }: Depth) -> Self {
        Self { object_count: count, byte_count: bytes }
    }
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    /// From 1 to 1,000. The default is 100.
    limit: Option<usize>,
    /// The `nextCursor` of the page before.
    cursor: Option<String>,
    /// Only FlowFiles with this attribute.
    attribute: Option<String>,
    /// Only FlowFiles with this text in that attribute or, without one, in any.
    contains: Option<String>,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowFilePage {
    queue_size: QueueSizeDTO,
    flow_file_summaries: Vec<FlowFileSummaryDTO>,
    /// Present while there is more to look at, even if a filter left this page empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
}

impl FlowFilePage {
    pub async fn read(app: &App, caller: Caller, id: String, query: PageQuery) -> Result<Self> {
        let from = query.cursor.map_or(Ok(0), |cursor| cursor.parse());
        let from = from.map_err(|_| Error::bad_request("The cursor is not the nextCursor of a page."))?;
        let attribute = query.attribute.filter(|name| !name.is_empty());
        let filter = Filter { attribute, contains: query.contains.unwrap_or_default() };
        app.blocking(move |control| {
            let (listing, snapshot) =
                (control.queue(&id).list(&filter, from, query.limit.unwrap_or(100))?, control.snapshot());
            let summaries = listing.files.iter().map(|file| FlowFileSummaryDTO::new(file, &id, &caller, &snapshot));
            let next_cursor = listing.next.map(|place| place.to_string());
            Ok(Self { queue_size: listing.depth.into(), flow_file_summaries: summaries.collect(), next_cursor })
        })
        .await
    }
}

/// One page of a queue of any length.
#[utoipa::path(get, path = "/flowfile-queues/{id}/flowfiles", tag = "FlowFileQueues", params(PageQuery),
    responses((status = OK, body = FlowFilePage)))]
pub async fn list_flow_files(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<String>,
    Query(query): Query<PageQuery>,
) -> Result<Json<FlowFilePage>> {
    FlowFilePage::read(&app, caller, id, query).await.map(Json)
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowFileEntity {
    flow_file: FlowFileDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowFileDTO {
    #[serde(flatten)]
    summary: FlowFileSummaryDTO,
    attributes: BTreeMap<String, String>,
    /// Those that hold credentials, and are not shown whole.
    masked_attributes: Vec<String>,
}

/// A FlowFile, with its attributes.
#[utoipa::path(get, path = "/flowfile-queues/{id}/flowfiles/{uuid}", tag = "FlowFileQueues",
    responses((status = OK, body = FlowFileEntity)))]
pub async fn get_flow_file(
    State(app): State<App>,
    caller: Caller,
    Path((id, uuid)): Path<(String, String)>,
) -> Result<Json<FlowFileEntity>> {
    app.blocking(move |control| {
        let file = control.queue(&id).flow_file(&uuid)?;
        let summary = FlowFileSummaryDTO::new(&file, &id, &caller, &control.snapshot());
        let flow_file = FlowFileDTO { summary, attributes: file.attributes, masked_attributes: file.masked };
        Ok(Json(FlowFileEntity { flow_file }))
    })
    .await
}

/// Drops one FlowFile.
#[utoipa::path(delete, path = "/flowfile-queues/{id}/flowfiles/{uuid}", tag = "FlowFileQueues", responses((status = NO_CONTENT)))]
pub async fn drop_flow_file(
    State(app): State<App>,
    caller: Caller,
    Path((id, uuid)): Path<(String, String)>,
) -> Result<StatusCode> {
    app.blocking(move |control| Ok(control.queue(&id).drop_flow_file(&caller.user, &uuid)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowFileMove {
    connection_id: String,
}

/// Moves one FlowFile to the back of another queue.
#[utoipa::path(post, path = "/flowfile-queues/{id}/flowfiles/{uuid}/move", tag = "FlowFileQueues",
    request_body = FlowFileMove, responses((status = NO_CONTENT)))]
pub async fn move_flow_file(
    State(app): State<App>,
    caller: Caller,
    Path((id, uuid)): Path<(String, String)>,
    Json(FlowFileMove { connection_id }): Json<FlowFileMove>,
) -> Result<StatusCode> {
    app.blocking(move |control| Ok(control.queue(&id).move_flow_file(&caller.user, &uuid, &connection_id)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
pub struct FlowFileChange {
    /// Null removes an attribute.
    #[serde(default)]
    attributes: BTreeMap<String, Option<String>>,
    #[serde(flatten)]
    content: GivenContent,
}

/// Changes one FlowFile, ends its penalty, and puts it at the back of its queue or of the one that it was held from.
#[utoipa::path(post, path = "/flowfile-queues/{id}/flowfiles/{uuid}/retry", tag = "FlowFileQueues",
    request_body = FlowFileChange, responses((status = NO_CONTENT)))]
pub async fn retry_flow_file(
    State(app): State<App>,
    caller: Caller,
    Path((id, uuid)): Path<(String, String)>,
    Json(change): Json<FlowFileChange>,
) -> Result<StatusCode> {
    let amendment = Amendment { attributes: change.attributes, content: change.content.into_bytes()? };
    app.blocking(move |control| Ok(control.queue(&id).retry_flow_file(&caller.user, &uuid, amendment)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
pub struct Release {
    released: u64,
}

/// Sends every held FlowFile back to the connection that it was taken from, if that is still there.
#[utoipa::path(post, path = "/flowfile-queues/holding/release", tag = "FlowFileQueues", responses((status = OK, body = Release)))]
pub async fn release_held(State(app): State<App>, caller: Caller) -> Result<Json<Release>> {
    app.blocking(move |control| Ok(Json(Release { released: control.release_held(&caller.user)? }))).await
}
