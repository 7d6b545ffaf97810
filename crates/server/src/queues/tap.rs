//! A live sample of what enters a queue. It is gathered only as fast as the client reads, so it holds nothing up.

use std::{collections::BTreeMap, io::Read, time::Duration};

use axum::{
    Extension,
    extract::{Path, Query, State},
    response::{
        IntoResponse, Sse,
        sse::{Event, KeepAlive},
    },
};
use base64::prelude::{BASE64_STANDARD, Engine};
use futures::{StreamExt, stream};
use millrace_control::{
    Control,
    queues::{Queued, Tap},
};
use serde::{Deserialize, Serialize};
use tokio::time::{self, MissedTickBehavior};
use utoipa::{IntoParams, ToSchema};

use crate::{App, Error, Result, guard::Token};

const LOOKS_A_SECOND: usize = 5;
const MOST_RATE: usize = 1000;
const MOST_CONTENT: u64 = 64 << 10;
const MOST_CONTENT_A_SECOND: u64 = 8 << 20;

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct TapQuery {
    /// The most FlowFiles in a second, from 1 to 1,000. The default is 10.
    rate: Option<usize>,
    /// How much of each one's content, up to 65,536, and up to 8 MB in a second. The default is 1,024.
    content_bytes: Option<u64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TapEventDTO {
    /// How many FlowFiles have entered since the tap was opened.
    passed: u64,
    flow_files: Vec<TappedFlowFileDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TappedFlowFileDTO {
    uuid: String,
    /// When it entered the queue.
    millis: i64,
    size: u64,
    attributes: BTreeMap<String, String>,
    masked_attributes: Vec<String>,
    /// The start of the content, if that is UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The start of any other content. Both are absent if the content has given way.
    #[serde(skip_serializing_if = "Option::is_none")]
    base64: Option<String>,
    truncated: bool,
}

impl TappedFlowFileDTO {
    fn new(file: Queued, limit: u64, control: &Control) -> Self {
        let (mut start, truncated) = (Vec::new(), file.size > limit);
        let read = control.engine().content(&file).take(limit).read_to_end(&mut start);
        let (text, base64) = match read.map(|_| str::from_utf8(&start)) {
            Ok(Ok(text)) => (Some(text.into()), None),
            // The cut went through a character.
            Ok(Err(error)) if truncated && error.error_len().is_none() => {
                (Some(String::from_utf8_lossy(&start[..error.valid_up_to()]).into()), None)
            }
            Ok(Err(_)) => (None, Some(BASE64_STANDARD.encode(&start))),
            Err(_) => (None, None),
        };
        let Queued { uuid, queued: millis, size, attributes, masked: masked_attributes, .. } = file;
        Self { uuid, millis, size, attributes, masked_attributes, text, base64, truncated }
    }
}

struct Sampler {
    app: App,
    token: Token,
    tap: Tap,
    rate: usize,
    content_bytes: u64,
    looks: usize,
    passed: Option<u64>,
}

impl Sampler {
    /// The news, if there is any, or `None` once the login or the queue is gone. It blocks.
    fn look(&mut self) -> Option<Option<TapEventDTO>> {
        self.app.own.users.authenticate(&self.token.0).ok()??;
        let more = (self.rate + self.looks % LOOKS_A_SECOND) / LOOKS_A_SECOND;
        self.looks += 1;
        let control = &self.app.control;
        let (passed, files) = control.engine().tapped(&self.tap, more).ok()?;
        let flow_files = files.into_iter().map(|file| TappedFlowFileDTO::new(file, self.content_bytes, control));
        Some(
            (self.passed.replace(passed) != Some(passed))
                .then(|| TapEventDTO { passed, flow_files: flow_files.collect() }),
        )
    }
}

/// Events named `tap`, with a sample of the FlowFiles that enter the queue. The first comes at once.
#[utoipa::path(get, path = "/flowfile-queues/{id}/tap", tag = "FlowFileQueues", params(TapQuery),
    responses((status = OK, content_type = "text/event-stream", body = TapEventDTO)))]
pub async fn tap_connection(
    State(app): State<App>,
    Extension(token): Extension<Token>,
    Path(id): Path<String>,
    Query(query): Query<TapQuery>,
) -> Result<impl IntoResponse> {
    let (rate, content_bytes) = (query.rate.unwrap_or(10), query.content_bytes.unwrap_or(1024));
    if !(1..=MOST_RATE).contains(&rate) || content_bytes > MOST_CONTENT.min(MOST_CONTENT_A_SECOND / rate as u64) {
        return Err(Error::bad_request(format_args!(
            "A tap shows 1 to {MOST_RATE} FlowFiles a second, up to {MOST_CONTENT} bytes of each, and up to 8 MB a second."
        )));
    }
    let tap = app.blocking(move |control| Ok(control.queue(&id).tap(rate)?)).await?;
    let (mut ticks, mut closed) =
        (time::interval(Duration::from_secs(1) / LOOKS_A_SECOND as u32), app.own.closed.clone());
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let sampler = Sampler { app, token, tap, rate, content_bytes, looks: 0, passed: None };
    let news = stream::unfold((ticks, sampler), async |(mut ticks, mut sampler)| {
        ticks.tick().await;
        let (news, sampler) = tokio::task::spawn_blocking(move || (sampler.look(), sampler)).await.ok()?;
        Some((stream::iter(news?), (ticks, sampler)))
    });
    let events = news.flatten().map(|news| Event::default().event("tap").json_data(news));
    let events = events.take_until(async move { closed.changed().await });
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())))
}
