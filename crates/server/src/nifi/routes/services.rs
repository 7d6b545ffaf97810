//! Lists of controller services, those of the whole instance, and what uses a service.

use millrace_flow::{Entry, Item};

use super::{
    components::{create, members},
    prelude::*,
    running::verb,
};
use crate::nifi::change::command;

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(list_services))
        .routes(routes!(list_instance_services))
        .routes(routes!(create_instance_service))
        .routes(routes!(get_references, schedule_references))
}

/// Lists the services that a group can use.
#[utoipa::path(get, path = "/flow/process-groups/{id}/controller-services", params(ServicesQuery),
    responses((status = OK, body = ControllerServicesEntity)))]
async fn list_services(
    call: Call,
    Path(id): Path<String>,
    Query(query): Query<ServicesQuery>,
) -> Result<Answer<ControllerServicesEntity>> {
    call.answer(move |call| {
        let (group, view) = (call.resolve(ItemKind::Group, &id)?, call.view());
        let mut entries = members(&view, &group, query.include_descendant_groups);
        if query.include_ancestor_groups != Some(false) {
            entries.extend(view.ancestors(&group).flat_map(|ancestor| view.children(&ancestor.id)));
        }
        Ok(services(&view, entries))
    })
    .await
}

/// Lists the services that belong to no group.
#[utoipa::path(get, path = "/flow/controller/controller-services", responses((status = OK, body = ControllerServicesEntity)))]
async fn list_instance_services(call: Call) -> Result<Answer<ControllerServicesEntity>> {
    call.answer(|call| {
        let view = call.view();
        Ok(services(&view, view.top_level().collect()))
    })
    .await
}

/// Adds a service that belongs to no group.
#[utoipa::path(post, path = "/controller/controller-services", responses((status = CREATED, body = ControllerServiceEntity)))]
async fn create_instance_service(
    call: Call,
    Json(body): Json<ControllerServiceChangeEntity>,
) -> Result<Answer<ControllerServiceEntity>> {
    call.created(|call| {
        let id = create(call, None, ItemKind::Service, Item::Service, body.parts())?;
        call.view().show(ItemKind::Service, &id, View::service)
    })
    .await
}

/// Lists what uses a service.
#[utoipa::path(get, path = "/controller-services/{id}/references",
    responses((status = OK, body = ControllerServiceReferencingComponentsEntity)))]
async fn get_references(
    call: Call,
    Path(id): Path<String>,
) -> Result<Answer<ControllerServiceReferencingComponentsEntity>> {
    call.answer(move |call| references(call, &id)).await
}

/// Starts, stops, enables or disables what uses a service.
#[utoipa::path(put, path = "/controller-services/{id}/references",
    responses((status = OK, body = ControllerServiceReferencingComponentsEntity)))]
async fn schedule_references(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<UpdateControllerServiceReferenceRequestEntity>,
) -> Result<Answer<ControllerServiceReferencingComponentsEntity>> {
    call.answer(move |call| {
        let (id, revisions) =
            (call.resolve(ItemKind::Service, &id)?, body.referencing_component_revisions.unwrap_or_default());
        let label = format!("{} what uses a service", verb(body.state));
        call.edit_at_all(&label, &revisions, |edit| edit.schedule_references(&id, command(body.state)?))?;
        references(call, &id)
    })
    .await
}

fn services(view: &View<'_>, entries: Vec<&Entry>) -> ControllerServicesEntity {
    let controller_services = view.show_all(ItemKind::Service, entries, View::service);
    ControllerServicesEntity { current_time: view.now.clone(), controller_services }
}

fn references(call: &Call, id: &str) -> Result<ControllerServiceReferencingComponentsEntity> {
    let users = call.view().users(&call.resolve(ItemKind::Service, id)?.into());
    Ok(ControllerServiceReferencingComponentsEntity { controller_service_referencing_components: users })
}
