//! What components remember, their state and their counters, seen and cleared from outside.

use std::{
    collections::BTreeMap,
    io,
    time::{Duration, Instant},
};

use millrace_flowfile::Changes;
use millrace_store::{Commit, ComponentNumber};

use crate::{Engine, UnknownComponent, node::Wanted};

/// How long clearing state waits for a component that was just told to stop.
const STOPPING: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct ComponentCounters {
    pub id: String,
    pub name: String,
    /// The type's name, without a package.
    pub class: String,
    pub counters: BTreeMap<String, i64>,
}

impl Engine {
    pub fn state(&self, id: &str) -> Result<BTreeMap<String, String>, UnknownComponent> {
        self.node(id).map(|node| self.store().state_entries(node.number))
    }

    /// Clears a component's state, durably. It does nothing, and says so, unless the component has wholly stopped.
    pub fn clear_state(&self, id: &str) -> io::Result<bool> {
        let node = self.node(id).map_err(io::Error::other)?;
        if node.wanted() != Wanted::Stopped || !node.await_stop(Instant::now() + STOPPING) {
            return Ok(false);
        }
        let state = self.store().state_entries(node.number).into_keys().map(|key| (key, None)).collect();
        self.remember(node.number, Changes { state, ..Changes::default() }).map(|()| true)
    }

    /// Those of the components that have any.
    pub fn counters(&self) -> Vec<ComponentCounters> {
        let graph = self.graph.read();
        let counting = graph.nodes.iter().filter_map(|node| {
            let counters = Some(self.store().counters(node.number)).filter(|counters| !counters.is_empty())?;
            let plan = &node.plan;
            Some(ComponentCounters {
                id: plan.id.clone(),
                name: plan.name.clone(),
                class: plan.class.clone(),
                counters,
            })
        });
        counting.collect()
    }

    pub fn reset_counter(&self, id: &str, name: &str) -> io::Result<()> {
        let number = self.node(id).map_err(io::Error::other)?.number;
        let counters =
            self.store().counters(number).remove_entry(name).map(|(name, value)| (name, value.wrapping_neg()));
        self.remember(number, Changes { counters: counters.into_iter().collect(), ..Changes::default() })
    }

    fn remember(&self, component: ComponentNumber, mut changes: Changes) -> io::Result<()> {
        let time = self.runtime.clock.millis();
        self.store().commit(Commit { component, time, inputs: &mut [], changes: &mut changes, destinations: &[] })?;
        self.store().sync()
    }
}
