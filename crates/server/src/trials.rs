//! Trying an expression or a processor on one FlowFile, without changing anything.

use std::collections::BTreeMap;

use axum::extract::{Path, State};
use base64::prelude::{BASE64_STANDARD, Engine};
use millrace_control::monitor::level_name;
use millrace_control::preview::{Excerpt, Mistake, Proposal, Sample, Specimen};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{App, Error, Json, Result, extract::GivenContent};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(evaluate_expression)).routes(routes!(preview_processor))
}

/// A queued FlowFile, or attributes and content.
#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowFileSource {
    connection_id: Option<String>,
    /// Without it, the first in the queue.
    uuid: Option<String>,
    attributes: Option<BTreeMap<String, String>>,
    #[serde(flatten)]
    content: GivenContent,
}

impl FlowFileSource {
    fn specimen(self) -> Result<Specimen> {
        match (self.connection_id, self.uuid, self.attributes, self.content.into_bytes()?) {
            (Some(queue), uuid, None, None) => Ok(Specimen::Queued { queue, uuid }),
            (None, None, attributes, content) => Ok(Specimen::Given(Sample {
                attributes: attributes.unwrap_or_default(),
                content: content.unwrap_or_default(),
            })),
            _ => Err(Error::bad_request("Give a connectionId, perhaps with a uuid, or else attributes and content.")),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EvaluationRequest {
    expression: String,
    /// Its parameters apply. The default is the root group.
    group_id: Option<String>,
    /// In place of `groupId`: its group's parameters apply, and the rules for dates of the NiFi that saved it.
    component_id: Option<String>,
    flow_file: Option<FlowFileSource>,
}

#[derive(Serialize, ToSchema)]
pub struct EvaluationResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ExpressionError>,
    attributes: BTreeMap<String, String>,
}

/// The offending character, if there is one, lies between `start` and `end`, in UTF-16 units.
#[derive(Serialize, ToSchema)]
pub struct ExpressionError {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<usize>,
}

impl ExpressionError {
    fn new(Mistake { message, offset }: Mistake, expression: &str) -> Self {
        let halves = offset.map(|offset| expression.split_at(expression.floor_char_boundary(offset)));
        let span = halves.map(|(before, rest)| {
            let start = before.encode_utf16().count();
            (start, start + rest.chars().next().map_or(0, char::len_utf16))
        });
        let (start, end) = span.unzip();
        Self { message, start, end }
    }
}

/// Evaluates an expression. Sensitive parameters and masked attributes stand for their masks.
#[utoipa::path(post, path = "/expressions/evaluate", tag = "Expressions", request_body = EvaluationRequest,
    responses((status = OK, body = EvaluationResult)))]
async fn evaluate_expression(
    State(app): State<App>,
    Json(request): Json<EvaluationRequest>,
) -> Result<Json<EvaluationResult>> {
    let EvaluationRequest { expression, group_id, component_id, flow_file } = request;
    let place = app.group_id(component_id.or(group_id).unwrap_or_else(|| "root".into()));
    app.blocking(move |control| {
        let evaluation = control.evaluate(&expression, &place, flow_file.unwrap_or_default().specimen()?)?;
        let (value, error) = match evaluation.outcome {
            Ok(value) => (Some(value), None),
            Err(mistake) => (None, Some(ExpressionError::new(mistake, &expression))),
        };
        Ok(Json(EvaluationResult { value, error, attributes: evaluation.attributes }))
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PreviewRequest {
    /// Unsaved changes. Null unsets a property.
    #[serde(default)]
    properties: BTreeMap<String, Option<String>>,
    annotation_data: Option<String>,
    flow_file: Option<FlowFileSource>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PreviewResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Previewed>,
    /// The first 100.
    outputs: Vec<PreviewOutput>,
    output_count: u64,
    /// Why it did not run, or did not finish.
    problems: Vec<String>,
    bulletins: Vec<PreviewBulletin>,
}

#[derive(Serialize, ToSchema)]
pub struct Previewed {
    attributes: BTreeMap<String, String>,
    size: u64,
    /// The start of the content.
    base64: String,
    truncated: bool,
}

#[derive(Serialize, ToSchema)]
pub struct PreviewOutput {
    relationship: String,
    #[serde(flatten)]
    flow_file: Previewed,
}

#[derive(Serialize, ToSchema)]
pub struct PreviewBulletin {
    level: &'static str,
    message: String,
}

impl From<Excerpt> for Previewed {
    fn from(Excerpt { attributes, size, content }: Excerpt) -> Self {
        Self { attributes, size, truncated: size > content.len() as u64, base64: BASE64_STANDARD.encode(content) }
    }
}

/// Shows what a processor would make of a FlowFile. One that works on files or other systems is refused with 409.
#[utoipa::path(post, path = "/processors/{id}/preview", tag = "Processors", request_body = PreviewRequest,
    responses((status = OK, body = PreviewResult)))]
async fn preview_processor(
    State(app): State<App>,
    Path(id): Path<String>,
    Json(request): Json<PreviewRequest>,
) -> Result<Json<PreviewResult>> {
    let proposal = Proposal { properties: request.properties, annotation: request.annotation_data };
    let specimen = request.flow_file.map(FlowFileSource::specimen).transpose()?;
    let preview = app.blocking(move |control| Ok(control.preview(&id, proposal, specimen)?)).await?;
    let outputs =
        preview.outputs.into_iter().map(|(relationship, file)| PreviewOutput { relationship, flow_file: file.into() });
    let bulletins = preview.bulletins.into_iter();
    Ok(Json(PreviewResult {
        input: preview.input.map(Previewed::from),
        outputs: outputs.collect(),
        output_count: preview.output_count,
        problems: preview.problems,
        bulletins: bulletins
            .map(|posted| PreviewBulletin { level: level_name(posted.level), message: posted.message })
            .collect(),
    }))
}
