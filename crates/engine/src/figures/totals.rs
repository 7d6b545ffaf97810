//! What a node or connection has done, as sums that can be subtracted.

use std::time::Duration;

use millrace_store::Depth;

use crate::{connection::Connection, node::Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub input: Depth,
    /// For a node, what it sent to connections.
    pub output: Depth,
    /// What came from outside the flow, and what was delivered there.
    pub received: Depth,
    pub sent: Depth,
    /// FlowFiles that ended here.
    pub removed: u64,
    /// Bytes of content that it opened, and that it made.
    pub read: u64,
    pub written: u64,
    pub tasks: u64,
    /// Triggers that were undone, and FlowFiles that were retried.
    pub setbacks: u64,
    pub busy: Duration,
    /// FlowFiles that it sent on or removed.
    pub finished: u64,
    /// Over those, the sum of the milliseconds since their lineage began.
    pub lineage_millis: u64,
}

fn less(now: Depth, then: Depth) -> Depth {
    Depth { count: now.count.saturating_sub(then.count), bytes: now.bytes.saturating_sub(then.bytes) }
}

impl Totals {
    pub(super) fn of_node(node: &Node) -> Self {
        let tally = node.tally.lock();
        Self {
            input: tally.taken,
            output: Depth::default(),
            received: tally.received,
            sent: tally.delivered,
            removed: tally.ended,
            read: tally.read,
            written: tally.written,
            tasks: tally.triggers,
            setbacks: tally.rollbacks + tally.retried,
            busy: tally.busy,
            finished: tally.finished,
            lineage_millis: tally.lineage_millis,
        }
    }

    pub(super) fn of_connection(connection: &Connection) -> Self {
        let (now, first) = (connection.queue.passage(), connection.first_passage);
        Self { input: less(now.entered, first.entered), output: less(now.left, first.left), ..Self::default() }
    }

    pub(super) fn since(self, then: &Self) -> Self {
        Self {
            input: less(self.input, then.input),
            output: less(self.output, then.output),
            received: less(self.received, then.received),
            sent: less(self.sent, then.sent),
            removed: self.removed.saturating_sub(then.removed),
            read: self.read.saturating_sub(then.read),
            written: self.written.saturating_sub(then.written),
            tasks: self.tasks.saturating_sub(then.tasks),
            setbacks: self.setbacks.saturating_sub(then.setbacks),
            busy: self.busy.saturating_sub(then.busy),
            finished: self.finished.saturating_sub(then.finished),
            lineage_millis: self.lineage_millis.wrapping_sub(then.lineage_millis),
        }
    }

    /// How long the FlowFiles that a node finished with had been in the flow, on average.
    pub fn mean_lineage(&self) -> Duration {
        Duration::from_millis(self.lineage_millis.checked_div(self.finished).unwrap_or(0))
    }
}
