//! Creating, changing and deleting components.

use super::*;

#[test]
fn a_new_processor_shows_its_defaults_descriptors_and_problems() {
    let api = Api::start();
    let entity = api.read(&api.processor(ROOT, "GetFile", json!({})));
    let component = &entity["component"];
    assert_eq!(entity["revision"], json!({"version": 1, "lastModifier": "admin"}));
    assert_eq!(component["type"], "org.apache.nifi.processors.standard.GetFile");
    assert_eq!(component["config"]["properties"]["Keep Source File"], "false");
    assert_eq!(component["config"]["descriptors"]["Input Directory"]["required"], true);
    assert_eq!(each(&component["relationships"], "/name"), json!(["success"]));
    assert_eq!(component["problems"][0]["property"], "Input Directory");
    assert_eq!((&component["state"], &entity["status"]["runStatus"]), (&json!("STOPPED"), &json!("Invalid")));
}

#[test]
fn every_kind_accepts_back_what_it_gave_and_stays_the_same() {
    let api = Api::start();
    let (processor, connection) = api.source(ROOT, "text");
    let kinds = ["input-ports", "output-ports", "funnels", "labels", "process-groups"];
    let simple = kinds.map(|kind| api.add(ROOT, kind, json!({"name": "one", "position": {"x": 3, "y": 4}})));
    let service = api.add(ROOT, "controller-services", json!({"type": "StandardSSLContextService"}));
    for path in [connection, processor, service].iter().chain(&simple) {
        let before = api.read(path);
        let after = api.put(path, before.clone()).has(200).json();
        assert_eq!((&after["component"], &after["revision"]["version"]), (&before["component"], &json!(2)));
    }
    for path in &simple {
        let deleted = api.remove(path).has(200).json();
        assert_eq!(deleted["position"], json!({"x": 3.0, "y": 4.0}));
        assert_eq!((deleted.get("revision"), deleted.get("status")), (None, None));
        api.get(path).has(404);
    }
}

#[test]
fn a_change_touches_only_what_it_names() {
    let api = Api::start();
    let path = api.processor(ROOT, "UpdateAttribute", json!({"properties": {"a": "1", "b": "2"}, "retryCount": 3}));
    let change = json!({"config": {"properties": {"a": null, "c": ""}, "schedulingStrategy": "CRON_DRIVEN"}});
    let config = api.change(&path, change).has(200).json()["component"]["config"].take();
    let properties = &config["properties"];
    assert_eq!((properties.get("a"), &properties["b"], &properties["c"]), (None, &json!("2"), &json!("")));
    assert_eq!((&config["retryCount"], &config["schedulingPeriod"]), (&json!(3), &json!("* * * * * ?")));
}

#[test]
fn numbers_and_text_stand_for_each_other_as_in_nifi() {
    let api = Api::start();
    let path = api.processor(ROOT, "UpdateAttribute", json!({"properties": {"a": 10, "b": true}, "retryCount": "3"}));
    let config =
        api.put(&path, json!({"revision": {"version": "1"}, "component": {}})).has(200).json()["component"]["config"]
            .take();
    assert_eq!(
        [&config["properties"]["a"], &config["properties"]["b"], &config["retryCount"]],
        [&json!("10"), &json!("true"), &json!(3)]
    );
    api.change(&path, json!({"config": {"properties": {"a": 1.10}}})).has(400).says("expected a string");
    api.change(&path, json!({"config": {"retryCount": "often"}})).has(400).says("often");
}

#[test]
fn a_stale_revision_is_refused_unless_its_client_made_the_last_change() {
    let api = Api::start();
    let path = api.add(ROOT, "labels", json!({}));
    let write = |client: &str| {
        api.put(&path, json!({"revision": {"version": 1, "clientId": client}, "component": {"label": client}}))
    };
    write("first").has(200);
    write("second").has(400).says("has changed");
    assert_eq!(write("first").has(200).json()["revision"]["version"], 3);
    api.delete(&format!("{path}?version=1")).has(400);
    api.delete(&format!("{path}?version=1&clientId=first")).has(200);
}

