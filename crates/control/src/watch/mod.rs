//! Looking at the flow and its components without editing them.

mod bulletins;
mod memory;
mod needs;
mod search;
mod verify;

pub use bulletins::{BulletinQuery, PostedBulletin};
pub use memory::Counter;
pub use needs::{MissingParameter, Need, NeedKind, Needs, Place};
pub use search::Match;
pub use verify::{Check, Outcome};
