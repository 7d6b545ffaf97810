//! Opening NiFi's five forms.

use std::io::Write;

use millrace_flow::*;
use serde_json::{Value, json};

use crate::support::*;

/// One flow, as each form holds it.
fn forms() -> Vec<(Format, String)> {
    let definition = fixture("definition.json");
    let snapshot = format!(r#"{{"header": {{"dataModelVersion": "3"}}, "content": {{"flowSnapshot": {definition}}}}}"#);
    let instance =
        definition.replace("flowContents", "rootGroup").replace(r#"Service": "tls"#, r#"Service": "tls-instance"#);
    vec![
        (Format::Definition, definition),
        (Format::RegistrySnapshot, snapshot),
        (Format::FlowJson, instance),
        (Format::FlowXml, fixture("flow.xml")),
        (Format::Template, fixture("template.xml")),
    ]
}

fn processor(name: &str, version: &str, properties: Value) -> Value {
    json!({
        "identifier": name, "name": name, "type": "org.apache.nifi.processors.standard.InvokeHTTP", "properties": properties,
        "bundle": {"group": "org.apache.nifi", "artifact": "nifi-standard-nar", "version": version},
    })
}

#[test]
fn all_forms_give_the_same_flow() {
    for (format, text) in forms() {
        let opened = try_open(text, None).unwrap();
        assert_eq!(opened.format, format);
        assert_eq!(yaml(&opened.flow, Layout::Omit).replace("    state: running\n", ""), fixture("orders.yaml"));
        let Group { processors, connections, labels, .. } = &opened.flow.root;
        assert_eq!(processors[0].position, Position { x: 10.0, y: 20.5 }, "{format:?}");
        assert_eq!(processors[0].style["background-color"], "#ffeecc");
        assert_eq!(connections[0].bends, [Position { x: 1.0, y: 2.0 }, Position { x: 3.0, y: 4.0 }]);
        assert_eq!((labels[0].width, labels[0].height, &*labels[0].style["font-size"]), (200.0, 50.0, "14px"));
        assert_survives(&opened.flow);
    }
}

#[test]
fn files_open_however_they_were_saved() {
    for (format, text) in forms().into_iter().chain([(Format::Yaml, fixture("orders.yaml"))]) {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(text.as_bytes()).unwrap();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [gzip.finish().unwrap(), windows.into_bytes(), utf16] {
            assert_eq!(flow(saved), flow(&text), "{format:?}");
        }
    }
}

fn with_password(payload: &str) -> String {
    let secret = format!("enc{{{payload}}}");
    json!({
        "rootGroup": {"processors": [processor("p", "1.28.1", json!({"Basic Authentication Password": secret}))]},
        "parameterContexts": [{"name": "c", "parameters": [{"name": "pw", "sensitive": true, "value": secret}]}],
    })
    .to_string()
}

const KEY: &str = "key of the fixtures";
const PBKDF2_256: &str = "1c045448eb19a5f49cc859f3e4bf8cdde092c4fbc4fc300f844ac94b712613b24b1b2d83ffdb28";

/// NiFi itself encrypted these.
#[test]
fn encrypted_values_are_read_with_the_key() {
    for (key, payload) in [
        (KEY, PBKDF2_256),
        (KEY, "3b0205b07b75df9081284c84b54c46ef05dbdda2ef896636b987d96b60b86c1741635845dd360e"), // PBKDF2, 128
        (KEY, "437006a03486a521a178fc2a59afcf83a12b2becb3833982cea5b1998eb92b38e82b7f94a121a0"), // Argon2, 256
        (KEY, "0f0e88249bcf2bdf4d12e8ab499dc9cfe1f4d40a7c3ab627f1d970c99c7b96d696544fc19df9ef"), // Argon2, 128
        (KEY, "07623eb8c78221a98a0ef0d87a4d3b0ff298cc6a31ad771f6a3625bdf3b23047"),               // legacy
        ("", "7573c0fb84282949ba0e2f4d190d7ebe82daa3cf3fd6d52e32ead6d5a41098d7"),                // legacy
    ] {
        let flow = try_open(with_password(payload), Some(key)).unwrap().flow;
        assert_eq!(component(&flow, "p").properties["Request Password"], "sésame", "{payload}");
        assert_eq!(flow.parameter_contexts[0].parameters[0].value.as_deref(), Some("sésame"));
    }
}

#[test]
fn without_the_right_key_the_flow_opens_and_says_what_it_lacks() {
    for (key, why) in [(None, "no key was given"), (Some("another key entirely"), "does not fit")] {
        let Opened { flow, warnings, .. } = try_open(with_password(PBKDF2_256), key).unwrap();
        let Component { properties, notes, .. } = component(&flow, "p");
        assert!(properties.is_empty());
        assert_eq!((notes[0].kind, &*notes[0].property), (NoteKind::MissingSecret, "Request Password"));
        assert_eq!(flow.parameter_contexts[0].parameters[0].value, None);
        assert!(warnings[0].contains(why), "{warnings:?}");
        assert_survives(&flow);
    }
}

#[test]
fn an_old_proxy_password_moves_to_the_new_service_and_stays_secret() {
    let properties = json!({"Proxy Host": "proxy", "invokehttp-proxy-password": format!("enc{{{PBKDF2_256}}}")});
    let text = json!({"rootGroup": {"processors": [processor("p", "1.28.1", properties)]}}).to_string();
    let flow = try_open(text, Some(KEY)).unwrap().flow;
    let service = &flow.root.services[0].component;
    assert_eq!(component(&flow, "p").properties["Proxy Configuration Service"], service.id);
    assert_eq!(service.properties["Proxy User Password"], "sésame");
    assert!(!yaml(&flow, Layout::Keep).contains("sésame"));
}

#[test]
fn an_external_service_binds_by_name_or_stays_external() {
    let user = |name| processor(name, "2.11.0", json!({"SSL Context Service": format!("{name}-id")}));
    let text = json!({
        "externalControllerServices": {"a-id": {"identifier": "a-id", "name": "TLS"}, "b-id": {"name": "Other"}},
        "flowContents": {
            "controllerServices": [{"identifier": "here", "name": "TLS", "type": "com.example.Tls"}],
            "processors": [user("a"), user("b"), user("c")],
        },
    });
    let flow = flow(text.to_string());
    assert_eq!(component(&flow, "a").properties["SSL Context Service"], "here");
    assert_eq!(flow.external_services.iter().map(|service| &service.name).collect::<Vec<_>>(), ["Other", "c-id"]);
    assert_survives(&flow);
}

#[test]
fn copies_of_a_group_get_their_own_ids_and_connections() {
    let copy = |id| json!({"identifier": id, "name": "Copy", "inputPorts": [{"identifier": "in", "name": "in"}]});
    let to = |group| json!({"identifier": "c", "source": {"id": "f"}, "destination": {"id": "in", "groupId": group}});
    let root = json!({"funnels": [{"identifier": "f"}], "processGroups": [copy("a"), copy("b")], "connections": [to("b"), to("a")]});
    let flow = flow(json!({"flowContents": root}).to_string());
    let Group { groups, connections, .. } = &flow.root;
    assert_ne!(groups[0].input_ports[0].id, groups[1].input_ports[0].id);
    assert_eq!(connections[0].destination, groups[1].input_ports[0].id);
    assert_eq!(connections[1].destination, groups[0].input_ports[0].id);
    assert_survives(&flow);
}

#[test]
fn a_group_held_in_a_registry_keeps_its_link_and_ports() {
    let root = json!({
        "funnels": [{"identifier": "f"}],
        "processGroups": [{"identifier": "g", "name": "Away", "versionedFlowCoordinates": {"flowId": "x", "version": 3}}],
        "connections": [{"identifier": "c", "source": {"id": "f"}, "destination": {"id": "p", "groupId": "g", "name": "in"}}],
    });
    let Opened { flow, warnings, .. } = try_open(json!({"flowContents": root}).to_string(), None).unwrap();
    assert_eq!(flow.root.groups[0].input_ports[0].name, "in");
    assert_eq!(flow.root.groups[0].held_in_registry["version"], "3");
    assert!(warnings[0].contains("`Away`"));
    assert_survives(&flow);
}

#[test]
fn text_from_before_parameters_stays_text() {
    let template = fixture("template.xml").replace("https://example.com/?a=1&amp;b=2", "#{a} ##{b} # {c} #{");
    let url = |text: String| component(&flow(text), "Poll café").properties["HTTP URL"].clone();
    assert_eq!(url(template.replace(r#"version="1.3""#, r#"version="1.2""#)), "##{a} ####{b} # {c} #{");
    assert_eq!(url(template), "#{a} ##{b} # {c} #{");
}

#[test]
fn strategies_that_only_nifi_1_has_become_timers() {
    let open = |strategy| flow(fixture("flow.xml").replace("CRON_DRIVEN", strategy).replace("0 0 9 ? * 2", "1 min"));
    assert_eq!(open("EVENT_DRIVEN").root.processors[0].schedule, Schedule::default());
    let primary = &open("PRIMARY_NODE_ONLY").root.processors[0];
    assert_eq!((&primary.schedule, primary.execution_node), (&Schedule::Timer("1 min".into()), ExecutionNode::Primary));
}

#[test]
fn flow_xml_has_contexts_by_id_and_parts_of_the_instance() {
    let flow = flow(
        "<flowController encoding-version='1.4'>
          <maxTimerDrivenThreadCount>7</maxTimerDrivenThreadCount>
          <parameterContexts>
            <parameterContext><id>1</id><name>own</name><inheritedParameterContextId>2</inheritedParameterContextId></parameterContext>
            <parameterContext><id>2</id><name>base</name><parameter><name>a</name><value> </value></parameter></parameterContext>
          </parameterContexts>
          <rootGroup><id>r</id><parameterContextId>1</parameterContextId></rootGroup>
          <controllerServices><controllerService><id>s</id><name>S</name><class>a.S</class><enabled>false</enabled></controllerService></controllerServices>
          <reportingTasks><reportingTask><id>t</id><name>T</name><class>a.T</class><property><name>P</name><value>s</value></property></reportingTask></reportingTasks>
        </flowController>",
    );
    assert_eq!((flow.max_threads, flow.root.parameter_context.as_deref()), (Some(7), Some("own")));
    assert_eq!(flow.parameter_contexts[0].inherits, ["base"]);
    assert_eq!(flow.parameter_contexts[1].parameters[0].value.as_deref(), Some(" "));
    assert!(flow.services[0].disabled && component(&flow, "T").service_properties.contains("P"));
    assert_survives(&flow);
}
