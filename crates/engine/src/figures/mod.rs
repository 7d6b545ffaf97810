//! Five-minute figures: the running totals now, less a sample of them from five minutes ago. Moving data does no work
//! for them beyond keeping the totals. The same samples give waits, predictions and bottlenecks.

mod bottleneck;
mod prediction;
mod samples;
mod totals;

use std::time::Duration;

use millrace_flowfile::Millis;
use millrace_store::Depth;

pub(crate) use self::samples::Samples;
pub use self::{
    bottleneck::{Bottleneck, Cause, Strain},
    prediction::{Forecast, Prediction, PredictionOptions},
    totals::Totals,
};
use crate::{Engine, Plan, connection::Connection, graph::Graph, node::Wanted};

const WINDOW: Millis = 5 * 60 * 1000;

/// What a node or connection has now, and what it has done in the last five minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// A connection's.
    pub queue: QueueFigures,
    pub active_tasks: usize,
    pub recent: Totals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QueueFigures {
    pub queued: Depth,
    /// `u64::MAX` where a threshold is off.
    pub full_at: Depth,
    /// How near it is to each of its thresholds. Only one that is reached gives 100.
    pub percent_count: u8,
    pub percent_bytes: u8,
    /// It has FlowFiles to take, and all of them are penalized.
    pub penalized: bool,
    /// When its oldest FlowFile was made, as of the last sampling.
    pub oldest_created: Option<Millis>,
    pub prediction: Prediction,
}

/// One trigger, start or stop that is under way.
#[derive(Clone, Debug)]
pub struct RunningTask {
    pub component: String,
    pub running_for: Duration,
    /// Its component has been told to stop.
    pub stopping: bool,
}

fn percent(part: u64, whole: u64) -> u8 {
    (u128::from(part) * 100 / u128::from(whole.max(1))).min(100) as u8
}

fn duration(millis: Millis) -> Duration {
    Duration::from_millis(millis.max(0).unsigned_abs())
}

impl Samples {
    fn figures(&self, graph: &Graph, id: &str, now: Millis) -> Figures {
        let since = now - WINDOW;
        if let Some(node) = graph.by_id.get(id) {
            let mut recent = self.since(since, id, Totals::of_node(node));
            for output in &node.routing.outputs {
                recent.output += self.since(since, &output.plan().id, Totals::of_connection(output)).input;
            }
            return Figures { active_tasks: node.state().1, recent, ..Figures::default() };
        }
        let Some(connection) = graph.connections.get(id) else { return Figures::default() };
        let recent = self.since(since, id, Totals::of_connection(connection));
        Figures { queue: self.queue_figures(id, connection, now), active_tasks: 0, recent }
    }

    fn queue_figures(&self, id: &str, connection: &Connection, now: Millis) -> QueueFigures {
        let (queued, full_at) = (connection.queue.depth(), connection.plan().limits.full_at);
        let predict = |options: &PredictionOptions| {
            let since = now.saturating_sub(options.window.as_millis().try_into().unwrap_or(Millis::MAX));
            options.predict(&Vec::from_iter(self.levels(since, id)), queued, full_at)
        };
        QueueFigures {
            queued,
            full_at,
            percent_count: percent(queued.count, full_at.count),
            percent_bytes: percent(queued.bytes, full_at.bytes),
            penalized: connection.queue.available_at().is_some_and(|time| time > now),
            oldest_created: self.oldest_created(id).filter(|_| queued.count > 0),
            prediction: self.prediction.as_ref().filter(|_| queued.count > 0).map(predict).unwrap_or_default(),
        }
    }
}

impl Engine {
    /// Call it every few seconds: work leaves the figures five minutes after the first sampling that follows it. It
    /// costs next to nothing if the engine has done nothing.
    pub fn sample_figures(&self) {
        let (graph, mut samples) = (self.graph.read(), self.samples.lock());
        samples.take(&graph, (self.runtime.activity.now(), self.store().durable()), self.runtime.clock.millis());
    }

    /// Turns the prediction of back pressure on or off.
    pub fn predict(&self, options: Option<PredictionOptions>) {
        self.samples.lock().prediction = options;
    }

    /// The figures of nodes and connections. Any other id has zeros.
    pub fn figures<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Vec<Figures> {
        let (graph, samples, now) = (self.graph.read(), self.samples.lock(), self.runtime.clock.millis());
        ids.into_iter().map(|id| samples.figures(&graph, id, now)).collect()
    }

    /// The nodes and connections that had data, or recent work, at the last sampling. All others then had zeros.
    pub fn active_ids(&self) -> Vec<String> {
        self.samples.lock().active_since(self.runtime.clock.millis() - WINDOW).map(str::to_owned).collect()
    }

    /// The last sampling that found that a FlowFile had come or gone, among the nodes and connections that are wanted.
    pub fn last_moved(&self, is_wanted: impl Fn(&str) -> bool) -> Option<Millis> {
        self.samples.lock().last_moved(is_wanted)
    }

    /// All that each of these nodes has done since the engine began. Its `output` is not counted.
    pub fn totals<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Vec<Totals> {
        let graph = self.graph.read();
        ids.into_iter().map(|id| graph.by_id.get(id).map(|node| Totals::of_node(node)).unwrap_or_default()).collect()
    }

    pub fn running_tasks(&self) -> Vec<RunningTask> {
        let (graph, now) = (self.graph.read(), self.runtime.clock.millis());
        let tasks = graph.nodes.iter().flat_map(|node| {
            node.tasks_began().into_iter().map(move |began| RunningTask {
                component: node.plan.id.clone(),
                running_for: duration(now - began),
                stopping: node.wanted() == Wanted::Stopped,
            })
        });
        tasks.collect()
    }

    /// The most tasks that can run at once.
    pub fn task_limit(&self) -> usize {
        self.runtime.executor.limit()
    }

    /// Drops the samples of what a plan removed, whose totals start again if it comes back.
    pub(crate) fn forget_figures(&self, plan: &Plan) {
        let (graph, mut samples) = (self.graph.read(), self.samples.lock());
        for id in plan.part.iter().flatten().map(|id| &**id) {
            if !graph.by_id.contains_key(id) && !graph.connections.contains_key(id) {
                samples.forget(id);
            }
        }
    }
}
