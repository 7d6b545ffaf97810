//! The rules that the flow meets after every edit. Only what the edit touched is looked at.

use millrace_flow::{Connection, Entry, Group, Id, Item, MAX_GROUP_DEPTH, ParameterContext, ScheduledState};

use super::Transaction;
use crate::{
    Result, Snapshot,
    error::{Named, refuse},
};

/// The engine sets memory aside for each task.
const MOST_TASKS: u32 = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Source,
    Destination,
}

impl Snapshot {
    /// The group in which a connection can have `id` as this end. A port's outer side is in the group around its own.
    pub(super) fn group_of_end(&self, id: &str, end: End) -> Option<&Id> {
        let Some(entry) = self.entry(id) else {
            let (remote, _, is_input) = self.remote_port(id)?;
            return remote.parent.as_ref().filter(|_| is_input == (end == End::Destination));
        };
        let group = entry.parent.as_ref().filter(|_| entry.item.is_node())?;
        match (&entry.item, end) {
            (Item::OutputPort(_), End::Source) | (Item::InputPort(_), End::Destination) => {
                self.entry(group)?.parent.as_ref()
            }
            _ => Some(group),
        }
    }

    /// A connection as a message calls it after "the".
    pub(super) fn describe(&self, connection: &Connection) -> String {
        let name = |id: &str| match self.entry(id) {
            Some(entry) => format!("the {}", Named(entry)),
            None => {
                self.remote_port(id).map_or_else(|| format!("'{id}'"), |found| format!("the port '{}'", found.1.name))
            }
        };
        format!("connection from {} to {}", name(&connection.source), name(&connection.destination))
    }
}

impl Transaction {
    pub(super) fn check_integrity(&self) -> Result<()> {
        let mut lost_services = Vec::new();
        for id in &self.touched {
            let (old, new) = (self.before.entry(id), self.entry(id));
            if let Some(entry) = new {
                self.check_entry(entry, old)?;
            }
            let Some(old) = old else { continue };
            // A remote group's ports are part of its item.
            if new.is_none_or(|new| new.parent != old.parent) || matches!(old.item, Item::RemoteGroup(_)) {
                let ends = std::iter::once(old).chain(self.children(id));
                for connection in ends.flat_map(|end| self.before.touching(&end.id)) {
                    self.entry(&connection.id).map(|connection| self.check_ends(connection)).transpose()?;
                }
            }
            match &old.item {
                Item::Service(_) if new.is_none() => lost_services.push(id.clone()),
                Item::ParameterContext(context) if self.context_named(&context.name).is_none() => {
                    self.check_unused(context)?;
                }
                _ => {}
            }
        }
        let mut users = self.users_of_services(&lost_services, true).into_iter();
        if let Some(user) = users.find(|user| user.item.state() == Some(ScheduledState::Running)) {
            refuse!(Conflict, "The service cannot go while the {} runs with it.", Named(user));
        }
        Ok(())
    }

    fn check_entry(&self, entry: &Entry, old: Option<&Entry>) -> Result<()> {
        self.check_home(entry)?;
        check_numbers(entry)?;
        match &entry.item {
            Item::Connection(new) => {
                let ends = |connection: &Connection| (connection.source.clone(), connection.destination.clone());
                if old.is_none_or(|old| old.parent != entry.parent || old.get().map(ends) != Some(ends(new))) {
                    self.check_ends(entry)?;
                }
            }
            Item::Group(group) => self.check_group(entry, group, old)?,
            Item::ParameterContext(context) => self.check_context(entry, context)?,
            _ => {}
        }
        if self.authored.contains(&entry.id) { self.check_authored(entry) } else { Ok(()) }
    }

    fn check_home(&self, entry: &Entry) -> Result<()> {
        let of_instance =
            matches!(entry.item, Item::ParameterContext(_) | Item::ReportingTask(_) | Item::ParameterProvider(_));
        let of_either = matches!(entry.item, Item::Service(_) | Item::ExternalService(_));
        match &entry.parent {
            Some(_) if of_instance => refuse!(Invalid, "The {} belongs to no group.", Named(entry)),
            Some(group) => self.get::<Group>(group).map(drop),
            None if of_instance || of_either || entry.id == *self.root() => Ok(()),
            None => refuse!(Invalid, "The {} needs a group.", Named(entry)),
        }
    }

    fn check_ends(&self, entry: &Entry) -> Result<()> {
        let Some(connection) = entry.get::<Connection>() else { return Ok(()) };
        for (id, end) in [(&connection.source, End::Source), (&connection.destination, End::Destination)] {
            if self.entry(id).is_none() && self.remote_port(id).is_none() {
                refuse!(Invalid, "A connection cannot end at '{id}', which is not in the flow.");
            }
            if self.group_of_end(id, end) != entry.parent.as_ref() {
                refuse!(
                    Invalid,
                    "There can be no {} in this group. Data enters a group by an input port, and leaves it by an output port.",
                    self.describe(connection)
                );
            }
        }
        Ok(())
    }

    fn check_group(&self, entry: &Entry, group: &Group, old: Option<&Entry>) -> Result<()> {
        if let Some(name) = group.parameter_context.as_ref().filter(|name| self.context_named(name).is_none()) {
            refuse!(NotFound, "There is no parameter context '{name}'.");
        }
        let is_too_deep =
            |inner: &Entry| inner.get::<Group>().is_some() && self.ancestors(&inner.id).count() > MAX_GROUP_DEPTH;
        let moved = old.is_some_and(|old| old.parent != entry.parent);
        if is_too_deep(entry) || (moved && self.subtree(&entry.id).any(is_too_deep)) {
            refuse!(Invalid, "Groups cannot be nested more than {MAX_GROUP_DEPTH} deep.");
        }
        Ok(())
    }

    fn check_context(&self, entry: &Entry, context: &ParameterContext) -> Result<()> {
        let name = &context.name;
        if self.contexts().any(|(other, known)| known.name == *name && other.id != entry.id) {
            refuse!(Conflict, "There is already a parameter context called '{name}'.");
        }
        for inherited in &context.inherits {
            if self.context_named(inherited).is_none() {
                refuse!(NotFound, "There is no parameter context '{inherited}'.");
            }
            if self.inherited_contexts(inherited).iter().any(|(other, _)| other.id == entry.id) {
                refuse!(Conflict, "Circular inheritance: the context '{inherited}' leads back to '{name}'.");
            }
        }
        Ok(())
    }

    fn check_unused(&self, context: &ParameterContext) -> Result<()> {
        match self.users_of_context(&context.name).next() {
            Some(user) => {
                refuse!(Conflict, "The context '{}' cannot go while the {} uses it.", context.name, Named(user))
            }
            None => Ok(()),
        }
    }
}

fn check_numbers(entry: &Entry) -> Result<()> {
    let mut numbers = Vec::from_iter(entry.item.position().into_iter().flat_map(|at| [at.x, at.y]));
    match &entry.item {
        Item::Connection(connection) => numbers.extend(connection.bends.iter().flat_map(|at| [at.x, at.y])),
        Item::Label(label) => numbers.extend([label.width, label.height]),
        Item::Processor(processor) if processor.concurrent_tasks > MOST_TASKS => {
            refuse!(Invalid, "The {} cannot have more than {MOST_TASKS} concurrent tasks.", Named(entry))
        }
        _ => {}
    }
    if !numbers.into_iter().all(f64::is_finite) {
        refuse!(Invalid, "The {} has a position or size that is not a number.", Named(entry));
    }
    Ok(())
}
