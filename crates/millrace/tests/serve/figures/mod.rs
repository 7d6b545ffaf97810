//! Figures, predictions, history, metrics and diagnostics, through the API and the command line.

mod commands;
mod counts;

use serde_json::{Value, json};

use super::harness::Served;
use crate::support::{Workspace, eventually};

/// `q` fills for over an hour, and `jam` is full at once.
const FLOW: &str = "
processors:
  make: {type: GenerateFlowFile, every: 50 ms, properties: {Custom Text: abc}}
  burst: {type: GenerateFlowFile, every: 0 sec, properties: {Custom Text: abcd}}
  wait: {type: LogAttribute, state: disabled, terminate: [success]}
  broken: {type: PutFile}
funnels: [end]
remote-groups:
  far: {urls: 'http://localhost:1/nifi', inputs: [there]}
connections:
  - make -> end: {max-count: 100000}
  - burst -> wait: {max-count: 2}
layout: {/make -> end: {id: q}, /burst -> wait: {id: jam}, /make: {id: make}, /far: {id: far}}";

fn started(arguments: &[&str]) -> (Workspace, Served) {
    let workspace = Workspace::with(&[("flow.yaml", FLOW)]);
    let served = Served::start(&workspace, &[&["flow.yaml", "--status-history-step", "1s"], arguments].concat());
    served.start_flow();
    served.await_queue("jam", 2);
    (workspace, served)
}

/// Waits until a part of an answer is as wanted, and returns it.
#[track_caller]
fn await_answer(served: &Served, path: &str, part: &str, wanted: impl Fn(&Value) -> bool) -> Value {
    let mut found = Value::Null;
    eventually(path, || {
        found = served.get(path).has(200).json().pointer(part).cloned().unwrap_or_default();
        wanted(&found)
    });
    found
}

#[test]
fn a_filling_queue_has_a_prediction_everywhere() {
    let (_workspace, served) = started(&["--prediction-interval", "1 min", "--prediction-score", "0.5"]);
    let is_filling = |it: &Value| it["predictedMillisUntilCountBackpressure"].as_i64() > Some(0);
    let status = "/connectionStatus/aggregateSnapshot/predictions";
    assert_eq!(
        await_answer(&served, "/flow/connections/q/status", status, is_filling)["predictionIntervalSeconds"],
        60
    );
    let statistics = "/connectionStatistics/aggregateSnapshot";
    let statistics = await_answer(&served, "/flow/connections/q/statistics", statistics, is_filling);
    assert!(statistics["predictedCountAtNextInterval"].as_i64() > Some(0), "{statistics}");
    let mut events = super::events::Events::open(&served);
    events.next("status", |status| status["components"]["jam"]["millisUntilFull"] == 0).unwrap();
    events.next("status", |status| is_filling(&status["components"]["q"]["predictions"])).unwrap();
}

#[test]
fn prediction_can_be_turned_off_and_bad_settings_are_refused() {
    let workspace = Workspace::with(&[("flow.yaml", FLOW), ("millrace.toml", "[monitoring]\nprediction = false")]);
    let served = Served::start(&workspace, &["flow.yaml"]);
    served.get("/flow/connections/q/statistics").has(409).says("turned off");
    let status = served.get("/flow/connections/q/status").has(200).json();
    assert!(status["connectionStatus"]["aggregateSnapshot"]["predictions"].is_null());
    for (setting, value) in [("prediction-window", "1s"), ("prediction-score", "2"), ("status-history-retention", "1h")]
    {
        workspace.run(&["serve", &format!("--{setting}"), value]).exits(2).reports(&format!("{setting} must be"));
    }
}

#[test]
fn history_is_served_for_every_kind_and_outlives_a_kill() {
    let (workspace, served) = started(&[]);
    let (path, points) = ("/flow/connections/jam/status/history", "/statusHistory/aggregateSnapshots");
    let has_two = |point: &Value| point["statusMetrics"]["queuedCount"] == 2;
    let before = await_answer(&served, path, points, |points| points.as_array().unwrap().iter().any(has_two));
    drop(served);

    let served = Served::start(&workspace, &[]);
    let history = served.get(path).has(200).json()["statusHistory"].take();
    assert!(history["aggregateSnapshots"].as_array().unwrap().starts_with(before.as_array().unwrap()));
    assert_eq!(history["componentDetails"]["Source Name"], "burst");
    assert_eq!(served.get(&format!("{path}?start=0")).json()["statusHistory"]["stepMillis"], 30 * 60_000);
    for owner in ["flow/processors/make", "flow/process-groups/root", "flow/remote-process-groups/far", "controller"] {
        let history = served.get(&format!("/{owner}/status/history")).has(200).json()["statusHistory"].take();
        let metrics = history["aggregateSnapshots"][0]["statusMetrics"].as_object().unwrap();
        assert_eq!(metrics.len(), history["fieldDescriptors"].as_array().unwrap().len());
    }
    served.get("/flow/processors/jam/status/history").has(404);
}

#[test]
fn diagnostics_name_the_queues_and_the_limit() {
    let (_workspace, served) = started(&[]);
    let limits =
        await_answer(&served, "/flow/process-groups/root/bottlenecks", "/limits", |limits| limits[0].is_object());
    assert_eq!([&limits[0]["name"], &limits[0]["reason"]], ["wait", "DISABLED"]);
    let system = "/systemDiagnostics/aggregateSnapshot";
    let system = await_answer(&served, "/system-diagnostics", system, |it| it["largestQueues"][0]["id"] == "q");
    assert_eq!((&system["largestQueues"][1]["bytesQueued"], &system["maxTasks"].is_u64()), (&json!(8), &true));
    assert!(system["flowFileRepositoryStorageUsage"]["repositoryBytes"].as_u64() > Some(0));
    let remote = served.get("/flow/remote-process-groups/far/status").has(200).json();
    assert_eq!(remote["remoteProcessGroupStatus"]["targetUri"], "http://localhost:1/nifi");
    assert_eq!(served.get("/flow/status").json()["controllerStatus"]["inactiveRemotePortCount"], 1);
    served.send("GET /nifi-api/health/ready", &[], b"").has(200);
}

#[test]
fn metrics_need_a_token_and_can_be_selected() {
    let (_workspace, served) = started(&[]);
    served.send("GET /nifi-api/flow/metrics/prometheus", &[], b"").has(401);
    let samples = |query: &str| {
        let text = served.get(&format!("/flow/metrics/prometheus?{query}")).has(200).text();
        Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned))
    };
    let of_jam = samples("sampleLabelValue=jam");
    assert!(of_jam.iter().all(|line| line.contains(r#"component_name="success",component_id="jam","#)));
    for (name, value) in [("nifi_size_content_queued_total{", "} 8"), ("nifi_percent_used_count{", "} 100")] {
        assert!(of_jam.iter().any(|line| line.starts_with(name) && line.ends_with(value)), "{of_jam:#?}");
    }
    assert_eq!(samples("sampleName=nifi_amount_items_queued").len(), 3);
    assert_eq!(samples("sampleName=nifi_amount_items_queued&flowMetricsReportingStrategy=ALL_PROCESS_GROUPS").len(), 1);
    assert_eq!(samples("includedRegistries=CLUSTER&includedRegistries=VERSION_INFO").len(), 5);
    served.get("/flow/metrics/prometheus?sampleName=(").has(400).says("regular expression");
    served.get("/flow/metrics/prometheus?includedRegistries=NONE").has(400);
}
