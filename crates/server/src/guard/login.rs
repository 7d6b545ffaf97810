//! Lets a request through only with a valid token, in `Authorization` or in the session's cookie.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use axum::{
    Extension,
    extract::{Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::Site;
use crate::{App, Caller, Error, Result, connection::Peer, router::API_PATH};

/// Another site's page cannot add a header to a request without our leave, which we never give.
const FORGERY_HEADER: &str = "x-requested-with";

/// The token that let the request in.
#[derive(Clone)]
pub struct Token(pub Arc<str>);

pub async fn require_login(
    State(app): State<App>,
    Extension(peer): Extension<Arc<Peer>>,
    Extension(site): Extension<Site>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let bearer = bearer_token(&request);
    let is_deliberate =
        bearer.is_some() || request.method().is_safe() || request.headers().contains_key(FORGERY_HEADER);
    let Some(token) = bearer.or_else(|| site.session_token(&request)).map(Arc::<str>::from) else {
        return Ok(unauthorized("Log in first."));
    };
    let presented = token.clone();
    let Some(user) = app.with_users(move |users| users.authenticate(&presented)).await? else {
        return Ok(unauthorized("The token is unknown, has expired or was revoked. Log in again."));
    };
    if !is_deliberate {
        let message = "A change that relies on the session's cookie needs the header X-Requested-With.";
        return Err(Error::new(StatusCode::FORBIDDEN, message));
    }
    peer.is_known.store(true, Relaxed);
    request.extensions_mut().insert(Token(token));
    request.extensions_mut().insert(Caller { user: user.into(), api_url: format!("{}{API_PATH}", site.url).into() });
    Ok(next.run(request).await)
}

fn bearer_token(request: &Request) -> Option<&str> {
    let (scheme, token) = request.headers().get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn unauthorized(message: &'static str) -> Response {
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], message).into_response()
}
