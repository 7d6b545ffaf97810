//! The versions of HTTP that are offered over TLS.

use millrace_api::Choice;

#[derive(Choice, Clone, Copy)]
pub enum Protocols {
    /// Only HTTP/1.1.
    #[choice("HTTP_1_1")]
    Http1,
    /// HTTP/2 or HTTP/1.1, as the other side allows.
    #[choice("H2_HTTP_1_1")]
    Both,
    /// Only HTTP/2.
    #[choice("H2")]
    Http2,
}

impl Protocols {
    /// As TLS names them, the preferred one first.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Http1 => &["http/1.1"],
            Self::Both => &["h2", "http/1.1"],
            Self::Http2 => &["h2"],
        }
    }
}
