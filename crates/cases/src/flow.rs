//! Runs a flow test: a whole flow, taken through the test's steps.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use jiff::{Timestamp, tz::TimeZone};
use millrace_api::Clock;
use millrace_engine::{Engine, Mode, Overrides, Plan, probes};
use millrace_flow::{Flow, OpenOptions, ScheduledState};

use crate::{
    Options, Suite,
    compare::Comparison,
    format::{Case, Moment, Step, TextOr},
    rig,
    sandbox::{self, Sandbox},
};

/// The key of the holding queue under `waiting`.
const HOLDING: &str = "holding queue";

/// The flow of the case at `index`, or else that of its file.
pub fn open(suite: &Suite, index: usize, options: Options<'_>) -> Result<Flow> {
    let (catalogue, number) = (&options.registry.catalogue(), index.to_string());
    let own = suite.file.cases[index].value.flow.as_ref().map(|source| (source, vec!["cases", &number, "flow"]));
    let (source, place) =
        own.or(suite.file.flow.as_ref().map(|source| (source, vec!["flow"]))).context("the test has no `flow`")?;
    Ok(match source {
        TextOr::Text(path) => {
            millrace_flow::open(
                &suite.path.with_file_name("").join(path),
                OpenOptions { catalogue, key: options.nifi_key },
            )?
            .flow
        }
        TextOr::Map(_) => suite.document.flow_at(&place, catalogue)?,
    })
}

/// The flow, with the connections that the steps need.
struct Harness<'a> {
    case: &'a Case,
    flow: Flow,
    sandbox: Sandbox,
    /// Connection ids, by their keys under `put` and under `routes`.
    feeds: BTreeMap<&'a str, String>,
    taps: BTreeMap<&'a str, String>,
}

pub fn run(case: &Case, flow: Flow, options: Options<'_>) -> Result<Vec<String>> {
    ensure!(case.steps.iter().any(|step| matches!(step, Step::Expect(_))), "the test has no `expect` step");
    let mut harness = Harness { case, flow, sandbox: Sandbox::new()?, feeds: BTreeMap::new(), taps: BTreeMap::new() };
    let began = case
        .clock
        .as_deref()
        .map(str::parse)
        .transpose()
        .context("`clock` is not a time such as 2024-03-05T07:00:00Z")?;
    let (disk, clock) = (Arc::default(), Clock::fake(began.unwrap_or_else(Timestamp::now).as_millisecond()));
    harness.sandbox.write(&case.files, clock.now())?;
    let plan = harness.prepare(options)?;
    let start = || {
        let engine = rig::engine(&disk, &clock, Mode::Stepped, &plan)?;
        let failures = engine.start_all().into_iter().map(|failure| format!("{}: {}", failure.name, failure.reason));
        let failures: Vec<_> = failures.collect();
        ensure!(failures.is_empty(), "the flow cannot start:\n{}", failures.join("\n"));
        rig::bounded(&engine, || engine.advance(Duration::ZERO))?;
        Ok(engine)
    };
    let mut engine = start()?;
    for (number, step) in (1..).zip(&case.steps) {
        if let Step::Restart = step {
            engine.shutdown()?;
            engine = start().with_context(|| format!("step {number}"))?;
        }
        let mut differences = rig::bounded(&engine, || harness.take(step, &engine, &clock))
            .flatten()
            .with_context(|| format!("step {number}"))?;
        if !differences.is_empty() {
            differences.insert(0, format!("at step {number}:"));
            let bulletins = engine.bulletins().into_iter().rev().take(5).rev();
            differences.extend(
                bulletins.map(|bulletin| format!("bulletin from {}: {}", bulletin.component_name, bulletin.message)),
            );
            return Ok(differences);
        }
    }
    Ok(Vec::new())
}

