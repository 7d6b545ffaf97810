//! What people do to queued FlowFiles by hand. History shows it under the component "Operator".
//!
//! Each action is durable when it returns. A FlowFile that a processor has in hand is [`io::ErrorKind::ResourceBusy`].

use std::{
    collections::BTreeMap,
    io::{self, Write},
    ops::ControlFlow,
    sync::Arc,
};

use millrace_api::ERROR_ATTRIBUTE;
use millrace_flowfile::{
    Announcement, Batch, Changes, Content, ContentAccess, ContentWriter, QueueId, Record, RouteId,
};
use millrace_store::{ComponentEntry, Depth, HOLDING, OPERATOR, Queue};

use crate::{
    Engine, HELD_FROM_ATTRIBUTE, HOLDING_ID,
    browse::not_queued,
    connection::route_batch,
    inspect::{AT_A_TIME, EVENTUALLY},
};

const MOVED: RouteId = RouteId(0);
const RETRIED: RouteId = RouteId(1);

pub fn operator_entry() -> (String, ComponentEntry) {
    let (name, routes) = ("Operator".to_owned(), vec!["moved".into(), "retried".into()]);
    let announcements = vec![Announcement::Route; 2];
    (OPERATOR.into(), ComponentEntry { kind: name.clone(), name, routes, announcements, ..ComponentEntry::default() })
}

/// Changes to one FlowFile.
#[derive(Clone, Debug, Default)]
pub struct Amendment {
    /// `None` removes the attribute.
    pub attributes: BTreeMap<String, Option<String>>,
    pub content: Option<Vec<u8>>,
}

impl Engine {
    pub fn drop_flow_file(&self, queue: &str, uuid: &str) -> io::Result<()> {
        let batch = self.take_one(&*self.queue(queue)?, uuid)?;
        let changes = route_batch(&batch, |_| RouteId::REMOVE);
        self.commit_by_hand(batch, changes, None)?;
        self.conclude([queue])
    }

    /// Puts a FlowFile at the back of another queue, with no penalty.
    pub fn move_flow_file(&self, queue: &str, uuid: &str, destination: &str) -> io::Result<()> {
        self.send(queue, uuid, destination, MOVED, Amendment::default())
    }

    /// Changes a FlowFile and puts it, with no penalty, at the back of its queue or of the one that it was held from.
    pub fn retry_flow_file(&self, queue: &str, uuid: &str, amendment: Amendment) -> io::Result<()> {
        if self.queue(queue)?.id() != HOLDING {
            return self.send(queue, uuid, queue, RETRIED, amendment);
        }
        let origin = self.flow_file(queue, uuid)?.attributes.remove(HELD_FROM_ATTRIBUTE);
        let origin = origin.filter(|origin| self.graph.read().connections.contains_key(origin)).ok_or_else(|| {
            io::Error::new(io::ErrorKind::ResourceBusy, "It has no connection to go back to. Move it to one.")
        })?;
        self.send(queue, uuid, &origin, RETRIED, amendment)
    }

    fn send(&self, from: &str, uuid: &str, to: &str, route: RouteId, amendment: Amendment) -> io::Result<()> {
        let (source, destination, mut changes) = (self.queue(from)?, self.queue(to)?.id(), Changes::default());
        let write = |bytes: Vec<u8>| {
            let mut writer = ContentWriter::new(ContentAccess::new(self.store().packs()));
            writer.write_all(&bytes)?;
            writer.finish(&mut changes.holds, |bytes| Content::Inline(bytes.to_vec().into()))
        };
        let content = amendment.content.map(write).transpose()?;
        match (source.id(), destination) {
            (HOLDING, HOLDING) => {}
            (HOLDING, _) => forget_holding(&mut changes),
            (_, HOLDING) => changes.edits.push(HELD_FROM_ATTRIBUTE, Some(from)),
            _ => {}
        }
        amendment.attributes.iter().for_each(|(name, value)| changes.edits.push(name, value.as_deref()));
        let batch = self.take_one(&source, uuid)?;
        changes.steps = route_batch(&batch, |_| route).steps;
        (changes.steps[0].edits, changes.steps[0].content) = (0..changes.edits.size(), content);
        self.commit_by_hand(batch, changes, Some(destination))?;
        self.conclude([from, to])
    }

