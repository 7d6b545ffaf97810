//! What a worker does for a node: start a task, trigger it, or stop it.

use std::{
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use futures::FutureExt;
use millrace_api::{
    Error, ErrorContext, Handle, Level, Next, Result, Session,
    host::{AnyProcessor, AnyTransform, Demand, Instance, panic_message},
};
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::oneshot;

use super::{Node, host::TaskHost};

pub const FIRST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 1024;
/// Batches are sized to take about this long, so that slow work is spread over cores and shows early.
const BATCH_TIME: Duration = Duration::from_millis(10);

pub enum Errand {
    Start,
    Trigger,
    /// A trigger after which no more input will come.
    Flush,
    Stop(Vec<Task>),
}

pub enum Outcome {
    Started,
    NotStarted(String),
    Stopped,
    /// `next` is `None` after a failure that calls for a pause.
    Ran {
        next: Option<Next>,
        produced: bool,
        took: Duration,
    },
}

/// One instance of the component, with its session.
pub struct Task {
    instance: Instance,
    pub session: Session,
    pub ticket: Arc<Ticket>,
}

/// A task's right to take and commit, and what its job and its session tell each other.
pub struct Ticket {
    pub borrower: u64,
    revoked: Mutex<bool>,
    pub flushing: AtomicBool,
    /// The job has nothing to do after the next commit.
    pub last_commit: AtomicBool,
    /// A commit of this trigger had FlowFiles.
    pub produced: AtomicBool,
    /// When its job got a thread, or 0 while it has not.
    pub began: AtomicI64,
}

impl Ticket {
    pub fn new() -> Arc<Self> {
        static BORROWERS: AtomicU64 = AtomicU64::new(1);
        let (revoked, flushing, last_commit, produced, began) = Default::default();
        Arc::new(Self { borrower: BORROWERS.fetch_add(1, Relaxed), revoked, flushing, last_commit, produced, began })
    }

    /// Waits for a take or commit under way. None succeeds after it.
    pub fn revoke(&self) {
        *self.revoked.lock() = true;
    }

    /// The ticket cannot be revoked while the guard lives.
    pub fn show(&self) -> std::io::Result<MutexGuard<'_, bool>> {
        Some(self.revoked.lock())
            .filter(|revoked| !**revoked)
            .ok_or_else(|| std::io::Error::other("the task was terminated"))
    }
}

/// Turns a panic into an error, and says whether there was one.
async fn contained<T>(work: impl Future<Output = Result<T>>) -> (Result<T>, bool) {
    match AssertUnwindSafe(work).catch_unwind().await {
        Ok(result) => (result, false),
        Err(panic) => (Err(Error::new(panic_message(&*panic))), true),
    }
}

impl Node {
    pub(super) async fn run(
        self: &Arc<Self>,
        task: Option<Task>,
        ticket: &Arc<Ticket>,
        errand: Errand,
    ) -> (Option<Task>, Outcome) {
        if let Errand::Stop(tasks) = errand {
            for task in tasks {
                self.retire(task).await;
            }
            return (None, Outcome::Stopped);
        }
        let built = match task {
            Some(task) => Ok(task),
            None => contained(self.build(ticket)).await.0,
        };
        let mut task = match built {
            Ok(task) if matches!(errand, Errand::Start) => return (Some(task), Outcome::Started),
            Ok(task) => task,
            Err(error) => {
                let reason = self.runtime.bulletins.redact(&error.to_string(), None);
                self.complain(Level::Error, format_args!("It cannot start: {reason}"));
                return (None, Outcome::NotStarted(reason));
            }
        };
        ticket.flushing.store(matches!(errand, Errand::Flush), Relaxed);
        ticket.last_commit.store(false, Relaxed);
        let began = Instant::now();
        task.session.begin();
        let (next, reusable) = match &mut task.instance {
            Instance::Transform(transform) => self.run_transform(&mut **transform, &mut task.session, ticket).await,
            Instance::Processor(processor) => self.run_processor(&mut **processor, &mut task.session, ticket).await,
            Instance::Service(_) => unreachable!("a node is never a service"),
        };
        let (took, produced) = (began.elapsed(), ticket.produced.swap(false, Relaxed));
        if !self.inputs.is_empty() {
            self.runtime.suspects.note_done(ticket.borrower);
        }
        if !produced && self.plan.source.is_some() {
            task.session.rest();
        }
        {
            let mut tally = self.tally.lock();
            (tally.triggers, tally.busy) = (tally.triggers + 1, tally.busy + took);
            let (read, written) = task.session.take_volume();
            (tally.read, tally.written) = (tally.read + read, tally.written + written);
        }
        let outcome = Outcome::Ran { next, produced, took };
        if reusable {
            return (Some(task), outcome);
        }
        self.retire(task).await;
        // The next job builds it anew, and a listener gets no job unless it asks.
        self.woken.fetch_or(self.plan.source.is_some(), Relaxed);
        (None, outcome)
    }

