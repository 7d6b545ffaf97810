//! Which files count, and which of them are new, wherever they are kept.

mod complaints;
mod filter;
mod ledger;
mod records;
mod tracking;

pub use complaints::Complaints;
pub use filter::Filter;
pub use ledger::{Fingerprint, Ledger};
pub use records::{record, send_records};
pub use tracking::Tracking;
