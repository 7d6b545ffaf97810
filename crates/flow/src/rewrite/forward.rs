//! From an old release's names to today's.

use super::table::{Extracted, History, Removed, Renamed, Table};
use super::{Outcome, find, remove_property, rename_property};
use crate::{Component, NifiVersion, Note, NoteKind, Service, derived_id, short_class};

const LAST_NIFI1: NifiVersion = NifiVersion::new(1, 28, 1);

pub(super) fn rewrite(table: &Table, component: &mut Component) -> Outcome {
    let Some((class, history)) = find(table, component) else { return Outcome::default() };
    component.class = class.into();
    let Some(bundle) = component.bundle.take() else { return Outcome::default() };
    match bundle.version.parse::<NifiVersion>() {
        Ok(version) if version.major <= NifiVersion::CURRENT.major => from_version(history, component, version),
        _ => from_unknown_version(history, component),
    }
}

fn from_version(history: &History, component: &mut Component, version: NifiVersion) -> Outcome {
    // People raise a bundle's version by hand and leave the old names, which NiFi migrates all the same.
    let has = |name: &String| component.properties.contains_key(name);
    let is_overdue = |change: &Renamed| {
        let has_old_name = change.names.keys().any(|old| has(old) && !history.ambiguous.contains(old));
        change.r#in <= version && has_old_name && !(history.dynamic && change.names.values().any(has))
    };
    let oldest_overdue = history.renamed.iter().filter(|change| is_overdue(change)).map(|change| change.r#in).min();
    let is_due = |release| version < release || oldest_overdue.is_some_and(|oldest| oldest <= release);
    for removed in history.removed.iter().filter(|change| is_due(change.r#in)) {
        remove(component, removed);
    }
    let extracted = history.extracted.iter().filter(|change| is_due(change.r#in));
    let services = extracted.filter_map(|change| extract(component, change)).collect();
    for change in history.renamed.iter().filter(|change| is_due(change.r#in)) {
        for (old, new) in &change.names {
            if history.dynamic && version < change.r#in {
                set_aside(component, new);
            }
            if change.since.is_none_or(|since| since <= version) {
                rename_property(component, old, new);
            }
        }
    }
    for added in history.added.iter().filter(|change| history.dynamic && version < change.r#in) {
        set_aside(component, &added.name);
    }
    for change in history.values.iter().filter(|change| version < change.r#in) {
        if let Some(value) = component.properties.get_mut(&change.name)
            && let Some(new) = change.values.get(value)
        {
            value.clone_from(new);
        }
    }
    for change in history.defaults.iter().filter(|change| version < change.r#in) {
        component.properties.entry(change.name.clone()).or_insert_with(|| change.old.clone());
    }
    let renamed = history.relationships.iter().filter(|change| version < change.r#in);
    Outcome { relationships: renamed.flat_map(|change| change.names.clone()).collect(), services }
}

/// Some vendors number their builds by date, so only the names themselves tell which are old.
fn from_unknown_version(history: &History, component: &mut Component) -> Outcome {
    let oldest = if component.nifi1 { LAST_NIFI1 } else { NifiVersion::new(2, 0, 0) };
    let renames = history.renamed.iter().filter(|change| oldest < change.r#in).flat_map(|change| &change.names);
    if component.nifi1 || renames.into_iter().any(|(old, _)| component.properties.contains_key(old)) {
        let last_with_old_names = if component.nifi1 { oldest } else { NifiVersion::new(2, 6, 0) };
        return from_version(history, component, last_with_old_names);
    }
    Outcome::default()
}

fn remove(component: &mut Component, removed: &Removed) {
    let name = &removed.name;
    let in_use = component.properties.get(name).is_some_and(|value| {
        !value.is_empty()
            && !removed.unless.iter().any(|harmless| harmless.eq_ignore_ascii_case(value))
            && removed.when.as_ref().is_none_or(|other| component.properties.contains_key(other))
    });
    match &removed.advice {
        Some(advice) if in_use => {
            let message = format!("`{name}` was removed in NiFi {}. {advice}", removed.r#in);
            component.notes.push(Note { kind: NoteKind::Unsupported, property: name.clone(), message });
        }
        _ => remove_property(component, name),
    }
}

fn extract(component: &mut Component, change: &Extracted) -> Option<Service> {
    let needed = component.properties.get(&change.when).is_some_and(|value| !value.is_empty())
        && !component.properties.contains_key(&change.reference);
    let mut service = Component {
        id: derived_id(&format!("{} {}", component.id, change.class)),
        name: format!("{} for {}", short_class(&change.class), component.name),
        class: change.class.clone(),
        original_class: change.class.clone(),
        properties: change.set.clone(),
        nifi1: component.nifi1,
        ..Component::default()
    };
    for (old, new) in &change.moved {
        service.properties.extend(component.properties.get(old).map(|value| (new.clone(), value.clone())));
        if component.sensitive_properties.contains(old) {
            service.sensitive_properties.insert(new.clone());
        }
        let notes = component.notes.iter().filter(|note| note.property == *old);
        service.notes.extend(notes.map(|note| Note { property: new.clone(), ..note.clone() }));
        remove_property(component, old);
    }
    needed.then(|| {
        component.properties.insert(change.reference.clone(), service.id.clone());
        component.service_properties.insert(change.reference.clone());
        Service { component: service, disabled: false }
    })
}

/// Moves a user's own property out of the way of a built-in one that has since taken its name.
fn set_aside(component: &mut Component, name: &str) {
    if component.properties.contains_key(name) {
        let property = format!("{name} (yours)");
        rename_property(component, name, &property);
        let message = format!("The flow's own property `{name}` has a name that is now built in. Give it another.");
        component.notes.push(Note { kind: NoteKind::Unsupported, property, message });
    }
}
