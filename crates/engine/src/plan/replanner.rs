//! Planning a flow once, and after that only what each edit affects.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jiff::tz::TimeZone;
use millrace_api::{Problem, expression::Environment, host::Loaded};
use millrace_flow::{Connection, Entry, FlowIndex, Id, Item};

use super::{Kind, Overrides, Plan, Planner, Recipe, affected::Affected, cycles};
use crate::Registry;

/// What the plans of one flow share. A copy is cheap, so an edit that may be refused is planned on one.
#[derive(Clone)]
pub struct Replanner {
    pub(super) registry: Arc<Registry>,
    pub(super) overrides: Arc<Overrides>,
    pub(super) zone: TimeZone,
    /// The name of the loop that each node is on, for those that are on one.
    pub(super) cycles: Arc<HashMap<Id, Id>>,
}

impl Replanner {
    pub fn new(registry: &Registry, overrides: &Overrides) -> Self {
        Self::in_zone(registry, overrides, TimeZone::system())
    }

    pub fn in_zone(registry: &Registry, overrides: &Overrides, zone: TimeZone) -> Self {
        let (registry, overrides) = (Arc::new(registry.clone()), Arc::new(overrides.clone()));
        Self { registry, overrides, zone, cycles: Arc::default() }
    }

    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    pub fn plan_whole(&mut self, flow: &FlowIndex) -> Plan {
        let entries: Vec<_> = flow.top_level().flat_map(|entry| flow.subtree(&entry.id)).collect();
        let connections = entries.iter().filter_map(|entry| entry.get::<Connection>());
        let order = cycles::upstream_first(flow, connections.map(|connection| connection.source.as_str()));
        self.cycles = Arc::default();
        self.find_cycles(flow, &order);
        let mut plan = Planner::new(flow, self).plan_all(entries);
        let rank: HashMap<_, _> = order.into_iter().zip(0..).collect();
        plan.nodes.sort_by_cached_key(|node| rank.get(node.id.as_str()).copied().unwrap_or(usize::MAX));
        plan
    }

    /// Plans what differs now that the items `changed` were added, altered or removed. `before` is what was planned
    /// last. The items `again` are validated anew even if nothing that they depend on in the flow differs.
    pub fn plan_edit(&mut self, before: &FlowIndex, after: &FlowIndex, changed: &[Id], again: &[Id]) -> Plan {
        let overrides = self.overrides.clone();
        let mut affected = Affected::new(before, after, &overrides);
        changed.iter().for_each(|id| affected.note_change(id));
        let downstream = cycles::upstream_first(after, affected.rewired.iter().copied());
        self.find_cycles(after, &downstream).iter().chain(again).for_each(|id| affected.add(id));
        let part = affected.finish();
        let mut entries: Vec<_> = part.iter().filter_map(|id| after.entry(id)).collect();
        entries.sort_by_key(|entry| entry.order);
        Plan { part: Some(part), ..Planner::new(after, self).plan_all(entries) }
    }

    /// The items that refer to a parameter which differs between two flows, or that use a service which does.
    pub fn parameter_users(&self, before: &FlowIndex, after: &FlowIndex) -> Vec<Id> {
        Affected::new(before, after, &self.overrides).parameter_users()
    }

    /// Validates some items of a flow that may never be used.
    pub fn plan_trial<'a>(&'a self, flow: &'a FlowIndex, entries: impl IntoIterator<Item = &'a Entry>) -> Plan {
        Plan { part: Some(HashSet::default()), ..Planner::new(flow, self).plan_all(entries) }
    }

    /// Validates a processor's or service's properties, whatever its wiring.
    pub(crate) fn load(&self, flow: &FlowIndex, entry: &Entry) -> Result<(Recipe, Loaded), Problem> {
        let component = entry.item.component().ok_or_else(|| Problem::new("it has no properties"))?;
        let kind = match entry.item {
            Item::Service(_) => Kind::Service,
            Item::ReportingTask(_) => Kind::ReportingTask,
            _ => Kind::Processor,
        };
        let mut planner = Planner::new(flow, self);
        let place = planner.place(entry.parent.as_ref());
        planner.validate(component, kind, &place, false)
    }

    /// The parameters and variables that the components of a group see, or those of the instance.
    pub fn environment(&self, flow: &FlowIndex, group: Option<&Id>) -> Arc<Environment> {
        Planner::new(flow, self).place(group).environment.clone()
    }

    /// Returns the nodes whose loop is not what it was.
    fn find_cycles(&mut self, flow: &FlowIndex, nodes: &[&str]) -> Vec<Id> {
        let mut moved = Vec::new();
        for (node, cycle) in cycles::find(flow, nodes) {
            if self.cycles.get(node) != cycle.as_ref() {
                let (cycles, node) = (Arc::make_mut(&mut self.cycles), Id::from(node));
                match cycle {
                    Some(cycle) => cycles.insert(node.clone(), cycle),
                    None => cycles.remove(&node),
                };
                moved.push(node);
            }
        }
        moved
    }
}
