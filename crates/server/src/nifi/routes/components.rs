//! Creating, reading, changing, deleting and listing, which are the same for each kind of component.

use millrace_control::{Error as Refusal, RunState, Snapshot};
use millrace_flow::{Entry, Id, Item, Part};
use serde::Serialize;

use super::prelude::*;
use crate::nifi::{
    call::title,
    change::{self, Change},
};

/// Declares the routes of one kind, in a module of this name. A kind that has a `$list` can be listed by group.
macro_rules! resource {
    // It belongs to no group, and is added elsewhere.
    (@add reporting_task, $($rest:tt)+) => {
        fn adding() -> Router {
            Router::new()
        }
    };
    (@add $name:ident, $folder:literal, $kind:ident, $body:ident, $entity:ident, $show:ident) => {
        fn adding() -> Router {
            Router::new().routes(routes!(add))
        }

        /// Adds one to a group.
        #[utoipa::path(post, path = concat!("/process-groups/{id}/", $folder), operation_id = concat!("create_", stringify!($name)),
            params(("id" = String, Path)), request_body = $body, responses((status = CREATED, body = $entity)))]
        async fn add(call: Call, Path(id): Path<String>, Json(body): Json<$body>) -> Result<Answer<$entity>> {
            call.created(move |call| {
                let group = call.resolve(ItemKind::Group, &id)?;
                let id = create(call, Some(&group), KIND, Item::$kind, body.parts())?;
                call.view().show(KIND, &id, View::$show)
            })
            .await
        }
    };
    ($name:ident, $folder:literal, $kind:ident, $body:ident => $entity:ident by $show:ident $(, $lister:ident $list:ident)?) => {
        mod $name {
            use super::*;

            const KIND: ItemKind = ItemKind::$kind;

            pub fn routes() -> Router {
                Router::new().routes(routes!(read, change, delete)).merge(adding())$(.routes(routes!($lister)))?
            }

            /// Reads one.
            #[utoipa::path(get, path = concat!("/", $folder, "/{id}"), operation_id = concat!("get_", stringify!($name)),
                params(("id" = String, Path)), responses((status = OK, body = $entity)))]
            async fn read(call: Call, Path(id): Path<String>) -> Result<Answer<$entity>> {
                call.answer(move |call| call.view().show(KIND, &id, View::$show)).await
            }

            /// Changes the members given, also while it runs.
            #[utoipa::path(put, path = concat!("/", $folder, "/{id}"), operation_id = concat!("update_", stringify!($name)),
                params(("id" = String, Path)), request_body = $body, responses((status = OK, body = $entity)))]
            async fn change(call: Call, Path(id): Path<String>, Json(body): Json<$body>) -> Result<Answer<$entity>> {
                call.answer(move |call| {
                    update(call, KIND, &id, body.parts())?;
                    call.view().show(KIND, &id, View::$show)
                })
                .await
            }

            /// Deletes it, unless it runs, holds data or is in use.
            #[utoipa::path(delete, path = concat!("/", $folder, "/{id}"), operation_id = concat!("delete_", stringify!($name)),
                params(("id" = String, Path), RevisionQuery), responses((status = OK, body = DeletedEntity)))]
            async fn delete(call: Call, Path(id): Path<String>, Query(revision): Query<RevisionQuery>) -> Result<Answer<DeletedEntity>> {
                call.answer(move |call| remove(call, KIND, &id, revision, View::$show)).await
            }

            resource!(@add $name, $folder, $kind, $body, $entity, $show);

            $(
            /// Lists those of a group.
            #[utoipa::path(get, path = concat!("/process-groups/{id}/", $folder), operation_id = concat!("list_", stringify!($name), "s"),
                params(("id" = String, Path), DescendantsQuery), responses((status = OK, body = $list)))]
            async fn $lister(call: Call, Path(id): Path<String>, Query(query): Query<DescendantsQuery>) -> Result<Answer<$list>> {
                call.answer(move |call| {
                    let group = call.resolve(ItemKind::Group, &id)?;
                    let view = call.view().inside(&group)?;
                    Ok(view.show_all(KIND, members(&view, &group, query.include_descendant_groups), View::$show).into())
                })
                .await
            }
            )?
        }
    };
}

pub fn routes() -> Router {
    let kinds = [
        processor::routes(),
        connection::routes(),
        input_port::routes(),
        output_port::routes(),
        funnel::routes(),
        label::routes(),
        group::routes(),
        remote_group::routes(),
        service::routes(),
        reporting_task::routes(),
    ];
    kinds.into_iter().fold(Router::new(), Router::merge)
}

