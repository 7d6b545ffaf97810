//! `millrace run`: starting a flow, and ending it.

mod live;
mod summary;
mod watch;

use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use millrace_api::Value;
use millrace_control::Control;
use millrace_engine::{Engine, Mode, Plan};
use millrace_store::{RealDisk, Store};
use tracing_subscriber::filter::LevelFilter;

use self::{summary::Summary, watch::Watch};
use crate::{
    Exit, check,
    inputs::Inputs,
    registry,
    settings::{DEFAULT_DATA_DIR, Settings},
    signals::Signals,
    table::counted,
    terminal,
};

/// Runs a flow, and says what moved where
///
/// Without --until-idle or --for, it runs until it is interrupted. The exit code is 0 if every queue drained, 3 if data
/// is left, 2 if the flow cannot start, and 1 if the data folder failed.
#[derive(clap::Args)]
pub struct Arguments {
    /// A flow in any form
    flow: PathBuf,

    /// Ends when the sources have nothing more and nothing can move
    #[arg(long)]
    until_idle: bool,

    /// Stops the sources after this long, such as 30s or '5 mins'
    #[arg(long = "for", value_name = "TIME", value_parser = Duration::parse)]
    duration: Option<Duration>,

    /// With --until-idle, gives up after this long without progress
    #[arg(long, value_name = "TIME", value_parser = Duration::parse, default_value = "10 mins", requires = "until_idle")]
    timeout: Duration,

    /// First sends the FlowFiles of the holding queue back to where they were taken from
    #[arg(long)]
    release_held: bool,

    /// Opens a data folder whose journal is damaged, by undoing every commit from the damage on
    #[arg(long)]
    salvage: bool,
}

pub fn run(arguments: &Arguments, inputs: &Inputs, settings: &Settings) -> Result<Exit> {
    terminal::start_log(settings.log.unwrap_or(LevelFilter::INFO), settings.log_format);
    let registry = registry();
    let opened = inputs.open(&arguments.flow, &registry.catalogue(), settings)?;
    opened.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let plan = Plan::new(&opened.flow, &registry, &inputs.parameters()?);
    refuse_problems(arguments, &plan, inputs.unused_parameters(&opened.flow))?;

    let signals = Signals::listen().context("cannot listen for signals")?;
    let folder = match &settings.data_dir {
        Some(folder) => folder.clone(),
        None => default_data_dir(&arguments.flow)?,
    };
    let in_folder = || format!("the data folder {}", folder.display());
    ensure!(
        !Control::holds_flow(&folder).with_context(in_folder)?,
        "{} belongs to a server, whose flow it holds; use `millrace serve`, or another --data-dir",
        in_folder()
    );
    let mode = if arguments.until_idle { Mode::UntilIdle } else { Mode::Continuous };
    let engine = Arc::new(open_engine(&folder, mode, arguments.salvage, settings).with_context(in_folder)?);
    if !opened.flow.reporting_tasks.is_empty() {
        millrace_control::monitor_run(&engine, &opened.flow, &registry, &inputs.parameters()?, &folder);
    }
    engine.apply(&plan).with_context(in_folder)?;
    if arguments.release_held {
        tracing::info!(
            "Sent back {} from the holding queue.",
            counted(engine.release_held().with_context(in_folder)?, "FlowFile")
        );
    }
    let began = Instant::now();
    start(&engine, arguments)?;
    tracing::info!("{} is running, with its data in {}.", arguments.flow.display(), folder.display());

    let ending = Watch::new(&engine, arguments, &signals, plan.listeners().next().is_some()).until_the_end();
    let reasons = engine.status().queues;
    let closed = engine.shutdown();
    let (status, damaged) = (engine.status(), engine.store().damaged_pages());
    terminal::say(Summary {
        flow: &opened.flow,
        status: &status,
        reasons: &reasons,
        damaged: &damaged,
        ending,
        took: began.elapsed(),
        folder: &folder,
    })?;
    if let Some(cause) = engine.store().failure().or(closed.err().map(|error| error.to_string())) {
        let advice = "Nothing that was acknowledged is lost. Mend the disk, and run the flow again";
        terminal::tell(format_args!("error: {} failed: {cause}. {advice}.", in_folder()));
        return Ok(Exit::Failure);
    }
    let is_complete = status.is_drained() && damaged.is_empty() && ending != watch::Ending::NoProgress;
    Ok(if is_complete { Exit::Success } else { Exit::DataLeft })
}

/// Reports together everything that keeps the flow from starting.
fn refuse_problems(arguments: &Arguments, plan: &Plan, mut complaints: Vec<String>) -> Result<()> {
    if arguments.until_idle && arguments.duration.is_none() {
        let advice = "so it is never idle; say with --for how long it is to listen";
        complaints.extend(plan.listeners().map(|name| format!("{name} waits for data to come to it, {advice}")));
    }
    let blocking = plan.reports.iter().filter(|report| report.blocks_start).map(check::describe);
    let lines: Vec<_> = complaints.iter().map(|complaint| format!("  {complaint}")).chain(blocking).collect();
    ensure!(lines.is_empty(), "{} cannot start:\n{}", arguments.flow.display(), lines.join("\n"));
    Ok(())
}

/// Each flow file gets its own folder: queues go by their components' names, which two flows may share.
fn default_data_dir(flow: &Path) -> Result<PathBuf> {
    let (flow, here) = (std::path::absolute(flow)?, std::env::current_dir()?);
    let parts = flow.strip_prefix(&here).unwrap_or(&flow).components().filter_map(|part| match part {
        Component::Normal(name) => Some(name),
        Component::ParentDir => Some("(up)".as_ref()),
        _ => None,
    });
    Ok(Path::new(DEFAULT_DATA_DIR).join(parts.collect::<PathBuf>()))
}

fn open_engine(folder: &Path, mode: Mode, salvage: bool, settings: &Settings) -> std::io::Result<Engine> {
    let store = Store::open(Arc::new(RealDisk::open(folder)?), settings.store_options(salvage))?;
    Engine::new(store, settings.engine_options(mode))
}

fn start(engine: &Engine, arguments: &Arguments) -> Result<()> {
    let failures: String =
        engine.start_all().iter().map(|failure| format!("\n  {}: {}", failure.name, failure.reason)).collect();
    if !failures.is_empty() {
        bail!("{} cannot start:{failures}", arguments.flow.display());
    }
    Ok(())
}
