//! Validation: turns a flow into a report on each component, and into what the engine needs to run the valid ones.

mod affected;
mod connections;
mod cycles;
mod groups;
mod parameters;
mod processors;
mod recipe;
mod replanner;
mod report;
mod reporting;
mod services;

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use foldhash::{HashMap, HashSet};
use jiff::tz::TimeZone;
use millrace_api::{Problem, expression::Environment};
use millrace_flow::{Entry, Flow, FlowIndex, Id, Item, Port, ScheduledState};

pub(crate) use self::{
    connections::{ConnectionPlan, Limits},
    groups::ValvePlan,
    processors::{NodePlan, Pace, bulletin_level},
    recipe::Recipe,
};
use self::{groups::Place, services::ServiceEntry};
pub use self::{
    parameters::Overrides,
    replanner::Replanner,
    report::{Kind, Readiness, Report},
};
use crate::Registry;

/// A validated flow, or the part of one that an edit affects.
#[derive(Default)]
pub struct Plan {
    /// One for each processor, service, reporting task, parameter provider and remote group, and one for anything
    /// else that has a problem.
    pub reports: Vec<Report>,
    /// What it replaces or removes, if it is only a part. An earlier report on any of these no longer holds.
    pub part: Option<HashSet<Id>>,
    /// Upstream first, if it is whole.
    pub(crate) nodes: Vec<Arc<NodePlan>>,
    pub(crate) connections: Vec<ConnectionPlan>,
    pub(crate) valves: Vec<ValvePlan>,
    /// The nodes that the flow marks as running.
    pub(crate) running: HashSet<Id>,
}

/// Makes one plan.
struct Planner<'a> {
    flow: &'a FlowIndex,
    basis: &'a Replanner,
    places: HashMap<Option<Id>, Rc<Place>>,
    /// By parameter context, for the groups that see no variables.
    environments: HashMap<Option<&'a str>, Arc<Environment>>,
    services: BTreeMap<Id, ServiceEntry>,
    plan: Plan,
}

impl Plan {
    pub fn new(flow: &Flow, registry: &Registry, overrides: &Overrides) -> Self {
        Self::in_zone(flow, registry, overrides, TimeZone::system())
    }

    /// Plans with a time zone other than the system's.
    pub fn in_zone(flow: &Flow, registry: &Registry, overrides: &Overrides, zone: TimeZone) -> Self {
        Replanner::in_zone(registry, overrides, zone).plan_whole(&flow.clone().into())
    }

    /// Whether every component that would run is valid.
    pub fn can_start(&self) -> bool {
        !self.reports.iter().any(|report| report.blocks_start)
    }

    /// The names of the sources that wait for data to come to them, and so are never finished.
    pub fn listeners(&self) -> impl Iterator<Item = &str> {
        let listens = |node: &&Arc<NodePlan>| node.enabled && node.source == Some(millrace_api::Source::Listening);
        self.nodes.iter().filter(listens).map(|node| node.name.as_str())
    }
}

impl<'a> Planner<'a> {
    fn new(flow: &'a FlowIndex, basis: &'a Replanner) -> Self {
        let (places, environments, services, plan) = Default::default();
        Self { flow, basis, places, environments, services, plan }
    }

    fn plan_all(mut self, entries: impl IntoIterator<Item = &'a Entry>) -> Plan {
        entries.into_iter().for_each(|entry| self.plan_entry(entry));
        self.report_services();
        self.plan
    }

    fn plan_entry(&mut self, entry: &'a Entry) {
        let place = &self.place(entry.parent.as_ref());
        if matches!(entry.item, Item::Funnel(_)) || entry.item.state() == Some(ScheduledState::Running) {
            self.plan.running.insert(entry.id.clone());
        }
        match &entry.item {
            Item::Group(group) => self.plan_group(&entry.id, group),
            Item::Processor(processor) => self.plan_processor(processor, place),
            Item::InputPort(port) => self.plan_port(port, Kind::InputPort, place),
            Item::OutputPort(port) => self.plan_port(port, Kind::OutputPort, place),
            Item::Funnel(funnel) => {
                let port = Port { id: funnel.id.clone(), name: "funnel".into(), ..Port::default() };
                self.plan_port(&port, Kind::Funnel, place);
            }
            Item::Connection(connection) => self.plan_connection(connection, place),
            Item::RemoteGroup(remote) => self.report_remote_group(remote, place),
            Item::Service(_) => {
                self.services.entry(entry.id.clone()).or_default();
            }
            Item::ReportingTask(task) => self.plan_reporting_task(task, place),
            Item::ParameterProvider(provider) => {
                let used = self.flow.contexts().any(|(_, context)| context.provider.as_ref() == Some(&provider.id));
                let advice = if used { "Give its parameters with --params." } else { "Nothing uses it." };
                let problem = Problem::unsupported(format_args!("Parameter providers are not built. {advice}"));
                self.plan.reports.push(Report::of(Kind::ParameterProvider, provider, "").with(vec![problem], false));
            }
            Item::Label(_) | Item::ParameterContext(_) | Item::ExternalService(_) => {}
        }
    }
}
