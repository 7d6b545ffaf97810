//! A group's FlowFile concurrency and outbound policy, which its ports enforce.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use millrace_store::Store;
use parking_lot::{Mutex, RwLock};

use crate::{connection::Connection, node::Node, plan::ValvePlan};

pub struct Valve {
    pub plan: ValvePlan,
    inner: Vec<Arc<Connection>>,
    exits: BTreeMap<String, Vec<Arc<Connection>>>,
    pub ports: RwLock<Vec<Weak<Node>>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The input port that is letting a FlowFile or batch in.
    admitting: Option<String>,
    /// The `batch.output` attributes of the batch that is being let out.
    releasing: Option<Arc<[(String, String)]>>,
}

fn count<'a>(connections: impl IntoIterator<Item = &'a Arc<Connection>>) -> u64 {
    connections.into_iter().map(|connection| connection.queue.depth().count).sum()
}

impl Valve {
    pub fn new(plan: &ValvePlan, find: impl Fn(&[String]) -> Vec<Arc<Connection>>) -> Self {
        let exits = plan.exits.iter().map(|(port, ids)| (port.clone(), find(ids))).collect();
        Self { plan: plan.clone(), inner: find(&plan.inner), exits, ports: RwLock::default(), state: Mutex::default() }
    }

    fn all_at_exits(&self) -> bool {
        count(&self.inner) == count(self.exits.values().flatten())
    }

    /// A quick look, which a FlowFile on the move can fool. [`admit`](Self::admit) decides.
    pub fn may_admit(&self, port: &str) -> bool {
        self.state.lock().admitting.as_ref().map_or_else(|| count(&self.inner) == 0, |admitting| admitting == port)
    }

    pub fn admit(&self, port: &str, store: &Store) -> bool {
        let mut state = self.state.lock();
        if state.admitting.is_none() && store.between_commits(|| count(&self.inner) == 0) {
            *state = State { admitting: Some(port.to_owned()), releasing: None };
        }
        state.admitting.as_deref() == Some(port)
    }

    pub fn stop_admitting(&self, port: &str) {
        self.state.lock().admitting.take_if(|admitting| admitting == port);
    }

    /// A quick look, which a FlowFile on the move can fool. [`release`](Self::release) decides.
    pub fn may_release(&self) -> bool {
        let state = self.state.lock();
        !self.plan.batch_output || state.releasing.is_some() || (state.admitting.is_none() && self.all_at_exits())
    }

    /// If FlowFiles may leave, the attributes to give them.
    pub fn release(&self, store: &Store) -> Option<Arc<[(String, String)]>> {
        if !self.plan.batch_output {
            return Some(Arc::default());
        }
        let mut state = self.state.lock();
        if state.releasing.is_none() && state.admitting.is_none() {
            let attribute = |(port, connections)| (format!("batch.output.{port}"), count(connections).to_string());
            state.releasing =
                store.between_commits(|| self.all_at_exits().then(|| self.exits.iter().map(attribute).collect()));
        }
        state.releasing.clone()
    }

    pub fn poke_ports(&self) {
        self.ports.read().iter().filter_map(Weak::upgrade).for_each(|port| port.poke());
    }
}
