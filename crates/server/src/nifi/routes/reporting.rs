//! Listing, adding and starting reporting tasks.

use millrace_flow::Item;

use super::{components::create, prelude::*, running::set};

const KIND: ItemKind = ItemKind::ReportingTask;

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(list_reporting_tasks))
        .routes(routes!(create_reporting_task))
        .routes(routes!(set_reporting_task_run_status))
}

/// Lists the reporting tasks.
#[utoipa::path(get, path = "/flow/reporting-tasks", responses((status = OK, body = ReportingTasksEntity)))]
async fn list_reporting_tasks(call: Call) -> Result<Answer<ReportingTasksEntity>> {
    call.answer(|call| {
        let view = call.view();
        let reporting_tasks = view.show_all(KIND, view.top_level(), View::reporting_task);
        Ok(ReportingTasksEntity { current_time: view.now.clone(), reporting_tasks })
    })
    .await
}

/// Adds a reporting task.
#[utoipa::path(post, path = "/controller/reporting-tasks", responses((status = CREATED, body = ReportingTaskEntity)))]
async fn create_reporting_task(
    call: Call,
    Json(body): Json<ReportingTaskChangeEntity>,
) -> Result<Answer<ReportingTaskEntity>> {
    call.created(|call| {
        let id = create(call, None, KIND, Item::ReportingTask, body.parts())?;
        call.view().show(KIND, &id, View::reporting_task)
    })
    .await
}

/// Starts, stops or disables a reporting task.
#[utoipa::path(put, path = "/reporting-tasks/{id}/run-status", responses((status = OK, body = ReportingTaskEntity)))]
async fn set_reporting_task_run_status(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<RunStatusEntity>,
) -> Result<Answer<ReportingTaskEntity>> {
    call.answer(move |call| set(call, KIND, &id, body)?.show(KIND, &id, View::reporting_task)).await
}
