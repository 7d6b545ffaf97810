//! A flow as plain data, and the file formats that hold one.
//!
//! [`open`] reads any of NiFi's five forms or our YAML, and gives a [`Flow`] under today's names.
//! [`write_yaml`] and [`write_definition`] write one, and [`diff`] compares two. A [`FlowIndex`] holds one by id, for
//! planning and editing.

mod address;
mod catalogue;
mod diff;
mod document;
mod export;
mod index;
mod model;
mod nifi;
mod notes;
mod open;
mod problem;
mod references;
mod rewrite;
mod settings;
mod version;
mod yaml;

pub use address::AddressError;
pub use catalogue::{Catalogue, PropertyInfo, TypeInfo};
pub use diff::{Difference, diff};
pub use export::{Export, MASK, is_secret, without_secrets};
pub use index::{Entry, FlowIndex, Id, Item, ItemKind, Part};
pub use model::*;
pub use nifi::{UnsupportedVersion, write_definition};
pub use open::{Format, OpenOptions, Opened, open, open_bytes};
pub use problem::{MAX_GROUP_DEPTH, OpenError, Place, Problem};
pub use rewrite::{Rewritten, rewrite_component};
pub use version::{InvalidVersion, NifiVersion};
pub use yaml::{Layout, OWN_CONTEXT, YamlDocument, write_yaml};

/// A Java class name without its package.
pub fn short_class(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

/// An id that depends only on `seed`. Queues are stored under these ids, so the rule must never change.
fn derived_id(seed: &str) -> String {
    uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_URL, format!("millrace:{seed}").as_bytes()).to_string()
}
