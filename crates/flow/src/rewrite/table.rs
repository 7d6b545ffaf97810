//! The shape of `table.yaml`. Everywhere, `in` is the first release that has the change.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::{NifiVersion, short_class};

pub(super) static TABLE: LazyLock<Table> =
    LazyLock::new(|| serde_saphyr::from_str(include_str!("table.yaml")).expect("the embedded table is tested"));

/// Each type's history, by today's class name.
#[derive(Deserialize)]
pub(super) struct Table(IndexMap<String, History>);

impl Table {
    /// Looks up today's or a former class name, with or without its package.
    pub fn find(&self, class: &str) -> Option<(&str, &History)> {
        let is = |known: &str| known == class || short_class(known) == class;
        self.0
            .iter()
            .find(|(today, history)| is(today) || history.former_classes.iter().any(|former| is(&former.class)))
            .map(|(today, history)| (today.as_str(), history))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct History {
    /// The archive that holds the class, if not the standard one.
    pub artifact: Option<String>,
    /// The first release that has the type, if that is after 2.0.
    pub since: Option<NifiVersion>,
    /// Whether users add properties under names of their own.
    pub dynamic: bool,
    /// Old names that a user may well give a property of their own, so that they are no sign of an old file.
    pub ambiguous: Vec<String>,
    pub former_classes: Vec<FormerClass>,
    /// These and `extracted` go by the old names.
    pub removed: Vec<Removed>,
    pub extracted: Vec<Extracted>,
    /// Properties, oldest change first.
    pub renamed: Vec<Renamed>,
    /// These and the rest go by today's names.
    pub values: Vec<RenamedValues>,
    pub defaults: Vec<ChangedDefault>,
    /// Needed only after 2.0, or where a user's own property could have had the name.
    pub added: Vec<Added>,
    pub relationships: Vec<Renamed>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FormerClass {
    pub r#in: NifiVersion,
    pub class: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Renamed {
    pub r#in: NifiVersion,
    /// Before this release, a property of the old name was a user's own.
    pub since: Option<NifiVersion>,
    /// Old to new.
    pub names: IndexMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RenamedValues {
    pub r#in: NifiVersion,
    pub name: String,
    /// Old to new.
    pub values: IndexMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ChangedDefault {
    pub r#in: NifiVersion,
    pub name: String,
    pub old: String,
    pub new: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Added {
    pub r#in: NifiVersion,
    pub name: String,
    pub default: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Removed {
    pub r#in: NifiVersion,
    pub name: String,
    /// What to do about a flow that uses it. Without advice, the property had no effect on results.
    pub advice: Option<String>,
    /// Values that ask for nothing more than today's behaviour.
    #[serde(default)]
    pub unless: Vec<String>,
    /// It had an effect only while this other property was set.
    pub when: Option<String>,
}

/// Properties that became a service.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Extracted {
    pub r#in: NifiVersion,
    pub class: String,
    /// The property that names the service. If the flow already sets it, that service wins, as it did then.
    pub reference: String,
    /// The service is needed only if this property is set.
    pub when: String,
    /// Old name to today's name in the service.
    pub moved: IndexMap<String, String>,
    /// More of the service's properties.
    pub set: IndexMap<String, String>,
}
