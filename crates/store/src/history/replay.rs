//! The content of past FlowFiles, and copies of those to send through the flow again.

use std::{
    io::{self, Write},
    sync::atomic::Ordering,
};

use millrace_flowfile::{
    self as flowfile, AttributeLog, BLOCK_PAYLOAD, Changes, Content, ContentAccess, ContentCursor, ContentReader,
    ContentWriter, EventKind, Millis, Origin, Record, RouteId,
};

use super::{History, Snapshot};

/// Content is taken to be kept if this many places in it can be read.
const PROBES: u64 = 32;

/// Gathers copies for one commit, which must send the first route to their queue.
pub struct Replays {
    history: History,
    user: String,
    edits: AttributeLog,
    time: Millis,
    cursor: ContentCursor,
    writer: ContentWriter,
    pub changes: Changes,
}

impl History {
    fn access(&self) -> ContentAccess {
        ContentAccess::new(self.0.pager.packs.clone())
    }

    /// Every block is checked as it is read, so what has given way is an error and never other bytes.
    pub fn content(&self, file: &Snapshot) -> ContentReader {
        ContentCursor::new(self.access()).reader(file.content())
    }

    /// Packs give way whole or in long stretches, so it looks at both ends and at places between.
    pub fn has_content(&self, file: &Snapshot) -> bool {
        let (size, mut cursor) = (file.content().len(), ContentCursor::new(self.access()));
        let places = (0..size).step_by((size / PROBES).max(BLOCK_PAYLOAD as u64) as usize).chain(size.checked_sub(1));
        places.into_iter().all(|place| cursor.bytes(&file.content().slice(place..place + 1)).is_ok())
    }

    /// Each copy gets the edits, and enters the flow at that time.
    pub fn replays(&self, user: &str, edits: AttributeLog, time: Millis) -> Replays {
        let (cursor, writer) = (ContentCursor::new(self.access()), ContentWriter::new(self.access()));
        Replays { history: self.clone(), user: user.into(), edits, time, cursor, writer, changes: Changes::default() }
    }
}

impl Replays {
    /// Adds a copy, and returns its uuid. Content that has given way is [`io::ErrorKind::InvalidData`].
    pub fn add(&mut self, original: &Snapshot) -> io::Result<uuid::Uuid> {
        // The bytes are written anew. A checkpoint frees what no queue refers to, so a reference could outlive them.
        self.writer.clear();
        self.writer.expect(original.content().len());
        self.cursor.for_each_piece(original.content(), |piece| self.writer.write_all(piece))?;
        let content = self.writer.finish(&mut self.changes.holds, |bytes| Content::Inline(bytes.to_vec().into()))?;

        let Record { id: parent, lineage_start, mut attributes, .. } = original.record.clone();
        attributes.apply(&self.edits, 0..self.edits.size());
        let id = self.history.0.next_id.fetch_add(1, Ordering::Relaxed);
        let copy = Record { id, entered: self.time, lineage_start, attributes, content, ..Record::default() };
        self.changes.add_birth(copy, Origin::Clone(parent), RouteId(0), 0);
        self.changes.events.push(flowfile::Event { kind: EventKind::Replay, file: id, uri: self.user.clone() });
        Ok(self.history.0.key.uuid(id))
    }
}
