//! Replacing the contents of a group with another version of them.

use std::collections::{HashMap, HashSet, VecDeque};

use millrace_flow::{Connection, Entry, Flow, Group, Id, Item, ItemKind, OWN_CONTEXT, ScheduledState};

use super::{
    adopt::{Arrival, recover_secrets},
    contexts,
};
use crate::{Result, Transaction, derived_id, fresh_id};

/// What makes an entry the same as another when their ids do not: its group, kind, and two texts.
type Likeness = (Option<Id>, ItemKind, String, String);

impl Transaction {
    /// What the flow still has keeps its id, queue, state, secrets and run state; the rest arrives stopped. An item is
    /// known by its id, here or in the file that was imported, or else by its name and type. The group keeps its name,
    /// its place and its outer connections.
    pub fn replace(&mut self, group: &str, mut flow: Flow) -> Result<()> {
        let current = self.get::<Group>(group)?;
        (flow.root.name, flow.root.position) = (current.name.clone(), current.position);
        match current.parameter_context.as_deref().filter(|name| flow.parameter_context(name).is_none()) {
            Some(context) => contexts::rename(&mut flow, OWN_CONTEXT, context),
            None if current.parameter_context.as_deref() == Some(OWN_CONTEXT) => {}
            None => self.rename_apart(&mut flow, OWN_CONTEXT, &format!("{} parameters", current.name)),
        }
        let mut arrival = Arrival::new(flow, group);
        if let Some(parent) = &self.find(group)?.parent {
            self.bind_external_services(&mut arrival, parent);
        }
        let unmatched = self.match_up(&mut arrival, group);
        let is_free = |id: &Id| self.entry(id).is_none() && self.remote_port(id).is_none();
        let is_own_port = |id: &Id| self.remote_port(id).is_some_and(|(remote, ..)| self.is_within(&remote.id, group));
        arrival.name_the_rest(|old| {
            let (same, derived) = (Some(old.into()), Some(derived_id(group, old)));
            same.filter(is_own_port).or(derived.filter(|id| is_own_port(id) || is_free(id))).unwrap_or_else(fresh_id)
        });

        self.adopt_instance_parts(&arrival, group);
        for entry in arrival.flow.subtree(arrival.flow.root()) {
            let (id, mut item) = (&arrival.ids[&entry.id], arrival.item(entry));
            let Some(old) = self.entry(id) else {
                self.adopt(&arrival, entry, item);
                continue;
            };
            carry_over(&old.item, &mut item);
            if entry.parent.is_none() {
                self.alter(id, |root| root.item = item);
            } else if old.item != item
                || old.parent.as_ref() != entry.parent.as_ref().map(|parent| &arrival.ids[parent])
            {
                self.adopt(&arrival, entry, item);
            }
        }
        unmatched.into_iter().for_each(|id| self.erase(id));
        Ok(())
    }

    /// Pairs incoming entries with those in the group, and returns those in the group that have no partner.
    fn match_up(&self, arrival: &mut Arrival, group: &str) -> HashSet<Id> {
        let present: Vec<_> = self.subtree(group).skip(1).collect();
        let mut unmatched: HashSet<_> = present.iter().map(|entry| entry.id.clone()).collect();
        let is_unbound =
            |entry: &&Entry| entry.item.kind() == ItemKind::ExternalService && !arrival.ids.contains_key(&entry.id);
        let contents = arrival.flow.subtree(arrival.flow.root()).skip(1);
        let mut incoming: Vec<_> = contents.chain(arrival.flow.top_level().filter(is_unbound)).collect();
        incoming.retain(|entry| {
            let is_alike = |id: &Id| self.entry(id).is_some_and(|old| is_same_type(old, entry));
            let known = [entry.id.clone(), derived_id(group, &entry.id)]
                .into_iter()
                .find(|id| is_alike(id) && unmatched.remove(id));
            known.map(|id| arrival.ids.insert(entry.id.clone(), id)).is_none()
        });
        // Connections come last, since they are known by their ends.
        incoming.sort_by_key(|entry| entry.item.kind() == ItemKind::Connection);
        let mut candidates = HashMap::<_, VecDeque<_>>::new();
        for entry in present.into_iter().filter(|entry| unmatched.contains(&entry.id)) {
            candidates.entry(likeness(entry, |id| Some(id.into()))).or_default().push_back(entry);
        }
        for entry in incoming {
            let likeness = likeness(entry, |id| arrival.ids.get(id).cloned());
            if let Some(old) = candidates.get_mut(&likeness).and_then(VecDeque::pop_front) {
                unmatched.remove(&old.id);
                arrival.ids.insert(entry.id.clone(), old.id.clone());
            }
        }
        unmatched
    }
}

fn class(entry: &Entry) -> &str {
    entry.item.component().map_or("", |component| &component.class)
}

fn is_same_type(one: &Entry, other: &Entry) -> bool {
    (one.item.kind(), class(one)) == (other.item.kind(), class(other))
}

/// `here` gives an id's counterpart in this flow.
fn likeness(entry: &Entry, here: impl Fn(&str) -> Option<Id>) -> Likeness {
    let (first, second) = match entry.get::<Connection>() {
        Some(Connection { source, destination, relationships, .. }) => {
            (format!("{:?}", [source, destination].map(|end| here(end))), format!("{relationships:?}"))
        }
        None => (entry.item.name().into(), class(entry).into()),
    };
    (entry.parent.as_deref().and_then(here), entry.item.kind(), first, second)
}

/// What belongs to this instance rather than to a version of the flow.
fn carry_over(old: &Item, new: &mut Item) {
    if let Some((new, old)) = new.component_mut().zip(old.component()) {
        recover_secrets(new, old);
    }
    if let (Item::Service(old), Item::Service(new)) = (old, &mut *new) {
        new.disabled = old.disabled;
    }
    if old.state() == Some(ScheduledState::Running) && new.state() == Some(ScheduledState::Stopped) {
        new.set_state(ScheduledState::Running);
    }
}
