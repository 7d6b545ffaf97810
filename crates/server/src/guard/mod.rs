//! What a request must pass before a route sees it, and what every answer carries.

mod login;
mod site;

use std::sync::Arc;

use axum::{
    Extension,
    body::{HttpBody, to_bytes},
    extract::{Request, State},
    http::{HeaderName, HeaderValue, StatusCode, Version, header},
    middleware::Next,
    response::Response,
};
use futures::TryStreamExt;
use millrace_api::DataSize;
use tokio::time::timeout;

pub use self::{
    login::{Token, require_login},
    site::{Site, machine_name},
};
use crate::{
    App, Config, Error, Result,
    connection::{LINGER, Peer},
    router::API_PATH,
};

const SMALL_BODY: u64 = 8 << 10;

/// An answer has each of these unless it says otherwise.
const PROTECTIONS: [(HeaderName, &str); 6] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'; sandbox"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// Refuses a request that is meant for another host, was sent by another site, or says that it is too large.
pub async fn admit(
    State(app): State<App>,
    Extension(peer): Extension<Arc<Peer>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let config = &app.own.config;
    let mut request = take_body(request, config).await?;
    let site = Site::of(&request, config)?;
    site.refuse_forgery(&request)?;
    request.extensions_mut().insert(site);
    // A proxy may pass its path on, or strip it.
    let target = request.uri().path_and_query().zip(config.public_url.as_ref());
    if let Some(inner) = target.and_then(|(target, url)| url.strip_path(target.as_str())?.parse().ok()) {
        *request.uri_mut() = inner;
    }
    if peer.address.is_loopback() && request.uri().path().starts_with(API_PATH) {
        // Within one machine, compressing takes longer than sending.
        request.headers_mut().remove(header::ACCEPT_ENCODING);
    }
    Ok(next.run(request).await)
}

/// Refuses a body that is too large, and reads a small one at once: a route that answered without reading it would end
/// a connection that the client means to use again.
async fn take_body(request: Request, config: &Config) -> Result<Request> {
    let (head, body) = request.into_parts();
    let body = match body.size_hint().exact() {
        Some(size) if size > config.max_request_size => {
            if head.version == Version::HTTP_2 {
                // Dropping the body resets the stream, and some clients then never show the refusal.
                tokio::spawn(timeout(LINGER, body.into_data_stream().try_for_each(async |_| Ok(()))));
            }
            let limit = DataSize(config.max_request_size);
            let message =
                format!("The request is larger than {limit}. The setting max-request-size raises that limit.");
            return Err(Error::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        Some(1..=SMALL_BODY) => {
            let bytes = timeout(config.client_timeout, to_bytes(body, SMALL_BODY as usize)).await.ok();
            bytes.and_then(Result::ok).ok_or_else(|| Error::bad_request("The request's body broke off."))?.into()
        }
        _ => body,
    };
    Ok(Request::from_parts(head, body))
}

pub async fn protect(mut response: Response) -> Response {
    for (name, value) in PROTECTIONS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
