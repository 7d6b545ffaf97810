//! Searches of history, and how far it reaches.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use jiff::Timestamp;
use millrace_control::provenance::{Event, EventType, Retention};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    criteria::{ProvenanceRequestDTO, fields},
    event_dto::{ProvenanceEventDTO, date_and_time},
    jobs::{Job, ProvenanceJobDTO},
};
use crate::{App, Caller, Created, Error, Json, Result, nifi::text};

const USUAL_RESULTS: usize = 1000;
const MOST_RESULTS: usize = 10_000;

pub struct Found {
    request: ProvenanceRequestDTO,
    events: Vec<Arc<Event>>,
    has_more: bool,
    oldest: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
pub struct ProvenanceSubmissionEntity {
    provenance: ProvenanceSubmissionDTO,
}

#[derive(Deserialize, ToSchema)]
pub struct ProvenanceSubmissionDTO {
    request: Option<ProvenanceRequestDTO>,
}

#[derive(Serialize, ToSchema)]
pub struct ProvenanceEntity {
    provenance: ProvenanceDTO,
}

#[derive(Serialize, ToSchema)]
pub struct ProvenanceDTO {
    #[serde(flatten)]
    job: ProvenanceJobDTO,
    request: ProvenanceRequestDTO,
    results: ProvenanceResultsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceResultsDTO {
    /// Newest first.
    provenance_events: Vec<ProvenanceEventDTO>,
    /// The count, with `+` if there are more.
    total: String,
    total_count: usize,
    /// Whether there is a further page.
    more: bool,
    generated: String,
    /// How far history reaches.
    #[serde(skip_serializing_if = "Option::is_none")]
    oldest_event: Option<String>,
    /// The server's offset from UTC, in milliseconds.
    time_offset: i32,
    errors: Vec<String>,
}

/// Each is by default as the request had it.
#[derive(Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct Form {
    summarize: Option<bool>,
    incremental_results: Option<bool>,
}

async fn answer(app: &App, job: Arc<Job<Found>>, form: Form) -> Result<ProvenanceEntity> {
    app.blocking(move |control| {
        let (described, state, now) = (job.describe(), job.state.lock(), Timestamp::now());
        let Found { ref request, ref events, has_more, oldest } = state.results;
        let (request, mut events, errors) = (request.clone(), events.clone(), state.errors.clone());
        drop(state);
        let total_count = events.len();
        if !described.finished && form.incremental_results.or(request.incremental_results) == Some(false) {
            events.clear();
        }
        let is_summary = form.summarize.or(request.summarize) == Some(true);
        let describe = if is_summary { ProvenanceEventDTO::summary } else { ProvenanceEventDTO::whole };
        let results = ProvenanceResultsDTO {
            provenance_events: events.iter().map(|event| describe(event, control)).collect(),
            total: format!("{total_count}{}", if has_more { "+" } else { "" }),
            total_count,
            more: has_more,
            generated: text::time_of_day(now),
            oldest_event: oldest.map(date_and_time),
            time_offset: text::local(now).offset().seconds() * 1000,
            errors,
        };
        Ok(ProvenanceEntity { provenance: ProvenanceDTO { job: described, request, results } })
    })
    .await
}

/// Starts a search of history. Poll it until it has finished, and then delete it.
#[utoipa::path(post, path = "/provenance", tag = "Provenance", request_body = ProvenanceSubmissionEntity,
    responses((status = CREATED, body = ProvenanceEntity)))]
