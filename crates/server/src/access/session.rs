//! Sessions: NiFi's login and logout, and who is logged in.

use axum::{
    Extension, Form,
    extract::{State, rejection::FormRejection},
    http::{StatusCode, header::SET_COOKIE},
    response::IntoResponse,
};
use millrace_control::users::{SESSION_LIFETIME, Users};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::password::Client;
use crate::{
    App, Caller, Error, Json, Result,
    guard::{Site, Token},
    nifi::dto::PermissionsDTO,
};

#[derive(Deserialize, ToSchema)]
pub struct Credentials {
    username: String,
    password: String,
}

/// Logs in. The answer is a bearer token, which a browser also gets as a cookie.
#[utoipa::path(post, path = "/access/token", tag = "Access", security(()),
    request_body(content = Credentials, content_type = "application/x-www-form-urlencoded"),
    responses((status = CREATED, body = String)))]
pub async fn log_in(
    State(app): State<App>,
    Extension(site): Extension<Site>,
    client: Client,
    form: Result<Form<Credentials>, FormRejection>,
) -> Result<impl IntoResponse> {
    let Form(Credentials { username, password }) = form.map_err(|refusal| match refusal.status() {
        StatusCode::UNPROCESSABLE_ENTITY => Error::bad_request("A login needs a username and a password."),
        status => Error::new(status, refusal.body_text()),
    })?;
    let token = client.prove(&app, username, password, Users::start_session).await?;
    Ok((StatusCode::CREATED, [(SET_COOKIE, site.session_cookie(&token, SESSION_LIFETIME.as_secs()))], token))
}

/// Ends the caller's session.
#[utoipa::path(delete, path = "/access/logout", tag = "Access", responses((status = OK)))]
pub async fn log_out(
    State(app): State<App>,
    Extension(site): Extension<Site>,
    Extension(Token(token)): Extension<Token>,
) -> Result<impl IntoResponse> {
    app.with_users(move |users| users.end_session(&token)).await?;
    Ok([(SET_COOKIE, site.session_cookie("", 0))])
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CurrentUserEntity {
    identity: String,
    anonymous: bool,
    logout_supported: bool,
    can_version_flows: bool,
    provenance_permissions: PermissionsDTO,
    counters_permissions: PermissionsDTO,
    tenants_permissions: PermissionsDTO,
    controller_permissions: PermissionsDTO,
    policies_permissions: PermissionsDTO,
    system_permissions: PermissionsDTO,
    parameter_context_permissions: PermissionsDTO,
    restricted_components_permissions: PermissionsDTO,
}

/// Who is logged in.
#[utoipa::path(get, path = "/flow/current-user", tag = "Flow", responses((status = OK, body = CurrentUserEntity)))]
pub async fn get_current_user(caller: Caller) -> Json<CurrentUserEntity> {
    Json(CurrentUserEntity {
        identity: caller.user.to_string(),
        anonymous: false,
        logout_supported: true,
        can_version_flows: false,
        provenance_permissions: PermissionsDTO::ALL,
        counters_permissions: PermissionsDTO::ALL,
        tenants_permissions: PermissionsDTO::ALL,
        controller_permissions: PermissionsDTO::ALL,
        policies_permissions: PermissionsDTO::ALL,
        system_permissions: PermissionsDTO::ALL,
        parameter_context_permissions: PermissionsDTO::ALL,
        restricted_components_permissions: PermissionsDTO::ALL,
    })
}
