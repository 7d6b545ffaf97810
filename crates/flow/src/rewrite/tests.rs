//! The rewrite, on single components.

use super::*;
use crate::{Connection, NoteKind, Processor};

fn properties(pairs: &[(&str, &str)]) -> Properties {
    pairs.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect()
}

fn rewrite(version: &str, class: &str, pairs: &[(&str, &str)]) -> Rewritten {
    rewrite_component(version.parse().unwrap(), class, properties(pairs), &["success".into()])
}

#[test]
fn old_names_become_todays_in_place() {
    let today = rewrite("2.3.0", "ReplaceText", &[("Regular Expression", "a"), ("Replacement Value", "b")]);
    assert_eq!(today.class, "org.apache.nifi.processors.standard.ReplaceText");
    assert_eq!(today.properties.keys().collect::<Vec<_>>(), ["Search Value", "Replacement Value"]);
    assert_eq!(today.relationships, ["success"]);
}

#[test]
fn a_name_that_changed_twice_is_followed() {
    let today = rewrite("1.28.1", "ExtractText", &[("extract-text-enable-named-groups", "true")]);
    assert_eq!(today.properties, properties(&[("Enable Named Groups", "true")]));
}

#[test]
fn an_unset_property_keeps_its_old_default() {
    assert_eq!(rewrite("1.12.1", "ReplaceText", &[]).properties["Evaluation Mode"], "Entire text");
    assert_eq!(rewrite("2.3.0", "GetFile", &[]).properties["Polling Interval"], "0 sec");
    assert_eq!(rewrite("2.3.0", "GetFile", &[("Polling Interval", "1 min")]).properties["Polling Interval"], "1 min");
    assert!(rewrite("2.8.0", "GetFile", &[]).properties.is_empty());
}

#[test]
fn a_users_property_is_not_taken_for_an_old_name() {
    let header = [("Content-Encoding", "br")];
    assert_eq!(rewrite("2.3.0", "InvokeHTTP", &header).properties, properties(&header));
    assert_eq!(rewrite("1.15.3", "InvokeHTTP", &header).properties, properties(&header));
    assert!(rewrite("1.17.0", "InvokeHTTP", &header).properties.contains_key("Request Content-Encoding"));
}

#[test]
fn a_users_property_is_not_taken_for_a_new_name() {
    let today = rewrite("2.3.0", "GenerateFlowFile", &[("Mime Type", "mine"), ("mime-type", "text/csv")]);
    assert_eq!(today.properties, properties(&[("Mime Type (yours)", "mine"), ("Mime Type", "text/csv")]));
    assert_eq!(today.notes[0].kind, NoteKind::Unsupported);
}

#[test]
fn a_build_numbered_by_date_goes_by_its_names() {
    assert!(rewrite("2025.6.5", "LogMessage", &[("log-level", "warn")]).properties.contains_key("Log Level"));
    let new = [("Custom Text", "x")];
    assert_eq!(rewrite("2026.3.1", "GenerateFlowFile", &new).properties, properties(&new));
}

#[test]
fn proxy_settings_become_a_service() {
    let today = rewrite("1.28.1", "InvokeHTTP", &[("Proxy Host", "h"), ("Proxy Port", "8"), ("Proxy Type", "http")]);
    let service = &today.services[0].component;
    assert_eq!(today.properties, properties(&[("Proxy Configuration Service", &service.id)]));
    let expected = [("Proxy Type", "HTTP"), ("Proxy Server Host", "h"), ("Proxy Server Port", "8")];
    assert_eq!(service.properties, properties(&expected));

    let unused = rewrite("1.28.1", "InvokeHTTP", &[("Proxy Type", "https"), ("Proxy Port", "8")]);
    assert!(unused.properties.is_empty() && unused.services.is_empty() && unused.notes.is_empty());
}

#[test]
fn a_removed_property_in_use_stays_with_a_note() {
    for (version, class, settings) in [
        ("2.3.0", "ListenHTTP", &[("Max Data to Receive per Second", "1 MB")][..]),
        ("1.9.2", "InvokeHTTP", &[("Trusted Hostname", "x")]),
        ("1.28.1", "InvokeHTTP", &[("Proxy Type", "https"), ("Proxy Host", "h")]),
    ] {
        let today = rewrite(version, class, settings);
        assert_eq!((today.notes[0].kind, today.notes[0].property.as_str()), (NoteKind::Unsupported, settings[0].0));
        assert_eq!(today.properties[settings[0].0], settings[0].1);
    }
}

#[test]
fn an_unlisted_type_is_untouched() {
    let today = rewrite("1.28.1", "com.example.LogMessage", &[("log-level", "warn")]);
    assert_eq!(today.class, "com.example.LogMessage");
    assert_eq!(today.properties, properties(&[("log-level", "warn")]));
}

#[test]
fn classes_values_and_relationships_go_both_ways() {
    let table: Table = serde_saphyr::from_str(
        "a.New:
          former_classes: [{in: '2.5', class: a.Old}]
          values: [{in: '2.5', name: Mode, values: {fast: FAST}}]
          relationships: [{in: '2.5', names: {success: original}}]",
    )
    .unwrap();
    let version = NifiVersion::new(2, 3, 0);
    let bundle =
        Bundle { group: "org.apache.nifi".into(), artifact: "nifi-standard-nar".into(), version: version.to_string() };
    let component = Component {
        id: "p".into(),
        class: "a.Old".into(),
        bundle: Some(bundle),
        properties: properties(&[("Mode", "fast")]),
        ..Component::default()
    };
    let mut old = Flow::default();
    old.root.processors.push(Processor { component, retried: ["success".into()].into(), ..Processor::default() });
    let relationships = ["success".into()].into();
    old.root.connections.push(Connection { source: "p".into(), relationships, ..Connection::default() });

    let mut flow = old.clone();
    rewrite_flow(&mut flow, |component| forward::rewrite(&table, component));
    let processor = &flow.root.processors[0];
    assert_eq!(
        (processor.component.class.as_str(), processor.component.properties["Mode"].as_str()),
        ("a.New", "FAST")
    );
    assert!(processor.retried.contains("original") && flow.root.connections[0].relationships.contains("original"));

    rewrite_flow(&mut flow, |component| backward::rewrite(&table, component, version, &mut Vec::new()));
    assert_eq!(flow, old);
}

#[test]
fn old_names_under_a_newer_bundle_are_still_migrated() {
    let today = rewrite("2.8.0", "LogAttribute", &[("Log prefix", "a")]);
    assert_eq!(today.properties, properties(&[("Log Prefix", "a")]));
    let today = rewrite("2.6.0", "InvokeHTTP", &[("Remote URL", "u"), ("Proxy Type", "http"), ("use-etag", "true")]);
    assert_eq!(today.properties, properties(&[("HTTP URL", "u"), ("Response Cache Enabled", "true")]));
    let with_header = [("HTTP URL", "u"), ("Content-Type", "text/plain")];
    assert_eq!(rewrite("2.6.0", "InvokeHTTP", &with_header).properties, properties(&with_header));
}
