//! Tokens for scripts, which last until they expire or are revoked.

use axum::{
    extract::{Path, State},
    http::StatusCode,
};
use millrace_control::users;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{App, Caller, Created, Json, Result};

/// Times are in milliseconds since 1970.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ApiToken {
    id: String,
    name: String,
    created: i64,
    expires: Option<i64>,
    last_used: Option<i64>,
    /// The secret, only in the answer that creates it.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ApiTokens {
    tokens: Vec<ApiToken>,
}

#[derive(Deserialize, ToSchema)]
pub struct NewApiToken {
    name: String,
    /// How long it lasts. Without this, it never expires.
    days: Option<u16>,
}

impl From<users::ApiToken> for ApiToken {
    fn from(users::ApiToken { id, name, created, expires, last_used }: users::ApiToken) -> Self {
        Self { id, name, created, expires, last_used, token: None }
    }
}

/// The caller's API tokens.
#[utoipa::path(get, path = "/access/api-tokens", tag = "Access", responses((status = OK, body = ApiTokens)))]
pub async fn list_api_tokens(State(app): State<App>, caller: Caller) -> Result<Json<ApiTokens>> {
    let tokens = app.with_users(move |users| users.api_tokens(&caller.user)).await?;
    Ok(Json(ApiTokens { tokens: tokens.into_iter().map(ApiToken::from).collect() }))
}

/// Creates an API token, to be sent as `Authorization: Bearer TOKEN`.
#[utoipa::path(post, path = "/access/api-tokens", tag = "Access", request_body = NewApiToken,
    responses((status = CREATED, body = ApiToken)))]
pub async fn create_api_token(
    State(app): State<App>,
    caller: Caller,
    Json(new): Json<NewApiToken>,
) -> Result<Created<ApiToken>> {
    let (described, token) =
        app.with_users(move |users| users.create_api_token(&caller.user, &new.name, new.days)).await?;
    Ok(Created(ApiToken { token: Some(token), ..described.into() }))
}

/// Revokes an API token, at once.
#[utoipa::path(delete, path = "/access/api-tokens/{id}", tag = "Access", responses((status = NO_CONTENT)))]
pub async fn revoke_api_token(State(app): State<App>, caller: Caller, Path(id): Path<String>) -> Result<StatusCode> {
    app.with_users(move |users| users.revoke_api_token(&caller.user, &id)).await?;
    Ok(StatusCode::NO_CONTENT)
}
