//! Changing the flow.

mod commit;
mod intake;
mod integrity;
mod moving;
mod schedule;
mod transaction;
mod undo;

pub use schedule::Command;
pub use transaction::{Author, Transaction};
pub use undo::{EditRecord, History};
