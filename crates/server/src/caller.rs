//! Who made a request, and at which address they reached us.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
};

use crate::{Error, Result};

/// The user who is logged in. The login guard puts it on every request that it lets through.
#[derive(Clone)]
pub struct Caller {
    pub user: Arc<str>,
    /// The API's address as this client sees it, such as `https://localhost:8443/nifi-api`.
    pub api_url: Arc<str>,
}

impl Caller {
    /// The absolute address of a route, for an entity's `uri`. `path` starts with a slash.
    pub fn uri(&self, path: impl std::fmt::Display) -> String {
        format!("{}{path}", self.api_url)
    }
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        parts.extensions.get().cloned().ok_or_else(|| Error::new(StatusCode::UNAUTHORIZED, "Log in first."))
    }
}
