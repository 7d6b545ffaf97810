//! Secrets: in no answer, no log and no file.

use std::fs;

use rustix::process::Signal;
use serde_json::json;
use walkdir::WalkDir;

use super::harness::{Served, serve};
use crate::support::{Running, Workspace};

/// Every secret starts with `hush`. The flow puts none of them into a FlowFile.
const FLOW: &str = "
parameters: {token: {sensitive: true, value: hush-parameter}, alias: '#{token}'}
services:
  proxy:
    type: StandardProxyConfigurationService
    properties: {Proxy Type: HTTP, Proxy Server Host: 127.0.0.1, Proxy Server Port: 1, Proxy User Name: ada, Proxy User Password: hush-service}
processors:
  call:
    type: InvokeHTTP
    properties: {HTTP URL: 'http://127.0.0.1:1/', Request Username: ada, Request Password: hush-property, X-Key: '#{token}'}
    sensitive: [X-Key]
  odd: {type: org.example.Odd, properties: {Key: hush-unknown}, sensitive: [Key]}
  set: {type: UpdateAttribute, properties: {broken: '${hush-broken:shout()}'}, sensitive: [broken]}
remote-groups: {far: {urls: 'http://127.0.0.1:1', proxy-password: hush-remote}}
layout: {/call: {id: call}, /odd: {id: odd}, /set: {id: set}, /proxy: {id: proxy}, /far: {id: far}}";

fn set_password(served: &Served, password: &str) {
    let config = json!({"properties": {"Request Password": password}});
    let revision = served.get("/processors/call").json()["revision"].take();
    let answer = served.put("/processors/call", json!({"revision": revision, "component": {"config": config}}));
    assert!(!answer.has(200).text().contains("hush"));
}

#[test]
fn no_answer_log_or_file_has_a_secret() {
    let workspace = Workspace::with(&[("flow.yaml", FLOW)]);
    let served = Served::start(&workspace, &["flow.yaml", "--log", "trace"]);
    ["hush-later", "hush-undone"].iter().for_each(|password| set_password(&served, password));
    let context = served.get("/flow/parameter-contexts").json()["parameterContexts"][0]["id"].take();
    let ids = ["root", "call", "odd", "set", "proxy", "far", context.as_str().unwrap()];

    let mut answers = vec![
        served.post("/flow/undo", json!({})).has(200),
        served.get("/process-groups/root/download?format=yaml").has(200),
        served.get("/flow/search-results?q=sh-").has(200),
        served.post("/process-groups/root/copy", json!({"processors": ["call", "odd", "set"]})).has(200),
        served.post("/expressions/evaluate", json!({"expression": "#{token} #{alias} ${#{token}}"})).has(200),
        served.post("/processors/set/preview", json!({})).has(200).says("not valid"),
        served.post("/processors/set/config/verification-requests", json!({"request": {}})).has(200),
    ];
    let document = served.get("/openapi.json").json();
    let readable = document["paths"].as_object().unwrap().iter().filter(|(_, methods)| methods["get"].is_object());
    for (path, _) in readable.filter(|(path, _)| *path != "/flow/events" && *path != "/openapi.json") {
        answers.extend(ids.map(|id| served.get(&path.replace("{id}", id).replace(['{', '}'], ""))));
    }
    assert!(answers.iter().filter(|answer| answer.text().contains("********")).count() > 8);
    for answer in answers {
        assert!(!answer.text().contains("hush"), "{}", answer.text());
    }

    served.process.stop(Signal::KILL).hides("hush");
    assert!(workspace.path("data/control.db-wal").exists());
    for file in WalkDir::new(workspace.path("data")).into_iter().map(|entry| entry.unwrap().into_path()) {
        // The reserve is 64 MB that is never written.
        if file.is_file() && !file.ends_with("reserve") {
            assert!(!String::from_utf8_lossy(&fs::read(&file).unwrap()).contains("hush"), "{}", file.display());
        }
    }
}

#[test]
fn a_secret_in_an_attribute_stays_hidden_when_its_processor_cannot_run() {
    let flow = "
processors:
  make:
    type: GenerateFlowFile
    every: 1 day
    properties: {note: hush-copied, loud: '${literal(\"hush\"):toUpper()}'}
    sensitive: [note, loud]
funnels: [end]
connections: [make -> end]
layout: {/make: {id: make}, /make -> end: {id: q}}";
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    let served = Served::start(&workspace, &["flow.yaml"]);
    let file = format!("/flowfile-queues/q/flowfiles/{}", served.await_queue("q", 1)[0]["uuid"].as_str().unwrap());
    let component = json!({"config": {"properties": {"Batch Size": "many"}}});
    served.put("/processors/make", json!({"revision": {"version": 0}, "component": component})).has(200);
    served.process.stop(Signal::TERM).exits(0);

    let served = Served::start(&workspace, &[]);
    let attributes = &served.get(&file).has(200).json()["flowFile"]["attributes"];
    assert_eq!([&attributes["note"], &attributes["loud"]], ["********"; 2]);
    assert_eq!(served.get("/flowfile-queues/q/flowfiles?contains=hush").json()["flowFileSummaries"], json!([]));
}

#[test]
fn a_lost_key_is_named_with_the_way_out() {
    let workspace = Workspace::with(&[("flow.yaml", FLOW)]);
    drop(Served::start(&workspace, &["flow.yaml", "--secrets-key-file", "elsewhere.key"]));
    let refused = Running::start(&mut serve(&workspace, &[])).wait().exits(2);
    refused.reports("secrets.key: the key to the flow's secrets is missing").reports("--forget-secrets");
    let served = Served::start(&workspace, &["--forget-secrets"]);
    served.get("/process-groups/root/needs").has(200).says("Request Password");
}
