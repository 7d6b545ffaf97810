//! HTTP client and server processors.

use millrace_api::Definition;

pub fn definitions() -> Vec<Definition> {
    vec![]
}
