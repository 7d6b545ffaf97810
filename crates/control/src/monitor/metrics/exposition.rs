//! Prometheus's text format, in which all samples of a name must come together.

use std::{collections::BTreeMap, fmt::Write};

use millrace_api::Regex;

use super::{Registry, Selection};

pub struct Family {
    pub name: &'static str,
    pub registry: Registry,
    pub kind: &'static str,
    pub help: &'static str,
}

/// A set of labels, written out once for all its samples.
#[derive(Clone)]
pub struct Labels {
    text: String,
    /// One of the values is what the selection asks for.
    is_selected: bool,
}

pub struct Exposition<'a> {
    selection: &'a Selection,
    /// Just `instance`.
    base: Labels,
    /// Each with whether the selection asks for it by name.
    families: BTreeMap<&'static str, (&'static Family, bool, String)>,
}

fn fits(pattern: &Option<Regex>, text: &str) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.matches(text) == Ok(true))
}

impl<'a> Exposition<'a> {
    pub fn new(selection: &'a Selection, instance: &str) -> Self {
        let is_selected = selection.name.is_none() && selection.label_value.is_none();
        let mut out = Self { selection, base: Labels { text: String::new(), is_selected }, families: BTreeMap::new() };
        out.base = out.labels(&[("instance", instance)]);
        out
    }

    /// `instance`, and these.
    pub fn labels(&self, pairs: &[(&str, &str)]) -> Labels {
        self.extended(&self.base, pairs)
    }

    /// To Prometheus an empty label is the same as none, so it is left out.
    pub fn extended(&self, labels: &Labels, pairs: &[(&str, &str)]) -> Labels {
        let Labels { mut text, mut is_selected } = labels.clone();
        for (name, value) in pairs.iter().filter(|(_, value)| !value.is_empty()) {
            text.extend([if text.is_empty() { "" } else { "," }, name, "=\""]);
            for character in value.chars() {
                match character {
                    '\\' | '"' | '\n' => text.extend(character.escape_default()),
                    _ => text.push(character),
                }
            }
            text.push('"');
            is_selected = is_selected || fits(&self.selection.label_value, value);
        }
        Labels { text, is_selected }
    }

    pub fn add(&mut self, family: &'static Family, labels: &Labels, value: impl std::fmt::Display) {
        if !self.selection.registries.contains(&family.registry) {
            return;
        }
        let new = || (family, fits(&self.selection.name, family.name), String::new());
        let (_, is_selected, samples) = self.families.entry(family.name).or_insert_with(new);
        if *is_selected || labels.is_selected {
            // Writing to a string cannot fail.
            writeln!(samples, "{}{{{}}} {value}", family.name, labels.text).ok();
        }
    }

    pub fn finish(self) -> String {
        let mut text = String::new();
        for (Family { name, kind, help, .. }, _, samples) in self.families.into_values() {
            if !samples.is_empty() {
                text.extend([format!("# HELP {name} {help}\n# TYPE {name} {kind}\n"), samples]);
            }
        }
        text
    }
}
