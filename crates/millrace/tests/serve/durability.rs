//! Edits of a flow that is moving data, and `kill -9` in the middle of them.

use std::{
    io::{Read, Write},
    net::TcpStream,
    sync::atomic::{AtomicU64, Ordering::SeqCst},
    thread,
};

use rustix::process::{Signal, kill_process};
use serde_json::json;

use super::harness::Served;
use crate::support::{Workspace, eventually};

const FILES: usize = 40;
const LINES: usize = 500;

/// Each line of a file in `in` is marked by the current version of `mark`, and ends up in a file in `out`.
const FLOW: &str = "
processors:
  read: {type: GetFile, properties: {Input Directory: in, Batch Size: 1}}
  split: {type: SplitText, properties: {Line Split Count: 1}, terminate: [original, failure]}
  mark: {type: ReplaceText, properties: {Replacement Strategy: Append, Replacement Value: ' 0'}, terminate: [failure]}
  merge: {type: MergeContent, properties: {Delimiter Strategy: Text, Demarcator: \"\\n\"}, terminate: [original, failure]}
  name: {type: UpdateAttribute, properties: {filename: '${uuid}'}}
  write: {type: PutFile, properties: {Directory: out}, terminate: [success, failure]}
connections:
  [read -> split, 'split [splits] -> mark', 'mark [success] -> merge', 'merge [merged] -> name', name -> write]
layout: {/mark: {id: mark}}";

/// Whether the server acknowledged the edit before it died.
fn try_edit(served: &Served, version: u64) -> bool {
    let config = json!({"properties": {"Replacement Value": format!(" {}", version + 1)}});
    let body = json!({"revision": {"version": version}, "component": {"config": config}}).to_string();
    let request = served.request("PUT /nifi-api/processors/mark", &[&served.bearer()], body.as_bytes());
    let mut status = [0; 12];
    let answered = TcpStream::connect(&served.address)
        .and_then(|mut stream| stream.write_all(&request).and_then(|()| stream.read_exact(&mut status)));
    answered.inspect(|()| assert_eq!(&status[9..], b"200")).is_ok()
}

fn delivered(workspace: &Workspace) -> Vec<usize> {
    let finished = workspace.list("out").into_iter().filter(|name| !name.starts_with('.'));
    let text = Vec::from_iter(finished.map(|name| workspace.read(&format!("out/{name}")))).join("\n");
    let mut numbers = Vec::from_iter(text.lines().map(|line| line.split_once(' ').unwrap().0.parse().unwrap()));
    numbers.sort();
    numbers
}

fn feed(workspace: &Workspace, file: usize) {
    workspace.write("next", String::from_iter((file * LINES..(file + 1) * LINES).map(|line| format!("{line}\n"))));
    std::fs::rename(workspace.path("next"), workspace.path(&format!("in/{file}"))).unwrap();
}

#[test]
fn editing_a_busy_processor_neither_loses_nor_repeats_data() {
    let workspace = Workspace::with(&[("flow.yaml", FLOW), ("in/.hidden", "")]);
    let served = Served::start(&workspace, &["flow.yaml"]);
    (0..FILES).for_each(|file| feed(&workspace, file));
    let mut version = 0;
    eventually("every line", || {
        assert!(try_edit(&served, version));
        version += 1;
        delivered(&workspace).len() >= FILES * LINES
    });
    assert!(delivered(&workspace) == Vec::from_iter(0..FILES * LINES));
}

#[test]
fn acknowledged_edits_and_all_data_survive_kills() {
    let workspace = Workspace::with(&[("flow.yaml", FLOW), ("in/.hidden", "")]);
    let acknowledged = AtomicU64::new(0);
    for round in 0..FILES / 5 {
        let served = Served::start(&workspace, &["flow.yaml"]);
        let mark = served.get("/processors/mark").has(200).json();
        let (version, last) = (mark["revision"]["version"].as_u64().unwrap(), acknowledged.load(SeqCst));
        assert!(version == last || version == last + 1, "{version} after {last}");
        assert_eq!(mark["component"]["config"]["properties"]["Replacement Value"], format!(" {version}"));
        assert_eq!(mark["component"]["state"], "RUNNING");
        acknowledged.store(version, SeqCst);
        thread::scope(|scope| {
            scope.spawn(|| {
                while try_edit(&served, acknowledged.load(SeqCst)) {
                    acknowledged.fetch_add(1, SeqCst);
                }
            });
            (0..5).for_each(|file| feed(&workspace, round * 5 + file));
            eventually("some edits", || acknowledged.load(SeqCst) > version + 3 * round as u64);
            kill_process(served.process.pid(), Signal::KILL).unwrap();
        });
    }
    let _served = Served::start(&workspace, &[]);
    eventually("every line", || {
        let mut numbers = delivered(&workspace);
        numbers.dedup();
        numbers.len() == FILES * LINES
    });
}
