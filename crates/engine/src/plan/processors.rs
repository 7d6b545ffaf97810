//! Plans processors, ports and funnels: their schedules, and where each relationship leads.

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
    time::Duration,
};

use millrace_api::{Definition, Input, RouteSpec, host::Instance, prelude::*};
use millrace_flow::{Backoff, BulletinLevel, ExecutionNode, Id, Port, Schedule, ScheduledState};
use millrace_flowfile::{Millis, RouteId};

use super::{Kind, Place, Planner, Recipe, Report, parameters::setting};
use crate::cron::Cron;

/// A processor, port or funnel. Two that are equal run alike.
#[derive(PartialEq)]
pub struct NodePlan {
    pub id: String,
    pub name: String,
    pub path: String,
    pub kind: Kind,
    pub class: String,
    pub enabled: bool,
    /// `None` if it is not valid.
    pub recipe: Option<Recipe>,
    pub routes: Vec<RoutePlan>,
    pub inputs: Vec<String>,
    /// How it finds data, if no connection brings it any.
    pub source: Option<Source>,
    pub pace: Pace,
    /// Its results depend on their FlowFiles alone, so it may use every core.
    pub pure: bool,
    pub tasks: usize,
    pub penalty: Millis,
    pub yield_duration: Millis,
    pub retry: Retry,
    pub bulletin_level: Option<Level>,
    /// The groups around it that admit one FlowFile or batch at a time, the innermost last.
    pub valves: Vec<String>,
    /// It is a port of the innermost of those.
    pub is_valve_port: bool,
    /// The name of the loop that it is on.
    pub cycle: Option<Id>,
}

#[derive(Clone)]
pub struct RoutePlan {
    pub spec: RouteSpec,
    pub connections: Vec<String>,
    /// With no connection, its FlowFiles go to the holding queue rather than being dropped.
    pub holds: bool,
    pub retried: bool,
}

impl PartialEq for RoutePlan {
    fn eq(&self, other: &Self) -> bool {
        (&self.spec.name, &self.connections, self.holds, self.retried)
            == (&other.spec.name, &other.connections, other.holds, other.retried)
    }
}

/// The run schedule.
#[derive(Clone)]
pub enum Pace {
    Unlimited,
    /// The pause after each trigger.
    Every(Millis),
    Cron(String, Box<Cron>),
}

impl PartialEq for Pace {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unlimited, Self::Unlimited) => true,
            (Self::Every(one), Self::Every(other)) => one == other,
            (Self::Cron(one, _), Self::Cron(other, _)) => one == other,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Retry {
    pub count: u32,
    /// The processor waits, rather than the FlowFile.
    pub yields: bool,
    pub longest_wait: Millis,
}

/// What ports and funnels run.
#[derive(Component)]
struct Pass {}

impl Transform for Pass {
    type Route = Success;

    fn transform(&mut self, _: &mut FlowFile, _: &mut Context) -> Result<Success> {
        Ok(Success)
    }
}

static PASS: LazyLock<Arc<Definition>> = LazyLock::new(|| Arc::new(millrace_api::transform::<Pass>()));

