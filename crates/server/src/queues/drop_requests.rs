//! NiFi's requests to empty one queue, or all in a group.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{Path, State},
    http::{StatusCode, header::LOCATION},
    response::{IntoResponse, Response},
};
use jiff::Timestamp;
use millrace_control::queues::{Depth, Emptying, Progress};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{App, Caller, Json, Result, nifi::text};

/// Each answer waits this long for the end, which spares most clients a second request.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct DropRequest {
    id: String,
    uri: String,
    submitted: Timestamp,
    emptying: Arc<Emptying>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DropRequestEntity {
    drop_request: DropRequestDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DropRequestDTO {
    id: String,
    uri: String,
    submission_time: String,
    last_updated: String,
    percent_completed: u64,
    finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure_reason: Option<String>,
    current_count: u64,
    current_size: u64,
    current: String,
    original_count: u64,
    original_size: u64,
    original: String,
    dropped_count: u64,
    dropped_size: u64,
    dropped: String,
    state: &'static str,
}

impl DropRequest {
    async fn describe(self: Arc<Self>, app: &App) -> Result<Json<DropRequestEntity>> {
        let emptying = self.emptying.clone();
        let Progress { original, dropped, cancelled, finished, failure } =
            app.blocking(move |_| Ok(emptying.progress(PATIENCE))).await?;
        let current = Depth {
            count: original.count.saturating_sub(dropped.count),
            bytes: original.bytes.saturating_sub(dropped.bytes),
        };
        let worded = |depth: Depth| format!("{} / {}", text::count(depth.count), text::size(depth.bytes));
        let drop_request = DropRequestDTO {
            id: self.id.clone(),
            uri: self.uri.clone(),
            submission_time: text::date_and_time(self.submitted),
            last_updated: text::date_and_time(Timestamp::now()),
            percent_completed: if finished { 100 } else { (dropped.count * 100 / original.count.max(1)).min(99) },
            finished,
            state: match failure {
                Some(_) => "Failed",
                None if cancelled => "Canceled by user",
                None if finished => "Completed successfully",
                None => "Dropping FlowFiles from queue",
            },
            failure_reason: failure,
            current_count: current.count,
            current_size: current.bytes,
            current: worded(current),
            original_count: original.count,
            original_size: original.bytes,
            original: worded(original),
            dropped_count: dropped.count,
            dropped_size: dropped.bytes,
            dropped: worded(dropped),
        };
        Ok(Json(DropRequestEntity { drop_request }))
    }
}

/// `collection` is the address under which the request is found again.
async fn accept(app: &App, owner: String, collection: String, emptying: Arc<Emptying>) -> Result<Response> {
    let id = Uuid::new_v4().to_string();
    let uri = format!("{collection}/{id}");
    let request = DropRequest { id: id.clone(), uri: uri.clone(), submitted: Timestamp::now(), emptying };
    let request = Arc::new(request);
    app.own.queue_requests.drops.keep(format!("{owner}/{id}"), request.clone());
    let entity = request.describe(app).await?;
    Ok((StatusCode::ACCEPTED, [(LOCATION, uri)], entity).into_response())
}

/// Starts to drop what waits in a queue. What a processor has in hand stays.
#[utoipa::path(post, path = "/flowfile-queues/{id}/drop-requests", tag = "FlowFileQueues",
    responses((status = ACCEPTED, body = DropRequestEntity)))]
pub async fn create_drop_request(State(app): State<App>, caller: Caller, Path(id): Path<String>) -> Result<Response> {
    let (collection, queue) = (caller.uri(format_args!("/flowfile-queues/{id}/drop-requests")), id.clone());
    let emptying = app.blocking(move |control| Ok(control.empty_queue(&caller.user, &queue)?)).await?;
    accept(&app, id, collection, emptying).await
}

/// How far the emptying of a queue has come.
#[utoipa::path(get, path = "/flowfile-queues/{id}/drop-requests/{request}", tag = "FlowFileQueues",
    responses((status = OK, body = DropRequestEntity)))]
pub async fn get_drop_request(
    State(app): State<App>,
    Path((id, request)): Path<(String, String)>,
) -> Result<Json<DropRequestEntity>> {
    app.own.queue_requests.drops.get(&format!("{id}/{request}"))?.describe(&app).await
}

/// Cancels the emptying of a queue, if it is not finished, and forgets it.
#[utoipa::path(delete, path = "/flowfile-queues/{id}/drop-requests/{request}", tag = "FlowFileQueues",
    responses((status = OK, body = DropRequestEntity)))]
pub async fn remove_drop_request(
    State(app): State<App>,
    Path((id, request)): Path<(String, String)>,
) -> Result<Json<DropRequestEntity>> {
    let request = app.own.queue_requests.drops.take(&format!("{id}/{request}"))?;
    request.emptying.cancel();
    request.describe(&app).await
}

/// Starts to drop what waits in every connection in and below a group.
#[utoipa::path(post, path = "/process-groups/{id}/empty-all-connections-requests", tag = "ProcessGroups",
    responses((status = ACCEPTED, body = DropRequestEntity)))]
pub async fn create_empty_all_request(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Response> {
    let id = app.group_id(id);
    let collection = caller.uri(format_args!("/process-groups/{id}/empty-all-connections-requests"));
    let group = id.clone();
    let emptying = app.blocking(move |control| Ok(control.empty_group(&caller.user, &group)?)).await?;
    accept(&app, id, collection, emptying).await
}

/// How far the emptying of a group has come.
#[utoipa::path(get, path = "/process-groups/{id}/empty-all-connections-requests/{request}", tag = "ProcessGroups",
    responses((status = OK, body = DropRequestEntity)))]
pub async fn get_empty_all_request(
    app: State<App>,
    Path((id, request)): Path<(String, String)>,
) -> Result<Json<DropRequestEntity>> {
    get_drop_request(app.clone(), Path((app.group_id(id), request))).await
}

/// Cancels the emptying of a group, if it is not finished, and forgets it.
#[utoipa::path(delete, path = "/process-groups/{id}/empty-all-connections-requests/{request}", tag = "ProcessGroups",
    responses((status = OK, body = DropRequestEntity)))]
pub async fn remove_empty_all_request(
    app: State<App>,
    Path((id, request)): Path<(String, String)>,
) -> Result<Json<DropRequestEntity>> {
    remove_drop_request(app.clone(), Path((app.group_id(id), request))).await
}
