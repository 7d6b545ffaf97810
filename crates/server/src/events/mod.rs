//! Server-sent events that keep an open canvas current. Each stream looks for itself, so with none nothing runs.

mod payloads;
mod watcher;

use std::{convert::Infallible, time::Duration};

use axum::{
    Extension,
    extract::{Query, State},
    response::{IntoResponse, Sse, sse::KeepAlive},
};
use futures::{StreamExt, stream};
use millrace_flow::Group;
use serde::Deserialize;
use tokio::time::{self, MissedTickBehavior};
use utoipa::IntoParams;

pub use self::watcher::SharedStatuses;
use self::{payloads::LiveEvents, watcher::Watcher};
use crate::{App, Result, guard::Token};

const TICK: Duration = Duration::from_secs(1);
/// A script's burst of edits is told in steps of this length.
const CALM: Duration = Duration::from_millis(100);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EventQuery {
    /// The group whose components' figures are wanted.
    group: Option<String>,
}

/// Changes to the flow, figures and bulletins, as they happen. The stream ends with the login.
#[utoipa::path(get, path = "/flow/events", tag = "Flow", params(EventQuery),
    responses((status = OK, content_type = "text/event-stream", body = LiveEvents)))]
pub async fn watch_flow(
    State(app): State<App>,
    Extension(token): Extension<Token>,
    Query(EventQuery { group }): Query<EventQuery>,
) -> Result<impl IntoResponse> {
    let group = group.map(|id| app.group_id(id));
    if let Some(id) = &group {
        app.control.snapshot().get::<Group>(id)?;
    }
    let (mut ticks, mut closed) = (time::interval(TICK), app.own.closed.clone());
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let state = (app.control.subscribe(), ticks, time::Instant::now(), Watcher::new(app, token, group));
    let batches = stream::unfold(state, async |(mut changes, mut ticks, earliest, mut watcher)| {
        tokio::select! {
            _ = ticks.tick() => {}
            _ = changes.changed() => time::sleep_until(earliest).await,
        }
        changes.mark_unchanged();
        let (events, watcher) = tokio::task::spawn_blocking(move || (watcher.look(), watcher)).await.ok()?;
        Some((stream::iter(events.ok()??), (changes, ticks, time::Instant::now() + CALM, watcher)))
    });
    let events = batches.flatten().map(Ok::<_, Infallible>).take_until(async move { closed.changed().await });
    // Without this header, nginx holds events back until its buffer is full.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())))
}
