//! NiFi's five forms. They differ mostly in what they call things, so one reader takes them all.

mod cron;
mod decrypt;
mod read;
mod read_component;
mod read_group;
mod read_parameters;
mod variables;
mod write;
mod write_component;

pub(crate) use read::{read_flow, recognise};
pub use write::{UnsupportedVersion, write_definition};

/// Under this key, which NiFi ignores, our flow definitions hold what NiFi 2 has no place for.
const EXTRAS: &str = "millrace";
