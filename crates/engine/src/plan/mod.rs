//! Validation: turns a flow into a report on each component, and into what the engine needs to run the valid ones.

mod connections;
mod cycles;
mod parameters;
mod processors;
mod recipe;
mod report;
mod services;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use foldhash::HashMap;
use millrace_api::{Problem, expression::Environment};
use millrace_flow::{
    Connection, ExecutionEngine, Flow, FlowFileConcurrency, Group, OutboundPolicy, Port, ScheduledState,
};

use self::services::ServiceEntry;
pub(crate) use self::{
    connections::{ConnectionPlan, Limits},
    processors::{NodePlan, Pace},
    recipe::Recipe,
};
pub use self::{
    parameters::Overrides,
    report::{Kind, Readiness, Report},
};
use crate::Registry;

/// A validated flow.
#[derive(Default)]
pub struct Plan {
    /// One for each processor, service, reporting task, parameter provider and remote group, and one for anything
    /// else that has a problem.
    pub reports: Vec<Report>,
    /// Upstream first.
    pub(crate) nodes: Vec<Arc<NodePlan>>,
    pub(crate) connections: Vec<ConnectionPlan>,
    pub(crate) valves: Vec<ValvePlan>,
}

/// A group that admits one FlowFile or batch at a time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ValvePlan {
    pub group: String,
    pub single_batch: bool,
    pub batch_output: bool,
    /// The connections in the group and in those inside it.
    pub inner: Vec<String>,
    /// Each output port's name, with the connections that lead to it.
    pub exits: BTreeMap<String, Vec<String>>,
}

/// The group that is being planned.
#[derive(Clone)]
struct Place<'a> {
    group: &'a Group,
    /// The names of the groups around a component, without the root's.
    path: String,
    environment: Arc<Environment>,
    /// The ids of this group and those around it, whose services it can use.
    ancestry: Vec<&'a str>,
    /// Those among them that are valves.
    valves: Vec<String>,
}

struct Planner<'a> {
    flow: &'a Flow,
    registry: &'a Registry,
    incoming: HashMap<&'a str, Vec<&'a Connection>>,
    outgoing: HashMap<&'a str, Vec<&'a Connection>>,
    /// The name of everything that a connection can end at.
    names: HashMap<&'a str, &'a str>,
    services: BTreeMap<&'a str, ServiceEntry<'a>>,
    /// The number of the cycle that each node is on, for those that are on one.
    cycles: HashMap<&'a str, usize>,
    plan: Plan,
}

impl Plan {
    pub fn new(flow: &Flow, registry: &Registry, overrides: &Overrides) -> Self {
        Self::in_zone(flow, registry, overrides, jiff::tz::TimeZone::system())
    }

