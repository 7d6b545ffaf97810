//! A FlowFile in a component's hands: a stored record, and the edits made to it so far.

use std::{borrow::Cow, collections::BTreeMap, fmt, sync::Arc};

use jiff::Timestamp;
use millrace_expression::Scope;
use millrace_flowfile::{AttributeLog, Attributes, Batch, Birth, Content, Millis, Record, UuidKey};
use uuid::Uuid;

use crate::Clock;

const UUID: &str = "uuid";

pub(crate) enum Base {
    Taken { batch: Arc<Batch>, input: u32, index: u32 },
    Born(Birth),
}

/// One piece of data and its attributes. It cannot be copied, and a commit fails if one was neither sent on nor removed.
#[must_use = "a FlowFile must be transferred, requeued, held or removed"]
pub struct FlowFile {
    pub(crate) base: Base,
    pub(crate) edits: AttributeLog,
    pub(crate) new_content: Option<Content>,
    pub(crate) penalized: bool,
    /// Identifies the session that may settle it.
    pub(crate) stamp: u64,
    pub(crate) key: UuidKey,
    pub(crate) clock: Clock,
}

impl FlowFile {
    #[inline]
    pub(crate) fn record(&self) -> &Record {
        match &self.base {
            Base::Taken { batch, index, .. } => &batch.records[*index as usize],
            Base::Born(birth) => &birth.record,
        }
    }

    #[inline]
    pub fn id(&self) -> u64 {
        self.record().id
    }

    pub fn uuid(&self) -> Uuid {
        self.key.uuid(self.id())
    }

    /// When this FlowFile was made.
    pub fn entered(&self) -> Millis {
        self.record().entered
    }

    /// When its earliest ancestor was made.
    pub fn lineage_start(&self) -> Millis {
        self.record().lineage_start
    }

    #[inline]
    pub fn content(&self) -> &Content {
        self.new_content.as_ref().unwrap_or(&self.record().content)
    }

    #[inline]
    pub fn set_content(&mut self, content: Content) {
        self.new_content = Some(content);
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        if name == UUID {
            return Some(self.uuid().to_string().into());
        }
        self.edits.latest(name).unwrap_or_else(|| self.record().attributes.get(name)).map(Cow::Borrowed)
    }

    /// Sets an attribute. `uuid` cannot be changed.
    #[inline]
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) {
        write(&mut self.edits, name, Some(value.as_ref()));
    }

    #[inline]
    pub fn set_number(&mut self, name: &str, value: impl itoa::Integer) {
        self.set(name, itoa::Buffer::new().format(value));
    }

    /// Removes an attribute. `uuid` stays.
    pub fn remove(&mut self, name: &str) {
        if self.get(name).is_some() {
            write(&mut self.edits, name, None);
        }
    }

    /// Every attribute, `uuid` too, by name.
    pub fn attributes(&self) -> BTreeMap<&str, Cow<'_, str>> {
        let stored = self.stored_attributes().into_iter().map(|(name, value)| (name, value.into()));
        stored.chain([(UUID, self.uuid().to_string().into())]).collect()
    }

    /// Keeps the next processor from taking it until this one's penalty duration has passed.
    pub fn penalize(&mut self) {
        self.penalized = true;
    }

    pub(crate) fn stored_attributes(&self) -> BTreeMap<&str, &str> {
        AttributeLog::resolve(std::iter::once(&self.edits).chain(self.record().attributes.layers()))
    }

    pub(crate) fn copy_attributes(&self) -> Attributes {
        let mut attributes = self.record().attributes.clone();
        attributes.apply(&self.edits, 0..self.edits.size());
        attributes
    }
}

#[inline]
pub(crate) fn write(log: &mut AttributeLog, name: &str, value: Option<&str>) {
    if name != UUID {
        log.push(name, value);
    }
}

/// In an expression, a FlowFile's own fields hide attributes of the same name.
impl Scope for FlowFile {
    #[inline]
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        let number = match name {
            "fileSize" => self.content().len() as i64,
            "flowFileId" | "queueDateIndex" => self.id() as i64,
            "entryDate" => self.entered(),
            "lineageStartDate" => self.lineage_start(),
            "lastQueueDate" => self.record().queued,
            _ => return FlowFile::get(self, name),
        };
        Some(number.to_string().into())
    }

    fn names(&self) -> Vec<String> {
        self.attributes().into_keys().map(str::to_owned).collect()
    }

    fn now(&self) -> Timestamp {
        self.clock.now()
    }
}

impl fmt::Display for FlowFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FlowFile {} ({:?})", self.uuid(), self.get("filename").unwrap_or_default())
    }
}
