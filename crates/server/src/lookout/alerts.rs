//! The messages that alerts have led to, and the channels that they go through.

use axum::extract::{Path, State};
use millrace_control::lookout::{Delivery, Message};
use millrace_services::{Alert, NoticeKind, Quote};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{App, Json, Result};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_alert_messages)).routes(routes!(test_alert_channel))
}

/// What is, or was, wrong with one thing. Times are in milliseconds since 1970.
#[derive(Serialize, ToSchema)]
pub struct AlertDTO {
    source: String,
    title: String,
    summary: String,
    began: i64,
    ended: Option<i64>,
    link: String,
    bulletins: Vec<QuotedBulletinDTO>,
}

#[derive(Serialize, ToSchema)]
pub struct QuotedBulletinDTO {
    message: String,
    count: u64,
    link: String,
}

impl From<Alert> for AlertDTO {
    fn from(Alert { source, title, summary, began, ended, link, bulletins }: Alert) -> Self {
        let quote = |Quote { message, count, link }| QuotedBulletinDTO { message, count, link };
        Self { source, title, summary, began, ended, link, bulletins: bulletins.into_iter().map(quote).collect() }
    }
}

#[derive(Serialize, ToSchema)]
pub struct AlertMessageDTO {
    id: String,
    time: i64,
    /// `ALERT`, `RECOVERY`, `HEARTBEAT` or `TEST`.
    #[schema(value_type = String)]
    kind: NoticeKind,
    subject: String,
    alerts: Vec<AlertDTO>,
    /// How many more alerts it is about than it lists.
    omitted: usize,
    deliveries: Vec<DeliveryDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeliveryDTO {
    channel_id: String,
    channel_name: String,
    attempts: u32,
    /// When the last attempt ended.
    tried: Option<i64>,
    /// Why that failed.
    error: Option<String>,
    /// Absent once it is delivered, or given up.
    next_try: Option<i64>,
}

impl From<Delivery> for DeliveryDTO {
    fn from(Delivery { channel_id, channel_name, attempts, tried, error, next_try }: Delivery) -> Self {
        Self { channel_id, channel_name, attempts, tried, error, next_try }
    }
}

impl From<Message> for AlertMessageDTO {
    fn from(Message { notice, deliveries, .. }: Message) -> Self {
        Self {
            id: notice.id,
            time: notice.time,
            kind: notice.kind,
            subject: notice.subject,
            alerts: notice.alerts.into_iter().map(Into::into).collect(),
            omitted: notice.omitted,
            deliveries: deliveries.into_iter().map(Into::into).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct AlertMessagesEntity {
    /// The newest first.
    messages: Vec<AlertMessageDTO>,
}

/// Lists the last 200 messages, and what became of each.
#[utoipa::path(get, path = "/alerts/messages", tag = "Alerts", responses((status = OK, body = AlertMessagesEntity)))]
async fn list_alert_messages(State(app): State<App>) -> Result<Json<AlertMessagesEntity>> {
    let messages = app.with_lookout(|lookout| Ok(lookout.messages())).await?;
    Ok(Json(AlertMessagesEntity { messages: messages.into_iter().map(Into::into).collect() }))
}

/// Sends a test through the service with this id, and answers with the outcome.
#[utoipa::path(post, path = "/alerts/channels/{id}/tests", tag = "Alerts", responses((status = OK, body = DeliveryDTO)))]
async fn test_alert_channel(State(app): State<App>, Path(id): Path<String>) -> Result<Json<DeliveryDTO>> {
    Ok(Json(app.with_lookout(move |lookout| lookout.test_channel(&id)).await?.into()))
}
