//! Processors that read and write JSON.

use millrace_api::Definition;

pub fn definitions() -> Vec<Definition> {
    vec![]
}
