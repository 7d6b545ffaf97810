//! What cases cannot say: what reaches the log, and rules that NiFi cannot read.

use std::sync::Arc;

use millrace_engine::{Engine, Mode, Options, Overrides, Plan, Registry, Sample};
use millrace_flow::{Catalogue, OpenOptions};
use millrace_store::{SimulatedDisk, Store};
use serde_json::{Value, json};

/// Sends one FlowFile through a processor. Returns what it logged and what came out, or its first problem.
fn run(processor: Value, content: &[u8]) -> Result<(String, Vec<Sample>), String> {
    let fed = if processor["type"] == "GenerateFlowFile" { "b" } else { "it" };
    let yaml = format!("processors: {{it: {processor}}}\nfunnels: [a, b]\nconnections: [a -> {fed}, it -> b]");
    let options = OpenOptions { catalogue: &Catalogue::default(), key: None };
    let flow = millrace_flow::open_bytes("flow.yaml", yaml.as_bytes(), options).unwrap().flow;
    let plan = Plan::new(&flow, &Registry::new(crate::definitions()), &Overrides::new());
    if let Some(problem) = plan.reports.iter().flat_map(|report| &report.problems).next() {
        return Err(problem.to_string());
    }
    let store = Store::open(Arc::new(SimulatedDisk::default()), Default::default()).unwrap();
    let engine = Engine::new(store, Options { mode: Mode::Manual, ..Options::default() }).unwrap();
    engine.apply(&plan).unwrap();
    assert!(engine.start_all().is_empty());
    let attributes = [("a", "1"), ("ab", "two\nlines"), ("b", "3"), ("password", "hunter22")];
    let attributes = attributes.map(|(name, value)| (name.into(), value.into())).into();
    engine.enqueue(&flow.root.connections[0].id, [Sample { attributes, content: content.into() }]).unwrap();
    engine.trigger(&flow.root.processors[0].component.id).unwrap();
    let log = engine.bulletins().into_iter().map(|bulletin| bulletin.message).collect();
    Ok((log, engine.drain(&flow.root.connections[1].id).unwrap()))
}

fn log(kind: &str, mut properties: Value, content: &[u8]) -> String {
    properties["Log Level"] = "warn".into();
    run(json!({"type": kind, "properties": properties}), content).unwrap().0
}

#[test]
fn attributes_are_chosen_by_lists_and_patterns_together() {
    let properties = json!({
        "Output Format": "Single Line", "Log FlowFile Properties": "false", "Log Prefix": "p${a}",
        "Attributes to Log": "a , ab,b, path, uuid, filename", "Attributes to Log Regular Expression": "[abpu].*",
        "Attributes to Ignore": "b", "Attributes to Ignore Regular Expression": "u.*",
    });
    assert_eq!(log("LogAttribute", properties, b""), r"p1 FlowFile Properties: {a=1, ab=two\nlines, path=./}");
}

#[test]
fn content_is_logged_in_its_character_set_unless_it_is_large() {
    let properties = json!({"Log Payload": "true", "Character Set": "ISO-8859-1"});
    let small = log("LogAttribute", properties.clone(), b"caf\xe9");
    assert!(small.contains("Key: 'fileSize'\n\tValue: '4'") && small.ends_with("-----\ncafé"), "{small}");
    assert!(log("LogAttribute", properties, &vec![b'x'; 1 << 20]).ends_with("not shown, as it is 1 MB or more."));
}

#[test]
fn credentials_are_not_logged_in_any_form() {
    assert!(log("LogAttribute", json!({}), b"").contains("Key: 'password'\n\tValue: '********'"));
    let properties = json!({"Log Prefix": "${a}: ", "Log Message": "${password} ${password:toUpper()}"});
    assert_eq!(log("LogMessage", properties, b""), "1: ******** ********");
}

#[test]
fn rules_may_be_json() {
    let rule = json!({"name": "one", "conditions": [{"expression": "${a:equals(1)}"}], "actions": [{"attribute": "b", "value": "${a}!"}]});
    let (_, files) =
        run(json!({"type": "UpdateAttribute", "annotation": json!({"rules": [rule]}).to_string()}), b"").unwrap();
    assert_eq!((&*files[0].attributes["b"], &*files[0].attributes["UpdateAttribute.matchedRule"]), ("1!", "one"));
}

#[test]
fn broken_rules_are_refused_with_their_cause() {
    let problem = |rules: &str| run(json!({"type": "UpdateAttribute", "annotation": rules}), b"").unwrap_err();
    assert!(problem("<criteria><flowFilePolicy>ODD</flowFilePolicy></criteria>").contains("'ODD'"));
    assert!(problem(r#"{"rules": [{"name": "empty"}]}"#).contains("rule 'empty'"));
    assert!(problem(r#"{"rule": []}"#).contains("`rule`"));
    assert!(problem(&"<criteria>".repeat(100_000)).contains("Advanced settings"));
}

#[test]
fn random_content_is_shared_unless_it_is_unique() {
    let generate = |unique: &str| {
        let properties = json!({"File Size": "5 KB", "Batch Size": "2", "Unique FlowFiles": unique});
        run(json!({"type": "GenerateFlowFile", "properties": properties}), b"").unwrap().1
    };
    let (shared, unique) = (generate("false"), generate("true"));
    assert!(shared[0].content == shared[1].content && unique[0].content != unique[1].content);
    assert!(unique[0].content.iter().all(|&byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
}

#[test]
fn a_delta_must_be_a_whole_number() {
    let counter = |delta| json!({"type": "UpdateCounter", "properties": {"Counter Name": "n", "Delta": delta}});
    assert!(run(counter("1.5"), b"").unwrap_err().contains("Delta"));
    let (log, sent) = run(counter("${ab}"), b"").unwrap();
    assert!(log.contains("Delta") && sent.is_empty(), "{log}");
}
