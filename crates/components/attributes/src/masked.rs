//! A FlowFile as the log may see it.

use std::borrow::Cow;

use jiff::Timestamp;
use millrace_api::{Scope, prelude::*};

/// Hides credentials before an expression can encode or cut them, after which the log would not recognise them.
pub struct Masked<'a> {
    pub file: &'a FlowFile,
    pub handle: &'a Handle,
}

impl Masked<'_> {
    pub fn shown<'a>(&self, name: &str, value: Cow<'a, str>) -> Cow<'a, str> {
        if self.handle.is_masked(name) { "********".into() } else { value }
    }
}

impl Scope for Masked<'_> {
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        Scope::get(self.file, name).map(|value| self.shown(name, value))
    }

    fn names(&self) -> Vec<String> {
        self.file.names()
    }

    fn now(&self) -> Timestamp {
        self.file.now()
    }
}
