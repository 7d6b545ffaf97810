//! The one error of every route: a status and a sentence in plain text, as NiFi answers.

use std::fmt::Display;

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Error {
    pub status: StatusCode,
    pub message: String,
}

impl Error {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    /// The request is malformed, or its revision is stale.
    pub fn bad_request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    /// The request is valid, but the flow is in no state to take it.
    pub fn conflict(message: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    /// The fault is the server's, so it is also logged.
    pub fn internal(message: impl Display) -> Self {
        tracing::error!("A request failed: {message}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (self.status, self.message).into_response()
    }
}

impl From<millrace_control::Error> for Error {
    fn from(error: millrace_control::Error) -> Self {
        use millrace_control::Error::*;
        match error {
            Invalid(_) | StaleRevision(_) => Self::bad_request(error),
            NotFound(_) => Self::not_found(error),
            Conflict(_) => Self::conflict(error),
            Storage(_) => Self::internal(error),
        }
    }
}
