//! Run states, figures, state and bulletins.

use super::*;

#[test]
fn a_running_processor_is_changed_but_not_deleted() {
    let api = Api::start();
    let (source, connection) = api.source(ROOT, "one");
    assert_eq!(api.set(&source, "RUNNING").has(200).json()["status"]["runStatus"], "Running");
    api.await_value(&connection, "/status/aggregateSnapshot/queued", json!("1 (3 bytes)"));
    api.await_value(&source, "/status/aggregateSnapshot/flowFilesOut", json!(1));
    let changed = api.change(&source, json!({"config": {"properties": {"Custom Text": "two"}}})).has(200).json();
    assert_eq!(changed["component"]["state"], "RUNNING");

    api.remove(&source).has(409).says("is running");
    api.set(&source, "STOPPED").has(200);
    api.remove(&source).has(409).says("holds data");
    api.remove(&format!("/funnels/{}", api.read(&connection)["destinationId"].as_str().unwrap()))
        .has(409)
        .says("destination");
}

#[test]
fn a_processor_runs_once_and_stays_stopped() {
    let api = Api::start();
    let (source, connection) = api.source(ROOT, "one");
    assert_eq!(api.set(&source, "RUN_ONCE").has(200).json()["component"]["state"], "STOPPED");
    api.await_value(
        &format!("/flow{connection}/status"),
        "/connectionStatus/aggregateSnapshot/flowFilesQueued",
        json!(1),
    );
    assert_eq!(api.read("/flow/status")["controllerStatus"]["queued"], "1 / 3 bytes");
    assert_eq!(api.delete(&format!("{source}/threads")).has(200).json()["status"]["runStatus"], "Stopped");
}

#[test]
fn a_group_starts_what_can_run() {
    let api = Api::start();
    let group = api.group(ROOT, "inner");
    let (invalid, disabled) = (api.processor(&group, "GetFile", json!({})), api.source(&group, "off").0);
    let source = api.source(&group, "on").0;
    api.set(&disabled, "DISABLED").has(200);
    let start = json!({"state": "RUNNING", "components": {id(&invalid): api.revision(&invalid)}});
    api.put(&format!("/flow{group}"), start).has(409).says("Input Directory");
    api.put(&format!("/flow{ROOT}"), json!({"state": "RUNNING"})).has(200);
    let counts = |entity: Value| {
        ["running", "stopped", "invalid", "disabled"].map(|state| entity[format!("{state}Count")].clone())
    };
    assert_eq!(counts(api.read(&group)), [1, 0, 1, 1]);

    let details =
        api.post("/processors/run-status-details/queries", json!({"processorIds": [id(&source), id(&invalid)]}));
    let details = details.has(200).json();
    assert_eq!(each(&details["runStatusDetails"], "/runStatusDetails/runStatus"), json!(["Running", "Invalid"]));

    let chosen = json!({id(&source): api.revision(&source), id(&disabled): api.revision(&disabled)});
    api.put(&format!("/flow{group}"), json!({"state": "STOPPED", "components": chosen})).has(200);
    assert_eq!(counts(api.read(&group)), [0, 1, 1, 1]);
    let elsewhere = format!("/flow{}", api.group(ROOT, "other"));
    api.put(&elsewhere, json!({"state": "RUNNING", "components": {id(&source): api.revision(&source)}})).has(404);
    assert_eq!(api.set(&disabled, "STOPPED").has(200).json()["component"]["state"], "STOPPED");
    let status = api.read(&format!("/flow{ROOT}/status?recursive=true"));
    let inner = &status["processGroupStatus"]["aggregateSnapshot"]["processGroupStatusSnapshots"][0]["processGroupStatusSnapshot"];
    assert_eq!(
        each(&inner["processorStatusSnapshots"], "/processorStatusSnapshot/runStatus"),
        json!(["Invalid", "Stopped", "Stopped"])
    );
}

#[test]
fn state_is_read_and_cleared() {
    let api = Api::start();
    let properties = json!({"Store State": "Store state locally", "Stateful Variables Initial Value": "0", "seen": "${getStateValue('seen'):plus(1)}"});
    let counter = api.processor(
        ROOT,
        "UpdateAttribute",
        json!({"properties": properties, "autoTerminatedRelationships": ["success", "set state fail"]}),
    );
    api.connect(ROOT, &api.processor(ROOT, "GenerateFlowFile", json!({"schedulingPeriod": "1 hour"})), &counter);
    api.put(&format!("/flow{ROOT}"), json!({"state": "RUNNING"})).has(200);
    let (state, clear) = (format!("{counter}/state"), format!("{counter}/state/clear-requests"));
    api.await_value(&state, "/componentState/localState/state", json!([{"key": "seen", "value": "1"}]));
    api.call("POST", &clear, None).has(409);
    api.set(&counter, "STOPPED").has(200);
    api.post(&clear, api.read(&state)).has(409).says("as a whole");
    api.call("POST", &clear, None).has(200);
    assert_eq!(api.read(&state)["componentState"]["localState"]["totalEntryCount"], 0);
}

