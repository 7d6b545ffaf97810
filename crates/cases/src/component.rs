//! Runs a component case: each processor of its chain in turn, triggered by hand.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Result, bail};
use jiff::{Timestamp, tz::TimeZone};
use millrace_api::{Clock, Input};
use millrace_engine::{Engine, Mode, Overrides, Plan, Registry, Sample, probes};
use millrace_flow::{Component, Flow, NifiVersion, Processor, Service, rewrite_component};

use crate::{
    compare::Comparison,
    format::{Case, Link, OptionalTexts, Refusal, TextOr},
    rig,
    sandbox::Sandbox,
};

const SUBJECT: &str = "the processor under test";
/// Triggers in a row that take nothing, after which the rest of the queue is taken to be stuck.
const IDLE_TRIGGERS: u32 = 3;

/// What the chain did. Relationships go by today's names.
#[derive(Default)]
struct Observed {
    routes: BTreeMap<String, Vec<Sample>>,
    went_to_failure: bool,
    trouble: Option<(Trouble, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    Invalid,
    /// NiFi finds some faults, such as a missing folder, when it validates, and others when it first runs.
    NotStarted,
    RolledBack,
}

struct Runner<'a> {
    case: &'a Case,
    version: NifiVersion,
    registry: &'a Registry,
    sandbox: Sandbox,
    clock: Clock,
}

pub fn run(case: &Case, version: NifiVersion, registry: &Registry) -> Result<Vec<String>> {
    let expected = case.expected()?;
    let clock = Clock::fake(Timestamp::now().as_millisecond());
    let runner = Runner { case, version, registry, sandbox: Sandbox::new()?, clock };
    runner.sandbox.write(&case.files, runner.clock.now())?;
    let first = Link {
        processor: case.processor.clone().unwrap_or_default(),
        properties: case.properties.clone(),
        annotation: case.annotation.clone(),
        runs: case.runs,
        from: None,
    };
    let chain: Vec<_> = [&first].into_iter().chain(&case.then).collect();
    let mut observed = runner.run_chain(&chain)?;

    let trouble = observed.trouble.as_ref().map(|(trouble, _)| *trouble);
    let passed = match (expected, trouble) {
        (TextOr::Map(outcome), None) => {
            let mut comparison = Comparison::new(case, &runner.sandbox);
            for (name, expected) in &outcome.routes {
                let actual = observed.routes.remove(&runner.route_key(&chain, name));
                comparison.route(name, expected, &actual.unwrap_or_default());
            }
            observed.routes.iter().for_each(|(name, actual)| comparison.route(name, &[], actual));
            comparison.files(outcome.files.as_ref())?;
            return Ok(comparison.differences);
        }
        (TextOr::Map(_), Some(_)) => false,
        (TextOr::Text(_), Some(Trouble::NotStarted)) => true,
        (TextOr::Text(Refusal::Invalid), _) => trouble == Some(Trouble::Invalid),
        (TextOr::Text(Refusal::Failed), None) => observed.went_to_failure,
        (TextOr::Text(Refusal::Failed), Some(trouble)) => trouble == Trouble::RolledBack,
    };
    let expected = if let TextOr::Text(refusal) = expected { refusal.to_string() } else { "it to run".into() };
    Ok(if passed { Vec::new() } else { vec![format!("expected {expected}, but {}", observed.describe())] })
}

impl Observed {
    fn describe(&self) -> String {
        let sent: Vec<_> = self.routes.iter().map(|(name, files)| format!("{} to {name}", files.len())).collect();
        match &self.trouble {
            Some((Trouble::Invalid, cause)) => format!("the settings were refused:\n{cause}"),
            Some((Trouble::NotStarted, cause)) => format!("it could not start: {cause}"),
            Some((Trouble::RolledBack, cause)) => format!("it rolled back: {cause}"),
            None if sent.is_empty() => "it ran, and sent nothing".into(),
            None => format!("it ran, and sent {}", sent.join(", ")),
        }
    }
}