#[test]
fn bad_requests_name_their_cause() {
    let api = Api::start();
    let (processors, funnel) = (format!("{ROOT}/processors"), api.add(ROOT, "funnels", json!({})));
    api.try_add(&processors, json!({})).has(400).says("type");
    api.try_add(&processors, json!({"type": "Nothing"})).has(409).says("'Nothing'");
    api.try_add(&processors, json!({"type": "GetFile", "config": {"bulletinLevel": "LOUD"}}))
        .has(400)
        .says("'LOUD' is not one of");
    api.try_add("/process-groups/nowhere/funnels", json!({})).has(404).says("nowhere");
    api.post(&processors, json!({"revision": {"version": 1}, "component": {"type": "GetFile"}}))
        .has(400)
        .says("version 0");
    api.try_add(&processors, json!({"type": "GetFile", "id": id(&funnel)})).has(400).says("its id");
    api.put(&funnel, json!({"component": {}})).has(400).says("revision");
    api.change(&funnel, json!({"id": "other"})).has(400).says("'other'");
    api.get(&format!("/processors/{}", id(&funnel))).has(404);
    assert_eq!(api.contents(ROOT)["processors"], json!([]));
}

#[test]
fn a_secret_is_in_no_answer_and_survives_being_sent_back() {
    let api = Api::start();
    let properties = json!({"HTTP URL": "http://localhost/", "Request Password": "hunter-22", "X-Key": "hunter-33"});
    let path = api.processor(
        ROOT,
        "InvokeHTTP",
        json!({"properties": properties, "sensitiveDynamicPropertyNames": ["X-Key"]}),
    );
    let entity = api.put(&path, api.read(&path)).has(200).json();
    let config = &entity["component"]["config"];
    assert_eq!(
        (&config["properties"]["X-Key"], &config["descriptors"]["X-Key"]["sensitive"]),
        (&json!("********"), &json!(true))
    );
    let answers = [
        api.get(&format!("/flow{ROOT}")),
        api.get(&format!("{ROOT}/download")),
        api.get(&format!("{ROOT}/download?format=yaml")),
        api.get(&format!("{ROOT}/needs")),
        api.get("/flow/search-results?q=hunter"),
        api.post(&format!("{ROOT}/copy"), json!({"processors": [id(&path)]})),
        api.post(&format!("{path}/validate"), json!({"component": {}})),
    ];
    for answer in answers {
        assert!(!answer.has(200).text().contains("hunter"));
    }
}

#[test]
fn a_group_tells_its_place_its_ports_and_its_members() {
    let api = Api::start();
    let outer = api.add(ROOT, "process-groups", json!({"name": "outer", "defaultBackPressureObjectThreshold": 7}));
    let inner = api.group(&outer, "inner");
    let port = api.add(&inner, "input-ports", json!({"name": "in"}));
    api.try_add(&format!("{inner}/input-ports"), json!({"name": "in"})).has(409);
    let source = api.processor(&outer, "GenerateFlowFile", json!({}));
    let connection = api.read(&api.connect(&outer, &source, &port));
    assert_eq!(
        (&connection["destinationType"], &connection["destinationGroupId"]),
        (&json!("INPUT_PORT"), &json!(id(&inner)))
    );
    assert_eq!(connection["component"]["backPressureObjectThreshold"], 7);

    let breadcrumb = api.read(&format!("/flow{inner}"))["processGroupFlow"]["breadcrumb"].take();
    assert_eq!(breadcrumb["parentBreadcrumb"]["breadcrumb"]["name"], "outer");
    assert_eq!(api.contents(&outer)["processGroups"][0]["inputPortCount"], 1);
    assert_eq!(api.read(&format!("{ROOT}/processors"))["processors"], json!([]));
    let all = api.read(&format!("{ROOT}/processors?includeDescendantGroups=true"));
    assert_eq!(each(&all["processors"], "/id"), json!([id(&source)]));
    let found = api.read("/flow/search-results?q=generate")["searchResultsDTO"]["processorResults"].take();
    assert_eq!(each(&found, "/parentGroup/name"), json!(["outer"]));
    let brief = api.read(&format!("/flow{outer}?uiOnly=true"));
    assert_eq!(brief["processGroupFlow"]["flow"]["processors"][0]["component"]["config"]["descriptors"], json!({}));
}

#[test]
fn unsaved_changes_are_validated_and_not_kept() {
    let api = Api::start();
    let path = api.processor(ROOT, "RouteOnAttribute", json!({}));
    let validate = |value: &str| {
        let component = json!({"config": {"properties": {"big": value}}});
        api.post(&format!("{path}/validate"), json!({"component": component})).has(200).json()
    };
    let valid = validate("${fileSize:gt(9)}");
    assert!(each(&valid["relationships"], "/name").as_array().unwrap().contains(&json!("big")));
    assert_eq!(valid["descriptors"]["big"]["dynamic"], true);
    assert_eq!(validate("${fileSize:nothing()}")["problems"][0]["property"], "big");
    assert_eq!(api.revision(&path)["version"], 1);
}