    async fn build(self: &Arc<Self>, ticket: &Arc<Ticket>) -> Result<Task> {
        let recipe = self.plan.recipe.as_ref().context("it is not valid")?;
        let mut instance = self.services.instantiate(recipe, &self.shared, &self.runtime)?;
        let handle = Handle::new(self.link.clone());
        match &mut instance {
            Instance::Transform(transform) => transform.start(&handle)?,
            Instance::Processor(processor) => processor.start(&handle).await?,
            Instance::Service(_) => unreachable!("a node is never a service"),
        }
        let host = Box::new(TaskHost::new(self.clone(), ticket.clone(), matches!(instance, Instance::Transform(_))));
        Ok(Task { instance, session: Session::new(host, handle, self.route_specs.clone()), ticket: ticket.clone() })
    }

    /// Stops an instance. Dropping its session returns what it held.
    async fn retire(&self, mut task: Task) {
        if let Instance::Processor(processor) = &mut task.instance
            && let (Err(error), _) = contained(async { processor.stop().map(Ok).await }).await
        {
            self.complain(Level::Error, error);
        }
    }

    /// Takes one batch through a transform. The flag says whether the instance can be used again.
    async fn run_transform(
        self: &Arc<Self>,
        transform: &mut dyn AnyTransform,
        session: &mut Session,
        ticket: &Ticket,
    ) -> (Option<Next>, bool) {
        let (_turn, next_turn) = oneshot::channel();
        let mut reusable = true;
        let work = async {
            let (input, mut earlier_turn) = {
                let mut latest_turn = self.latest_turn.lock();
                let Some(input) = session.borrow(Demand::Batch(LARGEST_BATCH))? else { return Ok(()) };
                (input, latest_turn.replace(next_turn))
            };
            session.await_input(input).await?;
            let (count, mut done, mut busy) = (session.batch_len(input), 0, Duration::ZERO);
            while done < count && reusable {
                let began = Instant::now();
                let progress = session.transform(transform, input, done);
                (done, reusable, busy) = (progress.next, !progress.panicked, busy + began.elapsed());
                if let Some(turn) = earlier_turn.take() {
                    turn.await.ok();
                }
                ticket.last_commit.store(done == count, Relaxed);
                session.commit_now()?;
                progress.unavailable.map_or(Ok(()), Err)?;
            }
            let fitting = BATCH_TIME.as_nanos() * count as u128 / busy.as_nanos().max(1);
            self.batch_size.store(fitting.clamp(1, LARGEST_BATCH as u128) as usize, Relaxed);
            Result::<()>::Ok(())
        };
        let result = work.await.inspect_err(|error| self.complain(Level::Error, error));
        if result.is_err() || !reusable {
            session.roll_back(false);
            self.tally.lock().rollbacks += u64::from(result.is_err());
        }
        (result.ok().map(|()| Next::Ready), reusable)
    }

    /// Triggers a processor once. The flag says whether the instance can be used again.
    async fn run_processor(
        self: &Arc<Self>,
        processor: &mut dyn AnyProcessor,
        session: &mut Session,
        ticket: &Ticket,
    ) -> (Option<Next>, bool) {
        let had_held = session.held() > 0;
        let (result, panicked) = contained(async { processor.trigger(session).await }).await;
        ticket.last_commit.store(true, Relaxed);
        let error = match result.and_then(|next| session.commit_now().map(|()| next)) {
            Ok(next) => {
                self.batch_size.store(self.batch_size.load(Relaxed).saturating_mul(4), Relaxed);
                return (Some(next), true);
            }
            Err(error) => error,
        };
        self.complain(Level::Error, &error);
        self.tally.lock().rollbacks += 1;
        let reusable = !panicked && !had_held && session.held() == 0;
        let blames_data = !error.is_unavailable() && !session.store_failed() && session.has_borrowed();
        session.roll_back(blames_data);
        if blames_data {
            // Taking one at a time lets the others of a batch get past the one that fails.
            self.batch_size.store(1, Relaxed);
        }
        (blames_data.then_some(Next::Ready), reusable)
    }
}