impl Runner<'_> {
    fn run_chain(&self, chain: &[&Link]) -> Result<Observed> {
        let (mut all, mut input) = (Observed::default(), rig::samples(&self.case.input, &self.sandbox)?);
        for (index, link) in chain.iter().enumerate() {
            let mut observed = self.run_link(link, std::mem::take(&mut input))?;
            let mut prefix = String::new();
            if let Some(next) = chain.get(index + 1) {
                let from = self.todays_name(link, next.from.as_deref().unwrap_or("success"));
                (input, prefix) = (observed.routes.remove(&from).unwrap_or_default(), format!("{}.", link.processor));
                observed.went_to_failure &= from != "failure";
            }
            all.routes.extend(observed.routes.into_iter().map(|(name, files)| (format!("{prefix}{name}"), files)));
            all.went_to_failure |= observed.went_to_failure;
            if observed.trouble.is_some() {
                return Ok(Observed { trouble: observed.trouble, ..all });
            }
        }
        Ok(all)
    }

    fn run_link(&self, link: &Link, input: Vec<Sample>) -> Result<Observed> {
        let troubled = |trouble, cause| Ok(Observed { trouble: Some((trouble, cause)), ..Observed::default() });
        let mut flow = self.flow(link);
        let definition = self.registry.find(&flow.root.processors[0].component.class);
        let needs_input = definition.is_some_and(|definition| definition.spec.input == Input::Required);
        let feed = (needs_input || !input.is_empty()).then(|| probes::add_feed(&mut flow, SUBJECT));
        let plan = |flow: &Flow| Plan::in_zone(flow, self.registry, &Overrides::new(), TimeZone::UTC);
        // The settings decide which relationships there are to connect.
        let routes =
            plan(&flow).reports.into_iter().filter(|report| report.id == SUBJECT).flat_map(|report| report.routes);
        let taps: Vec<_> = routes.map(|route| (probes::add_tap(&mut flow, SUBJECT, Some(&route)), route)).collect();
        let plan = plan(&flow);
        // Lacking a type is no verdict on its settings.
        if let Some(unknown) = flow.components().find(|component| self.registry.find(&component.class).is_none()) {
            bail!("there is no type `{}`; `millrace components` lists them", unknown.class);
        }
        if let problems @ [_, ..] = rig::problems(&plan, |_| true).as_slice() {
            return troubled(Trouble::Invalid, problems.join("\n"));
        }

        let engine = rig::engine(&Arc::default(), &self.clock, Mode::Manual, &plan)?;
        let has_input = !input.is_empty();
        if let Some(feed) = feed.filter(|_| has_input) {
            engine.enqueue(&feed, input)?;
        }
        if let Some(failure) = engine.start_all().pop() {
            return troubled(Trouble::NotStarted, failure.reason);
        }
        rig::bounded(&engine, || trigger(&engine, link.runs.unwrap_or(1), has_input))??;
        let Some(status) = engine.status().components.into_iter().find(|status| status.id == SUBJECT) else {
            bail!("the engine lost the processor");
        };
        if status.rollbacks > 0 {
            return troubled(
                Trouble::RolledBack,
                engine.bulletins().pop().map(|last| last.message).unwrap_or_default(),
            );
        }
        let mut routes = BTreeMap::from([("the holding queue".to_owned(), engine.drain_holding()?)]);
        for (tap, route) in taps {
            routes.insert(route, engine.drain(&tap)?);
        }
        routes.retain(|_, files| !files.is_empty());
        let went_to_failure = status.routes.iter().any(|route| route.failure && route.sent.count > 0);
        Ok(Observed { routes, went_to_failure, trouble: None })
    }

    fn flow(&self, link: &Link) -> Flow {
        let mut flow = Flow::default();
        let services = &mut flow.root.services;
        for (key, service) in &self.case.services {
            let component = self.component(key, &service.r#type, &service.properties, services);
            services.push(Service { component, disabled: false });
        }
        let component = Component {
            name: link.processor.clone(),
            annotation: link.annotation.as_deref().map(|text| self.sandbox.expand(text)),
            ..self.component(SUBJECT, &link.processor, &link.properties, services)
        };
        flow.root.processors.push(Processor { component, ..Processor::default() });
        flow
    }

    /// A component under today's names. Services that take the place of old properties are added to `services`.
    fn component(&self, id: &str, class: &str, properties: &OptionalTexts, services: &mut Vec<Service>) -> Component {
        let set =
            properties.iter().filter_map(|(name, value)| Some((name.clone(), self.sandbox.expand(value.as_ref()?))));
        let mut today = rewrite_component(self.version, class, set.collect(), &[]);
        services.append(&mut today.services);
        Component {
            id: id.into(),
            name: id.into(),
            class: today.class,
            properties: today.properties,
            notes: today.notes,
            nifi1: self.version.is_nifi1(),
            ..Component::default()
        }
    }

    fn todays_name(&self, link: &Link, relationship: &str) -> String {
        rewrite_component(self.version, &link.processor, Default::default(), &[relationship.into()])
            .relationships
            .concat()
    }

    /// Today's name for `relationship`, or for an earlier step's `Processor.relationship`.
    fn route_key(&self, chain: &[&Link], name: &str) -> String {
        let Some((last, earlier)) = chain.split_last() else { return name.into() };
        let of_earlier = earlier.iter().find_map(|link| {
            let relationship = name.strip_prefix(&link.processor)?.strip_prefix('.')?;
            Some(format!("{}.{}", link.processor, self.todays_name(link, relationship)))
        });
        of_earlier.unwrap_or_else(|| self.todays_name(last, name))
    }
}

fn trigger(engine: &Engine, least: u32, has_input: bool) -> Result<()> {
    let untaken = || {
        let status = engine.status();
        let queued =
            status.queues.iter().filter(|queue| queue.id == probes::feed_id(SUBJECT)).map(|queue| queue.depth.count);
        queued.sum::<u64>().saturating_sub(status.components.iter().map(|component| component.held as u64).sum())
    };
    let (mut count, mut idle, mut left) = (0, 0, untaken());
    while count < least || (left > 0 && idle < IDLE_TRIGGERS) {
        engine.trigger(SUBJECT)?;
        let before = std::mem::replace(&mut left, untaken());
        (count, idle) = (count + 1, if left < before { 0 } else { idle + 1 });
    }
    if has_input {
        // A bin that the last FlowFile filled may leave only now.
        engine.trigger(SUBJECT)?;
    }
    Ok(())
}
