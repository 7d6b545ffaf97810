//! Editing as NiFi cannot: several changes at once, undo, and setting up an imported group.

use millrace_control::{EditRecord, Error as Refusal, Transaction};
use millrace_flow::{Id, Item};

use super::{prelude::*, selections::remove_all};
use crate::nifi::{
    call::find,
    change::{self, Change},
};

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(edit_group))
        .routes(routes!(undo_history))
        .routes(routes!(undo))
        .routes(routes!(redo))
        .routes(routes!(needs))
        .routes(routes!(replace_text))
}

/// Makes several changes as one step of undo, and answers with what it created. It needs no revisions.
#[utoipa::path(post, path = "/process-groups/{id}/edits", responses((status = OK, body = FlowEntity)))]
async fn edit_group(call: Call, Path(id): Path<String>, Json(batch): Json<BatchEdit>) -> Result<Answer<FlowEntity>> {
    call.answer(move |call| {
        let group = call.resolve(ItemKind::Group, &id)?;
        let mut created = Vec::new();
        call.edit(None, &batch.label, |edit| {
            Batch { edit, created: Some((&group, &mut created)) }.apply(batch.create)?;
            Batch { edit, created: None }.apply(batch.update)?;
            if let Some(MoveRequest { ids, group_id }) = batch.r#move {
                let destination = find(edit, ItemKind::Group, &group_id)?.id.clone();
                edit.move_into(&ids, &destination)?;
            }
            remove_all(edit, &batch.delete.unwrap_or_default())
        })?;
        Ok(FlowEntity { flow: call.view().added(&created) })
    })
    .await
}

/// Creates components in a group and notes their ids, or else updates them.
struct Batch<'a> {
    edit: &'a mut Transaction,
    created: Option<(&'a str, &'a mut Vec<Id>)>,
}

impl Batch<'_> {
    fn apply(mut self, changes: Option<ComponentChanges>) -> Result<(), Refusal> {
        let Some(changes) = changes else { return Ok(()) };
        self.each(ItemKind::Group, Item::Group, changes.process_groups)?;
        self.each(ItemKind::RemoteGroup, Item::RemoteGroup, changes.remote_process_groups)?;
        self.each(ItemKind::Processor, Item::Processor, changes.processors)?;
        self.each(ItemKind::InputPort, Item::InputPort, changes.input_ports)?;
        self.each(ItemKind::OutputPort, Item::OutputPort, changes.output_ports)?;
        self.each(ItemKind::Funnel, Item::Funnel, changes.funnels)?;
        self.each(ItemKind::Label, Item::Label, changes.labels)?;
        self.each(ItemKind::Connection, Item::Connection, changes.connections)
    }

    fn each<C: Change>(&mut self, kind: ItemKind, item: fn(C::Part) -> Item, changes: Vec<C>) -> Result<(), Refusal> {
        for change in changes {
            match &mut self.created {
                Some((group, ids)) => ids.push(change::create(self.edit, Some(group), item, change)?),
                None => {
                    let id = find(self.edit, kind, change.id().unwrap_or_default())?.id.clone();
                    change::update(self.edit, kind, &id, change)?;
                }
            }
        }
        Ok(())
    }
}

/// Tells what undo and redo would do next.
#[utoipa::path(get, path = "/flow/history/undo", responses((status = OK, body = UndoHistoryEntity)))]
async fn undo_history(call: Call) -> Result<Answer<UndoHistoryEntity>> {
    call.answer(|call| {
        let history = call.control().history()?;
        let next = |records: Vec<EditRecord>| records.into_iter().next().map(described);
        Ok(UndoHistoryEntity { undo: next(history.undo), redo: next(history.redo) })
    })
    .await
}

/// Takes back the last edit, whoever made it.
#[utoipa::path(post, path = "/flow/undo", responses((status = OK, body = EditDTO)))]
async fn undo(call: Call) -> Result<Answer<EditDTO>> {
    call.answer(|call| Ok(described(call.control().undo(&call.author(None))?))).await
}

/// Makes the last undone edit again.
#[utoipa::path(post, path = "/flow/redo", responses((status = OK, body = EditDTO)))]
async fn redo(call: Call) -> Result<Answer<EditDTO>> {
    call.answer(|call| Ok(described(call.control().redo(&call.author(None))?))).await
}

/// Tells what a group lacks before it can run.
#[utoipa::path(get, path = "/process-groups/{id}/needs", responses((status = OK, body = NeedsEntity)))]
async fn needs(call: Call, Path(id): Path<String>) -> Result<Answer<NeedsEntity>> {
    call.answer(move |call| call.view().needs_of(&call.resolve(ItemKind::Group, &id)?)).await
}

/// Replaces a path, a host or other text everywhere in a group, as one step of undo.
#[utoipa::path(post, path = "/process-groups/{id}/replace-text", responses((status = OK, body = ReplaceTextResult)))]
async fn replace_text(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ReplaceTextRequest>,
) -> Result<Answer<ReplaceTextResult>> {
    call.answer(move |call| {
        let group = call.resolve(ItemKind::Group, &id)?;
        let changed = call.edit(None, "Replace text", |edit| edit.replace_text(&group, &body.find, &body.replace))?;
        Ok(ReplaceTextResult { changed })
    })
    .await
}

fn described(record: EditRecord) -> EditDTO {
    EditDTO { label: record.name, group_id: record.group.as_deref().map(str::to_owned) }
}
