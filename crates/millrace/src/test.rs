//! `millrace test`

use std::{env, os::unix::process::CommandExt, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use millrace_cases::{Suite, Verdict};
use tracing_subscriber::filter::LevelFilter;

use crate::{
    Exit,
    inputs::Inputs,
    registry,
    settings::Settings,
    table::{counted, grouped},
    terminal::{self, one_line, say},
};

/// Runs flow tests, component cases and expression cases
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of cases, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Runs only the cases whose names contain this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
}

#[derive(Default)]
struct Tally {
    passed: u64,
    failed: u64,
}

pub fn test(arguments: &Arguments, inputs: &Inputs, settings: &Settings) -> Result<Exit> {
    ensure!(!inputs.has_properties(), "a test sets properties with its own `properties` key");
    restart_in_utc()?;
    terminal::start_log(settings.log.unwrap_or(LevelFilter::OFF), settings.log_format);
    let (registry, parameters) = (registry(), inputs.parameters()?);
    let options = millrace_cases::Options {
        registry: &registry,
        filter: arguments.filter.as_deref().unwrap_or_default(),
        parameters: &parameters,
        nifi_key: settings.nifi_key.as_deref(),
    };
    let (mut total, mut unreadable) = (Tally::default(), 0);
    for suite in arguments.paths.iter().flat_map(|path| Suite::find(path)) {
        match suite {
            Ok(suite) => {
                let tally = report(&suite, suite.run(options))?;
                total = Tally { passed: total.passed + tally.passed, failed: total.failed + tally.failed };
            }
            Err(error) => {
                unreadable += 1;
                say(format_args!("FAIL  {error:#}"))?;
            }
        }
    }
    ensure!(total.passed + total.failed + unreadable > 0, "no cases were found");
    let files =
        if unreadable > 0 { format!("; {} could not be read", counted(unreadable, "file")) } else { String::new() };
    say(format_args!("\n{} passed, {} failed{files}", grouped(total.passed), grouped(total.failed)))?;
    Ok(if total.failed + unreadable == 0 { Exit::Success } else { Exit::Failure })
}

fn report(suite: &Suite, verdicts: impl Iterator<Item = Verdict>) -> Result<Tally> {
    let (mut tally, path) = (Tally::default(), suite.path.display());
    for Verdict { name, line, differences } in verdicts {
        if differences.is_empty() {
            tally.passed += 1;
        } else {
            tally.failed += 1;
            let details = differences.join("\n").replace('\n', "\n        ");
            say(format_args!("FAIL  {path}:{line}: {}\n        {details}", one_line(&name)))?;
        }
    }
    if tally.failed == 0 && tally.passed > 0 {
        say(format_args!("ok    {path}: {}", counted(tally.passed, "case")))?;
    }
    Ok(tally)
}

/// Cases hold in UTC. The zone comes from the environment, which a running program cannot safely change.
fn restart_in_utc() -> Result<()> {
    if env::var_os("TZ").is_some_and(|zone| zone == "UTC") {
        return Ok(());
    }
    Err(Command::new(env::current_exe()?).args(env::args_os().skip(1)).env("TZ", "UTC").exec())
        .context("cannot restart in UTC")
}
