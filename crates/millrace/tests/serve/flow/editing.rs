//! Batch edits and undo.

use super::*;

const NEW: &str = "7b0c6f5e-3c1d-4f57-9b57-0a8f1f0f7c11";

fn edit(api: &Api, batch: Value) -> Reply {
    api.post(&format!("{ROOT}/edits"), batch)
}

fn sizes(api: &Api, group: &str) -> [usize; 4] {
    let contents = api.contents(group);
    ["processors", "connections", "processGroups", "outputPorts"].map(|kind| contents[kind].as_array().unwrap().len())
}

#[test]
fn a_splice_is_one_step_of_undo() {
    let api = Api::start();
    api.call("POST", "/flow/undo", None).has(409);
    let connection = api.source(ROOT, "one").1;
    let funnel = api.read(&connection)["destinationId"].take();
    let onward = json!({"source": {"id": NEW}, "destination": {"id": funnel}, "selectedRelationships": ["success"]});
    let batch = json!({
        "label": "Splice",
        "create": {"processors": [{"id": NEW, "type": "UpdateAttribute"}], "connections": [onward]},
        "update": {"connections": [{"id": id(&connection), "destination": {"id": NEW}}]},
    });
    assert_eq!(each(&edit(&api, batch).has(200).json()["flow"]["processors"], "/id"), json!([NEW]));
    assert_eq!(api.read("/flow/history/undo")["undo"]["label"], "Splice");

    assert_eq!(api.call("POST", "/flow/undo", None).has(200).json()["label"], "Splice");
    assert_eq!((sizes(&api, ROOT), api.read(&connection)["destinationId"].take()), ([1, 1, 0, 0], funnel));
    assert_eq!(api.read("/flow/history/undo")["redo"]["label"], "Splice");
    api.call("POST", "/flow/redo", None).has(200);
    assert_eq!(api.read(&connection)["destinationId"], NEW);
}

#[test]
fn grouping_makes_ports_and_deleting_takes_connections() {
    let api = Api::start();
    let (source, _) = api.source(ROOT, "one");
    let create = json!({"processGroups": [{"id": NEW, "name": "sources"}]});
    edit(&api, json!({"label": "Group", "create": create, "move": {"ids": [id(&source)], "groupId": NEW}})).has(200);
    assert_eq!((sizes(&api, ROOT), sizes(&api, &format!("/process-groups/{NEW}"))), ([0, 1, 1, 0], [1, 1, 0, 1]));
    edit(&api, json!({"label": "Delete", "delete": [NEW]})).has(200);
    assert_eq!(sizes(&api, ROOT), [0; 4]);
}

#[test]
fn a_batch_that_fails_changes_nothing() {
    let api = Api::start();
    let funnel = api.add(ROOT, "funnels", json!({}));
    let update = json!({"funnels": [{"id": id(&funnel), "position": {"x": 9, "y": 9}}]});
    edit(&api, json!({"label": "Move", "update": update, "delete": ["nothing"]})).has(404).says("nothing");
    assert_eq!(api.read(&funnel)["position"]["x"], 0.0);
    assert_eq!(api.read("/flow/history/undo")["undo"]["label"], "Add funnel");
}

#[test]
fn a_snippet_is_copied_moved_and_deleted() {
    let api = Api::start();
    let (group, label) = (api.group(ROOT, "inner"), api.add(ROOT, "labels", json!({"label": "note"})));
    let select = |group: &str| {
        api.post(
            "/snippets",
            json!({"snippet": {"parentGroupId": id(group), "labels": {id(&label): api.revision(&label)}}}),
        )
    };
    select(&group).has(404);
    let snippet = path(&select(ROOT).has(201).json()["snippet"]);
    let copy =
        api.post(&format!("{ROOT}/snippet-instance"), json!({"snippetId": id(&snippet), "originX": 5, "originY": 6}));
    assert_eq!(each(&copy.has(201).json()["flow"]["labels"], "/position/y"), json!([6.0]));
    api.put(&snippet, json!({"snippet": {"parentGroupId": id(&group)}})).has(200);
    assert_eq!(api.read(&label)["component"]["parentGroupId"], id(&group));

    let stale = path(&select(&group).has(201).json()["snippet"]);
    api.change(&label, json!({"label": "changed"})).has(200);
    api.delete(&stale).has(400);
    api.delete(&path(&select(&group).has(201).json()["snippet"])).has(200);
    api.get(&label).has(404);
}
