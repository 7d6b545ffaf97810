//! Which items an edit affects: all whose plan may differ, and few others.

use foldhash::{HashMap, HashSet};
use millrace_api::expression::parameters::references;
use millrace_flow::{Connection, Entry, FlowIndex, Group, Id, Item, ItemKind};

use super::{Overrides, groups::is_valve, parameters};

pub struct Affected<'a> {
    before: &'a FlowIndex,
    after: &'a FlowIndex,
    overrides: &'a Overrides,
    ids: HashSet<Id>,
    /// Groups of which everything is affected.
    whole_groups: HashSet<Id>,
    parameters_changed: bool,
    /// Where connections that came or went lead to. A loop that was made or broken lies downstream of these.
    pub rewired: Vec<&'a str>,
}

impl<'a> Affected<'a> {
    pub fn new(before: &'a FlowIndex, after: &'a FlowIndex, overrides: &'a Overrides) -> Self {
        let (ids, whole_groups, rewired) = Default::default();
        Self { before, after, overrides, ids, whole_groups, parameters_changed: false, rewired }
    }

    pub fn add(&mut self, id: &Id) {
        self.ids.insert(id.clone());
    }

    pub fn note_change(&mut self, id: &Id) {
        let (old, new) = (self.before.entry(id), self.after.entry(id));
        let stays = old.zip(new).filter(|(old, new)| old.parent == new.parent);
        if stays.is_some_and(|(old, new)| runs_alike(&old.item, &new.item)) {
            return;
        }
        self.add(id);
        let ends = |entry: Option<&'a Entry>| entry?.get().map(|link: &Connection| (&link.source, &link.destination));
        for entry in old.into_iter().chain(new) {
            match &entry.item {
                Item::Connection(Connection { source, destination, .. }) => {
                    self.ids.extend([source, destination].map(|end| Id::from(end.as_str())));
                    self.rewired.extend((ends(old) != ends(new)).then_some(destination.as_str()));
                }
                Item::Group(_) if stays.is_none_or(|(old, new)| !encloses_alike(old, new)) => self.add_whole(id),
                Item::ParameterContext(_) => self.parameters_changed = true,
                _ => {}
            }
        }
    }

    pub fn finish(mut self) -> HashSet<Id> {
        if self.parameters_changed {
            self.add_parameter_users();
        }
        self.add_service_users();
        self.add_valves();
        // Their labels have the names of their ends, and they lead to nodes that are about to be replaced.
        let connections = self.ids.iter().flat_map(|id| self.after.touching(id));
        let connections: Vec<_> = connections.map(|entry| entry.id.clone()).collect();
        self.ids.extend(connections);
        self.ids
    }

    pub fn parameter_users(mut self) -> Vec<Id> {
        self.add_parameter_users();
        self.add_service_users();
        self.ids.into_iter().collect()
    }

    fn add_whole(&mut self, group: &Id) {
        if !self.whole_groups.contains(group) {
            for entry in self.after.subtree(group) {
                self.add(&entry.id);
                self.whole_groups.extend(entry.get::<Group>().map(|_| entry.id.clone()));
            }
        }
    }

    fn add_parameter_users(&mut self) {
        let (flow, mut by_context) = (self.after, HashMap::default());
        for (entry, group) in flow.entries().filter_map(|entry| Some((entry, entry.get::<Group>()?))) {
            let Some(context) = group.parameter_context.as_deref() else { continue };
            let names = by_context.entry(context).or_insert_with(|| self.changed_parameters(context));
            let refers = |text: &String| {
                [true, false]
                    .iter()
                    .flat_map(|&in_expressions| references(text, in_expressions))
                    .any(|name| names.contains(&name))
            };
            let users = flow.children(&entry.id).take_while(|_| !names.is_empty());
            self.ids.extend(users.filter(|user| user.item.texts().any(refers)).map(|user| user.id.clone()));
        }
    }

    fn changed_parameters(&self, context: &str) -> HashSet<String> {
        let [old, new] =
            [self.before, self.after].map(|flow| parameters::of_context(flow, Some(context), self.overrides));
        old.keys().chain(new.keys()).filter(|&name| old.get(name) != new.get(name)).cloned().collect()
    }

    fn add_service_users(&mut self) {
        let is_service = |flow: &FlowIndex, id: &Id| {
            flow.entry(id)
                .is_some_and(|entry| matches!(entry.item.kind(), ItemKind::Service | ItemKind::ExternalService))
        };
        let changed = self.ids.iter().filter(|id| is_service(self.before, id) || is_service(self.after, id));
        let changed: Vec<_> = changed.cloned().collect();
        self.ids.extend(self.after.users_of_services(&changed, true).into_iter().map(|user| user.id.clone()));
    }

    /// A valve knows its ports and every connection inside it, and each node inside it knows the valve.
    fn add_valves(&mut self) {
        let mut valves = HashSet::default();
        for flow in [self.before, self.after] {
            let groups: HashSet<_> = self.ids.iter().filter_map(|id| flow.entry(id)?.parent.as_ref()).collect();
            for group in groups.into_iter().chain(&self.ids).filter_map(|id| flow.entry(id)) {
                let around = std::iter::once(group).chain(flow.ancestors(&group.id));
                let outermost =
                    group.get::<Group>().and_then(|_| around.filter(|entry| entry.get().is_some_and(is_valve)).last());
                valves.extend(outermost.map(|valve| &valve.id));
            }
        }
        valves.into_iter().for_each(|valve| self.add_whole(valve));
    }
}

/// Whether two versions of an item differ only in how they are drawn.
fn runs_alike(old: &Item, new: &Item) -> bool {
    let mut redrawn = old.clone();
    if let (Some(position), Some(new)) = (redrawn.position_mut(), new.position()) {
        *position = new;
    }
    match (&mut redrawn, new) {
        (Item::Processor(old), Item::Processor(new)) => old.style.clone_from(&new.style),
        (Item::Connection(old), Item::Connection(new)) => {
            (old.bends, old.label_index) = (new.bends.clone(), new.label_index)
        }
        _ => {}
    }
    redrawn == *new
}

/// Whether two versions of a group mean the same to what is inside it.
fn encloses_alike(old: &Entry, new: &Entry) -> bool {
    let [old, new] = [old, new]
        .map(|entry| entry.get().map(|group: &Group| (&group.parameter_context, &group.variables, group.concurrency)));
    old == new
}
