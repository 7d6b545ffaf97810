//! The live events.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    net::TcpStream,
    time::Instant,
};

use rustix::process::Signal;
use serde_json::{Value, json};

use super::harness::Served;
use crate::support::{PATIENCE, Workspace};

const FLOW: &str = "
processors:
  read: {type: GetFile, properties: {Input Directory: in}}
  warn: {type: LogMessage, properties: {Log Level: warn, Log Message: 'saw ${filename}'}}
  idle: {type: PutFile}
funnels: [end]
connections: [read -> warn, warn -> end]
layout: {/warn -> end: {id: q}, /warn: {id: warn}, /idle: {id: idle}}";

pub struct Events(Lines<BufReader<TcpStream>>);

impl Events {
    pub fn open(served: &Served) -> Self {
        let mut stream = served.connect();
        stream.write_all(&served.request("GET /nifi-api/flow/events?group=root", &[&served.bearer()], b"")).unwrap();
        Self(BufReader::new(stream).lines())
    }

    /// The next event of this name that is `wanted`, or `None` at the end of the stream.
    pub fn next(&mut self, name: &str, wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            assert!(Instant::now() < deadline, "waited in vain for the event {name}");
            if self.0.next()?.unwrap() == format!("event: {name}") {
                let data = serde_json::from_str(self.0.next()?.unwrap().strip_prefix("data: ").unwrap()).unwrap();
                if wanted(&data) {
                    return Some(data);
                }
            }
        }
    }
}

fn started() -> (Workspace, Served, Events) {
    let workspace = Workspace::with(&[("flow.yaml", FLOW), ("in/.hidden", "")]);
    let served = Served::start(&workspace, &["flow.yaml"]);
    served.start_flow();
    let mut events = Events::open(&served);
    events.next("flow", |_| true).unwrap();
    (workspace, served, events)
}

#[test]
fn figures_and_bulletins_come_as_data_moves() {
    let (workspace, served, mut events) = started();
    let first = events.next("status", |_| true).unwrap();
    assert_eq!((&first["components"]["q"], &first["components"]["idle"]["runStatus"]), (&json!({}), &json!("Invalid")));
    assert_eq!(first["instance"]["runningCount"], 2);

    workspace.write("a.txt", "abc");
    std::fs::rename(workspace.path("a.txt"), workspace.path("in/a.txt")).unwrap();
    let moved = events.next("status", |status| status["components"]["q"]["bytesQueued"] == 3).unwrap();
    assert!(moved["components"]["idle"].is_null(), "{moved}");
    let bulletin = &Events::open(&served).next("bulletins", |_| true).unwrap()["bulletins"][0];
    assert_eq!([&bulletin["sourceId"], &bulletin["level"], &bulletin["message"]], ["warn", "WARNING", "saw a.txt"]);
    assert_eq!(bulletin["groupIds"], json!([served.get("/process-groups/root").json()["id"]]));
    served.get("/flow/events?group=nothing").has(404);
}

#[test]
fn an_edit_by_somebody_else_is_told() {
    let (_workspace, served, mut events) = started();
    served.put("/processors/warn/run-status", json!({"revision": {"version": 1}, "state": "STOPPED"})).has(200);
    events.next("flow", |_| true).unwrap();
    assert_eq!(events.next("status", |_| true).unwrap()["components"]["warn"]["runStatus"], "Stopped");
}

#[test]
fn a_stream_ends_with_its_session_and_with_the_server() {
    let (_workspace, mut served, mut events) = started();
    served.delete("/access/logout").has(200);
    assert_eq!(events.next("flow", |_| false), None);

    served.token = served.log_in(super::harness::PASSWORD, &[]).text();
    let mut events = Events::open(&served);
    events.next("status", |_| true).unwrap();
    served.process.stop(Signal::TERM).exits(0);
    assert_eq!(events.next("flow", |_| false), None);
}
