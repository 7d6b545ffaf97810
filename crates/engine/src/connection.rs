//! A connection: a queue of the store, with its limits and its two ends.

use std::{
    io,
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use millrace_flowfile::{Batch, Changes, Millis, QueueId, RouteId, Step, Subject};
use millrace_store::{Commit, ComponentNumber, Depth, Passage, Queue};
use parking_lot::RwLock;

use crate::{
    executor::Work,
    node::Node,
    plan::{ConnectionPlan, Limits},
    runtime::Runtime,
};

/// The longest that an expired FlowFile stays in a queue that nobody takes from.
const SWEEP_INTERVAL: Millis = 30_000;

/// It outlives edits, which replace its plan and its ends.
pub struct Connection {
    pub queue: Arc<Queue>,
    wiring: RwLock<Wiring>,
    /// How many FlowFiles have entered it, and how many of them expired.
    pub entered: AtomicU64,
    pub expired: AtomicU64,
    /// What had passed through the queue before it was this connection's.
    pub first_passage: Passage,
    sweep_is_set: AtomicBool,
}

struct Wiring {
    plan: Arc<ConnectionPlan>,
    source: Weak<Node>,
    destination: Weak<Node>,
}

impl Connection {
    pub fn new(plan: &ConnectionPlan, queue: Arc<Queue>) -> Self {
        let wiring =
            RwLock::new(Wiring { plan: Arc::new(plan.clone()), source: Weak::new(), destination: Weak::new() });
        let (entered, expired, sweep_is_set) = Default::default();
        Self { first_passage: queue.passage(), queue, wiring, entered, expired, sweep_is_set }
    }

    pub fn rewire(&self, plan: &ConnectionPlan, source: Weak<Node>, destination: Weak<Node>) {
        self.queue.set_order(&plan.order);
        *self.wiring.write() = Wiring { plan: Arc::new(plan.clone()), source, destination };
    }

    pub fn plan(&self) -> Arc<ConnectionPlan> {
        self.wiring.read().plan.clone()
    }

    pub fn source(&self) -> Option<Arc<Node>> {
        self.wiring.read().source.upgrade()
    }

    pub fn destination(&self) -> Option<Arc<Node>> {
        self.wiring.read().destination.upgrade()
    }

    pub fn in_cycle(&self) -> bool {
        self.wiring.read().plan.in_cycle
    }

    fn limits(&self) -> Limits {
        self.wiring.read().plan.limits
    }

    /// How much more it takes before it is full.
    pub fn room(&self) -> Depth {
        let (full_at, depth) = (self.limits().full_at, self.queue.depth());
        Depth { count: full_at.count.saturating_sub(depth.count), bytes: full_at.bytes.saturating_sub(depth.bytes) }
    }

    pub fn is_full(&self) -> bool {
        let room = self.room();
        room.count == 0 || room.bytes == 0
    }

    pub fn is_empty(&self) -> bool {
        self.queue.depth().count == 0
    }

    /// Lends out the next FlowFiles that have not expired.
    pub fn take(&self, runtime: &Runtime, limit: Depth, now: Millis, borrower: u64) -> io::Result<Option<Arc<Batch>>> {
        let cutoff = self.limits().expiration.map(|expiration| now - expiration);
        loop {
            match (self.queue.take(limit, now, borrower)?, cutoff) {
                (Some(batch), Some(cutoff)) if batch.records.iter().any(|record| record.entered < cutoff) => {
                    self.queue.give_back(batch, 0, now);
                    self.expire(runtime, cutoff, now)?;
                }
                (batch, _) => return Ok(batch),
            }
        }
    }

    /// Tells the destination that FlowFiles have come, and sees to it that they can expire.
    pub fn announce_arrival(self: &Arc<Self>, runtime: &Arc<Runtime>) {
        self.destination().inspect(|node| node.poke());
        let Some(expiration) = self.limits().expiration else { return };
        if self.is_empty() || self.sweep_is_set.swap(true, Ordering::SeqCst) {
            return;
        }
        let (connection, weak_runtime) = (Arc::downgrade(self), Arc::downgrade(runtime));
        runtime.timers.at(runtime.clock.millis() + expiration.clamp(100, SWEEP_INTERVAL) + 1, move || {
            if let Some((connection, runtime)) = connection.upgrade().zip(weak_runtime.upgrade()) {
                runtime.activity.begin();
                runtime.executor.clone().spawn(Work::Computing, async move { connection.sweep(&runtime) }).detach();
            }
        });
    }

    fn sweep(self: Arc<Self>, runtime: &Arc<Runtime>) {
        let now = runtime.clock.millis();
        if let Some(Err(error)) = self.limits().expiration.map(|expiration| self.expire(runtime, now - expiration, now))
        {
            tracing::error!("{}: FlowFiles could not be expired: {error}", self.plan().label);
        }
        self.sweep_is_set.store(false, Ordering::SeqCst);
        self.announce_arrival(runtime);
        runtime.activity.end();
    }

    fn expire(&self, runtime: &Runtime, cutoff: Millis, now: Millis) -> io::Result<()> {
        let destination = self.destination();
        let component = destination.as_ref().map(|node| node.number).unwrap_or_default();
        while let Some(batch) = self.queue.take_entered_before(cutoff)? {
            let count = batch.records.len() as u64;
            let changes = route_batch(&batch, |_| RouteId::EXPIRE);
            runtime.commit_batch(component, batch, changes, &[])?;
            self.expired.fetch_add(count, Ordering::Relaxed);
            runtime.note_progress(now);
        }
        self.source().inspect(|node| node.poke());
        destination.inspect(|node| node.poke_valves());
        Ok(())
    }
}

/// The changes that send each record of a batch to the route that `choose` gives for its index.
pub fn route_batch(batch: &Batch, choose: impl Fn(usize) -> RouteId) -> Changes {
    let step = |index| {
        let subject = Subject::Taken { input: 0, index: index as u32 };
        Step { subject, route: choose(index), penalized_until: 0, edits: 0..0, content: None }
    };
    Changes { steps: (0..batch.records.len()).map(step).collect(), ..Changes::default() }
}

impl Runtime {
    /// Commits one batch without a session. If that fails, the batch goes back.
    pub fn commit_batch(
        &self,
        component: ComponentNumber,
        batch: Arc<Batch>,
        mut changes: Changes,
        destinations: &[Option<QueueId>],
    ) -> io::Result<()> {
        let (time, mut inputs) = (self.clock.millis(), [batch]);
        let committed =
            self.store.commit(Commit { component, time, inputs: &mut inputs, changes: &mut changes, destinations });
        let [batch] = inputs;
        if let Some(queue) = self.store.queue(batch.queue).filter(|_| committed.is_err()) {
            queue.give_back(batch, 0, time);
        }
        committed.map(drop)
    }
}
