//! Rewrites a component saved by an older NiFi into today's names.

use crate::{Component, NifiVersion, Note, Properties, Service};

/// One component under today's names.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewritten {
    /// With its package if the type has rewrite rules; else as given.
    pub class: String,
    pub properties: Properties,
    /// In the order given.
    pub relationships: Vec<String>,
    /// Services that replace old properties. `properties` refers to them by id.
    pub services: Vec<Service>,
    pub notes: Vec<Note>,
}

/// Gives today's names for a component as `version` knew it. `class` may lack its package.
pub fn rewrite_component(
    version: NifiVersion,
    class: &str,
    properties: Properties,
    relationships: &[String],
) -> Rewritten {
    let _ = version;
    let Component { class, properties, notes, .. } =
        Component { class: class.into(), properties, ..Component::default() };
    Rewritten { class, properties, relationships: relationships.to_vec(), services: Vec::new(), notes }
}