impl Planner<'_> {
    /// A node that cannot run, to be filled in.
    pub(super) fn idle_node(&self, report: &Report, state: ScheduledState, place: &Place) -> NodePlan {
        NodePlan {
            id: report.id.clone(),
            name: report.name.clone(),
            path: report.path.clone(),
            kind: report.kind,
            class: millrace_flow::short_class(&report.class).to_owned(),
            enabled: state != ScheduledState::Disabled,
            recipe: None,
            routes: Vec::new(),
            inputs: self.flow.incoming(&report.id).map(|input| input.id.clone()).collect(),
            source: None,
            pace: Pace::Unlimited,
            pure: false,
            tasks: 1,
            penalty: 30_000,
            yield_duration: 1000,
            retry: Retry::default(),
            bulletin_level: Some(Level::Warn),
            valves: place.valves.clone(),
            is_valve_port: false,
            cycle: self.basis.cycles.get(report.id.as_str()).cloned(),
        }
    }

    pub(super) fn plan_port(&mut self, port: &Port, kind: Kind, place: &Place) {
        let report = Report::new(kind, &port.id, &port.name, &place.path);
        let mut node = self.idle_node(&report, port.state, place);
        let connections: Vec<_> = self.flow.outgoing(&port.id).map(|output| output.id.clone()).collect();
        if port.remote_access {
            let problem = Problem::unsupported("Site-to-site is not built. Receive the data with ListenHTTP.");
            self.plan.reports.push(report.with(vec![problem], node.enabled));
        } else if !connections.is_empty() {
            // Without an output it never runs, and data waits in front of it.
            let component = millrace_flow::Component { id: port.id.clone(), ..Default::default() };
            node.recipe = Some(Recipe::new(&component, PASS.clone(), &place.environment));
            let route = |spec: &RouteSpec, connections| RoutePlan {
                spec: spec.clone(),
                connections,
                holds: true,
                retried: false,
            };
            node.routes = PASS.routes.iter().zip([connections, Vec::new()]).map(|(spec, to)| route(spec, to)).collect();
            node.is_valve_port = kind != Kind::Funnel && place.is_valve;
        }
        self.plan.nodes.push(Arc::new(node));
    }

    pub(super) fn plan_processor(&mut self, processor: &millrace_flow::Processor, place: &Place) {
        let component = &processor.component;
        let mut report = Report::of(Kind::Processor, component, &place.path);
        let mut node = self.idle_node(&report, processor.state, place);
        let mut problems = Vec::new();
        match self.validate(component, Kind::Processor, place, node.enabled) {
            Err(problem) => problems.push(problem),
            Ok((recipe, loaded)) => {
                (problems, report.touches) = (loaded.problems, loaded.touches);
                let has_input = self.flow.incoming(&component.id).any(|input| input.source != component.id);
                problems.extend(input_problem(processor, recipe.definition.spec.input, has_input));
                read_settings(processor, place, &mut node, &mut problems);
                let specs = loaded.routes.as_ref().unwrap_or(&recipe.definition.routes);
                report.relationships = specs.iter().filter(|spec| spec.is_visible()).cloned().collect();
                if let Some(routes) = loaded.routes {
                    node.routes = self.plan_routes(processor, routes, &mut problems);
                }
                let tasks = if recipe.definition.spec.serial { 1 } else { processor.concurrent_tasks.max(1) as usize };
                match loaded.instance {
                    Some(Instance::Transform(transform)) if transform.is_pure() && !recipe.may_count() => {
                        (node.pure, node.tasks) = (true, tasks)
                    }
                    Some(Instance::Processor(instance)) => {
                        (node.source, node.tasks) = ((!has_input).then(|| instance.source()), tasks)
                    }
                    _ => {}
                }
                // As in NiFi, a listener answers its senders when they come, whatever its run schedule.
                if node.source == Some(Source::Listening) {
                    node.pace = Pace::Unlimited;
                }
                node.recipe = problems.is_empty().then_some(recipe);
            }
        }
        let visible = node.routes.iter().filter(|route| route.spec.is_visible());
        report.routes = visible.map(|route| route.spec.name.to_string()).collect::<BTreeSet<_>>().into_iter().collect();
        self.plan.reports.push(report.with(problems, node.enabled));
        self.plan.nodes.push(Arc::new(node));
    }

    fn plan_routes(
        &self,
        processor: &millrace_flow::Processor,
        specs: Vec<RouteSpec>,
        problems: &mut Vec<Problem>,
    ) -> Vec<RoutePlan> {
        let outputs: Vec<_> = self.flow.outgoing(&processor.component.id).collect();
        let mut routes = Vec::new();
        for spec in specs {
            let name = &*spec.name;
            let carriers = outputs.iter().filter(|output| spec.is_visible() && output.relationships.contains(name));
            let connections: Vec<_> = carriers.map(|output| output.id.clone()).collect();
            let terminated = spec.auto_terminated || processor.auto_terminated.contains(name);
            if spec.is_visible() && connections.is_empty() && !terminated && !spec.added {
                problems.push(Problem::new(format_args!(
                    "the relationship '{name}' is neither connected nor auto-terminated"
                )));
            }
            routes.push(RoutePlan { connections, holds: !terminated, retried: processor.retried.contains(name), spec });
        }
        if routes.iter().map(|route| route.connections.len().max(1)).sum::<usize>() > RouteId::LIMIT {
            problems
                .push(Problem::new(format_args!("it has more than {} relationships and connections", RouteId::LIMIT)));
        }
        routes
    }
}

fn input_problem(processor: &millrace_flow::Processor, input: Input, has_input: bool) -> Option<Problem> {
    match (input, has_input) {
        (Input::Required, false) => Some("it needs an incoming connection"),
        (Input::Forbidden, true) => Some("it takes no incoming connection"),
        (_, true) if processor.execution_node == ExecutionNode::Primary => {
            Some("it has an incoming connection, so it cannot be limited to the primary node")
        }
        _ => None,
    }
    .map(Problem::new)
}

fn read_settings(
    processor: &millrace_flow::Processor,
    place: &Place,
    node: &mut NodePlan,
    problems: &mut Vec<Problem>,
) {
    let environment = &place.environment;
    let mut millis = |name, text| setting::<Duration>(name, text, environment, problems).as_millis() as Millis;
    node.penalty = millis("Penalty Duration", &processor.penalty);
    node.yield_duration = millis("Yield Duration", &processor.yield_duration);
    if !processor.retried.is_empty() {
        let longest_wait = millis("Maximum Back Off Period", &processor.max_backoff);
        node.retry =
            Retry { count: processor.retry_count, yields: processor.backoff == Backoff::YieldProcessor, longest_wait };
    }
    node.pace = pace(&processor.schedule, &processor.component, place, problems);
    node.bulletin_level = bulletin_level(&processor.component);
}

pub fn pace(
    schedule: &Schedule,
    component: &millrace_flow::Component,
    place: &Place,
    problems: &mut Vec<Problem>,
) -> Pace {
    let environment = &place.environment;
    match schedule {
        Schedule::Timer(period) => {
            match setting::<Duration>("Run Schedule", period, environment, problems).as_millis() as Millis {
                0 => Pace::Unlimited,
                period => Pace::Every(period),
            }
        }
        Schedule::Cron(text) => {
            let text: String = setting("Run Schedule", text, environment, problems);
            let cron = Cron::parse(&text, component.nifi1, environment.zone.clone());
            let cron = cron.map_err(|message| problems.push(Problem::new(message).of("Run Schedule")));
            cron.map_or(Pace::Unlimited, |cron| Pace::Cron(text, Box::new(cron)))
        }
    }
}

pub fn bulletin_level(component: &millrace_flow::Component) -> Option<Level> {
    match component.bulletin_level {
        BulletinLevel::Trace => Some(Level::Trace),
        BulletinLevel::Debug => Some(Level::Debug),
        BulletinLevel::Info => Some(Level::Info),
        BulletinLevel::Warn => Some(Level::Warn),
        BulletinLevel::Error => Some(Level::Error),
        BulletinLevel::Fatal | BulletinLevel::None => None,
    }
}
