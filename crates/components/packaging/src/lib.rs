//! Processors that merge, unpack, compress and hash content.

use millrace_api::Definition;

pub fn definitions() -> Vec<Definition> {
    vec![]
}
