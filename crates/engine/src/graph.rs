//! The live graph, and changing it to match a plan while the untouched parts keep running.

use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, atomic::AtomicU64},
    time::{Duration, Instant},
};

use foldhash::HashMap;
use millrace_store::{ComponentEntry, Declaration};

use crate::{
    Plan,
    connection::Connection,
    intervene::operator_entry,
    node::{Node, Routing, Wanted, Wiring},
    plan::{NodePlan, ValvePlan},
    runtime::Runtime,
    services::ServicePool,
    valve::Valve,
};

/// How long a job may go on after its node is told to stop, before it is terminated.
const STOP_GRACE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Graph {
    /// Upstream first.
    pub nodes: Vec<Arc<Node>>,
    pub by_id: HashMap<String, Arc<Node>>,
    pub connections: BTreeMap<String, Arc<Connection>>,
    valves: HashMap<String, Arc<Valve>>,
    services: ServicePool,
}

/// Stops the nodes, and terminates those that take too long.
pub fn stop_all<'a>(nodes: impl Iterator<Item = &'a Arc<Node>> + Clone) {
    nodes.clone().for_each(|node| node.set_wanted(Wanted::Stopped));
    let deadline = Instant::now() + STOP_GRACE;
    for node in nodes.filter(|node| !node.await_stop(deadline)) {
        tracing::warn!("{} did not stop in time, so its unfinished work is rolled back.", node.plan.name);
        node.terminate();
        node.await_stop(Instant::now() + STOP_GRACE);
    }
}

impl Graph {
    /// Replaces the nodes that the plan changes. Those that were running run again, and no queue loses anything.
    pub fn apply(&mut self, plan: &Plan, runtime: &Arc<Runtime>) -> io::Result<()> {
        let valves: HashMap<_, _> = plan.valves.iter().map(|valve| (&valve.group, valve)).collect();
        let planned: HashMap<_, _> = plan.nodes.iter().map(|node| (&node.id, node)).collect();
        let is_kept = |node: &Arc<Node>| {
            planned.get(&node.plan.id).is_some_and(|plan| **plan == node.plan)
                && node.valves.iter().all(|valve| valves.get(&valve.plan.group) == Some(&&valve.plan))
        };
        let replaced: Vec<_> =
            self.nodes.iter().filter(|node| !is_kept(node)).map(|node| (node.clone(), node.wanted())).collect();
        stop_all(replaced.iter().map(|(node, _)| node));
        let catalog = runtime.store.declare(declaration(plan))?;

        let mut connections = BTreeMap::new();
        for connection in &plan.connections {
            let queue = runtime.store.queue(catalog.queues[&connection.id].id).ok_or(io::ErrorKind::NotFound)?;
            let known = self.connections.get(&connection.id).cloned();
            connections
                .insert(connection.id.clone(), known.unwrap_or_else(|| Arc::new(Connection::new(connection, queue))));
        }
        let find = |ids: &[String]| ids.iter().filter_map(|id| connections.get(id).cloned()).collect();
        let valve = |plan: &ValvePlan| {
            let known = self.valves.values().find(|valve| valve.plan == *plan).cloned();
            known.unwrap_or_else(|| Arc::new(Valve::new(plan, find)))
        };
        self.valves = plan.valves.iter().map(|plan| (plan.group.clone(), valve(plan))).collect();
        let mut spins = HashMap::<usize, Arc<AtomicU64>>::default();
        let mut node = |plan: &Arc<NodePlan>| {
            let known = self.by_id.get(&plan.id);
            known.filter(|node| is_kept(node)).cloned().unwrap_or_else(|| {
                let wiring = Wiring {
                    number: catalog.components[&plan.id].number,
                    inputs: find(&plan.inputs),
                    routing: Routing::new(plan, find),
                    valves: plan.valves.iter().map(|group| self.valves[group].clone()).collect(),
                    services: plan
                        .recipe
                        .as_ref()
                        .map(|recipe| self.services.services_for(recipe, runtime))
                        .unwrap_or_default(),
                    tally: known.map(|node| node.tally.clone()).unwrap_or_default(),
                    spins: plan.cycle.map(|cycle| spins.entry(cycle).or_default().clone()).unwrap_or_default(),
                };
                Node::new(plan.clone(), runtime.clone(), wiring)
            })
        };
        self.nodes = plan.nodes.iter().map(&mut node).collect();
        self.by_id = self.nodes.iter().map(|node| (node.plan.id.clone(), node.clone())).collect();
        self.connections = connections;
        self.wire(plan);

        for (old, wanted) in replaced {
            self.by_id.get(&old.plan.id).inspect(|node| node.set_wanted(wanted));
        }
        self.connections.values().for_each(|connection| connection.announce_arrival(runtime));
        self.nodes.iter().for_each(Node::poke);
        Ok(())
    }

    /// Points connections and valves at today's nodes.
    fn wire(&self, plan: &Plan) {
        let end = |id| self.by_id.get(id).map(Arc::downgrade).unwrap_or_default();
        for connection in &plan.connections {
            self.connections[&connection.id].rewire(connection, end(&connection.source), end(&connection.destination));
        }
        for (group, valve) in &self.valves {
            let ports =
                self.nodes.iter().filter(|node| node.plan.is_valve_port && node.plan.valves.last() == Some(group));
            *valve.ports.write() = ports.map(Arc::downgrade).collect();
        }
    }
}

fn declaration(plan: &Plan) -> Declaration {
    let entry = |node: &NodePlan| ComponentEntry {
        name: node.name.clone(),
        kind: node.class.clone(),
        routes: Routing::names(node),
        routing: node.recipe.as_ref().is_some_and(|recipe| recipe.definition.spec.routing),
        ..ComponentEntry::default()
    };
    Declaration {
        components: plan.nodes.iter().map(|node| (node.id.clone(), entry(node))).chain([operator_entry()]).collect(),
        queues: plan.connections.iter().map(|connection| (connection.id.clone(), connection.label.clone())).collect(),
    }
}
