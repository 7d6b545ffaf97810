//! Downloading a FlowFile's content, whole or in part, in a form that no browser renders.

use std::{
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
};

use axum::{
    body::Body,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use futures::stream;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{App, Error, Result};

const CHUNK: u64 = 256 << 10;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// A FlowFile's content. `Range` may ask for one range of it.
#[utoipa::path(get, path = "/flowfile-queues/{id}/flowfiles/{uuid}/content", tag = "FlowFileQueues", responses(
    (status = OK, content_type = "application/octet-stream"),
    (status = PARTIAL_CONTENT, content_type = "application/octet-stream")))]
pub async fn download_flow_file_content(
    State(app): State<App>,
    Path((id, uuid)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response> {
    let (reader, file) = app
        .blocking(move |control| {
            let file = control.queue(&id).flow_file(&uuid)?;
            Ok((control.engine().content(&file), file))
        })
        .await?;
    download(reader, file.size, file.attributes.get("filename").unwrap_or(&file.uuid), &request)
}

/// The content as an attachment of this name, or the range of it that the request asks for.
pub fn download(
    mut reader: impl Read + Seek + Send + 'static,
    size: u64,
    name: &str,
    request: &HeaderMap,
) -> Result<Response> {
    // No range of nothing can be named, and a viewer that asks for the start of it wants the whole.
    let part =
        request.get(header::RANGE).filter(|_| size > 0).and_then(|range| parse_range(range.to_str().ok()?, size));
    if part.as_ref().is_some_and(Range::is_empty) {
        let refusal = Error::new(StatusCode::RANGE_NOT_SATISFIABLE, format_args!("The content has {size} bytes."));
        return Ok(([(header::CONTENT_RANGE, format!("bytes */{size}"))], refusal).into_response());
    }
    let Range { start, end } = part.clone().unwrap_or(0..size);
    reader.seek(SeekFrom::Start(start)).map_err(Error::internal)?;
    let name = utf8_percent_encode(name, ESCAPED);
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"; filename*=UTF-8''{name}")),
        (header::CONTENT_LENGTH, (end - start).to_string()),
        (header::ACCEPT_RANGES, "bytes".into()),
    ];
    let status = if part.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    let range = part.map(|_| (header::CONTENT_RANGE, format!("bytes {start}-{}/{size}", end - 1)));
    Ok((status, headers, AppendHeaders(range), streamed(reader.take(end - start))).into_response())
}

/// One range, cut to the size. Anything else is `None`, and gets the whole, as HTTP allows.
fn parse_range(header: &str, size: u64) -> Option<Range<u64>> {
    Some(match header.strip_prefix("bytes=")?.split_once('-')? {
        ("", length) => size.saturating_sub(length.parse().ok()?)..size,
        (first, "") => first.parse().ok()?..size,
        (first, last) => first.parse().ok()?..size.min(last.parse::<u64>().ok()?.saturating_add(1)),
    })
}

/// Reads a chunk only when the client has room for it, so a slow one holds no thread.
fn streamed(reader: impl Read + Send + 'static) -> Body {
    Body::from_stream(stream::try_unfold(reader, async |mut reader| {
        let read = tokio::task::spawn_blocking(move || {
            let mut chunk = Vec::with_capacity(CHUNK as usize);
            let count = reader.by_ref().take(CHUNK).read_to_end(&mut chunk)?;
            io::Result::Ok((count > 0).then_some((chunk, reader)))
        });
        read.await?.inspect_err(|error| tracing::error!("A download of content broke off: {error}"))
    }))
}
