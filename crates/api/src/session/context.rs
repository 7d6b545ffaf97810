//! What every processor can do: read and write content, make and route FlowFiles, keep state, report.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::File,
    io::{self, Write},
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use bytes::{Bytes, BytesMut};
use millrace_flowfile::{
    AttributeLog, Attributes, Birth, Changes, Content, ContentAccess, ContentCursor, ContentReader, ContentWriter,
    Event, EventKind, MAX_INLINE, Millis, Origin, Record, RouteId, Step, Subject, UuidKey,
};

use crate::{
    Clock, DataSize, Error, FlowFile, Handle, Level, Result, RouteSpec, Routes, bail, flow_file::Base, host::Host,
};

/// Holds the reason why a FlowFile went to `failure`.
pub const ERROR_ATTRIBUTE: &str = "millrace.error";

/// Attributes that describe one FlowFile, and that its children do not inherit.
pub(super) const PERSONAL: [&str; 2] = ["alternate.identifier", "discard.reason"];

const IDS_AT_A_TIME: u64 = 1 << 14;
const ARENA_CHUNK: usize = 64 * 1024;
/// New FlowFiles are written out in pages when they take more memory than this.
const SPILL_BYTES: usize = 6 << 20;
/// A transaction with more fresh content than this in memory is full.
const FRESH_BYTES: usize = 4 << 20;

/// A processor's view of its current transaction.
pub struct Context {
    pub(super) host: Box<dyn Host>,
    pub(super) handle: Handle,
    pub(super) changes: Changes,
    pub(super) routes: Arc<[RouteSpec]>,
    pub(super) cursor: ContentCursor,
    writer: ContentWriter,
    /// The size of the content that was opened, and of that which was written.
    volume: (u64, u64),
    /// Small fresh content is cut from this, so that it needs no allocation of its own.
    arena: BytesMut,
    /// The latest write to each key of the state, as an index into the changes.
    state_index: BTreeMap<String, usize>,
    ids: Range<u64>,
    key: UuidKey,
    pub(super) now: Millis,
    pub(super) stamp: u64,
    /// FlowFiles that were handed out and not yet settled.
    pub(super) unsettled: usize,
    /// A reason why the transaction must not commit.
    pub(super) broken: Option<Error>,
    pub(super) fresh_bytes: usize,
    /// Steps before this one are not spilled.
    pub(super) spill_from: usize,
    pub(super) unspilled_bytes: usize,
}

impl Context {
    pub(super) fn new(host: Box<dyn Host>, handle: Handle, routes: Arc<[RouteSpec]>) -> Self {
        let access = ContentAccess::new(handle.0.packs());
        let mut context = Self {
            key: host.uuid_key(),
            host,
            handle,
            changes: Changes::default(),
            routes,
            cursor: ContentCursor::new(access.clone()),
            writer: ContentWriter::new(access),
            volume: (0, 0),
            arena: BytesMut::new(),
            state_index: BTreeMap::new(),
            ids: 0..0,
            now: 0,
            stamp: 0,
            unsettled: 0,
            broken: None,
            fresh_bytes: 0,
            spill_from: 0,
            unspilled_bytes: 0,
        };
        context.disown_files();
        context
    }

    pub fn handle(&self) -> &Handle {
        &self.handle
    }

    /// Also the scope for an expression that has no FlowFile.
    pub fn clock(&self) -> &Clock {
        self.handle.clock()
    }

    /// When this trigger or batch began. It reads no clock.
    pub fn now(&self) -> Millis {
        self.now
    }

    /// Whether a connection leaves from the relationship.
    pub fn is_connected(&self, route: impl Routes) -> bool {
        self.host.is_connected(route.index())
    }

    /// Whether the FlowFile is from before the last restart, so that an effect on it may have gone unrecorded.
    pub fn is_recovered(&self, file: &FlowFile) -> bool {
        file.id() < self.host.first_id()
    }

    /// The whole content in memory, or an error if it is larger than `limit`.
    #[inline]
    pub fn bytes(&mut self, content: &Content, limit: u64) -> Result<Bytes> {
        if content.len() > limit {
            bail!("the content is {} bytes, and the limit is {}", content.len(), DataSize(limit));
        }
        self.volume.0 += content.len();
        Ok(self.cursor.bytes(content)?)
    }

    pub fn reader(&mut self, content: &Content) -> ContentReader {
        self.volume.0 += content.len();
        self.cursor.reader(content)
    }

