//! A provenance event, as plain data.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive, sync::Arc};

use millrace_flowfile::{Content, EventKind, Millis, Position, Record, UuidKey};
use uuid::Uuid;

use crate::ComponentEntry;

/// Stands for a value that is hidden.
pub const MASK: &str = "********";

/// It displays as NiFi's name for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EventType {
    #[default]
    Create,
    Receive,
    Fetch,
    Send,
    RemoteInvocation,
    Drop,
    Expire,
    Fork,
    Join,
    Clone,
    ContentModified,
    AttributesModified,
    Route,
}

impl fmt::Display for EventType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Create => "CREATE",
            Self::Receive => "RECEIVE",
            Self::Fetch => "FETCH",
            Self::Send => "SEND",
            Self::RemoteInvocation => "REMOTE_INVOCATION",
            Self::Drop => "DROP",
            Self::Expire => "EXPIRE",
            Self::Fork => "FORK",
            Self::Join => "JOIN",
            Self::Clone => "CLONE",
            Self::ContentModified => "CONTENT_MODIFIED",
            Self::AttributesModified => "ATTRIBUTES_MODIFIED",
            Self::Route => "ROUTE",
        })
    }
}

impl From<EventKind> for EventType {
    fn from(kind: EventKind) -> Self {
        match kind {
            EventKind::Receive => Self::Receive,
            EventKind::Fetch => Self::Fetch,
            EventKind::Send => Self::Send,
            EventKind::RemoteInvocation => Self::RemoteInvocation,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Event {
    pub kind: EventType,
    /// The commit, which its other events share.
    pub position: Position,
    pub time: Millis,
    /// The component's id in the flow. It is empty if the flow no longer had the component.
    pub component_id: Arc<str>,
    pub component: Arc<ComponentEntry>,
    /// The FlowFile that it is about: the parent of a fork or clone, and the child of a join.
    pub uuid: Uuid,
    /// `None` for a new FlowFile.
    pub before: Option<Arc<Snapshot>>,
    /// `None` if the segment does not have the FlowFile, such as one that was made, sent and dropped in one commit.
    pub after: Option<Arc<Snapshot>>,
    pub parents: Relatives,
    pub children: Relatives,
    /// The id of the connection that the FlowFile was taken from.
    pub source_queue: Option<String>,
    /// The choice of a ROUTE, or what a DROP auto-terminated. A ROUTE without one is to the holding queue.
    pub relationship: Option<String>,
    pub transit_uri: Option<String>,
}

/// A FlowFile at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// All of them, with `uuid`.
    pub attributes: BTreeMap<String, String>,
    /// It can be read until it gives way.
    pub content: Content,
    pub entered: Millis,
    pub lineage_start: Millis,
}

impl Snapshot {
    pub(super) fn of(record: &Record, key: UuidKey, is_masked: &dyn Fn(&str) -> bool) -> Arc<Self> {
        let shown = |(name, value): (&str, &str)| (name.into(), if is_masked(name) { MASK } else { value }.into());
        let uuid = ("uuid".into(), key.uuid(record.id).to_string());
        Arc::new(Self {
            attributes: record.attributes.to_map().into_iter().map(shown).chain([uuid]).collect(),
            content: record.content.clone(),
            entered: record.entered,
            lineage_start: record.lineage_start,
        })
    }
}

/// Parents or children, of which a split can have millions.
#[derive(Clone, Debug, Default)]
pub struct Relatives {
    key: UuidKey,
    ids: Vec<RangeInclusive<u64>>,
    count: u64,
}

impl Relatives {
    pub(super) fn new(key: UuidKey, ids: impl IntoIterator<Item = u64>) -> Self {
        let mut relatives = Self { key, ..Self::default() };
        ids.into_iter().for_each(|id| relatives.add(id..=id));
        relatives
    }

    pub(super) fn add(&mut self, ids: RangeInclusive<u64>) {
        self.count += ids.end() - ids.start() + 1;
        match self.ids.last_mut() {
            Some(last) if last.end() + 1 == *ids.start() => *last = *last.start()..=*ids.end(),
            _ => self.ids.push(ids),
        }
    }

    pub(super) fn add_unknown(&mut self, count: u64) {
        self.count += count;
    }

    /// It is more than [`uuids`](Self::uuids) gives only if pages of a huge split have given way.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn uuids(&self) -> impl Iterator<Item = Uuid> {
        self.ids.iter().cloned().flatten().map(|id| self.key.uuid(id))
    }
}