    /// Drops as many FlowFiles as wait now, but none that a processor has in hand. `progress` hears of each batch.
    pub fn empty_queue(&self, id: &str, progress: &mut dyn FnMut(Depth) -> ControlFlow<()>) -> io::Result<()> {
        self.take_all(&*self.queue(id)?, |batch| {
            let mut dropped = Depth::default();
            batch.records.iter().for_each(|record| dropped.add(record.content.len()));
            let changes = route_batch(&batch, |_| RouteId::REMOVE);
            self.commit_by_hand(batch, changes, None)?;
            Ok(progress(dropped))
        })?;
        self.conclude([id])
    }

    /// Sends the FlowFiles of the holding queue back to the connections that they were taken from, and returns how
    /// many went. Those whose connection is gone stay.
    pub fn release_held(&self) -> io::Result<u64> {
        let (connections, mut released) = (self.graph.read().connections.clone(), 0);
        let origin = |record: &Record| Some(connections.get(record.attributes.get(HELD_FROM_ATTRIBUTE)?)?.queue.id());
        self.take_all(&*self.queue(HOLDING_ID)?, |batch| {
            let mut by_origin = BTreeMap::<_, Vec<_>>::new();
            for (step, record) in route_batch(&batch, |_| RETRIED).steps.into_iter().zip(&batch.records) {
                by_origin.entry(origin(record)).or_default().push(step);
            }
            for (origin, steps) in by_origin {
                let mut changes = Changes { steps, ..Changes::default() };
                if origin.is_some() {
                    forget_holding(&mut changes);
                    released += changes.steps.len() as u64;
                }
                let (route, edits) = (origin.map_or(RouteId::REQUEUE, |_| RETRIED), 0..changes.edits.size());
                changes.steps.iter_mut().for_each(|step| (step.route, step.edits) = (route, edits.clone()));
                self.commit_by_hand(batch.clone(), changes, origin)?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        self.conclude(connections.keys().map(String::as_str)).map(|()| released)
    }

    /// Hands over, batch by batch, as many FlowFiles as wait now.
    fn take_all(
        &self,
        queue: &Queue,
        mut handle: impl FnMut(Arc<Batch>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<()> {
        let mut left = queue.waiting();
        while left > 0
            && let Some(batch) = queue.take(Depth { count: left.min(AT_A_TIME.count), ..AT_A_TIME }, EVENTUALLY, 0)?
        {
            left -= batch.records.len() as u64;
            if handle(batch)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn take_one(&self, queue: &Queue, uuid: &str) -> io::Result<Arc<Batch>> {
        let id = self.flow_file_id(uuid).ok_or_else(|| not_queued(uuid))?;
        if let Some(batch) = queue.take_one(id)? {
            return Ok(batch);
        }
        queue.find(id)?.ok_or_else(|| not_queued(uuid))?;
        Err(io::Error::new(io::ErrorKind::ResourceBusy, "A processor has this FlowFile in hand. Stop the processor."))
    }

    fn commit_by_hand(&self, batch: Arc<Batch>, changes: Changes, destination: Option<QueueId>) -> io::Result<()> {
        let operator = self.store().catalog().components.get(OPERATOR).map(|entry| entry.number);
        self.runtime.commit_batch(operator.unwrap_or_default(), batch, changes, &[destination; 2])
    }

    /// Wakes the ends of the connections that gained or lost FlowFiles, and waits for the disk.
    pub(crate) fn conclude<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> io::Result<()> {
        for connection in ids.into_iter().filter_map(|id| self.graph.read().connections.get(id).cloned()) {
            connection.source().inspect(|source| source.poke());
            connection.destination().inspect(|destination| destination.poke_valves());
            connection.announce_arrival(&self.runtime);
        }
        self.store().sync()
    }
}

/// A FlowFile that leaves the holding queue starts afresh.
fn forget_holding(changes: &mut Changes) {
    [HELD_FROM_ATTRIBUTE, ERROR_ATTRIBUTE].into_iter().for_each(|name| changes.edits.push(name, None));
}
