//! A component's link to the engine outside any session, for listeners and other background work.

use std::{fmt::Display, sync::Arc};

use millrace_flowfile::{ContentAccess, ContentWriter};

use crate::{Clock, ErrorContext, Monitor, Result, host::Link};

/// How much a log message matters. From the component's bulletin level up, it is also a bulletin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Trace,
    Debug,
    Info,
    Warn,
    Error,
}

/// Given to a component when it starts. It may be cloned into tasks.
#[derive(Clone)]
pub struct Handle(pub(crate) Arc<dyn Link>);

impl Handle {
    pub fn new(link: Arc<dyn Link>) -> Self {
        Self(link)
    }

    pub fn id(&self) -> &str {
        self.0.id()
    }

    pub fn name(&self) -> &str {
        self.0.name()
    }

    pub fn clock(&self) -> &Clock {
        self.0.clock()
    }

    /// The whole instance, for a reporting task.
    pub fn monitor(&self) -> Result<Arc<dyn Monitor>> {
        self.0.monitor().context("nothing watches this flow")
    }

    /// Asks for a trigger, as a listener does when data has come. It is cheap when one is already due.
    pub fn wake(&self) {
        self.0.wake();
    }

    /// Whether a trigger would have to wait, for room in an outgoing queue or on the disk.
    pub fn is_back_pressured(&self) -> bool {
        self.0.is_back_pressured()
    }

    /// A writer for content that arrives outside a trigger. [`Context::finish`](crate::Context::finish) ends it.
    pub fn writer(&self) -> ContentWriter {
        ContentWriter::new(ContentAccess::new(self.0.packs()))
    }

    /// Whether an attribute holds credentials, so that its value must not be shown.
    pub fn is_masked(&self, attribute: &str) -> bool {
        self.0.is_masked(attribute)
    }

    /// Whether a message of this level would go anywhere.
    pub fn logs(&self, level: Level) -> bool {
        self.0.logs(level)
    }

    pub fn log(&self, level: Level, message: impl Display) {
        if self.logs(level) {
            self.0.log(level, &message.to_string(), None);
        }
    }

    /// Reports trouble. Unlike [`log`](Self::log), a storm of these is counted instead.
    pub fn warn(&self, message: impl Display) {
        self.0.complain(Level::Warn, &message.to_string(), None);
    }

    pub fn error(&self, message: impl Display) {
        self.0.complain(Level::Error, &message.to_string(), None);
    }
}
