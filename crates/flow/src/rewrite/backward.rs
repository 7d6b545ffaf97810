//! From today's names to those of an earlier NiFi 2.

use super::table::{History, Table};
use super::{Outcome, find, remove_property, rename_property};
use crate::{Bundle, Component, NifiVersion};

const STANDARD_ARTIFACT: &str = "nifi-standard-nar";

pub(super) fn rewrite(
    table: &Table,
    component: &mut Component,
    version: NifiVersion,
    warnings: &mut Vec<String>,
) -> Outcome {
    if component.bundle.is_some() {
        return Outcome::default();
    }
    let history = find(table, component).map(|found| found.1);
    // Where the archive is wrong, NiFi looks for the class in the others.
    let artifact = history.and_then(|history| history.artifact.as_deref()).unwrap_or(STANDARD_ARTIFACT).into();
    component.bundle = Some(Bundle { group: "org.apache.nifi".into(), artifact, version: version.to_string() });
    let name = component.name.clone();
    let mut warn = |message: String| warnings.push(format!("{name}: {message}"));
    history.map(|history| undo(history, component, version, &mut warn)).unwrap_or_default()
}

fn undo(history: &History, component: &mut Component, version: NifiVersion, warn: &mut impl FnMut(String)) -> Outcome {
    if history.since.is_some_and(|since| version < since) {
        warn(format!("NiFi {version} has no {}", component.short_class()));
    }
    for old in history.renamed.iter().flat_map(|change| change.names.keys()) {
        if history.dynamic && component.properties.contains_key(old) {
            warn(format!("NiFi will take the property `{old}` for the old name of a built-in one"));
        }
    }
    for added in history.added.iter().filter(|change| version < change.r#in) {
        if component.properties.get(&added.name).is_some_and(|value| Some(value) != added.default.as_ref()) {
            warn(format!("`{}` is left out, as NiFi {version} does not have it", added.name));
        }
        remove_property(component, &added.name);
    }
    for change in history.defaults.iter().rev().filter(|change| version < change.r#in) {
        component.properties.entry(change.name.clone()).or_insert_with(|| change.new.clone());
    }
    for change in history.values.iter().rev().filter(|change| version < change.r#in) {
        if let Some(value) = component.properties.get_mut(&change.name)
            && let Some((old, _)) = change.values.iter().find(|(_, new)| *new == value)
        {
            value.clone_from(old);
        }
    }
    for change in history.renamed.iter().rev().filter(|change| version < change.r#in) {
        change.names.iter().for_each(|(old, new)| rename_property(component, new, old));
    }
    if let Some(former) = history.former_classes.iter().find(|former| version < former.r#in) {
        component.class.clone_from(&former.class);
    }
    let renamed = history.relationships.iter().rev().filter(|change| version < change.r#in);
    let relationships = renamed.flat_map(|change| &change.names).map(|(old, new)| (new.clone(), old.clone())).collect();
    Outcome { relationships, services: Vec::new() }
}
