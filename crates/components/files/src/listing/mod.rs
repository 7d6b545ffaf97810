//! Which files count, and which of them are new, wherever they are kept.

mod complaints;
mod filter;
mod ledger;
mod tracking;

pub use complaints::Complaints;
pub use filter::Filter;
pub use ledger::{Fingerprint, Ledger};
pub use tracking::Tracking;
