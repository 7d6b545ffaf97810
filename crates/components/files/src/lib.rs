//! Processors for the local file system.
//!
//! `listing` decides which files count and which are new, and knows nothing of where they are kept. `local` makes
//! the system calls.

mod disposal;
mod fetch_file;
mod get_file;
mod intake;
mod list_file;
mod listing;
mod local;
mod path_expression;
mod put_file;
#[cfg(test)]
mod tests;

use millrace_api::{Definition, processor};

pub fn definitions() -> Vec<Definition> {
    vec![
        processor::<fetch_file::FetchFile>(),
        processor::<get_file::GetFile>(),
        processor::<list_file::ListFile>(),
        processor::<put_file::PutFile>(),
    ]
}
