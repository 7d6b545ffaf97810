//! Clearing bulletins, as NiFi has it.

use std::collections::HashSet;

use jiff::Timestamp;

use super::prelude::*;

macro_rules! clearable {
    ($($name:ident: $folder:literal $kind:ident;)+) => {
        pub fn routes() -> Router {
            Router::new().routes(routes!(clear_group_bulletins))$(.routes(routes!($name)))+
        }

        $(
        /// Takes its bulletins up to a time off the board, and acknowledges the stored ones.
        #[utoipa::path(post, path = concat!("/", $folder, "/{id}/bulletins/clear-requests"), params(("id" = String, Path)),
            request_body = ClearBulletinsRequestEntity, responses((status = OK, body = ClearBulletinsResultEntity)))]
        async fn $name(call: Call, Path(id): Path<String>, Json(body): Json<ClearBulletinsRequestEntity>) -> Result<Answer<ClearBulletinsResultEntity>> {
            call.answer(move |call| {
                let id = call.resolve(ItemKind::$kind, &id)?;
                clear(call, [id.clone()].into(), &body.from_timestamp, id)
            })
            .await
        }
        )+
    };
}

clearable! {
    clear_processor_bulletins: "processors" Processor;
    clear_input_port_bulletins: "input-ports" InputPort;
    clear_output_port_bulletins: "output-ports" OutputPort;
    clear_service_bulletins: "controller-services" Service;
    clear_reporting_task_bulletins: "reporting-tasks" ReportingTask;
}

/// Clears the bulletins of everything in a group, or of the components named.
#[utoipa::path(post, path = "/flow/process-groups/{id}/bulletins/clear-requests", responses((status = OK, body = ClearBulletinsResultEntity)))]
async fn clear_group_bulletins(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ClearBulletinsRequestEntity>,
) -> Result<Answer<ClearBulletinsResultEntity>> {
    call.answer(move |call| {
        let (id, flow) = (call.resolve(ItemKind::Group, &id)?, call.control().snapshot());
        let inside = flow.subtree(&id).map(|entry| entry.id.to_string());
        let sources = inside.filter(|id| body.components.as_ref().is_none_or(|named| named.contains(id))).collect();
        clear(call, sources, &body.from_timestamp, id)
    })
    .await
}

fn clear(
    call: &Call,
    sources: HashSet<String>,
    until: &str,
    component_id: String,
) -> Result<ClearBulletinsResultEntity> {
    let until: Timestamp = until
        .parse()
        .map_err(|error| Error::bad_request(format_args!("fromTimestamp is not an ISO 8601 time: {error}")))?;
    let bulletins_cleared = call.lookout().clear_bulletins(&call.caller.user, &sources, until.as_millisecond())?;
    Ok(ClearBulletinsResultEntity {
        bulletins_cleared,
        bulletins: call.view().bulletins_of(&component_id),
        component_id,
    })
}
