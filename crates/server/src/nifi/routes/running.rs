//! Starting, stopping, enabling and disabling.

use millrace_control::Transaction;

use super::prelude::*;
use crate::nifi::change::{command, schedule};

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(set_processor_run_status))
        .routes(routes!(set_input_port_run_status))
        .routes(routes!(set_output_port_run_status))
        .routes(routes!(set_service_run_status))
        .routes(routes!(terminate_processor))
        .routes(routes!(schedule_group))
        .routes(routes!(activate_services))
}

/// Starts, stops or disables a processor, or runs it once.
#[utoipa::path(put, path = "/processors/{id}/run-status", responses((status = OK, body = ProcessorEntity)))]
async fn set_processor_run_status(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<RunStatusEntity>,
) -> Result<Answer<ProcessorEntity>> {
    call.answer(move |call| set(call, ItemKind::Processor, &id, body)?.show(ItemKind::Processor, &id, View::processor))
        .await
}

/// Starts, stops or disables an input port.
#[utoipa::path(put, path = "/input-ports/{id}/run-status", responses((status = OK, body = PortEntity)))]
async fn set_input_port_run_status(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<RunStatusEntity>,
) -> Result<Answer<PortEntity>> {
    call.answer(move |call| set(call, ItemKind::InputPort, &id, body)?.show(ItemKind::InputPort, &id, View::port)).await
}

/// Starts, stops or disables an output port.
#[utoipa::path(put, path = "/output-ports/{id}/run-status", responses((status = OK, body = PortEntity)))]
async fn set_output_port_run_status(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<RunStatusEntity>,
) -> Result<Answer<PortEntity>> {
    call.answer(move |call| set(call, ItemKind::OutputPort, &id, body)?.show(ItemKind::OutputPort, &id, View::port))
        .await
}

/// Enables or disables a service.
#[utoipa::path(put, path = "/controller-services/{id}/run-status", responses((status = OK, body = ControllerServiceEntity)))]
async fn set_service_run_status(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<RunStatusEntity>,
) -> Result<Answer<ControllerServiceEntity>> {
    enables(body.state)?;
    call.answer(move |call| set(call, ItemKind::Service, &id, body)?.show(ItemKind::Service, &id, View::service)).await
}

/// Ends the tasks of a processor that is stopping. Their FlowFiles go back to their queues.
#[utoipa::path(delete, path = "/processors/{id}/threads", responses((status = OK, body = ProcessorEntity)))]
async fn terminate_processor(call: Call, Path(id): Path<String>) -> Result<Answer<ProcessorEntity>> {
    call.answer(move |call| {
        call.control().terminate(&call.author(None), &call.resolve(ItemKind::Processor, &id)?)?;
        call.view().show(ItemKind::Processor, &id, View::processor)
    })
    .await
}

/// Starts, stops, enables or disables the processors and ports in a group, or those named.
#[utoipa::path(put, path = "/flow/process-groups/{id}", responses((status = OK, body = ScheduleComponentsEntity)))]
async fn schedule_group(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ScheduleComponentsEntity>,
) -> Result<Answer<ScheduleComponentsEntity>> {
    let command = command(body.state)?;
    call.answer(move |call| set_all(call, &id, body, |edit, group| edit.schedule(group, command))).await
}

/// Enables or disables the services in a group, or those named.
#[utoipa::path(put, path = "/flow/process-groups/{id}/controller-services", responses((status = OK, body = ScheduleComponentsEntity)))]
async fn activate_services(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ScheduleComponentsEntity>,
) -> Result<Answer<ScheduleComponentsEntity>> {
    let enabled = enables(body.state)?;
    call.answer(move |call| set_all(call, &id, body, |edit, group| edit.enable_services(group, enabled))).await
}

pub fn set<'c>(
    call: &'c Call,
    kind: ItemKind,
    id: &str,
    RunStatusEntity { revision, state }: RunStatusEntity,
) -> Result<View<'c>> {
    call.resolve(kind, id)?;
    if (kind, state) == (ItemKind::Processor, RequestedState::RunOnce) {
        call.edit_at(verb(state), id, revision, |_| Ok(()))?;
        call.control().run_once(id)?;
    } else {
        call.edit_at(verb(state), id, revision, |edit| schedule(edit, id, state))?;
    }
    Ok(call.view())
}

fn set_all(
    call: &Call,
    group: &str,
    ScheduleComponentsEntity { state, components, .. }: ScheduleComponentsEntity,
    whole_group: impl FnOnce(&mut Transaction, &str) -> millrace_control::Result<()>,
) -> Result<ScheduleComponentsEntity> {
    let group = call.resolve(ItemKind::Group, group)?;
    let label = format!("{} components", verb(state));
    match components {
        None => call.edit(None, &label, |edit| whole_group(edit, &group))?,
        Some(chosen) => call.edit_at_all(&label, &chosen, |edit| {
            chosen.keys().try_for_each(|id| match edit.is_within(id, &group) {
                true => edit.schedule(id, command(state)?),
                false => Err(millrace_control::Error::NotFound(format!("The group has no component '{id}'."))),
            })
        })?,
    }
    Ok(ScheduleComponentsEntity { id: Some(group), state, components: None })
}

fn enables(state: RequestedState) -> Result<bool> {
    match state {
        RequestedState::Enabled => Ok(true),
        RequestedState::Disabled => Ok(false),
        _ => Err(Error::bad_request("The state of a service is ENABLED or DISABLED.")),
    }
}

pub fn verb(state: RequestedState) -> &'static str {
    match state {
        RequestedState::Running | RequestedState::RunOnce => "Start",
        RequestedState::Stopped => "Stop",
        RequestedState::Enabled => "Enable",
        RequestedState::Disabled => "Disable",
    }
}
