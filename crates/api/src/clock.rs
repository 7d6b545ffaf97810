//! The time, real or set by a test.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use jiff::Timestamp;
use millrace_flowfile::Millis;

/// The system's clock by default.
#[derive(Clone, Debug, Default)]
pub struct Clock(Option<Arc<AtomicI64>>);

impl Clock {
    /// A clock that stands still until it is [`set`](Self::set).
    pub fn fake(start: Millis) -> Self {
        Self(Some(Arc::new(start.into())))
    }

    pub fn is_fake(&self) -> bool {
        self.0.is_some()
    }

    /// Moves a fake clock. The system's is left alone.
    pub fn set(&self, time: Millis) {
        if let Some(fake) = &self.0 {
            fake.store(time, Ordering::SeqCst);
        }
    }

    pub fn now(&self) -> Timestamp {
        match &self.0 {
            Some(fake) => Timestamp::from_millisecond(fake.load(Ordering::SeqCst)).unwrap_or(Timestamp::MAX),
            None => Timestamp::now(),
        }
    }

    pub fn millis(&self) -> Millis {
        self.now().as_millisecond()
    }
}
