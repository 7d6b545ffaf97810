//! A FlowFile at rest, and the batches and pages that hold many.

use std::{ops::Range, sync::Arc};

use crate::{AttributeLog, Attributes, Content, Extent};

/// Milliseconds since 1970.
pub type Millis = i64;

/// The number of a commit. Everything up to some position is durable, and nothing after it is promised.
pub type Position = u64;

/// The store's number for a queue. Numbers are never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QueueId(pub u32);

/// Everything that is stored about a FlowFile.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub id: u64,
    /// When this FlowFile was made. Expiration counts from here.
    pub entered: Millis,
    /// When its earliest ancestor was made.
    pub lineage_start: Millis,
    pub queued: Millis,
    pub penalized_until: Millis,
    pub attributes: Attributes,
    pub content: Content,
    /// The journal segment that already holds this record in full, or 0. Only the store sets it.
    pub segment: u64,
}

impl Record {
    /// Takes the record through one step of a commit made at `time`.
    #[inline]
    pub fn advance(
        &mut self,
        edits: &AttributeLog,
        range: Range<usize>,
        content: Option<Content>,
        time: Millis,
        penalized_until: Millis,
    ) {
        if !range.is_empty() {
            self.attributes.apply(edits, range);
        }
        if let Some(content) = content {
            self.content = content;
        }
        (self.queued, self.penalized_until) = (time, penalized_until);
    }

    /// About how much memory the record takes, not counting what it shares.
    #[inline]
    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.attributes.own.size() + self.content.memory()
    }
}

/// Records on loan from one queue. They stay in the queue, for back pressure and recovery, until a commit consumes them.
#[derive(Debug, Default)]
pub struct Batch {
    pub queue: QueueId,
    /// Identifies the loan within its queue.
    pub lease: u64,
    /// The latest commit that any of the records came from.
    pub position: Position,
    pub records: Vec<Record>,
}

/// Whole records, written to a pack, with what must be known of them without reading it.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub extent: Extent,
    pub count: u64,
    pub content_bytes: u64,
    /// About how much memory the records take once read.
    pub memory: u64,
    /// The least and greatest id, before `id_shift`.
    pub ids: (u64, u64),
    pub oldest_entered: Millis,
    pub earliest_release: Millis,
    /// Ranges that cover all of the records' stored content.
    pub content: Vec<Extent>,
    /// Added to every id, so that one written page can also serve as its own clone.
    pub id_shift: u64,
    /// Every record's shared attributes, where a split knew them only after it had written the page.
    pub shared: Option<Arc<AttributeLog>>,
}
