//! `millrace serve`: its start, its edits beside a flow that runs flat out, and what it costs to watch.

use std::{
    fs,
    io::{self, Read, Write},
    net::TcpStream,
    thread::{self, sleep},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::process::{PASSWORD, Running, Site};

const GROUP_SIZE: usize = 1000;
const EDITS: usize = 200;
const TURNS: usize = 15;

pub struct Served {
    pub running: Running,
    address: String,
    token: String,
    start_seconds: f64,
}

impl Served {
    /// Its start lasts until it has answered a login.
    pub fn start(site: &Site, flow: &[&str]) -> Result<Self> {
        let mut running = site.launch(&[&["serve", "--http", "--listen=127.0.0.1:0"], flow].concat())?;
        while !site.summary()?.ends_with('\n') {
            ensure!(!running.usage()?.1, "the server ended");
            sleep(Duration::from_millis(1));
        }
        let address = site.summary()?.split('/').nth(2).context("no address")?.into();
        let mut served = Self { running, address, token: String::new(), start_seconds: 0.0 };
        served.token = served.call("POST /access/token", format!("username=admin&password={PASSWORD}"))?;
        served.start_seconds = served.running.usage()?.0.seconds;
        Ok(served)
    }

    pub fn send(&self, route: &str, body: &str) -> Result<TcpStream> {
        let (route, token, length) = (route.replacen(' ', " /nifi-api", 1), &self.token, body.len());
        let kind = if body.starts_with('{') { "json" } else { "x-www-form-urlencoded" };
        let head = format!("Host: localhost\r\nAuthorization: Bearer {token}\r\nContent-Type: application/{kind}");
        let mut stream = TcpStream::connect(&self.address)?;
        stream.write_all(format!("{route} HTTP/1.0\r\n{head}\r\nContent-Length: {length}\r\n\r\n{body}").as_bytes())?;
        Ok(stream)
    }

    pub fn call(&self, route: &str, body: impl ToString) -> Result<String> {
        let mut answer = String::new();
        self.send(route, &body.to_string())?.read_to_string(&mut answer)?;
        ensure!(answer.starts_with("HTTP/1.0 2"), "{route}: {answer}");
        Ok(answer.split_once("\r\n\r\n").context("no body")?.1.into())
    }

    /// Does the work while a canvas shows a group.
    fn watched<T>(&self, group: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let stream = self.send(&format!("GET /flow/events?group={group}"), "")?;
        thread::scope(|scope| {
            scope.spawn(|| io::copy(&mut &stream, &mut io::sink()));
            let done = work();
            stream.shutdown(std::net::Shutdown::Both)?;
            done
        })
    }

    /// The median and the 99th percentile of the time that each takes, in milliseconds.
    fn time(&self, request: impl Fn(usize) -> (String, Value)) -> Result<String> {
        let mut times = Vec::new();
        for round in 0..EDITS {
            let ((route, body), began) = (request(round), Instant::now());
            self.call(&route, body)?;
            times.push(began.elapsed().as_secs_f64() * 1000.0);
            sleep(Duration::from_millis(10));
        }
        times.sort_by(f64::total_cmp);
        Ok(format!("{:.0}/{:.0}", times[EDITS / 2], times[EDITS * 99 / 100 - 1]))
    }

    fn time_edits(&self, group: &str) -> Result<String> {
        let entity = |component| json!({"revision": {"version": 0, "clientId": "bench"}, "component": component});
        let change = |component| ("PUT /processors/tag".to_owned(), entity(component));
        let add = (format!("POST /process-groups/{group}/processors"), entity(json!({"type": "UpdateAttribute"})));
        self.watched(group, || {
            let drag = self.time(|round| change(json!({"position": {"x": round, "y": 0}})))?;
            let set = self.time(|round| change(json!({"config": {"properties": {"round": round.to_string()}}})))?;
            let (add, undo) = (self.time(|_| add.clone())?, self.time(|_| ("POST /flow/undo".into(), json!({})))?);
            Ok(format!("median/p99 ms: drag {drag}, change a busy processor {set}, add {add}, undo {undo}"))
        })
    }

    /// FlowFiles in a second, by the five-minute figure, so the server must be younger than that.
    fn rate(&self) -> Result<f64> {
        let count = || {
            let status: Value = serde_json::from_str(&self.call("GET /flow/processors/tag/status", "")?)?;
            status["processorStatus"]["aggregateSnapshot"]["flowFilesIn"].as_f64().context("no figure")
        };
        let (before, began) = (count()?, Instant::now());
        sleep(Duration::from_secs(1));
        Ok((count()? - before) / began.elapsed().as_secs_f64())
    }

    /// The rate drifts by more than a canvas costs, so it takes the median of short turns, and also the canvas's CPU.
    fn canvas_cost(&self, group: &str) -> Result<String> {
        let turn = |_| Ok(self.watched(group, || self.rate())? / self.rate()?);
        let mut ratios = (0..TURNS).map(turn).collect::<Result<Vec<_>>>()?;
        ratios.sort_by(f64::total_cmp);
        let share = self.watched(group, || self.running.cpu_share("server", Duration::from_secs(16)))?;
        let (kept, share) = (ratios[TURNS / 2] * 100.0, share * 100.0);
        Ok(format!("an open canvas takes {share:.2}% of the CPU used, and leaves {kept:.1}% of the throughput"))
    }
}

/// The busy flow, beside 20 groups that are each a ring of 1,000 running processors. It is the second start on them.
fn large_instance(site: &Site) -> Result<Served> {
    let mut flow = fs::read_to_string("bench/busy.yaml")?.replace("layout: {", "layout: {/g0: {id: g0}, ");
    flow += "groups:\n";
    for group in 0..20 {
        flow += &format!("  g{group}:\n    processors:\n");
        let step = "{type: UpdateAttribute, properties: {name: '${filename:toUpper()}'}}";
        flow.extend((0..GROUP_SIZE).map(|number| format!("      s{number}: {step}\n")));
        flow += "    connections:\n";
        flow.extend((0..GROUP_SIZE).map(|number| format!("      - s{number} -> s{}\n", (number + 1) % GROUP_SIZE)));
    }
    let path = site.0.path().join("large.yaml");
    fs::write(&path, flow)?;
    drop(Served::start(site, &[&path.to_string_lossy()])?);
    Served::start(site, &[])
}

pub fn idle() -> Result<String> {
    let site = Site::new()?;
    let mut served = Served::start(&site, &["bench/logs.yaml"])?;
    served.call("GET /flow/process-groups/root", "")?;
    let start = served.start_seconds;
    Ok(format!("first start: {start:.2} s; then {}", served.running.idle_cost()?))
}

pub fn edits() -> Result<String> {
    Served::start(&Site::new()?, &["bench/busy.yaml"])?.time_edits("root")
}

pub fn canvas() -> Result<String> {
    Served::start(&Site::new()?, &["bench/busy.yaml"])?.canvas_cost("root")
}

pub fn large_edits() -> Result<String> {
    let site = Site::new()?;
    let mut served = large_instance(&site)?;
    let (start, memory) = (served.start_seconds, served.running.usage()?.0.peak_megabytes);
    Ok(format!("20,000 processors start in {start:.2} s, {memory:.0} MB; {}", served.time_edits("g0")?))
}

pub fn large_canvas() -> Result<String> {
    large_instance(&Site::new()?)?.canvas_cost("g0")
}
