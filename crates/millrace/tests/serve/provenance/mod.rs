//! Provenance: searches, lineage, replay, tests from events, and taps.

mod commands;
mod like_nifi;
mod replays;
mod searches;
mod test_cases;

use serde_json::{Value, json};

use super::harness::Served;
use crate::support::{Workspace, eventually};

/// Each line of a file in `in` is matched and shouted, and waits in `done`.
const WORDS: &str = r"
parameters: {key: {sensitive: true, value: hush-parameter}}
processors:
  read: {type: GetFile, properties: {Input Directory: in, Polling Interval: 0 sec}}
  split: {type: SplitText, properties: {Line Split Count: 1}, terminate: [original, failure]}
  match: {type: ExtractText, properties: {word: '^(\w+)', api.token: 'token=(\S+)', rest: ' (.+)'}, terminate: [unmatched]}
  shout:
    type: ReplaceText
    properties: {Replacement Strategy: Always Replace, Replacement Value: '${word:toUpper()}', Evaluation Mode: Entire text}
    terminate: [failure]
funnels: [pass, end]
connections: [read -> split, 'split [splits] -> match', 'match [matched] -> pass', pass -> shout, shout -> end]
layout:
  /split: {id: split}
  /match: {id: match}
  /shout: {id: shout}
  /pass: {id: pass}
  /pass -> shout: {id: matched}
  /shout -> end: {id: done}";

fn with_words(text: &str, arguments: &[&str]) -> (Workspace, Served) {
    let workspace = Workspace::with(&[("flow.yaml", WORDS), ("in/words.txt", text)]);
    let served = Served::start(&workspace, &[&["flow.yaml"], arguments].concat());
    served.await_queue("done", text.lines().count() as u64);
    (workspace, served)
}

fn numbered_words(count: usize) -> String {
    (1..=count).map(|number| format!("w{number}\n")).collect()
}

fn terms(terms: &[(&str, &str)]) -> Value {
    json!({"searchTerms": Value::from_iter(terms.iter().map(|(key, value)| (*key, json!({"value": value}))))})
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list")).clone()
}

/// One member of each, as text.
fn each<'a>(values: &'a [Value], key: &str) -> Vec<&'a str> {
    values.iter().map(|value| value[key].as_str().unwrap_or_default()).collect()
}

fn attribute(event: &Value, name: &str) -> Value {
    list(&event["attributes"]).into_iter().find(|attribute| attribute["name"] == name).unwrap_or_default()
}

fn route(event: &Value, rest: &str) -> String {
    format!("/provenance-events/{}{rest}", event["id"].as_str().unwrap())
}

impl Served {
    /// Makes a request, polls it to its end, and deletes it. `part` points at the request in each answer.
    #[track_caller]
    fn complete(&self, path: &str, body: Value, part: &str) -> Value {
        let mut job = self.post(path, body).has(201).json().pointer(part).unwrap().clone();
        let path = format!("{path}/{}", job["id"].as_str().unwrap());
        eventually("the request", || {
            job = self.get(&path).has(200).json().pointer(part).unwrap().clone();
            job["finished"] == true
        });
        self.delete(&path).has(200);
        self.get(&path).has(404);
        job
    }

    #[track_caller]
    fn results(&self, request: Value) -> Value {
        self.complete("/provenance", json!({"provenance": {"request": request}}), "/provenance")["results"].take()
    }

    /// Newest first.
    #[track_caller]
    fn events(&self, wanted: &[(&str, &str)]) -> Vec<Value> {
        let results = self.results(terms(wanted));
        assert_eq!(results["errors"], json!([]));
        list(&results["provenanceEvents"])
    }
}
