//! The routes of queues.

use serde_json::{Value, json};

use super::harness::Served;
use crate::support::{Workspace, eventually};

/// Each line of a file in `in` becomes a FlowFile in the queue `lines`.
const LINES: &str = "
processors:
  read: {type: GetFile, properties: {Input Directory: in}}
  split: {type: SplitText, properties: {Line Split Count: 1}, terminate: [original, failure]}
funnels: [end, spare, spare end]
connections: [read -> split, 'split [splits] -> end', spare -> spare end]
layout: {/split -> end: {id: lines}, /spare -> spare end: {id: spare}}";

/// Its FlowFile fails, into the holding queue, unless `n` is a number above 0.
const DIVIDING: &str = "
processors:
  make:
    type: GenerateFlowFile
    every: 1 day
    properties: {Custom Text: <script>alert(1)</script>, n: 0, api.token: hunter22, mime.type: text/html, filename: 'a\"é.html'}
  divide: {type: UpdateAttribute, properties: {share: '${literal(6):divide(${n})}', copy: '${api.token:toUpper()}'}}
funnels: [end]
connections: [make -> divide, divide -> end]
layout: {/make -> divide: {id: before}, /divide -> end: {id: after}}";

fn with_lines(count: u64) -> (Workspace, Served) {
    let lines: String = (1..=count).map(|number| format!("line {number}\n")).collect();
    let workspace = Workspace::with(&[("flow.yaml", LINES), ("in/lines.txt", &lines)]);
    let served = Served::start(&workspace, &["flow.yaml"]);
    served.await_queue("lines", count);
    (workspace, served)
}

/// The route of a FlowFile, from its summary.
fn route(summary: &Value) -> &str {
    summary["uri"].as_str().unwrap().split_once("/nifi-api").unwrap().1
}

