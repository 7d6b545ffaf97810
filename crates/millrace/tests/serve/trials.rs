//! Evaluating expressions, and previews.

use serde_json::{Value, json};

use super::harness::Served;
use crate::support::Workspace;

const FLOW: &str = "
parameters: {city: London, key: {sensitive: true, value: hunter22}}
processors:
  make:
    type: GenerateFlowFile
    every: 1 day
    properties: {Custom Text: \"one\\ntwo\", name: ada, password: swordfish}
  replace:
    type: ReplaceText
    every: 1 day
    properties: {Search Value: one, Replacement Value: '#{city}'}
  split: {type: SplitText, properties: {Line Split Count: 1}}
  merge: {type: MergeContent, properties: {Minimum Number of Entries: 100}}
  count:
    type: UpdateAttribute
    properties: {Store State: Store state locally, Stateful Variables Initial Value: 0, n: \"${getStateValue('n'):plus(1)}\"}
  write: {type: PutFile, properties: {Directory: out}}
  fetch: {type: FetchFile, properties: {File to Fetch: flow.yaml, Completion Strategy: Delete File}}
  get: {type: GetFile, properties: {Input Directory: .}}
funnels: [end]
connections: [make -> count, count -> end]
layout:
  {/count -> end: {id: q}, /make: {id: make}, /replace: {id: replace}, /split: {id: split}, /merge: {id: merge},
   /count: {id: count}, /write: {id: write}, /fetch: {id: fetch}, /get: {id: get}}";

fn started() -> (Workspace, Served) {
    let workspace = Workspace::with(&[("flow.yaml", FLOW)]);
    let served = Served::start(&workspace, &["flow.yaml"]);
    served.start_flow();
    served.await_queue("q", 1);
    (workspace, served)
}

fn preview(served: &Served, id: &str, request: Value) -> Value {
    served.post(&format!("/processors/{id}/preview"), request).has(200).json()
}

/// Each output as its relationship and its content in base64.
fn outputs(preview: &Value) -> Vec<String> {
    assert_eq!(preview["problems"], json!([]));
    let describe = |output: &Value| format!("{} {}", output["relationship"], output["base64"]).replace('"', "");
    preview["outputs"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn an_expression_sees_a_queued_flow_file_and_parameters_but_no_secret() {
    let (_workspace, served) = started();
    let evaluate = |expression: &str, file: Value| {
        served.post("/expressions/evaluate", json!({"expression": expression, "flowFile": file})).has(200).json()
    };
    let queued = || json!({"connectionId": "q"});
    assert_eq!(evaluate("${name:toUpper()} ${fileSize} #{city}", queued())["value"], "ADA 7 London");
    assert_eq!(evaluate("${n:plus(1)}", json!({"attributes": {"n": "41"}}))["value"], "42");
    let secrets = "#{key} [${#{key}:toUpper()}] ${password:toUpper()} [${MILLRACE_ADMIN_PASSWORD}]";
    assert_eq!(evaluate(secrets, queued())["value"], "******** [] ******** []");

    let mistake = &evaluate("😀#{city} ${name:shout()}", Value::Null)["error"];
    assert!(mistake["message"].as_str().unwrap().contains("shout"), "{mistake}");
    assert_eq!(mistake["start"], 17);
    assert_eq!(evaluate("a #{town}", Value::Null)["error"]["start"], 2);
    assert!(evaluate("${literal(1):divide(0)}", Value::Null)["error"]["message"].is_string());
}

#[test]
fn a_preview_takes_unsaved_properties_and_leaves_the_queue_and_the_state_alone() {
    let (_workspace, served) = started();
    let queued = json!({"connectionId": "q"});
    assert_eq!(outputs(&preview(&served, "replace", json!({"flowFile": queued}))), ["success TG9uZG9uCnR3bw=="]);
    let unsaved = json!({"properties": {"Replacement Value": "${name}"}, "flowFile": {"attributes": {"name": "abc"}, "text": "one"}});
    assert_eq!(outputs(&preview(&served, "replace", unsaved)), ["success YWJj"]);
    for _ in 0..2 {
        let counted = preview(&served, "count", json!({"flowFile": queued}));
        let attributes = &counted["outputs"][0]["attributes"];
        assert_eq!((&attributes["n"], &attributes["password"]), (&json!("2"), &json!("********")));
    }
    served.await_queue("q", 1);
}

#[test]
fn a_preview_runs_sources_flushes_bins_and_shows_the_first_of_many() {
    let (_workspace, served) = started();
    assert_eq!(outputs(&preview(&served, "make", json!({}))), ["success b25lCnR3bw=="]);
    assert_eq!(
        outputs(&preview(&served, "merge", json!({"flowFile": {"text": "abc"}}))),
        ["merged YWJj", "original YWJj"]
    );
    let many = preview(&served, "split", json!({"flowFile": {"text": ("x".repeat(999) + "\n").repeat(500)}}));
    assert_eq!((outputs(&many).len(), &many["outputCount"]), (100, &json!(501)));
    assert_eq!((&many["input"]["size"], &many["input"]["truncated"]), (&json!(500_000), &json!(true)));
}

#[test]
fn a_preview_says_what_is_wrong_and_never_touches_the_outside() {
    let (workspace, served) = started();
    for (value, problem) in [("${name:shout()}", "shout"), ("#{key}", "key")] {
        let refused = preview(&served, "count", json!({"properties": {"x": value}}));
        assert!(refused["problems"][0].as_str().unwrap().contains(problem) && refused["outputCount"] == 0, "{refused}");
    }
    let failed = preview(&served, "count", json!({"properties": {"x": "${literal(1):divide(0)}"}}));
    assert!(
        failed["outputs"][0]["relationship"] == "failure" && failed["bulletins"][0]["message"].is_string(),
        "{failed}"
    );
    for id in ["write", "fetch", "get"] {
        served.post(&format!("/processors/{id}/preview"), json!({})).has(409).says("cannot be previewed");
    }
    assert_eq!(workspace.list(""), ["data", "flow.yaml"]);
}
