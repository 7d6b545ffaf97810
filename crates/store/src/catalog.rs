//! The names behind the numbers in frames: one revision of a flow's components and queues.

use std::{collections::BTreeMap, io};

use millrace_flowfile::{Announcement, QueueId};

use crate::codec::{Input, Put, malformed};

/// The queue for FlowFiles that need a person. It always exists.
pub const HOLDING: QueueId = QueueId(0);

/// The id of the component under which history shows what people do to FlowFiles by hand.
pub const OPERATOR: &str = "millrace.operator";

const ANNOUNCEMENTS: [Announcement; 4] =
    [Announcement::None, Announcement::Route, Announcement::Attributes, Announcement::Content];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ComponentNumber(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ComponentEntry {
    pub number: ComponentNumber,
    pub name: String,
    pub kind: String,
    /// The relationships, in the order of their route ids.
    pub routes: Vec<String>,
    /// By route id, what history shows for all that goes there. It may be shorter than `routes`.
    pub announcements: Vec<Announcement>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QueueEntry {
    pub id: QueueId,
    pub label: String,
    /// Its connection is gone and its data is not. The data flows again if the connection comes back.
    pub orphaned: bool,
}

/// What a flow has, by the flow's own ids. The store fills in the numbers.
#[derive(Clone, Debug, Default)]
pub struct Declaration {
    pub components: BTreeMap<String, ComponentEntry>,
    /// Each connection's label.
    pub queues: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    pub revision: u64,
    pub components: BTreeMap<String, ComponentEntry>,
    pub queues: BTreeMap<String, QueueEntry>,
    /// The greatest number that any component or queue has had. None is used twice.
    pub(crate) last_number: u32,
}

impl Catalog {
    /// The next revision. What the declaration lacks is kept only while it has data or state.
    pub(crate) fn revise(
        &self,
        declaration: Declaration,
        has_data: impl Fn(QueueId) -> bool,
        has_state: impl Fn(ComponentNumber) -> bool,
    ) -> Self {
        let mut next = self.clone();
        next.components.retain(|_, entry| has_state(entry.number));
        next.queues.retain(|_, entry| has_data(entry.id));
        next.queues.values_mut().for_each(|entry| entry.orphaned = true);
        let mut fresh = || {
            next.last_number += 1;
            next.last_number
        };
        for (id, entry) in declaration.components {
            let number = self.components.get(&id).map_or_else(|| ComponentNumber(fresh()), |known| known.number);
            next.components.insert(id, ComponentEntry { number, ..entry });
        }
        for (connection, label) in declaration.queues {
            let id = self.queues.get(&connection).map_or_else(|| QueueId(fresh()), |known| known.id);
            next.queues.insert(connection, QueueEntry { id, label, orphaned: false });
        }
        next.revision += u64::from(next != *self);
        next
    }

    pub(crate) fn queue_ids(&self) -> impl Iterator<Item = QueueId> {
        self.queues.values().map(|entry| entry.id).chain([HOLDING])
    }

    pub(crate) fn put(&self, out: &mut Vec<u8>) {
        out.number(self.revision);
        out.number(self.last_number.into());
        out.list(&self.components, |out, (id, entry)| {
            out.text(id);
            out.number(entry.number.0.into());
            out.text(&entry.name);
            out.text(&entry.kind);
            out.list(&entry.routes, |out, route| out.text(route));
            out.list(&entry.announcements, |out, announcement| out.push(*announcement as u8));
        });
        out.list(&self.queues, |out, (connection, entry)| {
            out.text(connection);
            out.number(entry.id.0.into());
            out.text(&entry.label);
            out.push(entry.orphaned.into());
        });
    }

    pub(crate) fn get(input: &mut Input<'_>) -> io::Result<Self> {
        let component = |input: &mut Input<'_>| {
            let (id, number, name, kind) =
                (input.string()?, ComponentNumber(input.small()?), input.string()?, input.string()?);
            let routes = input.list(Input::string)?;
            let announcements =
                input.list(|input| ANNOUNCEMENTS.get(usize::from(input.byte()?)).copied().ok_or_else(malformed))?;
            Ok((id, ComponentEntry { number, name, kind, routes, announcements }))
        };
        let queue = |input: &mut Input<'_>| {
            let (connection, id, label) = (input.string()?, QueueId(input.small()?), input.string()?);
            Ok((connection, QueueEntry { id, label, orphaned: input.byte()? != 0 }))
        };
        let (revision, last_number) = (input.number()?, input.small()?);
        Ok(Self { revision, last_number, components: input.list(component)?, queues: input.list(queue)? })
    }
}
