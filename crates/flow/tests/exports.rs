//! What NiFi sees in a flow definition, and what no export may hold.

use millrace_flow::*;
use serde_json::{Value, json};

use crate::support::*;

fn exported(flow: &Flow, version: &str) -> (Value, Vec<String>) {
    let export = definition(flow, version);
    (serde_json::from_str(&export.text).expect("it is JSON"), export.warnings)
}

#[test]
fn secrets_are_left_out_and_listed() {
    let flow = flow(fixture("everything.yaml"));
    for export in [write_yaml(&flow, &catalogue(), Layout::Keep), definition(&flow, "2.11")] {
        assert!(!export.text.contains("hunter2") && export.text.contains("#{token}"));
        let call = "Call / retry -> [twice]";
        let properties = [format!("{call}: Request Password"), format!("{call}: X-Key")];
        assert_eq!(export.secrets_left_out[..2], properties);
        assert_eq!(export.secrets_left_out[2..], ["parameter context base: token", "edge: proxy password"]);
        assert_eq!(component(&self::flow(export.text), call).notes.len(), 2);
    }
}

#[test]
fn an_earlier_release_gets_its_own_names_and_todays_defaults() {
    let today = flow(
        "processors:
          get: {type: GetFile}
          merge: {type: MergeContent, properties: {Header: h, Bin Termination Check: x}}",
    );
    let (json, warnings) = exported(&today, "2.1.0");
    let processors = &json["flowContents"]["processors"];
    assert_eq!(processors[0]["properties"], json!({"Polling Interval": "30 sec"}));
    assert_eq!(processors[1]["properties"], json!({"Header File": "h"}));
    assert_eq!(processors[1]["bundle"]["version"], "2.1.0");
    assert_eq!(warnings, ["merge: `Bin Termination Check` is left out, as NiFi 2.1.0 does not have it"]);
    assert_eq!(differences(&today, &flow(definition(&today, "2.3.0").text)), [""; 0]);
}

#[test]
fn only_known_releases_of_nifi_2_can_be_written_for() {
    for version in [NifiVersion::new(1, 28, 1), NifiVersion::new(2, 12, 0)] {
        assert!(write_definition(&Flow::default(), &catalogue(), version).is_err());
    }
}

#[test]
fn nifi_1_meaning_is_converted_for_nifi_2() {
    let (json, warnings) = exported(&flow(fixture("everything.yaml")), "2.11");
    let call = &json["flowContents"]["processors"][0];
    assert_eq!(call["schedulingPeriod"], "0 0 9 ? * MON,TUE,WED,THU,FRI");
    assert_eq!(call["scheduledState"], "ENABLED");
    assert_eq!(call["properties"]["HTTP URL"], "https://example.com${#{var.folder}}/${#{var.plain}:trim()}");
    let context = &json["parameterContexts"][json["flowContents"]["parameterContextName"].as_str().unwrap()];
    assert_eq!(context["inheritedParameterContexts"], json!(["own"]));
    assert_eq!(context["parameters"][1]["value"], "clash");
    assert_eq!(json["flowContents"]["controllerServices"][0]["name"], "shared");
    assert!(warnings.iter().any(|warning| warning.contains("reporting tasks")));
}

#[test]
fn what_cannot_be_converted_is_warned_of() {
    let flow = flow(
        "{nifi1: true, variables: {v: x}, processors: {p: {type: UpdateAttribute, cron: 0 0 9 * * ? 2030,
          annotation: '${v}', properties: {a: '${b:toDate(\"yy\")}'}}}}",
    );
    let warnings = definition(&flow, "2.11").warnings;
    for topic in ["advanced rules", "dates", "cron"] {
        assert!(warnings.iter().any(|warning| warning.contains(topic)), "{topic}: {warnings:?}");
    }
    assert_survives(&flow);
}

#[test]
fn an_edit_to_a_converted_value_is_kept() {
    let (mut json, _) = exported(&flow(fixture("everything.yaml")), "2.11");
    json["flowContents"]["processors"][0]["properties"]["HTTP URL"] = "https://example.org".into();
    assert_eq!(flow(json.to_string()).root.processors[0].component.properties["HTTP URL"], "https://example.org");
}

#[test]
fn an_unknown_type_keeps_its_bundle_and_names() {
    let text =
        "processors: {p: {type: a.LogMessage, bundle: 'org.apache.nifi:x:1.9.2', properties: {log-level: warn}}}";
    let processor = &exported(&flow(text), "2.11").0["flowContents"]["processors"][0];
    assert_eq!(processor["bundle"], json!({"group": "org.apache.nifi", "artifact": "x", "version": "1.9.2"}));
    assert_eq!(processor["properties"], json!({"log-level": "warn"}));
}
