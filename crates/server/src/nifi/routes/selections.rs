//! Selections of components: the clipboard, and NiFi's snippets.

use std::{collections::BTreeMap, sync::Arc};

use millrace_control::{ExportForm, Transaction};
use millrace_flow::Position;

use super::{prelude::*, transfer::open_json};
use crate::nifi::clipboard;

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(copy))
        .routes(routes!(paste))
        .routes(routes!(create_snippet))
        .routes(routes!(move_snippet, delete_snippet))
        .routes(routes!(copy_snippet))
}

/// Writes components of a group as clipboard JSON.
#[utoipa::path(post, path = "/process-groups/{id}/copy", responses((status = OK, body = CopyResponseEntity)))]
async fn copy(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<CopyRequestEntity>,
) -> Result<Answer<CopyResponseEntity>> {
    call.answer(move |call| {
        let (view, ids) = (call.view(), Vec::from_iter(body.lists().into_iter().flatten().flatten().cloned()));
        require_members(&view, &call.resolve(ItemKind::Group, &id)?, &ids)?;
        let definition = call.control().export(&view.copy(&ids)?, ExportForm::Definition)?;
        Ok(clipboard::from_definition(serde_json::from_str(&definition.text).map_err(Error::internal)?))
    })
    .await
}

/// Adds what clipboard JSON holds, ours or NiFi's, to a group.
#[utoipa::path(put, path = "/process-groups/{id}/paste", responses((status = OK, body = PasteResponseEntity)))]
async fn paste(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<PasteRequestEntity>,
) -> Result<Answer<PasteResponseEntity>> {
    call.answer(move |call| {
        let group = call.resolve(ItemKind::Group, &id)?;
        let flow = open_json(call, "copyResponse", &clipboard::to_definition(body.copy_response))?.flow;
        let revisions = body.revision.map(|revision| (group.clone(), revision)).into_iter().collect();
        let added =
            call.edit_at_all("Paste", &revisions, |edit| edit.paste(&group, flow, body.origin.map(Into::into)))?;
        if added.is_empty() {
            return Err(Error::bad_request("The clipboard holds nothing to paste."));
        }
        let view = call.view().inside(&group)?;
        Ok(PasteResponseEntity { flow: view.added(&added), revision: view.revision_of(&group) })
    })
    .await
}

/// Names a selection, for the calls that move, copy or delete it.
#[utoipa::path(post, path = "/snippets", responses((status = CREATED, body = SnippetEntity)))]
async fn create_snippet(
    call: Call,
    Json(SnippetEntity { mut snippet }): Json<SnippetEntity>,
) -> Result<Answer<SnippetEntity>> {
    call.created(|call| {
        snippet.parent_group_id = call.resolve(ItemKind::Group, &snippet.parent_group_id)?;
        require_members(&call.view(), &snippet.parent_group_id, &Vec::from_iter(revisions(&snippet).into_keys()))?;
        snippet.id = uuid::Uuid::new_v4().to_string();
        snippet.uri = call.caller.uri(format_args!("/snippets/{}", snippet.id));
        call.remembered.snippets.keep(snippet.id.clone(), Arc::new(snippet.clone()));
        Ok(SnippetEntity { snippet })
    })
    .await
}

/// Moves a snippet's components to the group `parentGroupId`.
#[utoipa::path(put, path = "/snippets/{id}", responses((status = OK, body = SnippetEntity)))]
async fn move_snippet(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<SnippetEntity>,
) -> Result<Answer<SnippetEntity>> {
    call.answer(move |call| {
        let parent_group_id = call.resolve(ItemKind::Group, &body.snippet.parent_group_id)?;
        let snippet = use_snippet(call, &id, "Move components", |edit, ids| edit.move_into(ids, &parent_group_id))?;
        Ok(SnippetEntity { snippet: SnippetDTO { parent_group_id, ..snippet } })
    })
    .await
}

/// Deletes a snippet's components.
#[utoipa::path(delete, path = "/snippets/{id}", responses((status = OK, body = SnippetEntity)))]
async fn delete_snippet(call: Call, Path(id): Path<String>) -> Result<Answer<SnippetEntity>> {
    call.answer(move |call| Ok(SnippetEntity { snippet: use_snippet(call, &id, "Delete components", remove_all)? }))
        .await
}

/// Copies a snippet's components into a group, with their secrets.
#[utoipa::path(post, path = "/process-groups/{id}/snippet-instance", responses((status = CREATED, body = FlowEntity)))]
async fn copy_snippet(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<CopySnippetRequestEntity>,
) -> Result<Answer<FlowEntity>> {
    call.created(move |call| {
        let (group, snippet) = (call.resolve(ItemKind::Group, &id)?, call.remembered.snippets.get(&body.snippet_id)?);
        let (ids, origin) =
            (Vec::from_iter(revisions(&snippet).into_keys()), Position { x: body.origin_x, y: body.origin_y });
        let added = call.edit(None, "Copy components", |edit| edit.duplicate(&ids, &group, Some(origin)))?;
        Ok(FlowEntity { flow: call.view().inside(&group)?.added(&added) })
    })
    .await
}

pub fn remove_all(edit: &mut Transaction, ids: &[String]) -> millrace_control::Result<()> {
    ids.iter().try_for_each(|id| edit.remove(id))
}

/// Edits a snippet's components if none has changed since it was made, and then forgets it.
fn use_snippet(
    call: &Call,
    id: &str,
    label: &str,
    change: impl FnOnce(&mut Transaction, &[String]) -> millrace_control::Result<()>,
) -> Result<SnippetDTO> {
    let revisions = revisions(&*call.remembered.snippets.get(id)?);
    call.edit_at_all(label, &revisions, |edit| change(edit, &Vec::from_iter(revisions.keys().cloned())))?;
    call.remembered.snippets.take(id).map(Arc::unwrap_or_clone)
}

fn revisions(snippet: &SnippetDTO) -> BTreeMap<String, RevisionDTO> {
    snippet.members.lists().into_iter().flat_map(Clone::clone).collect()
}

fn require_members(view: &View<'_>, group: &str, ids: &[String]) -> Result<()> {
    match ids.iter().find(|id| view.entry(id).is_none_or(|entry| entry.parent.as_deref() != Some(group))) {
        Some(id) => Err(Error::not_found(format_args!("The group '{group}' has no component '{id}'."))),
        None => Ok(()),
    }
}