    /// Plans with a time zone other than the system's.
    pub fn in_zone(flow: &Flow, registry: &Registry, overrides: &Overrides, zone: jiff::tz::TimeZone) -> Self {
        let connections: Vec<_> = flow.root.descendants().flat_map(|group| &group.connections).collect();
        let (incoming, outgoing, names, services, plan) = Default::default();
        let mut planner =
            Planner { flow, registry, incoming, outgoing, names, services, cycles: cycles::find(&connections), plan };
        for &connection in &connections {
            planner.incoming.entry(&connection.destination).or_default().push(connection);
            planner.outgoing.entry(&connection.source).or_default().push(connection);
        }
        let outside = Environment { zone, ..Environment::default() };
        let mut places = Vec::new();
        let instance = Place {
            group: &flow.root,
            path: String::new(),
            environment: Arc::new(parameters::environment(flow, None, &outside, overrides)),
            ancestry: vec![""],
            valves: Vec::new(),
        };
        planner.survey(&flow.root, &instance, overrides, &mut places);
        flow.services.iter().for_each(|service| planner.add_service(service, &instance));
        places.iter().for_each(|place| planner.plan_group(place));
        planner.report_services();
        planner.report_instance_parts();
        let rank: HashMap<_, _> = cycles::upstream_first(&connections).into_iter().zip(0..).collect();
        planner.plan.nodes.sort_by_key(|node| rank.get(node.id.as_str()).copied().unwrap_or(usize::MAX));
        planner.plan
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
    /// Lists the groups, and learns the names and services that planning any one of them can need.
    fn survey(&mut self, group: &'a Group, outer: &Place<'a>, overrides: &Overrides, places: &mut Vec<Place<'a>>) {
        let mut place = outer.clone();
        place.group = group;
        place.environment = Arc::new(parameters::environment(self.flow, Some(group), &outer.environment, overrides));
        place.ancestry.push(&group.id);
        if !places.is_empty() {
            place.path = [outer.path.as_str(), &group.name].join(if outer.path.is_empty() { "" } else { "/" });
        }
        if group.concurrency != FlowFileConcurrency::Unbounded {
            place.valves.push(group.id.clone());
        }
        let processors =
            group.processors.iter().map(|processor| (&*processor.component.id, &*processor.component.name));
        let ports = group.input_ports.iter().chain(&group.output_ports).map(|port| (&*port.id, &*port.name));
        let remote_ports =
            group.remote_groups.iter().flat_map(|remote| remote.input_ports.iter().chain(&remote.output_ports));
        let funnels = group.funnels.iter().map(|funnel| (&*funnel.id, "funnel"));
        self.names
            .extend(processors.chain(ports).chain(funnels).chain(remote_ports.map(|port| (&*port.id, &*port.name))));
        group.services.iter().for_each(|service| self.add_service(service, &place));
        places.push(place.clone());
        group.groups.iter().for_each(|inner| self.survey(inner, &place, overrides, places));
    }

    fn plan_group(&mut self, place: &Place<'a>) {
        let group = place.group;
        self.report_group(place);
        group.processors.iter().for_each(|processor| self.plan_processor(processor, place));
        group.input_ports.iter().for_each(|port| self.plan_port(port, Kind::InputPort, place));
        group.output_ports.iter().for_each(|port| self.plan_port(port, Kind::OutputPort, place));
        for funnel in &group.funnels {
            self.plan_port(
                &Port { id: funnel.id.clone(), name: "funnel".into(), ..Port::default() },
                Kind::Funnel,
                place,
            );
        }
        group.connections.iter().for_each(|connection| self.plan_connection(connection, place));
        if group.concurrency != FlowFileConcurrency::Unbounded {
            let mut exits = BTreeMap::<_, Vec<_>>::new();
            for port in &group.output_ports {
                exits
                    .entry(port.name.clone())
                    .or_default()
                    .extend(self.inputs(&port.id).iter().map(|input| input.id.clone()));
            }
            self.plan.valves.push(ValvePlan {
                group: group.id.clone(),
                single_batch: group.concurrency == FlowFileConcurrency::SingleBatch,
                batch_output: group.outbound_policy == OutboundPolicy::Batch,
                inner: group.descendants().flat_map(|inner| &inner.connections).map(|inner| inner.id.clone()).collect(),
                exits,
            });
        }
    }

    fn inputs(&self, node: &str) -> &[&'a Connection] {
        self.incoming.get(node).map_or(&[], Vec::as_slice)
    }

    fn outputs(&self, node: &str) -> &[&'a Connection] {
        self.outgoing.get(node).map_or(&[], Vec::as_slice)
    }

    fn report_group(&mut self, place: &Place<'a>) {
        let (group, mut problems) = (place.group, Vec::new());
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
            self.plan.reports.push(Report::new(Kind::Group, &group.id, &group.name, &place.path).with(problems, true));
        }
        for remote in &group.remote_groups {
            let problem =
                Problem::unsupported("Site-to-site is not built. Send the data with InvokeHTTP to a ListenHTTP.");
            let mut report =
                Report::new(Kind::RemoteGroup, &remote.id, &remote.name, &place.path).with(vec![problem], true);
            report.touches.extend(remote.urls.split(',').map(|url| (millrace_api::Touch::Host, url.trim().to_owned())));
            self.plan.reports.push(report);
        }
    }

    fn report_instance_parts(&mut self) {
        for task in &self.flow.reporting_tasks {
            let problem = Problem::unsupported("Reporting tasks are not built. Stop or remove this one.");
            let report = Report::of(Kind::ReportingTask, &task.component, "");
            self.plan.reports.push(report.with(vec![problem], task.state == ScheduledState::Running));
        }
        let contexts: BTreeSet<_> =
            self.flow.parameter_contexts.iter().filter_map(|context| context.provider.as_ref()).collect();
        for provider in &self.flow.parameter_providers {
            let advice =
                if contexts.contains(&provider.id) { "Give its parameters with --params." } else { "Nothing uses it." };
            let problem = Problem::unsupported(format_args!("Parameter providers are not built. {advice}"));
            self.plan.reports.push(Report::of(Kind::ParameterProvider, provider, "").with(vec![problem], false));
        }
    }
}