    /// Streams the content to `visit`, without copying it.
    #[inline]
    pub fn for_each_piece(&mut self, content: &Content, visit: impl FnMut(&[u8]) -> io::Result<()>) -> Result<()> {
        self.volume.0 += content.len();
        Ok(self.cursor.for_each_piece(content, visit)?)
    }

    /// New content with these bytes.
    #[inline]
    pub fn content(&mut self, bytes: impl AsRef<[u8]>) -> Result<Content> {
        let bytes = bytes.as_ref();
        if bytes.len() > MAX_INLINE {
            return self.write(|out| Ok(out.write_all(bytes)?));
        }
        self.fresh_bytes += bytes.len();
        self.volume.1 += bytes.len() as u64;
        Ok(cut(&mut self.arena, bytes))
    }

    /// New content with what `fill` writes.
    #[inline]
    pub fn write(&mut self, fill: impl FnOnce(&mut ContentWriter) -> Result<()>) -> Result<Content> {
        self.writer.clear();
        fill(&mut self.writer)?;
        let content = self.writer.finish(&mut self.changes.holds, |bytes| cut(&mut self.arena, bytes))?;
        self.fresh_bytes += content.memory();
        self.volume.1 += content.len();
        Ok(content)
    }

    /// A writer that borrows nothing, for when [`write`](Self::write) is in the way. [`finish`](Self::finish) ends it.
    pub fn writer(&self) -> ContentWriter {
        ContentWriter::new(self.cursor.access().clone())
    }

    /// The content that was written. The writer is left empty, and may be used again.
    pub fn finish(&mut self, writer: &mut ContentWriter) -> Result<Content> {
        let content = writer.finish(&mut self.changes.holds, |bytes| cut(&mut self.arena, bytes));
        let content = self.cursor.access().watch(content)?;
        self.fresh_bytes += content.memory();
        self.volume.1 += content.len();
        Ok(content)
    }

    /// Adds to the Read/Write figures where NiFi's original copies content that this shares, so that they agree.
    #[inline]
    pub fn count_as_copied(&mut self, read: u64, written: u64) {
        self.volume = (self.volume.0 + read, self.volume.1 + written);
    }

    /// For the engine: the bytes read and written since it last asked.
    #[doc(hidden)]
    pub fn take_volume(&mut self) -> (u64, u64) {
        std::mem::take(&mut self.volume)
    }

    /// The first `len` bytes of a file as content, without a copy; or `None` if it must be copied. Nobody else may have
    /// the file open, and its only name must be deleted after the commit: a later change would damage the content.
    pub fn adopt(&mut self, file: &File, len: u64) -> Result<Option<Content>> {
        let Some((extent, hold)) = self.cursor.access().adopt(file, len)? else { return Ok(None) };
        self.changes.holds.push(hold);
        self.volume.1 += len;
        Ok(Some(Content::Stored(extent)))
    }

    /// A FlowFile with no parent and no content.
    pub fn create(&mut self) -> FlowFile {
        let now = self.now;
        let record = self.new_record(now);
        self.open_named(record, AttributeLog::with_capacity(64), Origin::Created)
    }

    /// A child with its parent's attributes and no content. For many children, [`split`](Self::split) is faster.
    pub fn fork(&mut self, parent: &FlowFile) -> FlowFile {
        let record = Record { attributes: parent.copy_attributes(), ..self.new_record(parent.lineage_start()) };
        let mut child = self.open(Base::Born(Birth { record, origin: Origin::Fork(parent.id()) }));
        PERSONAL.iter().for_each(|name| child.remove(name));
        child
    }

    /// A copy, which shares the original's content.
    pub fn duplicate(&mut self, original: &FlowFile) -> FlowFile {
        let record = Record {
            entered: original.entered(),
            attributes: original.copy_attributes(),
            content: original.content().clone(),
            ..self.new_record(original.lineage_start())
        };
        let mut copy = self.open(Base::Born(Birth { record, origin: Origin::Clone(original.id()) }));
        copy.penalized = original.penalized;
        copy
    }

    pub fn transfer(&mut self, mut file: FlowFile, route: impl Routes) {
        let (route, penalize) = self.resolve(route.index());
        file.penalized |= penalize;
        self.settle(file, route);
    }

    /// Drops a FlowFile on purpose.
    pub fn remove(&mut self, file: FlowFile) {
        self.settle(file, RouteId::REMOVE);
    }

    /// Records that the FlowFile came from outside.
    pub fn received(&mut self, file: &FlowFile, uri: impl Into<String>) {
        self.event(EventKind::Receive, file, uri.into());
    }

