//! Flows going in and out.

use super::*;
use crate::support::repository;

const NEEDY: &str = "
name: Needy
parameters: {token: {sensitive: true}}
processors:
  get: {type: GetFile, state: running, properties: {Input Directory: /old/place/in}}
  call: {type: InvokeHTTP, properties: {HTTP URL: 'http://localhost/', Request Password: '#{token}'}}
  odd: {type: com.example.Odd, terminate: [left]}
connections: [get -> call, 'odd [right] -> call']
";

#[test]
fn an_upload_arrives_stopped_and_tells_what_it_lacks() {
    let api = Api::start();
    let entity = api.upload(ROOT, "needy.yaml", NEEDY).has(201).json();
    assert_eq!((&entity["component"]["name"], &entity["position"]["x"]), (&json!("Needy"), &json!(40.0)));
    let group = path(&entity);
    let processors = api.contents(&group)["processors"].take();
    assert_eq!(each(&processors, "/component/state"), json!(["STOPPED", "STOPPED", "STOPPED"]));
    assert_eq!(processors[2]["component"]["extensionMissing"], true);
    assert_eq!(each(&processors[2]["component"]["relationships"], "/name"), json!(["left", "right"]));

    let needs = || api.read(&format!("{group}/needs"));
    let lacks_file = || each(&needs()["problems"], "/need").as_array().unwrap().contains(&json!("file"));
    assert_eq!(each(&needs()["parameters"], "/name"), json!(["token"]));
    assert!(lacks_file());
    api.workspace.write("in/.keep", "");
    let replaced =
        api.post(&format!("{group}/replace-text"), json!({"find": "/old/place", "replace": api.workspace.path(".")}));
    assert_eq!(replaced.has(200).json()["changed"], 1);
    assert!(!lacks_file());
}

#[test]
fn a_bad_upload_says_where_it_is_wrong() {
    let api = Api::start();
    api.upload(ROOT, "bad.yaml", "processors:\n  one: {tipe: GetFile}\n").has(400).says("bad.yaml:2:");
    api.upload(ROOT, "empty.json", "").has(400).says("empty");
    assert_eq!(api.contents(ROOT)["processGroups"], json!([]));
}

#[test]
fn a_download_replaces_the_group_and_keeps_its_queue() {
    let api = Api::start();
    let group = api.group(ROOT, "a \"quoted\" name");
    let (source, connection) = api.source(&group, "first");
    api.set(&source, "RUN_ONCE").has(200);
    api.await_queue(id(&connection), 1);
    let download = api.get(&format!("{group}/download")).has(200);
    assert_eq!(download.header("content-disposition"), "attachment; filename*=UTF-8''a%20%22quoted%22%20name%2Ejson");

    let snapshot: Value = serde_json::from_str(&download.text().replace("\"first\"", "\"second\"")).unwrap();
    let body = json!({"processGroupRevision": api.revision(&group), "versionedFlowSnapshot": snapshot});
    let request = api.post(&format!("{group}/replace-requests"), body).has(200).json()["request"].take();
    assert_eq!(api.delete(&path(&request)).has(200).json()["request"]["complete"], true);
    assert_eq!(api.read(&source)["component"]["config"]["properties"]["Custom Text"], "second");
    api.await_queue(id(&connection), 1);

    let copy =
        api.post(&format!("{ROOT}/process-groups/import"), json!({"groupName": "copy", "flowSnapshot": snapshot}));
    assert_eq!(copy.has(201).json()["stoppedCount"], 1);
}

#[test]
fn a_paste_keeps_wires_services_and_secrets() {
    let api = Api::start();
    let service = api.add(ROOT, "controller-services", json!({"type": "StandardProxyConfigurationService"}));
    let properties = json!({"Request Password": "hunter-22", "Proxy Configuration Service": id(&service)});
    let source = api.processor(ROOT, "GenerateFlowFile", json!({}));
    let call = api.processor(ROOT, "InvokeHTTP", json!({"properties": properties}));
    let selection =
        json!({"processors": [id(&source), id(&call)], "connections": [id(&api.connect(ROOT, &source, &call))]});
    let clipboard = api.post(&format!("{ROOT}/copy"), selection).has(200).json();
    assert_eq!(clipboard["externalControllerServiceReferences"][id(&service)]["identifier"], id(&service));

    let pasted = api.put(
        &format!("{}/paste", api.group(ROOT, "inner")),
        json!({"copyResponse": clipboard, "origin": {"x": 8, "y": 9}}),
    );
    let flow = pasted.has(200).json()["flow"].take();
    let (copy, properties) = (&flow["processors"][1], &flow["processors"][1]["component"]["config"]["properties"]);
    assert_ne!(copy["id"], id(&call));
    assert_eq!((&flow["connections"][0]["destinationId"], &copy["position"]["x"]), (&copy["id"], &json!(8.0)));
    assert_eq!(
        (&properties["Request Password"], &properties["Proxy Configuration Service"]),
        (&json!("********"), &json!(id(&service)))
    );
    api.put(&format!("{ROOT}/paste"), json!({"copyResponse": {"name": "no flow"}})).has(400).says("nothing to paste");
}

#[test]
fn every_example_is_offered_and_the_first_runs_as_it_is() {
    let api = Api::start();
    let ids = each(&api.read("/flow/examples")["examples"], "/id");
    let files =
        repository("examples").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in
        files.filter_map(|file| Some(file.strip_suffix(".yaml")?.to_owned())).filter(|name| !name.ends_with(".test"))
    {
        assert!(ids.as_array().unwrap().contains(&json!(name)), "{name} is not offered");
    }
    let add = |id: &Value| {
        path(&api.post(&format!("{ROOT}/process-groups/example"), json!({"exampleId": id})).has(201).json())
    };
    let groups: Vec<_> = ids.as_array().unwrap().iter().map(add).collect();
    api.put(&format!("/flow{}", groups[0]), json!({"state": "RUNNING"})).has(200);
    let sorter = path(&api.contents(&groups[0])["processors"][2]);
    eventually("an order to be sorted", || api.read(&sorter)["status"]["aggregateSnapshot"]["flowFilesOut"] != 0);
}
