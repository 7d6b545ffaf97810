//! Compares two flows by meaning: by names rather than ids, and whatever their order and layout.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use indexmap::IndexSet;

use crate::document::{Node, Value, to_yaml_line};
use crate::{Catalogue, Flow, Layout, ScheduledState, references, yaml};

/// One thing that was added, removed or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Keys of the YAML form, outermost first.
    pub path: Vec<String>,
    /// `None` if the first flow lacks it, or has the default. A secret is never shown.
    pub before: Option<String>,
    pub after: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.join(" > ");
        match (&self.before, &self.after) {
            (Some(before), Some(after)) => write!(f, "~ {path}: {before} becomes {after}"),
            (Some(value), None) => write!(f, "- {path}: {value}"),
            (None, value) => write!(f, "+ {path}: {}", value.as_deref().unwrap_or_default()),
        }
    }
}

/// Lists how `after` differs from `before`. A property at its default equals an unset one.
pub fn diff(before: &Flow, after: &Flow, catalogue: &Catalogue) -> Vec<Difference> {
    let mut secrets = IndexSet::new();
    let [before, after] = [before, after].map(|flow| {
        let mut flow = flow.clone();
        references::settle(&mut flow, catalogue);
        normalise(&mut flow, &mut secrets);
        yaml::flow_tree(&flow, catalogue, Layout::Omit, false)
    });
    let mut differences = Vec::new();
    compare(&mut Vec::new(), Some(&before), Some(&after), &mut differences);
    differences
}

/// Drops what is no part of the meaning, and gives each distinct secret a number to be shown by.
fn normalise(flow: &mut Flow, secrets: &mut IndexSet<String>) {
    let mut mask = |value: &mut String| {
        if crate::export::is_secret(value) {
            *value = format!("(secret {})", secrets.insert_full(value.clone()).0 + 1);
        }
    };
    flow.for_each_component_mut(|component| {
        let sensitive = std::mem::take(&mut component.sensitive_properties);
        component
            .properties
            .iter_mut()
            .filter(|(name, _)| sensitive.contains(*name))
            .for_each(|(_, value)| mask(value));
        component.notes.clear();
    });
    let parameters = flow.parameter_contexts.iter_mut().flat_map(|context| &mut context.parameters);
    parameters.filter(|parameter| parameter.sensitive).flat_map(|parameter| &mut parameter.value).for_each(&mut mask);
    let stop = |state: &mut ScheduledState| {
        if *state == ScheduledState::Running {
            *state = ScheduledState::Stopped;
        }
    };
    flow.reporting_tasks.iter_mut().for_each(|task| stop(&mut task.state));
    flow.root.for_each_group_mut(&mut |group| {
        group.processors.iter_mut().for_each(|processor| stop(&mut processor.state));
        group.input_ports.iter_mut().chain(&mut group.output_ports).for_each(|port| stop(&mut port.state));
        for remote in &mut group.remote_groups {
            remote.proxy_password.iter_mut().for_each(&mut mask);
            remote.input_ports.iter_mut().chain(&mut remote.output_ports).for_each(|port| stop(&mut port.state));
        }
    });
}

fn compare(path: &mut Vec<String>, before: Option<&Node>, after: Option<&Node>, out: &mut Vec<Difference>) {
    let key = path.last().map_or("", String::as_str);
    let [old, new] = [before, after].map(|node| node.map_or(Some(BTreeMap::new()), |node| members(key, node)));
    // A thing that only one flow has is one difference, but a section that only one has is one for each member.
    let whole = before.is_some() != after.is_some() && !SECTIONS.contains(&key);
    if let (Some(old), Some(new), false) = (old, new, whole) {
        for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            path.push(key.clone());
            compare(path, old.get(key).copied(), new.get(key).copied(), out);
            path.pop();
        }
    } else if before != after {
        out.push(Difference { path: path.clone(), before: before.map(to_yaml_line), after: after.map(to_yaml_line) });
    }
}

/// Keys under which order has no meaning.
const SECTIONS: [&str; 14] = [
    "connections",
    "external-services",
    "funnels",
    "groups",
    "inputs",
    "labels",
    "outputs",
    "parameter-contexts",
    "parameters",
    "processors",
    "properties",
    "remote-groups",
    "services",
    "variables",
];

/// The parts of a map or of a section, by name.
fn members<'n>(key: &str, node: &'n Node) -> Option<BTreeMap<String, &'n Node>> {
    static NO_SETTINGS: Node = Node { offset: 0, value: Value::Map(Vec::new()) };
    let mut named: Vec<(&str, &Node)> = match &node.value {
        Value::Map(entries) => entries.iter().map(|entry| (entry.key.as_str(), &entry.node)).collect(),
        Value::List(items) if SECTIONS.contains(&key) => {
            let member = |item: &'n Node| match item.entries() {
                [entry] => (entry.key.as_str(), &entry.node),
                _ => (item.text().unwrap_or_default(), &NO_SETTINGS),
            };
            items.iter().map(member).collect()
        }
        _ => return None,
    };
    named.sort_by_key(|(name, _)| *name);
    let mut members = BTreeMap::new();
    for namesakes in named.chunk_by_mut(|a, b| a.0 == b.0) {
        if namesakes.len() > 1 {
            namesakes.sort_by_cached_key(|(_, node)| to_yaml_line(node));
        }
        for (index, (name, node)) in namesakes.iter().enumerate() {
            members.insert(if index == 0 { (*name).into() } else { format!("{name} [{}]", index + 1) }, *node);
        }
    }
    Some(members)
}
