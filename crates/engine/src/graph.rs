//! The live graph, and changing it to match a plan while the untouched parts keep running.

use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, Weak, atomic::AtomicU64},
    time::{Duration, Instant},
};

use foldhash::{HashMap, HashSet};
use millrace_flow::Id;
use millrace_store::{Catalog, ComponentEntry, Declaration};
use parking_lot::{RwLock, RwLockUpgradableReadGuard};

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
    /// Upstream first, as of the last whole plan.
    pub nodes: Vec<Arc<Node>>,
    pub by_id: HashMap<String, Arc<Node>>,
    pub connections: BTreeMap<String, Arc<Connection>>,
    valves: HashMap<String, Arc<Valve>>,
    services: ServicePool,
    /// By loop, the count that its nodes share.
    spins: HashMap<Id, Weak<AtomicU64>>,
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

/// Replaces the nodes that the plan changes, and no queue loses anything. `wanted` gives each planned node its run
/// state, from the one that it had. The graph can be read while the old nodes stop and while `confirm` runs.
pub fn change<E: From<io::Error>>(
    graph: &RwLock<Graph>,
    plan: &Plan,
    runtime: &Arc<Runtime>,
    wanted: impl Fn(&str, Wanted) -> Wanted,
    confirm: impl FnOnce() -> Result<(), E>,
) -> Result<(), E> {
    let graph = graph.upgradable_read();
    let gone = graph.absent_from(plan);
    let replaced = graph.replaced_by(plan, &gone);
    let were: HashMap<_, _> = replaced.iter().map(|node| (node.plan.id.as_str(), node.wanted())).collect();
    stop_all(replaced.iter());
    let declare = || match plan.part {
        Some(_) => runtime.store.amend(declaration(plan), &gone),
        None => runtime.store.declare(declaration(plan)),
    };
    let catalog = confirm().and_then(|()| Ok(declare()?)).inspect_err(|_| {
        replaced.iter().for_each(|node| node.set_wanted(were[node.plan.id.as_str()]));
    })?;

    let mut graph = RwLockUpgradableReadGuard::upgrade(graph);
    graph.add_connections(plan, &catalog, runtime)?;
    graph.add_valves(plan);
    let is_kept = |id: &str| !were.contains_key(id);
    let nodes: Vec<_> =
        plan.nodes.iter().map(|node| graph.node_for(node, is_kept(&node.id), &catalog, runtime)).collect();
    graph.install(plan, &nodes, &replaced, &gone);
    for node in &nodes {
        let id = node.plan.id.as_str();
        node.set_wanted(wanted(id, were.get(id).copied().unwrap_or_else(|| node.wanted())));
    }
    plan.connections.iter().for_each(|connection| graph.connections[&connection.id].announce_arrival(runtime));
    Ok(())
}

impl Graph {
    /// The ids of the nodes, connections and valves that the plan removes.
    fn absent_from(&self, plan: &Plan) -> Vec<String> {
        let nodes = plan.nodes.iter().map(|node| node.id.as_str());
        let connections = plan.connections.iter().map(|connection| connection.id.as_str());
        let planned: HashSet<_> =
            nodes.chain(connections).chain(plan.valves.iter().map(|valve| &*valve.group)).collect();
        let is_live = |id: &&str| {
            self.by_id.contains_key(*id) || self.connections.contains_key(*id) || self.valves.contains_key(*id)
        };
        let covered: Vec<&str> = match &plan.part {
            Some(part) => part.iter().map(|id| &**id).filter(is_live).collect(),
            None => {
                self.by_id.keys().chain(self.connections.keys()).chain(self.valves.keys()).map(|id| &**id).collect()
            }
        };
        covered.into_iter().filter(|id| !planned.contains(id)).map(str::to_owned).collect()
    }

    /// The nodes that are gone, or that differ from their plans.
    fn replaced_by(&self, plan: &Plan, gone: &[String]) -> Vec<Arc<Node>> {
        let is_stale = |valve: &&ValvePlan| self.valves.get(&valve.group).is_some_and(|live| live.plan != **valve);
        let stale: HashSet<_> = plan.valves.iter().filter(is_stale).map(|valve| &valve.group).collect();
        let changed = plan.nodes.iter().filter_map(|plan| {
            let node = self.by_id.get(&plan.id)?;
            (node.plan != *plan || plan.valves.iter().any(|group| stale.contains(group))).then_some(node)
        });
        changed.chain(gone.iter().filter_map(|id| self.by_id.get(id))).cloned().collect()
    }

