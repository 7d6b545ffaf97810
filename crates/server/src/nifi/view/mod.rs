//! Describes the flow in NiFi's JSON.

mod bulletins;
mod canvas;
mod group;
mod needs;
mod parameters;
mod processor;
mod properties;
mod reporting;
mod service;
mod status;
mod trends;
pub mod types;

use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
    ops::Deref,
    sync::Arc,
};

use jiff::Timestamp;
use millrace_control::{Control, Snapshot, Status, Statuses};
use millrace_flow::{Entry, Id, ItemKind, Part};

pub use self::{bulletins::bulletin, status::predictions};
use super::{
    call::find,
    dto::{Descriptors, Envelope, PermissionsDTO, RevisionDTO},
    text,
};
use crate::{Caller, Result};

/// One moment of the flow, for one answer.
pub struct View<'a> {
    control: &'a Control,
    caller: &'a Caller,
    flow: Arc<Snapshot>,
    /// The time of day.
    pub now: String,
    /// Leaves out what the canvas does not draw.
    pub brief: bool,
    statuses: Option<Statuses>,
    bulletins: OnceCell<bulletins::Latest>,
    /// For each service, what uses it.
    users: OnceCell<HashMap<Id, Vec<Id>>>,
    offers: RefCell<properties::Offers>,
    forms: RefCell<HashMap<properties::Form, Descriptors>>,
}

impl Deref for View<'_> {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.flow
    }
}

impl<'a> View<'a> {
    pub fn new(control: &'a Control, caller: &'a Caller) -> Self {
        let (flow, now) = (control.snapshot(), text::time_of_day(Timestamp::now()));
        let (bulletins, users, offers, forms) = Default::default();
        Self { control, caller, flow, now, brief: false, statuses: None, bulletins, users, offers, forms }
    }

    /// Reads the figures of everything in a group in one go, for an answer about that group alone.
    pub fn inside(mut self, group: &str) -> Result<Self> {
        self.statuses = Some(self.control.status(group)?);
        Ok(self)
    }

    /// Describes the component of this kind that a path names.
    pub fn show<T: Part, E>(
        &self,
        kind: ItemKind,
        id: &str,
        describe: impl FnOnce(&Self, &Entry, &T) -> E,
    ) -> Result<E> {
        let entry = find(self, kind, id)?;
        Ok(describe(self, entry, self.get(&entry.id)?))
    }

    /// Describes those of the entries that are of this kind.
    pub fn show_all<'e, T: Part + 'e, E>(
        &self,
        kind: ItemKind,
        entries: impl IntoIterator<Item = &'e Entry>,
        describe: impl Fn(&Self, &Entry, &T) -> E,
    ) -> Vec<E> {
        let entries = entries.into_iter().filter(|entry| entry.item.kind() == kind);
        entries.filter_map(|entry| Some(describe(self, entry, entry.get()?))).collect()
    }

    pub fn revision_of(&self, id: &str) -> RevisionDTO {
        let revision = self.revision(id);
        let last_modifier = Some(revision.last_modifier).filter(|user| !user.is_empty());
        RevisionDTO { version: revision.version, client_id: revision.client_id, last_modifier }
    }

    fn status(&self, id: &str) -> Status {
        match &self.statuses {
            Some(statuses) => statuses.get(id),
            None => self.control.status(id).map(|statuses| statuses.get(id)).unwrap_or_default(),
        }
    }

    fn envelope(&self, entry: &Entry) -> Envelope {
        let folder = match entry.item.kind() {
            ItemKind::Group => "process-groups",
            ItemKind::Processor => "processors",
            ItemKind::InputPort => "input-ports",
            ItemKind::OutputPort => "output-ports",
            ItemKind::Funnel => "funnels",
            ItemKind::Label => "labels",
            ItemKind::RemoteGroup => "remote-process-groups",
            ItemKind::Connection => "connections",
            ItemKind::Service | ItemKind::ExternalService => "controller-services",
            ItemKind::ReportingTask => "reporting-tasks",
            ItemKind::ParameterProvider => "parameter-providers",
            ItemKind::ParameterContext => "parameter-contexts",
        };
        Envelope {
            revision: self.revision_of(&entry.id),
            id: entry.id.to_string(),
            uri: self.caller.uri(format_args!("/{folder}/{}", entry.id)),
            permissions: PermissionsDTO::ALL,
        }
    }

    fn validation_errors(&self, id: &str) -> Option<Vec<String>> {
        let problems = self.problems(id);
        (!problems.is_empty()).then(|| problems.iter().map(ToString::to_string).collect())
    }
}

pub fn parent(entry: &Entry) -> Option<String> {
    entry.parent.as_deref().map(str::to_owned)
}

/// The group of something that is always in one.
fn group_of(entry: &Entry) -> String {
    parent(entry).unwrap_or_default()
}