#[test]
fn a_bulletin_shows_on_the_board_and_on_the_groups_around_its_source() {
    let api = Api::start();
    let group = api.group(ROOT, "inner");
    let properties = json!({"Log Level": "error", "Log Message": "out of tea"});
    let logger = api.processor(
        &group,
        "LogMessage",
        json!({"properties": properties, "autoTerminatedRelationships": ["success"]}),
    );
    api.connect(&group, &api.processor(&group, "GenerateFlowFile", json!({"schedulingPeriod": "1 hour"})), &logger);
    api.put(&format!("/flow{group}"), json!({"state": "RUNNING"})).has(200);
    api.await_value("/flow/bulletin-board?message=tea", "/bulletinBoard/bulletins/0/bulletin/level", json!("ERROR"));
    assert_eq!(api.read("/flow/bulletin-board?message=coffee")["bulletinBoard"]["bulletins"], json!([]));
    for path in [&logger, &group, ROOT] {
        assert_eq!(each(&api.read(path)["bulletins"], "/sourceId"), json!([id(&logger)]));
    }
}

#[test]
fn a_verification_can_be_read_until_it_is_deleted() {
    let api = Api::start();
    let requests = format!("{}/config/verification-requests", api.source(ROOT, "one").0);
    let verify =
        |size: &str| api.post(&requests, json!({"request": {"properties": {"Batch Size": size}}})).has(200).json();
    assert_eq!(verify("2")["request"]["results"][0]["outcome"], "SUCCESSFUL");
    let failed = verify("many");
    assert_eq!(failed["request"]["results"][0]["outcome"], "FAILED");
    let request = path(&failed["request"]);
    assert_eq!(api.read(&request), failed);
    api.delete(&request).has(200);
    api.get(&request).has(404);
}

#[test]
fn a_processor_that_is_started_while_invalid_runs_once_it_is_valid() {
    let api = Api::start();
    let source = api.processor(ROOT, "GenerateFlowFile", json!({"schedulingPeriod": "1 hour"}));
    let started = api.set(&source, "RUNNING").has(200).json();
    assert_eq!(
        (&started["component"]["state"], &started["status"]["runStatus"]),
        (&json!("RUNNING"), &json!("Invalid"))
    );
    api.await_queue(id(&api.connect(ROOT, &source, &api.add(ROOT, "funnels", json!({})))), 1);
}

#[test]
fn a_new_instance_stands_alone_and_has_no_counters() {
    let api = Api::start();
    assert_eq!(api.read("/flow/cluster/summary")["clusterSummary"]["clustered"], false);
    api.get("/controller/cluster/nodes/any").has(404).says("not part of a cluster");
    for method in ["GET", "PUT"] {
        assert_eq!(
            api.call(method, "/counters", None).has(200).json()["counters"]["aggregateSnapshot"]["counters"],
            json!([])
        );
    }
    api.call("PUT", "/counters/any", None).has(404).says("no counter");
}

#[test]
fn a_counter_adds_up_and_is_reset() {
    let api = Api::start();
    let properties = json!({"Counter Name": "${path} seen", "Delta": "${literal(-2)}"});
    let counter = api.processor(
        ROOT,
        "UpdateCounter",
        json!({"properties": properties, "autoTerminatedRelationships": ["success"]}),
    );
    let source = json!({"schedulingPeriod": "1 hour", "properties": {"Batch Size": "50"}});
    api.connect(ROOT, &api.processor(ROOT, "GenerateFlowFile", source), &counter);
    api.put(&format!("/flow{ROOT}"), json!({"state": "RUNNING"})).has(200);
    api.await_value("/counters", "/counters/aggregateSnapshot/counters/0/valueCount", json!(-100));
    let listed = &api.read("/counters")["counters"]["aggregateSnapshot"]["counters"][0];
    assert_eq!(listed["name"], "./ seen");
    let reset = api.call("PUT", &format!("/counters/{}", listed["id"].as_str().unwrap()), None).has(200).json();
    assert_eq!(reset["counter"]["valueCount"], 0);
}
