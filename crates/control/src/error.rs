//! Why a request was refused. No message holds a secret.

use std::{fmt, io};

use millrace_flow::{Entry, Item};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// It could never succeed.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotFound(String),
    /// It cannot succeed while the flow is as it is.
    #[error("{0}")]
    Conflict(String),
    /// Somebody else has changed the component since the asker last saw it.
    #[error("{0}")]
    StaleRevision(String),
    /// The data folder failed.
    #[error("{0}")]
    Storage(String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Storage(error.to_string())
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Storage(format!("the database failed: {error}"))
    }
}

impl From<millrace_engine::UnknownComponent> for Error {
    fn from(error: millrace_engine::UnknownComponent) -> Self {
        Self::NotFound(format!("The flow has no processor with the id '{}'.", error.0))
    }
}

/// Returns an [`Error`] of some kind, with a formatted message.
macro_rules! refuse {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::$kind(format!($($message)+)))
    };
}
pub(crate) use refuse;

/// An entry as a message calls it after "the", such as `processor 'Read files'`.
pub(crate) struct Named<'a>(pub &'a Entry);

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.item {
            item @ (Item::Funnel(_) | Item::Label(_)) => item.kind().fmt(f),
            item if item.name().is_empty() => item.kind().fmt(f),
            item => write!(f, "{} '{}'", item.kind(), item.name()),
        }
    }
}