    /// Records that its content was replaced from outside.
    pub fn fetched(&mut self, file: &FlowFile, uri: impl Into<String>) {
        self.event(EventKind::Fetch, file, uri.into());
    }

    /// Records that it was delivered.
    pub fn sent(&mut self, file: &FlowFile, uri: impl Into<String>) {
        self.event(EventKind::Send, file, uri.into());
    }

    /// Records that it caused something outside, other than a delivery.
    pub fn invoked(&mut self, file: &FlowFile, uri: impl Into<String>) {
        self.event(EventKind::RemoteInvocation, file, uri.into());
    }

    fn event(&mut self, kind: EventKind, file: &FlowFile, uri: String) {
        self.changes.events.push(Event { kind, file: file.id(), uri });
    }

    /// A value of the component's stored state, with this transaction's writes.
    pub fn state(&self, key: &str) -> Option<String> {
        match self.state_index.get(key) {
            Some(&index) => self.changes.state[index].1.clone(),
            None => self.host.state(key),
        }
    }

    pub fn state_entries(&self) -> BTreeMap<String, String> {
        let mut entries = self.host.state_entries();
        for (key, value) in &self.changes.state {
            match value {
                Some(value) => entries.insert(key.clone(), value.clone()),
                None => entries.remove(key),
            };
        }
        entries
    }

    /// Takes hold in the same commit as the FlowFiles.
    pub fn set_state(&mut self, key: &str, value: impl Into<String>) {
        self.write_state(key, Some(value.into()));
    }

    pub fn remove_state(&mut self, key: &str) {
        self.write_state(key, None);
    }

    fn write_state(&mut self, key: &str, value: Option<String>) {
        self.state_index.insert(key.to_owned(), self.changes.state.len());
        self.changes.state.push((key.to_owned(), value));
    }

    pub(super) fn truncate_state(&mut self, writes: usize) {
        if writes < self.changes.state.len() {
            self.changes.state.truncate(writes);
            self.state_index = self.changes.state.iter().zip(0..).map(|((key, _), at)| (key.clone(), at)).collect();
        }
    }

    /// Adjusts a counter, if the transaction commits.
    pub fn count(&mut self, counter: &str, change: i64) {
        self.changes.counters.push((counter.to_owned(), change));
    }

    /// Logs a message about a FlowFile. The values of its masked attributes are hidden.
    pub fn log(&self, level: Level, file: &FlowFile, message: impl Display) {
        if self.handle.logs(level) {
            self.handle.0.log(level, &message.to_string(), Some(file));
        }
    }

    #[inline]
    pub(super) fn new_record(&mut self, lineage_start: Millis) -> Record {
        if self.ids.is_empty() {
            let first = self.host.reserve_ids(IDS_AT_A_TIME);
            self.ids = first..first + IDS_AT_A_TIME;
        }
        self.ids.start += 1;
        Record { id: self.ids.start - 1, entered: self.now, lineage_start, ..Record::default() }
    }

    /// Hands out a new FlowFile with the default `filename` and `path`.
    pub(super) fn open_named(&mut self, mut record: Record, mut own: AttributeLog, origin: Origin) -> FlowFile {
        own.set("path", "./");
        own.set("filename", self.key.uuid(record.id).hyphenated().encode_lower(&mut uuid::Uuid::encode_buffer()));
        record.attributes = Attributes::from(own);
        self.open(Base::Born(Birth { record, origin }))
    }

    #[inline]
    pub(super) fn open(&mut self, base: Base) -> FlowFile {
        self.unsettled += 1;
        FlowFile {
            base,
            edits: AttributeLog::default(),
            new_content: None,
            penalized: false,
            stamp: self.stamp,
            key: self.key,
            clock: self.clock().clone(),
        }
    }

    pub(super) fn uuid_key(&self) -> UuidKey {
        self.key
    }

    /// The route for a relationship's index, and whether it penalizes.
    #[inline]
    pub(super) fn resolve(&mut self, index: usize) -> (RouteId, bool) {
        match self.routes.get(index) {
            Some(route) if route.discard => (RouteId::REMOVE, false),
            Some(route) if !route.hidden => (RouteId(index as u16), route.penalize),
            _ => {
                self.spoil("a FlowFile was sent to a relationship that these settings do not have");
                (RouteId::REQUEUE, false)
            }
        }
    }

