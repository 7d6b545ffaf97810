//! Five-minute figures: the running totals now, less a sample of them from five minutes ago. Moving data does no work
//! for them beyond keeping the totals.

use std::{collections::VecDeque, time::Duration};

use foldhash::HashMap;
use millrace_flowfile::{Millis, Position};
use millrace_store::Depth;

use crate::{Engine, Plan, connection::Connection, graph::Graph, node::Node, runtime::Jobs};

const WINDOW: Millis = 5 * 60 * 1000;

/// What a node or connection has now, and what it has done in the last five minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub queued: Depth,
    /// How near a connection is to each of its thresholds, up to 100.
    pub percent_count: u8,
    pub percent_bytes: u8,
    pub active_tasks: usize,
    pub recent: Totals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub input: Depth,
    /// For a node, what it sent to connections.
    pub output: Depth,
    /// Bytes of content that it opened, and that it made.
    pub read: u64,
    pub written: u64,
    pub tasks: u64,
    pub busy: Duration,
}

#[derive(Default)]
pub struct Samples {
    /// By id, the totals at each sampling that found them changed.
    by_id: HashMap<String, VecDeque<(Millis, Totals)>>,
    /// What the engine had done at the last sampling.
    work: (Jobs, Position),
}

fn less(now: Depth, then: Depth) -> Depth {
    Depth { count: now.count.saturating_sub(then.count), bytes: now.bytes.saturating_sub(then.bytes) }
}

impl Totals {
    fn of_node(node: &Node) -> Self {
        let tally = node.tally.lock();
        let (input, read, written, tasks, busy) = (tally.taken, tally.read, tally.written, tally.triggers, tally.busy);
        Self { input, output: Depth::default(), read, written, tasks, busy }
    }

    fn of_connection(connection: &Connection) -> Self {
        let (now, first) = (connection.queue.passage(), connection.first_passage);
        Self { input: less(now.entered, first.entered), output: less(now.left, first.left), ..Self::default() }
    }

    fn since(self, then: &Self) -> Self {
        Self {
            input: less(self.input, then.input),
            output: less(self.output, then.output),
            read: self.read.saturating_sub(then.read),
            written: self.written.saturating_sub(then.written),
            tasks: self.tasks.saturating_sub(then.tasks),
            busy: self.busy.saturating_sub(then.busy),
        }
    }
}

impl Samples {
    fn record(&mut self, id: &str, totals: Totals, now: Millis) {
        match self.by_id.get_mut(id) {
            Some(samples) if samples.back().is_some_and(|(_, last)| *last == totals) => {}
            Some(samples) => {
                while samples.get(1).is_some_and(|(time, _)| *time <= now - WINDOW) {
                    samples.pop_front();
                }
                samples.push_back((now, totals));
            }
            None if totals == Totals::default() => {}
            None => drop(self.by_id.insert(id.to_owned(), [(now, totals)].into())),
        }
    }

    fn recent(&self, id: &str, totals: Totals, now: Millis) -> Totals {
        let samples = self.by_id.get(id).into_iter().flatten();
        let then = samples.take_while(|(time, _)| *time <= now - WINDOW).last();
        then.map_or(totals, |(_, then)| totals.since(then))
    }

    fn figures(&self, graph: &Graph, id: &str, now: Millis) -> Figures {
        if let Some(node) = graph.by_id.get(id) {
            let mut recent = self.recent(id, Totals::of_node(node), now);
            for output in &node.routing.outputs {
                recent.output += self.recent(&output.plan().id, Totals::of_connection(output), now).input;
            }
            return Figures { active_tasks: node.state().1, recent, ..Figures::default() };
        }
        let Some(connection) = graph.connections.get(id) else { return Figures::default() };
        let (queued, full_at) = (connection.queue.depth(), connection.plan().limits.full_at);
        let percent = |part: u64, whole: u64| (u128::from(part) * 100 / u128::from(whole)).min(100) as u8;
        Figures {
            queued,
            percent_count: percent(queued.count, full_at.count),
            percent_bytes: percent(queued.bytes, full_at.bytes),
            active_tasks: 0,
            recent: self.recent(id, Totals::of_connection(connection), now),
        }
    }
}

impl Engine {
    /// Call it every few seconds: work leaves the figures five minutes after the first sampling that follows it. It
    /// does nothing if the engine has done nothing.
    pub fn sample_figures(&self) {
        let (graph, mut samples) = (self.graph.read(), self.samples.lock());
        let work = (self.runtime.activity.now(), self.store().durable());
        if std::mem::replace(&mut samples.work, work) == work && work.0.running == 0 {
            return;
        }
        let now = self.runtime.clock.millis();
        graph.nodes.iter().for_each(|node| samples.record(&node.plan.id, Totals::of_node(node), now));
        for (id, connection) in &graph.connections {
            samples.record(id, Totals::of_connection(connection), now);
        }
    }

    /// The figures of nodes and connections. Any other id has zeros.
    pub fn figures<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Vec<Figures> {
        let (graph, samples, now) = (self.graph.read(), self.samples.lock(), self.runtime.clock.millis());
        ids.into_iter().map(|id| samples.figures(&graph, id, now)).collect()
    }

    /// Drops the samples of what a plan removed, whose totals start again if it comes back.
    pub(crate) fn forget_figures(&self, plan: &Plan) {
        let (graph, mut samples) = (self.graph.read(), self.samples.lock());
        for id in plan.part.iter().flatten().map(|id| &**id) {
            if !graph.by_id.contains_key(id) && !graph.connections.contains_key(id) {
                samples.by_id.remove(id);
            }
        }
    }
}
