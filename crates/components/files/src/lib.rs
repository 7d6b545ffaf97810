//! Processors for the local file system.

use millrace_api::Definition;

pub fn definitions() -> Vec<Definition> {
    vec![]
}
