//! The system calls behind the processors. Calls for each file are relative to an open folder.

mod delivery;
mod describe;
mod facts;
mod folder;
mod lease;
mod original;
mod scan;
mod stamps;

pub use delivery::{Outbox, Temporary, is_temporary, sweep};
pub use describe::{Describer, uri};
pub use facts::Facts;
pub use folder::{Folder, LastFolder};
pub use original::Original;
pub use scan::{Found, Pace, Scan};
pub use stamps::{Accounts, Permissions, Stamps};
