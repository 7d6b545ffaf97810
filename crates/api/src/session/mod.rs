//! Transactions. A [`Context`] gathers changes as plain data; the engine commits them or throws them away.

mod context;
mod join;
mod processor;
mod split;
mod transform;

pub use context::{Context, ERROR_ATTRIBUTE};
pub use join::Join;
pub use processor::{Durable, Held, Session};
pub use split::{Child, Split};
pub use transform::{Progress, panic_message};
