//! What the numbers in a segment's frames stand for.

use std::sync::Arc;

use foldhash::HashMap;
use millrace_flowfile::{Announcement, Position, QueueId, RouteId};

use crate::{Catalog, ComponentEntry, ComponentNumber};

/// A component, as it was at the time of an event.
#[derive(Debug, Default)]
pub struct Component {
    /// Its id in the flow. It is empty if the flow no longer had the component.
    pub id: String,
    pub entry: ComponentEntry,
}

impl Component {
    /// The last part of its class name, as NiFi shows a type.
    pub fn kind(&self) -> &str {
        self.entry.kind.rsplit('.').next().unwrap_or_default()
    }

    pub(super) fn relationship(&self, route: RouteId) -> Option<&str> {
        self.entry.routes.get(usize::from(route.0)).map(String::as_str)
    }

    pub(super) fn announcement(&self, route: RouteId) -> Announcement {
        self.entry.announcements.get(usize::from(route.0)).copied().unwrap_or_default()
    }

    /// Whether the route is a relationship's second or later connection, which gets copies.
    pub(super) fn is_further(&self, route: RouteId) -> bool {
        self.entry
            .routes
            .split_at_checked(route.0.into())
            .is_some_and(|(earlier, rest)| rest.first().is_some_and(|relationship| earlier.contains(relationship)))
    }
}

/// Nothing is removed, for the last commits of a component that is being removed.
#[derive(Default)]
pub struct Names {
    /// Each form of a component, with the position from which it holds.
    components: HashMap<ComponentNumber, Vec<(Position, Arc<Component>)>>,
    connections: HashMap<QueueId, Arc<str>>,
}

impl Names {
    pub fn add(&mut self, position: Position, catalog: Catalog) {
        for (id, entry) in catalog.components {
            self.components.entry(entry.number).or_default().push((position, Arc::new(Component { id, entry })));
        }
        self.connections.extend(catalog.queues.into_iter().map(|(id, entry)| (entry.id, id.into())));
    }

    pub fn component(&self, number: ComponentNumber, position: Position) -> Arc<Component> {
        let forms = self.components.get(&number).map_or(&[][..], Vec::as_slice);
        forms.iter().rfind(|(from, _)| *from <= position).map(|(_, form)| form.clone()).unwrap_or_default()
    }

    pub fn connection(&self, queue: Option<QueueId>) -> Option<&Arc<str>> {
        self.connections.get(&queue?)
    }
}
