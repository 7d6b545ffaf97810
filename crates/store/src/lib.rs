//! The journal, content packs, queue pages and provenance history.
//!
//! A data folder holds five kinds of file:
//!
//! - `journal/` has one frame for each commit. Its older segments are the provenance history.
//! - `index/` has a summary of each of those, which guides searches and can be made again.
//! - `content/` has packs: checksummed blocks of FlowFile content, and of pages of queued records.
//! - `adopted/` has large files that became packs as they were.
//! - `manifest` is the latest checkpoint: every queue as a list of pages, and every component's state.
//!
//! Recovery reads the manifest and replays the segments after it. `docs/storage.md` gives the formats and invariants.

mod adopted;
mod amend;
mod catalog;
mod checkpoint;
mod codec;
mod collect;
mod commit;
mod damage;
mod disk;
pub mod history;
mod id_runs;
mod journal;
mod manifest;
mod options;
mod packs;
mod page;
mod queue;
mod recovery;
mod space;
mod store;

pub use catalog::{Catalog, ComponentEntry, ComponentNumber, Declaration, HOLDING, OPERATOR, QueueEntry};
pub use commit::Commit;
pub use damage::{DamagedPage, LostCommits};
pub use disk::{Disk, DiskFile, Folder, RealDisk, SimulatedDisk};
pub use options::Options;
pub use queue::{Depth, Passage, Prioritizer, Queue, Seen, Tap};
pub use store::Store;
