//! The values that move through a flow: records, attributes and content.
//!
//! Components produce these values and the store keeps them, so both depend on this crate and neither on the other.

mod attributes;
mod changes;
mod content;
mod packs;
mod reader;
mod record;
mod uuids;
mod writer;

pub use attributes::{AttributeLog, Attributes, Entries, Entry, same_bytes, same_value};
pub use changes::{
    Announcement, Birth, Changes, Event, EventKind, Family, Origin, RouteId, SpilledPage, Step, Subject,
};
pub use content::{Chain, Content, Extent};
pub use packs::{BLOCK_PAYLOAD, ContentAccess, Fault, PackHold, Packs, Placement, Window};
pub use reader::{ContentCursor, ContentReader};
pub use record::{Batch, Millis, Page, Position, QueueId, Record};
pub use uuids::UuidKey;
pub use writer::{ContentWriter, MAX_INLINE};
