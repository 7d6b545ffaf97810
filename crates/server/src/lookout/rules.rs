//! Alert rules, and muting them.

use axum::extract::{Path, State};
use millrace_control::lookout::{Rule, RuleKind, RuleStatus};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::alerts::AlertDTO;
use crate::{App, Created, Json, Result};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_alert_rules, create_alert_rule))
        .routes(routes!(replace_alert_rule, delete_alert_rule))
        .routes(routes!(mute_alerts))
}

/// Declares a kind's name in JSON, and its conversions.
macro_rules! kinds {
    ($($kind:ident),+) => {
        /// The threshold of `QUEUE_LEVEL` is a share of a queue's limit or a count, and that of `DISK` a share. Every
        /// other is a duration.
        #[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
        pub enum AlertRuleKind { $($kind),+ }

        impl From<RuleKind> for AlertRuleKind {
            fn from(kind: RuleKind) -> Self {
                match kind { $(RuleKind::$kind => Self::$kind),+ }
            }
        }

        impl From<AlertRuleKind> for RuleKind {
            fn from(kind: AlertRuleKind) -> Self {
                match kind { $(AlertRuleKind::$kind => Self::$kind),+ }
            }
        }
    };
}

kinds!(Errors, QueueLevel, BackPressure, OldestFlowFile, Silence, Disk, Certificate, Heartbeat);

/// Durations are spelled as in a flow, such as `5 mins`.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AlertRuleDTO {
    name: String,
    kind: AlertRuleKind,
    threshold: String,
    /// The id of the one group, component or connection that it watches.
    scope: Option<String>,
    /// For errors: what a message must have in it, in any case.
    containing: Option<String>,
    /// For errors: whether warnings count too.
    warnings: Option<bool>,
    /// The ids of services.
    channels: Vec<String>,
    /// How long news is gathered before it is sent: a minute unless it is set.
    digest: Option<String>,
    /// How often an alert that lasts is told again: never unless it is set.
    reminder: Option<String>,
    /// Whether the end of an alert is told: true unless it is set.
    recovery: Option<bool>,
}

impl From<AlertRuleDTO> for Rule {
    fn from(
        AlertRuleDTO { name, kind, threshold, scope, containing, warnings, channels, digest, reminder, recovery }: AlertRuleDTO,
    ) -> Self {
        let (kind, containing, warnings) = (kind.into(), containing.unwrap_or_default(), warnings.unwrap_or(false));
        let (digest, recovery) = (digest.unwrap_or("1 min".into()), recovery.unwrap_or(true));
        Self { name, kind, threshold, scope, containing, warnings, channels, digest, reminder, recovery }
    }
}

impl From<Rule> for AlertRuleDTO {
    fn from(
        Rule { name, kind, threshold, scope, containing, warnings, channels, digest, reminder, recovery }: Rule,
    ) -> Self {
        let (kind, containing, warnings) = (kind.into(), Some(containing), Some(warnings));
        Self {
            name,
            kind,
            threshold,
            scope,
            containing,
            warnings,
            channels,
            digest: Some(digest),
            reminder,
            recovery: Some(recovery),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AlertRuleEntity {
    id: String,
    rule: AlertRuleDTO,
    /// The name of what it watches.
    scope_name: Option<String>,
    /// In milliseconds since 1970.
    muted_until: Option<i64>,
    /// What has left the flow since it was written.
    problem: Option<String>,
    /// What is wrong now, whether or not that has been sent.
    alerts: Vec<AlertDTO>,
}

impl From<RuleStatus> for AlertRuleEntity {
    fn from(RuleStatus { id, rule, scope, muted_until, problem, open }: RuleStatus) -> Self {
        Self {
            id,
            rule: rule.into(),
            scope_name: scope,
            muted_until,
            problem,
            alerts: open.into_iter().map(Into::into).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct AlertRulesEntity {
    rules: Vec<AlertRuleEntity>,
}

#[derive(Serialize, ToSchema)]
pub struct AlertRuleIdEntity {
    id: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MuteRequest {
    /// Without it, every rule but the heartbeats.
    rule_id: Option<String>,
    /// Such as `2 hours`. Without it, the muting ends.
    duration: Option<String>,
}

/// Lists the rules, each with its open alerts.
#[utoipa::path(get, path = "/alerts/rules", tag = "Alerts", responses((status = OK, body = AlertRulesEntity)))]
async fn list_alert_rules(State(app): State<App>) -> Result<Json<AlertRulesEntity>> {
    let rules = app.with_lookout(|lookout| Ok(lookout.rules())).await?;
    Ok(Json(AlertRulesEntity { rules: rules.into_iter().map(Into::into).collect() }))
}

/// Adds a rule.
#[utoipa::path(post, path = "/alerts/rules", tag = "Alerts", responses((status = CREATED, body = AlertRuleIdEntity)))]
async fn create_alert_rule(
    State(app): State<App>,
    Json(rule): Json<AlertRuleDTO>,
) -> Result<Created<AlertRuleIdEntity>> {
    Ok(Created(AlertRuleIdEntity { id: app.with_lookout(|lookout| lookout.put_rule(None, rule.into())).await? }))
}

/// Replaces a rule. Its open alerts go on, unless it now watches something else.
#[utoipa::path(put, path = "/alerts/rules/{id}", tag = "Alerts", responses((status = OK, body = AlertRuleIdEntity)))]
async fn replace_alert_rule(
    State(app): State<App>,
    Path(id): Path<String>,
    Json(rule): Json<AlertRuleDTO>,
) -> Result<Json<AlertRuleIdEntity>> {
    Ok(Json(AlertRuleIdEntity { id: app.with_lookout(move |lookout| lookout.put_rule(Some(&id), rule.into())).await? }))
}

/// Deletes a rule.
#[utoipa::path(delete, path = "/alerts/rules/{id}", tag = "Alerts", responses((status = OK)))]
async fn delete_alert_rule(State(app): State<App>, Path(id): Path<String>) -> Result<()> {
    app.with_lookout(move |lookout| lookout.remove_rule(&id)).await
}

/// Mutes one rule or all for a time, or ends that.
#[utoipa::path(put, path = "/alerts/muting", tag = "Alerts", responses((status = OK)))]
async fn mute_alerts(State(app): State<App>, Json(request): Json<MuteRequest>) -> Result<()> {
    app.with_lookout(move |lookout| lookout.mute(request.rule_id.as_deref(), request.duration.as_deref())).await
}
