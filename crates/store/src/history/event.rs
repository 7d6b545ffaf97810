//! A provenance event, as plain data.

use std::{collections::BTreeMap, fmt, num::ParseIntError, str::FromStr, sync::Arc};

use millrace_flowfile::{Content, EventKind, Millis, Position, Record, UuidKey};
use uuid::Uuid;

use super::{Masking, names::Component};
use crate::{disk::numbered, id_runs::IdRuns};

/// The number of a segment, and in the low 32 bits a slot in it. Later events have greater ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub u64);

impl EventId {
    pub(super) const SLOTS: u64 = 1 << 32;

    pub(super) fn new(segment: u64, slot: u64) -> Self {
        Self(segment * Self::SLOTS + slot.min(Self::SLOTS))
    }
}

impl fmt::Display for EventId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for EventId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

/// It displays as NiFi's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventType {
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
    Replay,
}

impl EventType {
    pub const ALL: [Self; 14] = [
        Self::AttributesModified,
        Self::Clone,
        Self::ContentModified,
        Self::Create,
        Self::Drop,
        Self::Expire,
        Self::Fetch,
        Self::Fork,
        Self::Join,
        Self::Receive,
        Self::RemoteInvocation,
        Self::Replay,
        Self::Route,
        Self::Send,
    ];

    pub fn name(self) -> &'static str {
        match self {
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
            Self::Replay => "REPLAY",
        }
    }
}

impl fmt::Display for EventType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl From<EventKind> for EventType {
    fn from(kind: EventKind) -> Self {
        match kind {
            EventKind::Receive => Self::Receive,
            EventKind::Fetch => Self::Fetch,
            EventKind::Send => Self::Send,
            EventKind::RemoteInvocation => Self::RemoteInvocation,
            EventKind::Replay => Self::Replay,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Event {
    pub id: EventId,
    pub kind: EventType,
    /// The commit, which its other events share.
    pub position: Position,
    pub time: Millis,
    pub component: Arc<Component>,
    /// The FlowFile that it is about: the parent of a fork, clone or replay, and the child of a join.
    pub uuid: Uuid,
    /// `None` for a new FlowFile.
    pub before: Option<Snapshot>,
    /// For a replay, the copy. `None` if the segment does not have the FlowFile, such as one that was made, sent and
    /// removed in one commit.
    pub after: Option<Snapshot>,
    pub parents: Relatives,
    pub children: Relatives,
    /// The ids of the connections that the FlowFile was taken from, and that it went to.
    pub source_queue: Option<Arc<str>>,
    pub destination_queue: Option<Arc<str>>,
    /// Where the component sent the FlowFile. A ROUTE without one is to the holding queue.
    pub relationship: Option<String>,
    pub transit_uri: Option<String>,
    pub replayed_by: Option<String>,
}

/// A FlowFile at one moment. Its attributes can be had only through a mask.
#[derive(Clone)]
pub struct Snapshot {
    pub uuid: Uuid,
    pub(super) record: Record,
}

impl Snapshot {
    /// All of them, with `uuid`, and the names of those of which something is hidden.
    pub fn attributes(&self, masking: &dyn Masking) -> (BTreeMap<String, String>, Vec<String>) {
        masking.show_all(&self.record, self.uuid)
    }

    pub fn attribute(&self, name: &str, masking: &dyn Masking) -> Option<String> {
        self.record.attributes.get(name).map(|value| masking.show(name, value))
    }

    pub fn attribute_names(&self) -> Vec<String> {
        self.record.attributes.to_map().into_keys().map(str::to_owned).collect()
    }

    /// It can be read until it gives way.
    pub fn content(&self) -> &Content {
        &self.record.content
    }

    /// The pack and offset at which its content starts, unless that is all in the journal.
    pub fn place(&self) -> Option<(String, u64)> {
        self.content().extents().next().map(|extent| (numbered(extent.pack), extent.offset))
    }

    /// Whether both have the very same stored content. Equal bytes in two places do not count.
    pub fn shares_content(&self, other: &Self) -> bool {
        match (self.content(), other.content()) {
            (Content::Inline(one), Content::Inline(other)) => one == other,
            (Content::Stored(one), Content::Stored(other)) => one == other,
            (Content::Chain(one), Content::Chain(other)) => {
                one.parts() == other.parts() && one.literals() == other.literals()
            }
            (one, other) => one.is_empty() && other.is_empty(),
        }
    }

    pub fn lineage_start(&self) -> Millis {
        self.record.lineage_start
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("uuid", &self.uuid).finish_non_exhaustive()
    }
}

/// Parents or children, of which a split can have millions.
#[derive(Clone, Debug, Default)]
pub struct Relatives {
    pub(super) key: UuidKey,
    pub(super) ids: IdRuns,
    /// Those that only a page could name, which has given way.
    pub(super) unknown: u64,
}

impl Relatives {
    pub fn count(&self) -> u64 {
        self.ids.count() + self.unknown
    }

    pub fn uuids(&self) -> impl Iterator<Item = Uuid> {
        self.uuids_from(0)
    }

    pub fn uuids_from(&self, offset: usize) -> impl Iterator<Item = Uuid> {
        self.ids.runs().iter().cloned().flatten().skip(offset).map(|id| self.key.uuid(id))
    }

    pub fn contains(&self, uuid: Uuid) -> bool {
        self.key.id(uuid).is_some_and(|id| self.ids.runs().iter().any(|run| run.contains(&id)))
    }
}
