//! What an operator looks for first: queues that fill, silence, and tasks that do not end.

use std::{cmp::Reverse, time::Duration};

use millrace_api::Millis;
use millrace_engine::{HOLDING_ID, RunningTask};
use millrace_flow::{Id, ItemKind};
use millrace_store::Depth;

use super::Status;
use crate::Control;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueueLevel {
    pub id: Id,
    pub queued: Depth,
    /// Of whichever threshold is nearer.
    pub percent: u8,
    /// Zero once it is full. `None` if it is not known to be filling.
    pub until_full: Option<Duration>,
    /// Since its oldest FlowFile was made.
    pub oldest_age: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueueSize {
    /// A connection's, or [`HOLDING_ID`].
    pub id: String,
    pub label: String,
    pub queued: Depth,
}

impl Status {
    pub fn oldest_age(&self, now: Millis) -> Option<Duration> {
        self.oldest_created.map(|created| Duration::from_millis((now - created).max(0).unsigned_abs()))
    }
}

impl Control {
    /// Of the connections that have data, and had it or moved some at the last sampling.
    pub fn queue_levels(&self) -> Vec<QueueLevel> {
        let (flow, now) = (self.snapshot(), self.core.clock.millis());
        let active = self.engine().active_ids().into_iter().filter_map(|id| flow.entry(&id));
        let connections = Vec::from_iter(active.filter(|entry| entry.item.kind() == ItemKind::Connection));
        let statuses = connections.iter().zip(self.observed(&flow).own_statuses(&connections));
        let levels = statuses.filter(|(_, status)| status.queued.count > 0).map(|(entry, status)| QueueLevel {
            id: entry.id.clone(),
            queued: status.queued,
            percent: status.percent_count.max(status.percent_bytes),
            until_full: status.prediction.until_full(),
            oldest_age: status.oldest_age(now),
        });
        levels.collect()
    }

    /// The last sampling that found that a FlowFile had moved in this item, or anywhere inside a group. `None` if none
    /// has since the start.
    pub fn last_activity(&self, id: &str) -> Option<Millis> {
        let flow = self.snapshot();
        self.engine().last_moved(|moved| flow.is_within(moved, id))
    }

    /// The queues that hold the most content, the largest first. The holding queue and those whose connection is gone
    /// count too.
    pub fn largest_queues(&self, most: usize) -> Vec<QueueSize> {
        let store = self.engine().store();
        let catalog = store.catalog();
        let connections = catalog.queues.iter().map(|(id, entry)| (id.as_str(), entry.label.as_str(), entry.id));
        let size = |(id, label, queue): (&str, &str, _)| {
            let queued = Some(store.queue(queue)?.depth()).filter(|queued| queued.count > 0)?;
            Some(QueueSize { id: id.into(), label: label.into(), queued })
        };
        let all = connections.chain([(HOLDING_ID, "The holding queue", millrace_store::HOLDING)]);
        let mut sizes = Vec::from_iter(all.filter_map(size));
        sizes.sort_by_key(|size| Reverse((size.queued.bytes, size.queued.count)));
        sizes.truncate(most);
        sizes
    }

    /// The longest first.
    pub fn stuck_tasks(&self) -> Vec<RunningTask> {
        let mut tasks = self.engine().running_tasks();
        tasks.retain(|task| task.running_for >= self.monitor_options().stuck_after);
        tasks.sort_by_key(|task| Reverse(task.running_for));
        tasks
    }
}