impl Harness<'_> {
    fn prepare(&mut self, options: Options<'_>) -> Result<Plan> {
        let Self { case, flow, sandbox, feeds, taps } = self;
        // They move no data, and may open a port.
        flow.reporting_tasks.clear();
        let catalogue = options.registry.catalogue();
        for (address, value) in &case.properties {
            flow.set_property(address, value.as_deref().map(|value| sandbox.expand(value)).as_deref(), &catalogue)?;
        }
        case.stopped.iter().try_for_each(|address| disable(flow, address))?;
        for step in &case.steps {
            let Step::Put(inputs) = step else { continue };
            for address in inputs.keys() {
                let component = flow.find(address)?.to_owned();
                // The flow's own queue has the flow's prioritizers and expiration.
                let own = flow.root.descendants().flat_map(|group| &group.connections);
                let own = own.filter(|own| own.destination == component && own.source != component);
                let own = own.map(|connection| connection.id.clone()).next();
                feeds.insert(address, own.unwrap_or_else(|| probes::add_feed(flow, &component)));
            }
        }

        let mut overrides: Overrides = options.parameters.clone();
        overrides.extend(case.parameters.iter().map(|(name, value)| (name.clone(), sandbox.expand(value))));
        overrides.insert(sandbox::PARAMETER.into(), sandbox.path.clone());
        let plan = |flow: &Flow| Plan::in_zone(flow, options.registry, &overrides, TimeZone::UTC);
        // A tap would hide that a relationship is not connected.
        let untapped = plan(flow);
        ensure!(
            untapped.can_start(),
            "the flow cannot start:\n{}",
            rig::problems(&untapped, |report| report.blocks_start).join("\n")
        );
        for step in &case.steps {
            let Step::Expect(moment) = step else { continue };
            for key in moment.routes.keys() {
                let (component, relationship) = outlet(flow, &untapped, key)?;
                taps.insert(key, probes::add_tap(flow, &component, relationship));
            }
        }
        Ok(plan(flow))
    }

    fn take(&self, step: &Step, engine: &Engine, clock: &Clock) -> Result<Vec<String>> {
        match step {
            Step::Put(inputs) => {
                for (address, inputs) in inputs {
                    engine.enqueue(&self.feeds[address.as_str()], rig::samples(inputs, &self.sandbox)?)?;
                    engine.advance(Duration::ZERO);
                }
            }
            Step::Write(files) => {
                self.sandbox.write(files, clock.now())?;
                engine.settle();
            }
            Step::Advance(span) => {
                engine.advance(span.0);
                engine.settle();
            }
            Step::Restart => {}
            Step::Expect(moment) => return self.compare(moment, engine),
        }
        Ok(Vec::new())
    }

    fn compare(&self, moment: &Moment, engine: &Engine) -> Result<Vec<String>> {
        let mut comparison = Comparison::new(self.case, &self.sandbox);
        for (key, tap) in &self.taps {
            comparison.route(key, moment.routes.get(*key).map_or(&[], Vec::as_slice), &engine.drain(tap)?);
        }
        comparison.files(moment.files.as_ref())?;

        let status = engine.status();
        let mut queues: Vec<_> = status.queues.iter().collect();
        let (mut differences, mut held) = (comparison.differences, 0);
        for (key, &expected) in &moment.waiting {
            if key == HOLDING {
                held = expected;
                continue;
            }
            let by_label = queues.iter().any(|queue| queue.label == *key);
            let component = if by_label { None } else { Some(self.flow.find(key)?) };
            let named = queues.extract_if(.., |queue| {
                if by_label { queue.label == *key } else { queue.destination.as_deref() == component }
            });
            let count: u64 = named.map(|queue| queue.depth.count).sum();
            differences
                .extend((count != expected).then(|| format!("{key}: expected {expected} waiting, found {count}")));
        }
        if status.holding.count != held {
            differences.push(format!("{HOLDING}: expected {held} waiting, found {}", status.holding.count));
        }
        for queue in queues.iter().filter(|queue| queue.depth.count > 0) {
            let reason = queue.reason.as_deref().unwrap_or_default();
            differences.push(format!("{}: expected 0 waiting, found {}: {reason}", queue.label, queue.depth.count));
        }
        Ok(differences)
    }
}

fn disable(flow: &mut Flow, address: &str) -> Result<()> {
    let (id, mut found) = (flow.find(address)?.to_owned(), false);
    flow.root.for_each_group_mut(&mut |group| {
        let processors = group.processors.iter_mut().map(|processor| (&processor.component.id, &mut processor.state));
        let ports = group.input_ports.iter_mut().chain(&mut group.output_ports).map(|port| (&port.id, &mut port.state));
        for (_, state) in processors.chain(ports).filter(|(candidate, _)| **candidate == id) {
            (*state, found) = (ScheduledState::Disabled, true);
        }
    });
    ensure!(found, "`{address}` is neither a processor nor a port, so it cannot be stopped");
    Ok(())
}

/// The id and relationship that a key under `routes` names.
fn outlet<'k>(flow: &Flow, plan: &Plan, key: &'k str) -> Result<(String, Option<&'k str>)> {
    let report = |id: &str| plan.reports.iter().find(|report| report.id == id);
    if let Some(port) = flow.find(key).ok().filter(|id| report(id).is_none()) {
        return Ok((port.into(), None));
    }
    let (id, relationship) = match flow.split_address(key, '.') {
        Err(millrace_flow::AddressError::NoOwner(_)) => bail!("`{key}` is neither a port nor PROCESSOR.RELATIONSHIP"),
        found => found?,
    };
    let routes = report(id).map_or(&[][..], |report| &report.routes);
    ensure!(routes.iter().any(|route| route == relationship), "`{key}`: the relationships are {}", routes.join(", "));
    Ok((id.into(), Some(relationship)))
}
