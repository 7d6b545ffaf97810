//! Flow files in and out.

use axum::{
    extract::{Multipart, multipart::MultipartError},
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use millrace_control::ExportForm;
use millrace_flow::Opened;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::prelude::*;

pub fn routes() -> Router {
    Router::new()
        .routes(routes!(upload_group))
        .routes(routes!(import_group))
        .routes(routes!(download_group))
        .routes(routes!(replace_group))
        .routes(routes!(request_group_replacement))
}

/// Adds a flow file of any form as a new, stopped group.
#[utoipa::path(post, path = "/process-groups/{id}/process-groups/upload",
    request_body(content = UploadForm, content_type = "multipart/form-data"), responses((status = CREATED, body = ImportedGroupEntity)))]
async fn upload_group(call: Call, Path(id): Path<String>, form: Multipart) -> Result<Answer<ImportedGroupEntity>> {
    let form = read_form(form).await?;
    call.created(move |call| {
        let (file_name, bytes) =
            form.file.ok_or_else(|| Error::bad_request("The form must have a part named 'file'."))?;
        let opened = call.control().open_flow(&file_name, &bytes, form.key.as_deref())?;
        let position = PositionDTO { x: form.position_x.unwrap_or_default(), y: form.position_y.unwrap_or_default() };
        import(call, form.client_id, &id, opened, form.group_name.as_deref(), position)
    })
    .await
}

/// Adds a flow definition as a new, stopped group.
#[utoipa::path(post, path = "/process-groups/{id}/process-groups/import", responses((status = CREATED, body = ImportedGroupEntity)))]
async fn import_group(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ProcessGroupUploadEntity>,
) -> Result<Answer<ImportedGroupEntity>> {
    call.created(move |call| {
        let opened = open_json(call, "flowSnapshot", &body.flow_snapshot)?;
        import(call, None, &id, opened, body.group_name.as_deref(), body.position.unwrap_or_default())
    })
    .await
}

/// Downloads a group, without its secrets.
#[utoipa::path(get, path = "/process-groups/{id}/download", params(DownloadQuery), responses((status = OK, body = String)))]
async fn download_group(call: Call, Path(id): Path<String>, Query(query): Query<DownloadQuery>) -> Result<Response> {
    let (form, extension, media_type) = match query.format {
        Some(DownloadFormat::Yaml) => (ExportForm::Yaml, "yaml", "application/yaml"),
        Some(DownloadFormat::Json) | None => (ExportForm::Definition, "json", "application/json"),
    };
    call.blocking(move |call| {
        let flow = call.view().extract(&call.resolve(ItemKind::Group, &id)?, query.include_referenced_services)?;
        let export = call.control().export(&flow, form)?;
        Ok(attachment(&format!("{}.{extension}", flow.root.name), media_type, export.text.into()))
    })
    .await
}

/// Replaces a group's contents. What is in both keeps its id, queue and state.
#[utoipa::path(put, path = "/process-groups/{id}/flow-contents", responses((status = OK, body = ProcessGroupReplacedEntity)))]
async fn replace_group(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ProcessGroupImportEntity>,
) -> Result<Answer<ProcessGroupReplacedEntity>> {
    call.answer(move |call| Ok(ProcessGroupReplacedEntity { process_group_revision: replace(call, &id, body)?.1 }))
        .await
}

/// Replaces a group's contents, and answers as a finished request.
#[utoipa::path(post, path = "/process-groups/{id}/replace-requests", responses((status = OK, body = ProcessGroupReplaceRequestEntity)))]
async fn request_group_replacement(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ProcessGroupImportEntity>,
) -> Result<Answer<ProcessGroupReplaceRequestEntity>> {
    call.finished_request("/process-groups/replace-requests".into(), move |call, progress| {
        let (process_group_id, process_group_revision) = replace(call, &id, body)?;
        let request = ProcessGroupReplaceRequestDTO { progress, process_group_id };
        Ok(ProcessGroupReplaceRequestEntity { process_group_revision, request })
    })
    .await
}

fn replace(call: &Call, group: &str, body: ProcessGroupImportEntity) -> Result<(String, RevisionDTO)> {
    let group = call.resolve(ItemKind::Group, group)?;
    let flow = open_json(call, "versionedFlowSnapshot", &body.versioned_flow_snapshot)?.flow;
    call.edit_at("Replace", &group, body.process_group_revision, |edit| edit.replace(&group, flow))?;
    let revision = call.view().revision_of(&group);
    Ok((group, revision))
}

pub fn import(
    call: &Call,
    client_id: Option<String>,
    parent: &str,
    Opened { flow, warnings, .. }: Opened,
    name: Option<&str>,
    position: PositionDTO,
) -> Result<ImportedGroupEntity> {
    let (parent, name) = (call.resolve(ItemKind::Group, parent)?, name.filter(|name| !name.trim().is_empty()));
    let label = format!("Import {}", name.unwrap_or(&flow.root.name));
    let id = call.edit(client_id, &label, |edit| edit.import(&parent, flow, name, position.into()))?;
    Ok(ImportedGroupEntity { group: call.view().show(ItemKind::Group, &id, View::group)?, warnings })
}

/// Opens a flow that is a member of a request's body.
pub fn open_json(call: &Call, member: &str, definition: &Value) -> Result<Opened> {
    Ok(call.control().open_flow(member, definition.to_string().as_bytes(), None)?)
}

pub fn attachment(file_name: &str, media_type: &str, content: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(file_name, NON_ALPHANUMERIC));
    ([(CONTENT_TYPE, media_type), (CONTENT_DISPOSITION, &disposition)], content).into_response()
}

async fn read_form(mut parts: Multipart) -> Result<UploadForm> {
    let refused = |error: MultipartError| Error::new(error.status(), error.body_text());
    let number = |text: String| match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(Some(number)),
        _ => Err(Error::bad_request(format_args!("The position '{text}' is not a number."))),
    };
    let mut form = UploadForm::default();
    while let Some(part) = parts.next_field().await.map_err(refused)? {
        let name = part.name().unwrap_or_default().to_owned();
        if name == "file" {
            form.file = Some((part.file_name().unwrap_or("file").into(), part.bytes().await.map_err(refused)?));
            continue;
        }
        let text = part.text().await.map_err(refused)?;
        match name.as_str() {
            "groupName" => form.group_name = Some(text),
            "positionX" => form.position_x = number(text)?,
            "positionY" => form.position_y = number(text)?,
            "clientId" => form.client_id = Some(text),
            "key" => form.key = Some(text),
            _ => {}
        }
    }
    Ok(form)
}
