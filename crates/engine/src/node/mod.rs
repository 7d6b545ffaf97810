//! A processor, port or funnel at run time.

mod dispatch;
mod host;
mod job;
mod link;
mod pressure;
mod retry;
mod routing;

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, AtomicUsize},
};

use millrace_api::{Level, RouteSpec, SharedValues};
use millrace_store::{ComponentNumber, Depth};
use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use self::dispatch::Control;
pub use self::{dispatch::Wanted, link::ComponentLink, routing::Routing};
use crate::{
    bulletins::Reporter, connection::Connection, plan::NodePlan, runtime::Runtime, services::Services, valve::Valve,
};

/// Its settings and wiring never change: an edit replaces it.
pub struct Node {
    pub plan: Arc<NodePlan>,
    pub number: ComponentNumber,
    runtime: Arc<Runtime>,
    link: Arc<ComponentLink>,
    pub inputs: Vec<Arc<Connection>>,
    pub routing: Routing,
    route_specs: Arc<[RouteSpec]>,
    pub valves: Vec<Arc<Valve>>,
    services: Services,
    shared: SharedValues,
    pub tally: Arc<Mutex<Tally>>,
    /// Commits on this node's loop since one last let data out of it.
    spins: Arc<AtomicU64>,

    control: Mutex<Control>,
    /// Signalled whenever a job ends.
    settled: Condvar,
    /// The component has asked for a trigger, and none has begun since.
    woken: AtomicBool,
    next_input: AtomicUsize,
    /// How many FlowFiles the next batch may have.
    batch_size: AtomicUsize,
    /// Closes when the latest batch has committed. The next one waits for that, which keeps the order.
    latest_turn: Mutex<Option<oneshot::Receiver<()>>>,
}

/// What a node has done since the engine began. It outlives edits.
#[derive(Clone, Default)]
pub struct Tally {
    pub taken: Depth,
    /// By relationship name.
    pub sent: std::collections::BTreeMap<String, Depth>,
    pub removed: u64,
    /// Removed, or sent to a relationship that is auto-terminated.
    pub ended: u64,
    /// From outside the flow, and to there.
    pub received: Depth,
    pub delivered: Depth,
    /// Ended, or sent to a queue.
    pub finished: u64,
    /// See [`Totals`](crate::Totals). It wraps.
    pub lineage_millis: u64,
    pub retried: u64,
    pub rollbacks: u64,
    pub triggers: u64,
    pub busy: std::time::Duration,
    /// Bytes of content.
    pub read: u64,
    pub written: u64,
}

/// The parts of a node that the graph supplies.
pub struct Wiring {
    pub number: ComponentNumber,
    pub inputs: Vec<Arc<Connection>>,
    pub routing: Routing,
    pub valves: Vec<Arc<Valve>>,
    pub services: Services,
    pub tally: Arc<Mutex<Tally>>,
    pub spins: Arc<AtomicU64>,
}

impl Node {
    pub fn new(plan: Arc<NodePlan>, runtime: Arc<Runtime>, wiring: Wiring) -> Arc<Self> {
        let Wiring { number, inputs, routing, valves, services, tally, spins } = wiring;
        let reporter = Reporter::new(&plan.id, &plan.name, plan.bulletin_level);
        Arc::new_cyclic(|node| Self {
            link: Arc::new(ComponentLink { runtime: runtime.clone(), reporter, node: node.clone() }),
            route_specs: plan.routes.iter().map(|route| route.spec.clone()).collect(),
            control: Mutex::new(Control::new(&plan)),
            plan,
            number,
            runtime,
            inputs,
            routing,
            valves,
            services,
            shared: SharedValues::default(),
            tally,
            spins,
            settled: Condvar::new(),
            woken: AtomicBool::new(false),
            next_input: AtomicUsize::new(0),
            batch_size: AtomicUsize::new(job::FIRST_BATCH),
            latest_turn: Mutex::default(),
        })
    }

    pub fn poke_valves(&self) {
        self.valves.iter().for_each(|valve| valve.poke_ports());
    }

    fn has_effect(&self) -> bool {
        self.plan.recipe.as_ref().is_some_and(|recipe| recipe.definition.spec.effect)
    }

    fn is_careful(&self) -> bool {
        self.runtime.suspects.is_careful(self.number)
    }

    /// The valve that this port enforces, if it is of this kind.
    fn valve_as(&self, kind: crate::Kind) -> Option<&Valve> {
        self.valves.last().filter(|_| self.plan.is_valve_port && self.plan.kind == kind).map(|valve| &**valve)
    }

    fn complain(&self, level: Level, message: impl std::fmt::Display) {
        self.link.reporter.complain(
            &self.runtime.bulletins,
            self.runtime.clock.millis(),
            level,
            &message.to_string(),
            None,
        );
    }
}
