//! TLS context services.

use millrace_api::Definition;

pub fn definitions() -> Vec<Definition> {
    vec![]
}
