//! Provenance: what it costs the `logs` flow, and how quickly it answers during that flow and after it.

use std::{
    fs, io,
    net::Shutdown,
    thread::{self, sleep},
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{
    inputs::{self, Rows},
    process::Site,
    serving::Served,
};

const LINES_IN_A_FILE: usize = 10_000;
/// A line has 3.9 events on average, so these files make 100 million.
const MANY_FILES: usize = 2570;
const FEW_FILES: usize = 500;
const ROUNDS: usize = 3;

impl Served {
    fn json(&self, route: &str, body: impl ToString) -> Result<Value> {
        Ok(serde_json::from_str(&self.call(route, body)?)?)
    }

    fn is_busy(&self, site: &Site) -> Result<bool> {
        Ok(fs::read_dir(site.0.path().join("in"))?.next().is_some()
            || self.json("GET /flow/status", "")?["controllerStatus"]["flowFilesQueued"] != 0)
    }

    /// Polls a search or a lineage while `goes_on`, and deletes it. Gives its last state, and the milliseconds to that.
    fn poll(&self, kind: &str, request: Value, goes_on: impl Fn(&Value) -> bool) -> Result<(Value, u128)> {
        let (path, began) = (if kind == "lineage" { "/provenance/lineage" } else { "/provenance" }, Instant::now());
        let mut state = self.json(&format!("POST {path}"), json!({kind: {"request": request}}))?[kind].take();
        let path = format!("{path}/{}", state["id"].as_str().context("no id")?);
        while state["finished"] == false && goes_on(&state) {
            sleep(Duration::from_millis(10));
            state = self.json(&format!("GET {path}"), "")?[kind].take();
        }
        let took = began.elapsed().as_millis();
        self.call(&format!("DELETE {path}"), "")?;
        ensure!(state["results"]["errors"] == json!([]), "{}", state["results"]["errors"]);
        Ok((state, took))
    }

    /// The first page's events, and its milliseconds.
    fn page(&self, key: &str, value: &str, size: usize) -> Result<(Value, u128)> {
        let (mut state, took) = self.poll("provenance", search(key, value, size), |_| true)?;
        Ok((state["results"]["provenanceEvents"].take(), took))
    }
}

fn search(key: &str, value: &str, size: usize) -> Value {
    json!({"searchTerms": {key: {"value": value}}, "maxResults": size, "summarize": true, "incrementalResults": false})
}

fn serve_logs(site: &Site) -> Result<Served> {
    rustix::fs::sync();
    Served::start(site, &["bench/logs.yaml", "--history-budget=10 GB"])
}

pub fn searches() -> Result<String> {
    let site = Site::new()?;
    let expected = site.fill(MANY_FILES, inputs::log_lines)?;
    let first_file = fs::read_to_string(site.0.path().join("in/0.dat"))?;
    let target = first_file.split(' ').nth(5).context("no address")?;
    let (served, mut lag) = (serve_logs(&site)?, 0);
    while served.is_busy(&site)? {
        // All that was committed up to the newest event that it finds could be found by the time of the answer.
        let newest = served.page("log.status", "500", 1)?.0[0]["eventMillis"].as_u64();
        let now = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64;
        lag = lag.max(newest.map_or(0, |time| now.saturating_sub(time)));
        sleep(Duration::from_secs(2));
    }
    site.check(Rows::Lines, expected)?;

    let mut report =
        format!("at full load, an event is found within {lag} ms. First page of 100 million events, in ms:");
    let (found, took) = served.page("log.target", target, 1000)?;
    let request = json!({"lineageRequestType": "FLOWFILE", "uuid": found[0]["flowFileUuid"]});
    let (lineage, tracing) = served.poll("lineage", request, |_| true)?;
    ensure!(lineage["results"]["nodes"][6].is_object(), "the lineage is {lineage}");
    report += &format!(" a rare value {took}, its lineage {tracing}");
    for (what, key, value) in [
        ("a scattered value", "log.size", "12345"),
        ("a common value", "log.status", "404"),
        ("a quiet component", "ComponentName", "get"),
        ("a busy component", "ComponentName", "extract"),
    ] {
        let (found, took) = served.page(key, value, 1000)?;
        ensure!(found[999].is_object(), "{key}={value} fills no page");
        report += &format!(", {what} {took}");
    }

    let scan = search("log.target", "*nowhere*", 1000);
    let (began, whole) = (Instant::now(), served.poll("provenance", scan.clone(), |_| true)?.1);
    let (halted, seen) = served.poll("provenance", scan, |state| state["percentCompleted"] == 0)?;
    let cancelling = began.elapsed().as_millis() - whole - seen;
    report += &format!("; a whole scan {whole}, cancelled at {}% in {cancelling}", halted["percentCompleted"]);
    let bytes = served.json("GET /provenance/retention", "")?["historyBytes"].as_f64().context("no size")?;
    Ok(format!("{report}. {:.1} bytes for each line", bytes / (MANY_FILES * LINES_IN_A_FILE) as f64))
}

/// `run` makes no index, so it is the measure of a server that does, and that has its busiest connection tapped.
pub fn cost() -> Result<String> {
    let round = |_| {
        let [plain, watched] = [Site::new()?, Site::new()?];
        plain.fill(FEW_FILES, inputs::log_lines)?;
        let expected = watched.fill(FEW_FILES, inputs::log_lines)?;
        let (plain, mut served) = (plain.run_until_idle("logs")?, serve_logs(&watched)?);
        let connections = served.json("GET /process-groups/root/connections", "")?["connections"].take();
        let splits =
            connections.as_array().and_then(|all| all.iter().find(|it| it["component"]["source"]["name"] == "split"));
        let id = splits.and_then(|it| it["id"].as_str()).context("no connection")?;
        let tap = served.send(&format!("GET /flowfile-queues/{id}/tap"), "")?;
        let usage = thread::scope(|scope| {
            scope.spawn(|| io::copy(&mut &tap, &mut io::sink()));
            let mut wait = || {
                while served.is_busy(&watched)? {
                    sleep(Duration::from_millis(50));
                }
                served.running.usage()
            };
            let usage = wait();
            tap.shutdown(Shutdown::Both).map_err(Into::into).and(usage)
        })?;
        watched.check(Rows::Lines, expected)?;
        Ok(plain.seconds / usage.0.seconds)
    };
    let mut ratios = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
    ratios.sort_by(f64::total_cmp);
    Ok(format!("with indexing and a tap, `logs` keeps {:.1}% of its throughput", ratios[ROUNDS / 2] * 100.0))
}
