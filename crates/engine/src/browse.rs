//! Showing queued FlowFiles to people: a page at a time, with credentials masked.
//!
//! An unknown queue or FlowFile is [`io::ErrorKind::NotFound`].

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    sync::Arc,
};

use millrace_flowfile::{Content, ContentAccess, ContentCursor, ContentReader, Millis, Record};
use millrace_store::{Depth, HOLDING, Queue, Seen, Tap, history::Masking};

use crate::Engine;

/// Names the holding queue wherever a connection's id can stand.
pub const HOLDING_ID: &str = "holding";

/// A search gives up after this many FlowFiles, and says where to go on.
const LONGEST_SEARCH: u64 = 250_000;

/// A FlowFile in a queue.
#[derive(Clone, Debug)]
pub struct Queued {
    pub id: u64,
    pub uuid: String,
    /// How many come before it.
    pub place: u64,
    /// A processor has taken it, and has not finished with it.
    pub in_hand: bool,
    pub size: u64,
    pub entered: Millis,
    pub lineage_start: Millis,
    pub queued: Millis,
    pub penalized_until: Millis,
    pub attributes: BTreeMap<String, String>,
    /// The attributes of which something is hidden.
    pub masked: Vec<String>,
    content: Content,
}

/// An empty filter passes everything.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The attribute that a FlowFile must have. Without it, any attribute will do.
    pub attribute: Option<String>,
    /// Text that the attribute's value must contain.
    pub contains: String,
}

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub depth: Depth,
    pub files: Vec<Queued>,
    /// The place at which to go on, unless the end was reached.
    pub next: Option<u64>,
}

impl Filter {
    fn passes<'a>(&self, mut attributes: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
        attributes.any(|(name, value)| {
            self.attribute.as_ref().is_none_or(|wanted| wanted == name) && value.contains(&self.contains)
        })
    }
}

pub(crate) fn not_queued(uuid: &str) -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, format!("The queue has no FlowFile '{uuid}'. It may have moved on."))
}

impl Engine {
    /// The queue of a connection, also of one that is gone, or the holding queue.
    pub(crate) fn queue(&self, id: &str) -> io::Result<Arc<Queue>> {
        let of_connection = self.store().catalog().queues.get(id).map(|entry| entry.id);
        let queue = of_connection.or((id == HOLDING_ID).then_some(HOLDING)).and_then(|id| self.store().queue(id));
        queue.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, format!("The flow has no connection '{id}'.")))
    }

    pub(crate) fn flow_file_id(&self, uuid: &str) -> Option<u64> {
        self.store().uuid_key().id(uuid.parse().ok()?)
    }

    /// Whether an attribute of this name would be hidden.
    pub fn is_masked(&self, name: &str) -> bool {
        self.runtime.bulletins.is_masked(name)
    }

    /// The text without the secrets that it quotes.
    pub fn redact(&self, text: &str) -> String {
        self.runtime.bulletins.redact(text, None)
    }

    /// The pattern of the attributes whose values are hidden.
    pub fn masked_attributes(&self) -> millrace_api::Regex {
        self.runtime.bulletins.masked.clone()
    }

    /// Hides these texts in logs, bulletins and attributes, and the attributes of these names, as is done for the
    /// sensitive properties of the components that run.
    pub fn hide(&self, secrets: &[String], names: &BTreeSet<String>) {
        self.runtime.bulletins.add_secret_names(names);
        self.runtime.bulletins.add_secrets(secrets);
    }

    pub fn depth(&self, queue: &str) -> io::Result<Depth> {
        Ok(self.queue(queue)?.depth())
    }

    /// Up to `limit` FlowFiles that pass the filter, from the place `from` on.
    pub fn list(&self, queue: &str, filter: &Filter, from: u64, limit: usize) -> io::Result<Listing> {
        let queue = self.queue(queue)?;
        let (mut listing, mut place) = (Listing { depth: queue.depth(), ..Listing::default() }, from);
        let named = self.flow_file_id(filter.contains.trim());
        loop {
            let stretch = queue.look(place)?;
            if stretch.is_empty() {
                return Ok(listing);
            }
            for seen in stretch {
                if listing.files.len() == limit || place - from == LONGEST_SEARCH {
                    return Ok(Listing { next: Some(place), ..listing });
                }
                place += 1;
                // The stored writes are quick to search. What is shown decides, so a search reveals no masked value.
                if named == Some(seen.record.id) || may_pass(filter, &seen.record) {
                    let file = self.shown(seen);
                    if filter.passes(file.attributes.iter().map(|(name, value)| (&**name, &**value))) {
                        listing.files.push(file);
                    }
                }
            }
        }
    }

    pub fn flow_file(&self, queue: &str, uuid: &str) -> io::Result<Queued> {
        let queue = self.queue(queue)?;
        let id = self.flow_file_id(uuid).ok_or_else(|| not_queued(uuid))?;
        Ok(self.shown(queue.find(id)?.ok_or_else(|| not_queued(uuid))?))
    }

    /// Reading fails if the FlowFile has left the flow and its content has given way.
    pub fn content(&self, file: &Queued) -> ContentReader {
        ContentCursor::new(ContentAccess::new(self.store().packs())).reader(&file.content)
    }

    /// Starts to copy up to `most` of the FlowFiles that enter a queue.
    pub fn tap(&self, queue: &str, most: usize) -> io::Result<Tap> {
        Ok(self.queue(queue)?.tap(most))
    }

    /// What [`Tap::collect`] gives, as people may see it. It fails once the queue is gone.
    pub fn tapped(&self, tap: &Tap, more: usize) -> io::Result<(u64, Vec<Queued>)> {
        self.store().queue(tap.queue().id()).ok_or(io::ErrorKind::NotFound)?;
        let (passed, records) = tap.collect(more);
        Ok((passed, records.into_iter().map(|record| self.shown(Seen { record, place: 0, on_loan: false })).collect()))
    }

    fn shown(&self, Seen { record, place, on_loan }: Seen) -> Queued {
        let uuid = self.store().uuid_key().uuid(record.id);
        let (attributes, masked) = self.show_all(&record, uuid);
        let Record { id, entered, lineage_start, queued, penalized_until, content, .. } = record;
        Queued {
            id,
            uuid: uuid.to_string(),
            place,
            in_hand: on_loan,
            size: content.len(),
            entered,
            lineage_start,
            queued,
            penalized_until,
            attributes,
            masked,
            content,
        }
    }
}

impl Masking for Engine {
    fn is_masked(&self, name: &str) -> bool {
        self.runtime.bulletins.is_masked(name)
    }

    fn redact(&self, text: &str) -> String {
        self.runtime.bulletins.redact(text, None)
    }
}

/// Whether any write to the record's attributes passes, be it the latest or not. The uuid is not among the writes.
fn may_pass(filter: &Filter, record: &Record) -> bool {
    let writes = record.attributes.layers().flat_map(|layer| layer.entries());
    filter.passes(writes.filter_map(|(name, value)| Some((name, value?))).chain([("uuid", "")]))
}
