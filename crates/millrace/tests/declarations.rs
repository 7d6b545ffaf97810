//! Every component's declaration is sound, and the reference is what the declarations say.

use std::{collections::BTreeSet, fs};

use millrace_api::{Definition, PropertySpec, SharedValues, ValueKind, expression::Environment, host::Settings};

use crate::support::{Workspace, repository};

/// Collects what `examine` finds wrong with each property of each type.
fn faults(examine: impl Fn(&Definition, &PropertySpec) -> Vec<String>) -> Vec<String> {
    let mut faults = Vec::new();
    for definition in millrace::registry().definitions() {
        let properties = &definition.spec.properties;
        for property in properties.fixed.iter().chain(&properties.dynamic) {
            let found = examine(definition, property).into_iter();
            faults.extend(found.map(|fault| format!("{}, {}: {fault}", definition.spec.name, property.name)));
        }
    }
    faults
}

/// Adds values under which the property applies.
fn make_applicable(definition: &Definition, property: &PropertySpec, values: &mut Vec<(&'static str, &'static str)>) {
    for condition in &property.conditions {
        if let Some(other) = definition.spec.properties.get(condition.property) {
            values.push((other.name, condition.values.first().copied().or(other.default).unwrap_or("1")));
            make_applicable(definition, other, values);
        }
    }
}

#[test]
fn every_default_parses() {
    let faults = faults(|definition, property| {
        // With one property wrong, they are not checked against each other.
        let mut properties = vec![("a wrong one", "#{undefined}")];
        make_applicable(definition, property, &mut properties);
        let loaded = definition.load(&Settings {
            properties,
            sensitive: &BTreeSet::new(),
            annotation: None,
            environment: &Environment::default(),
            services: &|_| Err("there are no services".into()),
            shared: &SharedValues::default(),
        });
        let own = loaded.problems.into_iter().filter(|problem| problem.property.as_deref() == Some(property.name));
        own.filter(|_| property.default.is_some()).map(|problem| problem.message).collect()
    });
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_condition_names_a_real_property_and_value() {
    let faults = faults(|definition, property| {
        let unmet = property.conditions.iter().filter(|condition| {
            let can_be = |kind, value: &str| match kind {
                ValueKind::Choice(choices) => choices.iter().any(|choice| choice.value == value),
                ValueKind::Boolean => ["true", "false"].contains(&value),
                _ => false,
            };
            let other = definition.spec.properties.get(condition.property).filter(|other| other.name != property.name);
            !other.is_some_and(|other| condition.values.iter().all(|value| can_be(other.kind, value)))
        });
        unmet.map(|condition| format!("{condition:?}")).collect()
    });
    assert_eq!(faults, [""; 0]);
}

#[test]
fn everything_has_a_description() {
    let blank =
        |_: &Definition, property: &PropertySpec| Vec::from_iter(property.description.is_empty().then(String::new));
    assert_eq!(faults(blank), [""; 0]);
    for Definition { spec, routes, .. } in millrace::registry().definitions() {
        assert!(!spec.description.is_empty(), "{}", spec.name);
        routes
            .iter()
            .for_each(|route| assert!(route.discard || !route.description.is_empty(), "{}: {}", spec.name, route.name));
    }
}

#[test]
fn no_two_types_answer_to_one_name() {
    let (registry, mut names) = (millrace::registry(), BTreeSet::new());
    for Definition { spec, .. } in registry.definitions() {
        spec.nifi_types.iter().chain([&spec.name]).for_each(|name| assert!(names.insert(*name), "{name}"));
    }
}

#[test]
fn the_reference_is_current() {
    let workspace = Workspace::new();
    workspace.run(&["components", "--write-reference", "pages"]).exits(0);
    let (pages, folder) = (workspace.list("pages"), repository("docs/components"));
    let stale = pages
        .iter()
        .filter(|page| fs::read_to_string(folder.join(page)).ok() != Some(workspace.read(&format!("pages/{page}"))));
    assert_eq!(Vec::from_iter(stale), [""; 0], "run `cargo xtask docs`");
    assert_eq!(fs::read_dir(folder).unwrap().count(), pages.len(), "run `cargo xtask docs`");
}
