//! The few steps that every edit is made of.

use std::{collections::HashSet, ops::Deref, sync::Arc};

use indexmap::IndexSet;
use millrace_api::ComponentKind;
use millrace_flow::{Component, Entry, Group, Id, Item, ItemKind, Part, Processor, ReportingTask, Service};

use crate::{
    Result, Snapshot,
    error::{Named, refuse},
    fresh_id,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Author {
    pub user: String,
    /// A client may change again what it changed last, whatever revision it gives.
    pub client_id: Option<String>,
}

/// An edit under way. It reads as the flow with the changes so far, but with the problems and revisions from before
/// them. The rules that concern several items are checked at its end, so the order of its steps is free.
pub struct Transaction {
    pub(crate) before: Arc<Snapshot>,
    pub(crate) after: Snapshot,
    pub(super) author: Author,
    pub(super) touched: IndexSet<Id>,
    /// What a person wrote. It is held to rules that an imported file need not meet.
    pub(super) authored: HashSet<Id>,
    /// What was told to start or stop, whether or not that changed it.
    pub(super) scheduled: HashSet<Id>,
}

impl Author {
    pub fn new(user: impl Into<String>) -> Self {
        Self { user: user.into(), client_id: None }
    }
}

impl Deref for Transaction {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.after
    }
}

impl Transaction {
    pub(crate) fn new(before: Arc<Snapshot>, author: Author) -> Self {
        let (touched, authored, scheduled) = Default::default();
        Self { after: (*before).clone(), before, author, touched, authored, scheduled }
    }

    /// Refuses the edit if somebody else has changed the item since it had this version.
    pub fn expect(&self, id: &str, version: u64) -> Result<()> {
        let (entry, current) = (self.find(id)?, self.revision(id));
        if current.version != version && (current.client_id.is_none() || current.client_id != self.author.client_id) {
            refuse!(
                StaleRevision,
                "The {} has changed since revision {version}, and is now at {}. Load it again.",
                Named(entry),
                current.version
            );
        }
        Ok(())
    }

    /// A processor with its type's defaults, for [`add`](Self::add).
    pub fn new_processor(&self, class: &str) -> Result<Processor> {
        Ok(Processor { component: self.new_component(class, ItemKind::Processor)?, ..Processor::default() })
    }

    /// A disabled service with its type's defaults, for [`add`](Self::add).
    pub fn new_service(&self, class: &str) -> Result<Service> {
        Ok(Service { component: self.new_component(class, ItemKind::Service)?, disabled: true })
    }

    /// A stopped reporting task with its type's defaults, for [`add`](Self::add).
    pub fn new_reporting_task(&self, class: &str) -> Result<ReportingTask> {
        Ok(ReportingTask { component: self.new_component(class, ItemKind::ReportingTask)?, ..ReportingTask::default() })
    }

    fn new_component(&self, class: &str, kind: ItemKind) -> Result<Component> {
        let found = self.registry().find(class).filter(|found| match found.kind {
            ComponentKind::Processor => kind == ItemKind::Processor,
            ComponentKind::Service => kind == ItemKind::Service,
            ComponentKind::ReportingTask => kind == ItemKind::ReportingTask,
        });
        let Some(spec) = found.map(|definition| &definition.spec) else {
            refuse!(Invalid, "There is no {kind} of the type '{class}'.");
        };
        let classes = spec.nifi_types.iter().copied();
        let exact = classes.clone().find(|known| *known == class || millrace_flow::short_class(known) == class);
        let class = exact.or_else(|| classes.clone().next()).unwrap_or(spec.name);
        let name = millrace_flow::short_class(class).into();
        Ok(Component { name, class: class.into(), original_class: class.into(), ..Component::default() })
    }

    /// Adds an item under a new id. A parameter context has no group, and a service of the instance has none.
    pub fn add(&mut self, group: Option<&str>, item: Item) -> Result<Id> {
        self.add_as(&fresh_id(), group, item)
    }

    /// Adds an item under a uuid that the caller has chosen.
    pub fn add_as(&mut self, id: &str, group: Option<&str>, item: Item) -> Result<Id> {
        if id.parse::<uuid::fmt::Hyphenated>().is_err() {
            refuse!(Invalid, "The id '{id}' is not a uuid.");
        }
        if self.entry(id).or(self.before.entry(id)).is_some() || self.remote_port(id).is_some() {
            refuse!(Conflict, "The id '{id}' is in use.");
        }
        group.map(|group| self.get::<Group>(group)).transpose()?;
        let entry = Entry { id: id.into(), parent: group.map(Id::from), order: self.next_order(), item };
        let id = entry.id.clone();
        self.take_in(entry).map(|()| id)
    }

    pub fn update<T: Part>(&mut self, id: &str, change: impl FnOnce(&mut T)) -> Result<()> {
        self.get::<T>(id)?;
        let mut item = self.find(id)?.item.clone();
        T::of_mut(&mut item).map(change);
        self.put(id, item)
    }

    /// Replaces an item with another of its kind. A secret that is given as [`millrace_flow::MASK`] keeps its value.
    pub fn put(&mut self, id: &str, item: Item) -> Result<()> {
        let old = self.find(id)?;
        if old.item.kind() != item.kind() {
            refuse!(Invalid, "The {} cannot become another kind of thing.", Named(old));
        }
        self.take_in(Entry { id: old.id.clone(), parent: old.parent.clone(), order: old.order, item })
    }

    /// Removes an item with all that is inside it, and the connections to any of that. What runs is stopped.
    pub fn remove(&mut self, id: &str) -> Result<()> {
        if self.entry(id).is_none() && self.touched.contains(id) {
            // It has already gone with its group, or with one of its ends.
            return Ok(());
        }
        if self.find(id)?.id == *self.root() {
            refuse!(Invalid, "The root group cannot be deleted.");
        }
        let doomed = self.subtree(id).flat_map(|entry| std::iter::once(entry).chain(self.touching(&entry.id)));
        let doomed: Vec<_> = doomed.map(|entry| entry.id.clone()).collect();
        doomed.into_iter().for_each(|id| self.erase(id));
        Ok(())
    }

    pub(crate) fn write(&mut self, entry: Entry) {
        self.touched.insert(entry.id.clone());
        self.after.flow.insert(entry);
    }

    pub(crate) fn erase(&mut self, id: Id) {
        self.after.flow.remove(&id);
        self.touched.insert(id);
    }

    /// Changes an entry that is there, with none of the care that [`put`](Self::put) takes.
    pub(crate) fn alter(&mut self, id: &str, change: impl FnOnce(&mut Entry)) {
        if let Some(mut entry) = self.entry(id).cloned() {
            change(&mut entry);
            self.write(entry);
        }
    }
}
