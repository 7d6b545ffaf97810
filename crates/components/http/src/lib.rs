//! HTTP client and server processors.

mod headers;
mod invoke;
mod listen;
mod oauth;
mod protocols;
mod sink;
mod spelling;

use millrace_api::{Definition, processor, service};

pub fn definitions() -> Vec<Definition> {
    vec![
        processor::<invoke::InvokeHttp>(),
        processor::<listen::ListenHttp>(),
        service::<oauth::StandardOauth2AccessTokenProvider>(),
    ]
}
