//! Checking and changing passwords, at a limited rate.

use std::{net::IpAddr, sync::Arc, time::Instant};

use axum::{
    extract::{FromRequestParts, State},
    http::{StatusCode, request::Parts},
};
use millrace_control::users::Users;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{App, Caller, Error, Json, Result, Transport, connection::Peer};

/// Where an attempt comes from.
pub struct Client(IpAddr);

impl FromRequestParts<App> for Client {
    type Rejection = Error;

    /// A proxy adds the address that it saw to the end of `X-Forwarded-For`. Without one, anybody could write it.
    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let config = &app.own.config;
        let peer = parts.extensions.get::<Arc<Peer>>().ok_or_else(|| Error::internal("it has no connection"))?.address;
        let is_proxy =
            config.public_url.is_some() && (peer.is_loopback() || matches!(config.transport, Transport::Http));
        let line = parts.headers.get_all("x-forwarded-for").into_iter().next_back().filter(|_| is_proxy);
        let forwarded = line.and_then(|line| line.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        Ok(Self(forwarded.unwrap_or(peer).to_canonical()))
    }
}

impl Client {
    /// Runs `then` if the password is right.
    pub async fn prove<T: Send + 'static>(
        self,
        app: &App,
        user: String,
        password: String,
        then: impl FnOnce(&Users, &str) -> millrace_control::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (Self(address), own) = (self, app.own.clone());
        let mut throttle = own.throttle.clone().lock_owned().await;
        let wait = throttle.wait(address, Instant::now());
        if !wait.is_zero() {
            let message = format!("Too many wrong passwords. Try again in {} seconds.", wait.as_secs() + 1);
            return Err(Error::new(StatusCode::TOO_MANY_REQUESTS, message));
        }
        app.blocking(move |_| {
            if own.users.has_password(&user, &password)? {
                return Ok(then(&own.users, &user)?);
            }
            throttle.note_failure(address, Instant::now());
            // People type their password for their name, so that is not logged.
            tracing::warn!("A login from {address} failed.");
            Err(Error::bad_request("The user name or the password is wrong."))
        })
        .await
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PasswordChange {
    current_password: String,
    new_password: String,
}

/// Changes the caller's password, and ends all their sessions.
#[utoipa::path(put, path = "/access/password", tag = "Access", request_body = PasswordChange, responses((status = NO_CONTENT)))]
pub async fn change_password(
    State(app): State<App>,
    caller: Caller,
    client: Client,
    Json(PasswordChange { current_password, new_password }): Json<PasswordChange>,
) -> Result<StatusCode> {
    if app.own.config.password_is_fixed {
        return Err(Error::conflict("MILLRACE_ADMIN_PASSWORD sets the password. Change it there, and restart."));
    }
    let change = move |users: &Users, user: &str| users.set_password(user, &new_password);
    client.prove(&app, caller.user.to_string(), current_password, change).await?;
    Ok(StatusCode::NO_CONTENT)
}
