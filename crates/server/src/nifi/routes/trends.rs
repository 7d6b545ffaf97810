//! Status history, predictions and bottlenecks.

use super::prelude::*;
use crate::nifi::call::find;

/// Declares the route of each kind's history, and `history_routes`, which has them all.
macro_rules! histories {
    ($($name:ident: $kind:ident at $path:literal,)+) => {
        $(
            /// Reads the history of its figures.
            #[utoipa::path(get, path = $path, params(StatusHistoryQuery), responses((status = OK, body = StatusHistoryEntity)))]
            async fn $name(
                call: Call,
                Path(id): Path<String>,
                Query(query): Query<StatusHistoryQuery>,
            ) -> Result<Answer<StatusHistoryEntity>> {
                history(call, ItemKind::$kind, id, query).await
            }
        )+

        fn history_routes() -> Router {
            Router::new()$(.routes(routes!($name)))+
        }
    };
}

histories! {
    processor_status_history: Processor at "/flow/processors/{id}/status/history",
    connection_status_history: Connection at "/flow/connections/{id}/status/history",
    group_status_history: Group at "/flow/process-groups/{id}/status/history",
    remote_group_status_history: RemoteGroup at "/flow/remote-process-groups/{id}/status/history",
    input_port_status_history: InputPort at "/flow/input-ports/{id}/status/history",
    output_port_status_history: OutputPort at "/flow/output-ports/{id}/status/history",
}

pub fn routes() -> Router {
    history_routes()
        .routes(routes!(node_status_history))
        .routes(routes!(remote_group_status))
        .routes(routes!(connection_statistics))
        .routes(routes!(bottlenecks))
}

async fn history(
    call: Call,
    kind: ItemKind,
    id: String,
    query: StatusHistoryQuery,
) -> Result<Answer<StatusHistoryEntity>> {
    call.answer(move |call| {
        let view = call.view();
        view.status_history(Some(find(&view, kind, &id)?), query)
    })
    .await
}

/// Reads the history of the node's CPU, memory and disk.
#[utoipa::path(get, path = "/controller/status/history", params(StatusHistoryQuery),
    responses((status = OK, body = StatusHistoryEntity)))]
async fn node_status_history(
    call: Call,
    Query(query): Query<StatusHistoryQuery>,
) -> Result<Answer<StatusHistoryEntity>> {
    call.answer(move |call| call.view().status_history(None, query)).await
}

/// Reads a remote group's figures.
#[utoipa::path(get, path = "/flow/remote-process-groups/{id}/status",
    responses((status = OK, body = RemoteProcessGroupStatusEntity)))]
async fn remote_group_status(call: Call, Path(id): Path<String>) -> Result<Answer<RemoteProcessGroupStatusEntity>> {
    call.answer(move |call| {
        let status = call.view().show(ItemKind::RemoteGroup, &id, View::remote_group_status)?;
        Ok(RemoteProcessGroupStatusEntity::new(&id, status))
    })
    .await
}

/// Predicts when a connection will be full.
#[utoipa::path(get, path = "/flow/connections/{id}/statistics", responses((status = OK, body = ConnectionStatisticsEntity)))]
async fn connection_statistics(call: Call, Path(id): Path<String>) -> Result<Answer<ConnectionStatisticsEntity>> {
    call.answer(move |call| {
        let statistics = call.view().show(ItemKind::Connection, &id, View::connection_statistics)?;
        let statistics = statistics.ok_or_else(|| Error::conflict("Prediction is turned off in the settings."))?;
        Ok(ConnectionStatisticsEntity { can_read: true, connection_statistics: statistics })
    })
    .await
}

/// Tells where a group's time goes, and which steps limit it.
#[utoipa::path(get, path = "/flow/process-groups/{id}/bottlenecks", responses((status = OK, body = BottlenecksEntity)))]
async fn bottlenecks(call: Call, Path(id): Path<String>) -> Result<Answer<BottlenecksEntity>> {
    call.answer(move |call| call.view().bottlenecks(&call.resolve(ItemKind::Group, &id)?)).await
}
