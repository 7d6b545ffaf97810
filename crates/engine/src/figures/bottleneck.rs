//! Where time goes, and which steps limit the flow: those that data waits for, and that no full queue holds back.

use std::{sync::Arc, time::Duration};

use millrace_flowfile::Millis;
use millrace_store::Depth;

use super::{Samples, Totals, WINDOW, duration, percent};
use crate::{Engine, Kind, RunState, connection::Connection, node::Node, plan::Pace};

/// Steps are judged on no more than this, so that the verdict follows a change soon.
const JUDGED: Millis = 60_000;
/// And on no less, so that a burst is not taken for a backlog.
const FEWEST_ROUNDS: usize = 2;
/// A queue under back pressure hovers just below its threshold.
const PRESSED_PERCENT: u8 = 90;
/// A backlog that clears sooner is none.
const NOTABLE_WAIT: Duration = Duration::from_secs(1);
const MOSTLY_PERCENT: u8 = 50;
/// Rarer failures are not what slows a step.
const TASKS_FOR_A_SETBACK: u64 = 10;

/// Of a node or connection, over five minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strain {
    /// Time in tasks, also those under way.
    pub busy: Duration,
    /// That as a share of what its concurrent tasks could do.
    pub busy_percent: u8,
    /// How long a FlowFile stays in the connection, or in the node's slowest input, on average.
    pub wait: Duration,
    /// For how much of the time the connection, or an output of the node, was full or nearly so.
    pub blocked_percent: u8,
}

#[derive(Clone, Debug)]
pub struct Bottleneck {
    pub id: String,
    pub cause: Cause,
    /// In its inputs.
    pub waiting: u64,
    /// One of them is holding back its source.
    pub presses: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It works for this percentage of the time.
    Busy(u8),
    NotRunning(RunState),
    Schedule,
    /// Its tasks are undone, or its FlowFiles are penalized, retried or fill a loop.
    Failing,
    /// It holds all its input, and waits for more.
    Binning,
    /// It is a port of a group that takes one FlowFile or batch at a time.
    GroupConcurrency,
    /// It could run, and mostly does not.
    Starved,
}

fn is_pressed(connection: &Connection, depth: Depth) -> bool {
    let full_at = connection.plan().limits.full_at;
    percent(depth.count, full_at.count).max(percent(depth.bytes, full_at.bytes)) >= PRESSED_PERCENT
}

/// The time from `since` until `now`.
struct Span<'a> {
    samples: &'a Samples,
    since: Millis,
    now: Millis,
}

