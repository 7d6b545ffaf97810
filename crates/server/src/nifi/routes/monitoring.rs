//! Figures, bulletins and counters.

use millrace_control::Counter;

use super::prelude::*;
use crate::nifi::{text, view::bulletin};

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(controller_status))
        .routes(routes!(group_status))
        .routes(routes!(processor_status))
        .routes(routes!(run_status_details))
        .routes(routes!(connection_status))
        .routes(routes!(input_port_status))
        .routes(routes!(output_port_status))
        .routes(routes!(bulletin_board))
        .routes(routes!(controller_bulletins))
        .routes(routes!(list_counters, reset_counters))
        .routes(routes!(reset_counter))
}

/// Reads the totals of the instance.
#[utoipa::path(get, path = "/flow/status", responses((status = OK, body = ControllerStatusEntity)))]
async fn controller_status(call: Call) -> Result<Answer<ControllerStatusEntity>> {
    call.answer(|call| Ok(ControllerStatusEntity { controller_status: call.view().controller_status() })).await
}

/// Reads the figures of a group and its members.
#[utoipa::path(get, path = "/flow/process-groups/{id}/status", params(RecursiveQuery),
    responses((status = OK, body = ProcessGroupStatusEntity)))]
async fn group_status(
    call: Call,
    Path(id): Path<String>,
    Query(query): Query<RecursiveQuery>,
) -> Result<Answer<ProcessGroupStatusEntity>> {
    let levels = if query.recursive { usize::MAX } else { 1 };
    call.answer(move |call| {
        let id = call.resolve(ItemKind::Group, &id)?;
        let view = call.view().inside(&id)?;
        let status = view.show(ItemKind::Group, &id, |view, entry, group| view.group_status(entry, group, levels))?;
        Ok(ProcessGroupStatusEntity::new(&id, status))
    })
    .await
}

/// Reads a processor's figures.
#[utoipa::path(get, path = "/flow/processors/{id}/status", responses((status = OK, body = ProcessorStatusEntity)))]
async fn processor_status(call: Call, Path(id): Path<String>) -> Result<Answer<ProcessorStatusEntity>> {
    call.answer(move |call| {
        Ok(ProcessorStatusEntity::new(&id, call.view().show(ItemKind::Processor, &id, View::processor_status)?))
    })
    .await
}

/// Tells whether each of some processors runs.
#[utoipa::path(post, path = "/processors/run-status-details/queries",
    responses((status = OK, body = ProcessorsRunStatusDetailsEntity)))]
async fn run_status_details(
    call: Call,
    Json(body): Json<RunStatusDetailsRequestEntity>,
) -> Result<Answer<ProcessorsRunStatusDetailsEntity>> {
    call.answer(move |call| {
        let view = call.view();
        let details = body.processor_ids.iter().map(|id| view.show(ItemKind::Processor, id, View::run_status_details));
        Ok(ProcessorsRunStatusDetailsEntity { run_status_details: details.collect::<Result<_>>()? })
    })
    .await
}

/// Reads a connection's figures.
#[utoipa::path(get, path = "/flow/connections/{id}/status", responses((status = OK, body = ConnectionStatusEntity)))]
async fn connection_status(call: Call, Path(id): Path<String>) -> Result<Answer<ConnectionStatusEntity>> {
    call.answer(move |call| {
        Ok(ConnectionStatusEntity::new(&id, call.view().show(ItemKind::Connection, &id, View::connection_status)?))
    })
    .await
}

/// Reads an input port's figures.
#[utoipa::path(get, path = "/flow/input-ports/{id}/status", responses((status = OK, body = PortStatusEntity)))]
async fn input_port_status(call: Call, Path(id): Path<String>) -> Result<Answer<PortStatusEntity>> {
    call.answer(move |call| {
        Ok(PortStatusEntity::new(&id, call.view().show(ItemKind::InputPort, &id, View::port_status)?))
    })
    .await
}

/// Reads an output port's figures.
#[utoipa::path(get, path = "/flow/output-ports/{id}/status", responses((status = OK, body = PortStatusEntity)))]
async fn output_port_status(call: Call, Path(id): Path<String>) -> Result<Answer<PortStatusEntity>> {
    call.answer(move |call| {
        Ok(PortStatusEntity::new(&id, call.view().show(ItemKind::OutputPort, &id, View::port_status)?))
    })
    .await
}

/// Lists the recent bulletins.
#[utoipa::path(get, path = "/flow/bulletin-board", params(BulletinQuery), responses((status = OK, body = BulletinBoardEntity)))]
async fn bulletin_board(call: Call, Query(query): Query<BulletinQuery>) -> Result<Answer<BulletinBoardEntity>> {
    let BulletinQuery { after, source_name, message, source_id, group_id, limit } = query;
    let query =
        millrace_control::BulletinQuery { after, within: None, source_id, source_name, group_id, message, limit };
    call.answer(move |call| {
        let bulletins = call.control().bulletins(&query)?.iter().map(bulletin).collect();
        Ok(BulletinBoardEntity { bulletin_board: BulletinBoardDTO { bulletins, generated: call.view().now } })
    })
    .await
}

/// Lists the recent bulletins that belong to no group.
#[utoipa::path(get, path = "/flow/controller/bulletins", responses((status = OK, body = ControllerBulletinsEntity)))]
async fn controller_bulletins(call: Call) -> Result<Answer<ControllerBulletinsEntity>> {
    call.answer(|call| {
        let posted = call.control().bulletins(&millrace_control::BulletinQuery::default())?;
        let of = |kind| posted.iter().filter(|each| each.group.is_none() && each.kind == kind).map(bulletin).collect();
        Ok(ControllerBulletinsEntity {
            bulletins: of(None),
            controller_service_bulletins: of(Some(ItemKind::Service)),
            reporting_task_bulletins: of(Some(ItemKind::ReportingTask)),
        })
    })
    .await
}

/// Lists the counters.
#[utoipa::path(get, path = "/counters", responses((status = OK, body = CountersEntity)))]
async fn list_counters(call: Call) -> Result<Answer<CountersEntity>> {
    call.answer(|call| Ok(counters(call))).await
}

/// Sets every counter to zero.
#[utoipa::path(put, path = "/counters", responses((status = OK, body = CountersEntity)))]
async fn reset_counters(call: Call) -> Result<Answer<CountersEntity>> {
    call.answer(|call| {
        for Counter { id, .. } in call.control().counters() {
            call.control().reset_counter(&id)?;
        }
        Ok(counters(call))
    })
    .await
}

/// Sets a counter to zero.
#[utoipa::path(put, path = "/counters/{id}", responses((status = OK, body = CounterEntity)))]
async fn reset_counter(call: Call, Path(id): Path<String>) -> Result<Answer<CounterEntity>> {
    call.answer(move |call| Ok(CounterEntity { counter: counter(call.control().reset_counter(&id)?) })).await
}

fn counters(call: &Call) -> CountersEntity {
    let counters = call.control().counters().into_iter().map(counter).collect();
    let aggregate_snapshot = CountersSnapshotDTO { generated: call.view().now, counters };
    CountersEntity { counters: CountersDTO { aggregate_snapshot } }
}

fn counter(Counter { id, context, name, value }: Counter) -> CounterDTO {
    CounterDTO { id, context, name, value_count: value, value: text::count(value) }
}