pub async fn submit_provenance_request(
    State(app): State<App>,
    caller: Caller,
    Json(submission): Json<ProvenanceSubmissionEntity>,
) -> Result<Created<ProvenanceEntity>> {
    let request = submission.provenance.request.unwrap_or_default();
    let (query, limit) = (request.query()?, request.max_results.unwrap_or(USUAL_RESULTS));
    app.control.check_query(&query)?;
    if !(1..=MOST_RESULTS).contains(&limit) {
        return Err(Error::bad_request(format_args!(
            "maxResults is from 1 to {MOST_RESULTS}. beforeEventId gives more."
        )));
    }
    let found = Found { request, events: Vec::new(), has_more: false, oldest: None };
    let job = app.own.provenance.searches.start((&app, &caller, "/provenance"), found, move |control, job| {
        control.search_events(&query, &mut |finding| {
            job.hear(finding, |state, event| {
                let found = &mut state.results;
                found.has_more = found.events.len() == limit;
                found.events.extend((!found.has_more).then(|| Arc::new(event)));
                !found.has_more
            })
        })?;
        let oldest = control.engine().store().history().oldest()?;
        job.state.lock().results.oldest = oldest;
        Ok(())
    });
    answer(&app, job.await?, Form::default()).await.map(Created)
}

/// A search's progress, and what it has found so far.
#[utoipa::path(get, path = "/provenance/{id}", tag = "Provenance", params(Form),
    responses((status = OK, body = ProvenanceEntity)))]
pub async fn get_provenance(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(form): Query<Form>,
) -> Result<Json<ProvenanceEntity>> {
    answer(&app, app.own.provenance.searches.get(&id)?, form).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub struct Forgotten {}

/// Ends a search, and forgets it.
#[utoipa::path(delete, path = "/provenance/{id}", tag = "Provenance", responses((status = OK, body = Forgotten)))]
pub async fn delete_provenance(State(app): State<App>, Path(id): Path<String>) -> Result<Json<Forgotten>> {
    app.own.provenance.searches.cancel(&id).await.map(|_| Json(Forgotten {}))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceOptionsEntity {
    provenance_options: ProvenanceOptionsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceOptionsDTO {
    searchable_fields: Vec<ProvenanceSearchableFieldDTO>,
    event_types: Vec<&'static str>,
    /// Those of the latest events. Any other can be searched too.
    attribute_names: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ProvenanceSearchableFieldDTO {
    id: &'static str,
    field: &'static str,
    label: &'static str,
    r#type: &'static str,
}

/// What a search can ask for.
#[utoipa::path(get, path = "/provenance/search-options", tag = "Provenance",
    responses((status = OK, body = ProvenanceOptionsEntity)))]
pub async fn get_search_options(State(app): State<App>) -> Result<Json<ProvenanceOptionsEntity>> {
    let field = |(id, field, label, _)| ProvenanceSearchableFieldDTO { id, field, label, r#type: "STRING" };
    let provenance_options = ProvenanceOptionsDTO {
        searchable_fields: fields().map(field).into(),
        event_types: EventType::ALL.map(EventType::name).into(),
        attribute_names: app.blocking(|control| Ok(control.recent_attribute_names()?)).await?.into_iter().collect(),
    };
    Ok(Json(ProvenanceOptionsEntity { provenance_options }))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceRetentionDTO {
    #[serde(skip_serializing_if = "Option::is_none")]
    oldest_event_millis: Option<i64>,
    /// The journal and its index.
    history_bytes: u64,
    history_budget_bytes: u64,
    /// Content that has left the flow, and is kept for viewing and replay.
    content_bytes: u64,
    content_budget_bytes: u64,
}

/// How far history reaches, and how much of its budgets it takes.
#[utoipa::path(get, path = "/provenance/retention", tag = "Provenance",
    responses((status = OK, body = ProvenanceRetentionDTO)))]
pub async fn get_retention(State(app): State<App>) -> Result<Json<ProvenanceRetentionDTO>> {
    let Retention { oldest, history_bytes, history_budget, content_bytes, content_budget } =
        app.blocking(|control| control.provenance().retention().map_err(Error::internal)).await?;
    Ok(Json(ProvenanceRetentionDTO {
        oldest_event_millis: oldest,
        history_bytes,
        history_budget_bytes: history_budget,
        content_bytes,
        content_budget_bytes: content_budget,
    }))
}
