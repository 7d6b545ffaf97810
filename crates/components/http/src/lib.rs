//! HTTP client and server processors.

mod headers;
mod invoke;
mod listen;
mod sink;
mod spelling;

use millrace_api::{Definition, processor};

pub fn definitions() -> Vec<Definition> {
    vec![processor::<invoke::InvokeHttp>(), processor::<listen::ListenHttp>()]
}
