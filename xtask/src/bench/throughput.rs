//! How much goes through in a second, from the start of the process to its end.

use std::{fs, net::TcpListener, process::Command, thread::sleep, time::Duration};

use anyhow::{Context, Result, ensure};

use super::{
    inputs::{self, Digest, Rows},
    process::{Site, Usage},
};

const ROUNDS: usize = 3;

/// Describes the median of a few rounds. Each gives the units that it moved, and what that took.
fn median(unit: &str, round: impl Fn(&Site) -> Result<(u64, Usage)>) -> Result<String> {
    let mut rounds = (0..ROUNDS).map(|_| round(&Site::new()?)).collect::<Result<Vec<_>>>()?;
    let rate = |(units, usage): &(u64, Usage)| *units as f64 / usage.seconds;
    rounds.sort_by(|one, other| rate(one).total_cmp(&rate(other)));
    let middle @ (units, Usage { cpu_seconds, peak_megabytes, .. }) = &rounds[ROUNDS / 2];
    let cpu = cpu_seconds / *units as f64 * 1e6;
    Ok(format!("{:9.0} {unit}/s, {cpu:.2} µs of CPU each, {peak_megabytes:.0} MB", rate(middle)))
}

fn files(flow: &str, units: u64, unit: &str, rows: Rows, fill: impl Fn(&Site) -> Result<Digest>) -> Result<String> {
    median(unit, |site| {
        let (expected, usage) = (fill(site)?, site.run_until_idle(flow)?);
        site.check(rows, expected)?;
        Ok((units, usage))
    })
}

pub fn logs() -> Result<String> {
    files("logs", 5_000_000, "lines", Rows::Lines, |site| site.fill(500, inputs::log_lines))
}

pub fn json_split() -> Result<String> {
    files("json-split", 5_000_000, "orders", Rows::Lines, |site| site.fill(2000, inputs::orders))
}

pub fn small_files() -> Result<String> {
    files("move", 50_000, "files", Rows::Pieces, |site| site.fill(50_000, inputs::noise(1024)))
}

pub fn big_files() -> Result<String> {
    files("move", 2048, "MB", Rows::Pieces, |site| site.fill(16, inputs::noise(128_000_000)))
}

pub fn ingest() -> Result<String> {
    median("requests", |site| {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let running = site.start("ingest", &[&format!("--param=port={port}"), "--for=7 sec", "--until-idle"])?;
        let script = site.0.path().join("post.lua");
        fs::write(&script, format!("wrk.method = 'POST'\nwrk.body = '{:?}'\n", Vec::from_iter(0..45)))?;
        sleep(Duration::from_millis(500));
        let mut wrk = Command::new("wrk");
        wrk.args(["-t1", "-c64", "-d5s", "-s"]).arg(script).arg(format!("http://127.0.0.1:{port}/in"));
        let report = String::from_utf8(wrk.output().context("this benchmark needs wrk")?.stdout)?;
        let count = |text: Option<&str>| text.and_then(|text| text.trim().parse::<u64>().ok()).unwrap_or(0);
        let sent = count(report.lines().find_map(|line| Some(line.split_once(" requests in")?.0)));
        let answered = sent - count(report.lines().find_map(|line| Some(line.split_once("3xx responses:")?.1)));
        let usage = running.finish(0)?;
        ensure!(
            answered > 0 && site.output(Rows::Lines)?.rows >= answered,
            "not all of {answered} answered requests came out"
        );
        Ok((answered, Usage { seconds: 5.0, ..usage }))
    })
}
