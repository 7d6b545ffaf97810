//! A snapshot of what every component has done since the engine began, and of what waits where.

use std::{collections::BTreeMap, sync::atomic::Ordering::Relaxed, time::Duration};

use millrace_store::{Depth, HOLDING};

use crate::{Engine, Kind, connection::Connection, node::Node, plan::Pace};

#[derive(Clone, Debug)]
pub struct Status {
    /// Upstream first.
    pub components: Vec<ComponentStatus>,
    /// The connections, upstream first, and then the queues whose connection is gone.
    pub queues: Vec<QueueStatus>,
    pub holding: Depth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    Running,
    Stopped,
    Disabled,
    /// It has problems, or it is a port or funnel that leads nowhere.
    Invalid,
}

#[derive(Clone, Debug)]
pub struct ComponentStatus {
    pub id: String,
    pub name: String,
    pub path: String,
    pub kind: Kind,
    /// The type's name, without a package.
    pub class: String,
    pub state: RunState,
    pub active_tasks: usize,
    /// FlowFiles that it keeps between triggers. They also count in their queues.
    pub held: usize,
    pub taken: Depth,
    pub routes: Vec<RouteStatus>,
    pub removed: u64,
    pub retried: u64,
    /// Triggers that failed, and were undone.
    pub rollbacks: u64,
    pub triggers: u64,
    pub busy: Duration,
    pub counters: BTreeMap<String, i64>,
}

#[derive(Clone, Debug)]
pub struct RouteStatus {
    pub name: String,
    pub sent: Depth,
    /// It is auto-terminated.
    pub dropped: bool,
    pub failure: bool,
}

#[derive(Clone, Debug)]
pub struct QueueStatus {
    /// The connection's id.
    pub id: String,
    pub label: String,
    /// The id of the component that it leads to, unless the connection is gone.
    pub destination: Option<String>,
    pub depth: Depth,
    pub full: bool,
    pub entered: u64,
    pub expired: u64,
    /// Why its FlowFiles wait, if it has any.
    pub reason: Option<String>,
}

impl Status {
    /// Whether no FlowFile is left anywhere.
    pub fn is_drained(&self) -> bool {
        self.holding.count == 0 && self.queues.iter().all(|queue| queue.depth.count == 0)
    }
}

impl Engine {
    /// Call it before [`shutdown`](Self::shutdown) to learn why data waits, since after it everything is stopped.
    pub fn status(&self) -> Status {
        let (graph, store) = (self.graph.read(), self.store());
        let depth = |id| store.queue(id).map(|queue| queue.depth()).unwrap_or_default();
        let mut queues: Vec<_> = graph
            .nodes
            .iter()
            .flat_map(|node| node.inputs.iter().map(|input| self.queue_status(input, node)))
            .collect();
        for (id, entry) in store.catalog().queues.iter().filter(|(_, entry)| entry.orphaned) {
            let reason = Some("the flow does not have this connection; its data moves again when it does".into());
            let (id, label) = (id.clone(), entry.label.clone());
            queues.push(QueueStatus {
                id,
                label,
                destination: None,
                depth: depth(entry.id),
                full: false,
                entered: 0,
                expired: 0,
                reason,
            });
        }
        Status {
            components: graph.nodes.iter().map(|node| self.component_status(node)).collect(),
            queues,
            holding: depth(HOLDING),
        }
    }

    fn component_status(&self, node: &Node) -> ComponentStatus {
        let (plan, (state, active_tasks, held)) = (&node.plan, node.state());
        let mut tally = node.tally.lock().clone();
        let routes = plan.routes.iter().filter(|route| route.spec.is_visible()).map(|route| RouteStatus {
            name: route.spec.name.to_string(),
            sent: tally.sent.remove(&*route.spec.name).unwrap_or_default(),
            dropped: route.connections.is_empty() && !route.holds,
            failure: route.spec.failure || route.spec.penalize,
        });
        ComponentStatus {
            id: plan.id.clone(),
            name: plan.name.clone(),
            path: plan.path.clone(),
            kind: plan.kind,
            class: plan.class.clone(),
            state,
            active_tasks,
            held,
            routes: routes.collect(),
            taken: tally.taken,
            removed: tally.removed,
            retried: tally.retried,
            rollbacks: tally.rollbacks,
            triggers: tally.triggers,
            busy: tally.busy,
            counters: self.store().counters(node.number),
        }
    }

    fn queue_status(&self, connection: &Connection, destination: &Node) -> QueueStatus {
        let (plan, depth) = (connection.plan(), connection.queue.depth());
        QueueStatus {
            id: plan.id.clone(),
            label: plan.label.clone(),
            destination: Some(plan.destination.clone()),
            depth,
            full: connection.is_full(),
            entered: connection.entered.load(Relaxed),
            expired: connection.expired.load(Relaxed),
            reason: (depth.count > 0).then(|| self.why_waiting(connection, destination)),
        }
    }

    fn why_waiting(&self, connection: &Connection, node: &Node) -> String {
        let ((state, _, held), name) = (node.state(), &node.plan.name);
        let available_at = connection.queue.available_at();
        match state {
            RunState::Invalid if node.plan.kind == Kind::Funnel => "the funnel leads nowhere".into(),
            RunState::Invalid if node.plan.kind != Kind::Processor => format!("the port {name} leads nowhere"),
            RunState::Invalid => format!("{name} is not valid"),
            RunState::Disabled => format!("{name} is disabled"),
            RunState::Stopped => format!("{name} is stopped"),
            RunState::Running if available_at.is_none() && held > 0 => format!("{name} holds them until it has enough"),
            RunState::Running if available_at.is_some_and(|time| time > self.runtime.clock.millis()) => {
                format!("they are penalized, and {name} will try them again")
            }
            RunState::Running if node.is_blocked() => format!("a queue after {name} is full"),
            RunState::Running if node.plan.is_valve_port && !node.is_waiting() => {
                format!("the port {name} waits for its group to finish a FlowFile or batch")
            }
            RunState::Running if connection.in_cycle() => format!("they are going round a loop through {name}"),
            RunState::Running if node.plan.pace != Pace::Unlimited => format!("they wait for the schedule of {name}"),
            RunState::Running => format!("{name} has not got to them yet"),
        }
    }
}
