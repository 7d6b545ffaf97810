//! Searches, the details of events, and lineage.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Served, Workspace, attribute, each, list, numbered_words, route, terms, with_words};

#[test]
fn events_are_found_by_any_field_and_told_whole_after_a_kill() {
    let (workspace, served) = with_words("alder tree\nbirch\nalder\n", &[]);
    let all = served.events(&[]);
    drop(served);
    let served = Served::start(&workspace, &[]);
    assert_eq!(served.events(&[]), all);

    let types = |wanted: &[(&str, &str)]| each(&served.events(wanted), "eventType").join(" ");
    assert_eq!(types(&[("word", "BIRCH")]), "CONTENT_MODIFIED ATTRIBUTES_MODIFIED");
    assert_eq!(types(&[("Filename", "word?.*"), ("ProcessorID", "split")]), "DROP FORK");
    assert_eq!(types(&[("ComponentType", "GetFile"), ("TransitURI", "file:*/in/words.txt")]), "RECEIVE");
    assert_eq!(types(&[("Relationship", "original"), ("EventType", "DROP")]), "DROP");
    assert_eq!(types(&[("attribute:EventType", "DROP")]), "");
    let count = |request: Value| served.results(request)["totalCount"].take();
    assert_eq!(count(json!({"searchTerms": {"word": {"value": "alder", "inverse": true}}})), all.len() - 4);
    assert_eq!(count(json!({"minimumFileSize": "10 B", "maximumFileSize": "20 B"})), 1);
    let first = all.last().unwrap();
    assert_eq!(count(json!({"startDate": first["eventTimestamp"], "endDate": "12/31/2999 23:59:59 CET"})), all.len());
    assert_eq!(count(json!({"endDate": "2020-01-01T00:00:00Z"})), 0);

    let shouted = served.events(&[("rest", "tree"), ("ComponentName", "shout")]).remove(0);
    assert_eq!(served.get(&route(&shouted, "")).has(200).json()["provenanceEvent"], shouted);
    assert_eq!(served.get(&route(&shouted, "/content/input")).has(200).text(), "alder tree");
    assert_eq!(served.get(&route(&shouted, "/content/output")).has(200).text(), "ALDER");
    let range = [&*served.bearer(), "Range: bytes=6-"];
    assert_eq!(
        served.send(&format!("GET /nifi-api{}", route(&shouted, "/content/input")), &range, b"").has(206).text(),
        "tree"
    );
    let ways = ["sourceConnectionIdentifier", "destinationConnectionIdentifier", "contentEqual", "replayAvailable"];
    assert_eq!(ways.map(|key| shouted[key].clone()), [json!("matched"), json!("done"), json!(false), json!(true)]);
    let matched = served.events(&[("word", "birch"), ("ProcessorID", "match")]).remove(0);
    assert_eq!(attribute(&matched, "word"), json!({"name": "word", "value": "birch", "masked": false}));
    assert_eq!(attribute(&matched, "filename")["previousValue"], "words.txt");
    served.get(&route(first, "/content/input")).has(404);

    let latest = served.get("/provenance-events/latest/split").has(200).json();
    assert_eq!(each(&list(&latest["latestProvenanceEvents"]["provenanceEvents"]), "eventType"), ["FORK", "DROP"]);
    served.get("/provenance/search-options").has(200).says("\"fragment.index\"").says("\"FlowFileUUID\"");
    assert_eq!(served.get("/provenance/retention").has(200).json()["oldestEventMillis"], first["eventMillis"]);
}

#[test]
fn a_bad_search_is_refused_with_its_reason() {
    let (_workspace, served) = with_words("alder\n", &[]);
    for (request, reason) in [
        (json!({"startDate": "yesterday"}), "'yesterday' is not a time"),
        (json!({"startDate": "02/30/2027 25:00:00 UTC"}), "is not a time"),
        (json!({"minimumFileSize": "big"}), "'big' is not a size"),
        (json!({"minimumFileSize": "2 KB", "maximumFileSize": "1 KB"}), "least size"),
        (json!({"maxResults": 10_001}), "maxResults"),
        (json!({"beforeEventId": "last"}), "'last' is not the id"),
        (terms(&[("api.token", "*")]), "masked"),
    ] {
        served.post("/provenance", json!({"provenance": {"request": request}})).has(400).says(reason);
    }
    served.get("/provenance-events/1").has(404);
    served.get("/provenance-events/18446744073709551615").has(404);
    served.get("/provenance-events/latest/nothing").has(404);
    let lineage = |request| served.post("/provenance/lineage", json!({"lineage": {"request": request}}));
    lineage(json!({"lineageRequestType": "FLOWFILE", "uuid": "x"})).has(400).says("not a uuid");
    lineage(json!({"lineageRequestType": "CHILDREN", "eventId": served.events(&[])[0]["eventId"]})).has(400);
}

