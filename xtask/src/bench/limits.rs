//! Memory under huge loads, the time of a restart, and the cost of doing nothing.

use std::{
    io::{BufWriter, Write},
    thread::sleep,
    time::Duration,
};

use anyhow::{Result, ensure};

use super::{
    inputs::{self, Rows},
    process::{Site, Usage},
};

/// The exit code of a run that leaves data queued.
const DATA_LEFT: i32 = 3;

fn describe(usage: &Usage) -> String {
    format!("{:.1} s, {:.0} MB", usage.seconds, usage.peak_megabytes)
}

/// The process is killed as soon as the queue is full, so the restart has a journal to replay.
pub fn deep_queue() -> Result<String> {
    let site = Site::new()?;
    let mut running = site.start("deep-queue", &[])?;
    let mut filled = running.usage()?.0;
    loop {
        sleep(Duration::from_millis(500));
        let usage = running.usage()?.0;
        if usage.cpu_seconds - filled.cpu_seconds < 0.02 {
            break;
        }
        filled = usage;
    }
    drop(running);
    let restart = site.start("deep-queue", &["--until-idle"])?.finish(DATA_LEFT)?;
    let summary = site.summary()?;
    ensure!(summary.contains("10,000,000"), "the queue does not have ten million:\n{summary}");
    let restart = format!("{:.2} s, {:.0} MB", restart.seconds, restart.peak_megabytes);
    Ok(format!("ten million queued: {}; restart after a kill: {restart}", describe(&filled)))
}

pub fn huge_split() -> Result<String> {
    let site = Site::new()?;
    let expected = site.fill(1, |random, file, digest| {
        let mut file = BufWriter::new(file);
        for number in 0..10_000_000 {
            let line = format!("{number} {:032x}", random.u128(..));
            digest.add(line.as_bytes());
            writeln!(file, "{line}")?;
        }
        Ok(file.flush()?)
    })?;
    let usage = site.run_until_idle("huge-split")?;
    site.check(Rows::Lines, expected)?;
    Ok(format!("one file into ten million: {}", describe(&usage)))
}

pub fn huge_file() -> Result<String> {
    let site = Site::new()?;
    let (expected, usage) = (site.fill(1, inputs::noise(5_400_000_000))?, site.run_until_idle("move")?);
    site.check(Rows::Pieces, expected)?;
    Ok(format!("one file of 5 GB: {}", describe(&usage)))
}

pub fn idle() -> Result<String> {
    Ok(format!("polling an empty folder: {}", Site::new()?.start("logs", &[])?.idle_cost()?))
}