fn pages(served: &Served, query: &str) -> Vec<Value> {
    let (mut summaries, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(more) = cursor {
        let page = served.get(&format!("/flowfile-queues/lines/flowfiles?{query}{more}")).has(200).json();
        summaries.extend(page["flowFileSummaries"].as_array().unwrap().clone());
        cursor = page["nextCursor"].as_str().map(|cursor| format!("&cursor={cursor}"));
    }
    summaries
}

#[test]
fn a_queue_is_paged_and_filtered_beyond_nifis_first_hundred() {
    let (_workspace, served) = with_lines(2500);
    let positions = |query| Vec::from_iter(pages(&served, query).iter().map(|file| file["position"].as_u64().unwrap()));
    assert_eq!(positions("limit=1000"), Vec::from_iter(1..=2500));
    assert_eq!(positions("attribute=fragment.index&contains=249&limit=5").len(), 13);
    assert_eq!(positions("attribute=missing"), [0; 0]);
    served.get("/flowfile-queues/lines/flowfiles?limit=1001").has(400).says("1000");
    served.get("/flowfile-queues/lines/flowfiles?cursor=x").has(400);
    served.get("/flowfile-queues/nothing/flowfiles").has(404).says("nothing");

    let made = served.post("/flowfile-queues/lines/listing-requests", json!({})).has(202).json();
    let request = route(&made["listingRequest"]);
    let listing = &served.get(request).has(200).json()["listingRequest"];
    assert_eq!(listing["flowFileSummaries"].as_array().unwrap().len(), 100);
    assert_eq!((&listing["finished"], &listing["queueSize"]["objectCount"]), (&json!(true), &json!(2500)));
    served.delete(request).has(200);
    served.get(request).has(404);
}

#[test]
fn single_flow_files_are_dropped_moved_and_changed_for_good() {
    let (workspace, served) = with_lines(4);
    let files = served.await_queue("lines", 4);
    let [dropped, moved, changed] = [0, 1, 2].map(|index| route(&files[index]));
    served.delete(dropped).has(204);
    served.delete(dropped).has(404);
    served.post(&format!("{moved}/move"), json!({"connectionId": "nothing"})).has(404);
    served.post(&format!("{moved}/move"), json!({"connectionId": "spare"})).has(204);
    let retry = |change| served.post(&format!("{changed}/retry"), change);
    retry(json!({"attributes": {"uuid": "mine"}})).has(400);
    retry(json!({"base64": "*"})).has(400);
    let large = "0123456789".repeat(100_000);
    retry(json!({"attributes": {"note": "seen", "fragment.index": null}, "text": large})).has(204);

    drop(served);
    let served = Served::start(&workspace, &["--paused"]);
    assert_eq!(served.await_queue("spare", 1)[0]["uuid"], files[1]["uuid"]);
    assert_eq!(served.await_queue("lines", 2)[1]["uuid"], files[2]["uuid"]);
    let attributes = &served.get(changed).json()["flowFile"]["attributes"];
    assert_eq!((&attributes["note"], &attributes["fragment.index"]), (&json!("seen"), &Value::Null));

    let content = format!("GET /nifi-api{changed}/content");
    let part = |range: &str| served.send(&content, &[&served.bearer(), &format!("Range: bytes={range}")], b"");
    assert!(served.get(&format!("{changed}/content")).has(200).text() == large);
    let middle = part("500003-500006").has(206);
    assert_eq!((middle.header("content-range"), &*middle.text()), ("bytes 500003-500006/1000000", "3456"));
    assert_eq!(["-2", "999998-", "999998-2000000"].map(|range| part(range).has(206).text()), ["89"; 3]);
    assert_eq!(part("1000000-").has(416).header("content-range"), "bytes */1000000");
}

#[test]
fn a_queue_or_a_whole_group_is_emptied() {
    for (requests, spared) in
        [("/flowfile-queues/lines/drop-requests", 1), ("/process-groups/root/empty-all-connections-requests", 0)]
    {
        let (_workspace, served) = with_lines(3000);
        served
            .post(&format!("{}/move", route(&served.await_queue("lines", 3000)[0])), json!({"connectionId": "spare"}))
            .has(204);
        let made = served.post(requests, json!({})).has(202).json();
        let request = route(&made["dropRequest"]);
        eventually("the drop", || served.get(request).has(200).json()["dropRequest"]["finished"] == true);
        let done = &served.delete(request).has(200).json()["dropRequest"];
        assert_eq!((&done["droppedCount"], &done["currentCount"]), (&json!(3000 - spared), &json!(0)));
        served.await_queue("lines", 0);
        served.await_queue("spare", spared);
    }
}

#[test]
fn a_held_flow_file_shows_its_fault_hides_its_credentials_and_goes_on_once_mended() {
    let workspace = Workspace::with(&[("flow.yaml", DIVIDING)]);
    let served = Served::start(&workspace, &["flow.yaml"]);
    let held = served.await_queue("holding", 1).remove(0);
    assert_eq!((&held["heldFrom"], &held["heldAt"]), (&json!("before"), &json!("divide")));
    assert!(held["error"].as_str().unwrap().contains("divide"), "{held}");

    let content = served.get(&format!("{}/content", route(&held))).has(200).says("<script>");
    assert_eq!(content.header("content-type"), "application/octet-stream");
    assert!(content.header("content-disposition").starts_with("attachment; filename=\"a%22%C3%A9.html\""));
    assert!(content.header("content-security-policy").ends_with("sandbox"));

    assert_eq!(served.post("/flowfile-queues/holding/release", json!({})).has(200).json()["released"], 1);
    served.await_queue("holding", 1);
    let mut shown = served.get(route(&held)).has(200).json()["flowFile"].take();
    assert_eq!(
        (&shown["attributes"]["api.token"], &shown["maskedAttributes"]),
        (&json!("********"), &json!(["api.token"]))
    );
    shown["attributes"]["n"] = "2".into();
    served.post(&format!("{}/retry", route(&held)), json!({"attributes": shown["attributes"]})).has(204);
    let attributes = &served.get(route(&served.await_queue("after", 1)[0])).json()["flowFile"]["attributes"];
    assert_eq!((&attributes["share"], &attributes["copy"]), (&json!("3"), &json!("HUNTER22")));
}
