//! Parameter contexts and assets.

use super::*;

fn parameters(list: Value) -> Value {
    list.as_array().unwrap().iter().map(|parameter| json!({"parameter": parameter})).collect()
}

fn context(api: &Api, name: &str, list: Value) -> String {
    api.add("", "parameter-contexts", json!({"name": name, "parameters": parameters(list)}))
}

#[test]
fn an_update_request_reaches_a_running_processor() {
    let api = Api::start();
    let context = context(&api, "site", json!([{"name": "text", "value": "a"}]));
    let group = api.group(ROOT, "inner");
    let body = json!({
        "revision": api.revision(ROOT),
        "component": {"parameterContext": {"id": id(&context)}},
        "processGroupUpdateStrategy": "CURRENT_GROUP_WITH_CHILDREN",
    });
    api.put(ROOT, body).has(200);
    let (source, connection) = api.source(&group, "#{text}");
    api.set(&source, "RUNNING").has(200);
    api.await_value(&connection, "/status/aggregateSnapshot/bytesQueued", json!(1));

    let component = json!({"parameters": parameters(json!([{"name": "text", "value": "longer"}]))});
    let answer = api.post(
        &format!("{context}/update-requests"),
        json!({"revision": api.revision(&context), "component": component}),
    );
    let request = api.read(&path(&answer.has(200).json()["request"]))["request"].take();
    let users = &request["parameterContext"]["parameters"][0]["parameter"]["referencingComponents"];
    assert_eq!((&request["complete"], each(users, "/id")), (&json!(true), json!([id(&source)])));
    api.await_value(&connection, "/status/aggregateSnapshot/bytesQueued", json!(7));
    assert_eq!(each(&request["referencingComponents"], "/id"), json!([id(&source)]));

    api.remove(&context).has(409).says("runs with it");
    api.set(&source, "STOPPED").has(200);
    api.remove(&context).has(200);
    assert_eq!(api.read(&group).get("parameterContext"), None);
}

#[test]
fn parameters_are_kept_unset_deleted_and_inherited() {
    let api = Api::start();
    let list = json!([{"name": "kept", "value": "1"}, {"name": "unset", "value": "2"}, {"name": "gone", "value": "3"}, {"name": "secret", "value": "hunter-22", "sensitive": true}]);
    let base = context(&api, "base", list);
    let changes =
        json!([{"name": "kept", "description": "why"}, {"name": "unset", "valueRemoved": true}, {"name": "gone"}]);
    let changed = api.change(&base, json!({"parameters": parameters(changes)})).has(200).json();
    assert_eq!(each(&changed["component"]["parameters"], "/parameter/value"), json!(["1", null, "********"]));
    api.change(&base, json!({"parameters": parameters(json!([{"name": "secret", "sensitive": false}]))})).has(409);

    let heir = context(&api, "heir", json!([{"name": "kept", "value": "own"}]));
    api.change(&heir, json!({"inheritedParameterContexts": [{"id": id(&base)}]})).has(200);
    let effective = api.read(&format!("{heir}?includeInheritedParameters=true"));
    assert_eq!(each(&effective["component"]["parameters"], "/parameter/inherited"), json!([false, true, true]));
    let sent_back = api.put(&heir, effective).has(200).json();
    assert_eq!(each(&sent_back["component"]["parameters"], "/parameter/value"), json!(["own"]));
    api.change(&base, json!({"inheritedParameterContexts": [{"id": id(&heir)}]})).has(409);
    api.remove(&base).has(409);
}

#[test]
fn an_asset_becomes_a_path_and_stays_while_it_is_used() {
    let api = Api::start();
    let context = context(&api, "files", json!([]));
    let upload = |name: &str| {
        api.send(&format!("POST /nifi-api{context}/assets"), &[&api.bearer(), &format!("Filename: {name}")], b"hello")
    };
    upload("../outside").has(400);
    let asset = upload("greeting.txt").has(200).json()["asset"].take();
    let asset_path = format!("{context}/assets/{}", asset["id"].as_str().unwrap());
    assert_eq!(api.get(&asset_path).has(200).text(), "hello");

    let list = parameters(json!([{"name": "file", "referencedAssets": [{"id": asset["id"]}]}]));
    let parameter =
        api.change(&context, json!({"parameters": list})).has(200).json()["component"]["parameters"][0]["parameter"]
            .take();
    assert_eq!(api.workspace.read(parameter["value"].as_str().unwrap()), "hello");
    assert_eq!(each(&parameter["referencedAssets"], "/name"), json!(["greeting.txt"]));
    api.delete(&asset_path).has(409);
    api.change(&context, json!({"parameters": parameters(json!([{"name": "file"}]))})).has(200);
    api.delete(&asset_path).has(200);
    assert_eq!(api.read(&format!("{context}/assets"))["assets"], json!([]));
}