#[test]
fn secrets_are_in_no_event_and_yield_to_no_search() {
    let (_workspace, served) = with_words("alder hush-parameter\ntoken=hush-token\n", &[]);
    let all = served.events(&[]);
    assert!(!json!(all).to_string().contains("hush"));
    assert!(all.iter().any(|event| attribute(event, "api.token")["masked"] == true));
    assert_eq!(["hush-parameter", "hush*", "*"].map(|value| served.events(&[("rest", value)]).len()), [0, 0, 2]);
    assert!(!served.get("/provenance/search-options").text().contains("api.token"));
}

#[test]
fn a_secret_that_has_left_the_flow_stays_masked() {
    let flow = "
processors:
  make: {type: GenerateFlowFile, every: 1 day}
  sign: {type: UpdateAttribute, properties: {signed: '${literal(\"HUSH\"):toLower()}', key: hush-key}, sensitive: [signed, key]}
  quote: {type: UpdateAttribute, properties: {quoted: 'with ${key}'}}
funnels: [end]
connections: [make -> sign, sign -> quote, quote -> end]
layout: {/sign: {id: sign}, /quote -> end: {id: done}}";
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    let served = Served::start(&workspace, &["flow.yaml"]);
    served.await_queue("done", 1);
    let config = json!({"properties": {"signed": null, "key": null}, "sensitiveDynamicPropertyNames": []});
    served.put("/processors/sign", json!({"revision": {"version": 0}, "component": {"config": config}})).has(200);
    drop(served);
    let all = Served::start(&workspace, &["--paused"]).events(&[]);
    assert_eq!(
        ["signed", "quoted"].map(|name| attribute(&all[0], name)["value"].take()),
        ["********", "with ********"]
    );
    assert!(!json!(all).to_string().contains("hush"));
}

#[test]
fn a_large_split_is_paged_in_searches_and_in_its_lineage() {
    let (_workspace, served) = with_words(&numbered_words(1200), &[]);
    let (mut request, mut seen) = (terms(&[("ProcessorID", "shout")]), Vec::new());
    (request["maxResults"], request["summarize"]) = (json!(500), json!(true));
    for total in ["500+", "500+", "200"] {
        let results = served.results(request.clone());
        assert_eq!(results["total"], total);
        seen.extend(list(&results["provenanceEvents"]));
        request["beforeEventId"] = seen.last().unwrap()["id"].clone();
    }
    assert_eq!(BTreeSet::from_iter(each(&seen, "flowFileUuid")).len(), 1200);
    assert_eq!(seen[0]["attributes"], Value::Null);

    let lineage =
        |request| served.complete("/provenance/lineage", json!({"lineage": {"request": request}}), "/lineage");
    let word = served.events(&[("word", "w1111")]).remove(0);
    let graph = lineage(json!({"lineageRequestType": "FLOWFILE", "eventId": word["eventId"]}))["results"].take();
    let (nodes, links) = (list(&graph["nodes"]), list(&graph["links"]));
    assert_eq!(each(&nodes, "eventType"), ["FORK", "", "ATTRIBUTES_MODIFIED", "CONTENT_MODIFIED"]);
    assert_eq!(each(&links, "sourceId"), each(&nodes[..3], "id"));
    assert_eq!(each(&links, "targetId"), each(&nodes[1..], "id"));
    assert_eq!((&nodes[0]["childCount"], &nodes[0]["childUuids"]), (&json!(1200), &json!([word["flowFileUuid"]])));
    assert_eq!(graph["componentIds"], json!(["match", "pass", "shout", "split"]));
    assert_eq!(list(&graph["connectionIds"]).len(), 4);

    let fork = &nodes[0]["id"];
    let page =
        lineage(json!({"lineageRequestType": "CHILDREN", "eventId": fork, "offset": 1110, "limit": 2}))["results"]
            .take();
    let files: Vec<_> = list(&page["nodes"]).into_iter().filter(|node| node["type"] == "FLOWFILE").collect();
    assert_eq!((files.len(), &files[0]["id"], &page["totalRelatives"]), (2, &word["flowFileUuid"], &json!(1200)));
    let parent = lineage(json!({"lineageRequestType": "PARENTS", "eventId": fork}));
    assert_eq!(each(&list(&parent["results"]["nodes"]), "eventType"), ["RECEIVE", "", "FORK", "DROP"]);
}
