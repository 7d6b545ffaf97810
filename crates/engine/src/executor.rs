//! The worker threads. They run jobs in order of arrival, and a job may compute or block for as long as it needs.
//!
//! The operating system shares the cores among them, so one slow job cannot starve the rest. A job that makes another
//! runnable as its last act hands it to its own thread, which spares a wake-up and keeps the data in that core's cache.

use std::{cell::Cell, collections::VecDeque, sync::Arc, thread, time::Duration};

use async_task::{Runnable, Task};
use parking_lot::{Condvar, Mutex, MutexGuard};

/// An unused worker ends after this long.
const KEEP_ALIVE: Duration = Duration::from_secs(60);
/// Parsers of nested data recurse, within their own limits.
const STACK_BYTES: usize = 8 << 20;

/// Whether this thread is about to be free for another job.
#[derive(Clone, Copy, PartialEq)]
enum Prospect {
    Busy,
    Finishing,
    /// It has been promised to a job already.
    Claimed,
}

thread_local!(static PROSPECT: Cell<Prospect> = const { Cell::new(Prospect::Busy) });

pub struct Executor {
    state: Mutex<State>,
    reactor: tokio::runtime::Handle,
}

#[derive(Default)]
struct State {
    ready: VecDeque<Runnable>,
    limit: usize,
    threads: usize,
    /// The latest to fall asleep is the first to be woken, so that few threads are in use.
    sleepers: Vec<Arc<Condvar>>,
    closed: bool,
}

impl Executor {
    pub fn new(limit: usize, reactor: tokio::runtime::Handle) -> Arc<Self> {
        Arc::new(Self { state: Mutex::new(State { limit: limit.max(1), ..State::default() }), reactor })
    }

    /// Dropping the task cancels the job.
    pub fn spawn(self: &Arc<Self>, job: impl Future<Output = ()> + Send + 'static) -> Task<()> {
        let executor = self.clone();
        let (runnable, task) = async_task::spawn(job, move |runnable| executor.schedule(runnable));
        runnable.schedule();
        task
    }

    /// Says that the current job will end or suspend at once.
    pub fn finishing() {
        if PROSPECT.get() == Prospect::Busy {
            PROSPECT.set(Prospect::Finishing);
        }
    }

    /// How many workers are awake.
    pub fn load(&self) -> usize {
        let state = self.state.lock();
        state.threads - state.sleepers.len()
    }

    /// Makes up for a worker that a terminated job may never give back.
    pub fn write_off_thread(&self) {
        self.state.lock().limit += 1;
    }

    pub fn close(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        for sleeper in state.sleepers.drain(..) {
            sleeper.notify_one();
        }
    }

    fn schedule(self: &Arc<Self>, runnable: Runnable) {
        let mut state = self.state.lock();
        state.ready.push_back(runnable);
        if PROSPECT.get() == Prospect::Finishing {
            return PROSPECT.set(Prospect::Claimed);
        }
        if let Some(sleeper) = state.sleepers.pop() {
            drop(state);
            sleeper.notify_one();
        } else if state.threads < state.limit {
            let executor = self.clone();
            let worker = thread::Builder::new().name("worker".into()).stack_size(STACK_BYTES);
            match worker.spawn(move || executor.work()) {
                Ok(_) => state.threads += 1,
                Err(error) => tracing::error!("A worker thread could not be started: {error}"),
            }
        }
    }

    fn work(&self) {
        let _reactor = self.reactor.enter();
        let bell = Arc::new(Condvar::new());
        let mut state = self.state.lock();
        loop {
            if let Some(runnable) = state.ready.pop_front() {
                MutexGuard::unlocked(&mut state, || runnable.run());
                PROSPECT.set(Prospect::Busy);
                continue;
            }
            if state.closed {
                break;
            }
            state.sleepers.push(bell.clone());
            let timed_out = bell.wait_for(&mut state, KEEP_ALIVE).timed_out();
            if timed_out && state.sleepers.extract_if(.., |sleeper| Arc::ptr_eq(sleeper, &bell)).count() > 0 {
                break;
            }
        }
        state.threads -= 1;
    }
}
