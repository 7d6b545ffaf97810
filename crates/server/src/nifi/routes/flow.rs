//! The instance, a group's contents, and search.

use jiff::Timestamp;
use millrace_control::Match;
use millrace_flow::{Group, NifiVersion};

use super::prelude::*;
use crate::nifi::{text, view::parent};

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(about))
        .routes(routes!(new_client_id))
        .routes(routes!(cluster_summary))
        .routes(routes!(cluster))
        .routes(routes!(cluster_node))
        .routes(routes!(get_flow))
        .routes(routes!(breadcrumbs))
        .routes(routes!(search))
}

/// Tells the product and its version.
#[utoipa::path(get, path = "/flow/about", responses((status = OK, body = AboutEntity)))]
async fn about(call: Call) -> Json<AboutEntity> {
    let about = AboutDTO {
        title: "Millrace",
        version: NifiVersion::CURRENT.to_string(),
        millrace_version: env!("CARGO_PKG_VERSION"),
        uri: call.caller.uri("/"),
        timezone: text::local(Timestamp::now()).strftime("%Z").to_string(),
    };
    Json(AboutEntity { about })
}

/// Makes an id for a client to put in its revisions.
#[utoipa::path(get, path = "/flow/client-id", responses((status = OK, body = String)))]
async fn new_client_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// Tells that this instance stands alone.
#[utoipa::path(get, path = "/flow/cluster/summary", responses((status = OK, body = ClusterSummaryEntity)))]
async fn cluster_summary() -> Json<ClusterSummaryEntity> {
    Json(ClusterSummaryEntity { cluster_summary: ClusterSummaryDTO::default() })
}

/// Refuses, as a NiFi that stands alone does. Clients tell a cluster by this.
#[utoipa::path(get, path = "/controller/cluster", responses((status = NOT_FOUND, body = String)))]
async fn cluster() -> Error {
    Error::not_found("This instance is not part of a cluster.")
}

/// Refuses likewise.
#[utoipa::path(get, path = "/controller/cluster/nodes/{id}", params(("id" = String, Path)),
    responses((status = NOT_FOUND, body = String)))]
async fn cluster_node() -> Error {
    cluster().await
}

/// Reads everything directly inside a group. The id `root` names the outermost one.
#[utoipa::path(get, path = "/flow/process-groups/{id}", params(FlowQuery), responses((status = OK, body = ProcessGroupFlowEntity)))]
async fn get_flow(
    call: Call,
    Path(id): Path<String>,
    Query(query): Query<FlowQuery>,
) -> Result<Answer<ProcessGroupFlowEntity>> {
    call.answer(move |call| {
        let mut view = call.view().inside(&call.resolve(ItemKind::Group, &id)?)?;
        view.brief = query.ui_only;
        view.show(ItemKind::Group, &id, View::group_flow)
    })
    .await
}

/// Names a group and those around it.
#[utoipa::path(get, path = "/flow/process-groups/{id}/breadcrumbs", responses((status = OK, body = FlowBreadcrumbEntity)))]
async fn breadcrumbs(call: Call, Path(id): Path<String>) -> Result<Answer<FlowBreadcrumbEntity>> {
    call.answer(move |call| call.view().show(ItemKind::Group, &id, |view, entry, _: &Group| view.breadcrumb(entry)))
        .await
}

/// Searches the whole flow.
#[utoipa::path(get, path = "/flow/search-results", params(SearchQuery), responses((status = OK, body = SearchResultsEntity)))]
async fn search(call: Call, Query(query): Query<SearchQuery>) -> Result<Answer<SearchResultsEntity>> {
    call.answer(move |call| {
        let (view, mut results) = (call.view(), SearchResultsDTO::default());
        for Match { id, kind, matches } in view.search(&query.q) {
            let list = match kind {
                ItemKind::Processor => &mut results.processor_results,
                ItemKind::Connection => &mut results.connection_results,
                ItemKind::Group => &mut results.process_group_results,
                ItemKind::InputPort => &mut results.input_port_results,
                ItemKind::OutputPort => &mut results.output_port_results,
                ItemKind::RemoteGroup => &mut results.remote_process_group_results,
                ItemKind::Funnel => &mut results.funnel_results,
                ItemKind::Label => &mut results.label_results,
                ItemKind::Service => &mut results.controller_service_node_results,
                ItemKind::ParameterContext => &mut results.parameter_context_results,
                ItemKind::ReportingTask | ItemKind::ParameterProvider | ItemKind::ExternalService => continue,
            };
            let entry = view.find(&id)?;
            let (NamedDTO { id, name }, parent_group) = (entry.into(), view.ancestors(&id).next().map(NamedDTO::from));
            list.push(ComponentSearchResultDTO { id, group_id: parent(entry), parent_group, name, matches });
        }
        Ok(SearchResultsEntity { results })
    })
    .await
}