impl Span<'_> {
    fn length(&self) -> Duration {
        duration(self.now - self.since)
    }

    /// At each sampling, and now.
    fn levels(&self, connection: &Connection) -> Vec<Depth> {
        let id = &connection.plan().id;
        self.samples.levels(self.since, id).map(|(_, depth)| depth).chain([connection.queue.depth()]).collect()
    }

    fn pressed_percent(&self, connection: &Connection) -> u8 {
        let levels = self.levels(connection);
        percent(levels.iter().filter(|depth| is_pressed(connection, **depth)).count() as u64, levels.len() as u64)
    }

    /// By Little's law: the time that all FlowFiles spent in it, shared among them.
    fn wait(&self, connection: &Connection) -> Duration {
        let levels = self.levels(connection);
        let mean_level = levels.iter().map(|depth| depth.count).sum::<u64>() as f64 / levels.len() as f64;
        let left = self.samples.since(self.since, &connection.plan().id, Totals::of_connection(connection)).output;
        self.length().mul_f64(mean_level / (left.count + connection.queue.depth().count).max(1) as f64)
    }

    fn totals(&self, node: &Node) -> Totals {
        self.samples.since(self.since, &node.plan.id, Totals::of_node(node))
    }

    /// Whether data enters a loop here, and the way back is full: then all of the loop waits for itself.
    fn heads_full_loop(&self, node: &Node) -> bool {
        let is_full_return =
            |input: &Arc<Connection>| input.in_cycle() && self.pressed_percent(input) >= MOSTLY_PERCENT;
        node.inputs.iter().any(|input| !input.in_cycle()) && node.inputs.iter().any(is_full_return)
    }

    /// The outputs that pass the blame on when they are full.
    fn onward<'n>(&self, node: &'n Node) -> impl Iterator<Item = &'n Arc<Connection>> {
        let heads_full_loop = self.heads_full_loop(node);
        let leads_back = move |output: &Connection| {
            output.plan().destination == node.plan.id || (heads_full_loop && output.in_cycle())
        };
        node.routing.outputs.iter().filter(move |output| !leads_back(output))
    }

    fn is_failing(&self, node: &Node) -> bool {
        let Totals { setbacks, tasks, .. } = self.totals(node);
        let is_penalized = |input: &Arc<Connection>| input.queue.available_at().is_some_and(|time| time > self.now);
        setbacks * TASKS_FOR_A_SETBACK > tasks || node.inputs.iter().any(is_penalized) || self.heads_full_loop(node)
    }

    fn of_node(&self, node: &Node) -> Strain {
        let under_way = node.tasks_began().into_iter().map(|began| duration(self.now - began.max(self.since)));
        let busy = self.totals(node).busy + under_way.sum::<Duration>();
        // A pure transform gets further cores only while they are idle.
        let tasks = if node.plan.pure { 1 } else { node.plan.tasks as u64 };
        Strain {
            busy,
            busy_percent: percent(busy.as_millis() as u64, self.length().as_millis() as u64 * tasks),
            wait: node.inputs.iter().map(|input| self.wait(input)).max().unwrap_or_default(),
            blocked_percent: self.onward(node).map(|output| self.pressed_percent(output)).max().unwrap_or_default(),
        }
    }

    /// The end of this span for which an input has had data at every sampling.
    fn of_backlog(&self, node: &Node) -> Option<Self> {
        let began = |input: &Connection| {
            let id = &input.plan().id;
            let backlog = self.samples.levels(self.since, id).rev().take_while(|(_, depth)| depth.count > 0);
            backlog.skip(FEWEST_ROUNDS - 1).last().map(|(time, _)| time)
        };
        let since = node.inputs.iter().filter(|input| !input.is_empty()).filter_map(|input| began(input)).min()?;
        Some(Self { since, ..*self })
    }

    fn bottleneck(&self, node: &Node) -> Option<Bottleneck> {
        let backlog = self.of_backlog(node);
        let span = backlog.as_ref().or(node.plan.source.map(|_| self))?;
        let presses = node.inputs.iter().any(|input| span.pressed_percent(input) >= MOSTLY_PERCENT);
        let waiting = node.inputs.iter().map(|input| input.queue.depth().count).sum();
        Some(Bottleneck { id: node.plan.id.clone(), cause: span.cause(node, presses)?, waiting, presses })
    }

    fn cause(&self, node: &Node, presses: bool) -> Option<Cause> {
        let (plan, (state, _, held), strain) = (&node.plan, node.state(), self.of_node(node));
        let busy = (strain.busy_percent >= MOSTLY_PERCENT).then_some(Cause::Busy(strain.busy_percent));
        let has_more = node.inputs.iter().any(|input| input.queue.available_at().is_some());
        match state {
            RunState::Running if strain.blocked_percent >= MOSTLY_PERCENT => None,
            RunState::Running if node.inputs.is_empty() => busy,
            _ if node.inputs.is_empty() => None,
            // A funnel that leads nowhere is where people park data on purpose.
            RunState::Invalid if plan.kind == Kind::Funnel && !presses => None,
            RunState::Stopped | RunState::Disabled | RunState::Invalid => Some(Cause::NotRunning(state)),
            RunState::Running if !presses && strain.wait < NOTABLE_WAIT => None,
            RunState::Running if self.is_failing(node) => Some(Cause::Failing),
            RunState::Running if busy.is_some() => busy,
            RunState::Running if self.onward(node).any(|output| output.is_full()) => None,
            RunState::Running if held > 0 && !has_more => presses.then_some(Cause::Binning),
            RunState::Running if plan.is_valve_port => Some(Cause::GroupConcurrency),
            RunState::Running if plan.pace != Pace::Unlimited => Some(Cause::Schedule),
            RunState::Running => Some(Cause::Starved),
        }
    }
}

impl Samples {
    fn span(&self, length: Millis, now: Millis) -> Option<Span<'_>> {
        Some(Span { samples: self, since: self.first_round()?.max(now - length), now }).filter(|span| span.since < now)
    }
}

impl Engine {
    /// Any id but a node's or a connection's has zeros.
    pub fn strains<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Vec<Strain> {
        let (graph, samples) = (self.graph.read(), self.samples.lock());
        let span = samples.span(WINDOW, self.runtime.clock.millis());
        let strain = |id: &str| {
            let span = span.as_ref()?;
            graph.by_id.get(id).map(|node| span.of_node(node)).or_else(|| {
                let connection = graph.connections.get(id)?;
                let (wait, blocked_percent) = (span.wait(connection), span.pressed_percent(connection));
                Some(Strain { wait, blocked_percent, ..Strain::default() })
            })
        };
        ids.into_iter().map(|id| strain(id).unwrap_or_default()).collect()
    }

    /// Those of these nodes that limit the flow.
    pub fn bottlenecks<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Vec<Bottleneck> {
        let (graph, samples) = (self.graph.read(), self.samples.lock());
        let Some(span) = samples.span(JUDGED, self.runtime.clock.millis()) else { return Vec::new() };
        ids.into_iter().filter_map(|id| span.bottleneck(graph.by_id.get(id)?)).collect()
    }
}
