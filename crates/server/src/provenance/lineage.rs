//! Lineage requests: the events of one FlowFile, or of a page of an event's parents or children.

use std::collections::BTreeSet;

use axum::extract::{Path, State};
use millrace_control::{
    Control,
    provenance::{Query, Trail},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    criteria::event_id,
    graph::{Graph, ProvenanceLinkDTO, ProvenanceNodeDTO},
    jobs::{Job, ProvenanceJobDTO},
    search::Forgotten,
};
use crate::{App, Caller, Created, Error, Json, Result, nifi::dto::lenient};

const USUAL_RELATIVES: usize = 100;
const MOST_RELATIVES: usize = 1000;
/// A FlowFile that goes round a loop can have any number of events.
const MOST_NODES: usize = 20_000;

pub struct Traced {
    request: LineageRequestDTO,
    total_relatives: Option<u64>,
    graph: Graph,
    trail: Trail,
}

#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum LineageRequestType {
    FlowFile,
    Parents,
    Children,
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LineageRequestDTO {
    lineage_request_type: LineageRequestType,
    /// For `FLOWFILE`, in place of `eventId`.
    #[serde(skip_serializing_if = "Option::is_none")]
    uuid: Option<String>,
    /// As text or as a number.
    #[serde(default, deserialize_with = "lenient::deserialize", skip_serializing_if = "Option::is_none")]
    event_id: Option<String>,
    /// How many parents or children to pass over.
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<usize>,
    /// How many to follow, from 1 to 1,000. The default is 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<usize>,
}

impl LineageRequestDTO {
    /// The FlowFiles to follow, and the number of the relatives that they are a page of.
    fn files(&self, control: &Control) -> Result<(Vec<Uuid>, Option<u64>)> {
        let limit = Some(self.limit.unwrap_or(USUAL_RELATIVES)).filter(|limit| (1..=MOST_RELATIVES).contains(limit));
        let limit =
            limit.ok_or_else(|| Error::bad_request(format_args!("The limit is from 1 to {MOST_RELATIVES}.")))?;
        if let (LineageRequestType::FlowFile, Some(uuid)) = (self.lineage_request_type, &self.uuid) {
            let parsed =
                uuid.trim().parse().map_err(|_| Error::bad_request(format_args!("'{uuid}' is not a uuid.")))?;
            return Ok((vec![parsed], None));
        }
        let id =
            self.event_id.as_deref().ok_or_else(|| Error::bad_request("Give an eventId, or a FlowFile's uuid."))?;
        let event = control.event(event_id(id)?)?;
        let relatives = match self.lineage_request_type {
            LineageRequestType::FlowFile => return Ok((vec![event.uuid], None)),
            LineageRequestType::Parents => event.parents,
            LineageRequestType::Children => event.children,
        };
        if relatives.count() == 0 {
            return Err(Error::bad_request(format_args!(
                "An event of type {} has no parents or children.",
                event.kind
            )));
        }
        Ok((relatives.uuids_from(self.offset.unwrap_or(0)).take(limit).collect(), Some(relatives.count())))
    }
}

#[derive(Deserialize, ToSchema)]
pub struct LineageSubmissionEntity {
    lineage: LineageSubmissionDTO,
}

#[derive(Deserialize, ToSchema)]
pub struct LineageSubmissionDTO {
    request: LineageRequestDTO,
}

#[derive(Serialize, ToSchema)]
pub struct LineageEntity {
    lineage: LineageDTO,
}

#[derive(Serialize, ToSchema)]
pub struct LineageDTO {
    #[serde(flatten)]
    job: ProvenanceJobDTO,
    request: LineageRequestDTO,
    results: LineageResultsDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LineageResultsDTO {
    nodes: Vec<ProvenanceNodeDTO>,
    links: Vec<ProvenanceLinkDTO>,
    errors: Vec<String>,
    /// How many parents or children the event has in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    total_relatives: Option<u64>,
    /// What the FlowFiles went through, also where that left no event.
    component_ids: Vec<String>,
    connection_ids: Vec<String>,
    /// The groups around those, at every level.
    group_ids: Vec<String>,
}

fn answer(app: &App, job: &Job<Traced>) -> LineageEntity {
    let (described, state, flow) = (job.describe(), job.state.lock(), app.control.snapshot());
    let Traced { request, total_relatives, graph, trail } = &state.results;
    let groups = trail.components.iter().chain(&trail.connections).flat_map(|id| flow.ancestors(id));
    let results = LineageResultsDTO {
        nodes: graph.nodes.clone(),
        links: graph.links.clone(),
        errors: state.errors.clone(),
        total_relatives: *total_relatives,
        component_ids: trail.components.iter().filter(|id| flow.entry(id).is_some()).cloned().collect(),
        connection_ids: trail.connections.iter().filter(|id| flow.entry(id).is_some()).cloned().collect(),
        group_ids: BTreeSet::from_iter(groups.map(|group| group.id.to_string())).into_iter().collect(),
    };
    LineageEntity { lineage: LineageDTO { job: described, request: request.clone(), results } }
}

/// Starts to trace a lineage. Poll it until it has finished, and then delete it.
#[utoipa::path(post, path = "/provenance/lineage", tag = "Provenance", request_body = LineageSubmissionEntity,
    responses((status = CREATED, body = LineageEntity)))]
pub async fn submit_lineage_request(
    State(app): State<App>,
    caller: Caller,
    Json(submission): Json<LineageSubmissionEntity>,
) -> Result<Created<LineageEntity>> {
    let request = submission.lineage.request;
    let ((files, total_relatives), request) =
        app.blocking(move |control| Ok((request.files(control)?, request))).await?;
    let traced = Traced { request, total_relatives, graph: Graph::of(files.clone()), trail: Trail::default() };
    let job = app.own.provenance.lineages.start((&app, &caller, "/provenance/lineage"), traced, move |control, job| {
        let query = Query { involving: Some(files.clone()), oldest_first: true, ..Query::default() };
        control.search_events(&query, &mut |finding| {
            job.hear(finding, |state, event| {
                let has_room = state.results.graph.nodes.len() < MOST_NODES;
                match has_room {
                    true => state.results.graph.add(&event, control),
                    false => state.errors.push(format!("Only the first {MOST_NODES} nodes are shown.")),
                }
                has_room
            })
        })?;
        let trail = control.engine().store().history().trail(&files)?;
        job.state.lock().results.trail = trail;
        Ok(())
    });
    Ok(Created(answer(&app, &*job.await?)))
}

/// A lineage's progress, and its graph so far.
#[utoipa::path(get, path = "/provenance/lineage/{id}", tag = "Provenance", responses((status = OK, body = LineageEntity)))]
pub async fn get_lineage(State(app): State<App>, Path(id): Path<String>) -> Result<Json<LineageEntity>> {
    Ok(Json(answer(&app, &*app.own.provenance.lineages.get(&id)?)))
}

/// Ends the tracing of a lineage, and forgets it.
#[utoipa::path(delete, path = "/provenance/lineage/{id}", tag = "Provenance", responses((status = OK, body = Forgotten)))]
pub async fn delete_lineage(State(app): State<App>, Path(id): Path<String>) -> Result<Json<Forgotten>> {
    app.own.provenance.lineages.cancel(&id).await.map(|_| Json(Forgotten {}))
}
