//! Replays of one event and of many.

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{Served, attribute, each, list, numbered_words, route, terms, with_words};

fn replay_all(served: &Served, wanted: &[(&str, &str)], is_dry_run: bool) -> Value {
    served.complete("/provenance/replay-requests", json!({"request": terms(wanted), "dryRun": is_dry_run}), "")
}

#[test]
fn a_replay_goes_through_the_flow_as_it_is_now_and_survives_a_kill() {
    let (workspace, served) = with_words("alder\n", &[]);
    let [shouted, .., received] = &served.events(&[])[..] else { panic!("too few events") };
    served.post("/provenance-events/replays", json!({"eventId": received["eventId"]})).has(409).says("began here");
    let config = json!({"properties": {"Replacement Value": "${word}!"}});
    let change = json!({"revision": {"version": 0}, "component": {"config": config, "state": "STOPPED"}});
    served.put("/processors/shout", change).has(200);
    let replay = served.post("/provenance-events/replays", json!({"eventId": shouted["id"]})).has(201).json();
    let replay = &replay["provenanceEvent"];
    assert_eq!(["eventType", "componentId"].map(|key| &replay[key]), ["REPLAY", "shout"]);
    assert_eq!(replay["parentUuids"], json!([shouted["flowFileUuid"]]));
    assert_eq!(attribute(replay, "flowfile.replay")["value"], "true");

    drop(served);
    let served = Served::start(&workspace, &[]);
    assert_eq!(served.await_queue("matched", 1)[0]["uuid"], replay["childUuids"][0]);
    served.start_flow();
    served.await_queue("done", 2);
    let story = served.events(&[("FlowFileUUID", replay["childUuids"][0].as_str().unwrap())]);
    assert_eq!(each(&story, "eventType"), ["CONTENT_MODIFIED", "REPLAY"]);
    assert_eq!(served.get(&route(&story[0], "/content/output")).text(), "alder!");

    let latest = served.post("/provenance-events/latest/replays", json!({"componentId": "shout", "nodes": "ALL"}));
    assert_eq!(latest.has(200).json()["aggregateSnapshot"]["eventsReplayed"], json!([story[0]["eventId"]]));
    served.await_queue("done", 3);
}

#[test]
fn all_that_match_are_replayed_once_and_in_order() {
    let (_workspace, served) = with_words(&numbered_words(2100), &[]);
    assert_eq!(replay_all(&served, &[("word", "w*")], true)["replayed"], 2100);
    served.await_queue("done", 2100);
    let done = replay_all(&served, &[("word", "w1*")], false);
    assert_eq!((&done["replayed"], &done["skipped"], &done["errors"]), (&json!(1111), &json!([]), &json!([])));
    served.await_queue("done", 3211);
    let newest = served.events(&[("EventType", "REPLAY")]);
    assert_eq!([0, 1].map(|index| attribute(&newest[index], "fragment.index")["value"].take()), ["1999", "1998"]);
    let received = replay_all(&served, &[("EventType", "RECEIVE")], false);
    assert_eq!((&received["replayed"], &received["skipped"][0]["count"]), (&json!(0), &json!(1)));
}

#[test]
fn content_that_has_given_way_says_so() {
    let (workspace, served) = with_words(&format!("alder {}\n", "x".repeat(100_000)), &["--replay-budget", "0 B"]);
    served.process.stop(Signal::TERM).exits(0);
    let served = Served::start(&workspace, &["--replay-budget", "0 B"]);
    let shouted = served.events(&[]).remove(0);
    let flags = ["inputContentAvailable", "outputContentAvailable", "replayAvailable"].map(|key| &shouted[key]);
    assert_eq!(flags, [false, true, false]);
    served.get(&route(&shouted, "/content/input")).has(409).says("no longer kept");
    served.get(&route(&shouted, "/test-case")).has(409).says("no longer kept");
    served.post("/provenance-events/replays", json!({"eventId": shouted["id"]})).has(409).says("no longer kept");
    let skipped = list(&replay_all(&served, &[("word", "alder")], false)["skipped"]);
    assert_eq!(skipped, [json!({"reason": "The content is no longer kept.", "count": 1})]);
    served.await_queue("done", 1);
}