    /// Gives the FlowFile the reason for its failure, reports it, and says where the FlowFile goes.
    pub(super) fn blame(&mut self, file: &mut FlowFile, error: &Error) -> RouteId {
        let reason = self.handle.0.redact(&error.to_string(), Some(file));
        self.handle.0.complain(Level::Error, &reason, Some(file));
        file.set(ERROR_ATTRIBUTE, reason);
        let Some(index) = self.routes.iter().position(|route| route.failure && !route.hidden) else {
            return RouteId::HOLD;
        };
        file.penalized |= self.routes[index].penalize;
        RouteId(index as u16)
    }

    #[cold]
    pub(super) fn spoil(&mut self, reason: &str) {
        self.broken.get_or_insert_with(|| Error::new(reason));
    }

    /// Takes back a FlowFile that was handed out, if it is this transaction's.
    #[inline]
    pub(super) fn close(&mut self, file: &FlowFile) -> bool {
        if file.stamp != self.stamp || self.unsettled == 0 {
            self.spoil("a FlowFile of another transaction was used");
            return false;
        }
        self.unsettled -= 1;
        true
    }

    pub(super) fn settle(&mut self, mut file: FlowFile, route: RouteId) {
        if !self.close(&file) {
            return;
        }
        let penalized_until = self.penalty_end(file.penalized);
        match file.base {
            Base::Taken { input, index, .. } => self.add_step(&mut file, Subject::Taken { input, index }, route),
            Base::Born(_) if route == RouteId::REMOVE => {}
            Base::Born(_) if route == RouteId::REQUEUE => self.spoil("a new FlowFile has no queue to go back to"),
            Base::Born(Birth { mut record, origin }) => {
                record.attributes.apply(&file.edits, 0..file.edits.size());
                record.content = file.new_content.unwrap_or(record.content);
                self.add_birth(record, origin, route, penalized_until);
            }
        }
    }

    /// Moves a taken FlowFile's edits into the changes.
    #[inline]
    pub(super) fn add_step(&mut self, file: &mut FlowFile, subject: Subject, route: RouteId) {
        let start = self.changes.edits.size();
        self.changes.edits.append(&file.edits);
        let (edits, penalized_until) = (start..self.changes.edits.size(), self.penalty_end(file.penalized));
        self.changes.steps.push(Step { subject, route, penalized_until, edits, content: file.new_content.take() });
    }

    #[inline]
    pub(super) fn add_birth(&mut self, record: Record, origin: Origin, route: RouteId, penalized_until: Millis) {
        // The newest birth stays in memory, as its maker may still be adding attributes.
        if let Some(previous) = self.changes.births.last() {
            self.unspilled_bytes += previous.record.memory();
        }
        if self.unspilled_bytes > SPILL_BYTES {
            self.spill();
        }
        self.changes.add_birth(record, origin, route, penalized_until);
    }

    #[cold]
    fn spill(&mut self) {
        self.unspilled_bytes = 0;
        let spilled = self.host.spill(&mut self.changes, self.spill_from);
        // The fault is on record, so the commit fails.
        self.cursor.access().watch(spilled).ok();
    }

    #[inline]
    pub(super) fn penalty_end(&self, penalized: bool) -> Millis {
        if penalized { self.clock().millis().saturating_add(self.host.penalty()) } else { 0 }
    }

    /// Whether the transaction holds so much that it should commit before it takes on more.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.fresh_bytes > FRESH_BYTES || self.unspilled_bytes > SPILL_BYTES / 8 || !self.changes.pages.is_empty()
    }

    /// Starts the next transaction.
    pub(super) fn reset(&mut self) {
        self.changes.clear();
        self.state_index.clear();
        self.cursor.access().take_fault();
        self.broken = None;
        (self.unsettled, self.fresh_bytes, self.spill_from, self.unspilled_bytes) = (0, 0, 0, 0);
    }

    /// Makes every FlowFile and ticket that was handed out useless.
    pub(super) fn disown_files(&mut self) {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        self.stamp = STAMPS.fetch_add(1, Ordering::Relaxed);
    }

    /// Frees the buffers that only a busy processor needs.
    pub(super) fn shrink(&mut self) {
        self.cursor.release();
        self.writer = self.writer();
        self.arena = BytesMut::new();
        self.changes = Changes::default();
    }
}

#[inline]
fn cut(arena: &mut BytesMut, bytes: &[u8]) -> Content {
    if arena.capacity() < bytes.len() {
        *arena = BytesMut::with_capacity(ARENA_CHUNK);
    }
    arena.extend_from_slice(bytes);
    Content::Inline(arena.split().freeze())
}
