//! Components' state and counters.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use millrace_flow::{Item, Processor};

use crate::{
    Control, Result, derived_id,
    error::{Named, refuse},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    pub id: String,
    /// One processor, or all of a type.
    pub context: String,
    pub name: String,
    pub value: i64,
}

impl Control {
    /// What a processor remembers. No service has state.
    pub fn state(&self, id: &str) -> Result<BTreeMap<String, String>> {
        match self.snapshot().find(id)?.item {
            Item::Service(_) => Ok(BTreeMap::new()),
            _ => Ok(self.engine().state(id)?),
        }
    }

    pub fn clear_state(&self, id: &str) -> Result<()> {
        let (_writer, snapshot) = (self.core.writer.lock(), self.snapshot());
        let entry = snapshot.find(id)?;
        if matches!(entry.item, Item::Service(_) | Item::ReportingTask(_)) {
            return Ok(());
        }
        snapshot.get::<Processor>(id)?;
        if !self.engine().clear_state(id)? {
            refuse!(Conflict, "The state of the {} cannot be cleared until it has stopped.", Named(entry));
        }
        Ok(())
    }

    /// Each processor's counters, and their sums for each type.
    pub fn counters(&self) -> Vec<Counter> {
        self.counters_and_owners().into_values().map(|(counter, _)| counter).collect()
    }

    /// Resetting the sum for a type resets each of its parts.
    pub fn reset_counter(&self, counter_id: &str) -> Result<Counter> {
        let _writer = self.core.writer.lock();
        let Some((counter, owners)) = self.counters_and_owners().swap_remove(counter_id) else {
            refuse!(NotFound, "There is no counter with the id '{counter_id}'.");
        };
        owners.iter().try_for_each(|owner| self.engine().reset_counter(owner, &counter.name))?;
        Ok(Counter { value: 0, ..counter })
    }

    fn counters_and_owners(&self) -> IndexMap<String, (Counter, Vec<String>)> {
        let mut all = IndexMap::new();
        for owner in self.engine().counters() {
            let own = (&owner.id, format!("{} ({})", owner.name, owner.id));
            for (scope, context) in [own, (&owner.class, format!("All {}'s", owner.class))] {
                for (name, value) in &owner.counters {
                    let id = derived_id(scope, name).to_string();
                    let zero = Counter { id: id.clone(), context: context.clone(), name: name.clone(), value: 0 };
                    let (counter, owners) = all.entry(id).or_insert((zero, Vec::new()));
                    counter.value = counter.value.wrapping_add(*value);
                    owners.push(owner.id.clone());
                }
            }
        }
        all.sort_by_cached_key(|_, (counter, _)| (counter.context.clone(), counter.name.clone()));
        all
    }
}
