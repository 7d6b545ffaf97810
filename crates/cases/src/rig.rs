//! The engine as tests run it.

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

/// One line for each problem of the components that `matters` picks.
pub fn problems(plan: &Plan, matters: fn(&millrace_engine::Report) -> bool) -> Vec<String> {
    let reports = plan.reports.iter().filter(|report| matters(report));
    reports.flat_map(|report| report.problems.iter().map(|problem| format!("{}: {problem}", report.name))).collect()
}
