//! Parameter contexts.

use millrace_flow::Item;

use super::{
    components::{create, remove, update},
    prelude::*,
};
use crate::nifi::change::ContextChange;

const KIND: ItemKind = ItemKind::ParameterContext;

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(list_contexts))
        .routes(routes!(create_context))
        .routes(routes!(get_context, update_context, delete_context))
        .routes(routes!(request_context_update))
        .routes(routes!(list_providers))
}

/// Lists the parameter contexts.
#[utoipa::path(get, path = "/flow/parameter-contexts", responses((status = OK, body = ParameterContextsEntity)))]
async fn list_contexts(call: Call) -> Result<Answer<ParameterContextsEntity>> {
    call.answer(|call| {
        let view = call.view().inside(&call.resolve(ItemKind::Group, "root")?)?;
        let parameter_contexts = view.show_all(KIND, view.top_level(), View::context);
        Ok(ParameterContextsEntity { parameter_contexts, current_time: view.now })
    })
    .await
}

/// Adds a parameter context.
#[utoipa::path(post, path = "/parameter-contexts", responses((status = CREATED, body = ParameterContextEntity)))]
async fn create_context(
    call: Call,
    Json(body): Json<ParameterContextChangeEntity>,
) -> Result<Answer<ParameterContextEntity>> {
    call.created(|call| {
        let id = create(call, None, KIND, Item::ParameterContext, parts(call, body)?)?;
        call.view().show(KIND, &id, View::context)
    })
    .await
}

/// Reads a parameter context.
#[utoipa::path(get, path = "/parameter-contexts/{id}", params(InheritedQuery), responses((status = OK, body = ParameterContextEntity)))]
async fn get_context(
    call: Call,
    Path(id): Path<String>,
    Query(query): Query<InheritedQuery>,
) -> Result<Answer<ParameterContextEntity>> {
    call.answer(move |call| {
        call.view().show(
            KIND,
            &id,
            if query.include_inherited_parameters { View::effective_context } else { View::context },
        )
    })
    .await
}

/// Changes a parameter context. Running components that use it are restarted.
#[utoipa::path(put, path = "/parameter-contexts/{id}", responses((status = OK, body = ParameterContextEntity)))]
async fn update_context(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ParameterContextChangeEntity>,
) -> Result<Answer<ParameterContextEntity>> {
    call.answer(move |call| updated(call, &id, body)).await
}

/// Does what a PUT does, and answers as a finished request.
#[utoipa::path(post, path = "/parameter-contexts/{id}/update-requests",
    responses((status = OK, body = ParameterContextUpdateRequestEntity)))]
async fn request_context_update(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ParameterContextChangeEntity>,
) -> Result<Answer<ParameterContextUpdateRequestEntity>> {
    call.finished_request(format!("/parameter-contexts/{id}/update-requests"), move |call, progress| {
        let before = call.control().snapshot();
        let ParameterContextEntity { envelope, component: parameter_context } = updated(call, &id, body)?;
        let view = call.view();
        let affected = before.affected_components(&id, view.get(&id)?)?;
        let referencing_components = affected.into_iter().map(|user| view.affected(user)).collect();
        let request = ParameterContextUpdateRequestDTO { progress, parameter_context, referencing_components };
        Ok(ParameterContextUpdateRequestEntity { parameter_context_revision: envelope.revision, request })
    })
    .await
}

/// Deletes a parameter context, and takes it from its groups. Nothing that uses it may be running.
#[utoipa::path(delete, path = "/parameter-contexts/{id}", params(RevisionQuery), responses((status = OK, body = DeletedEntity)))]
async fn delete_context(
    call: Call,
    Path(id): Path<String>,
    Query(revision): Query<RevisionQuery>,
) -> Result<Answer<DeletedEntity>> {
    call.answer(move |call| remove(call, KIND, &id, revision, View::context)).await
}

/// Lists the parameter providers that an imported flow brought.
#[utoipa::path(get, path = "/flow/parameter-providers", responses((status = OK, body = ParameterProvidersEntity)))]
async fn list_providers(call: Call) -> Result<Answer<ParameterProvidersEntity>> {
    call.answer(|call| {
        let view = call.view();
        let parameter_providers = view.top_level().filter_map(|entry| view.provider(entry)).collect();
        Ok(ParameterProvidersEntity { parameter_providers })
    })
    .await
}

fn updated(call: &Call, id: &str, body: ParameterContextChangeEntity) -> Result<ParameterContextEntity> {
    update(call, KIND, id, parts(call, body)?)?;
    call.view().show(KIND, id, View::context)
}

fn parts(call: &Call, body: ParameterContextChangeEntity) -> Result<(RevisionDTO, ContextChange)> {
    let (revision, change) = body.parts();
    Ok((revision, ContextChange::new(call.control(), change)?))
}
