//! Searching and acknowledging the stored bulletins.

use axum::extract::{Query, State};
use millrace_api::Level;
use millrace_control::{
    lookout::{BulletinSearch, Example, StoredBulletin},
    monitor::level_name,
};
use millrace_flow::{FlowIndex, ItemKind};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{App, Caller, Error, Json, Result};

const USUAL_LIMIT: usize = 100;
const LEVELS: [Level; 5] = [Level::Trace, Level::Debug, Level::Info, Level::Warn, Level::Error];

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(search_bulletins)).routes(routes!(acknowledge_bulletins))
}

/// Each text needs only to be found, in any case.
#[derive(Deserialize, IntoParams, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct BulletinFilter {
    id: Option<i64>,
    /// Leaves out those that began after the one with this id.
    last_id: Option<i64>,
    /// In an example's message, or its FlowFile's uuid.
    message: Option<String>,
    /// In the source's name.
    name: Option<String>,
    /// In the source's id.
    source: Option<String>,
    /// In the name or id of any group around the source.
    group: Option<String>,
    /// The least level: `TRACE`, `DEBUG`, `INFO`, `WARNING` or `ERROR`.
    level: Option<String>,
    acknowledged: Option<bool>,
    /// How many a search gives: 100 unless it is set.
    limit: Option<usize>,
}

impl TryFrom<BulletinFilter> for BulletinSearch {
    type Error = Error;

    fn try_from(filter: BulletinFilter) -> Result<Self> {
        let level = |name: String| {
            let known = LEVELS.into_iter().find(|&level| level_name(level).eq_ignore_ascii_case(&name));
            known.ok_or_else(|| {
                Error::bad_request(format_args!("The level is one of {}.", LEVELS.map(level_name).join(", ")))
            })
        };
        Ok(Self {
            id: filter.id,
            last_id: filter.last_id,
            message: filter.message.unwrap_or_default(),
            source_name: filter.name.unwrap_or_default(),
            source_id: filter.source.unwrap_or_default(),
            group: filter.group.unwrap_or_default(),
            least_level: filter.level.map(level).transpose()?,
            acknowledged: filter.acknowledged,
        })
    }
}

/// A stored bulletin with all its repeats, as far as the canvas needs it. Times are in milliseconds since 1970.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LiveBulletin {
    id: i64,
    source_id: String,
    source_name: String,
    /// The source's group and all around that, as they are now.
    group_ids: Vec<String>,
    level: &'static str,
    /// The latest.
    message: String,
    count: u64,
    /// Of the latest.
    time: i64,
    acknowledged: bool,
}

impl LiveBulletin {
    pub fn new(stored: &StoredBulletin, flow: &FlowIndex) -> Self {
        Self {
            id: stored.id,
            source_id: stored.source_id.clone(),
            source_name: stored.source_name.clone(),
            group_ids: flow.ancestors(&stored.source_id).map(|group| group.id.to_string()).collect(),
            level: level_name(stored.level),
            message: stored.examples.first().map(|example| example.message.clone()).unwrap_or_default(),
            count: stored.count,
            time: stored.last,
            acknowledged: stored.acknowledged.is_some(),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoredBulletinDTO {
    #[serde(flatten)]
    live: LiveBulletin,
    /// Absent once the source has left the flow.
    source_kind: Option<BulletinSourceKind>,
    /// The names of the groups that were around the source, from the root on.
    group_names: Vec<String>,
    first_time: i64,
    /// It stands for messages that were too many and too varied to keep apart.
    mixed: bool,
    /// Up to ten, the newest first.
    examples: Vec<BulletinExampleDTO>,
    acknowledged_by: Option<String>,
    acknowledged_time: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum BulletinSourceKind {
    /// A processor, port or funnel.
    OnCanvas,
    ControllerService,
    ReportingTask,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulletinExampleDTO {
    time: i64,
    message: String,
    flow_file_uuid: Option<String>,
}

impl StoredBulletinDTO {
    fn new(stored: StoredBulletin, flow: &FlowIndex) -> Self {
        let example = |Example { time, message, file }| BulletinExampleDTO { time, message, flow_file_uuid: file };
        Self {
            live: LiveBulletin::new(&stored, flow),
            source_kind: flow.entry(&stored.source_id).map(|entry| match entry.item.kind() {
                ItemKind::Service => BulletinSourceKind::ControllerService,
                ItemKind::ReportingTask => BulletinSourceKind::ReportingTask,
                _ => BulletinSourceKind::OnCanvas,
            }),
            group_names: stored.groups.into_iter().rev().map(|(_, name)| name).collect(),
            first_time: stored.first,
            mixed: stored.is_mixed,
            examples: stored.examples.into_iter().map(example).collect(),
            acknowledged_time: stored.acknowledged.as_ref().map(|by| by.time),
            acknowledged_by: stored.acknowledged.map(|by| by.user),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct StoredBulletinsEntity {
    /// The one that came last is first.
    bulletins: Vec<StoredBulletinDTO>,
    /// Whether more match than the limit.
    more: bool,
}

#[derive(Serialize, ToSchema)]
pub struct AcknowledgedEntity {
    acknowledged: usize,
}

/// Searches the stored bulletins.
#[utoipa::path(get, path = "/bulletins", tag = "Bulletins", params(BulletinFilter), responses((status = OK, body = StoredBulletinsEntity)))]
async fn search_bulletins(
    State(app): State<App>,
    Query(filter): Query<BulletinFilter>,
) -> Result<Json<StoredBulletinsEntity>> {
    let (limit, search, flow) = (filter.limit.unwrap_or(USUAL_LIMIT), filter.try_into()?, app.control.snapshot());
    let found = app.with_lookout(move |lookout| lookout.search_bulletins(&search, limit.saturating_add(1))).await?;
    let more = found.len() > limit;
    let bulletins = found.into_iter().take(limit).map(|stored| StoredBulletinDTO::new(stored, &flow)).collect();
    Ok(Json(StoredBulletinsEntity { bulletins, more }))
}

/// Acknowledges all that match. They leave the canvas, and a repeat begins a new one.
#[utoipa::path(post, path = "/bulletins/acknowledgements", tag = "Bulletins", responses((status = OK, body = AcknowledgedEntity)))]
async fn acknowledge_bulletins(
    State(app): State<App>,
    caller: Caller,
    Json(filter): Json<BulletinFilter>,
) -> Result<Json<AcknowledgedEntity>> {
    if filter.limit.is_some() {
        return Err(Error::bad_request("All that match are acknowledged, so there can be no limit."));
    }
    let search = filter.try_into()?;
    let acknowledged = app.with_lookout(move |lookout| lookout.acknowledge(&caller.user, &search)).await?;
    Ok(Json(AcknowledgedEntity { acknowledged }))
}
