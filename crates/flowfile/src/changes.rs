//! What one commit does, as plain data.

use std::{ops::Range, sync::Arc};

use crate::{AttributeLog, Batch, Content, Millis, PackHold, Page, Record};

/// A relationship, by its place in the component's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RouteId(pub u16);

impl RouteId {
    /// The component dropped the FlowFile.
    pub const REMOVE: Self = Self(u16::MAX);
    /// Back to the queue that it came from.
    pub const REQUEUE: Self = Self(u16::MAX - 1);
    /// To the holding queue, for a person to look at.
    pub const HOLD: Self = Self(u16::MAX - 2);
    /// It outlived its queue's expiration.
    pub const EXPIRE: Self = Self(u16::MAX - 3);
    /// How many relationships a component can have.
    pub const LIMIT: usize = Self::EXPIRE.0 as usize;
}

/// The FlowFile that a step is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A record of one of the commit's input batches.
    Taken { input: u32, index: u32 },
    /// One of [`Changes::births`].
    Born(u32),
}

/// What became of one FlowFile.
#[derive(Clone, Debug)]
pub struct Step {
    pub subject: Subject,
    pub route: RouteId,
    /// When the FlowFile may be taken again, or 0.
    pub penalized_until: Millis,
    /// A range of [`Changes::edits`]. A new FlowFile has none, and no new content: its record is complete.
    pub edits: Range<usize>,
    pub content: Option<Content>,
}

/// Where a new FlowFile came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Created,
    /// A copy of the FlowFile with this id.
    Clone(u64),
    /// A child of the FlowFile with this id.
    Fork(u64),
    /// A member of one of [`Changes::families`].
    Split(u32),
    /// The child of one of [`Changes::joins`].
    Join(u32),
}

#[derive(Clone, Debug)]
pub struct Birth {
    pub record: Record,
    pub origin: Origin,
}

/// The children of one split.
#[derive(Clone, Debug)]
pub struct Family {
    pub parent: u64,
    /// The attributes that they share. Their records are given them at commit, since a count is known only then.
    pub shared: AttributeLog,
}

/// New FlowFiles that a huge session wrote out before its commit.
#[derive(Clone, Debug)]
pub struct SpilledPage {
    pub page: Page,
    pub route: RouteId,
    pub origin: Origin,
    /// How many steps come before it.
    pub after_steps: usize,
}

/// Provenance that cannot be derived from the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    Receive,
    Fetch,
    Send,
    RemoteInvocation,
    /// The FlowFile is a copy from history. In place of a URI, the event names who asked for it.
    Replay,
}

/// An event that history shows for all that goes to a relationship, where NiFi's component reports one itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Announcement {
    #[default]
    None,
    Route,
    Attributes,
    Content,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub kind: EventKind,
    pub file: u64,
    pub uri: String,
}

/// The effect of a session so far. It takes hold whole or not at all.
#[derive(Debug, Default)]
pub struct Changes {
    pub steps: Vec<Step>,
    pub edits: AttributeLog,
    pub births: Vec<Birth>,
    pub families: Vec<Family>,
    /// The ids of each join's parents.
    pub joins: Vec<Vec<u64>>,
    pub pages: Vec<SpilledPage>,
    pub events: Vec<Event>,
    /// Writes to the component's state, in order. `None` removes the key.
    pub state: Vec<(String, Option<String>)>,
    pub counters: Vec<(String, i64)>,
    pub holds: Vec<PackHold>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.pages.is_empty() && self.state.is_empty() && self.counters.is_empty()
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.steps.clear();
        self.edits.truncate(0);
        self.births.clear();
        self.families.clear();
        self.joins.clear();
        self.pages.clear();
        self.events.clear();
        self.state.clear();
        self.counters.clear();
        self.holds.clear();
    }

    #[inline]
    pub fn add_birth(&mut self, record: Record, origin: Origin, route: RouteId, penalized_until: Millis) {
        let subject = Subject::Born(self.births.len() as u32);
        self.births.push(Birth { record, origin });
        self.steps.push(Step { subject, route, penalized_until, edits: 0..0, content: None });
    }

    /// Gives the children of splits their shared attributes. Doing it again changes nothing.
    pub fn seal_families(&mut self) {
        if self.families.iter().all(|family| family.shared.is_empty()) {
            return;
        }
        let layers: Vec<_> =
            self.families.iter_mut().map(|family| Arc::new(std::mem::take(&mut family.shared))).collect();
        let births = self.births.iter_mut().map(|birth| (birth.origin, &mut birth.record.attributes.shared));
        for (origin, shared) in births.chain(self.pages.iter_mut().map(|page| (page.origin, &mut page.page.shared))) {
            if let Origin::Split(family) = origin {
                *shared = Some(layers[family as usize].clone());
            }
        }
    }

    /// The record that a step starts from.
    #[inline]
    pub fn record<'a>(&'a self, inputs: &'a [Arc<Batch>], subject: Subject) -> &'a Record {
        match subject {
            Subject::Taken { input, index } => &inputs[input as usize].records[index as usize],
            Subject::Born(index) => &self.births[index as usize].record,
        }
    }

    /// The ids of the FlowFiles that a new one came from.
    pub fn parents<'a>(&'a self, origin: &'a Origin) -> &'a [u64] {
        match origin {
            Origin::Created => &[],
            Origin::Clone(parent) | Origin::Fork(parent) => std::slice::from_ref(parent),
            Origin::Split(family) => std::slice::from_ref(&self.families[*family as usize].parent),
            Origin::Join(join) => &self.joins[*join as usize],
        }
    }
}
