//! The events of `every-event.yaml`, beside those that NiFi 2.3 recorded for the same flow and input.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Served, Workspace, eventually, list};

/// A line for each FlowFile: where it and its parents began, and its events with their counts of parents and children.
fn stories(newest_first: &[Value]) -> Vec<String> {
    let mut files = BTreeMap::<String, (String, Vec<String>)>::new();
    for event in newest_first.iter().rev() {
        let text = |key: &str| event[key].as_str().unwrap_or_default().to_owned();
        let uuids = |key: &str| Vec::from_iter(list(&event[key]).iter().map(|uuid| uuid.as_str().unwrap().to_owned()));
        let (parents, children) = (uuids("parentUuids"), uuids("childUuids"));
        let mut told = format!("{} {}", text("eventType"), text("componentName"));
        let mut origins: Vec<_> = parents.iter().map(|parent| files[parent].0.clone()).collect();
        origins.sort();
        let origin = match &origins[..] {
            [] => String::new(),
            [only] => format!("{only}/"),
            several => format!("({})/", several.join("+")),
        };
        if !parents.is_empty() {
            told += &format!(" {}>{}", parents.len(), children.len());
        } else if event["eventType"] == "ROUTE" {
            told += &format!(" [{}]", text("relationship"));
        }
        for file in BTreeSet::from_iter([parents, children, vec![text("flowFileUuid")]].concat()) {
            files
                .entry(file)
                .or_insert_with(|| (origin.clone() + &text("componentName"), Vec::new()))
                .1
                .push(told.clone());
        }
    }
    let mut lines: Vec<_> = files.values().map(|(name, story)| format!("{name}: {}", story.join(", "))).collect();
    lines.sort();
    lines
}

#[test]
fn every_flow_file_has_the_events_that_it_has_in_nifi() {
    let workspace = Workspace::with(&[
        ("flow.yaml", include_str!("every-event.yaml")),
        ("in/lines.txt", "alder ok\nbirch ok\ncedar bad\n"),
        ("kept/file.txt", "kept"),
    ]);
    let mut served = Served::start(&workspace, &["flow.yaml", "--paused"]);
    let revision = json!({"version": 0, "clientId": "test"});
    served.put("/processors/listen/run-status", json!({"revision": revision, "state": "RUNNING"})).has(200);
    let port = served.process.await_log("listening on port ").split(' ').next().unwrap().to_owned();
    let config = json!({"properties": {"HTTP URL": format!("http://127.0.0.1:{port}/contentListener")}});
    served.put("/processors/post", json!({"revision": revision, "component": {"config": config}})).has(200);
    served.start_flow();

    let (expected, mut found) = (Vec::from_iter(include_str!("every-event.txt").lines()), Vec::new());
    let has_ended =
        |story: &String| story.rsplit(", ").next().is_some_and(|last| last.contains("DROP") || last.contains("EXPIRE"));
    eventually("every FlowFile to end", || {
        found = stories(&served.events(&[]));
        let has_begun = |source: &str| found.iter().any(|story| story.split(':').next() == Some(source));
        let mut sources =
            expected.iter().filter_map(|story| story.split(':').next()).filter(|name| !name.contains('/'));
        sources.all(has_begun) && found.iter().all(has_ended)
    });
    assert_eq!(found.join("\n"), expected.join("\n"));
}
