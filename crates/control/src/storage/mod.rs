//! The flow at rest: a row for each item and for each edit, with secrets sealed under a key that is kept elsewhere.

pub mod database;
pub mod edits;
pub mod former_secrets;
pub mod items;
mod sealing;

pub use sealing::{Key, hide_secrets};
