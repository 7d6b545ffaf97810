//! Processors that search, edit and split text.

use millrace_api::Definition;

pub fn definitions() -> Vec<Definition> {
    vec![]
}
