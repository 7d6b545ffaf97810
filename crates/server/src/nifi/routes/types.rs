//! The types that this build has.

use millrace_api::{ComponentKind, Definition};
use millrace_flow::Prioritizer;

use super::prelude::*;
use crate::nifi::view::types::{classes, component_definition, described, documented, processor_definition};

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(processor_types))
        .routes(routes!(service_types))
        .routes(routes!(reporting_task_types))
        .routes(routes!(prioritizers))
        .routes(routes!(get_processor_definition))
        .routes(routes!(get_service_definition))
        .routes(routes!(get_reporting_task_definition))
}

/// Lists the types of processor.
#[utoipa::path(get, path = "/flow/processor-types", params(TypesQuery), responses((status = OK, body = ProcessorTypesEntity)))]
async fn processor_types(call: Call, Query(query): Query<TypesQuery>) -> Json<ProcessorTypesEntity> {
    Json(ProcessorTypesEntity { processor_types: listed(&call, ComponentKind::Processor, &query) })
}

/// Lists the types of service.
#[utoipa::path(get, path = "/flow/controller-service-types", params(TypesQuery),
    responses((status = OK, body = ControllerServiceTypesEntity)))]
async fn service_types(call: Call, Query(query): Query<TypesQuery>) -> Json<ControllerServiceTypesEntity> {
    Json(ControllerServiceTypesEntity { controller_service_types: listed(&call, ComponentKind::Service, &query) })
}

/// Lists the types of reporting task.
#[utoipa::path(get, path = "/flow/reporting-task-types", params(TypesQuery), responses((status = OK, body = ReportingTaskTypesEntity)))]
async fn reporting_task_types(call: Call, Query(query): Query<TypesQuery>) -> Json<ReportingTaskTypesEntity> {
    Json(ReportingTaskTypesEntity { reporting_task_types: listed(&call, ComponentKind::ReportingTask, &query) })
}

/// Lists the orders that a queue can keep.
#[utoipa::path(get, path = "/flow/prioritizers", responses((status = OK, body = PrioritizerTypesEntity)))]
async fn prioritizers() -> Json<PrioritizerTypesEntity> {
    let describe = |(prioritizer, class, _)| match prioritizer {
        Prioritizer::OldestFirst => described(class, "The FlowFile whose data is oldest goes first."),
        Prioritizer::NewestFirst => described(class, "The FlowFile whose data is newest goes first."),
        Prioritizer::PriorityAttribute => described(class, "The lowest value of the attribute `priority` goes first."),
        _ => described(class, "The FlowFile that reached the queue first goes first."),
    };
    Json(PrioritizerTypesEntity { prioritizer_types: Prioritizer::KNOWN.map(describe).into() })
}

/// Documents a type of processor. Any bundle will do.
#[utoipa::path(get, path = "/flow/processor-definition/{group}/{artifact}/{version}/{type}",
    params(("group" = String, Path), ("artifact" = String, Path), ("version" = String, Path), ("type" = String, Path)),
    responses((status = OK, body = ProcessorDefinition)))]
async fn get_processor_definition(call: Call, path: TypePath) -> Result<Json<ProcessorDefinition>> {
    defined(&call, ComponentKind::Processor, path, processor_definition)
}

/// Documents a type of service. Any bundle will do.
#[utoipa::path(get, path = "/flow/controller-service-definition/{group}/{artifact}/{version}/{type}",
    params(("group" = String, Path), ("artifact" = String, Path), ("version" = String, Path), ("type" = String, Path)),
    responses((status = OK, body = ComponentDefinition)))]
async fn get_service_definition(call: Call, path: TypePath) -> Result<Json<ComponentDefinition>> {
    defined(&call, ComponentKind::Service, path, component_definition)
}

/// Documents a type of reporting task. Any bundle will do.
#[utoipa::path(get, path = "/flow/reporting-task-definition/{group}/{artifact}/{version}/{type}",
    params(("group" = String, Path), ("artifact" = String, Path), ("version" = String, Path), ("type" = String, Path)),
    responses((status = OK, body = ComponentDefinition)))]
async fn get_reporting_task_definition(call: Call, path: TypePath) -> Result<Json<ComponentDefinition>> {
    defined(&call, ComponentKind::ReportingTask, path, component_definition)
}

type TypePath = Path<(String, String, String, String)>;

fn types(call: &Call, kind: ComponentKind) -> impl Iterator<Item = (&'static str, &Definition)> {
    let definitions = call.control().registry().definitions().filter(move |each| each.kind == kind);
    definitions.flat_map(|definition| classes(definition).iter().map(move |&class| (class, definition)))
}

fn listed(call: &Call, kind: ComponentKind, query: &TypesQuery) -> Vec<DocumentedTypeDTO> {
    let wanted = types(call, kind).filter(|(class, definition)| {
        query.r#type.as_ref().is_none_or(|wanted| wanted == class)
            && query.service_type.as_deref().is_none_or(|wanted| definition.interface == Some(wanted))
    });
    wanted.map(|(class, definition)| documented(class, definition)).collect()
}

fn defined<T>(
    call: &Call,
    kind: ComponentKind,
    Path((.., name)): TypePath,
    define: fn(&'static str, &Definition) -> T,
) -> Result<Json<T>> {
    let found = types(call, kind).find(|(class, _)| *class == name);
    let (class, definition) =
        found.ok_or_else(|| Error::not_found(format_args!("There is no such type as '{name}'.")))?;
    Ok(Json(define(class, definition)))
}
