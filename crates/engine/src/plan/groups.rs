//! Plans groups: what their components see, and the valves that some of them are.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use millrace_api::{Problem, Touch, expression::Environment};
use millrace_flow::{ExecutionEngine, FlowFileConcurrency, Group, Id, Item, ItemKind, OutboundPolicy, RemoteGroup};

use super::{Kind, Planner, Report, parameters};

/// A group that admits one FlowFile or batch at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct ValvePlan {
    pub group: String,
    pub single_batch: bool,
    pub batch_output: bool,
    /// The connections in the group and in those inside it.
    pub inner: Vec<String>,
    /// Each output port's name, with the connections that lead to it.
    pub exits: BTreeMap<String, Vec<String>>,
}

/// What the components of one group, or those of the instance, have in common.
pub struct Place {
    pub group: Option<Id>,
    /// The names of the groups around a component, without the root's.
    pub path: String,
    pub environment: Arc<Environment>,
    /// Those among this group and the groups around it that are valves, the innermost last.
    pub valves: Vec<String>,
    pub is_valve: bool,
}

pub fn is_valve(group: &Group) -> bool {
    group.concurrency != FlowFileConcurrency::Unbounded
}

impl<'a> Planner<'a> {
    pub(super) fn place(&mut self, group: Option<&Id>) -> Rc<Place> {
        let key = group.cloned();
        if let Some(place) = self.places.get(&key) {
            return place.clone();
        }
        let place = Rc::new(self.survey(group));
        self.places.insert(key, place.clone());
        place
    }

    fn survey(&mut self, id: Option<&Id>) -> Place {
        let Some((entry, group)) = id.and_then(|id| self.flow.entry(id)).and_then(|entry| Some((entry, entry.get()?)))
        else {
            let (dialect, parameters, variables) = Default::default();
            let outside = Environment { dialect, parameters, variables, zone: self.basis.zone.clone() };
            let environment = Arc::new(parameters::environment(self.flow, None, &outside, &self.basis.overrides));
            return Place { group: None, path: String::new(), environment, valves: Vec::new(), is_valve: false };
        };
        let outer = self.place(entry.parent.as_ref());
        let path = match (&entry.parent, outer.path.as_str()) {
            (None, _) => String::new(),
            (_, "") => entry.item.name().to_owned(),
            (_, outer) => format!("{outer}/{}", entry.item.name()),
        };
        Place {
            group: id.cloned(),
            path,
            environment: self.environment(group, &outer.environment),
            valves: outer.valves.iter().cloned().chain(is_valve(group).then(|| entry.id.to_string())).collect(),
            is_valve: is_valve(group),
        }
    }

    fn environment(&mut self, group: &'a Group, outer: &Environment) -> Arc<Environment> {
        let build = || Arc::new(parameters::environment(self.flow, Some(group), outer, &self.basis.overrides));
        if group.variables.is_empty() && outer.variables.is_empty() {
            return self.environments.entry(group.parameter_context.as_deref()).or_insert_with(build).clone();
        }
        build()
    }

    pub(super) fn plan_group(&mut self, id: &Id, group: &Group) {
        let mut problems = Vec::new();
        if group.execution_engine == ExecutionEngine::Stateless {
            problems.push(Problem::unsupported(
                "The stateless engine is not built. Set the group's execution engine to standard.",
            ));
        }
        if !group.held_in_registry.is_empty() {
            problems.push(Problem::new(
                "Its contents are in a NiFi Registry, not in this file. Export the flow from the canvas instead.",
            ));
        }
        if !problems.is_empty() {
            let report = Report::new(Kind::Group, id, &group.name, &self.place(Some(id)).path);
            self.plan.reports.push(report.with(problems, true));
        }
        if is_valve(group) {
            self.plan_valve(id, group);
        }
    }

    fn plan_valve(&mut self, id: &Id, group: &Group) {
        let mut exits = BTreeMap::<_, Vec<_>>::new();
        for entry in self.flow.children(id) {
            if let Item::OutputPort(port) = &entry.item {
                let inputs = self.flow.incoming(&entry.id).map(|input| input.id.clone());
                exits.entry(port.name.clone()).or_default().extend(inputs);
            }
        }
        let inner = self.flow.subtree(id).filter(|entry| entry.item.kind() == ItemKind::Connection);
        self.plan.valves.push(ValvePlan {
            group: id.to_string(),
            single_batch: group.concurrency == FlowFileConcurrency::SingleBatch,
            batch_output: group.outbound_policy == OutboundPolicy::Batch,
            inner: inner.map(|entry| entry.id.to_string()).collect(),
            exits,
        });
    }

    pub(super) fn report_remote_group(&mut self, remote: &RemoteGroup, place: &Place) {
        let problem = Problem::unsupported("Site-to-site is not built. Send the data with InvokeHTTP to a ListenHTTP.");
        let mut report =
            Report::new(Kind::RemoteGroup, &remote.id, &remote.name, &place.path).with(vec![problem], true);
        report.touches.extend(remote.urls.split(',').map(|url| (Touch::Host, url.trim().to_owned())));
        self.plan.reports.push(report);
    }
}