#[test]
fn types_are_listed_and_documented() {
    let api = Api::start();
    let class = "org.apache.nifi.processors.standard.PutFile";
    assert_eq!(
        each(&api.read(&format!("/flow/processor-types?type={class}"))["processorTypes"], "/type"),
        json!([class])
    );
    let definition = api.read(&format!("/flow/processor-definition/any/any/1/{class}"));
    assert_eq!(definition["propertyDescriptors"]["Directory"]["expressionLanguageScope"], "FLOWFILE_ATTRIBUTES");
    api.get(&format!("/flow/controller-service-definition/any/any/1/{class}")).has(404);
    assert_eq!(api.read("/flow/prioritizers")["prioritizerTypes"].as_array().unwrap().len(), 4);
}

#[test]
fn a_creation_tells_its_location_and_flags_may_have_capitals() {
    let api = Api::start();
    let group = api.group(ROOT, "inner");
    let created = api.try_add(&format!("{group}/funnels"), json!({})).has(201);
    assert_eq!(created.json()["uri"], created.header("location"));
    let all = api.read(&format!("{ROOT}/funnels?includeDescendantGroups=True"));
    assert_eq!(each(&all["funnels"], "/uri"), json!([created.header("location")]));
    assert_eq!(api.read(&format!("/flow{group}/breadcrumbs"))["parentBreadcrumb"]["breadcrumb"]["name"], "NiFi Flow");
}

#[test]
fn a_malformed_setting_is_refused_unless_an_import_brought_it() {
    let api = Api::start();
    let (source, connection) = api.source(ROOT, "one");
    api.change(&source, json!({"config": {"schedulingPeriod": "often"}})).has(400).says("Run Schedule");
    api.change(&source, json!({"config": {"concurrentlySchedulableTaskCount": 0}})).has(400).says("at least 1");
    api.change(&connection, json!({"backPressureDataSizeThreshold": "much"})).has(400).says("Size Threshold");
    api.change(&connection, json!({"destination": {"id": "nowhere"}})).has(404).says("nowhere");
    api.change(&source, json!({"config": {"penaltyDuration": "#{penalty}"}})).has(200);

    let mut download = api.get(&format!("{ROOT}/download")).has(200).json();
    download["flowContents"]["processors"][0]["yieldDuration"] = json!("soon");
    let group = path(&api.upload(ROOT, "flow.json", &download.to_string()).has(201).json());
    let imported = path(&api.contents(&group)["processors"][0]);
    assert_eq!(api.put(&imported, api.read(&imported)).has(200).json()["component"]["config"]["yieldDuration"], "soon");
}

#[test]
fn a_connected_relationship_is_no_longer_auto_terminated() {
    let api = Api::start();
    let source = api.processor(ROOT, "GenerateFlowFile", json!({"autoTerminatedRelationships": ["success"]}));
    let funnel = api.add(ROOT, "funnels", json!({}));
    api.remove(&api.connect(ROOT, &source, &funnel)).has(200);
    assert_eq!(api.read(&source)["status"]["runStatus"], "Invalid");
    let ring = json!({"source": {"id": id(&funnel)}, "destination": {"id": id(&funnel)}});
    api.try_add(&format!("{ROOT}/connections"), ring).has(400).says("itself");
}

#[test]
fn a_source_that_is_given_an_input_becomes_invalid() {
    let api = Api::start();
    let (first, second) = (api.source(ROOT, "one").0, api.source(ROOT, "two").0);
    api.connect(ROOT, &first, &second);
    assert_eq!(
        each(&api.read(&second)["component"]["problems"], "/message"),
        json!(["it takes no incoming connection"])
    );
}

#[test]
fn processors_of_one_type_each_have_their_own_descriptors() {
    let api = Api::start();
    api.processor(ROOT, "UpdateAttribute", json!({"properties": {"key": "1"}}));
    api.processor(
        ROOT,
        "UpdateAttribute",
        json!({"properties": {"key": "1"}, "sensitiveDynamicPropertyNames": ["key"]}),
    );
    api.processor(ROOT, "UpdateAttribute", json!({}));
    let sensitive = each(&api.contents(ROOT)["processors"], "/component/config/descriptors/key/sensitive");
    assert_eq!(sensitive, json!([false, true, null]));
}