    fn find(&self, ids: &[String]) -> Vec<Arc<Connection>> {
        ids.iter().filter_map(|id| self.connections.get(id).cloned()).collect()
    }

    fn add_connections(&mut self, plan: &Plan, catalog: &Catalog, runtime: &Runtime) -> io::Result<()> {
        for connection in &plan.connections {
            if !self.connections.contains_key(&connection.id) {
                let queue = runtime.store.queue(catalog.queues[&connection.id].id).ok_or(io::ErrorKind::NotFound)?;
                self.connections.insert(connection.id.clone(), Arc::new(Connection::new(connection, queue)));
            }
        }
        Ok(())
    }

    fn add_valves(&mut self, plan: &Plan) {
        for valve in &plan.valves {
            if self.valves.get(&valve.group).is_none_or(|live| live.plan != *valve) {
                self.valves.insert(valve.group.clone(), Arc::new(Valve::new(valve, |ids| self.find(ids))));
            }
        }
    }

    fn node_for(&mut self, plan: &Arc<NodePlan>, keep: bool, catalog: &Catalog, runtime: &Arc<Runtime>) -> Arc<Node> {
        let known = self.by_id.get(&plan.id);
        if let Some(node) = known.filter(|_| keep) {
            return node.clone();
        }
        let wiring = Wiring {
            number: catalog.components[&plan.id].number,
            inputs: self.find(&plan.inputs),
            routing: Routing::new(plan, |ids| self.find(ids)),
            valves: plan.valves.iter().map(|group| self.valves[group].clone()).collect(),
            tally: known.map(|node| node.tally.clone()).unwrap_or_default(),
            services: plan
                .recipe
                .as_ref()
                .map(|recipe| self.services.services_for(recipe, runtime))
                .unwrap_or_default(),
            spins: plan.cycle.as_ref().map(|cycle| self.spins_of(cycle)).unwrap_or_default(),
        };
        Node::new(plan.clone(), runtime.clone(), wiring)
    }

    fn spins_of(&mut self, cycle: &Id) -> Arc<AtomicU64> {
        let spins = self.spins.get(cycle).and_then(Weak::upgrade).unwrap_or_default();
        self.spins.insert(cycle.clone(), Arc::downgrade(&spins));
        spins
    }

    /// Puts the planned nodes in place of the replaced ones, and points connections and valves at them.
    fn install(&mut self, plan: &Plan, nodes: &[Arc<Node>], replaced: &[Arc<Node>], gone: &[String]) {
        for id in gone {
            self.by_id.remove(id);
            self.connections.remove(id);
            self.valves.remove(id);
        }
        for node in nodes {
            if self.by_id.insert(node.plan.id.clone(), node.clone()).is_none_or(|old| !Arc::ptr_eq(&old, node)) {
                self.nodes.push(node.clone());
            }
        }
        if plan.part.is_none() {
            self.nodes = nodes.to_vec();
        } else if !replaced.is_empty() {
            let replaced: HashSet<_> = replaced.iter().map(Arc::as_ptr).collect();
            self.nodes.retain(|node| !replaced.contains(&Arc::as_ptr(node)));
        }
        let end = |id| self.by_id.get(id).map(Arc::downgrade).unwrap_or_default();
        for connection in &plan.connections {
            self.connections[&connection.id].rewire(connection, end(&connection.source), end(&connection.destination));
        }
        let mut ports = HashMap::<_, Vec<_>>::default();
        for node in nodes.iter().filter(|node| node.plan.is_valve_port) {
            ports.entry(node.plan.valves.last()).or_default().push(Arc::downgrade(node));
        }
        for valve in &plan.valves {
            *self.valves[&valve.group].ports.write() = ports.remove(&Some(&valve.group)).unwrap_or_default();
        }
    }
}

fn declaration(plan: &Plan) -> Declaration {
    let entry = |node: &NodePlan| ComponentEntry {
        name: node.name.clone(),
        kind: node.class.clone(),
        routes: Routing::names(node),
        announcements: Routing::announcements(node),
        ..ComponentEntry::default()
    };
    Declaration {
        components: plan.nodes.iter().map(|node| (node.id.clone(), entry(node))).chain([operator_entry()]).collect(),
        queues: plan.connections.iter().map(|connection| (connection.id.clone(), connection.label.clone())).collect(),
    }
}
