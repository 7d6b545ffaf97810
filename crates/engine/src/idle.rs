//! Finding out that a flow has nothing more to do, and moving a fake clock.

use std::{
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use millrace_flowfile::Millis;

use crate::{Engine, Mode, node::Node};

/// How long a wait for jobs lasts before it looks again.
const PATIENCE: Duration = Duration::from_secs(3600);

impl Engine {
    /// Waits up to `patience` for the flow to finish, and says whether it has. Penalties and schedules that hold data
    /// are awaited. When nothing else can run, bins are flushed, upstream first.
    pub fn poll_idle(&self, patience: Duration) -> bool {
        let (activity, deadline) = (&self.runtime.activity, Instant::now() + patience);
        let mut looked_at = None;
        loop {
            let jobs = activity.await_quiet(looked_at, deadline.saturating_duration_since(Instant::now()));
            if jobs.running == 0 {
                let graph = self.graph.read();
                // A timer may start a job while the nodes are being looked at, and then the look proves nothing.
                let is_quiet = !graph.nodes.iter().any(|node| node.is_waiting()) && activity.now() == jobs;
                if is_quiet && !graph.nodes.iter().any(Node::flush) {
                    return true;
                }
                looked_at = Some(jobs.started);
            }
            if Instant::now() >= deadline {
                return false;
            }
        }
    }

    /// The time since data last entered, left or moved on. Going round a loop is no progress.
    pub fn since_progress(&self) -> Duration {
        let since = self.runtime.clock.millis() - self.runtime.last_progress.load(Ordering::Relaxed);
        Duration::from_millis(since.max(0) as u64)
    }

    /// Waits until no job is under way. In [`Mode::Stepped`], sources without a schedule first run again.
    pub fn settle(&self) {
        if self.runtime.mode == Mode::Stepped {
            self.graph.read().nodes.iter().for_each(Node::rearm);
        }
        while !self.settle_within(PATIENCE) {}
    }

    /// Waits until no job is under way, and says whether that came in time.
    pub fn settle_within(&self, patience: Duration) -> bool {
        self.runtime.activity.await_quiet(None, patience).running == 0
    }

    /// Moves a fake clock, stopping at each alarm on the way to let what it starts finish.
    pub fn advance(&self, by: Duration) {
        let clock = &self.runtime.clock;
        let end = clock.millis().saturating_add(by.as_millis().try_into().unwrap_or(Millis::MAX));
        while !self.settle_within(PATIENCE) {}
        while let Some((time, action)) = self.runtime.timers.pop(end) {
            clock.set(time.max(clock.millis()));
            action();
            while !self.settle_within(PATIENCE) {}
        }
        clock.set(end);
    }
}
