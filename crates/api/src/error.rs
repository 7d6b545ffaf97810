//! The error that components return, which says whether the data or something else is at fault.

use std::fmt::{self, Display};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any error converts into this with `?`, and then blames the FlowFile in hand.
pub struct Error(Box<Inner>);

struct Inner {
    message: String,
    unavailable: bool,
}

impl Error {
    #[cold]
    pub fn new(message: impl Display) -> Self {
        Self(Box::new(Inner { message: message.to_string(), unavailable: false }))
    }

    /// Blames something that the component needs, not the data. The FlowFile waits in its queue, and the component
    /// pauses for its yield duration.
    pub fn unavailable(mut self) -> Self {
        self.0.unavailable = true;
        self
    }

    pub fn is_unavailable(&self) -> bool {
        self.0.unavailable
    }

    /// Puts what was being done in front of the cause.
    pub fn context(mut self, doing: impl Display) -> Self {
        self.0.message = format!("{doing}: {}", self.0.message);
        self
    }
}

impl<E: std::error::Error> From<E> for Error {
    #[cold]
    fn from(error: E) -> Self {
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |cause| cause.source()).map(ToString::to_string) {
            if !message.contains(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        Self::new(message)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Adds what was being done to an error.
pub trait ErrorContext<T>: Sized {
    fn with_context<D: Display>(self, doing: impl FnOnce() -> D) -> Result<T>;

    fn context(self, doing: impl Display) -> Result<T> {
        self.with_context(|| doing)
    }
}

impl<T, E: Into<Error>> ErrorContext<T> for Result<T, E> {
    #[inline]
    fn with_context<D: Display>(self, doing: impl FnOnce() -> D) -> Result<T> {
        self.map_err(|error| error.into().context(doing()))
    }
}

impl<T> ErrorContext<T> for Option<T> {
    #[inline]
    fn with_context<D: Display>(self, missing: impl FnOnce() -> D) -> Result<T> {
        self.ok_or_else(|| Error::new(missing()))
    }
}

/// Returns an [`Error`] with a formatted message.
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => {
        return Err($crate::Error::new(format_args!($($message)+)))
    };
}
