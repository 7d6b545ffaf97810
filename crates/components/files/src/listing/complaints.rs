//! Warnings about trouble that every scan meets again.

use std::fmt::Display;

use foldhash::HashSet;
use millrace_api::Handle;

/// Gives each warning once for as long as its cause lasts.
#[derive(Default)]
pub struct Complaints {
    current: HashSet<String>,
    previous: HashSet<String>,
}

impl Complaints {
    pub fn begin_scan(&mut self) {
        self.previous = std::mem::take(&mut self.current);
    }

    pub fn warn(&mut self, handle: &Handle, message: impl Display) {
        let message = message.to_string();
        if !self.previous.contains(&message) && !self.current.contains(&message) {
            handle.warn(&message);
        }
        self.current.insert(message);
    }
}
