//! Reading a request's JSON, with refusals that say what is wrong and where.

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use crate::{Error, Result};

/// A JSON body, in either direction.
pub struct Json<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Json<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let body = Bytes::from_request(request, state).await;
        let body = body.map_err(|refusal| Error::new(refusal.status(), refusal.body_text()))?;
        let parsed = axum::Json::from_bytes(&body).map_err(|refusal| Error::bad_request(refusal.body_text()))?;
        Ok(Self(parsed.0))
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

/// A JSON body with the status 201.
pub struct Created<T>(pub T);

impl<T: Serialize> IntoResponse for Created<T> {
    fn into_response(self) -> Response {
        (StatusCode::CREATED, Json(self.0)).into_response()
    }
}

/// A FlowFile's content, in one form or the other.
#[derive(Default, Deserialize, ToSchema)]
pub struct GivenContent {
    /// It is stored as UTF-8.
    text: Option<String>,
    base64: Option<String>,
}

impl GivenContent {
    pub fn into_bytes(self) -> Result<Option<Vec<u8>>> {
        match (self.text, self.base64) {
            (text, None) => Ok(text.map(String::into_bytes)),
            (None, Some(encoded)) => BASE64_STANDARD
                .decode(encoded)
                .map(Some)
                .map_err(|error| Error::bad_request(format_args!("The content is not base64: {error}"))),
            _ => Err(Error::bad_request("Give the content as text or as base64, not both.")),
        }
    }
}
