//! The worker threads.
//!
//! Jobs that compute run on no more threads than there are cores. One that makes another runnable as its last act
//! hands it to its own thread, so a batch goes down a chain of processors in one core's cache, with no wake-up. A job
//! that may block gets a thread at once. If computing jobs hold their threads for long, those that wait get more.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use async_task::{Runnable, Task};
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::runtime::CORES;

/// An unused worker ends after this long.
const KEEP_ALIVE: Duration = Duration::from_secs(60);
/// The longest that a computing job waits for a core before it shares one.
const PATIENCE: Duration = Duration::from_millis(15);
/// After this many hand-overs a job joins the queue, so that a loop cannot keep a thread.
const LONGEST_CHAIN: usize = 16;
/// Parsers of nested data recurse, within their own limits.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Computing,
    Blocking,
}

thread_local! {
    /// Whether this thread's job may still hand over another.
    static MAY_HAND_OVER: Cell<bool> = const { Cell::new(false) };
    static FINISHING: Cell<bool> = const { Cell::new(false) };
    static NEXT: RefCell<Option<Runnable>> = const { RefCell::new(None) };
}

pub struct Executor {
    state: Mutex<State>,
    reactor: tokio::runtime::Handle,
}

#[derive(Default)]
struct State {
    blocking: VecDeque<Runnable>,
    /// Each with the time since which it waits.
    computing: VecDeque<(Instant, Runnable)>,
    /// The workers that run computing jobs.
    cores_in_use: usize,
    /// The workers that run jobs which may block.
    may_block: usize,
    limit: usize,
    threads: usize,
    /// The latest to fall asleep is the first to be woken, so that few threads are in use.
    sleepers: Vec<Arc<Condvar>>,
    /// Workers that were called and have not looked for a job yet.
    called: usize,
    /// A worker sleeps lightly, to take a computing job that has waited too long.
    watched: bool,
    closed: bool,
}

impl State {
    fn next_job(&mut self) -> Option<(Runnable, Work)> {
        let is_next = self.cores_in_use < *CORES && self.blocking.is_empty();
        let Some((_, job)) = self.computing.pop_front_if(|(since, _)| is_next || since.elapsed() >= PATIENCE) else {
            let job = self.blocking.pop_front()?;
            self.may_block += 1;
            return Some((job, Work::Blocking));
        };
        self.cores_in_use += 1;
        Some((job, Work::Computing))
    }

    fn needs_worker(&self) -> bool {
        let startable = self.computing.len().min(CORES.saturating_sub(self.cores_in_use));
        let needs_watcher = self.computing.len() > startable && !self.watched;
        self.called < self.blocking.len() + startable + usize::from(needs_watcher)
    }
}

impl Executor {
    pub fn new(limit: usize, reactor: tokio::runtime::Handle) -> Arc<Self> {
        Arc::new(Self { state: Mutex::new(State { limit: limit.max(1), ..State::default() }), reactor })
    }

    /// Dropping the task cancels the job.
    pub fn spawn(self: &Arc<Self>, work: Work, job: impl Future<Output = ()> + Send + 'static) -> Task<()> {
        let executor = self.clone();
        let (runnable, task) = async_task::spawn(job, move |runnable| executor.schedule(runnable, work));
        runnable.schedule();
        task
    }

    /// Says that the current job will end or suspend at once.
    pub fn finishing() {
        FINISHING.set(true);
    }

    fn can_hand_over() -> bool {
        FINISHING.get() && MAY_HAND_OVER.get()
    }

    /// Whether one more computing job would slow no other, such as the one that writes out its results.
    pub fn has_idle_core(&self) -> bool {
        let state = self.state.lock();
        let busy = state.cores_in_use + state.computing.len() + state.may_block;
        busy < *CORES + usize::from(Self::can_hand_over())
    }

    pub fn limit(&self) -> usize {
        self.state.lock().limit
    }

    /// Makes up for a worker that a terminated job may never give back.
    pub fn write_off_thread(&self) {
        self.state.lock().limit += 1;
    }

    pub fn close(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        state.called += state.sleepers.len();
        for sleeper in state.sleepers.drain(..) {
            sleeper.notify_one();
        }
    }

    fn schedule(self: &Arc<Self>, job: Runnable, work: Work) {
        if work == Work::Computing && Self::can_hand_over() {
            MAY_HAND_OVER.set(false);
            return NEXT.set(Some(job));
        }
        let mut state = self.state.lock();
        match work {
            Work::Blocking => state.blocking.push_back(job),
            Work::Computing => state.computing.push_back((Instant::now(), job)),
        }
        if Self::can_hand_over() {
            return MAY_HAND_OVER.set(false);
        }
        self.call_worker(&mut state);
    }

    fn call_worker(self: &Arc<Self>, state: &mut State) {
        if !state.needs_worker() {
            return;
        }
        if let Some(sleeper) = state.sleepers.pop() {
            state.called += 1;
            sleeper.notify_one();
        } else if state.threads < state.limit {
            let executor = self.clone();
            match thread::Builder::new().name("worker".into()).stack_size(STACK_BYTES).spawn(move || executor.work()) {
                Ok(_) => (state.threads, state.called) = (state.threads + 1, state.called + 1),
                Err(error) => tracing::error!("A worker thread could not be started: {error}"),
            }
        }
    }

    fn work(self: Arc<Self>) {
        let _reactor = self.reactor.enter();
        let bell = Arc::new(Condvar::new());
        let mut state = self.state.lock();
        state.called -= 1;
        loop {
            let Some((job, work)) = state.next_job() else {
                if state.closed || !Self::sleep(&mut state, &bell) {
                    break;
                }
                continue;
            };
            self.call_worker(&mut state);
            let handed = MutexGuard::unlocked(&mut state, || Self::run_chain(job, work));
            match work {
                Work::Computing => state.cores_in_use -= 1,
                Work::Blocking => state.may_block -= 1,
            }
            state.computing.extend(handed.map(|job| (Instant::now(), job)));
        }
        state.threads -= 1;
    }

    /// Runs a job and those that are handed on from it. One that is left over must queue for a core.
    fn run_chain(first: Runnable, work: Work) -> Option<Runnable> {
        let mut next = Some(first);
        for _ in 0..if work == Work::Computing { LONGEST_CHAIN } else { 1 } {
            MAY_HAND_OVER.set(true);
            next?.run();
            FINISHING.set(false);
            next = NEXT.take();
        }
        next
    }

    /// Says whether the worker is still wanted.
    fn sleep(state: &mut MutexGuard<'_, State>, bell: &Arc<Condvar>) -> bool {
        let watches = !state.watched && !state.computing.is_empty();
        state.watched |= watches;
        state.sleepers.push(bell.clone());
        bell.wait_for(state, if watches { PATIENCE } else { KEEP_ALIVE });
        state.watched &= !watches;
        let was_called = state.sleepers.extract_if(.., |sleeper| Arc::ptr_eq(sleeper, bell)).count() == 0;
        state.called -= usize::from(was_called);
        was_called || watches || !state.computing.is_empty()
    }
}
