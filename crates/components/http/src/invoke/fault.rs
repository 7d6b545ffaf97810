//! Why a call gave no response. Flows test for the names of Java's exceptions, so each fault has one.

use std::{error::Error as StdError, fmt, io};

use millrace_api::Error;

use crate::sink::SinkError;

#[derive(Clone, Debug)]
pub struct Fault {
    pub class: &'static str,
    pub message: String,
    /// Our own disk failed, so the FlowFile is not to blame.
    pub is_storage: bool,
}

impl Fault {
    pub fn invalid(message: impl fmt::Display) -> Self {
        Self::new("java.lang.IllegalArgumentException", message)
    }

    pub fn timeout(message: impl fmt::Display) -> Self {
        Self::new("java.net.SocketTimeoutException", message)
    }

    pub fn protocol(message: impl fmt::Display) -> Self {
        Self::new("java.net.ProtocolException", message)
    }

    pub fn io(error: impl Into<Error>) -> Self {
        Self::new("java.io.IOException", error.into())
    }

    pub fn connect(address: &str, error: impl StdError + 'static) -> Self {
        let is_lookup = causes(&error).any(|cause| cause.to_string().starts_with("dns error"));
        let class = if is_lookup { "java.net.UnknownHostException" } else { "java.net.ConnectException" };
        Self::new(class, format_args!("Failed to connect to {address}: {}", Error::from(error)))
    }

    pub fn handshake(error: io::Error) -> Self {
        use rustls::{CertificateError::*, Error::InvalidCertificate};
        let class = match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(InvalidCertificate(NotValidForName | NotValidForNameContext { .. })) => {
                "javax.net.ssl.SSLPeerUnverifiedException"
            }
            _ => "javax.net.ssl.SSLHandshakeException",
        };
        Self::new(class, format_args!("TLS failed: {error}"))
    }

    /// The fault that caused a library's error, if one did.
    pub fn within(error: impl StdError + 'static) -> Self {
        let own = causes(&error).find_map(|cause| cause.downcast_ref::<Self>().cloned());
        own.unwrap_or_else(|| Self::io(error))
    }

    fn new(class: &'static str, message: impl fmt::Display) -> Self {
        Self { class, message: message.to_string(), is_storage: false }
    }
}

pub fn causes<'a>(error: &'a (dyn StdError + 'static)) -> impl Iterator<Item = &'a (dyn StdError + 'static)> {
    std::iter::successors(Some(error), |&cause| cause.source())
}

/// An expression that failed, or settings that make no request.
impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::invalid(error)
    }
}

impl From<SinkError> for Fault {
    fn from(error: SinkError) -> Self {
        Self { is_storage: matches!(error, SinkError::Store(_)), ..Self::io(error) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl StdError for Fault {}
