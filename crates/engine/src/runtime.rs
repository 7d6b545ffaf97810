//! What all of an engine's nodes share.

use std::{
    sync::{
        Arc, LazyLock, OnceLock,
        atomic::{AtomicBool, AtomicI64, Ordering},
    },
    time::{Duration, Instant},
};

use millrace_api::{Clock, Monitor, Regex};
use millrace_flowfile::Millis;
use millrace_store::Store;
use parking_lot::{Condvar, Mutex};

use crate::{bulletins::Bulletins, executor::Executor, suspects::Suspects, timers::Timers};

/// The attributes whose values are hidden, unless a setting says otherwise. A name needs only to contain a match.
pub const DEFAULT_MASKED_ATTRIBUTES: &str = r"(?i)passw(or)?d|secret|token|api[-_.]?key|credential";

pub static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// What makes sources run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Their schedules.
    #[default]
    Continuous,
    /// They start at once, and each finishes as its [`Source`](millrace_api::Source) says.
    UntilIdle,
    /// For flow tests. A source with a schedule follows it; one without runs as until idle, at each step.
    Stepped,
    /// For component cases. Nothing at all runs but by [`Engine::trigger`](crate::Engine::trigger).
    Manual,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub mode: Mode,
    pub clock: Clock,
    /// The most worker threads. The default is four for each core, and at least ten.
    pub threads: Option<usize>,
    /// In place of [`DEFAULT_MASKED_ATTRIBUTES`]. Authorization and cookie headers are always masked.
    pub masked_attributes: Option<Regex>,
}

pub struct Runtime {
    pub store: Store,
    /// FlowFiles with lower ids are from before this engine.
    pub first_id: u64,
    pub mode: Mode,
    pub clock: Clock,
    pub executor: Arc<Executor>,
    pub timers: Timers,
    pub bulletins: Bulletins,
    pub monitor: OnceLock<Arc<dyn Monitor>>,
    pub activity: Activity,
    pub suspects: Suspects,
    /// Set when no source may bring in more data.
    pub sources_stopped: AtomicBool,
    pub last_progress: AtomicI64,
}

impl Runtime {
    pub fn note_progress(&self, now: Millis) {
        self.last_progress.store(now, Ordering::Relaxed);
    }
}

/// Counts the jobs under way, so that a thread can wait for there to be none.
#[derive(Default)]
pub struct Activity {
    jobs: Mutex<Jobs>,
    quiet: Condvar,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Jobs {
    pub running: usize,
    pub started: u64,
}

impl Activity {
    pub fn begin(&self) {
        let mut jobs = self.jobs.lock();
        (jobs.running, jobs.started) = (jobs.running + 1, jobs.started + 1);
    }

    pub fn end(&self) {
        let mut jobs = self.jobs.lock();
        jobs.running -= 1;
        if jobs.running == 0 {
            self.quiet.notify_all();
        }
    }

    pub fn now(&self) -> Jobs {
        *self.jobs.lock()
    }

    /// Waits until no job runs and more than `started` have, or until the time is up.
    pub fn await_quiet(&self, started: Option<u64>, patience: Duration) -> Jobs {
        let (mut jobs, deadline) = (self.jobs.lock(), Instant::now() + patience);
        self.quiet.wait_while_until(&mut jobs, |jobs| jobs.running > 0 || Some(jobs.started) == started, deadline);
        *jobs
    }
}
