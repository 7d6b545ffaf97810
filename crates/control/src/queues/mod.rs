//! Browsing queues, and dropping, moving and retrying what is in them.

mod emptying;

use std::io;

use millrace_engine::Engine;
pub use millrace_engine::{Amendment, Filter, HELD_FROM_ATTRIBUTE, HOLDING_ID, Listing, Queued};
use millrace_flow::MASK;
pub use millrace_store::{Depth, Tap};
use parking_lot::Mutex;

pub use self::emptying::{Emptying, Progress};
use crate::{Control, Error, Result, control::Writer};

/// The most FlowFiles in one page of a listing.
const LONGEST_PAGE: usize = 1000;

/// One connection's queue, or the holding queue.
pub struct Queue<'a> {
    engine: &'a Engine,
    /// Held while FlowFiles go to a connection, so that no edit deletes that as empty.
    writer: &'a Mutex<Writer>,
    id: &'a str,
}

impl Control {
    pub fn queue<'a>(&'a self, id: &'a str) -> Queue<'a> {
        Queue { engine: self.engine(), writer: &self.core.writer, id }
    }

    /// Sends all held FlowFiles back to where they were taken from, and returns how many went.
    pub fn release_held(&self, user: &str) -> Result<u64> {
        let _writer = self.core.writer.lock();
        let released = self.engine().release_held()?;
        tracing::info!("{user} sent {released} FlowFiles back from the holding queue.");
        Ok(released)
    }
}

impl Queue<'_> {
    pub fn depth(&self) -> Result<Depth> {
        self.engine.depth(self.id).map_err(blame)
    }

    pub fn list(&self, filter: &Filter, from: u64, limit: usize) -> Result<Listing> {
        if !(1..=LONGEST_PAGE).contains(&limit) {
            return Err(Error::Invalid(format!("A page has 1 to {LONGEST_PAGE} FlowFiles.")));
        }
        self.engine.list(self.id, filter, from, limit).map_err(blame)
    }

    pub fn flow_file(&self, uuid: &str) -> Result<Queued> {
        self.engine.flow_file(self.id, uuid).map_err(blame)
    }

    pub fn tap(&self, most: usize) -> Result<Tap> {
        self.engine.tap(self.id, most).map_err(blame)
    }

    pub fn first(&self) -> Result<Queued> {
        let first = self.list(&Filter::default(), 0, 1)?.files.pop();
        first.ok_or_else(|| Error::NotFound("The queue is empty.".into()))
    }

    pub fn drop_flow_file(&self, user: &str, uuid: &str) -> Result<()> {
        self.engine.drop_flow_file(self.id, uuid).map_err(blame)?;
        tracing::info!("{user} dropped the FlowFile {uuid} from the queue {}.", self.id);
        Ok(())
    }

    pub fn move_flow_file(&self, user: &str, uuid: &str, destination: &str) -> Result<()> {
        let _writer = self.writer.lock();
        self.engine.move_flow_file(self.id, uuid, destination).map_err(blame)?;
        tracing::info!("{user} moved the FlowFile {uuid} from the queue {} to {destination}.", self.id);
        Ok(())
    }

    /// An attribute that is sent back as it was shown keeps its value, which may be masked.
    pub fn retry_flow_file(&self, user: &str, uuid: &str, mut amendment: Amendment) -> Result<()> {
        let shown = self.flow_file(uuid)?;
        amendment.attributes.retain(|name, value| shown.attributes.get(name) != value.as_ref());
        for (name, value) in &amendment.attributes {
            let complaint = match value {
                _ if name == "uuid" => "The attribute 'uuid' cannot be changed.".into(),
                _ if name.trim().is_empty() => "An attribute needs a name.".into(),
                Some(value) if shown.masked.contains(name) && value.contains(MASK) => {
                    format!("Part of the attribute '{name}' is masked. Give its whole new value.")
                }
                _ => continue,
            };
            return Err(Error::Invalid(complaint));
        }
        let _writer = self.writer.lock();
        self.engine.retry_flow_file(self.id, uuid, amendment).map_err(blame)?;
        tracing::info!("{user} retried the FlowFile {uuid} of the queue {}.", self.id);
        Ok(())
    }
}

/// Tells the caller's mistakes from the disk's.
pub(crate) fn blame(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => Error::NotFound(error.to_string()),
        io::ErrorKind::ResourceBusy => Error::Conflict(error.to_string()),
        _ => error.into(),
    }
}
