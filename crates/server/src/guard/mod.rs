//! What a request must pass before a route sees it, and what every answer carries.

mod login;
mod site;

use std::sync::Arc;

use axum::{
    Extension,
    body::HttpBody,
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
    App, Error, Result,
    connection::{LINGER, Peer},
    router::API_PATH,
};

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
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let config = &app.own.config;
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
    if request.body().size_hint().lower() > config.max_request_size {
        if request.version() == Version::HTTP_2 {
            // Dropping the body resets the stream, and some clients then never show the refusal.
            let drain = request.into_body().into_data_stream().try_for_each(async |_| Ok(()));
            tokio::spawn(timeout(LINGER, drain));
        }
        let limit = DataSize(config.max_request_size);
        let message = format!("The request is larger than {limit}. The setting max-request-size raises that limit.");
        return Err(Error::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(next.run(request).await)
}

pub async fn protect(mut response: Response) -> Response {
    for (name, value) in PROTECTIONS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
