//! A flow that is edited while it runs: its revisions, undo, secrets and run states.
//!
//! [`Control`] owns a data folder and the engine on it. Readers take a [`Snapshot`]. Every change is a [`Transaction`],
//! from which storage, undo and the engine's plan all follow.

mod assets;
mod control;
mod edit;
mod error;
pub mod lookout;
pub mod monitor;
mod opening;
mod parameters;
pub mod preview;
pub mod provenance;
pub mod queues;
mod reporting;
mod snapshot;
mod storage;
mod transfer;
pub mod users;
mod watch;

pub use assets::Asset;
pub use control::Control;
pub use edit::{Author, Command, EditRecord, History, Transaction};
pub use error::{Error, Result};
pub use millrace_engine::{Bulletin, Registry, Report, RunState};
pub use millrace_store::Depth;
pub use monitor::{DiskUse, MachineUse, Observed, QueueLevel, StateCounts, Status, Statuses, metrics};
pub use opening::Options;
pub use reporting::monitor_run;
pub use snapshot::{Revision, Snapshot};
use storage::database;
pub use transfer::ExportForm;
pub use watch::{
    BulletinQuery, Check, Counter, Match, MissingParameter, Need, NeedKind, Needs, Outcome, Place, PostedBulletin,
};

fn fresh_id() -> millrace_flow::Id {
    uuid::Uuid::new_v4().to_string().into()
}

/// An id that depends only on `owner` and `name`.
fn derived_id(owner: &str, name: &str) -> millrace_flow::Id {
    uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_URL, format!("millrace:{owner}/{name}").as_bytes()).to_string().into()
}

/// `name`, or else the first of `name (2)`, `name (3)` and so on that is free.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..u64::MAX).map(|number| format!("{name} ({number})")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
