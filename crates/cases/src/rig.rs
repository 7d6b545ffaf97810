//! The engine as tests run it, and the connections that they add to a flow to feed and watch it.

use std::{
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::{Result, ensure};
use millrace_api::Clock;
use millrace_engine::{Engine, Mode, Options, Plan, Sample};
use millrace_flow::{Connection, Flow, Funnel, QueueLimits};
use millrace_store::{SimulatedDisk, Store};

use crate::{format::Input, sandbox::Sandbox};

pub const DEFAULT_ATTRIBUTES: [(&str, &str); 2] = [("filename", "input"), ("path", "./")];

/// Real time, after which a step is taken to be endless.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn engine(disk: &Arc<SimulatedDisk>, clock: &Clock, mode: Mode, plan: &Plan) -> Result<Engine> {
    let store = Store::open(disk.clone(), millrace_store::Options { reserve_bytes: 0, ..Default::default() })?;
    let engine = Engine::new(store, Options { mode, clock: clock.clone(), ..Options::default() })?;
    engine.apply(plan)?;
    Ok(engine)
}

/// Runs `work`, which waits for the engine, and stops the engine if that never ends.
pub fn bounded<T>(engine: &Engine, work: impl FnOnce() -> T) -> Result<T> {
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let watch = scope.spawn(move || {
            let overdue = ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout);
            overdue.then(|| engine.shutdown())
        });
        let result = work();
        drop(working);
        ensure!(
            watch.join().is_ok_and(|stopped| stopped.is_none()),
            "the flow was still busy after {} seconds; does data go round a loop?",
            PATIENCE.as_secs()
        );
        Ok(result)
    })
}

pub fn samples(inputs: &[Input], sandbox: &Sandbox) -> Result<Vec<Sample>> {
    let sample = |input: &Input| {
        let defaults = DEFAULT_ATTRIBUTES.iter().map(|&(name, value)| (name.into(), value.into()));
        let given = input.attributes.iter().map(|(name, value)| (name.clone(), sandbox.expand(value)));
        Ok(Sample { attributes: defaults.chain(given).collect(), content: input.content()?.into() })
    };
    inputs.iter().map(sample).collect()
}

pub fn feed_id(component: &str) -> String {
    format!("feed {component}")
}

/// Adds a connection into a component, and returns its id.
pub fn add_feed(flow: &mut Flow, component: &str) -> String {
    let id = feed_id(component);
    add_connection(flow, Connection { id, destination: component.into(), ..Connection::default() })
}

/// Adds a connection that collects what a port, or a processor's relationship, sends. Returns its id.
pub fn add_tap(flow: &mut Flow, component: &str, relationship: Option<&str>) -> String {
    let id = format!("tap {component} {}", relationship.unwrap_or_default());
    let relationships = relationship.into_iter().map(str::to_owned).collect();
    add_connection(flow, Connection { id, source: component.into(), relationships, ..Connection::default() })
}

/// The open end gets a funnel, which never runs. In the root group, the queue holds up no group's batch.
fn add_connection(flow: &mut Flow, mut connection: Connection) -> String {
    let (id, funnel) = (connection.id.clone(), format!("end of {}", connection.id));
    let open_end = if connection.source.is_empty() { &mut connection.source } else { &mut connection.destination };
    open_end.clone_from(&funnel);
    connection.limits = QueueLimits { max_count: 0, max_size: "0 B".into(), ..QueueLimits::default() };
    if flow.root.connections.iter().all(|known| known.id != id) {
        flow.root.funnels.push(Funnel { id: funnel, ..Funnel::default() });
        flow.root.connections.push(connection);
    }
    id
}

/// One line for each problem of the components that `matters` picks.
pub fn problems(plan: &Plan, matters: fn(&millrace_engine::Report) -> bool) -> Vec<String> {
    let reports = plan.reports.iter().filter(|report| matters(report));
    reports.flat_map(|report| report.problems.iter().map(|problem| format!("{}: {problem}", report.name))).collect()
}