resource!(processor, "processors", Processor, ProcessorChangeEntity => ProcessorEntity by processor, list ProcessorsEntity);
resource!(connection, "connections", Connection, ConnectionChangeEntity => ConnectionEntity by connection, list ConnectionsEntity);
resource!(input_port, "input-ports", InputPort, PortChangeEntity => PortEntity by port, list InputPortsEntity);
resource!(output_port, "output-ports", OutputPort, PortChangeEntity => PortEntity by port, list OutputPortsEntity);
resource!(funnel, "funnels", Funnel, FunnelChangeEntity => FunnelEntity by funnel, list FunnelsEntity);
resource!(label, "labels", Label, LabelChangeEntity => LabelEntity by label, list LabelsEntity);
resource!(group, "process-groups", Group, ProcessGroupChangeEntity => ProcessGroupEntity by group, list ProcessGroupsEntity);
resource!(remote_group, "remote-process-groups", RemoteGroup,
    RemoteProcessGroupChangeEntity => RemoteProcessGroupEntity by remote_group, list RemoteProcessGroupsEntity);
resource!(service, "controller-services", Service, ControllerServiceChangeEntity => ControllerServiceEntity by service);
resource!(reporting_task, "reporting-tasks", ReportingTask, ReportingTaskChangeEntity => ReportingTaskEntity by reporting_task);

pub fn create<C: Change>(
    call: &Call,
    group: Option<&str>,
    kind: ItemKind,
    item: fn(C::Part) -> Item,
    (revision, change): (RevisionDTO, C),
) -> Result<Id> {
    if revision.version != 0 {
        return Err(Error::bad_request(format_args!("The revision of a new {kind} must have version 0.")));
    }
    if change.id().is_some() {
        return Err(Error::bad_request(format_args!("A new {kind} is given its id. Leave it out.")));
    }
    let label = format!("Add {}", change.type_name().map_or_else(|| kind.to_string(), str::to_owned));
    call.edit(revision.client_id, &label, |edit| change::create(edit, group, item, change))
}

pub fn update<C: Change>(call: &Call, kind: ItemKind, id: &str, (revision, change): (RevisionDTO, C)) -> Result<()> {
    let id = call.resolve(kind, id)?;
    call.edit_at("Change", &id, revision, |edit| change::update(edit, kind, &id, change))
}

pub fn remove<'c, T: Part, E: Serialize>(
    call: &'c Call,
    kind: ItemKind,
    id: &str,
    RevisionQuery { version, client_id }: RevisionQuery,
    describe: impl FnOnce(&View<'c>, &Entry, &T) -> E,
) -> Result<DeletedEntity> {
    let id = call.resolve(kind, id)?;
    let entity = serde_json::to_value(call.view().show(kind, &id, describe)?).map_err(Error::internal)?;
    call.edit_at("Delete", &id, RevisionDTO { version, client_id, last_modifier: None }, |edit| {
        refuse_if_busy(edit, &id)?;
        if kind == ItemKind::ParameterContext {
            change::unbind_context(edit, &id)?;
        }
        edit.remove(&id)
    })?;
    Ok(entity.into())
}

/// Scripts rely on NiFi's refusal to delete what runs or what others lead to.
fn refuse_if_busy(flow: &Snapshot, id: &str) -> Result<(), Refusal> {
    let stoppable = |entry: &&Entry| entry.item.state().is_some();
    let name = title(flow.find(id)?);
    if let Some(entry) = flow.subtree(id).filter(stoppable).find(|entry| flow.run_state(&entry.id) == RunState::Running)
    {
        return Err(Refusal::Conflict(format!("{name} cannot be deleted while {} is running.", title(entry))));
    }
    if matches!(&flow.find(id)?.item, Item::Service(service) if !service.disabled) {
        return Err(Refusal::Conflict(format!("{name} cannot be deleted because it is not disabled.")));
    }
    if flow.incoming(id).any(|connection| connection.source != id) {
        return Err(Refusal::Conflict(format!(
            "{name} cannot be deleted because it is the destination of another component."
        )));
    }
    Ok(())
}

pub fn members<'f>(flow: &'f Snapshot, group: &'f str, with_descendants: bool) -> Vec<&'f Entry> {
    if with_descendants { flow.subtree(group).skip(1).collect() } else { flow.children(group).collect() }
}
