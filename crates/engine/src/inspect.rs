//! Putting whole FlowFiles into queues and taking them out, for tests and previews.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    sync::Arc,
};

use millrace_flowfile::{
    AttributeLog, Changes, Content, ContentAccess, ContentCursor, ContentWriter, Millis, Origin, Record, RouteId,
};
use millrace_store::{Commit, ComponentNumber, Depth, Queue};

use crate::{
    Engine, HOLDING_ID, UnknownComponent,
    connection::{Connection, route_batch},
};

pub const AT_A_TIME: Depth = Depth { count: 1024, bytes: u64::MAX };
/// History shows these moves as nobody's.
const NOBODY: ComponentNumber = ComponentNumber(0);
/// A time at which every penalty has ended.
pub const EVENTUALLY: Millis = Millis::MAX - 1;

/// A FlowFile, whole and in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// `uuid` is ignored on the way in, and present on the way out.
    pub attributes: BTreeMap<String, String>,
    pub content: Vec<u8>,
}

impl Engine {
    fn connection(&self, id: &str) -> io::Result<Arc<Connection>> {
        self.graph.read().connections.get(id).cloned().ok_or_else(|| io::Error::other(UnknownComponent(id.into())))
    }

    /// Triggers a started component once, whatever its schedule and its input, and waits for that.
    pub fn trigger(&self, id: &str) -> Result<(), UnknownComponent> {
        self.node(id)?.force();
        self.settle();
        Ok(())
    }

    /// Adds FlowFiles to a connection, in one commit.
    pub fn enqueue(&self, connection: &str, samples: impl IntoIterator<Item = Sample>) -> io::Result<()> {
        let (connection, store, time) = (self.connection(connection)?, self.store(), self.runtime.clock.millis());
        let (mut changes, mut writer) = (Changes::default(), ContentWriter::new(ContentAccess::new(store.packs())));
        for Sample { attributes, content } in samples {
            let id = store.reserve_ids(1);
            let uuid = store.uuid_key().uuid(id).to_string();
            let given = attributes.iter().filter(|(name, _)| *name != "uuid").map(|(name, value)| (&**name, &**value));
            let attributes =
                [("filename", &*uuid), ("path", "./")].into_iter().chain(given).collect::<AttributeLog>().into();
            writer.write_all(&content)?;
            let content = writer.finish(&mut changes.holds, |bytes| Content::Inline(bytes.to_vec().into()))?;
            let record = Record { id, entered: time, lineage_start: time, attributes, content, ..Record::default() };
            changes.add_birth(record, Origin::Created, RouteId(0), 0);
        }
        let destinations = &[Some(connection.queue.id())];
        store.commit(Commit { component: NOBODY, time, inputs: &mut [], changes: &mut changes, destinations })?;
        self.runtime.note_progress(time);
        connection.announce_arrival(&self.runtime);
        Ok(())
    }

    /// Removes and returns what waits in a connection, penalized or not, but not what a processor holds.
    pub fn drain(&self, connection: &str) -> io::Result<Vec<Sample>> {
        let connection = self.connection(connection)?;
        let samples = self.drain_queue(&connection.queue);
        connection.source().inspect(|source| source.poke());
        connection.destination().inspect(|destination| destination.poke_valves());
        samples
    }

    pub fn drain_holding(&self) -> io::Result<Vec<Sample>> {
        self.drain_queue(&*self.queue(HOLDING_ID)?)
    }

    fn drain_queue(&self, queue: &Queue) -> io::Result<Vec<Sample>> {
        let (store, now) = (self.store(), self.runtime.clock.millis());
        let (mut samples, mut cursor) = (Vec::new(), ContentCursor::new(ContentAccess::new(store.packs())));
        for time in [now, EVENTUALLY] {
            while let Some(batch) = queue.take(AT_A_TIME, time, 0)? {
                let sample = |record: &Record| {
                    let uuid = store.uuid_key().uuid(record.id).to_string();
                    let attributes = record.attributes.to_map().into_iter().chain([("uuid", &*uuid)]);
                    let attributes = attributes.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
                    Ok(Sample { attributes, content: cursor.bytes(&record.content)?.to_vec() })
                };
                let read: io::Result<Vec<_>> = batch.records.iter().map(sample).collect();
                samples.extend(read.inspect_err(|_| queue.give_back(batch.clone(), 0, now))?);
                let changes = route_batch(&batch, |_| RouteId::REMOVE);
                self.runtime.commit_batch(NOBODY, batch, changes, &[])?;
            }
        }
        Ok(samples)
    }

    /// Gives a component the state that it has in another engine.
    pub fn copy_state(&self, id: &str, from: &Self) -> io::Result<()> {
        let number = |engine: &Self| engine.store().catalog().components.get(id).map(|entry| entry.number);
        let Some((component, original)) = number(self).zip(number(from)) else { return Ok(()) };
        let state = from.store().state_entries(original).into_iter().map(|(key, value)| (key, Some(value))).collect();
        let (changes, time) = (&mut Changes { state, ..Changes::default() }, self.runtime.clock.millis());
        self.store().commit(Commit { component, time, inputs: &mut [], changes, destinations: &[] }).map(drop)
    }
}
