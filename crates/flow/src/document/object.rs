//! Reads a map by key, and reports what is of the wrong kind or was never asked for.

use super::{Entry, Node, Value};
use crate::problem::Report;
use crate::settings::Setting;

pub(crate) struct Object<'d> {
    pub offset: usize,
    entries: Vec<&'d Entry>,
    asked: Vec<&'static str>,
}

impl<'d> Object<'d> {
    /// Null and blank text count as an empty map.
    pub fn new(node: &'d Node, report: &mut Report) -> Self {
        Self { offset: node.offset, entries: Self::entries_of(node, report).iter().collect(), asked: Vec::new() }
    }

    pub fn entries_of(node: &'d Node, report: &mut Report) -> &'d [Entry] {
        if !node.is_map() && !is_blank(node) {
            report.add(node.offset, node.expected("a map"));
        }
        node.entries()
    }

    /// Lifts the entries of the map at `key` into this one.
    pub fn flatten(mut self, key: &str) -> Self {
        if let Some(index) = self.entries.iter().position(|entry| entry.key == key && entry.node.is_map()) {
            let inner = self.entries.remove(index);
            self.entries.extend(inner.node.entries());
        }
        self
    }

    /// Every entry under one of `keys` that has a value.
    pub fn all(&mut self, keys: &[&'static str]) -> Vec<&'d Entry> {
        self.asked.extend(keys);
        let wanted = |entry: &&Entry| keys.contains(&entry.key.as_str()) && !entry.node.is_null();
        self.entries.iter().copied().filter(wanted).collect()
    }

    pub fn get(&mut self, key: &'static str) -> Option<&'d Node> {
        self.all(&[key]).first().map(|entry| &entry.node)
    }

    /// The items under any of `keys`, whether they are in a list or repeat the key.
    pub fn items(&mut self, keys: &[&'static str]) -> Vec<&'d Node> {
        self.all(keys).iter().flat_map(|entry| entry.node.items()).filter(|node| !is_blank(node)).collect()
    }

    /// The entries of the map at `key`.
    pub fn map(&mut self, key: &'static str, report: &mut Report) -> &'d [Entry] {
        self.get(key).map_or(&[], |node| Self::entries_of(node, report))
    }

    /// Leaves `target` alone if there is no value, or only a blank one.
    pub fn read(&mut self, keys: &[&'static str], target: &mut dyn Setting, report: &mut Report) {
        for entry in self.all(keys).into_iter().filter(|entry| !is_blank(&entry.node)) {
            if let Err(cause) = target.read(&entry.node) {
                report.add(entry.node.offset, format_args!("`{}`: {cause}", entry.key));
            }
        }
    }

    pub fn value<T: Setting + Default>(&mut self, keys: &[&'static str], report: &mut Report) -> T {
        let mut value = T::default();
        self.read(keys, &mut value, report);
        value
    }

    /// Reports the absence of the value, under the first of `keys`.
    pub fn required(&mut self, keys: &[&'static str], report: &mut Report) -> String {
        if self.items(keys).is_empty() {
            report.add(self.offset, format_args!("`{}` is missing", keys.first().unwrap_or(&"")));
        }
        self.value(keys, report)
    }

    pub fn refuse_other_keys(self, report: &mut Report) {
        for entry in self.entries.iter().filter(|entry| !self.asked.contains(&entry.key.as_str())) {
            report.unknown(entry.offset, "key", &entry.key, &self.asked);
        }
    }
}

fn is_blank(node: &Node) -> bool {
    match &node.value {
        Value::Text(text) => text.trim().is_empty(),
        value => *value == Value::Null,
    }
}
