//! Replays: of one event, of a component's latest, and of all that a search finds.

use axum::extract::{Path, State};
use millrace_control::provenance::Tally;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    criteria::{ProvenanceRequestDTO, event_id},
    event_dto::{ProvenanceEventDTO, ProvenanceEventEntity},
    jobs::{Job, ProvenanceJobDTO},
};
use crate::{App, Caller, Created, Json, Result, nifi::dto::lenient};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SubmitReplayRequestEntity {
    /// As text or as a number.
    #[serde(deserialize_with = "lenient::deserialize")]
    event_id: String,
}

/// Puts a copy of an event's input at the back of the connection that it came from, and answers with the REPLAY event.
#[utoipa::path(post, path = "/provenance-events/replays", tag = "ProvenanceEvents",
    request_body = SubmitReplayRequestEntity, responses((status = CREATED, body = ProvenanceEventEntity)))]
pub async fn submit_replay(
    State(app): State<App>,
    caller: Caller,
    Json(request): Json<SubmitReplayRequestEntity>,
) -> Result<Created<ProvenanceEventEntity>> {
    app.blocking(move |control| {
        let replay = control.replay(&caller.user, &control.event(event_id(&request.event_id)?)?)?;
        Ok(Created(ProvenanceEventEntity { provenance_event: ProvenanceEventDTO::whole(&replay, control) }))
    })
    .await
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReplayLastEventRequestEntity {
    component_id: String,
    /// `ALL` or `PRIMARY`, which on one server are the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReplayLastEventResponseEntity {
    #[serde(flatten)]
    request: ReplayLastEventRequestEntity,
    aggregate_snapshot: ReplayLastEventSnapshotDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReplayLastEventSnapshotDTO {
    event_available: bool,
    events_replayed: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure_explanation: Option<String>,
}

/// Replays a component's latest event that has an input.
#[utoipa::path(post, path = "/provenance-events/latest/replays", tag = "ProvenanceEvents",
    request_body = ReplayLastEventRequestEntity, responses((status = OK, body = ReplayLastEventResponseEntity)))]
pub async fn replay_latest_event(
    State(app): State<App>,
    caller: Caller,
    Json(request): Json<ReplayLastEventRequestEntity>,
) -> Result<Json<ReplayLastEventResponseEntity>> {
    app.blocking(move |control| {
        control.snapshot().find(&request.component_id)?;
        let latest = control.latest_to_replay(&request.component_id)?;
        let failure = latest.as_ref().and_then(|event| control.replay(&caller.user, event).err());
        let aggregate_snapshot = ReplayLastEventSnapshotDTO {
            event_available: latest.is_some(),
            events_replayed: latest.iter().filter(|_| failure.is_none()).map(|event| event.id.0).collect(),
            failure_explanation: failure.map(|error| error.to_string()),
        };
        Ok(Json(ReplayLastEventResponseEntity { request, aggregate_snapshot }))
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ReplaySubmissionDTO {
    /// A search. All its matches count, whatever its `maxResults`.
    request: ProvenanceRequestDTO,
    /// Only counts what would be replayed.
    dry_run: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct ReplayRequestDTO {
    #[serde(flatten)]
    job: ProvenanceJobDTO,
    /// The FlowFiles whose copies are durable.
    replayed: u64,
    skipped: Vec<SkippedReplaysDTO>,
    errors: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct SkippedReplaysDTO {
    reason: String,
    count: u64,
}

fn answer(job: &Job<Tally>) -> ReplayRequestDTO {
    let (described, state) = (job.describe(), job.state.lock());
    let skipped = state.results.skipped.iter().filter(|(_, count)| **count > 0);
    ReplayRequestDTO {
        job: described,
        replayed: state.results.replayed,
        skipped: skipped.map(|(obstacle, &count)| SkippedReplaysDTO { reason: obstacle.to_string(), count }).collect(),
        errors: state.errors.clone(),
    }
}

/// Starts to replay each FlowFile that a search finds, oldest first, from its first matching event that allows it.
#[utoipa::path(post, path = "/provenance/replay-requests", tag = "Provenance", request_body = ReplaySubmissionDTO,
    responses((status = CREATED, body = ReplayRequestDTO)))]
pub async fn submit_replay_request(
    State(app): State<App>,
    caller: Caller,
    Json(ReplaySubmissionDTO { request, dry_run }): Json<ReplaySubmissionDTO>,
) -> Result<Created<ReplayRequestDTO>> {
    let (query, user, route) = (request.query()?, caller.user.clone(), "/provenance/replay-requests");
    app.control.check_query(&query)?;
    let job = app.own.provenance.replays.start((&app, &caller, route), Tally::default(), move |control, job| {
        control.replay_all(&user, query, dry_run == Some(true), &mut |finding, tally| {
            job.state.lock().results.clone_from(tally);
            job.hear(finding, |_, _| true)
        })
    });
    Ok(Created(answer(&*job.await?)))
}

/// How far a replay of many has come.
#[utoipa::path(get, path = "/provenance/replay-requests/{id}", tag = "Provenance",
    responses((status = OK, body = ReplayRequestDTO)))]
pub async fn get_replay_request(State(app): State<App>, Path(id): Path<String>) -> Result<Json<ReplayRequestDTO>> {
    Ok(Json(answer(&*app.own.provenance.replays.get(&id)?)))
}

/// Ends a replay of many, and answers with its final counts. What it has replayed stays so.
#[utoipa::path(delete, path = "/provenance/replay-requests/{id}", tag = "Provenance",
    responses((status = OK, body = ReplayRequestDTO)))]
pub async fn delete_replay_request(State(app): State<App>, Path(id): Path<String>) -> Result<Json<ReplayRequestDTO>> {
    Ok(Json(answer(&*app.own.provenance.replays.cancel(&id).await?)))
}
