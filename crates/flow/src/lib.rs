//! A flow as plain data, and the file formats that hold one.

mod model;
mod rewrite;
mod version;

pub use model::*;
pub use rewrite::{Rewritten, rewrite_component};
pub use version::{InvalidVersion, NifiVersion};

/// A Java class name without its package.
pub fn short_class(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

/// An id that depends only on `seed`. Queues are stored under these ids, so the rule must never change.
fn derived_id(seed: &str) -> String {
    uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_URL, format!("millrace:{seed}").as_bytes()).to_string()
}
